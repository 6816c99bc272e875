"""Who sits where and who starts, through the pins."""

import pytest

from ekbox.store.archive import stored_games
from tests.store.stores import decided, store_of

NAMES = ["Asha", "Bo", "Chen", "Dev", "Esha", "Faiz"]


@pytest.fixture
def host(make_host):
    return make_host(f"names: [{', '.join(NAMES)}]")


def seats(host):
    table = host.daemon.controller.state.game.table
    return [[table.name(each) for each in table.members(team)] for team in table.teams or [None]]


def test_people_sit_in_the_order_ticked_and_the_plug_keeps_them(host):
    host.individual().more("Players", "Who is playing")
    assert host.sees("right") and "Done" not in host.labels()
    host.choose("Dev", "Asha", "Bo", "Asha", "Add a name")
    host.type("ज़ोया\n")
    host.unplug()
    assert (host["screen"], list(host["totals"])) == ("ready", ["Dev", "Bo", "ज़ोया"])


def test_ticks_fill_teams_of_the_chosen_sizes_or_else_even_ones(host):
    host.teams(4, 2, rounds=1).more("Players", "Who is playing", *NAMES)
    assert seats(host) == [NAMES[:4], NAMES[4:]]
    host.choose("Faiz", "Done")
    assert seats(host) == [NAMES[:3], NAMES[3:5]]


def test_whoever_starts_the_circle_keeps_its_order(host):
    host.individual().more("Players", "Who starts")
    assert host.labels() == ["Draw lots", "P1", "P2", "P3"]
    host.choose("P3")
    host.unplug()
    order = []
    for _ in range(3):
        order.append(host.roles()[:2])
        host.turn()
    assert order == [("P3", "P2"), ("P1", "P3"), ("P2", "P1")]
    host.choose("Finish game")
    host.tap("next")
    assert host["answerer"] == "P3"


def test_starting_over_leaves_no_game_and_no_earlier_group(host):
    host.individual().more("Players", "Who is playing", "Asha", "Bo", "Done")
    host.more("Start over")
    assert (host["screen"], list(stored_games(host.folder))) == ("home", [])
    host.choose("Individual")
    assert "Same people" not in host.labels()


def test_a_typed_name_has_a_limit_and_its_end_stays_in_view(host):
    host.individual().more("Players", "Who is playing", "Add a name")
    host.type("w" * 59 + "xy")
    assert host.sees("At most 60") and host.sees("wx_")


def test_one_name_in_two_unicode_forms_is_one_name(host):
    host.individual().more("Players", "P1", "Rename", "Spell a name")
    host.type("Zoe\u0308\n")
    host.choose("P2", "Rename", "Spell a name")
    host.type("ZO\u00cb\n")
    assert host.sees("taken")


@pytest.mark.parametrize(
    ("steps", "rest"),
    [
        (["Casual"], ["Same people"]),
        (["Individual", "No names"], [2]),
        (["Individual", "Choose names", "Dev"], ["Bo", "Done"]),
        (["Team Play", "Same people"], [3, 2]),
        (["Team Play", "Same people", 3], [4]),
        (["Team Play", "No names", 2, 3], [4, 2]),
        (["Team Play", "Choose names", *NAMES, "Done", 3], [2]),
    ],
)
def test_each_step_comes_back_after_the_plug_with_the_way_back(make_host, tmp_path, steps, rest):
    def played(unplugs):
        games = [decided(**dict(zip(NAMES, range(6), strict=True))), None]
        host = make_host(
            f"names: [{', '.join(NAMES)}]", state=store_of(tmp_path / str(unplugs), games)
        )
        host.choose(*steps)
        if unplugs:
            host.unplug()
        screen = host["screen"]
        host.tap("misread")
        seen = [screen, host["screen"]]
        host.choose(host["selected"] if host["screen"] != "who_is_playing" else "Done", *rest)
        return seen, seats(host), host.daemon.controller.state.game.last_round

    assert played(unplugs=True) == played(unplugs=False)

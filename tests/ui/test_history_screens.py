"""Correcting the history from the buttons."""

from datetime import date

import pytest

from ekbox import api
from ekbox.store import archive
from tests.store.stores import decided, scores, send, store_of, whole_games
from tests.ui.driver import played, players


@pytest.fixture
def host(make_host):
    return make_host("names: [Dev]\nturn_seconds: 12")


def seat(host, *names, mode="Individual"):
    host.choose(mode, "Choose names")
    for name in names:
        host.choose("Add a name")
        host.type(f"{name}\n")
    host.choose("Done")
    return host


def play(host, then="New game", **points):
    seat(host, *points)
    host.turns(*points.values())
    host.choose("Finish game")
    # The drum roll and the confetti would be a third of the frames that a test draws.
    host.blip("next", then=0.75)
    if then == "New game":
        host.blip("correct", then=0.05)
    if then:
        host.tap("next")
    return host


def champions(host):
    return {
        each.name: (each.wins, each.games) for each in archive.history(host.folder)[0].champions
    }


def known_names(host):
    host.unplug()
    host.choose("Individual", "Choose names")
    return set(host.labels()) - {"Add a name"}


def test_a_rename_asks_first_and_reaches_games_lists_and_the_last_group(host):
    play(host, Asah=2, Bo=1).more("People")
    assert host.labels() == ["Asah", "Bo", "Dev"]
    host.choose("Asah", "Rename everywhere", "Spell a name")
    host.type("Asha\n")
    assert {"Rename Asah to", "Asha", "In 1 game"} <= set(host["text"])
    assert "Asah" in champions(host)
    host.choose("Yes")
    assert (host["screen"], host.labels()) == ("people", ["Asha", "Bo", "Dev"])
    host.tap("misread", 2)
    host.choose("Individual", "Same people")
    assert (list(host["totals"]), champions(host)["Asha"]) == (["Asha", "Bo"], (1, 1))
    host.more("Start over")
    assert known_names(host) == {"Asha", "Bo", "Dev"}


def test_two_spellings_merge(host):
    play(play(host, Asha=2, Bo=1), Aasha=3, Bo=1)
    host.more("People", "Aasha", "Rename everywhere", "Asha")
    assert host.sees("Merge Aasha with") and host.sees("One person in 2 games")
    host.choose("Yes")
    assert champions(host) == {"Asha": (2, 2), "Bo": (0, 2)}


def test_two_who_met_in_a_game_that_is_not_saved_cannot_merge(host):
    host.fault("disk-full")
    play(host, Asha=2, Bo=1).more("People", "Bo", "Rename everywhere", "Asha")
    assert host["screen"] == "cannot_merge"


def test_a_deleted_game_blocks_no_merge_and_keeps_both_spellings(host):
    seat(play(host, Tavee=2, Bo=1), "Tavi", "Tavee")
    host.turn(1)
    host.more("End game", "Discard game", "Yes")
    host.more("People", "Tavee", "Rename everywhere", "Tavi", "Yes")
    assert scores(host.folder) == ({1: {"Tavi": 2, "Bo": 1}}, {2: {"Tavi": 1, "Tavee": 0}})
    host.choose("Tavi", "Forget", "Yes")
    assert scores(host.folder)[1] == {2: {"P1": 1, "Tavee": 0}} and host.labels() == ["Bo", "Dev"]


@pytest.mark.parametrize("is_restarted", [False, True])
@pytest.mark.parametrize("mode", ["Individual", "Casual"])
def test_same_people_seats_the_others_after_forget(host, mode, is_restarted):
    if mode == "Casual":
        seat(host, "Tavi", "Oru", "Nilo", mode=mode).more("End game")
    else:
        play(host, Tavi=3, Oru=2, Nilo=1)
    host.more("People", "Tavi", "Forget", "Yes")
    host.unplug() if is_restarted else host.tap("misread", 2)
    host.choose("Individual", "Same people")
    assert list(host["totals"]) == ["Oru", "Nilo"]


def test_two_who_played_together_cannot_merge(host):
    play(host, Asha=2, Bo=1).more("People", "Bo", "Rename everywhere", "Asha")
    assert host["screen"] == "cannot_merge" and host.sees("same game")
    host.choose("OK", "Spell a name")
    host.type("p2\n")
    assert host.sees("taken") and len(champions(host)) == 2


def test_forgetting_keeps_the_score_under_the_seat_s_label(host):
    play(host, Asha=2, Bo=1).more("People", "Asha", "Forget", "Yes")
    assert (scores(host.folder)[0], champions(host)) == ({1: {"P1": 2, "Bo": 1}}, {"Bo": (0, 1)})
    assert known_names(host) == {"Bo", "Dev"}


def test_past_games_tells_games_apart_and_opens_to_their_scores(host):
    seat(play(play(host, Asha=2, Bo=1), Asha=5, Bo=3), "Asha", "Bo", mode="Casual").more("End game")
    host.more("Past games")
    assert host.labels() == ["Game 3: Casual", "Game 2: Asha", "Game 1: Asha"]
    today = f"{date.today().day} {date.today():%b}"
    host.tap("correct")
    assert {"Asha: 5, Bo: 3", today} <= set(host["text"])
    host.tap("next")
    assert host.sees(f"Game 2 · {today}") and {"Asha", "5", "Bo", "3"} <= set(host["text"])
    assert host.labels() == ["Open", "Delete"]


def test_a_script_can_choose_any_game_of_a_long_list(tmp_path):
    store_of(tmp_path, [*(decided(Asha=points, Bo=0) for points in range(1, 13)), None])
    (shown,) = api.play("tap misread\nchoose Past games\nchoose Game 3: Asha\nshow", state=tmp_path)
    assert shown["screen"] == "past_game" and "3" in shown["text"]


def test_a_deleted_game_goes_from_everywhere_and_comes_back_under_its_number(host):
    play(play(host, Asha=2, Bo=1), Test=1, Tset=4)
    before = scores(host.folder), champions(host)
    host.more("Past games", "Game 2: Tset", "Delete", "Yes")
    assert host.labels() == ["Game 1: Asha", "Deleted games"]
    assert (
        set(champions(host)) == set(host.daemon.controller.state.history.people) == {"Asha", "Bo"}
    )
    host.tap("misread", 2)
    host.choose("Individual", "Same people")
    assert list(host["totals"]) == ["Asha", "Bo"]
    host.more("Start over")
    host.unplug()
    host.more("Past games", "Deleted games", "Game 2: Tset", "Restore")
    assert (host["screen"], (scores(host.folder), champions(host))) == ("past_games", before)


@pytest.mark.parametrize(("game", "screen", "left"), [(1, "winner", "Bo"), (2, "home", "Asha")])
def test_deleting_the_game_on_the_screen_goes_home(host, game, screen, left):
    play(play(host, Asha=2, Bo=1), then=None, Asha=1, Bo=3).more("Past games")
    host.choose(host.labels()[2 - game], "Delete", "Yes")
    host.unplug()
    assert (host["screen"], champions(host)[left]) == (screen, (1, 1))


@pytest.mark.parametrize("is_saving", [True, False])
def test_a_discarded_game_is_restored_to_where_it_stopped(host, is_saving):
    if not is_saving:
        host.fault("disk-full")
    seat(host, "Asha", "Bo").turn(2)
    host.to_review(3, 1)
    stopped = [host[field] for field in ("screen", "totals", "turn", "prompts_used")]
    host.more("End game", "Discard game", "Yes")
    play(host, then=None, Uma=1, Vik=2).more("Past games", "Deleted games", "Game 1: unfinished")
    host.choose("Restore")
    assert [host[field] for field in ("screen", "totals", "turn", "prompts_used")] == stopped
    host.mend("disk-full")
    host.wait(1)
    host.unplug()
    host.tap("next")
    assert scores(host.folder) == ({1: {"Asha": 2, "Bo": 2}, 2: {"Vik": 2, "Uma": 1}}, {})


def test_a_new_season_starts_the_champions_afresh_and_deletes_nothing(host):
    play(host, Asha=2, Bo=1).more("New season", "No")
    assert champions(host)
    host.choose("New season", "Yes")
    host.unplug()
    assert not champions(host)
    play(host, Asha=1, Bo=3).more("Champions")
    assert host.sees("Season 2") and champions(host) == {"Bo": (1, 1), "Asha": (0, 1)}
    host.tap("misread")
    host.choose("Past games")
    assert len(host.labels()) == 2


@pytest.mark.parametrize(
    ("answers", "champion"), [(["A correction", "Yes"], "Asha"), (["Another person"], "Asah")]
)
def test_renaming_someone_with_a_history_asks_which_it_is(host, answers, champion):
    play(host, "Play again", Asah=2, Bo=1).more("Players", "Asah", "Rename", "Spell a name")
    host.type("Asha\n")
    host.choose(*answers)
    assert host["answerer"] == "Asha"
    assert champions(host) == {champion: (1, 1), "Bo": (0, 1)}


def test_a_script_s_tv_has_the_champions(host):
    assert [each.who.name for each in play(host, Asha=2, Bo=1).scoreboard().champions] == ["Asha"]


# Undo on home


def stored(host):
    past = archive.history(host.folder)[0]
    return scores(host.folder), champions(host), past.season, past.earlier_group


def back_home(host):
    while host["screen"] != "home":
        host.tap("misread")


@pytest.mark.parametrize(
    ("choices", "label"),
    [
        (("People", "Tavita", "Rename everywhere", "Dev", "Yes"), "rename"),
        (("People", "Tavita", "Rename everywhere", "Tavi", "Yes"), "merge"),
        (("Past games", "Game 2: Tavita", "Delete", "Yes"), "deletion"),
        (("New season", "Yes"), "new season"),
    ],
)
def test_undo_on_home_takes_a_correction_back(host, choices, label):
    play(play(host, Tavi=2, Bo=1), Tavita=3, Bo=1)
    before = stored(host)
    host.more(*choices)
    back_home(host)
    assert stored(host) != before
    host.undo()
    assert host.sees(f"Undone: {label}") and (host["screen"], stored(host)) == ("home", before)
    host.choose("Individual", "Same people")
    assert list(host["totals"]) == ["Tavita", "Bo"]
    host.more("Start over")
    assert known_names(host) == {"Tavi", "Tavita", "Bo", "Dev"}


def test_corrections_are_taken_back_one_by_one_and_then_new_game(host):
    before = stored(play(host, Asha=2, Bo=1))
    host.more("Past games", "Game 1: Asha", "Delete", "Yes")
    deleted = stored(host)
    host.choose("Deleted games", "Game 1: Asha", "Restore")
    back_home(host)
    host.undo()
    assert host.sees("Undone: restore") and stored(host) == deleted
    host.undo()
    assert stored(host) == before
    host.undo()
    assert (host["screen"], scores(host.folder)) == ("winner", before[0])


def test_deleting_the_game_on_the_screen_is_taken_back_to_its_winner(host):
    play(host, then=None, Asha=2, Bo=1).more("Past games", "Game 1: Asha", "Delete", "Yes")
    host.undo()
    host.unplug()
    assert (host["winners"], scores(host.folder)) == (["Asha"], ({1: {"Asha": 2, "Bo": 1}}, {}))


@pytest.mark.parametrize("points", [(2,), ()])
def test_discarding_a_game_and_restoring_it_are_taken_back(host, points):
    seat(host, "Asha", "Bo").turns(*points)
    game = {1: {"Asha": sum(points), "Bo": 0}}
    host.more("End game", "Discard game", "Yes")
    host.more("Past games", "Deleted games", "Game 1: unfinished", "Restore")
    assert (host["screen"], scores(host.folder)) == ("ready", (game, {}))
    host.undo()
    assert (host["screen"], scores(host.folder)) == ("home", ({}, game))
    host.undo()
    host.unplug()
    assert (host["screen"], scores(host.folder)) == ("ready", (game, {}))


def test_going_back_through_a_restored_game_while_not_saving_leaves_one_game(host):
    seat(host, "Asha", "Bo").turn(2)
    host.fault("disk-full")
    host.more("End game", "Discard game", "Yes")
    host.more("Past games", "Deleted games", "Game 1: unfinished", "Restore")
    host.more("End game", "Finish the round")
    for _ in ("finish", "restore", "discard"):
        host.undo()
    host.turn(1)
    host.mend("disk-full")
    host.wait(2)
    assert scores(host.folder) == ({1: {"Asha": 2, "Bo": 1}}, {})


def test_forget_says_that_it_cannot_be_undone_and_is_not(host):
    play(host, Asha=2, Bo=1).more("People", "Asha", "Forget")
    assert host.sees("cannot be undone")
    host.choose("Yes")
    back_home(host)
    host.undo()
    assert host.sees("Nothing to undo") and scores(host.folder)[0] == {1: {"P1": 2, "Bo": 1}}


# Opening a past game


def test_an_opened_game_is_fixed_as_on_the_night_and_keeps_its_place(host):
    play(host, Asha=2, Bo=1).more("New season", "Yes")
    play(host, Uma=1, Vik=4)
    places = [(game.id, game.started, game.season) for game in archive.stored_games(host.folder)]
    host.cues()
    host.more("Past games", "Game 1: Asha", "Open")
    assert (host["screen"], host["selected"], host["winners"]) == ("winner", "Play again", ["Asha"])
    assert "winner" not in host.cues()
    host.more("Fix a turn", "R1  Bo:  +1")
    host.tap("correct", 2)
    host.tap("next")
    assert host["winners"] == ["Bo"]
    host.choose("New game", "Individual", "Same people")
    assert (list(host["totals"]), host["prompts_used"]) == (["Uma", "Vik"], 12)
    assert scores(host.folder)[0][1] == {"Bo": 3, "Asha": 2}
    games = list(archive.stored_games(host.folder))[:2]
    assert [(game.id, game.started, game.season) for game in games] == places


@pytest.mark.parametrize("game", ["Game 1: Asha", "Game 2: Vik"])
def test_same_people_stay_through_a_power_cut_in_an_opened_game(host, game):
    play(play(host, Asha=2, Bo=1), Uma=1, Vik=4).more("Past games", game, "Open")
    host.unplug()
    assert host["winners"] == [game.split()[-1]]
    host.choose("New game", "Individual", "Same people")
    assert (list(host["totals"]), host["prompts_used"]) == (["Uma", "Vik"], 0)


@pytest.mark.parametrize("is_unplugged", [False, True])
def test_same_people_are_the_latest_games_as_it_was_corrected(host, is_unplugged):
    play(host, Asha=2, Bo=1).more("Past games", "Game 1: Asha", "Open")
    if is_unplugged:
        host.unplug()
    host.more("Players", "Bo", "Rename", "Dev")
    host.tap("misread", 2)
    host.choose("New game", "Individual", "Same people")
    assert list(host["totals"]) == ["Asha", "Dev"]


def test_a_game_of_casual_that_was_ended_opens_where_it_stopped(host):
    seat(host, "Asha", "Bo", mode="Casual").tap("correct")
    host.more("End game")
    host.more("Past games", "Game 1: Casual", "Open")
    host.wait(5)
    assert (host["screen"], host["answerer"]) == ("casual", "Bo")
    host.more("End game")
    assert [(game.id, game.game.closed) for game in archive.stored_games(host.folder)] == [
        (1, True)
    ]


def test_a_rename_in_an_opened_game_tells_two_people_apart(host):
    play(play(host, Asha=2, Bo=1), Asha=3, Uma=1).more("Past games", "Game 1: Asha", "Open")
    host.more("Players", "Asha", "Rename", "Dev")
    assert champions(host) == {"Asha": (1, 1), "Dev": (1, 1), "Bo": (0, 1), "Uma": (0, 1)}


def test_pass_turns_a_past_games_pages_and_leaves_open_selected(tmp_path, make_host):
    points = {f"Cousin {letter * 6}": score for score, letter in enumerate("abcdefg")}
    store_of(tmp_path / "state", [decided(**points), None])
    host = make_host(state=tmp_path / "state")
    host.more("Past games")
    host.tap("next")
    seen = set()
    for _ in range(4):
        seen |= set(host["text"])
        host.tap("pass")
    assert set(points) <= seen and host["selected"] == "Open"


def test_an_unfinished_game_that_was_opened_is_left_as_it_was_by_undo(tmp_path, make_host):
    unfinished = played(players(), 2)
    laptop = store_of(tmp_path / "laptop", [decided(Asha=1, Dev=2), None])
    send(store_of(tmp_path / "box", [unfinished]), laptop)
    before = whole_games(laptop)
    host = make_host(state=laptop)
    host.more("Past games", "Game 2: unfinished", "Open")
    assert host["screen"] == "ready"
    host.undo()
    host.unplug()
    assert host["screen"] == "home" and whole_games(laptop) == before


# Undo of leaving a game


@pytest.mark.parametrize(
    ("mode", "label"),
    [("Individual", "Start over"), ("Casual", "Start over"), ("Casual", "End game")],
)
def test_a_game_that_was_put_away_by_one_tap_comes_back_and_is_saved_again(host, mode, label):
    seat(host, "Asha", "Bo", mode=mode).more(label)
    host.undo()
    assert host.sees(f"Undone: {label.lower()}")
    host.unplug()
    assert (host["mode"], host["answerer"]) == (mode.lower(), "Asha")
    assert [game.id for game in archive.stored_games(host.folder)] == [1]


def test_a_rematch_that_is_taken_back_gives_its_number_to_the_next_game(host):
    play(host, "Play again", Asha=2, Bo=1).undo()
    host.choose("Play again")
    host.turn(5)
    assert scores(host.folder) == ({2: {"Asha": 5, "Bo": 0}, 1: {"Asha": 2, "Bo": 1}}, {})

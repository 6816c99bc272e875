"""The list "Teams", and how a team's choice of answerer and reader outlasts other changes."""

import random

import pytest

from ekbox.oled.layouts import render
from tests.ui.driver import PEOPLE, Driver, casual, played, players, teams, without


def seated(box):
    table = box.game.table
    return ", ".join(" ".join(map(table.name, table.members(team))) for team in table.teams)


def listed(box):
    """The teams' letters down the list."""
    return "".join(mark.removeprefix("Team ") for mark in box.body.marks)


def test_more_opens_on_teams_only_before_the_first_turn_of_team_play():
    assert Driver(teams(2, 2)).more().selected == "Teams"
    paused = Driver(teams(2, 2)).tap("next").hold("next")
    for box in (paused, Driver(played(teams(2, 2), 1)), Driver(players(4)), Driver(casual(4))):
        assert "Teams" not in box.more().body.items


def test_the_first_screen_points_to_it_in_turn_with_any_warning():
    def notices(game):
        box = Driver(game)
        return [box.at(seconds).body.notice for seconds in (0, 6, 12)]

    pointer = "Change teams: More"
    assert notices(teams(2, 2)) == [pointer] * 3
    warning = "Chitra will not get a turn"
    assert notices(teams(3, 2, rounds=2)) == [warning, pointer, warning]
    assert notices(played(teams(2, 2), 1)) == notices(players(4)) == [""] * 3


def test_a_press_moves_a_person_to_the_next_team_and_the_list_stays_as_it_is():
    box = Driver(teams(3, 2, 2)).more("Teams").select("Bilal")
    assert (box.body.items, box.body.corner) == ((*PEOPLE[:7], "Done"), "3 v 2 v 2")
    assert box.hints == ("↓", "↑", "Done", "Move")
    assert [listed(box.tap("next")) for _ in range(4)] == [
        "ABABBCC",
        "ACABBCC",
        "AAABBCC",
        "ABABBCC",
    ]
    assert (box.selected, box.body.items[:7], box.body.corner) == ("Bilal", PEOPLE[:7], "2 v 3 v 2")
    assert seated(box) == "Asha Chitra, Bilal Dev Esha, Farid Gita"
    assert (box.select("Done").hints[3], box.tap("next").name) == ("OK", "ready")


def test_people_with_no_names_keep_their_rows_until_the_list_is_left():
    box = Driver(teams(3, 2, names=())).more("Teams", "A1")
    assert (box.body.items[:5], listed(box)) == (("A1", "A2", "A3", "B1", "B2"), "BAABB")
    assert box.choose("B2", "Done").game.table.people == ("B1", "A1", "A2", "B2", "A3")


def test_two_pairs_can_change_partners_by_way_of_a_team_of_one():
    box = Driver(teams(2, 2)).more("Teams", "Bilal")
    assert (box.body.title, box.hints[2]) == ("Team A needs 2", "Put back")
    assert "Done" not in box.body.items
    assert seated(box.choose("Chitra", "Done")) == "Asha Chitra, Bilal Dev"


def test_a_team_that_is_too_small_is_put_back_before_the_list_can_be_left():
    box = Driver(teams(3, 2)).more("Teams", "Asha", "Bilal", "Chitra")
    assert (listed(box), box.screen.arrangement()["A"]) == ("BBBBB", ())
    assert (box.tap("misread").name, listed(box)) == ("team_list", "BAABB")
    assert (box.tap("misread").name, seated(box)) == ("ready", "Bilal Chitra, Asha Dev Esha")


def test_a_power_cut_keeps_the_last_teams_that_could_play():
    box = Driver(teams(3, 2)).more("Teams", "Asha", "Bilal").after_power_cut()
    assert (box.name, seated(box)) == ("ready", "Bilal Chitra, Asha Dev Esha")


def test_undo_takes_the_moves_back_one_at_a_time():
    game = teams(4, 2)
    box = Driver(game).more("Teams", "Asha", "Bilal", "Done")
    assert seated(box.undo()) == "Bilal Chitra Dev, Asha Esha Farid"
    assert (box.view.hold[0], box.undo().game) == ("Undone: move", game)


def test_moves_that_end_where_they_began_leave_nothing_to_undo():
    box = Driver(teams(2, 2)).more("Teams", "Asha", "Asha", "Done")
    assert (box.game, box.state.steps) == (teams(2, 2), ())


def test_people_take_their_settings_along_and_teams_keep_their_names():
    table = teams(3, 2).table.with_seconds_for("A1", 90).with_reading("A1", reads=False)
    game = teams(3, 2).with_table(table.renamed("B", "Owls")).started_by("B")
    box = Driver(game).more("Teams", "Asha")
    assert box.body.marks[:2] == ("Owls", "Team A")
    box.choose("Done")
    assert (box.body.answerer, box.body.corner) == ("Asha", "Owls")
    assert (box.state.seconds_of("B1"), box.game.table.can_read("B1")) == (90, False)


def test_somebody_on_a_break_is_not_listed_and_does_not_make_up_a_team():
    box = Driver(without(teams(3, 3), "A1")).more("Teams", "Bilal")
    assert (box.body.items, box.body.title) == (PEOPLE[1:6], "Team A needs 2")
    box.choose("Dev", "Done").more("Players", "Asha", "Back in")
    assert seated(box) == "Asha Chitra Dev, Bilal Esha Farid"


def test_a_long_team_name_leaves_room_for_the_people():
    game = teams(2, 2)
    box = Driver(game.with_table(game.table.renamed("A", "Wild " * 11 + "Owls"))).more("Teams")
    assert {"Asha", "Bilal"} < {text for text, _ in render(box.view).strings}


@pytest.mark.parametrize("seed", range(5))
def test_whatever_is_pressed_the_game_has_everyone_in_teams_of_two_or_more(seed):
    chance = random.Random(seed)
    box = Driver(teams(3, 3, 2)).more("Teams")
    for button in chance.choices(["correct", "pass", "misread", "next"], [3, 1, 1, 4], k=80):
        if box.tap(button).name != "team_list":
            box.more("Teams")
        table = box.game.table
        assert tuple(map(table.name, table.people)) == PEOPLE
        assert min(len(table.members(team)) for team in "ABC") >= 2
        is_as_listed = listed(box) == "".join(map(table.side_of, table.people))
        assert is_as_listed == (box.hints[2] == "Done")


def swapped_to_chitra():
    box = Driver(teams(4, 3), config={"names": PEOPLE}).tap("correct", "correct")
    box.more("Reader", "Dev")
    assert (box.body.answerer, box.body.reader) == ("Chitra", "Dev")
    return box


@pytest.mark.parametrize(
    "change",
    [
        ("Teams", "Asha", "Done"),
        ("Teams", "Esha", "Done"),
        ("Players", "Add player", "Hari", "Team A"),
        ("Players", "Add player", "Hari", "Team B"),
        ("Players", "Asha", "Sit out"),
        ("Players", "Bilal", "Remove player"),
        ("Players", "Asha", "Does not read"),
        ("Players", "Chitra", "Turn length", 90),
        ("Players", "Chitra", "Move", "Before Asha"),
        ("Players", "Asha", "Move", "After Dev"),
        ("Players", "Asha", "Move", "Team B"),
        ("Players", "Bilal", "Move", "Swap with Gita"),
        ("Players", "Who starts", "Team A"),
        ("Players", "Who is playing", "Asha", "Done"),
    ],
    ids=str,
)
def test_a_swap_and_a_chosen_reader_outlast_other_changes_to_the_players(change):
    box = swapped_to_chitra().more(*change)
    assert (box.name, box.body.answerer, box.body.reader) == ("ready", "Chitra", "Dev")


@pytest.mark.parametrize(
    ("change", "roles"),
    [
        (("Teams", "Chitra", "Done"), ("Asha", "Dev")),
        (("Teams", "Dev", "Done"), ("Chitra", "Bilal")),
        (("Players", "Chitra", "Sit out"), ("Asha", "Dev")),
        (("Players", "Dev", "Sit out"), ("Chitra", "Bilal")),
        (("Players", "Dev", "Does not read"), ("Chitra", "Bilal")),
        (("Players", "Who starts", "Team B"), ("Esha", "Gita")),
    ],
    ids=str,
)
def test_each_is_dropped_when_that_person_can_no_longer_do_it(change, roles):
    box = swapped_to_chitra().more(*change)
    assert (box.body.answerer, box.body.reader) == roles


def test_a_swap_to_somebody_with_no_name_follows_their_seat():
    box = Driver(teams(4, 2, names=())).tap("correct", "correct").more("Teams", "A1", "Done")
    assert box.game.table.people.index(box.body.answerer) == 2


@pytest.mark.parametrize("name", ["Team India", "Tigers"])
def test_a_named_team_is_called_by_its_name_alone(name):
    game = teams(3, 2)
    game = game.with_table(game.table.renamed("B", name))
    assert Driver(game).more("Players", "Add player", "No name").body.items == ("Team A", name)
    for path in (("Players",), ("Players", "Who starts"), ("Players", "Asha", "Move")):
        assert name in Driver(game).more(*path).body.items


@pytest.mark.parametrize("row", ["Team A", "Asha"])
def test_nobody_can_take_the_title_of_another_team(row):
    box = Driver(teams(2, 2)).more("Players").select(row).type("team b\n")
    assert box.body.title == "That name is taken"

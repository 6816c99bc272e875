"""The list of players, the circle of seats, and what goes on from one game to the next."""

import pytest
from msgspec.structs import replace

from ekbox.terms import Button
from ekbox.ui.screens.base import labels
from tests.ui.driver import PEOPLE, Driver, casual, played, players, teams


def items(box):
    return labels(box.screen.items(box.state))


def circle(box):
    return tuple(map(box.state.name, box.game.table.people))


def roles(box):
    turn = box.state.live_turn.turn if box.state.live_turn else box.state.turn_due
    return tuple(
        each and box.state.name(each) for each in (turn.answerer, turn.reader, turn.checker)
    )


def test_everyone_is_listed_with_their_marks():
    box = Driver(played(players(5), 1)).more("Players", "Asha", "Sit out")
    box.more("Players", "Bilal", "Turn length", 90).more("Players", "Chitra", "Does not read")
    box.more("Players", "Dev", "Remove player").more("Players")
    assert items(box) == ("Add player", *PEOPLE[:5])
    assert box.body.marks == ("", "out", "90 s", "no reading", "left", "")
    assert items(box.choose("Asha")) == ("Back in", "Rename", "Remove player")
    assert items(box.tap("misread").choose("Bilal")) == (
        "Sit out",
        "Rename",
        "Turn length",
        "Does not read",
        "Move",
        "Remove player",
    )


def test_before_the_first_turn_the_list_ends_with_the_choices_of_seating():
    first = ("Who starts", "Who is playing", "Shuffle teams")
    people = ("Add player", *PEOPLE[:4], "Team A", "Team B")
    assert items(Driver(teams(2, 2)).more("Players")) == (*people, *first)
    assert items(Driver(teams(2, 2)).tap("next").hold("next").more("Players")) == people
    assert items(Driver(players()).more("Players"))[-2:] == first[:2]


def test_a_latecomer_is_asked_their_name_and_then_their_seat():
    box = Driver(played(players(2), 2), config={"names": PEOPLE[:4]}).more("Players", "Add player")
    assert items(box) == ("Chitra", "Dev", "Spell a name", "No name")
    assert circle(box.choose("Dev", "After Asha")) == ("Asha", "Dev", "Bilal")


def test_a_latecomers_name_can_be_typed_and_is_remembered():
    box = Driver(played(teams(2, 2), 2)).more("Players", "Add player").type("asha\n")
    assert box.body.title == "That name is taken"
    box.type("zoë\n").choose("Team B")
    assert (box.state.name("B3"), box.state.preferences.names) == ("Zoë", ("Zoë",))


def test_without_names_nobody_is_asked_for_one():
    assert Driver(players(names=())).more("Players", "Add player").name == "add_player"


@pytest.mark.parametrize(
    ("game", "children", "expected"),
    [
        (players(4), ["Dev"], ("Asha", "Chitra", "Bilal")),
        (players(4), ["Chitra"], ("Asha", "Dev", "Bilal")),
        (players(4), ["Asha"], ("Asha", "Dev", "Chitra")),
        (players(3), ["Chitra"], ("Asha", "Bilal", None)),
        (players(4), ["Chitra", "Dev"], ("Asha", "Bilal", None)),
        (players(3), ["Bilal", "Chitra"], ("Asha", "Chitra", None)),
        (teams(2, 2), ["Chitra"], ("Asha", "Bilal", "B")),
        (teams(2, 2), ["Chitra", "Dev"], ("Asha", "Bilal", None)),
        (teams(2, 2, 2), ["Chitra", "Dev"], ("Asha", "Bilal", "C")),
        (players(2), ["Bilal"], ("Asha", "Bilal", None)),
        (casual(3), ["Chitra"], ("Asha", "Bilal", None)),
        (teams(3, 2), ["Chitra"], ("Asha", "Bilal", "B")),
        (teams(3, 2), ["Bilal", "Chitra"], ("Asha", "Chitra", "B")),
    ],
)
def test_whoever_does_not_read_is_passed_over_while_another_can(game, children, expected):
    box = Driver(game)
    for child in children:
        box.more("Players", child, "Does not read")
    assert roles(box) == expected


def test_a_reader_who_stops_reading_in_mid_turn_keeps_their_fine():
    box = Driver(players(4)).tap("next", "misread").hold("next")
    box.more("Players", "Dev", "Does not read")
    assert (roles(box), box.state.live_turn.turn.fines) == (("Asha", "Chitra", "Bilal"), {"P4": 1})


@pytest.mark.parametrize(
    ("game", "changes", "checkers"),
    [
        (players(3), [("Bilal", "Does not read")] * 2, [None, "Bilal"]),
        (players(4), [("Bilal", "Does not read"), ("Chitra", "Sit out")], ["Chitra", None]),
        (players(4), [("Bilal", "Does not read"), ("Dev", "Sit out")], ["Chitra", None]),
        (teams(2, 2), [("Chitra", "Does not read"), ("Dev", "Does not read")], ["B", None]),
    ],
)
def test_a_paused_turn_has_no_checker_while_nobody_who_reads_is_left(game, changes, checkers):
    box = Driver(game).tap("next").hold("next")
    assert [roles(box.more("Players", *change))[2] for change in changes] == checkers


@pytest.mark.parametrize(
    ("names", "seconds"),
    [
        (("Chitra", "Asha"), [180, 90]),
        (("Dev", "Esha", "Farid"), [60, 60, 60]),
        (("Asha", "Bilal", "Dev"), [90, 60, 60]),
    ],
)
def test_a_group_s_turn_length_is_only_for_people_who_were_all_in_it(names, seconds):
    last_week = players().table.with_seconds_for_all(180).with_seconds_for("P1", 90)
    box = Driver(earlier_group=last_week, config={"names": PEOPLE})
    box.choose("Individual", "Choose names", *names, "Done")
    assert [box.state.seconds_of(person) for person in box.game.table.people] == seconds


@pytest.mark.parametrize(("leaving", "seconds"), [(("Asha", "Bilal"), 60), (("Asha",), 180)])
def test_a_game_s_turn_length_goes_only_when_all_its_people_are_replaced(leaving, seconds):
    game = players(2)
    box = Driver(game.with_table(game.table.with_seconds_for_all(180)), config={"names": PEOPLE})
    box.more("Players", "Who is playing", "Chitra", "Dev", *leaving, "Done")
    assert {box.state.seconds_of(person) for person in box.game.table.people} == {seconds}


def test_not_reading_is_remembered_with_the_group(make_host):
    host = make_host("names: [Asha, Imran, Zoë, Kabir]")
    host.choose("Casual", "Choose names", "Asha", "Imran", "Zoë", "Kabir", "Done")
    host.more("Players", "Kabir", "Does not read")
    host.tap("correct")
    host.more("End game")
    host.unplug()
    host.choose("Individual", "Same people")
    assert host.roles() == ("Asha", "Zoë", "Imran")


def test_moving_to_another_seat_keeps_the_points_and_changes_the_roles():
    box = Driver(played(players(4), 5)).more("Players", "Asha", "Move")
    assert items(box) == ("After Dev", "After Bilal", "After Chitra")
    box.choose("After Chitra")
    assert circle(box) == ("Bilal", "Chitra", "Asha", "Dev")
    assert (roles(box), box.game.standings.totals["P1"]) == (("Bilal", "Dev", "Asha"), 5)


@pytest.mark.parametrize(
    "change",
    [("Shuffle teams",), ("Asha", "Move", "Team B"), ("Bilal", "Move", "Swap with Farid")],
)
def test_changing_the_teams_leaves_the_circle_as_it_was(change):
    box = Driver(teams(3, 3, rounds=1)).more("Players", *change)
    table = box.game.table
    assert {table.name(each) for each in table.members("A")} != set(PEOPLE[:3])
    box = Driver(played(box.game, 2, 1)).choose("New game", "Individual", "Same people")
    assert circle(box) == PEOPLE[:6]


def test_a_turn_that_was_left_out_does_not_count_when_teammates_are_offered():
    box = Driver(played(teams(2, 2), 3, 1, 4)).more("End game", "Score full rounds")
    assert roles(box.more("One more round"))[0] == "Bilal"


def test_the_last_round_says_to_win_and_ends_by_itself():
    box = Driver(played(players(2), 3, 1)).choose("Last round")
    box = Driver(played(box.game, 1))
    assert (box.body.title, box.body.corner) == ("Round 2 of 2", "4 to win")
    assert box.tap("next").wait(63).tap("next").state.winners == ("P1",)


SET_UP = ("Individual", "No names", 2)


@pytest.mark.parametrize(
    ("game", "way", "used"),
    [
        (casual(other_prompts=10, casual_cards=10), ("More", "End game", *SET_UP), 10),
        (players(other_prompts=30), ("More", "Start over", *SET_UP), 30),
        (played(players(), 7), ("More", "End game", "Discard game", "Yes", *SET_UP), 7),
        (played(players(2), 3, 1), ("Finish game", "New game", *SET_UP), 4),
        (played(players(2), 3, 1), ("Finish game", "Play again"), 4),
        (played(players(2, other_prompts=196), 3, 1), ("Finish game", "New game", *SET_UP), 0),
    ],
)
def test_the_deck_goes_on_unless_it_is_spent(game, way, used):
    box = Driver(game)
    box.more(*way[1:]) if way[0] == "More" else box.choose(*way)
    assert (box.name, box.game.prompts_used) == ("ready", used)


@pytest.mark.parametrize("before_cut", [0, 1])
def test_the_deck_is_fresh_once_the_box_has_started_with_no_game(before_cut):
    box = Driver(played(players(2), 3, 1)).choose("Finish game", "New game", *SET_UP[:before_cut])
    assert box.after_power_cut().choose(*SET_UP[before_cut:]).game.prompts_used == 0


def test_the_deck_takes_any_amount_by_tens():
    box = Driver(replace(players(), other_prompts=37)).more("This game", "Deck")
    assert [box.selected, box.tap("correct").selected] == [37, 40]
    assert box.choose(130).game.prompts_used == 130


def test_a_held_button_runs_through_the_amounts_until_it_is_let_go():
    box = Driver(players()).more("This game", "Deck")
    assert box.tap("correct", down_for=2).wait(5).selected == 140


def test_a_stuck_button_stops_running_through_them():
    box = Driver(players()).more("This game", "Deck").wait(1)
    box.controller.edge(Button.CORRECT, True, box.now)
    assert box.wait(5).selected == box.wait(1).selected


def test_letters_on_who_begin_a_name():
    box = Driver().choose("Individual").type("pam\ncy\n")
    assert circle(box.choose("Done")) == ("Pam", "Cy")

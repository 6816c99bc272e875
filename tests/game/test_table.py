"""Seats, neighbours, names and turn lengths, as people come and go."""

import pytest

from ekbox.game.table import Mode, Table, is_a_label
from tests.game.games import named

FOUR = Table.of_players(4)
TEAMS = Table.of_teams((2, 3, 2))


def test_each_mode_has_the_name_that_the_printed_rules_give_it():
    assert [mode.label for mode in Mode] == ["Individual", "Team Play", "Casual"]


def test_players_and_teams_are_numbered_from_one():
    assert FOUR.people == FOUR.sides == FOUR.members(None) == ("P1", "P2", "P3", "P4")
    assert (TEAMS.sides, TEAMS.members("B")) == (("A", "B", "C"), ("B1", "B2", "B3"))
    assert (FOUR.side_of("P2"), TEAMS.side_of("B2")) == ("P2", "B")
    assert Table.of_teams((2, 2)).teams == ("A", "B")


@pytest.mark.parametrize(
    ("table", "first", "order"),
    [
        (FOUR, None, "P1 P2 P3 P4"),
        (FOUR, "P3", "P3 P4 P1 P2"),
        (FOUR.without("P3"), "P3", "P4 P1 P2"),
        (TEAMS, "B", "B C A"),
    ],
)
def test_play_goes_round_from_whoever_starts_even_if_they_have_left(table, first, order):
    assert table.with_options(first=first).order_of_play == tuple(order.split())


@pytest.mark.parametrize(
    ("table", "person", "left", "right"),
    [
        (FOUR, "P1", "P4", "P2"),
        (FOUR, "P2", "P1", "P3"),
        (FOUR, "P4", "P3", "P1"),
        (FOUR.without("P2"), "P3", "P1", "P4"),
        (FOUR.without("P2"), "P2", "P1", "P3"),
        (TEAMS, "B1", "B3", "B2"),
        (TEAMS, "B3", "B2", "B1"),
    ],
)
def test_neighbours_are_present_and_in_the_same_team(table, person, left, right):
    assert (table.readers_for(person)[0], table.right_of(person)) == (left, right)


@pytest.mark.parametrize(
    ("table", "after", "people"),
    [
        (FOUR, None, "P5 P1 P2 P3 P4"),
        (FOUR, "P2", "P1 P2 P5 P3 P4"),
        (FOUR.without("P4"), "P3", "P1 P2 P3 P5"),
        (Table.of_players(3).joined(after="P1"), "P3", "P1 P4 P2 P3 P5"),
        (TEAMS, "A2", "A1 A2 A3 B1 B2 B3 C1 C2"),
        (TEAMS, "B1", "A1 A2 B1 B4 B2 B3 C1 C2"),
        (TEAMS, "B3", "A1 A2 B1 B2 B3 B4 C1 C2"),
        (TEAMS, "C1", "A1 A2 B1 B2 B3 C1 C3 C2"),
    ],
)
def test_a_latecomer_takes_the_chosen_seat_and_a_new_label(table, after, people):
    assert table.joined(after=after).people == tuple(people.split())


def test_labels_go_on_past_nine():
    assert Table.of_players(10).joined(after="P10").people[-1] == "P11"


def test_only_a_name_that_is_the_latecomers_label_is_given_up():
    table = named(FOUR, "Asha", "p5", "Zoya").joined(after="P4")
    assert [table.name(person) for person in table.people] == ["Asha", "P2", "Zoya", "P4", "P5"]


def test_fifteen_fill_the_table_until_one_leaves():
    full = Table.of_players(15)
    assert not full.has_room and full.without("P7").has_room
    assert not full.joined(after="P1").has_room


def test_neither_a_table_nor_a_team_drops_below_two():
    assert FOUR.without("P2").may_leave == ("P1", "P3", "P4")
    assert FOUR.without("P2").without("P4").may_leave == ()
    assert TEAMS.may_leave == ("B1", "B2", "B3")
    assert TEAMS.without("B1").may_leave == ()


def test_a_break_is_told_from_a_departure_and_either_can_end():
    table = FOUR.without("P2").without("P3", sits_out=True)
    assert (table.people, table.leavers, table.sitting_out) == (("P1", "P4"), ("P2", "P3"), ("P3",))
    assert table.rejoined("P3") == FOUR.without("P2")
    assert table.rejoined("P2", "P3") == FOUR
    assert table.without("P3").sitting_out == ()


def test_a_new_game_forgets_those_who_left_and_keeps_those_on_a_break():
    table = named(FOUR, "Asha", "Bilal", "Chitra").without("P2").without("P3", sits_out=True)
    kept = table.cleared()
    assert (kept.people, kept.leavers) == (("P1", "P4"), ("P3",))
    assert dict(kept.names) == {"P1": "Asha", "P3": "Chitra"}


def test_a_new_game_keeps_the_teams_names_and_the_turn_length():
    table = TEAMS.renamed("B", "Tigers").with_seconds_for_all(45)
    assert table.cleared() == table


def test_a_name_can_be_replaced_or_removed_without_touching_the_others():
    table = named(FOUR, "Asha", "Bilal", "Chitra")
    assert dict(table.renamed("P2", "Bo").names) == {"P1": "Asha", "P2": "Bo", "P3": "Chitra"}
    assert dict(table.renamed("P2", None).names) == {"P1": "Asha", "P3": "Chitra"}


def test_a_team_is_called_by_its_letter_until_it_has_a_name():
    table = TEAMS.renamed("B", "Tigers")
    assert [table.title(label) for label in ("A", "B", "B1")] == ["Team A", "Tigers", "B1"]
    assert not table.has_named_people and table.renamed("B1", "Asha").has_named_people


def test_a_name_is_free_unless_it_is_somebody_elses_name_or_label():
    table = named(TEAMS, "Asha", "Bilal", "Chitra").renamed("C", "Tigers")
    wanted = ("ASHA", "bilal", "chitra", "tigers", "c", "a1", "a2", "b1", "Dev")
    assert [name for name in wanted if table.is_free(name, "A2")] == ["bilal", "a2", "Dev"]


def test_a_person_may_not_be_named_like_a_seat_or_a_team_of_their_own_mode():
    wanted = ("p12", "b", "C9", "tigers", "D1", "Pat")
    table = TEAMS.renamed("A", "Tigers")
    assert [name for name in wanted if not FOUR.may_name_a_person(name)] == ["p12"]
    assert [name for name in wanted if not table.may_name_a_person(name)] == ["b", "C9", "tigers"]
    assert [name for name in wanted if is_a_label(name)] == ["p12", "b", "C9"]


def test_a_persons_own_turn_length_holds_until_one_is_set_for_all():
    def lengths(table):
        return [table.seconds_of(person) for person in table.people]

    assert lengths(FOUR.with_seconds_for("P2", 90)) == [None, 90, None, None]
    table = FOUR.with_seconds_for_all(45).with_seconds_for("P2", 90)
    assert lengths(table) == [45, 90, 45, 45]
    assert lengths(table.with_seconds_for_all(30)) == [30] * 4

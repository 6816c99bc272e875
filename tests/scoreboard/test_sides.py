"""The rows of the standings: their order, and what each says about its side."""

from msgspec.structs import replace

from ekbox.game.table import Table
from ekbox.scoreboard.derive import sides_of, who
from ekbox.scoreboard.value import Side, Who
from tests.game.games import due, individual, removed, teams


def recorded(game):
    return sides_of(game, before=replace(game, turns=game.turns[:-1]))


def in_play(game, *counts):
    turn = due(game, *counts)
    return sides_of(game.recorded(turn), before=game, in_play=turn)


def column(sides, field):
    return [(side.who.label, getattr(side, field)) for side in sides]


def order(sides):
    return " ".join(side.who.label for side in sides)


def test_a_person_has_their_team_and_a_team_is_its_own():
    table = Table.of_teams((3, 2)).renamed("A2", "Asha").without("A3")
    assert who(table, "A") == Who("A", "Team A", is_out=False, team="A")
    assert who(table, "A2") == Who("A2", "Asha", is_out=False, team="A")
    assert who(table, "A3").is_out
    assert who(Table.of_players(2), "P1") == Who("P1", "P1")


def test_before_the_first_turn_the_rows_are_bare_and_in_seat_order():
    assert recorded(individual()) == tuple(
        Side(Who(label, label), None, 0, (0,), 0) for label in ("P1", "P2", "P3")
    )


def test_the_first_turn_gives_ranks_but_nobody_has_climbed():
    sides = recorded(individual((0, 2, 0)))
    assert column(sides, "rank") == [("P2", 1), ("P3", 1), ("P1", 3)]
    assert [side.climbed for side in sides] == [0, 0, 0]


def test_the_latest_turn_moves_its_side_up_and_those_whom_it_passes_down():
    sides = recorded(individual(5, 3, 2, 4, players=4))
    assert column(sides, "climbed") == [("P1", 0), ("P4", 2), ("P2", -1), ("P3", -1)]


def test_among_equals_whoever_got_there_first_is_above():
    assert order(recorded(individual(1, 4, 0, 3))) == "P2 P1 P3"
    assert order(recorded(individual(1, 4, 0, 3, 0))) == "P2 P1 P3"
    assert order(recorded(individual((1, 0, 0), (0, 0, 1)))) == "P2 P3 P1"


def test_a_leaver_is_last_with_their_points_and_no_rank():
    sides = recorded(removed(individual(9, 1, 2), "P1"))
    assert column(sides, "rank") == [("P3", 1), ("P2", 2), ("P1", None)]
    assert (sides[-1].total, sides[-1].turns_taken, sides[-1].climbed) == (9, 1, 0)


def test_a_teams_row_has_all_its_members_even_one_who_has_left():
    row = recorded(removed(teams(4, sizes=(3, 2)), "A2"))[0]
    assert [(each.label, each.is_out) for each in row.members] == [
        ("A1", False),
        ("A2", True),
        ("A3", False),
    ]


def test_a_fine_is_tagged_on_the_reader_only_while_the_turn_is_in_play():
    assert column(in_play(individual(), 1, 0, 2), "fined") == [("P1", 0), ("P2", 0), ("P3", 2)]
    assert not any(side.fined for side in recorded(individual((1, 0, 2))))


def test_drawing_level_is_no_tie_break_until_the_turn_is_recorded():
    assert [side.extra for side in in_play(individual(5, 2, rounds=1), 5)] == [None] * 3
    sides = recorded(individual(5, 2, 5, rounds=1))
    assert column(sides, "extra") == [("P1", 0), ("P3", 0), ("P2", None)]
    assert [side.owes_extra_turn for side in sides] == [True, True, False]


def test_tie_break_points_order_the_tied_while_extra_turns_remain():
    sides = in_play(individual(5, 5, 5, 1, rounds=1), 2)
    assert column(sides, "extra") == [("P2", 2), ("P1", 1), ("P3", 0)]
    assert [(side.rank, side.owes_extra_turn) for side in sides] == [
        (1, False),
        (1, False),
        (1, True),
    ]

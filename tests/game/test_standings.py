"""Ranks, the tie-break and the best turn, on games small enough to work out by eye."""

from msgspec.structs import replace

from ekbox.game.game import Game
from ekbox.game.table import Mode, Table


def players(count):
    return Game(Mode.INDIVIDUAL, Table.of_players(count), last_round=1)


def teams(*sizes, rounds=1):
    return Game(Mode.TEAM, Table.of_teams(sizes)).with_rounds(rounds)


def played(game, *turns):
    """Each turn is its correct answers, or (correct, passed, misread)."""
    for counts in turns:
        correct, passed, misread = counts if isinstance(counts, tuple) else (counts, 0, 0)
        turn = replace(game.next_turn(), correct=correct, passed=passed, misread=misread)
        game = game.recorded(turn)
    return game


def test_a_teams_turn_is_worth_less_by_its_misreads():
    assert played(teams(2, 2), (6, 1, 2)).turns[0].points == 3


def test_a_players_turn_is_not_worth_less_for_the_readers_misreads():
    assert played(players(3), (6, 1, 2)).turns[0].points == 5


def test_the_extra_turns_rank_those_who_tied():
    game = played(players(4), 5, 5, 2, 5, 1, 3, 2)
    assert game.standings.ranked() == [(1, "P2"), (2, "P4"), (3, "P1"), (4, "P3")]


def test_the_tied_share_first_place_until_the_last_extra_turn():
    game = played(players(4), 5, 5, 2, 5, 1, 3)
    assert game.standings.ranked() == [(1, "P1"), (1, "P2"), (1, "P4"), (4, "P3")]
    assert game.winners == ()


def test_the_worst_extra_turn_still_ranks_above_those_who_did_not_tie():
    game = played(players(3), 5, 4, 5, (0, 9, 0), 0)
    assert game.standings.ranked() == [(1, "P3"), (2, "P1"), (3, "P2")]


def test_the_best_turn_has_the_most_points_and_not_the_most_answers():
    best = played(players(3), (9, 5, 0), (6, 0, 3), 5).best_turns[0]
    assert (best.answerer, best.points) == ("P2", 6)


def test_a_teams_misreads_count_against_its_best_turn():
    best = played(teams(2, 2), (6, 0, 3), 5).best_turns[0]
    assert (best.answerer, best.points) == ("B1", 5)


def test_equal_best_turns_are_credited_once_to_each_person():
    game = played(replace(players(3), round=2, last_round=2), 1, 4, 4, 3, 4, 0)
    assert [turn.answerer for turn in game.best_turns] == ["P2", "P3"]


def test_an_extra_turn_can_be_the_best():
    best = played(players(2), 3, 3, 1, 7).best_turns[0]
    assert (best.answerer, best.points) == ("P2", 7)


def test_a_turn_that_was_left_out_cannot_be_the_best():
    game = played(played(teams(2, 2, rounds=2), 3, 2).with_next_round(), 9)
    assert game.best_turns[0].points == 9
    assert game.ending_at_full_rounds().best_turns[0].points == 3

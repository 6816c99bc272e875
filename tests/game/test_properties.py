"""Seeded games at tables of every size, against the rules' formula worked out in another way.

Nobody leaves after an extra turn here. tests/ui and tests/evenings have those rulings.
"""

import random

import pytest
from msgspec.structs import replace

from ekbox.game.game import Game, Stage
from ekbox.game.table import Mode, Table


def some_game(chance):
    if chance.random() < 0.5:
        return Game(Mode.INDIVIDUAL, Table.of_players(chance.randint(2, 15)))
    sizes = [chance.randint(2, 5) for _ in range(chance.randint(2, 3))]
    return Game(Mode.TEAM, Table.of_teams(sizes))


def with_counts(turn, chance):
    return replace(turn, **{count: chance.randrange(3) for count in turn.counts})


def played_out(chance):
    game = some_game(chance)
    while game.stage is not Stage.DECIDED:
        assert not game.winners
        luck = chance.random()
        table = game.table
        if game.stage is Stage.ROUND_OVER:
            game = game.with_next_round() if luck < 0.6 else game.ending_with_this_round()
        elif luck < 0.04 and table.has_room and game.stage is Stage.TURN_DUE:
            game = game.with_table(table.joined(after=chance.choice(table.people)))
        elif luck < 0.08 and table.may_leave and not any(turn.tiebreak for turn in game.turns):
            game = game.with_table(table.without(chance.choice(table.may_leave)))
        elif luck < 0.12 and game.counted_positions:
            position = chance.choice(game.counted_positions)
            game = game.with_turn_fixed(position, with_counts(game.turns[position], chance))
        elif luck < 0.14 and game.full_rounds and game.stage is Stage.TURN_DUE:
            game = game.ending_at_full_rounds()
        else:
            turn = game.next_turn(declined=chance.randrange(3))
            assert turn.answerer != turn.reader != turn.checker != turn.side
            assert {turn.answerer, turn.reader} <= set(table.people)
            game = game.recorded(with_counts(turn, chance))
    return game


@pytest.mark.parametrize("seed", range(5))
def test_totals_follow_the_formula_and_winners_had_equal_turns(seed):
    chance = random.Random(seed)
    for _ in range(60):
        game = played_out(chance)

        def points(side, turns):
            won = sum(turn.correct - turn.passed for turn in turns if turn.side == side)
            return won - sum(
                turn.misread for turn in turns if side in (turn.reader, turn.reader[0])
            )

        sides = game.table.sides
        usual = [turn for turn in game.turns if not (turn.tiebreak or turn.left_out)]
        assert len({sum(turn.side == side for turn in usual) for side in sides}) == 1
        most = max(points(side, usual) for side in sides)
        tied = [side for side in sides if points(side, usual) == most]
        extra = [t for t in game.turns if t.tiebreak and t.side in tied and len(tied) > 1]
        assert len(extra) in (0, len(tied))
        assert game.standings.totals == {
            side: points(side, usual if side in tied else usual + extra) for side in sides
        }
        best = max(points(side, extra) for side in tied)
        assert list(game.winners) == [side for side in tied if points(side, extra) == best]


def test_each_person_answers_then_reads_then_checks():
    game = Game(Mode.INDIVIDUAL, Table.of_players(5))
    roles = []
    for _ in range(3):
        turn = game.next_turn()
        roles.append((turn.answerer, turn.reader, turn.checker))
        game = game.recorded(turn)
    assert roles == [("P1", "P5", "P4"), ("P2", "P1", "P5"), ("P3", "P2", "P1")]


def test_two_players_have_no_checker():
    assert Game(Mode.INDIVIDUAL, Table.of_players(2)).next_turn().checker is None


def test_ties_for_lower_places_share_the_rank():
    game = Game(Mode.INDIVIDUAL, Table.of_players(4))
    for correct in (3, 5, 3, 1):
        game = game.recorded(replace(game.next_turn(), correct=correct))
    assert game.standings.ranked() == [(1, "P2"), (2, "P1"), (2, "P3"), (4, "P4")]

"""Small games and tables, built in a line."""

from msgspec.structs import replace

from ekbox.game.game import Game, Stage
from ekbox.game.history import result_by_seat
from ekbox.game.table import Mode, Table


def named(table, *names):
    for person, name in zip(table.people, names, strict=False):
        table = table.renamed(person, name)
    return table


def individual(*turns, players=3, rounds=None):
    return played(Game(Mode.INDIVIDUAL, Table.of_players(players), last_round=rounds), *turns)


def teams(*turns, sizes=(2, 2), rounds=1):
    return played(Game(Mode.TEAM, Table.of_teams(sizes)).with_rounds(rounds), *turns)


def casual(players=3):
    return Game(Mode.CASUAL, Table.of_players(players))


def due(game, correct=0, passed=0, misread=0):
    return replace(game.next_turn(), correct=correct, passed=passed, misread=misread)


def played(game, *turns):
    """Each turn is its correct answers, or (correct, passed, misread)."""
    for counts in turns:
        if game.stage is Stage.ROUND_OVER:
            game = game.with_next_round()
        game = game.recorded(due(game, *counts if isinstance(counts, tuple) else (counts,)))
    return game


def fixed(game, position, **counts):
    return game.with_turn_fixed(position, replace(game.turns[position], **counts))


def removed(game, person):
    return game.with_table(game.table.without(person))


def sat_out(game, person):
    return game.with_table(game.table.without(person, sits_out=True))


def with_names(game, *names):
    return game.with_table(named(game.table, *names))


def result_of(game):
    result = result_by_seat(game)
    return result and result.named(dict(game.table.names))

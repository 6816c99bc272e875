"""Three stores, every kind of correction, and imports in any order. EKBOX_FAMILIES is the count."""

import os
import random
from collections import Counter

from msgspec.structs import replace

from ekbox.game.game import Game, Stage
from ekbox.game.history import DeleteGame, NewSeason, Rename, RestoreGame, champions_of
from ekbox.game.table import Mode
from ekbox.store import archive, backup, database
from tests.store.stores import (
    FILE,
    NAMES,
    change,
    copy_of,
    correct,
    fixed,
    opened,
    played,
    store_of,
    table_of,
)

FAMILIES, STEPS = int(os.environ.get("EKBOX_FAMILIES", "5")), 45
SPELLINGS = (*NAMES, "ASHA", "Uma")


def send(source, target):
    contents = [backup.read_contents(source)]
    with database.writing(target / FILE, is_synced=False) as tables:
        return backup.take_in(tables, contents)


def outlook(folder):
    """All that stores must agree on. Only the numbers of games and seasons are their own."""
    history = archive.history(folder)[0]
    games = [
        sorted((game.began, game.result, game.season == history.season) for game in each)
        for each in (history.listed, history.deleted)
    ]
    for game in history.listed:
        assert len({score.name.casefold() for score in game.result.scores}) == len(
            game.result.scores
        )
    return games, history.champions, champions_of(history.games)


def open_game(folder):
    with opened(folder) as store:
        found = store.load().opened
    return found.game if found else None


def going_on(game, chance):
    """One of the things that a host can do to the open game."""
    person, name = chance.choice(game.table.people), chance.choice(SPELLINGS)
    ways = {}
    if game.table.is_free(name, person):
        ways["rename a seat"] = lambda: game.with_table(game.table.renamed(person, name))
    if game.stage is not Stage.DECIDED:
        ways["play"] = ways["play on"] = lambda: played(game, chance.randrange(30))
        ways["discard"] = lambda: replace(game, closed=True, called_off=not game.turns)
    if game.turns:
        ways["fix"] = ways["fix again"] = lambda: fixed(0, chance.randrange(30))(game)
        ways["undo"] = lambda: replace(game, turns=game.turns[:-1])
    return ways[chance.choice(sorted(ways))]()


def take_a_step(folder, others, chance, seen):
    luck, history, game = chance.random(), archive.history(folder)[0], open_game(folder)
    if luck < 0.2:
        seen += send(chance.choice(others), folder)
    elif luck < 0.3:  # which is how two stores come to have one game open
        source = chance.choice(others)
        send(folder, source)
        copy_of(source, folder.name)
    elif luck < 0.4:
        new = Game(Mode.INDIVIDUAL, table_of(*chance.sample(NAMES, 2)), last_round=1)
        store_of(folder, [played(new, *chance.sample(range(30), chance.choice([0, 1, 2, 2])))])
    elif luck < 0.75 and game:
        change(folder, lambda game: going_on(game, chance))
    else:
        old = chance.choice(history.people or NAMES)
        new = chance.choice([name for name in SPELLINGS if not history.have_met(old, name)])
        corrections = [Rename(old, new), Rename(old, None), NewSeason()]
        corrections += [DeleteGame(each.id) for each in history.listed[:2]]
        corrections += [RestoreGame(each.id) for each in history.deleted[:2]]
        correct(folder, chance.choice(corrections))


def test_stores_that_have_imported_each_other_agree_whatever_the_order(tmp_path):
    seen = Counter()
    for family in range(FAMILIES):
        chance = random.Random(family)
        folders = [store_of(tmp_path / f"{family}-{name}", [None]) for name in "abc"]
        for _ in range(STEPS):
            folder, *others = chance.sample(folders, 3)
            take_a_step(folder, others, chance, seen)
        outlooks = []
        for _ in range(2):
            first, second, third = (
                copy_of(each, f"{each.name}+") for each in chance.sample(folders, 3)
            )
            for source, target in (
                (first, second),
                (second, third),
                (third, first),
                (third, second),
            ):
                seen += send(source, target)
                assert backup.covers(target, source), family
            assert set(send(first, third)) <= {backup.Effect.HELD, backup.Effect.STAYS_DELETED}
            outlooks += map(outlook, (first, second, third))
        assert all(each == outlooks[0] for each in outlooks), family
    print(f"\nWhat the imports did: { {effect.name: count for effect, count in seen.items()} }")
    assert len(seen) >= len(backup.Effect) - 3

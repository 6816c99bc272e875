"""Three stores, every kind of correction, and imports in any order. EKBOX_FAMILIES is the count."""

import os
import random
from collections import Counter

from msgspec.structs import replace

from ekbox.game.game import Game, Stage
from ekbox.game.history import DeleteGame, NewSeason, Rename, RestoreGame, TakeBack, champions_of
from ekbox.game.table import Mode
from ekbox.store import archive, backup, database
from ekbox.store.importing import Effect, take_in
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

FAMILIES = int(os.environ.get("EKBOX_FAMILIES", "5"))
STEPS = 45
FEW_SCORES = (30, 31, 32)  # so that two copies often go on to the same turns
SPELLINGS = (*NAMES, "ASHA", "Uma")


def send(source, target, *, is_restore=False):
    contents = [backup.read_contents(source)]
    with database.writing(target / FILE, is_synced=False) as tables:
        return take_in(tables, list(tables.records()), contents, is_restore=is_restore).effects


def outlook(folder):
    """All that stores must agree on. Only the numbers of games are their own."""
    history = archive.history(folder)[0]
    games = [
        sorted((game.began, game.result, game.season) for game in each)
        for each in (history.listed, history.deleted)
    ]
    for game in history.listed:
        assert len({score.name.casefold() for score in game.result.scores}) == len(
            game.result.scores
        )
    champions = [
        champions_of(game for game in history.games if game.season == season)
        for season in range(1, history.season + 1)
    ]
    assert champions[-1] == history.champions
    return games, champions


def open_game(folder):
    with opened(folder) as store:
        return store.load().current_game


def going_on(game, chance):
    """One of the things that a host can do to the open game."""
    person = chance.choice(game.table.people)
    name = chance.choice(SPELLINGS)
    ways = {}
    if game.table.is_free(name, person):
        ways["rename a seat"] = lambda: game.with_table(game.table.renamed(person, name))
    if game.stage is not Stage.DECIDED:
        ways["play"] = ways["play on"] = lambda: played(game, chance.choice(FEW_SCORES))
        ways["discard"] = lambda: replace(game, closed=True, called_off=not game.turns)
    if game.turns:
        ways["fix"] = ways["fix again"] = lambda: fixed(0, chance.choice(FEW_SCORES))(game)
        ways["undo"] = lambda: replace(game, turns=game.turns[:-1])
    return ways[chance.choice(sorted(ways))]()


def play_a_game(folder, chance, turns):
    new = Game(Mode.INDIVIDUAL, table_of(*chance.sample(NAMES, 2)), last_round=1)
    store_of(folder, [played(new, *chance.sample(range(30), turns))])


def with_a_past_of_its_own(folder, chance):
    store_of(folder, [None])
    for _ in range(chance.randrange(4)):
        play_a_game(folder, chance, turns=2)
        if chance.random() < 0.7:
            correct(folder, NewSeason())
    return folder


def take_a_step(folder, others, chance, seen):
    luck = chance.random()
    history = archive.history(folder)[0]
    game = open_game(folder)
    if luck < 0.04:
        copy_of(chance.choice([folder, *others]), "backup")
    elif luck < 0.08:
        seen += send(folder.with_name("backup"), folder, is_restore=True)
    elif luck < 0.22:
        seen += send(chance.choice(others), folder)
    elif luck < 0.3:  # which is how two stores come to have one game open
        source = chance.choice(others)
        send(folder, source)
        copy_of(source, folder.name)
    elif luck < 0.4:
        play_a_game(folder, chance, turns=chance.choice([0, 1, 1, 2, 2]))
    elif luck < 0.75 and game:
        change(folder, lambda game: going_on(game, chance))
    else:
        old = chance.choice(history.people or NAMES)
        new = chance.choice([name for name in SPELLINGS if not history.have_met(old, name)])
        corrections = [Rename(old, new), Rename(old, None), NewSeason(), NewSeason()]
        corrections += [DeleteGame(each.id) for each in history.listed[:2]]
        corrections += [RestoreGame(each.id) for each in history.deleted[:2]]
        correct(folder, chance.choice(corrections), *[TakeBack()] * (chance.random() < 0.2))


def test_stores_that_have_imported_each_other_agree_whatever_the_order(tmp_path):
    seen = Counter()
    for family in range(FAMILIES):
        chance = random.Random(family)
        folders = [with_a_past_of_its_own(tmp_path / f"{family}" / name, chance) for name in "abc"]
        copy_of(folders[0], "backup")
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
            assert set(send(first, third)) <= {Effect.UNCHANGED, Effect.STAYS_DELETED}
            outlooks += map(outlook, (first, second, third))
        assert all(each == outlooks[0] for each in outlooks), family
    print(f"\nWhat the imports did: { {effect.name: count for effect, count in seen.items()} }")
    assert len(seen) >= len(Effect) - 3

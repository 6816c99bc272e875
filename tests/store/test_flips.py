"""Seeded damage all over a store, an old store and a backup. EKBOX_FLIPS raises the count."""

import contextlib
import os
import random
import shutil
from collections import Counter

import pytest
from msgspec.structs import replace

from ekbox.game.history import DeleteGame, RestoreGame
from ekbox.store import archive, backup
from ekbox.store.errors import Damaged
from ekbox.ui.progress import Snapshot
from tests.store.stores import (
    FILE,
    correct,
    decided,
    many_games,
    opened,
    run,
    sample_in,
    scores,
    store_of,
    whole_games,
)

FLIPS = int(os.environ.get("EKBOX_FLIPS", "40"))
PAGE = 4096
FORMAT_BYTE = 63  # where a flip can make a newer format's number, and the store is left untouched
NEW_GAME = decided(Uma=1, Vik=2)


class Original:
    def __init__(self, folder, deleted=None):
        self.data = (folder / FILE).read_bytes()
        self.deleted = deleted
        self.games = games_in(folder)
        self.results = results_in(folder)
        self.restored = games_in(correct(folder, RestoreGame(deleted)))


def games_in(folder):
    """The turn in progress goes with the box's row."""
    return {n: replace(each, live_turn=None) for n, each in whole_games(folder).items()}


def results_in(folder):
    return {game.id: game.result.scores for game in archive.history(folder)[0].games}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = store_of(tmp_path_factory.mktemp("original"), many_games(20))
    return Original(correct(folder, DeleteGame(3)), deleted=3)


def flipped(data, chance, case):
    """Most of a page is records, so half of the flips aim at the few bytes that point to them."""
    place = chance.randrange(1, len(data) // PAGE) * PAGE + chance.randrange(
        40 if case % 2 else PAGE
    )
    return with_flip(data, place, chance.randrange(8))


def with_flip(data, place, bit):
    return data[:place] + bytes([data[place] ^ 1 << bit]) + data[place + 1 :]


def cost_of(data, original, folder):
    """Reads the damaged store, restores a game and plays on. Returns the games and results lost.

    Nothing may be wrong, nothing that could be read may be lost, and no loss may be silent.
    """
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    (folder / FILE).write_bytes(data)
    found = {}
    results = {}
    with contextlib.suppress(Damaged):
        found = games_in(folder)
        results = results_in(folder)
    assert found.items() <= original.games.items() and results.items() <= original.results.items()
    assert (folder / FILE).read_bytes() == data

    with opened(folder) as store:
        store.load()
        store.check()
        store.stage(Snapshot(NEW_GAME, 1, corrections=(RestoreGame(original.deleted),)))
        store.commit()
    if store.repaired:
        assert (store.repaired.aside / FILE).read_bytes() == data
    backup.read_contents(folder)
    after = games_in(folder)
    assert after.pop(max(after)).game == NEW_GAME
    assert found.items() <= after.items() <= original.restored.items()
    assert results.items() <= results_in(folder).items()
    assert store.repaired or after == original.restored
    return len(original.games) - len(found), len(original.results) - len(results)


@pytest.mark.slow
def test_a_flipped_bit_anywhere_costs_no_result(original, tmp_path):
    chance = random.Random(1)
    cases = (flipped(original.data, chance, case) for case in range(FLIPS))
    costs = Counter(cost_of(data, original, tmp_path / "state") for data in cases)
    print(f"\nFlips by the games and the results that they cost: {sorted(costs.items())}")
    assert not any(results for _, results in costs)


@pytest.mark.slow
def test_a_flipped_bit_in_the_header_or_the_list_of_tables_costs_no_game(original, tmp_path):
    chance = random.Random(2)
    tables_begin = original.data.index(b"tableplays") - 10
    places = [*range(120), *range(tables_begin, PAGE)]
    places.remove(FORMAT_BYTE)
    for place, bit in [(18, 1), *((chance.choice(places), n % 8) for n in range(FLIPS // 2))]:
        cost = cost_of(with_flip(original.data, place, bit), original, tmp_path / "state")
        assert cost == (0, 0), (place, bit)


def test_a_file_cut_short_anywhere(original, tmp_path):
    chance = random.Random(3)
    size = len(original.data)
    for length in [1, 99, PAGE, size - 1, *chance.sample(range(1, size), FLIPS // 8)]:
        cost_of(original.data[:length], original, tmp_path / "state")


def test_a_wiped_page_anywhere_costs_no_result(original, tmp_path):
    for start in range(0, len(original.data), PAGE):
        data = original.data[:start] + bytes(PAGE) + original.data[start + PAGE :]
        assert cost_of(data, original, tmp_path / "state")[1] == 0


@pytest.mark.parametrize("sample", ["3-laptop", "4-box"])
@pytest.mark.slow
def test_a_flipped_bit_in_a_store_that_is_to_be_migrated(tmp_path, sample):
    chance = random.Random(4)
    old = Original(sample_in(tmp_path / "old", sample))
    cases = (flipped(old.data, chance, case) for case in range(FLIPS // 2))
    costs = Counter(cost_of(data, old, tmp_path / "state") for data in cases)
    print(f"\nThe same in format {sample}: {sorted(costs.items())}")


@pytest.mark.parametrize("command", ["import", "restore"])
def test_a_backup_with_a_flipped_bit_is_taken_whole_or_not_at_all(original, tmp_path, command):
    chance = random.Random(5)
    file = tmp_path / "games.ekbox"
    statuses = Counter()
    (tmp_path / FILE).write_bytes(original.data)
    run("backup", file, "--state", tmp_path)
    data = file.read_bytes()
    whole = scores(tmp_path)
    for case in range(FLIPS // 2):
        file.write_bytes(flipped(data, chance, case))
        status = run(command, file, "--state", tmp_path / f"{case}").returncode
        assert scores(tmp_path / f"{case}") == {0: whole, 2: ({}, {})}[status]
        statuses[status] += 1
    print(f"\n{command} by exit status: {dict(statuses)}")
    assert statuses[2]

"""Another program replaces the store's file. The box loses nothing."""

import os
import shutil
import sys

import pytest

from ekbox.store.database import Tally
from ekbox.store.errors import Replaced
from ekbox.ui.progress import Snapshot
from tests.store.stores import (
    FILE,
    copy_of,
    decided,
    opened,
    sample_in,
    send,
    store_of,
    whole_games,
)

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be replaced")
REPLACED = ["The store was replaced"]
GAMES = [decided(Asha=number, Ravi=0) for number in range(1, 7)]


@pytest.fixture
def state(tmp_path):
    """Two games, and a copy of the file as it is now."""
    store_of(tmp_path / "state", GAMES[:2])
    shutil.copyfile(tmp_path / "state" / FILE, tmp_path / "copy")
    return tmp_path / "state"


def winning_scores(folder):
    return [stored.game.turns[0].correct for stored in whole_games(folder).values()]


@pytest.fixture
def store(state):
    os.utime(state / FILE, (0, 0))
    with opened(state) as store:
        store.load()
        yield store


def write_over(state, content):
    (state / FILE).write_bytes(content)
    os.utime(state / FILE, (1, 1))  # or it may fall in the same tick as the last save


def save_a_game(store, score):
    store.stage(Snapshot(GAMES[score - 1], game_serial=score))
    store.commit()


def test_a_file_renamed_over_the_store_costs_nothing(make_host, state, tmp_path):
    host = make_host(state=store_of(state, GAMES[2:3]))
    (tmp_path / "copy").replace(state / FILE)
    host.choose("Play again")
    assert host["faults"] == REPLACED and host.sees("none lost")
    host.turn(4)
    host.unplug()
    assert (winning_scores(state), host["faults"], host["answerer"]) == ([1, 2, 3, 4], [], "Ravi")
    assert not list(state.glob("*-1"))


def test_a_file_replaced_after_the_last_save_is_noticed_at_the_stop(make_host, state, tmp_path):
    with make_host(state=store_of(state, GAMES[2:3])):
        (tmp_path / "copy").replace(state / FILE)
    assert winning_scores(state) == [1, 2, 3]


@pytest.mark.parametrize("sample", [None, 3])
def test_the_games_in_the_other_file_are_added_even_before_the_first_save(state, tmp_path, sample):
    had = winning_scores(sample_in(state, sample) if sample else state)
    with opened(state) as store:
        store.load()
        (store_of(tmp_path / "other", GAMES[4:]) / FILE).replace(state / FILE)
        save_a_game(store, 3)
    assert winning_scores(state) == [*had, 5, 6, 3] and isinstance(store.repaired.cause, Replaced)


def test_another_file_that_is_no_store_is_kept(make_host, state, tmp_path, caplog):
    host = make_host(state=state)
    (tmp_path / "copy").write_text("junk")
    (tmp_path / "copy").replace(state / FILE)
    host.wait(2)
    assert winning_scores(state) == [1, 2] and "replaced-1" in caplog.text
    assert (state / "replaced-1" / FILE).read_text() == "junk"


def test_a_repair_is_told_once_and_not_done_again(make_host, state, tmp_path):
    host = make_host(state=state)
    (tmp_path / "copy").replace(state / FILE)
    host.wait(2)
    mended = (state / FILE).stat()
    host.tap("misread")
    host.wait(40)
    assert not host.sees("Store replaced") and (state / FILE).stat().st_ino == mended.st_ino


def test_a_folder_that_is_deleted_is_written_again_with_every_game_and_its_lock(store, state):
    save_a_game(store, 3)
    shutil.rmtree(state)
    save_a_game(store, 4)
    assert winning_scores(state) == [1, 2, 3, 4] and (state / "lock").exists()


@pytest.mark.parametrize(
    ("content", "is_replaced"),
    [
        (lambda copy: copy, True),
        (lambda copy: b"", True),
        (lambda copy: copy[:6000], False),
        (lambda copy: b"junk" * 5000, False),
    ],
)
def test_a_file_written_over_in_place_costs_nothing(store, state, tmp_path, content, is_replaced):
    save_a_game(store, 3)
    write_over(state, content((tmp_path / "copy").read_bytes()))
    store.commit()
    assert isinstance(store.repaired.cause, Replaced) == is_replaced
    assert (store.repaired.tally, winning_scores(state)) == (Tally(3, 0, 0), [1, 2, 3])
    assert (store.news, list(state.glob("replaced-*"))) == (None, [])


def test_a_copy_from_before_an_import_is_not_taken_for_the_store(store, state, tmp_path):
    send(store_of(tmp_path / "other", GAMES[2:3]), state)
    store.commit()
    assert (store.imports_seen, store.repaired) == (1, None)
    write_over(state, (tmp_path / "copy").read_bytes())
    store.commit()
    assert (store.imports_seen, winning_scores(state)) == (2, [1, 2, 3])


def test_a_copy_that_has_been_saved_more_often_is_not_taken_for_the_store(make_host, state):
    laptop = copy_of(state, "laptop")
    host = make_host(state=store_of(state, GAMES[2:3]))
    for game in GAMES[3:]:
        store_of(laptop, [game])
    write_over(state, (laptop / FILE).read_bytes())
    host.wait(2)
    assert (host["faults"], winning_scores(state)) == (REPLACED, [1, 2, 3, 4, 5, 6])
    host.unplug()
    assert (host["winners"], host["totals"]["Asha"], host["faults"]) == (["Asha"], 3, [])

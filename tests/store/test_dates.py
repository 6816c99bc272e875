"""A box with no network does not know the date, so nothing shows one."""

import json
from datetime import datetime

import pytest
from msgspec.structs import replace

from ekbox.export import caption
from ekbox.store import archive, database, place
from ekbox.store.record import Record
from tests.store.stores import FILE, correct, decided, run, sample_in, store_of, whole_games


@pytest.fixture
def box(tmp_path, monkeypatch):
    """The folder of a box's service, whose clock is set once `tmp_path / "set"` exists."""
    monkeypatch.setenv("STATE_DIRECTORY", str(tmp_path / "box"))
    monkeypatch.setattr(place, "CLOCK_IS_SET", tmp_path / "set")
    return tmp_path / "box"


def undated(folder):
    return ["no date" in line for line in run("games", "--state", folder).stdout.splitlines()]


def test_only_a_game_begun_with_the_clock_set_shows_a_date(box, tmp_path):
    store_of(box, [decided(Asha=1, Ravi=0)])
    laptop = store_of(tmp_path / "laptop", [decided(Asha=1, Ravi=0)])
    (tmp_path / "set").touch()
    store_of(box, [decided(Asha=1, Ravi=0)])
    run("import", box, "--state", laptop)
    assert undated(laptop) == [False, True, False]
    first, second = whole_games(box).values()
    assert caption(first) == "Game 1" and caption(second).endswith(second.started[:4])
    sheet = json.loads(run("export", 1, "--format", "json", "--state", box).stdout)
    assert datetime.fromisoformat(sheet["started"]) and sheet["has_date"] is False


def test_a_released_store_s_dates_are_believed_on_a_laptop_but_not_on_a_box(box, tmp_path):
    assert undated(sample_in(tmp_path / "laptop", 2)) == [False] * 4
    assert undated(sample_in(box, 2)) == [True] * 4
    correct(box)  # which migrates it
    assert undated(box.rename(tmp_path / "moved")) == [True] * 4


def test_the_box_s_backup_takes_the_untrue_dates_from_a_copy_of_its_old_store(box, tmp_path):
    laptop = sample_in(tmp_path / "laptop", 2)
    run("backup", tmp_path / "games.ekbox", "--state", sample_in(box, 2))
    run("import", tmp_path / "games.ekbox", "--state", laptop)
    assert undated(laptop) == [True] * 4


def test_a_date_is_written_alike_on_the_box_and_in_a_picture(tmp_path):
    with database.writing(tmp_path / FILE) as tables:
        record = Record.new(has_date=True).with_game(decided(Asha=1, Ravi=0), at=0)
        tables.write(replace(record, number=1, started="2026-03-04T21:05:59.5+05:30"))
    assert archive.history(tmp_path)[0].games[0].date == "4 Mar 2026"
    assert caption(whole_games(tmp_path)[1]) == "Game 1 · 4 Mar 2026"
    assert run("games", "--state", tmp_path).stdout.startswith("   1  2026-03-04 21:05  ")

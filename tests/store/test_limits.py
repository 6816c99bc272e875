"""A backup is input. What is past a limit is refused, and what is taken in can be shown."""

import contextlib
import json
import os
import random
import sqlite3
import tracemalloc
import zlib

import pytest

from ekbox.api import play
from ekbox.game.game import Game
from ekbox.game.table import Mode, Table
from ekbox.store import limits
from tests.store.stores import (
    FILE,
    backed_up,
    decided,
    many_games,
    played,
    run,
    sample_in,
    sql,
    store_of,
)

EDITS = int(os.environ.get("EKBOX_FLIPS", "12"))
ODD_VALUES = (None, [], {}, "", "P9", "A", "\x1b[2J", 0, -1, 7, 10**9, 10**30, True, "team")


@pytest.fixture
def file(tmp_path):
    return backed_up(store_of(tmp_path / "box", [decided(Tavi=3, Oru=1)]))


def edit(file, table, change, padding=0):
    """Changes the JSON of one row, and mends its checksum."""
    number = 0 if table == "box" else 1
    with contextlib.closing(sqlite3.connect(file)) as connection, connection:
        (data,) = connection.execute(f"SELECT data FROM {table}").fetchone()
        change(value := json.loads(zlib.decompress(data)))
        data = zlib.compress(json.dumps(value).encode() + b" " * padding, level=1)
        for each in (table, "spare_facts") if table == "facts" else (table,):
            row = (number, data, zlib.crc32(data, number))
            connection.execute(f"REPLACE INTO {each} VALUES (?, ?, ?)", row)


def setting(*path_and_value):
    def change(row):
        *path, key, value = path_and_value
        for step in path:
            row = row[step]
        row[key] = value

    return change


def refusal(file, command="import"):
    done = run(command, file, "--state", file.with_name("new"))
    assert (done.returncode, file.with_name("new").exists()) == (2, False)
    return done.stderr


@pytest.mark.parametrize(
    ("table", "change", "words"),
    [
        ("facts", setting("number", 10**9), "has the number 1000000000"),
        ("box", setting("last_number", 10**9), "last_number"),
        ("box", setting("last_number", limits.MAX_GAMES + 1), "above 20,000"),
        ("box", setting("names", ["x" * 1001]), "remembered names"),
        ("facts", setting("season", [0, 1, "", "last"]), "impossible season"),
        ("facts", setting("season", [0, 1, "", "20001"]), "impossible season"),
        ("facts", setting("removal", [0, 2**60]), "impossible version"),
        ("facts", setting("removal", [0, 1, "", "gone"]), "impossible deletion"),
        ("facts", setting("started", "\x9b2J"), "impossible start"),
        ("facts", setting("names", "P1", 3, "x" * 1001), "1,000 characters"),
        ("facts", setting("names", "P3", []), "do not match"),
        ("facts", setting("result", "scores", []), "impossible result"),
        ("plays", setting("game", "table", "seats", []), "impossible seats"),
        ("plays", setting("game", "table", "seats", 0, "gone", True), "impossible seats"),
        ("plays", setting("game", "mode", "team"), "impossible seats"),
        ("plays", setting("game", "turns", 0, "reader", "P9"), "impossible turn"),
        ("plays", setting("game", "turns", 0, "correct", 10**9), "impossible turn"),
        ("plays", setting("game", "round", 10**9), "impossible rounds"),
        ("plays", setting("game", "table", "options", "first", "P9"), "impossible rounds"),
    ],
)
def test_an_impossible_backup_is_refused_with_the_cause(file, table, change, words):
    edit(file, table, change)
    assert words in refusal(file) and words in refusal(file, "restore")


@pytest.mark.parametrize("table", ["facts", "plays", "box"])
def test_a_row_is_not_unpacked_past_its_limit(file, table):
    edit(file, table, lambda row: None, padding=20_000_000)
    tracemalloc.start()
    try:
        assert "more than 2 MB" in refusal(file)
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    "limit", ["MAX_FACTS_BYTES", "MAX_PLAYS_BYTES", "MAX_SEATS_IN_ALL", "MAX_COPIES"]
)
def test_the_limits_on_a_whole_file(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 0)
    assert "too large" in refusal(backed_up(store_of(tmp_path / "box", many_games(2))))


@pytest.mark.parametrize(("start", "words"), [(b"film", "not an ekbox"), (None, "than 64 MB")])
def test_a_huge_file_is_refused_from_its_first_bytes(file, monkeypatch, start, words):
    monkeypatch.setattr("ekbox.store.database.read", lambda *_, **__: pytest.fail("it was read"))
    with file.open("r+b") as opened:
        opened.write(start or b"")
        opened.truncate(limits.MAX_FILE_BYTES + 1)
    assert words in refusal(file)


@pytest.mark.parametrize("text", ["[]", '{"id": 1, "seats": 3}', '{"id": 1000000000}', "{"])
def test_an_old_backup_whose_rows_make_no_sense_is_refused(tmp_path, text):
    folder = sample_in(tmp_path / "old", 3)
    sql(folder, "UPDATE games SET record = ?, checksum = ?", text, zlib.crc32(text.encode()))
    assert "damaged" in refusal(folder / FILE)


def test_control_characters_in_a_name_never_reach_a_terminal(file, tmp_path):
    edit(file, "facts", setting("names", "P1", [0, 5, "", "\x1b[2JTavi\n\x9bOru", 20]))
    edit(file, "box", setting("names", ["\x1b[2JUma"]))
    said = ""
    for state in (tmp_path / "box", tmp_path / "new"):
        for command in (("import", file), ("games",), ("export",), ("champions",)):
            said += run(*command, "--state", state).stdout
    assert said.count("[2JTavi\ufffd\ufffdOru") > 5 and not set(said) & set("\x1b\x9b")
    assert limits.read_checked(tmp_path / "new" / FILE)[1].names == ("\ufffd[2JUma",)


def places_in(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key)
            yield from places_in(value[key], (*path, key))


@pytest.mark.slow
@pytest.mark.parametrize("mode", Mode)
def test_whatever_is_taken_in_can_be_listed_exported_and_opened(tmp_path, mode):
    table = Table.of_teams([2, 2]) if mode is Mode.TEAM else Table.of_players(2)
    game = Game(mode, table.renamed(table.people[0], "Tavi"), last_round=1)
    file = backed_up(
        store_of(tmp_path / "box", [game if mode is Mode.CASUAL else played(game, 3, 1)])
    )
    whole = file.read_bytes()
    chance = random.Random(1)

    def spoil_one_value(row):
        setting(*chance.choice(list(places_in(row))), chance.choice(ODD_VALUES))(row)

    statuses = set()
    for case in range(EDITS):
        file.write_bytes(whole)
        edit(file, chance.choice(["facts", "plays"]), spoil_one_value)
        state = tmp_path / f"{case}"
        statuses.add(status := run("import", file, "--state", state).returncode)
        if status == 0:
            for command in (["games"], ["champions"], ["export", 1, "--format", "json"]):
                done = run(*command, "--state", state)
                assert done.returncode == 0 or "no game" in done.stderr
            play("tap misread\nchoose Past games\ntap next 2\nwait 1\nshow", state=state)
    assert statuses == {0, 2}

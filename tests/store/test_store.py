"""What a save writes, what a load finds, and where."""

import sqlite3
import sys
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest
from msgspec import NODEFAULT, Struct
from msgspec.structs import fields, replace

from ekbox.game.game import Game
from ekbox.game.history import DeleteGame, Rename
from ekbox.game.table import Mode, Options, Seat, Table
from ekbox.game.turn import LiveTurn, Turn
from ekbox.store import changes, database, place
from ekbox.store.changes import Pending, Remember
from ekbox.store.errors import InUse, Replaced, Unavailable
from ekbox.store.tables import BoxRow
from ekbox.ui.progress import Bookmark, Fix, Preferences, Snapshot
from tests.store.stores import (
    FILE,
    UNPLAYED,
    change,
    copy_of,
    correct,
    decided,
    files_in,
    many_games,
    opened,
    played,
    sample_in,
    scores,
    send,
    store_of,
    whole_games,
)

TEAM_NAMED = Game(Mode.TEAM, Table.of_teams([2, 2]).renamed("A", "Owls"))
NOT_STORED = {"corrections", "game_serial", "earlier_group", "called_off", "closed"}


def fields_at_default(value):
    if isinstance(value, tuple):
        return fields_at_default(value[0]) if value else []
    if not isinstance(value, Struct):
        return []
    return [
        name
        for field in fields(value)
        for held in [getattr(value, field.name)]
        for name in (
            [field.name]
            if field.default is not NODEFAULT and held == field.default
            else fields_at_default(held)
        )
    ]


def loaded(folder):
    with opened(folder) as store:
        return store.load()


def test_every_field_comes_back(tmp_path):
    turn = Turn("A", "A2", "A3", "B", 2, True, 5, 4, 3, 6, True, 45, (("A1", 2),))
    seats = (Seat("A1", "A", True, 90, True, False), *Table.of_teams([3, 2]).seats[1:])
    table = Table(seats, (("B1", "मीरा"), ("A", "Owls")), Options(rounds=3, seconds=30, first="B"))
    game = Game(Mode.TEAM, table, (turn,), 2, 4, 7, "A2", False, False, 8, ("A", "B"))
    snapshot = Snapshot(
        current_game=game,
        live_turn=LiveTurn(replace(turn, correct=1), 45, 12.5, 2, True, True),
        fix=Fix(0, replace(turn, correct=2)),
        declined=1,
        announced_tie=("A", "B"),
        bookmark=Bookmark("scores", (1, 2), ("Asha",)),
        preferences=Preferences(0, True, ("Zoë", "Asha")),
        chosen_reader="A3",
        reopened_as="Game 1",
    )
    assert set(fields_at_default(snapshot)) == NOT_STORED, "give a new field a value here"
    with opened(tmp_path) as store:
        store.stage(snapshot)
        store.commit()
    assert loaded(tmp_path) == snapshot


def test_every_commit_is_synced_to_the_one_file(tmp_path):
    with database.writing(tmp_path / FILE) as tables:
        pragmas = ("synchronous", "journal_mode", "fullfsync")
        settings = [tables.connection.execute(f"PRAGMA {name}").fetchone()[0] for name in pragmas]
    assert settings == [3, b"delete", 1]  # 3 is EXTRA


def test_the_file_alone_has_the_latest_save_of_a_running_box(host, make_host, tmp_path):
    host.individual(2).turns(2, 1)
    host.choose("Finish game")
    assert list(files_in(host.folder)) == [FILE]
    (tmp_path / FILE).write_bytes((host.folder / FILE).read_bytes())
    assert make_host(state=tmp_path)["winners"] == ["P1"]


def test_a_game_that_is_called_off_frees_its_number_also_where_it_was_imported(tmp_path):
    box = store_of(tmp_path / "box", [UNPLAYED])
    laptop = tmp_path / "laptop"
    send(box, laptop)
    change(box, lambda game: replace(game, closed=True, called_off=True))
    send(laptop, box)
    send(box, laptop)
    assert whole_games(box) == whole_games(laptop) == {}
    assert list(whole_games(store_of(box, [played(UNPLAYED, 1)]))) == [1]


@pytest.mark.parametrize("current", [None, UNPLAYED, replace(decided(Uma=1, Vik=2), turns=())])
def test_the_earlier_group_are_of_the_latest_earlier_game_with_names(tmp_path, current):
    earlier_group = decided(Asha=1, Imran=2)
    store_of(tmp_path, [decided(Kofi=1, Zoë=2), earlier_group, UNPLAYED, TEAM_NAMED, current])
    assert loaded(tmp_path).earlier_group == earlier_group.table


def test_a_forgotten_name_is_nowhere_in_the_file(tmp_path):
    def stored_rows():
        tables = database.read(tmp_path / FILE)
        query = "SELECT data FROM facts UNION SELECT data FROM spare_facts"
        return [data for (data,) in tables.connection.execute(query)], repr(list(tables.records()))

    store_of(tmp_path, [decided(Oru=number, Tavi=9) for number in range(8)])
    rows, before = stored_rows()
    correct(tmp_path, Rename("Oru", None))
    assert "Oru" in before and "Oru" not in stored_rows()[1]
    assert not any(row in (tmp_path / FILE).read_bytes() for row in rows)


def test_two_who_met_are_not_made_one_even_if_the_screen_asks_for_it(tmp_path):
    store_of(tmp_path, [decided(Nilo=1, Wren=2), decided(Tavi=1, Nilo=2), None])
    before = whole_games(tmp_path)
    assert whole_games(correct(tmp_path, Rename("Nilo", "Tavi"))) == before


def test_a_second_box_is_refused_also_if_the_lock_could_not_be_had_at_the_start(
    tmp_path, monkeypatch
):
    monkeypatch.setattr("ekbox.store.store.LOCK_SECONDS", 0)
    (folder := tmp_path / "state").write_text("in the way")
    with opened(folder) as late:
        folder.unlink()
        late.stage(Snapshot(UNPLAYED))
        with opened(folder), pytest.raises(InUse, match="Another ekbox"):
            late.commit()


def test_a_save_gives_up_while_an_import_holds_the_file_and_is_made_later(tmp_path, monkeypatch):
    monkeypatch.setattr("ekbox.store.store.PATIENCE", 0)
    with opened(store_of(tmp_path, [UNPLAYED])) as store:
        store.stage(Snapshot(played(store.load().current_game, 1)))
        with database.writing(tmp_path / FILE), pytest.raises(Unavailable, match="locked"):
            store.commit()
        store.commit()
    assert (len(whole_games(tmp_path)[1].game.turns), store.repaired) == (1, None)


def test_a_save_that_changes_no_game_does_not_read_the_games_again(tmp_path, monkeypatch):
    with opened(store_of(tmp_path, [played(UNPLAYED, 1)])) as store:
        game = store.load().current_game
        opened_files = []
        connect = sqlite3.connect
        monkeypatch.setattr(
            sqlite3,
            "connect",
            lambda file, **more: opened_files.append(file) or connect(file, **more),
        )
        store.stage(Snapshot(game, chosen_reader="P2"))
        store.commit()
        store.commit()
    assert (len(opened_files), store.imports_seen, store.news) == (1, 0, None)


def test_an_old_store_that_could_not_be_converted_at_the_start_is_at_the_first_save(tmp_path):
    def refuse(*_, **__):
        raise OSError("No space left on device")

    games = whole_games(sample_in(tmp_path, 3))
    with opened(tmp_path) as store:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(database, "_writer", refuse)
            assert store.load().current_game == games[4].game
        for serial in (1, 2):
            store.stage(Snapshot(decided(Uma=serial, Vik=0), serial))
            store.commit()
    assert (store.repaired, list(whole_games(tmp_path))) == (None, [*games, 6, 7])


@pytest.mark.parametrize("sample", [1, 3])
def test_an_old_store_is_never_written_as_it_is(tmp_path, sample):
    before = files_in(sample_in(tmp_path, sample))
    with pytest.raises(Replaced), database.writing(tmp_path / FILE):
        pass
    assert files_in(tmp_path) == before


def test_a_commit_that_was_cut_is_unseen_by_a_reader_and_undone_by_the_next_start(tmp_path):
    games = whole_games(state := store_of(tmp_path / "state", many_games(3)))
    with database.writing(state / FILE) as tables:
        tables.connection.execute("PRAGMA cache_size = 1")  # so that it reaches the file
        tables.connection.execute("UPDATE plays SET data = zeroblob(50000)")
        cut = copy_of(state, "cut")
    before = files_in(cut)
    assert len(before[FILE]) > 50_000 and whole_games(cut) == games and files_in(cut) == before
    assert loaded(cut).current_game == games[3].game and list(files_in(cut)) == [FILE]


def test_a_change_to_the_remembered_names_keeps_what_an_import_did_to_them():
    tables = database.in_memory()
    tables.box = BoxRow(names=("Ora", "Tavi", "Nilo"))  # an import has renamed Oru
    remember = Remember(before=("Oru", "Tavi", "Nilo"), after=("Uma", "Tavi", "Oru"))
    changes.apply(tables, Pending((remember,)))
    assert tables.box.names == ("Uma", "Tavi", "Ora")


def test_a_deleted_game_in_which_both_spellings_played_keeps_both(tmp_path):
    store_of(tmp_path, [decided(Nilo=1, Wren=2), decided(Tavi=1, Nilo=2), None])
    correct(tmp_path, DeleteGame(2), Rename("Nilo", "Tavi"))
    assert scores(tmp_path) == ({1: {"Wren": 2, "Tavi": 1}}, {2: {"Nilo": 2, "Tavi": 1}})


def test_with_no_named_game_of_its_own_a_store_offers_the_latest_imported_group(tmp_path):
    theirs = [decided(Uma=1, Vik=2), decided(Asha=1, Imran=2)]
    send(store_of(tmp_path / "theirs", theirs), store_of(tmp_path / "box", [played(UNPLAYED, 1)]))
    assert loaded(tmp_path / "box").earlier_group == theirs[1].table


def test_a_folder_in_the_file_s_place_is_not_taken_for_damage(tmp_path):
    (tmp_path / FILE).mkdir()
    with opened(tmp_path) as store, pytest.raises(Unavailable, match="not a file"):
        store.load()


@pytest.mark.skipif(sys.platform != "linux", reason="platformdirs asks the real system")
def test_the_default_folders(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_STATE_HOME", raising=False)
    monkeypatch.delenv("STATE_DIRECTORY", raising=False)
    monkeypatch.setattr(place, "APPLIANCE", tmp_path / "installed")
    assert place.box_folder() == tmp_path / ".local/state/ekbox"
    place.APPLIANCE.mkdir()
    monkeypatch.setenv("XDG_STATE_HOME", "/x")
    assert (place.box_folder(), place.own_folder()) == (place.APPLIANCE, Path("/x/ekbox"))
    monkeypatch.setenv("STATE_DIRECTORY", "/srv/box:/srv/other")
    assert place.box_folder() == Path("/srv/box")
    monkeypatch.setattr(sys, "platform", "darwin")
    assert place.own_folder() == tmp_path / "Library/Application Support/ekbox"


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\server\share\our games"), "file:////server/share/our%20games"),
        (PureWindowsPath(r"C:\Zoë\100%?"), "file:///C:/Zo%C3%AB/100%25%3F"),
        (PurePosixPath("/var/lib/#1"), "file:///var/lib/%231"),
    ],
)
def test_a_path_s_uri_has_no_host_which_sqlite_would_refuse(path, uri):
    assert database.uri_of(path) == uri
    sqlite3.connect(f"{uri}?mode=memory", uri=True).close()

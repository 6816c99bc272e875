"""Damage costs only the games that it hit, and nothing else is taken for damage."""

import contextlib
import sqlite3

import pytest

from ekbox.daemon.store import Notice
from ekbox.game.history import DeleteGame, NewSeason
from ekbox.store import archive, database, record
from ekbox.store.backup import read_contents
from ekbox.store.database import Tally
from ekbox.store.errors import TooNew, Unavailable, explained
from ekbox.ui.progress import Snapshot
from tests.store.stores import (
    FILE,
    UNPLAYED,
    champions,
    correct,
    cuts_during,
    decided,
    many_games,
    opened,
    played,
    run,
    sample_in,
    send,
    spoil,
    sql,
    store_of,
    whole_games,
)

PAGE = 4096


@pytest.fixture
def state(tmp_path):
    """Four decided games, and a fifth under way."""
    return store_of(tmp_path / "state", many_games(5))


def overwrite(folder, place, data):
    with (folder / FILE).open("r+b") as file:
        file.seek(place)
        file.write(data)


def repaired(folder):
    with opened(folder) as store:
        store.load()
        store.check()
        store.commit()
    return store.repaired


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE box SET checksum = checksum + 1",
        "UPDATE box SET number = 1",
        "UPDATE facts SET data = NULL",
        "DELETE FROM spare_facts WHERE number = 2",
        "REPLACE INTO facts SELECT 2, data, checksum FROM facts WHERE number = 1",
    ],
)
def test_damage_to_the_box_s_row_or_one_copy_of_the_facts_costs_no_game(state, statement):
    games = whole_games(state)
    sql(state, statement)
    damaged = (state / FILE).read_bytes()
    repair = repaired(state)
    assert (repair.tally, (repair.aside / FILE).read_bytes()) == (Tally(5, 0, 0), damaged)
    with opened(state) as store:
        assert store.load().current_game == games[5].game and store.check()
    assert whole_games(state) == games


def test_damage_that_the_start_does_not_meet_is_repaired_and_told(make_host, state, caplog):
    sql(state, "DELETE FROM plays WHERE number = 2")
    host = make_host(state=state)
    assert (host["screen"], host["faults"]) == ("ready", ["The store was damaged"])
    assert host.sees("1 of 5 lost") and "damaged-1" in caplog.text
    assert "Games saved: 4. Games lost: 1. The champions still count 1" in caplog.text
    host.turn(1)
    host.unplug()
    assert (host["screen"], host["faults"], len(whole_games(state))) == ("winner", [], 4)


def test_the_season_and_the_next_number_outlive_the_box_s_row(state):
    correct(store_of(correct(state, NewSeason()), [decided(Uma=1, Vik=2)]), NewSeason())
    spoil(state, "box")
    repaired(state)
    history = archive.history(store_of(state, [decided(Uma=2, Vik=1)]))[0]
    assert [(game.id, game.season) for game in history.games[:3]] == [(7, 3), (6, 2), (4, 1)]


@pytest.mark.parametrize("is_imported", [False, True])
def test_without_the_box_s_row_a_deleted_or_imported_game_is_not_opened(state, is_imported):
    if is_imported:
        send(store_of(state.with_name("other"), [played(UNPLAYED, 1)]), state)
    else:
        correct(state, DeleteGame(5))
    spoil(state, "box")
    assert database.read(state / FILE).box.open_number is None


def test_damage_that_a_save_repairs_during_the_check_is_not_repaired_again(make_host, state):
    spoil(state, "box")
    host = make_host(state=state)
    host.turn(1)
    host.daemon.store_task.worker.submit(Notice.CHECK)
    host.wait(1)
    assert [each.name for each in state.glob("damaged-*")] == ["damaged-1"]


def test_an_old_store_s_log_is_kept_if_its_file_is_gone(tmp_path):
    log = (sample_in(tmp_path, "3-live") / f"{FILE}-wal").read_bytes()
    (tmp_path / FILE).unlink()
    assert (repaired(tmp_path).aside / f"{FILE}-wal").read_bytes() == log


@pytest.mark.parametrize("where", ["position = 0", "position = 3", "1"])
def test_an_old_game_that_lacks_a_turn_is_lost_and_not_shortened(tmp_path, where):
    sql(sample_in(tmp_path, 1), f"DELETE FROM turns WHERE game = 1 AND {where}")
    assert (repaired(tmp_path).tally, list(whole_games(tmp_path))) == (Tally(3, 1, 0), [2, 3, 4])


@pytest.mark.parametrize("statement", ["DELETE FROM box", "UPDATE box SET checksum = 0"])
def test_an_old_store_goes_on_with_its_latest_game_without_its_box_s_row(tmp_path, statement):
    sql(sample_in(tmp_path, 1), statement)
    assert repaired(tmp_path).tally == Tally(4, 0, 0)
    assert archive.history(tmp_path)[0].current_id == 4


@pytest.mark.parametrize("tables", [["plays"], ["facts", "spare_facts"]])
def test_damage_to_the_open_game_costs_that_game(make_host, state, tables):
    for table in tables:
        spoil(state, table, "number = 5")
    host = make_host(state=state)
    assert host["screen"] == "home" and host.sees("1 of 5 lost")
    host.unplug()
    assert (host["faults"], list(whole_games(state))) == ([], [1, 2, 3, 4])
    controller = host.daemon.controller
    assert (controller.volume, controller.state.earlier_group) == (3, many_games(5)[3].table)


def test_a_finished_game_is_not_taken_up_again_for_want_of_the_box_s_row(make_host, tmp_path):
    sql(store_of(tmp_path, [decided(Asha=1, Imran=2)]), "DELETE FROM box")
    assert make_host(state=tmp_path)["screen"] == "home" and len(whole_games(tmp_path)) == 1


def test_results_outlive_their_turns_and_the_loss_is_told_once(make_host, state, caplog):
    before = champions(state)
    ((root,),) = sql(state, "SELECT rootpage FROM sqlite_master WHERE name = 'plays'")
    overwrite(state, (root - 1) * PAGE, b"\x01")
    with make_host(state=state) as host:
        assert host.sees("5 of 5 lost") and "still count 4" in caplog.text
        host.individual().turn(1)
    spoil(state, "box")
    with make_host(state=state) as host:
        assert host.sees("0 of 1 lost")
    assert champions(state) == before != {}


def test_games_past_the_end_of_a_file_cut_short_are_counted_as_lost(tmp_path):
    data = (store_of(tmp_path, many_games(60)) / FILE).read_bytes()
    (tmp_path / FILE).write_bytes(data[: len(data) // 2])
    tally = repaired(tmp_path).tally
    assert tally.saved > 5 and tally.lost > 5 and tally.saved + tally.lost == 60


@pytest.mark.parametrize("table", ["plays", "box"])
def test_damage_that_a_save_meets_does_not_cost_the_game_in_hand(state, table):
    with opened(state) as store:
        game = played(store.load().current_game, 1)
        spoil(state, table, "number IN (0, 5)")
        store.stage(Snapshot(game))
        store.commit()
    assert (store.repaired.tally.saved, store.repaired.tally.lost) == (5, 0)
    assert [each.game for each in whole_games(state).values()][4:] == [game]


def games_and_seasons(folder):
    history = archive.history(folder)[0]
    return whole_games(folder), history.season, champions(folder)


@pytest.mark.parametrize("sample", [1, 2, 3, "3-live", 4, "4-box", 5])
def test_a_store_with_a_damaged_header_is_rescued(tmp_path, sample):
    before = games_and_seasons(sample_in(tmp_path, sample)), read_contents(tmp_path).records
    overwrite(tmp_path, 0, b"junk")
    repaired(tmp_path)
    assert (games_and_seasons(tmp_path), read_contents(tmp_path).records) == before


def test_an_old_store_s_games_are_not_taken_for_the_tables_that_it_lacks(tmp_path):
    """Format 1 has games and turns on the pages where format 3 begins its last two tables."""
    sample_in(tmp_path, 1)
    for first in range(10, 100, 10):
        sql(tmp_path, f"INSERT INTO games SELECT {first}, started, record, 0 FROM games LIMIT 1")
        sql(
            tmp_path,
            f"INSERT INTO turns SELECT {first}, position, record, 0 FROM turns WHERE game = 1",
        )
    before = whole_games(tmp_path)
    assert (tmp_path / FILE).stat().st_size > 6 * PAGE and len(before) == 4
    overwrite(tmp_path, 0, b"junk")
    assert repaired(tmp_path) and whole_games(tmp_path) == before


def test_an_old_store_s_seasons_outlive_its_notes(tmp_path):
    before = games_and_seasons(sample_in(tmp_path, 3))
    spoil(tmp_path, "notes")
    assert repaired(tmp_path) and games_and_seasons(tmp_path) == before


@pytest.mark.parametrize(
    ("sample", "number"),
    [(1, 5), (2, 3), (3, 1), (4, 5), (4, 0), (5, 4), (5, 5 + 256), (5, 5 - 2**31)],
)
def test_a_flipped_bit_in_the_format_s_number_costs_nothing(tmp_path, sample, number):
    before = games_and_seasons(sample_in(tmp_path, sample))
    overwrite(tmp_path, 60, number.to_bytes(4, signed=True))
    flipped = (tmp_path / FILE).read_bytes()
    repair = repaired(tmp_path)
    assert "flipped" in str(repair.cause) and (repair.aside / FILE).read_bytes() == flipped
    assert games_and_seasons(tmp_path) == before and repaired(tmp_path) is None


@pytest.mark.parametrize(
    ("number", "statement"),
    [
        (6, "SELECT 1"),
        (7, "SELECT 1"),  # one bit from 5, with the same tables
        (5 + 128, "SELECT 1"),
        (5 + 256, "CREATE INDEX later ON facts (checksum)"),
        (6, "UPDATE sqlite_master SET sql = 'CREATE TABLE box (words of a later SQLite'"),
    ],
)
def test_any_other_high_number_is_a_newer_store_s(state, number, statement):
    with contextlib.closing(sqlite3.connect(state / FILE)) as connection:
        connection.executescript(
            f"PRAGMA user_version = {number}; PRAGMA writable_schema = ON; {statement}"
        )
    with pytest.raises(TooNew, match=f"format {number}"):
        database.read(state / FILE)


def test_a_file_of_junk_is_kept_and_replaced(make_host, tmp_path):
    (tmp_path / "damaged-1").mkdir()
    (tmp_path / FILE).write_bytes(b"junk")
    assert "damaged" in run("games", "--state", tmp_path).stderr
    host = make_host(state=tmp_path)
    assert host.sees("none saved") and (tmp_path / "damaged-2" / FILE).read_bytes() == b"junk"
    host.individual().unplug()
    assert host["screen"] == "ready"


def test_a_rescue_that_is_cut_anywhere_is_done_again(state, tmp_path):
    games = whole_games(state)
    spoil(state, "box")
    cuts = cuts_during(lambda: repaired(state), state, tmp_path)
    assert len(cuts) > 4
    for cut in cuts:
        repaired(cut)
        with opened(cut) as store:
            assert whole_games(cut) == games and store.load().current_game == games[5].game


def test_a_rescue_that_must_wait_makes_one_copy(make_host, state):
    spoil(state, "box")
    (obstacle := state / f".{FILE}.0.partial").mkdir()
    host = make_host(state=state)
    host.turn(1)
    assert host["faults"] == ["Not saving"]
    obstacle.rmdir()
    host.wait(1)
    host.unplug()
    assert (host["screen"], len(list(state.glob("damaged-*")))) == ("winner", 1)


def test_a_bug_of_our_own_in_a_save_evicts_nothing(make_host, state, monkeypatch, caplog):
    host = make_host(state=state)
    with monkeypatch.context() as patch:
        patch.setattr(record, "result_by_seat", lambda game: {}["slip"])
        host.turn(1)
        assert host["faults"] == ["Not saving"]
    assert any(each.exc_info for each in caplog.records)
    caplog.clear()
    host.wait(1)
    host.unplug()
    assert (host["screen"], list(state.glob("damaged-*"))) == ("winner", [])


def test_a_bug_in_our_sql_is_not_damage():
    connection = sqlite3.connect(":memory:")
    with contextlib.closing(connection), pytest.raises(Unavailable), explained():
        connection.execute("SELECT slip FROM nowhere")


def test_commands_read_what_is_whole_in_a_damaged_store_and_in_its_copy(state):
    def command(folder, *arguments):
        return tuple(vars(run(*arguments, "--state", folder)).values())

    before = champions(state)
    spoil(state, "box")
    spoil(state, "plays", "number = 5")
    overwrite(state, 0, b"junk")
    for folder in (state, state / "damaged-1"):
        status, listed, _ = command(folder, "games")
        assert (status, listed.count("won by"), listed.count("5  damaged")) == (0, 4, 1)
        status, sheet, note = command(folder, "export")
        assert (status, sheet.split()[0], "Game 5 is damaged" in note) == (0, "4", True)
        assert command(folder, "export", "5")[:2] == (1, "") and champions(folder) == before
        repaired(state)
    assert "damaged-1" in command(state, "games")[2]


def test_a_game_with_no_facts_left_is_said_to_be_left_out_of_the_champions(state):
    for table in ("facts", "spare_facts"):
        spoil(state, table, "number < 3")
    assert "2 games are damaged" in run("champions", "--state", state).stderr
    assert [game.id for game in archive.history(state)[0].games] == [4, 3]


def test_a_copy_that_fails_leaves_no_folder_behind(state):
    (state / f"{FILE}-journal").mkdir()
    with pytest.raises(OSError):
        database.copy_aside(state / FILE, database.DAMAGED)
    assert not list(state.glob("damaged-*"))

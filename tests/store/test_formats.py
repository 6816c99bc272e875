"""A sample of each released format must open whole for ever. Never change a sample."""

import json
import shutil
from zlib import crc32

import pytest

from ekbox.game.game import Game
from ekbox.game.history import NewSeason, Rename, RestoreGame
from ekbox.game.table import Mode
from ekbox.store import archive, backup, migration
from ekbox.store.tables import FORMAT_VERSION
from tests.host import counts
from tests.store.stores import (
    FILE,
    SAMPLES,
    UNPLAYED,
    champions,
    copy_of,
    correct,
    cuts_during,
    files_in,
    opened,
    played,
    run,
    sample_in,
    scores,
    send,
    spoil,
    sql,
    whole_games,
)

OLD = [1, 2, 3, "3-live", "4-box"]
OLD_BACKUP = SAMPLES / "format-3.ekbox"  # of "3-live" before its corrections, and in "3-laptop"


def test_every_format_has_a_sample_and_tables_of_its_own(tmp_path):
    """An earlier ekbox would take a newer store with its own tables for one with a flipped bit."""
    samples = [sample_in(tmp_path / f"{n}", n) for n in range(1, FORMAT_VERSION + 1)]
    schemas = {
        repr(sql(each, "SELECT sql FROM sqlite_master")).replace(" ", "") for each in samples
    }
    assert len(schemas) == FORMAT_VERSION


def test_format_1(make_host, tmp_path):
    sample_in(tmp_path, 1)
    sheets = [
        json.loads(run("export", number, "--state", tmp_path, "--format", "json").stdout)
        for number in (1, 2, 3)
    ]
    assert (sheets[0]["winners"], sheets[0]["prompts_used"]) == (["P1", "P3"], 38)
    assert sheets[1]["totals"] == {"A": 13, "B": 10}
    assert (sheets[2]["mode"], sheets[2]["prompts_used"]) == ("casual", 2)

    host = make_host(state=tmp_path)
    assert (host["screen"], host["turn"]) == ("review", counts(4, 1, 1))
    host.tap("next")
    assert (host["screen"], host["turn"], host["remaining"]) == ("paused", counts(2, open=1), 54.1)
    assert (host.roles(), host["totals"]) == (("P4", "मीरा", "P3"), {"मीरा": 3, "P4": 0, "P3": -1})
    host.more("Sound", "Volume")
    assert host["selected"] == 5


def test_format_2(make_host, tmp_path):
    games = {number: stored.game for number, stored in whole_games(sample_in(tmp_path, 2)).items()}
    shared = games[1]
    table = games[1].table
    assert (shared.options.first, shared.winners) == ("P2", ("P2", "P3"))
    assert (table.leavers, table.seconds_of("P2"), table.seconds_of("P3")) == (("P1",), 90, 45)
    assert (shared.turns[0].seconds, shared.turns[0].fines) == (90, {"P1": 2, "P4": 1})
    assert (games[2].standings.totals, games[3].casual_cards) == ({"A": 11, "B": 7}, 2)
    champions = archive.history(tmp_path)[0].champions
    assert [(each.name, each.games, each.wins, each.best_turn) for each in champions] == [
        ("Asha", 1, 1, 7),
        ("Zoë", 2, 1, 5),
        ("मीरा", 2, 1, 5),
        ("Imran", 2, 1, 2),
    ]

    host = make_host(state=tmp_path)
    assert (host["screen"], host["turn"], host["reader"]) == ("review", counts(3, open=1), "A2")


def test_format_3(make_host, tmp_path):
    stored = whole_games(sample_in(tmp_path, 3))
    seasons = {number: (each.season, each.has_date) for number, each in stored.items()}
    assert seasons == {1: (1, True), 3: (2, False), 4: (2, True), 5: (2, True)}
    assert (stored[3].game.table.sitting_out, stored[3].game.winners) == (("P1",), ("P1",))
    history = archive.history(tmp_path)[0]
    assert (history.season, history.bests.record, history.games_of("asha")) == (2, 9, 3)
    assert [champion.name for champion in history.champions if champion.wins] == ["Asha", "Vik"]

    host = make_host(state=tmp_path)
    assert (host["screen"], host["totals"]) == ("ready", {"Asha": 6, "Zoë": 0})


def test_format_3_with_a_live_log_opens_on_review_with_its_open_cards(make_host, tmp_path):
    listed, deleted = scores(sample_in(tmp_path, "3-live"))
    assert list(listed) == [6, 5, 3, 1] and deleted == {4: {"Tavi": 2, "Tavee": 0}}
    assert listed[1] == {"Tavi": 3, "P2": 1}
    assert champions(tmp_path) == {"Tavi": (1, 2), "Nilo": (1, 2), "Ren": (0, 1)}
    host = make_host(state=tmp_path)
    assert (host["screen"], host["turn"], host["faults"]) == ("review", counts(2, open=2), [])
    host.tap("correct")
    host.unplug()
    assert host["turn"] == counts(3, open=1) and list(files_in(tmp_path)) == [FILE]


@pytest.mark.parametrize(("sample", "screen"), [("3-setup", 1), ("3-laptop", 0)])
def test_format_3_goes_on_with_a_set_up(make_host, tmp_path, sample, screen):
    host = make_host(state=sample_in(tmp_path, sample))
    assert (host["screen"], host["selected"]) == ("team_size", 2 + screen)


def test_format_4(make_host, tmp_path):
    listed, deleted = scores(sample_in(tmp_path, 4))
    assert listed == {1: {"Asha": 3, "P2": 1}, 4: {"Owls": 2, "Team B": 0}}
    assert deleted == {2: {"Uma": 2, "Vik": 1}, 3: {"Asha": 1, "Zoë": 0}}
    assert (champions(tmp_path), champions(tmp_path, 1)) == ({}, {"Asha": (1, 1)})
    host = make_host(state=tmp_path)
    assert (host["screen"], host["turn"], host["faults"]) == ("review", counts(3), [])
    state = host.daemon.controller.state
    assert (state.live_turn.counts, state.live_turn.is_warned) == (counts(1, 1, 1, 1), True)
    assert (state.preferences.quiet, state.game.table.seat("A1").reads) == (True, False)


def test_format_4_as_its_release_left_it(make_host, tmp_path):
    """Its games 4 and 5 are one game, which was finished in two stores."""
    listed, deleted = scores(sample_in(tmp_path, "4-box"))
    assert list(listed) == [8, 6, 4, 3, 2, 1] and list(deleted) == [7]
    assert (listed[2], listed[4]) == ({"P1": 3, "Tavi": 1}, {"Zoë": 3, "Kofi": 1})
    assert (listed[6]["Ren"], deleted[7]["Ren"]) == (2, 0)
    assert (champions(tmp_path, 1), champions(tmp_path, 2)) == ({"Tavi": (1, 1)}, {"Tavi": (0, 1)})
    assert (archive.history(tmp_path)[0].season, champions(tmp_path)["Zoë"]) == (3, (1, 1))
    host = make_host(state=tmp_path)
    assert (host["screen"], host["remaining"], host["faults"]) == ("paused", 43.1, [])
    assert (host["turn"], host["totals"]) == (counts(4, 1, open=1), {"Asha": 2, "Imran": 0})


@pytest.mark.parametrize("order", [1, -1])
def test_format_4_s_games_in_season_0_take_their_season_from_a_store_that_knows(tmp_path, order):
    unplaced = tmp_path / "unplaced"
    send(SAMPLES / "format-4-season-0.ekbox", unplaced)
    present = {"Nilo": (1, 1), "Uma": (1, 1), "Tavi": (0, 2)}
    assert (champions(unplaced), champions(unplaced, "all")["Oru"]) == (present, (1, 2))
    assert champions(correct(unplaced, NewSeason()), 1) == present

    for name in ("format-4-season-0.ekbox", "format-4.ekbox")[::order]:
        send(SAMPLES / name, tmp_path)
    assert champions(tmp_path) == present
    assert champions(tmp_path, 1) == {"Tavi": (1, 1), "Oru": (0, 1)}
    assert champions(tmp_path, 2) == {"Oru": (1, 1), "Tavi": (0, 1)}


def test_format_5(make_host, tmp_path):
    """It has a duplicate, a losing fix, a Forget, two closed seasons and a turn under way."""
    listed, deleted = scores(sample_in(tmp_path, 5))
    assert list(listed) == [7, 5, 4, 3, 2, 1] and list(deleted) == [6]
    assert (listed[2], listed[5]["Ren"], deleted[6]["Ren"]) == ({"P1": 3, "Tavi": 1}, 0, 2)
    assert (champions(tmp_path, 1), champions(tmp_path)["Zoë"]) == ({"Tavi": (1, 1)}, (1, 1))
    contents = backup.read_contents(tmp_path)
    assert sum(each.is_duplicate for each in contents.records) == len(contents.box.forgets) == 1
    host = make_host(state=tmp_path)
    assert (host["screen"], host["turn"], host["faults"]) == ("paused", counts(4, 1, open=1), [])


def version_of(folder):
    return sql(copy_of(folder, "looked-at"), "PRAGMA user_version")[0][0]


def everything(folder):
    as_read = whole_games(folder), scores(folder), champions(folder)
    with opened(folder) as store:
        found = store.load()
    return as_read, found.earlier_group, found.preferences.names


@pytest.mark.parametrize("old", [1, "3-live", 4])
def test_reading_an_old_store_leaves_it_as_it_is_and_a_start_converts_it(tmp_path, old):
    folder = sample_in(tmp_path / "state", old)
    before = files_in(folder)
    for command in ("games", "export", "champions"):
        assert run(command, "--state", folder).returncode == 0
    assert files_in(folder) == before
    with opened(folder) as store:
        store.load()
    assert version_of(folder) == FORMAT_VERSION


def test_casual_cards_of_format_1_count_as_play(tmp_path):
    games = whole_games(sample_in(tmp_path, 1))
    assert (games[3].game.has_begun, games[1].game.casual_cards) == (True, 0)


@pytest.mark.parametrize("old", OLD)
def test_a_migration_changes_nothing_and_may_be_cut_anywhere(tmp_path, old):
    folder = sample_in(tmp_path / "state", old)
    before = everything(copy_of(folder, "before"))
    old_version = version_of(folder)
    with opened(folder) as store:
        cuts = cuts_during(store.load, folder, tmp_path)
    assert {version_of(cut) for cut in cuts} == {old_version, FORMAT_VERSION}
    for cut in cuts:
        assert (everything(cut), version_of(cut)) == (before, FORMAT_VERSION)


@pytest.mark.parametrize("old", OLD)
def test_an_old_store_is_imported_whole_and_only_once(tmp_path, old):
    folder = sample_in(tmp_path / "state", old)
    new = tmp_path / "new"
    send(folder, new)
    assert (scores(new), champions(new)) == (scores(folder), champions(folder))
    send(folder, folder)
    assert all(line.startswith(("Already", "Left out")) for line in send(folder, new))


def test_two_stores_that_shared_games_before_the_upgrade_still_agree(tmp_path):
    box = sample_in(tmp_path / "box", "3-live")
    laptop = sample_in(tmp_path / "laptop", "3-laptop")
    correct(laptop, Rename("Nilo", "Neel"))
    send(laptop, box)
    send(box, laptop)
    everyone = champions(box, "all")
    assert everyone == champions(laptop, "all") and not {"Oru", "Trial"} & everyone.keys()
    assert (everyone["Tavi"], everyone["Neel"], everyone["Uma"]) == ((2, 3), (1, 1), (1, 1))
    correct(box, RestoreGame(2))  # which format 3 had erased, and the laptop has brought back
    assert scores(box)[0][2] == {"Trial": 2, "Dummy": 1}


def test_an_old_backup_undoes_no_correction_made_before_the_upgrade(tmp_path):
    box = sample_in(tmp_path / "box", "3-live")
    before = champions(box, "all")
    send(OLD_BACKUP, box)
    assert champions(box, "all") == before and backup.covers(box, OLD_BACKUP)


def test_a_game_of_format_2_is_known_in_a_store_that_b4aa1b2_upgraded(tmp_path):
    """These are the lineages that b4aa1b2 itself gives the sample's games."""
    assert [each.lineage for each in backup.read_contents(sample_in(tmp_path, 2)).records] == [
        "e26db32541babd211da8f928effd9294f87b",
        "72084f1cb3b5cd95c52d3c475294490a10f6c2c4da7d1f01",
        "b058862b2a76ce879b845cda",
        "f09bf863ae2ebf15c877",
    ]


@pytest.mark.parametrize(
    ("last_round", "agreed", "scores", "steps"),
    [(1, None, (2, 1), 3), (3, None, (2, 1, 2, 1, 2, 1), 9), (2, 2, (2, 1, 2, 1), 5)],
)
def test_format_3_took_a_step_for_each_turn_round_and_finish(last_round, agreed, scores, steps):
    game = Game(Mode.INDIVIDUAL, UNPLAYED.table.with_options(rounds=agreed), last_round=last_round)
    assert migration._earliest_result(played(game, *scores)) == 16 + 4 * steps


def test_an_old_photo_finish_is_still_one(tmp_path):
    ((text,),) = sql(sample_in(tmp_path, "3-live"), "SELECT record FROM box")
    assert not whole_games(tmp_path)[6].live_turn.is_photo_finish
    text = text.replace('[4,"set_aside"]', '[4,"photo_finish"]')
    sql(tmp_path, "UPDATE box SET record = ?, checksum = ?", text, crc32(text.encode()))
    assert whole_games(tmp_path)[6].live_turn.is_photo_finish


def old_store_with(folder, ending="", undone=0, names=(), imported=True):
    """A format 3 store, with the row of game 1 as that release would have changed it."""
    game = json.loads(sql(sample_in(folder, "3-laptop"), "SELECT record FROM games")[0][0])
    game["lineage"] = game["lineage"][: -undone or None] + ending
    text = json.dumps(game | {"names": game["names"] | dict(names), "imported": imported})
    statement = "UPDATE games SET record = ?, checksum = ? WHERE id = 1"
    sql(folder, statement, text, crc32(text.encode()))
    return folder


@pytest.mark.parametrize(
    ("here", "there", "name", "listed_and_deleted"),
    [
        ({"ending": "aaaa"}, {"ending": "bbbb"}, "Oru", [4, 0]),  # both made the same fix
        ({}, {"undone": 4, "ending": "bbbb"}, "Oru", [4, 0]),  # each finished it
        ({"names": {"P2": "Ora"}, "imported": False}, {}, "Ora", [4, 0]),
        ({"names": {"P2": "Ora"}, "ending": "aaaa"}, {"imported": False}, "Ora", [4, 0]),
        ({"names": {"P2": ""}}, {"ending": "bbbb"}, "P2", [4, 0]),  # forgotten here, fixed there
    ],
)
def test_changes_in_two_stores_before_the_upgrade(tmp_path, here, there, name, listed_and_deleted):
    box = old_store_with(tmp_path / "a", **here)
    laptop = old_store_with(tmp_path / "b", **there)
    send(box, laptop)
    send(laptop, box)
    assert champions(box, "all") == champions(laptop, "all")
    assert whole_games(laptop)[1].game.table.name("P2") == name
    assert [len(each) for each in scores(box)] == listed_and_deleted


def change_the_first_turn(folder, game):
    where = f"WHERE game = {game} AND position = 0"
    text = json.dumps(
        json.loads(sql(folder, f"SELECT record FROM turns {where}")[0][0]) | {"correct": 30}
    )
    sql(folder, f"UPDATE turns SET record = ?, checksum = ? {where}", text, crc32(text.encode()))


def test_a_later_version_that_format_3_put_beside_a_game_is_kept(tmp_path):
    folder = sample_in(tmp_path, "3-laptop")
    game = json.loads(sql(folder, "SELECT record FROM games WHERE id = 1")[0][0])
    text = json.dumps(game | {"id": 5, "lineage": game["lineage"] + "aaaa"})
    sql(folder, "INSERT INTO games VALUES (5, '', ?, ?)", text, crc32(text.encode()))
    sql(folder, "INSERT INTO turns SELECT 5, position, record, checksum FROM turns WHERE game = 1")
    change_the_first_turn(folder, 5)
    listed, deleted = scores(folder)
    assert {listed[1]["Tavi"], deleted[5]["Tavi"]} == {3, 30} and len(listed) == 4


def test_different_old_games_that_share_a_number_and_a_start_keep_their_own_names(tmp_path):
    one = sample_in(tmp_path / "one", 2)
    other = sample_in(tmp_path / "other", 2)
    text = sql(other, "SELECT record FROM games WHERE id = 1")[0][0].replace("Asha", "Usha")
    sql(other, "UPDATE games SET record = ?, checksum = ? WHERE id = 1", text, crc32(text.encode()))
    change_the_first_turn(other, 1)
    send(correct(other, Rename("Imran", "Irfan")), one)
    tables = [stored.game.table for stored in whole_games(one).values()]
    assert [(each.name("P1"), each.name("P4")) for each in (tables[0], tables[-1])] == [
        ("Asha", "Imran"),
        ("Usha", "Irfan"),
    ]


@pytest.mark.parametrize("table", ["turns", "games"])
def test_an_old_store_s_results_outlive_its_damaged_games(make_host, tmp_path, table):
    folder = sample_in(tmp_path / "state", 2)
    whole = shutil.copytree(folder, tmp_path / "whole")
    spoil(folder, table, "game = 1" if table == "turns" else "id = 1")
    assert run("import", whole, "--state", folder).returncode == 1
    with make_host(state=folder) as host:
        assert host.sees("1 of 4 lost")
    assert (champions(folder), version_of(folder)) == (champions(whole), FORMAT_VERSION)
    send(whole, folder)
    assert champions(folder) == champions(whole)

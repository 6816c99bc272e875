"""What an import does to each kind of change, and what it says."""

import shutil
import zipfile
from itertools import permutations

import pytest
from msgspec.structs import replace

from ekbox.game.game import Game
from ekbox.game.history import DeleteGame, NewSeason, Rename, RestoreGame
from ekbox.game.table import Mode
from ekbox.store import archive, database
from ekbox.store.backup import read_contents
from tests.store.stores import (
    FILE,
    backed_up,
    champions,
    change,
    copy_of,
    correct,
    cuts_during,
    decided,
    files_in,
    fixed,
    opened,
    played,
    remembering,
    run,
    scores,
    send,
    spoil,
    sql,
    store_of,
    table_of,
    whole_games,
)

UNDER_WAY = played(Game(Mode.INDIVIDUAL, table_of("Tavi", "Oru"), last_round=1), 3)
FIXED_TWICE = "Fixed in both stores, with the other fix kept among the deleted games: 1."


@pytest.fixture
def box(tmp_path):
    """It has its one game open, on `winner`."""
    return store_of(tmp_path / "box", [decided(Tavi=3, Oru=1)])


@pytest.fixture
def laptop(box):
    return copy_of(box, "laptop")


def exchange(one, other):
    report = send(one, other)
    send(other, one)
    assert champions(one, "all") == champions(other, "all") and champions(one) == champions(other)
    return report


@pytest.mark.parametrize(
    ("corrections", "words", "after"),
    [
        ([Rename("Oru", "Ora")], "With a person renamed", {"Tavi": (1, 1), "Ora": (0, 1)}),
        ([Rename("Oru", None)], "With a person forgotten", {"Tavi": (1, 1)}),
        ([DeleteGame(1)], "Deleted", {}),
        ([NewSeason()], "Closed by a new season", {}),
    ],
)
def test_a_correction_travels_and_no_import_undoes_it(box, laptop, corrections, words, after):
    send(laptop, correct(box, *corrections))
    assert exchange(box, laptop)[0] == f"{words}: 1." and champions(laptop) == after


def test_a_restore_travels(box, laptop):
    send(correct(box, DeleteGame(1)), laptop)
    send(box, correct(laptop, RestoreGame(1)))
    assert send(laptop, box) == ["Restored: 1."] and champions(box)["Tavi"] == (1, 1)


def test_a_fix_and_a_rename_both_survive(box, laptop):
    change(box, lambda game: game.with_table(game.table.renamed("P2", "Ora")))
    assert exchange(change(laptop, fixed(1, 9)), box) == ["Brought up to date: 1."]
    assert scores(laptop) == ({1: {"Ora": 9, "Tavi": 3}}, {})


def test_forget_beats_renames_made_meanwhile_but_not_a_later_name(box, laptop):
    correct(laptop, Rename("Oru", "Ora"), Rename("Ora", "Oro"))
    exchange(correct(box, Rename("Oru", None)), laptop)
    assert champions(laptop) == {"Tavi": (1, 1)}
    send(change(laptop, lambda game: game.with_table(game.table.renamed("P2", "Uma"))), box)
    assert "Uma" in champions(box)


def test_renames_in_two_stores_do_not_make_one_person_of_two_who_met(box, laptop):
    exchange(correct(box, Rename("Tavi", "Uma")), correct(laptop, Rename("Oru", "Uma")))
    assert champions(box) == {"Uma": (1, 1), "Uma (2)": (0, 1)}
    assert champions(correct(store_of(box, [None]), Rename("Uma", None))) == {}


def test_of_two_fixes_one_stands_under_the_number_and_the_other_can_take_its_place(box, laptop):
    assert FIXED_TWICE in exchange(change(box, fixed(0, 7)), change(laptop, fixed(0, 8)))
    listed, deleted = scores(box)
    assert scores(laptop) == (listed, deleted) and {listed[1]["Tavi"], deleted[2]["Tavi"]} == {7, 8}
    exchange(correct(box, RestoreGame(2)), laptop)
    assert list(scores(laptop)[0].values()) == [deleted[2]] and champions(box)["Tavi"] == (1, 1)


def test_an_undone_result_travels_and_the_game_stays_one(box, laptop):
    third = change(copy_of(box, "third"), fixed(0, 9))
    send(change(box, lambda game: replace(game, turns=game.turns[:1])), laptop)
    assert champions(laptop) == {} and list(whole_games(laptop)) == [1]
    assert FIXED_TWICE in exchange(third, laptop)


def test_copies_that_were_played_on_separately_are_two_games(tmp_path):
    start = store_of(tmp_path / "start", [UNDER_WAY])
    one, other = (change(copy_of(start, f"{n}"), lambda g, n=n: played(g, n)) for n in (1, 5))
    correct(start, Rename("Oru", "Ora"))
    for number, order in enumerate(permutations((start, one, other))):
        for source in order:
            send(source, tmp_path / f"all-{number}")
        assert champions(tmp_path / f"all-{number}") == {"Tavi": (1, 2), "Ora": (1, 2)}


def test_a_latecomer_in_one_copy_is_not_the_latecomer_in_the_other(tmp_path):
    def joined(name):
        return lambda game: game.with_table(game.table.joined(after="P2", name=name))

    box = store_of(tmp_path / "box", [UNDER_WAY])
    laptop = change(copy_of(box, "laptop"), joined("Uma"))
    send(correct(laptop, Rename("Uma", None)), change(box, joined("Vik")))
    assert [each.game.table.name("P3") for each in whole_games(box).values()] == ["Vik", "P3"]


def test_a_correction_does_not_hit_whoever_took_the_seat_before_play_began(tmp_path):
    box = store_of(tmp_path / "box", [replace(UNDER_WAY, turns=())])
    laptop = correct(copy_of(box, "laptop"), Rename("Tavi", None))
    send(laptop, change(box, lambda game: replace(game, table=table_of("Uma", "Oru"))))
    assert scores(box)[0] == {1: {"Uma": 0, "Oru": 0}}


def test_deleting_an_unfinished_copy_leaves_the_game_that_was_finished_elsewhere(tmp_path):
    box = store_of(tmp_path / "box", [UNDER_WAY])
    laptop = correct(copy_of(box, "laptop"), DeleteGame(1))
    exchange(laptop, change(box, lambda game: played(game, 1)))
    assert scores(box) == ({1: {"Tavi": 3, "Oru": 1}}, {2: {"Tavi": 3, "Oru": 0}})


@pytest.mark.parametrize(
    "put_away",
    [
        lambda laptop: correct(laptop, DeleteGame(1)),
        lambda laptop: change(laptop, lambda game: replace(game, closed=True)),
    ],
    ids=["deleted", "closed"],
)
@pytest.mark.parametrize("game", [UNDER_WAY, Game(Mode.CASUAL, table_of("Tavi", "Oru"))])
def test_a_box_does_not_start_in_a_game_that_an_import_has_put_away(tmp_path, game, put_away):
    box = store_of(tmp_path / "box", [game])
    send(put_away(copy_of(box, "laptop")), box)
    with opened(box) as store:
        assert store.load().current_game is None


def test_the_report_counts_deleted_games_apart(box, tmp_path):
    theirs = store_of(tmp_path / "theirs", [decided(Uma=2, Vik=1), decided(Uma=1, Vik=2)])
    done = run("import", correct(theirs, DeleteGame(1)), "--state", box)
    assert done.stdout == f"Added 1 game to {box}.\nAdded among the deleted games: 1.\n"
    assert send(theirs, box) == ["Already here: 1.", "Left out, as deleted here: 1."]


def test_a_game_that_was_called_off_here_and_played_there_arrives(tmp_path):
    box = store_of(tmp_path / "box", [replace(UNDER_WAY, turns=())])
    laptop = change(copy_of(box, "laptop"), lambda game: played(game, 3, 1))
    exchange(change(box, lambda game: replace(game, closed=True, called_off=True)), laptop)
    assert scores(box) == scores(laptop) == ({1: {"Tavi": 3, "Oru": 1}}, {})


@pytest.mark.parametrize(("kept", "names"), [([], ("Ora",)), ([decided(Oru=1, Uma=0)], ("Oru",))])
def test_a_remembered_name_follows_a_rename_once_no_game_has_it(box, laptop, kept, names):
    with database.writing(store_of(box, kept) / FILE) as tables:
        tables.box = replace(tables.box, names=("Oru",))
    send(correct(laptop, Rename("Oru", "Ora")), box)
    assert read_contents(box).box.names == names


def test_a_discarded_game_is_a_deleted_one_but_its_people_can_start_again(box):
    under_way = replace(UNDER_WAY, table=table_of("Uma", "Vik"))
    change(store_of(box, [under_way]), lambda game: replace(game, closed=True))
    assert (list(whole_games(box)), list(scores(box)[1])) == ([1], [2])
    assert archive.history(box)[0].earlier_group.name("P1") == "Uma"
    assert "discarded" in run("export", 2, "--state", box).stdout


def test_a_backup_in_an_empty_store_gives_the_same_store(box, tmp_path):
    def everything(folder):
        with opened(folder) as store:
            found = store.load()
        history = archive.history(folder)[0]
        return (
            history.listed,
            history.deleted,
            history.season,
            found.preferences.names,
            found.earlier_group,
        )

    store_of(box, [decided(Trial=2, Dummy=1), decided(Asha=1, Imran=2, Kofi=0), None])
    send(store_of(tmp_path / "theirs", [decided(Uma=2, Vik=1)]), box)
    with opened(box) as store:
        corrections = (DeleteGame(2), NewSeason(), Rename("Kofi", None))
        store.load()
        store.stage(remembering("Imran", "Nobody yet", corrections=corrections))
        store.commit()
    run("backup", tmp_path / "games.ekbox", "--state", box)
    send(tmp_path / "games.ekbox", tmp_path / "new")
    assert everything(tmp_path / "new") == everything(box)
    assert everything(box)[-1].people == ("P1", "P2") and list(scores(box)[0]) == [4, 3, 1]


def test_a_folder_of_backups_is_imported_but_for_a_bad_one(box, tmp_path):
    (games := tmp_path / "games").mkdir()
    run(
        "backup",
        games / "backup-9.ekbox",
        "--state",
        store_of(tmp_path / "old", [decided(Uma=2, Vik=1)]),
    )
    run("backup", games / "backup-10.ekbox", "--state", box)
    for name in ("backup-11.ekbox", "champions.txt", "._backup-9.ekbox"):
        (games / name).write_text("junk")
    done = run("import", games, "--state", tmp_path / "new")
    assert (done.returncode, done.stdout[:13], done.stderr.count("left out")) == (
        0,
        "Added 2 games",
        1,
    )
    assert scores(tmp_path / "new")[0] == {1: {"Tavi": 3, "Oru": 1}, 2: {"Uma": 2, "Vik": 1}}


def zipped(folder):
    with zipfile.ZipFile(folder / FILE, "w") as file:
        file.writestr("backup-1.ekbox", "")


@pytest.mark.parametrize(
    ("harm", "words"),
    [
        (zipped, "Unpack it"),
        (lambda folder: (folder / FILE).write_text("junk"), "not an ekbox backup"),
        (lambda folder: (folder / FILE).unlink(), "holds no games"),
        (lambda folder: spoil(folder, "plays"), "Save what is whole with `ekbox backup"),
        (lambda folder: sql(folder, "PRAGMA user_version = 99"), "newer ekbox"),
        (shutil.rmtree, "no file or folder"),
    ],
)
def test_a_bad_file_is_named_and_changes_nothing(box, laptop, harm, words):
    harm(laptop)
    before = files_in(box)
    done = run("import", laptop, "--state", box)
    assert (done.returncode, words in done.stderr, files_in(box)) == (2, True, before)


@pytest.mark.parametrize(
    ("statement", "is_damage"),
    [("UPDATE box SET checksum = 0", True), ("PRAGMA user_version = 99", False)],
)
def test_a_store_that_is_damaged_or_newer_takes_no_import(box, laptop, statement, is_damage):
    sql(box, statement)
    before = files_in(box)
    done = run("import", laptop, "--state", box)
    assert (done.returncode, files_in(box), "to repair it" in done.stderr) == (1, before, is_damage)


def test_an_import_repairs_a_game_whose_turns_are_damaged(box, laptop):
    spoil(box, "plays")
    assert send(laptop, box) == ["Repaired: 1."] and whole_games(box) == whole_games(laptop)


def test_an_import_that_is_cut_anywhere_is_all_or_nothing(box, laptop, tmp_path):
    store_of(correct(laptop, Rename("Oru", None)), [decided(Uma=2, Vik=1)])
    before = scores(box)
    cuts = cuts_during(lambda: send(laptop, box), box, tmp_path)
    assert {[before, scores(laptop)].index(scores(cut)) for cut in cuts} == {0, 1}


def test_imported_games_go_by_their_dates_and_those_played_here_by_number(tmp_path):
    theirs = store_of(tmp_path / "theirs", [decided(Uma=2, Vik=1)])
    box = store_of(tmp_path / "box", [decided(Tavi=3, Oru=1)])
    send(store_of(theirs, [decided(Uma=1, Vik=2)]), box)
    assert list(scores(store_of(box, [decided(Tavi=1, Oru=3)]))[0]) == [4, 3, 1, 2]


@pytest.mark.parametrize("is_running", [False, True])
def test_the_game_on_winner_follows_an_import(make_host, box, laptop, is_running):
    correct(change(laptop, fixed(1, 9)), Rename("Oru", "Ora"))
    host = make_host(state=box)
    send(laptop, box)
    host.wait(2) if is_running else host.unplug()
    assert (host["screen"], host["winners"], host["faults"]) == ("winner", ["Ora"], [])
    host.wait(4)
    host.more("Fix a turn")
    host.tap("next")
    host.tap("correct")
    host.tap("next")
    assert scores(box) == ({1: {"Ora": 10, "Tavi": 3}}, {})
    send(correct(laptop, DeleteGame(1)), box)
    host.wait(2) if is_running else host.unplug()
    assert host["screen"] == "home"


def test_a_fix_that_is_under_way_during_an_import_loses_neither(make_host, box, laptop):
    host = make_host(state=box)
    host.more("Fix a turn")
    host.tap("next")
    send(change(laptop, fixed(1, 9)), box)
    host.tap("correct")
    host.tap("next")
    listed, deleted = scores(box)
    assert {listed[1]["Oru"], deleted[2]["Oru"]} == {2, 9} and host["totals"] == listed[1]


def test_a_turn_in_progress_is_not_lost_to_a_copy_that_went_on_elsewhere(make_host, tmp_path):
    box = store_of(tmp_path / "box", [UNDER_WAY])
    laptop = change(copy_of(box, "laptop"), lambda g: played(g, 9))
    host = make_host(state=box)
    host.tap("next")
    host.tap("correct", 2)
    send(laptop, box)
    host.wait(1)
    host.unplug()
    assert (host["screen"], host["turn"]["correct"], len(whole_games(box))) == ("paused", 2, 2)


def test_a_forgotten_person_leaves_the_lists_of_a_running_box(make_host, tmp_path):
    host = make_host(state=tmp_path / "box")
    host.choose("Casual", "Choose names")
    for name in ("Tavi", "Oru", "Nilo"):
        host.choose("Add a name")
        host.type(f"{name}\n")
    host.choose("Done")
    host.more("End game")
    send(correct(copy_of(host.folder, "laptop"), Rename("Oru", None)), host.folder)
    host.wait(2)
    host.more("People")
    assert host.labels() == ["Nilo", "Tavi"]
    host.tap("misread", 2)
    host.choose("Individual", "Same people")
    assert list(host["totals"]) == ["Tavi", "Nilo"]


@pytest.fixture
def finished_twice(tmp_path):
    """Two stores, each of which chose to finish its copy of one game."""
    box = store_of(tmp_path / "box", [replace(decided(Tavi=3, Oru=1), last_round=None)])
    return [change(each, Game.ending_with_this_round) for each in (copy_of(box, "laptop"), box)]


def test_copies_with_the_same_turns_and_result_are_one_game(finished_twice):
    laptop, box = finished_twice
    assert exchange(laptop, box) == ["Already here: 1."]
    assert scores(box) == scores(laptop) == ({1: {"Tavi": 3, "Oru": 1}}, {})
    assert list(whole_games(store_of(box, [UNDER_WAY]))) == [1, 2]


@pytest.mark.parametrize("have_met", [False, True])
def test_such_copies_stay_one_game_through_a_fix_and_a_rename(finished_twice, have_met):
    laptop, box = finished_twice
    if have_met:
        exchange(laptop, box)
    exchange(correct(laptop, Rename("Oru", "Ora")), change(box, fixed(1, 9)))
    assert scores(box) == scores(laptop) == ({1: {"Tavi": 3, "Ora": 9}}, {})


def test_the_same_scores_by_other_people_are_another_game(tmp_path):
    box = store_of(tmp_path / "box", [replace(UNDER_WAY, turns=())])
    laptop = change(copy_of(box, "laptop"), lambda g: replace(g, table=table_of("Uma", "Vik")))
    exchange(*(change(each, lambda game: played(game, 3, 1)) for each in (box, laptop)))
    assert champions(box).keys() == {"Tavi", "Oru", "Uma", "Vik"}


def test_the_report_names_who_was_renamed_and_who_was_forgotten(box, laptop):
    report = send(correct(laptop, Rename("Tavi", "Uma"), Rename("Oru", None)), box)
    assert report[-2:] == ["Renamed: Tavi is now Uma.", "Forgotten: Oru."]


@pytest.mark.parametrize("damaged", [0, 1])
def test_a_game_finished_twice_counts_once_even_if_one_copy_s_turns_are_lost(
    finished_twice, tmp_path, damaged
):
    spoil(finished_twice[damaged], "plays")
    for folder in finished_twice:
        send(backed_up(folder, f"{folder.name}.ekbox"), tmp_path / "new")
    assert champions(tmp_path / "new") == {"Tavi": (1, 1), "Oru": (0, 1)}

"""`ekbox restore`, the backups that an import leaves, Undo's corrections, and Forget's reach."""

import os
import shlex

import pytest
from msgspec.structs import replace

from ekbox.game.game import Game
from ekbox.game.history import DeleteGame, NewSeason, Rename, RestoreGame, TakeBack
from ekbox.game.table import Mode
from ekbox.store import archive, forgetting, place
from ekbox.store.backup import AUTOMATIC_BACKUPS, read_contents
from ekbox.store.errors import Unavailable
from ekbox.ui.progress import Bookmark, Snapshot
from tests.store.stores import (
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
    restore,
    run,
    scores,
    send,
    spoil,
    store_of,
    table_of,
    whole_games,
)

UNBEGUN = Game(Mode.INDIVIDUAL, table_of("Tavi", "Oru"), last_round=1)
MISTAKES = {
    "merge": lambda folder: correct(folder, Rename("Tavita", "Tavi")),
    "deletion": lambda folder: correct(folder, DeleteGame(1)),
    "season": lambda folder: correct(folder, NewSeason()),
    "fix": lambda folder: change(folder, fixed(1, 9)),
    "undone result": lambda folder: change(folder, lambda g: replace(g, turns=g.turns[:1])),
    "forget": lambda folder: correct(folder, Rename("Tavi", None)),
}


@pytest.fixture
def box(tmp_path):
    return store_of(tmp_path / "box", [decided(Tavi=3, Oru=1), decided(Tavita=2, Oru=1)])


def outlook(folder):
    return scores(folder)[0], champions(folder), archive.history(folder)[0].season


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_restore_undoes_a_mistake_for_good_and_travels(box, mistake):
    before = outlook(box)
    file = backed_up(box)
    mistaken = copy_of(MISTAKES[mistake](box), "mistaken")
    assert outlook(box) != before
    restore(file, box)
    assert outlook(box) == before
    assert send(mistaken, box) == ["Already here: 2."]
    send(box, mistaken)
    assert outlook(mistaken) == outlook(box) == before


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_restore_on_a_laptop_that_never_saw_the_mistake_undoes_all_but_a_forget(
    box, tmp_path, mistake
):
    before = outlook(box)
    file = backed_up(box)
    mistaken = outlook(MISTAKES[mistake](box))
    restore(file, tmp_path / "laptop")
    send(tmp_path / "laptop", box)
    assert outlook(box) == (mistaken if mistake == "forget" else before)


@pytest.mark.parametrize("correction", MISTAKES)
def test_what_is_done_after_a_restore_beats_it(box, tmp_path, correction):
    restore(backed_up(box), laptop := tmp_path / "laptop")
    after = outlook(MISTAKES[correction](box))
    send(laptop, box)
    assert (outlook(box), 3 in scores(box)[1]) == (after, False)


def test_a_restore_says_what_it_changed_and_leaves_later_games(box):
    file = backed_up(box)
    correct(change(box, fixed(1, 9)), Rename("Tavita", "Tavi"), DeleteGame(1), NewSeason())
    store_of(box, [decided(Uma=2, Vik=1)])
    assert restore(file, box) == [
        "With their turns put back: 1.",
        "With a person renamed: 1.",
        "No longer deleted: 1.",
        "Moved to another season: 2.",
        "Renamed: Tavi is now Tavita.",
        "The present season is now number 1.",
    ]
    assert list(scores(box)[0]) == [3, 2, 1] and champions(box)["Uma"] == (1, 1)
    assert restore(file, box) == ["Already as they were: 2."]
    assert len(forgetting.automatic_backups(box)) == 1


def test_a_restore_takes_an_unfinished_game_back_but_does_not_wipe_one_that_had_not_begun(box):
    unbegun = backed_up(store_of(box, [UNBEGUN]), "unbegun.ekbox")
    under_way = backed_up(change(box, lambda game: played(game, 5)), "under-way.ekbox")
    restore(unbegun, change(box, lambda game: played(game, 4)))
    assert scores(box)[0][3] == {"Tavi": 5, "Oru": 4}
    restore(under_way, box)
    assert (scores(box)[0][3], len(whole_games(box))) == ({"Tavi": 5, "Oru": 0}, 3)


def test_a_restore_puts_back_the_fix_that_stood(box):
    laptop = copy_of(box, "laptop")
    before = outlook(change(box, fixed(0, 7)))
    send(change(laptop, fixed(0, 8)), box)
    assert scores(box)[0][2]["Tavita"] == 8
    restore(forgetting.automatic_backups(box)[-1], box)
    assert (outlook(box), scores(box)[1]) == (before, {})


def test_a_restore_takes_one_backup_and_not_a_folder_of_them(box, tmp_path):
    for name in ("a.ekbox", "b.ekbox"):
        backed_up(box, name)
    done = run("restore", tmp_path, "--state", box)
    assert (done.returncode, "Choose one: b.ekbox, a.ekbox" in done.stderr) == (2, True)


def test_a_running_box_follows_a_restore(make_host, box):
    file = backed_up(box)
    host = make_host(state=change(box, fixed(1, 9)))
    restore(file, box)
    host.wait(2)
    assert (host["winners"], host["faults"]) == (["Tavita"], [])


def test_a_restore_that_is_cut_anywhere_is_all_or_nothing_and_has_its_backup(box, tmp_path):
    file = backed_up(box)
    restored = outlook(box)
    mistaken = outlook(MISTAKES["merge"](box))
    cuts = cuts_during(lambda: restore(file, box), box, tmp_path)
    assert {[mistaken, restored].index(outlook(cut)) for cut in cuts} == {0, 1}
    for cut in cuts:
        if outlook(cut) == restored:
            restore(forgetting.automatic_backups(cut)[-1], cut)
            assert outlook(cut) == mistaken


@pytest.mark.parametrize("mistake", MISTAKES)
def test_an_import_that_changes_a_game_prints_the_command_that_goes_back(tmp_path, mistake):
    box = store_of(tmp_path / "our box", [decided(Tavi=3, Oru=1), decided(Tavita=2, Oru=1)])
    before = outlook(box)
    report = run("import", MISTAKES[mistake](copy_of(box, "other")), "--state", box).stdout
    assert outlook(box) != before and f"{box / 'backups' / 'before-1.ekbox'}\n" in report
    program, *arguments = shlex.split(report.partition("To go back:")[2])
    assert (program, run(*arguments).returncode, outlook(box)) == ("ekbox", 0, before)


def test_an_import_that_only_adds_games_writes_no_backup(box):
    done = run("import", store_of(copy_of(box, "other"), [decided(Uma=2, Vik=1)]), "--state", box)
    assert done.stdout == f"Added 1 game to {box}.\nAlready here: 2.\n"
    assert not (box / "backups").exists()


def test_only_the_last_few_backups_are_kept_and_the_owner_s_are_left(box):
    other = copy_of(box, "other")
    (box / "backups").mkdir()
    (box / "backups" / "before-diwali.ekbox").touch()
    for score in range(3, 14):
        send(change(other, fixed(0, score)), box)
    kept = [forgetting.number_of(file) for file in forgetting.automatic_backups(box)]
    assert kept == [7, 8, 9, 10, 11] and len(list(box.glob("backups/*"))) == AUTOMATIC_BACKUPS + 1


def test_an_import_whose_backup_cannot_be_written_changes_nothing(box):
    other = MISTAKES["merge"](copy_of(box, "other"))
    (box / "backups").write_text("in the way")
    before = files_in(box)
    done = run("import", other, "--state", box)
    assert (done.returncode, "Nothing was changed" in done.stderr) == (1, True)
    assert files_in(box) == before


def test_the_backup_of_a_damaged_store_can_be_restored(box):
    other = MISTAKES["merge"](copy_of(box, "other"))
    spoil(box, "spare_facts")
    send(other, box)
    restore(forgetting.automatic_backups(box)[-1], box)
    assert "Tavita" in champions(box)


@pytest.mark.parametrize("correction", [Rename("Tavita", "Tavi"), DeleteGame(1), NewSeason()])
def test_undo_travels_to_a_store_that_imported_the_correction(box, correction):
    before = outlook(box)
    with opened(box) as store:
        store.stage(corrected := replace(store.load(), corrections=(correction,)))
        store.commit()
        other = copy_of(box, "other")
        store.stage(replace(corrected, corrections=(correction, TakeBack())))
        assert archive.history(box, store.pending)[0].champions[0].wins == 1
        store.commit()
    assert outlook(other) != before
    send(box, other)
    assert outlook(box) == outlook(other) == before


def test_undo_goes_back_through_several_corrections_but_not_past_a_forget(box):
    store_of(box, [None])
    corrections = (DeleteGame(1), Rename("Oru", None), Rename("Tavita", "Uma"), NewSeason())
    correct(box, *corrections, *[TakeBack()] * 4)
    assert outlook(box) == ({2: {"Tavita": 2, "P2": 1}}, {"Tavita": (1, 1)}, 1)


def test_undo_of_restoring_the_other_fix_swaps_them_back(box):
    laptop = copy_of(box, "laptop")
    send(change(laptop, fixed(0, 8)), change(box, fixed(0, 7)))
    before = scores(store_of(box, [None]))
    assert scores(correct(box, RestoreGame(3), TakeBack())) == before


def test_undo_of_a_rename_leaves_a_forget_that_was_imported_since(box):
    rename = Rename("Tavi", "Uma")
    with opened(store_of(box, [None])) as store:
        store.stage(replace(store.load(), corrections=(rename,)))
        store.commit()
        send(correct(copy_of(box, "other"), Rename("Uma", None)), box)
        store.stage(Snapshot(corrections=(rename, TakeBack())))
        store.commit()
    assert scores(box)[0][1] == {"P1": 3, "Oru": 1}


@pytest.mark.parametrize("is_disk_full", [False, True])
def test_going_back_to_a_serial_reopens_its_game_and_frees_the_next_number(tmp_path, is_disk_full):
    won = decided(Tavi=3, Oru=1)
    refixed = fixed(1, 9)(won)
    with opened(tmp_path) as store:
        for game, serial in ((won, 1), (None, 2), (UNBEGUN, 3), (won, 1), (refixed, 1)):
            store.stage(Snapshot(game, serial))
            if not is_disk_full:
                store.commit()
        store.stage(Snapshot(played(UNBEGUN, 4), 2))
        store.commit()
    assert scores(tmp_path) == ({1: {"Tavi": 3, "Oru": 9}, 2: {"Tavi": 4, "Oru": 0}}, {})


@pytest.mark.parametrize("turns", [(), (3,)])
def test_a_game_that_was_discarded_or_called_off_can_be_reopened(tmp_path, turns):
    game = played(UNBEGUN, *turns)
    with opened(tmp_path) as store:
        for each in (game, replace(game, closed=True, called_off=not turns), game):
            store.stage(Snapshot(each))
            store.commit()
        assert store.news is None
    assert [(each.id, each.game) for each in whole_games(tmp_path).values()] == [(1, game)]


def names_in(file):
    return repr(read_contents(file))


def test_a_forget_reaches_the_automatic_backups_under_any_earlier_name(box):
    owners = backed_up(box)
    send(correct(copy_of(box, "other"), Rename("Oru", "Ora")), box)
    (automatic,) = forgetting.automatic_backups(box)
    assert "Oru" in names_in(automatic)
    correct(box, Rename("Ora", None))
    assert "Oru" not in names_in(automatic) and "Oru" in names_in(owners)
    assert restore(automatic, box) == ["Already as they were: 2."]


def test_a_forget_leaves_the_way_back_from_one_that_was_imported(box):
    send(correct(copy_of(box, "other"), Rename("Tavi", None)), box)
    correct(box, Rename("Oru", None))
    restore(forgetting.automatic_backups(box)[0], box)
    assert champions(box) == {"Tavi": (1, 1), "Tavita": (1, 1)}


def test_a_name_that_is_no_longer_in_any_game_is_still_erased_from_the_backups(box):
    send(correct(copy_of(box, "other"), Rename("Tavi", "Uma")), box)
    correct(box, Rename("Tavi", None))
    assert "'Tavi'" not in names_in(forgetting.automatic_backups(box)[0])


def test_a_forget_that_did_not_reach_the_backups_does_so_at_the_next_start(box, monkeypatch):
    def refuse(file, tables):
        raise Unavailable("No space left on device")

    send(correct(copy_of(box, "other"), DeleteGame(1)), box)
    (automatic,) = forgetting.automatic_backups(box)
    with monkeypatch.context() as patch:
        patch.setattr("ekbox.store.database.replace_file", refuse)
        correct(box, Rename("Oru", None))
    assert "Oru" in names_in(automatic) and "Oru" not in names_in(box)
    correct(box)
    assert "Oru" not in names_in(automatic)


def test_a_card_s_backup_is_cleaned_of_a_name_in_no_game_and_keeps_its_own_games(box, tmp_path):
    setting_up = remembering("Nilo", "Tavi", bookmark=Bookmark("who_is_playing", (), ("Nilo",)))
    with opened(box) as store:
        store.load()
        store.stage(replace(setting_up, game_serial=1))
        store.commit()
    file = backed_up(store_of(copy_of(box, "fuller"), [decided(Uma=2, Vik=1)]))
    assert not forgetting.predates_a_forget(file, box)
    with opened(box) as store:
        store.load()
        store.stage(remembering("Tavi", corrections=(Rename("Nilo", None),)))
        store.commit()
    assert forgetting.predates_a_forget(file, box) and "Nilo" in names_in(file)
    forgetting.write_without_forgotten(file, box, file)
    assert not forgetting.predates_a_forget(file, box) and "Nilo" not in names_in(file)
    assert (len(read_contents(file).records), read_contents(file).box.names) == (3, ("Tavi",))


def test_a_second_forget_reaches_the_card_from_a_box_whose_clock_is_behind(box, monkeypatch):
    before = backed_up(box, "before.ekbox")
    laptop = correct(copy_of(box, "laptop"), Rename("Oru", None))
    restore(before, laptop)
    send(laptop, box)
    card = backed_up(box, "card.ekbox")
    monkeypatch.setattr("ekbox.store.store.now", lambda: 1000)
    correct(box, Rename("Oru", None))
    forgetting.write_without_forgotten(card, box, card)
    assert "Oru" not in names_in(card)


def test_a_name_also_leaves_a_game_that_only_the_card_s_backup_holds(box):
    file = backed_up(store_of(copy_of(box, "fuller"), [decided(Oru=2, Vik=1)]))
    forgetting.write_without_forgotten(file, correct(box, Rename("Oru", None)), file)
    assert "Oru" not in names_in(file) and "Vik" in names_in(file)


@pytest.mark.parametrize("is_own_store", [True, False])
def test_a_forget_on_a_laptop_reaches_its_copies_of_cards(box, tmp_path, monkeypatch, is_own_store):
    laptop = store_of(tmp_path / "laptop", [decided(Uma=2, Vik=1)])
    monkeypatch.setattr(place, "own_folder", lambda: laptop if is_own_store else tmp_path)
    monkeypatch.setattr(place, "card_copies", lambda: tmp_path / "cards")
    (card := tmp_path / "cards" / "one").mkdir(parents=True)
    file = backed_up(box).rename(card / "backup-1.ekbox")
    os.utime(card, (5, 5))
    correct(laptop, Rename("Oru", None))
    assert ("Oru" in names_in(file), "Tavita" in names_in(file)) == (not is_own_store, True)
    assert card.stat().st_mtime == 5


def test_restoring_and_opening_a_discarded_game_at_once_leaves_one_game(tmp_path):
    change(store_of(tmp_path, [played(UNBEGUN, 3)]), lambda game: replace(game, closed=True))
    stored = archive.history(tmp_path)[0].whole_game(1)
    game = replace(stored.game, closed=False)
    with opened(tmp_path) as store:
        store.load()
        store.stage(Snapshot(game, 1, corrections=(RestoreGame(1), replace(stored, game=game))))
        store.commit()
    assert scores(tmp_path) == ({1: {"Tavi": 3, "Oru": 0}}, {})

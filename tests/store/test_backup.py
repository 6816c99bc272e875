"""A backup holds everything, and never takes the place of anything that the store lacks."""

import pytest

from ekbox.game.history import DeleteGame, NewSeason, Rename
from ekbox.store.backup import covers, read_contents
from tests.store.stores import (
    FILE,
    champions,
    change,
    copy_of,
    correct,
    cuts_during,
    decided,
    fixed,
    many_games,
    opened,
    played,
    remembering,
    run,
    scores,
    send,
    spoil,
    store_of,
)

CHANGES = [
    lambda folder: store_of(folder, [decided(Uma=1, Vik=2)]),
    lambda folder: change(folder, fixed(0, 1)),
    lambda folder: change(folder, lambda game: played(game, 1)),
    lambda folder: correct(folder, Rename("Asha", None)),
    lambda folder: correct(folder, DeleteGame(1)),
    lambda folder: correct(folder, NewSeason()),
]


@pytest.fixture
def box(tmp_path):
    return store_of(tmp_path / "box", many_games(3))


@pytest.fixture
def file(tmp_path):
    (tmp_path / "stick").mkdir()
    return tmp_path / "stick" / "games.ekbox"


def back_up(folder, file):
    return run("backup", file, "--state", folder)


@pytest.mark.parametrize("make_change", CHANGES)
def test_a_backup_is_replaced_only_by_a_store_that_has_all_of_it(box, file, make_change):
    laptop = copy_of(box, "laptop")
    assert back_up(box, file).stdout == f"Backed up 3 games to {file}.\n"
    make_change(box)
    assert covers(box, file) and not covers(file, box)
    assert back_up(box, file).returncode == 0
    before = file.read_bytes()
    refusal = back_up(laptop, file)
    assert (refusal.returncode, file.read_bytes()) == (2, before)
    assert "Import that file first" in refusal.stderr
    send(file, laptop)
    assert back_up(laptop, file).returncode == 0 and scores(laptop) == scores(box)


def test_a_store_that_has_lost_turns_does_not_replace_the_backup_that_has_them(box, file, tmp_path):
    back_up(box, file)
    spoil(box, "plays", "number = 1")
    assert back_up(box, file).returncode == 2
    report = back_up(box, tmp_path / "rest.ekbox").stdout
    assert "2 games" in report and "left out: 1. Their final results kept: 1." in report
    send(tmp_path / "rest.ekbox", tmp_path / "new")
    assert champions(tmp_path / "new") == champions(box) != {}


@pytest.mark.parametrize("order", [("old", "new"), ("new", "old")])
def test_a_forgotten_name_leaves_the_next_backup_and_no_older_one_brings_it_back(tmp_path, order):
    old = tmp_path / "old"
    new = tmp_path / "new"
    with opened(box := tmp_path / "box") as store:
        game = decided(Tavi=3, Oru=1)
        store.stage(remembering("Oru", "Tavi", current_game=game))
        store.commit()
        back_up(box, old)
        back_up(box, new)
        store.stage(remembering("Tavi", game_serial=1, corrections=(Rename("Oru", None),)))
        store.commit()
    assert back_up(box, new).returncode == 0
    for name in order:
        send(tmp_path / name, box)
        send(tmp_path / name, tmp_path / "empty")
    held = [repr(read_contents(each)) for each in (old, new, box, tmp_path / "empty")]
    assert ["Oru" in each for each in held] == [True, False, False, False]
    assert all("Tavi" in each for each in held) and not covers(old, new)


def test_a_disk_that_fails_is_the_machine_s_fault_and_not_the_file_s(box, file):
    (file.parent / f".{file.name}.0.partial").mkdir()
    (file.parent / FILE).mkdir()
    for done in (back_up(box, file), run("import", file.parent, "--state", box)):
        assert (done.returncode, done.stderr.startswith("ekbox: Cannot")) == (1, True)
    assert not covers(box, file) and not covers(file, box)


def test_a_backup_may_not_take_the_name_of_any_store_s_own_file(box, file):
    assert back_up(box, file.parent / FILE).returncode == 0
    assert "store's own file" in back_up(box, file.parent / FILE).stderr


def test_what_is_not_a_whole_backup_is_never_replaced(box, file):
    back_up(box, file)
    for content in (file.read_bytes()[:-4096], b"notes", (box / FILE).read_bytes()):
        file.write_bytes(content)
        assert (back_up(box, file).returncode, file.read_bytes()) == (2, content)
    for path in (box / FILE, box / f"{FILE}-journal", file.parent, file.parent / "none" / "b"):
        assert back_up(box, path).returncode == 2


def test_a_backup_that_is_cut_anywhere_leaves_the_old_one_or_the_new(box, file, tmp_path):
    back_up(box, file)
    store_of(box, [decided(Uma=1, Vik=2)])
    old = file.read_bytes()
    cuts = cuts_during(lambda: back_up(box, file), file.parent, tmp_path)
    assert {(cut / file.name).read_bytes() for cut in cuts} == {old, file.read_bytes()}
    for cut in cuts:
        back_up(box, cut / file.name)
        assert [each.name for each in cut.iterdir()] == [file.name]

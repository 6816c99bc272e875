"""The backups on the card, made and imported by the real commands on a staging folder."""

import io
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from ekbox import cli
from ekbox.store import archive
from firmware.installer.backups import import_waiting, leave_backup
from firmware.installer.tree import Tree

GAME = Path(__file__).parents[1] / "games/individual.txt"
SET_UP = "choose Individual\nchoose No names\nchoose 4\n"
TURN = "wait 1\ntap next\ntap correct\nwait 63\ntap next\n"


def python(*arguments):
    return subprocess.run([sys.executable, *arguments], capture_output=True)


def giving(files, status=0):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as zipped:
        for name, content in files.items():
            zipped.writestr(name, content)
    return lambda *_: subprocess.CompletedProcess((), status, packed.getvalue(), b"the reason")


@pytest.fixture
def tree(card):
    return Tree(card.root)


@pytest.fixture
def folder(card):
    return card.root / "boot/firmware/ekbox"


def games(folder):
    return {file.name: file.read_bytes() for file in (folder / "games").iterdir()}


@pytest.mark.slow
def test_a_game_goes_out_on_the_card_and_comes_back_in(card, tree, folder):
    state = card.root / "var/lib/ekbox"
    assert cli.main(["play", str(GAME), "--state", str(state)]) == 0
    leave_backup(tree, python)
    assert set(games(folder)) == {"backup-1.ekbox", "champions.txt", "game-1.png"}
    Image.open(folder / "games/game-1.png").verify()
    assert not (folder / "log.txt").exists()

    shutil.rmtree(state)
    state.mkdir()
    card.put("boot/firmware/ekbox/import/notes.txt", "not a backup")
    card.put("boot/firmware/ekbox/import/._backup-1.ekbox", "from macOS")
    card.put("boot/firmware/ekbox/imported/backup-1.ekbox", "an earlier one")
    shutil.copy(folder / "games/backup-1.ekbox", folder / "import")
    import_waiting(tree, python)
    assert len(archive.history(state)[0].games) == 1
    assert [file.name for file in (folder / "import").iterdir()] == ["._backup-1.ekbox"]
    assert (folder / "imported/2-backup-1.ekbox").exists()
    assert (folder / "not-imported/notes.txt").exists()
    log = (folder / "log.txt").read_text()
    assert "Added 1 game" in log and "not an ekbox backup" in log


def play(card, lines):
    script = card.root / "script.txt"
    script.write_text(lines)
    assert cli.main(["play", str(script), "--state", str(card.root / "var/lib/ekbox")]) == 0


def backups(folder):
    return sorted(file.name for file in folder.glob("games/*.ekbox"))


def test_a_backup_is_written_only_when_the_games_have_changed(card, tree, folder):
    (card.root / "var/lib/ekbox").mkdir(parents=True)
    leave_backup(tree, python)
    assert not folder.exists()
    play(card, SET_UP + TURN)
    leave_backup(tree, python)
    before = card.snapshot()
    leave_backup(tree, python)
    assert backups(folder) == ["backup-1.ekbox"] and card.snapshot() == before


@pytest.mark.slow
def test_a_backup_is_removed_only_when_a_later_one_holds_all_of_it(card, tree, folder):
    play(card, SET_UP + TURN)
    leave_backup(tree, python)
    shutil.rmtree(card.root / "var/lib/ekbox")
    card.put("boot/firmware/ekbox/games/backup-8.ekbox", "torn, or from a later version")
    for lines in (SET_UP + TURN, TURN, TURN):
        play(card, lines)
        leave_backup(tree, python)
    assert backups(folder) == [f"backup-{number}.ekbox" for number in (1, 10, 11, 8)]
    assert "the box lacks: backup-1.ekbox, backup-8.ekbox" in (folder / "log.txt").read_text()


def test_an_import_that_the_box_cannot_take_waits_for_the_next_start(card, tree, folder):
    card.put("boot/firmware/ekbox/import/games.ekbox", "a backup")
    import_waiting(tree, lambda *_: subprocess.CompletedProcess((), 1, b"", b"disk full"))
    assert (folder / "import/games.ekbox").exists()
    assert "tried again at the next start. disk full" in (folder / "log.txt").read_text()


def test_one_bad_file_costs_only_itself(card, tree, folder):
    names = ["Zo?.ekbox", os.fsdecode(b"Zo\xeb.ekbox"), "a" * 249 + ".ekbox", "bad", "z.ekbox"]
    for name in names:
        card.put(f"boot/firmware/ekbox/import/{name}", "a backup")
    (folder / "not-imported").write_text("in the way")

    def importing(*words):
        return subprocess.CompletedProcess((), 2 * (words[3].name == "bad"), b"", b"")

    import_waiting(tree, importing)
    moved = {file.name for file in (folder / "imported").iterdir()}
    assert moved == {"Zo_.ekbox", "2-Zo_.ekbox", "a" * 194 + ".ekbox", "z.ekbox"}
    assert "bad could not be moved" in (folder / "log.txt").read_text()


def test_old_pictures_go_and_the_owners_files_stay(card, tree, folder):
    for name in ("game-1.png", "champions.txt", "diwali.png"):
        card.put(f"boot/firmware/ekbox/games/{name}", "old")
    new = {"champions.txt": b"Asha", "game-2.png": b"new"}
    leave_backup(tree, giving({"backup.ekbox": "a", "../stray.txt": "", **new}))
    assert games(folder) == {"backup-1.ekbox": b"a", "diwali.png": b"old", **new}
    assert not (folder / "stray.txt").exists()


def test_a_failed_backup_keeps_the_last_one_and_is_logged(tree, folder):
    leave_backup(tree, giving({"backup.ekbox": "a", "game-1.png": "b"}))
    before = games(folder)
    leave_backup(tree, giving({}, status=1))
    assert games(folder) == before
    assert "Earlier ones are kept. the reason" in (folder / "log.txt").read_text()


def test_a_failed_picture_does_not_cost_the_backup(tree, folder):
    leave_backup(tree, giving({"backup.ekbox": "a"}, status=1))
    assert games(folder) == {"backup-1.ekbox": b"a"}
    assert "not every picture. the reason" in (folder / "log.txt").read_text()


def test_a_write_that_fails_keeps_the_last_backups(tree, folder, monkeypatch):
    for content in "ab":
        leave_backup(tree, giving({"backup.ekbox": content}))
    before = games(folder)
    monkeypatch.setattr(os, "fsync", lambda _: os.close(-1))
    leave_backup(tree, giving({"backup.ekbox": "c"}))
    assert games(folder) == before

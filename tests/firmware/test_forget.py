"""A Forget on the box reaches the card's backups and pictures, and costs no game."""

import io
import os
import runpy
import shutil
import sqlite3
import subprocess
import sys
import zlib
from contextlib import closing, redirect_stderr, redirect_stdout, suppress
from itertools import count
from unittest.mock import patch

import pytest

from ekbox import cli
from firmware.installer import FIRMWARE
from firmware.installer.backups import import_waiting, leave_backup
from firmware.installer.tree import Tree


def python(program, *arguments):
    """Run one of the service's commands in this process, which saves a second each time."""
    out = io.TextIOWrapper(io.BytesIO(), write_through=True)
    err = io.StringIO()
    words = [*map(str, arguments)]
    with redirect_stdout(out), redirect_stderr(err), patch.object(sys, "argv", [program, *words]):
        try:
            if program == "-m":
                sys.exit(cli.main(words[1:]))
            runpy.run_path(str(program), run_name="__main__")
        except SystemExit as ended:
            status = ended.code
    return subprocess.CompletedProcess((), status, out.buffer.getvalue(), err.getvalue().encode())


def seat(*names):
    typed = [f"choose Add a name\ntype {name}\nhold next" for name in names]
    return ["choose Individual", "choose Choose names", *typed]


class Box:
    def __init__(self, card):
        self.tree = Tree(card.root)
        self.state = card.root / "var/lib/ekbox"
        self.folder = card.root / "boot/firmware/ekbox"

    def press(self, *lines):
        script = self.tree.root / "script.txt"
        script.write_text("\n".join(["wait 1", *lines, "wait 2"]))
        assert cli.main(["play", str(script), "--state", str(self.state)]) == 0

    def play(self, *names):
        turns = [f"wait 1\ntap next\ntap correct {cards}\nwait 63\ntap next" for cards in (2, 1)]
        ending = ["choose Finish game", "wait 6", "choose New game"]
        self.press(*seat(*names), "choose Done", *turns, *ending)

    def forget(self, name):
        self.press("tap misread", "choose People", f"choose {name}", "choose Forget", "choose Yes")

    def power_off(self):
        leave_backup(self.tree, python)

    def backups(self):
        return sorted(self.folder.glob("games/*.ekbox"))

    def results(self):
        files = (file for file in self.folder.glob("games/*") if file.suffix != ".ekbox")
        return {file.name: file.read_bytes() for file in files}

    def files_with(self, name):
        files = [*self.backups(), *self.folder.rglob("*.txt")]
        return [file.name for file in files if name.encode() in unpacked(file)]


def unpacked(file):
    """A file's bytes, followed by those of each compressed row that it holds."""
    content = file.read_bytes()
    if file.suffix == ".ekbox":
        with closing(sqlite3.connect(file)) as database:
            for (table,) in database.execute("SELECT name FROM sqlite_master WHERE type='table'"):
                for row in database.execute(f"SELECT * FROM {table}").fetchall():
                    for cell, start in ((cell, start) for cell in row for start in (0, 4)):
                        with suppress(zlib.error, TypeError):
                            content += zlib.decompressobj().decompress(cell[start:])
    return content


@pytest.fixture
def box(card):
    return Box(card)


def test_the_name_leaves_both_backups_and_the_results_and_nothing_is_written_after(box, card):
    for names in (("Meera", "Al"), ("Bo", "Cy")):
        box.play(*names)
        box.power_off()
    assert box.files_with("Meera") == ["backup-1.ekbox", "backup-2.ekbox", "champions.txt"]
    picture = box.results()["game-1.png"]
    box.forget("Meera")
    box.power_off()
    assert box.files_with("Meera") == []
    assert box.files_with("Cy") == ["backup-3.ekbox", "backup-4.ekbox", "champions.txt"]
    assert box.results()["game-1.png"] != picture
    before = card.snapshot()
    box.power_off()
    assert card.snapshot() == before


@pytest.mark.slow
def test_a_name_that_was_in_no_game_goes_too(box):
    box.play("Al", "Bo")
    box.press(*seat("Meera"), "tap misread", "tap misread", "tap misread")
    box.power_off()
    assert box.files_with("Meera") == ["backup-1.ekbox"]
    box.forget("Meera")
    box.power_off()
    assert box.files_with("Meera") == []
    assert len(box.backups()) == 2


@pytest.mark.slow
def test_a_game_that_only_a_backup_holds_survives_a_cut_at_any_point(box, tmp_path, monkeypatch):
    box.play("Meera", "Al")
    first_game = shutil.copytree(box.state, tmp_path / "first game")
    box.play("Yan", "Zed")
    box.power_off()
    shutil.rmtree(box.state)
    shutil.copytree(first_game, box.state)
    box.play("Bo", "Cy")
    box.power_off()
    box.forget("Meera")
    before = shutil.copytree(box.folder, tmp_path / "before")
    answer = python(FIRMWARE / "files/keepsakes.py", box.state, *box.backups())

    class PowerCut(BaseException):
        pass

    def cut_at(last):
        syncs = count()

        def sync(_):
            if next(syncs) == last:
                raise PowerCut

        return sync

    for last in count():
        shutil.rmtree(box.folder)
        shutil.copytree(before, box.folder)
        with monkeypatch.context() as cutting, suppress(PowerCut):
            cutting.setattr(os, "fsync", cut_at(last))
            leave_backup(box.tree, lambda *_: answer)
            break
        assert box.files_with("Zed")
    assert last > 10
    assert box.files_with("Meera") == []
    [kept] = box.files_with("Zed")
    assert f"the box lacks: {kept}." in (box.folder / "log.txt").read_text().split("* ")[-1]


def test_an_import_that_changes_a_game_is_backed_up_first_and_logs_no_name(box, card, tmp_path):
    box.play("Meera", "Al")
    laptop = Box(card)
    laptop.state = shutil.copytree(box.state, tmp_path / "laptop")
    laptop.forget("Meera")
    (box.folder / "import").mkdir(parents=True)
    waiting = box.folder / "import/from-laptop-backup-1.ekbox"
    assert cli.main(["backup", str(waiting), "--state", str(laptop.state)]) == 0
    import_waiting(box.tree, python)
    assert list(box.state.glob("backups/*.ekbox"))
    assert list(box.folder.rglob("*.ekbox")) == []
    log = (box.folder / "log.txt").read_text()
    assert "from-laptop-backup-1.ekbox is imported." in log
    assert "forgotten" in log
    assert "Meera" not in log
    assert "ekbox restore" not in log

"""A whole install over an earlier version. The machine is a folder, and runs no commands."""

import os
import signal
import sys
import sysconfig
import time
import zipfile
from contextlib import nullcontext
from importlib.util import find_spec

import pytest

from ekbox.config.overlays import held_pins
from firmware.installer.cli import main
from firmware.installer.machine import Machine
from firmware.installer.tree import Tree

FROM_THE_SYSTEM = {"lgpio", "spidev"}


class FakeMachine(Machine):
    trial = None
    new_version_runs = True

    def unfit(self):
        return None

    def alongside(self, *command):
        return nullcontext()

    def run(self, *command):
        if "venv" in command:
            (command[-1] / "bin").mkdir()
        elif "-c" in command:
            modules = set(command[-1].removeprefix("import ").split(", ")) - FROM_THE_SYSTEM
            assert all(map(find_spec, modules))

    def ask(self, *command):
        if command == ("systemctl", "start", "ekbox-trial.service"):
            locate = self.tree.locate
            self.trial = (
                locate("/run/systemd/system/ekbox-trial.service").read_text(),
                locate("/opt/ekbox/current").readlink().name,
                locate("/var/lib/ekbox-trial/ekbox.sqlite3").read_text(),
            )
        has_died = command[1:] == ("is-active", "ekbox-trial.service") and not self.new_version_runs
        return None if has_died else "an answer"


@pytest.fixture
def upgrade(card, tmp_path, monkeypatch):
    for module, name in ((time, "sleep"), (os, "sync"), (os, "umask"), (signal, "signal")):
        monkeypatch.setattr(module, name, lambda *_: None)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    card.put("opt/ekbox/releases/old/bin/ekbox", "")
    card.put("var/lib/ekbox/ekbox.sqlite3", "the games")
    (card.root / "opt/ekbox/current").symlink_to(card.root / "opt/ekbox/releases/old")
    (card.root / "run/systemd/system").mkdir(parents=True)
    (wheels := tmp_path / "bundle" / sysconfig.get_python_version()).mkdir(parents=True)
    (wheels.parent / "ekbox.yaml").touch()
    with zipfile.ZipFile(wheels / "part-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("part.py", "")
    return lambda pi: main(["--bundle", str(wheels.parent)], pi)


def test_the_new_version_is_tried_on_a_copy_of_the_games_before_it_takes_over(card, upgrade):
    pi = FakeMachine(Tree(card.root), is_root=True)
    assert upgrade(pi) == 0
    [new] = (card.root / "opt/ekbox/releases").iterdir()
    unit, in_use, games = pi.trial
    assert f"ExecStart={new}/bin/ekbox run" in unit and "StateDirectory=ekbox-trial" in unit
    assert (in_use, games) == ("old", "the games")
    assert (card.root / "opt/ekbox/current").readlink() == new
    assert not (card.root / "var/lib/ekbox-trial").exists()


def test_a_version_that_fails_its_trial_leaves_the_old_one_in_use(card, upgrade, capsys):
    pi = FakeMachine(Tree(card.root), is_root=True)
    pi.new_version_runs = False
    assert upgrade(pi) == 1
    assert "The new version did not run" in capsys.readouterr().err
    assert [each.name for each in (card.root / "opt/ekbox/releases").iterdir()] == ["old"]
    assert (card.root / "opt/ekbox/current").readlink().name == "old"
    assert not card.units.exists()


def test_a_pirate_audio_from_an_earlier_version_gets_the_line_that_frees_its_screens_pin(
    card, upgrade, capsys
):
    card.settings.write_text("build: pirate-audio\n")
    card.config.write_text("# ekbox begin\ndtparam=spi=on\ndtoverlay=hifiberry-dac\n# ekbox end\n")
    assert 9 in held_pins(card.boot_lines())
    assert upgrade(FakeMachine(Tree(card.root), is_root=True)) == 0
    assert 9 not in held_pins(card.boot_lines())
    assert "Reboot to finish" in capsys.readouterr().out

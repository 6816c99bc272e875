"""Mistakes on the command line, and the statuses that a script can rely on."""

import os
import signal
import subprocess
import sys
from argparse import Namespace
from types import SimpleNamespace

import pytest

from ekbox.cli import main
from ekbox.commands import bench, history, pi, run
from ekbox.config.settings import Settings
from ekbox.daemon import display
from ekbox.hardware.mock.clock import VirtualClock
from ekbox.hardware.mock.rig import Rig
from ekbox.oled.layouts import render
from tests.host import Host


@pytest.mark.parametrize("number", ["one", "1.5", "1" * 16])
def test_what_is_no_game_s_number_is_refused(tmp_path, capsys, number):
    with pytest.raises(SystemExit) as ended:
        main(["export", number, "--state", str(tmp_path)])
    assert ended.value.code == 2 and "is not a number from the list" in capsys.readouterr().err


def test_ctrl_c_ends_a_command_with_the_shell_s_status_and_no_traceback(monkeypatch, capsys):
    def interrupted(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(history, "games", interrupted)
    assert (main(["games"]), *capsys.readouterr()) == (130, "", "")


def test_a_script_cannot_play_on_the_store_of_a_running_box(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("ekbox.store.store.LOCK_SECONDS", 0)
    (tmp_path / "script").write_text("show")
    with Host(tmp_path):
        assert main(["play", str(tmp_path / "script"), "--state", str(tmp_path)]) == 1
    assert str(tmp_path) in capsys.readouterr().err


@pytest.mark.skipif(sys.platform == "win32", reason="its pipes fail in another way")
def test_a_reader_that_has_seen_enough_ends_it_with_the_shell_s_status_and_no_words():
    reading, writing = os.pipe()
    os.close(reading)
    environment = {**os.environ, "PYTHONUNBUFFERED": ""}
    command = [sys.executable, "-m", "ekbox", "--help"]
    result = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, env=environment)
    os.close(writing)
    assert (result.returncode, result.stderr) == (141, b"")


@pytest.mark.parametrize("line", ["--vers", "games --stat .", "", "tv"])
def test_a_command_and_its_flags_are_given_in_full(line):
    with pytest.raises(SystemExit) as ended:
        main(line.split())
    assert ended.value.code == 2


@pytest.mark.parametrize(
    ("platform", "group", "status", "words"),
    [
        ("darwin", "start", 1, "Linux only"),
        ("win32", "start", 1, "Linux only"),
        ("linux", "saves", 2, "python -m benchmarks --only saves"),
        ("linux", "speed", 2, "start, memory, cpu, press, minute, alarm"),
    ],
)
def test_a_benchmark_that_cannot_run_says_what_can(
    monkeypatch, capsys, platform, group, status, words
):
    monkeypatch.setattr(bench, "sys", SimpleNamespace(platform=platform))
    assert main(["bench", "--only", group]) == status and words in capsys.readouterr().err


def test_a_pi_s_own_config_is_read_if_it_is_there_and_no_other_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(pi, "APPLIANCE_CONFIG", own := tmp_path / "ekbox.yaml")
    assert pi.box_config(Namespace(config=None)) is None
    own.touch()
    assert [pi.box_config(Namespace(config=each)) for each in (None, tmp_path)] == [own, tmp_path]


@pytest.mark.parametrize(("flags", "promises_backup"), [([], False), (["--card-backup"], True)])
def test_run_powers_off_by_its_file_and_ends_on_a_signal(
    tmp_path, monkeypatch, flags, promises_backup
):
    (config := tmp_path / "ekbox.yaml").write_text("sound: {speaker: no}")
    rig = Rig(Settings(), clock := VirtualClock())
    handlers = {}
    views = []

    def host():
        for button in ("pass", "next", "correct", "next"):  # "Power off", and "Yes"
            for down in (True, False):
                clock.sleep(0.5)
                rig.set_button(button, down=down)
        clock.sleep(1)
        handlers[signal.SIGTERM]()

    monkeypatch.setattr("ekbox.hardware.mock.rig.Rig", lambda *_: rig)
    monkeypatch.setattr(run, "tune_interpreter", lambda: None)
    monkeypatch.setattr(signal, "signal", handlers.__setitem__)
    monkeypatch.setattr(display, "render", lambda view: views.append(view) or render(view))
    clock.spawn("host", host)
    places = ["--state", tmp_path, "--config", config, "--power-off-file", tmp_path / "off"]
    assert main(["run", "--mock", *map(str, places), *flags]) == 0
    assert (tmp_path / "off").exists() and (tmp_path / "last-good-config.yaml").exists()
    assert ("backup" in str(views[-1].body)) is promises_backup

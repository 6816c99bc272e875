"""`ekbox run --mock` as systemd would run it."""

import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from ekbox.cli import main

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="speaks systemd's protocol")


@pytest.fixture
def runtime(tmp_path_factory):
    return tmp_path_factory.mktemp("run")


@pytest.fixture
def service(tmp_path, runtime):
    with (
        tempfile.TemporaryDirectory() as short,  # a socket's path has a small limit
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd,
    ):
        systemd.bind(f"{short}/notify")
        systemd.settimeout(60)
        environment = {**os.environ, "NOTIFY_SOCKET": f"{short}/notify", "WATCHDOG_USEC": "30000"}
        environment["RUNTIME_DIRECTORY"] = str(runtime)
        command = [sys.executable, "-m", "ekbox", "run", "--mock", "--state", tmp_path]
        with subprocess.Popen(command, env=environment) as process:
            try:
                assert systemd.recv(99) == b"READY=1"
                yield process, systemd
            finally:
                process.kill()


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_it_feeds_the_watchdog_and_ends_on_a_signal(service, tmp_path, number):
    process, systemd = service
    assert [systemd.recv(99) for _ in range(3)] == [b"STATUS=home", b"WATCHDOG=1", b"WATCHDOG=1"]
    process.send_signal(number)
    assert process.wait(60) == 0
    assert [file.name for file in tmp_path.iterdir()] == ["lock"]


@pytest.mark.slow
def test_it_leaves_the_parts_state_in_the_folder_that_systemd_gives_it(service, runtime):
    _, systemd = service
    for _ in range(6000):  # the watchdog's messages come 10 ms apart
        if (runtime / "status.json").exists():
            break
        systemd.recv(99)
    screen = json.loads((runtime / "status.json").read_bytes())["parts"][0]
    assert (screen["name"], screen["state"]) == ("screen", "works")


STUCK_SPEAKER = """
import atexit, os, signal, sys, threading
from ekbox import cli
from ekbox.hardware.speaker import Mixer

def open_for_ever(*_):
    lock = threading.Lock()
    lock.acquire()
    atexit.register(lock.acquire)
    os.kill(os.getpid(), signal.SIGTERM)
    lock.acquire()

Mixer.open = open_for_ever
sys.exit(cli.main())
"""


def test_it_ends_though_the_sound_card_is_stuck_while_it_opens(tmp_path):
    command = [sys.executable, "-c", STUCK_SPEAKER, "run", "--mock", "--state", tmp_path]
    assert subprocess.run(command, timeout=60).returncode == 0


@pytest.mark.slow
def test_a_second_daemon_is_refused(service, tmp_path, capsys):
    assert main(["run", "--mock", "--state", str(tmp_path)]) == 1
    assert "Another ekbox" in capsys.readouterr().err


@pytest.mark.skipif(Path("/proc/device-tree/model").exists(), reason="this may be a Pi")
def test_off_a_pi_it_points_to_the_simulator(tmp_path, capsys):
    assert main(["run", "--state", str(tmp_path)]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert "ekbox sim" in line


def test_stopping_in_mid_alarm_leaves_silence_and_darkness(host):
    host.individual().tap("next")
    host.wait(host["remaining"] + 0.05)
    levels = []
    host.rig.pins.watchers[12] = lambda level, hertz: levels.append(level)
    host.daemon.stop()
    host.wait(0)
    assert (levels, host["panel"], host.daemon.has_stopped) == ([0], "dark", True)
    assert not host.daemon.has_stuck_worker


def test_a_hung_panel_does_not_keep_it_from_stopping(host):
    host.fault("oled-hang")
    host.tap("next")
    began = host.clock.now()
    host.daemon.stop()
    host.wait(0.59)
    assert not host.daemon.has_stopped
    host.daemon.join()
    assert (host.daemon.has_stopped, host.daemon.has_stuck_worker) == (True, True)
    assert host.clock.now() == pytest.approx(began + 0.6)

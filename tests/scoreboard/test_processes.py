"""The socket between a box and its scoreboard, and `ekbox tv` as a process."""

import contextlib
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest
from PIL import Image

from ekbox.cli import main
from ekbox.daemon.scoreboard import MOST_READERS, Server, feed_of
from ekbox.scoreboard.picture import picture
from ekbox.scoreboard.receiver import Receiver
from ekbox.scoreboard.value import NO_BOX, Scoreboard, encode
from ekbox.ui.views import Phase
from tests.host import counts
from tests.scoreboard.tables import TABLES, board_of, played, seat

pytestmark = pytest.mark.skipif(not hasattr(socket, "AF_UNIX"), reason="needs Unix sockets")
PATIENCE = 60


@pytest.fixture
def path():
    with tempfile.TemporaryDirectory() as folder:  # a socket's path must be short
        yield Path(folder) / "tv.sock"


@pytest.fixture
def at_exit():
    with contextlib.ExitStack() as stack:
        yield stack


def until(condition):
    give_up = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.01)


def catches_up(host, receiver):
    until(lambda: host.wait(0) or receiver.receive(0.05) == board_of(host))


@pytest.mark.slow
def test_a_reader_that_hangs_holds_up_nobody_and_then_skips_to_the_present(host, path, at_exit):
    feed = feed_of(host.daemon)
    at_exit.callback(Server(feed, path).close)
    seat(host, played(TABLES["fifteen"], 451))
    hung = Receiver(path)
    lively = Receiver(path)
    for receiver in (hung, lively):
        at_exit.callback(receiver.close)
        catches_up(host, receiver)
    host.tap("next")
    for _ in range(150):  # far more than a socket holds
        host.blip("correct", 0.3)
        catches_up(host, lively)
    assert host["turn"] == counts(150)
    catches_up(host, hung)


def test_readers_that_come_and_go_do_not_pile_up(host, path, at_exit):
    feed = feed_of(host.daemon)
    at_exit.callback(Server(feed, path).close)
    receivers = [Receiver(path) for _ in range(MOST_READERS + 1)]
    for receiver in receivers:
        catches_up(host, receiver)
    until(lambda: receivers[0].receive(0.01) == NO_BOX)
    for receiver in receivers:
        receiver.close()
    until(lambda: host.tap("next") or not feed.is_watched)


def test_only_a_dead_socket_is_replaced(host, path):
    feed = feed_of(host.daemon)
    with socket.socket(socket.AF_UNIX) as killed:
        killed.bind(str(path))
    with contextlib.closing(Server(feed, path)), pytest.raises(OSError, match="in use"):
        Server(feed, path)
    path.write_text("notes")
    with pytest.raises(FileExistsError):
        Server(feed, path)
    assert path.read_text() == "notes"


@pytest.mark.parametrize("nonsense", [b"hello\n", b"\xff\n", b'{"phase": "of a later release"}\n'])
def test_nonsense_on_the_socket_counts_as_no_box(path, at_exit, nonsense):
    listener = at_exit.enter_context(socket.socket(socket.AF_UNIX))
    listener.bind(str(path))
    listener.listen()
    receiver = Receiver(path)
    assert receiver.receive(0) is None
    at_exit.enter_context(listener.accept()[0]).sendall(nonsense)
    assert receiver.receive(0.01) == NO_BOX


def start(at_exit, *arguments, **options):
    process = subprocess.Popen([sys.executable, "-m", "ekbox", *map(str, arguments)], **options)
    at_exit.enter_context(process)
    at_exit.callback(process.kill)
    return process


@pytest.mark.slow
def test_the_scoreboard_outlives_the_box_and_feeds_its_watchdog(path, at_exit, monkeypatch):
    device = path.with_name("fb")
    size = (640, 480)
    notify = path.with_name("notify")
    device.write_bytes(bytes(640 * 480 * 4))
    systemd = at_exit.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
    systemd.bind(str(notify))
    systemd.settimeout(PATIENCE)
    where = ("--scoreboard", path, "--device", device, "--geometry", "640x480x32")
    with monkeypatch.context() as patch:
        patch.setenv("NOTIFY_SOCKET", str(notify))
        patch.setenv("WATCHDOG_USEC", "3000000")
        tv = start(at_exit, "tv", *where)

    def comes_to_show(board):
        wanted = picture(board, size)
        until(lambda: Image.frombytes("RGB", size, device.read_bytes(), "raw", "BGRX") == wanted)

    for _ in range(2):
        comes_to_show(NO_BOX)
        box = start(at_exit, "run", "--mock", "--state", path.parent, "--scoreboard", path)
        comes_to_show(Scoreboard(Phase.HOME))
        box.kill()
    assert (systemd.recv(64), systemd.recv(64)) == (b"READY=1", b"WATCHDOG=1")
    tv.send_signal(signal.SIGTERM)
    assert tv.wait(PATIENCE) == 0 and not any(device.read_bytes())


def test_a_box_that_cannot_make_its_socket_says_so_and_runs(path, at_exit):
    where = ("--state", path.parent, "--scoreboard", path / "no such folder")
    box = start(at_exit, "run", "--mock", *where, stderr=subprocess.PIPE, text=True)
    assert any("No scoreboard at" in line for line in box.stderr)
    box.terminate()
    assert box.wait(PATIENCE) == 0


def test_tv_no_draws_nothing(ekbox, path):
    config = path.with_name("ekbox.yaml")
    device = path.with_name("fb")
    config.write_text("tv: no")
    device.touch()
    where = ("--scoreboard", path, "--device", device, "--geometry", "640x480x32")
    assert ekbox("tv", *where, "--config", config).returncode == 0
    assert device.read_bytes() == b""


@pytest.mark.parametrize(
    ("geometry", "words"), [("big", "such as"), ("640x480x24", "16 or 32"), ("9x9x16", "320x240")]
)
def test_a_bad_geometry_is_explained(capsys, path, geometry, words):
    where = ("--scoreboard", str(path), "--device", str(path.parent / "fb"))
    assert main(["tv", *where, "--geometry", geometry]) == 2
    assert words in capsys.readouterr().err


def test_a_scoreboard_that_comes_in_pieces_is_shown_once_it_is_whole(path, at_exit):
    listener = at_exit.enter_context(socket.socket(socket.AF_UNIX))
    listener.bind(str(path))
    listener.listen()
    at_exit.callback((receiver := Receiver(path)).close)
    receiver.receive(0)
    box = at_exit.enter_context(listener.accept()[0])
    line = encode(Scoreboard(Phase.HOME))
    received = []
    for piece in (line[:9], line[9:], line + encode(Scoreboard(Phase.CASUAL)) + line[:9]):
        box.sendall(piece)
        received.append(receiver.receive(PATIENCE))
    assert received == [None, Scoreboard(Phase.HOME), Scoreboard(Phase.CASUAL)]

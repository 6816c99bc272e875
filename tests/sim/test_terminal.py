import os
import subprocess
import sys

import pytest

from ekbox.api import play
from ekbox.sim.terminal import Terminal
from tests.host import counts


def test_the_terminal_takes_taps_and_holds(host, capsys):
    terminal = Terminal(host.rig, host.daemon)
    for key in (*"ncnnncmM", "\x1b[6~", "\x1b[5~", "N"):
        terminal.type(key)
        host.wait(1)
    assert (host["screen"], host["turn"]) == ("paused", counts(2, 1))
    assert "M Undo" in capsys.readouterr().out
    terminal.type("m")
    host.wait(1)
    capsys.readouterr()
    terminal.draw()
    assert capsys.readouterr().out.endswith("q quit\x1b[J\n")  # a list has no Undo


def test_one_key_pauses_in_the_terminal(host):
    host.individual().tap("next")
    Terminal(host.rig, host.daemon).type("b")
    host.wait(1)
    assert host["screen"] == "paused"


def test_the_terminal_holds_back_the_winner(host, capsys):
    terminal = Terminal(host.rig, host.daemon)

    def drawn_after(*scores):
        host.turns(*scores)
        host.choose("Finish game")
        pictures = []
        for _ in range(2):
            terminal.draw()
            pictures.append(capsys.readouterr().out)
            host.wait(3)
        return pictures

    host.individual(2)
    first = drawn_after(2, 1)
    host.choose("Play again")
    second = drawn_after(1, 2)
    assert first[0] == second[0] != "" and first[1] != second[1]


def test_an_escape_sequence_is_one_key_and_the_game_after_it_is_saved(ekbox, tmp_path):
    delete = "\x1b[3~"
    control_right = "\x1b[1;5C"
    keys = f"{delete}{control_right}npnn"
    assert ekbox("sim", "--terminal", "--state", tmp_path, stdin=keys).returncode == 0
    (shown,) = play("show", state=tmp_path)
    assert (shown["screen"], shown["mode"]) == ("ready", "individual")
    assert list(shown["totals"]) == ["P1", "P2", "P3", "P4"]


def test_arrows_and_escape_work_a_list(host):
    terminal = Terminal(host.rig, host.daemon)
    for key in ("\x1b[B", "\x1bOB", "\x1b[A", "n", "\x1b"):
        terminal.type(key)
        host.wait(1)
    assert (host["screen"], host["selected"]) == ("home", "Team Play")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_real_terminal_gives_each_key_at_once_and_is_left_as_it_was(tmp_path):
    import termios

    keyboard, terminal = os.openpty()
    before = termios.tcgetattr(terminal)
    command = [sys.executable, "-m", "ekbox", "sim", "--terminal", "--state", tmp_path]
    with subprocess.Popen(command, stdin=terminal, stdout=terminal) as box:
        shown = b""
        while b"q quit" not in shown:
            shown += os.read(keyboard, 1 << 16)
        os.write(keyboard, b"q")  # with no Enter
        while not shown.endswith(b"\x1b[?25h\x1b[?1049l"):
            shown += os.read(keyboard, 1 << 16)
    assert (box.returncode, termios.tcgetattr(terminal)) == (0, before)
    assert shown.startswith(b"\x1b[?1049h\x1b[?25l")
    os.close(keyboard)
    os.close(terminal)

import json
import subprocess
import sys

import pytest
from PIL import Image

from ekbox.api import ScriptError, play


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("jump", "no command"),
        ("tap green", "no button"),
        ("tap next -1", "whole number"),
        ("wait nan", "seconds"),
        ("wait -1", "seconds"),
        ("wait", "wait SECONDS"),
        ("show me", "should read"),
        ("fault gremlins", "oled-missing"),
        ("snap no/such/folder.png", "cannot save"),
    ],
)
def test_nonsense_is_refused_with_its_line(line, words):
    with pytest.raises(ScriptError, match=f"line 3: .*{words}"):
        play(f"# a comment\n\n{line}")


def test_the_command_ends_with_status_2_after_what_it_had_shown(ekbox):
    result = ekbox("play", "-", stdin="show\nwobble\nshow\n")
    assert (result.returncode, json.loads(result.stdout)["time"]) == (2, 0)
    assert "line 2" in result.stderr


def test_a_script_from_notepad_and_a_snap(ekbox, tmp_path):
    script = tmp_path / "game.txt"
    script.write_bytes(f"TAP\tNext # go\r\nsnap {tmp_path}/My Snap.png\r\nshow".encode("utf-16"))
    assert json.loads(ekbox("play", script).stdout)["screen"] == "players"
    with Image.open(tmp_path / "My Snap.png") as snap:
        assert snap.size == (128, 64) and snap.getbbox()


def test_standard_input_is_answered_line_by_line():
    command = [sys.executable, "-m", "ekbox", "play", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as box:
        for screen in ("players", "ready"):
            print("tap next\nshow", file=box.stdin, flush=True)
            assert json.loads(box.stdout.readline())["screen"] == screen
    assert box.returncode == 0


def test_only_a_state_folder_keeps_a_game_between_runs(tmp_path):
    for state, screen in ((None, "home"), (tmp_path, "ready")):
        play("tap next 2", state=state)
        assert play("show", state=state)[0]["screen"] == screen

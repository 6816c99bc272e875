import json

import pytest
from PIL import Image

from ekbox.api import ScriptError, play
from ekbox.cli import main
from ekbox.sim import script

SEATED = "choose Individual\nchoose No names\nchoose 2\n"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("jump", "no command"),
        ("edition 2", "no command"),
        ("tap green", "no button"),
        ("tap next -1", "whole number"),
        ("wait nan", "seconds"),
        ("wait -1", "seconds"),
        ("wait", "wait SECONDS"),
        ("show me", "should read"),
        ("fault gremlins", "oled-missing"),
        ("snap no/such/folder.png", "cannot save"),
        ("choose", "choose LABEL"),
        ("type # nothing", "type TEXT"),
        ("type Asha", "takes no text"),
        ("tv", "tv FILE.png"),
        ("tv no/such/folder.png", "cannot save"),
        ("tv a.png big", "not a size"),
        ("tv a.png 0x0", "out of range"),
        ("tv a.png 99999x99999", "up to 4096x2160"),
    ],
)
def test_nonsense_is_refused_with_its_line(line, words):
    with pytest.raises(ScriptError, match=f"line 3: .*{words}"):
        play(f"# a comment\n\n{line}")


def test_the_command_ends_with_status_2_after_what_it_had_shown(ekbox):
    result = ekbox("play", "-", stdin="show\nwobble\nshow\n")
    assert (result.returncode, json.loads(result.stdout)["time"]) == (2, 0)
    assert "line 2" in result.stderr


def test_a_script_from_notepad_and_a_snap(capsys, tmp_path):
    script = tmp_path / "game.txt"
    script.write_bytes(f"TAP\tNext # go\r\nsnap {tmp_path}/My Snap.png\r\nshow".encode("utf-16"))
    assert main(["play", str(script)]) == 0
    assert json.loads(capsys.readouterr().out)["screen"] == "who"
    with Image.open(tmp_path / "My Snap.png") as snap:
        assert snap.size == (128, 64) and snap.getbbox()


@pytest.mark.parametrize(
    ("line", "file", "size"),
    [
        ("tv Room.png", "Room.png", (1920, 1080)),
        ("TV My Room.PNG 1024X768  # as old.png", "My Room.PNG", (1024, 768)),
        ('tv "Game #1.png" 1280 x 720', "Game #1.png", (1280, 720)),
    ],
)
def test_tv_saves_the_scoreboard(tmp_path, monkeypatch, line, file, size):
    monkeypatch.chdir(tmp_path)
    play(f"{SEATED}tap next\n{line}")
    with Image.open(file) as picture:
        assert (picture.format, picture.size) == ("PNG", size)


def test_tv_shows_the_game_as_it_is_and_leaves_it_alone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shown = play(f"{SEATED}tap next\ntv a.png 1024x768\ntap correct\ntv b.png 1024x768\nshow")
    assert shown == play(f"{SEATED}tap next\ntap correct\nshow")
    assert (tmp_path / "a.png").read_bytes() != (tmp_path / "b.png").read_bytes()


@pytest.mark.parametrize(
    ("lines", "name"),
    [
        ("type anu  # a comment", "Anu"),
        ("type McKay", "McKay"),
        ("type இனியா", "இனியா"),
        ('type "Team #1"  # a comment', "Team #1"),
        ('type Mary\ntype " Jane"', "Mary Jane"),
    ],
)
def test_type_spells_a_name(lines, name):
    spelling = f"{SEATED}hold next\nchoose Players\nchoose P1\nchoose Rename\nchoose Spell a name"
    (shown,) = play(f"{spelling}\n{lines}\nhold next\nshow")
    assert next(iter(shown["totals"])) == name


def test_only_a_state_folder_keeps_a_game_between_runs(tmp_path):
    for state, screen in ((None, "home"), (tmp_path, "ready")):
        play(SEATED, state=state)
        assert play("show", state=state)[0]["screen"] == screen


@pytest.mark.parametrize(
    ("line", "seconds"),
    [
        ("tap pass", 1),
        ("tap pass 3", 3),
        ("tap pass 0", 0),
        ("hold pass", 2),
        ("down pass", 0),
        ("wait 0", 0),
        ("wait 0.1234567", 0.123457),
        ("wait 604800", 604800),
    ],
)
def test_each_line_takes_its_documented_time(line, seconds):
    assert play(f"{line}\nshow")[0]["time"] == seconds


@pytest.mark.parametrize(
    ("config", "seconds"), [("", 0), ("build: case", 0.02), ("build: pirate-audio", 0.02)]
)
def test_the_first_line_finds_the_panel_lit_as_soon_as_it_can_be(tmp_path, config, seconds):
    (tmp_path / "a.yaml").write_text(config)
    (shown,) = play("show", config=tmp_path / "a.yaml")
    assert (shown["time"], shown["panel"], "Individual" in shown["text"]) == (seconds, "lit", True)


@pytest.mark.parametrize(("line", "down_for"), [("tap pass", 0.1), ("hold pass", 1)])
def test_a_tap_and_a_hold_keep_the_button_down_for_their_documented_time(host, line, down_for):
    edges = []
    host.rig.set_button = lambda button, down: edges.append((button, down, host.clock.now()))
    list(script.play(host, [line]))
    assert edges == [("pass", True, 0), ("pass", False, down_for)]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("wait 604800.5", "from 0 to 604800"),
        ("tap next 100001", "up to 100000"),
        ("type " + "x" * 3996, "limit of 4000"),
    ],
)
def test_a_line_just_past_a_limit_is_refused(line, words):
    with pytest.raises(ScriptError, match=words):
        play(line)


def test_a_line_of_4000_characters_may_have_a_comment_too():
    assert play(f"wait {'0' * 3994}1 # {'x' * 99}\nshow")[0]["time"] == 1


@pytest.mark.parametrize(
    ("count", "ending"), [(19, "'Add a name'"), (20, " and 1 more"), (25, " and 6 more")]
)
def test_a_long_list_of_what_is_offered_is_cut_short(tmp_path, count, ending):
    (tmp_path / "a.yaml").write_text(json.dumps({"names": [f"N{n}" for n in range(count)]}))
    with pytest.raises(ScriptError) as refusal:
        play("choose Individual\nchoose Choose names\nchoose Nobody", config=tmp_path / "a.yaml")
    assert str(refusal.value).endswith(ending) and str(refusal.value).count(", '") == 19


def test_show_has_every_field_outside_a_game():
    (shown,) = play("show")
    assert shown | {"text": []} == {
        **dict.fromkeys(("mode", "round", "answerer", "reader", "checker", "remaining", "turn")),
        **{"time": 0, "screen": "home", "selected": "Individual", "text": [], "panel": "lit"},
        **{
            "totals": {},
            "tiebreak": {},
            "winners": [],
            "prompts_used": 0,
            "cues": [],
            "faults": [],
        },
    }


def test_show_gives_times_to_the_microsecond():
    turn = "wait 0.1234567\ntap next\nwait 1\nshow\ndown correct\nwait 0.01\nshow"
    before, after = play(f"{SEATED}{turn}")
    assert after["cues"] == [
        {"at": pytest.approx(before["time"] + 0.001, abs=1e-9), "cue": "correct"}
    ]
    assert before["remaining"] - after["remaining"] == pytest.approx(0.01, abs=1e-9)


def test_a_fault_stays_until_it_is_mended():
    broken, mended = play("fault oled-missing\nwait 30\nshow\nmend oled-missing\nwait 30\nshow")
    assert (broken["text"], "Individual" in mended["text"]) == ([], True)

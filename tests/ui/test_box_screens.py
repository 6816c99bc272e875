"""The box's own screens: the rules, the sound, the power and the self-test."""

import pytest
from msgspec.structs import replace

from ekbox import __version__
from ekbox.terms import Button, Part
from ekbox.ui.checkup import Checkup, Finding
from ekbox.ui.views import Message, Number, Pattern
from tests.ui.driver import Driver, casual, players, teams


def test_the_rules_turn_both_ways_and_go_round():
    box = Driver().choose("Rules")
    assert (box.body.title, box.body.corner, len(box.body.lines)) == ("Points", "1 of 12", 3)
    buttons = ("pass", "pass", "correct", "next", "next")
    corners = [box.tap(button).body.corner for button in buttons]
    assert corners == ["12 of 12", "11 of 12", "12 of 12", "1 of 12", "2 of 12"]
    assert box.tap("misread").selected == "Rules"


@pytest.mark.parametrize(
    ("game", "true", "untrue"),
    [
        (players(), ("-1 to the reader", "extra turn"), ("team", "No clock")),
        (teams(2, 2), ("-1 to the team", "A teammate reads"), ("to the reader", "No clock")),
        (casual(), ("No clock",), ("+1", "-1", "points", "alarm", "checks", "team", "extra turn")),
    ],
)
def test_the_rules_are_those_of_the_game_in_play(game, true, untrue):
    box = Driver(game).more("This game", "Rules")
    text = " ".join(line for _ in range(12) for line in box.tap("next").body.lines)
    assert [words for words in (*true, "SAY", "DO", "BREAK") if words not in text] == []
    assert [words for words in untrue if words in text] == []


@pytest.mark.parametrize(("percent", "level"), [(0, 1), (14, 1), (46, 5), (84, 8), (100, 10)])
def test_the_volume_starts_at_the_nearest_tenth(percent, level):
    box = Driver(config={"volume": percent}).choose("Sound", "Volume")
    assert (box.body, box.hints) == (Number("Volume", level, "of 10"), ("+1", "-1", "Back", "OK"))


def test_each_step_of_the_volume_is_heard_but_only_ok_keeps_it():
    box = Driver().choose("Sound", "Volume")
    assert [box.tap("correct").controller.volume for _ in range(3)] == [90, 100, 10]
    assert (box.tap("pass").cues, box.controller.volume) == (("correct",), 100)
    assert (box.tap("misread").cues, box.controller.volume) == ((), 80)
    assert (box.choose("Volume", 9).cues, box.name, box.controller.volume) == ((), "sound", 90)


def test_home_shows_that_quiet_mode_is_on():
    box = Driver()
    assert box.body.title == "Ek Second"
    assert box.choose("Sound", "Quiet mode: off").cues == ()
    assert box.tap("misread").body.title == "Ek Second · quiet mode"
    assert box.choose("Sound", "Quiet mode: on").cues == ("correct",)


@pytest.mark.parametrize(
    ("leaves_backup", "patience", "last_words"),
    [(False, 30, "Plug in again to go on"), (True, 180, "Unplug once this is dark.")],
)
def test_play_resumes_if_the_power_does_not_go_off(leaves_backup, patience, last_words):
    box = Driver()
    if leaves_backup:
        box.controller.announce_backup()
    assert box.choose("Power off", "No").name == "home"
    body = box.choose("Power off", "Yes").body
    assert (*body.lines, *body.small_print)[-1] == last_words
    assert (box.tap("misread").at(patience - 0.1).name, box.at(patience).name) == ("off", "home")


def self_test(*presses, **checkup):
    """Goes past the pattern, and then presses these buttons. None lets a step time out."""
    box = Driver().choose("Self-test").at(4)
    box.controller.state = replace(box.state, checkup=Checkup(**checkup))
    for button in presses:
        box.tap(button) if button else box.at(10)
    return box


def problems(box):
    return [finding.problem for finding in box.screen.findings(box.state)]


def test_the_pattern_stays_for_four_seconds_whatever_is_pressed():
    box = Driver().choose("Self-test").tap("next")
    assert (box.at(3.9).body, box.at(4).body.headline) == (Pattern("Whole border?"), "CORRECT")


def test_each_button_is_asked_for_by_name_and_place_and_has_ten_seconds():
    box = self_test()
    for place, name in enumerate(("CORRECT", "PASS", "MISREAD", "NEXT"), start=1):
        where = f"{place} from the left"
        assert box.at(9.9).body == Message("Self-test: press", name, (f"Button {where}",))
        assert box.screen.instruction() == f"Press {name}, button {where}."
        box.at(10)
    assert (box.body.headline, box.cues) == ("Buzzer", ("test_buzzer",))


def test_a_sound_box_is_all_good():
    box = self_test(*Button, bounce=(0.0, 0.0024, 0.0126, 0.03))
    assert (box.cues, box.hints) == (("tick", "test_buzzer"), ("Yes", "No", "", ""))
    report = Message("Self-test", "All good", ("Bounce, ms: 0 2 13 30",), f"v{__version__}")
    assert (box.tap("correct").body, box.hints) == (report, ("", "", "", "Done"))
    assert box.tap("next").name == "home"


def test_the_report_waits_and_then_dims_and_sleeps_like_any_screen():
    box = self_test(*Button, "correct")
    assert (box.wait(200).view.dimmed, box.wait(800).view, box.name) == (True, None, "selftest")


@pytest.mark.parametrize(
    ("presses", "checkup", "found"),
    [
        (("correct", "pass", None, "next", "correct"), {}, ["MISREAD gave no press"]),
        ((*Button, "pass"), {}, ["Buzzer not heard"]),
        ((*Button, None), {}, ["Buzzer not heard"]),
        ((*Button, "misread"), {}, []),
        ((*Button, "correct"), {"stuck": (Button.NEXT,)}, ["NEXT is stuck"]),
        ((*Button, "correct"), {"bounce": (0, 0.031, 0, 0)}, ["PASS bounces badly"]),
        ((*Button, "correct", "correct"), {"has_speaker": True}, []),
        ((*Button, "pass", "correct"), {"has_speaker": True}, ["Buzzer not heard"]),
        ((*Button, "correct", "pass"), {"has_speaker": True}, ["Speaker not heard"]),
        (
            ("correct", None, "misread", "next", "pass"),
            {},
            ["PASS gave no press", "Buzzer not heard"],
        ),
        (
            ("pass", "correct", "misread", "next", "pass"),
            {},
            ["CORRECT is swapped", "PASS is swapped"],
        ),
    ],
)
def test_what_the_self_test_finds(presses, checkup, found):
    assert problems(self_test(*presses, **checkup)) == found


def test_a_speaker_is_tried_after_the_buzzer_and_is_optional():
    box = self_test(*Button, "correct", has_speaker=True)
    assert (box.body.headline, box.cues) == ("Speaker", ("test_speaker",))
    assert box.tap("pass").body.headline == "All good"


def test_a_bouncing_button_says_for_how_long():
    box = self_test(*Button, "correct", bounce=(0.9, 0, 0, 0))
    assert (box.body.headline, box.body.lines) == ("1 problem", ("Bounce, ms: 900 0 0 0",))
    assert (box.hints[:2], box.tap("correct").body.lines[0][:21]) == (
        ("↓", "↑"),
        "It rattled for 900 ms",
    )


def test_long_advice_is_shown_three_lines_to_a_page():
    lines = (
        "Exactly twenty-five wide.",
        "This is a little shorter",
        "a b c d e f g h i j k l m",
        "n",
    )
    finding = Finding(Part.SCREEN, "No OLED", " ".join(lines))
    box = self_test(*Button, "correct", findings=(finding,))
    assert box.tap("correct").body == Message("No OLED", lines=lines[:3])
    assert box.tap("correct").body == Message("No OLED", lines=lines[3:])
    assert box.tap("correct").body.headline == "1 problem"
    assert (box.tap("pass").body.lines, box.tap("misread").name) == (lines[3:], "home")

"""What the host's card and the guides tell people to press or type works on the real box."""

import re
import runpy

import pytest
from PIL import Image, ImageChops

from ekbox.config.builds import BUILDS
from ekbox.ui.screens.selftest import PATTERN_SECONDS
from hardware import tables
from hardware.paper import host_card_text as card
from tests.host import counts


@pytest.fixture
def box(make_host):
    return make_host("names: [Asha, Bilal, Chitra]")


def between_turns(box):
    box.teams(2, 3, rounds=2).turn(1)


def in_a_turn(box):
    between_turns(box)
    box.tap("next")
    box.tap("correct")


def after_the_alarm(box):
    between_turns(box)
    box.to_review(1, 1, 1)


def in_a_list(box):
    between_turns(box)
    box.more()


ROWS = {
    "Before a turn": between_turns,
    "In a turn": in_a_turn,
    "After the alarm": after_the_alarm,
    "In a list": in_a_list,
}


@pytest.mark.parametrize("row", card.PRESSES)
def test_the_bold_words_for_each_button_are_the_screens_own(box, row):
    ROWS[row](box)
    view = box.daemon.controller.view()
    for words, hint in zip(card.PRESSES[row], view.hints, strict=True):
        tap, _, hold = words.partition("Hold:")
        assert re.findall("<b>(.*?)</b>", tap) in ([], [hint.tap])
        assert re.findall("<b>(.*?)</b>", hold) in ([], [hint.hold])


@pytest.mark.parametrize("need", card.PATHS)
def test_each_path_under_more_can_be_followed(box, need):
    box.individual().turn(1)
    box.more(*("P2" if label == card.PERSON else label for label in card.PATHS[need]))
    assert box["screen"] != "more"


@pytest.mark.parametrize("need", card.PATHS_BEFORE_TEAM_PLAY)
def test_each_path_before_team_play_can_be_followed(box, need):
    box.teams(2, 3, rounds=2)
    box.more(*card.PATHS_BEFORE_TEAM_PLAY[need])
    assert box["screen"] != "more"


@pytest.mark.parametrize("need", card.PATHS_WHEN_PAUSED)
def test_each_path_from_a_paused_turn_can_be_followed(box, need):
    in_a_turn(box)
    box.hold("next")
    box.more(*card.PATHS_WHEN_PAUSED[need])
    assert box["screen"] != "more"


def test_holding_next_opens_more_in_casual(box):
    box.without_names("Casual", 3)
    box.hold("next")
    assert box["screen"] == "more"


def test_undo_takes_back_the_three_slips_that_the_card_names(box):
    box.individual().tap("next")
    box.tap("pass")
    box.undo()
    assert (box["screen"], box["turn"]["passed"]) == ("running", 0)
    box.undo()
    assert box["screen"] == "ready"
    box.turn(1)
    box.wait(1)
    box.undo()
    assert box["screen"] == "review"


def test_a_disputed_card_is_settled_after_the_alarm_or_scores_nothing(box):
    box.individual().tap("next")
    for _ in range(2):
        box.wait(2)
        box.tap("next")
    box.run_down_to(0.5)
    box.wait(3.5)
    box.tap("correct")
    assert box["turn"] == counts(correct=1, open=1)
    box.tap("next")
    assert sorted(box["totals"].values()) == [0, 0, 1]


def test_the_hosts_card_has_the_list_that_follows_the_mode(box):
    box.choose("Individual", "Choose names", "Asha", "Bilal", "Done")
    box.turns(2, 1)
    box.choose("Finish game")
    box.wait(10)
    box.choose("New game", "Individual")
    assert box.labels() == list(card.WHO)


def test_the_fit_tests_buttons_reach_the_border_and_come_back(box):
    box.choose("Self-test")  # with CORRECT and NEXT alone
    assert box.sees("Whole border?")
    assert PATTERN_SECONDS == 4
    box.wait(70)
    assert box.sees("problems")
    box.tap("next")
    assert box["screen"] == "home"


def test_the_guides_name_only_flags_and_builds_that_ekbox_card_has(ekbox):
    def flags(text):
        return set(re.findall(r"[ `](--[a-z][a-z0-9-]+)", text))

    text = " ".join(path.read_text(encoding="utf-8") for path in tables.guides())
    assert {"--i2c", "--buzzer-low"} <= flags(text) <= flags(ekbox("card", "--help").stdout)
    assert {"breadboard"} <= set(re.findall(r"--build ([a-z-]+)", text)) <= set(BUILDS)


@pytest.mark.parametrize("build", BUILDS)
def test_each_build_is_in_the_guides(build):
    """A ready-made board is in the table of boards, and any other build in the set-up guide."""
    is_ready_made = bool(BUILDS[build].printed)
    guide = "hardware/two-parts.md" if is_ready_made else "docs/setup.md"
    assert f"`{build}`" in (tables.FOLDER.parent / guide).read_text(encoding="utf-8")


@pytest.mark.slow
def test_the_square_screen_in_the_render_is_not_stale():
    pictures = tables.FOLDER.parent / "docs" / "pictures"
    drawn = runpy.run_path(str(pictures / "draw.py"))["square_screen"]()
    with Image.open(pictures / "running-square.png") as kept:
        levels = ImageChops.difference(kept, drawn).convert("L").histogram()
    # Another FreeType may round a few edges of the large digits differently.
    assert sum(levels[64:]) <= 40, "run `make screens`, then `bash hardware/build.sh pictures`"

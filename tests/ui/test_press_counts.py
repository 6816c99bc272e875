"""How many presses the common jobs take on the whole box. A hold counts as one."""

import pytest

from ekbox.store import archive
from tests.store.stores import scores


@pytest.fixture
def host(make_host):
    host = make_host("names: [Asha, Imran, Zoë, Kabir]")
    host.choose("Individual", "Choose names", "Asha", "Imran", "Zoë", "Done")
    return host


def press(host, *buttons, at_most):
    assert len(buttons) <= at_most
    for button in buttons:
        host.hold(button.split()[1]) if button.startswith("hold") else host.tap(button)


def test_a_wrong_button_takes_one(host):
    host.tap("next")
    host.tap("correct", 2)
    host.tap("pass")
    host.hold("misread")
    assert host["turn"] == {"correct": 2, "passed": 0, "misread": 0, "open": 0}
    assert host.sees("Undone: pass")
    assert "misread" not in host.cues()


def test_a_start_made_too_soon_takes_one(host):
    host.tap("next")
    host.hold("misread")
    assert (host["screen"], host["answerer"], host["prompts_used"]) == ("ready", "Asha", 0)


def test_a_stray_press_after_the_alarm_takes_one(host):
    host.to_review(4, 0, 1)
    host.tap("correct")
    host.hold("misread")
    assert host["turn"] == {"correct": 4, "passed": 0, "misread": 1, "open": 0}
    assert host.sees("Undone: correct")


def test_coming_back_from_play_again_takes_one(host):
    host.turns(3, 2, 1)
    host.choose("Finish game", "Play again")
    host.hold("misread")
    assert (host["screen"], host["winners"]) == ("winner", ["Asha"])
    assert [game.id for game in archive.history(host.folder)[0].listed] == [1]


TO_THE_LATEST_GAME = ("misread", "correct", "next", "next", "next")
THROUGH_FIX_A_TURN = ("misread", "pass", "pass", "pass", "next", "next")


@pytest.mark.parametrize("to_the_turn", [THROUGH_FIX_A_TURN, ("hold misread",)])
def test_a_point_for_the_last_turn_of_the_latest_game_takes_thirteen_or_eight(host, to_the_turn):
    host.turns(3, 2, 1)
    host.choose("Finish game", "New game")
    host.unplug()
    press(host, *TO_THE_LATEST_GAME, *to_the_turn, "correct", "next", at_most=14)
    assert scores(host.folder)[0] == {1: {"Asha": 3, "Imran": 2, "Zoë": 2}}


def test_the_standings_take_none(host):
    host.turns(7, 9)
    assert host["text"][1:7] == ["9", "Imran", "7", "Asha", "0", "Zoë"]


def test_six_cards_with_next_after_each_take_one_after_the_alarm(host):
    host.tap("next")
    for _ in range(6):
        host.tap("correct")
        host.wait(1)
        host.tap("next")
    host.run_down_to(0.5)
    host.wait(3.5)
    press(host, "next", at_most=1)
    assert (host["screen"], host["totals"]["Asha"]) == ("ready", 6)


def test_a_latecomer_whom_the_box_knows_takes_five(host):
    host.turn(2)
    press(host, "misread", "next", "next", "next", "next", at_most=8)
    assert (host["screen"], list(host["totals"])) == ("ready", ["Asha", "Imran", "Zoë", "Kabir"])


def test_power_off_from_the_winner_takes_five(host):
    host.turns(3, 2, 1)
    host.choose("Finish game")
    press(host, "misread", "pass", "next", "correct", at_most=4)
    host.press("next", 0.05, then=0)
    assert host["screen"] == "off"


def test_last_weeks_group_takes_two(host):
    host.turns(3, 2, 1)
    host.choose("Finish game", "New game")
    host.unplug()
    press(host, "next", "next", at_most=2)
    assert (host["screen"], list(host["totals"])) == ("ready", ["Asha", "Imran", "Zoë"])

"""The running turn, the pause and the alarm, to the tenth of a second."""

import pytest

from ekbox.terms import Button
from ekbox.ui.buttons import Press
from ekbox.ui.screens.turn import Scoring
from ekbox.ui.views import Message, TurnClock
from tests.host import counts
from tests.ui.driver import Driver, finished, in_turn, played, players


def running(game=None, **options):
    return Driver(game or players(), **options).tap("next")


@pytest.mark.parametrize(
    ("first", "gap", "second", "turn"),
    [
        ("correct", 0.249, "correct", (1, 0, 0, 0)),
        ("correct", 0.25, "correct", (2, 0, 0, 0)),
        ("pass", 0.25, "pass", (0, 2, 0, 0)),
        ("misread", 0.249, "misread", (0, 0, 1, 0)),
        ("misread", 0.25, "misread", (0, 0, 2, 0)),
        ("misread", 0.01, "correct", (1, 0, 1, 0)),
        ("misread", 0.01, "next", (0, 0, 1, 1)),
        ("correct", 0.099, "pass", (0, 0, 0, 1)),
        ("pass", 0.099, "correct", (0, 0, 0, 1)),
        ("correct", 0.1, "pass", (1, 1, 0, 0)),
        ("pass", 2.999, "next", (0, 1, 0, 0)),
        ("correct", 3.0, "next", (1, 0, 0, 1)),
    ],
)
def test_two_presses_close_together(first, gap, second, turn):
    scoring = Scoring()
    state = running().state
    for button, at in ((first, 7.3), (second, 7.3 + gap)):
        scoring, state, _ = scoring.count(state, Press(Button(button), at, at))
    assert tuple(state.playing.counts.values()) == turn


def test_the_clock_shows_this_turn_and_the_total_with_it():
    box = running(played(players(2), 5, 9).with_next_round())
    box.tap("correct", "correct", "correct", "pass", "correct")
    assert box.at(20.5).body == TurnClock("", 40, 60, "Asha", 3, "Total 8", "2 to lead")
    assert box.screen.remaining(box.state, box.now) == 39.5
    assert box.screen.remaining(box.state, box.now + 40) == 0


def test_an_extra_turn_shows_only_its_own_points():
    box = running(finished(4, 4), announced_tie=("P1", "P2")).tap("correct")
    assert (box.body.total, box.body.footnote) == ("Extra 1", "")


def test_the_stake_follows_each_press_of_the_last_turn():
    box = Driver(played(players(2, last_round=1), 1))
    stakes = [box.body.corner, *(box.tap(b).body.stake for b in ("next", "correct", "correct"))]
    assert stakes == ["2 to win", "2 to win", "1 to win", "Winning by 1"]


@pytest.mark.parametrize("button", Button)
def test_a_press_sounds_and_lights_its_hint_for_a_moment(button):
    box = running().tap(button, after=2.125)
    assert (box.cues, box.view.lit_hint) == ((button.value,), button)
    assert box.redraws_at == pytest.approx(2.57, abs=0.02)
    assert box.wait(0.3).view.lit_hint is button
    box.at(box.screen.lit_until - box.state.arrived)
    assert (box.view.lit_hint, box.redraws_at) == (None, 3)
    assert box.wait(0.1).view.lit_hint is None


def test_both_buttons_at_once_sound_like_the_next_card():
    box = running().tap("correct").tap("pass", after=0)
    assert (box.cues, box.view.lit_hint) == (("next",), Button.NEXT)


def test_the_last_ten_seconds_are_announced_once():
    box = running()
    assert (box.cues, box.body.seconds, box.redraws_at) == (("start",), 60, 1)
    assert (box.at(49.9).cues, box.body.is_urgent, box.view.inverted) == ((), False, False)
    assert (box.at(50).cues, box.body.is_urgent, box.view.inverted) == (("warning",), True, True)
    assert (box.body.seconds, box.redraws_at) == (10, 50.4)
    assert not box.at(box.screen.flash_until - box.state.arrived).view.inverted
    assert (box.at(59.9).cues, box.body.seconds, box.body.is_urgent) == (("tick",) * 5, 1, True)
    assert not box.view.inverted
    assert (box.at(60).cues, box.name, box.state.playing.remaining) == (("alarm",), "time_up", 0)


@pytest.mark.parametrize(("seconds", "cues"), [(9, ()), (10, ()), (11, ("warning",))])
def test_a_very_short_turn_has_no_warning(seconds, cues):
    assert running(config={"turn_seconds": seconds}).at(2).cues == ("start", *cues)


def test_a_pause_puts_the_clock_back_to_the_press_and_counts_back_in():
    box = running().at(20).hold("next", after=0)
    assert (box.cues, box.body) == (("pause",), TurnClock("PAUSED", 40, 60, "Asha", 0, "Total 0"))
    assert (box.tap("correct").name, box.tap("pass").name) == ("paused", "paused")
    box.tap("next")
    for second, count in enumerate("321"):
        assert box.at(second + 0.99).body == Message(
            "Get ready", count, ("Same card, 40 seconds left",)
        )
        assert box.cues == ("tick",)
    assert (box.at(3).name, box.cues, box.body.seconds) == ("running", ("start",), 40)
    assert box.at(30).cues == ("warning",)


def test_a_warning_that_came_during_the_hold_is_not_given_again():
    box = running().at(49.5).hold("next", after=0)
    assert (box.cues, box.body.seconds) == (("warning", "pause"), 11)
    assert "warning" not in box.tap("next").wait(8).cues


def test_a_paused_clock_is_not_urgent():
    assert not in_turn(remaining=5).body.is_urgent


def test_a_paused_turn_has_its_warning_still_to_come_after_a_power_cut():
    assert "warning" in running().at(45).after_power_cut().tap("next").wait(9).cues


def test_fixing_an_earlier_turn_hides_the_paused_clock():
    box = in_turn(played(players(), 3), remaining=30).more("Fix a turn").tap("next")
    assert (box.name, box.screen.remaining(box.state, box.now)) == ("review", None)


def test_the_alarm_flashes_twice_a_second_for_two_seconds():
    box = running().tap("correct", "correct").at(60)
    began = box.now
    assert box.body == Message("", "TIME!", ("+2 this turn",))
    for step in range(8):
        assert box.view.inverted == (step in (0, 2, 4, 6))
        assert box.controller.next_redraw == began + (step + 1) / 4
        box.wait(0.25)
    assert box.name == "review"


def test_the_alarm_stays_until_the_buttons_have_been_quiet_for_a_second():
    box = running().at(60).tap("next", after=1.5)
    assert (box.at(62.49).name, box.at(62.5).name) == ("time_up", "review")


@pytest.mark.parametrize(
    ("button", "late", "is_photo_finish"),
    [
        ("correct", 0, True),
        ("correct", 0.5, True),
        ("pass", 1, True),
        ("correct", 1.01, False),
        ("misread", 0.5, False),
        ("next", 0.5, False),
    ],
)
def test_a_score_within_a_second_of_the_alarm_is_a_photo_finish(button, late, is_photo_finish):
    box = running().at(60).tap(button, after=late)
    assert box.state.playing.counts == counts(open=int(is_photo_finish))
    assert box.body.lines == ("Photo finish!" if is_photo_finish else "0 this turn",)


@pytest.mark.parametrize(("verdict", "total"), [(["correct"], 1), (["pass"], -1), ([], 0)])
def test_a_photo_finish_is_one_card_whatever_its_verdict(verdict, total):
    box = running().at(60).tap("correct", "pass", after=0.3).wait(2)
    assert (box.name, box.state.playing.counts) == ("review", counts(open=1))
    game = box.tap(*verdict, "next").game
    assert (game.standings.totals["P1"], game.prompts_used) == (total, 1)


@pytest.mark.parametrize(
    ("button", "count"), [("correct", "correct"), ("misread", "misread"), ("next", "open")]
)
def test_a_press_that_began_before_the_alarm_counts_as_usual(button, count):
    live_turn = running().at(59.9998).tap(button, after=0).state.playing
    assert (live_turn.counts, live_turn.is_photo_finish) == (counts(**{count: 1}), False)


def test_the_alarm_wins_over_a_pause():
    box = running().at(59.5).hold("next", after=0).wait(2)
    assert (box.name, box.state.playing.counts) == ("review", counts())


def test_the_alarm_comes_back_after_a_power_cut_without_a_photo_finish():
    box = running().at(60).after_power_cut()
    before = box.state.playing
    assert (box.tap("correct", after=0.5).name, box.state.playing) == ("time_up", before)

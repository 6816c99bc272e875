"""NEXT moves on to the next card, and `review` deals with the cards that have no verdict."""

import pytest

from ekbox.terms import Cue
from tests.host import counts
from tests.ui.driver import Driver, casual, players


@pytest.mark.parametrize("delay", [0.05, 1, 2.9])
def test_pressing_next_after_every_card_changes_nothing(delay):
    plain = Driver(players()).tap("next")
    both = Driver(players()).tap("next")
    for button in ("correct", "pass", "correct"):
        plain.tap(button)
        assert both.tap(button).tap("next", after=delay).cues == ()
    assert both.wait(60).tap("next").game == plain.wait(60).tap("next").game


def test_only_the_first_next_belongs_to_the_scored_card():
    box = Driver(players()).tap("next", "correct").tap("next", "next", after=0.5)
    assert (box.state.live_turn.counts, box.cues) == (counts(correct=1, open=1), (Cue.NEXT,))


def test_after_three_seconds_next_is_a_card_of_its_own():
    box = Driver(players()).tap("next", "correct").tap("next", after=3)
    assert box.state.live_turn.counts == counts(correct=1, open=1)
    assert box.hints[3] == "Next card"


@pytest.mark.parametrize(("delays", "cards"), [((2.9,), 1), ((0.5, 0.5), 2), ((3,), 2)])
def test_casual_has_the_same_rule(delays, cards):
    box = Driver(casual()).tap("correct")
    for delay in delays:
        box.tap("next", after=delay)
    assert box.game.prompts_used == cards


@pytest.mark.parametrize(("verdict", "points"), [((), 0), (("correct",), 1)])
def test_a_photo_finish_is_the_card_that_was_in_hand(verdict, points):
    box = Driver(players()).tap("next").at(60.5).tap("correct", after=0).wait(3)
    assert (box.name, box.body.open_cards) == ("review", "1 photo finish, no verdict")
    box.tap(*verdict, "next")
    assert (box.game.standings.totals["P1"], box.game.prompts_used) == (points, 1)

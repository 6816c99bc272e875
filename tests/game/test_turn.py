"""A turn's cards and fines, its open cards, and the deck that they come from."""

import pytest
from msgspec.structs import replace

from ekbox.game.deck import Deck
from ekbox.game.turn import LiveTurn, Turn

TURN = Turn("P2", "P2", "P1", "P3", round=1)


def test_a_new_turn_is_an_ordinary_one_that_counts_and_has_used_nothing():
    assert TURN.counts == {"correct": 0, "passed": 0, "misread": 0}
    assert (TURN.cards, TURN.points, TURN.fines) == (0, 0, {})
    assert not TURN.tiebreak and not TURN.left_out


def test_a_misread_card_is_read_again_so_it_is_not_another_card():
    assert replace(TURN, correct=7, passed=3, unscored=2, misread=5).cards == 12


def test_each_reader_of_a_shared_turn_pays_for_their_own_misreads():
    turn = replace(TURN, misread=2).handed_to("P3", "P4")
    assert (turn.reader, turn.checker, turn.fines) == ("P3", "P4", {"P1": 2})
    turn = replace(turn, misread=5).handed_to("P4", None)
    assert replace(turn, misread=6).fines == {"P1": 2, "P3": 3, "P4": 1}


@pytest.mark.parametrize(
    ("misreads", "fines"), [(4, {"P1": 3, "P3": 1}), (3, {"P1": 3}), (2, {"P1": 2}), (0, {})]
)
def test_a_misread_that_is_taken_back_is_the_latest_readers(misreads, fines):
    shared = replace(TURN, misread=3).handed_to("P3", None)
    assert dict(replace(shared, misread=misreads).fines) == fines


def test_a_turn_begins_with_a_full_clock_and_one_card_in_hand():
    live_turn = LiveTurn.begin(TURN, 45)
    assert (live_turn.remaining, live_turn.seconds, live_turn.turn.seconds) == (45, 45, 45)
    assert (live_turn.cards, live_turn.open_cards, live_turn.turn.points) == (1, 0, 0)


def test_counts_add_up_and_can_be_taken_back():
    live_turn = LiveTurn.begin(TURN, 60).counted(correct=7, passed=3, misread=5)
    live_turn = live_turn.counted(correct=3).counted(passed=-1).counted(misread=1)
    assert live_turn.counts == {"correct": 10, "passed": 2, "misread": 6, "open": 0}


def test_another_card_is_drawn_when_one_is_left_open():
    live_turn = LiveTurn.begin(TURN, 60).counted(correct=2).with_open_card().with_open_card()
    assert (live_turn.cards, live_turn.counts["open"]) == (5, 2)
    assert (live_turn.as_recorded.cards, live_turn.as_recorded.points) == (5, 2)


def test_a_photo_finish_is_the_card_in_hand_and_counts_once():
    live_turn = LiveTurn.begin(TURN, 60).counted(correct=2).with_photo_finish()
    assert (live_turn.open_cards, live_turn.cards, live_turn.as_recorded.cards) == (1, 3, 3)


def test_a_photo_finish_is_the_last_of_the_open_cards_to_be_judged():
    live_turn = LiveTurn.begin(TURN, 60).with_open_card().with_photo_finish()
    seen = []
    for _ in range(3):
        live_turn = live_turn.with_card_judged()
        seen.append((live_turn.open_cards, live_turn.is_photo_finish))
    assert seen == [(1, True), (0, False), (0, False)]


@pytest.mark.parametrize(
    ("used", "left", "is_turned_over", "is_used_up"),
    [
        (0, 250, False, False),
        (249, 1, False, False),
        (250, 250, True, False),
        (251, 249, True, False),
        (499, 1, True, False),
        (500, 0, True, True),
        (503, 0, True, True),
    ],
)
def test_the_deck_is_played_through_once_for_each_face(used, left, is_turned_over, is_used_up):
    deck = Deck(250, used)
    assert (deck.left_in_pile, deck.is_turned_over) == (left, is_turned_over)
    assert deck.is_used_up == is_used_up


def test_the_last_25_cards_of_each_face_get_a_notice():
    low = [used for used in range(200) if Deck(100, used).is_running_low]
    assert low == [*range(75, 100), *range(175, 200)]

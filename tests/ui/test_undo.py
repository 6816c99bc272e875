"""Holding MISREAD takes back the host's last step."""

import random
from collections import Counter

import pytest
from msgspec.structs import replace

from ekbox.terms import Button, Cue
from tests.host import counts
from tests.ui.driver import Driver, casual, finished, played, players, teams


def running(game=None):
    return Driver(game or players()).tap("next")


def said(box):
    return box.view.hold[0]


def offers_undo(box):
    return box.view.hints[2].hold == "Undo"


@pytest.mark.parametrize(
    ("button", "words"),
    [("correct", "correct"), ("pass", "pass"), ("misread", "misread"), ("next", "next card")],
)
def test_a_press_is_taken_back_with_its_own_sound_and_words(button, words):
    box = running().tap("correct").tap(button, after=4)
    deadline = box.screen.deadline
    box.undo()
    assert box.state.live_turn.counts == counts(correct=1)
    assert (box.cues, said(box)) == ((Cue.UNDO,), f"Undone: {words}")
    assert (box.name, box.screen.deadline) == ("running", deadline)
    assert box.wait(3).view.hold is None


def test_holding_again_goes_further_back_and_stops_at_a_late_start():
    box = running().tap("correct", "pass", "misread")
    seen = [box.undo().state.live_turn.counts for _ in range(3)]
    assert seen == [counts(1, 1), counts(1), counts()]
    assert not offers_undo(box)
    box.undo()
    assert (box.name, box.state.live_turn.counts) == ("running", counts())
    assert (box.cues, said(box)) == ((), "Nothing to undo")


def test_two_buttons_at_once_are_one_step():
    box = running().tap("correct").tap("correct").tap("pass", after=0)
    assert box.state.live_turn.counts == counts(correct=1, open=1)
    assert box.undo().state.live_turn.counts == counts(correct=1)


def test_next_counts_straight_after_a_score_that_was_taken_back():
    box = running().tap("correct").hold("misread", after=0.1).tap("next", after=0.1)
    assert box.state.live_turn.counts == counts(open=1)


@pytest.mark.parametrize(("seconds", "screen"), [(9.9, "ready"), (10.1, "running")])
def test_the_start_is_taken_back_for_ten_seconds(seconds, screen):
    box = running().at(seconds).hold("misread", after=0)
    assert (box.name, box.game) == (screen, players())


@pytest.mark.parametrize("is_unplugged", [False, True])
def test_a_start_that_is_taken_back_keeps_the_teams_choices(is_unplugged):
    box = Driver(teams(3, 3)).tap("correct").more("Reader", "Chitra")
    due = box.state.turn_due
    box.tap("next").hold("next")
    box = box.after_power_cut() if is_unplugged else box
    assert (box.undo().name, box.state.turn_due) == ("ready", due)


def test_while_paused_the_clock_stays_where_it_is():
    box = running().tap("pass").wait(50).hold("next")
    remaining = box.state.live_turn.remaining
    box.undo()
    assert (box.name, box.state.live_turn.remaining) == ("paused", remaining)
    assert box.state.live_turn.counts == counts()


def test_a_misread_that_began_before_the_alarm_counts():
    box = running().at(59.9).tap("misread", after=0, down_for=0.5)
    assert (box.name, box.state.live_turn.counts) == ("time_up", counts(misread=1))


def test_a_hold_that_runs_into_the_alarm_is_still_undo():
    box = running().tap("pass").at(59.9).hold("misread", after=0)
    assert box.wait(3).name == "review"
    assert box.state.live_turn.counts == counts()


def recorded(box, *buttons):
    return box.tap("next", *buttons).wait(63).tap("next")


@pytest.mark.parametrize("is_unplugged", [False, True])
@pytest.mark.parametrize(
    ("game", "then", "screen"),
    [
        (players(), (), "ready"),
        (played(players(2), 5), (), "round_end"),
        (played(players(2), 5), ("Next round",), "ready"),
        (played(players(2, other_prompts=200), 5), (), "deck_spent"),
        (played(players(2, last_round=1), 2), (), "tiebreak"),
        (played(players(2, last_round=1), 5), (), "winner"),
    ],
)
def test_with_no_choice_since_the_last_turn_is_reopened(game, then, screen, is_unplugged):
    box = recorded(Driver(game), "correct", "correct").choose(*then)
    box = box.after_power_cut() if is_unplugged else box
    assert (box.name, offers_undo(box)) == (screen, True)
    assert (box.undo().name, box.body.correct) == ("review", 2)
    box.tap("correct", "next")
    assert [turn.correct for turn in box.game.turns] == [*(t.correct for t in game.turns), 3]


def test_a_reopened_turn_has_its_open_cards_again():
    box = recorded(Driver(players()), "next").undo()
    assert box.state.live_turn.counts == counts(open=1)


def test_a_slip_on_next_round_leads_back_to_the_rounds_end():
    box = recorded(Driver(played(players(2), 5))).choose("Next round").undo().tap("next")
    assert (box.name, box.game.round) == ("round_end", 1)


def test_choices_come_back_one_by_one_before_the_turn():
    box = recorded(Driver(played(players(4), 1, 2, 3)), "correct")
    before = box.game
    box.more("Players", "Asha", "Sit out").more("Players", "Dev", "Remove player")
    assert box.choose("Finish game").name == "winner"
    deeds = [said(box.undo()) for _ in range(3)]
    assert deeds == ["Undone: finish", "Undone: removal", "Undone: sit-out"]
    assert (box.name, box.game) == ("round_end", before)
    assert box.undo().name == "review"


def test_a_replayed_turn_comes_back_with_its_clock():
    box = running().tap("correct").wait(20).hold("next")
    live_turn = box.state.live_turn
    assert box.more("Replay turn").name == "ready"
    assert (box.undo().name, box.state.live_turn, box.game) == ("paused", live_turn, players())


def test_a_fix_is_taken_back():
    game = played(players(), 3, 4)
    box = Driver(game).more("Fix a turn", "R1  Asha:  +3").tap("pass", "next").undo()
    assert (box.name, box.game, said(box)) == ("ready", game, "Undone: fix")


def test_in_casual_the_last_card_comes_back():
    box = Driver(casual()).tap("correct", "pass").undo()
    assert (box.state.turn_due.answerer, box.game.prompts_used, box.cues) == ("P2", 1, (Cue.UNDO,))
    assert box.body.notice == ""


def test_on_review_a_hold_is_one_fewer():
    box = running().tap("misread", "misread", "correct").wait(60).undo()
    assert (box.name, box.state.live_turn.counts) == ("review", counts(correct=1, misread=1))
    assert not offers_undo(box)


def test_a_stuck_button_undoes_one_thing():
    box = running().tap("correct", "correct", "correct").wait(1)
    box.controller.edge(Button.MISREAD, True, box.now)
    box.wait(70).tap("next").wait(30)
    assert [(turn.correct, turn.misread) for turn in box.game.turns] == [(2, 0)]


def test_no_fanfare_comes_for_a_finish_that_was_taken_back():
    box = Driver(played(players(), 1, 2, 3)).choose("Finish game").hold("misread", after=0.1)
    assert box.wait(10).cues == (Cue.UNDO,)


def test_a_new_game_has_nothing_to_undo():
    box = Driver(finished(3, 1)).choose("Play again").undo()
    assert (box.name, box.game.turns, said(box)) == ("ready", (), "Nothing to undo")


def test_what_was_undone_stays_undone_and_the_champions_follow(make_host, ekbox, tmp_path):
    def champions():
        return ekbox("champions", "--format", "csv", "--state", host.folder).stdout.splitlines()[1:]

    host = make_host("names: [Asha, Imran]", state=tmp_path / "state")
    host.choose("Individual", "Choose names", "Asha", "Imran", "Done")
    host.turns(2, 1)
    host.choose("Finish game")
    assert champions() == ["Asha,1,1,2", "Imran,1,0,1"]
    host.undo()
    host.unplug()
    assert (host["screen"], host["winners"], champions()) == ("round_end", [], [])


def the_game(box):
    """All that Undo puts back."""
    state = box.state
    live_turn = state.live_turn and replace(state.live_turn, remaining=0, is_warned=False)
    return state.game, live_turn, state.offer, state.chosen_reader


def wander(box, chance):
    """Makes one press, or lets time pass. In a list it first moves to some item."""
    if box.name in ("running", "countdown", "time_up", "draw") and chance.random() < 0.3:
        return box.wait(chance.choice((3, 25)))
    if box.name not in ("running", "casual", "review", "fix_counts") and box.selected is not None:
        box.tap(*["correct"] * chance.randrange(8), after=0.1)
        if box.selected in ("Power off", "Discard game", "Start over", "New game", "End game"):
            return box.tap("misread") if chance.random() < 0.9 else box.tap("next")
        return box.tap(chance.choices(("next", "misread"), (4, 1))[0])
    if chance.random() < 0.1:
        return box.hold("next")
    return box.tap(chance.choice(("correct", "pass", "misread", "next", "next")))


def test_any_press_followed_by_undo_gives_the_game_before_it():
    undone = Counter()
    for seed in range(24):
        chance = random.Random(seed)
        game = (players(4), teams(3, 2, rounds=2), casual(4), played(players(3), 1, 1))[seed % 4]
        box = Driver(game, config={"names": ("Gita", "Hari"), "turn_seconds": 30})
        if seed >= 8 and len(undone) >= 18:
            break
        for _ in range(400):
            before, serial, steps = the_game(box), box.state.game_serial, box.state.steps
            wander(box, chance)
            if not box.state.in_game or box.state.game_serial != serial:
                box = Driver(game)
            elif the_game(box) != before and box.screen.has_undo and chance.random() < 0.5:
                if box.state.steps == steps:
                    assert box.game == before[0].with_next_round()
                    continue
                undone[said(box.hold("misread", after=0))] += 1
                assert the_game(box) == before, (seed, said(box))
    assert len(undone) >= 18, undone

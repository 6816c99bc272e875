"""Holding MISREAD takes back the host's last step."""

import pytest

from ekbox.terms import Button, Cue
from tests.host import counts
from tests.ui.driver import Driver, casual, finished, in_turn, played, players, teams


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
    ("game", "screen"),
    [
        (players(), "ready"),
        (played(players(2), 5), "round_end"),
        (played(players(2, other_prompts=200), 5), "deck_spent"),
        (played(players(2, last_round=1), 2), "tiebreak"),
        (played(players(2, last_round=1), 5), "winner"),
    ],
)
def test_with_no_choice_since_the_last_turn_is_reopened(game, screen, is_unplugged):
    box = recorded(Driver(game), "correct", "correct")
    box = box.after_power_cut() if is_unplugged else box
    assert (box.name, offers_undo(box)) == (screen, True)
    assert (box.undo().name, box.body.correct) == ("review", 2)
    box.tap("correct", "next")
    assert [turn.correct for turn in box.game.turns] == [*(t.correct for t in game.turns), 3]


def test_a_reopened_turn_has_its_open_cards_again():
    box = recorded(Driver(players()), "next").undo()
    assert box.state.live_turn.counts == counts(open=1)


@pytest.mark.parametrize(
    ("prompts", "label", "screen"), [(0, "Next round", "round_end"), (200, "Play on", "deck_spent")]
)
def test_next_round_is_taken_back_to_the_rounds_end(prompts, label, screen):
    box = recorded(Driver(played(players(2, other_prompts=prompts), 5))).choose(label).undo()
    assert (box.name, box.game.round, said(box)) == (screen, 1, "Undone: next round")
    assert box.undo().name == "review"


def test_from_the_next_turn_it_goes_back_through_the_review_and_then_the_presses():
    box = running().tap("misread", "correct", "pass").wait(63).tap("correct").hold("pass")
    box.tap("next")
    seen = [(said(box.undo()), box.name, box.state.live_turn.counts) for _ in range(7)]
    assert seen == [
        ("Undone: record", "review", counts(2, 0, 1)),
        ("Undone: one fewer passed", "review", counts(2, 1, 1)),
        ("Undone: correct", "review", counts(1, 1, 1)),
        ("Undone: pass", "review", counts(1, 0, 1)),
        ("Undone: correct", "review", counts(0, 0, 1)),
        ("Undone: misread", "review", counts()),
        ("Nothing to undo", "review", counts()),
    ]


@pytest.mark.parametrize("seconds", [60.5, 61.5, 61.9, 62.1])
def test_a_hold_just_after_the_alarm_is_undo_whenever_it_begins(seconds):
    box = running().tap("misread", "correct").at(seconds).hold("misread", after=0).wait(2)
    assert (box.name, box.state.live_turn.counts) == ("review", counts(misread=1))


def test_a_tap_that_began_on_the_alarms_screen_adds_nothing_on_review():
    box = running().at(61.9).tap("misread", after=0, down_for=0.5)
    assert (box.name, box.state.live_turn.counts) == ("review", counts())


def test_on_fix_counts_it_goes_back_through_the_changes_and_then_the_presses():
    box = running().tap("misread", "pass").wait(20).hold("next").more("Fix counts").tap("correct")
    seen = [(said(box.undo()), box.name) for _ in range(2)]
    assert seen == [("Undone: correct", "fix_counts"), ("Undone: pass", "fix_counts")]
    assert (box.tap("next").name, box.state.live_turn.counts) == ("paused", counts(misread=1))


def test_in_the_countdown_it_takes_back_the_resume_and_no_press():
    box = running().tap("correct").hold("next").tap("next").hold("misread", after=0.5)
    assert (box.name, said(box)) == ("paused", "Undone: resume")
    assert box.state.live_turn.counts == counts(correct=1)
    assert said(box.undo()) == "Undone: correct"


def test_the_keyboards_undo_is_the_same_but_says_when_a_menu_has_none():
    box = running().tap("misread", "correct").wait(63)
    box.controller.undo()
    assert (said(box), box.state.live_turn.counts) == ("Undone: correct", counts(misread=1))
    box.more().controller.undo()
    assert (said(box), box.state.live_turn.counts) == ("No Undo here", counts(misread=1))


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


def fixing(game):
    return Driver(game).more("Fix a turn", "R1  Asha:  +3")


def test_a_fix_is_taken_back_a_press_at_a_time():
    game = played(players(), 3, 4)
    box = fixing(game).tap("pass", "next").undo()
    assert (box.name, box.game, box.body.passed, said(box)) == ("review", game, 1, "Undone: fix")
    assert (box.undo().body.passed, said(box)) == (0, "Undone: pass")
    assert (box.undo().name, box.game, said(box)) == ("ready", game, "Undone: opening the fix")


def test_a_fix_that_changes_nothing_offers_cancel_and_leaves_no_step():
    box = Driver(played(players(), 3, 4, 5)).choose("Next round")
    game = box.game
    box.more("Fix a turn", "R1  Asha:  +3")
    assert [box.hints[3], box.tap("pass").hints[3]] == ["Cancel", "Record"]
    assert box.hold("pass").hints[3] == "Cancel"
    assert (box.tap("next").name, box.game, box.cues) == ("ready", game, ())
    assert said(box.undo()) == "Undone: next round"


def test_after_a_power_cut_a_fixs_changes_are_taken_back_together():
    box = fixing(played(players(), 3, 4)).tap("pass", "misread").after_power_cut().undo()
    assert (said(box), box.body.points, box.hints[3]) == ("Undone: changes", 3, "Cancel")


def test_going_back_into_a_fix_stops_a_clock_that_has_run_on():
    box = running(played(players(), 3)).hold("next").more("Fix a turn", "R1  Asha:  +3")
    box.tap("pass", "next", "next").wait(20).undo()
    assert (box.name, box.body.title) == ("review", "Fix R1: Asha")
    assert box.tap("next").name == "paused"
    assert box.state.live_turn.remaining == pytest.approx(38, abs=0.5)


def test_going_back_into_a_fix_that_changed_the_winner_announces_nobody():
    box = Driver(finished(3, 2)).more("Fix a turn", "R1  Asha:  +3").tap("pass", "pass", "next")
    assert box.wait(10).undo().wait(10).cues == (Cue.UNDO,)
    assert box.undo().undo().undo().wait(10).cues == (Cue.UNDO, Cue.WINNER)
    assert box.body.rows[0].name == "Asha"


def test_in_casual_the_last_card_comes_back():
    box = Driver(casual()).tap("correct", "pass").undo()
    assert (box.state.turn_due.answerer, box.game.prompts_used, box.cues) == ("P2", 1, (Cue.UNDO,))
    assert box.body.notice == ""


@pytest.mark.parametrize(
    ("make", "screen"),
    [
        (lambda: in_turn(misread=1), "review"),
        (lambda: in_turn(misread=1, remaining=30).more("Fix counts"), "fix_counts"),
        (lambda: fixing(played(players(), 3, 4)).tap("misread"), "review"),
    ],
)
def test_one_fewer_misread_is_first_in_more_while_there_is_one(make, screen):
    box = make().more()
    assert (box.selected, len(box.body.items) <= 8) == ("One fewer misread", True)
    assert (box.tap("next").name, box.body.misread) == (screen, 0)
    assert "One fewer misread" not in box.more().body.items
    assert (box.tap("misread").undo().body.misread, said(box)) == (1, "Undone: one fewer misread")


def test_a_stuck_button_undoes_one_thing():
    box = running().tap("correct", "correct", "correct").wait(1)
    box.controller.edge(Button.MISREAD, True, box.now)
    box.wait(70).tap("next").wait(30)
    assert [(turn.correct, turn.misread) for turn in box.game.turns] == [(2, 0)]


def test_no_fanfare_comes_for_a_finish_that_was_taken_back():
    box = Driver(played(players(), 1, 2, 3)).choose("Finish game").hold("misread", after=0.1)
    assert box.wait(10).cues == (Cue.UNDO,)


@pytest.mark.parametrize("label", ["Play again", "New game"])
def test_leaving_the_winner_is_taken_back_with_no_second_drum_roll(label):
    box = Driver(finished(3, 1)).choose(label).undo()
    assert (box.name, box.game, said(box)) == ("winner", finished(3, 1), f"Undone: {label.lower()}")
    assert (box.body.winners, box.selected) == (("Asha",), "Play again")
    assert box.wait(10).cues == (Cue.UNDO,)


def test_it_goes_back_through_the_next_games_set_up_to_the_winner():
    box = Driver(finished(3, 1)).choose("New game", "Casual", "Same people")
    box.more("Players", "Asha", "Does not read")
    assert [box.undo().name for _ in range(3)] == ["casual", "home", "winner"]


def test_the_last_game_is_out_of_reach_once_a_turn_has_started():
    box = Driver(finished(3, 1)).choose("Play again").tap("next").undo().undo()
    assert (box.name, box.game.turns, said(box)) == ("ready", (), "Nothing to undo")


def test_the_last_game_is_out_of_reach_once_a_card_of_casual_is_played():
    box = Driver(finished(3, 1)).choose("New game", "Casual", "Same people").tap("correct")
    assert (said(box.undo()), said(box.undo())) == ("Undone: card", "Nothing to undo")


def test_an_import_puts_the_last_game_out_of_reach_but_not_this_ones_choices():
    box = Driver(finished(3, 1)).choose("Play again").more("Players", "Asha", "Does not read")
    box.controller.note_import()
    assert (said(box.undo()), said(box.undo())) == ("Undone: reading", "Nothing to undo")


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

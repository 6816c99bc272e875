"""The screens on either side of a turn: `ready`, `casual` and `review`."""

from math import inf

import pytest
from msgspec.structs import replace

from ekbox.ui.progress import Preferences
from ekbox.ui.views import Counts, Number, Roles
from tests.ui.driver import (
    Driver,
    casual,
    finished,
    in_turn,
    played,
    players,
    teams,
    without,
)


def test_the_first_turn_names_the_roles():
    box = Driver(players())
    rows = (("Asha", "0"), ("Bilal", "0"), ("Chitra", "0"))
    assert box.body == Roles("Round 1", "", "Asha", "Chitra", "Bilal", rows, ranks=(1, 1, 1))
    assert (box.hints, box.redraws_at) == (("", "Scores", "More", "Start"), inf)
    assert Driver(players(2)).body.checker is None


def test_correct_offers_each_teammate_in_turn_and_only_in_team_play():
    box = Driver(teams(3, 2))
    assert (box.hints[0], box.body.corner, box.body.checker) == ("Swap", "Team A", "Team B")
    offers = [(box.tap("correct").body.answerer, box.state.declined) for _ in range(4)]
    assert offers == [("Bilal", 1), ("Chitra", 2), ("Asha", 0), ("Bilal", 1)]
    assert (box.tap("next").body.answerer, box.state.declined) == ("Bilal", 0)
    assert Driver(players()).tap("correct").body.answerer == "Asha"


@pytest.mark.parametrize(
    ("game", "notice"),
    [
        (teams(2, 2, rounds=2), "Change teams: More"),
        (teams(3, 2, rounds=2), "Chitra will not get a turn"),
        (teams(3, 3, rounds=2), "2 people will not get a turn"),
        (teams(3, 3, rounds=2, other_prompts=90), "Flip the deck in about 10 cards"),
        (played(teams(2, 2, rounds=1), 1, 1), ""),
        (without(finished(2, 2, 1), "P1"), "Call them back to play"),
    ],
)
def test_the_notice_before_a_turn(game, notice):
    assert Driver(game, announced_tie=tuple(game.standings.tiebreak)).body.notice == notice


def test_someone_called_back_for_an_extra_turn_takes_their_seat():
    box = Driver(without(finished(2, 2, 1), "P1")).tap("next")
    assert (box.body.title, box.tap("next").game.table.sitting_out) == ("Tie-break", ())


def test_the_corner_shows_the_stake_near_the_end_and_otherwise_quiet_mode():
    def corner(quiet=False, **fields):
        game = played(players(**fields), 4)
        return Driver(game, preferences=Preferences(quiet=quiet)).body.corner

    assert (corner(), corner(quiet=True)) == ("", "Quiet mode")
    assert corner(last_round=1) == corner(quiet=True, other_prompts=200) == "5 to lead"
    assert Driver(players(last_round=1)).body.corner == ""


def test_undo_reopens_the_latest_stored_turn_if_there_is_one():
    assert Driver(players()).hold("misread").name == "ready"
    box = Driver(played(players(4), 1, 2, 3)).hold("misread")
    assert box.body == Counts("Fix R1: Chitra", 3, 3, 0, 0, "", "Total 3")
    assert box.tap("correct", "next").game.standings.totals == {"P1": 1, "P2": 2, "P3": 4, "P4": 0}
    assert (box.name, box.cues) == ("ready", ("record",))


def test_the_reader_is_ticked_and_can_be_changed_for_one_turn():
    box = Driver(teams(4, 2)).more("Reader")
    assert (box.body.items, box.body.marks) == (("Bilal", "Chitra", "Dev"), ("", "", "✓"))
    assert box.choose("Chitra").body.reader == "Chitra"
    assert box.more("Reader").body.marks == ("", "✓", "")


def test_turn_lengths_run_from_15_to_180_seconds():
    box = Driver(players()).more("Players", "Bilal", "Turn length")
    assert box.body == Number("Turn length: Bilal", 60, "seconds")
    assert box.hints == ("+15", "-15", "Back", "OK")
    assert [box.tap("pass").selected for _ in range(5)] == [45, 30, 15, 180, 165]


@pytest.mark.parametrize(("configured", "nearest"), [(5, 15), (52, 45), (53, 60), (300, 180)])
def test_an_unusual_turn_length_is_shown_and_the_nearest_step_offered(configured, nearest):
    box = Driver(players(), config={"turn_seconds": configured}).more("This game")
    assert (box.body.marks[0], box.tap("next").selected) == (f"{configured} s", nearest)


def test_a_turn_length_for_everyone_replaces_each_persons_own():
    box = Driver(players()).more("Players", "Asha", "Turn length", 90)
    assert box.body.title == "Round 1, 90 s"
    assert box.more("Players").body.marks[1:4] == ("90 s", "", "")
    assert box.tap("misread").choose("This game", "Turn length", 45).body.title == "Round 1, 45 s"
    assert box.more("Players").body.marks[1:4] == ("", "", "")


def test_the_usual_length_is_not_mentioned_even_when_it_was_chosen():
    game = players()
    game = game.with_table(game.table.with_seconds_for_all(int("300")))
    assert Driver(game, config={"turn_seconds": 300}).body.title == "Round 1"


@pytest.mark.parametrize("button", ["correct", "pass", "next"])
def test_casual_moves_on_with_any_button_but_misread(button):
    box = Driver(casual())
    assert box.body == Roles("Casual", "", "Asha", "Chitra", None)
    assert box.tap("misread").body == replace(
        Driver(casual()).body, notice="Misread: read it again"
    )
    assert (box.tap(button).body.answerer, box.body.notice, box.cues) == ("Bilal", "", (button,))


@pytest.mark.parametrize("button", ["correct", "pass"])
@pytest.mark.parametrize(("gap", "answerer"), [(2.99, "Bilal"), (3, "Chitra")])
def test_casual_ignores_next_just_after_an_answer(button, gap, answerer):
    assert Driver(casual()).tap(button).tap("next", after=gap - 0.0625).body.answerer == answerer


def test_casual_lets_several_cards_be_skipped_quickly():
    assert Driver(casual()).tap("next", "next", after=0.3).body.answerer == "Chitra"


def test_on_review_a_verdict_uses_up_an_open_card_before_it_adds_one():
    box = in_turn(open_cards=2, correct=2)
    assert box.body.open_cards == "2 cards with no verdict"
    seen = [box.tap(button).state.playing for button in ("misread", "correct", "pass", "correct")]
    assert [(live_turn.open_cards, live_turn.cards) for live_turn in seen] == [
        (2, 5),
        (1, 5),
        (0, 5),
        (0, 6),
    ]
    assert box.body == Counts("Asha", 3, 4, 1, 1, "Chitra pays 1", "Total 3")


def test_recording_leaves_the_open_cards_at_no_point():
    game = in_turn(open_cards=3).tap("correct").after_power_cut().tap("next").game
    assert (game.standings.totals["P1"], game.prompts_used) == (1, 4)


def test_review_shows_the_new_total_also_for_a_fix():
    box = in_turn(played(players(2), 3, 0).with_next_round(), correct=2)
    assert box.body.total == "Total 5"
    assert box.tap("next").more("Fix a turn").tap("next", "correct").body.total == "Total 6"


@pytest.mark.parametrize(("button", "count"), [("correct", "correct"), ("pass", "passed")])
def test_review_adds_on_a_tap_and_takes_away_on_a_hold_down_to_nothing(button, count):
    box = in_turn()
    assert (getattr(box.tap(button, button, button).body, count), box.cues) == (3, (button,))
    steps = [(getattr(box.hold(button).body, count), box.cues) for _ in range(4)]
    assert steps == [(2, ("tick",)), (1, ("tick",)), (0, ("tick",)), (0, ())]


def test_review_says_who_pays_for_misreads():
    assert in_turn(misread=2).body.fine == "Chitra pays 2"
    assert in_turn(teams(2, 2), misread=1).body.fine == "Team A pays 1"
    box = in_turn(players(4), remaining=9, misread=1).more("Players", "Dev", "Remove player")
    assert box.more("Fix counts").tap("misread", "misread").body.fine == "2 readers pay 3"


def test_review_of_an_extra_turn_shows_the_extra_points():
    box = in_turn(finished(4, 4), correct=2)
    assert box.body.total == "Extra 2"
    assert box.tap("next").more("Fix a turn").tap("next").body.title == "Fix TB: Asha"


def test_a_leavers_turn_has_no_total():
    assert Driver(without(played(players(), 3), "P1")).hold("misread").body.total == ""


@pytest.mark.parametrize(("correct", "cues"), [(3, ("record", "cheer")), (2, ("record",))])
def test_taking_the_lead_is_cheered(correct, cues):
    box = in_turn(played(players(), 2), correct=correct)
    assert (box.hints[3], box.tap("next").cues) == ("Record", cues)


def test_fix_counts_returns_to_the_paused_turn():
    box = in_turn(remaining=30).more("Fix counts").tap("correct", "correct", "pass", "misread")
    assert (box.hints[3], box.tap("next").name, box.body.points) == ("Done", "paused", 1)

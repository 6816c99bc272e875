"""When each movement begins and ends, and when the picture next needs drawing."""

from math import inf

import pytest
from msgspec.structs import replace

from ekbox.game.chase import Milestone, Stake
from ekbox.scoreboard.motion import Animator, Motion, Tile, eased, podium_ranks
from ekbox.scoreboard.value import Lineup, TurnInPlay
from ekbox.ui.views import Phase
from tests.scoreboard.notes import board_with, side

ANN, BO, CY, DI = (side(name, n, 9 - n) for n, name in enumerate(("Ann", "Bo", "Cy", "Di"), 1))
PLAY = TurnInPlay(45, 0, 0, 0, 0)
RUNNING = board_with(ANN, BO, phase=Phase.RUNNING, play=PLAY)
PASSED = replace(RUNNING, sides=(BO, ANN))
START = 100.25
FRAME = 1 / 30


def after(before, board):
    animator = Animator(before)
    animator.follow(board, START)
    return animator


def at(animator, seconds):
    """The motion, and how long until it next differs."""
    motion, due = animator.at(START + seconds)
    return motion, round(due - START - seconds, 4)


def reaching(*milestones):
    return replace(RUNNING, play=replace(PLAY, milestones=milestones))


def test_a_picture_in_which_nothing_has_changed_is_at_rest():
    assert at(after(RUNNING, RUNNING), 0) == (Motion.at_rest(RUNNING), inf)


def test_easing_is_slow_at_both_ends_and_still_beyond_them():
    shares = [eased(share) for share in (-1, 0, 0.1, 0.5, 0.9, 1, 2)]
    assert shares == pytest.approx([0, 0, 0.028, 0.5, 0.972, 1, 1])


def test_rows_slide_for_0_45_s_at_thirty_frames_a_second():
    animator = after(RUNNING, PASSED)
    (first, wait), (halfway, _), last = (at(animator, each) for each in (0, 0.225, 0.451))
    assert (first.earlier_order, first.highlights.order) == (("Ann", "Bo"), ("Bo", "Ann"))
    assert (first.slid, halfway.slid, wait) == pytest.approx((0, 0.5, FRAME), abs=1e-4)
    assert last == (Motion.at_rest(PASSED), inf)


def test_rows_do_not_slide_when_someone_joins():
    joined = replace(RUNNING, sides=(CY, BO, ANN))
    animator = after(RUNNING, PASSED)
    at(animator, 0)
    animator.follow(joined, START + 0.1)
    assert at(animator, 0.1)[0] == Motion.at_rest(joined)


@pytest.mark.parametrize(
    ("phase", "play", "is_held"),
    [
        (Phase.RUNNING, PLAY, True),
        (Phase.PAUSED, PLAY, True),
        (Phase.READY, None, False),
        (Phase.TIEBREAK, None, False),
    ],
)
def test_a_second_change_waits_for_the_first_unless_the_whole_picture_changes(phase, play, is_held):
    def staked(margin):
        return replace(
            RUNNING, lineup=Lineup("Ann", ANN.who, BO.who, None, None, (), 60, Stake(margin, False))
        )

    animator = after(staked(0), staked(1))
    assert at(animator, 0)[0].highlights.stake.margin == 1
    animator.follow(replace(staked(0), phase=phase, play=play), START + 0.1)
    motion, wait = at(animator, 0.1)
    assert (motion.highlights.stake.margin, wait) == ((1, 0.35) if is_held else (0, 0.45))
    assert at(animator, 0.451)[0].highlights.stake.margin == 0 and not motion.earlier_order


@pytest.mark.parametrize(
    ("count", "tile"), list(zip(("correct", "passed", "misread"), Tile, strict=True))
)
def test_a_count_that_rises_glows_for_0_6_s(count, tile):
    risen = replace(RUNNING, play=replace(PLAY, **{count: 1}))
    animator = after(RUNNING, risen)
    (lit, wait) = at(animator, 0)
    (dark, rest) = at(animator, 0.601)
    assert (lit.glowing, wait, dark.glowing, rest) == ({tile}, 0.6, set(), inf)
    assert not at(after(risen, RUNNING), 0)[0].glowing


def test_banners_take_turns_from_the_greatest_and_each_begins_with_a_second_of_sparks():
    animator = after(RUNNING, reaching(Milestone.LEAD, Milestone.RECORD))
    frames = [at(animator, seconds) for seconds in (0, 0.5, 1.2, 2.45, 3.4, 4.401)]
    assert [(motion.banner, round(motion.sparks, 4), wait) for motion, wait in frames] == [
        (Milestone.RECORD, 0, round(FRAME, 4)),
        (Milestone.RECORD, 0.5, round(FRAME, 4)),
        (Milestone.RECORD, 1, 1),
        (Milestone.LEAD, 0.25, round(FRAME, 4)),
        (Milestone.LEAD, 1, 1),
        (None, 1, inf),
    ]


def test_a_banner_is_not_shown_twice_and_goes_with_its_milestone():
    animator = after(reaching(Milestone.LEAD), reaching(Milestone.LEAD, Milestone.RECORD))
    assert [at(animator, seconds)[0].banner for seconds in (0, 2.3)] == [Milestone.RECORD, None]
    animator = after(RUNNING, reaching(Milestone.LEAD))
    at(animator, 0)
    animator.follow(RUNNING, START + 1)
    assert at(animator, 1)[0].banner is None


def test_the_podium_has_the_first_three_ranks_that_anyone_holds():
    out = side("Out", None, 20, is_out=True)
    assert podium_ranks(board_with(ANN, BO, CY, DI, out)) == [3, 2, 1]
    assert podium_ranks(board_with(ANN, replace(BO, rank=1), CY, DI)) == [3, 1]


def test_the_finale_waits_at_the_winner_s_place_until_the_box_ends_its_drum_roll():
    won = board_with(ANN, BO, phase=Phase.WINNER, winners=(ANN.who,))
    animator = after(RUNNING, replace(won, is_drum_roll=True))
    assert at(animator, 1) == (Motion(Motion.at_rest(won).highlights, finale=1), round(FRAME, 4))
    assert 2.75 < at(animator, 9)[0].finale < 2.8
    animator.follow(won, START + 9)
    animator.follow(won, START + 10)
    finales = [at(animator, seconds)[0].finale for seconds in (10, 12.5, 12.7)]
    assert finales == [pytest.approx(3.8, abs=1e-3), pytest.approx(6.3, abs=1e-3), None]


def test_an_old_result_has_no_finale():
    won = board_with(ANN, BO, phase=Phase.WINNER, winners=(ANN.who,))
    assert at(after(RUNNING, won), 0) == (Motion.at_rest(won), inf)

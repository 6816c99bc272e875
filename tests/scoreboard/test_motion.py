from itertools import groupby, pairwise
from math import inf

import pytest
from msgspec.structs import replace
from PIL import Image

from ekbox.game.chase import Milestone
from ekbox.scoreboard.marks import Text
from ekbox.scoreboard.motion import Animator
from ekbox.scoreboard.picture import picture
from ekbox.scoreboard.scene import LivePicture, scene
from ekbox.scoreboard.value import Light, Lots
from tests.scoreboard.tables import board_of, boards, slow

SIZE = (1024, 768)


class Viewer:
    def __init__(self, size=SIZE):
        self.screen = LivePicture()
        self.image = Image.new("RGB", size)

    def look(self, now):
        """Returns the share of the picture that was drawn again."""
        drawn = 0
        for area, patch in self.screen.patches(self.image.size, now):
            self.image.paste(patch, area)
            drawn += patch.width * patch.height
        return drawn / (self.image.width * self.image.height)


@pytest.mark.parametrize(("table", "size"), [("eight", (512, 384)), slow("teams", SIZE)])
def test_patch_by_patch_it_comes_to_the_same_picture_as_drawn_whole(table, size):
    every = [replace(board, is_drum_roll=False) for board in boards(table).values()]
    viewer = Viewer(size)
    now = 0
    for board in (*every, replace(every[-1], light=Light.DIM)):
        viewer.screen.show(board, now)
        for later in (0, 0.2, 9):
            viewer.look(now + later)
        now += 10
        assert viewer.image.tobytes() == picture(board, size).tobytes(), board.phase
        assert viewer.screen.due == inf


def test_a_second_redraws_little_and_waiting_redraws_nothing():
    viewer = Viewer()
    board = boards("fifteen")["running"]
    viewer.screen.show(board, 0)
    assert (viewer.look(0), viewer.look(5)) == (1, 0)
    viewer.screen.show(replace(board, play=replace(board.play, seconds_left=44)), 6)
    assert 0 < viewer.look(6) < 0.1


def test_a_second_that_comes_with_a_slide_is_painted_before_the_rows():
    viewer = Viewer()
    board = boards("fifteen")["running"]
    viewer.screen.show(board, 0)
    viewer.look(0)
    ticked = replace(board, play=replace(board.play, seconds_left=44), sides=board.sides[::-1])
    viewer.screen.show(ticked, 5)
    viewer.look(5)
    viewer.screen.show(replace(ticked, play=board.play), 5.2)
    is_rows = [area.left > 0.43 * SIZE[0] for area, _ in viewer.screen.patches(SIZE, 5.2)]
    assert [each for each, _ in groupby(is_rows)] == [False, True]


def watch(host, seconds, animator, every=0.1):
    """The texts of each frame, by what they say."""
    for _ in range(round(seconds / every)):
        board = board_of(host)
        now = host.clock.now()
        animator.follow(board, now)
        marks = scene(board, SIZE, animator.at(now)[0])
        yield {mark.text: mark for mark in marks if isinstance(mark, Text)}
        host.wait(every)


def test_the_answerer_s_row_climbs_once_they_have_passed_someone(host):
    host.individual(6).turn(2)
    host.tap("next")
    animator = Animator(board_of(host))

    def heights(presses):
        host.tap("correct", presses)
        frames = list(watch(host, 0.6, animator))
        return ([frame[name].area.top for frame in frames] for name in ("P2", "P1"))

    climber, faller = heights(2)
    assert len(set(climber)) == 1 and climber[0] > faller[0]
    climber, faller = heights(1)
    assert all(a > b for a, b in pairwise(climber)) and all(a < b for a, b in pairwise(faller))
    assert (climber[0], climber[-1]) == (faller[-1], faller[0])


def test_milestones_that_come_together_each_have_the_banner_and_then_stay_small(host):
    host.individual().turn(2)
    host.tap("next")
    host.tap("correct", 2)
    animator = Animator(before := board_of(host))
    both = replace(before.play, milestones=(Milestone.LEAD, Milestone.RECORD))
    animator.follow(board := replace(before, play=both), 0)
    large = []
    now = 0
    while now < inf:
        motion, due = animator.at(now)
        said = {m.text: m.size for m in scene(board, SIZE, motion) if isinstance(m, Text)}
        assert "1 more to lead" in said
        large.append([text for text in said if text.endswith("!") and said[text] > 40])
        now = due
    assert [each for each, _ in groupby(large)] == [["New record!"], ["Takes the lead!"], []]
    assert {"New record!", "Takes the lead!"} <= set(said)


def finishing(host, *scores):
    host.individual(len(scores)).turns(*scores)
    animator = Animator(board_of(host))
    host.choose("Finish game")
    return animator


@pytest.mark.parametrize(
    ("scores", "steps"),
    [
        ((1, 4, 2, 3), ["", "P3", "P3 P4", "P2 P3 P4", "P1 P2 P3 P4"]),
        ((4, 2, 2, 1), ["", "P2 P3", "P1 P2 P3", "P1 P2 P3 P4"]),
    ],
)
def test_the_places_are_revealed_from_third_to_first_within_eight_seconds(host, scores, steps):
    frames = list(watch(host, 8.2, finishing(host, *scores), every=0.2))
    named = (" ".join(sorted(text for text in frame if frame[text].whole_name)) for frame in frames)
    assert [each for each, _ in groupby(named)] == steps
    assert any(text.startswith(("wins", "share")) for text in frames[-1])


@pytest.mark.parametrize(
    ("scores", "seconds"), [((1, 2), 2.8), ((1, 4, 2, 3), 4.2), ((2, 2), 1.4), ((2, 1, 2), 2.8)]
)
def test_the_winner_s_name_comes_with_the_cue(host, scores, seconds):
    host.individual(len(scores)).turns(*scores)
    host.choose("Finish game")
    if host["screen"] == "tiebreak":
        host.more("Share the trophy")
    state = host.daemon.controller.state
    assert state.reveal_at - state.arrived == pytest.approx(seconds)
    # The roll began with the press, so this TV joins it late, and must still keep time.
    winners = set(host["winners"])
    named = []
    for frame in watch(host, 5, Animator(board_of(host))):
        named.append(bool(winners & set(frame)))
        assert ("winner" in host.cues()) == (named[-1] and sum(named) == 1)
    assert not named[0] and named[-1]


def test_only_a_new_result_has_a_drum_roll_and_the_host_can_leave_it(host):
    animator = finishing(host, 3, 1, 2)
    list(watch(host, 9, animator, every=3))

    def said():
        return next(watch(host, 0.1, animator))

    for presses, words in ((1, "wins with 3 points"), (3, "And the winner is…")):
        host.more("Fix a turn")
        host.tap("correct")  # to P2's turn
        host.tap("next")
        host.tap("correct", presses)
        assert "Fixing a turn" in said()
        host.tap("next")
        assert words in said()
    host.undo()
    assert "Fixing a turn" in said()
    for _ in range(12):  # back through both fixes, press by press, and then the finish
        if host["screen"] != "round_end":
            host.undo()
    assert "After round 1" in said()
    host.choose("Finish game")
    assert "And the winner is…" in said()
    host.choose("Play again")
    assert "Round 1" in said()


def most_flashes_in_a_second(frames, rate):
    """A flash is a rise and a fall of a tenth in brightness, in any one patch of the picture."""
    most = 0
    for levels in zip(*frames, strict=True):
        turns = []
        extreme = levels[0]
        direction = 0
        for index, level in enumerate(levels):
            if (level - extreme) * direction > 0:
                extreme = level
            elif abs(level - extreme) >= 25:
                direction = 1 if level > extreme else -1
                extreme = level
                turns.append(index)
        most = max([most, *(sum(t <= u < t + rate for u in turns) for t in turns)])
    return most / 2


def film(boards_in_turn, rate=20):
    viewer = Viewer((640, 360))
    for index, board in enumerate(boards_in_turn):
        viewer.screen.show(board, index / rate)
        viewer.look(index / rate)
        yield viewer.image.convert("L").reduce(40).tobytes()


def test_the_flash_meter_sees_a_flash():
    board = boards("two")["time"]
    frames = film([board, board, boards("two")["review"], boards("two")["review"]] * 10)
    assert most_flashes_in_a_second(list(frames), 20) == 5


@pytest.mark.parametrize("every", [3, slow(6), slow(13)])
def test_nothing_flashes_however_the_host_presses(make_host, every):
    host = make_host("turn_seconds: 12").individual()
    host.tap("next")

    def boards_in_turn():
        for index in range(14 * 20):
            button = ("correct", "pass", "misread")[index // every % 3]
            host.set_button(button, down=index % every == 0)
            host.wait(1 / 20)
            yield board_of(host)

    assert 0 < most_flashes_in_a_second(list(film(boards_in_turn())), 20) <= 3


@pytest.mark.parametrize(("players", "every"), [(2, 3), (8, 3), (2, 5)])
def test_nor_does_a_lead_that_is_taken_and_lost_as_fast_as_can_be(host, players, every):
    host.individual(players).turn(2)
    host.tap("next")
    host.tap("correct", 2)
    level = board_of(host)
    host.tap("correct")
    ahead = board_of(host)
    level = replace(level, play=replace(level.play, seconds_left=ahead.play.seconds_left))
    assert ahead.play.milestones and ahead.sides[0].who != level.sides[0].who
    frames = film(([level] * every + [ahead] * every) * (30 // every))
    assert 0 < most_flashes_in_a_second(list(frames), 20) <= 3


def test_nor_do_the_lots_or_the_finale():
    known = boards("two")
    spin = [replace(known["drawing"], lots=Lots(step / 20, None)) for step in range(20)]
    roll, won = (replace(known["winner"], is_drum_roll=each) for each in (True, False))
    frames = film([*spin, *[known["drawn"]] * 20, *[roll] * 56, *[won] * 100])
    assert 0 < most_flashes_in_a_second(list(frames), 20) <= 3

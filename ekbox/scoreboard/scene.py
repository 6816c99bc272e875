"""Lays out the whole scoreboard, and keeps a live picture of it for the window or the TV."""

import logging
from collections.abc import Iterator
from math import inf

from PIL import Image

from ekbox.geometry import Area, Rect
from ekbox.scoreboard.faults import STRIP_HEIGHT, draw_fault_notice, draw_fault_strip
from ekbox.scoreboard.lobby import (
    WELCOME_WIDTH,
    draw_champions_page,
    draw_history,
    draw_lesson,
    draw_welcome,
    has_history,
)
from ekbox.scoreboard.marks import FramePainter, Mark
from ekbox.scoreboard.motion import Animator, Motion
from ekbox.scoreboard.palette import BLACK, MUTED
from ekbox.scoreboard.race import draw_race, has_race
from ekbox.scoreboard.results import (
    draw_past_game,
    draw_podium,
    draw_round_end,
    draw_tiebreak,
    draw_winner_and_awards,
)
from ekbox.scoreboard.sketch import CAPTION_SIZE, Sketch
from ekbox.scoreboard.standings import draw_standings, standings_height
from ekbox.scoreboard.teams import draw_teams
from ekbox.scoreboard.turn import draw_lots, draw_ready, draw_ticked, draw_turn
from ekbox.scoreboard.value import UNAVAILABLE, Light, Scoreboard
from ekbox.scoreboard.widgets import draw_backdrop
from ekbox.ui.views import Phase

# The stage is the left part of the picture, and takes this share of its width.
STAGE_SHARE = 0.43
STAGE_SHARE_WITH_AWARDS = 0.47
STAGE_SHARE_WITH_PODIUM = 0.5
GUTTER = 40
CAPTION_HEIGHT = 44
RACE_HEIGHT = 328
RACE_GAP = 12

log = logging.getLogger(__name__)


def scene(board: Scoreboard, size: tuple[int, int], motion: Motion | None = None) -> list[Mark]:
    """The frame's marks, from back to front."""
    sketch = Sketch(size, board.everyone)
    draw_scene(sketch, board, motion or Motion.at_rest(board))
    return sketch.marks


def draw_scene(sketch: Sketch, board: Scoreboard, motion: Motion) -> None:
    """Draws what is happening on the stage, and the standings or another list beside it."""
    if board.light is Light.DARK:
        sketch.slab(sketch.whole, BLACK, 0)
        return

    # A fault matters more than anything but a game, which may be playable in spite of it.
    shows_only_faults = bool(board.faults) and not (board.sides or board.lineup or board.teams)
    stage, beside = sketch.safe.cut_left(_stage_share(board) * sketch.safe.width, GUTTER)
    is_wide = board.lesson or board.champions_page or board.teams or motion.finale is not None
    if is_wide or shows_only_faults:
        stage = sketch.safe
    elif not (board.sides or board.ticked or has_history(board)):
        stage = Rect.around(sketch.safe.centre, WELCOME_WIDTH, sketch.safe.height)
    draw_backdrop(sketch, (stage.centre[0], stage.centre[1] - 60))

    if shows_only_faults:
        draw_fault_notice(sketch, board.faults, stage)
        return
    if motion.finale is not None:
        draw_podium(sketch, board, stage, motion.finale)
        return
    stage = _draw_foot(sketch, board, stage)
    if board.ticked:
        draw_ticked(sketch, board.ticked, stage, beside)
    elif board.champions_page:
        draw_champions_page(sketch, board.champions_page, stage)
    elif board.teams:
        draw_teams(sketch, board.teams, stage)
    else:
        _draw_stage(sketch, board, stage, motion)
        _draw_beside(sketch, board, beside, motion)


def _stage_share(board: Scoreboard) -> float:
    if board.is_past_game:
        return STAGE_SHARE_WITH_PODIUM
    return STAGE_SHARE_WITH_AWARDS if board.awards else STAGE_SHARE


def _draw_foot(sketch: Sketch, board: Scoreboard, stage: Rect) -> Rect:
    """Draws a fault or else a caption at the foot of the stage, and returns the rest of it."""
    if board.faults:
        strip, stage = stage.cut_bottom(STRIP_HEIGHT, 8)
        draw_fault_strip(sketch, board.faults, strip)
    elif board.caption:
        caption, stage = stage.cut_bottom(CAPTION_HEIGHT, 6)
        sketch.text(board.caption, caption, CAPTION_SIZE, MUTED)
    return stage


def _draw_beside(sketch: Sketch, board: Scoreboard, rect: Rect, motion: Motion) -> None:
    race, above = rect.cut_bottom(RACE_HEIGHT, RACE_GAP)
    # A past game has its race on the stage, where there is room for it at any table.
    wants_race = board.winners and not board.is_past_game and has_race(board.sides)
    if wants_race and standings_height(board) < above.height:
        draw_race(sketch, board.sides, race)
        rect = above
    if board.sides:
        draw_standings(sketch, board, rect, motion)
    elif has_history(board):
        draw_history(sketch, board, rect)


def _draw_stage(sketch: Sketch, board: Scoreboard, rect: Rect, motion: Motion) -> None:
    match board.phase:
        case Phase.NO_BOX:
            draw_welcome(sketch, rect, "Waiting for the box")
        case Phase.HOME:
            draw_welcome(sketch, rect, board.title or "Take your seats")
        case Phase.CASUAL if board.lineup is None:
            draw_welcome(sketch, rect, "A Casual game keeps no score")
        case Phase.HOW_TO_PLAY if board.lesson:
            draw_lesson(sketch, board.lesson, rect)
        case Phase.LOTS if board.lots:
            draw_lots(sketch, board.lots, rect)
        case Phase.READY | Phase.CASUAL:
            draw_ready(sketch, board, rect)
        case Phase.RUNNING | Phase.PAUSED | Phase.COUNTDOWN | Phase.TIME_UP | Phase.REVIEW:
            draw_turn(sketch, board, rect, motion)
        case Phase.ROUND_END | Phase.UNFINISHED:
            draw_round_end(sketch, board, rect)
        case Phase.TIEBREAK:
            draw_tiebreak(sketch, board, rect)
        case Phase.WINNER if board.is_past_game:
            draw_past_game(sketch, board, rect)
        case Phase.WINNER:
            draw_winner_and_awards(sketch, board, rect)


class LivePicture:
    """Takes scoreboards as they come, and gives the patches that bring a picture up to date."""

    def __init__(self) -> None:
        self._animator: Animator | None = None
        self._board: Scoreboard | None = None
        self._painter: FramePainter | None = None
        self._drawn: tuple[Scoreboard, Motion] | None = None
        self.due = inf  # when something next moves by itself

    def show(self, board: Scoreboard, now: float) -> None:
        self._board = board
        self._animator = self._animator or Animator(board)
        self._animator.follow(board, now)

    def redraw_all(self) -> None:
        """Makes the next patches cover the whole picture, for when what was drawn has been lost."""
        self._painter = None
        self._drawn = None
        self.due = inf

    def patches(self, size: tuple[int, int], now: float) -> Iterator[tuple[Area, Image.Image]]:
        """What has changed since the last call. A board that cannot be drawn becomes a notice."""
        try:
            yield from self._patches(size, now)
        except Exception:
            log.exception("The scoreboard could not be drawn")
            self.redraw_all()
            self.show(UNAVAILABLE, now)
            yield from self._patches(size, now)

    def _patches(self, size: tuple[int, int], now: float) -> Iterator[tuple[Area, Image.Image]]:
        if self._painter is None or self._painter.size != size:
            self._painter = FramePainter(size)
            self._drawn = None
        if not (board := self._board) or not self._animator:
            return
        motion, self.due = self._animator.at(now)
        if (board, motion) != self._drawn:
            self._drawn = (board, motion)
            marks = scene(board, size, motion)
            yield from self._painter.patches(marks, is_dim=board.light is Light.DIM)

"""The animations: rows that slide, counts that glow, banners, and the podium at the end.

The box sends only facts. The `Animator` notes when they change, and from that works out a `Motion`
for any time. A layout draws a scoreboard and a motion, and never looks at a clock itself.

Nothing may flash more than three times a second, however fast the host presses. So a glow lasts
until the presses stop, and whatever would change a large bright area waits for the change before.
"""

from __future__ import annotations

from enum import Enum, auto
from math import inf

from msgspec import Struct

from ekbox.game.chase import Milestone, Stake
from ekbox.scoreboard.value import Scoreboard, TurnInPlay, Who
from ekbox.ui.screens.results import PLACE_SECONDS, PODIUM_PLACES
from ekbox.ui.views import NUDGE

FRAME_SECONDS = 1 / 30
SLIDE_SECONDS = 0.45
GLOW_SECONDS = 0.6
BANNER_SECONDS = 2.2
SPARK_SECONDS = 1.0
RISE_SECONDS = 0.4  # for one step of the podium to rise
SHOWER_SECONDS = 3.6  # confetti falls on the finished podium, and then the standings return


class Tile(Enum):
    """The three counts under the clock."""

    CORRECT = auto()
    PASS = auto()
    MISREAD = auto()

    def of(self, play: TurnInPlay) -> int:
        counts = {Tile.CORRECT: play.correct, Tile.PASS: play.passed, Tile.MISREAD: play.misread}
        return counts[self]


class Highlights(Struct, frozen=True):
    """The facts that colour a large area. Each is shown for at least SLIDE_SECONDS."""

    order: tuple[str, ...]  # of the sides' labels
    stake: Stake | None
    milestones: tuple[Milestone, ...]

    @classmethod
    def of(cls, board: Scoreboard) -> Highlights:
        play = board.play
        return cls(
            tuple(side.who.label for side in board.sides),
            board.lineup.stake if board.lineup else None,
            play.milestones if play else (),
        )


class Motion(Struct, frozen=True):
    """How far each movement has come."""

    highlights: Highlights
    earlier_order: tuple[str, ...] = ()  # the order that the rows are sliding from
    slid: float = 1.0  # how far they have come, from 0 to 1
    glowing: frozenset[Tile] = frozenset()
    banner: Milestone | None = None
    sparks: float = 1.0  # how far the banner's sparks have flown, from 0 to 1
    finale: float | None = None  # seconds since the podium appeared, or None while there is none

    @classmethod
    def at_rest(cls, board: Scoreboard) -> Motion:
        return cls(Highlights.of(board))


def podium_ranks(board: Scoreboard) -> list[int]:
    """The ranks on the podium, in the order that they are revealed. A tie may leave one out."""
    ranks = {side.rank for side in board.sides if side.rank and side.rank <= PODIUM_PLACES}
    return sorted(ranks, reverse=True)


def revealed_at(board: Scoreboard, rank: int) -> float:
    """How many seconds into the finale this rank is named."""
    return PLACE_SECONDS * (1 + podium_ranks(board).index(rank))


def eased(share: float) -> float:
    """Maps 0 to 1 onto a movement that starts and ends slowly. Other values are clamped."""
    share = min(1.0, max(0.0, share))
    return share * share * (3 - 2 * share)


class Animator:
    """Is told each scoreboard with `follow`, and gives the motion for each frame with `at`."""

    def __init__(self, board: Scoreboard) -> None:
        self._board = board
        self._highlights = Highlights.of(board)  # those on show, which may lag behind the board's
        self._highlights_changed_at = -inf
        self._earlier_order = self._highlights.order
        self._unnamed_winners: tuple[Who, ...] = ()  # during their drum roll
        self._finale_began = -inf
        self._glow_ends: dict[Tile, float] = {}
        self._banner_starts: dict[Milestone, float] = {}

    def follow(self, board: Scoreboard, now: float) -> None:
        before = self._board
        self._board = board
        self._follow_finale(now)
        if board.play and before.play:
            for tile in Tile:
                if tile.of(board.play) > tile.of(before.play):
                    self._glow_ends[tile] = now + GLOW_SECONDS
        elif board.phase is not before.phase:
            # The whole picture changes, so its highlights need not wait for the last ones.
            self._highlights_changed_at = -inf

    def at(self, now: float) -> tuple[Motion, float]:
        """The motion, and when it will next differ."""
        self._change_highlights(now)
        slide_ends = self._highlights_changed_at + SLIDE_SECONDS
        is_sliding = now < slide_ends and self._earlier_order != self._highlights.order
        starts = self._banner_starts
        banner = next(
            (each for each, at in starts.items() if at <= now < at + BANNER_SECONDS), None
        )
        motion = Motion(
            self._highlights,
            earlier_order=self._earlier_order if is_sliding else (),
            slid=eased((now - self._highlights_changed_at) / SLIDE_SECONDS) if is_sliding else 1.0,
            glowing=frozenset(tile for tile, end in self._glow_ends.items() if now < end),
            banner=banner,
            sparks=min(1.0, (now - starts[banner]) / SPARK_SECONDS) if banner else 1.0,
            finale=self._finale_at(now),
        )
        if is_sliding or motion.finale is not None or motion.sparks < 1:
            return motion, now + FRAME_SECONDS
        banner_ends = (at + BANNER_SECONDS for at in starts.values())
        changes = (slide_ends, *banner_ends, *self._glow_ends.values())
        return motion, min((at for at in changes if at > now), default=inf)

    def _follow_finale(self, now: float) -> None:
        """Keeps the podium in step with the box, so that the winner is named with the fanfare.

        The finale begins with the drum roll. Whenever the box ends that, early or late, the finale
        jumps to the naming of the winner. A result that comes with no drum roll has no finale.
        """
        board = self._board
        unnamed_before = self._unnamed_winners
        self._unnamed_winners = board.winners if board.is_drum_roll else ()
        if not board.winners or board.is_past_game:
            self._finale_began = -inf
        elif self._unnamed_winners != unnamed_before:
            self._finale_began = now if board.is_drum_roll else now - revealed_at(board, 1) - NUDGE

    def _finale_at(self, now: float) -> float | None:
        if not self._board.winners:
            return None
        seconds = now - self._finale_began
        winner_named = revealed_at(self._board, 1)
        if self._unnamed_winners:  # it waits a frame short of the name until the drum roll ends
            return min(seconds, winner_named - FRAME_SECONDS)
        return seconds if seconds < winner_named + SHOWER_SECONDS else None

    def _change_highlights(self, now: float) -> None:
        old = self._highlights
        new = Highlights.of(self._board)
        has_same_sides = set(old.order) == set(new.order)
        if new == old or (has_same_sides and now < self._highlights_changed_at + SLIDE_SECONDS):
            return
        self._highlights = new
        self._highlights_changed_at = now
        self._earlier_order = old.order if has_same_sides else new.order
        # A milestone that is undone loses its banner. New ones queue up, with the greatest first.
        starts = {each: at for each, at in self._banner_starts.items() if each in new.milestones}
        for milestone in reversed(new.milestones):
            if has_same_sides and milestone not in old.milestones:
                starts[milestone] = max([now, *(at + BANNER_SECONDS for at in starts.values())])
        self._banner_starts = starts

"""One timed turn: who played it and what became of its cards, in progress and once recorded."""

from __future__ import annotations

from collections import Counter
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace


class Turn(Struct, frozen=True, dict=True):
    side: str
    answerer: str
    reader: str
    checker: str | None
    round: int  # this side's nth turn; for an extra turn, the last round
    tiebreak: bool = False
    correct: int = 0
    passed: int = 0
    misread: int = 0
    unscored: int = 0  # cards used for no point, the one in hand at the alarm among them
    left_out: bool = False  # in a part-round or a tie-break that the table chose not to score
    seconds: int | None = None  # its length; format 1 did not keep it
    earlier_readers: tuple[tuple[str, int], ...] = ()  # replaced in mid-turn, with their misreads

    @property
    def cards(self) -> int:
        return self.correct + self.passed + self.unscored

    @property
    def counts(self) -> dict[str, int]:
        return {"correct": self.correct, "passed": self.passed, "misread": self.misread}

    @property
    def points(self) -> int:
        """What the turn brings its own side. A team reads for itself, so it pays for misreads."""
        is_team = self.side != self.answerer
        return self.correct - self.passed - (self.misread if is_team else 0)

    @cached_property
    def fines(self) -> Counter[str]:
        """How many misreads each reader pays for.

        If the reader changed during the turn and the host then corrects the count, the correction
        falls on the latest reader first.
        """
        fines: Counter[str] = Counter()
        for reader, misreads in (*self.earlier_readers, (self.reader, self.misread)):
            fines[reader] += min(misreads, self.misread - fines.total())
        return +fines

    def handed_to(self, reader: str, checker: str | None) -> Turn:
        earlier = tuple({**self.fines, self.reader: self.fines[self.reader]}.items())
        return replace(self, reader=reader, checker=checker, earlier_readers=earlier)


class LiveTurn(Struct, frozen=True):
    """A turn from its start until it is recorded, with its clock and its cards in dispute."""

    turn: Turn
    seconds: int
    remaining: float  # when the clock last stopped; 0 once the alarm has sounded
    open_cards: int = 0  # used with no verdict, and not yet in the turn's counts
    is_photo_finish: bool = False  # the last open card was answered just after the alarm
    is_warned: bool = False  # the warning has sounded, so it must not again after a pause

    @classmethod
    def begin(cls, turn: Turn, seconds: int) -> LiveTurn:
        # The card in hand is used whatever happens to it, so it counts from the start.
        return cls(replace(turn, unscored=1, seconds=seconds), seconds, remaining=seconds)

    @property
    def cards(self) -> int:
        return self.turn.cards + self.open_cards

    @property
    def counts(self) -> dict[str, int]:
        return {**self.turn.counts, "open": self.open_cards}

    @property
    def as_recorded(self) -> Turn:
        """The turn, with its open cards at no point."""
        return replace(self.turn, unscored=self.turn.unscored + self.open_cards)

    def counted(self, *, correct: int = 0, passed: int = 0, misread: int = 0) -> LiveTurn:
        turn = replace(
            self.turn,
            correct=self.turn.correct + correct,
            passed=self.turn.passed + passed,
            misread=self.turn.misread + misread,
        )
        return replace(self, turn=turn)

    def with_open_card(self) -> LiveTurn:
        return replace(self, open_cards=self.open_cards + 1)

    def with_photo_finish(self) -> LiveTurn:
        """Makes the card in hand an open card, for the table to judge after the alarm."""
        turn = replace(self.turn, unscored=self.turn.unscored - 1)
        return replace(self.with_open_card(), turn=turn, is_photo_finish=True)

    def with_card_judged(self) -> LiveTurn:
        """Uses up an open card, if there is one, as it is now among the counts."""
        left = max(0, self.open_cards - 1)
        return replace(self, open_cards=left, is_photo_finish=self.is_photo_finish and left > 0)

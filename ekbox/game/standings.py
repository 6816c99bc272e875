"""Totals, ranks and the tie-break, worked out from the recorded turns."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import TypeVar

from msgspec import Struct

from ekbox.game.table import Table
from ekbox.game.turn import Turn

Merit = TypeVar("Merit", int, tuple[int, int])


class Standings(Struct, frozen=True):
    totals: Mapping[str, int]  # by side, in seat order, without those who left
    tiebreak: Mapping[str, int]  # by tied side; empty unless play ended in a tie for first
    extra_turns_due: tuple[str, ...]
    counted_extra_turns: tuple[Turn, ...] = ()

    @property
    def leaders(self) -> tuple[str, ...]:
        return _best(self.tiebreak or self.totals)

    def points_for(self, turn: Turn) -> Mapping[str, int]:
        """The points that a turn of this kind plays for."""
        return self.tiebreak if turn.tiebreak else self.totals

    def ranked(self) -> list[tuple[int, str]]:
        """(rank, side), best first. Equal sides share a rank."""
        decided = {} if self.extra_turns_due else self.tiebreak
        merit = {side: (total, decided.get(side, 0)) for side, total in self.totals.items()}
        return in_rank_order(merit)


def in_rank_order(merit: Mapping[str, Merit]) -> list[tuple[int, str]]:
    """(rank, side), with the most merit first. Equal sides share a rank, and keep their order."""
    ranks = {side: 1 + sum(other > merit[side] for other in merit.values()) for side in merit}
    return sorted(((rank, side) for side, rank in ranks.items()), key=lambda row: row[0])


def work_out(
    table: Table,
    turns: Iterable[Turn],
    *,
    play_is_over: bool,
    sharing: Collection[str] = (),
) -> Standings:
    """Adds up the turns. Once play is over, it also settles any tie for first place.

    Who is tied is worked out afresh each time, because a fix may have changed it since the extra
    turns were played. The sides in `sharing` chose to win jointly, which holds for as long as
    exactly they are tied.
    """
    points: Counter[str] = Counter()
    extra_turns = []
    for turn in turns:
        if turn.left_out:
            continue
        if turn.tiebreak:
            extra_turns.append(turn)
        else:
            points[turn.side] += turn.correct - turn.passed
            if turn.misread:
                points.subtract(fines_by_side(table, turn))
    totals = {side: points[side] for side in table.sides}
    if not play_is_over:
        return Standings(totals, {}, ())

    # Somebody who played an extra turn and then left is not ranked, but the misreads in that turn
    # still cost its reader. That ends if a fix has put somebody ahead of the leaver.
    most = max(totals.values())
    counted = [
        turn for turn in extra_turns if turn.side not in totals and points[turn.side] >= most
    ]
    extra: Counter[str] = Counter()

    def charge(turn: Turn, rivals: Collection[str]) -> None:
        """Takes a misread from a tied reader's tie-break points, and from any other's total."""
        for payer, fine in fines_by_side(table, turn).items():
            if payer in rivals:
                extra[payer] -= fine
            elif payer in totals:
                totals[payer] -= fine

    for turn in counted:
        charge(turn, [side for side in totals if points[side] == points[turn.side]])
    tied = _best(totals)
    if len(tied) < 2 or set(tied) == set(sharing):
        return Standings(totals, {}, (), tuple(counted))

    # A fixed score can undo a tie. Extra turns count only for those who are tied now.
    for turn in extra_turns:
        if turn.side in tied:
            counted.append(turn)
            extra[turn.side] += turn.correct - turn.passed
            charge(turn, tied)
    played = {turn.side for turn in counted}
    due = tuple(side for side in table.order_of_play if side in tied and side not in played)
    return Standings(totals, {side: extra[side] for side in tied}, due, tuple(counted))


def fines_by_side(table: Table, turn: Turn) -> Counter[str]:
    return Counter(table.side_of(reader) for reader in turn.fines.elements())


def _best(points: Mapping[str, int]) -> tuple[str, ...]:
    most = max(points.values())
    return tuple(side for side in points if points[side] == most)

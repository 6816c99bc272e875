"""What a turn in progress means: what is at stake, and which milestones it has reached."""

from enum import StrEnum, auto
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from ekbox.game.game import Game
from ekbox.game.history import Bests
from ekbox.game.names import identity
from ekbox.game.turn import Turn


class Stake(Struct, frozen=True):
    margin: int  # over the best of the other sides, if the turn ended now
    decides: bool  # finishing this turn ahead wins the game outright

    @property
    def needed(self) -> int:
        """How many more points would put the side ahead."""
        return max(0, 1 - self.margin)


class Milestone(StrEnum):
    """From the least to the greatest."""

    PERSONAL_BEST = auto()
    LEAD = auto()
    RECORD = auto()


@lru_cache(maxsize=8)  # every frame of a turn asks again, and it plays the game out twice
def stake_of(game: Game, turn: Turn) -> Stake | None:
    """What `turn`, which is due or in progress, is playing for.

    None while no rival has set a score, and for a side that has left the game.
    """
    points = game.recorded(turn).standings.points_for(turn)
    rivals = [side for side in points if side != turn.side]
    played = game.counted_turns
    has_target = any(each.side in rivals and each.tiebreak == turn.tiebreak for each in played)
    if turn.side not in points or not has_target:
        return None
    stake = Stake(points[turn.side] - max(points[side] for side in rivals), decides=False)
    # Playing it out lets the rules of the finish say what is certain.
    enough = replace(turn, correct=turn.correct + stake.needed)
    return replace(stake, decides=game.recorded(enough).winners == (turn.side,))


def milestones_of(game: Game, turn: Turn, bests: Bests | None) -> tuple[Milestone, ...]:
    """What `turn` achieves if it is recorded as it stands. `game` does not hold it yet.

    A best or a record needs an earlier game to beat. A record is not also called a personal best.
    """
    reached = []
    before = stake_of(game, replace(turn, correct=0, passed=0, misread=0))
    after = stake_of(game, turn)
    if before and after and before.margin <= 0 < after.margin:
        reached.append(Milestone.LEAD)
    if bests is None:
        return tuple(reached)

    played = game.counted_turns
    own = [each for each in played if each.answerer == turn.answerer]
    name = dict(game.table.names).get(turn.answerer)
    if _beats(turn, bests.record, played):
        return (*reached, Milestone.RECORD)
    if name and _beats(turn, bests.by_person.get(identity(name)), own):
        return (Milestone.PERSONAL_BEST, *reached)
    return tuple(reached)


def _beats(turn: Turn, in_earlier_games: int | None, in_this_game: list[Turn]) -> bool:
    if in_earlier_games is None:
        return False
    return turn.points > max(0, in_earlier_games, *(each.points for each in in_this_game))

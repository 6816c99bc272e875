"""Awards for those who did not win, worked out from the turns of a decided game."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from enum import StrEnum

from msgspec import Struct

from ekbox.game.game import Game, points_by_round, turns_by_round

MOST_AWARDS = 4


class Feat(StrEnum):
    """The value is the award's title."""

    BEST_TURN = "Best turn"
    COMEBACK = "Comeback"
    NEVER_PASSED = "Never passed"
    CLEANEST_READER = "Cleanest reader"
    MOST_IMPROVED = "Most improved"
    FLYING_START = "Flying start"
    STRONG_FINISH = "Strong finish"


class Award(Struct, frozen=True):
    feat: Feat
    people: tuple[str, ...]  # their labels, in seat order
    number: int  # points, places, turns or cards, as the feat is measured


def awards_of(game: Game) -> tuple[Award, ...]:
    """Empty unless the game is decided. Those that honour somebody new are preferred."""
    if game.closed or not game.winners:
        return ()
    earned = [award for feat in Feat if (award := _award(game, feat))]
    honoured: set[str] = set()
    new = []
    repeats = []
    for award in earned:
        if honoured.issuperset(award.people):
            repeats.append(award)
        else:
            new.append(award)
        honoured.update(award.people)
    given = (*new, *repeats)[:MOST_AWARDS]
    return tuple(award for award in earned if award in given)


def _award(game: Game, feat: Feat) -> Award | None:
    """Winners and leavers are measured too, so that a title never goes to the second best."""
    claims = _CLAIMS[feat](game)
    table = game.table
    best = max(claims.values(), default=0)
    if _is_most(sum(claim == best for claim in claims.values()), len(game.finishers)):
        return None
    people = tuple(
        seat.label
        for seat in table.seats
        if claims.get(seat.label) == best
        and seat.label in game.finishers
        and table.side_of(seat.label) not in game.winners
    )
    return Award(feat, people, best) if people and best > 0 else None


def _is_most(count: int, everyone: int) -> bool:
    """What most of the table did is no feat."""
    return 2 * count > everyone


def _best_turn(game: Game) -> dict[str, int]:
    return {turn.answerer: turn.points for turn in game.best_turns}


def _comeback(game: Game) -> dict[str, int]:
    """Places gained since a side's worst place at the end of an earlier round."""
    final = {side: rank for rank, side in game.standings.ranked()}
    points = points_by_round(game)
    gained = Counter[str]()
    for rounds in range(1, game.round):
        totals = {side: sum(points[side][:rounds]) for side in final}
        for side, total in totals.items():
            rank = 1 + sum(other > total for other in totals.values())
            gained[side] = max(gained[side], rank - final[side])
    return {person: gained[game.table.side_of(person)] for person in game.finishers}


def _never_passed(game: Game) -> dict[str, int]:
    """Counts each person's own turns, of which a teammate has fewer than there are rounds."""
    turns = game.counted_turns
    answerers = {turn.answerer for turn in turns}
    clean = answerers - {turn.answerer for turn in turns if turn.passed}
    if _is_most(len(clean), len(answerers)):
        return {}
    clean &= {turn.answerer for turn in turns if turn.correct}
    return Counter(turn.answerer for turn in turns if turn.answerer in clean and not turn.tiebreak)


def _cleanest_reader(game: Game) -> dict[str, int]:
    cards: Counter[str] = Counter()
    for turn in game.counted_turns:
        if not turn.earlier_readers:  # nobody knows how a shared turn's cards were divided
            cards[turn.reader] += turn.correct + turn.passed
    fined = {reader for turn in game.counted_turns for reader in turn.fines}
    return {reader: count for reader, count in cards.items() if reader not in fined}


def _answerers_points(game: Game) -> list[dict[str, int]]:
    """By round, as the standings show them beside the awards: less any fines for misreading."""
    points = points_by_round(game)
    return [
        {turn.answerer: points[turn.side][index] for turn in turns}
        for index, turns in enumerate(turns_by_round(game))
    ]


def _most_improved(game: Game) -> dict[str, int]:
    points = defaultdict(list)
    for round_ in _answerers_points(game):
        for person, scored in round_.items():
            points[person].append(scored)
    return {person: each[-1] - each[0] for person, each in points.items()}


def _points_in_round(game: Game, index: int) -> dict[str, int]:
    return _answerers_points(game)[index] if game.round > 1 else {}


_CLAIMS: dict[Feat, Callable[[Game], Mapping[str, int]]] = {
    Feat.BEST_TURN: _best_turn,
    Feat.COMEBACK: _comeback,
    Feat.NEVER_PASSED: _never_passed,
    Feat.CLEANEST_READER: _cleanest_reader,
    Feat.MOST_IMPROVED: _most_improved,
    Feat.FLYING_START: lambda game: _points_in_round(game, 0),
    Feat.STRONG_FINISH: lambda game: _points_in_round(game, -1),
}

"""What past games add up to, and the corrections that the host can make to them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from ekbox.game.game import Game
from ekbox.game.names import composed, identity, same_name
from ekbox.game.table import TEAM_LABELS, Mode, Table, team_title
from ekbox.game.turn import LiveTurn


class Rename(Struct, frozen=True):
    """Gives a person another name everywhere, or with `new` as None, forgets their name."""

    old: str
    new: str | None

    def of(self, name: str) -> str | None:
        """What becomes of any name. In a merge, both people get the new spelling."""
        affected = (identity(self.old), identity(self.new or self.old))
        return self.new if identity(name) in affected else name

    def joins(self, names: Iterable[str]) -> bool:
        """Whether it would make one person of two of these."""
        both = {identity(self.old), identity(self.new or self.old)}
        return len(both) > 1 and both <= set(map(identity, names))

    def at(self, table: Table) -> Table:
        """The table with its people renamed, unless it has both. A team keeps its name."""
        if self.joins(name for label, name in table.names if label not in table.teams):
            return table
        names = (
            (label, name if label in table.teams else self.of(name)) for label, name in table.names
        )
        return replace(table, names=tuple((label, name) for label, name in names if name))

    def in_group(self, table: Table) -> Table | None:
        """Like `at`, for a group that may be seated again. A forgotten person leaves it."""
        renamed = self.at(table)
        return without_seats(renamed, dict(table.names).keys() - dict(renamed.names).keys())


class DeleteGame(Struct, frozen=True):
    id: int


class RestoreGame(Struct, frozen=True):
    id: int


class OpenGame(Struct, frozen=True, omit_defaults=True):
    """A whole stored game, with the turn in which it stopped.

    As a correction, it becomes the game that the box has open, and is restored if it was deleted.
    It keeps its number, date and season.
    """

    game: Game
    live_turn: LiveTurn | None = None
    record: object = None  # tells the store which version of which game this is


class NewSeason(Struct, frozen=True):
    """Closes the finished games of the present season. With none, it changes nothing."""


class TakeBack(Struct, frozen=True):
    """Undoes the latest Rename, DeleteGame, RestoreGame or NewSeason that is not yet undone.

    It cannot undo a Forget, nor reach past one, nor past the start of the box.
    """


Correction = Rename | DeleteGame | RestoreGame | OpenGame | NewSeason | TakeBack


class Unsaved(Struct, frozen=True):
    """What a power-off would lose while the box is not saving. Both counts may be 0."""

    games: int = 0  # those with play or a fix that is not on the disk
    corrections: int = 0


def without_seats(table: Table, labels: Iterable[str]) -> Table | None:
    """A group without these people, or None if nobody with a name is left in it."""
    for label in labels:
        table = table.without(label)
    return table if table.has_named_people else None


class Score(Struct, frozen=True):
    rank: int
    name: str  # of a player or a team, as it is shown
    total: int
    extra: int | None  # tie-break points


class Appearance(Struct, frozen=True):
    """One person's part in one game."""

    name: str
    has_won: bool
    best_turn: int | None  # None for a teammate who never answered


# The same few lines recur through a long history, and sharing them saves memory.
_score = lru_cache(maxsize=8192)(Score)
_appearance = lru_cache(maxsize=8192)(Appearance)


class Result(Struct, frozen=True):
    mode: Mode
    scores: tuple[Score, ...]  # best first; those of rank 1 won
    people: tuple[Appearance, ...]
    best_turn: int | None = None  # anyone's, with or without a name

    def named(self, names: Mapping[str, str]) -> "Result":
        """Turns a result by seat into one by name. People without a name are not followed."""
        titles = {**_TEAM_TITLES, **names}
        scores = [_score(s.rank, titles.get(s.name, s.name), s.total, s.extra) for s in self.scores]
        people = [
            _appearance(names[each.name], each.has_won, each.best_turn)
            for each in self.people
            if each.name in names
        ]
        return Result(self.mode, tuple(scores), tuple(people), self.best_turn)


_TEAM_TITLES = {team: team_title(team) for team in TEAM_LABELS}


class PastGame(Struct, frozen=True):
    id: int
    result: Result  # the scores so far, if it is not decided
    season: int = 1
    date: str = ""  # such as "14 Mar 2026", if it is known
    began: tuple[float, str] = (0.0, "")  # puts games in the same order in every store
    is_decided: bool = True


class Champion(Struct, frozen=True):
    name: str
    games: int
    wins: int
    best_turn: int | None


class Bests(Struct, frozen=True, eq=False):
    """The best turns of all seasons, which a turn in play can beat."""

    by_person: Mapping[str, int]  # by the `identity` of their name
    record: int | None


class History(Struct, frozen=True, eq=False):
    games: tuple[PastGame, ...]  # the decided ones of all seasons, latest first
    listed: tuple[PastGame, ...]  # those, and the games without a winner
    deleted: tuple[PastGame, ...]
    champions: tuple[Champion, ...]  # of this season
    bests: Bests
    people: tuple[str, ...]  # everyone in a listed game, latest first and as last spelt
    game_ids_by_person: Mapping[str, set[int]]  # by the `identity` of their name
    season: int
    current_id: int | None  # the game that the box has open
    earlier_group: Table | None  # of the latest other game with named people
    # Decodes a listed or deleted game by its number. It gives None if the turns are lost.
    whole_game: Callable[[int], OpenGame | None]

    def games_of(self, name: str) -> int:
        """How many games have this person in them, finished or not."""
        return len(self._game_ids(name))

    def have_met(self, one: str, other: str) -> bool:
        """Whether two different people were ever in the same game."""
        shared = self._game_ids(one) & self._game_ids(other)
        return bool(shared) and not same_name(one, other)

    def _game_ids(self, name: str) -> set[int]:
        return self.game_ids_by_person.get(identity(name), set())


def result_by_seat(game: Game) -> Result | None:
    """None unless the game is decided. Whoever left before the end has no part in it.

    It has labels in place of names, so that it holds whatever people are called.
    """
    if game.closed or not game.winners:
        return None
    points = defaultdict(list)
    for turn in game.counted_turns:
        points[turn.answerer].append(turn.points)
    people = (
        Appearance(each, game.table.side_of(each) in game.winners, max(points[each], default=None))
        for each in game.finishers
    )
    best_turn = max(max(each) for each in points.values() if each)
    return replace(_standing(game), people=tuple(people), best_turn=best_turn)


def scores_so_far(game: Game) -> Result:
    return _standing(game).named(dict(game.table.names))


def _standing(game: Game) -> Result:
    standings = game.standings
    scores = (
        Score(rank, side, standings.totals[side], standings.tiebreak.get(side))
        for rank, side in standings.ranked()
    )
    return Result(game.mode, tuple(scores), ())


def history_of(
    latest_first: Iterable[PastGame],
    names_by_game: Iterable[tuple[int, Sequence[str]]] = (),
    deleted: Iterable[PastGame] = (),
    *,
    season: int = 1,
    current_id: int | None = None,
    earlier_group: Table | None = None,
    whole_game: Callable[[int], OpenGame | None] = lambda number: None,
) -> History:
    """Add up the games. `names_by_game` is latest first too, and includes people who left."""
    listed = tuple(latest_first)
    games = tuple(game for game in listed if game.is_decided)
    spellings: dict[str, str] = {}
    game_ids = defaultdict(set)
    for game_id, names in names_by_game:
        for name in names:
            spellings.setdefault(key := identity(name), name)
            game_ids[key].add(game_id)
    this_season = [game for game in games if game.season == season]
    everyone = champions_of(games)
    return History(
        games,
        listed,
        tuple(deleted),
        everyone if len(this_season) == len(games) else champions_of(this_season),
        _bests(games, everyone),
        tuple(map(composed, spellings.values())),
        dict(game_ids),
        season,
        current_id,
        earlier_group,
        whole_game,
    )


def champions_of(latest_first: Iterable[PastGame]) -> tuple[Champion, ...]:
    by_person = defaultdict(list)
    for game in sorted(latest_first, key=lambda game: game.began, reverse=True):
        for appearance in game.result.people:
            by_person[identity(appearance.name)].append(appearance)
    return tuple(sorted(map(_champion, by_person.values()), key=_merit))


def _bests(games: Sequence[PastGame], everyone: Sequence[Champion]) -> Bests:
    by_person = {identity(c.name): c.best_turn for c in everyone if c.best_turn is not None}
    turns = (game.result.best_turn for game in games if game.result.best_turn is not None)
    return Bests(by_person, max((*turns, *by_person.values()), default=None))


def _champion(appearances: list[Appearance]) -> Champion:
    turns = (each.best_turn for each in appearances if each.best_turn is not None)
    wins = sum(each.has_won for each in appearances)
    return Champion(composed(appearances[0].name), len(appearances), wins, max(turns, default=None))


def _merit(champion: Champion) -> tuple[int, int, float, str]:
    """Most wins first, then whoever needed the fewest games for them, and then the best turn."""
    best_turn = -inf if champion.best_turn is None else champion.best_turn
    return -champion.wins, champion.games, -best_turn, identity(champion.name)

"""Reads the stored games, and the history that they add up to. It is safe while the box runs."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import lru_cache, partial
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ekbox.game.game import Game
from ekbox.game.history import History, OpenGame, PastGame, history_of, scores_so_far
from ekbox.game.turn import LiveTurn
from ekbox.store import changes, database
from ekbox.store.changes import Pending
from ekbox.store.errors import Damaged, explained
from ekbox.store.record import Record, people_in, present_season
from ekbox.store.tables import Tables


class StoredGame(Struct, frozen=True):
    id: int
    started: str
    has_date: bool
    season: int
    game: Game
    live_turn: LiveTurn | None = None

    @property
    def start(self) -> datetime | None:
        """When the game began, if the clock had been set."""
        return _time(self.started) if self.has_date else None


class LostGame(NamedTuple):
    id: int
    cause: Damaged


class _Place(NamedTuple):
    """What orders a game among the others."""

    number: int
    start: datetime | None = None
    is_imported: bool = False


def stored_games(folder: Path) -> Iterator[StoredGame | LostGame]:
    """Every game that is not deleted, by number."""
    tables = database.read(folder / database.FILE_NAME)
    season = present_season(tables.records())
    yield from filter(None, (_stored(tables, number, season) for number in tables.numbers()))


def stored_game(
    folder: Path, number: int | None, *, prefers_decided: bool = False
) -> tuple[StoredGame | None, list[LostGame]]:
    """The game with this number, even if deleted, or else the latest, and any passed as damaged."""
    tables = database.read(folder / database.FILE_NAME)
    numbers = _latest_numbers(tables, prefers_decided) if number is None else [number]
    season = present_season(tables.records())
    lost = list[LostGame]()
    for each in numbers:
        found = _stored(tables, each, season, or_deleted=number is not None)
        if isinstance(found, StoredGame):
            return found, lost
        lost += [found] if found else []
    return None, lost


def history(folder: Path, pending: Pending | None = None) -> tuple[History, list[LostGame]]:
    """Add up the stored results, as they will be once the box's pending changes are in."""
    found = database.read(folder / database.FILE_NAME)
    tables = found
    if pending and pending.changes:
        with explained():
            tables = database.salvaged(found) if found.damage else found
            changes.apply(tables, pending)
    games = {}
    people = {}
    places = []
    open_season = []  # the present season's number is known only once every game is read
    season = 1
    for record in tables.records():
        season = max(season, present_season([record]))
        if record.has_scores:
            names = record.shown_names()
            places.append(place := _place(record))
            games[record.number] = _past_game(record, names, place.start)
            if record.closed_season is None:
                open_season.append(record.number)
            if not record.is_deleted:
                people[record.number] = tuple(people_in(names).values())
    games |= {number: replace(games[number], season=season) for number in open_season}
    order = _latest_first(places)
    opened = tables.open_game()
    past = history_of(
        (games[number] for number in order if number in people),
        ((number, people[number]) for number in order if number in people),
        deleted=(games[number] for number in order if number not in people),
        season=season,
        current_id=opened.number if opened else None,
        earlier_group=tables.earlier_group(),
        whole_game=lru_cache(maxsize=4)(partial(_whole_game, tables, Lock())),
    )
    return past, [LostGame(*each) for each in found.lost.items() if each[0] not in games]


def _whole_game(tables: Tables, lock: Lock, number: int) -> OpenGame | None:
    with lock:  # the loop and the scoreboard's thread may ask at once
        record = tables.get(number)
    if not (record and record.play):
        return None
    return OpenGame(record.game(), record.unpacked().live_turn, record)


def _latest_numbers(tables: Tables, prefers_decided: bool) -> list[int]:
    records = {record.number: record for record in tables.records()}
    lost = (_Place(number) for number in tables.lost.keys() - records.keys())
    numbers = _latest_first([*map(_place, records.values()), *lost])
    decided = {number for number, record in records.items() if record.result}
    return sorted(numbers, key=lambda number: prefers_decided and number not in decided)


def _stored(
    tables: Tables, number: int, present_season: int, *, or_deleted: bool = False
) -> StoredGame | LostGame | None:
    record = tables.get(number)
    if record and not (record.is_listed or (or_deleted and record.play and record.has_scores)):
        return None
    if number in tables.lost:
        return LostGame(number, tables.lost[number])
    if not record:
        return None
    live_turn = tables.live_turn_of(record)
    season = record.season_in(present_season)
    try:
        return StoredGame(number, record.started, record.has_date, season, record.game(), live_turn)
    except Damaged as damage:
        return LostGame(number, damage)


def _past_game(record: Record, names: dict[str, str], start: datetime | None) -> PastGame:
    result = record.result.named(names) if record.result else scores_so_far(record.game())
    day = f"{start.day} {start:%b %Y}" if start else ""
    began = (time.timestamp() if (time := _time(record.started)) else 0.0, record.lineage)
    return PastGame(
        record.number, result, record.closed_season or 0, day, began, bool(record.result)
    )


def _place(record: Record) -> _Place:
    start = _time(record.started) if record.has_date else None
    return _Place(record.number, start, record.is_imported)


def _latest_first(places: Iterable[_Place]) -> list[int]:
    """Games that were played here go by number, and an imported one among them by its date.

    A game with no date, or with one that is out of order, is taken to follow the one before it.
    """
    moments = {}
    latest = 0.0
    for number, start, is_imported in sorted(places):
        moment = start.timestamp() if start else latest
        latest = max(latest, moment)
        moments[number] = moment if is_imported else latest
    return sorted(moments, key=lambda number: (moments[number], number), reverse=True)


def _time(text: str) -> datetime | None:
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        return None

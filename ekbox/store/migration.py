"""Reads formats 1 to 4 into the present one. Nothing else knows their rows.

It gives the same records for the same store every time, so two stores that shared a game still
do. Format 4 differs from the present one only in its seasons. Formats 1 to 3 kept plain JSON, with
a row for each turn: their keys are spelt out here, and so are the present keys that they become.
"""

import contextlib
import json
import sqlite3
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from ekbox.game.game import Game
from ekbox.game.history import OpenGame, Result, result_by_seat
from ekbox.game.table import TEAM_LABELS
from ekbox.store import place
from ekbox.store.errors import Damaged, explained
from ekbox.store.record import (
    DELETED,
    DISCARDED,
    ORIGIN_LENGTH,
    Fact,
    Record,
    labels_of,
    packed,
    people_in,
    play_of,
)
from ekbox.store.tables import BACKUP_MARK, HIGHEST_NUMBER, BoxRow, Tables, by_origin

Old = dict[str, Any]

SIDE_FILES = ("-wal", "-shm")
OLD_SCHEMA = (
    "CREATE TABLE box (id INTEGER PRIMARY KEY, record TEXT, checksum INTEGER)",
    "CREATE TABLE games (id INTEGER PRIMARY KEY, started TEXT, record TEXT, checksum INTEGER)",
    "CREATE TABLE turns ( game INTEGER, position INTEGER, record TEXT, checksum INTEGER,"
    " PRIMARY KEY (game, position) ) WITHOUT ROWID",
    "CREATE TABLE results (game INTEGER PRIMARY KEY, record TEXT, checksum INTEGER)",
    "CREATE TABLE notes (id INTEGER PRIMARY KEY, record TEXT, checksum INTEGER)",
)
SCHEMA_4 = tuple(
    f"CREATE TABLE {table} (number INTEGER PRIMARY KEY, data BLOB, checksum INTEGER)"
    for table in ("box", "facts", "spare_facts", "plays")
)
SCHEMAS = {1: OLD_SCHEMA[:3], 2: OLD_SCHEMA[:4], 3: OLD_SCHEMA, 4: SCHEMA_4}  # by format
# A file that has lost its header can be read as one of these formats, whichever it had.
PAGE_LAYOUTS = (4, 3)
SEAT_KEYS = ("label", "team", "gone", "seconds", "sits_out")
MODE_BY_BOOKMARK = {"players": "individual", "teams": "team", "casual_players": "casual"}
STEP_LENGTH = 4  # the letters that each change adds to a lineage
NO_NAMES = 2  # the place of "No names" on `who`, a screen that those bookmarks had passed


def log_size(file: Path) -> int:
    """Formats 1 to 3 kept their latest saves in a write-ahead log beside the file."""
    log = Path(f"{file}-wal")
    return log.stat().st_size if log.is_file() else 0


def has_records(connection: sqlite3.Connection, version: int) -> bool:
    if version == 4:
        tables = _Tables4(connection)
        return tables.is_box_whole or any(tables.records())
    return any(_OldStore(connection, version, Path()).whole("games"))


def migrate(
    connection: sqlite3.Connection, version: int, tables: Tables, file: Path, facts_limit: float
) -> Tables:
    """Fill empty tables with all that is whole, and note there what is not."""
    records: Iterable[Record]
    if version == 4:
        records = _from_format_4(_Tables4(connection, facts_limit=facts_limit), tables)
    else:
        records = _from_formats_1_to_3(_OldStore(connection, version, file), tables)
    numbers_by_origin = defaultdict(list)
    for record in records:
        numbers_by_origin[record.origin].append(record.number)
    # These formats made two games of one that was finished in two stores. Merging joins them.
    for numbers in numbers_by_origin.values():
        if len(numbers) > 1:
            forks = list(filter(None, map(tables.get, numbers)))
            tables.merge(forks, forks)
    tables.write_box()
    tables.is_converted = True
    return tables


class _Record4(Record, frozen=True):
    # It is a Fact only in a file of the present format that has lost its header.
    season: Fact | int | None = None  # type: ignore[assignment]


class _Tables4(Tables):
    record_type = _Record4


def _from_format_4(old: Tables, tables: Tables) -> Iterator[Record]:
    """Write each record into the tables, and yield it."""
    tables.box = old.box
    for record in old.records():
        fields = msgspec.structs.asdict(record)
        if not isinstance(fields["season"], Fact):
            fields["season"] = _season_fact(None if record.is_called_off else fields["season"])
        converted = Record(**fields)
        tables.write(converted)
        yield converted
    tables.damage = old.damage
    tables.lost = old.lost


def _season_fact(season: int | None) -> Fact:
    """A season had no version, so its number serves as one, far below that of any new change.

    Format 4 put an imported game in season 0 when it could not place it. That loses to any real
    season, and still keeps the game out of the present one.
    """
    return Fact() if season is None else Fact(version=1 + season, value=str(season))


def _from_formats_1_to_3(old: "_OldStore", tables: Tables) -> list[Record]:
    """Write the records into the tables, and return them."""
    notes = list(old.whole("notes"))
    box = next(old.whole("box"), None)
    results = {each["id"]: each for each in old.whole("results") if "id" in each}
    seasons = {each["id"]: each.get("season", 1) for each in old.whole("games") if "id" in each}
    numbers = seasons.keys() | results.keys()
    with old.noting_damage():
        found = {number for (number,) in old.connection.execute("SELECT id FROM games")}
        numbers |= {number for number in found if number == 1 or number - 1 in found}
    last = max((0, *numbers, (box and box.get("last_game")) or 0))
    if last > HIGHEST_NUMBER:
        raise Damaged(f"it has a game with the number {last}")
    # A note has the present season. If that is damaged, the games know the latest that was played.
    noted = (each.get("season", 1) for each in (*notes, *results.values()))
    season = max((1, *noted, *seasons.values()))
    records = [_of_deletion(note) for note in notes if "deleted" in note]
    for number in range(1, last + 1):
        try:
            record = old.game(number, season)
        except Damaged as damage:
            record = old.remains(number, results.get(number), season)
            if not results.get(number, {}).get("turns_lost"):  # which was reported at the time
                tables.lost[number] = damage
                old.damage = damage
        records += [record] if record else []
    records = list(_kept_apart(records))
    for record in records:
        tables.write(record)
    last = max(last, tables.box.last_number)
    # This is the same in each reading, so that a running box does not take it for another file.
    save_id = min((each.origin for each in records), default="")
    tables.box = replace(_box(box, tables, old), last_number=last, save_id=save_id, commits=last)
    tables.damage = old.damage
    return records


class _OldStore:
    def __init__(self, connection: sqlite3.Connection, version: int, file: Path) -> None:
        self.connection = connection
        self._schema = SCHEMAS[version]
        self._is_backup = connection.execute("PRAGMA application_id").fetchone()[0] == BACKUP_MARK
        # Formats 1 and 2 did not note whether the clock was set, and on a box it seldom was.
        self._had_clock = not place.is_on_a_box(file)
        self.damage: Damaged | None = None

    @contextlib.contextmanager
    def noting_damage(self) -> Iterator[None]:
        try:
            with explained():
                yield
        except Damaged as damage:
            self.damage = damage

    def whole(self, table: str, clause: str = "") -> Iterator[Old]:
        if any(f" {table} " in statement for statement in self._schema):
            with self.noting_damage():
                query = f"SELECT record, checksum FROM {table} {clause}"
                for row in self.connection.execute(query):
                    with self.noting_damage():
                        yield json.loads(_checked(*row))

    def game(self, number: int, season: int) -> Record | None:
        with explained():
            query = "SELECT CAST(started AS BLOB), record, checksum FROM games WHERE id = ?"
            row = self.connection.execute(query, (number,)).fetchone()
            query = "SELECT * FROM turns WHERE game = ? ORDER BY position"
            rows = self.connection.execute(query, (number,)).fetchall()
        if not (row or rows):
            return None
        old = json.loads(_checked(*row[1:])) if row else {}
        is_in_order = all(row[:2] == (number, position) for position, row in enumerate(rows))
        has_every_turn = is_in_order and old.get("turn_count", 0) == len(rows)
        if not (old and old.get("id", number) == number and has_every_turn):
            raise Damaged("it has lost turns")
        turns = [msgspec.json.decode(_checked(*each[2:])) for each in rows]
        seats = [dict(zip(SEAT_KEYS, seat, strict=False)) for seat in old["seats"]]
        old = {
            "started": (row[0] or b"").decode(errors="replace"),
            "casual_cards": old["other_prompts"] if old["mode"] == "casual" else 0,
            **old,
            "id": number,
        }
        # The game's other keys, and those of its turns, are the same today.
        options = {key: old.get(key) for key in ("seconds", "first")}
        table = {"seats": seats, "options": options | {"rounds": old["agreed_rounds"]}}
        game = msgspec.convert(old | {"table": table, "turns": turns}, Game)
        decided_at = _earliest_result(game) if "lineage" in old else None
        old.setdefault("lineage", _lineage(old, turns, game))
        play = play_of(game)
        names = {label: old["names"].get(label, "") for label in labels_of(game.table)}
        record = self._record(old, names, result_by_seat(play), season)
        removal = Fact(value=DISCARDED if game.closed and not play.closed else "")
        decided_at = min(record.decided_at, decided_at or record.decided_at)
        return replace(record, play=packed(OpenGame(play)), removal=removal, decided_at=decided_at)

    def remains(self, number: int, old: Old | None, season: int) -> Record | None:
        """A result whose turns are lost. It names people, where a record names their seats."""
        if not (old and (kept := old["result"])):
            return None
        names = next(self.whole("games", f"WHERE id = {number}"), {}).get("names", {})
        labels = {name: f"?{index}" for index, (name, *_) in enumerate(kept["people"], start=1)}
        labels |= {name: label for label, name in names.items()}
        result = {
            "mode": kept["mode"],
            "best_turn": kept.get("best_turn"),
            "scores": [
                {"rank": rank, "name": labels.get(name, name), "total": total, "extra": extra}
                for rank, name, total, extra in kept["scores"]
            ],
            "people": [
                {"name": labels[name], "has_won": has_won, "best_turn": best_turn}
                for name, has_won, best_turn in kept["people"]
            ],
        }
        names = {label: name for name, label in labels.items()}
        old = {"lineage": _digest(16, number, old["started"]), **old}
        return self._record(old, names, msgspec.convert(result, Result), season)

    def _record(self, old: Old, names: Old, result: Result | None, season: int) -> Record:
        lineage = old["lineage"]
        its_season = old.get("season", 1)
        has_results_by_name = bool(result) and any(people_in(names).values())
        facts = {}
        for label, name in names.items():
            # A name had no version, so one is made from signs of which store's copy is the later.
            # The surest come first: it was forgotten, the game went on, it is not from a backup.
            is_forgotten = has_results_by_name and not name and label not in TEAM_LABELS
            signs = (not name, not self._is_backup, not old.get("imported"))
            version = f"{is_forgotten:d}{len(lineage):06}" + "".join(f"{s:d}" for s in signs)
            facts[label] = Fact(tie_break=version, value=name)
        return Record(
            lineage,
            old["started"],
            old.get("has_date", self._had_clock),
            result=result,
            decided_at=len(lineage) if result else 0,
            names=facts,
            season=_season_fact(its_season if its_season < season else None),
            number=old["id"],
            is_imported=old.get("imported", False),
        )


def _of_deletion(note: Old) -> Record:
    """Format 3 kept only a deleted game's lineage, and its number unless it was called off."""
    if note["deleted"] is None:
        return Record(f"{note['lineage']}!", "", True, is_called_off=True)
    return Record(note["lineage"], "", True, removal=Fact(value=DELETED), number=note["deleted"])


def _kept_apart(records: list[Record]) -> Iterator[Record]:
    """Format 3 put a later version of the open game beside it. Both are kept, as forks."""
    numbered = (replace(each, number=each.number or -at) for at, each in enumerate(records, 1))
    for family in by_origin(numbered).values():
        for index, record in enumerate(family):
            if any(
                each.lineage.startswith(record.lineage) for each in family if each is not record
            ):
                family[index] = replace(record, lineage=f"{record.lineage}!{record.number}")
        yield from family


def _box(old: Old | None, tables: Tables, source: _OldStore) -> BoxRow:
    if old is None:
        if tables.box.last_number:
            source.damage = source.damage or Damaged("the box's own record is missing")
        return tables.guessed_box()
    box: Old = {"names": old["names"]}
    screens: Old = {"preferences": {"volume": old["volume"], "quiet": old["quiet"]}}
    screen, values = old["bookmark"]
    if screen in MODE_BY_BOOKMARK:
        screen = f"who:{MODE_BY_BOOKMARK[screen]}"
        values = [NO_NAMES, *values]
    screens["bookmark"] = {"screen": screen, "values": values, "names": old.get("ticked", [])}
    if record := tables.get(old["game"]):
        box |= {"open_number": record.number, "open_lineage": record.lineage}
        screens |= {key: old.get(key) for key in ("fix", "offer", "chosen_reader", "announced_tie")}
        if draft := old["draft"]:
            doubts = [doubt for _, doubt in draft["open_cards"]]
            cards = {"open_cards": len(doubts), "is_photo_finish": "photo_finish" in doubts}
            box["live_turn"] = draft | cards
    return msgspec.convert(box | {"screens": screens}, BoxRow)


def _earliest_result(game: Game) -> int:
    """How long format 3's lineage must have been at the finish. Any more may be fixes.

    It took a step for each turn, each further round, and a choice to finish.
    """
    steps = len(game.turns) + game.round - 1 + (game.last_round != game.options.rounds)
    return ORIGIN_LENGTH + STEP_LENGTH * steps


def _lineage(old: Old, turns: list[Old], game: Game) -> str:
    """Formats 1 and 2 kept none, so it is made from the play, just as format 3 made it."""
    keys = ("answerer", "correct", "passed", "misread")
    steps = [
        _digest(STEP_LENGTH, *(turn[key] for key in keys)) for turn in turns if "lineage" not in old
    ]
    if game.closed or game.winners:  # until then, the names may yet be filled in
        names = (text for entry in sorted(old["names"].items()) for text in entry)
        steps.append(_digest(8, old["mode"], game.prompts_used, *names))
    return _digest(16, old["id"], old["started"]) + "".join(steps)


def _digest(length: int, *facts: object) -> str:
    import hashlib  # which loads OpenSSL, and only formats 1 to 3 need it

    return hashlib.sha256("\n".join(map(str, facts)).encode()).hexdigest()[:length]


def _checked(data: object, checksum: object) -> bytes:
    if not isinstance(data, bytes) or zlib.crc32(data) != checksum:
        raise Damaged("a record does not match its checksum")
    return data

"""The rows of an open store, and the changes to them. Damage hides only what it hit."""

import contextlib
import sqlite3
import zlib
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace as changed

from ekbox.game.history import DeleteGame, NewSeason, Rename, RestoreGame, without_seats
from ekbox.game.table import Table
from ekbox.game.turn import LiveTurn
from ekbox.store.errors import Damaged, explained
from ekbox.store.record import Record, merged, packed, unpacked

FORMAT_VERSION = 4
BACKUP_MARK = int.from_bytes(b"EkBx")  # in SQLite's application id, in every format
GAME_TABLES = ("facts", "spare_facts", "plays")
SCHEMA = tuple(
    f"CREATE TABLE {table} (number INTEGER PRIMARY KEY, data BLOB, checksum INTEGER)"
    for table in ("box", *GAME_TABLES)
)


class BoxRow(Struct, frozen=True):
    open_number: int | None = None  # of the game that the box has open
    open_lineage: str = ""  # the version of it to which the turn in progress and the screens belong
    live_turn: LiveTurn | None = None
    screens: dict[str, Any] = {}  # whatever else the box wants back at its next start
    names: tuple[str, ...] = ()  # the remembered ones, latest first
    season: int = 1
    last_number: int = 0  # so that games on a lost page can be counted
    save_id: str = ""  # new with each of the box's saves, and kept by an import
    commits: int = 0  # with `save_id`, this tells the file from a copy that is written over it


class Remember(NamedTuple):
    """A change to the remembered names."""

    before: tuple[str, ...]
    after: tuple[str, ...]


# A record is the game that the box has open, and None says that it has none.
Change = Record | Remember | Rename | DeleteGame | RestoreGame | NewSeason | None


class Tables:
    """A store within one transaction. Changes to `box` are kept by `write_box`."""

    def __init__(self, connection: sqlite3.Connection, *, is_new: bool = False) -> None:
        self.connection, self.box = connection, BoxRow()
        self.damage: Damaged | None = None  # the latest that was met
        self.lost: dict[int, Damaged] = {}  # the games whose turns it cost
        self.is_box_whole = True
        self.is_converted = False  # true of a copy whose file still has an older format
        if is_new:
            for statement in (*SCHEMA, f"PRAGMA user_version = {FORMAT_VERSION}"):
                connection.execute(statement)
            self.write_box()
            return
        try:
            self.box = unpacked(self._read("box", 0), BoxRow)
        except Damaged as damage:
            self.damage, self.is_box_whole = damage, False
            self.box = self.guessed_box()

    def get(self, number: int | None) -> Record | None:
        if number is None:
            return None
        record, damage = None, None
        for table in ("facts", "spare_facts"):
            try:
                if record is None and (data := self._read(table, number)):
                    record = unpacked(data, Record)
            except Damaged as found:
                damage = self.damage = found
        try:
            play = self._read("plays", number)
            if play and not record:
                raise Damaged("only its turns are left")
            if record and record.play is not None and not play:
                raise Damaged("its turns are missing")
        except Damaged as found:
            play, damage = None, found
        if damage and not (record and (play or record.play is None)):
            self.damage = damage
            if number > 0:
                self.lost[number] = damage
        return record and changed(record, play=play)

    def numbers(self) -> list[int]:
        """Every number that may have a game, even if a damaged page cuts the lists in two."""
        found: set[int] = set()
        for table in GAME_TABLES:
            for order in ("ASC", "DESC"):
                with contextlib.suppress(Damaged), explained():
                    query = f"SELECT number FROM {table} ORDER BY number {order}"
                    for (number,) in self.connection.execute(query):
                        found.add(number)
                    break
        last = self.box.last_number
        if not self.is_box_whole:  # a damaged key may be any number, but follows no other
            last = max((1, *(number for number in found if number - 1 in found)))
        return sorted({*range(1, last + 1), *(number for number in found if number < 0)})

    def records(self) -> Iterator[Record]:
        return filter(None, map(self.get, self.numbers()))

    def checked_records(self) -> Iterator[Record]:
        """Like `records`, but any fault in any page or row raises Damaged."""
        with explained():
            (verdict,) = self.connection.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != b"ok":
            raise Damaged(verdict.decode(errors="replace").splitlines()[-1])
        for record in self.records():
            if self._read("facts", record.number) != self._read("spare_facts", record.number):
                raise Damaged(f"a copy of the facts of game {record.number} is missing")
            yield record
        if self.damage:
            raise self.damage

    def check(self) -> None:
        deque(self.checked_records(), maxlen=0)  # a list of thousands would hold up a press

    def guessed_box(self) -> BoxRow:
        """Without the box's row, the latest game goes on if it is whole and unfinished."""
        records = list(self.records())
        season = 1 + max((record.season or 0 for record in records), default=0)
        last = max((0, *self.lost, *(record.number for record in records)))
        latest = self.get(last)
        if latest and latest.is_unfinished and not (latest.is_imported or latest.is_deleted):
            return BoxRow(last, latest.lineage, season=season, last_number=last)
        return BoxRow(season=season, last_number=last)

    def open_game(self) -> Record | None:
        record = self.get(self.box.open_number)
        if record and record.play and not (record.is_deleted or record.unpacked().game.closed):
            return record
        return None

    def live_turn_of(self, record: Record) -> LiveTurn | None:
        """The turn in progress belongs to one version of one game."""
        return self.box.live_turn if record.lineage == self.box.open_lineage else None

    def earlier_group(self) -> Table | None:
        """The latest other game's named people. A game that was played here beats an import."""
        found, opened = None, self.open_game()
        for record in filter(None, map(self.get, range(self.box.last_number, 0, -1))):
            is_better = not (found and record.is_imported)
            if is_better and record != opened and record.keeps_its_group and record.people():
                found = record
                if not record.is_imported:
                    break
        return without_seats(found.game().table, found.forgotten_seats()) if found else None

    def apply(self, changes: Iterable[Change]) -> None:
        for change in changes:
            match change:
                case None:
                    self.box = changed(self.box, open_number=None)
                case Record():
                    open_number = self._put(change)  # which may change `self.box` too
                    self.box = changed(self.box, open_number=open_number)
                case Remember(before, after):  # an import may have changed them too
                    kept = (name for name in after if name in self.box.names or name not in before)
                    added = (name for name in self.box.names if name not in before)
                    self.box = changed(self.box, names=tuple(dict.fromkeys((*kept, *added))))
                case Rename():
                    self._rename(change)
                case DeleteGame(number) if record := self.get(number):
                    self._put(record.deleted())
                case RestoreGame(number) if record := self.get(number):
                    self._put(record.restored())
                case NewSeason():
                    for record in self.records():
                        if record.season is None and not record.is_unfinished:
                            self._write_facts(changed(record, season=self.box.season))
                    self.box = changed(self.box, season=self.box.season + 1)

    def merge(self, incoming: Iterable[Record], held: Iterable[Record]) -> dict[int, Record]:
        """Write what the incoming copies add to those held, and return them all by number.

        A game keeps its number here. A new one keeps its own if that is past all others.
        """
        now, added = {record.number: record for record in held}, []
        ours = by_origin(now.values())
        for origin, copies in by_origin(incoming).items():
            latest = merged([*ours[origin], *copies])
            for old in sorted(ours[origin], key=lambda each: (each.is_outvoted, each.number)):
                if not (heirs := [new for new in latest if _may_inherit(new, old)]):
                    self._remove(now.pop(old.number).number)
                    continue
                latest.remove(heir := min(heirs, key=partial(_distance, old)))
                now[old.number] = changed(heir, number=old.number, is_imported=old.is_imported)
                if now[old.number] != old:
                    self.write(now[old.number])
            added += latest
        for new in sorted(added, key=lambda each: each.number):
            number = max(new.number, self.box.last_number + 1)
            if new.is_called_off:
                first = self.connection.execute("SELECT min(number) FROM facts").fetchone()[0]
                number = min(first or 0, 0) - 1
            now[number] = changed(new, number=number)
            self.write(now[number])
        return now

    def write(self, record: Record) -> None:
        self._write_facts(record)
        if record.play:
            self._write("plays", record.number, record.play)
        else:
            self.connection.execute("DELETE FROM plays WHERE number = ?", (record.number,))
        if record.number > self.box.last_number:
            self.box = changed(self.box, last_number=record.number)

    def write_box(self) -> None:
        self._write("box", 0, packed(self.box))

    def _put(self, record: Record) -> int | None:
        """Merge a record that the box has changed, and return the number that its game has now."""
        held = self.get(self.box.open_number)
        if held and record.lineage.startswith(held.lineage) and not held.is_outvoted:
            family = [held]
        elif record.number:
            family = [each for each in self.records() if each.origin == record.origin]
        else:
            family = []
        now = self.merge([changed(record, number=0)], family).values()
        standing = (each for each in now if each.is_version_of(record))
        return next((each.number for each in standing if not each.is_outvoted), None)

    def _rename(self, rename: Rename) -> None:
        numbers = []
        for record in self.records():
            is_counted = (record.play or record.result) and not record.is_deleted
            if is_counted and rename.joins(record.people().values()):
                return  # they met in a game that the screen could not know of
            if record.renamed(rename) is not record:
                numbers.append(record.number)
        for record in filter(None, map(self.get, numbers)):
            self._write_facts(record.renamed(rename))

    def _remove(self, number: int) -> None:
        for table in GAME_TABLES:
            self.connection.execute(f"DELETE FROM {table} WHERE number = ?", (number,))
        if number == self.box.last_number:
            self.box = changed(self.box, last_number=number - 1)
        if number == self.box.open_number:
            self.box = changed(self.box, open_number=None)

    def _write_facts(self, record: Record) -> None:
        data = packed(changed(record, play=record.play and b""))  # which says that it has a play
        for table in ("facts", "spare_facts"):
            self._write(table, record.number, data)

    def _write(self, table: str, number: int, data: bytes) -> None:
        statement = f"REPLACE INTO {table} VALUES (?, ?, ?)"
        self.connection.execute(statement, (number, data, _checksum(number, data)))

    def _read(self, table: str, number: int) -> bytes | None:
        query = f"SELECT data, checksum FROM {table} WHERE number = ?"
        try:
            row = self.connection.execute(query, (number,)).fetchone()
        except sqlite3.Error:
            with explained():
                raise
        if row and not (isinstance(row[0], bytes) and _checksum(number, row[0]) == row[1]):
            raise Damaged("a record does not match its checksum")
        return row[0] if row else None


def by_origin(records: Iterable[Record]) -> defaultdict[str, list[Record]]:
    families = defaultdict(list)
    for record in records:
        families[record.origin].append(record)
    return families


def _may_inherit(new: Record, old: Record) -> bool:
    return new.is_called_off == old.is_called_off and new.is_version_of(old)


def _distance(old: Record, new: Record) -> tuple[bool, bool]:
    """A game's number stays with the fix that stands."""
    return new.is_outvoted != old.is_outvoted, not new.lineage.startswith(old.lineage)


def _checksum(number: int, data: bytes) -> int:
    """SQLite does not notice a flipped bit inside a value, or in a row's number."""
    return zlib.crc32(data, number & 0xFFFFFFFF)

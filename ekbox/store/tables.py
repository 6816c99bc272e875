"""The rows of an open store.

Each row has its own checksum, and a game's facts are written twice, in tables that share no page.
So damage hides only what it hit: reading goes on past it, and notes it in `damage` and `lost`.
"""

import contextlib
import sqlite3
import zlib
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from functools import partial
from math import inf
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from ekbox.game.history import without_seats
from ekbox.game.table import Table
from ekbox.game.turn import LiveTurn
from ekbox.store.errors import Damaged, TooLarge, explained
from ekbox.store.record import Record, decoded, decompressed, merged, packed

FORMAT_VERSION = 5
BACKUP_MARK = int.from_bytes(b"EkBx")  # in SQLite's application id, in every format
GAME_TABLES = ("facts", "spare_facts", "plays")
SCHEMA = tuple(
    f"CREATE TABLE {table} (number INTEGER PRIMARY KEY, data BLOB, checksum INTEGER NOT NULL)"
    for table in ("box", *GAME_TABLES)
)
HIGHEST_NUMBER = 100_000  # a reader tries each number up to the last, so a wild one is damage
GameNumber = Annotated[int, Meta(ge=-HIGHEST_NUMBER, le=HIGHEST_NUMBER)]


class BoxRow(Struct, frozen=True):
    """All that belongs to this store alone, and to none of its games."""

    open_number: GameNumber | None = None  # of the game that the box has open
    open_lineage: str = ""  # the version of it to which the turn in progress and the screens belong
    live_turn: LiveTurn | None = None
    screens: dict[str, Any] = {}  # whatever else the box wants back at its next start
    names: tuple[str, ...] = ()  # the remembered ones, latest first
    forgets: tuple[int, ...] = ()  # the `forgotten_at` of each Forget that was made in this store
    last_number: GameNumber = 0  # so that games on a lost page can be counted
    save_id: str = ""  # new with each of the box's saves, and kept by an import
    commits: int = 0  # with `save_id`, this tells the file from a copy that is written over it


class Tables:
    """A store within one transaction. Changes to `box` are kept by `write_box`.

    Reading raises TooLarge once it has unpacked more than `facts_limit` bytes of facts.
    """

    record_type: type[Record] = Record

    def __init__(
        self, connection: sqlite3.Connection, *, is_new: bool = False, facts_limit: float = inf
    ) -> None:
        self.connection = connection
        self.box = BoxRow()
        self.damage: Damaged | None = None  # the latest that was met
        self.lost: dict[int, Damaged] = {}  # the games whose turns it cost
        self.is_box_whole = True
        self.is_converted = False  # true of a copy whose file still has an older format
        self._bytes_allowed = facts_limit
        if is_new:
            for statement in (*SCHEMA, f"PRAGMA user_version = {FORMAT_VERSION}"):
                connection.execute(statement)
            self.write_box()
            return
        try:
            self.box = decoded(decompressed(self._read("box", 0)), BoxRow)
        except Damaged as damage:
            self.damage = damage
            self.is_box_whole = False
            self.box = self.guessed_box()

    def get(self, number: int | None) -> Record | None:
        """As much of a record as is whole. Its `play` is None if its turns are lost."""
        if number is None:
            return None
        record = None
        damage = None
        for table in ("facts", "spare_facts"):
            try:
                record = record or self._read_facts(table, number)
            except Damaged as found:
                damage = found
                self.damage = found
        try:
            play = self._read("plays", number)
            if play and not (record or damage):
                raise Damaged("only its turns are left")
            if record and record.play is not None and not play:
                raise Damaged("its turns are missing")
        except Damaged as found:
            play = None
            damage = found
        is_whole = record and (play or record.play is None)
        if damage and not is_whole:
            self.damage = damage
            if number > 0:
                self.lost[number] = damage
        return record and replace(record, play=play)

    def numbers(self) -> list[int]:
        """Every number that may have a game, even if a damaged page cuts the lists in two."""
        found: set[int] = set()
        for table in GAME_TABLES:
            for order in ("ASC", "DESC"):
                with contextlib.suppress(Damaged), explained():
                    query = f"SELECT number FROM {table} ORDER BY number {order}"
                    for (number,) in self.connection.execute(query):
                        if -HIGHEST_NUMBER <= number <= HIGHEST_NUMBER:
                            found.add(number)
                    break
        last = self.box.last_number
        if not self.is_box_whole:
            # A flipped bit can turn a key into any number. Real numbers run on from one another,
            # so only one that follows another is believed.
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
        deque(self.checked_records(), maxlen=0)  # reads every record, and keeps none

    def guessed_box(self) -> BoxRow:
        """Without the box's row, the latest game goes on if it is whole and unfinished."""
        last = max((0, *(record.number for record in self.records()), *self.lost))
        latest = self.get(last)
        if latest and latest.is_unfinished and not (latest.is_imported or latest.is_deleted):
            return BoxRow(last, latest.lineage, last_number=last)
        return BoxRow(last_number=last)

    def open_game(self) -> Record | None:
        record = self.get(self.box.open_number)
        if record and record.play and not (record.is_deleted or record.unpacked().game.closed):
            return record
        return None

    def live_turn_of(self, record: Record) -> LiveTurn | None:
        """The turn in progress belongs to one version of one game."""
        return self.box.live_turn if record.lineage == self.box.open_lineage else None

    def earlier_group(self) -> Table | None:
        """The latest game's named people, unless that game is still being played.

        A game that was played here beats any that was imported.
        """
        opened = self.open_game()
        found = None
        for record in filter(None, map(self.get, range(self.box.last_number, 0, -1))):
            is_being_played = record == opened and not record.result
            is_better = not (found and record.is_imported)
            if is_better and not is_being_played and record.keeps_its_group and record.people():
                found = record
                if not record.is_imported:
                    break
        return without_seats(found.game().table, found.forgotten_seats()) if found else None

    def merge(self, incoming: Iterable[Record], held: Iterable[Record]) -> dict[int, Record]:
        """Write what the incoming copies add to those held, and return them all by number.

        A game keeps its number here. A new one keeps its own if that is past all others.
        """
        by_number = {record.number: record for record in held}
        ours = by_origin(by_number.values())
        added = []
        for origin, copies in by_origin(incoming).items():
            latest = merged([*ours[origin], *copies])
            for old in sorted(ours[origin], key=lambda each: (each.is_losing_fix, each.number)):
                successors = [new for new in latest if _may_take_the_number(new, old)]
                if not successors:
                    self._remove(by_number.pop(old.number).number)
                    continue
                new = min(successors, key=partial(_distance, old))
                latest.remove(new)
                new = replace(new, number=old.number, is_imported=old.is_imported)
                if new.play != old.play:
                    self.write(new)
                elif new != old:
                    self.write_facts(new)
                by_number[old.number] = new
            added += latest
        for new in sorted(added, key=lambda each: each.number):
            number = max(new.number, self.box.last_number + 1)
            if new.is_hidden:
                lowest = self.connection.execute("SELECT min(number) FROM facts").fetchone()[0]
                number = min(lowest or 0, 0) - 1
            by_number[number] = replace(new, number=number)
            self.write(by_number[number])
        return by_number

    def write(self, record: Record) -> None:
        self.write_facts(record)
        if record.play:
            self._write("plays", record.number, record.play)
        else:
            self.connection.execute("DELETE FROM plays WHERE number = ?", (record.number,))
        if record.number > self.box.last_number:
            self.box = replace(self.box, last_number=record.number)

    def write_facts(self, record: Record) -> None:
        # An empty play in the facts says that there is a row in `plays`.
        data = packed(replace(record, play=record.play and b""))
        for table in ("facts", "spare_facts"):
            self._write(table, record.number, data)

    def write_box(self) -> None:
        self._write("box", 0, packed(self.box))

    def _remove(self, number: int) -> None:
        for table in GAME_TABLES:
            self.connection.execute(f"DELETE FROM {table} WHERE number = ?", (number,))
        if number == self.box.last_number:
            self.box = replace(self.box, last_number=number - 1)
        if number == self.box.open_number:
            self.box = replace(self.box, open_number=None)

    def _write(self, table: str, number: int, data: bytes) -> None:
        statement = f"REPLACE INTO {table} VALUES (?, ?, ?)"
        self.connection.execute(statement, (number, data, _checksum(number, data)))

    def _read_facts(self, table: str, number: int) -> Record | None:
        if not (data := self._read(table, number)):
            return None
        text = decompressed(data)
        self._bytes_allowed -= len(text)
        if self._bytes_allowed < 0:
            raise TooLarge("it unpacks to more than any real history does")
        record = decoded(text, self.record_type)
        if record.number != number:
            raise Damaged(f"game {number} has the number {record.number}")
        return record

    def _read(self, table: str, number: int) -> bytes | None:
        query = f"SELECT data, checksum FROM {table} WHERE number = ?"
        try:
            row = self.connection.execute(query, (number,)).fetchone()
        except sqlite3.Error:
            with explained():  # only here, as entering it for each row would slow every read
                raise
        if row and not (isinstance(row[0], bytes) and _checksum(number, row[0]) == row[1]):
            raise Damaged("a record does not match its checksum")
        return row[0] if row else None


def by_origin(records: Iterable[Record]) -> defaultdict[str, list[Record]]:
    copies = defaultdict(list)
    for record in records:
        copies[record.origin].append(record)
    return copies


def _may_take_the_number(new: Record, old: Record) -> bool:
    return new.is_hidden == old.is_hidden and new.is_version_of(old)


def _distance(old: Record, new: Record) -> tuple[bool, bool]:
    """A game's number stays with the fix that stands, and otherwise with its own fork."""
    return new.is_losing_fix != old.is_losing_fix, not new.lineage.startswith(old.lineage)


def _checksum(number: int, data: bytes) -> int:
    """SQLite does not notice a flipped bit inside a value, or in a row's number."""
    return zlib.crc32(data, number & 0xFFFFFFFF)

"""Backups and imports. A backup is a store's file with a mark in its header."""

import contextlib
import zipfile
from collections import Counter
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace as changed

from ekbox.game.names import identity
from ekbox.store import database, place
from ekbox.store.errors import Damaged, Foreign, Refused, StoreError, explained
from ekbox.store.record import OTHER_FAMILY_S_SEASON, Record, merged
from ekbox.store.tables import BACKUP_MARK, BoxRow, Tables, by_origin

SUFFIX = ".ekbox"
MARK_BYTES = slice(68, 72)


class Contents(NamedTuple):
    records: list[Record]
    box: BoxRow


class Effect(Enum):
    """What an import did to a game, in the words of its report."""

    ADDED = "Added"
    ADDED_AS_DELETED = "Added among the deleted games"
    UPDATED = "Brought up to date"
    FIXED_TWICE = "Fixed in both stores, with the other fix kept among the deleted games"
    REPAIRED = "Repaired"
    RENAMED = "With a person renamed"
    FORGOTTEN = "With a person forgotten"
    DELETED = "Deleted"
    RESTORED = "Restored"
    CLOSED = "Closed by a new season"
    HELD = "Already here"
    STAYS_DELETED = "Left out, as deleted here"


class Tally(Struct, frozen=True):
    saved: int
    lost: int
    results_kept: int  # of the games that are lost

    @classmethod
    def of(cls, records: list[Record], lost: set[int]) -> "Tally":
        whole = {record.number for record in records if record.play}
        results = sum(bool(each.result) for each in records if each.number in lost - whole)
        saved = sum(each.is_listed for each in records if each.play)
        return cls(saved, len(lost - whole), results)


def read_contents(path: Path) -> Contents:
    """Read and check a backup, a store's file or its folder. Any damage refuses all of it."""
    file = path / database.FILE_NAME if path.is_dir() else path
    with explained():
        if not (file.exists() and file.stat().st_size):
            raise Foreign("it holds no games")
    try:
        tables = database.read(file)
        return Contents(list(tables.checked_records()), tables.box)
    except Foreign:
        if zipfile.is_zipfile(file):
            raise Foreign("it is a zip file. Unpack it, and import what was in it") from None
        raise


def backups_in(path: Path) -> list[Path]:
    """The path itself, unless it is a folder of backups. Those come highest number first."""
    if not path.is_dir() or (path / database.FILE_NAME).exists():
        return [path]
    files = (
        each for each in path.glob("[!.]*") if each.suffix.lower() == SUFFIX or _is_backup(each)
    )
    return sorted(files, key=lambda file: (len(file.name), file.name), reverse=True) or [path]


def covers(one: Path, other: Path) -> bool:
    """Whether one backup or store holds all that another does. False if either cannot be read."""
    try:
        return _covers(read_contents(one), read_contents(other))
    except StoreError:
        return False


def holds_games(file: Path) -> bool:
    """Whether the file is a store or a backup, or is named like one and may only be damaged."""
    file = place.real_path(file)
    is_named_so = file.name.startswith(database.FILE_NAME) or (
        file.suffix == SUFFIX and file.exists()
    )
    return is_named_so or _header(file).startswith(database.MAGIC)


def write_backup(folder: Path, file: Path) -> Tally:
    """Replace `file` atomically. It is safe while the box runs, and leaves out what is damaged."""
    file = place.real_path(file)
    with explained():
        if file.name.startswith(database.FILE_NAME) and (
            file.exists() or file.parent == place.real_path(folder)
        ):
            raise Refused("that is the name of a store's own file")
        if not file.parent.is_dir():
            raise Refused(f"there is no folder {file.parent}")
        tables = found = database.read(folder / database.FILE_NAME)
        try:
            records = list(tables.checked_records())
        except Damaged:
            tables = database.salvaged(found)
            records = list(tables.records())
        if file.exists():
            _refuse_to_lose(file, Contents(records, tables.box))
        tables.connection.execute(f"PRAGMA application_id = {BACKUP_MARK}")
        database.replace_file(file, tables)
    return Tally.of(records, set(found.lost))


def import_into(folder: Path, sources: list[Contents]) -> tuple[Counter[Effect], int | None]:
    """Import in one transaction. Also returns the season's number, if that has changed."""
    database.upgrade(folder / database.FILE_NAME)
    with database.writing(folder / database.FILE_NAME) as tables:
        season = tables.box.season
        effects = take_in(tables, sources)
    return effects, tables.box.season if tables.box.season != season else None


def take_in(tables: Tables, sources: list[Contents]) -> Counter[Effect]:
    """Merge the sources into open tables, and count the effects on the games."""
    held = before = {record.number: record for record in tables.records()}
    is_empty = not any(number > 0 for number in before)
    for source in sources:
        records, season = _in_our_seasons(source, list(held.values()), tables.box.season)
        names = tables.box.names
        if is_empty:  # it becomes the first source, down to which games count as its own
            names, is_empty = (*names, *source.box.names), False
        else:
            records = [changed(each, is_imported=True) for each in records]
        held = tables.merge(records, held.values())
        tables.box = changed(tables.box, names=names, season=season)
    tables.box = changed(tables.box, names=_remembered(tables.box.names, before, held))
    origins = {record.origin for source in sources for record in source.records}
    return Counter(
        effect
        for number in before.keys() | held.keys()
        if number > 0 and (held.get(number) or before[number]).origin in origins
        for effect in _effects(before.get(number), held.get(number))
    )


def _in_our_seasons(source: Contents, held: list[Record], season: int) -> tuple[list[Record], int]:
    """The source's records with this store's numbers for seasons, and the present one's number.

    A source is of this family if one of its seasons has closed a game that was played here. Any
    source will do for a store in which no game has been won yet.
    """
    played_here = [each for each in held if not each.is_imported]
    origins = {each.origin for each in played_here}
    closed = [each for each in source.records if each.season]
    has_results = any(each.decided_at for each in played_here)
    is_family = not has_results or any(each.origin in origins for each in closed)
    known = {each.origin: each.season for each in held if each.season}
    # A game of our present season must not be filed in a past one, whatever its number there.
    is_behind = any(
        (each.season or 0) < season
        for each in closed
        if each.origin in origins and each.origin not in known
    )

    def number(record: Record) -> int | None:
        if record.season is None:
            return None
        if record.origin in known:
            return known[record.origin]
        if not (is_family and record.season):
            return OTHER_FAMILY_S_SEASON
        return max(season, record.season) if is_behind else record.season

    records = [changed(each, season=number(each)) for each in source.records]
    after_closed = (1 + (each.season or 0) for each in records)
    return records, max(season, source.box.season if is_family else 0, *after_closed)


def _remembered(
    names: tuple[str, ...], before: dict[int, Record], after: dict[int, Record]
) -> tuple[str, ...]:
    """A remembered name follows a rename or a Forget, once no game here has it any more."""
    new_names = {
        identity(name): new.people().get(label)
        for number, old in before.items()
        if (new := after.get(number)) and new.names != old.names
        for label, name in old.people().items()
        if label in new.names and new.names[label].since == old.names[label].since
    }
    if new_names:
        present = {name for record in after.values() for name in record.people().values()}
        for name in present:
            new_names.pop(identity(name), None)
    return tuple(dict.fromkeys(filter(None, (new_names.get(identity(n), n) for n in names))))


def _effects(old: Record | None, new: Record | None) -> list[Effect]:
    if new is None:
        return [Effect.DELETED]
    if old is None:
        if new.is_outvoted:
            return [Effect.FIXED_TWICE]
        if not (new.play or new.result):
            return []
        return [Effect.ADDED if new.is_listed else Effect.ADDED_AS_DELETED]
    facts = [(old.names.get(label, fact), fact) for label, fact in new.names.items()]
    renamed = [now.forgets > was.forgets for was, now in facts if was.value != now.value]
    happened = {
        Effect.UPDATED: new.lineage != old.lineage,
        Effect.REPAIRED: bool(new.play and not old.play),
        Effect.RENAMED: not all(renamed),
        Effect.FORGOTTEN: any(renamed),
        Effect.DELETED: new.is_deleted and not old.is_deleted,
        Effect.RESTORED: old.is_deleted and not new.is_deleted,
        Effect.CLOSED: old.season is None and new.season is not None,
    }
    unchanged = Effect.HELD if new.is_listed else Effect.STAYS_DELETED
    return [effect for effect, has_happened in happened.items() if has_happened] or [unchanged]


def _covers(one: Contents, other: Contents) -> bool:
    def substance(copies: list[Record]) -> list[Record]:
        """Without what each store decides for itself."""
        return [
            changed(
                each,
                number=0,
                is_imported=False,
                has_date=True,
                play=each.play and b"",
                season=each.season and 0,
            )
            for each in copies
        ]

    def is_covered(held: list[Record], copies: list[Record]) -> bool:
        if substance(held) == substance(copies):  # as nearly all are, and merging is slower
            return True
        return substance(merged(held)) == substance(merged([*copies, *held]))

    ours = by_origin(one.records)
    return all(
        is_covered(ours[origin], copies) for origin, copies in by_origin(other.records).items()
    )


def _refuse_to_lose(file: Path, store: Contents) -> None:
    if not _is_backup(file):
        raise Refused("it exists, and is not a backup")
    try:
        earlier = read_contents(file)
    except StoreError as error:
        raise Refused(
            f"it holds a backup that cannot be read ({error}). Choose another name"
        ) from None
    if not _covers(store, earlier):
        raise Refused(
            "it holds games or corrections that this store lacks. "
            "Import that file first, or choose another name"
        )


def _is_backup(file: Path) -> bool:
    header = _header(file)
    return header.startswith(database.MAGIC) and int.from_bytes(header[MARK_BYTES]) == BACKUP_MARK


def _header(file: Path) -> bytes:
    with contextlib.suppress(OSError):
        if file.is_file():
            with file.open("rb") as opened:
                return opened.read(MARK_BYTES.stop)
    return b""

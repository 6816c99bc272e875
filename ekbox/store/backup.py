"""Reads and writes backups. A backup is a store's file with a mark in its header."""

import contextlib
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from ekbox.store import database, forgetting, limits, place
from ekbox.store.database import Tally
from ekbox.store.errors import Damaged, Foreign, Refused, StoreError, explained
from ekbox.store.forgetting import SUFFIX
from ekbox.store.record import Record, merged
from ekbox.store.tables import BACKUP_MARK, BoxRow, Tables, by_origin

MARK_BYTES = slice(68, 72)
ZIP_MAGIC = b"PK\x03\x04"
AUTOMATIC_BACKUPS = 5


class Contents(NamedTuple):
    records: list[Record]
    box: BoxRow


def read_contents(path: Path) -> Contents:
    """Read and check a backup, a store's file or its folder. Any fault refuses all of it."""
    file = path / database.FILE_NAME if path.is_dir() else path
    with explained():
        if not (file.exists() and file.stat().st_size):
            raise Foreign("it holds no games")
        header = _header(file)
    if header.startswith(ZIP_MAGIC):
        raise Foreign("it is a zip file. Unpack it, and import what was in it")
    if not header.startswith(database.MAGIC):
        raise Foreign("it does not begin as one does")
    return Contents(*limits.read_checked(file))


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
        return _covers(read_contents(one).records, read_contents(other).records)
    except StoreError:
        return False


def holds_games(file: Path) -> bool:
    """Whether the file is a store or a backup, or is named like one and may only be damaged."""
    file = place.real_path(file)
    if file.name.startswith(database.FILE_NAME) or (file.suffix == SUFFIX and file.exists()):
        return True
    with contextlib.suppress(OSError):
        return file.is_file() and _header(file).startswith(database.MAGIC)
    return False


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
        found = database.read(folder / database.FILE_NAME)
        tables, records = whole_part_of(found)
        if file.exists():
            _refuse_to_lose(file, records)
        database.write_as_backup(file, tables)
    return Tally.of(records, set(found.lost))


def write_automatic_backup(folder: Path, tables: Tables) -> Path:
    """Keep a store as it was before an import or a restore, in place of the oldest such backup."""
    earlier = forgetting.automatic_backups(folder)
    number = forgetting.number_of(earlier[-1]) + 1 if earlier else 1
    file = folder / forgetting.BACKUP_FOLDER / f"before-{number}{SUFFIX}"
    file.parent.mkdir(exist_ok=True)
    database.write_as_backup(file, tables)
    for oldest in [*earlier, file][:-AUTOMATIC_BACKUPS]:
        oldest.unlink()
    return file


def whole_part_of(tables: Tables) -> tuple[Tables, list[Record]]:
    """A store in memory without any damage, and its records."""
    try:
        return tables, list(tables.checked_records())
    except Damaged:
        whole = database.salvaged(tables)
        return whole, list(whole.records())


def _covers(held: list[Record], others: list[Record]) -> bool:
    def comparable(copies: list[Record]) -> list[Record]:
        """Leaves out what each store decides for itself. The lineage stands for the turns."""
        return [
            replace(each, number=0, is_imported=False, has_date=True, play=each.play and b"")
            for each in copies
        ]

    def is_covered(ours: list[Record], theirs: list[Record]) -> bool:
        if comparable(ours) == comparable(theirs):  # as nearly all are, and merging is slower
            return True
        return comparable(merged(ours)) == comparable(merged([*theirs, *ours]))

    ours = by_origin(held)
    return all(is_covered(ours[origin], copies) for origin, copies in by_origin(others).items())


def _refuse_to_lose(file: Path, records: list[Record]) -> None:
    if not _is_backup(file):
        raise Refused("it exists, and is not a backup")
    try:
        earlier = read_contents(file)
    except StoreError as error:
        raise Refused(
            f"it holds a backup that cannot be read ({error}). Choose another name"
        ) from None
    if not _covers(records, earlier.records):
        raise Refused(
            "it holds games or corrections that this store lacks. "
            "Import that file first, or choose another name"
        )


def _is_backup(file: Path) -> bool:
    with contextlib.suppress(OSError):
        if file.is_file() and (header := _header(file)).startswith(database.MAGIC):
            return int.from_bytes(header[MARK_BYTES]) == BACKUP_MARK
    return False


def _header(file: Path) -> bytes:
    with file.open("rb") as opened:
        return opened.read(MARK_BYTES.stop)

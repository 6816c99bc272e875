"""The database file: reading, writing, upgrading and replacing it.

A reader gets a copy in memory, in the present format, and never changes the file. A writer gets
one transaction on the file itself, which must be whole and have the present format.
"""

import contextlib
import itertools
import os
import shutil
import sqlite3
import tempfile
import weakref
from collections.abc import Iterator
from math import inf
from pathlib import Path, PurePath
from typing import NamedTuple
from urllib.parse import quote

from msgspec.structs import replace

from ekbox import files
from ekbox.store import migration
from ekbox.store.errors import Damaged, Foreign, InUse, Replaced, TooNew, Unavailable, explained
from ekbox.store.record import Record
from ekbox.store.tables import BACKUP_MARK, FORMAT_VERSION, SCHEMA, BoxRow, Tables

FILE_NAME = "ekbox.sqlite3"
# These two name the folders in which such files are set aside.
DAMAGED = "damaged"
REPLACED = "replaced"
MAGIC = b"SQLite format 3\0"
SCHEMAS = {**migration.SCHEMAS, FORMAT_VERSION: SCHEMA}
SIDE_FILES = ("-journal", *migration.SIDE_FILES)
BUSY_SECONDS = 30.0  # an import of thousands of games locks a Pi's store for that long
HIGHEST_FORMAT = 255  # no release will go past it
HEADER_BYTES = 100
PAGE_BYTES = 4096
PAGE_COUNT_BYTES = slice(28, 32)


class Stamp(NamedTuple):
    """What shows that a file has changed, without a look into it."""

    inode: int
    size: int
    modified: int


class Tally(NamedTuple):
    """How many games a repair or a backup could save."""

    saved: int
    lost: int
    results_kept: int  # of the games that are lost

    @classmethod
    def of(cls, records: list[Record], damaged: set[int]) -> "Tally":
        lost = damaged - {record.number for record in records if record.play}
        results = sum(bool(each.result) for each in records if each.number in lost)
        saved = sum(each.is_listed for each in records if each.play)
        return cls(saved, len(lost), results)


def uri_of(file: PurePath) -> str:
    """`Path.as_uri` makes a network drive's server the URI's host, which SQLite refuses."""
    path = file.as_posix()
    return "file://" + quote(os.fsencode(path if path.startswith("/") else f"/{path}"), safe="/:")


def connect(file: Path, mode: str, patience: float = BUSY_SECONDS) -> sqlite3.Connection:
    uri = f"{uri_of(file.absolute())}?mode={mode}"
    connection = sqlite3.connect(
        uri, uri=True, timeout=patience, isolation_level=None, check_same_thread=False
    )
    connection.text_factory = bytes  # damaged text need not be UTF-8
    return connection


def lock(folder: Path, patience: float) -> sqlite3.Connection:
    """Keep other daemons out of the folder until the connection closes, or this process dies.

    The lock is a transaction in an empty database, so SQLite deals with each system's ways.
    """
    connection = connect(folder / "lock", "rwc", patience)
    try:
        connection.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        connection.close()
        if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
            raise OSError(f"its lock cannot be taken: {error}") from error
        advice = "Stop it, or give this one its own --state."
        raise InUse(f"Another ekbox is using {folder}. {advice}") from None
    return connection


def read(file: Path, patience: float = BUSY_SECONDS, facts_limit: float = inf) -> Tables:
    """A copy in memory of a store of any format, as a reader of the file would hold up saves."""
    damage = None
    with explained(), contextlib.ExitStack() as stack:
        try:
            source = _open(file, stack, patience)
            version = format_of(source) if source else 0
            if source and _format_number(source) != version:
                damage = Damaged("a bit of the format's number has flipped")
        except Damaged as found:
            damage = found
            source = _with_new_first_page(file, found, stack)
            version = format_of(source)
        if not (source and version):
            tables = in_memory()
        elif version < FORMAT_VERSION:
            tables = migration.migrate(source, version, in_memory(), file, facts_limit)
        else:
            tables = in_memory(source, facts_limit)
            try:
                tables.connection.execute(f"PRAGMA user_version = {version}")
            except sqlite3.OperationalError:
                damage = Damaged("the file's header forbids writing")
    tables.damage = damage or tables.damage
    return tables


def read_box(file: Path) -> BoxRow:
    """The box's row alone, which needs no copy of a store that is whole and up to date."""
    with explained(), contextlib.ExitStack() as stack, contextlib.suppress(Damaged):
        source = _open(file, stack, BUSY_SECONDS)
        if source and format_of(source) == FORMAT_VERSION:
            return Tables(source).box
    return read(file).box


def in_memory(source: sqlite3.Connection | None = None, facts_limit: float = inf) -> Tables:
    """An empty store, or a copy of one. It needs no closing."""
    connection = connect(Path("/"), "memory")
    if source:
        source.backup(connection)
    tables = Tables(connection, is_new=not source, facts_limit=facts_limit)
    weakref.finalize(tables, connection.close)
    return tables


@contextlib.contextmanager
def writing(
    file: Path, *, is_synced: bool = True, patience: float = BUSY_SECONDS
) -> Iterator[Tables]:
    """One transaction, in a store that is empty or has been through `upgrade`."""
    with explained():
        if not file.exists():
            file.parent.mkdir(parents=True, exist_ok=True)
        with contextlib.closing(_writer(file, is_synced=is_synced, patience=patience)) as writer:
            writer.execute("BEGIN IMMEDIATE")
            if 0 < (version := format_of(writer)) < FORMAT_VERSION:
                raise Replaced("it has an earlier format again")
            tables = Tables(writer, is_new=not version)
            if tables.damage:
                raise tables.damage
            yield tables
            save_id = tables.box.save_id or os.urandom(4).hex()
            tables.box = replace(tables.box, save_id=save_id, commits=tables.box.commits + 1)
            tables.write_box()
            writer.execute("COMMIT")


def upgrade(file: Path) -> None:
    """Bring an older store to the present format in one transaction, unless it is damaged."""
    with explained():
        with contextlib.ExitStack() as stack:
            source = _open(file, stack, BUSY_SECONDS)
            if not (source and 0 < format_of(source) < FORMAT_VERSION):
                return
        before = stamp(file)
        converted = read(file)
        converted.check()  # first, as closing a writer deletes format 3's log, even a damaged one
        if stamp(file) != before:
            raise Unavailable("another program is writing to it")
        with contextlib.closing(_writer(file)) as writer:
            writer.execute("PRAGMA journal_mode = DELETE")
            writer.execute("PRAGMA locking_mode = EXCLUSIVE")
            writer.executescript("BEGIN EXCLUSIVE; COMMIT")  # the lock stays until the close
            if format_of(writer) < FORMAT_VERSION:
                converted.connection.backup(writer)


def stamp(file: Path) -> Stamp | None:
    """None if there is no such file."""
    try:
        status = file.stat()
    except FileNotFoundError:
        return None
    return Stamp(status.st_ino, status.st_size + migration.log_size(file), status.st_mtime_ns)


def format_of(connection: sqlite3.Connection) -> int:
    """The store's format, or 0 if it is empty. It checks that the tables are that format's.

    A number that a later release could have written is a newer store's, whatever its tables are.
    Any other wrong number is a flipped bit, and the tables, which differ in each format, say which.
    """
    number = _format_number(connection)
    too_new = TooNew(f"it has format {number}, and this ekbox knows up to {FORMAT_VERSION}")
    if FORMAT_VERSION < number <= HIGHEST_FORMAT:
        raise too_new
    try:
        schema = _schema(connection)
        if not (schema or number):
            return 0
        for version, known in SCHEMAS.items():
            if schema == known and (number ^ version).bit_count() <= 1:
                return version
        raise Foreign("the tables are not ekbox's")
    except Damaged:
        if number > FORMAT_VERSION:
            raise too_new from None
        raise


def salvaged(tables: Tables) -> Tables:
    """A sound store in memory with all that is whole. `tables.lost` then says what is not."""
    whole = in_memory()
    whole.box = tables.box
    for record in tables.records():
        whole.write(record)
    whole.write_box()
    return whole


def replace_file(file: Path, tables: Tables) -> None:
    """Write a store that is in memory over `file`, which is then either the old or the new one."""
    with files.replacing(file) as partial:
        with contextlib.closing(_writer(partial)) as writer:
            writer.execute("PRAGMA journal_mode = OFF")
            tables.connection.backup(writer)
        for ending in SIDE_FILES:  # SQLite would play them into the new file
            Path(f"{file}{ending}").unlink(missing_ok=True)


def write_as_backup(file: Path, tables: Tables) -> None:
    tables.connection.execute(f"PRAGMA application_id = {BACKUP_MARK}")
    replace_file(file, tables)


def copy_aside(file: Path, prefix: str) -> Path:
    """Copy a store's files, as they are, into a new folder beside them."""
    folders = (file.parent / f"{prefix}-{number}" for number in itertools.count(1))
    aside = next(folder for folder in folders if not os.path.lexists(folder))
    aside.mkdir()
    try:
        _copy_files(file, aside)
        for path in (*aside.iterdir(), aside):
            files.sync(path)
    except OSError:
        shutil.rmtree(aside, ignore_errors=True)
        raise
    return aside


def undo_cut_commit(file: Path) -> None:
    """Only a writer can roll a journal back. Until then, each reader has to copy the store."""
    if Path(f"{file}-journal").exists() and not migration.log_size(file):
        with contextlib.suppress(sqlite3.Error), contextlib.closing(connect(file, "rw")) as writer:
            writer.execute("PRAGMA user_version")


def _format_number(connection: sqlite3.Connection) -> int:
    with explained():
        return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _schema(connection: sqlite3.Connection) -> tuple[str, ...]:
    with explained():
        try:
            query = "SELECT CAST(sql AS BLOB), rootpage FROM sqlite_master"
            rows = connection.execute(query).fetchall()
        except (sqlite3.OperationalError, UnicodeDecodeError) as error:
            if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) != sqlite3.SQLITE_ERROR:
                raise
            raise Damaged("the list of tables cannot be read") from error
    if len({page for _, page in rows}) < len(rows):
        raise Damaged("two tables share a page")
    return tuple(b" ".join((sql or b"").split()).decode(errors="replace") for sql, _ in rows)


def _writer(
    file: Path, *, is_synced: bool = True, patience: float = BUSY_SECONDS
) -> sqlite3.Connection:
    connection = connect(file, "rwc", patience)
    with contextlib.ExitStack() as on_failure:
        on_failure.callback(connection.close)
        # With a journal that is deleted, only EXTRA keeps the last commit through a power cut.
        connection.execute(f"PRAGMA synchronous = {'EXTRA' if is_synced else 'OFF'}")
        # A scratch store never outlives its process, so it needs no journal file either.
        connection.execute("PRAGMA fullfsync = ON" if is_synced else "PRAGMA journal_mode = MEMORY")
        connection.execute("PRAGMA secure_delete = ON")  # so that a forgotten name is gone
        on_failure.pop_all()
    return connection


def _open(file: Path, stack: contextlib.ExitStack, patience: float) -> sqlite3.Connection | None:
    if not _size(file):
        if migration.log_size(file):
            raise Damaged("the file is gone, and only its log is left")
        return None
    if _size(file) < HEADER_BYTES:  # SQLite takes a single byte for an empty database
        raise Foreign("the file is not a database")

    def begin(file: Path, mode: str) -> sqlite3.Connection:
        connection = stack.enter_context(contextlib.closing(connect(file, mode, patience)))
        connection.execute("BEGIN")
        connection.execute("PRAGMA user_version")
        return connection

    with explained():
        try:
            return begin(file, "ro")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
                raise
            # SQLite must write to undo a commit that was cut off, so it is given a copy.
            return begin(_scratch_copy(file, stack), "rw")


def _with_new_first_page(
    file: Path, damage: Damaged, stack: contextlib.ExitStack
) -> sqlite3.Connection:
    """Open a copy of a file whose header or list of tables is damaged.

    Both are on the first page. A store's tables always begin on the same pages, so the first page
    of an empty store leads to them too.
    """
    for version in migration.PAGE_LAYOUTS:
        copy = _scratch_copy(file, stack)
        copy.touch()
        with copy.open("r+b") as opened:
            opened.truncate(max((len(SCHEMAS[version]) + 1) * PAGE_BYTES, _size(copy)))
            opened.write(_first_page(version))
        connection = stack.enter_context(contextlib.closing(connect(copy, "rw")))
        with contextlib.suppress(Damaged):
            if migration.has_records(connection, format_of(connection)):
                return connection
    raise damage


def _first_page(version: int) -> bytes:
    with contextlib.closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(";".join((*SCHEMAS[version], f"PRAGMA user_version = {version}")))
        page = bytearray(connection.serialize()[:PAGE_BYTES])
    page[PAGE_COUNT_BYTES] = bytes(4)  # SQLite then goes by the file's length
    return bytes(page)


def _scratch_copy(file: Path, stack: contextlib.ExitStack) -> Path:
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="ekbox-")))
    _copy_files(file, folder)
    return folder / file.name


def _copy_files(file: Path, to: Path) -> None:
    for ending in ("", *SIDE_FILES):
        with contextlib.suppress(FileNotFoundError):
            shutil.copyfile(f"{file}{ending}", to / f"{file.name}{ending}")


def _size(file: Path) -> int:
    try:
        size = file.stat().st_size
    except FileNotFoundError:
        return 0
    if not file.is_file():
        raise Unavailable(f"{file.name} is not a file")
    return size

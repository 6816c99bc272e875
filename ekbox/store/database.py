"""Opening the database file, and putting a damaged one aside."""

import contextlib
import itertools
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from pathlib import Path

from ekbox.store.errors import Damaged, TooNew, Unavailable

FORMAT_VERSION = 1
FILE_NAME = "ekbox.sqlite3"
SUFFIXES = ("-shm", "-journal", "-wal", "")
MAGIC = b"SQLite format 3\0"
VERSION_BYTES = slice(60, 64)
DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
SCHEMA = f"""
BEGIN;
CREATE TABLE box (id INTEGER PRIMARY KEY, record TEXT, checksum INTEGER);
CREATE TABLE games (id INTEGER PRIMARY KEY, started TEXT, record TEXT, checksum INTEGER);
CREATE TABLE turns (
    game INTEGER, position INTEGER, record TEXT, checksum INTEGER, PRIMARY KEY (game, position)
) WITHOUT ROWID;
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""


@contextlib.contextmanager
def explained() -> Iterator[None]:
    """Turn whatever goes wrong inside into a StoreError."""
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        raise (Damaged if code in DAMAGE_CODES else Unavailable)(str(error)) from error
    except OSError as error:
        raise Unavailable(error.strerror or str(error)) from error
    except (KeyError, ValueError, TypeError) as error:
        raise Damaged(f"a record cannot be read: {error!r}") from error


@contextlib.contextmanager
def reading(folder: Path) -> Iterator[sqlite3.Connection | None]:
    """One consistent view that changes nothing, or None if nothing was ever stored.

    Unlike a writer, a read-only connection leaves the -wal file of a damaged store alone.
    """
    with explained(), contextlib.ExitStack() as stack:
        if not _check_header(folder):
            yield None
            return
        try:
            connection = _connect(f"{(folder / FILE_NAME).absolute().as_uri()}?mode=ro", stack)
        except sqlite3.OperationalError:
            # On a read-only or full disk SQLite cannot make the -shm file that reading needs.
            copy = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="ekbox-")))
            for file in _files(folder):
                if not file.name.endswith("-shm"):
                    shutil.copyfile(file, copy / file.name)
            connection = _connect((copy / FILE_NAME).as_uri(), stack)
        yield connection if _has_schema(connection) else None


def open_for_writing(folder: Path, *, is_scratch: bool) -> sqlite3.Connection:
    connection = sqlite3.connect(folder / FILE_NAME, timeout=1.0, isolation_level=None)
    try:
        connection.execute("PRAGMA journal_mode = WAL")
        # Every commit is synced: in WAL mode anything less survives a crash but not a power cut.
        connection.execute(f"PRAGMA synchronous = {'OFF' if is_scratch else 'FULL'}")
        connection.execute("PRAGMA fullfsync = ON")
        connection.execute("PRAGMA wal_autocheckpoint = 200")
        if not _has_schema(connection):
            connection.executescript(SCHEMA)
    except BaseException:
        connection.close()
        raise
    return connection


def put_aside(folder: Path, connection: sqlite3.Connection | None) -> Path:
    """Move the files, intact, to a new folder beside them, and close the connection if any."""
    aside = next(p for n in itertools.count(1) if not (p := folder / f"damaged-{n}").exists())
    aside.mkdir()
    try:
        if connection:
            # Closing may delete the -wal file, which can hold most of the data.
            for file in _files(folder):
                shutil.copyfile(file, aside / file.name)
    except OSError:
        shutil.rmtree(aside, ignore_errors=True)
        raise
    if connection:
        connection.close()
    for file in _files(folder):
        if connection:
            file.unlink()
        else:
            file.rename(aside / file.name)
    return aside


def _files(folder: Path) -> list[Path]:
    return [file for suffix in SUFFIXES if (file := folder / f"{FILE_NAME}{suffix}").exists()]


def _check_header(folder: Path) -> bool:
    """Whether there is a database. This spares a newer store even being opened."""
    try:
        with (folder / FILE_NAME).open("rb") as file:
            header = file.read(100)
    except FileNotFoundError:
        header = b""
    log = folder / f"{FILE_NAME}-wal"
    if not header and not (log.exists() and log.stat().st_size):
        return False
    if not header.startswith(MAGIC) or len(header) < 100:
        raise Damaged("the file is not a database")
    _check_version(int.from_bytes(header[VERSION_BYTES]))
    return True


def _connect(uri: str, stack: contextlib.ExitStack) -> sqlite3.Connection:
    connection = sqlite3.connect(uri, uri=True, isolation_level=None)
    stack.callback(connection.close)
    connection.text_factory = bytes  # damaged text need not be UTF-8
    connection.execute("BEGIN")
    connection.execute("PRAGMA user_version")
    return connection


def _has_schema(connection: sqlite3.Connection) -> bool:
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    _check_version(version)
    if version < 1 and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise Damaged("the database is not ekbox's")
    return bool(version)


def _check_version(version: int) -> None:
    if version > FORMAT_VERSION:
        raise TooNew(f"it has format {version}, and this ekbox knows up to {FORMAT_VERSION}")

"""Why a store cannot be used."""

import contextlib
import sqlite3
from collections.abc import Iterator


class StoreError(Exception):
    pass


class Damaged(StoreError):
    """The file is at fault, and the box repairs it."""


class Foreign(Damaged):
    """The file is not a store at all, or too little of it is left to tell."""


class Replaced(Damaged):
    """Another program replaced, overwrote or deleted the file while the box ran."""


class Refused(StoreError):
    """Doing what was asked would destroy something."""


class TooNew(StoreError):
    """A later ekbox wrote the file, so this one must not touch it."""


class TooLarge(StoreError):
    """A backup is past a limit that no real history reaches."""


class Unavailable(StoreError):
    """The disk is at fault, and may recover."""


class InUse(StoreError):
    """Another daemon has the folder."""


@contextlib.contextmanager
def explained() -> Iterator[None]:
    """Turn what SQLite or the disk raises into a StoreError. A bug of ours is never damage."""
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        kinds = {sqlite3.SQLITE_CORRUPT: Damaged, sqlite3.SQLITE_NOTADB: Foreign}
        raise kinds.get(code, Unavailable)(str(error)) from error
    except OSError as error:
        raise Unavailable(error.strerror or str(error)) from error

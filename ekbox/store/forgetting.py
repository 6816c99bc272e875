"""Carries a Forget into the backups that ekbox itself keeps on this machine.

The store does not keep a forgotten name, so it cannot look for it later. It keeps when each Forget
was made, which is also the `forgotten_at` of each seat that it blanked. A backup that lacks one of
those times predates that Forget, and has the same seats blanked. A Forget that came by import is
not among them, since a backup from before that import is the way to undo it.
"""

import logging
import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec.structs import replace

from ekbox.game.history import Rename
from ekbox.game.names import identity
from ekbox.store import database, place
from ekbox.store.errors import StoreError, explained
from ekbox.store.record import Fact, Record
from ekbox.store.tables import BoxRow, Tables, by_origin

SUFFIX = ".ekbox"
BACKUP_FOLDER = "backups"
_AUTOMATIC_BACKUP = re.compile(r"before-([0-9]+)\.ekbox")

log = logging.getLogger(__name__)


def automatic_backups(folder: Path) -> list[Path]:
    """Those that imports and restores have left in a store's folder, oldest first."""
    files = (folder / BACKUP_FOLDER).glob("before-*")
    return sorted((file for file in files if number_of(file)), key=number_of)


def number_of(backup: Path) -> int:
    match = _AUTOMATIC_BACKUP.fullmatch(backup.name)
    return int(match[1]) if match else 0


def predates_a_forget(backup: Path, state: Path) -> bool:
    """Whether the store in `state` has made a Forget that the backup lacks, if both can be read."""
    try:
        store = database.read_box(state / database.FILE_NAME)
        return bool(_missed_forgets(database.read_box(backup), store))
    except StoreError:
        return False


def write_without_forgotten(backup: Path, state: Path, to: Path) -> None:
    """Copy a backup with all its games, but without those whom the store has forgotten since."""
    store = database.read(state / database.FILE_NAME)
    _write_erased(database.read(backup), store, (), to)


def erase_from_backups(folder: Path, store: Tables, names: Sequence[str]) -> None:
    """Rewrite each backup that predates one of the store's Forgets. A failure is only logged.

    `names` are those that have just been forgotten. They also go from games that the store lacks.
    """
    if not store.box.forgets:
        return
    backups = automatic_backups(folder)
    if names and place.real_path(folder) == place.real_path(place.own_folder()):
        backups += place.card_copies().glob(f"*/*{SUFFIX}")
    for backup in backups:
        try:
            if _missed_forgets(database.read_box(backup), store.box):
                was = backup.parent.stat()
                _write_erased(database.read(backup), store, names, backup)
                # `ekbox card` goes by a folder's time to find the card that it saw last.
                os.utime(backup.parent, ns=(was.st_atime_ns, was.st_mtime_ns))
        except (StoreError, OSError) as error:
            log.warning("A forgotten name may still be in %s: %s", backup, error)


def _missed_forgets(backup: BoxRow, store: BoxRow) -> set[int]:
    """The times of the store's Forgets that the backup predates."""
    return set(store.forgets) - set(backup.forgets)


def _write_erased(backup: Tables, store: Tables, names: Sequence[str], to: Path) -> None:
    missed = _missed_forgets(backup.box, store.box)
    at = max(missed, default=0)
    ours = by_origin(store.records())
    records = []
    forgotten = set()  # as the backup spells them
    for record in backup.records():
        blanks = _blanks(record, ours[record.origin], missed)
        forgotten |= {identity(record.names[label].value) for label in blanks}
        records.append(replace(record, names=record.names | blanks))
    # Someone else may have had the same name, and be in the store still.
    forgotten -= _people_in(record for copies in ours.values() for record in copies)
    forgotten |= set(map(identity, names))
    for name in forgotten:
        records = [record.renamed(Rename(name, None), at) for record in records]
    # If the names are not known, any that the store has dropped from its list may be one of them.
    known = _people_in(records) | set(map(identity, backup.box.names if names else store.box.names))
    with explained():
        erased = database.in_memory()
        erased.box = replace(
            backup.box,
            names=tuple(name for name in backup.box.names if identity(name) in known - forgotten),
            screens={},  # a set-up that was under way has names in it
            forgets=(*backup.box.forgets, *sorted(missed)),
        )
        for record in records:
            erased.write(record)
        erased.write_box()
        database.write_as_backup(to, erased)


def _blanks(record: Record, ours: list[Record], missed: set[int]) -> dict[str, Fact]:
    """The facts for those of a backed-up record's seats that the missed Forgets have blanked."""
    return {
        label: Fact(forgotten_at=fact.forgotten_at, since=fact.since)
        for copy in ours
        for label, fact in copy.names.items()
        if fact.forgotten_at in missed
        and label in record.names
        and record.names[label].forgotten_at < fact.forgotten_at
        and record.is_same_seat(copy, label)
    }


def _people_in(records: Iterable[Record]) -> set[str]:
    return {identity(name) for record in records for name in record.people().values()}

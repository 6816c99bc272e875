"""Carries a Forget into the backups that ekbox itself keeps on this machine.

The store does not keep a forgotten name, so it cannot look for it later. It keeps when each Forget
was made, which is also the `forgotten_at` of each seat that it blanked. A backup that lacks one of
those times predates that Forget, and has the same seats blanked. A Forget that came by import is
not among them, since a backup from before that import is the way to undo it.
"""

import re
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from ekbox.game.history import Rename
from ekbox.game.names import identity
from ekbox.store import database
from ekbox.store.errors import StoreError, explained
from ekbox.store.record import Fact, Record
from ekbox.store.tables import Tables, by_origin

BACKUP_FOLDER = "backups"
_AUTOMATIC_BACKUP = re.compile(r"before-([0-9]+)\.ekbox")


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
        made = database.read_box(state / database.FILE_NAME).forgets
        return not set(made) <= set(database.read_box(backup).forgets)
    except StoreError:
        return False


def write_without_forgotten(backup: Path, state: Path, to: Path) -> None:
    """Copy a backup with all its games, but without those whom the store has forgotten since."""
    store = database.read(state / database.FILE_NAME)
    _write_erased(database.read(backup), store, (), to)


def erase(backup: Path, store: Tables, names: Sequence[str]) -> None:
    """Rewrite a backup that predates a Forget. `names` also go from seats that the store lacks."""
    if store.box.forgets and not set(store.box.forgets) <= set(database.read_box(backup).forgets):
        _write_erased(database.read(backup), store, names, backup)


def _write_erased(backup: Tables, store: Tables, names: Sequence[str], to: Path) -> None:
    missed = set(store.box.forgets) - set(backup.box.forgets)
    blanked = by_origin(
        record
        for record in store.records()
        if any(fact.forgotten_at in missed for fact in record.names.values())
    )
    people = set(map(identity, store.box.names))
    with explained():
        erased = database.in_memory()
        for record in backup.records():
            for ours in blanked[record.origin]:
                record = _with_seats_blanked(record, ours, missed)
            for name in names:
                record = record.renamed(Rename(name, None), max(missed))
            people.update(map(identity, record.people().values()))
            erased.write(record)
        erased.box = replace(
            backup.box,
            names=tuple(name for name in backup.box.names if identity(name) in people),
            screens={},  # a set-up that was under way has names in it
            forgets=(*backup.box.forgets, *sorted(missed)),
        )
        erased.write_box()
        database.write_as_backup(to, erased)


def _with_seats_blanked(record: Record, ours: Record, missed: set[int]) -> Record:
    blanks = {
        label: Fact(forgotten_at=fact.forgotten_at, since=fact.since)
        for label, fact in ours.names.items()
        if fact.forgotten_at in missed
        and label in record.names
        and record.is_same_seat(ours, label)
    }
    return replace(record, names=record.names | blanks)

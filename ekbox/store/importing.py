"""Imports and restores: both merge a backup's records into a store, and say what that changed.

A restore first makes, for each game in the backup, a new version that holds the old turns and
facts. The merge then keeps those because they are the latest, and so does any later import.
"""

from collections import Counter
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ekbox.game.names import distinct, identity, printable
from ekbox.store import backup, database
from ekbox.store.backup import Contents
from ekbox.store.record import Record, merged, now, present_season
from ekbox.store.tables import Tables, by_origin


class Effect(Enum):
    """What an import or a restore did to a game."""

    ADDED = auto()
    ADDED_AS_DELETED = auto()
    TURNS_CHANGED = auto()
    FIXED_TWICE = auto()
    REPAIRED = auto()
    RENAMED = auto()
    FORGOTTEN = auto()
    DELETED = auto()
    UNDELETED = auto()
    SEASON_CLOSED = auto()
    SEASON_CHANGED = auto()
    UNCHANGED = auto()
    STAYS_DELETED = auto()


_LEAVES_HELD_GAMES = {
    Effect.ADDED,
    Effect.ADDED_AS_DELETED,
    Effect.UNCHANGED,
    Effect.STAYS_DELETED,
}


class NameChange(NamedTuple):
    old: str
    new: str  # the seat's label, if it has no name now
    is_forgotten: bool


class ImportReport(Struct, frozen=True):
    effects: Counter[Effect]
    name_changes: set[NameChange]
    new_season: int | None  # the present season's number, if that has changed
    backup: Path | None = None  # of the store as it was, if any of its games has changed


def import_into(folder: Path, sources: list[Contents], *, is_restore: bool = False) -> ImportReport:
    """Merge in one transaction, which is committed only once any backup that it needs is made."""
    file = folder / database.FILE_NAME
    database.upgrade(file)
    with database.writing(file) as tables:
        as_it_was, held = backup.whole_part_of(database.read(file))
        report = take_in(tables, held, sources, is_restore=is_restore)
        if report.effects.keys() - _LEAVES_HELD_GAMES:
            report = replace(report, backup=backup.write_automatic_backup(folder, as_it_was))
    return report


def take_in(
    tables: Tables, held: list[Record], sources: list[Contents], *, is_restore: bool = False
) -> ImportReport:
    """Merge the sources into open tables, whose records are `held`."""
    before = {record.number: record for record in held}
    after = before
    names = tables.box.names
    is_empty = not any(number > 0 for number in before)
    for source in sources:
        records = source.records
        if is_empty or is_restore:
            names = (*names, *map(printable, source.box.names))
        # An empty store becomes its first source, down to which games count as its own.
        if not is_empty:
            records = [replace(each, is_imported=True) for each in records]
        if is_restore:
            records = _restored(records, list(after.values()))
        after = tables.merge(records, after.values())
        is_empty = False
    tables.box = replace(tables.box, names=_remembered(names, before, after))
    origins = {record.origin for source in sources for record in source.records}
    return _report(before, after, origins)


def _restored(backed_up: list[Record], held: list[Record]) -> list[Record]:
    """The backup's records, and a new version of each game with what the backup says of it."""
    at = now()
    ours = by_origin(held)
    records = []
    for origin, copies in by_origin(backed_up).items():
        latest = merged([*ours[origin], *copies])
        for earlier in copies:
            if earlier.has_scores and not earlier.is_losing_fix:
                standing = _standing_version(earlier, latest)
                if not _is_a_later_game(standing, earlier):
                    latest[latest.index(standing)] = standing.restored_to(earlier, at)
        records += latest
    return records


def _standing_version(earlier: Record, latest: list[Record]) -> Record:
    """An unfinished game may have become several. The one that was played here is chosen."""
    versions = (each for each in latest if each.is_version_of(earlier))
    return min(
        versions,
        key=lambda each: (each.is_losing_fix, each.is_called_off, each.is_imported, each.number),
    )


def _is_a_later_game(standing: Record, earlier: Record) -> bool:
    """A backup made after "Play again" holds the next game with no turns, and must not wipe it."""
    has_gone_on = standing.lineage != earlier.lineage
    return has_gone_on and earlier.is_unfinished and not earlier.unpacked().game.has_begun


def _remembered(
    names: tuple[str, ...], before: dict[int, Record], after: dict[int, Record]
) -> tuple[str, ...]:
    """The remembered names, with an import's renames and Forgets applied to them.

    A name that some game here still has is left as it is.
    """
    new_names: dict[str, str | None] = {}
    for number, old in before.items():
        if (new := after.get(number)) and _has_other_names(old, new):
            people = new.people()
            for label, name in old.people().items():
                if label in new.names and new.names[label].since == old.names[label].since:
                    new_names[identity(name)] = people.get(label)
    if new_names:
        for name in {name for record in after.values() for name in record.people().values()}:
            new_names.pop(identity(name), None)
    followed = (new_names.get(identity(name), name) for name in names)
    return distinct(filter(None, followed))


def _report(before: dict[int, Record], after: dict[int, Record], origins: set[str]) -> ImportReport:
    effects = Counter[Effect]()
    all_name_changes = set[NameChange]()
    for number in before.keys() | after.keys():
        old = before.get(number)
        new = after.get(number)
        if number > 0 and (new or before[number]).origin in origins:
            name_changes = _name_changes(old, new) if old and new else []
            all_name_changes.update(name_changes)
            effects.update(_effects(old, new, name_changes))
    season = present_season(after.values())
    new_season = None if season == present_season(before.values()) else season
    return ImportReport(effects, all_name_changes, new_season)


def _has_other_names(old: Record, new: Record) -> bool:
    return any(old.names.get(label, fact).value != fact.value for label, fact in new.names.items())


def _name_changes(old: Record, new: Record) -> list[NameChange]:
    if not _has_other_names(old, new):
        return []
    old_names = old.shown_names()
    new_names = new.shown_names()
    return [
        NameChange(
            old_names.get(label, label),
            new_names.get(label, label),
            is_forgotten=not fact.value and fact.forgotten_at > old.names[label].forgotten_at,
        )
        for label, fact in new.names.items()
        if label in old.names and old.names[label].value != fact.value
    ]


def _effects(old: Record | None, new: Record | None, names: list[NameChange]) -> list[Effect]:
    if new is None:
        return [Effect.DELETED] if old and old.is_listed else []
    if old is None:
        if new.is_losing_fix:
            return [Effect.FIXED_TWICE]
        if not new.has_scores:
            return []
        return [Effect.ADDED if new.is_listed else Effect.ADDED_AS_DELETED]
    has_moved = new.closed_season != old.closed_season
    happened = {
        Effect.TURNS_CHANGED: new.lineage != old.lineage and new.play != old.play,
        Effect.REPAIRED: bool(new.play and not old.play),
        Effect.RENAMED: any(not change.is_forgotten for change in names),
        Effect.FORGOTTEN: any(change.is_forgotten for change in names),
        Effect.DELETED: new.is_deleted and not old.is_deleted,
        Effect.UNDELETED: old.is_deleted and not new.is_deleted,
        Effect.SEASON_CLOSED: has_moved and old.closed_season is None,
        Effect.SEASON_CHANGED: has_moved and old.closed_season is not None,
    }
    unchanged = Effect.UNCHANGED if new.is_listed else Effect.STAYS_DELETED
    return [effect for effect, has_happened in happened.items() if has_happened] or [unchanged]

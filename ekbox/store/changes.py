"""What the box asks of its store, and how each request changes the tables.

A change says what to do, and not what the rows should become. So it can wait for a full disk, and
still be right after an import has changed the file in the meantime.
"""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ekbox.game.history import DeleteGame, NewSeason, Rename, RestoreGame, TakeBack
from ekbox.game.names import distinct
from ekbox.store.record import ORIGIN_LENGTH, Record, present_season
from ekbox.store.tables import Tables


class PutGame(NamedTuple):
    """Merges a version of a game into the store, and makes it the box's open game."""

    record: Record
    is_new: bool = False  # a new game has no other versions, so the store need not be searched


class Reopen(NamedTuple):
    """Follows the PutGame of a game that Undo has gone back to, which may have been discarded."""

    at: int


class CloseGame(NamedTuple):
    """Leaves the box with no open game."""


class Remember(NamedTuple):
    """A change to the remembered names."""

    before: tuple[str, ...]
    after: tuple[str, ...]


class Correct(NamedTuple):
    correction: Rename | DeleteGame | RestoreGame | NewSeason | TakeBack
    at: int  # the version of the facts that it writes


Change = PutGame | Reopen | CloseGame | Remember | Correct


class Edit(NamedTuple):
    """The facts of one record that a correction changed, as `Record.values` gives them."""

    lineage: str
    before: dict[str, str]
    after: dict[str, str]

    @classmethod
    def between(cls, old: Record, new: Record) -> "Edit":
        before = dict(old.values().items() - new.values().items())
        after = dict(new.values().items() - old.values().items())
        return cls(new.lineage, before, after)


class Pending(Struct, frozen=True):
    """The changes that are not on the disk yet."""

    changes: tuple[Change, ...] = ()
    # What each correction that is on the disk did, latest last, in case a change is a TakeBack.
    undo_stack: tuple[list[Edit], ...] = ()


def apply(tables: Tables, pending: Pending) -> Pending:
    """Make the changes. Returns what will be pending once they are committed."""
    undo_stack = list(pending.undo_stack)
    for change in pending.changes:
        match change:
            case PutGame(record, is_new):
                open_number = _put(tables, record, is_new=is_new)
                tables.box = replace(tables.box, open_number=open_number)
            case Reopen(at) if (held := tables.get(tables.box.open_number)) and held.removal.value:
                _put(tables, held.with_values({"removal": ""}, at))
            case CloseGame():
                tables.box = replace(tables.box, open_number=None)
            case Remember(before, after):  # an import may have changed them too
                names = tables.box.names
                kept = (name for name in after if name in names or name not in before)
                added = (name for name in names if name not in before)
                tables.box = replace(tables.box, names=distinct((*kept, *added)))
            case Correct(Rename(new=None) as forget, at):
                _forget(tables, forget, at)
                undo_stack.clear()
            case Correct(Rename() as rename, at):
                undo_stack.append(_rename(tables, rename, at))
            case Correct(DeleteGame(number), at):
                undo_stack.append(_set_deleted(tables, number, at, is_deleted=True))
            case Correct(RestoreGame(number), at):
                undo_stack.append(_set_deleted(tables, number, at, is_deleted=False))
            case Correct(NewSeason(), at):
                undo_stack.append(_close_season(tables, at))
            case Correct(TakeBack(), at) if undo_stack:
                _take_back(tables, undo_stack.pop(), at)
    return Pending((), tuple(undo_stack))


def _put(tables: Tables, record: Record, *, is_new: bool = False) -> int | None:
    """Merge a record, and return the number of the version of its game that now stands."""
    held = tables.get(record.number or tables.box.open_number)
    if is_new:
        copies = []
    elif held and held.is_listed and record.lineage.startswith(held.lineage):
        copies = [held]  # nearly every save is this case, which needs no search
    else:
        copies = [each for each in tables.records() if each.origin == record.origin]
    after = tables.merge([replace(record, number=0)], copies).values()
    standing = (each for each in after if not each.is_losing_fix and each.is_version_of(record))
    return next((each.number for each in standing), None)


def _rename(tables: Tables, rename: Rename, at: int) -> list[Edit]:
    # Only their numbers are kept. Python's garbage collector stops every thread, and with
    # thousands of records in a list it would take long enough to delay a press.
    numbers = []
    for record in tables.records():
        if record.has_scores and record.is_listed and rename.joins(record.people().values()):
            return []  # the two played together, in a game imported since the screen asked
        if record.renamed(rename, at) is not record:
            numbers.append(record.number)
    edits = []
    for record in filter(None, map(tables.get, numbers)):
        renamed = record.renamed(rename, at)
        tables.write_facts(renamed)
        edits.append(Edit.between(record, renamed))
    return edits


def _forget(tables: Tables, forget: Rename, at: int) -> None:
    """Blank the seats, and note the Forget's time, by which `forgetting.py` finds them again.

    They must all get that very time. So on a box whose clock is behind, it is first moved past
    every earlier Forget.
    """
    earlier = (fact.forgotten_at for record in tables.records() for fact in record.names.values())
    at = max(at, 1 + max(earlier, default=0))
    _rename(tables, forget, at)
    tables.box = replace(tables.box, forgets=(*tables.box.forgets, at))


def _set_deleted(tables: Tables, number: int, at: int, *, is_deleted: bool) -> list[Edit]:
    if not (record := tables.get(number)):
        return []
    new = record.deleted(at) if is_deleted else record.undeleted(at)
    _put(tables, new)
    return [Edit.between(record, new)]


def _close_season(tables: Tables, at: int) -> list[Edit]:
    season = str(present_season(tables.records()))
    edits = []
    for record in tables.records():
        if record.has_scores and record.closed_season is None and not record.is_unfinished:
            closed = record.with_values({"season": season}, at)
            tables.write_facts(closed)
            edits.append(Edit.between(record, closed))
    return edits


def _take_back(tables: Tables, edits: list[Edit], at: int) -> None:
    """Write back the old values, except where an import has changed them again since."""
    edits_by_origin: dict[str, list[Edit]] = {}
    for edit in edits:
        edits_by_origin.setdefault(edit.lineage[:ORIGIN_LENGTH], []).append(edit)
    held = [record for record in tables.records() if record.origin in edits_by_origin]
    taken_back = []
    for record in held:
        for edit in edits_by_origin[record.origin]:
            if record.lineage.startswith(edit.lineage):
                untouched = edit.after.items() & record.values().items()
                old_values = {key: edit.before[key] for key, _ in untouched}
                taken_back.append(record.with_values(old_values, at))
    tables.merge(taken_back, held)

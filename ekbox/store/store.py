"""The running box's store: it loads once, writes what changes, and repairs itself.

What it keeps
    A copy in memory of the whole file as it was last read or written, the latest snapshot of the
    box, the record of each game that the box has had open, and the changes that are not yet on
    the disk.

A save has two halves
    `stage` compares a snapshot with the one before, and adds the difference to `pending`. It
    needs no disk, so play goes on while the disk is full. `commit` makes all that is pending in
    one transaction, and may be tried until it succeeds. The file is open only during a commit.

Other programs write to the file too
    `ekbox import` and `ekbox restore` run while the box does. So a change is merged into what
    the file holds by then, by the rules in `record.py`, and never simply written over it. If the
    open game or the remembered names then differ from the box's, `news` says so until the box
    stages a snapshot that agrees.

What is always true
    Every commit is whole, in the one file. The copy is replaced only by a file that has proved
    to be this store, so whatever damages, replaces or deletes the file, the copy and the pending
    changes are enough to write a new one. A file that cannot be imported whole is kept aside.

Threads
    A Store is not thread-safe. After `load`, only the daemon's store worker touches it.
"""

import contextlib
import os
import shutil
import sqlite3
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ekbox.game.game import Game
from ekbox.game.history import Correction, OpenGame, Rename
from ekbox.game.table import Mode
from ekbox.game.turn import LiveTurn
from ekbox.store import changes, database, forgetting, place
from ekbox.store.changes import Change, CloseGame, Correct, Pending, PutGame, Remember, Reopen
from ekbox.store.database import Tally
from ekbox.store.errors import Damaged, Replaced, StoreError, explained
from ekbox.store.record import Record, now
from ekbox.store.tables import BoxRow, Tables
from ekbox.ui.progress import Snapshot

LOCK_SECONDS = 1.5  # on a busy machine, a daemon that was just killed keeps its lock a while
PATIENCE = 2.0  # seconds, after which the box says that it is not saving, and tries again

# The store understands these parts of a snapshot. It keeps the others as they are.
_KNOWN_FIELDS = ("current_game", "game_serial", "live_turn", "earlier_group", "corrections")
_SCREEN_FIELDS = [
    field for field in msgspec.structs.fields(Snapshot) if field.name not in _KNOWN_FIELDS
]


class ImportNews(Struct, frozen=True):
    """What the box should take up from the file. It holds only while the box is at `basis`."""

    basis: Snapshot
    names: tuple[str, ...]
    has_game_changed: bool
    opened: OpenGame | None  # None if the game was deleted


class Repair(Struct, frozen=True):
    cause: Damaged
    tally: Tally
    aside: Path | None  # holds the file that was found, unless all of it could be imported


class Store:
    """Raises InUse if another daemon has the folder. It writes no file until there is a save.

    A scratch store is deleted when the process ends, so it is not synced.
    """

    def __init__(self, folder: Path, *, is_scratch: bool = False) -> None:
        self.folder = folder
        self.pending = Pending()
        self.news: ImportNews | None = None
        self.imports_seen = 0
        self.repaired: Repair | None = None  # the latest, for whoever will tell the host
        self._is_scratch = is_scratch
        self._file = folder / database.FILE_NAME

        self._staged = Snapshot()
        self._is_saved = True
        self._records: dict[int, Record] = {}  # by `game_serial`, as Undo may go back to any
        self._is_game_open = False
        self._opened_serials: set[int] = set()  # of the games that came from the history

        self._copy = database.in_memory()
        self._stamp: database.Stamp | None = None  # of the file, when it matched the copy
        self._is_compared = True  # whether the box's game has been compared with the copy's
        self._damage: Damaged | None = None  # found, and not yet repaired
        self._aside: Path | None = None  # the copy made for a repair that is not yet done
        self._forgotten: list[str] | None = []  # names to erase from backups, or None once done

        self._lock: sqlite3.Connection | None = None
        with contextlib.suppress(OSError, sqlite3.Error):  # tried again before anything is written
            self._take_lock()

    def read(self) -> tuple[Snapshot, OpenGame | None]:
        """Where the box was. A damaged store gives what it can, and is repaired by `commit`."""
        try:
            with explained():
                database.undo_cut_commit(self._file)
                with contextlib.suppress(StoreError):  # it can still be read
                    database.upgrade(self._file)
                self._stamp = database.stamp(self._file)
            self._copy = database.read(self._file)
            opened = _opened_in(self._copy)
            snapshot = _snapshot_of(self._copy, opened)
        except Damaged as damage:
            self._damage = damage
            return Snapshot(), None
        self._damage = self._copy.damage
        return snapshot, opened

    def load(self) -> Snapshot:
        """Like `read`, for a box that starts from what is found."""
        self._staged, opened = self.read()
        if opened:
            self._hold_open(_record_of(opened))
        return self._staged

    def check(self) -> bool:
        """Whether every page and record is whole. Any damage is left for `commit` to repair."""
        try:
            database.read(self._file).check()
        except Damaged as damage:
            self._damage = damage
            return False
        return True

    def stage(self, snapshot: Snapshot) -> None:
        """Work out what has changed since the last snapshot."""
        last = self._staged
        at = now()
        if snapshot.game_serial != last.game_serial:
            self._leave_game(snapshot.game_serial)
        for correction in snapshot.corrections[len(self._staged.corrections) :]:
            self._stage_correction(correction, at)
        if snapshot.current_game:
            self._stage_game(snapshot.current_game, snapshot.live_turn, at)
        if snapshot.preferences.names != last.preferences.names:
            self._add(Remember(last.preferences.names, snapshot.preferences.names))
        self._staged = snapshot
        self._is_saved = False

    def commit(self) -> None:
        """Repair the store if it needs it, and write all that was staged in one transaction."""
        with explained():
            try:
                self._bring_up_to_date()
            except Damaged as damage:
                self._damage = damage
                self._bring_up_to_date()
        # The first commit does this too, in case a power cut came straight after a Forget.
        if self._forgotten is not None:
            forgetting.erase_from_backups(self.folder, self._copy, self._forgotten)
            self._forgotten = None

    def unlock(self) -> None:
        if self._lock:
            self._lock.close()
            self._lock = None

    # Staging. Each step brings `_staged` along, so that no change is added twice if one fails.

    @property
    def _open_record(self) -> Record | None:
        return self._records[self._staged.game_serial] if self._is_game_open else None

    def _hold_open(self, record: Record) -> None:
        """Note that this is now the record of the game that the box has open.

        A game that was discarded and restored has had an earlier serial too. Undo may go back to
        that, and must go on from this version there, or it would fork into a second game.
        """
        for serial, earlier in self._records.items():
            if record.lineage.startswith(earlier.lineage):
                self._records[serial] = record
        self._records[self._staged.game_serial] = record
        self._is_game_open = True

    def _add(self, change: Change) -> None:
        self.pending = replace(self.pending, changes=(*self.pending.changes, change))

    def _close_game(self) -> None:
        self._add(CloseGame())
        self._is_game_open = False

    def _leave_game(self, serial: int) -> None:
        """Go on to another game. A lower serial is Undo, which leaves no empty game behind."""
        record = self._open_record
        game = self._staged.current_game
        if serial < self._staged.game_serial:
            is_new = self._staged.game_serial not in self._opened_serials
            if record and game and is_new and not game.has_begun:
                self._add(PutGame(record.called_off()))
            self._records = {key: each for key, each in self._records.items() if key <= serial}
            self._opened_serials &= self._records.keys()
        self._close_game()
        self._staged = replace(self._staged, game_serial=serial, current_game=None, live_turn=None)

    def _stage_correction(self, correction: Correction, at: int) -> None:
        staged = replace(self._staged, corrections=(*self._staged.corrections, correction))
        if isinstance(correction, OpenGame):
            record = _record_of(correction)
            record = record.undeleted(at) if record.is_deleted else record
            record = record.with_game(correction.game, at)  # an ended Casual game goes on again
            self._add(PutGame(record))
            self._opened_serials.add(staged.game_serial)
            self._hold_open(record)
            staged = replace(staged, current_game=correction.game, live_turn=correction.live_turn)
        else:
            self._add(Correct(correction, at))
        if isinstance(correction, Rename):
            if open_record := self._open_record:
                self._hold_open(open_record.renamed(correction, at))
            if correction.new is None:
                self._forgotten = [*(self._forgotten or ()), correction.old]
        self._staged = staged

    def _stage_game(self, game: Game, live_turn: LiveTurn | None, at: int) -> None:
        last = self._staged
        known = self._records.get(last.game_serial)
        has_turn_begun = bool(live_turn and not last.live_turn)
        if self._is_game_open and game == last.current_game and not has_turn_begun:
            return
        if known and game.closed and not self._is_game_open:
            return  # it was put away by an earlier snapshot
        record = known or Record.new(has_date=place.knows_date(self.folder))
        record = record.called_off() if game.called_off else record.with_game(game, at)
        if game.closed and not game.called_off and game.mode is not Mode.CASUAL:
            record = record.discarded(last.live_turn, at)
        elif has_turn_begun:  # a copy that goes on elsewhere must not replace this turn
            record = record.next_version()
        if record != self._open_record:
            self._add(PutGame(record, is_new=not known))
            if known and not self._is_game_open:
                self._add(Reopen(at))
            self._hold_open(record)
        if game.closed:
            self._close_game()

    # Committing.

    def _take_lock(self) -> None:
        if not self.folder.exists():
            self.unlock()
            self.folder.mkdir(parents=True)
        self._lock = self._lock or database.lock(self.folder, LOCK_SECONDS)

    def _bring_up_to_date(self) -> None:
        if self._damage:
            self._repair(self._damage)
        if database.stamp(self._file) != self._stamp:
            self._copy_file(is_suspect=True)
        if not self._is_saved:
            self._write()
        if not self._is_compared:
            self._compare_with_copy()

    def _copy_file(self, *, is_suspect: bool) -> None:
        """A file that another program has changed must prove whole, or the old copy is kept."""
        stamp = database.stamp(self._file)
        if self._stamp and not (stamp and stamp.inode == self._stamp.inode):
            raise Replaced("it is another file")
        copy = database.read(self._file, PATIENCE)
        if is_suspect or copy.damage:
            copy.check()
        self._accept(copy.box)
        self._copy = copy
        self._stamp = stamp
        self._is_compared = False

    def _accept(self, box: BoxRow) -> None:
        """Make sure that nothing but an import has changed the file since it was last seen."""
        known = self._copy.box
        if known.save_id and (box.save_id != known.save_id or box.commits < known.commits):
            raise Replaced("it was written over")
        if box != known:
            self.imports_seen += 1

    def _write(self) -> None:
        self._take_lock()
        if self._copy.is_converted:  # the disk refused the upgrade at the start
            database.upgrade(self._file)
        with database.writing(
            self._file, is_synced=not self._is_scratch, patience=PATIENCE
        ) as tables:
            self._accept(tables.box)
            have_games_changed = bool(self.pending.changes) or tables.box != self._copy.box
            left_pending = changes.apply(tables, self.pending)
            tables.box = replace(
                tables.box,
                open_lineage=self._open_record.lineage if self._open_record else "",
                live_turn=self._staged.live_turn,
                screens=_screens_of(self._staged),
                save_id=os.urandom(4).hex(),
            )
            if tables.damage:
                raise tables.damage
        self.pending = left_pending
        self._is_saved = True
        self._copy.box = tables.box
        if self.news:  # it was worked out against the previous snapshot, so work it out again
            self._is_compared = False
        if have_games_changed or self._copy.is_converted:
            self._copy_file(is_suspect=False)
        else:
            self._stamp = database.stamp(self._file)

    def _compare_with_copy(self) -> None:
        """Go on from the stored record if it shows the box's game, and otherwise set `news`."""
        opened = _opened_in(self._copy)
        if self._copy.damage:
            raise self._copy.damage
        game = self._staged.current_game
        is_same = not self._is_game_open
        if self._is_game_open and opened and game and _record_of(opened).is_open_as(game):
            is_same = True
            self._hold_open(_record_of(opened))
        names = self._copy.box.names
        is_news = not is_same or names != self._staged.preferences.names
        self.news = ImportNews(self._staged, names, not is_same, opened) if is_news else None
        self._is_compared = True

    def _repair(self, cause: Damaged) -> None:
        """Write a new file with all that is whole in the copy, and in the file that is there."""
        is_replaced = isinstance(cause, Replaced)
        if is_replaced:
            self.unlock()  # the folder may be a new one too
        self._take_lock()
        prefix = database.REPLACED if is_replaced else database.DAMAGED
        aside = self._aside or database.copy_aside(self._file, prefix)
        self._aside = aside
        new = database.salvaged(self._copy)
        if self._open_record and self._open_record.number:  # it is whole in memory
            changes.apply(new, Pending((PutGame(self._open_record),)))
        tally = Tally.of(list(new.records()), set(self._copy.lost))
        is_aside_needless = _import_from(self._file, new) and is_replaced
        new.write_box()
        database.replace_file(self._file, new)
        self._copy = new
        self._stamp = database.stamp(self._file)
        self.repaired = Repair(cause, tally, None if is_aside_needless else aside)
        self._damage = None
        self._aside = None
        self._is_saved = False
        self._is_compared = False
        self.imports_seen += 1
        if is_aside_needless:
            shutil.rmtree(aside, ignore_errors=True)


def _import_from(file: Path, tables: Tables) -> bool:
    """Import all that is whole in the file, and say whether the file had no damage."""
    # These are imported here because an ordinary start needs neither.
    from ekbox.store.backup import Contents
    from ekbox.store.importing import take_in

    try:
        found = database.read(file)
        take_in(tables, list(tables.records()), [Contents(list(found.records()), found.box)])
        found.check()
    except StoreError:
        return False
    return True


def _opened_in(tables: Tables) -> OpenGame | None:
    record = tables.open_game()
    return OpenGame(record.game(), tables.live_turn_of(record), record) if record else None


def _record_of(opened: OpenGame) -> Record:
    assert isinstance(opened.record, Record)
    return opened.record


def _screens_of(snapshot: Snapshot) -> dict[str, Any]:
    fields = {field.encode_name: getattr(snapshot, field.name) for field in _SCREEN_FIELDS}
    fields["preferences"] = replace(snapshot.preferences, names=())
    return msgspec.json.decode(msgspec.json.encode(fields), type=dict[str, Any])


def _snapshot_of(tables: Tables, opened: OpenGame | None) -> Snapshot:
    """If an import has changed the open game, only the preferences of the screens still hold."""
    box = tables.box
    has_game_changed = box.open_lineage != (_record_of(opened).lineage if opened else "")
    values = {
        field.name: msgspec.convert(box.screens[field.encode_name], field.type)
        for field in _SCREEN_FIELDS
        if field.encode_name in box.screens
        and (field.name == "preferences" or not has_game_changed)
    }
    saved = Snapshot(**values)
    return replace(
        saved,
        current_game=opened.game if opened else None,
        live_turn=opened.live_turn if opened else None,
        preferences=replace(saved.preferences, names=box.names),
        earlier_group=tables.earlier_group(),
    )

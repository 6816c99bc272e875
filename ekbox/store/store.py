"""The running box's store: it loads once, writes what changes, and repairs itself."""

import contextlib
import secrets
import shutil
from pathlib import Path
from typing import Any

import filelock
from msgspec import Struct
from msgspec.structs import replace as changed

from ekbox.game.game import Game
from ekbox.game.history import Correction, OpenGame, Rename
from ekbox.game.table import Mode, Table
from ekbox.game.turn import LiveTurn
from ekbox.store import backup, database, place
from ekbox.store.errors import Damaged, InUse, Replaced, StoreError, explained
from ekbox.store.record import Record
from ekbox.store.tables import BoxRow, Change, Remember, Tables

LOCK_SECONDS = 1.5  # on a busy machine, a daemon that was just killed keeps its lock a while
PATIENCE = 2.0  # seconds, after which the box says that it is not saving, and tries again


class Save(Struct, frozen=True):
    """The box at one moment."""

    game: Game | None = None
    game_serial: int = 0  # tells one game from the next while the box is on
    live_turn: LiveTurn | None = None
    names: tuple[str, ...] = ()  # the remembered ones
    corrections: tuple[Correction, ...] = ()  # all since the box started
    screens: dict[str, Any] = {}  # which the store does not look into


class Found(Struct, frozen=True):
    """What the store has for the box."""

    opened: OpenGame | None = None
    names: tuple[str, ...] = ()
    earlier_group: Table | None = None
    screens: dict[str, Any] = {}
    has_game_changed: bool = False  # since `screens` was saved


class Repair(Struct, frozen=True):
    cause: Damaged
    tally: backup.Tally
    aside: Path | None  # holds the file that was found, unless all of it could be imported


class Store:
    """Raises InUse if another daemon has the folder. It writes no store until there is a save.

    It keeps a copy of the file in memory, from which it repairs whatever happens to the file.
    A scratch store is deleted when the process ends, so it is not synced.
    """

    def __init__(self, folder: Path, *, is_scratch: bool = False) -> None:
        self.folder, self._is_scratch = folder, is_scratch
        self._file = folder / database.FILE_NAME
        self.repaired: Repair | None = None  # the latest, for whoever will tell the host
        self.unsaved: tuple[Change, ...] = ()
        self.imports_seen = 0
        self.imported: tuple[Save, Found] | None = None  # a save, and what an import made of it
        self._save, self._is_saved = Save(), True  # the latest that was staged
        self._record: Record | None = None  # of its game
        self._copy = database.in_memory()  # of the file, as last read or written
        self._stamp: database.Stamp | None = None  # of the file, then
        self._is_followed = True  # whether `_record` and `imported` have been compared with it
        self._damage: Damaged | None = None  # found, and not yet repaired
        self._repairs = 0
        self._aside: Path | None = None  # the copy made for a repair that is not yet done
        self._lock = filelock.FileLock(folder / "lock", LOCK_SECONDS, thread_local=False)
        with contextlib.suppress(OSError):  # tried again before anything is written
            self._take_lock()

    def read(self) -> Found:
        """Where the box was. A damaged store gives what it can, and is repaired by `commit`."""
        try:
            with explained():
                database.undo_cut_commit(self._file)
                with contextlib.suppress(StoreError):  # it can still be read
                    database.upgrade(self._file)
                self._stamp = database.stamp(self._file)
            self._copy = copy = database.read(self._file)
            found = changed(_found(copy), earlier_group=copy.earlier_group())
            self._damage = copy.damage
        except Damaged as damage:
            found, self._damage = Found(), damage
        return found

    def load(self) -> Found:
        """Like `read`, for a box that starts from what is found."""
        found = self.read()
        self._save = Save(names=found.names, screens=found.screens)
        if opened := found.opened:
            self._record = _record_of(opened)
            self._save = changed(self._save, game=opened.game, live_turn=opened.live_turn)
        return found

    def check(self) -> bool:
        """Whether every page and record is whole. Any damage is left for `commit` to repair."""
        repairs = self._repairs
        try:
            database.read(self._file).check()
        except Damaged as damage:
            if self._repairs == repairs:  # otherwise a save has met it first
                self._damage = damage
            return False
        return True

    def stage(self, save: Save) -> None:
        """Work out what has changed since the last save. It needs no disk."""
        last, record, changes = self._save, self._record, list[Change]()
        game, live_turn = last.game, last.live_turn
        if save.game_serial != last.game_serial:
            record = game = live_turn = None
            changes.append(None)
        for correction in save.corrections[len(last.corrections) :]:
            if isinstance(correction, OpenGame):
                record = _record_of(correction)
                record = record.restored() if record.is_deleted else record
                game, live_turn = correction.game, correction.live_turn
                changes.append(record)
            else:
                changes.append(correction)
                if record and isinstance(correction, Rename):
                    record = record.renamed(correction)
        is_turn_new = bool(save.live_turn and not live_turn)
        if save.game and (save.game != game or is_turn_new) and not (game and game.closed):
            new = self._changed(record, save.game, live_turn, is_turn_new=is_turn_new)
            if new != record:
                changes.append(record := new)
            if save.game.closed:
                changes.append(record := None)
        if save.names != last.names:
            changes.append(Remember(last.names, save.names))
        self._save, self._record, self._is_saved = save, record, False
        self.unsaved += tuple(changes)

    def commit(self) -> None:
        """Repair the store if it needs it, and write all that was staged in one transaction."""
        with explained():
            try:
                self._bring_up_to_date()
            except Damaged as damage:
                self._damage = damage
                self._bring_up_to_date()

    def unlock(self) -> None:
        self._lock.release(force=True)

    def _changed(
        self, record: Record | None, game: Game, live_turn: LiveTurn | None, *, is_turn_new: bool
    ) -> Record:
        record = record or Record.new(game, has_date=place.knows_date(self.folder))
        if game.called_off:
            return record.called_off()
        record = record.with_game(game)
        if game.closed and game.mode is not Mode.CASUAL:
            return record.discarded(live_turn)
        return record.stepped() if is_turn_new else record

    def _take_lock(self) -> None:
        if not self.folder.exists():
            self.unlock()
            self.folder.mkdir(parents=True)
        try:
            if not self._lock.is_locked:
                self._lock.acquire()
        except filelock.Timeout:
            advice = "Stop it, or give this one its own --state."
            raise InUse(f"Another ekbox is using {self.folder}. {advice}") from None

    def _bring_up_to_date(self) -> None:
        if self._damage:
            self._repair(self._damage)
        if database.stamp(self._file) != self._stamp:
            self._copy_file(is_suspect=True)
        if not self._is_saved:
            self._write()
        if not self._is_followed:
            self._follow()

    def _copy_file(self, *, is_suspect: bool) -> None:
        """A file that another program has changed must prove whole, or the old copy is kept."""
        stamp = database.stamp(self._file)
        if self._stamp and not (stamp and stamp.inode == self._stamp.inode):
            raise Replaced("it is another file")
        copy = database.read(self._file, PATIENCE)
        if is_suspect or copy.damage:
            copy.check()
        self._accept(copy.box)
        self._copy, self._stamp, self._is_followed = copy, stamp, False

    def _accept(self, box: BoxRow) -> None:
        """Make sure that nothing but an import has changed the file since it was last seen."""
        known = self._copy.box
        if known.save_id and (box.save_id != known.save_id or box.commits < known.commits):
            raise Replaced("it was written over")
        self.imports_seen += box != known

    def _write(self) -> None:
        self._take_lock()
        if self._copy.is_converted:  # as the disk refused at the start
            database.upgrade(self._file)
        save, is_synced = self._save, not self._is_scratch
        with database.writing(self._file, is_synced=is_synced, patience=PATIENCE) as tables:
            self._accept(tables.box)
            have_games_changed = bool(self.unsaved) or tables.box != self._copy.box
            tables.apply(self.unsaved)
            tables.box = changed(
                tables.box,
                open_lineage=self._record.lineage if self._record else "",
                live_turn=save.live_turn,
                screens=save.screens,
                save_id=secrets.token_hex(4),
            )
            if tables.damage:
                raise tables.damage
        self.unsaved, self._is_saved, self._copy.box = (), True, tables.box
        self._is_followed &= not self.imported  # which speaks of the save before
        if have_games_changed or self._copy.is_converted:
            self._copy_file(is_suspect=False)
        else:
            self._stamp = database.stamp(self._file)

    def _follow(self) -> None:
        """Take up the stored record if it shows the box's game, and otherwise tell the box."""
        found = _found(self._copy)
        if self._copy.damage:
            raise self._copy.damage
        record, game = _record_of(found.opened) if found.opened else None, self._save.game
        is_same = record.is_open_as(game) if record and game else not self._record
        if is_same and self._record:
            self._record = record
        is_news = not is_same or found.names != self._save.names
        found = changed(found, has_game_changed=not is_same)
        self.imported, self._is_followed = (self._save, found) if is_news else None, True

    def _repair(self, cause: Damaged) -> None:
        """Write a new file with all that is whole in the copy, and in the file that is there."""
        if is_replaced := isinstance(cause, Replaced):
            self.unlock()  # the folder may be a new one too
        self._take_lock()
        prefix = database.REPLACED if is_replaced else database.DAMAGED
        aside = self._aside = self._aside or database.copy_aside(self._file, prefix)
        new = database.salvaged(self._copy)
        if self._record and self._record.number:
            new.apply([self._record])  # which is whole in memory
        tally = backup.Tally.of(list(new.records()), set(self._copy.lost))
        is_spent = _import_from(self._file, new) and is_replaced
        new.write_box()
        database.replace_file(self._file, new)
        self._copy, self._stamp = new, database.stamp(self._file)
        self.repaired = Repair(cause, tally, None if is_spent else aside)
        self._damage = self._aside = None
        self._is_saved = self._is_followed = False
        self.imports_seen += 1
        self._repairs += 1
        if is_spent:
            shutil.rmtree(aside, ignore_errors=True)


def _import_from(file: Path, tables: Tables) -> bool:
    """Take in what is whole, and say whether that was all."""
    try:
        found = database.read(file)
        backup.take_in(tables, [backup.Contents(list(found.records()), found.box)])
        found.check()
    except StoreError:
        return False
    return True


def _found(tables: Tables) -> Found:
    box, record = tables.box, tables.open_game()
    is_same = box.open_lineage == (record.lineage if record else "")
    opened = OpenGame(record.game(), tables.live_turn_of(record), record) if record else None
    return Found(opened, box.names, screens=box.screens, has_game_changed=not is_same)


def _record_of(opened: OpenGame) -> Record:
    assert isinstance(opened.record, Record)
    return opened.record

"""The daemon's store: it loads once, and then writes what changed."""

import contextlib
import os
import sqlite3
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path

from ekbox.controls.state import Snapshot
from ekbox.rules.game import Game
from ekbox.store import archive, database, records
from ekbox.store.errors import Damaged, StoreError
from ekbox.store.lock import take_lock


class Store:
    """Raises InUse if another daemon has the folder. It makes no file until there is a save.

    A scratch store is deleted when the process ends, so it is not synced.
    """

    def __init__(self, folder: Path, *, is_scratch: bool = False) -> None:
        self.folder, self._is_scratch = folder, is_scratch
        self.damage: tuple[Path, Damaged] | None = None  # where a damaged store went, and why
        self._connection: sqlite3.Connection | None = None
        self._written: dict[int, tuple[int, Game]] = {}  # serial -> (id, game as it is on disk)
        self._lock: int | None = None
        with contextlib.suppress(OSError):  # tried again before each save
            self._lock = take_lock(folder)

    def load(self) -> Snapshot:
        snapshot, game_id = self._read()
        if snapshot.game and game_id is not None:
            self._written = {snapshot.game_serial: (game_id, snapshot.game)}
        return snapshot

    def check(self) -> None:
        """Raises StoreError while the store cannot be read."""
        self._read()

    def save(self, snapshot: Snapshot, earlier_games: Mapping[int, Game]) -> None:
        """Commit the snapshot, with the last state of any games that it has moved on from."""
        games = dict(earlier_games)
        if snapshot.game:
            games[snapshot.game_serial] = snapshot.game
        try:
            self._commit(snapshot, games)
        except Damaged as damage:
            self._put_aside(damage)
            self._commit(snapshot, games)

    def disconnect(self) -> None:
        """Call from the thread that saves."""
        if self._connection:
            with contextlib.suppress(sqlite3.Error):
                self._connection.close()
        self._connection = None

    def unlock(self) -> None:
        if self._lock is not None:
            os.close(self._lock)
        self._lock = None

    def _read(self) -> tuple[Snapshot, int | None]:
        try:
            return archive.latest_snapshot(self.folder)
        except Damaged as damage:
            self._put_aside(damage)
            return Snapshot(), None

    def _put_aside(self, damage: Damaged) -> None:
        with database.explained():
            self.damage = database.put_aside(self.folder, self._connection), damage
        self._connection, self._written = None, {}

    def _connect(self) -> sqlite3.Connection:
        if self._connection and not (self.folder / database.FILE_NAME).exists():
            self.disconnect()  # or saves would go on into a deleted file
            self.unlock()
        if self._connection is None:
            if self._lock is None:
                self._lock = take_lock(self.folder)
            # The disk may have been away, so see again that the file is whole, and not newer.
            on_disk, game_id = self._read()
            self._written = {
                serial: (game_id, on_disk.game)
                for serial, (written_id, _) in self._written.items()
                if on_disk.game and game_id is not None and written_id == game_id
            }
            self._connection = database.open_for_writing(self.folder, is_scratch=self._is_scratch)
        return self._connection

    def _commit(self, snapshot: Snapshot, games: Mapping[int, Game]) -> None:
        try:
            with database.explained():
                connection = self._connect()
                connection.execute("BEGIN IMMEDIATE")
                ids = {serial: self._write(connection, serial, games[serial]) for serial in games}
                game_id = ids.get(snapshot.game_serial)
                sealed = records.seal(records.box_record(snapshot, game_id))
                connection.execute("REPLACE INTO box VALUES (1, ?, ?)", sealed)
                connection.execute("COMMIT")
        except StoreError as error:
            if not isinstance(error, Damaged):
                self.disconnect()
            raise
        self._written = {}
        if snapshot.game and game_id is not None:
            self._written[snapshot.game_serial] = (game_id, snapshot.game)

    def _write(self, connection: sqlite3.Connection, serial: int, game: Game) -> int:
        game_id, before = self._written.get(serial, (0, None))
        if before is game:
            return game_id
        sealed = records.seal(records.game_record(game))
        if before is None:
            started = datetime.now().astimezone().isoformat(timespec="seconds")
            insert = "INSERT INTO games VALUES (NULL, ?, ?, ?)"
            game_id = connection.execute(insert, (started, *sealed)).lastrowid or 0
        else:
            update = "UPDATE games SET record = ?, checksum = ? WHERE id = ?"
            connection.execute(update, (*sealed, game_id))
        old = before.turns if before else ()
        connection.executemany(
            "REPLACE INTO turns VALUES (?, ?, ?, ?)",
            [
                (game_id, position, *records.seal(records.turn_record(turn)))
                for position, turn in enumerate(game.turns)
                if position >= len(old) or (turn is not old[position] and turn != old[position])
            ],
        )
        return game_id

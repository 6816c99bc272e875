"""Reads past games on a thread of its own, and keeps them only while a screen shows them.

The task describes the store as it should now be in a `Request`, and reads again whenever that
description changes. The job reads its own copy of the file, and adds the changes that the disk has
not taken yet, so the champions are right even while the box is not saving.
"""

import logging
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from math import inf
from pathlib import Path

from ekbox.daemon.loop import Worker
from ekbox.daemon.store import StoreTask
from ekbox.game.game import Game
from ekbox.game.history import History, history_of
from ekbox.game.table import Mode
from ekbox.hardware.clock import Clock
from ekbox.store import archive
from ekbox.store.changes import Pending
from ekbox.store.errors import StoreError
from ekbox.ui.controller import Controller

SAVE_POLL_SECONDS = 0.05

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Request:
    """Describes the store's contents. The history is read again whenever this changes."""

    folder: Path | None  # None while there is no store that can be read
    decided_game: Game | None = None
    game_serial: int = 0
    corrections: int = 0
    imports: int = 0
    is_in_game: bool = False
    pending: Pending = field(default_factory=Pending, compare=False)


class HistoryJob:
    def __init__(self, wake: Callable[[], None]) -> None:
        self._wake = wake
        self.answers: deque[tuple[Request, History | None]] = deque()

    def work(self, items: list[Request]) -> float:
        if items:
            self.answers.append((items[-1], self._read(items[-1])))
            self._wake()
        return inf

    def finish(self) -> None:
        """Does nothing, as a read leaves nothing to finish."""

    def release(self) -> None:
        """Does nothing, as the store is open only during a read."""

    def _read(self, request: Request) -> History | None:
        try:
            if request.folder:
                return archive.history(request.folder, request.pending)[0]
        except StoreError as error:
            log.warning("The past games in %s cannot be read: %s", request.folder, error)
        return None


class HistoryTask:
    def __init__(
        self, controller: Controller, store_task: StoreTask, clock: Clock, wake: Callable[[], None]
    ) -> None:
        self._controller = controller
        self._store_task = store_task
        self._job = HistoryJob(wake)
        self.worker = Worker("history", self._job, clock, backlog=1)
        self.is_watched = False  # a scoreboard shows the champions between games
        self._request: Request | None = None
        self._is_reading = False
        self._history: History | None = None

    def step(self, now: float) -> float:
        controller = self._controller
        due = inf
        if (request := self._current_request()) != self._request:
            self._request = None
            self._history = None
            self._is_reading = False
        while self._job.answers:
            answered, history = self._job.answers.popleft()
            if answered is not self._request:
                continue
            self._is_reading = False
            if answered.pending.changes and not self._store_task.status.pending.changes:
                # The pending changes were committed during the read, which may then have applied
                # them to a file that already had them. So it is read again.
                self._request = None
                continue
            self._history = history or history_of(())
            if history:
                controller.learn_from(history)
        if not self._is_shown():
            self._history = None
        if self._needs_a_read(request) and not self._is_reading:
            self._store_task.save()  # the game that was just won or fixed belongs in it
            if self._store_task.is_saved:
                self._request = replace(request, pending=self._store_task.status.pending)
                self._is_reading = True
                self.worker.submit(self._request)
            else:
                due = now + SAVE_POLL_SECONDS
        if controller.state.history is not self._history:
            controller.set_history(self._history)
        return due

    def _current_request(self) -> Request:
        state = self._controller.state
        status = self._store_task.status
        return Request(
            status.folder,
            state.game if state.winners else None,
            state.game_serial,
            len(state.corrections),
            status.imports_seen,
            state.in_game,
        )

    def _keeps_score(self) -> bool:
        state = self._controller.state
        return state.in_game and state.game.mode is not Mode.CASUAL and not state.winners

    def _is_shown(self) -> bool:
        is_between_games = not self._keeps_score()
        return self._controller.screen.is_using_history or (self.is_watched and is_between_games)

    def _needs_a_read(self, request: Request) -> bool:
        """Whether to read now.

        With no screen to show it, a read still gives play its best turns to beat, and gives "Same
        people" the last group as corrections and imports have left it. None starts during a turn.
        """
        if self._is_shown():
            return self._history is None
        is_corrected = request.corrections or request.imports or self._controller.state.is_reopened
        is_useful = self._keeps_score() or bool(is_corrected)
        return self._request is None and is_useful and not self._controller.screen.runs_clock

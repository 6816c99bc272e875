"""Saves the box on a thread of its own, so that no press waits for the disk.

Two threads are at work, and they share no changeable object.

- The loop's `StoreTask` submits a `Snapshot` whenever the box changes, and a `Notice` otherwise.
- The worker's `StoreJob` alone touches the `Store`. It stages every snapshot, and tries a commit
  until the disk takes it. After each try it sets `status` to a new, immutable `StoreStatus`,
  which is all that the loop ever reads of it.

An import reaches the box through `status.news`. The box may have moved on while that was worked
out, so the task takes it up only if its snapshot is still the one that the news was based on.
Otherwise the next save is merged with the import, and brings fresh news.

A store that cannot be read at the start, such as one on a slow card, is read when it can be, and
comes to the loop as `status.late`. Nothing is committed until the loop has taken that up, since a
snapshot of `home` would close the stored game.
"""

import contextlib
from collections import deque
from collections.abc import Callable
from enum import Enum, auto
from math import inf
from pathlib import Path

from msgspec import Struct

from ekbox.daemon.health import Health
from ekbox.daemon.loop import Worker
from ekbox.game.history import OpenGame, Unsaved
from ekbox.hardware.clock import Clock
from ekbox.hardware.errors import PartError
from ekbox.hardware.system import Disk
from ekbox.store import database
from ekbox.store.changes import Pending
from ekbox.store.errors import Damaged, Replaced, StoreError, TooNew
from ekbox.store.store import ImportNews, Repair, Store
from ekbox.terms import Part
from ekbox.ui.controller import Controller
from ekbox.ui.progress import Snapshot

CHECKPOINT_SECONDS = 0.8  # with the write itself, a resumed turn gains less than a second
LOOK_SECONDS = 2.0  # between looks for an import, while somebody is at the box
RETRY_SECONDS = 1.0
NOT_SAVING = "Not saving"


class Notice(Enum):
    LOOK = auto()  # see whether an import has changed the file
    CHECK = auto()  # check the whole file, which seems to be damaged
    LATE_STORE_TAKEN_UP = auto()  # the snapshots from here on know of the stored game


class StoreStatus(Struct, frozen=True):
    folder: Path | None = None  # None until the store has been read
    pending: Pending = Pending()
    imports_seen: int = 0
    news: ImportNews | None = None
    late: tuple[Snapshot, OpenGame | None] | None = None
    unsaved: Unsaved | None = None  # None while the box is saving


class StoreJob:
    def __init__(
        self, store: Store, disk: Disk, clock: Clock, health: Health, wake: Callable[[], None]
    ) -> None:
        self.status = StoreStatus()
        self._store = store
        self._disk = disk
        self._clock = clock
        self._health = health
        self._wake = wake
        self._is_loaded = False
        self._is_failing = False
        self._is_in_ram = False
        self._late: tuple[Snapshot, OpenGame | None] | None = None
        self._unstaged: deque[Snapshot] = deque()
        self._latest = Snapshot()
        # What has happened since the last snapshot that would outlive a power-off.
        self._unsaved_serials: set[int] = set()
        self._unsaved_corrections = 0

    def load(self) -> Snapshot:
        """Reads the store before the worker starts."""
        folder = self._store.folder
        self._is_in_ram = self._disk.forgets(folder)
        if self._is_in_ram:
            advice = f"{folder} is in RAM or on an overlay. Put it on a real disk."
            error = PartError("Games are lost at power-off", advice)
            self._health.report(Part.STORE_PLACE, error, warning=f"{NOT_SAVING}: store in RAM")
        try:
            self._latest = self._store.load()
            self._is_loaded = True
        except StoreError as error:
            self._report(error)
        self._publish()
        return self._latest

    def work(self, items: list[Snapshot | Notice]) -> float:
        for item in items:
            if isinstance(item, Snapshot):
                self._note_unsaved(item)
                self._unstaged.append(item)
        if Notice.LATE_STORE_TAKEN_UP in items:
            self._late = None
        try:
            self._save(items)
        except (StoreError, OSError) as error:
            self._report(error)
            return self._clock.now() + RETRY_SECONDS
        except Exception as error:
            self._report(error)
            raise
        else:
            self._is_failing = False
            self._health.clear(Part.STORE)
            return inf
        finally:
            self._report_repair()
            self._publish()

    def finish(self) -> None:
        if self._is_loaded:
            self.work([Notice.LOOK])

    def release(self) -> None:
        """Does nothing, as the file is open only during a save."""

    def _save(self, items: list[Snapshot | Notice]) -> None:
        store = self._store
        while self._unstaged:  # a snapshot stays in the queue if staging it fails
            store.stage(self._unstaged[0])
            self._unstaged.popleft()
        if not self._is_loaded:
            self._late = store.read()
            self._is_loaded = True
        if Notice.CHECK in items:  # a save may have repaired the file since the damage was seen
            store.check()
        if self._is_failing or items != [Notice.LOOK]:  # a mere look writes nothing
            self._disk.check(store.folder)
        if self._late:
            return
        store.commit()
        if not self._is_in_ram:
            self._unsaved_serials.clear()
            self._unsaved_corrections = 0

    def _note_unsaved(self, snapshot: Snapshot) -> None:
        last = self._latest
        game = snapshot.current_game
        corrections = snapshot.corrections[len(last.corrections) :]
        opened = [each for each in corrections if isinstance(each, OpenGame)]
        # Opening a stored game changes nothing in it, and nor does Undo's return to one.
        earlier = opened[-1].game if opened else last.current_game
        has_changed = game != earlier and snapshot.game_serial >= last.game_serial
        if game and (snapshot.live_turn or (game.has_begun and has_changed)):
            self._unsaved_serials.add(snapshot.game_serial)
        self._unsaved_corrections += len(corrections) - len(opened)
        self._latest = snapshot

    def _publish(self) -> None:
        store = self._store
        unsaved = Unsaved(len(self._unsaved_serials), self._unsaved_corrections)
        status = StoreStatus(
            store.folder if self._is_loaded else None,
            store.pending,
            store.imports_seen,
            store.news,
            self._late,
            unsaved if self._is_failing or self._is_in_ram else None,
        )
        if status != self.status:
            self.status = status
            self._wake()

    def _report(self, error: Exception) -> None:
        self._is_failing = True
        folder = self._store.folder
        warning = NOT_SAVING
        advice = f"Check that {folder} has room and may be written ({error}). Play goes on."
        if isinstance(error, TooNew):
            warning = f"{NOT_SAVING}: store is newer"
            advice = f"The store in {folder} is from a newer ekbox: {error}. Upgrade to use it."
        elif not isinstance(error, StoreError | OSError):
            kind = type(error).__name__  # its text could hold a name, and this goes on the card
            advice = f"The fault is ekbox's own ({kind}), and the store is safe. Play goes on."
        self._health.report(Part.STORE, PartError(NOT_SAVING, advice), warning=warning)

    def _report_repair(self) -> None:
        if repair := self._store.repaired:
            news = _news_of_replacement if isinstance(repair.cause, Replaced) else _news_of_damage
            self._health.announce(Part.OLD_STORE, *news(repair))
            self._store.repaired = None


class StoreTask:
    """Hands the job each change, and the controller whatever the job has found."""

    def __init__(
        self,
        controller: Controller,
        job: StoreJob | None,
        clock: Clock,
        is_ready: Callable[[float], bool],
    ) -> None:
        self._controller = controller
        self._job = job
        self._clock = clock
        self._is_ready = is_ready
        self.worker = Worker("store", job, clock, backlog=None) if job else None
        self._submitted = controller.snapshot()
        self._seen_state = controller.state
        self._unsaved: Unsaved | None = None  # as the controller was last told
        self._imports_seen = 0
        self._checkpoint_at = inf
        self._look_at = clock.now() + LOOK_SECONDS
        self._has_check_begun = False
        self._has_taken_late_store = False

    @property
    def is_saved(self) -> bool:
        """Whether the job has dealt with every snapshot, though it may have failed to write it."""
        return self.worker is None or self.worker.is_idle

    @property
    def status(self) -> StoreStatus:
        return self._job.status if self._job else StoreStatus()

    def step(self, now: float) -> float:
        if not self.worker:
            return inf
        controller = self._controller
        status = self.status
        if status.folder and not self._has_check_begun and self._is_ready(now):
            self._has_check_begun = True
            self._clock.spawn("store check", self._check)
        if status.late and not self._has_taken_late_store:
            self._has_taken_late_store = True
            controller.resume(*status.late)
            self.save()
            self.worker.submit(Notice.LATE_STORE_TAKEN_UP)
        if status.imports_seen != self._imports_seen:
            self._imports_seen = status.imports_seen
            controller.note_import()
        if status.news:
            self._take_up(status.news)
        if status.unsaved != self._unsaved:
            self._unsaved = status.unsaved
            controller.set_unsaved(status.unsaved)
        if controller.state is not self._seen_state or now >= self._checkpoint_at:
            self._seen_state = controller.state
            self._checkpoint_at = now + CHECKPOINT_SECONDS if controller.screen.runs_clock else inf
            self.save()
        if controller.is_dimmed or controller.screen.runs_clock or not status.folder:
            return self._checkpoint_at
        if now >= self._look_at:
            self._look_at = now + LOOK_SECONDS
            if self.is_saved and not status.pending.changes:
                self.worker.submit(Notice.LOOK)
        return self._look_at

    def save(self) -> None:
        if self.worker and (snapshot := self._controller.snapshot()) != self._submitted:
            self._submitted = snapshot
            self.worker.submit(snapshot)

    def _take_up(self, news: ImportNews) -> None:
        """Shows what an import has changed, but never in the middle of a turn or a fix."""
        controller = self._controller
        if controller.state.live_turn or controller.state.fix:
            return
        if _stored_part(controller.snapshot()) == _stored_part(news.basis):
            controller.take_names(news.names)
            if news.has_game_changed:
                controller.take_game(news.opened)

    def _check(self) -> None:
        """Looks over the whole file once, on a third thread, so as to hold up no save."""
        assert self.status.folder and self.worker
        with contextlib.suppress(StoreError):  # any fault but damage is the job's to report
            try:
                database.read(self.status.folder / database.FILE_NAME).check()
            except Damaged:
                self.worker.submit(Notice.CHECK)


def _stored_part(snapshot: Snapshot) -> tuple[object, ...]:
    """What an import's news depends on. Moving about the screens changes none of it."""
    return (
        snapshot.current_game,
        snapshot.game_serial,
        snapshot.live_turn,
        snapshot.preferences.names,
        snapshot.corrections,
    )


def _news_of_damage(repair: Repair) -> tuple[PartError, str]:
    tally = repair.tally
    news = f"{tally.lost} of {tally.saved + tally.lost} lost"
    counts = f"Games saved: {tally.saved}. Games lost: {tally.lost}."
    if tally.results_kept:
        counts += f" The champions still count {tally.results_kept} of those."
    if not (tally.saved or tally.lost):  # too little is left to count them
        news = "none saved"
        counts = "No game was found in it."
    kept = f"The old files are kept in {repair.aside} ({repair.cause})."
    return PartError("The store was damaged", f"{counts} {kept}"), f"Damaged store: {news}"


def _news_of_replacement(repair: Repair) -> tuple[PartError, str]:
    lost = repair.tally.lost
    advice = f"Another program replaced or deleted its file. Games lost: {lost}."
    if repair.aside:
        advice += f" The other file cannot be imported whole, and is kept in {repair.aside}."
    return PartError("The store was replaced", advice), f"Store replaced: {lost or 'none'} lost"

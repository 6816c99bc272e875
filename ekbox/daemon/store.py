"""Saves each new snapshot on a thread of its own, and keeps trying if the disk refuses."""

import contextlib
from collections import deque
from collections.abc import Callable
from enum import Enum, auto
from math import inf
from typing import get_type_hints

import msgspec
from msgspec.structs import replace

from ekbox.daemon.health import Health
from ekbox.daemon.loop import Worker
from ekbox.hardware.clock import Clock
from ekbox.hardware.errors import PartError
from ekbox.hardware.system import Disk
from ekbox.store.errors import Replaced, StoreError, TooNew
from ekbox.store.store import Found, Repair, Save, Store
from ekbox.terms import Part
from ekbox.ui.controller import Controller
from ekbox.ui.progress import Snapshot

CHECKPOINT_SECONDS = 0.8  # with the write itself, a resumed turn gains less than a second
LOOK_SECONDS = 2.0  # between looks for an import, while somebody is at the box
RETRY_SECONDS = 1.0
NOT_SAVING = "Not saving"

# The store knows these parts of a snapshot. It keeps the others for the screens, by their names.
_KNOWN_FIELDS = ("current_game", "game_serial", "live_turn", "earlier_group", "corrections")
_SCREEN_FIELDS = [name for name in Snapshot.__struct_fields__ if name not in _KNOWN_FIELDS]


def save_of(snapshot: Snapshot) -> Save:
    screens = {name: getattr(snapshot, name) for name in _SCREEN_FIELDS}
    screens["preferences"] = replace(snapshot.preferences, names=())
    return Save(
        snapshot.current_game,
        snapshot.game_serial,
        snapshot.live_turn,
        snapshot.preferences.names,
        snapshot.corrections,
        msgspec.json.decode(msgspec.json.encode(screens)),
    )


def snapshot_of(found: Found) -> Snapshot:
    kinds, opened = get_type_hints(Snapshot), found.opened
    names = {"preferences"} if found.has_game_changed else found.screens.keys()
    names = names & found.screens.keys() & set(_SCREEN_FIELDS)
    saved = Snapshot(**{name: msgspec.convert(found.screens[name], kinds[name]) for name in names})
    return replace(
        saved,
        current_game=opened.game if opened else None,
        live_turn=opened.live_turn if opened else None,
        preferences=replace(saved.preferences, names=found.names),
        earlier_group=found.earlier_group,
    )


class Notice(Enum):
    LOOK = auto()
    LATE_STORE_TAKEN_UP = auto()  # saves from here on were made in the knowledge of it


class StoreJob:
    """A store that opens only after the start is left in `late`, for the loop to take up."""

    def __init__(
        self, store: Store, disk: Disk, clock: Clock, health: Health, wake: Callable[[], None]
    ) -> None:
        self.store, self._disk, self._clock = store, disk, clock
        self._health, self._wake = health, wake
        self.is_loaded = False
        self.late: Found | None = None
        self._unstaged: deque[Save] = deque()
        self._is_failing = self._awaits_loop = False

    def load(self) -> Snapshot:
        if self._disk.forgets(self.store.folder):
            advice = f"{self.store.folder} is in RAM or on an overlay. Put it on a real disk."
            error = PartError("Games are lost at power-off", advice)
            self._health.report(Part.STORE_PLACE, error, warning=f"{NOT_SAVING}: store in RAM")
        try:
            found = self.store.load()
        except StoreError as error:
            self._report(error)
            return Snapshot()
        self.is_loaded = True
        return snapshot_of(found)

    def work(self, items: list[Save | Notice]) -> float:
        store, imports_seen = self.store, self.store.imports_seen
        self._unstaged += (item for item in items if isinstance(item, Save))
        self._awaits_loop &= Notice.LATE_STORE_TAKEN_UP not in items
        try:
            while self._unstaged:
                store.stage(self._unstaged[0])
                self._unstaged.popleft()
            if not self.is_loaded:
                self.late = store.read()
                self.is_loaded = self._awaits_loop = True
                self._wake()
            if self._is_failing or items != [Notice.LOOK]:
                self._disk.check(store.folder)
            if not self._awaits_loop:  # or a save with no game would abandon the stored one
                store.commit()
        except (StoreError, OSError) as error:
            self._report(error)
            return self._clock.now() + RETRY_SECONDS
        except Exception as error:
            self._report(error)
            raise
        finally:
            self._report_repair()
        if store.imported or store.imports_seen != imports_seen:
            self._wake()
        self._is_failing = False
        self._health.clear(Part.STORE)
        return inf

    def finish(self) -> None:
        if self.is_loaded:
            self.work([Notice.LOOK])

    def release(self) -> None:
        """Does nothing, as the file is open only during a save."""

    def _report(self, error: Exception) -> None:
        self._is_failing = True
        folder, warning = self.store.folder, NOT_SAVING
        advice = f"Check that {folder} has room and may be written ({error}). Play goes on."
        if isinstance(error, TooNew):
            warning = f"{NOT_SAVING}: store is newer"
            advice = f"The store in {folder} is from a newer ekbox: {error}. Upgrade to use it."
        elif not isinstance(error, StoreError | OSError):
            advice = f"The fault is ekbox's own ({error!r}), and the store is safe. Play goes on."
        self._health.report(Part.STORE, PartError(NOT_SAVING, advice), warning=warning)

    def _report_repair(self) -> None:
        if repair := self.store.repaired:
            news = _news_of_replacement if isinstance(repair.cause, Replaced) else _news_of_damage
            self._health.announce(Part.OLD_STORE, *news(repair))
            self.store.repaired = None


class StoreTask:
    """Hands the job each change, and the controller whatever an import has changed."""

    def __init__(
        self,
        controller: Controller,
        job: StoreJob | None,
        clock: Clock,
        is_ready: Callable[[float], bool],
    ) -> None:
        self._controller, self._job, self._clock, self._is_ready = controller, job, clock, is_ready
        self.worker = Worker("store", job, clock, backlog=None) if job else None
        self._saved, self._saved_state = controller.snapshot(), controller.state
        self._checkpoint_at, self._look_at = inf, clock.now() + LOOK_SECONDS
        self._has_check_begun = False

    @property
    def is_saved(self) -> bool:
        """Whether the job has dealt with every snapshot, though it may have failed to write it."""
        return self.worker is None or self.worker.is_idle

    @property
    def store(self) -> Store | None:
        """The store, once it has been read."""
        return self._job.store if self._job and self._job.is_loaded else None

    def step(self, now: float) -> float:
        controller = self._controller
        if not (self._job and self.worker):
            return inf
        if self.store and not self._has_check_begun and self._is_ready(now):
            self._has_check_begun = True
            self._clock.spawn("store check", self._check)
        if late := self._job.late:
            self._job.late = None
            controller.resume(snapshot_of(late), late.opened)
            self.save()
            self.worker.submit(Notice.LATE_STORE_TAKEN_UP)
        self._take_up_import()
        if controller.state is not self._saved_state or now >= self._checkpoint_at:
            self._saved_state = controller.state
            self._checkpoint_at = now + CHECKPOINT_SECONDS if controller.screen.runs_clock else inf
            self.save()
        if controller.is_dimmed or controller.screen.runs_clock or not self.store:
            return self._checkpoint_at
        if now >= self._look_at:
            self._look_at = now + LOOK_SECONDS
            if self.is_saved and not self.store.unsaved:
                self.worker.submit(Notice.LOOK)
        return self._look_at

    def save(self) -> None:
        if self.worker and (snapshot := self._controller.snapshot()) != self._saved:
            self._saved = snapshot
            self.worker.submit(save_of(snapshot))

    def _take_up_import(self) -> None:
        """It waits for a moment with nothing unsaved, and no turn or fix under way."""
        store, controller = self.store, self._controller
        is_busy = controller.state.live_turn or controller.state.fix
        if is_busy or not (store and (news := store.imported)):
            return
        basis, found = news
        if replace(save_of(controller.snapshot()), screens=basis.screens) == basis:
            store.imported = None
            controller.take_names(found.names)
            if found.has_game_changed:
                controller.take_game(found.opened)

    def _check(self) -> None:
        """Looks over the whole store once, on a thread that holds up no save."""
        with contextlib.suppress(StoreError):  # any fault but damage is the job's to report
            if self.store and self.worker and not self.store.check():
                self.worker.submit(Notice.LOOK)


def _news_of_damage(repair: Repair) -> tuple[PartError, str]:
    tally = repair.tally
    news = f"{tally.lost} of {tally.saved + tally.lost} lost"
    counts = f"Games saved: {tally.saved}. Games lost: {tally.lost}."
    if tally.results_kept:
        counts += f" The champions still count {tally.results_kept} of those."
    if not (tally.saved or tally.lost):  # too little is left to count them
        news, counts = "none saved", "No game was found in it."
    kept = f"The old files are kept in {repair.aside} ({repair.cause})."
    return PartError("The store was damaged", f"{counts} {kept}"), f"Damaged store: {news}"


def _news_of_replacement(repair: Repair) -> tuple[PartError, str]:
    lost = repair.tally.lost
    advice = f"Another program replaced or deleted its file. Games lost: {lost}."
    if repair.aside:
        advice += f" The other file cannot be imported whole, and is kept in {repair.aside}."
    return PartError("The store was replaced", advice), f"Store replaced: {lost or 'none'} lost"

"""The one loop that owns the state. It sleeps until the next edge or the next deadline."""

import contextlib
from math import inf

from ekbox.config.startup import Startup
from ekbox.controls.buttons import Button
from ekbox.controls.controller import Controller
from ekbox.controls.screens.box import Off
from ekbox.controls.screens.clock import Running
from ekbox.controls.screens.selftest import Check
from ekbox.controls.state import House, Snapshot
from ekbox.controls.views import View
from ekbox.daemon.health import Health
from ekbox.daemon.painter import Painter
from ekbox.daemon.saver import Saver
from ekbox.daemon.sounder import Sounder
from ekbox.daemon.worker import Worker
from ekbox.hal.buttons import Buttons
from ekbox.hal.errors import PartError
from ekbox.hal.hardware import Hardware
from ekbox.hal.systemd import Notifier
from ekbox.store.store import Store

CHECKPOINT_SECONDS = 0.8  # with the write itself, a resumed turn gains less than a second
NEWS_SECONDS = 30.0  # after the press that shows that somebody is there to read it
HUNG_SECONDS = 2.0
STOP_SECONDS = 0.6
GOODBYE_SECONDS = 0.5
LAST_SAVE_SECONDS = 5.0

HUNG = PartError("The OLED hangs", "Check that its SDA and SCL wires are not shorted.")
UNDER_VOLTAGE = PartError("Under-voltage", "Use a shorter, thicker cable or a stronger supply.")


class Daemon:
    def __init__(
        self,
        startup: Startup,
        hardware: Hardware,
        store: Store | None,
        notifier: Notifier | None = None,
    ) -> None:
        settings, clock = startup.settings, hardware.clock
        self._hardware, self._clock, self._store = hardware, clock, store
        self._notifier = notifier or Notifier({})
        self._bell, self._ended = clock.bell(), clock.bell()
        self.health = Health(self._bell.ring)
        if startup.problem:
            error = PartError(startup.problem, startup.advice)
            self.health.announce("config", error, startup.problem)

        self.sounder = Sounder(settings, hardware, self.health)
        self._buttons = Buttons(settings, hardware.pins, clock, self._bell.ring)
        for button, error in self._buttons.errors.items():
            self.health.report(button, error, warning=error.problem)

        saver = Saver(store, hardware.disk, clock, self.health) if store else None
        house = House(
            settings.turn_seconds, settings.deck_cards, settings.names, settings.sound.volume
        )
        down = [Button(button) for button in self._buttons.down_at_start]
        self.controller = Controller(
            house, saver.load() if saver else Snapshot(), clock.now(), down
        )
        self._saved, self._saved_state = self.controller.snapshot(), self.controller.state
        self._saving = Worker("store", saver, clock, backlog=None) if saver else None

        self.painter = Painter(hardware.oled(settings.display), clock, self.health, self._bell.ring)
        self._painting: Worker[View | None] = Worker("display", self.painter, clock, backlog=1)
        self._view: View | None = None

        self._status = ""
        self._ready_by = clock.now() + HUNG_SECONDS
        self._checkpoint_at = self._news_until = inf
        self._feed_at = -inf
        self._last_press = self.controller.last_press
        self._has_asked_for_off = self._is_stopping = False
        self.has_stopped = False

    def stop(self) -> None:
        """May be called from any thread, or from a signal handler."""
        self._is_stopping = True
        self._bell.ring()

    def run(self) -> None:
        with contextlib.ExitStack() as at_exit:
            at_exit.callback(self._end)
            if self._store:
                at_exit.callback(self._store.unlock)
            at_exit.callback(self._buttons.close)
            at_exit.callback(self._stop_workers)
            at_exit.callback(self.sounder.close)
            while not self._is_stopping:
                self._bell.wait(self.step())
            self._notifier.send("STOPPING=1")
            self._checkpoint_at = -inf
            self.step()

    def join(self) -> None:
        """Wait, in another thread, for `run` to end after `stop`."""
        self._ended.wait(self._clock.now() + 2 * STOP_SECONDS)

    def step(self) -> float:
        """Do all that is due, the sound first. Returns when there will be more."""
        now, controller = self._clock.now(), self.controller
        for edge in self._buttons.take():
            controller.edge(Button(edge.button), edge.down, edge.at)
        controller.advance(now)
        self.sounder.sound(controller.take_cues(), controller.volume, now)
        return min(
            self._show(now),
            self._save(now),
            self._tell_systemd(now),
            self._feed_watchdog(now),
            self._power_off(now),
            controller.due,
            self.sounder.due,
        )

    def _show(self, now: float) -> float:
        controller = self.controller
        if controller.last_press != self._last_press and self.health.has_news:
            self._news_until = min(self._news_until, now + NEWS_SECONDS)
        self._last_press = controller.last_press
        if now >= self._news_until:
            self._news_until = inf
            self.health.retire_news()
        if now - self._painting.busy_since >= HUNG_SECONDS:
            self.health.report("OLED", HUNG)
        if isinstance(controller.screen, Check):
            if self._hardware.power.is_under_voltage():
                self.health.report("supply", UNDER_VOLTAGE)
            controller.examine(self.health.findings, has_speaker=self.sounder.has_speaker)

        view = controller.view(self.health.warnings)
        if view != self._view:
            self._view = view
            self._painting.submit(view)
        return min(controller.next_redraw, self._news_until)

    def _save(self, now: float) -> float:
        controller = self.controller
        if self._saving and (
            controller.state is not self._saved_state or now >= self._checkpoint_at
        ):
            self._saved_state = controller.state
            is_running = isinstance(controller.screen, Running)
            self._checkpoint_at = now + CHECKPOINT_SECONDS if is_running else inf
            if (snapshot := controller.snapshot()) != self._saved:
                self._saved = snapshot
                self._saving.submit(snapshot)
        return self._checkpoint_at if self._saving else inf

    def _tell_systemd(self, now: float) -> float:
        if self._ready_by < inf and (self.painter.has_tried or now >= self._ready_by):
            self._ready_by = inf
            self._notifier.send("READY=1")
            self.sounder.start_speaker()  # only now, as loading it would hold up the first frame
        if self._ready_by == inf and self._status != self.controller.screen.name:
            self._status = self.controller.screen.name
            self._notifier.send(f"STATUS={self._status}")
        return self._ready_by

    def _feed_watchdog(self, now: float) -> float:
        if self._ready_by == inf and now >= self._feed_at:
            self._feed_at = now + self._notifier.feed_every
            if self._feed_at < inf:
                self._notifier.send("WATCHDOG=1")
        return self._feed_at if self._ready_by == inf else inf

    def _power_off(self, now: float) -> float:
        if not isinstance(self.controller.screen, Off):
            self._has_asked_for_off = False
            return inf
        if self._has_asked_for_off:
            return inf
        waited = now - self.controller.state.arrived
        is_saved = self._saving is None or self._saving.is_idle
        if waited < (GOODBYE_SECONDS if is_saved else LAST_SAVE_SECONDS):
            return now + GOODBYE_SECONDS / 2
        self._has_asked_for_off = True
        try:
            if not self._hardware.power.switch_off():
                self.stop()
        except PartError as error:
            self.health.announce("power", error, "Safe to unplug")
        return inf

    def _stop_workers(self) -> None:
        workers = [each for each in (self._saving, self._painting, self.sounder.worker) if each]
        for worker in workers:
            worker.stop()
        until = self._clock.now() + STOP_SECONDS
        for worker in workers:
            worker.join(until)

    def _end(self) -> None:
        self.has_stopped = True
        self._ended.ring()

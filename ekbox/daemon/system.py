"""Tells systemd how the box is, and switches it off when the host asks."""

from collections.abc import Callable
from math import inf

from ekbox.daemon.health import Health
from ekbox.daemon.store import StoreTask
from ekbox.hardware.errors import PartError
from ekbox.hardware.system import Notifier, Power
from ekbox.terms import Part
from ekbox.ui.controller import Controller

GOODBYE_SECONDS = 0.5  # time for the last screen to be drawn
LAST_SAVE_SECONDS = 5.0  # a disk that hangs must not keep the box on


class ServiceTask:
    def __init__(
        self, controller: Controller, notifier: Notifier, is_ready: Callable[[float], bool]
    ) -> None:
        self._controller = controller
        self._notifier = notifier
        self._is_ready = is_ready
        self._status: str | None = None
        self._feed_at = -inf if notifier.feed_every < inf else inf

    def step(self, now: float) -> float:
        if not self._is_ready(now):
            return inf
        if self._status is None:
            self._notifier.send("READY=1")
        if self._status != self._controller.screen.name:
            self._status = self._controller.screen.name
            self._notifier.send(f"STATUS={self._status}")
        if now >= self._feed_at:
            self._feed_at = now + self._notifier.feed_every
            self._notifier.send("WATCHDOG=1")
        return self._feed_at

    def say_stopping(self) -> None:
        self._notifier.send("STOPPING=1")


class PowerTask:
    def __init__(
        self,
        controller: Controller,
        power: Power,
        health: Health,
        store_task: StoreTask,
        stop: Callable[[], None],
    ) -> None:
        self._controller = controller
        self._power = power
        self._health = health
        self._store_task = store_task
        self._stop = stop
        self._has_asked = False

    def step(self, now: float) -> float:
        if not self._controller.screen.powers_off:
            self._has_asked = False
        elif not self._has_asked:
            waited = now - self._controller.state.arrived
            if waited < (GOODBYE_SECONDS if self._store_task.is_saved else LAST_SAVE_SECONDS):
                return now + GOODBYE_SECONDS / 2
            self._has_asked = True
            self._switch_off()
        return inf

    def _switch_off(self) -> None:
        try:
            if not self._power.switch_off():
                self._stop()
        except PartError as error:
            self._health.announce(Part.POWER_SWITCH, error, "Safe to unplug")

"""Hands the controller the buttons' edges, the window's requests and the passing of time."""

from collections import deque
from collections.abc import Callable

from ekbox.daemon.health import Health
from ekbox.hardware.buttons import Buttons
from ekbox.hardware.errors import PartError
from ekbox.terms import PART_OF
from ekbox.ui.controller import Controller

STUCK_ADVICE = "It has been down since the start. If nothing rests on it, run the self-test."


class InputTask:
    def __init__(
        self, buttons: Buttons, controller: Controller, health: Health, wake: Callable[[], None]
    ) -> None:
        self._buttons = buttons
        self._controller = controller
        self._health = health
        self._wake = wake
        for button, error in buttons.errors.items():
            health.report(PART_OF[button], error, warning=error.problem)
        for button in buttons.down_at_start:
            health.report(PART_OF[button], PartError(f"{button.name} is stuck", STUCK_ADVICE))
        self._queued: deque[Callable[[], None]] = deque()
        self._is_abandoning = False

    def queue(self, action: Callable[[], None]) -> None:
        """Run one of the controller's methods on the loop's thread. Any thread may call this."""
        self._queued.append(action)
        self._wake()

    def abandon_holds(self) -> None:
        """Drops the presses in progress, for a window that has lost the keyboard."""
        self._is_abandoning = True
        self._wake()

    def step(self, now: float) -> float:
        if self._is_abandoning:
            self._is_abandoning = False
            self._controller.abandon_holds()
        for edge in self._buttons.take():
            self._controller.edge(edge.button, edge.down, edge.at)
            if not edge.down:  # a button that comes up is not stuck
                self._health.clear(PART_OF[edge.button])
        self._controller.advance(now)
        while self._queued:
            self._queued.popleft()()
        return self._controller.due

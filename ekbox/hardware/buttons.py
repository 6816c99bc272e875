"""The raw edges of the four buttons, each with the kernel's time for it."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from gpiozero import Factory, InputDevice

from ekbox.config.builds import button_pins
from ekbox.config.settings import Settings
from ekbox.hardware.clock import Clock
from ekbox.hardware.errors import PartError, pin_error
from ekbox.terms import Button

DELIVERY_PATIENCE = 0.02  # after this, an edge that has not arrived is taken to be lost
DELIVERY_STEP = 0.0002


class Edge(NamedTuple):
    button: Button
    down: bool
    at: float


class Buttons:
    def __init__(
        self, settings: Settings, factory: Factory, clock: Clock, wake: Callable[[], None]
    ) -> None:
        self._factory = factory
        self._clock = clock
        self._wake = wake
        self._pull_up = settings.buttons.wiring == "ground"
        self._edges: deque[Edge] = deque()
        self._devices: dict[Button, InputDevice] = {}
        self._reported = dict.fromkeys(Button, False)
        # gpiozero keeps only weak references to callbacks, so they are kept alive here.
        self._callbacks: list[Callable[[float, int], None]] = []
        self.errors: dict[Button, PartError] = {}
        for button, number in button_pins(settings).items():
            try:
                self._listen(button, number)
            except Exception as error:  # lgpio's errors share no base with gpiozero's
                self.errors[button] = pin_error(number, button.name, error)
        self.down_at_start = [button for button, down in self._reported.items() if down]

    def take(self) -> list[Edge]:
        """The edges up to now.

        Edges arrive a little late. Were a spike's second edge still on its way, the first would
        pass for a press, so this waits until the pins agree with what has been reported.
        """
        give_up = self._clock.now() + DELIVERY_PATIENCE
        while behind := self._unreported():
            if self._clock.now() >= give_up:
                for button, down in behind:
                    self._report(Edge(button, down, self._clock.now()))
                break
            self._clock.sleep(DELIVERY_STEP)
        return [self._edges.popleft() for _ in range(len(self._edges))]

    def close(self) -> None:
        for device in self._devices.values():
            device.close()

    def _listen(self, button: Button, number: int) -> None:
        device = InputDevice(number, pull_up=self._pull_up, pin_factory=self._factory)
        self._callbacks.append(partial(self._on_edge, button))
        device.pin.bounce = None
        device.pin.edges = "both"
        self._reported[button] = self._is_down(device.pin.state)
        device.pin.when_changed = self._callbacks[-1]
        self._devices[button] = device

    def _is_down(self, state: float) -> bool:
        return bool(state) != self._pull_up

    def _unreported(self) -> list[tuple[Button, bool]]:
        """Each button whose pin disagrees with its last edge, and whether it is down now."""
        levels = {each: self._is_down(device.pin.state) for each, device in self._devices.items()}
        return [(each, down) for each, down in levels.items() if down != self._reported[each]]

    def _on_edge(self, button: Button, ticks: float, state: int) -> None:
        age = self._factory.ticks_diff(self._factory.ticks(), ticks)
        self._report(Edge(button, self._is_down(state), self._clock.now() - age))
        self._wake()

    def _report(self, edge: Edge) -> None:
        self._edges.append(edge)
        self._reported[edge.button] = edge.down

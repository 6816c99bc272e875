"""gpiozero's mock pins, on the rig's clock, with switches and a buzzer attached."""

import errno
from collections import deque
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPin

from ekbox.hardware.buzzer import PWM_NAP_SECONDS
from ekbox.hardware.clock import Clock


@dataclass
class Tone:
    hertz: int
    high_share: float
    asked: float
    began: float
    ended: float = inf


class RigTonePin:
    """A mock output. `tell` hears of each change at once, and `tones` has lgpio's real timing."""

    def __init__(
        self, clock: Clock, tell: Callable[[float, float | None], None], *, rests_high: bool
    ) -> None:
        self._clock = clock
        self._tell = tell
        self._rests_high = rests_high
        self._wakes_at = -inf
        self._pitch: int | None = None
        self.level = float(rests_high)
        self.hertz: int | None = None  # a wave costs CPU, even one that never leaves its level
        self.is_claimed = True
        self.tones: deque[Tone] = deque(maxlen=100)

    def wave(self, hertz: int, high_share: float) -> None:
        now = self._clock.now()
        is_tone = 0 < high_share < 1
        if self.hertz is None:
            self._wakes_at = now + PWM_NAP_SECONDS
        silent_cycle = 1 / self.hertz if self.hertz and not self._pitch else 0
        self._change(high_share, hertz if is_tone else None)
        self.hertz = hertz
        if is_tone:
            self.tones.append(Tone(hertz, high_share, now, max(now + silent_cycle, self._wakes_at)))

    def hold(self, *, high: bool) -> None:
        self._change(float(high), None)
        self.hertz = None

    def release(self) -> None:
        self.hold(high=self._rests_high)
        self.is_claimed = False

    def _change(self, level: float, pitch: int | None) -> None:
        if self._pitch:
            self.tones[-1].ended = self._clock.now()
        if (level, pitch) != (self.level, self._pitch):
            self.level = level
            self._pitch = pitch
            self._tell(level, pitch)


ZERO_2_W = "902120"


class RigPin(MockPin):  # type: ignore[misc]
    """Keeps no history, which would grow all evening, and tells a watcher instead."""

    _state: float

    @property
    def number(self) -> int:
        return int(self.info.name.removeprefix("GPIO"))

    def _change_state(self, value: float) -> bool:
        if self._state == value:
            return False
        self._state = value
        self._last_change = self.factory.ticks()
        self._tell()
        return True

    def _set_pull(self, value: str) -> None:
        super()._set_pull(value)
        self.follow_switch()

    def follow_switch(self) -> None:
        """Take the level that a closed switch gives, or else that of the pull."""
        if self._function != "input":
            return
        if self.number in self.factory.closed_switches:
            (self.drive_high if self.factory.switches_to_3v3 else self.drive_low)()
        elif self._pull != "floating":
            (self.drive_high if self._pull == "up" else self.drive_low)()

    def _tell(self) -> None:
        if self._function == "output":
            self.factory.tell(self.number, float(self._state), None)


class RigPins(MockFactory):  # type: ignore[misc]
    """The header. As the kernel does, it refuses the pins that a bus or an overlay holds."""

    def __init__(
        self, clock: Clock, held: Collection[int] = (), *, switches_to_3v3: bool = False
    ) -> None:
        super().__init__(ZERO_2_W, RigPin)
        self._clock = clock
        self._held = held
        self.switches_to_3v3 = switches_to_3v3
        self._opened: dict[int, RigPin] = {}
        self.tone_pins: dict[int, RigTonePin] = {}
        self.closed_switches: set[int] = set()
        self.busy: set[int] = set()  # the pins that another program has
        self.watchers: dict[int, Callable[[float, float | None], None]] = {}  # (level, hertz)

    def ticks(self) -> float:
        return self._clock.now()

    def pin(self, name: Any, pin_class: Any = None, **options: Any) -> RigPin:
        pin: RigPin = super().pin(name, pin_class, **options)
        self._request(pin.number)
        self._opened[pin.number] = pin
        return pin

    def tone_pin(self, number: int, *, rests_high: bool) -> RigTonePin:
        self._request(number)
        self.tone_pins[number] = RigTonePin(
            self._clock, partial(self.tell, number), rests_high=rests_high
        )
        return self.tone_pins[number]

    def tell(self, number: int, level: float, hertz: float | None) -> None:
        if watcher := self.watchers.get(number):
            watcher(level, hertz)

    def set_switch(self, number: int, *, closed: bool) -> None:
        (self.closed_switches.add if closed else self.closed_switches.discard)(number)
        if pin := self._opened.get(number):
            pin.follow_switch()

    def is_high(self, number: int) -> bool:
        return number in self._opened and bool(self._opened[number].state)

    def _request(self, number: int) -> None:
        if number in self._held:
            raise OSError(errno.EINVAL, "Invalid argument")
        if number in self.busy:
            raise OSError("GPIO busy")

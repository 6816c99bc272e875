"""A whole box of mock parts, with the handles that a person would have."""

import errno
from collections import deque
from collections.abc import Collection, Iterable
from pathlib import Path

from ekbox.config.builds import boot_lines, button_pins
from ekbox.config.overlays import I2C, SPI, held_pins
from ekbox.config.settings import Settings
from ekbox.hardware.clock import Clock
from ekbox.hardware.errors import PartError
from ekbox.hardware.mock.faults import Fault
from ekbox.hardware.mock.panels import FakeI2c, FakeLcd, FakeOled, FakePanel, FakeSpi
from ekbox.hardware.mock.pins import RigPins
from ekbox.hardware.parts import Hardware
from ekbox.hardware.sound_cards import NO_CARD
from ekbox.hardware.speaker import SoundCard
from ekbox.hardware.system import RealDisk
from ekbox.terms import Button, Cue

SLOW_SYNC_SECONDS = 0.5


class FakeSoundCard:
    def __init__(self, faults: set[Fault]) -> None:
        self._faults = faults
        self.played: deque[tuple[Cue, int]] = deque(maxlen=100)
        self.unhushed: set[Cue] = set()  # what would still be playing, were every sound endless
        self.missed: PartError | None = None
        self.is_open = False
        self._loaded: Collection[Cue] = ()

    def fingerprint(self) -> object:
        return Fault.SPEAKER_MISSING in self._faults

    def open(self, cues: Collection[Cue]) -> list[PartError]:
        if Fault.SPEAKER_MISSING in self._faults:
            raise NO_CARD
        self.is_open = True
        self._loaded = cues
        return []

    def play(self, cue: Cue, volume: int) -> None:
        if not self.is_open or cue not in self._loaded:
            raise KeyError(cue)  # as the mixer does
        if Fault.SPEAKER_MISSING not in self._faults:
            self.played.append((cue, volume))
            self.unhushed.add(cue)

    def hush(self) -> None:
        self.unhushed.clear()

    def close(self) -> None:
        self.is_open = False
        self.hush()


class FaultyDisk(RealDisk):
    def __init__(self, faults: set[Fault], clock: Clock, *, is_scratch: bool) -> None:
        self._faults = faults
        self._clock = clock
        self._is_scratch = is_scratch

    def check(self, folder: Path) -> None:
        if Fault.DISK_SLOW in self._faults:
            self._clock.sleep(SLOW_SYNC_SECONDS)
        if Fault.DISK_FULL in self._faults:
            raise OSError(errno.ENOSPC, "No space left on device")
        if Fault.DISK_READ_ONLY in self._faults:
            raise OSError(errno.EROFS, "Read-only file system")
        super().check(folder)

    def forgets(self, folder: Path) -> bool:
        return not self._is_scratch and super().forgets(folder)


class FakePower:
    def __init__(self, faults: set[Fault]) -> None:
        self._faults = faults

    def switch_off(self) -> bool:
        return False

    def is_under_voltage(self) -> bool:
        return Fault.UNDER_VOLTAGE in self._faults


class Rig:
    """The mock box. With `is_scratch`, a store in RAM is not reported as a fault.

    It has booted with `config_txt`, or else with the lines that ekbox writes for these settings.
    Only the buses that those lines turn on exist, and the pins that they take are refused.
    """

    def __init__(
        self,
        settings: Settings,
        clock: Clock,
        sound_card: SoundCard | None = None,
        *,
        is_scratch: bool = False,
        config_txt: Iterable[str] | None = None,
    ) -> None:
        self.settings = settings
        self.clock = clock
        self.faults: set[Fault] = set()
        held = held_pins(boot_lines(settings) if config_txt is None else config_txt)
        self._buses = {holder.bus for holder in held.values()}
        self.pins = RigPins(clock, held, switches_to_3v3=settings.buttons.wiring == "3v3")
        self.panel = self._fit_panel()
        self.i2c = FakeI2c(self.panel, self.faults, clock, settings.display.address)
        self.spi = FakeSpi(
            self.panel, self.faults, clock, lambda: self.pins.is_high(settings.display.dc_pin)
        )
        self.spi.wired_to = settings.display.chip_select
        if (reset_pin := settings.display.reset_pin) is not None:
            self.pins.watchers[reset_pin] = self._follow_reset_pin
        self._fingers: set[Button] = set()
        self.hardware = Hardware(
            clock,
            self.pins,
            self._open_i2c,
            self._open_spi,
            sound_card or FakeSoundCard(self.faults),
            FaultyDisk(self.faults, clock, is_scratch=is_scratch),
            FakePower(self.faults),
        )

    def set_button(self, button: Button, *, down: bool) -> None:
        (self._fingers.add if down else self._fingers.discard)(button)
        self._follow_fingers()

    def set_fault(self, fault: Fault, *, present: bool) -> None:
        if fault is Fault.OLED_NOISE:
            if present:
                self.panel.scramble()
            return
        (self.faults.add if present else self.faults.discard)(fault)
        if fault is Fault.OLED_MISSING and present:
            self.panel.power_cycle()
        if fault == Fault.PIN_BUSY:
            (self.pins.busy.add if present else self.pins.busy.discard)(self.settings.pins.misread)
        self._follow_fingers()

    def _fit_panel(self) -> FakePanel:
        display = self.settings.display
        if not display.is_lcd:
            return FakeOled(display.driver)
        panel = FakeLcd()
        if display.backlight_pin is not None:
            panel.backlight = 0.0
            self.pins.watchers[display.backlight_pin] = panel.light
        return panel

    def _follow_fingers(self) -> None:
        numbers = button_pins(self.settings)
        if Fault.BUTTONS_SWAPPED in self.faults:
            numbers |= {Button.CORRECT: numbers[Button.PASS], Button.PASS: numbers[Button.CORRECT]}
        closed = set(self._fingers)
        if Fault.BUTTON_STUCK in self.faults:
            closed.add(Button.MISREAD)
        if Fault.BUTTON_DEAD in self.faults:
            closed.discard(Button.MISREAD)
        for button, number in numbers.items():
            self.pins.set_switch(number, closed=button in closed)

    def _follow_reset_pin(self, level: float, hertz: float | None) -> None:
        if level and Fault.OLED_MISSING not in self.faults:
            self.panel.reset()

    def _open_i2c(self) -> FakeI2c:
        self._require_bus(I2C)
        self.i2c.connect()
        return self.i2c

    def _open_spi(self) -> FakeSpi:
        self._require_bus(SPI)
        return self.spi

    def _require_bus(self, bus: str) -> None:
        if bus not in self._buses:
            raise FileNotFoundError(errno.ENOENT, "No such file or directory")

"""Everything that differs between a Pi and the mock rig."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol

from gpiozero import Factory

from ekbox.config.settings import DisplaySettings
from ekbox.hardware.clock import Clock
from ekbox.hardware.speaker import SoundCard
from ekbox.hardware.system import Disk, Power

if TYPE_CHECKING:
    from PIL import Image

    from ekbox.hardware.links import I2cBus, Link


class Panel(Protocol):
    """The box's screen. A failure raises PartError, and the next call reconnects."""

    def show(self, image: Image.Image, *, inverted: bool = False, dimmed: bool = False) -> None: ...

    def heal(self) -> None:
        """Resend what noise or a power dip may have spoilt. Call it every second."""

    def darken(self) -> None: ...

    def close(self) -> None: ...


@dataclass(frozen=True)
class Hardware:
    clock: Clock
    pins: Factory
    open_i2c: Callable[[], I2cBus]
    open_spi: Callable[[], Any]  # an unopened spidev.SpiDev
    sound_card: SoundCard
    disk: Disk
    power: Power

    def panel(self, settings: DisplaySettings) -> Panel:
        # These are imported here so that `ekbox silence` waits for neither luma nor Pillow.
        from ekbox.hardware.links import Connection, I2cLink, SpiLink
        from ekbox.hardware.oled import Oled

        link: Link
        if settings.bus == "spi":
            link = SpiLink(settings, self.open_spi, self.pins)
        else:
            link = I2cLink(settings, self.open_i2c)
        connection = Connection(link, settings, self.pins, self.clock)
        if settings.is_lcd:
            from ekbox.hardware.lcd import Lcd

            return Lcd(settings, connection, self.pins, self.clock)
        return Oled(settings, connection)

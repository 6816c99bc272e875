"""Connects to a panel's controller through luma's I2C or SPI interface."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Protocol

from gpiozero import Factory, OutputDevice
from luma.core.error import Error as LumaError
from luma.core.interface.serial import i2c, spi

from ekbox.config.settings import DisplaySettings
from ekbox.hardware.clock import Clock
from ekbox.hardware.errors import SET_UP_AGAIN, PartError, pin_error

BUS_ERRORS = (OSError, LumaError)
NO_OPERATION = 0xE3
STATUS_DISPLAY_OFF = 0x40
OLED_SPI_HERTZ = 4_000_000  # the most that the SH1106 takes
LCD_SPI_HERTZ = 50_000_000  # the ST7789 takes 62.5 MHz, and luma offers up to 52
RESET_SECONDS = 0.005
LCD_RECOVERY_SECONDS = 0.12  # the ST7789 may not be woken any sooner after a reset


class I2cBus(Protocol):
    """The part of smbus2.SMBus that is used."""

    def write_i2c_block_data(self, address: int, register: int, data: list[int], /) -> None: ...

    def read_byte_data(self, address: int, register: int, /) -> int: ...

    def close(self) -> None: ...


class Link(Protocol):
    def open(self) -> Any:
        """A luma serial interface."""

    def may_have_restarted(self) -> bool:
        """False if the controller says that it is lit."""

    def explain(self, error: Exception) -> PartError: ...

    def close(self) -> None: ...


def output_pin(number: int, use: str, factory: Factory, *, high: bool = False) -> OutputDevice:
    try:
        return OutputDevice(number, initial_value=high, pin_factory=factory)
    except Exception as error:  # lgpio's errors share no base with gpiozero's
        raise pin_error(number, use, error) from error


class I2cLink:
    def __init__(self, settings: DisplaySettings, open_bus: Callable[[], I2cBus]) -> None:
        self._address = settings.address
        self._open_bus = open_bus
        self._bus: I2cBus | None = None

    def open(self) -> Any:
        self._bus = self._bus or self._open_bus()
        return i2c(bus=self._bus, address=self._address)

    def may_have_restarted(self) -> bool:
        try:
            return not self._bus or bool(
                self._bus.read_byte_data(self._address, 0) & STATUS_DISPLAY_OFF
            )
        except BUS_ERRORS:
            return True  # not every board can be read

    def explain(self, error: Exception) -> PartError:
        if isinstance(error, FileNotFoundError):
            return PartError("I2C is off", SET_UP_AGAIN)
        if isinstance(error, PermissionError):
            return PartError("No permission for I2C", "Use sudo, or join the i2c group.")
        if self._bus:
            with contextlib.suppress(*BUS_ERRORS):
                other = self._address ^ 1  # 0x3C for 0x3D, and the reverse
                self._bus.write_i2c_block_data(other, 0, [NO_OPERATION])
                advice = f"Set display.address to 0x{other:02X} in the config file."
                return PartError(f"OLED is at 0x{other:02X}", advice)
        return PartError(
            f"No OLED at 0x{self._address:02X}",
            "Check the 3V3, GND, SDA and SCL wires, and that the board is set for I2C. If they "
            "are right, the four-pin 2.42-inch board may need its diode D2 bridged.",
        )

    def close(self) -> None:
        if self._bus:
            with contextlib.suppress(OSError):
                self._bus.close()
        self._bus = None


class _DataCommandPin:
    """luma expects RPi.GPIO, which a Pi 5 lacks. This is as much of it as luma uses."""

    LOW = 0
    HIGH = 1
    OUT = 0

    def __init__(self, device: OutputDevice) -> None:
        self.device = device

    def setup(self, pin: int, mode: int) -> None:
        """The pin is an output already."""

    def output(self, pin: int, level: int) -> None:
        self.device.value = level


class SpiLink:
    def __init__(
        self, settings: DisplaySettings, open_bus: Callable[[], Any], factory: Factory
    ) -> None:
        self._settings = settings
        self._open_bus = open_bus
        self._factory = factory
        self._dc: _DataCommandPin | None = None
        self._bus: Any = None

    def open(self) -> Any:
        settings = self._settings
        self._dc = _DataCommandPin(output_pin(settings.dc_pin, "the screen's DC", self._factory))
        self._bus = self._open_bus()
        return spi(
            self._bus,
            self._dc,
            device=settings.chip_select,
            bus_speed_hz=LCD_SPI_HERTZ if settings.is_lcd else OLED_SPI_HERTZ,
            gpio_DC=settings.dc_pin,
            gpio_RST=None,
        )

    def may_have_restarted(self) -> bool:
        return True  # nothing comes back over SPI

    def explain(self, error: Exception) -> PartError:
        if isinstance(error, PermissionError):
            return PartError("No permission for SPI", "Use sudo, or join the spi group.")
        return PartError("SPI is off", f"{SET_UP_AGAIN} ({error})")

    def close(self) -> None:
        if self._bus:
            with contextlib.suppress(OSError):
                self._bus.close()
        if self._dc:
            self._dc.device.close()
        self._bus = None
        self._dc = None


class Connection:
    """A luma serial interface that outlives the real one, which comes and goes with the wires.

    While it is not connected, it records what it is given. A luma driver sends its start-up
    commands only once, as it is made, so this is how the panels learn them. They can then send
    them again whenever the controller may have lost its power.
    """

    def __init__(self, link: Link, settings: DisplaySettings, pins: Factory, clock: Clock) -> None:
        self.link = link
        self._settings = settings
        self._pins = pins
        self._clock = clock
        self._serial: Any = None
        self._reset: OutputDevice | None = None
        self._noted: list[tuple[tuple[int, ...], tuple[int, ...]]] = []

    def take_noted(self) -> list[tuple[tuple[int, ...], tuple[int, ...]]]:
        """Each group of commands so far, with the data that followed it."""
        noted = self._noted
        self._noted = []
        return noted

    @contextlib.contextmanager
    def opened(self) -> Iterator[None]:
        """Connect if need be. A failure raises PartError, and the next call connects again."""
        try:
            if self._serial is None:
                self._pulse_reset()
                self._serial = self.link.open()
            yield
        except (*BUS_ERRORS, ImportError) as error:
            explained = self.link.explain(error)
            self.disconnect()
            raise explained from error

    def disconnect(self) -> None:
        self._serial = None
        self.link.close()

    def close(self) -> None:
        self.disconnect()
        if self._reset:
            self._reset.close()

    def command(self, *commands: int) -> None:
        if self._serial:
            self._serial.command(*commands)
        else:
            self._noted.append((commands, ()))

    def data(self, data: Sequence[int]) -> None:
        if self._serial:
            self._serial.data(data)
        else:
            self._noted[-1] = (self._noted[-1][0], tuple(data))

    def cleanup(self) -> None:
        """luma calls this at exit. The panel has been closed by then."""

    def _pulse_reset(self) -> None:
        if (number := self._settings.reset_pin) is None:
            return
        self._reset = self._reset or output_pin(number, "the screen's reset", self._pins, high=True)
        self._reset.off()
        self._clock.sleep(RESET_SECONDS)
        self._reset.on()
        self._clock.sleep(LCD_RECOVERY_SECONDS if self._settings.is_lcd else RESET_SECONDS)

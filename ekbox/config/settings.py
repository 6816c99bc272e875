"""The settings, with the defaults of a file that names no build, and the error for a wrong one."""

from dataclasses import dataclass
from typing import Any


class ConfigError(Exception):
    def __init__(self, line: int | None, cause: str, fix: str) -> None:
        super().__init__(f"line {line}: {cause}. {fix}." if line else f"{cause}. {fix}.")
        self.line = line
        self.cause = cause
        self.fix = fix


# BCM numbers that each bus claims once it is switched on.
I2C_PINS = (2, 3)
SPI_PINS = (7, 8, 9, 10, 11)
SPI_INPUT_PIN = 9  # a display sends nothing back, so some boards have their DC here
I2S_PINS = (18, 19, 20, 21)
SPI_RESET_PIN = 25


@dataclass(frozen=True)
class Pins:
    correct: int = 17
    pass_: int = 27
    misread: int = 22
    next: int = 23
    buzzer: int | None = 12

    @property
    def has_buzzer(self) -> bool:
        return self.buzzer is not None


@dataclass(frozen=True)
class ButtonSettings:
    wiring: str = "ground"  # what a pressed button joins its pin to: "ground" or "3v3"


@dataclass(frozen=True)
class DisplaySettings:
    driver: str = "ssd1309"
    bus: str = "i2c"
    address: int = 0x3C
    reset_pin: int | None = None  # SPI_RESET_PIN when a file has an OLED on SPI and names none
    dc_pin: int = 24  # SPI only
    chip_select: int = 0  # SPI only
    backlight_pin: int | None = None  # LCD only
    rotation: int = 0

    @property
    def is_lcd(self) -> bool:
        return self.driver == "st7789"


@dataclass(frozen=True)
class BuzzerSettings:
    kind: str = "passive"
    sounds_on: str = "high"  # the level of its pin at which it sounds: "high" or "low"


@dataclass(frozen=True)
class SoundSettings:
    speaker: bool = True
    device: str | None = None
    volume: int = 80
    buffer: int = 512
    folder: str | None = None
    amplifier: bool = False  # an I2S amplifier is fitted, so its pins are taken


@dataclass(frozen=True)
class Settings:
    turn_seconds: int = 60
    deck_cards: int = 250
    names: tuple[str, ...] = ()
    tv: bool = True
    build: str | None = None
    pins: Pins = Pins()
    buttons: ButtonSettings = ButtonSettings()
    display: DisplaySettings = DisplaySettings()
    buzzer: BuzzerSettings = BuzzerSettings()
    sound: SoundSettings = SoundSettings()


def as_keys(settings: object) -> dict[str, Any]:
    """The settings, or one section of them, under the config file's own keys."""
    return {
        name.rstrip("_"): as_keys(value) if hasattr(value, "__dict__") else value
        for name, value in vars(settings).items()
    }

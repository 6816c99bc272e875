"""Every wire to the Pi's header, worked out from ekbox's table of builds."""

from dataclasses import dataclass
from enum import StrEnum

from ekbox.config.builds import BUILDS
from ekbox.config.settings import I2C_PINS, I2S_PINS, SPI_PINS, SPI_RESET_PIN, Pins, Settings

# The 40-pin header, pin 1 first: a supply's name or a BCM number.
HEADER: tuple[str | int, ...] = (
    *("3.3 V", "5 V", 2, "5 V", 3, "GND", 4, 14, "GND", 15),
    *(17, 18, 27, "GND", 22, 23, "3.3 V", 24, 10, "GND"),
    *(9, 25, 11, 8, "GND", 7, 0, 1, 5, "GND"),
    *(6, 12, 13, "GND", 19, 16, 26, 20, "GND", 21),
)

DEFAULTS = BUILDS["case"].settings
OLED = "OLED"
BUZZER = "Buzzer"
AMPLIFIER = "Amplifier"


class Colour(StrEnum):
    """A wire's colour says what it carries, so no two wires at one part are alike."""

    GROUND = "black"
    FIVE_VOLTS = "red"
    THREE_VOLTS = "orange"
    ACTIVE_LOW = "white"  # a button, or the OLED's chip select
    TONE = "brown"
    CLOCK = "yellow"
    DATA = "blue"
    WORD_CLOCK = "violet"  # the only one of its colour: the speaker can burn if it comes loose
    COMMAND = "green"
    RESET = "grey"


SUPPLIES = {Colour.GROUND: "GND", Colour.FIVE_VOLTS: "5 V", Colour.THREE_VOLTS: "3.3 V"}

# A part's terminals in the order printed on it: each with its colour, and its BCM number if any.
Terminals = dict[str, tuple[Colour, int | None]]
GROUND = (Colour.GROUND, None)
THREE_VOLTS = (Colour.THREE_VOLTS, None)


@dataclass(frozen=True)
class Wire:
    part: str
    terminal: str
    colour: Colour
    pin: int  # on the header, 1 to 40

    @property
    def signal(self) -> str:
        return signal_name(self.pin)


def signal_name(pin: int) -> str:
    carried = HEADER[pin - 1]
    return carried if isinstance(carried, str) else f"GPIO{carried}"


def header_pin(bcm: int) -> int:
    return HEADER.index(bcm) + 1


def _wire_up(parts: dict[str, Terminals]) -> list[Wire]:
    """Assign header pins. Each supply wire gets its own, near its part's signal pin."""
    wires: list[Wire] = []
    for part, terminals in parts.items():
        signal = header_pin(next(bcm for _, bcm in terminals.values() if bcm is not None))
        for terminal, (colour, bcm) in terminals.items():
            carried = SUPPLIES.get(colour, bcm)
            taken = {wire.pin for wire in wires}
            free = [pin for pin, has in enumerate(HEADER, 1) if has == carried and pin not in taken]
            if not free:
                raise ValueError(f"{part} {terminal}: the header has no free pin for {carried}")
            wires.append(Wire(part, terminal, colour, min(free, key=lambda pin: abs(pin - signal))))
    return wires


def _button_pins(pins: Pins) -> dict[str, int]:
    return {"CORRECT": pins.correct, "PASS": pins.pass_, "MISREAD": pins.misread, "NEXT": pins.next}


def printed_buttons(build: str) -> dict[str, str]:
    """What each of the four buttons is called on a ready-made board."""
    board = BUILDS[build]
    return {name: board.printed[bcm] for name, bcm in _button_pins(board.pins).items()}


def _buttons(pins: Pins) -> dict[str, Terminals]:
    return {
        name: {"either tab": (Colour.ACTIVE_LOW, bcm), "other tab": GROUND}
        for name, bcm in _button_pins(pins).items()
    }


def _buzzer(pins: Pins) -> Terminals:
    return {"S": (Colour.TONE, pins.buzzer), "+": THREE_VOLTS, "−": GROUND}


def _spi_oled(settings: Settings) -> Terminals:
    _, chip_select, _, data_out, clock = SPI_PINS
    return {
        "VCC": THREE_VOLTS,
        "GND": GROUND,
        "DIN": (Colour.DATA, data_out),
        "CLK": (Colour.CLOCK, clock),
        "CS": (Colour.ACTIVE_LOW, chip_select),
        "DC": (Colour.COMMAND, settings.display.dc_pin),
        "RES": (Colour.RESET, SPI_RESET_PIN),
    }


def _i2c_oled() -> Terminals:
    sda, scl = I2C_PINS
    return {
        "GND": GROUND,
        "VDD": THREE_VOLTS,
        "SCL": (Colour.CLOCK, scl),
        "SDA": (Colour.DATA, sda),
    }


def _amplifier() -> Terminals:
    bit_clock, word_clock, _, data_out = I2S_PINS
    return {
        "LRC": (Colour.WORD_CLOCK, word_clock),
        "BCLK": (Colour.CLOCK, bit_clock),
        "DIN": (Colour.DATA, data_out),
        "GND": GROUND,
        "VIN": (Colour.FIVE_VOLTS, None),
    }


def _build(pins: Pins, oled: Terminals) -> list[Wire]:
    return _wire_up({**_buttons(pins), OLED: oled, BUZZER: _buzzer(pins), AMPLIFIER: _amplifier()})


def box_wires(settings: Settings = DEFAULTS) -> list[Wire]:
    return _build(settings.pins, _spi_oled(settings))


def i2c_box_wires(settings: Settings = DEFAULTS) -> list[Wire]:
    return _build(settings.pins, _i2c_oled())


def breadboard_wires(settings: Settings = BUILDS["breadboard"].settings) -> list[Wire]:
    return [wire for wire in i2c_box_wires(settings) if wire.part != AMPLIFIER]


def by_part(wires: list[Wire]) -> dict[str, list[Wire]]:
    parts: dict[str, list[Wire]] = {}
    for wire in wires:
        parts.setdefault(wire.part, []).append(wire)
    return parts

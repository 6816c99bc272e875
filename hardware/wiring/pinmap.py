"""Every wire to the Pi's header, worked out from the daemon's default pins."""

from dataclasses import dataclass

from ekbox.config.settings import I2C_PINS, I2S_PINS, SPI_PINS, SPI_RESET_PIN, Settings

# The 40-pin header, pin 1 first: a supply's name or a BCM number.
HEADER: tuple[str | int, ...] = (
    *("3.3 V", "5 V", 2, "5 V", 3, "GND", 4, 14, "GND", 15),
    *(17, 18, 27, "GND", 22, 23, "3.3 V", 24, 10, "GND"),
    *(9, 25, 11, 8, "GND", 7, 0, 1, 5, "GND"),
    *(6, 12, 13, "GND", 19, 16, 26, 20, "GND", 21),
)

OLED = "OLED"
DRIVER = "Buzzer driver"
AMPLIFIER = "Amplifier"
BUZZER_MODULE = "Buzzer module"


@dataclass(frozen=True)
class Wire:
    part: str
    terminal: str
    colour: str
    pin: int  # on the header, 1 to 40

    @property
    def signal(self) -> str:
        return signal_name(self.pin)


def signal_name(pin: int) -> str:
    carried = HEADER[pin - 1]
    return carried if isinstance(carried, str) else f"GPIO{carried}"


def header_pin(bcm: int) -> int:
    return HEADER.index(bcm) + 1


def _wire_up(wanted: list[tuple[str, str, str, str | int]]) -> list[Wire]:
    """Give each supply wire a header pin of its own, near its part's signal: nothing is spliced."""
    wires: list[Wire] = []
    for part, terminal, colour, carried in wanted:
        signal = next(bcm for owner, _, _, bcm in wanted if owner == part and isinstance(bcm, int))
        taken = {wire.pin for wire in wires}
        free = [pin for pin, has in enumerate(HEADER, 1) if has == carried and pin not in taken]
        if not free:
            raise ValueError(f"{part} {terminal}: the header has no free pin for {carried}")
        nearest = min((abs(pin - header_pin(signal)), pin) for pin in free)[1]
        wires.append(Wire(part, terminal, colour, nearest))
    return wires


def _buttons_and_oled(settings: Settings) -> list[tuple[str, str, str, str | int]]:
    pins = settings.pins
    sda, scl = I2C_PINS
    wanted: list[tuple[str, str, str, str | int]] = [
        (OLED, "GND", "brown", "GND"),
        # 3.3 V, so that the module's pull-ups cannot put 5 V on SDA and SCL.
        (OLED, "VDD", "orange", "3.3 V"),
        (OLED, "SCL", "violet", scl),
        (OLED, "SDA", "grey", sda),
    ]
    for name, colour, bcm in (
        ("CORRECT", "green", pins.correct),
        ("PASS", "yellow", pins.pass_),
        ("MISREAD", "white", pins.misread),  # red is kept for 5 V
        ("NEXT", "blue", pins.next),
    ):
        wanted += [(name, "either tab", colour, bcm), (name, "other tab", "black", "GND")]
    return wanted


def box_wires(settings: Settings) -> list[Wire]:
    """The reference build, with the optional amplifier."""
    bit_clock, word_clock, _, data_out = I2S_PINS
    return _wire_up(
        [
            *_buttons_and_oled(settings),
            (DRIVER, "5V", "red", "5 V"),
            (DRIVER, "IN", "violet", settings.pins.buzzer),
            (DRIVER, "GND", "brown", "GND"),
            (AMPLIFIER, "LRC", "blue", word_clock),
            (AMPLIFIER, "BCLK", "green", bit_clock),
            (AMPLIFIER, "DIN", "grey", data_out),
            (AMPLIFIER, "GND", "brown", "GND"),
            (AMPLIFIER, "VIN", "red", "5 V"),
        ]
    )


def breadboard_wires(settings: Settings) -> list[Wire]:
    return _wire_up(
        [
            *_buttons_and_oled(settings),
            (BUZZER_MODULE, "VCC", "orange", "3.3 V"),
            (BUZZER_MODULE, "I/O", "violet", settings.pins.buzzer),
            (BUZZER_MODULE, "GND", "brown", "GND"),
        ]
    )


def spi_oled_wires(settings: Settings) -> list[Wire]:
    """The signals of a seven-pin OLED left on SPI. Its supply is wired as on I2C."""
    _, chip_select, _, data_out, clock = SPI_PINS
    return _wire_up(
        [
            (OLED, "SCK or CLK", "violet", clock),
            (OLED, "SDA or DIN", "grey", data_out),
            (OLED, "RES", "white", SPI_RESET_PIN),
            (OLED, "DC", "yellow", settings.display.dc_pin),
            (OLED, "CS", "green", chip_select),
        ]
    )


def by_part(wires: list[Wire]) -> dict[str, list[Wire]]:
    parts: dict[str, list[Wire]] = {}
    for wire in wires:
        parts.setdefault(wire.part, []).append(wire)
    return parts

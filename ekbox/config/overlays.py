"""Which of the header's pins the lines of a Pi's config.txt give away, and to what.

The kernel refuses a program any pin that a bus or an overlay holds. The mock rig refuses the same
pins, and `ekbox card` and the installer warn of them, all from this one account.

The pins of SPI, I2C and I2S are those in Raspberry Pi's device trees, and are the same on the
Zero 2 W, the Pi 4 and the Pi 5. The other overlays' names and default pins are those of
overlays/README on a Pi's boot partition. This needs only the standard library.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ekbox.config.settings import I2C_PINS, I2S_PINS, SPI_INPUT_PIN

SPI = "spi"
I2C = "i2c"
I2S = "i2s"
UART = "uart"

CHIP_SELECT_PINS = (8, 7)  # of CE0 and CE1
_SPI_OUTPUT_PINS = (10, 11)
_UART_PINS = (14, 15)

_BUS_BY_PARAMETER = {"spi": SPI, "i2c": I2C, "i2c1": I2C, "i2c_arm": I2C, "i2s": I2S}
_SPI_OVERLAY = re.compile(r"spi0-([012])cs")
_SOUND_CARD = re.compile(
    r"dac|-amp|digiamp|audio|sound|codec|i2s|hifiberry|justboom|allo-|max98357|wm\d{4}|adau\d{4}"
    r"|pifi-|pibell|i-sabre|rpi-proto|dabboard"
)
_NAMES_A_PIN = re.compile(r".*(gpio|pin).*|interrupt|penirq|reset")
_NOT_A_PIN = re.compile(r".*(pull|func|delay).*")

# The pins that common overlays take by default, under the parameter that moves each.
_DEFAULT_PINS: dict[str, dict[str, int]] = {
    "dht11|w1-gpio.*": {"gpiopin": 4},
    "goodix": {"interrupt": 4, "reset": 17},
    "gpio-fan": {"gpiopin": 12},
    "gpio-ir|(gpio|pwm)-ir-tx": {"gpio_pin": 18},
    "gpio-key": {"gpio": 3},
    "gpio-led": {"gpio": 19},
    "gpio-poweroff": {"gpiopin": 26},
    "gpio-shutdown": {"gpio_pin": 3},
    "i2c-gpio": {"i2c_gpio_sda": 23, "i2c_gpio_scl": 24},
    "max98357a": {"sdmode-pin": 4},
    "pps-gpio": {"gpiopin": 18},
    "pwm|pwm-2chan": {"pin": 18},
    "pwm-2chan": {"pin2": 19},
    "rotary-encoder": {"pin_a": 4, "pin_b": 17},
    "spi1-[123]cs": {"cs0_pin": 18},
    "spi1-[23]cs": {"cs1_pin": 17},
    "spi1-3cs": {"cs2_pin": 16},
}
# The pins that overlays take unless a parameter such as pins_18_19 chooses others.
_GROUPS: dict[str, Iterable[int]] = {
    "audremap.*|i2c5|uart5|uart4-pi5": (12, 13),
    "i2c6": (22, 23),
    "spi1-[123]cs": (19, 20, 21),
    "dpi18|vga666": range(2, 22),
    "dpi24": range(28),
}


@dataclass(frozen=True)
class Line:
    """A line of config.txt, or of a file that it includes, without its comment."""

    file: str
    text: str

    def __str__(self) -> str:
        return f'{self.file}: "{self.text}"'


@dataclass(frozen=True)
class Holder:
    bus: str  # SPI, I2C, I2S or UART, or else the name of an overlay that takes pins for itself
    line: Line


@dataclass(frozen=True)
class Parameter:
    value: str
    line: Line

    @property
    def is_on(self) -> bool:
        return self.value not in ("off", "no", "false", "0")


@dataclass
class Overlay:
    name: str  # empty for the board itself
    line: Line
    parameters: dict[str, Parameter] = field(default_factory=dict)

    @property
    def is_sound_card(self) -> bool:
        """Whether it puts a card on the I2S bus, to judge by its name."""
        return bool(_SOUND_CARD.search(self.name))

    def has(self, switch: str) -> bool:
        return switch in self.parameters and self.parameters[switch].is_on


class DeviceTree:
    """What the kernel is told, once the firmware has obeyed these lines in order."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self.overlays = [Overlay("", Line("", ""))]
        # The last word on each bus is the one that counts.
        self.switches: dict[str, Parameter] = {}
        for line in lines:
            self._obey(line)

    def claims(self) -> list[tuple[int, Holder]]:
        """Every pin that is given away. A pin comes twice if two things want it."""
        pins_of_bus = {I2C: I2C_PINS, I2S: I2S_PINS, UART: _UART_PINS}
        found: list[tuple[int, Holder]] = []
        for bus, switch in self.switches.items():
            if switch.is_on:
                pins = self._spi_pins() if bus == SPI else pins_of_bus[bus]
                found += [(pin, Holder(bus, switch.line)) for pin in pins]
        for overlay in self.overlays:
            if not _SPI_OVERLAY.fullmatch(overlay.name):
                found += [(pin, Holder(overlay.name, line)) for pin, line in _own_pins(overlay)]
        return list(dict.fromkeys(found))

    def line_that_takes_chip_select(self, number: int) -> Line | None:
        """The line that leaves programs without SPI's CE0 or CE1 on its usual pin, if one does."""
        for overlay in self.overlays:
            # An overlay for a device on SPI, such as fbtft, names its place in this way.
            if overlay.has(f"spi0-{number}"):
                return overlay.line
            # These turn CE1's device off, and no later overlay turns it on again.
            if number == 1 and overlay.name in ("spi0-0cs", "spi0-1cs"):
                return overlay.line
        if self._chip_select_pins()[number : number + 1] != [CHIP_SELECT_PINS[number]]:
            return self._spi_overlays()[-1].line
        return None

    def _obey(self, line: Line) -> None:
        command, _, rest = line.text.partition("=")
        words = [word.strip() for word in re.split("[,:]", rest)]
        if command == "enable_uart":
            self.switches[UART] = Parameter(rest, line)
        if command not in ("dtoverlay", "dtparam"):
            return
        if command == "dtoverlay":
            overlay = Overlay(words.pop(0).removesuffix("-overlay"), line)
            self.overlays.append(overlay)
            if overlay.is_sound_card:
                self.switches[I2S] = Parameter("on", line)
            elif _SPI_OVERLAY.fullmatch(overlay.name):
                self.switches[SPI] = Parameter("on", line)
        for word in words:
            name, _, value = word.partition("=")
            if command == "dtparam" and name in _BUS_BY_PARAMETER:
                self.switches[_BUS_BY_PARAMETER[name]] = Parameter(value, line)
            else:  # a dtparam line also sets the parameters of the overlay before it
                self.overlays[-1].parameters[name] = Parameter(value, line)

    def _spi_overlays(self) -> list[Overlay]:
        return [overlay for overlay in self.overlays if _SPI_OVERLAY.fullmatch(overlay.name)]

    def _spi_pins(self) -> tuple[int, ...]:
        # Once no_miso has taken the input off the bus, a later overlay does not put it back.
        has_input = not any(overlay.has("no_miso") for overlay in self._spi_overlays())
        inputs = [SPI_INPUT_PIN] if has_input else []
        return tuple(sorted([*self._chip_select_pins(), *inputs, *_SPI_OUTPUT_PINS]))

    def _chip_select_pins(self) -> list[int]:
        pins = list(CHIP_SELECT_PINS)
        if not self._spi_overlays():
            return pins
        last = self._spi_overlays()[-1]
        for number in range(len(pins)):
            moved = last.parameters.get(f"cs{number}_pin")
            if moved and moved.value.isdecimal():
                pins[number] = int(moved.value)
        count = int(last.name.removeprefix("spi0-").removesuffix("cs"))
        return pins[:count]


def held_pins(lines: Iterable[str]) -> dict[int, Holder]:
    """The pins that the kernel refuses to a program, if config.txt has these lines."""
    return dict(DeviceTree(Line("config.txt", text) for text in lines).claims())


def _own_pins(overlay: Overlay) -> Iterator[tuple[int, Line]]:
    """The pins that an overlay takes apart from any bus, each with the line that chose it."""
    group = next((_GROUPS[names] for names in _GROUPS if re.fullmatch(names, overlay.name)), ())
    for name, parameter in overlay.parameters.items():
        if re.fullmatch(r"pins(_\d+)+", name) and parameter.is_on:
            group = ()
            yield from ((int(pin), parameter.line) for pin in name.split("_")[1:])
        elif _is_pin(name) and parameter.value.isdecimal():
            yield int(parameter.value), parameter.line
    yield from ((pin, overlay.line) for pin in group)
    for names, defaults in _DEFAULT_PINS.items():
        if re.fullmatch(names, overlay.name) and not overlay.has("no-sdmode"):
            unmoved = (pin for name, pin in defaults.items() if name not in overlay.parameters)
            yield from ((pin, overlay.line) for pin in unmoved)


def _is_pin(parameter: str) -> bool:
    return bool(_NAMES_A_PIN.fullmatch(parameter)) and not _NOT_A_PIN.fullmatch(parameter)

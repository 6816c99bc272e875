"""The builds: the sets of parts that a box is made from.

The installer reads this table before any library is there, so it needs only the standard library.
"""

from dataclasses import dataclass, field

from ekbox.config.settings import (
    I2C_PINS,
    I2S_PINS,
    SPI_INPUT_PIN,
    SPI_PINS,
    DisplaySettings,
    Pins,
    Settings,
    SoundSettings,
    as_keys,
)
from ekbox.terms import Button


@dataclass(frozen=True)
class Build:
    name: str
    description: str
    pins: Pins
    display: DisplaySettings
    has_amplifier: bool = False
    amplifier_boot_lines: tuple[str, ...] = ("dtoverlay=max98357a,no-sdmode",)
    amplifier_pins: tuple[int, ...] = I2S_PINS
    loudest: float = 1.0  # the share of full scale that keeps its speaker within its rating
    printed: dict[int, str] = field(default_factory=dict)  # each button's name on the board, by pin
    # The pins of the buttons at an LCD's top left, bottom left, top right and bottom right.
    corners: tuple[int, ...] = ()

    @property
    def settings(self) -> Settings:
        """The defaults for a config file that names this build."""
        sound = SoundSettings(amplifier=self.has_amplifier)
        return Settings(build=self.name, pins=self.pins, display=self.display, sound=sound)


_ROWS = (
    Build("case", "the printed box", Pins(), DisplaySettings(bus="spi"), has_amplifier=True),
    Build("breadboard", "the breadboard", Pins(), DisplaySettings(driver="ssd1306")),
    Build(
        "pirate-audio",
        "Pimoroni's Pirate Audio Speaker",
        # PASS moves up a list, so it is the upper button, A.
        Pins(correct=6, pass_=5, misread=16, next=24, buzzer=None),
        DisplaySettings(driver="st7789", bus="spi", chip_select=1, dc_pin=9, backlight_pin=13),
        has_amplifier=True,
        amplifier_boot_lines=("dtoverlay=hifiberry-dac", "gpio=25=op,dh"),
        amplifier_pins=(*I2S_PINS, 25),  # GPIO 25 switches the amplifier on
        loudest=0.8,  # its speaker takes 1 W, and the alarm would give it 1.4
        printed={5: "A", 6: "B", 16: "X", 24: "Y"},
        corners=(5, 6, 16, 24),
    ),
    Build(
        "oled-bonnet",
        "Adafruit's 128 x 64 OLED Bonnet",
        Pins(correct=5, pass_=6, misread=27, next=23, buzzer=None),
        DisplaySettings(driver="ssd1306"),
        printed={
            5: "#5",
            6: "#6",
            27: "stick left",
            23: "stick right",
            17: "stick up",
            22: "stick down",
            4: "stick in",
        },
    ),
    Build(
        "oled-hat",
        "Waveshare's 1.3-inch OLED HAT",
        Pins(correct=21, pass_=20, misread=16, next=13, buzzer=None),
        DisplaySettings(driver="sh1106", bus="spi", reset_pin=25, rotation=180),
        printed={
            21: "KEY1",
            20: "KEY2",
            16: "KEY3",
            13: "stick in",
            5: "stick left",
            26: "stick right",
            6: "stick up",
            19: "stick down",
        },
    ),
)
BUILDS = {build.name: build for build in _ROWS}
DEFAULT_BUILD = BUILDS["case"]
# The config file's keys that describe the parts. Choosing a build resets them all.
PART_KEYS = (
    "build",
    *(
        f"{section}.{key}"
        for section in ("pins", "buttons", "display", "buzzer")
        for key in as_keys(Settings())[section]
    ),
    "sound.speaker",
    "sound.device",
    "sound.amplifier",
)


def build_of(settings: Settings) -> Build:
    """The build that the settings name. With none, it is the printed box's."""
    return BUILDS[settings.build or DEFAULT_BUILD.name]


def button_pins(settings: Settings) -> dict[Button, int]:
    """The pin of each button, in the buttons' order.

    Where a board has its buttons at the screen's corners and is used upside down, its own CORRECT
    and PASS change places, so that the upper of the two still moves up a list.
    """
    pins = settings.pins
    build = build_of(settings)
    numbers = (pins.correct, pins.pass_, pins.misread, pins.next)
    is_as_built = (pins.correct, pins.pass_) == (build.pins.correct, build.pins.pass_)
    if build.corners and settings.display.rotation and is_as_built:
        numbers = (pins.pass_, pins.correct, pins.misread, pins.next)
    return dict(zip(Button, numbers, strict=True))


def printed_names(settings: Settings) -> dict[Button, str]:
    """What the board calls each button, if it is one of the board's."""
    printed = build_of(settings).printed
    pins = button_pins(settings)
    return {button: printed[pin] for button, pin in pins.items() if pin in printed}


def button_corners(settings: Settings) -> tuple[Button, ...]:
    """The buttons at an LCD's top left, bottom left, top right and bottom right."""
    by_pin = {pin: button for button, pin in button_pins(settings).items()}
    corners = build_of(settings).corners
    if by_pin.keys() != set(corners):
        return tuple(Button)
    return tuple(by_pin[pin] for pin in (corners[::-1] if settings.display.rotation else corners))


def boot_lines(settings: Settings) -> list[str]:
    """The lines of the Pi's config.txt that these parts need."""
    if settings.display.bus == "spi":
        lines = ["dtparam=spi=on"]
        if SPI_INPUT_PIN in named_pins(settings).values():
            # The kernel refuses a pin that a bus holds, so SPI must do without its input.
            lines.append("dtoverlay=spi0-2cs,no_miso")
    else:
        lines = ["dtparam=i2c_arm=on", "dtparam=i2c_arm_baudrate=400000"]
    if settings.pins.buzzer is not None:
        # If ekbox dies, the kernel frees the pin, and only its pull keeps the buzzer silent.
        silent = "dh,pu" if settings.buzzer.sounds_on == "low" else "dl"
        lines.append(f"gpio={settings.pins.buzzer}=op,{silent}")
    if settings.sound.amplifier:
        lines += build_of(settings).amplifier_boot_lines
    return lines


def bus_pins(settings: Settings) -> dict[int, str]:
    """The pins that the buses take, each with the key that turns its bus on."""
    pins = dict.fromkeys(SPI_PINS if settings.display.bus == "spi" else I2C_PINS, "display.bus")
    if settings.sound.amplifier:
        pins |= dict.fromkeys(build_of(settings).amplifier_pins, "sound.amplifier")
    return pins


def named_pins(settings: Settings) -> dict[str, int]:
    """The pins that are in use, by the key that names each."""
    display = settings.display
    pins = {f"pins.{name}": number for name, number in as_keys(settings.pins).items()}
    pins["display.reset_pin"] = display.reset_pin
    pins["display.dc_pin"] = display.dc_pin if display.bus == "spi" else None
    pins["display.backlight_pin"] = display.backlight_pin if display.is_lcd else None
    return {key: number for key, number in pins.items() if number is not None}

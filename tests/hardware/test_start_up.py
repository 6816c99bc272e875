"""A screen lights only if the boot lines leave it its pins, and its driver starts it in full."""

import pytest
from PIL import Image

from ekbox.config.builds import BUILDS, boot_lines
from ekbox.config.settings import DisplaySettings, Settings
from ekbox.hardware.buttons import Buttons
from ekbox.hardware.buzzer import Buzzer
from ekbox.hardware.errors import PartError
from ekbox.hardware.mock.clock import VirtualClock
from ekbox.hardware.mock.rig import Rig
from ekbox.terms import Button

PIRATE = BUILDS["pirate-audio"].settings
CASE = BUILDS["case"].settings
OLED_COMMANDS = "40 81 A1 A4 A6 A8 AF C8 D3 D5 D9 DA DB"
NEEDED = {
    "sh1106": OLED_COMMANDS,
    "ssd1309": f"{OLED_COMMANDS} 20",
    "ssd1306": f"{OLED_COMMANDS} 20 8D",
    "st7789": "11 21 29 36 3A B2 B7 BB C0 C2 C3 C4 C6 D0 E0 E1",
}
OLED_COMMANDS_WITH_A_VALUE = bytes.fromhex("20 81 8D A8 D3 D5 D9 DA DB")


def rig_for(driver):
    settings = PIRATE if driver == "st7789" else Settings(display=DisplaySettings(driver, "spi"))
    return Rig(settings, VirtualClock())


def lit_panel(rig):
    """The driver, once it has been told to light every pixel."""
    display = rig.settings.display
    panel = rig.hardware.panel(display)
    size = (240, 240) if display.is_lcd else (128, 64)
    panel.show(Image.new("RGB" if display.is_lcd else "1", size, "white"))
    return panel


def is_white(rig):
    return rig.panel.image().convert("L").getextrema() == (255, 255)


@pytest.mark.parametrize("build", BUILDS.values(), ids=BUILDS)
def test_every_build_gets_all_its_pins_under_its_own_boot_lines(build):
    rig = Rig(build.settings, VirtualClock())
    lit_panel(rig)
    assert is_white(rig) and Buzzer(build.settings, rig.pins).error is None
    assert Buttons(build.settings, rig.pins, rig.clock, lambda: None).errors == {}


def test_the_pirate_audio_is_refused_its_dc_pin_without_no_miso():
    lines = [line for line in boot_lines(PIRATE) if "no_miso" not in line]
    rig = Rig(PIRATE, VirtualClock(), config_txt=lines)
    with pytest.raises(PartError, match=r"GPIO 9 in use.*Invalid argument") as raised:
        lit_panel(rig)
    assert raised.value.pin == 9 and not rig.panel.is_on


def test_an_owner_s_lines_take_a_button_s_pin_and_the_buzzer_s():
    owners = ["dtoverlay=w1-gpio,gpiopin=17", "dtoverlay=gpio-fan"]
    rig = Rig(CASE, VirtualClock(), config_txt=[*boot_lines(CASE), *owners])
    errors = Buttons(CASE, rig.pins, rig.clock, lambda: None).errors
    assert {button: error.pin for button, error in errors.items()} == {Button.CORRECT: 17}
    assert Buzzer(CASE, rig.pins).error.pin == 12


@pytest.mark.parametrize(
    ("build", "problem"), [("case", "SPI is off"), ("breadboard", "I2C is off")]
)
def test_a_bus_exists_only_if_a_boot_line_turns_it_on(build, problem):
    with pytest.raises(PartError, match=problem):
        lit_panel(Rig(BUILDS[build].settings, VirtualClock(), config_txt=[]))


def lose_on_the_wire(rig, lost):
    """Keep one command and its value from the panel. An LCD's is turned into a no-operation."""
    deliver = rig.panel.command

    def command(sent):
        rest = iter(sent)
        for byte in rest:
            if rig.settings.display.is_lcd:
                deliver([0 if byte == lost else byte])
                continue
            whole = [byte, next(rest)] if byte in OLED_COMMANDS_WITH_A_VALUE else [byte]
            if byte != lost:
                deliver(whole)

    rig.panel.command = command


@pytest.mark.parametrize("driver", NEEDED)
def test_a_start_up_that_lacks_any_one_command_gives_no_picture(driver):
    def shows_without(lost):
        rig = rig_for(driver)
        lose_on_the_wire(rig, lost)
        lit_panel(rig)
        return bool(rig.panel.image().getbbox())

    assert shows_without(None)
    assert [f"{lost:X}" for lost in bytes.fromhex(NEEDED[driver]) if shows_without(lost)] == []


@pytest.mark.parametrize("driver", NEEDED)
def test_healing_never_makes_a_lit_screen_blink(driver):
    rig = rig_for(driver)
    panel = lit_panel(rig)
    seen = set()
    rig.panel.on_change = lambda: seen.add(is_white(rig))
    for _ in range(8):
        panel.heal()
    assert seen == {True}


@pytest.mark.parametrize("driver", NEEDED)
def test_healing_gives_a_screen_that_lost_its_power_the_whole_start_up(driver):
    rig = rig_for(driver)
    panel = lit_panel(rig)
    rig.panel.power_cycle()
    for _ in range(8):
        panel.heal()
    assert is_white(rig)

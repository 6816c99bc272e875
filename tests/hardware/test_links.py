"""The way to a panel: its bus, its pins, and what is said when either is refused."""

from dataclasses import replace

import pytest
from PIL import Image

from ekbox.config.builds import BUILDS
from ekbox.config.settings import DisplaySettings, Settings
from ekbox.hardware.errors import PartError
from ekbox.hardware.links import I2cLink
from ekbox.hardware.mock.clock import VirtualClock
from ekbox.hardware.mock.faults import Fault
from ekbox.hardware.mock.rig import Rig

SPI = DisplaySettings(bus="spi", reset_pin=25)
LCD = BUILDS["pirate-audio"].display


def rig_with(display, *faults):
    rig = Rig(Settings(display=display), VirtualClock())
    rig.faults.update(faults)
    return rig


def lit(rig):
    display = rig.settings.display
    panel = rig.hardware.panel(display)
    panel.show(Image.new("L", (240, 240)) if display.is_lcd else Image.new("1", (128, 64)))
    return panel


@pytest.mark.parametrize(("display", "seconds"), [(SPI, 0.002), (LCD, 0.00016)])
def test_a_kilobyte_goes_as_fast_as_the_controller_takes_it(display, seconds):
    lit(rig := rig_with(display))
    began = rig.clock.now()
    rig.spi.is_timed = True
    rig.spi.writebytes(bytes(1000))
    assert rig.clock.now() - began == pytest.approx(seconds)


def test_reset_is_held_low_and_the_first_byte_waits_as_long_again():
    rig = rig_with(SPI)
    levels = []
    rig.pins.watchers[25] = lambda level, hertz: levels.append((rig.clock.now(), level))
    lit(rig)
    assert (levels, rig.clock.now()) == ([(0, 1), (0, 0), (0.005, 1)], 0.01)


def test_an_lcd_with_a_reset_pin_is_left_120_ms_to_recover():
    rig = rig_with(replace(LCD, reset_pin=4))
    times = []
    rig.panel.command = lambda commands: times.append(rig.clock.now())
    lit(rig)
    assert times[0] == 0.005 + 0.12


@pytest.mark.parametrize(
    ("display", "fault", "problem"),
    [
        (SPI, Fault.BUS_OFF, "SPI is off"),
        (SPI, Fault.BUS_DENIED, "No permission for SPI"),
        (DisplaySettings(), Fault.BUS_DENIED, "No permission for I2C"),
        (DisplaySettings(address=0x3D), Fault.OLED_ADDRESS, "OLED is at 0x3C"),
        (DisplaySettings(address=0x3D), Fault.OLED_MISSING, "No OLED at 0x3D"),
    ],
)
def test_a_bus_that_fails_says_why(display, fault, problem):
    with pytest.raises(PartError) as raised:
        lit(rig_with(display, fault))
    assert raised.value.problem == problem


@pytest.mark.parametrize(
    ("display", "pin", "use"), [(SPI, 24, "DC"), (SPI, 25, "reset"), (LCD, 13, "backlight")]
)
def test_a_pin_in_use_is_named_with_its_purpose(display, pin, use):
    (rig := rig_with(display)).pins.busy = {pin}
    with pytest.raises(PartError, match=f"GPIO {pin} in use.* {use} "):
        lit(rig)


@pytest.mark.parametrize("display", [SPI, LCD])
def test_closing_frees_the_pins_even_if_the_bus_refuses(display):
    def refuse():
        closed.append("bus")
        raise OSError

    panel = lit(rig := rig_with(display))
    closed = []
    rig.spi.close = refuse
    panel.close()
    assert closed == ["bus"]
    assert not any(pin.is_claimed for pin in rig.pins.tone_pins.values())
    lit(rig)  # gpiozero refuses a pin that is still held


def test_an_oled_is_trusted_only_while_it_reads_as_lit():
    rig = rig_with(DisplaySettings())
    link = I2cLink(rig.settings.display, lambda: rig.i2c)
    answers = [link.may_have_restarted()]
    link.open()
    answers.append(link.may_have_restarted())
    lit(rig)
    answers.append(link.may_have_restarted())
    rig.faults.add(Fault.OLED_ERRORS)
    assert [*answers, link.may_have_restarted()] == [True, True, False, True]

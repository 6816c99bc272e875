import random

import pytest
from luma.core.interface.serial import i2c
from luma.oled import device as luma_drivers
from PIL import Image, ImageDraw

from ekbox.config.settings import DisplaySettings, Settings
from ekbox.hardware.mock.clock import VirtualClock
from ekbox.hardware.mock.rig import Rig

DRIVERS = ["ssd1309", "ssd1306", "sh1106"]


@pytest.mark.parametrize("rotation", [0, 180])
@pytest.mark.parametrize("bus", ["i2c", "spi"])
@pytest.mark.parametrize("driver", DRIVERS)
def test_partial_updates_give_the_same_pixels_as_luma_s_whole_frames(driver, bus, rotation):
    display = DisplaySettings(driver, bus, rotation=rotation)
    ours, lumas = (Rig(Settings(display=display), VirtualClock()) for _ in range(2))
    oled = ours.hardware.panel(display)
    device = getattr(luma_drivers, driver)(i2c(bus=lumas.i2c), rotate=rotation // 90)
    chance = random.Random(1)
    image = Image.new("1", (128, 64))
    for _ in range(40):
        points = [(chance.randrange(128), chance.randrange(64)) for _ in range(3)]
        ImageDraw.Draw(image).polygon(points, fill=chance.choice((0, 255)), outline=255)
        oled.show(image)
        device.display(image)
        upright = image.rotate(rotation).tobytes()
        assert ours.panel.image().tobytes() == lumas.panel.image().tobytes() == upright


@pytest.mark.parametrize(
    "driver", ["ssd1309", *(pytest.param(name, marks=pytest.mark.slow) for name in DRIVERS[1:])]
)
def test_a_turn_sends_less_than_a_quarter_of_75_frames(make_host, driver):
    host = make_host(f"display: {{driver: {driver}}}").individual()
    before = host.rig.i2c.bytes_sent
    host.wait(62)
    healing = host.rig.i2c.bytes_sent - before
    host.tap("next")
    for button in ["correct", "pass", "misread"] * 5:
        host.tap(button)
        host.wait(3)
    host.wait(1)
    assert host["screen"] == "time_up"
    assert host.rig.i2c.bytes_sent - before - 2 * healing <= 75 * 1024 / 4


@pytest.mark.parametrize("bus", ["i2c", "spi"])
@pytest.mark.parametrize("driver", DRIVERS)
def test_noise_heals_within_ten_seconds(make_host, driver, bus):
    host = make_host(f"display: {{driver: {driver}, bus: {bus}}}")
    host.fault("oled-noise")
    assert not host.is_picture_whole()
    host.wait(10)
    assert host.is_picture_whole()


def test_the_reset_pin_is_pulsed(make_host):
    host = make_host("display: {reset_pin: 25}")
    levels = []
    host.rig.pins.watchers[25] = lambda level, hertz: levels.append(level)
    host.unplug()
    assert levels[-2:] == [0, 1]
    assert host.is_picture_whole()


def blank_oled():
    rig = Rig(Settings(), VirtualClock())
    oled = rig.hardware.panel(rig.settings.display)
    oled.show(image := Image.new("1", (128, 64)))
    return rig, oled, image


def bytes_for(rig, action):
    before = rig.i2c.bytes_sent
    action()
    return rig.i2c.bytes_sent - before


@pytest.mark.parametrize(("gap", "sent"), [(7, 7 + 9), (8, 2 * (7 + 1))])
def test_a_gap_between_changes_is_skipped_only_if_that_saves_bytes(gap, sent):
    rig, oled, image = blank_oled()
    ImageDraw.Draw(image).point([(20, 3), (21 + gap, 3)], fill=255)
    assert bytes_for(rig, lambda: oled.show(image)) == sent  # addressing a run takes 7
    assert bytes_for(rig, lambda: oled.show(image)) == 0


def test_every_eighth_heal_is_a_whole_picture_which_waits_for_the_end_of_a_flash():
    rig, oled, image = blank_oled()

    def wholes(heals):
        return [n for n in range(1, heals + 1) if bytes_for(rig, oled.heal) > 1024]

    assert wholes(16) == [8, 16]
    oled.show(image, inverted=True)
    assert wholes(9) == []
    oled.show(image)
    assert wholes(9) == [1, 9]
    oled.darken()
    assert (wholes(9), rig.panel.is_on) == ([], False)


def test_dimming_leaves_a_glimmer_and_waking_restores_the_brightness():
    rig, oled, image = blank_oled()
    bright = rig.panel.contrast
    oled.show(image, dimmed=True)
    assert 0 < rig.panel.contrast < bright / 200
    oled.show(image)
    assert rig.panel.contrast == bright

"""The Pirate Audio on the mock rig."""

import random
from itertools import pairwise

import pytest
from luma.lcd.device import st7789
from PIL import Image, ImageChops, ImageDraw

from ekbox.api import play
from ekbox.config.builds import BUILDS
from ekbox.hardware.links import SpiLink
from ekbox.hardware.mock.clock import VirtualClock
from ekbox.hardware.mock.rig import Rig
from ekbox.sim import artwork
from tests.host import counts

PIRATE = "build: pirate-audio\n"
SETTINGS = BUILDS["pirate-audio"].settings


def is_alike(one, other):
    """Whether they differ by no more than five bits a colour must."""
    difference = ImageChops.difference(one.convert("RGB"), other.convert("RGB"))
    return max(most for _, most in difference.getextrema()) < 8


def is_whole(host):
    shown = host.daemon.display_task.job.shown
    return shown and is_alike(host.rig.panel.image(), shown[1].image)


def corner_of(host, words):
    (place,) = (
        place for text, place in host.daemon.display_task.job.shown[1].strings if text == words
    )
    row = "top" if place.bottom < 60 else "bottom" if place.y > 180 else ""
    return f"{row} {'left' if place.x < 14 else 'right' if place.right > 226 else ''}"


def test_partial_updates_give_the_same_pixels_as_luma_s_whole_frames():
    ours, lumas = (Rig(SETTINGS, VirtualClock()) for _ in range(2))
    lcd = ours.hardware.panel(SETTINGS.display)
    link = SpiLink(SETTINGS.display, lambda: lumas.spi, lumas.pins)
    # Three quarters to the right is the quarter turn to the left of Pimoroni's examples.
    device = st7789(link.open(), rotate=3, backlight=lambda is_lit: lumas.panel.light(1, None))
    device.persist = True
    chance = random.Random(1)
    image = Image.new("RGB", (240, 240))
    for _ in range(10):
        points = [(chance.randrange(240), chance.randrange(240)) for _ in range(3)]
        ImageDraw.Draw(image).polygon(points, fill=tuple(chance.randbytes(3)))
        lcd.show(image)
        device.display(image)
        assert is_alike(ours.panel.image(), image) and is_alike(lumas.panel.image(), image)


def test_a_turn_is_played_and_time_up_flashes(make_host):
    host = make_host(PIRATE).individual()
    host.tap("next")
    sent = host.rig.spi.bytes_sent
    host.blip("correct", then=0.05)
    assert host.rig.spi.bytes_sent - sent < 115_200 / 2
    assert host["turn"] == counts(1) and is_whole(host)
    host.run_down_to(0.5)
    host.wait(0.55)
    view, canvas = host.daemon.display_task.job.shown
    assert view.inverted and is_alike(host.rig.panel.image(), ImageChops.invert(canvas.image))
    host.wait(4)
    assert host["screen"] == "review" and is_whole(host)


@pytest.mark.parametrize(
    ("config", "corners"),
    [
        ("", ["bottom left", "top left", "top right"]),
        ("pins: {correct: 24, next: 6}", ["bottom right", "top left", "top right"]),
        ("display: {rotation: 180}", ["bottom right", "top right", "bottom left"]),
    ],
)
def test_each_hint_is_beside_its_own_button(make_host, config, corners):
    host = make_host(PIRATE + config).individual()
    host.tap("next")
    hints = host.daemon.display_task.job.shown[0].hints
    assert [corner_of(host, hint.tap) for hint in hints[:3]] == corners
    assert corner_of(host, "hold: Undo") == corners[2]


def test_the_three_counts_buttons_say_which_they_are(make_host):
    host = make_host(PIRATE).individual()
    host.to_review()
    corners = [corner_of(host, f"+1 {name}") for name in ("correct", "pass", "misread")]
    assert corners == ["bottom left", "top left", "top right"]


def test_the_backlight_dims_goes_dark_and_wakes(make_host):
    host = make_host(PIRATE)
    seen = []
    for wait in (170, 20, 720):
        host.wait(wait)
        seen.append((host["panel"], host.rig.pins.tone_pins[13].level))
    assert seen == [("lit", 1), ("dim", 0.1), ("dark", 0)]
    host.tap("next")
    assert host["panel"] == "lit" and is_whole(host)


@pytest.mark.parametrize("fault", ["oled-noise", "oled-missing", "oled-errors", "bus-off"])
def test_the_picture_heals(make_host, fault):
    host = make_host(PIRATE)
    host.fault(fault)
    host.wait(0 if fault == "oled-noise" else 2)
    assert not is_whole(host)
    host.mend(fault)
    host.wait(8)
    assert is_whole(host)


@pytest.mark.parametrize(("rotation", "upper", "lower"), [(0, 5, 6), (180, 6, 5)])
def test_the_upper_button_moves_up_a_list_and_the_lower_one_down(make_host, rotation, upper, lower):
    host = make_host(f"{PIRATE}display: {{rotation: {rotation}}}")
    places = []
    for pin in (lower, lower, upper):
        for closed in (True, False):
            host.rig.pins.set_switch(pin, closed=closed)
            host.wait(0.1)
        places.append(host.daemon.display_task.job.shown[0].body.selected)
    assert places == [1, 2, 1]
    assert corner_of(host, "↑").startswith("top") and corner_of(host, "↓").startswith("bottom")


def test_snap_saves_the_square_picture(tmp_path):
    (tmp_path / "ekbox.yaml").write_text(PIRATE)
    play(f"snap {tmp_path / 'home.png'}", config=tmp_path / "ekbox.yaml")
    with Image.open(tmp_path / "home.png") as picture:
        assert picture.size == (240, 240) and picture.getbbox()


def test_the_window_shows_it_in_the_glass(make_host):
    pixels = make_host(PIRATE).rig.panel.image()
    glass = artwork.glass(pixels, 1.0)
    assert glass.size == (680, 360)
    assert is_alike(glass.crop((160, 0, 520, 360)), pixels.resize((360, 360)))


@pytest.mark.slow
def test_a_terminal_draws_the_oled_in_its_place(ekbox, tmp_path):
    (tmp_path / "ekbox.yaml").write_text(PIRATE)
    flags = ("--terminal", "--config", tmp_path / "ekbox.yaml", "--state", tmp_path / "state")
    result = ekbox("sim", *flags, stdin="Cq")
    rows = result.stdout.split("\x1b[H")[-1].splitlines()
    assert result.returncode == 0 and 16 <= len(rows) <= 36


def lit_lcd():
    rig = Rig(SETTINGS, VirtualClock())
    lcd = rig.hardware.panel(SETTINGS.display)
    lcd.show(image := Image.new("L", (240, 240), 200))
    return rig, lcd, image


def test_the_controller_gets_five_milliseconds_to_wake():
    assert lit_lcd()[0].clock.now() == 0.005


def test_four_heals_resend_the_picture_a_strip_at_a_time_but_not_during_a_flash():
    rig, lcd, image = lit_lcd()
    sent = [rig.spi.bytes_sent]
    rig.panel.power_cycle()
    for _ in range(4):
        lcd.heal()
        sent.append(rig.spi.bytes_sent)
    assert is_alike(rig.panel.image(), image)
    assert [(after - before) // (240 * 2) for before, after in pairwise(sent)] == [60] * 4
    assert rig.clock.now() == 0.01  # it was started only once more
    lcd.show(image, inverted=True)
    before = rig.spi.bytes_sent
    lcd.heal()
    assert rig.spi.bytes_sent == before


def test_only_a_dim_backlight_takes_a_wave_and_that_is_not_restarted():
    rig, lcd, image = lit_lcd()
    pin = rig.pins.tone_pins[13]
    for is_dim in (True, True, False):
        lcd.show(image, dimmed=is_dim)
    assert ([tone.hertz for tone in pin.tones], pin.hertz) == ([200], None)
    lcd.darken()
    lcd.heal()
    assert (pin.level, pin.hertz, rig.panel.is_on) == (0, None, False)

"""The fake panels and buses, sent bytes that no driver here chose. Screen tests rest on them."""

import pytest

from ekbox.hardware.mock.clock import VirtualClock
from ekbox.hardware.mock.faults import Fault
from ekbox.hardware.mock.panels import FakeI2c, FakeLcd, FakeOled, FakeSpi

ON = [0xAF]
UPRIGHT = [0xA1, 0xC8]
# The makers' start-ups, in hexadecimal, with a space between commands.
OLED_SETTINGS = "40 817F A0 A4 A6 A83F C0 D300 D580 D9F1 DA12 DB40"
START_UPS = {
    "sh1106": OLED_SETTINGS,
    "ssd1309": f"{OLED_SETTINGS} 2002",
    "ssd1306": f"{OLED_SETTINGS} 2002 8D14",
}
GAMMA = "00" * 14
LCD_SETTINGS = (
    f"3600 3A06 B20C0C003333 B714 BB37 C02C C201 C312 C420 C60F D0A4A1 E0{GAMMA} E1{GAMMA}"
)


def cleared(controller="ssd1309", commands=ON + UPRIGHT):
    oled = FakeOled(controller)
    oled.command(bytes.fromhex(START_UPS[controller]))
    for page in range(8):
        oled.command([0xB0 + page, 0x00, 0x10])
        oled.data([0] * (132 if controller == "sh1106" else 128))
    oled.command([0xB0, *commands])
    return oled


def lit(panel):
    image = panel.image()
    places = ((x, y) for y in range(image.height) for x in range(image.width))
    return [place for place in places if image.getpixel(place)]


@pytest.mark.parametrize(
    ("commands", "place"),
    [([], (127, 63)), ([0xA1], (0, 63)), ([0xC8], (127, 0)), ([*UPRIGHT, 0xA0, 0xC0], (127, 63))],
)
def test_the_picture_is_upright_only_with_both_directions_reversed(commands, place):
    (oled := cleared(commands=ON + commands)).data([1])
    assert lit(oled) == [place]


@pytest.mark.parametrize(("controller", "x"), [("ssd1309", 0x5F), ("sh1106", 0x5D)])
@pytest.mark.parametrize("column", [[0x0F, 0x15], [0x1F, 0x01, 0x15, 0x0F]])
def test_a_byte_is_eight_rows_at_the_page_and_column_that_were_set(controller, x, column):
    (oled := cleared(controller)).command([0xB7, 0xB8, *column])
    oled.data([0x81])
    assert lit(oled) == [(x, 56), (x, 63)]


def test_page_mode_wraps_within_its_page_and_horizontal_mode_within_its_window():
    (oled := cleared()).command([0x0F, 0x17])
    oled.data([1, 2])
    assert lit(oled) == [(127, 0), (0, 1)]
    (oled := cleared()).command([0x20, 0, 0x21, 5, 6, 0x22, 2, 3])
    oled.data([1, 1, 1, 1, 2])
    assert lit(oled) == [(6, 16), (5, 17), (5, 24), (6, 24)]
    (oled := cleared()).command([0x20, 0])
    oled.data([0] * 1023 + [1, 1])
    assert lit(oled) == [(0, 0), (127, 56)]


@pytest.mark.parametrize("command", [0x81, 0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB, 0x8D, 0xAD])
def test_an_argument_is_not_taken_for_a_command(command):
    oled = cleared("sh1106" if command == 0xAD else "ssd1309", [*ON, command, 0xAE])
    assert oled.is_switched_on
    oled.command([0xAE])
    assert not oled.is_switched_on


def test_an_oled_that_has_been_started_shows_noise_until_it_is_drawn_or_reset():
    oled = FakeOled("ssd1306")
    oled.command([*bytes.fromhex(START_UPS["ssd1306"]), *ON, 0x81, 51])
    assert 3500 < len(lit(oled)) < 4700 and oled.brightness == 0.2
    oled.reset()
    oled.command(ON)
    assert (lit(oled), oled.contrast) == ([], 0x7F)


@pytest.mark.parametrize("wrong", ["41", "A5", "A81F", "D301", "DA02", "8D10"])
def test_a_setting_that_is_meant_for_other_glass_gives_no_picture(wrong):
    oled = cleared("ssd1306", [*ON, 0xA7])
    assert oled.image().getbbox()
    oled.command(bytes.fromhex(wrong))
    assert not oled.image().getbbox()


def test_inverting_lights_every_dark_pixel_until_it_is_undone():
    assert len(lit(cleared(commands=[*ON, 0xA7]))) == 128 * 64
    assert lit(cleared(commands=[*ON, 0xA7, 0xA6])) == []


def send(lcd, *messages):
    for command, *data in messages:
        lcd.command([command])
        if data:
            lcd.data(data)
    return lcd


def set_up_lcd():
    return send(FakeLcd(), *map(bytes.fromhex, LCD_SETTINGS.split()))


@pytest.mark.parametrize(
    ("commands", "is_on"),
    [
        ("21 11 29", True),
        ("21 11", False),
        ("21 29", False),
        ("11 29", False),
        ("21 11 29 28", False),
        ("21 11 29 10", False),
        ("01 21 11 29", False),
        ("21 11 29 D0A4", False),
    ],
)
def test_the_lcd_shows_only_when_set_up_awake_and_switched_on(commands, is_on):
    lcd = send(set_up_lcd(), *map(bytes.fromhex, commands.split()))
    assert (lcd.is_on, bool(lcd.image().getbbox()), lcd.brightness) == (is_on, is_on, 1)


@pytest.mark.parametrize(
    ("setup", "pixel", "place", "colour"),
    [
        ([[0x21]], [8, 16, 24], (3, 7), (8, 16, 24)),
        ([[0x21], [0x20]], [8, 16, 24], (3, 7), (247, 239, 231)),
        ([[0x21], [0x3A, 0x55]], [0xF8, 0], (3, 7), (255, 0, 0)),
        ([[0x21], [0x36, 0x70]], [8, 16, 24], (232, 3), (8, 16, 24)),
    ],
)
def test_an_lcd_pixel_follows_its_window_format_and_scan_order(setup, pixel, place, colour):
    window = [0x2A, 0, 3, 0, 3], [0x2B, 0, 7, 0, 7]
    lcd = send(set_up_lcd(), [0x11], [0x29], *setup, *window, [0x2C, *pixel])
    assert lcd.image().getpixel(place) == colour


def test_the_lcd_s_first_window_is_the_whole_glass():
    lcd = send(set_up_lcd(), [0x11], [0x29], [0x21], [0x2C, *bytes(3 * 240 * 240)])
    assert lcd.image().getbbox() is None


def test_i2c_counts_and_times_every_byte_and_reads_whether_the_panel_is_off():
    bus = FakeI2c(FakeOled("ssd1309"), set(), clock := VirtualClock(), 0x3C)
    assert (bus.read_byte_data(0x3C, 0), bus.bytes_sent, clock.now()) == (0x40, 4, 0)
    bus.is_timed = True
    bus.write_i2c_block_data(0x3C, 0, ON * 30)
    assert (bus.bytes_sent, clock.now(), bus.read_byte_data(0x3C, 0)) == (36, 0.00072, 0)
    with pytest.raises(ValueError, match="32 bytes"):
        bus.write_i2c_block_data(0x3C, 0, ON * 33)


def test_spi_is_timed_has_a_limit_and_gives_no_error_without_a_panel():
    oled = FakeOled("ssd1309")
    clock = VirtualClock()
    bus = FakeSpi(oled, {Fault.OLED_MISSING}, clock, lambda: False)
    bus.is_timed = True
    bus.max_speed_hz = 8_000_000
    bus.open(0, 0)
    bus.writebytes(ON * 4096)
    assert (bus.bytes_sent, clock.now(), oled.is_switched_on) == (4096, 0.004096, False)
    with pytest.raises(OverflowError):
        bus.writebytes(ON * 4097)
    bus.close()
    with pytest.raises(OSError, match="Bad file descriptor"):
        bus.writebytes(ON)


@pytest.mark.parametrize(("hertz", "is_heard"), [(4_000_000, True), (8_000_000, False)])
def test_a_controller_hears_nothing_that_is_clocked_too_fast(hertz, is_heard):
    oled = FakeOled("sh1106")
    bus = FakeSpi(oled, set(), VirtualClock(), lambda: False)
    bus.open(0, 0)
    bus.max_speed_hz = hertz
    bus.writebytes(ON)
    assert oled.is_switched_on == is_heard

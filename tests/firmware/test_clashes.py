"""Which of the owner's lines in config.txt get a warning."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from ekbox.config.builds import BUILDS
from ekbox.config.settings import DisplaySettings, Pins, Settings, SoundSettings
from ekbox.sdcard import boot_files, clashes

DEFAULT = Settings()
AMPLIFIER = Settings(sound=SoundSettings(amplifier=True))
SPI_OLED = Settings(display=DisplaySettings(bus="spi"))
PIRATE = BUILDS["pirate-audio"].settings
BONNET = BUILDS["oled-bonnet"].settings
NO_AUDIO = "dtoverlay=vc4-kms-v3d,noaudio"


def next_on(pin, settings=DEFAULT):
    return replace(settings, pins=Pins(next=pin))


def warnings(text, settings=DEFAULT, *, below="", boot=Path("no card")):
    config = boot_files.with_block(text.encode(), settings) + below.encode()
    return clashes.find(boot, config, settings)


@pytest.mark.parametrize(
    ("text", "settings", "pins"),
    [
        ("dtoverlay=rotary-encoder,pin_a=4,pin_b=17", DEFAULT, [17]),
        ("dtoverlay=rotary-encoder", DEFAULT, [17]),
        ("dtoverlay=never-heard-of,dc_pin=27,resetgpio=22,speed=17", DEFAULT, [27, 22]),
        ("dtoverlay=mcp2515-can0:interrupt=23", DEFAULT, [23]),
        ("dtoverlay=gpio-ir\ndtparam=gpio_pin=17", DEFAULT, [17]),
        ("dtparam=act_led_gpio=27", DEFAULT, [27]),
        ("dtoverlay=i2c-gpio", DEFAULT, [23]),
        ("dtoverlay=audremap", DEFAULT, [12]),
        ("dtoverlay=audremap,pins_12_13", DEFAULT, [12]),
        ("dtoverlay=audremap,pins_18_19", AMPLIFIER, [18, 19]),
        ("dtoverlay=spi1-2cs", DEFAULT, [17]),
        ("dtparam=spi=on", next_on(9), [9]),
        ("dtparam=audio=on,i2s", next_on(20), [20]),
        ("dtparam=i2c=on", next_on(3, SPI_OLED), [3]),
        ("dtoverlay=hifiberry-dacplus", next_on(19), [19]),
        ("enable_uart=1", next_on(14), [14]),
        ("[pi4]\n  dtoverlay=gpio-fan  # hot\r\n", DEFAULT, [12]),
    ],
)
def test_a_line_that_takes_a_pin_is_named(text, settings, pins):
    found = warnings(text, settings)
    line = text.strip().splitlines()[-1].partition("#")[0].strip()
    assert [warning.partition(", which")[0] for warning in found] == [
        f'config.txt: "{line}" takes GPIO {pin}' for pin in pins
    ]


@pytest.mark.parametrize(
    ("text", "settings"),
    [
        ("dtparam=audio=on\ndtoverlay=vc4-kms-v3d,noaudio\n[cm5]\ndtoverlay=dwc2", next_on(19)),
        ("dtoverlay=gpio-shutdown\ndtparam=gpio_pin=26", DEFAULT),
        ("dtoverlay=gpio-key,gpio=5,gpio_pull=2,keycode=17", DEFAULT),
        ("dtoverlay=pwm,pin=18,func=2", DEFAULT),
        ("dtoverlay=i2c-gpio,i2c_gpio_sda=5,i2c_gpio_scl=6,i2c_gpio_delay_us=2", DEFAULT),
        ("dtoverlay=audremap,pins_18_19", DEFAULT),
        ("[none]\ndtoverlay=gpio-fan", DEFAULT),
        ("dtparam=spi=on\ndtparam=spi=off", next_on(9)),
        ("dtparam=spi=on", SPI_OLED),
        ("dtparam=i2c_arm=off", DEFAULT),
        ("dtparam=i2s=on\ndtoverlay=max98357a", AMPLIFIER),
        ("dtoverlay=hifiberry-dac", DEFAULT),
        ("gpio=17,27=ip,pu\ngpio=12=op,dl", DEFAULT),
        ("gpio=17=op\ngpio=17=ip\ngpio=12=op,dh", DEFAULT),
        ("gpio=13=op,dl\ngpio=25=op,dl\ngpio=9=a0", PIRATE),
        ("dtparam=spi=on\ndtoverlay=spi0-2cs\ndtoverlay=hifiberry-dac", PIRATE),
        ("dtoverlay=spi0-2cs,no_miso", next_on(9)),
        ("dtoverlay=spi0-1cs", SPI_OLED),
        ("dtoverlay=mcp251xfd,spi0-1,interrupt=26", SPI_OLED),
        ("dtoverlay=spi0-0cs", DEFAULT),
        (NO_AUDIO, PIRATE),
        (NO_AUDIO, replace(BONNET, tv=False)),
        (NO_AUDIO, replace(BONNET, sound=SoundSettings(device="USB"))),
        (NO_AUDIO, replace(BONNET, sound=SoundSettings(speaker=False))),
        ("dtparam=audio=off\ndtoverlay=vc4-kms-v3d,noaudio=off", BONNET),
    ],
)
def test_a_harmless_line_is_not(text, settings):
    assert warnings(text, settings) == []


@pytest.mark.parametrize("card", ["hifiberry-dac", "googlevoicehat-soundcard", "adau7002-simple"])
def test_a_second_i2s_card_is_named(card):
    [warning] = warnings(f"dtoverlay={card}", AMPLIFIER)
    assert card in warning
    assert "second sound card" in warning


def test_a_boards_own_pins_are_watched():
    assert "display.backlight_pin" in warnings("dtoverlay=pwm,pin=13", PIRATE)[0]
    assert (
        "GPIO 25, which is the amplifier's" in warnings("dtoverlay=gpio-ir,gpio_pin=25", PIRATE)[0]
    )
    assert "GPIO 10, which is the screen's" in warnings("dtoverlay=gpio-ir,gpio_pin=10", PIRATE)[0]
    assert "second sound card" in warnings("dtoverlay=max98357a", PIRATE)[0]


@pytest.mark.parametrize(
    ("line", "settings", "chip_select"),
    [
        ("dtoverlay=spi0-0cs", PIRATE, 1),
        ("dtoverlay=spi0-1cs", PIRATE, 1),
        ("dtoverlay=fbtft,spi0-1,st7789v", PIRATE, 1),
        ("dtoverlay=spi0-0cs", SPI_OLED, 0),
        ("dtoverlay=spi0-2cs,cs0_pin=26", SPI_OLED, 0),
    ],
)
def test_a_line_that_takes_the_screens_chip_select_is_named(line, settings, chip_select):
    expected = [f'config.txt: "{line}" takes away the screen\'s chip select, CE{chip_select}.']
    assert warnings(line, settings) == warnings("", settings, below=line) == expected


@pytest.mark.parametrize(
    ("line", "settings", "warning"),
    [
        ("dtparam=spi=off", PIRATE, "turns the screen's bus off again."),
        ("dtparam=i2c=off", DEFAULT, "turns the screen's bus off again."),
        ("gpio=5,23-26=op,dh", DEFAULT, "drives GPIO 23, which is pins.next."),
        ("gpio=12=op,dh", DEFAULT, 'undoes the box\'s "gpio=12=op,dl".'),
        ("gpio=25=op,dl", PIRATE, 'undoes the box\'s "gpio=25=op,dh".'),
    ],
)
def test_a_line_below_the_block_that_works_against_it_is_named(line, settings, warning):
    assert warnings("", settings, below=line) == [f'config.txt: "{line}" {warning}']


@pytest.mark.parametrize("text", [NO_AUDIO, "dtoverlay=vc4-kms-v3d\ndtparam=audio=off"])
@pytest.mark.parametrize("settings", [BONNET, Settings(sound=SoundSettings(device="HDMI"))])
def test_a_box_that_counts_on_the_tvs_sound_is_told_when_that_is_off(text, settings):
    [warning] = warnings(text, settings)
    assert f'"{text.splitlines()[-1]}" turns off the TV\'s sound' in warning


def test_the_installer_says_when_its_kernel_option_will_not_be_read(card):
    card.config.write_text("cmdline=mine.txt\n")
    assert 'Warning: config.txt: "cmdline=mine.txt" hides cmdline.txt' in card.install()


def test_includes_are_followed_once_even_in_a_circle(tmp_path):
    (tmp_path / "a").write_text("include b")
    (tmp_path / "b").write_text("dtoverlay=gpio-fan\ninclude a")
    found = warnings("include a\ninclude gone", boot=tmp_path)
    assert found == ['b: "dtoverlay=gpio-fan" takes GPIO 12, which is pins.buzzer.']


def test_the_installer_reads_an_included_file_from_the_card(card):
    card.config.write_text("include usercfg.txt\ninclude gone.txt\ninclude .\n")
    card.put("boot/firmware/usercfg.txt", "dtoverlay=gpio-shutdown\n")
    assert 'usercfg.txt: "dtoverlay=gpio-shutdown" takes GPIO 3' in card.install()


@pytest.mark.parametrize(
    ("line", "pins"),
    [
        ("dtoverlay=w1-gpio", [4]),
        ("dtoverlay=goodix", [4, 17]),
        ("dtoverlay=gpio-ir-tx", [18]),
        ("dtoverlay=gpio-key", [3]),
        ("dtoverlay=gpio-led", [19]),
        ("dtoverlay=gpio-poweroff", [26]),
        ("dtoverlay=i2c-gpio", [23, 24]),
        ("dtoverlay=pps-gpio", [18]),
        ("dtoverlay=pwm-2chan", [18, 19]),
        ("dtoverlay=rotary-encoder", [4, 17]),
        ("dtoverlay=spi0-1cs", [8, 9, 10, 11]),
        ("dtoverlay=spi1-3cs", range(16, 22)),
        ("dtoverlay=uart5", [12, 13]),
        ("dtoverlay=i2c6", [22, 23]),
        ("dtoverlay=vga666", range(2, 22)),
        ("dtoverlay=dpi24", range(28)),
        ("dtoverlay=audremap,pins_18_19=off", [12, 13]),
        ("enable_uart=1", [14, 15]),
        ("enable_uart=0", []),
        ("gpio=26=a5", []),
        ("dtoverlay=max98357a", [4, 18, 19, 20, 21]),
    ],
)
def test_a_line_is_blamed_for_the_pins_that_the_overlays_readme_gives_it_and_no_others(line, pins):
    named = set()
    for pin in range(29):
        found = (each for each in warnings(line, next_on(pin)) if line in each)
        named |= {int(number) for each in found for number in re.findall(r"GPIO (\d+)", each)}
    assert sorted(named) == list(pins)

"""Which of the owner's lines in config.txt get a warning."""

import re
from dataclasses import replace

import pytest

from ekbox.config.builds import BUILDS
from ekbox.config.settings import DisplaySettings, Pins, Settings, SoundSettings
from ekbox.sdcard import boot_files
from firmware.installer import clashes

DEFAULT = Settings()
AMPLIFIER = Settings(sound=SoundSettings(amplifier=True))
SPI_OLED = Settings(display=DisplaySettings(bus="spi"))


def next_on(pin, settings=DEFAULT):
    return replace(settings, pins=Pins(next=pin))


def warnings(text, settings=DEFAULT, **included):
    config = boot_files.with_block(text.encode(), settings)
    return clashes.find(config, lambda name: included.get(name, "").encode(), settings)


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
        ("gpio=5,21-23=op,dh", DEFAULT, [22, 23]),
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
    ],
)
def test_a_harmless_line_is_not(text, settings):
    assert warnings(text, settings) == []


@pytest.mark.parametrize("card", ["hifiberry-dac", "googlevoicehat-soundcard", "iqaudio-codec"])
def test_a_second_i2s_card_is_named(card):
    [warning] = warnings(f"dtoverlay={card}", AMPLIFIER)
    assert card in warning
    assert "second sound card" in warning


def test_a_boards_own_pins_are_watched():
    pirate = BUILDS["pirate-audio"].settings
    assert "display.backlight_pin" in warnings("dtoverlay=pwm,pin=13", pirate)[0]
    assert "second sound card" in warnings("dtoverlay=max98357a", pirate)[0]


def test_the_installer_says_when_its_kernel_option_will_not_be_read(card):
    card.config.write_text("cmdline=mine.txt\n")
    assert 'Warning: config.txt: "cmdline=mine.txt" hides cmdline.txt' in card.install()


def test_includes_are_followed_once_even_in_a_circle():
    found = warnings("include a\ninclude gone", a="include b", b="dtoverlay=gpio-fan\ninclude a")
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
        ("gpio=26=a5", [26]),
    ],
)
def test_a_line_is_blamed_for_the_pins_that_the_overlays_readme_gives_it_and_no_others(line, pins):
    named = (re.findall(r"GPIO (\d+)", " ".join(warnings(line, next_on(pin)))) for pin in range(29))
    assert sorted({int(pin) for found in named for pin in found}) == list(pins)

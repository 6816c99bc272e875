import subprocess
import sys
from pathlib import Path

import pytest

from ekbox.config.builds import boot_lines, printed_names
from ekbox.config.schema import parse
from ekbox.config.settings import ConfigError

NO_MISO = "dtoverlay=spi0-2cs,no_miso"


def read(text):
    return parse(text, Path("/boot"))


def test_the_pirate_audio_is_as_pimoroni_wires_it():
    settings = read("build: Pirate Audio")
    pins = settings.pins
    display = settings.display
    assert (pins.correct, pins.pass_, pins.misread, pins.next, pins.buzzer) == (6, 5, 16, 24, None)
    assert (display.chip_select, display.dc_pin, display.backlight_pin) == (1, 9, 13)
    assert display.reset_pin is None  # an OLED's would be 25, which switches the amplifier
    assert boot_lines(settings) == [
        "dtparam=spi=on",
        NO_MISO,
        "dtoverlay=hifiberry-dac",
        "gpio=25=op,dh",
    ]


@pytest.mark.parametrize(
    ("text", "is_written"),
    [
        ("display: {bus: spi, dc_pin: 9}", True),
        ("display: {bus: spi}", False),
        ("build: pirate-audio\ndisplay: {dc_pin: 4}", False),
        ("display: {bus: i2c}\npins: {next: 9}", False),  # the overlay would switch SPI on
    ],
)
def test_spi_gives_up_its_input_only_for_a_part_that_needs_the_pin(text, is_written):
    assert (NO_MISO in boot_lines(read(text))) == is_written


def test_keys_adjust_a_build_wherever_they_stand():
    settings = read("pins:\n  buzzer: 12\nsound:\n  amplifier: no\nbuild: pirate-audio")
    assert (settings.pins.correct, settings.pins.buzzer) == (6, 12)
    assert boot_lines(settings) == ["dtparam=spi=on", NO_MISO, "gpio=12=op,dl"]


def test_a_box_with_no_buzzer_frees_its_pin():
    assert read("pins:\n  buzzer: None\n  next: 12").pins.buzzer is None


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("build: pirate", 1, "most likely pirate-audio"),
        ("build: pirate-audio\npins:\n  buzzer: 25", 3, "taken by the I2S amplifier"),
        ("build: pirate-audio\npins:\n  next: 20", 3, "taken by the I2S amplifier"),
        ("build: pirate-audio\npins:\n  buzzer: 13", 3, "taken by display.backlight_pin"),
        ("build: pirate-audio\npins:\n  buzzer: 9", 3, "taken by display.dc_pin"),
        ("build: pirate-audio\ndisplay:\n  bus: i2c", 3, "only on SPI"),
        ("build: oled-hat\nsound:\n  amplifier: yes", 3, "GPIO 21, which is taken"),
        ("pins:\n  next: none", 2, "not a whole number"),
    ],
)
def test_parts_that_cannot_work_are_refused(text, line, words):
    with pytest.raises(ConfigError) as refusal:
        read(text)
    assert (refusal.value.line, words in str(refusal.value)) == (line, True), refusal.value


def test_the_installer_can_read_the_table_before_any_library_is_there():
    subprocess.run([sys.executable, "-S", "-c", "import ekbox.config.builds"], check=True)


@pytest.mark.parametrize(
    ("build", "pins"),
    [
        ("oled-bonnet", {"up": 17, "down": 22, "in": 4}),
        ("oled-hat", {"up": 6, "down": 19, "left": 5, "right": 26}),
    ],
)
def test_a_button_that_is_moved_on_the_stick_is_called_by_its_direction(build, pins):
    for way, pin in pins.items():
        names = printed_names(read(f"build: {build}\npins:\n  next: {pin}"))
        assert names["next"] == f"stick {way}"
    assert "next" not in printed_names(read(f"build: {build}\npins:\n  next: 12"))

"""The boot settings follow ekbox.yaml, and the flags edit ekbox.yaml."""

from pathlib import Path

import pytest
import yaml

from ekbox.config.settings import Pins

EXAMPLE = Path(__file__).resolve().parents[2] / "ekbox/config/example.yaml"
AMPLIFIER = {"amplifier": True, "device": "MAX98357A"}


def settings(card):
    return yaml.safe_load(card.settings.read_bytes())


def held_low(card):
    return [line for line in card.boot_lines() if line.startswith("gpio=")]


def test_a_new_box_gets_the_example_and_the_pin_maps_buzzer(card):
    card.install()
    assert card.settings.read_bytes() == EXAMPLE.read_bytes()
    assert held_low(card) == [f"gpio={Pins().buzzer}=op,dl"]


def test_a_moved_buzzer_is_followed(card):
    card.install()
    card.settings.write_bytes(b"\xef\xbb\xbfpins:\r\n  buzzer: 13\r\n")
    card.install()
    assert held_low(card) == ["gpio=13=op,dl"]
    assert card.settings.read_bytes() == b"\xef\xbb\xbfpins:\r\n  buzzer: 13\r\n"


def test_the_flags_are_remembered(card):
    card.install("--spi", "--amplifier")
    assert settings(card) == {"display": {"bus": "spi"}, "sound": AMPLIFIER}
    assert {"dtparam=spi=on", "dtoverlay=max98357a,no-sdmode"} <= set(card.boot_lines())
    assert "dtparam=i2c_arm=on" not in card.boot_lines()
    before = card.snapshot()
    card.install()
    assert card.snapshot() == before


def test_the_daemon_reads_the_flags_as_the_installer_meant_them(card):
    card.install("--spi", "--amplifier")
    boot = card.boot_lines()
    card.settings.write_bytes(card.settings.read_bytes() + b"# edited, so the daemon is asked\n")
    card.install()
    assert card.boot_lines() == boot


def test_the_flags_fill_in_the_examples_own_lines(card):
    card.install("--spi", "--amplifier")
    assert len(card.settings.read_bytes().splitlines()) == len(EXAMPLE.read_bytes().splitlines())


def test_editing_the_file_takes_a_flag_back(card):
    card.install("--spi", "--amplifier")
    card.settings.write_text("display:\n  bus: i2c\n")
    card.install()
    assert "dtparam=i2c_arm=on" in card.boot_lines()
    assert not [line for line in card.boot_lines() if "spi" in line or "max98357a" in line]


@pytest.mark.parametrize(
    "text",
    [
        "display:\n  driver: sh1106\nsound:\n  volume: 50\n",
        "display:\n    bus: i2c  # for now\n    driver: sh1106\n\nsound:\n    volume: 50",
        "\ufeffdisplay:\r\n  driver: sh1106\r\nsound: # मेरा\r\n  volume: 50\r\n  device: HDMI\r\n",
        "# display:\n#   bus: i2c\nsound:\n  volume: 50\ndisplay:\n  driver: sh1106\n",
    ],
)
def test_the_flags_keep_the_owners_settings(card, text):
    card.settings.write_bytes(text.encode())
    card.install("--spi", "--amplifier")
    assert settings(card) == {
        "display": {"bus": "spi", "driver": "sh1106"},
        "sound": AMPLIFIER | {"volume": 50},
    }
    card.install("--uninstall")
    assert card.settings.read_bytes() == text.encode()


def test_a_file_that_a_flag_cannot_edit_is_left_to_the_owner(card):
    card.settings.write_text("display: {driver: sh1106}\n")
    assert "Set display.bus" in card.refused("--spi")


def test_a_flag_that_takes_a_buttons_pin_is_refused(card):
    card.settings.write_text("pins:\n  correct: 18\n")
    assert "18" in card.refused("--amplifier")


def test_a_bad_setting_is_named(card):
    card.settings.write_text("turn_seconds: soon\n")
    message = card.refused()
    assert "turn_seconds" in message
    assert "/boot/firmware/ekbox.yaml" in message

"""The boot settings follow ekbox.yaml, and the flags edit ekbox.yaml."""

import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
import yaml

from ekbox.config.loading import read
from ekbox.config.settings import Pins, Settings
from ekbox.sdcard import parts

CHECKOUT = Path(__file__).resolve().parents[2]
EXAMPLE = CHECKOUT / "ekbox/config/example.yaml"
AMPLIFIER = {"amplifier": True}


def settings(card):
    return yaml.safe_load(card.settings.read_bytes())


def held_pins(card):
    return [line for line in card.boot_lines() if line.startswith("gpio=")]


def test_a_new_box_gets_the_example_and_the_pin_maps_buzzer(card):
    card.install()
    assert card.settings.read_bytes() == EXAMPLE.read_bytes()
    assert held_pins(card) == [f"gpio={Pins().buzzer}=op,dl"]


def test_a_moved_buzzer_is_followed(card):
    card.install()
    card.settings.write_bytes(b"\xef\xbb\xbfpins:\r\n  buzzer: 13\r\n")
    card.install()
    assert held_pins(card) == ["gpio=13=op,dl"]
    assert card.settings.read_bytes() == b"\xef\xbb\xbfpins:\r\n  buzzer: 13\r\n"


def test_the_flags_are_remembered(card):
    card.install("--spi", "--amplifier")
    assert settings(card) == {"display": {"bus": "spi"}, "sound": AMPLIFIER}
    assert {"dtparam=spi=on", "dtoverlay=max98357a,no-sdmode"} <= set(card.boot_lines())
    assert "dtparam=i2c_arm=on" not in card.boot_lines()
    before = card.snapshot()
    card.install()
    assert card.snapshot() == before


def test_the_flags_fill_in_the_examples_own_lines(card):
    card.install("--spi", "--amplifier")
    assert len(card.settings.read_bytes().splitlines()) == len(EXAMPLE.read_bytes().splitlines())


def test_editing_the_file_takes_a_flag_back(card):
    card.install("--spi", "--amplifier")
    card.settings.write_text("display:\n  bus: i2c\n")
    card.install()
    assert "dtparam=i2c_arm=on" in card.boot_lines()
    assert not [line for line in card.boot_lines() if "spi" in line or "max98357a" in line]


def test_the_flags_keep_the_owners_settings_and_uninstalling_puts_them_back(card):
    text = "\ufeffdisplay:\r\n  driver: sh1106\r\nsound: # मेरा\r\n  volume: 50\r\n  device: HDMI"
    card.settings.write_bytes(text.encode())
    card.install("--spi", "--amplifier")
    got = read(card.settings).settings
    assert (got.display.bus, got.display.driver) == ("spi", "sh1106")
    assert (got.sound.amplifier, got.sound.device, got.sound.volume) == (True, None, 50)
    card.install("--uninstall")
    assert card.settings.read_bytes() == text.encode()


def test_a_build_brings_its_boot_lines_and_takes_the_last_ones_away(card):
    card.config.write_text("dtoverlay=hifiberry-dac\ngpio=25=op,dh\n")
    assert "Warning" not in card.install("--build", "pirate-audio")
    assert card.boot_lines()[-4:] == [
        "dtparam=spi=on",
        "dtoverlay=spi0-2cs,no_miso",
        "dtoverlay=hifiberry-dac",
        "gpio=25=op,dh",
    ]
    card.config.write_text(card.config.read_text().split("\n", 2)[2])
    card.install("--build", "oled-bonnet")
    assert card.boot_lines()[2:] == ["dtparam=i2c_arm=on", "dtparam=i2c_arm_baudrate=400000"]


def test_a_buzzer_that_sounds_on_low_is_held_high(card):
    card.install("--buzzer-low")
    card.install("--buzzer-active")
    assert settings(card) == {"buzzer": {"kind": "active", "sounds_on": "low"}}
    assert held_pins(card) == [f"gpio={Pins().buzzer}=op,dh,pu"]


@pytest.fixture
def bare_install(card, tmp_path):
    """Runs a copy of the checkout, with no .venv, on a Python that has only the named modules."""
    checkout = tmp_path / "checkout"
    libraries = tmp_path / "libraries"
    for folder in ("firmware", "ekbox"):
        shutil.copytree(CHECKOUT / folder, checkout / folder)
    shutil.copy(CHECKOUT / "ekbox/terms.py", checkout / "ekbox")
    libraries.mkdir()

    def attempt(modules, *flags):
        for module in modules:
            (libraries / module).symlink_to(Path(find_spec(module).origin).parent)
        for compiled in Path(yaml.__file__).parents[1].glob("*__mypyc*"):
            shutil.copy(compiled, libraries)  # charset_normalizer's lies beside its package
        return subprocess.run(
            [sys.executable, "-S", "-m", "installer", "--root", card.root, *flags],
            env={"PYTHONPATH": f"{checkout}/firmware:{checkout}:{libraries}"},
            cwd=tmp_path,
            capture_output=True,
            text=True,
        )

    return attempt


def test_a_new_file_needs_no_library_and_means_what_it_would_with_one(card, bare_install):
    assert bare_install([], "--build", "pirate-audio", "--upside-down").stderr == ""
    assert settings(card) == {"build": "pirate-audio", "display": {"rotation": 180}}
    assert "No file needs changing" in card.install()


def test_an_edited_file_needs_only_the_config_readers_libraries(card, bare_install):
    card.settings.write_text("pins:\n  buzzer: 13\n")
    refusal = bare_install([]).stderr
    assert "make .venv/ready" in refusal
    assert "Traceback" not in refusal
    assert bare_install(["yaml", "charset_normalizer"]).stderr == ""
    assert held_pins(card) == ["gpio=13=op,dl"]


@pytest.mark.parametrize("edit", [b"", b"\ttv: no\n", b"tv: no\n"])
def test_without_the_libraries_only_the_untouched_example_is_taken_as_read(monkeypatch, edit):
    """Anything else would have its settings ignored, and be written over."""
    example = parts.settle(None, parts.Request(), Path("ekbox.yaml"))[0]
    monkeypatch.delattr("ekbox.config.schema")
    monkeypatch.setitem(sys.modules, "ekbox.config.schema", None)
    assert parts.settle(example, parts.Request(), Path("ekbox.yaml"))[1] == Settings()
    with pytest.raises(ModuleNotFoundError):
        parts.settle(edit and edit + example, parts.Request(), Path("ekbox.yaml"))


def test_a_flag_that_takes_a_buttons_pin_is_refused(card):
    card.settings.write_text("pins:\n  correct: 18\n")
    assert "18" in card.refused("--amplifier")


def test_a_bad_setting_is_named(card):
    card.settings.write_text("turn_seconds: soon\n")
    message = card.refused()
    assert "turn_seconds" in message
    assert "/boot/firmware/ekbox.yaml" in message

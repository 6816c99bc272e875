"""config.txt as owners really have it."""

import pytest

from ekbox.config.settings import Pins

BUZZER_LOW = f"gpio={Pins().buzzer}=op,dl"
NEEDED = {
    "dtparam=i2c_arm=on",
    "dtparam=i2c_arm_baudrate=400000",
    "dtparam=strict_gpiod",
    BUZZER_LOW,
}
STOCK = b"""\
# For more options see the documentation
#dtparam=i2c_arm=on
#dtparam=spi=on
dtparam=audio=on
camera_auto_detect=1
dtoverlay=vc4-kms-v3d
arm_64bit=1

[cm4]
otg_mode=1

[cm5]
dtoverlay=dwc2,dr_mode=host

[all]
"""
FILES = {
    "stock": STOCK,
    "empty": b"",
    "no final newline": STOCK + b"gpu_mem=16",
    "ends in a comment with no newline": STOCK + b"# the end",
    "ends under a model's filter": STOCK + b"[pi4]\narm_boost=1\n",
    "ends under [none]": STOCK + b"[none]\ngpu_mem=16\n",
    "saved on Windows": STOCK.replace(b"\n", b"\r\n"),
    "saved by Notepad with a BOM": b"\xef\xbb\xbf" + STOCK.replace(b"\n", b"\r\n").rstrip(),
    "mixed line endings": STOCK + b"gpu_mem=16\r\nboot_delay=1\n",
    "a Latin-1 comment": STOCK + b"# L\xfcfter \x85\n",
    "a UTF-8 comment": STOCK + "# मेरा डिब्बा\n".encode(),
    "I2C on from raspi-config": STOCK.replace(b"#dtparam=i2c", b"dtparam=i2c"),
    "I2C off and slow": STOCK + b"dtparam=i2c_arm=off,i2c_arm_baudrate=10000\n",
    "includes another file": STOCK + b"include extra.txt\n",
    "blank lines at the end": STOCK + b"\n\n \n",
}


@pytest.mark.parametrize("original", FILES.values(), ids=FILES)
def test_the_settings_have_the_last_word_and_come_out_cleanly(card, original):
    card.config.write_bytes(original)
    card.install()
    installed = card.config.read_bytes()
    assert installed.startswith(original)
    assert set(card.boot_lines()[-5:]) >= NEEDED
    card.install()
    assert card.config.read_bytes() == installed
    card.install("--uninstall")
    assert card.config.read_bytes() == original


def test_a_windows_file_keeps_its_line_endings(card):
    card.config.write_bytes(FILES["saved on Windows"])
    card.install()
    assert b"\n" not in card.config.read_bytes().replace(b"\r\n", b"")


def test_the_block_is_found_after_an_editor_changed_the_line_endings(card):
    card.config.write_bytes(STOCK)
    card.install()
    card.config.write_bytes(card.config.read_bytes().replace(b"\n", b"\r\n"))
    card.install()
    assert card.boot_lines().count(BUZZER_LOW) == 1
    card.install("--uninstall")
    assert card.config.read_bytes() == FILES["saved on Windows"]


def test_the_bus_setting_escapes_an_overlay_but_lets_a_hat_load(card):
    card.config.write_bytes(b"")
    card.install()
    lines = card.boot_lines()
    assert lines[0].startswith("dtparam=")
    assert lines.index("dtoverlay=") < lines.index("dtparam=i2c_arm=on")


@pytest.mark.parametrize(
    ("original", "expected"),
    [
        (b"arm_64bit=1\n", b"arm_64bit=1\ngpu_mem=16\n"),
        (b"arm_64bit=1", b"arm_64bit=1\ngpu_mem=16\n"),
        (b"[pi4]\narm_boost=1\n", b"[pi4]\narm_boost=1\n[all]\ngpu_mem=16\n"),
    ],
)
def test_lines_added_since_keep_their_meaning(card, original, expected):
    card.config.write_bytes(original)
    card.install()
    card.config.write_bytes(card.config.read_bytes() + b"gpu_mem=16\n")
    card.install("--spi")
    assert card.boot_lines()[-1] == "gpu_mem=16"
    card.install("--uninstall")
    assert card.config.read_bytes() == expected


@pytest.mark.parametrize("flags", [(), ("--uninstall",)])
def test_half_a_block_is_refused(card, flags):
    card.install()
    card.config.write_text(card.config.read_text().replace("# ekbox end", "gpu_mem=16"))
    assert "# ekbox end" in card.refused(*flags)


def test_utf_16_is_refused(card):
    card.config.write_text("arm_64bit=1\n", encoding="utf-16")
    assert "UTF-16" in card.refused()


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        ("dtoverlay=gpio-shutdown", "GPIO 3"),
        ("dtoverlay=gpio-shutdown,gpio_pin=17", "pins.correct"),
        ("dtoverlay=gpio-fan,temp=60000", "pins.buzzer"),
        ("dtparam=audio=on,i2c_arm=off", "off again"),
        ("dtoverlay=gpio-shutdown,gpio_pin=26", None),
        ("#dtoverlay=gpio-shutdown", None),
        ("dtparam=i2c_arm_baudrate=100000", None),
    ],
)
def test_lines_that_work_against_the_box_are_named(card, line, warning):
    card.install()
    card.config.write_text(f"{card.config.read_text()}{line}\n")
    said = card.install()
    if warning:
        assert line in said
        assert warning in said
    else:
        assert "Warning" not in said

"""The installer's block in config.txt. The owner's own lines are never edited."""

import re
from collections.abc import Iterator

from . import InstallError
from .wiring import Wiring

BEGIN = "# ekbox begin: install.sh rewrites this block; put your own lines after it"
END = "# ekbox end"

# The line break before the block is the installer's too, so that a file which had no final
# one comes back without it.
_BLOCK = re.compile(
    r"(?:\r?\n|\A(?:\xef\xbb\xbf)?)[ \t]*# ekbox begin.*?^[ \t]*# ekbox end[^\n]*\n?",
    re.DOTALL | re.MULTILINE,
)
_MARKER = re.compile(r"^(?:\xef\xbb\xbf)?[ \t]*# ekbox (begin|end)", re.MULTILINE)

# The pins that common overlays take, and the parameter that moves each.
_OVERLAY_PINS = {
    "gpio-shutdown": ("gpio_pin", "3"),
    "gpio-poweroff": ("gpiopin", "26"),
    "gpio-fan": ("gpiopin", "12"),
    "gpio-ir": ("gpio_pin", "18"),
    "gpio-ir-tx": ("gpio_pin", "18"),
    "w1-gpio": ("gpiopin", "4"),
    "pwm": ("pin", "18"),
}


def with_block(content: bytes, wiring: Wiring) -> bytes:
    before, after = _split(content)
    newline = "\r\n" if b"\r\n" in content else "\n"
    block = newline.join(["", BEGIN, *settings(wiring), END, ""])
    return (before + block + after).encode("latin-1")


def without_block(content: bytes) -> bytes:
    before, after = _split(content)
    newline = "\r\n" if b"\r\n" in content else "\n"
    if after and before and not before.endswith("\n"):
        before += newline
    filters = [line for line in _active_lines(before) if line.startswith("[")]
    if filters and filters[-1] != "[all]" and next(_active_lines(after), "[all]") != "[all]":
        # Lines added below the block relied on its [all].
        before += "[all]" + newline
    return (before + after).encode("latin-1")


def clashes(content: bytes, wiring: Wiring) -> list[str]:
    """Warnings about the owner's lines that work against the box."""
    before, after = _split(content)
    warnings = []
    for line in _active_lines(before + "\n" + after):
        pin = _overlay_pin(line)
        if pin in wiring.pins:
            warnings.append(f'config.txt: "{line}" takes GPIO {pin}, which is {wiring.pins[pin]}.')
    bus = "spi" if wiring.spi else "i2c(_arm|1)?"
    for line in _active_lines(after):
        if re.match(rf"dtparam=(.*,)?{bus}=(off|no|false|0)\b", line):
            warnings.append(f'config.txt: "{line}" turns the OLED\'s bus off again.')
    return warnings


def settings(wiring: Wiring) -> list[str]:
    # A bare dtoverlay= ends the last overlay's hold on the dtparam lines. It comes second
    # because, before any dtparam, it would also keep a HAT's overlay from loading.
    lines = ["[all]", "dtparam=strict_gpiod", "dtoverlay="]
    if wiring.spi:
        lines.append("dtparam=spi=on")
    else:
        lines += ["dtparam=i2c_arm=on", "dtparam=i2c_arm_baudrate=400000"]
    lines.append(f"gpio={wiring.buzzer}=op,dl")
    if wiring.amplifier:
        lines.append("dtoverlay=max98357a,no-sdmode")
    return lines


def _split(content: bytes) -> tuple[str, str]:
    """The text before and after the block. Latin-1 carries any bytes through unchanged."""
    if b"\0" in content:
        raise InstallError("config.txt is not plain text (UTF-16?). Save it as UTF-8.")
    text = content.decode("latin-1")
    markers = _MARKER.findall(text)
    if not markers:
        return text, ""
    block = _BLOCK.search(text)
    if markers != ["begin", "end"] or block is None:
        raise InstallError(
            'config.txt should have one "# ekbox begin" line and one "# ekbox end" line after it. '
            "Delete what is left of that block, and run this again."
        )
    return text[: block.start()], text[block.end() :]


def _active_lines(text: str) -> Iterator[str]:
    for line in text.removeprefix("\xef\xbb\xbf").split("\n"):
        if setting := line.partition("#")[0].strip():
            yield setting


def _overlay_pin(line: str) -> int | None:
    overlay = re.match(r"dtoverlay=([\w-]+)", line)
    if overlay is None or overlay[1] not in _OVERLAY_PINS:
        return None
    parameter, default = _OVERLAY_PINS[overlay[1]]
    moved = re.search(rf"[,:]{parameter}=(\d+)", line)
    return int(moved[1] if moved else default)

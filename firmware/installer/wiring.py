"""How this box is wired. ekbox.yaml is the one record of that; the flags only edit it."""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

from ekbox.config.settings import I2C_PINS, I2S_PINS, SPI_PINS, SPI_RESET_PIN, Settings, as_keys

from . import CHECKOUT, InstallError

SETTINGS = "/boot/firmware/ekbox.yaml"
EXAMPLE = CHECKOUT / "ekbox/config/example.yaml"
_AMPLIFIER_CARD = "MAX98357A"


@dataclass(frozen=True)
class Wiring:
    buzzer: int
    spi: bool
    amplifier: bool
    pins: dict[int, str]  # every pin in use, and what for


Reader = Callable[[bytes], Wiring]


def settle(content: bytes, read: Reader, *, spi: bool, amplifier: bool) -> tuple[bytes, Wiring]:
    """ekbox.yaml with the flags written into it, and the wiring that it then describes."""
    wiring = read(content)
    edited = _with_flags(content, spi and not wiring.spi, amplifier and not wiring.amplifier)
    if edited == content:
        return content, wiring
    try:
        return edited, read(edited)
    except InstallError as error:
        raise InstallError(
            f"The flags do not fit into {SETTINGS} as it is. Set display.bus or sound.amplifier "
            f"there yourself, and run this again without them.\n{error}"
        ) from error


def read_with(ekbox: Sequence[str], content: bytes) -> Wiring:
    """Ask the daemon itself, so that the two cannot read the file differently."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "ekbox.yaml")
        copy.write_bytes(content)
        answer = subprocess.run([*ekbox, "check-config", copy], capture_output=True, text=True)
    if answer.returncode != 0:
        reason = answer.stderr.replace(str(copy), SETTINGS).strip()
        raise InstallError(f"ekbox could not read its settings:\n{reason}")
    return _wiring(json.loads(answer.stdout))


def read_uninstalled(content: bytes) -> Wiring:
    """For --root and --dry-run, which build no daemon to ask."""
    for spi, amplifier in product((False, True), repeat=2):
        if content == _with_flags(EXAMPLE.read_bytes(), spi, amplifier):
            # A fresh card may have no PyYAML, and an unedited file needs none.
            defaults = as_keys(Settings())
            defaults["display"]["bus"] = "spi" if spi else "i2c"
            defaults["sound"]["amplifier"] = amplifier
            return _wiring(defaults)
    start = (
        f"import sys; sys.path[0] = {str(CHECKOUT)!r}; import ekbox.cli as c; sys.exit(c.main())"
    )
    return read_with([_python_with_yaml(), "-B", "-c", start], content)


def _python_with_yaml() -> str:
    others = (CHECKOUT / ".venv/bin/python", "/opt/ekbox/current/bin/python", "/usr/bin/python3")
    for python in (sys.executable, *map(str, others)):
        probe = [python, "-B", "-c", "import yaml"]
        if Path(python).exists() and subprocess.run(probe, capture_output=True).returncode == 0:
            return python
    raise InstallError(f"Reading an edited {SETTINGS} needs PyYAML: apt install python3-yaml")


def _wiring(settings: dict[str, Any]) -> Wiring:
    display = settings["display"]
    spi = display["bus"] == "spi"
    amplifier = settings["sound"]["amplifier"]
    pins = {pin: f"pins.{name}" for name, pin in settings["pins"].items()}
    if spi:
        oled = [*SPI_PINS, display["dc_pin"], display["reset_pin"] or SPI_RESET_PIN]
    else:
        oled = [*I2C_PINS, display["reset_pin"]]
    pins |= {pin: "the OLED's" for pin in oled if pin is not None}
    if amplifier:
        pins |= dict.fromkeys(I2S_PINS, "the amplifier's")
    return Wiring(settings["pins"]["buzzer"], spi, amplifier, pins)


def _with_flags(content: bytes, spi: bool, amplifier: bool) -> bytes:
    if not (spi or amplifier):
        return content
    if b"\0" in content:
        raise InstallError(f"{SETTINGS} is UTF-16. Save it as UTF-8 for the flags to edit it.")
    text = content.removeprefix(b"\xef\xbb\xbf").decode("latin-1")
    newline = "\r\n" if "\r\n" in text else "\n"
    lines = text.removesuffix(newline).split(newline)
    if spi:
        _set(lines, "display", "bus", "spi")
    if amplifier:
        _set(lines, "sound", "device", _AMPLIFIER_CARD)
        _set(lines, "sound", "amplifier", "true")
    return (newline.join(lines) + newline).encode("latin-1")


def _set(lines: list[str], section: str, key: str, value: str) -> None:
    """Set one key as a person would: where it stands, or where its example stands."""
    everywhere = range(len(lines))
    header = _find(lines, everywhere, rf"{section}:")
    if header is None:
        header = _find(lines, everywhere, rf"# ?{section}:\s*(#|$)")
        if header is None:
            header = len(lines)
            lines.append("")
        lines[header] = f"{section}:"
    end = _find(lines, range(header + 1, len(lines)), r"\w|# ?\w+:\s*$") or len(lines)
    body = range(header + 1, _find(lines, range(header + 1, len(lines)), r"\w") or len(lines))
    sibling = _find(lines, body, r" +\w")
    indent = 2 if sibling is None else len(lines[sibling]) - len(lines[sibling].lstrip())
    at = _find(lines, body, rf" +{key}:") or _find(lines, range(header + 1, end), rf" *# *{key}:")
    setting = f"{' ' * indent}{key}: {value}"
    if at is None:
        lines.insert(header + 1, setting)
    else:
        remark = re.search(r"\s+#.*", lines[at].partition(":")[2])
        lines[at] = setting + (remark[0] if remark else "")


def _find(lines: list[str], within: range, pattern: str) -> int | None:
    return next((number for number in within if re.match(pattern, lines[number])), None)

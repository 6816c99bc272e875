"""Reads the box's report from the end of its log, for the owner and for a bug report.

firmware/installer/report.py writes the report.
"""

import platform
import re
from pathlib import Path

from ekbox import __version__
from ekbox.sdcard import parts, start

ALL_WELL = "no fault was found."
FAULTY = "something is wrong."

_ENTRY = re.compile(r"^\* ", re.MULTILINE)
_QUOTATION = re.compile(r"""(?<!\w)(['"])(?!/).*\1(?!\w)""")
# These quote a module or an attribute, which a maintainer needs to see.
_QUOTES_ONLY_CODE = ("ModuleNotFoundError", "ImportError", "AttributeError", "NameError")


def for_owner(boot: Path) -> str:
    """What the card's log says of the box's last start, or nothing if it does not say."""
    entries = _entries(boot / start.LOG)
    installs = [each for each in entries if each.startswith((start.INSTALLED, start.NOT_INSTALLED))]
    reports = [entry for entry in entries if entry.startswith(start.REPORT)]
    shown = reports[-1:]
    if installs and installs[-1].startswith(start.NOT_INSTALLED):
        headline = "The box has a fault: its last install failed."
        shown.insert(0, without_names(installs[-1]))
    elif not reports:
        return ""
    elif reports[-1].startswith(start.REPORT + ALL_WELL):
        headline = "The box found no fault at its last start."
    else:
        headline = "The box has a fault. It is marked FAULT below, with the next thing to try."
    laptop = f"ekbox {__version__}, Python {platform.python_version()}, {platform.platform()}"
    lines = [
        headline,
        "For a bug report, copy what is between the two lines. People's names are left out.",
        "-" * 40,
        *shown,
        f"Read by {laptop}",
        "-" * 40,
    ]
    return "\n".join(lines)


def without_names(output: str) -> str:
    """Take out of a program's output the places where a person's name can be.

    A mistake in the settings quotes the file, and an exception quotes the value that it met.
    """
    kept = []
    for line in output.splitlines():
        before, is_mistake, _ = line.partition(f"{parts.SETTINGS_NAME}: ")
        if is_mistake:
            kept.append(f"{before}{parts.SETTINGS_NAME} needs a look.")
        elif line.startswith(_QUOTES_ONLY_CODE) or "config.txt: " in line:
            kept.append(line)
        else:
            kept.append(_QUOTATION.sub("'...'", line))
    return "\n".join(kept)


def _entries(log: Path) -> list[str]:
    try:
        with log.open(encoding="utf-8-sig", errors="replace") as file:
            # An editor may have made the file somewhat longer than the box leaves it.
            text = file.read(2 * start.MAX_LOG_BYTES)
    except OSError:
        return []
    # A power cut can leave any bytes in the file, and a terminal would obey some of them.
    printable = "".join(letter for letter in text if letter.isprintable() or letter == "\n")
    return [entry.strip() for entry in _ENTRY.split(printable)]

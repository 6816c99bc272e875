"""Real lgpio with no Pi: builds the stand-in chip, and works it from the process that has it."""

import ctypes
import os
import subprocess
from pathlib import Path
from typing import Any

from ekbox.hardware.mock.pins import ZERO_2_W

CHIP = 15
MOST_CHANGES = 1 << 16


def environment_with_chip(scratch: Path) -> dict[str, str]:
    library = scratch / "chip.so"
    source = Path(__file__).with_suffix(".c")
    subprocess.run(["cc", "-O2", "-shared", "-fPIC", "-o", library, source, "-ldl"], check=True)
    return {**os.environ, "LD_PRELOAD": str(library), "LG_WD": str(scratch)}


class LineChange(ctypes.Structure):
    _fields_ = [
        ("at", ctypes.c_double),
        *((name, ctypes.c_int) for name in ("line", "is_high", "is_output", "is_pulled_up")),
    ]


class Chip:
    """The stand-in GPIO chip. It works only in a process started in `environment_with_chip`."""

    def __init__(self) -> None:
        self._library = ctypes.CDLL(os.environ["LD_PRELOAD"])
        self._changes = (LineChange * MOST_CHANGES).in_dll(self._library, "changes")
        self._count = ctypes.c_int.in_dll(self._library, "change_count")
        self._taken = 0

    def open_pins(self) -> Any:
        from ekbox.hardware.header import HeaderPins

        class ZeroPins(HeaderPins):
            def _get_revision(self) -> int:
                return int(ZERO_2_W, 16)

        return ZeroPins(CHIP)

    def drive(self, line: int, *, high: bool) -> None:
        self._library.drive_input(line, int(high))

    def take_changes(self, line: int) -> list[LineChange]:
        """What happened on the line since the last call."""
        first = self._taken
        self._taken = self._count.value
        changes = (self._changes[index % MOST_CHANGES] for index in range(first, self._taken))
        return [LineChange.from_buffer_copy(change) for change in changes if change.line == line]

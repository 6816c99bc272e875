"""What an evening writes to the disk, and how long a press takes to reach it."""

import os
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from ekbox.bench.box import (
    game_after,
    store_with,
)
from ekbox.bench.figures import Figure, Run
from ekbox.sim.virtual import VirtualBox
from ekbox.terms import Button

COUNTERS = Path("/proc/self/io")


def measure(run: Run) -> Iterator[Figure]:
    """On the virtual clock a press returns only once its frame is drawn and its save is synced."""
    delays = []
    written_before = _bytes_written()
    with VirtualBox(store_with(run.scratch, game_after(0))) as box:
        for _ in range(run.size(45, 6)):
            box.tap(Button.NEXT, 1 + (box.show()["screen"] == "round_end"))
            for _ in range(5):
                began = time.monotonic()
                box.press(Button.CORRECT, 0.02, then=0)
                delays.append(time.monotonic() - began)
                box.wait(4)
            box.wait(43)
            box.tap(Button.NEXT)
    written = _bytes_written() - written_before
    baseline = [_synced_write(run.scratch) for _ in delays]
    yield Figure("Press to saved", "ms", delays, baseline)
    if COUNTERS.exists():
        yield Figure(f"Written in {len(delays) // 5} turns", "MB", [written])


def _bytes_written() -> int:
    lines = COUNTERS.read_text().splitlines() if COUNTERS.exists() else []
    return sum(int(line.split()[1]) for line in lines if line.startswith("wchar"))


def _synced_write(folder: Path) -> float:
    with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
        began = time.monotonic()
        file.write(b"\0")
        os.fsync(file.fileno())
        return time.monotonic() - began

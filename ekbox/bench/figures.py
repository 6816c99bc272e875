"""A figure with its baseline and targets, and the run that takes and prints the figures."""

import json
import os
import platform
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import ceil
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ekbox.hardware.speaker import prepare_pygame
from ekbox.hardware.system import RealDisk

ON_DISK = "/var/tmp"  # /tmp is often in RAM, where a save would cost nothing.
SCALES = {"ms": 1000, "ms CPU": 1000, "%": 100, "MB": 1e-6}  # from seconds, shares and bytes
HEADER = ("Figure", "Unit", "n", "Box: p50 / p99 / worst", "Baseline", "Target", "Result")


class Spread(NamedTuple):
    p50: float
    p99: float
    worst: float
    samples: int

    def __str__(self) -> str:
        shown = self[:3] if self.samples > 1 else self[:1]
        return " / ".join(f"{n:.0f}" if abs(n) >= 100 or n % 1 == 0 else f"{n:.2f}" for n in shown)


def spread(values: Sequence[float], unit: str) -> Spread:
    """Percentiles by nearest rank, so that each is a value that was really measured."""
    ordered = sorted(value * SCALES.get(unit, 1) for value in values)
    p50, p99 = (ordered[ceil(share * len(ordered)) - 1] for share in (0.5, 0.99))
    return Spread(p50, p99, ordered[-1], len(ordered))


@dataclass(frozen=True)
class Target:
    """The most that a statistic may be: `times` the baseline's, and `limit` on top of that."""

    statistic: Literal["p50", "p99", "worst"]
    limit: float = 0
    times: float = 0

    def is_met(self, box: Spread, baseline: Spread | None) -> bool:
        allowance = self.times * getattr(baseline, self.statistic) if self.times else 0
        return bool(getattr(box, self.statistic) <= allowance + self.limit)

    def __str__(self) -> str:
        if not self.times:
            return f"{self.statistic} ≤ {self.limit}"
        factor = "" if self.times == 1 else f"{self.times} × "
        margin = f" + {self.limit}" if self.limit else ""
        return f"{self.statistic} ≤ {factor}baseline{margin}"


class Figure:
    """The samples are in seconds, shares of a core or bytes, and are shown in `unit`."""

    def __init__(
        self,
        name: str,
        unit: str,
        samples: Sequence[float],
        baseline: Sequence[float] = (),
        *targets: Target,
    ) -> None:
        self.name = name
        self.unit = unit
        self.box = spread(samples, unit)
        self.baseline = spread(baseline, unit) if baseline else None
        self.target = ", ".join(map(str, targets))
        verdicts = [target.is_met(self.box, self.baseline) for target in targets]
        self.is_met = all(verdicts) if verdicts else None

    def as_row(self) -> str:
        verdict = {True: "met", False: "MISSED", None: ""}[self.is_met]
        numbers = (self.box.samples, self.box, self.baseline or "")
        return _row((self.name, self.unit, *numbers, self.target, verdict))

    def as_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "unit": self.unit,
            "box": self.box._asdict(),
            "floor": self.baseline._asdict() if self.baseline else None,
            "target": self.target,
            "met": self.is_met,
        }


@dataclass(frozen=True)
class Run:
    scratch: Path
    is_quick: bool

    def size(self, full: int, quick: int) -> int:
        return quick if self.is_quick else full


Group = Callable[[Run], Iterator[Figure]]


def report(groups: Iterable[Group], *, is_quick: bool, as_json: bool) -> None:
    """Runs the groups. Each row of the table is printed as soon as its figure is known."""
    os.environ["SDL_AUDIODRIVER"] = "dummy"  # The real mixer runs, but makes no sound.
    prepare_pygame()
    parent = None if "TMPDIR" in os.environ or not os.access(ON_DISK, os.W_OK) else ON_DISK
    with tempfile.TemporaryDirectory(prefix="ekbox-bench-", dir=parent) as scratch:
        run = Run(Path(scratch), is_quick)
        machine = _machine(run.scratch)
        figures = (figure for group in groups for figure in group(run))
        if as_json:
            results = [figure.as_json() for figure in figures]
            print(json.dumps({"machine": machine, "quick": is_quick, "figures": results}, indent=2))
            return
        print(machine, "", _row(HEADER), "|---" * len(HEADER) + "|", sep="\n", flush=True)
        for figure in figures:
            print(figure.as_row(), flush=True)
    if is_quick:
        print("\nA quick run has too few samples to judge by.")


def _row(cells: Iterable[object]) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def _machine(scratch: Path) -> str:
    lines = (line.partition(":") for line in Path("/proc/cpuinfo").read_text().splitlines())
    facts = {key.strip(): value.strip() for key, _, value in lines}
    processor = facts.get("Model") or facts.get("model name") or platform.machine()
    machine = f"{processor}, {os.cpu_count()} cores, Python {platform.python_version()}"
    if RealDisk().forgets(scratch):
        machine += ", store in RAM or on an overlay (set TMPDIR to a real disk)"
    return machine

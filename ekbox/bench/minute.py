"""The minute: how exact its alarm is, and what a whole turn sends to the panel."""

import contextlib
import os
import random
import subprocess
import sys
import time
from collections.abc import Iterator
from typing import Self

from ekbox.bench.box import SECONDS_A_PRESS, LiveBox, game_after, sleep_until, store_with, wait_for
from ekbox.bench.figures import Figure, Run, Target
from ekbox.hardware.mock.faults import Fault
from ekbox.terms import Button, Cue

FRAME_BYTES = 1024
ON_TIME = Target("p99", 2, times=1)
ON_TIME_UNDER_LOAD = Target("p99", 10, times=1)
BARE_SLEEP = """
import sys, time
for line in sys.stdin:
    time.sleep(max(0, float(line) - time.monotonic()))
    print(time.monotonic() - float(line), flush=True)
"""
# This loop ends by itself if the benchmark is killed.
BUSY_LOOP = "import os\nparent = os.getppid()\nwhile os.getppid() == parent: sum(range(100_000))"


class Sleeper:
    """The baseline: another process that does nothing but sleep to the same deadlines."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-c", BARE_SLEEP],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def __enter__(self) -> Self:
        self.aim(0)
        self.error()
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._process.communicate()

    def aim(self, deadline: float) -> None:
        print(deadline, file=self._process.stdin, flush=True)

    def error(self) -> float:
        assert self._process.stdout
        return float(self._process.stdout.readline())


def measure_minute(run: Run) -> Iterator[Figure]:
    seconds = run.size(60, SECONDS_A_PRESS)
    folder = store_with(run.scratch, game_after(0))
    with Sleeper() as sleeper, LiveBox(folder, turn_seconds=seconds) as box:
        box.refreshes.clear()
        before = box.rig.i2c.bytes_sent
        started = box.tap(Button.NEXT)
        sleeper.aim(started + seconds)
        box.play(started, seconds)
        error = _alarm_error(box, started + seconds)
        yield Figure(
            f"Alarm's timing error, a {seconds} s turn", "ms", [error], [sleeper.error()], ON_TIME
        )

        # The flashing that follows the alarm is part of the turn's traffic.
        sleep_until(started + seconds + 1.9)
        refreshed = sum(box.refreshes)
        sent = box.rig.i2c.bytes_sent - before - refreshed
        whole_frames = (seconds + seconds // SECONDS_A_PRESS) * FRAME_BYTES
        yield Figure(
            "Sent to the OLED in a turn, for changes",
            "bytes",
            [sent],
            [whole_frames],
            Target("p50", times=0.25),
        )
        yield Figure("Sent to the OLED in a turn, for refreshes", "bytes", [refreshed])
        yield Figure(
            "Time to repair a garbled OLED", "s", [_time_to_heal(box)], (), Target("worst", 10)
        )


def measure_alarm(run: Run) -> Iterator[Figure]:
    yield Figure(
        "Alarm's timing error, 1 s turns", "ms", *_short_turns(run, is_loaded=False), ON_TIME
    )
    with _every_core_busy():
        errors = _short_turns(run, is_loaded=True)
    yield Figure("Alarm's timing error, under load", "ms", *errors, ON_TIME_UNDER_LOAD)


def _short_turns(run: Run, *, is_loaded: bool) -> tuple[list[float], list[float]]:
    """The errors of the box and of the baseline, in turns of one second."""
    errors = []
    baselines = []
    chance = random.Random(1)
    with Sleeper() as sleeper:
        for _ in range(run.size(20, 1)):
            with LiveBox(store_with(run.scratch, game_after(0)), turn_seconds=1) as box:
                box.rig.set_fault(Fault.DISK_SLOW, present=is_loaded)
                deadline = box.tap(Button.NEXT) + 1
                sleeper.aim(deadline)
                while is_loaded and time.monotonic() < deadline + 0.02:
                    button = chance.choice((Button.CORRECT, Button.PASS, Button.MISREAD))
                    box.edge(button, down=chance.random() < 0.5)
                    time.sleep(chance.uniform(0, 0.02))
                errors.append(_alarm_error(box, deadline))
                baselines.append(sleeper.error())
                box.rig.set_fault(Fault.DISK_SLOW, present=False)
    return errors, baselines


def _alarm_error(box: LiveBox, deadline: float) -> float:
    sleep_until(deadline + 0.03)
    # The alarm is recognised by its pitch, which no other cue has.
    return abs(box.buzzed_at(Cue.ALARM) - deadline)


def _time_to_heal(box: LiveBox) -> float:
    time.sleep(0.5)
    whole = box.rig.panel.image()
    began = time.monotonic()
    box.rig.panel.scramble()
    wait_for(lambda: box.rig.panel.image() == whole, "the picture to heal")
    return time.monotonic() - began


@contextlib.contextmanager
def _every_core_busy() -> Iterator[None]:
    with contextlib.ExitStack() as stack:
        for _ in range(os.cpu_count() or 1):
            process = stack.enter_context(subprocess.Popen([sys.executable, "-c", BUSY_LOOP]))
            stack.callback(process.kill)
        yield

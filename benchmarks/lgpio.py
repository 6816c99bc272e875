"""The box through real lgpio, against mock pins. It needs lgpio and a C compiler."""

import pickle
import random
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from math import inf
from pathlib import Path

from benchmarks.lgpio_chip import Chip, environment_with_chip
from ekbox.bench.box import SECONDS_A_PRESS, LiveBox, game_after, sleep_until, store_with, wait_for
from ekbox.bench.figures import Figure, Run, Target
from ekbox.bench.resources import cpu_share
from ekbox.config.builds import button_pins
from ekbox.config.settings import Pins, Settings
from ekbox.hardware.buzzer import Buzzer, Tune, load_tunes
from ekbox.terms import Button, Cue
from ekbox.ui.buttons import HOLD_SECONDS

BUZZER_PIN = 12
AFTER_A_CUE = 0.2


class LgpioBox(LiveBox):
    def __init__(self, folder: Path, chip: Chip) -> None:
        self._chip = chip
        self.pins = chip.open_pins()
        super().__init__(folder, turn_seconds=600, pins=self.pins)

    def edge(self, button: Button, *, down: bool) -> float:
        at = time.monotonic()
        self._chip.drive(button_pins(Settings())[button], high=not down)
        return at


def measure(run: Run) -> Iterator[Figure]:
    """The stand-in chip must be preloaded, so the figures are taken by another process."""
    if not (shutil.which("cc") and find_spec("lgpio")):
        print("Skipped lgpio, which needs cc and: pip install lgpio==0.2.2.0", file=sys.stderr)
        return
    command = [sys.executable, "-m", __name__]
    environment = environment_with_chip(run.scratch)
    yield from pickle.loads(
        subprocess.check_output(command, input=pickle.dumps(run), env=environment)
    )


def _with_the_chip(run: Run) -> Iterator[Figure]:
    # The mock goes first, as lgpio's threads never end.
    with LiveBox(store_with(run.scratch, game_after(0)), turn_seconds=600) as mock:
        baselines = _visit(run, mock, lambda _: mock.buzzed_at(Cue.CORRECT))
    chip = Chip()
    with LgpioBox(store_with(run.scratch, game_after(0)), chip) as box:
        for name, values in _visit(run, box, partial(_first_rise, chip)).items():
            unit = "%" if name.startswith("CPU") else "ms"
            yield Figure(f"{name}, real lgpio (against mock pins)", unit, values, baselines[name])
    buzzer = Buzzer(Settings(pins=Pins(buzzer=BUZZER_PIN)), box.pins)
    yield from _cues(run, buzzer, chip, is_awake=True)
    yield from _cues(run, buzzer, chip, is_awake=False)
    buzzer.close()


def _visit(run: Run, box: LiveBox, first_edge: Callable[[float], float]) -> dict[str, list[float]]:
    taken: defaultdict[str, list[float]] = defaultdict(list)
    chance = random.Random(1)
    rest = partial(time.sleep, run.size(3, 1))
    box.wait_out_the_chime()
    taken["CPU between turns"] = [cpu_share(rest)]
    seconds = run.size(2 * SECONDS_A_PRESS, 1)
    taken["CPU in a turn"] = [cpu_share(lambda: box.play(box.tap(Button.NEXT), seconds))]
    for _ in range(run.size(20, 3)):
        time.sleep(AFTER_A_CUE + chance.uniform(0.06, 0.08))
        began = box.score(Button.CORRECT)
        taken["Press to buzzer"].append(first_edge(began) - began)
    for _ in ("to pause", "to open the menu"):
        box.edge(Button.NEXT, down=True)
        time.sleep(HOLD_SECONDS + 0.1)
        box.edge(Button.NEXT, down=False)
        time.sleep(AFTER_A_CUE)
    wait_for(lambda: box.daemon.controller.screen.name == "more", "the menu")
    taken["CPU in a menu"] = [cpu_share(rest)]
    return taken


def _cues(run: Run, buzzer: Buzzer, chip: Chip, *, is_awake: bool) -> Iterator[Figure]:
    tunes = load_tunes()
    chance = random.Random(1)
    delays: list[float] = []
    shortfalls: list[float] = []
    buzzer.keep_awake(is_awake, time.monotonic())
    for _ in range(run.size(20, 3)):
        time.sleep(chance.uniform(0.04, 0.06))
        # These have a rest between any two notes, by which the edges can be told apart.
        tune = tunes[chance.choice((Cue.TICK, Cue.CORRECT, Cue.MISREAD))]
        _rises(chip)
        asked = [time.monotonic()]
        buzzer.play(tune, 100, asked[0])
        while buzzer.due < inf:
            sleep_until(buzzer.due)
            asked.append(time.monotonic())
            buzzer.advance(asked[-1])
        time.sleep(0.002)
        rises = _rises(chip)
        delays.append(rises[0] - asked[0] if rises else inf)
        shortfalls += _shortfalls(tune, asked, rises)
    state = "in play" if is_awake else "in a menu"
    targets = [Target("p50", 2)] if is_awake else []
    yield Figure(f"lgpio's delay in starting a note, {state}", "ms", delays, (), *targets)
    yield Figure(
        f"Time that lgpio cuts off a note, {state}", "ms", shortfalls, (), Target("p50", 0)
    )


def _shortfalls(tune: Tune, asked: list[float], rises: list[float]) -> Iterator[float]:
    """How much shorter than written each note sounded. `asked` has when each was asked for."""
    notes = [(at, *note) for at, note in zip(asked, tune.notes, strict=False) if note[0]]
    ends = [at for at, _, _ in notes[1:]] + [inf]
    for (start, hertz, seconds), end in zip(notes, ends, strict=True):
        own = [rise for rise in rises if start <= rise < end]
        yield seconds - (own[-1] - own[0] + 1 / hertz if own else 0)


def _rises(chip: Chip) -> list[float]:
    return [change.at for change in chip.take_changes(BUZZER_PIN) if change.is_high]


def _first_rise(chip: Chip, since: float) -> float:
    time.sleep(0.05)  # lgpio may take 20 ms to start a wave.
    return next(rise for rise in _rises(chip) if rise >= since)


if __name__ == "__main__":
    pickle.dump(list(_with_the_chip(pickle.load(sys.stdin.buffer))), sys.stdout.buffer)

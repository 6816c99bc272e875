"""What a long history costs: the start, the champions, its upkeep, and presses meanwhile."""

import random
import shutil
import subprocess
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle
from math import inf
from pathlib import Path

from msgspec.structs import replace

from ekbox.bench.box import (
    LiveBox,
    game_after,
    store_with,
    wait_for,
)
from ekbox.bench.figures import Figure, Run, Target
from ekbox.bench.press import SOUNDS_AT_ONCE
from ekbox.bench.resources import (
    EKBOX,
    run_arguments,
    settled_memory,
    start_time,
)
from ekbox.daemon.history import Request
from ekbox.game.game import Game
from ekbox.game.history import NewSeason, Rename
from ekbox.game.table import Mode, Table
from ekbox.store.backup import write_backup
from ekbox.store.store import Store
from ekbox.terms import CUE_OF, Button

NAMES = tuple(f"Guest {number}" for number in range(1, 21))
SETTLE_SECONDS = 0.8  # longer than a new screen ignores NEXT
BETWEEN_PRESSES_SECONDS = 0.1  # with the tap itself, enough for no guard against slips to act
IDLE = "nothing"
IMPORT = "an import into a new box"
BACKUP = "a backup"
CORRECTIONS = "an import that changes every game"
RESTORE = "a restore that changes every game"
RENAME = "a rename everywhere"
READ = "a read of the history"
SECONDS_ALLOWED = {IMPORT: 5, BACKUP: 2, CORRECTIONS: 5, RESTORE: 5, RENAME: 5}


def measure(run: Run) -> Iterator[Figure]:
    count = run.size(10_000, 20)
    chance = random.Random(1)
    games = [_decided_game(chance) for _ in range(run.size(100, 2))]
    full = store_with(run.scratch, None, [games[n % len(games)] for n in range(count)])
    yield from _against_an_empty_store(run, full, count)
    with LiveBox(full) as box:
        box.tap(Button.MISREAD)  # More, where Champions is first
        name = f"Champions on the box, {count} games"
        wait = _open_champions(box)
    yield Figure(name, "s", [wait], (), Target("worst", 2))
    yield from _upkeep(run, full, count)


def _decided_game(chance: random.Random) -> Game:
    """Five rounds among nine named people, and any extra turns."""
    table = Table.of_players(9)
    for person, name in zip(table.people, chance.sample(NAMES, 9), strict=True):
        table = table.renamed(person, name)
    game = Game(Mode.INDIVIDUAL, table, round=5, last_round=5)
    while not game.winners:
        turn = replace(game.next_turn(), correct=chance.randrange(15), passed=chance.randrange(4))
        game = game.recorded(turn)
    return game


def _against_an_empty_store(run: Run, full: Path, count: int) -> Iterator[Figure]:
    folders = full, store_with(run.scratch, None)
    boxes = [[*EKBOX, *run_arguments(folder)] for folder in folders]
    games = f"{count} games (against none)"
    rounds = range(run.size(5, 1))

    starts = zip(*([start_time(run, box) for box in boxes] for _ in rounds), strict=True)
    yield Figure(f"Start, {games}", "ms", next(starts), next(starts), Target("p50", times=1.1))
    size, baseline = (settled_memory(run, box) for box in boxes)
    yield Figure(f"Memory, {games}", "MB", [size], [baseline])
    waits, baselines = (
        [_timed(partial(_command, folder, "champions")) for _ in rounds] for folder in folders
    )
    yield Figure(f"ekbox champions, {games}", "s", waits, baselines, Target("worst", 1))


def _open_champions(box: LiveBox) -> float:
    time.sleep(SETTLE_SECONDS)
    began = time.monotonic()
    box.tap(Button.NEXT)
    wait_for(lambda: box.daemon.controller.state.history, "the champions")
    return time.monotonic() - began


def _upkeep(run: Run, full: Path, count: int) -> Iterator[Figure]:
    """Each round gives a new box the games during a turn, while its buttons are being pressed.

    The second import and the restore each change every game, and so write their own backups.
    """
    file = run.scratch / "games.ekbox"
    corrected = run.scratch / "corrected.ekbox"
    write_backup(full, file)
    store = Store(full)
    store.stage(replace(store.load(), corrections=(Rename(NAMES[1], "Merged"), NewSeason())))
    store.commit()
    store.unlock()
    write_backup(full, corrected)
    seconds: defaultdict[str, list[float]] = defaultdict(list)
    delays: defaultdict[str, list[float]] = defaultdict(list)
    buttons = cycle((Button.CORRECT, Button.PASS))
    for _ in range(run.size(3, 1)):
        folder = store_with(run.scratch, game_after(0))
        shutil.copy(file, folder)  # so that the backup has an earlier one to check and replace
        with LiveBox(folder, turn_seconds=600) as box, ThreadPoolExecutor(1) as thread:
            box.tap(Button.NEXT)
            time.sleep(SETTLE_SECONDS)
            jobs = {
                IDLE: partial(time.sleep, run.size(3, 0)),
                IMPORT: partial(_command, folder, "import", file),
                BACKUP: partial(_command, folder, "backup", folder / file.name),
                CORRECTIONS: partial(_command, folder, "import", corrected),
                RESTORE: partial(_command, folder, "restore", file),
                RENAME: partial(_rename, box),
                READ: partial(_read_history, box, folder),
            }
            for name, job in jobs.items():
                running = thread.submit(_timed, job)
                while not (running.done() and delays[name]):
                    began = box.score(button := next(buttons))
                    delays[name].append(box.buzzed_at(CUE_OF[button]) - began)
                    time.sleep(BETWEEN_PRESSES_SECONDS)
                seconds[name].append(running.result())
    for name, most in SECONDS_ALLOWED.items():
        yield Figure(
            f"Time for {name}, {count} games", "s", seconds[name], (), Target("worst", most)
        )
    baseline = delays.pop(IDLE)
    for name, taken in delays.items():
        title = f"Press to buzzer, during {name}"
        yield Figure(title, "ms", taken, baseline, SOUNDS_AT_ONCE)


def _timed(job: Callable[[], None]) -> float:
    began = time.monotonic()
    job()
    return time.monotonic() - began


def _command(folder: Path, *words: str | Path) -> None:
    subprocess.run([*EKBOX, *words, "--state", folder], stdout=subprocess.DEVNULL, check=True)


def _read_history(box: LiveBox, folder: Path) -> None:
    worker = box.daemon.history_task.worker
    worker.submit(Request(folder))
    wait_for(lambda: worker.is_idle, "the history")


def _rename(box: LiveBox) -> None:
    """No screen offers a rename during a turn, so a task on the box's own loop asks for it."""
    controller = box.daemon.controller
    store_task = box.daemon.store_task

    class Renamer:
        is_done = False

        def step(self, now: float) -> float:
            if not self.is_done:
                controller.state = controller.state.correcting(Rename(NAMES[0], "Renamed"))
                store_task.save()
                self.is_done = True
            return inf

    box.daemon.loop.tasks.append(renamer := Renamer())
    box.daemon.loop.wake()
    wait_for(lambda: renamer.is_done and store_task.is_saved, "the rename")

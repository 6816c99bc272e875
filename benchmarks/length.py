"""Whether a long game slows the box, how quickly a script plays, and whether the heap grows."""

import json
import subprocess
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from ekbox.bench.box import PLAYERS, game_after, store_with
from ekbox.bench.figures import Figure, Run, Target
from ekbox.bench.resources import EKBOX, memory_bytes
from ekbox.config.settings import Settings
from ekbox.daemon.assembly import defaults_from
from ekbox.sim.virtual import VirtualBox
from ekbox.store.store import Store
from ekbox.terms import Button
from ekbox.ui.controller import Controller

SHORT = 45
LONG = 450
SET_UP = f"choose Individual\nchoose No names\nchoose {PLAYERS}\n"
BUSY_TURN = "tap next\ntap correct 10\ntap pass 3\ntap misread 2\nwait 48\ntap next\n"
PLAY_AGAIN = "choose Finish game\nwait 10\nchoose Play again\n"


def measure(run: Run) -> Iterator[Figure]:
    games = {turns: game_after(turns) for turns in (SHORT, LONG)}
    costs: defaultdict[tuple[str, int], list[float]] = defaultdict(list)
    for _ in range(run.size(10, 1)):
        for turns, game in games.items():
            for what, seconds in _costs(store_with(run.scratch, game)):
                costs[what, turns].append(seconds)
    for what, times in (
        ("Scoring a card", 1.5),
        ("Recording a turn", 1.5),
        ("Resuming a game", 10),
    ):
        name = f"{what}, {LONG} turns (against {SHORT})"
        target = Target("p50", times=times)
        yield Figure(name, "ms CPU", costs[what, LONG], costs[what, SHORT], target)
    yield _script(run, rounds=run.size(9, 1))
    yield _heap(run, rounds=run.size(9, 1))


def _play_command(run: Run, turn_seconds: int) -> list[str]:
    config = run.scratch / "play.yaml"
    # The deck is so large that it never runs out, which would change the screens.
    config.write_text(f"turn_seconds: {turn_seconds}\ndeck_cards: 5000\n")
    return [*EKBOX, "play", "-", "--config", str(config)]


def _script(run: Run, rounds: int) -> Figure:
    script = SET_UP + (BUSY_TURN * PLAYERS + "choose Next round\n") * rounds
    began = time.monotonic()
    subprocess.run(_play_command(run, turn_seconds=60), input=script, text=True, check=True)
    seconds = time.monotonic() - began
    return Figure(f"Script of {rounds * PLAYERS} turns", "s", [seconds], (), Target("worst", 10))


def _heap(run: Run, rounds: int) -> Figure:
    turns = (f"tap next\ntap correct {n}\ntap pass\nwait 14\ntap next\n" for n in range(PLAYERS))
    game = "choose Next round\n".join(["".join(turns)] * rounds) + PLAY_AGAIN
    folder = store_with(run.scratch, game_after(0))
    command = [*_play_command(run, turn_seconds=12), "--state", str(folder)]
    sizes = []
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as box:
        assert box.stdout
        for _ in range(run.size(5, 3)):
            print(f"{game}show", file=box.stdin, flush=True)
            shown = json.loads(box.stdout.readline())
            assert (shown["screen"], shown["round"]) == ("ready", 1), shown
            # The kernel may drop the libraries' pages meanwhile, which would hide any growth.
            sizes.append(memory_bytes(box.pid, "RssAnon"))
    name = f"Heap after {len(sizes)} games (against 2)"
    return Figure(name, "MB", [sizes[-1]], [sizes[1]], Target("p50", 1, times=1))


def _costs(folder: Path) -> Iterator[tuple[str, float]]:
    store = Store(folder)
    began = time.process_time()
    Controller(defaults_from(Settings()), store.load(), now=0).view()
    yield "Resuming a game", time.process_time() - began
    store.unlock()

    with VirtualBox(folder) as box:

        def cost(button: Button) -> float:
            began = time.process_time()
            box.press(button, 0.03, then=0.03)
            seconds = time.process_time() - began
            box.wait(0.94)
            return seconds

        box.tap(Button.NEXT)
        for _ in range(10):
            yield "Scoring a card", cost(Button.CORRECT)
        box.wait(53)
        yield "Recording a turn", cost(Button.NEXT)

"""The share of a core that the box takes, with all its threads and the mock parts too."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial

from ekbox.bench.figure import Figure, Run, spread
from ekbox.bench.live import LiveBox
from ekbox.bench.minute import SECONDS_A_PRESS, play_turn
from ekbox.bench.stores import game_after, store_with


def measure(run: Run) -> Iterator[Figure]:
    seconds = run.size(2 * SECONDS_A_PRESS, 1)
    sleep = partial(time.sleep, seconds)
    shares: defaultdict[str, list[float]] = defaultdict(list)
    floors = []
    for _ in run.repeat("CPU", 3, 1):
        floors.append(_share(sleep))
        for speaker, suffix in ((False, ""), (True, ", with speaker")):
            with LiveBox(store_with(run.scratch, None), speaker=speaker) as box:
                shares[f"home{suffix}"].append(_share(sleep))
            with LiveBox(store_with(run.scratch, game_after(7)), speaker=speaker) as box:
                shares[f"ready{suffix}"].append(_share(sleep))
                shares[f"running{suffix}"].append(_share(partial(_turn, box, seconds)))
    for name, values in shares.items():
        ours, most = spread(values, 100), 2 if name.startswith("running") else 0.5
        yield Figure(f"CPU, {name}", "%", ours, spread(floors, 100), f"≤ {most}", ours.p50 <= most)


def _turn(box: LiveBox, seconds: int) -> None:
    started = box.tap("next")
    play_turn(box, started, seconds)
    time.sleep(max(0.0, started + seconds - time.monotonic()))


def _share(activity: Callable[[], None]) -> float:
    began, used = time.monotonic(), time.process_time()
    activity()
    return (time.process_time() - used) / (time.monotonic() - began)

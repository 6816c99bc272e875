"""What the box takes from its machine: the time to start, memory and CPU."""

import contextlib
import os
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from ekbox.bench.box import PATIENCE, SECONDS_A_PRESS, LiveBox, game_after, store_with
from ekbox.bench.figures import Figure, Run, Target
from ekbox.config.settings import Settings
from ekbox.hardware.speaker import Mixer
from ekbox.terms import Button

EKBOX = (sys.executable, "-m", "ekbox")
LIBRARIES = "import gpiozero, luma.oled.device, PIL.Image, yaml, sqlite3"
MIXER = "import pygame.mixer; pygame.mixer.init()"
SAY_READY = """
import os, socket, time
socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM).sendto(b"READY=1", os.environ["NOTIFY_SOCKET"])
time.sleep(60)
"""
SPEAKER_JOINS_SECONDS = 3


def measure_start(run: Run) -> Iterator[Figure]:
    box = [*EKBOX, *run_arguments(store_with(run.scratch, game_after(20)))]
    libraries = [sys.executable, "-c", f"{LIBRARIES}\n{SAY_READY}"]
    pairs = [(start_time(run, box), start_time(run, libraries)) for _ in range(run.size(25, 1))]
    starts, baselines = zip(*pairs, strict=True)
    yield Figure("Start", "ms", starts, baselines, Target("p50", times=1.7))


def measure_memory(run: Run) -> Iterator[Figure]:
    box = settled_memory(run, [*EKBOX, *run_arguments(store_with(run.scratch, game_after(20)))])
    libraries = settled_memory(run, [sys.executable, "-c", f"{LIBRARIES}\n{MIXER}\n{SAY_READY}"])
    yield Figure("Memory, with speaker", "MB", [box], [libraries], Target("p50", 60))


def measure_cpu(run: Run) -> Iterator[Figure]:
    seconds = run.size(2 * SECONDS_A_PRESS, 1)
    ready, running = _cpu_shares(run, seconds, speaker=False)
    yield Figure("CPU between turns", "%", [ready], (), Target("p50", 0.5))
    yield Figure("CPU in a turn", "%", [running], (), Target("p50", 2))

    with contextlib.closing(Mixer(Settings())) as mixer:
        mixer.open(())
        silence = [cpu_share(partial(time.sleep, seconds / 2))]
    ready, running = _cpu_shares(run, seconds, speaker=True)
    yield Figure(
        "CPU between turns, with speaker", "%", [ready], silence, Target("p50", 0.2, times=1)
    )
    yield Figure("CPU in a turn, with speaker", "%", [running], silence, Target("p50", 2))


def _cpu_shares(run: Run, seconds: int, *, speaker: bool) -> tuple[float, float]:
    with LiveBox(store_with(run.scratch, game_after(7)), speaker=speaker) as box:
        box.wait_out_the_chime()
        ready = cpu_share(partial(time.sleep, seconds / 2))
        return ready, cpu_share(lambda: box.play(box.tap(Button.NEXT), seconds))


def cpu_share(
    activity: Callable[[], None], cpu_seconds: Callable[[], float] = time.process_time
) -> float:
    """The share of a core that is used during the activity, by default by this process."""
    began = time.monotonic()
    used = cpu_seconds()
    activity()
    return (cpu_seconds() - used) / (time.monotonic() - began)


def run_arguments(folder: Path) -> list[str]:
    """The arguments that run a box on that store. It gets a config file, as a Pi has one."""
    config = folder / "ekbox.yaml"
    config.write_text("turn_seconds: 60\n")
    return ["run", "--mock", "--state", str(folder), "--config", str(config)]


def start_time(run: Run, command: Sequence[str]) -> float:
    began = time.monotonic()
    with started(run, command):
        return time.monotonic() - began


def settled_memory(run: Run, command: Sequence[str]) -> int:
    with started(run, command) as pid:
        time.sleep(SPEAKER_JOINS_SECONDS)
        return memory_bytes(pid, "VmRSS")


def memory_bytes(pid: int, field: str) -> int:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition(f"{field}:")[2].split()[0]) * 1024


@contextlib.contextmanager
def started(run: Run, command: Sequence[str]) -> Iterator[int]:
    """Gives the process's id once it has said that it is ready, and kills it afterwards."""
    address = run.scratch / "notify"
    address.unlink(missing_ok=True)
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(str(address))
        listener.settimeout(PATIENCE)
        with subprocess.Popen(
            command, env={**os.environ, "NOTIFY_SOCKET": str(address)}
        ) as process:
            try:
                while listener.recv(256) != b"READY=1":
                    continue
                yield process.pid
            finally:
                process.kill()

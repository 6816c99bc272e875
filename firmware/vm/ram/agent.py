"""Runs inside the virtual Pi, and acts there for the tests, which talk to it on ttyS1.

A request is a line of JSON with the name of a function in this file, and then its arguments.
The reply is a line of JSON with what the function returned.
Presses are timed here, because the serial line and the host would stretch a tap into a hold.
"""

import base64
import fcntl
import json
import os
import signal
import sqlite3
import subprocess
import time
import tty
import zlib
from contextlib import closing
from pathlib import Path
from typing import Any

STORE = "/var/lib/ekbox/ekbox.sqlite3"
# A journal of no more bytes than this holds one page, so its commit changes only the header.
ONE_PAGE_JOURNAL = 5000
LINES = max(Path("/sys/bus/gpio/devices").iterdir())  # the header comes after its decoys


def run(command: str) -> dict[str, Any]:
    answer = subprocess.run(
        ["bash", "-ec", command],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    return {"status": answer.returncode, "out": answer.stdout, "err": answer.stderr}


def press(pin: int, seconds: float) -> float:
    """Hold a button down, and return the moment at which it was let go."""
    pull = LINES / f"sim_gpio{pin}/pull"
    pull.write_text("pull-down")
    time.sleep(seconds)
    pull.write_text("pull-up")
    return time.monotonic()


def level(pin: int) -> int:
    return int((LINES / f"sim_gpio{pin}/value").read_text())


def watch(pin: int, wanted: int, until: float) -> list[float]:
    """List the moments at which a line was seen at the wanted level."""
    moments = []
    while (now := time.monotonic()) < until:
        if level(pin) == wanted:
            moments.append(round(now, 3))
        time.sleep(0.02)
    return moments


def clock() -> float:
    return time.monotonic()


def freeze_at_level(pin: int, wanted: int, pid: int, seconds: float) -> bool:
    """Stop a process at a moment when it has the line at the wanted level."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        if level(pin) == wanted:
            os.kill(pid, signal.SIGSTOP)
            time.sleep(0.2)
            if level(pin) == wanted:
                return True
            os.kill(pid, signal.SIGCONT)
        time.sleep(0.005)
    return False


def copy_store() -> str:
    """Check the store's integrity, and return it compressed, in base 64."""
    with closing(sqlite3.connect(f"file:{STORE}?mode=ro", uri=True, timeout=60)) as store:
        assert store.execute("pragma integrity_check").fetchall() == [("ok",)]
        return base64.b64encode(zlib.compress(store.serialize())).decode()


def wait_for_file(pattern: str) -> None:
    while not any(Path("/").glob(pattern.lstrip("/"))):
        time.sleep(0.2)


def freeze_on_write(command: str, folder: str) -> None:
    """Run a command, and stop the backup's unit as soon as the folder has one more file."""
    before = set(Path(folder).iterdir())
    run(command)
    while set(Path(folder).iterdir()) <= before:
        time.sleep(0.002)
    _freeze("ekbox-backup")


def freeze_in_commit(unit: str, action: str, *arguments: object) -> None:
    """Carry out a request, and stop a unit when its commit has changed only part of the store.

    That part is then sent to the disk, which is the worst that a power cut can leave.

    The kernel signals this process at each write in the store's folder. Having real-time priority
    on the only core, it runs before the writer can go on. A commit is half done when the store
    has had two different contents while one journal exists.
    """
    journal = Path(f"{STORE}-journal")
    versions: set[bytes] = set()

    def look(*_: object) -> None:
        if len(versions) > 1:
            return
        if journal.exists() and journal.stat().st_size > ONE_PAGE_JOURNAL:
            versions.add(Path(STORE).read_bytes())
        else:
            versions.clear()
        if len(versions) > 1:
            _freeze(unit)

    signal.signal(signal.SIGIO, look)
    folder = os.open(journal.parent, os.O_RDONLY)
    fcntl.fcntl(folder, fcntl.F_NOTIFY, fcntl.DN_MODIFY | fcntl.DN_DELETE | fcntl.DN_MULTISHOT)
    globals()[action](*arguments)
    while len(versions) < 2:
        time.sleep(0.1)
    os.sync()
    assert journal.exists()


def _freeze(unit: str) -> None:
    Path(f"/sys/fs/cgroup/system.slice/{unit}.service/cgroup.freeze").write_text("1")


def main() -> None:
    os.sched_setscheduler(0, os.SCHED_FIFO | os.SCHED_RESET_ON_FORK, os.sched_param(10))
    port = os.open("/dev/ttyS1", os.O_RDWR | os.O_NOCTTY)
    tty.setraw(port)
    with os.fdopen(port, "rb") as requests, os.fdopen(os.dup(port), "w") as replies:
        print(json.dumps("listening"), file=replies, flush=True)
        for request in requests:
            action, *arguments = json.loads(request)
            try:
                reply = globals()[action](*arguments)
            except Exception as error:
                reply = {"raised": repr(error)}
            print(json.dumps(reply), file=replies, flush=True)


if __name__ == "__main__":
    main()

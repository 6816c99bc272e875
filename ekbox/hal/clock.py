"""Time and threads, together, so that a script can stand in for both."""

import contextlib
import queue
import threading
import time
from collections.abc import Callable
from math import inf
from typing import Protocol


class Bell(Protocol):
    """Wakes the one thread that waits on it. A ring that comes early is not lost."""

    def ring(self) -> None: ...

    def wait(self, until: float) -> None: ...


class Clock(Protocol):
    def now(self) -> float: ...

    def sleep(self, seconds: float) -> None: ...

    def bell(self) -> Bell: ...

    def spawn(self, name: str, target: Callable[[], None]) -> None: ...


class RealBell:
    def __init__(self) -> None:
        # Unlike an Event, a SimpleQueue may be used from a signal handler.
        self._rings: queue.SimpleQueue[None] = queue.SimpleQueue()

    def ring(self) -> None:
        if self._rings.empty():
            self._rings.put(None)

    def wait(self, until: float) -> None:
        timeout = None if until == inf else max(0.0, until - time.monotonic())
        with contextlib.suppress(queue.Empty):
            self._rings.get(timeout=timeout)


class RealClock:
    def now(self) -> float:
        return time.monotonic()

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)

    def bell(self) -> Bell:
        return RealBell()

    def spawn(self, name: str, target: Callable[[], None]) -> None:
        # A part that hangs must not keep the process from ending.
        threading.Thread(target=target, name=name, daemon=True).start()

"""The source of time and threads, which a script replaces with a virtual one."""

import contextlib
import queue
import threading
import time
from collections.abc import Callable
from math import inf
from typing import Protocol


class Wakeup(Protocol):
    """Wakes the one thread that waits on it. If it is sent first, the next wait ends at once."""

    def send(self) -> None: ...

    def wait(self, until: float) -> None: ...


class Clock(Protocol):
    def now(self) -> float: ...

    def sleep(self, seconds: float) -> None: ...

    def wakeup(self) -> Wakeup: ...

    def spawn(self, name: str, target: Callable[[], None]) -> None: ...


class RealWakeup:
    def __init__(self) -> None:
        # Unlike an Event, a SimpleQueue may be used from a signal handler.
        self._sent: queue.SimpleQueue[None] = queue.SimpleQueue()

    def send(self) -> None:
        if self._sent.empty():
            self._sent.put(None)

    def wait(self, until: float) -> None:
        timeout = None if until == inf else max(0.0, until - time.monotonic())
        with contextlib.suppress(queue.Empty):
            self._sent.get(timeout=timeout)


class RealClock:
    def now(self) -> float:
        return time.monotonic()

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)

    def wakeup(self) -> Wakeup:
        return RealWakeup()

    def spawn(self, name: str, target: Callable[[], None]) -> None:
        # A part that hangs must not keep the process from ending.
        threading.Thread(target=target, name=name, daemon=True).start()

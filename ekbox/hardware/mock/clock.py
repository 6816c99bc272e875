"""A virtual clock, on which an evening's play takes seconds and repeats exactly.

The box's threads are real, but only one runs at a time: each waits on a lock of its own until it
is given its turn. When the running thread waits, the one that is due soonest goes next, and the
time jumps to that moment. The *driver* is the thread that made the clock, such as a test's.
"""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf

from ekbox.hardware.clock import Wakeup

ROUNDING = 1e-9


class PowerCut(BaseException):
    """Ends a thread wherever it is waiting."""


def _held_lock() -> threading.Lock:
    lock = threading.Lock()
    lock.acquire()
    return lock


@dataclass(eq=False)
class _Thread:
    until: float = -inf
    wakeup: "_VirtualWakeup | None" = None
    is_cut: bool = False  # the power has been cut, so its next wait raises PowerCut
    turn: threading.Lock = field(default_factory=_held_lock)


class _VirtualWakeup:
    def __init__(self, clock: "VirtualClock") -> None:
        self._clock = clock
        self.is_sent = False

    def send(self) -> None:
        self.is_sent = True

    def wait(self, until: float) -> None:
        self._clock.wait(until, self)
        self.is_sent = False


class VirtualClock:
    """A clock whose time passes only while the thread that made it waits."""

    def __init__(self) -> None:
        self._now = 0.0
        self._driver = _Thread()
        self._running = self._driver
        self._threads: list[_Thread] = []
        self._failure: Exception | None = None

    def now(self) -> float:
        return self._now

    def sleep(self, seconds: float) -> None:
        self.wait(round(self._now + seconds, 9), None)

    def wakeup(self) -> Wakeup:
        return _VirtualWakeup(self)

    def spawn(self, name: str, target: Callable[[], None]) -> None:
        thread = _Thread()
        self._threads.append(thread)
        threading.Thread(target=self._run, args=(thread, target), name=name, daemon=True).start()

    def cut_power(self) -> None:
        for thread in self._threads:
            thread.is_cut = True
            thread.until = -inf
        self.sleep(0)

    def wait(self, until: float, wakeup: _VirtualWakeup | None) -> None:
        thread = self._running
        if not thread.is_cut:
            thread.until = until
            thread.wakeup = wakeup
            if (following := self._choose()) is not thread:
                following.turn.release()
                thread.turn.acquire()
        if thread.is_cut:
            raise PowerCut
        if thread is self._driver and (failure := self._failure):
            self._failure = None
            raise failure

    def _run(self, thread: _Thread, target: Callable[[], None]) -> None:
        thread.turn.acquire()
        try:
            if not thread.is_cut:
                target()
        except PowerCut:
            pass
        except Exception as error:
            self._failure = error
        finally:
            self._threads.remove(thread)
            self._choose().turn.release()

    def _choose(self) -> _Thread:
        """Pick the next thread to run. The driver goes last, so it sees all due work done."""
        thread = min(self._threads, key=self._wakes_at, default=self._driver)
        if self._failure or self._wakes_at(thread) > self._wakes_at(self._driver) + ROUNDING:
            thread = self._driver
        if not self._failure:
            self._now = self._wakes_at(thread)
        self._running = thread
        return thread

    def _wakes_at(self, thread: _Thread) -> float:
        return (
            self._now if thread.wakeup and thread.wakeup.is_sent else max(self._now, thread.until)
        )

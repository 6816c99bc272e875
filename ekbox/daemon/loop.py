"""The one loop that steps the tasks, and the worker threads that keep slow jobs out of it.

A press must sound within a few milliseconds, yet drawing a frame, syncing the SD card or opening a
sound card can take far longer, and any of them may hang. So the box's work is of two kinds.

A *task* runs on the loop's thread. It is quick, and never waits for a device or a disk. Each pass
of the loop steps every task once, in a fixed order and with the same `now`. A task returns the
time at which it next has something to do, and the loop sleeps until the earliest of those times,
or until another thread calls `wake`. There is no regular tick, so an idle box uses almost no CPU.
A task is not told why the loop woke. It compares the controller's state with what it last acted
on, which makes an extra pass harmless.

A *job* is the slow half of a task, and a `Worker` runs it on a thread of its own. The task submits
immutable values, such as a view to draw, and the job gets all that have arrived since it last
looked. The worker's backlog says how many are kept: the display wants only the newest, while the
store must see every one. A job that hangs or fails stalls nothing but its own part.

    lgpio's thread         the loop's thread          worker threads
    an edge is queued  ->  InputTask -> Controller
                           SoundTask -> the buzzer -> SpeakerJob
                           StoreTask --------------> StoreJob
                           DisplayTask ------------> DisplayJob

These rules are why none of this needs a lock:

- Only the loop's thread changes the controller, and so the game. Any other thread puts its request
  in a queue, and calls `wake`.
- A device belongs to one thread. The loop has the buttons and the buzzer, which only set or read
  pins, and each job has its own panel, sound card or database.
- A job answers through `Health`, or by setting an attribute that its task only reads, and then
  calls `wake`. A wake-up that is sent before the loop sleeps is not lost.

The order of the tasks is in assembly.py. Input comes first, so that the others see a press in the
same pass, and sound comes next, so that nothing delays it. An error in a task ends the process,
and systemd then starts it again from the last save. systemd's watchdog is fed by a task, so a
loop that hangs is restarted too. An error in a job is logged once, and the job is tried again.

Time, sleep and threads all come from a `Clock`, so that scripts and tests can run these very
threads on a virtual one.
"""

import gc
import logging
import sys
from collections import deque
from math import inf
from typing import Generic, Protocol, TypeVar

from ekbox.hardware.clock import Clock

T = TypeVar("T")
RETRY_SECONDS = 1.0
# How soon Python hands over from one thread to another. With its default, a thread that is drawing
# could keep the loop waiting for 5 ms.
SWITCH_SECONDS = 0.0005

log = logging.getLogger(__name__)


class Task(Protocol):
    def step(self, now: float) -> float:
        """Do what is due, without waiting for anything slow. Returns when there will be more."""


class Loop:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._wakeup = clock.wakeup()
        self._is_stopping = False
        self.tasks: list[Task] = []

    def wake(self) -> None:
        """Makes the loop step at once. Like `stop`, it is safe in any thread or signal handler."""
        self._wakeup.send()

    def stop(self) -> None:
        self._is_stopping = True
        self.wake()

    def run(self) -> None:
        while not self._is_stopping:
            self._wakeup.wait(self.step())
        self.step()  # takes in a press that came just before the stop

    def step(self) -> float:
        now = self._clock.now()
        return min(task.step(now) for task in self.tasks)


class Job(Protocol[T]):
    def work(self, items: list[T]) -> float:
        """Deal with the new items, if any. Returns when to be called again, even if none come."""

    def finish(self) -> None:
        """Completes any pending work. It is called only on a clean stop."""

    def release(self) -> None:
        """Frees what the job holds. It is called however the thread ends."""


class Worker(Generic[T]):
    """Runs a job on its own thread. If the job falls behind, it gets the last `backlog` items."""

    def __init__(self, name: str, job: Job[T], clock: Clock, backlog: int | None) -> None:
        self._name = name
        self._job = job
        self._clock = clock
        self._inbox: deque[T] = deque(maxlen=backlog)
        self._wakeup = clock.wakeup()
        self._ended = clock.wakeup()
        self._is_stopping = False
        self._has_failed = False
        self.has_ended = False
        self.busy_since = inf  # when the job's present call began, or infinity between calls
        clock.spawn(name, self._run)

    @property
    def is_idle(self) -> bool:
        return not self._inbox and self.busy_since == inf

    def submit(self, item: T) -> None:
        self._inbox.append(item)
        self._wakeup.send()

    def stop(self) -> None:
        self._is_stopping = True
        self._wakeup.send()

    def join(self, until: float) -> None:
        self._ended.wait(until)

    def _run(self) -> None:
        try:
            while not self._is_stopping:
                self._wakeup.wait(self._work())
            if self._inbox:
                self._work()
            self._job.finish()
        finally:
            self._job.release()
            self.has_ended = True
            self._ended.send()

    def _work(self) -> float:
        self.busy_since = self._clock.now()
        try:
            return self._job.work([self._inbox.popleft() for _ in range(len(self._inbox))])
        except Exception:
            if not self._has_failed:
                log.exception("The %s failed unexpectedly. Play goes on.", self._name)
            self._has_failed = True
            return self._clock.now() + RETRY_SECONDS
        finally:
            self.busy_since = inf


def tune_interpreter() -> None:
    """Keep Python itself from delaying a press. Call it once everything has been imported."""
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.freeze()  # otherwise a collection in mid-turn would walk every imported module

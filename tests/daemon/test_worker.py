"""A worker's thread, on the virtual clock."""

from math import inf

import pytest

from ekbox.daemon.loop import Worker
from ekbox.hardware.mock.clock import VirtualClock


class Job:
    def __init__(self, clock, failures=0):
        self.clock = clock
        self.failures = failures
        self.calls = []

    def work(self, items):
        self.calls.append((self.clock.now(), items))
        if len(self.calls) <= self.failures:
            raise ValueError("a bug")
        self.clock.sleep(len(items))
        return inf

    def finish(self):
        self.calls.append("finish")

    def release(self):
        self.calls.append("release")


def test_a_job_with_a_bug_is_tried_again_each_second_and_logged_once(caplog):
    job = Job(clock := VirtualClock(), failures=2)
    Worker("job", job, clock, backlog=None)
    clock.sleep(9)
    clock.cut_power()
    assert job.calls == [(0, []), (1, []), (2, []), "release"]
    assert [record.exc_info[0] for record in caplog.records] == [ValueError]


def test_a_slow_job_gets_the_latest_items_and_finishes_them_before_it_stops():
    job = Job(clock := VirtualClock())
    worker = Worker("job", job, clock, backlog=2)
    for item in "abcd":
        worker.submit(item)
        assert not worker.is_idle
        clock.sleep(0.25)
        assert worker.busy_since == (0 if item != "d" else 1)
    worker.submit("e")
    worker.stop()
    worker.join(until=99)
    assert job.calls == [(0, ["a"]), (1, ["c", "d"]), (3, ["e"]), "finish", "release"]
    assert (clock.now(), worker.is_idle) == (4, True)


def test_an_error_in_any_other_thread_reaches_the_script_at_once():
    def fail():
        clock.sleep(2)
        raise ValueError("a bug")

    (clock := VirtualClock()).spawn("failing", fail)
    with pytest.raises(ValueError, match="a bug"):
        clock.sleep(9)
    clock.sleep(1)
    assert clock.now() == 3

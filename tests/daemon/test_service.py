"""What systemd is told, and when."""

from math import inf
from types import SimpleNamespace

import pytest

from ekbox.daemon.system import ServiceTask
from ekbox.hardware.system import Notifier
from tests.ui.driver import Driver


def test_the_watchdog_is_fed_on_time_and_each_screen_is_named_once():
    box = Driver()
    sent = []
    notifier = SimpleNamespace(send=sent.append, feed_every=10)
    task = ServiceTask(box.controller, notifier, is_ready=lambda now: now >= 1)
    assert [task.step(now) for now in (0, 1, 5, 11, 25)] == [inf, 11, 11, 21, 35]
    box.choose("Casual")
    task.step(26)
    assert sent == ["READY=1", "STATUS=home", *["WATCHDOG=1"] * 3, "STATUS=who"]


@pytest.mark.parametrize(("asked", "seconds"), [("30000000", 10), ("0", inf), ("soon", inf)])
def test_it_is_fed_three_times_within_its_limit_if_there_is_one(asked, seconds):
    assert Notifier({"WATCHDOG_USEC": asked}).feed_every == seconds

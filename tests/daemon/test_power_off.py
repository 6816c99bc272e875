"""Power off says goodbye and waits for the last save, but not for ever."""

from math import inf
from types import SimpleNamespace

import pytest

from ekbox.daemon.health import Health
from ekbox.daemon.system import PowerTask
from ekbox.hardware.system import PiPower
from tests.ui.driver import Driver


def test_the_power_stays_on_until_the_last_turn_is_saved(host):
    stalled = [True]
    requests = []

    def write(folder):
        while stalled:
            host.clock.sleep(0.1)

    host.individual()
    host.rig.hardware.disk.check = write
    host.rig.hardware.power.switch_off = lambda: requests.append("off") or True
    host.turn(2)
    host.more("Power off", "Yes")
    host.wait(3)
    assert requests == []
    stalled.clear()
    host.wait(0.5)
    assert requests == ["off"]
    host.unplug()
    assert (host["screen"], host["totals"]["P1"]) == ("ready", 2)


def test_a_box_that_is_stopped_waits_for_a_slow_save(host):
    host.individual().to_review(2)
    host.fault("disk-slow")
    host.blip("next", then=0.05)
    host.daemon.stop()
    host.daemon.join()
    host.unplug()
    assert (host["screen"], host["totals"]["P1"]) == ("ready", 2)


class Goodbye:
    """A box whose host has just powered off. It asks the system by making `request`."""

    def __init__(self, request, *, is_saved=True):
        self.box = Driver()
        self.health = Health(lambda: None)
        self.stops = []
        store = SimpleNamespace(is_saved=is_saved)
        power = PiPower(request)
        self._task = PowerTask(self.box.controller, power, self.health, store, self._stop)
        self.box.choose("Power off", "Yes")

    def step(self, seconds):
        """Steps this long after the screen appeared, and says how soon the next step is due."""
        now = self.box.at(seconds).state.arrived + seconds
        return self._task.step(now) - now

    def _stop(self):
        self.stops.append(True)


@pytest.mark.parametrize(("is_saved", "seconds"), [(True, 0.5), (False, 5)])
def test_the_system_is_asked_after_the_goodbye_or_once_the_disk_has_had_its_time(
    tmp_path, is_saved, seconds
):
    off = Goodbye(request := tmp_path / "off", is_saved=is_saved)
    assert (off.step(seconds - 0.125), request.exists()) == (0.25, False)
    assert (off.step(seconds), request.exists(), off.stops) == (inf, True, [])


def test_it_is_asked_once_for_each_time_that_the_host_asks(tmp_path):
    off = Goodbye(request := tmp_path / "off")
    off.step(1)
    request.unlink()
    assert (off.step(2), off.step(31), off.box.name, request.exists()) == (inf, inf, "home", False)
    off.box.choose("Power off", "Yes")
    assert (off.step(1), request.exists()) == (inf, True)


def test_with_nobody_to_ask_the_box_ends_itself():
    (off := Goodbye(None)).step(1)
    assert (off.stops, off.health.warnings) == ([True], [])


def test_a_request_that_fails_tells_the_host_to_unplug(tmp_path):
    (off := Goodbye(tmp_path / "missing/off")).step(1)
    assert (off.stops, off.health.warnings) == ([], ["Safe to unplug"])

"""When the display's task and job draw, heal and give up, on a panel that notes its calls."""

from math import inf
from types import SimpleNamespace

import pytest

from ekbox.config.settings import Settings
from ekbox.daemon.display import DisplayJob, DisplayTask
from ekbox.daemon.health import Health
from ekbox.hardware.errors import PartError
from ekbox.hardware.mock.clock import VirtualClock
from ekbox.hardware.mock.rig import Rig
from ekbox.ui.views import Message, View


class Bench:
    """Stands in for the panel and the controller."""

    next_redraw = 500

    def __init__(self):
        self.clock = VirtualClock()
        self.health = Health(lambda: None)
        self.calls = []
        self.wakes = []
        self.title = "one"
        self.is_loose = False
        self.seconds_to_show = 0
        hardware = SimpleNamespace(clock=self.clock, panel=lambda settings: self)
        self.task = DisplayTask(self, Settings(), hardware, self.health, self._wake)
        self.task.job.on_shown = lambda view: self.calls.append(view.body.title)

    def at(self, moment, title=...):
        self.clock.sleep(moment - self.clock.now())
        self.title = self.title if title is ... else title
        due = self.task.step(moment)
        self.clock.sleep(0)
        return due

    @property
    def problems(self):
        return [finding.problem for finding in self.health.findings]

    def view(self, warnings):
        return self.title and View(Message(self.title))

    def show(self, image, **modes):
        self._call("show")
        self.clock.sleep(self.seconds_to_show)

    def heal(self):
        self._call("heal")

    def darken(self):
        self._call("darken")

    def close(self):
        self.calls.append("close")

    def _call(self, name):
        self.calls.append((name, self.clock.now()))
        if self.is_loose:
            raise PartError("Loose", "")

    def _wake(self):
        self.wakes.append(self.clock.now())


@pytest.fixture
def bench():
    yield (bench := Bench())
    bench.clock.cut_power()


def test_a_lit_panel_is_healed_each_second_whatever_is_drawn_and_a_dark_one_is_left(bench):
    for moment, title in ((0, "one"), (0.25, "one"), (0.5, "two"), (2.5, None), (9, None)):
        bench.at(moment, title)
    assert bench.calls == [
        *(("show", 0), "one", ("show", 0.5), "two"),
        *(("heal", 1), ("heal", 2), ("darken", 2.5)),
    ]
    assert (bench.wakes, bench.task.job.shown) == ([0], None)


def test_a_frame_that_fails_is_tried_each_second_until_it_is_shown(bench):
    bench.is_loose = True
    bench.at(0)
    bench.at(1.5)
    assert (bench.problems, bench.task.is_ready(1.5)) == (["Loose"], True)
    bench.is_loose = False
    bench.at(2)
    assert bench.calls == [("show", 0), ("show", 1), ("show", 2), "one", ("heal", 2)]
    assert bench.problems == []


def test_the_box_waits_two_seconds_for_a_panel_that_hangs_and_then_sends_the_latest(bench):
    bench.seconds_to_show = 5
    bench.clock.sleep(0)
    assert [bench.at(0), bench.at(1.9, "two")] == [2, 2]
    assert (bench.task.is_ready(1.9), bench.problems) == (False, [])
    assert (bench.at(2, "three"), bench.problems) == (500, ["The OLED hangs"])
    assert bench.task.is_ready(2) and bench.task.is_ready(3)
    bench.seconds_to_show = 0
    bench.at(5)
    assert (bench.calls, bench.problems) == ([("show", 0), "one", ("show", 5), "three"], [])


def test_a_panel_that_cannot_be_darkened_is_still_closed(bench):
    bench.at(0)
    bench.is_loose = True
    bench.task.worker.stop()
    bench.task.worker.join(until=inf)
    assert bench.calls[-2:] == [("darken", 0), "close"]


def test_a_screen_on_spi_that_hangs_is_not_blamed_on_i2c_s_wires(make_host):
    host = make_host("build: pirate-audio", faults=["oled-hang"])
    host.wait(6)
    [finding] = host.daemon.health.vital_findings
    assert finding.problem == "The screen hangs" and "SDA" not in finding.advice


def test_a_picture_that_cannot_be_drawn_is_a_fault_until_one_can():
    rig = Rig(Settings(), VirtualClock())
    health = Health(lambda: None)
    job = DisplayJob(rig.settings, rig.hardware, health, lambda: None)
    for items in ([View(body="no layout draws this")], []):
        with pytest.raises(KeyError):
            job.work(items)
        assert [finding.problem for finding in health.vital_findings] == ["Picture not drawn"]
    job.work([View(Message("Title"))])
    assert health.findings == () and rig.panel.is_on

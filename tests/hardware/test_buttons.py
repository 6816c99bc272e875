import pytest

from ekbox.config.settings import Settings
from ekbox.hardware.buttons import Buttons
from ekbox.hardware.mock.clock import VirtualClock
from ekbox.hardware.mock.rig import Rig


def test_other_pins_and_wiring(make_host):
    host = make_host("pins: {next: 5}\nbuttons: {wiring: 3v3}")
    host.rig.pins.pin(5).drive_high()
    host.wait(0.01)
    assert host["screen"] == "who"


def test_a_press_is_timed_by_its_edge_not_by_its_arrival():
    rig = Rig(Settings(), VirtualClock())
    buttons = Buttons(rig.settings, rig.pins, rig.clock, wake=lambda: None)
    pin = rig.pins.pin(rig.settings.pins.next)
    deliver = pin.when_changed
    pin.when_changed = None
    rig.set_button("next", down=True)
    rig.clock.sleep(0.3)
    deliver(0.0, 0)
    assert buttons.take() == [("next", True, pytest.approx(0.0))]


def test_a_spike_whose_second_edge_arrives_late_is_still_a_spike(host):
    pin = host.rig.pins.pin(host.rig.settings.pins.next)
    deliver = pin.when_changed
    host.set_button("next", down=True)
    host.wait(0.0005)
    pin.when_changed = None
    host.set_button("next", down=False)
    host.wait(0.003)
    deliver(0.0005, 1)
    host.wait(1)
    assert host["screen"] == "home"


def test_an_edge_that_never_arrives_is_soon_taken_from_the_pin():
    class ImpatientClock(VirtualClock):
        def sleep(self, seconds):
            assert self.now() < 0.05, "the whole box is still waiting for the edge"
            super().sleep(seconds)

    rig = Rig(Settings(), ImpatientClock())
    buttons = Buttons(rig.settings, rig.pins, rig.clock, wake=lambda: None)
    rig.pins.pin(rig.settings.pins.next).when_changed = None
    rig.set_button("next", down=True)
    assert buttons.take() == [("next", True, pytest.approx(0.02))]
    assert buttons.take() == []

"""The rig's pins behave as wires do."""

import pytest

from ekbox.hardware.buzzer import PWM_NAP_SECONDS
from ekbox.hardware.mock.clock import VirtualClock
from ekbox.hardware.mock.pins import RigPins, Tone


@pytest.mark.parametrize(
    ("pull", "to_3v3", "levels"),
    [("up", False, "101"), ("down", True, "010"), ("down", False, "000"), ("up", True, "111")],
)
def test_a_switch_shows_only_against_the_opposite_pull(pull, to_3v3, levels):
    pins = RigPins(VirtualClock(), switches_to_3v3=to_3v3)
    seen = ""
    pins.pin(5).pull = pull
    for closed in (False, True, False):
        pins.set_switch(5, closed=closed)
        seen += str(int(pins.is_high(5)))
    assert (seen, pins.is_high(6)) == (levels, False)


def test_an_output_tells_each_change_once_and_ignores_a_switch():
    pins = RigPins(VirtualClock())
    told = []
    pins.watchers[5] = lambda *change: told.append(change)
    pins.pin(5).function = "output"
    for level in (1, 1, 0):
        pins.pin(5).state = level
    pins.set_switch(5, closed=True)
    assert told == [(1, None), (0, None)]


def test_a_tone_waits_for_a_sleeping_wave_or_for_a_silent_cycle_to_end():
    pin = RigPins(clock := VirtualClock()).tone_pin(18, rests_high=True)
    for hertz, share in ((2000, 0.5), (3000, 0.25), (4, 1), (2500, 0.5), (4, 0)):
        pin.wave(hertz, share)
        clock.sleep(1)
    assert list(pin.tones) == [
        Tone(2000, 0.5, 0, PWM_NAP_SECONDS, 1),
        Tone(3000, 0.25, 1, 1, 2),
        Tone(2500, 0.5, 3, 3.25, 4),
    ]
    pin.release()
    assert (pin.level, pin.hertz, pin.is_claimed) == (1, None, False)

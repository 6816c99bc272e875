from math import inf, log10, pi, sin

import pytest

from ekbox.config.settings import Settings
from ekbox.hardware.buzzer import Buzzer, Tune, load_tunes
from ekbox.hardware.mock.clock import VirtualClock
from ekbox.hardware.mock.pins import RigPins
from ekbox.terms import Cue

CUES = load_tunes()
PRESS_CUES = ["correct", "pass", "misread", "next"]


def listen(host):
    heard = []
    host.rig.pins.watchers[12] = lambda level, hertz: heard.append((host.clock.now(), level, hertz))
    return heard


def line_of(host):
    return host.rig.pins.tone_pins[12]


def notes(*cues):
    return [note for cue in cues for note in CUES[cue].notes if note[0]]


def assert_played_whole(tones, *cues):
    assert [tone.hertz for tone in tones] == [hertz for hertz, _ in notes(*cues)]
    for tone, (_, seconds) in zip(tones, notes(*cues), strict=True):
        assert tone.ended - tone.began == pytest.approx(seconds, abs=1e-6)


def test_a_passive_buzzer_plays_pitches_and_rests_low(host):
    host.individual().tap("next")
    heard = listen(host)
    host.tap("pass")
    assert [hertz for _, level, hertz in heard if level] == [2489, 3322, 2489]
    assert heard[-1][1:] == (0, None)


def test_an_active_buzzer_has_a_rhythm_for_each_press(make_host):
    host = make_host("buzzer: {kind: active}").individual()
    beeps = {}
    host.tap("next")
    for button in PRESS_CUES:
        host.wait(3)  # a NEXT straight after a score is silent
        heard = listen(host)
        host.tap(button)
        assert {(level, hertz) for _, level, hertz in heard} == {(1, None), (0, None)}
        beeps[button] = (len(heard) // 2, heard[-1][0] - heard[0][0] > 0.1)
    assert len(set(beeps.values())) == 4
    assert line_of(host).hertz is None


def test_every_note_of_a_turn_is_prompt_and_whole(make_host):
    host = make_host("turn_seconds: 210").individual()
    host.wait(200)
    line_of(host).tones.clear()
    for button in ("next", *PRESS_CUES):
        host.tap(button)
        host.wait(3)
    host.wait(210)  # for longer than the panel takes to dim
    tones = line_of(host).tones
    assert_played_whole(tones, "start", *PRESS_CUES, "warning", *["tick"] * 5, "alarm")
    assert max(tone.began - tone.asked for tone in tones) < 0.002


def test_a_cue_from_rest_is_late_but_whole(host):
    host.individual().to_review()
    assert line_of(host).hertz is None
    line_of(host).tones.clear()
    host.tap("next")
    assert_played_whole(line_of(host).tones, "record")


def test_a_box_left_alone_goes_back_to_rest(host):
    host.wait(1)
    assert line_of(host).hertz is None
    host.individual()
    assert line_of(host).hertz
    host.wait(180)
    assert host["panel"] == "dim" and line_of(host).hertz is None


@pytest.mark.parametrize(("volume", "quieter"), [(100, 0), (80, 1.9), (10, 20)])
def test_full_volume_is_an_even_wave_and_the_alarm_always_is(make_host, volume, quieter):
    host = make_host(f"sound: {{volume: {volume}}}").individual()
    host.to_review(1)
    shares = {tone.hertz: tone.high_share for tone in line_of(host).tones}
    assert shares[notes("alarm")[0][0]] == 0.5
    for cue in ("correct", "warning"):
        strength = sin(pi * shares[notes(cue)[0][0]])
        assert -20 * log10(strength) == pytest.approx(quieter, abs=0.1)


@pytest.mark.parametrize("kind", ["passive", "active"])
def test_a_low_level_buzzer_gets_the_same_signal_upside_down(make_host, kind):
    signals = {}
    for level in ("high", "low"):
        host = make_host(f"buzzer: {{kind: {kind}, sounds_on: {level}}}")
        host.wait(1)
        heard = listen(host)
        signals[level] = [line_of(host).level]
        host.individual().press("next", 0.1, then=0.01)
        host.__exit__()  # in the middle of a note
        assert not line_of(host).is_claimed
        signals[level] += [share for _, share, _ in heard]
    assert signals["high"][0] == signals["high"][-1] == 0 < max(signals["high"])
    assert signals["low"] == [1 - share for share in signals["high"]]


def test_nothing_cuts_off_the_alarm(host):
    host.individual().tap("next")
    host.wait(host["remaining"] - 0.0005)
    line_of(host).tones.clear()
    for button in PRESS_CUES * 2:
        host.blip(button, then=0.3)
    assert_played_whole(line_of(host).tones, "alarm")


def test_a_press_does_not_swallow_the_warning(host):
    host.individual().tap("next")
    host.wait(host["remaining"] - 9.999)
    heard = listen(host)
    host.tap("pass")
    assert [hertz for _, level, hertz in heard if level] == [2489, 3322, 2489, 4000, 4000]


def bare_buzzer():
    pins = RigPins(VirtualClock())
    return Buzzer(Settings(), pins), pins.tone_pins[12]


def test_the_lowest_volume_is_still_a_pulse_that_software_can_time():
    buzzer, pin = bare_buzzer()
    buzzer.play(CUES["correct"], 1, now=0)
    assert pin.level == 0.01


@pytest.mark.parametrize(("awake_for", "delay"), [(0, 0.02), (0.015, 0.005), (1, 0.001)])
def test_a_note_is_given_the_time_that_lgpio_may_take_to_begin_it(awake_for, delay):
    buzzer, _ = bare_buzzer()
    buzzer.keep_awake(True, 5 - awake_for)
    buzzer.play(Tune(Cue.TICK, ((2000, 0.1),)), 80, now=5)
    assert buzzer.due == pytest.approx(5.1 + delay)


def test_a_pin_that_fails_is_reported_and_the_tune_still_runs_its_course():
    def fail(*_):
        raise RuntimeError("bad handle")

    buzzer, pin = bare_buzzer()
    pin.wave = pin.release = fail
    buzzer.play(Tune(Cue.TICK, ((2000, 0.5),)), 80, now=0)
    assert (buzzer.error.problem, "bad handle" in buzzer.error.advice) == ("Buzzer failed", True)
    buzzer.advance(0.5)
    assert buzzer.due == inf
    buzzer.close()

"""When the box sounds, and when it lets go of the sound card."""

from math import inf
from types import SimpleNamespace

import pytest

from ekbox.daemon.health import Health
from ekbox.daemon.sound import Order, Sound, SpeakerJob
from ekbox.hardware.errors import PartError
from ekbox.hardware.mock.clock import VirtualClock
from ekbox.hardware.mock.faults import Fault
from ekbox.hardware.mock.rig import FakeSoundCard
from ekbox.terms import Cue

NO_BUZZER = "pins: {buzzer: none}"
DIM = 3 * 60
DARK = 15 * 60


def card_of(host):
    return host.rig.hardware.sound_card


def test_the_box_chimes_once_when_it_has_started(host):
    host.wait(10)
    assert list(card_of(host).played) == [("chime", 80)]
    assert [tone.hertz for tone in host.rig.pins.tone_pins[12].tones] == [2637, 3322, 3951, 3322]


FAULT_PITCHES = [3136, 2217, 3136, 2217]


@pytest.mark.parametrize(
    "fault", ["oled-missing", "oled-hang", "bus-off", "pin-busy", "button-stuck"]
)
def test_a_failed_screen_or_button_has_its_own_sound_and_no_chime(make_host, fault):
    host = make_host(faults=[fault])
    host.wait(4.9)
    assert not card_of(host).played
    host.wait(20)
    assert list(card_of(host).played) == [("fault", 80)]
    assert [tone.hertz for tone in host.rig.pins.tone_pins[12].tones] == FAULT_PITCHES


@pytest.mark.parametrize("fault", ["bus-off", "button-stuck"])
@pytest.mark.parametrize(("seconds", "heard"), [(2, ["chime"]), (8, ["fault", "chime"])])
def test_the_chime_comes_once_the_part_has_come_right(make_host, fault, seconds, heard):
    host = make_host(faults=[fault])
    host.wait(seconds)
    host.mend(fault)
    host.wait(10)
    assert [cue for cue, _ in card_of(host).played] == heard


def test_the_fault_sounds_in_quiet_mode_and_after_a_press_but_not_in_a_turn(host):
    host.choose("Sound", "Quiet mode: off")
    host.unplug()
    host.individual().fault("oled-missing")
    for presses, is_heard in (("correct", True), ("next", False)):
        card_of(host).played.clear()
        host.unplug()
        host.tap(presses)
        host.wait(6)
        assert (host["screen"] == "running") != is_heard
        assert ("fault" in [cue for cue, _ in card_of(host).played]) == is_heard


def test_a_part_that_play_can_do_without_still_lets_the_box_chime(make_host):
    host = make_host("turn_seconds: soon", faults=["disk-full"])
    host.wait(10)
    assert list(card_of(host).played) == [("chime", 80)]


def test_quiet_mode_has_no_chime(host):
    host.choose("Sound", "Quiet mode: off")
    card_of(host).played.clear()
    host.unplug()
    host.wait(1)
    assert not card_of(host).played and not host.rig.pins.tone_pins[12].tones


@pytest.mark.parametrize(("presses", "heard"), [(0, [("chime", 80)]), (1, [])])
def test_with_no_buzzer_the_chime_waits_for_the_card_until_a_press(make_host, presses, heard):
    host = make_host(NO_BUZZER, faults=["speaker-missing"])
    host.wait(5)
    host.tap("correct", presses)
    host.mend("speaker-missing")
    host.wait(3)
    assert list(card_of(host).played) == heard


@pytest.mark.parametrize(("config", "volume"), [("", 30), (NO_BUZZER, 100)])
def test_with_no_buzzer_the_alarm_is_the_speaker_s_at_full_volume(make_host, config, volume):
    host = make_host(f"{config}\nsound: {{volume: 30}}").individual()
    host.to_review(1)
    assert {("correct", 30), ("alarm", volume)} <= set(card_of(host).played)
    assert bool(host.rig.pins.tone_pins) == (not config)


def test_no_sound_at_all_is_said_until_the_first_turn(make_host):
    host = make_host(NO_BUZZER, faults=["speaker-missing"])
    assert host.sees("No sound: add a speaker or TV")
    host.individual().wait(100)
    assert host["screen"] == "ready" and host.sees("No sound")
    host.tap("next")
    assert not host.sees("No sound")


def test_the_warning_follows_a_speaker_that_comes_and_goes(make_host):
    host = make_host(NO_BUZZER)
    assert not host.sees("No sound")
    host.fault("speaker-missing")
    host.individual()
    assert host.sees("No sound")
    host.mend("speaker-missing")
    host.wait(2)
    assert not host.sees("No sound") and host["faults"] == []


def test_a_box_that_may_not_use_its_speaker_has_no_sound_either(make_host):
    assert make_host(f"{NO_BUZZER}\nsound: {{speaker: no}}").sees("No sound")


def test_the_stream_closes_while_the_panel_is_dim_and_the_waking_press_is_heard(make_host):
    host = make_host(NO_BUZZER).individual()
    card = card_of(host)
    open_quickly = card_of(host).open
    host.to_review()
    assert card.is_open
    host.wait(DIM)
    assert (host["panel"], card.is_open, host["faults"]) == ("dim", False, [])
    card.open = lambda cues: host.clock.sleep(0.4) or open_quickly(cues)
    host.tap("correct")
    assert card.played[-1] == ("correct", 80)


@pytest.mark.parametrize(("idle", "is_open", "taps"), [(DIM, True, 1), (DARK, False, 2)])
def test_a_turn_never_waits_for_the_stream(host, idle, is_open, taps):
    host.individual().wait(idle)
    assert card_of(host).is_open == is_open
    host.tap("next", taps - 1)
    assert host["screen"] == "ready" and card_of(host).is_open
    host.tap("next")
    assert card_of(host).played[-1] == ("start", 80)


@pytest.fixture
def speaker():
    """A speaker's job whose card is missing while `faults` says so."""
    faults = set()
    clock = VirtualClock()
    card = FakeSoundCard(faults)
    health = Health(lambda: None)
    job = SpeakerJob(card, [Cue.NEXT], clock, health, lambda: None)
    return SimpleNamespace(job=job, card=card, clock=clock, faults=faults, health=health)


def test_a_sound_that_is_a_quarter_of_a_second_late_is_dropped(speaker):
    speaker.clock.sleep(10)
    sounds = [Sound(Cue.NEXT, volume, at) for volume, at in ((1, 9), (2, 9.75), (3, 9.76))]
    assert speaker.job.work(sounds) == inf and list(speaker.card.played) == [("next", 3)]


def test_a_card_that_does_not_open_is_tried_three_times_until_it_changes(speaker):
    speaker.faults.add(Fault.SPEAKER_MISSING)
    tries = []
    open_card = speaker.card.open
    speaker.card.open = lambda cues: tries.append(cues) or open_card(cues)
    speaker.clock.sleep(10)
    assert [speaker.job.work([]) for _ in range(5)] == [12] * 5
    assert (len(tries), speaker.job.has_card) == (3, False)
    assert [finding.is_optional for finding in speaker.health.findings] == [True]
    speaker.faults.clear()
    speaker.job.work([])
    assert (len(tries), speaker.job.has_card, speaker.health.findings) == (4, True, ())


def test_a_card_that_stands_in_for_the_chosen_one_is_no_failure(speaker):
    speaker.card.missed = PartError("Not found", "Check sound.device.")
    speaker.job.work([])
    assert [(each.problem, each.is_optional) for each in speaker.health.findings] == [
        ("Not found", True)
    ]


def test_the_last_order_to_rest_or_wake_stands(speaker):
    speaker.job.work([Order.REST, Order.WAKE, Order.HUSH])
    assert speaker.card.is_open
    speaker.job.work([Order.WAKE, Order.REST, Order.HUSH])
    assert (speaker.card.is_open, speaker.job.has_card) == (False, True)

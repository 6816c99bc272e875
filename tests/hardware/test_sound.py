"""The built-in cues."""

import array
import runpy
import wave
from itertools import accumulate, pairwise
from math import log10, pi
from statistics import fmean

import pytest

from ekbox.hardware.buzzer import SOUNDS, load_tunes

CUES = load_tunes()
PRESS_CUES = ["correct", "pass", "misread", "next"]


def samples(file):
    with wave.open(str(file)) as sound:
        return array.array("h", sound.readframes(sound.getnframes()))


def decibels(cue):
    sound = samples(SOUNDS / f"{cue}.wav")
    return 10 * log10(sum(value * value for value in sound) / len(sound))


def pitches(cue):
    return [hertz for hertz, _ in CUES[cue].notes if hertz]


@pytest.mark.parametrize("cue", CUES)
def test_no_cue_clicks_or_clips(cue):
    sound = samples(SOUNDS / f"{cue}.wav")
    assert max(map(abs, sound)) < 32000
    assert max(map(abs, sound[:5] + sound[-5:])) < 100
    assert max(abs(b - a) for a, b in pairwise(sound)) < max(sound) * 0.8


def test_press_cues_are_short_and_equally_loud():
    assert all(len(samples(SOUNDS / f"{cue}.wav")) <= 0.15 * 44100 for cue in PRESS_CUES)
    levels = [decibels(cue) for cue in PRESS_CUES]
    assert max(levels) - min(levels) < 1


def test_the_warning_is_nearly_as_loud_as_the_alarm_and_the_rest_are_far_quieter():
    assert 0 < decibels("alarm") - decibels("warning") < 4
    others = (cue for cue in CUES if cue not in ("alarm", "warning"))
    assert decibels("warning") - max(map(decibels, others)) > 6


def through_a_small_speaker(cue):
    """The level in dB without the bass, which neither such a speaker nor the ear makes much of."""
    sound = samples(SOUNDS / f"{cue}.wav")
    kept = 1 / (1 + 2 * pi * 700 / 44100)
    for _ in range(2):
        steps = (after - before for before, after in pairwise(sound))
        sound = list(accumulate(steps, lambda level, step: kept * (level + step)))
    return 10 * log10(sum(value * value for value in sound) / len(sound))


@pytest.mark.parametrize("cue", ["start", "winner", "misread"])
def test_these_cues_carry_as_well_as_correct(cue):
    assert through_a_small_speaker(cue) > through_a_small_speaker("correct") - 1.5
    assert fmean(pitches(cue)) > fmean(pitches("correct")) - 200  # a buzzer is louder higher up


def test_pass_and_pause_begin_in_opposite_directions():
    assert pitches("pass")[0] < pitches("pass")[1] and pitches("pause")[0] > pitches("pause")[1]


def test_every_pitch_lies_where_a_buzzer_is_loud():
    assert all(2000 <= hertz <= 4200 for cue in CUES for hertz in pitches(cue))


def test_no_two_cues_rise_and_fall_alike():
    def shape(cue):
        return tuple((b > a) - (b < a) for a, b in pairwise(pitches(cue)))

    shapes = [shape(cue) for cue in CUES if cue != "tick"]  # which is a shorter NEXT
    assert len(set(shapes)) == len(shapes)


@pytest.mark.slow
def test_the_files_are_what_the_source_makes(tmp_path):
    runpy.run_path(str(SOUNDS / "synth.py"))["write_all"](tmp_path)
    for cue in CUES:
        pairs = zip(samples(tmp_path / f"{cue}.wav"), samples(SOUNDS / f"{cue}.wav"), strict=True)
        assert max(abs(made - kept) for made, kept in pairs) <= 1


def test_the_cheer_is_short_and_opens_with_the_record_cue_that_it_cuts_off():
    record = CUES["record"].notes
    assert CUES["cheer"].notes[: len(record)] == record
    assert CUES["record"].seconds < CUES["cheer"].seconds < 1


def test_the_loudest_cue_with_a_press_on_top_stays_within_the_speaker_s_3_watts():
    def power(cue):
        return 10 ** (decibels(cue) / 10)

    three_watts = (0.68 * 32767) ** 2  # through the amplifier: hardware/wiring/loudness.py
    assert max(map(power, CUES)) + max(map(power, PRESS_CUES)) < three_watts

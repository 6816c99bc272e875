"""The real mixer, on SDL's dummy sound card, and what the box asks of it."""

import struct
import sys
import time
import wave
from array import array
from contextlib import closing
from pathlib import Path

import pytest

from ekbox.config import loading
from ekbox.config.settings import Settings, SoundSettings
from ekbox.daemon.health import Health
from ekbox.daemon.sound import Sound, SpeakerJob
from ekbox.hardware import pi
from ekbox.hardware.buzzer import load_tunes
from ekbox.hardware.errors import PartError
from ekbox.hardware.mock.clock import VirtualClock
from ekbox.hardware.own_sounds import _wav_seconds
from ekbox.hardware.speaker import Mixer, try_own_sounds
from ekbox.terms import Cue
from tests.store.stores import run

CUES = load_tunes()
SQUARE = struct.pack("<100h", *[32767] * 50, *[-32767] * 50)


@pytest.fixture
def sdl():
    import pygame

    return pygame.mixer


@pytest.fixture
def mixer(tmp_path):
    mixer = Mixer(Settings(sound=SoundSettings(folder=str(tmp_path))))
    yield mixer
    mixer.close()


def record(file, seconds):
    with wave.open(str(file), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(16_000 * seconds))


def on_channels(sdl):
    sounds = (sdl.Channel(number).get_sound() for number in range(sdl.get_num_channels()))
    return [sound for sound in sounds if sound]


@pytest.mark.parametrize(("volume", "gain"), [(100, 1), (50, 0.25), (10, 0.01), (0, 0)])
def test_the_volume_reaches_every_kind_of_sound(tmp_path, mixer, sdl, volume, gain):
    record(tmp_path / "correct.wav", 10)
    record(tmp_path / "winner.wav", 60)
    mixer.open(CUES)
    mixer.play(Cue.CHEER, volume)
    mixer.play(Cue.CORRECT, volume)
    gains = [sound.get_volume() for sound in on_channels(sdl)]
    mixer.play(Cue.WINNER, volume)
    gains.append(sdl.music.get_volume())
    assert gains == pytest.approx([0.66 * gain, gain, 0.66 * gain], abs=1 / 128)
    assert all(gains) == bool(volume)


def test_own_sounds_at_their_loudest_stay_within_the_speaker_s_3_watts(tmp_path, monkeypatch):
    for cue, seconds in (("correct", 1), ("pass", 1), ("next", 3), ("warning", 1)):
        (tmp_path / f"{cue}.wav").write_bytes(wav(SQUARE * 441 * seconds, 44_100))
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "heard.raw"))
    mixer = Mixer(Settings(sound=SoundSettings(folder=str(tmp_path))))
    mixer.open(CUES)
    for cue in (Cue.CORRECT, Cue.PASS, Cue.NEXT, Cue.CORRECT, Cue.WARNING):
        mixer.play(cue, 100)
        time.sleep(0.05)
    mixer.close()
    heard = array("h", (tmp_path / "heard.raw").read_bytes())
    assert 0.6 < max(map(abs, heard)) / 32768 <= 0.68  # hardware/wiring/loudness.py has the sum


def test_a_small_speaker_gets_less(sdl):
    mixer = Mixer(Settings(), loudest=0.8)
    mixer.open(CUES)
    mixer.play(Cue.ALARM, 100)
    gain = on_channels(sdl)[0].get_volume()
    mixer.close()
    assert gain == pytest.approx(0.8, abs=1 / 128)


def test_a_bad_file_costs_only_its_own_cue(tmp_path, mixer, sdl):
    record(tmp_path / "Correct.WAV", 10)
    (tmp_path / "alarm.wav").write_bytes(b"RIFF and no more")
    (tmp_path / "pass.wav").write_text("not a sound")
    (tmp_path / "winner.ogg").write_bytes(b"OggS and no more")
    (tmp_path / "read me.txt").touch()
    problems = {problem.problem.removeprefix("Cannot play ") for problem in mixer.open(CUES)}
    assert problems == {"alarm.wav", "pass.wav", "winner.ogg"}
    for cue, seconds in ((Cue.CORRECT, 10), (Cue.ALARM, 1.8)):
        mixer.play(cue, 80)
        assert on_channels(sdl)[0].get_length() == pytest.approx(seconds, abs=0.01)


def test_with_no_buzzer_a_damaged_file_cannot_cut_the_only_alarm_short(tmp_path, sdl, monkeypatch):
    (tmp_path / "alarm.wav").write_bytes(wav(SQUARE * 441, 44_100)[:4096])
    record(tmp_path / "pass.wav", 1)
    (config := tmp_path / ".yaml").write_text("build: pirate-audio\nsound: {folder: .}")
    notes = run("check-config", config).stderr
    assert (
        "alarm.wav will be ignored: a box with no buzzer" in notes and "pass.wav replaces" in notes
    )
    monkeypatch.setattr(pi, "open_pins", lambda: None)
    settings = loading.load(config, tmp_path / ".state").settings
    with closing(pi.pi_hardware(settings, None).sound_card) as mixer:
        assert [problem.problem for problem in mixer.open(CUES)] == ["Cannot play alarm.wav"]
        mixer.play(Cue.ALARM, 100)
        assert on_channels(sdl)[0].get_length() == pytest.approx(1.8, abs=0.01)


@pytest.mark.skipif(sys.platform == "win32", reason="it makes links, and deletes an open file")
def test_a_dangling_link_and_a_file_that_goes_later_are_both_reported(tmp_path, mixer, sdl):
    (tmp_path / "pass.wav").symlink_to("gone")
    record(tmp_path / "alarm.wav", 60)
    health = Health(lambda: None)
    job = SpeakerJob(mixer, CUES, VirtualClock(), health, lambda: None)
    job.work([])
    (tmp_path / "alarm.wav").unlink()
    job.work([Sound(Cue.ALARM, 80, 0)])
    problems = [finding.problem for finding in health.findings]
    assert problems == ["Cannot play pass.wav", "Cannot play alarm.wav"]
    assert job.has_card and on_channels(sdl)[0].get_length() == pytest.approx(1.8, abs=0.01)


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_a_long_sound_takes_no_memory_and_can_be_stopped(tmp_path, mixer, sdl):
    def resident_pages():
        return int(Path("/proc/self/statm").read_text().split()[1])

    record(tmp_path / "alarm.mp3", 600)  # 106 MB once unpacked, and a WAV in spite of its name
    before = resident_pages()
    assert mixer.open(CUES) == []
    mixer.play(Cue.ALARM, 80)
    assert sdl.music.get_busy() and resident_pages() - before < 5000
    mixer.play(Cue.WINNER, 80)
    mixer.hush()
    assert not sdl.music.get_busy() and not sdl.get_busy()


def test_no_flood_of_presses_takes_the_alarm_s_channel(tmp_path, mixer, sdl):
    record(tmp_path / "alarm.wav", 10)
    mixer.open(CUES)
    mixer.play(Cue.ALARM, 80)
    for _ in range(20):
        mixer.play(Cue.CORRECT, 80)
    assert max(sound.get_length() for sound in on_channels(sdl)) == pytest.approx(10, abs=0.01)


def test_a_press_does_not_take_the_stream_from_the_warning(tmp_path, mixer, sdl):
    record(tmp_path / "warning.wav", 60)
    record(tmp_path / "correct.wav", 60)
    mixer.open(CUES)
    mixer.play(Cue.WARNING, 100)
    mixer.play(Cue.CORRECT, 50)
    assert sdl.music.get_busy() and sdl.music.get_volume() > 0.6
    assert on_channels(sdl)[0].get_length() < 0.2


def test_a_sound_device_is_found_by_a_part_of_its_name():
    mixer = Mixer(
        Settings(sound=SoundSettings(device="OUTPUT"))
    )  # SDL's dummy has a "System audio output device"
    try:
        assert mixer.open(CUES) == []
        mixer.play(Cue.ALARM, 80)
    finally:
        mixer.close()


def test_a_sound_device_that_is_not_there_is_named():
    with pytest.raises(PartError, match="MAX98357A"):
        Mixer(Settings(sound=SoundSettings(device="MAX98357A"))).open(CUES)


def test_the_volume_is_heard_while_it_is_set_and_is_kept(host):
    host.choose("Sound", "Volume", 9)
    assert host.rig.hardware.sound_card.played[-1] == ("correct", 90)
    host.unplug()
    host.individual().tap("next")
    assert host.rig.hardware.sound_card.played[-1] == ("start", 90)


def test_no_sound_plays_on_into_the_next_part_of_the_game(host):
    unhushed = host.rig.hardware.sound_card.unhushed
    host.individual().to_review(1)
    assert unhushed == {"alarm"}
    host.tap("next")
    assert unhushed == {"record"}
    host.tap("next")
    host.tap("correct")
    assert unhushed == {"start", "correct"}
    host.hold("next")
    assert unhushed == {"pause"}


def test_quiet_mode_stops_what_is_playing(host):
    host.individual().to_review()
    assert host.rig.hardware.sound_card.unhushed
    host.more("Sound", "Quiet mode: off")
    assert not host.rig.hardware.sound_card.unhushed


def test_the_self_test_s_sound_ends_with_it(host):
    host.choose("Self-test")
    host.wait(70)
    assert host.rig.hardware.sound_card.unhushed == {"alarm"}
    host.tap("next")
    assert not host.rig.hardware.sound_card.unhushed


SAMPLES = Path(__file__).with_name("samples")
ID3_TAG = b"ID3\3\0\0\0\0\0\x0a" + bytes(10)


def wav(data, rate=8000, *, adpcm=False):
    """Mono, in 16 bits, or in IMA ADPCM with 505 samples to a block of 256 bytes."""
    form = struct.pack("<HHIIHH", 1, 1, rate, 2 * rate, 2, 16)
    if adpcm:
        form = struct.pack("<HHIIHHHH", 0x11, 1, rate, rate * 256 // 505, 256, 4, 2, 505)
    body = b"WAVEfmt " + struct.pack("<I", len(form)) + form
    body += b"data" + struct.pack("<I", len(data)) + data
    return b"RIFF" + struct.pack("<I", len(body)) + body


def adpcm(seconds):
    return wav(bytes(256 * (seconds * 8000 // 505)), adpcm=True)


@pytest.mark.parametrize(
    ("name", "tag", "sample"),
    [
        ("winner.ogg", b"", "opus.ogg"),
        ("winner.ogg", b"", "vorbis.ogg"),
        ("winner.FLAC", ID3_TAG, "plain.flac"),
        ("winner.flac", b"", "opus.ogg"),
        ("winner.mp3", ID3_TAG, "plain.mp3"),
        ("winner.wav", b"", "plain.mp3"),
    ],
)
def test_what_check_config_approves_is_streamed(tmp_path, mixer, sdl, name, tag, sample):
    (tmp_path / name).write_bytes(tag + (SAMPLES / sample).read_bytes())
    assert try_own_sounds(tmp_path, has_buzzer=True) == [f"{name} replaces the cue 'winner'"]
    assert mixer.open(CUES) == []
    mixer.play(Cue.WINNER, 50)
    assert (sdl.music.get_volume(), on_channels(sdl)) == (21 / 128, [])


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (wav(b""), "it is empty"),
        (wav(bytes(100), 44_100)[:44], "it is empty"),
        (wav(bytes(190_000), 100), "its sample rate is 100 Hz, and the lowest is 4000"),
        (wav(bytes(100), 2_000_000_000), "it cannot be played"),
        (adpcm(181), "it cannot be streamed, and the limit for sound in memory is 180 s"),
        (b"OggS and no more", "it holds no WAV"),
        ((SAMPLES / "empty.ogg").read_bytes(), "it holds no WAV"),
    ],
    ids=["no samples", "cut off", "too slow", "too fast", "too long", "damaged", "empty Ogg"],
)
def test_the_box_and_check_config_refuse_a_file_alike(tmp_path, mixer, sdl, data, reason):
    (tmp_path / "alarm.wav").write_bytes(data)
    assert try_own_sounds(tmp_path, has_buzzer=True)[1].startswith(
        f"alarm.wav will be ignored: {reason}"
    )
    (problem,) = mixer.open(CUES)
    assert reason in problem.advice
    mixer.play(Cue.ALARM, 80)
    assert on_channels(sdl)[0].get_length() == pytest.approx(1.8, abs=0.01)


def test_the_limit_of_memory_is_for_all_files_together(tmp_path, mixer, sdl, monkeypatch):
    monkeypatch.setattr("ekbox.hardware.own_sounds.MOST_HELD_SECONDS", 12)
    (tmp_path / "winner.wav").write_bytes(adpcm(10))
    (tmp_path / "start.wav").write_bytes(adpcm(3))
    record(tmp_path / "pass.wav", 3)
    record(tmp_path / "correct.wav", 1)
    assert [problem.problem for problem in mixer.open(CUES)] == ["Cannot play start.wav"]
    for cue, held in ((Cue.WINNER, [10]), (Cue.CORRECT, [1]), (Cue.PASS, [])):
        mixer.play(cue, 80)
        assert [sound.get_length() for sound in on_channels(sdl)] == pytest.approx(held, abs=0.1)
    assert sdl.music.get_busy()


@pytest.mark.parametrize(("size", "is_held"), [(200_000, True), (200_002, False)])
def test_a_wav_of_up_to_200_kb_is_held(tmp_path, mixer, sdl, size, is_held):
    (tmp_path / "pass.wav").write_bytes(wav(bytes(size - 44), 44_100))
    assert mixer.open(CUES) == []
    mixer.play(Cue.PASS, 80)
    assert (bool(on_channels(sdl)), sdl.music.get_busy()) == (is_held, not is_held)


@pytest.mark.parametrize(("rate", "problems"), [(3999, 1), (4000, 0)])
def test_the_lowest_rate_is_4000_hz(tmp_path, mixer, rate, problems):
    (tmp_path / "pass.wav").write_bytes(wav(SQUARE, rate))
    assert len(mixer.open(CUES)) == problems


@pytest.mark.parametrize(("channels", "width", "seconds"), [(1, 1, 6), (2, 1, 3), (2, 3, 1)])
def test_a_wav_s_length_is_known_before_it_is_unpacked(tmp_path, channels, width, seconds):
    with wave.open(str(file := tmp_path / "pass.wav"), "wb") as sound:
        sound.setparams((channels, width, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(48_000))
    assert _wav_seconds(file, 48_000) == seconds


def test_a_missing_folder_and_a_card_that_fails_are_named(tmp_path, sdl):
    with closing(Mixer(Settings(sound=SoundSettings(folder=str(tmp_path / "gone"))))) as mixer:
        assert [problem.problem for problem in mixer.open(CUES)] == ["Sound folder unread"]
        sdl.quit()
        with pytest.raises(PartError, match="Sound card failed"):
            mixer.play(Cue.ALARM, 80)


def test_a_press_gets_its_own_sound_only_while_the_clock_is_silent(tmp_path, mixer, sdl):
    record(tmp_path / "pass.wav", 5)
    mixer.open(CUES)
    for cue, lengths in ((Cue.PASS, [5]), (Cue.ALARM, [2]), (Cue.PASS, [2, 0])):
        mixer.play(cue, 80)
        assert [round(sound.get_length()) for sound in on_channels(sdl)] == lengths


def test_presses_in_quick_succession_do_not_cut_each_other_off(mixer, sdl):
    mixer.open(CUES)
    for cue in [Cue.WARNING, Cue.ALARM, *[Cue.WINNER] * 6]:
        mixer.play(cue, 80)
    busy = [sdl.Channel(number).get_busy() for number in range(sdl.get_num_channels())]
    assert busy == [True, True, False, *[True] * 5]  # the third is kept for the owner's sounds

import os
import subprocess
import sys

import pytest

from ekbox.config.settings import Settings, SoundSettings
from ekbox.daemon.health import Health
from ekbox.daemon.sound import TRIES, SpeakerJob
from ekbox.hardware.mock.clock import VirtualClock
from ekbox.hardware.sound_cards import Outlet, PiOutlets
from ekbox.hardware.speaker import Mixer
from ekbox.terms import Cue

# id: (driver, name, its line in /proc/asound/pcm)
CARDS = {
    "Headphones": ("bcm2835_headpho", "bcm2835 Headphones", "a : bcm2835 Headphones : playback 8"),
    "vc4hdmi": ("vc4-hdmi", "vc4-hdmi", "a : MAI PCM i2s-hifi-0 : playback 1"),
    "vc4hdmi0": ("vc4-hdmi", "vc4-hdmi-0", "a : MAI PCM i2s-hifi-0 : playback 1"),
    "vc4hdmi1": ("vc4-hdmi", "vc4-hdmi-1", "a : MAI PCM i2s-hifi-0 : playback 1"),
    "Webcam": ("USB-Audio", "Webcam", "USB Audio : USB Audio : capture 1"),
    "Device": ("USB-Audio", "USB2.0 Device", "USB Audio : USB Audio : playback 1 : capture 1"),
    "MAX98357A": ("simple-card", "MAX98357A", "a : bcm2835-i2s-HiFi HiFi-0 : playback 1"),
}
PI_4 = ["Headphones", "vc4hdmi0", "vc4hdmi1"]
TV = bytes(128) + bytes([0x02, 0x03, 0x2E, 0x72]) + bytes(124)
MUTE_MONITOR = bytes(128) + bytes([0x02, 0x03, 0x2E, 0x32]) + bytes(124)
USB = "plughw:CARD=Device,DEV=0"
AMPLIFIER = "plughw:CARD=MAX98357A,DEV=0"


def fit(root, ids, edids=(b"", b"")):
    (root / "proc/asound").mkdir(parents=True, exist_ok=True)
    cards = devices = ""
    for number, each in enumerate(ids):
        driver, name, device = CARDS[each]
        cards += f"{number:2} [{each:15}]: {driver} - {name}\n{'':22}{name} at usb-1.2\n"
        devices += f"{number:02}-00: {device}\n"
    (root / "proc/asound/cards").write_text(cards, newline="\n")
    (root / "proc/asound/pcm").write_text(devices, newline="\n")
    for port, edid in enumerate(edids, 1):
        folder = root / f"sys/class/drm/card1-HDMI-A-{port}"
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "status").write_text("connected\n")  # as the installer forces it on
        (folder / "edid").write_bytes(edid)


def choose(root, **settings):
    outlets, missed = PiOutlets(SoundSettings(**settings), root).choose()
    return [outlet.alsa_name for outlet in outlets], missed and str(missed)


@pytest.mark.parametrize("ids", [[], ["vc4hdmi"], PI_4, [*PI_4, "Webcam"]])
@pytest.mark.parametrize("edid", [b"", bytes(128), MUTE_MONITOR])
def test_a_stock_pi_has_no_speaker(tmp_path, ids, edid):
    fit(tmp_path, ids, [edid])
    assert choose(tmp_path) == ([], None)


@pytest.mark.parametrize(
    ("settings", "first"),
    [
        ({}, [USB, AMPLIFIER]),
        ({"amplifier": True}, [AMPLIFIER, USB]),
        ({"amplifier": True, "device": "usb2.0 device, usb"}, [USB, AMPLIFIER]),
        ({"device": "headphones"}, ["plughw:CARD=Headphones,DEV=0", USB, AMPLIFIER]),
    ],
)
def test_the_named_card_then_the_amplifier_then_usb_then_the_tv(tmp_path, settings, first):
    fit(tmp_path, [*PI_4, "MAX98357A", "Webcam", "Device"], [b"", TV])
    assert choose(tmp_path, **settings) == ([*first, "sysdefault:CARD=vc4hdmi1"], None)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"device": "Jabra"}, "'Jabra', and there is vc4-hdmi"),
        ({"amplifier": True}, "Amplifier not found. Restart"),
    ],
)
def test_a_missing_card_is_named_and_the_next_stands_in(tmp_path, settings, words):
    fit(tmp_path, ["vc4hdmi"], [TV])
    outlets, missed = choose(tmp_path, **settings)
    assert outlets == ["sysdefault:CARD=vc4hdmi"] and words in missed


class WatchedMixer(Mixer):
    """Notes each card that it opens, and plays on SDL's dummy in its place."""

    def __init__(self, root, broken):
        settings = SoundSettings(amplifier=True)
        super().__init__(Settings(sound=settings), PiOutlets(settings, root))
        self.opened = []
        self._broken = broken

    def _open(self, outlet):
        if outlet.alsa_name in self._broken:
            raise RuntimeError("No such device")
        self.opened.append(outlet.alsa_name)
        super()._open(Outlet())


@pytest.fixture
def opened_after(tmp_path):
    """Fits some cards, lets the speaker's job look, and returns the cards that it then opened."""
    (tmp_path / "dev/snd").mkdir(parents=True)
    broken = set()
    mixer = WatchedMixer(tmp_path, broken)
    job = SpeakerJob(mixer, [Cue.NEXT], VirtualClock(), Health(lambda: None), lambda: None)

    def look(*ids, edid=b"", failing=()):
        fit(tmp_path, ids, [edid])
        broken.update(failing)
        for number in range(len(ids)):
            (tmp_path / f"dev/snd/pcmC{number}D0p").touch()
        mixer.opened.clear()
        for _ in range(TRIES + 1):
            job.work([])
        return mixer.opened

    yield look
    job.release()


def test_a_working_amplifier_is_not_reopened_whatever_else_comes_or_goes(tmp_path, opened_after):
    assert opened_after("MAX98357A", "vc4hdmi") == [AMPLIFIER]
    (tmp_path / "dev/snd/seq").touch()
    assert opened_after("MAX98357A", "vc4hdmi", "Webcam") == []
    assert opened_after("MAX98357A", "vc4hdmi", "Device", edid=TV) == []
    assert opened_after("MAX98357A") == []


def test_a_better_card_takes_over_and_the_next_stands_in_when_it_goes(opened_after):
    tv = "sysdefault:CARD=vc4hdmi"
    assert opened_after("vc4hdmi") == []
    assert opened_after("vc4hdmi", edid=TV) == [tv]
    assert opened_after("vc4hdmi", "Device", edid=TV) == [USB]
    assert opened_after("vc4hdmi", edid=TV) == [tv]


def test_a_card_that_was_replugged_between_two_looks_is_reopened(tmp_path, opened_after):
    assert opened_after("MAX98357A", failing=[AMPLIFIER]) == []
    assert opened_after("MAX98357A", "Device") == [USB]
    (tmp_path / "new").touch()
    (tmp_path / "new").replace(tmp_path / "dev/snd/pcmC1D0p")
    assert opened_after("MAX98357A", "Device") == [USB]


def run(program, *arguments):
    command = [sys.executable, "-c", program, *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()


def test_a_box_with_no_speaker_does_not_load_pygame(tmp_path):
    fit(tmp_path, PI_4)
    program = """
import pathlib, sys
from ekbox.config.settings import Settings, SoundSettings
from ekbox.hardware import errors, sound_cards, speaker
settings = SoundSettings()
try:
    outlets = sound_cards.PiOutlets(settings, pathlib.Path(sys.argv[1]))
    speaker.Mixer(Settings(sound=settings), outlets).open(())
except errors.PartError as error:
    print(error.problem, "pygame" in sys.modules)
"""
    assert run(program, tmp_path) == "No sound card False"


@pytest.mark.skipif(sys.platform != "linux", reason="ALSA is Linux's")
@pytest.mark.skipif(not os.access("/usr/share/alsa/alsa.conf", os.R_OK), reason="it needs ALSA")
def test_sdl_opens_the_first_outlet_that_works_by_its_alsa_name():
    program = """
from ekbox.config.settings import Settings, SoundSettings
from ekbox.hardware import sound_cards, speaker
class Two:
    def choose(self):
        return [sound_cards.Outlet("plughw:CARD=Gone,DEV=0"), sound_cards.Outlet("null")], None
mixer = speaker.Mixer(Settings(), Two())
print(mixer.open(["next"]), mixer.missed.problem)
mixer.close()
"""
    assert run(program) == "[] Sound card did not open"

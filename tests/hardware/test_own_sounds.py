import os
import shutil
import sys

import pytest

from ekbox.hardware.buzzer import SOUNDS, load_tunes
from ekbox.hardware.own_sounds import CUES, LARGEST
from ekbox.hardware.speaker import try_own_sounds


def notes(folder, *names):
    for name in names:
        shutil.copy(SOUNDS / "next.wav", folder / name)
    return try_own_sounds(folder, has_buzzer=True)


def test_every_built_in_cue_can_be_replaced():
    assert set(CUES) == set(load_tunes())


def test_replaced_cues_are_listed_and_hidden_files_are_not(tmp_path):
    assert notes(tmp_path, "Alarm.WAV", "pass.mp3", "pass.wav", "._pass.wav", ".DS_Store") == [
        "pass.wav replaces the cue 'pass'",
        "Alarm.WAV replaces the cue 'alarm'",
        "pass.mp3 will be ignored: pass.wav is used instead",
    ]


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("alarm.wav.wav", "its name has two endings, and should be alarm.wav"),
        ("winner.m4a", "only .wav, .ogg, .mp3 and .flac files are played"),
        ("alarm", "only .wav, .ogg, .mp3 and .flac files are played"),
        ("alarm (1).wav", "no cue has that name"),
        ("test_speaker.wav", "no cue has that name"),
    ],
)
def test_a_misnamed_file_is_named(tmp_path, name, reason):
    assert notes(tmp_path, name) == [
        f"no file in {tmp_path} replaces a cue",
        f"{name} will be ignored: {reason}",
    ]


def too_large(file):
    shutil.copy(SOUNDS / "next.wav", file)
    os.truncate(file, LARGEST + 1)


@pytest.mark.skipif(sys.platform == "win32", reason="it makes links and pipes")
@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda file: file.symlink_to("gone"), "it cannot be read (No such file"),
        (lambda file: file.symlink_to(file.name), "it cannot be read (Too many"),
        (lambda file: file.mkdir(), "it is not a file"),
        (lambda file: os.mkfifo(file), "it is not a file"),
        (lambda file: file.touch(), "it holds no WAV"),
        (lambda file: file.write_bytes(b"\0\0\0 ftypM4A "), "it holds no WAV"),
        (too_large, "it is larger than 100 MB"),
    ],
)
def test_a_bad_file_costs_only_itself(tmp_path, make, reason):
    make(tmp_path / "alarm.wav")
    used, ignored = notes(tmp_path, "alarm.ogg")
    assert used == "alarm.ogg replaces the cue 'alarm'"
    assert ignored.startswith(f"alarm.wav will be ignored: {reason}")


def test_a_missing_folder_is_said_to_be_so(tmp_path):
    (note,) = try_own_sounds(tmp_path / "gone", has_buzzer=True)
    assert "the built-in sounds will be used" in note


@pytest.mark.skipif(sys.platform == "win32", reason="a name there cannot hold a question mark")
def test_a_folder_is_found_as_a_pi_s_boot_partition_spells_it(tmp_path):
    (tmp_path / "Ger?usche").mkdir()
    shutil.copy(SOUNDS / "next.wav", tmp_path / "Ger?usche/alarm.wav")
    assert try_own_sounds(tmp_path / "Geräusche", has_buzzer=True) == [
        "alarm.wav replaces the cue 'alarm'"
    ]

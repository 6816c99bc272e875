"""What a file that reads well is still warned of, by check-config and by the box."""

import json
import wave

import pytest

from ekbox.api import play

STRAY_BYTE = b"names:\n  - Zo\xc3\xab\n# caf\xe9\nturn_seconds: 45\n"


def reports(ekbox, file):
    checked = ekbox("check-config", file)
    script = "show\nchoose Individual\nchoose No names\ntap next 2\nshow"
    home, running = play(script, config=file)
    assert (checked.returncode, json.loads(checked.stdout)["turn_seconds"]) == (0, 45)
    assert 44 < running["remaining"] < 45
    assert home["faults"] == [text for text in home["text"] if "Config" in text]
    return checked.stderr, home["faults"]


@pytest.mark.parametrize("data", [STRAY_BYTE, "turn_seconds: 45\r\nnames: Zoë".encode("cp1252")])
def test_taking_a_file_for_ansi_is_reported(ekbox, tmp_path, caplog, data):
    caplog.set_level("INFO")
    (tmp_path / "ekbox.yaml").write_bytes(data)
    note, faults = reports(ekbox, tmp_path / "ekbox.yaml")
    assert faults == ["Config read as ANSI"]
    assert all("is not UTF-8" in told for told in (note, caplog.text))


def test_an_error_in_a_file_taken_for_ansi_names_the_encoding(ekbox, tmp_path):
    (tmp_path / "ekbox.yaml").write_bytes(STRAY_BYTE + b"caf\xe9: 1")
    checked = ekbox("check-config", tmp_path / "ekbox.yaml")
    assert (checked.returncode, "is not UTF-8" in checked.stderr) == (2, True)


def test_notepad_s_copy_beside_the_file_is_pointed_out(ekbox, tmp_path):
    (tmp_path / "ekbox.yaml").write_text("turn_seconds: 45")
    assert reports(ekbox, tmp_path / "ekbox.yaml") == ("", [])
    (tmp_path / "ekbox.yaml.txt").write_text("turn_seconds: 30")
    note, faults = reports(ekbox, tmp_path / "ekbox.yaml")
    assert ("ekbox.yaml.txt" in note, faults) == (True, ["Config .txt is not read"])


@pytest.mark.parametrize(
    ("pin", "level", "may_sound"),
    [(8, "high", True), (5, "low", False), (9, "high", False), (12, "low", True)],
)
def test_a_buzzer_that_may_sound_at_power_on_is_noted(ekbox, tmp_path, pin, level, may_sound):
    (tmp_path / "a.yaml").write_text(f"pins:\n  buzzer: {pin}\nbuzzer:\n  sounds_on: {level}")
    assert ("power-on" in ekbox("check-config", tmp_path / "a.yaml").stderr) == may_sound


def test_check_config_lists_the_cues_replaced_and_the_files_ignored(ekbox, tmp_path):
    (tmp_path / "ours").mkdir()
    for name in ("correct.wav", "alarm.wav.wav", "winner.m4a"):
        with wave.open(str(tmp_path / "ours" / name), "wb") as sound:
            sound.setparams((1, 2, 22050, 0, "NONE", ""))
            sound.writeframes(bytes(2000))
    (tmp_path / "a.yaml").write_text("sound:\n  folder: ours")
    checked = ekbox("check-config", tmp_path / "a.yaml")
    replaced, doubled, foreign = checked.stderr.splitlines()
    assert (checked.returncode, "correct.wav replaces" in replaced) == (0, True)
    assert "alarm.wav.wav will be ignored" in doubled and "winner.m4a will be ignored" in foreign


def test_a_caution_is_a_note_in_the_self_test_and_does_not_fail_it(ekbox, tmp_path):
    (tmp_path / "a.yaml").write_bytes(STRAY_BYTE)
    result = ekbox("selftest", "--mock", "--config", tmp_path / "a.yaml")
    assert (result.returncode, "Note: Config read as ANSI" in result.stdout) == (0, True)

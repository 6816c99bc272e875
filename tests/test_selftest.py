import logging
import re
import signal

import pytest

from ekbox import __version__
from ekbox.cli import main
from ekbox.commands import pi, run
from ekbox.config.settings import Settings
from ekbox.hardware.mock.clock import VirtualClock
from ekbox.hardware.mock.faults import Fault
from ekbox.hardware.mock.rig import FakePower, Rig


@pytest.fixture(autouse=True)
def _restore_the_log_s_level(caplog):
    caplog.set_level(logging.NOTSET, "ekbox.daemon.health")


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("buttons-swapped", "CORRECT is swapped. It is wired to the pin of PASS"),
        ("button-stuck", "MISREAD is stuck"),
        ("button-dead", "MISREAD gave no press"),
        ("pin-busy", "GPIO 22 in use"),
        ("bus-off", "I2C is off"),
        ("bus-denied", "No permission"),
        ("oled-missing", "No OLED at 0x3C. Check the 3V3, GND, SDA and SCL wires"),
        ("oled-address", "OLED is at 0x3D"),
        ("oled-hang", "The OLED hangs"),
        ("buzzer-dead", "Buzzer not heard"),
        ("under-voltage", "Under-voltage"),
    ],
)
def test_each_fault_is_named(capsys, fault, words):
    assert main(["selftest", "--mock", "--fault", fault]) == 1
    told = capsys.readouterr().out
    assert f"PROBLEM: {words}" in told and f"ekbox {__version__}" in told
    assert told.count("PROBLEM") == (2 if fault == "buttons-swapped" else 1)


def test_a_box_with_no_speaker_passes_and_reports_bounce(capsys):
    assert main(["selftest", "--mock", "--fault", "speaker-missing"]) == 0
    assert "CORRECT 2.0 ms" in capsys.readouterr().out


def test_it_runs_from_home_and_moves_on_with_no_press(host):
    host.choose("Self-test")
    host.wait(70)
    assert host.sees("5 problems") and host.sees(__version__)
    host.tap("correct")
    assert host.sees("CORRECT gave no press")
    host.tap("next")
    assert host["screen"] == "home"


def test_a_pi_that_cannot_detect_under_voltage_says_so_and_passes(capsys, monkeypatch):
    assert main(["selftest", "--mock"]) == 0
    assert "Supply" not in capsys.readouterr().out
    monkeypatch.setattr(FakePower, "is_under_voltage", lambda self: None)
    assert main(["selftest", "--mock"]) == 0
    assert "Note: Supply not checked" in capsys.readouterr().out


def run_build(tmp_path, capsys, build, *faults):
    (tmp_path / "ekbox.yaml").write_text(f"build: {build}")
    flags = [word for fault in faults for word in ("--fault", fault)]
    status = main(["selftest", "--mock", "--config", str(tmp_path / "ekbox.yaml"), *flags])
    return status, capsys.readouterr().out


@pytest.mark.parametrize(
    ("build", "names"),
    [
        ("pirate-audio", ["B", "A", "X", "Y"]),
        ("oled-bonnet", ["#5", "#6", "stick left", "stick right"]),
        ("oled-hat", ["KEY1", "KEY2", "KEY3", "stick in"]),
    ],
)
def test_a_board_s_buttons_are_named_as_printed(tmp_path, capsys, build, names):
    status, told = run_build(tmp_path, capsys, build)
    assert re.findall(r"Press \w+, (.*) on the board", told) == names
    assert status == 0 and "hear the speaker" in told and "buzzer" not in told


def test_a_silent_board_is_told_what_to_add(tmp_path, capsys):
    status, told = run_build(tmp_path, capsys, "oled-hat", "speaker-missing")
    assert status == 1 and "PROBLEM: No sound. Add a USB speaker or a TV." in told
    assert "hear" not in told


def test_a_board_s_dead_button_is_not_blamed_on_wires(tmp_path, capsys):
    told = run_build(tmp_path, capsys, "pirate-audio", "button-dead")[1]
    assert "MISREAD gave no press. It is X on the board" in told and "wire" not in told


def test_the_speaker_gets_the_real_alarm_and_a_dip_in_the_supply_is_caught(make_host):
    host = make_host("sound: {volume: 30}")
    host.choose("Self-test")
    while not host.sees("Speaker"):
        host.wait(0.5)
    assert host.rig.hardware.sound_card.played[-1] == ("alarm", 100)
    host.fault("under-voltage")
    host.wait(2)
    host.mend("under-voltage")
    assert "Under-voltage" in host["faults"]


def test_a_silent_board_s_screen_names_the_button_and_then_what_to_add(make_host):
    host = make_host("build: oled-bonnet", faults=["speaker-missing"])
    host.choose("Self-test")
    host.wait(4)
    assert host["text"] == ["Self-test: press", "CORRECT", "#5 on the board"]
    for button in ("correct", "pass", "misread", "next", "correct"):
        host.tap(button)
    assert host.sees("Add a USB speaker")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("selftest --fault oled-hang", "--fault works only with --mock"),
        ("selftest --mock --fault gremlins", ", ".join(Fault)),
    ],
)
def test_a_fault_is_put_only_in_the_mock_rig_and_must_exist(capsys, line, words):
    assert main(line.split()) == 2 and words in capsys.readouterr().err


def test_a_box_that_holds_the_pins_is_told_to_run_the_self_test_itself(capsys, monkeypatch):
    rig = Rig(Settings(), VirtualClock())
    rig.pins.busy = {17, 27, 22, 23}
    monkeypatch.setattr(pi, "pi_hardware", lambda *_: rig.hardware)
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(run, "tune_interpreter", lambda: None)
    assert main(["selftest"]) == 1
    assert "All four buttons' pins are in use" in capsys.readouterr().err
    rig.clock.cut_power()

"""The file from which the report on the card is written."""

import json

import pytest

from ekbox.daemon.assembly import Daemon
from ekbox.hardware.errors import PartError
from ekbox.store.store import Store
from ekbox.terms import Part


@pytest.fixture
def file(tmp_path):
    return tmp_path / "status.json"


@pytest.fixture
def start(make_host, file):
    def start(config="", *, busy=(), wait=5.1, **options):
        host = make_host(config, **options)
        host.clock.cut_power()
        host.rig.pins.close()
        host.rig.pins.busy |= set(busy)
        store = Store(host.folder, is_scratch=True)
        host.daemon = Daemon(host._startup, host.rig.hardware, store, status_file=file)
        host.clock.spawn("daemon", host.daemon.run)
        host.wait(wait)
        return host

    return start


def parts(file):
    return {part["name"]: part for part in json.loads(file.read_bytes())["parts"]}


def unwell(file):
    return {name: part["state"] for name, part in parts(file).items() if part["state"] != "works"}


def test_a_sound_box_lists_each_part_and_claims_nothing_of_its_supply(start, file):
    start()
    buttons = [f"{name} button" for name in ("CORRECT", "PASS", "MISREAD", "NEXT")]
    assert list(parts(file)) == ["screen", *buttons, "buzzer", "speaker", "store", "config file"]
    assert unwell(file) == {} and json.loads(file.read_bytes())["selftest"] is None


@pytest.mark.parametrize(
    ("config", "faults", "states"),
    [
        ("build: pirate-audio", [], {"buzzer": "absent"}),
        ("sound: {speaker: no}", [], {"speaker": "absent"}),
        ("", ["speaker-missing"], {"speaker": "note"}),
        ("", ["oled-hang"], {"screen": "fault"}),
        ("", ["button-stuck"], {"MISREAD button": "fault"}),
        (
            "build: oled-hat",
            ["speaker-missing"],
            {"buzzer": "absent", "speaker": "note", "sound": "fault"},
        ),
    ],
)
def test_a_part_that_is_missing_or_faulty_says_so(start, file, config, faults, states):
    start(config, faults=faults)
    assert unwell(file) == states


@pytest.mark.parametrize(
    ("config", "pin", "part"),
    [
        ("build: case", 24, "screen"),
        ("build: case", 25, "screen"),
        ("build: case", 12, "buzzer"),
        ("build: case", 27, "PASS button"),
        ("build: pirate-audio", 13, "screen"),
    ],
)
def test_every_refused_pin_is_named_and_the_file_then_rests(start, file, config, pin, part):
    host = start(config, busy=[pin])
    entry = parts(file)[part]
    assert (entry["state"], entry["pin"], entry["problem"]) == ("fault", pin, f"GPIO {pin} in use")
    assert "config.txt" in entry["advice"]
    file.unlink()
    host.wait(10)
    assert not file.exists()


def test_a_bus_that_comes_late_in_the_boot_is_never_called_a_fault(start, file):
    host = start(faults=["bus-off"], wait=3)
    assert not file.exists()
    host.mend("bus-off")
    host.wait(2.1)
    assert unwell(file) == {}


def test_it_is_written_for_a_fault_and_its_cure_but_not_for_play(start, file):
    host = start()
    file.unlink()
    host.individual().turn(1)
    assert not file.exists()
    host.fault("oled-missing")
    host.wait(2)
    assert parts(file)["screen"]["problem"] == "No OLED at 0x3C"
    host.mend("oled-missing")
    host.wait(2)
    assert unwell(file) == {}


def test_the_last_self_test_s_result_is_kept(start, file):
    host = start()
    for fourth, failures in (("wait", ["NEXT gave no press"]), ("tap", [])):
        host.choose("Self-test")
        host.wait(4)
        for button in ("correct", "pass", "misread"):
            host.tap(button)
        host.tap("next") if fourth == "tap" else host.wait(10)
        for button in ("correct", "correct", "next"):
            host.tap(button)
        assert host["screen"] == "home"
        result = json.loads(file.read_bytes())["selftest"]
        assert result == {"passed": not failures, "failures": failures}
        assert unwell(file) == ({"NEXT button": "fault"} if failures else {})


def test_no_name_gets_in_from_the_config_file_or_a_sound_s_file(start, file):
    host = start("turn_seconds: Asha")
    error = PartError("Cannot play winner.Asha.mp3", "It should be winner.mp3, not winner.Asha.")
    host.daemon.health.report(Part.OWN_SOUNDS, error, is_optional=True)
    host.wait(0)
    assert unwell(file) == {"config file": "fault", "sound folder": "note"}
    assert "Asha" in host._startup.advice and "Asha" not in file.read_text()


def test_a_file_that_cannot_be_written_does_not_stop_the_game(start, file, caplog):
    file.mkdir()
    host = start().individual()
    host.tap("next")
    assert host["screen"] == "running" and "was not written" in caplog.text

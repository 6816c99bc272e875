import logging

import pytest

from ekbox.hardware.mock.faults import Fault
from tests.host import counts


@pytest.mark.parametrize("bus", ["i2c", "spi"])
@pytest.mark.parametrize("fault", ["oled-missing", "oled-errors", "oled-hang"])
def test_a_turn_outlives_the_panel(make_host, caplog, fault, bus):
    host = make_host(f"display: {{bus: {bus}}}").individual()
    host.tap("next")
    deadline = host["time"] + host["remaining"]
    host.fault(fault)
    host.tap("correct", 3)
    host.wait(60)
    alarm = host.show()["cues"][-1]
    assert (alarm["cue"], alarm["at"]) == ("alarm", pytest.approx(deadline))
    assert host["turn"] == counts(3)
    host.mend(fault)
    host.wait(2)
    assert host.is_picture_whole() and host.sees("Record")
    is_silent = (fault, bus) == ("oled-missing", "spi")  # nothing comes back over SPI
    assert len(caplog.records) == (0 if is_silent else 1)


@pytest.mark.parametrize("driver", ["ssd1309", "ssd1306", "sh1106"])
def test_a_panel_that_loses_power_between_two_writes_comes_back(make_host, driver):
    host = make_host(f"display: {{driver: {driver}}}")
    host.fault("oled-missing")
    host.mend("oled-missing")
    assert host["panel"] == "dark"
    host.wait(2)
    assert host.is_picture_whole()


@pytest.mark.parametrize("driver", ["ssd1309", "ssd1306", "sh1106"])
@pytest.mark.parametrize("moment", [0, 3, 7])
def test_a_panel_that_always_reads_as_lit_comes_back_too(make_host, driver, moment):
    host = make_host(f"display: {{driver: {driver}}}")
    host.rig.i2c.has_status = False
    host.wait(moment)
    host.fault("oled-missing")
    host.mend("oled-missing")
    host.wait(8.1)
    assert host["panel"] == "lit" and host.is_picture_whole()


def test_an_spi_panel_that_must_be_reset_after_replugging_is_reset_when_it_wakes(make_host):
    host = make_host("display: {bus: spi}")
    host.rig.panel.needs_reset = True
    host.fault("oled-missing")
    host.mend("oled-missing")
    host.wait(15 * 60)
    host.tap("next")
    assert host["panel"] == "lit" and host.is_picture_whole()


def test_a_working_spi_panel_never_blinks(make_host):
    host = make_host("display: {bus: spi}").individual()
    was_on = set()
    host.rig.panel.needs_reset = True  # so a reset shows
    host.rig.panel.on_change = lambda: was_on.add(host.rig.panel.is_on)
    host.turn(2)
    host.wait(200)
    assert was_on == {True}


@pytest.mark.parametrize("fault", [Fault.OLED_MISSING, Fault.OLED_HANG, Fault.BUS_OFF])
def test_a_box_that_starts_without_its_panel(make_host, fault):
    host = make_host(faults=[fault]).individual()
    host.mend(fault)
    host.wait(2)
    assert host.is_picture_whole() and host.sees("Round 1")


def test_a_loose_wire_is_logged_once(host, caplog):
    for _ in range(5):
        host.fault("oled-errors")
        host.wait(2)
        host.mend("oled-errors")
        host.wait(2)
    assert caplog.text.count("SDA") == 1


def test_the_speaker_joins_when_it_can_and_the_buzzer_carries_on(make_host, caplog):
    caplog.set_level(logging.INFO)
    host = make_host(faults=[Fault.SPEAKER_MISSING]).individual()
    card = host.rig.hardware.sound_card
    buzzes = []
    host.rig.pins.watchers[12] = lambda level, hertz: buzzes.append(hertz)
    host.tap("next")
    for change, button in ((host.mend, "correct"), (host.fault, "misread"), (host.mend, "pass")):
        host.wait(20)
        change("speaker-missing")
        host.blip(button, then=0.2)
        if button == "misread":
            assert host["faults"] == ["No sound card"]
            host.hold("next")
            host.tap("next")
    assert [cue for cue, _ in card.played] == ["correct", "pass"]
    assert 3729 in buzzes
    assert caplog.text.count("No sound card") == 1


def test_a_pin_in_use_is_named_and_the_other_buttons_work(make_host, caplog):
    host = make_host(faults=[Fault.PIN_BUSY]).individual()
    host.turn(2)
    assert host.sees("GPIO 22 in use") and host["totals"]["P1"] == 2
    assert "MISREAD" in caplog.text


@pytest.mark.parametrize("fault", ["disk-full", "disk-read-only"])
def test_the_game_goes_on_without_saving_and_saving_resumes(host, caplog, fault):
    host.individual().turn(1)
    host.fault(fault)
    host.turn(2)
    assert host.sees("Not saving")
    host.mend(fault)
    host.wait(1)
    assert not host.sees("Not saving")
    host.unplug()
    assert host["totals"] == {"P1": 1, "P2": 2, "P3": 0}
    assert len(caplog.records) == 1


def test_a_read_only_disk_is_shown_before_the_first_press(make_host):
    assert make_host(faults=[Fault.DISK_READ_ONLY]).sees("Not saving")


def test_a_slow_disk_delays_no_cue(host):
    host.individual().fault("disk-slow")
    host.tap("next")
    began = host.show()["time"]
    host.blip("correct", then=0.3)
    host.blip("pass", then=1.3)
    assert [cue["at"] - began for cue in host.show()["cues"]] == pytest.approx([0.001, 0.301])
    host.unplug()
    assert host["turn"] == counts(1, 1)


def test_a_bad_config_file_starts_on_the_last_good_one(make_host, tmp_path):
    make_host("turn_seconds: 30", state=tmp_path / "state").__exit__()
    host = make_host("# my box\nturn_seconds: 45\npins: [", state=tmp_path / "state")
    host.wait(120)
    assert host.sees("Config error: line 3")
    host.individual().press("next", 0.1, then=0.5)
    assert host["remaining"] == 29.5
    host.wait(30)
    assert not host.sees("Config")

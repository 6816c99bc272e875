"""The report at the end of the card's log. The machine is a folder, and runs no commands."""

import platform
import threading

import msgspec
import pytest

from ekbox import __version__
from ekbox.daemon.status import PartStatus, SelfTestStatus, Status
from ekbox.sdcard import start
from ekbox.sdcard.report import for_owner
from firmware.installer import report
from firmware.installer.machine import Machine
from firmware.installer.tree import Tree

FAILURE = "Starting ekbox\nekbox: lgpio did not start\nekbox.service: Scheduled restart\n"
PINMUX = "sys/kernel/debug/pinctrl/{}/pinmux-pins"
ZERO_2_W = PINMUX.format("3f200000.gpio-pinctrl-bcm2835")


WELL = [PartStatus("screen", "works"), PartStatus("buzzer", "absent")]
REFUSED = [PartStatus("screen", "fault", "GPIO 24 in use", "Stop what holds it.", 24)]


class Pi(Machine):
    def __init__(self, card):
        super().__init__(Tree(card.root))
        self.card = card
        self.boot = card.config.parent
        self.journal = FAILURE * 3
        self.properties = {"ActiveState": "active", "NRestarts": "0"}

    def ask(self, *command):
        if command[0] == "journalctl":
            return self.journal
        return self.properties[command[3].removeprefix("--property=")] + "\n"

    def publish(self, parts, selftest=None):
        self.card.put(
            "run/ekbox/status.json", msgspec.json.encode(Status(parts, selftest)).decode()
        )

    def start(self, parts=None, selftest=None, each_second=lambda second: None):
        """Start the Pi, which empties /run, and give the log."""
        for file in self.card.root.glob("run/*/*"):
            file.unlink()
        if parts:
            self.publish(parts, selftest)
        return self.report(each_second)

    def report(self, each_second=lambda second: None):
        seconds = iter(range(1, 1000))
        report.main(self, lambda _: each_second(next(seconds)))
        return self.log

    @property
    def log(self):
        file = self.boot / start.LOG
        return file.read_text() if file.exists() else ""


@pytest.fixture
def pi(card):
    card.install("--build", "case")
    card.put("proc/device-tree/model", "Raspberry Pi Zero 2 W Rev 1.0\0")
    card.put("etc/os-release", 'NAME="Debian"\nPRETTY_NAME="Debian GNU/Linux 13 (trixie)"\n')
    return Pi(card)


def test_a_box_that_works_says_what_it_is(pi):
    *lines, self_test = pi.start(WELL).strip().splitlines()
    assert self_test.startswith("  Last self-test: not run.")
    assert lines == [
        "* Report: no fault was found.",
        f"  Version: ekbox {__version__}",
        "  Pi: Raspberry Pi Zero 2 W Rev 1.0",
        f"  System: Debian GNU/Linux 13 (trixie), kernel {platform.release()}",
        "  Build: case (the printed box: an SSD1309 screen on SPI, and an amplifier)",
        "  Game: works",
        "  Screen: works",
        "  Buzzer: not fitted",
    ]
    assert for_owner(pi.boot).startswith("The box found no fault")


def test_the_same_report_is_not_written_again(pi):
    start.log(pi.boot, "Kept a backup.")
    pi.start(WELL, SelfTestStatus(True, ()))
    file = pi.boot / start.LOG
    written = file.stat().st_mtime_ns
    start.log(pi.boot, "Kept a backup.")
    assert "Last self-test: passed" in pi.start(WELL)
    assert file.stat().st_mtime_ns == written


def test_the_latest_report_ends_the_log_and_is_the_only_one(pi):
    pi.start(REFUSED)
    start.log(pi.boot, "A file was imported.")
    assert pi.log.startswith("* A file was imported.\n\n* Report: something is wrong.")
    log = pi.start(WELL)
    assert log.startswith("* A file was imported.\n\n* Report: no fault was found.")
    assert "GPIO" not in log


@pytest.mark.parametrize(
    "account",
    [
        "device onewire@18 function gpio_in group gpio24",
        "onewire@18 (GPIO UNCLAIMED) function gpio_in group gpio24",
    ],
)
def test_a_refused_pin_comes_with_its_holder_and_the_line_to_blame(pi, card, account):
    card.put(ZERO_2_W, f"pin 2 (gpio2): UNCLAIMED\npin 24 (gpio24): {account}\npin 25 (gpio25): x")
    card.config.write_text(card.config.read_text() + "dtoverlay=w1-gpio,gpiopin=24\n")
    expected = (
        "  Screen: FAULT. GPIO 24 in use.\n"
        f"      The kernel says: pin 24 (gpio24): {account}\n"
        "      Next: Stop what holds it.\n"
        '  Warning: config.txt: "dtoverlay=w1-gpio,gpiopin=24" takes GPIO 24'
    )
    assert expected in pi.start(REFUSED)
    assert expected in for_owner(pi.boot)
    assert for_owner(pi.boot).startswith("The box has a fault.")


def test_on_a_pi_5_the_account_is_of_the_headers_pin_and_names_a_gpios_user(pi, card):
    card.put(PINMUX.format("107d504100.pinctrl-pinctrl-bcm2712"), "pin 24 (gpio24): device uart\n")
    card.put(PINMUX.format("1f000d0000.gpio-pinctrl-rp1"), "pin 24 (gpio24): GPIO rp1:595\n")
    card.put(
        "sys/kernel/debug/gpio", " gpio-573 (GPIO2  |sda  )\n gpio-595 (GPIO24   |fan    ) out"
    )
    assert "says: pin 24 (gpio24): GPIO rp1:595, used by fan\n" in pi.start(REFUSED)


def test_a_kernel_that_gives_no_account_does_not_cost_the_report(pi):
    assert "does not list GPIO 24\n      Next: Stop" in pi.start(REFUSED)


def test_a_note_is_no_fault_but_a_failed_self_test_is_until_one_passes(pi):
    noted = [PartStatus("supply", "note", "Supply not checked", "Try another.")]
    log = pi.start(noted)
    assert "no fault was found" in log
    assert "Supply: note. Supply not checked.\n      Next: Try another." in log
    pi.start(WELL, SelfTestStatus(False, ("PASS is stuck", "No sound")))
    log = pi.start(WELL)
    assert "something is wrong" in log
    assert "Last self-test: FAULT. PASS is stuck; No sound." in log
    assert "no fault was found" in pi.start(WELL, SelfTestStatus(True, ()))


def test_a_fault_that_passes_at_once_is_not_written(pi):
    def recover(second):
        assert pi.log == ""
        if second == 2:
            pi.publish(WELL)

    assert "no fault was found" in pi.start(REFUSED, each_second=recover)


def test_a_loose_wire_cannot_keep_the_card_busy(pi):
    logs = [pi.start(WELL)]
    for parts in [REFUSED, WELL] * 10:
        pi.publish(parts)
        logs.append(pi.report())
    assert sum(map(str.__ne__, ["", *logs], logs)) == 10
    assert "no fault was found" in pi.start(WELL)


def test_a_slow_game_is_waited_for(pi):
    assert "Game: works" in pi.start(each_second=lambda second: second == 58 and pi.publish(WELL))


def test_a_game_that_does_not_start_leaves_its_reason(pi):
    pi.properties["ActiveState"] = "activating"
    log = pi.start()
    assert log.startswith("* Report: something is wrong.")
    assert "Pi: Raspberry Pi Zero 2 W" in log
    assert (
        "Game: FAULT. It did not start. Its log says:\n      | ekbox: lgpio did not start\n" in log
    )


def test_a_game_that_was_stopped_on_purpose_leaves_the_report_alone(pi):
    log = pi.start(WELL)
    pi.properties["ActiveState"] = "inactive"
    assert pi.start() == log


def test_a_crash_is_a_fault_though_the_game_runs_again(pi):
    pi.properties["NRestarts"] = "1"
    assert "Game: FAULT. It stopped, and was started again" in pi.start(WELL)


def traceback(command, error):
    frames = [f'  File "/{command}.py", line {line}\n    step{line}()\n' for line in range(20)]
    return f"Traceback (most recent call last):\n{''.join(frames)}{error}\n"


@pytest.mark.parametrize("ended_attempts", [1, 2, 30])
def test_the_reason_is_the_same_wherever_the_next_attempt_has_got_to(pi, ended_attempts):
    game = traceback("run", "OSError: no chip")
    silence = traceback("silence", "OSError: no pin")
    attempt = f"Starting ekbox\n{game}{silence}Failed to start ekbox\n"
    lines = attempt.splitlines(keepends=True)
    reports = set()
    for reached in (0, 1, 2, 43, len(lines) - 1):
        pi.journal = attempt * ended_attempts + "".join(lines[:reached])
        reports.add(report.compose(pi, None))
    [text] = reports
    assert text.count("OSError: no chip") == text.count("OSError: no pin") == 1


def test_no_persons_name_reaches_the_report(pi, card):
    card.put("var/lib/ekbox/last-good-config.yaml", "build: pirate-audio\nnames: [Asha]\n")
    card.settings.write_text("names: [Asha\n")
    mistake = "/boot/firmware/ekbox.yaml: line 1: Asha needs a ]."
    pi.properties["NRestarts"] = "1"
    pi.journal = (
        f"Config error: line 1. {mistake}\n"
        + traceback("run", "KeyError: ('Asha', \"D'Souza\")")
        + "ModuleNotFoundError: No module named 'gpiozero'\n"
    )
    log = pi.start([PartStatus("config file", "fault", "Config error: line 1")])
    assert "Asha" not in log
    assert "Souza" not in log
    for kept in ("Build: pirate-audio", "FAULT. Config error: line 1", "'gpiozero'", '"/run.py"'):
        assert kept in log


def test_services_that_write_at_once_lose_no_entry(pi):
    def write(service):
        for number in range(10):
            start.log(pi.boot, f"{service} {number}")

    threads = [threading.Thread(target=write, args=[name]) for name in ("backup", "import")]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert pi.log.count("* ") == 20

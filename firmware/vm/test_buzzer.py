"""The buzzer's line while no daemon holds it."""

import laptop
import pytest
from box import HEADER_CHIP, NEXT, PINS, Box
from virtual_pi import wait_for

STRICT_GPIOD = "/sys/module/gpio_sim/parameters/strict"
LOW = 0
HIGH = 1


def test_it_is_silenced_after_sigkill(box: Box) -> None:
    box.switch_on(turn_seconds=5, buzzer={"kind": "active"})
    box.pi.run(f"echo 0 >{STRICT_GPIOD}")  # as before the reboot that follows an install
    spare = 26
    box.pi.attempt(
        "cd /tmp; python3 -c 'import lgpio, os; chip = lgpio.gpiochip_open("
        f"{HEADER_CHIP}); lgpio.gpio_claim_output(chip, {spare}, 1); os.kill(os.getpid(), 9)'"
    )
    assert box.pi.ask("level", spare) == HIGH, "this chip should keep a dead process's output"

    forbid_restarts(box)
    box.new_game_for_two()
    box.start_turn()
    kill_while_sounding(box, HIGH)
    assert box.pi.ask("level", PINS.buzzer) == LOW


@pytest.mark.long
def test_one_that_sounds_on_low_is_silent_from_power_on_and_after_any_exit(box: Box) -> None:
    buzzer = {"kind": "active", "sounds_on": "low"}
    laptop.change_settings(box.pi.boot, {"turn_seconds": 5, "buzzer": buzzer})
    box.pi.plug_in()
    box.wait_for_restart()
    box.pi.run("systemctl disable ekbox; sync")
    box.pi.pull_plug()
    box.pi.plug_in()
    box.wait_until_booted()
    assert box.pi.ask("level", PINS.buzzer) == HIGH, "it sounds before the daemon starts"

    forbid_restarts(box)
    box.pi.run("systemctl start --no-block ekbox")

    sounds = []

    def has_started() -> bool:
        sounds.extend(box.pi.ask("watch", PINS.buzzer, LOW, box.pi.ask("clock") + 2))
        return box.service("ActiveState") == "active"

    wait_for("the service", has_started)
    chime = int(box.service("ActiveEnterTimestampMonotonic")) / 1e6 - 1
    assert not [moment for moment in sounds if moment < chime], "it sounds while it starts"
    box.pi.run("systemctl stop ekbox")
    assert box.pi.ask("level", PINS.buzzer) == HIGH, "it sounds after a clean stop"

    box.pi.run("systemctl start ekbox")
    box.new_game_for_two()
    box.start_turn()
    kill_while_sounding(box, LOW)
    assert box.pi.ask("level", PINS.buzzer) == HIGH, "it sounds after SIGKILL"

    box.pi.run(f"echo 0 >{STRICT_GPIOD}; systemctl start ekbox")
    if box.wait_until_up() == "paused":
        box.wait_for_screen("paused")
        box.tap(NEXT)  # what is left of the turn may be too short to see it running
    box.record_turn()
    box.start_turn()
    kill_while_sounding(box, LOW)
    assert box.pi.ask("level", PINS.buzzer) == HIGH, "it sounds on a kernel that keeps outputs"


def forbid_restarts(box: Box) -> None:
    """A restarted daemon would silence the line itself.

    On a busy host, the emulated `ekbox silence` may need more than the unit's time to stop.
    """
    box.pi.run(
        "mkdir /run/systemd/system/ekbox.service.d; cd /run/systemd/system/ekbox.service.d; "
        r"printf '[Service]\nRestart=no\nTimeoutStopSec=200\n' >once.conf; "
        "systemctl daemon-reload"
    )


def kill_while_sounding(box: Box, level: int) -> None:
    daemon = int(box.service("MainPID"))
    assert box.pi.ask("freeze_at_level", PINS.buzzer, level, daemon, 60)
    box.pi.run(f"kill -KILL {daemon}")
    wait_for("the service to end", lambda: box.service("ActiveState") == "failed")

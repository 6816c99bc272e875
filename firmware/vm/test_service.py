"""The daemon under the real unit, with its sandbox on, on the kernel's GPIO chip."""

import re
import time

import pytest
from box import CORRECT, HEADER_CHIP, MISREAD, NEXT, PASS, PINS, Box, counts
from whole_game import TURN_SECONDS, WholeGame

SLOW_NETWORK = """
[Unit]
DefaultDependencies=no
Before=sysinit.target
Conflicts=shutdown.target
[Service]
Type=oneshot
ExecStart=sleep infinity
[Install]
WantedBy=sysinit.target
"""


def test_a_game_is_played_and_only_the_store_writes_to_the_card(box: Box) -> None:
    game = WholeGame(box, "case", "spi")
    assert box.switch_on(turn_seconds=TURN_SECONDS) == "home"
    game.wait_for_picture("home")
    box.wait_until_booted()
    box.assert_unprivileged("ekbox")
    assert_on_the_header(box)
    assert box.pi.restarts == 0
    report = box.wait_for_report("no fault was found")
    assert "Pi: Raspberry Pi Zero 2 W" in report
    # Times are compared, and not ordered, since the machine's clock goes back at each start.
    list_files = r"find / /boot/firmware -xdev -printf '%p %C@\n' | sort"
    box.pi.run(f"{list_files} >/run/files-before")

    deadline = game.begin()
    highs = [moment - deadline for moment in box.pi.ask("watch", PINS.buzzer, 1, deadline + 4)]
    ticks = [moment for moment in highs if -5 < moment < -0.5]
    alarm = [moment for moment in highs if moment > 0]
    assert len(alarm) > 2 * len(ticks), "the alarm on the buzzer's line is early or missing"
    assert box.open_sound_cards() == {"MAX98357A"}
    game.finish()

    changed = box.pi.run(f"{list_files} | comm -13 /run/files-before - | cut -d ' ' -f 1")
    on_card = set(changed.split()) - {"/dev", "/proc", "/run", "/sys", "/tmp"}
    assert on_card and all(path.startswith("/var/lib/ekbox") for path in on_card), on_card
    assert box.pi.run("systemctl list-timers --no-legend") == ""
    game.assert_result()
    assert box.pi.ask("level", PINS.buzzer) == 0
    log = box.pi.run("journalctl --boot --identifier=ekbox --output=cat")
    assert not re.search("Traceback|failed|permission", log, re.IGNORECASE), log


def assert_on_the_header(box: Box) -> None:
    process = f"/proc/{box.service('MainPID')}"
    box.pi.run(f"grep -q _lgpio {process}/maps")
    open_files = box.pi.run(f"ls -l {process}/fd")
    assert set(re.findall(r"/dev/gpiochip(\d+)", open_files)) == {str(HEADER_CHIP)}
    [awaited] = [unit for unit in box.service("After").split() if unit.endswith(".device")]
    assert box.service("SysFSPath", awaited).endswith(f"/gpiochip{HEADER_CHIP}")


def test_a_turn_survives_a_killed_daemon_a_frozen_one_and_power_off(box: Box) -> None:
    box.switch_on(turn_seconds=600)
    box.new_game_for_two()
    box.start_turn()
    box.pi.run("date --set='+400 days'")  # as when Wi-Fi brings the time in the middle of a turn
    for restarts, signal in enumerate(("KILL", "STOP"), start=1):
        box.tap(CORRECT, PASS)
        assert box.screen() == "running"
        before = box.wait_until_saved((restarts, restarts, 0))
        box.pi.run(f"kill -{signal} {box.service('MainPID')}")
        box.wait_for_screen("paused")
        assert box.service("NRestarts") == str(restarts)
        assert box.game() == before
        box.resume()
    assert "Watchdog timeout" in box.pi.run("journalctl --boot --unit=ekbox")

    box.tap(CORRECT, CORRECT)
    time.sleep(2)  # NEXT so soon after CORRECT would count as a slip
    box.hold(NEXT)
    box.wait_for_screen("paused")
    box.tap(MISREAD)
    box.wait_for_screen("more")
    box.choose_power_off()
    box.pi.wait_until_off()

    assert box.switch_on() == "paused"
    assert counts(box.game()["turn_in_progress"]) == (4, 2, 0)


@pytest.mark.long
def test_it_does_not_wait_for_the_rest_of_the_boot(box: Box) -> None:
    box.switch_on()
    box.pi.run(
        f"echo '{SLOW_NETWORK}' >/etc/systemd/system/slow-network.service; "
        "systemctl enable slow-network; sync"
    )
    box.pi.pull_plug()
    assert box.switch_on() == "home"
    assert box.pi.attempt("systemctl is-active sysinit.target")[1].strip() == "inactive"
    box.choose_power_off()
    box.pi.wait_until_off()

"""The scoreboard under its real unit, as the emulator's screen shows it."""

import laptop
import pytest
from box import CORRECT, INSTALL, NEXT, PASS, Box
from cards import Cards
from television import (
    TV,
    has_colour,
    is_scoreboard,
    next_picture,
    wait_for_login_prompt,
    wait_for_picture,
)
from virtual_pi import wait_for

from ekbox.scoreboard import palette


def test_the_scoreboard_has_the_screen_and_its_faults_leave_the_game_alone(box: Box) -> None:
    pi = box.pi
    pi.has_tv = True
    box.switch_on(turn_seconds=600)
    box.wait_until_booted()
    daemon = box.service("MainPID")
    home = wait_for_picture(pi, "the scoreboard", is_scoreboard)
    assert pi.run("cat /sys/class/graphics/fb0/bits_per_pixel") == "16"
    assert all(has_colour(home, colour) for colour in palette.BUTTONS)
    box.assert_unprivileged(TV)
    assert "video=HDMI-A-1" in pi.run("cat /proc/cmdline")

    box.new_game_for_two()
    ready = wait_for_picture(pi, "the players", lambda now: is_scoreboard(now) and now != home)
    pi.run(
        "set-user asha; systemctl restart getty@tty1; echo '<0>Undervoltage detected!' >/dev/kmsg"
    )
    pi.run("echo 'A late boot message' >/dev/console")
    assert next_picture(pi) == ready, "the console wrote on the scoreboard"

    box.start_turn()
    pi.run(f"kill -STOP {box.service('MainPID', TV)}")
    box.tap(CORRECT, PASS, CORRECT)
    box.wait_until_saved((2, 1, 0))
    wait_for("the watchdog", lambda: box.service("NRestarts", TV) == "1")
    wait_for("a new scoreboard", lambda: box.service("SubState", TV) == "running")
    pi.run(f"kill -KILL {box.service('MainPID', TV)}")
    box.tap(CORRECT)
    box.wait_until_saved((3, 1, 0))
    assert pi.run("cat /sys/class/tty/tty0/active") != "tty1"
    assert (box.screen(), box.service("MainPID")) == ("running", daemon)

    wait_for("a restart", lambda: box.service("NRestarts", TV) == "2")
    frozen = pi.photograph_tv()
    box.hold(NEXT)
    box.wait_for_screen("paused")
    wait_for_picture(pi, "the paused turn", lambda now: is_scoreboard(now) and now != frozen)

    pi.type_key("ctrl-c")
    wait_for_login_prompt(pi)
    assert box.service("MainPID") == daemon


@pytest.mark.long
def test_a_screen_that_comes_in_mid_turn_is_lit_and_outlives_the_daemon(
    box: Box, cards: Cards
) -> None:
    pi = box.pi
    pi.has_tv = True
    pi.extra_disk = cards.network(pi.folder / "network.tar")
    pi.add_kernel_option("modprobe.blacklist=cirrus")
    box.switch_on(turn_seconds=600)
    box.wait_until_booted()
    box.new_game_for_two()
    box.start_turn()
    assert box.service("ActiveState", TV) == "inactive"
    pi.run("modprobe cirrus")
    box.tap(CORRECT)
    wait_for("the scoreboard", lambda: is_scoreboard(pi.photograph_tv()))
    box.wait_until_saved((1, 0, 0))

    pi.run(f"kill -KILL {box.service('MainPID')}")
    box.wait_for_screen("paused")
    paused = wait_for_picture(pi, "the paused turn", is_scoreboard)
    box.resume()
    wait_for("the clock", lambda: is_scoreboard(now := pi.photograph_tv()) and now != paused)
    assert box.service("NRestarts", TV) == "0"

    box.go_online()
    pi.run(f"set-user asha; systemctl start getty@tty1; {INSTALL} --uninstall")
    wait_for_login_prompt(pi)


@pytest.mark.long
def test_tv_no_leaves_the_login_prompt(box: Box) -> None:
    pi = box.pi
    pi.has_tv = True
    laptop.change_settings(pi.boot, {"tv": False})
    pi.plug_in()
    box.wait_for_restart()
    box.wait_until_booted()
    assert "video=HDMI" not in pi.run("cat /proc/cmdline")
    wait_for("the scoreboard to end", lambda: box.service("ExecMainExitTimestamp", TV))
    pi.run("set-user asha; systemctl start getty@tty1")
    wait_for_login_prompt(pi)
    assert (box.service("Result", TV), box.service("NRestarts", TV)) == ("success", "0")

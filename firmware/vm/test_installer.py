"""The real installer, with real apt, pip and systemd."""

from typing import Any

import pytest
from box import CHECKOUT, CORRECT, INSTALL, INSTALL_PATIENCE, PINS, Box, system_files
from virtual_pi import VirtualPi, wait_for

PACKAGE = f"{CHECKOUT}/ekbox/__init__.py"
SETTINGS = "turn_seconds: 600\nnames: [Asha, Bilal]\n"


def start_game(box: Box) -> dict[str, Any]:
    box.switch_on(SETTINGS)
    box.wait_until_booted()
    box.new_game_for_two()
    box.start_turn()
    box.tap(CORRECT, CORRECT)
    return box.wait_until_saved((2, 0, 0))


def running_release(box: Box) -> str:
    return box.pi.run(f"head -z -n 1 /proc/{box.service('MainPID')}/cmdline | tr -d '\\0'")


@pytest.mark.long
def test_it_stops_on_a_machine_that_is_no_pi(fresh: VirtualPi) -> None:
    fresh.plug_in()
    Box(fresh).wait_until_booted()
    fresh.run("rmmod virtual_pi")
    before = system_files(fresh)
    status, said = fresh.attempt(INSTALL)
    assert status == 1
    assert "not a Raspberry Pi" in said
    assert system_files(fresh) == before


def test_running_it_again_follows_the_settings_without_a_network(box: Box) -> None:
    box.switch_on("pins:\n  buzzer: 13\n")
    release = running_release(box)
    assert f"gpio={PINS.buzzer}=op,dl" in box.pi.run("cat /boot/firmware/config.txt")
    box.pi.run(f"rm -r /srv/wheels /srv/debs; {INSTALL} --amplifier", patience=INSTALL_PATIENCE)
    boot = box.pi.run("cat /boot/firmware/config.txt")
    assert "gpio=13=op,dl" in boot
    assert f"gpio={PINS.buzzer}=" not in boot
    assert "dtoverlay=max98357a" in boot
    assert box.wait_until_up() == "home"
    assert running_release(box) == release


def test_uninstalling_puts_the_system_back_and_keeps_the_games(
    box: Box, files_before: set[str]
) -> None:
    box.switch_on()
    box.new_game_for_two()
    box.pi.run(f"{INSTALL} --uninstall")
    assert system_files(box.pi) == files_before
    assert box.pi.attempt("pgrep --full 'bin/ekbo[x] run'")[0] == 1
    assert box.pi.run("stat --format=%U /var/lib/ekbox/ekbox.sqlite3") == "root"


@pytest.mark.long
def test_installing_after_an_uninstall_finds_the_game(box: Box) -> None:
    game = start_game(box)
    box.pi.run(f"{INSTALL} --uninstall")
    box.pi.run(f"{INSTALL} --shared", patience=INSTALL_PATIENCE)
    assert box.wait_until_up() == "paused"
    assert box.game() == game
    box.resume()
    box.tap(CORRECT)
    box.wait_until_saved((3, 0, 0))
    assert box.pi.run("systemctl is-enabled cron") == "enabled"


@pytest.mark.long
@pytest.mark.longest
def test_only_an_upgrade_that_works_replaces_the_old_version(box: Box) -> None:
    game = start_game(box)
    old = running_release(box)
    settings = box.pi.run("cat /boot/firmware/ekbox.yaml")

    def assert_old_version_plays() -> None:
        box.wait_until_up()
        assert running_release(box) == old
        assert box.game() == game

    box.pi.run(f"echo '# a newer version' >>{PACKAGE}; mv /srv/wheels /srv/offline")
    status, said = box.pi.attempt(INSTALL, patience=INSTALL_PATIENCE)
    assert status == 1
    assert "pip could not install" in said
    assert_old_version_plays()

    box.pi.run(f"mv /srv/offline /srv/wheels; sync; systemd-run {INSTALL}")
    wait_for("pip", lambda: box.pi.attempt("sleep 2; pgrep --full 'pi[p] install'")[0] == 0)
    box.pi.run("sync")  # or the half-built release would just vanish
    box.pi.pull_plug()
    box.switch_on()
    assert_old_version_plays()

    crash = 'import sys; assert "run" not in sys.argv, "broken on purpose"'
    box.pi.run(f"echo '{crash}' >>{PACKAGE}")
    status, said = box.pi.attempt(INSTALL, patience=INSTALL_PATIENCE)
    assert status == 1
    assert "broken on purpose" in said
    assert_old_version_plays()

    box.pi.run(f"sed -i '$d' {PACKAGE}; {INSTALL}", patience=INSTALL_PATIENCE)
    box.pi.pull_plug()
    assert box.switch_on() == "paused"
    assert running_release(box) != old
    assert box.game() == game
    assert box.pi.run("cat /boot/firmware/ekbox.yaml") == settings
    assert len(box.pi.run("ls /opt/ekbox/releases").split()) == 1
    assert box.pi.run("ls -d /var/lib/ekbox*") == "/var/lib/ekbox"

"""install.sh as it is run over SSH, with real apt, pip and systemd."""

import laptop
import pytest
from box import CORRECT, INSTALL, INSTALL_PATIENCE, PINS, Box, system_files
from cards import Cards
from television import TV, wait_for_login_prompt

# Broken releases of a dependency and of a dependency's own, which pip must pass by.
NEWER_THAN_TESTED = "/srv/wheels/{pyyaml,smbus2}-999-py3-none-any.whl"


@pytest.fixture
def box(box: Box, cards: Cards) -> Box:
    box.pi.extra_disk = cards.network(box.pi.folder / "network.tar")
    return box


def test_uninstalling_puts_the_system_back_and_keeps_the_games(box: Box) -> None:
    pi = box.pi
    box.switch_on()
    box.new_game_for_two()
    box.wait_until_booted()
    box.go_online()
    pi.run(f"{INSTALL} --uninstall")
    stock_files = set(pi.run("cat /srv/stock-files").splitlines())
    assert system_files(pi) == stock_files
    assert pi.boot.read("config.txt") == (laptop.STOCK / "config.txt").read_bytes()
    assert pi.boot.read("cmdline.txt").split()[-1] == b"rootwait"
    assert pi.attempt("pgrep --full 'bin/ekbo[x] run'")[0] == 1
    assert pi.run("stat --format=%U /var/lib/ekbox/ekbox.sqlite3") == "root"

    status, said = pi.attempt(f"mount -t tmpfs none /proc/device-tree; {INSTALL}")
    assert status == 1
    assert "not a Raspberry Pi" in said
    assert system_files(pi) == stock_files


@pytest.mark.long
def test_a_shared_install_finds_the_game_and_can_be_run_again_offline(box: Box) -> None:
    pi = box.pi
    pi.has_tv = True
    box.switch_on(turn_seconds=600, names=["Asha", "Bilal"])
    box.new_game_for_two()
    box.start_turn()
    box.tap(CORRECT, CORRECT)
    game = box.wait_until_saved((2, 0, 0))
    box.go_online()
    pi.run(f"set-user asha; touch {NEWER_THAN_TESTED}; {INSTALL} --uninstall")
    pi.run(f"{INSTALL} --shared", patience=INSTALL_PATIENCE)
    pi.pull_plug()

    assert box.switch_on() == "paused"
    assert box.game() == game
    box.resume()
    box.tap(CORRECT)
    box.wait_until_saved((3, 0, 0))
    box.wait_until_booted()
    assert pi.run("systemctl is-enabled cron") == "enabled"
    wait_for_login_prompt(pi)
    assert box.service("ExecMainStartTimestamp", TV) == ""
    assert "video=HDMI" not in pi.run("cat /proc/cmdline")

    release = box.running_release()
    pi.run(f"rm -r /srv/wheels /srv/debs; {INSTALL} --buzzer-low", patience=INSTALL_PATIENCE)
    assert f"gpio={PINS.buzzer}=op,dh,pu" in pi.run("cat /boot/firmware/config.txt")
    assert box.wait_until_up() == "paused"
    assert box.running_release() == release

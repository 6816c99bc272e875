"""The boot partition as the box's way in and out: settings, backups and the log."""

import io
import re
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import laptop
import pytest
from box import CORRECT, INSTALL_PATIENCE, MISREAD, NEXT, Box
from cards import Cards
from PIL import Image
from virtual_pi import wait_for

from ekbox.oled.layouts import render
from ekbox.ui.screens.box import Off
from ekbox.ui.screens.setup import Home

GAMES = "ekbox/games"


@pytest.mark.long
def test_a_moved_pin_another_bus_and_no_amplifier_take_effect_by_themselves(box: Box) -> None:
    pi = box.pi
    changes = {
        "pins": {"buzzer": 13},
        "display": {"bus": "i2c"},
        "sound": {"amplifier": False, "device": None},
    }
    laptop.change_settings(pi.boot, changes)
    pi.plug_in()
    box.wait_for_restart()
    assert box.wait_until_up() == "home"
    box.wait_for_panel(laptop.pictures("snap home", pi.folder)["home"], "i2c")
    box.wait_until_booted()
    assert pi.restarts == 1
    assert re.findall(r"^gpio=.*", pi.run("cat /boot/firmware/config.txt"), re.M) == [
        "gpio=13=op,dl"
    ]
    assert pi.attempt("ls /dev/spidev0.0 || ls /proc/asound/MAX98357A")[0] != 0
    assert box.open_sound_cards() == set()

    pi.run("modprobe snd-dummy")

    def card_is_open() -> bool:
        box.tap(CORRECT)
        return box.open_sound_cards() == {"Dummy"}

    wait_for("the daemon to open a sound card that came late", card_is_open, patience=120)


@pytest.mark.long
def test_a_spoiled_settings_file_leaves_the_oled_lit(box: Box) -> None:
    pi = box.pi
    boot_settings = pi.boot.read("config.txt")
    pi.boot.write("ekbox.yaml", b"turn_seconds: [soon\n")
    assert box.switch_on() == "home"
    wait_for("a picture on SPI", lambda: pi.panels.picture().getbbox())
    box.wait_until_booted()
    assert "ekbox.yaml" in pi.run("journalctl --boot --identifier=ekbox")
    assert "ekbox.yaml" in box.wait_for_report("Config file: FAULT")
    assert (pi.restarts, pi.boot.read("config.txt")) == (0, boot_settings)


def test_a_line_that_takes_the_screens_pin_is_named_in_the_log_and_by_ekbox_card(
    box: Box, cards: Cards
) -> None:
    pi = box.pi
    pi.boot.write("config.txt", pi.boot.read("config.txt") + b"dtoverlay=w1-gpio,gpiopin=24\n")
    assert box.switch_on(turn_seconds=600) == "home"
    box.new_game_for_two()
    box.start_turn()
    box.tap(CORRECT, CORRECT)
    box.wait_until_saved((2, 0, 0))
    assert pi.panels.picture().getbbox() is None
    box.wait_for_report("something is wrong")
    box.wait_until_booted()
    pi.pull_plug()

    for account in (box.log(), laptop.run_ekbox_card(pi.boot, cards.wheels())):
        assert "Screen: FAULT. GPIO 24" in account
        assert "pin 24 (gpio24): device onewire@18" in account
        assert '"dtoverlay=w1-gpio,gpiopin=24" takes GPIO 24' in account
        assert "Game: works" in account


@pytest.mark.long
def test_a_game_that_cannot_start_says_why_and_the_card_repairs_it(box: Box, cards: Cards) -> None:
    pi = box.pi
    box.switch_on()
    box.new_game_for_two()
    game = box.game()
    pi.run("rm -r /opt/ekbox/current/lib/*/site-packages/gpiozero; sync")
    pi.pull_plug()
    pi.plug_in()
    # A Pi has four cores. On this one, the game's restarts would leave the logger 1% of the time.
    wait_for("ekbox-report", lambda: box.service("MainPID", "ekbox-report") != "0")
    pi.run(f"renice -10 {box.service('MainPID', 'ekbox-report')}")
    wait_for("the log", lambda: "did not start" in box.log(), patience=600)
    assert "No module named 'gpiozero'" in box.log()
    assert pi.restarts == 0
    pi.pull_plug()

    laptop.run_ekbox_card(pi.boot, cards.wheels())
    pi.plug_in()
    box.wait_for_restart(INSTALL_PATIENCE)
    assert box.wait_until_up() == "ready"
    assert box.game() == game


def test_a_backup_goes_in_and_the_start_and_power_off_each_leave_one(box: Box) -> None:
    pi = box.pi
    with pi.boot.as_folder() as card:
        laptop.back_up_a_win_for_asha(card / "ekbox/import/Zoë.ekbox", pi.folder / "theirs")
        (card / "ekbox/import/shopping.txt").write_text("Onions\n")
    laptop.change_settings(pi.boot, {"turn_seconds": 5})
    pi.plug_in()
    importers = pi.run("until ps -eo user,args | grep ' -m ekbo[x] import'; do sleep 0.5; done")
    assert {line.split()[0] for line in importers.splitlines()} == {"ekbox"}
    assert box.wait_until_up() == "home"
    assert pi.run("find /var/lib/ekbox ! -user ekbox") == ""
    assert "shopping.txt is now ekbox/not-imported/shopping.txt" in box.log()
    assert pi.run("cd /boot/firmware/ekbox; find *import* -type f | sort").split() == [
        "imported/Zo_.ekbox",
        "not-imported/shopping.txt",
    ]

    box.wait_until_booted()
    assert pi.run(f"ls /boot/firmware/{GAMES}").split() == [
        "backup-1.ekbox",
        "champions.txt",
        "game-1.png",
    ]

    box.new_game_for_two()
    box.start_turn()
    box.record_turn()
    box.tap(MISREAD)
    box.wait_for_screen("more")
    box.choose_power_off()
    leaving_a_backup: Any = SimpleNamespace(leaves_backup=True, unsaved=None)
    box.wait_for_panel(render(Off(Home()).view(leaving_a_backup, 0)).image)
    pi.wait_until_off()
    assert pi.panels.picture().getbbox() is None, "the host waits for the OLED to go dark"
    assert "Asha" in pi.boot.read(f"{GAMES}/champions.txt").decode()
    [picture] = [name for name in pi.boot.names(GAMES) if name.endswith(".png")]
    assert len(set(Image.open(io.BytesIO(pi.boot.read(picture))).tobytes())) > 50
    assert "Asha" in games_in(pi.boot.read(f"{GAMES}/backup-1.ekbox"), pi.folder / "ours")
    assert " 1 turn" in games_in(pi.boot.read(f"{GAMES}/backup-2.ekbox"), pi.folder / "later")


@pytest.mark.long
def test_a_cut_while_a_backup_is_written_keeps_the_last_one_and_the_start_makes_it(
    box: Box,
) -> None:
    pi = box.pi
    box.switch_on(turn_seconds=5)
    box.wait_until_booted()
    box.new_game_for_two()
    for _ in range(2):
        box.start_turn()
        box.tap(CORRECT)
        box.record_turn()
    assert not re.search(r"\d{4}", pi.run("ekbox games")), "it shows a date that was never set"
    power_off = "touch /run/ekbox/power-off"
    pi.send("run", power_off)
    pi.wait_until_off()
    last_good = pi.boot.read(f"{GAMES}/backup-1.ekbox")

    assert box.switch_on() == "round_end"
    box.wait_until_booted()
    box.tap(NEXT)
    box.start_turn()
    box.record_turn()
    pi.ask("freeze_on_write", power_off, f"/boot/firmware/{GAMES}")
    pi.pull_plug()
    assert box.switch_on() == "ready"
    assert len(box.game()["turns"]) == 3
    box.wait_until_booted()
    pi.pull_plug()  # before the kernel would write anything back by itself
    latest = max(name for name in pi.boot.names(GAMES) if name.endswith(".ekbox"))
    assert " 3 turns" in games_in(pi.boot.read(latest), pi.folder / "latest")
    assert pi.boot.read(f"{GAMES}/backup-1.ekbox") == last_good
    assert " 2 turns" in games_in(last_good, pi.folder / "restored")


def games_in(backup: bytes, state: Path) -> str:
    """Import a backup on the laptop, and list what it held."""
    file = state.with_suffix(".ekbox")
    file.write_bytes(backup)
    laptop.ekbox("import", file, "--state", state)
    return laptop.ekbox("games", "--state", state)

"""From a card that Imager and `ekbox card` wrote to `home`, with no network and no pip."""

import json
import re
import runpy
import shutil
from collections.abc import Callable
from pathlib import Path

import laptop
import pytest
from boot_partition import BootPartition
from box import INSTALL_PATIENCE, Box, counts
from cards import Cards
from PIL import Image
from virtual_pi import wait_for

from ekbox.config.builds import BUILDS
from ekbox.daemon.display import renderer
from ekbox.oled.layouts import render

OWN_OPTIONS = "console=ttyS0 console=tty1 root=PARTUUID=5eed0002-02 rootfstype=ext4 fsck.repair=yes"
BUSY = runpy.run_path(str(laptop.CHECKOUT / "firmware/files/busy.py"))["BUSY"]
AMPLIFIER_ON = 25
ONE_TURN = """
snap home
choose Individual
choose No names
choose 2
tap next
tap correct 2
tap pass
tap misread
wait 22
snap review
"""


def test_a_card_with_no_user_shows_that_it_is_busy_restarts_once_and_is_home(cards: Cards) -> None:
    card = cards.installed()
    assert json.loads((card / "first-start.json").read_text()) == {"screen": "home", "restarts": 1}
    assert Image.open(card / "busy.png").tobytes() == render(BUSY).image.tobytes()
    boot = BootPartition(card / "boot.img")
    assert boot.read("ekbox/log.txt").strip() == b"* ekbox is installed."
    assert_hook_is_gone(boot)


@pytest.mark.long
@pytest.mark.own_card
def test_imagers_settings_and_the_install_survive_cuts(
    cards: Cards, box_from: Callable[[Path], Box]
) -> None:
    box = box_from(cards.blank)
    pi = box.pi
    laptop.write_stock_files(pi.boot, cards.system, user="asha")
    for _ in range(2):
        laptop.run_ekbox_card(pi.boot, cards.wheels())
    # As the hook begins, as the wheels are unpacked, and as the new version takes over.
    for sign in (
        "/boot/firmware/ekbox/attempts",
        "/opt/ekbox/*/*/lib/*/*/PIL",
        "/opt/ekbox/current",
    ):
        pi.plug_in()
        box.wait_for_file(sign)
        pi.pull_plug()

    pi.plug_in()
    restarts = pi.restarts
    box.wait_for_restart(INSTALL_PATIENCE)
    assert box.wait_until_up() == "home"
    box.wait_until_booted()
    box.wait_for_panel(laptop.pictures("snap home", pi.folder)["home"])
    assert pi.restarts == restarts + 1
    assert box.log() == "* ekbox is installed."
    assert pi.run("id --name --user 1000; systemctl is-active getty@tty1") == "asha\nactive"
    assert pi.attempt("python3 -m pip")[0] == 1
    assert len(pi.run("ls /opt/ekbox/releases").split()) == 1
    pi.pull_plug()
    assert "firstrun.sh" not in pi.boot.names()
    assert laptop.WIFI_COUNTRY in pi.boot.read("cmdline.txt").decode().split()
    assert_hook_is_gone(pi.boot)


@pytest.mark.long
@pytest.mark.own_card
def test_a_damaged_card_still_boots_and_says_what_is_wrong(
    cards: Cards, box_from: Callable[[Path], Box]
) -> None:
    box = box_from(cards.blank)
    pi = box.pi
    laptop.write_stock_files(pi.boot, cards.system)
    laptop.run_ekbox_card(pi.boot, cards.wheels())
    hook = pi.boot.read("ekbox/start.py")
    pi.boot.write("ekbox/start.py", b"")
    pi.plug_in()
    restarts = pi.restarts
    wait_for("the boot", lambda: pi.attempt("systemctl is-active multi-user.target")[0] == 0)
    wait_for("the hook", lambda: box.service("ActiveState", "kernel-command-line") == "failed")
    assert pi.run("sleep 5; systemctl list-jobs --no-legend") == "", "it is shutting down"
    pi.pull_plug()

    pi.boot.write("ekbox/start.py", hook)
    wheel = laptop.damage_a_wheel(pi.boot)
    pi.plug_in()
    box.wait_for_hook()
    assert f"{wheel} is missing or damaged" in box.log()
    assert pi.run("ls /opt") == ""
    assert pi.restarts == restarts
    pi.pull_plug()
    assert_hook_is_gone(pi.boot)


@pytest.mark.long
@pytest.mark.own_card
def test_a_pirate_audio_starts_from_its_card_and_plays_a_turn(
    cards: Cards, box_from: Callable[[Path], Box]
) -> None:
    box = box_from(cards.blank)
    pi, row = box.pi, BUILDS["pirate-audio"]
    box.pins = row.pins
    laptop.write_stock_files(pi.boot, cards.system)
    laptop.run_ekbox_card(pi.boot, cards.wheels(), "--build", row.name)
    laptop.change_settings(pi.boot, {"turn_seconds": 20, "sound": {"folder": "Geräusche"}})
    with pi.boot.as_folder() as card:
        (card / "Geräusche").mkdir()
        shutil.copy(laptop.CHECKOUT / "sounds/start.wav", card / "Geräusche")
        expected = laptop.pictures(ONE_TURN, pi.folder, "--config", card / "ekbox.yaml")
    pi.plug_in()
    box.wait_for_file("/opt/ekbox/releases/*/bin/ekbox")
    busy = bright_pixels(renderer(row.settings)(BUSY).image)
    wait_for("Setting up", lambda: bright_pixels(pi.panels.picture("lcd")) == busy)
    box.wait_for_restart(INSTALL_PATIENCE)
    assert box.wait_until_up() == "home"
    box.wait_for_panel(expected["home"], "lcd")
    box.wait_until_booted()
    box.assert_unprivileged("ekbox")

    box.new_game_for_two()
    box.start_turn()
    box.tap(row.pins.correct, row.pins.correct, row.pins.pass_, row.pins.misread)
    assert "/dev/snd/pcm" in pi.run(f"ls -l /proc/{box.service('MainPID')}/fd")
    assert [pi.ask("level", pin) for pin in (row.display.backlight_pin, AMPLIFIER_ON)] == [1, 1]
    box.wait_for_screen("review")
    box.wait_for_panel(expected["review"], "lcd")
    box.tap(row.early_pins[row.pins.next])
    box.wait_for_screen("ready")
    wait_for("the save", lambda: [counts(turn) for turn in box.game()["turns"]] == [(2, 1, 1)])
    log = pi.run("journalctl --boot --identifier=ekbox --output=cat")
    assert not re.search("Traceback|failed|permission|sound", log, re.IGNORECASE), log
    assert "start.wav replaces" in pi.run("ekbox check-config /boot/firmware/ekbox.yaml 2>&1")


def bright_pixels(picture: Image.Image) -> list[bool]:
    """The LCD's 16 bits change each grey a little."""
    return [grey >= 128 for grey in picture.convert("L").tobytes()]


def assert_hook_is_gone(boot: BootPartition) -> None:
    options = boot.read("cmdline.txt").decode()
    assert options.startswith(OWN_OPTIONS)
    assert "systemd." not in options

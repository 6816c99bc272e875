"""From a card that Imager and `ekbox card` wrote to `home`, with no network and no pip."""

import json
from collections.abc import Callable
from pathlib import Path

import laptop
import pytest
from boot_partition import BootPartition
from box import BUSY, INSTALL_PATIENCE, Box
from cards import Cards
from PIL import Image
from virtual_pi import wait_for

from ekbox.oled.layouts import render

OWN_OPTIONS = "console=ttyS0 console=tty1 root=PARTUUID=5eed0002-02 rootfstype=ext4 fsck.repair=yes"


def test_a_card_with_no_user_shows_that_it_is_busy_restarts_once_and_is_home(cards: Cards) -> None:
    card = cards.installed()
    assert json.loads((card / "first-start.json").read_text()) == {"screen": "home", "restarts": 1}
    assert Image.open(card / "busy.png").tobytes() == render(BUSY).image.tobytes()
    boot = BootPartition(card / "boot.img")
    assert boot.read("ekbox/log.txt").splitlines()[0] == b"* ekbox is installed."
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
    report = box.wait_for_report("no fault was found")
    assert box.log().removesuffix(report).strip() == "* ekbox is installed."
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


def assert_hook_is_gone(boot: BootPartition) -> None:
    options = boot.read("cmdline.txt").decode()
    assert options.startswith(OWN_OPTIONS)
    assert "systemd." not in options

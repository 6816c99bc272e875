"""From a box that a release installed over SSH, to this checkout."""

import hashlib
import io
import re
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import laptop
import pytest
from boot_partition import BootPartition
from box import CHECKOUT, INSTALL, INSTALL_PATIENCE, Box, system_files
from cards import FIRST_RELEASE, SECOND_RELEASE, Cards, is_in_history
from television import is_scoreboard
from virtual_pi import wait_for

UNIT = "firmware/ekbox.service"
# This fails the service late, when the new version has already converted the games.
LATE_CRASH = b"[Service]\nExecStartPost=sh -c 'sleep 3; echo broken on purpose; false'\n"
UNPACKING = "/opt/ekbox/releases/*/lib/*/*/platformdirs"  # the old releases lack this package

pytestmark = [
    pytest.mark.long,
    pytest.mark.own_card,
    pytest.mark.skipif(not is_in_history(FIRST_RELEASE), reason="The history lacks the releases."),
]


@dataclass
class Installation:
    """All that an upgrade that fails must leave as it was."""

    release: str
    game: dict[str, Any]
    files: set[str]
    settings: str

    @classmethod
    def on(cls, box: Box) -> "Installation":
        assert box.wait_until_up() == "review"
        files = {line for line in system_files(box.pi) if "/opt/" not in line}
        settings = box.pi.run("cat /boot/firmware/ekbox.yaml")
        return cls(box.running_release(), box.exported_game(), files, settings)


def test_only_a_card_that_works_replaces_the_second_release(
    cards: Cards, box_from: Callable[[Path], Box]
) -> None:
    box = box_from(cards.released(SECOND_RELEASE))
    pi = box.pi
    pi.has_tv = True
    pi.plug_in()
    old = Installation.on(box)
    pi.pull_plug()

    laptop.run_ekbox_card(pi.boot, cards.wheels())
    make_bundle_crash(pi.boot)
    pi.plug_in()
    box.wait_for_file(UNPACKING)
    pi.run("sync")  # or the half-built release would just vanish
    pi.pull_plug()
    pi.plug_in()
    box.wait_for_hook()
    assert "broken on purpose" in box.log()
    assert Installation.on(box) == old
    wait_for("the old scoreboard", lambda: is_scoreboard(pi.photograph_tv()))
    assert pi.restarts == 0
    game = record_the_turn(box)
    pi.pull_plug()

    laptop.run_ekbox_card(pi.boot, cards.wheels())
    pi.plug_in()
    box.wait_for_restart(INSTALL_PATIENCE)
    assert_upgraded(box, old, game)
    report = box.wait_for_report("no fault was found")
    assert box.log().removesuffix(report).strip().endswith("ekbox is installed.")
    assert pi.restarts == 1


def test_only_an_install_over_ssh_that_works_replaces_the_first_release(
    cards: Cards, box_from: Callable[[Path], Box]
) -> None:
    box = box_from(cards.released(FIRST_RELEASE))
    pi = box.pi
    pi.extra_disk = cards.network(pi.folder / "network.tar")
    pi.plug_in()
    old = Installation.on(box)
    box.go_online()

    pi.run("mv /srv/wheels /srv/offline")
    status, said = pi.attempt(INSTALL, patience=INSTALL_PATIENCE)
    assert status == 1
    assert "pip could not download" in said
    assert Installation.on(box) == old

    pi.run(f"mv /srv/offline /srv/wheels; sync; systemd-run {INSTALL}")
    box.wait_for_file(UNPACKING)
    pi.run("sync")
    pi.pull_plug()
    pi.plug_in()
    assert Installation.on(box) == old

    unit = f"{CHECKOUT}/{UNIT}"
    pi.run(f'cp {unit} /srv; echo "{LATE_CRASH.decode()}" >>{unit}')
    status, said = pi.attempt(f"{INSTALL} --buzzer-low", patience=INSTALL_PATIENCE)
    assert status == 1
    assert "broken on purpose" in said
    assert Installation.on(box) == old
    game = record_the_turn(box)

    pi.run(f"cp /srv/ekbox.service {unit}; {INSTALL}", patience=INSTALL_PATIENCE)
    pi.pull_plug()
    pi.plug_in()
    assert_upgraded(box, old, game)


def make_bundle_crash(boot: BootPartition) -> None:
    """Turn the card's version into one whose checksums are right, and whose trial fails."""
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(boot.read("ekbox/bundle/source.zip"))) as good,
        zipfile.ZipFile(packed, "w") as bad,
    ):
        for name in good.namelist():
            bad.writestr(name, good.read(name) + (LATE_CRASH if name == UNIT else b""))
    boot.write("ekbox/bundle/source.zip", packed.getvalue())
    checksum = hashlib.sha256(packed.getvalue()).hexdigest().encode()
    sums = boot.read("ekbox/bundle/SHA256SUMS")
    boot.write("ekbox/bundle/SHA256SUMS", re.sub(rb"\w+(?=  source.zip)", checksum, sums))


def record_the_turn(box: Box) -> dict[str, Any]:
    """This shows that the old version can still write its store."""
    box.record_turn()
    wait_for("the old version to save the turn", lambda: len(box.game()["turns"]) == 2)
    return box.exported_game()


def assert_upgraded(box: Box, old: Installation, game: dict[str, Any]) -> None:
    pi = box.pi
    assert box.wait_until_up() == "round_end"
    assert box.running_release() != old.release
    assert_holds(box.exported_game(), game)
    assert pi.run("cat /boot/firmware/ekbox.yaml") == old.settings
    assert "dtoverlay=max98357a" in pi.run("cat /boot/firmware/config.txt")
    assert len(pi.run("ls /opt/ekbox/releases").split()) == 1
    assert pi.run("ls -d /var/lib/ekbox*") == "/var/lib/ekbox"
    wait_for("a picture on SPI", lambda: pi.panels.picture().getbbox())

    box.finish_game()
    assert box.game()["winners"] == ["P1"]
    box.wait_until_booted()


def assert_holds(new: Any, old: Any) -> None:
    """A later release may add keys."""
    if isinstance(old, dict):
        for key in old:
            assert_holds(new[key], old[key])
    elif isinstance(old, list):
        for pair in zip(new, old, strict=True):
            assert_holds(*pair)
    else:
        assert new == old

"""What the box does with its card at each start. The machine is a folder, and runs no commands."""

import pytest

from firmware.installer import at_start
from firmware.installer.machine import Machine
from firmware.installer.tree import Tree


class FakeMachine(Machine):
    backups = restarts = 0

    def run(self, *command):
        self.restarts += command[-1] == "reboot.target"
        self.backups += command[-1] == "ekbox-backup.service"

    def start(self):
        at_start.main(self)


@pytest.fixture
def pi(card):
    card.cmdline.write_text("root=/dev/sda2\n")
    card.install()
    return FakeMachine(Tree(card.root))


def log(card):
    return (card.root / "boot/firmware/ekbox/log.txt").read_text()


def test_an_ordinary_start_writes_nothing_even_after_the_owners_changes(card, pi):
    card.settings.write_text("names: [Asha]\npins:\n  correct: 5\n")
    (card.units / "cron.service").unlink()
    before = card.snapshot()
    pi.start()
    assert (pi.restarts, pi.backups, card.snapshot()) == (0, 1, before)


def test_the_boot_settings_follow_each_edit_with_one_restart(card, pi):
    edits = {
        "pins: {buzzer: 13}": "gpio=13=op,dl",
        "display: {bus: spi}": "dtparam=spi=on",
        "sound: {amplifier: yes}\ntv: no": "dtoverlay=max98357a,no-sdmode",
    }
    for count, (text, line) in enumerate(edits.items(), 1):
        card.settings.write_text(text)
        pi.start()
        pi.start()
        assert line in card.boot_lines() and pi.restarts == pi.backups == count
    assert card.cmdline.read_text() == "root=/dev/sda2\n"


def test_a_card_that_forgets_its_writes_restarts_only_once(card, pi):
    card.settings.write_text("display: {bus: spi}")
    old = card.config.read_bytes()
    for _ in range(3):
        pi.start()
        card.config.write_bytes(old)
    assert pi.restarts == 1
    assert "Unplug the box" in log(card)


def test_a_spoiled_or_missing_file_changes_no_boot_setting(card, pi):
    card.install("--spi")
    card.settings.write_text("turn_seconds: soon")
    pi.start()
    assert "turn_seconds" in log(card)
    card.settings.unlink()
    pi.start()
    assert "dtparam=spi=on" in card.boot_lines() and pi.restarts == 0


def test_cloud_init_is_turned_off_once_it_has_finished_and_only_once(card, pi):
    switch = card.root / "etc/cloud/cloud-init.disabled"
    card.put("var/lib/cloud/instances/rpi/sem/config_scripts_user", "")
    pi.start()
    switch.unlink()
    pi.start()
    assert not switch.exists() and pi.restarts == 0

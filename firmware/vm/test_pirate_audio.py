"""The two-part box, whose screen has its DC line on SPI's own GPIO 9."""

import re
import shutil
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import laptop
import pytest
from box import BUSY, INSTALL_PATIENCE, Box, counts
from cards import FOURTH_RELEASE, Cards, is_in_history
from PIL import Image
from virtual_pi import wait_for
from whole_game import TURN_SECONDS, WholeGame

from ekbox.config.builds import BUILDS
from ekbox.daemon.display import renderer

BUILD = BUILDS["pirate-audio"]
BUTTON_A = 5
BUTTON_B = 6
AMPLIFIER_ON = 25

pytestmark = pytest.mark.own_card


def test_it_goes_from_its_first_start_to_a_whole_game(
    cards: Cards, box_from: Callable[[Path], Box]
) -> None:
    box = box_from(cards.blank)
    box.pins = BUILD.pins
    pi = box.pi
    game = WholeGame(box, BUILD.name, "lcd")
    laptop.write_stock_files(pi.boot, cards.system)
    laptop.run_ekbox_card(pi.boot, cards.wheels(), "--build", BUILD.name)
    changes = {"turn_seconds": TURN_SECONDS, "sound": {"folder": "Geräusche"}}
    laptop.change_settings(pi.boot, changes)
    with pi.boot.as_folder() as card:
        (card / "Geräusche").mkdir()
        shutil.copy(laptop.CHECKOUT / "sounds/start.wav", card / "Geräusche")

    pi.plug_in()
    box.wait_for_file("/opt/ekbox/releases/*/bin/ekbox")
    busy = bright_pixels(renderer(BUILD.settings)(BUSY).image)
    wait_for("Setting up", lambda: bright_pixels(pi.panels.picture("lcd")) == busy)
    box.wait_for_restart(INSTALL_PATIENCE)
    assert box.wait_until_up() == "home"
    game.wait_for_picture("home")
    box.wait_until_booted()
    box.assert_unprivileged("ekbox")
    report = box.wait_for_report("no fault was found")
    assert "Build: pirate-audio" in report
    assert "Speaker: works" in report

    game.begin()
    assert box.open_sound_cards() == {"sndrpihifiberry"}
    assert pi.ask("level", BUILD.display.backlight_pin) == 1
    assert pi.ask("level", AMPLIFIER_ON) == 1
    game.finish()
    game.assert_result()
    log = pi.run("journalctl --boot --identifier=ekbox --output=cat")
    assert not re.search("Traceback|failed|permission|sound", log, re.IGNORECASE), log
    assert "start.wav replaces" in pi.run("ekbox check-config /boot/firmware/ekbox.yaml 2>&1")


@pytest.mark.long
@pytest.mark.skipif(not is_in_history(FOURTH_RELEASE), reason="The history lacks the release.")
def test_an_upgrade_keeps_the_game_and_lights_the_screen_that_the_kernel_refused(
    cards: Cards, box_from: Callable[[Path], Box]
) -> None:
    box = box_from(cards.installed_by(FOURTH_RELEASE, BUILD.name))
    pi = box.pi
    box.pins = replace(BUILD.pins, correct=BUTTON_A, pass_=BUTTON_B)  # as that release had them
    box.switch_on(turn_seconds=15)
    box.new_game_for_two()
    box.start_turn()
    box.tap(BUTTON_A, BUTTON_A)
    box.record_turn()
    box.start_turn()
    box.tap(BUTTON_A)
    box.wait_for_screen("review")
    before = box.wait_until_saved((1, 0, 0))
    assert pi.panels.picture("lcd").getbbox() is None
    assert "pin gpio9 already requested by 3f204000.spi" in pi.run("dmesg")
    pi.pull_plug()

    laptop.run_ekbox_card(pi.boot, cards.wheels())
    box.pins = BUILD.pins
    pi.plug_in()
    box.wait_for_restart(INSTALL_PATIENCE)
    assert box.wait_until_up() == "review"
    assert box.exported_game() == before
    wait_for("a picture on the LCD", lambda: pi.panels.picture("lcd").getbbox())
    box.wait_for_report("no fault was found")
    box.record_turn()
    box.finish_game()
    game = box.exported_game()
    assert [counts(turn) for turn in game["turns"]] == [(2, 0, 0), (1, 0, 0)]
    assert game["winners"] == ["P1"]


def bright_pixels(picture: Image.Image) -> list[bool]:
    """The LCD's 16 bits change each colour a little."""
    return [grey >= 128 for grey in picture.convert("L").tobytes()]

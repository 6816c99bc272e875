"""What `ekbox card` tells the owner about the box's last start, and about config.txt."""

import pytest

from ekbox.sdcard import start

FAULT = "something is wrong.\n  Screen: FAULT. GPIO 9 in use."


def test_a_fault_is_told_first_even_if_the_card_is_then_refused(card):
    start.log(card.boot, "Asha's games.ekbox is now ekbox/imported/Asha_s games.ekbox.")
    start.put_report(card.boot, FAULT)
    (card.boot / "kernel8.img").unlink()
    card.forget_output()
    said = card.refused()
    assert said.startswith("The box has a fault.")
    assert f"Report: {FAULT}\nRead by ekbox " in said
    assert "Asha" not in said


def test_a_log_that_an_editor_has_saved_or_a_power_cut_has_spoiled_is_read(card):
    (card.boot / "ekbox").mkdir()
    text = f"\ufeff* Report: {FAULT}\x1b[2J\n".replace("\n", "\r\n")
    (card.boot / start.LOG).write_bytes(text.encode() + b"\0\xff")
    said = card.write()
    assert f"Report: {FAULT}" in said
    assert not {"\x1b", "\0"} & set(said)


def test_a_failed_install_is_a_fault_until_one_succeeds(card):
    said = "Warning: /boot/firmware/ekbox.yaml: line 2: Asha is there twice.\nNo space left"
    start.log(card.boot, f"{start.NOT_INSTALLED} The installer said:\n\n{said}")
    start.put_report(card.boot, "no fault was found.")
    card.forget_output()
    said = card.write()
    assert said.startswith("The box has a fault: its last install failed.")
    assert "No space left" in said
    assert "Asha" not in said
    start.log(card.boot, start.INSTALLED)
    card.forget_output()
    assert card.write().startswith("The box found no fault")


def test_a_card_with_no_report_gets_no_word_of_one(card):
    assert card.write().startswith("Setting up the card")


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        ("dtoverlay=fbtft,spi0-1,st7789v,dc_pin=9,led_pin=13", "takes GPIO 9"),
        ("dtoverlay=spi0-0cs", "takes away the screen's chip select"),
        ("dtoverlay=adau7002-simple", "is a second sound card"),
    ],
)
def test_a_card_whose_lines_take_the_boxs_pins_is_not_called_ready(card, line, warning):
    (card.boot / "config.txt").write_text(f"{line}\n")
    said = card.write("--build", "pirate-audio")
    assert f'Warning: config.txt: "{line}" {warning}' in said
    assert "ready" not in said
    (card.boot / "config.txt").write_text("gpio=13=op,dl\n")
    said = card.write()
    assert "The card is ready" in said
    assert "Warning" not in said


def test_the_report_is_found_in_a_full_log_that_an_editor_has_made_longer(card):
    start.log(card.boot, "An earlier line.\n" * (start.MAX_LOG_BYTES // 10))
    start.put_report(card.boot, FAULT)
    log = card.boot / start.LOG
    log.write_text(log.read_text("utf-8").replace("\n", " \n"), "utf-8", newline="\r\n")
    card.forget_output()
    assert f"Report: {FAULT.splitlines()[0]}" in card.write()

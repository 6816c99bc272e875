"""The laptop's copies of the backups that `ekbox card` finds."""

import os
import shutil
from pathlib import Path

import pytest

from ekbox.store import place


def put(card, **files):
    (card.boot / "ekbox/games").mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (card.boot / f"ekbox/games/{name}.ekbox").write_text(content)


def erase(card):
    shutil.rmtree(card.boot / "ekbox")


def kept():
    return sorted(file.read_text() for file in place.card_copies().glob("*/*.ekbox"))


def waiting(card):
    return sorted(file.read_text() for file in (card.boot / "ekbox/import").glob("from-laptop-*"))


def test_every_backup_is_copied_once_and_no_copy_is_replaced(card):
    put(card, one="ours", two="ours, later", **{"._one": "from macOS"})
    card.write()
    said = card.write()
    [folder] = place.card_copies().iterdir()
    assert f"is in {folder}" in said and kept() == ["ours", "ours, later"]
    erase(card)
    put(card, one="a friend's")
    assert "earlier card" not in card.write()
    assert kept() == ["a friend's", "ours", "ours, later"]


def test_a_card_that_is_refused_has_its_backups_copied_too(card):
    put(card, one="ours")
    (card.boot / "ekbox/import").mkdir()
    (card.boot / "ekbox/import/one.ekbox").write_text("not yet imported")
    (card.boot / "kernel8.img").unlink()
    assert "Imager" in card.refused()
    assert kept() == ["not yet imported", "ours"]


@pytest.mark.parametrize(
    ("typed", "is_wanted"), [(None, False), (["no"], False), ([""], True), (["what?", "Y"], True)]
)
def test_a_new_card_is_offered_the_games_of_the_last_card_seen(card, type_in, typed, is_wanted):
    ours = {"one": "ours", "two": "more"}
    for games in (ours, {"one": "a friend's"}, ours):
        for folder in place.card_copies().glob("*"):
            os.utime(folder, (0, folder.stat().st_mtime - 60))
        put(card, **games)
        card.write()
        erase(card)
    if typed:
        type_in(*typed)
    said = card.write()
    assert f"earlier card, in {place.card_copies()}" in said
    assert ("Put them on this card?" in said) == bool(typed)
    assert waiting(card) == (["more", "ours"] if is_wanted else [])


def test_a_card_that_has_been_a_box_is_offered_nothing(card):
    put(card, one="ours")
    card.write()
    shutil.rmtree(card.boot / "ekbox/games")
    (card.boot / "ekbox/log.txt").write_text("* ekbox is installed.")
    assert "earlier card" not in card.write()


def test_a_copy_that_fails_is_named_and_costs_only_itself(card, monkeypatch):
    put(card, bad="torn", good="ours")
    read_bytes = Path.read_bytes
    monkeypatch.setattr(
        Path, "read_bytes", lambda file: os.read(-1, 1) if file.stem == "bad" else read_bytes(file)
    )
    assert "bad.ekbox cannot be read" in card.write()
    assert kept() == ["ours"]
    shutil.rmtree(place.card_copies())
    place.card_copies().write_text("in the way")
    assert "no copy of its games or settings was made" in card.write()


def test_the_settings_are_kept_with_the_games_and_their_age_is_told(card):
    put(card, one="ours")
    (card.boot / "ekbox.yaml").write_text("names: [Zoë]\n", encoding="utf-8")
    assert "start it once more" in card.write()
    (kept,) = place.card_copies().glob("*/ekbox.yaml")
    assert kept.read_text(encoding="utf-8") == "names: [Zoë]\n"


def test_the_settings_of_a_card_with_no_backup_are_kept_even_if_it_is_refused(card):
    (card.boot / "kernel8.img").unlink()
    for text in ("names: [Asha]", "names: [Asha]", "names: [Imran"):
        card.settings.write_text(text)
        assert f"A copy of its ekbox.yaml is in {place.card_copies()}" in card.refused()
    copies = place.card_copies().glob("*/ekbox.yaml")
    assert sorted(file.read_text() for file in copies) == ["names: [Asha]", "names: [Imran"]

"""Spelling a name with the buttons, typing one, and pasting several."""

from itertools import product
from string import ascii_uppercase

import pytest

from ekbox.config.name_list import parse_names
from ekbox.ui.progress import Preferences
from ekbox.ui.screens.speller import PASTED
from tests.ui.driver import CROWD, Driver, players, teams


def spelling():
    return Driver(players(names=())).more("Players", "P1", "Rename", "Spell a name")


def spell(box, *keys):
    for key in keys:
        box.tap(*box.screen.buttons_for(key))
    return box


def test_each_press_leaves_a_third_and_the_buttons_show_it():
    box = spelling()
    assert box.body.keys == (
        ("ABC", "DEF", "GHI"),
        ("JKL", "MNO", "PQR"),
        ("Back",),
        ("STU", "VWX", "YZ_"),
    )
    assert box.hints == ("ABCDEFGHI", "JKLMNOPQR", "Back", "STUVWXYZ_")
    assert box.tap("next").hints == ("STU", "VWX", "Back", "YZ_")
    assert box.tap("next").hints == ("Y", "Z", "Back", "_ - ✓")
    assert box.tap("next").hints == ("Space", "-", "Back", "Done")


def test_three_presses_give_each_letter_in_the_order_of_the_buttons():
    box = spelling()
    ways = product(("correct", "pass", "next"), repeat=3)
    for letter, presses in zip(ascii_uppercase, ways, strict=False):
        assert box.tap(*presses).body.text == letter
        box.tap("misread")


def test_quick_presses_of_one_button_all_count():
    assert spelling().tap(*["correct"] * 3, *["pass"] * 3, after=0.1).body.text == "An"


def test_misread_goes_back_a_press_then_a_letter_and_then_a_screen():
    box = spell(spelling(), "O").tap("pass", "pass")
    backs = [(box.tap("misread").body.text, box.hints[0], box.hints[2]) for _ in range(3)]
    assert backs == [("O", "JKL", "Back"), ("O", "ABCDEFGHI", "Erase"), ("", "ABCDEFGHI", "Back")]
    assert box.tap("misread").name == "pick_name"


def test_spelled_words_begin_with_capitals():
    box = spell(spelling().tap("pass"), "Space", *"ABZ-A", "Space", *"AA")
    assert spell(box, "Done").game.table.name("P1") == "Abz-A Aa"


def test_holding_next_finishes_even_within_a_letter_and_an_empty_name_goes_back():
    assert spell(spelling(), "A").tap("pass").hold("next").game.table.name("P1") == "A"
    assert spelling().hold("next").name == "pick_name"


def test_a_name_has_at_most_twenty_spelled_letters_or_sixty_typed():
    box = spell(spelling().type("a" * 19), "A")
    assert (len(box.body.text), box.body.title) == (20, "Spell a name")
    assert (len(spell(box, "A").body.text), box.body.title) == (20, "At most 20 letters")
    assert (box.hints[2], box.tap("correct").body.title) == ("Erase", "Spell a name")
    assert (len(box.type("a" * 41).body.text), box.body.title) == (60, "At most 60 letters")


def test_typing_erases_skips_control_keys_and_tidies_the_name():
    box = spelling().type(" mcx\bKay\t\x07\0\ud800   zoe\u0308 \n")
    assert box.game.table.name("P1") == "McKay Zoë"


def test_typing_drops_a_letter_that_the_buttons_had_begun():
    assert spelling().tap("pass").type("o").tap("pass", "pass", "correct").body.text == "Om"


@pytest.mark.parametrize(
    ("typed", "text"), [("om", "Om"), (" k", "P2 K"), ("\bi", "Pi"), (f"{PASTED}#1 fan", "#1 fan")]
)
def test_after_a_refused_enter_only_a_letter_or_a_pasted_name_starts_afresh(typed, text):
    box = spelling().type("p2\n")
    assert (box.body.title, box.body.text) == ("That name is taken", "P2")
    assert (box.type(typed).body.title, box.body.text) == ("Spell a name", text)


def test_typing_goes_on_from_a_refused_name_once_a_button_has_been_used():
    assert spelling().type("p2\n").tap("correct").type("x").body.text == "P2x"
    assert spelling().type("p2").hold("next").type("x").body.text == "P2x"


def paste(box, text):
    return box.type("".join(f"{PASTED}{name}\n" for name in parse_names(text)))


@pytest.mark.parametrize("path", [("Individual",), ("Individual", "Choose names")])
def test_a_pasted_list_seats_the_names_as_the_config_file_would_have_them(path):
    box = paste(Driver().choose(*path), "1. Mum and Dad\n2. bell hooks\n3. Ravi d'Souza")
    table = box.choose("Done").game.table
    assert [table.name(each) for each in table.people] == [
        "Mum and Dad",
        "bell hooks",
        "Ravi d'Souza",
    ]


def test_a_pasted_list_names_the_seats_in_order():
    box = paste(Driver(players(names=())).more("Players").select("P1"), "Om; de Silva; Uma")
    assert box.body.items[1:4] == ("Om", "de Silva", "Uma")


def test_a_pasted_name_that_is_already_ticked_is_passed_over():
    box = paste(Driver().choose("Individual").type("asha\n"), "Om, ASHA, Uma")
    assert box.screen.ticked == ("Asha", "Om", "Uma")


def test_a_pasted_list_that_is_too_long_says_so():
    box = paste(Driver().choose("Individual"), "\n".join(CROWD))
    assert (box.screen.ticked, box.body.note) == (CROWD[:15], "At most 15 can play")


@pytest.mark.parametrize(
    ("game", "path"),
    [
        (None, ("Individual", "Choose names")),
        (players(2, ("Om", "Uma")), ("Players", "Who is playing")),
        (players(2, ("Om", "Uma")), ("Players", "Add player")),
        (players(2, ("Om", "Uma")), ("Players", "Om", "Rename")),
        (teams(2, 2, names=()), ("Players", "Team A")),
    ],
)
def test_two_spellings_of_one_name_are_never_both_offered(game, path):
    box = Driver(game, config={"names": ("asha",)}, preferences=Preferences(names=("Asha", "ASHA")))
    box.more(*path) if game else box.choose(*path)
    assert [item.lower() for item in box.body.items].count("asha") == 1

"""The edges of the rules for names: what is invisible, what is isolated, and where a cut falls."""

import sys
import unicodedata

import pytest

from ekbox.game.names import (
    distinct,
    elided,
    identity,
    is_invisible,
    isolated,
    letters,
    printable,
    same_name,
    shortened,
)
from tests.text.test_names import short_forms

FSI = "\u2068"
RLI = "\u2067"
LRI = "\u2066"
PDI = "\u2069"


def test_the_arabic_and_urdu_forms_of_the_digits_are_the_same_and_nothing_beside_them():
    assert identity("٠١٢٣٤٥٦٧٨٩") == identity("۰۱۲۳۴۵۶۷۸۹")
    assert len(set(identity("٠١٢٣٤٥٦٧٨٩"))) == 10
    assert identity("\N{ARABIC PERCENT SIGN}") == "\N{ARABIC PERCENT SIGN}"


def test_all_sixteen_variation_selectors_are_invisible_and_their_neighbours_are_not():
    invisible = [code for code in range(0xFDFE, 0xFE12) if is_invisible(chr(code))]
    assert invisible == list(range(0xFE00, 0xFE10))
    assert is_invisible("\N{SOFT HYPHEN}") and not any(map(is_invisible, "a \t"))


@pytest.mark.parametrize("name", ["علی", "דן", "Bo ٣", "Bo\u200f"])
def test_a_name_that_could_reorder_its_neighbours_is_isolated(name):
    assert isolated(name) == FSI + name + PDI


@pytest.mark.parametrize("name", ["Asha", "आशा 3", ""])
def test_a_left_to_right_name_is_left_alone(name):
    assert isolated(name) == name


@pytest.mark.parametrize("left_open", [RLI, LRI + FSI, RLI + LRI + FSI])
def test_isolates_that_a_name_leaves_open_are_closed(left_open):
    assert isolated(f"{left_open}Bo") == f"{FSI}{left_open}Bo{PDI * len(left_open)}{PDI}"


def test_a_virama_joins_only_a_consonant_and_a_nukta_joins_nothing():
    assert letters("क्ष") == ["क्ष"]
    assert letters("क्a") == ["क्", "a"] and letters("क्A") == ["क्", "A"]
    assert letters("क\u093cष") == ["क\u093c", "ष"]
    assert letters("ب\u064eت") == ["ب\u064e", "ت"]
    assert letters("a\tb") == ["a", "\t", "b"]


def test_a_name_loses_its_end_one_letter_at_a_time():
    assert short_forms("Meera") == ["Meer…", "Mee…", "Me…", "M…"]


def test_a_name_that_starts_like_another_keeps_its_end():
    assert short_forms("Anandita", ["Anandini"]) == [
        "Anandit…",
        "Ana…ita",
        "Ana…ta",
        "An…ta",
        "An…a",
        "A…a",
    ]


def test_more_of_the_end_is_kept_if_that_is_where_the_names_differ():
    assert "K…lesh" in short_forms("Kamaalesh", ["Kamaanesh"])


def test_names_that_differ_only_in_the_middle_keep_their_first_letter_and_the_middle():
    assert short_forms("Kamalesh", ["Kamanesh"])[-3:] == ["K…mal…", "K…al…", "K…l…"]


def test_a_cut_keeps_the_last_word_whole_if_it_can():
    assert "Moham…Al" in short_forms("Mohammed Al", ["Mohammed Om"])


def test_a_difference_just_after_the_second_letter_or_just_before_the_last_is_kept():
    assert short_forms("Sarita", ["Savita"])[-1] == "S…r…"
    assert short_forms("Sanita", ["Sanika"])[-1] == "S…t…"


def test_a_word_is_abbreviated_only_if_that_makes_it_shorter():
    def abbreviations(name, *others):
        return [form for form in short_forms(name, others) if "." in form]

    assert abbreviations("Al Om") == []
    assert abbreviations("Al Rao") == ["Al R."]
    assert abbreviations("Al Shah", "Al Sen") == ["Al Sh."]
    assert abbreviations("Al Sharmila", "Al Shabnam") == []
    assert abbreviations("Al O'Neil") == ["Al O."]


@pytest.mark.parametrize("room", range(1, 12))
def test_the_longest_cut_that_fits_is_found(room):
    def fits(form):
        return len(form) <= room

    cut = "Lakshmipriya"[: room - 1] + "…" if room > 1 else None
    assert elided("Lakshmipriya", [], fits) == shortened("Lakshmipriya", [], fits) == cut


def test_each_person_is_kept_once_in_the_first_spelling():
    assert distinct(["asha", "Zoe\u0308", "Asha", "Zoe", "ZOË", "As\u200dha"]) == (
        "asha",
        "Zoë",
        "Zoe",
    )


@pytest.mark.parametrize("other", ["Zoë", "Zoe 🙂", "Zo e", "Zoe.", "Zoe (2)", "Zoe\x1b"])
def test_names_that_stored_games_keep_apart_are_different_even_when_printed(other):
    assert same_name("Zoe", " zoe ")
    assert not same_name("Zoe", other)
    assert not same_name("Zoe", printable(other))


def test_exactly_the_characters_that_are_not_text_are_replaced_for_a_terminal():
    everything = "".join(map(chr, range(sys.maxunicode // 16)))
    replaced = {
        old for old, new in zip(everything, printable(everything), strict=True) if old != new
    }
    unsafe = {char for char in everything if unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp")}
    assert replaced == unsafe
    assert printable("\x1b[2JTavi\nOru") == "�[2JTavi�Oru"

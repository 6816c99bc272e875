"""A list of names reads the same wherever it comes in."""

from pathlib import Path
from textwrap import indent

import pytest

from ekbox.config import editing
from ekbox.config.name_list import parse_names
from ekbox.config.schema import parse
from ekbox.config.settings import ConfigError

THREE = ("Tavi", "Oru", "Nilo")
ON_ONE_LINE = {
    "Tavi, Oru, Nilo": THREE,
    "Tavi,Oru ,, Nilo,": THREE,
    "Tavi; Oru; Nilo": THREE,
    "Tavi، Oru，Nilo": THREE,
    "Tavi, Oru and Nilo": THREE,
    "Tavi, Oru, and Nilo.": THREE,
    "Tavi; Oru & Nilo.": THREE,
    "1. Tavi, 2. Oru, 3. Nilo": THREE,
    "Tavi, tavi, Oru, TAVI, Nilo": THREE,
    "Mum and Dad": ("Mum and Dad",),
    "Mum and Dad,": ("Mum and Dad",),
    "Mum and Dad, Tavi": ("Mum and Dad", "Tavi"),
    "Tavi, and Mum and Dad": ("Tavi", "Mum and Dad"),
    "Tavi, Mum and Dad and Oru": ("Tavi", "Mum and Dad", "Oru"),
    'Tavi, "Mum and Dad"': ("Tavi", "Mum and Dad"),
    '"Khan, Imran"': ("Khan, Imran",),
    '"Khan, Imran", Tavi': ("Khan, Imran", "Tavi"),
    "'Khan, Imran'; Tavi": ("Khan, Imran", "Tavi"),
    "Tavi, Oru and “Khan, Imran”": ("Tavi", "Oru", "Khan, Imran"),
    '"1. FC", "and"': ("1. FC", "and"),
    "Anand, Andy and Priya S.": ("Anand", "Andy", "Priya S."),
    "O'Neil, D’Souza, ‘Iolani": ("O'Neil", "D’Souza", "‘Iolani"),
    "007, 2.0, 50 Cent, J.R.R., Jo “Fox”": ("007", "2.0", "50 Cent", "J.R.R.", "Jo “Fox”"),
    "Zoe, Zoë, Zoe\u0308": ("Zoe", "Zoë"),
}
ON_SEVERAL_LINES = {
    "Tavi\nOru\n\nNilo\n": THREE,
    "Tavi,\nOru,\nand Nilo": THREE,
    "Tavi,\nOru and Nilo": THREE,
    "Tavi, Oru and\nNilo": THREE,
    "1. Tavi\n2) Oru\n(3) Nilo": THREE,
    "1.Tavi\n2 - Oru\n3.Nilo": THREE,
    "- Tavi,\n- Oru,\n- Nilo": THREE,
    '- "Tavi",\n- "Oru",\n- "Nilo"': THREE,
    "- Tavi\n  Oru\n- Nilo": THREE,
    "* Tavi\n* Oru\n* Nilo": THREE,
    "• Tavi\n◦ Oru\n–Nilo": THREE,
    "1.\u2060 \u2060Tavi\n•\u2060  \u2060Oru\nNilo": THREE,
    "Tavi\nMum and Dad": ("Tavi", "Mum and Dad"),
    "- Tavi,\n- Mum and Dad": ("Tavi", "Mum and Dad"),
}


def names_in(config):
    return parse(config, Path()).names


@pytest.mark.parametrize(("written", "names"), ON_ONE_LINE.items())
def test_a_line_reads_the_same_alone_after_the_key_and_after_a_dash(written, names):
    assert parse_names(written) == names
    assert names_in(f"names: {written}\n") == names
    assert names_in(f"names:\n  - {written}  # the cousins\ntv: no\n") == names


@pytest.mark.parametrize(("written", "names"), ON_SEVERAL_LINES.items())
def test_several_lines_read_the_same_alone_and_below_the_key(written, names):
    assert parse_names(written) == names
    assert parse_names(written.replace("\n", "\r\n")) == names
    assert names_in(f"names:\n{indent(written, '  ')}\ntv: no\n") == names
    assert names_in(f"names: |\n{indent(written, '  ')}\n") == names


@pytest.mark.parametrize("cells", ["Tavi\tOru\tNilo", "1\tTavi\r\n2\tOru\r\n3\tNilo\r\n"])
def test_a_spreadsheet_s_cells_are_names_but_its_row_numbers_are_not(cells):
    assert parse_names(cells) == THREE


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("Tavi, \x1b[2JOru", "control character"),
        ('Tavi, "\x1b[2JOru', "not closed"),
        ("Tavi, \udc80", "control character"),
        ("Tavi, " + "x" * 61, "longer than 60"),
    ],
    ids=ascii,
)
def test_a_bad_name_is_refused_in_printable_words(written, cause):
    with pytest.raises(ConfigError, match=cause) as refusal:
        parse_names(written)
    assert str(refusal.value).isprintable()


@pytest.mark.parametrize("name", ["Khan, Imran", "1. FC", "2 - Up", "and", "Bo and", "-Bo-", "a;b"])
def test_a_name_that_looks_like_a_list_is_written_so_that_it_reads_back(name):
    assert names_in(editing.example_with({"names": [name]}).decode()) == (name,)

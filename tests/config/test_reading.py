"""Encodings, YAML's many forms, and quotes."""

import contextlib
import sys
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from ekbox.config.schema import parse
from ekbox.config.settings import ConfigError
from ekbox.config.text import as_mounted, decode

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)
LATIN = ["Asha", "Zoë", "é", "ÑOÑO", "ÉÈÀ", "Ærø", "€uro", "O’Neil", "J.R.R.", "=1+1", "Mary Jane"]
OTHERS = ["இனியா", "عائشہ", "李明", "Анна", "😀", "★"]
AWKWARD = ["Team #1", "Mum and Dad", "Dr: Who", "Bo-", "No", "007", "“Big” Al", "@asha", "a:b"]


def read(text):
    return parse(decode(text.encode()).text, Path("/boot"))


@seeded
@given(
    st.lists(st.sampled_from(LATIN + OTHERS), min_size=1, max_size=6),
    st.sampled_from(["", "# café\n", "#" * 40 + "\n"]),
)
def test_every_encoding_is_told_apart_however_odd_the_names(names, heading):
    text = f"{heading}names: [{','.join(names)}]"
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-32"):
        decoded = decode(text.encode(encoding))
        assert (decoded.text, decoded.encoding == "cp1252") == (text, False), encoding
    if set(names) <= set(LATIN):
        decoded = decode(text.encode("cp1252"))
        assert (decoded.text, decoded.encoding != "cp1252") == (text, text.isascii())


@seeded
@given(
    st.lists(st.sampled_from(LATIN + OTHERS + AWKWARD), min_size=1, max_size=8, unique=True),
    st.fixed_dictionaries(
        {
            "default_style": st.sampled_from([None, "'", '"', "|", ">"]),
            "default_flow_style": st.sampled_from([None, True, False]),
            "canonical": st.sampled_from([False, False, False, True]),
            "allow_unicode": st.booleans(),
            "indent": st.sampled_from([2, 4]),
            "width": st.sampled_from([30, 80]),
        }
    ),
)
def test_whatever_a_yaml_writer_writes_means_what_yaml_says(names, style):
    sound = {"device": "USB: out", "folder": None, "speaker": False}
    written = {"names": names, "pins": {"buzzer": None, "next": 5}, "sound": sound}
    got = read(yaml.dump(written, **style))
    assert (got.names, got.pins.next, got.pins.buzzer) == (tuple(names), 5, 12)
    assert (got.sound.device, got.sound.folder, got.sound.speaker) == ("USB: out", None, False)


@pytest.mark.parametrize(
    ("text", "device"),
    [
        ("sound:\n  device:\n    hw:1,0", "hw:1,0"),
        ("sound:\n\tdevice:\n\t\tC:/sounds", "C:/sounds"),
        ("sound:\n  device: >\n    USB\n    card: 2", "USB card: 2"),
        ('sound:\n  device: "USB\n    - left"', "USB - left"),
        ("sound:\n  device: |\n    volume: 5", "volume: 5"),
        ("sound:\n  device:\n    C:/sounds\n volume:5", "C:/sounds"),
    ],
)
def test_a_value_on_its_own_lines_is_not_rewritten(text, device):
    assert read(text).sound.device == device


def test_a_line_that_yaml_would_swallow_is_still_a_setting_or_a_name():
    assert read("names:\n  -Asha").names == ("Asha",)
    assert read("names:\n  • Imran Khan\n  • Asha").names == ("Imran Khan", "Asha")
    assert read("names:\n  - Asha\n     - Imran").names == ("Asha", "Imran")
    sound = read("sound:\n  device: USB\n    volume:50").sound
    assert (sound.device, sound.volume) == ("USB", 50)


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("sound:\n  device:\n    hw:1\nturn_seconds: 0", 4, "from 1 to 600"),
        ("deck_cards: 0\npins:\n    next: 5\n  pass: 6", 1, "from 1 to 5000"),
        ("pins:\n  next: 5\n  turn_seconds: 45\ndeck_cards: 0", 4, "from 1 to 5000"),
        ('names: ["\\UFFFFFFFF"]', None, "escape"),
        ("turn_seconds: " + "x" * 60_000, 1, "x…'"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_the_error_is_the_real_mistake(text, line, words):
    with pytest.raises(ConfigError) as refusal:
        read(text)
    assert (refusal.value.line, words in str(refusal.value)) == (line, True), refusal.value


@pytest.mark.parametrize(
    ("written", "name"),
    [
        *((f"{a}Asha{b}", "Asha") for a, b in ("“”", '“"', "””", "„“", "‘’", "‘'")),
        ("‘O’Neil’", "O’Neil"),
        ("“Asha”  # Bo's", "Asha"),
        ("'“Asha”'", "“Asha”"),
        *((name, name) for name in ("“Big” Al", "Jo “Fox”", "‘Iolani", "Chris’")),
    ],
)
def test_curly_quotes_go_only_where_they_are_quotes(written, name):
    assert read(f"names:\n  - {written}").names == (name,)


@pytest.mark.parametrize(
    "names",
    [
        "\n  - “Team #1”",
        "\n  - ‘Team #1’",
        "\n  -“Team #1”",
        "\n  - “Dr: Who”",
        "\n  - “Asha",
        '\n  - "Asha”\n  - “Bo"',
        '\n  - "Asha”\ndeck_cards: “60"',
        '\n  ["Asha”, Bo, “Cy"]',
        "\n  [“Khan, Imran”, Bo]",
        "\n  [‘Khan, Imran’, Bo]",
        "\n  Bo, “Team #1”",
        "\n  Bo, ‘Team #1’",
        '\n  Bo, "Khan, Imran',
    ],
)
def test_quotes_that_would_mangle_a_name_are_refused(names):
    with pytest.raises(ConfigError, match=r"line 2: .*quotes"):
        read(f"names:{names}")


def test_one_name_in_two_unicode_forms_is_one_name():
    names = read("names: [Zoe\u0308, Zo\xeb, \u095b\u094b, \u091c\u093c\u094b]").names
    assert names == ("Zo\xeb", "\u091c\u093c\u094b")


PIECES = ["names:", "pins:", "next: 5", "sound:", "folder:", "\n", "  ", "- ", "\\U", "FFFF", "%"]


@seeded
@given(st.lists(st.sampled_from([*PIECES, *"\"'“”‘’[]{},#&*!|>?:a\0"]) | st.binary(max_size=3)))
def test_any_bytes_are_read_or_refused_in_words(pieces):
    data = b"".join(piece.encode() if isinstance(piece, str) else piece for piece in pieces)
    with contextlib.suppress(ConfigError):
        assert parse(decode(data).text, Path("/boot")).turn_seconds == 60


@pytest.mark.parametrize("end", ["\x1a", "\0" * 500])
def test_what_an_old_editor_or_a_power_cut_leaves_at_the_end_is_ignored(end):
    assert read(f"names: Zoë\n{end}").names == ("Zoë",)


@pytest.mark.skipif(sys.platform == "win32", reason="No name there has a ? in it")
def test_a_folder_is_found_under_the_name_that_a_pi_gives_it(tmp_path):
    for name in ("Ger?usche ??", "Zoë", "Zo?"):
        (tmp_path / name).mkdir()
    assert as_mounted(tmp_path / "Gera\u0308usche 🔔").name == "Ger?usche ??"
    assert [as_mounted(tmp_path / name).name for name in ("Zoë", "é")] == ["Zoë", "é"]


@pytest.mark.parametrize(
    ("data", "line"),
    [
        ("names: Ёся\n".encode() + b"# Nani\x92s box", 2),
        (b"\n\n\x89PNG\0\0IHDR", 3),
        (b"\r\nnames: \x81", 2),
        ("tv: no".encode("utf-16-le"), 1),
    ],
)
def test_a_file_that_is_no_text_is_refused_by_line(data, line):
    with pytest.raises(ConfigError, match=f"line {line}: these bytes are not text"):
        decode(data)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("turn_seconds: 30\nnames:\n  - &Bo\n", "3: YAML takes a & here"),
        ("turn_seconds: 30\nnames:\n  - 'Asha\n  - Bo'\n", "3: names has one that runs on"),
        ("{\\rtf1\\ansi names: Bo}", "1: this is a word processor's document"),
    ],
)
def test_what_would_silently_lose_a_name_is_refused_by_line(ekbox, tmp_path, content, words):
    (tmp_path / "a.yaml").write_text(content)
    result = ekbox("check-config", tmp_path / "a.yaml")
    assert result.returncode != 0 and words in result.stdout + result.stderr

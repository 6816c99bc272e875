"""An edit of ekbox.yaml changes only the lines that it means to, in any file that reads."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from ekbox.config.builds import BUILDS
from ekbox.config.editing import EXAMPLE
from ekbox.config.schema import parse
from ekbox.config.text import decode
from ekbox.sdcard.parts import FLAGS, Request, settle

FILE = Path("/boot/ekbox.yaml")
UPSIDE_DOWN = [flag for flag in FLAGS if flag.name == "--upside-down"]


def read(content):
    return parse(decode(content).text, FILE.parent)


def edit(content, build=None, flags=UPSIDE_DOWN, names=()):
    return settle(content, Request(build, flags, names), FILE)[0]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        ("", "cp1252"),
        ("", "utf-8"),
        *(("\ufeff", code) for code in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-be")),
    ],
)
def test_the_encoding_and_the_other_lines_stay(mark, encoding, end):
    def saved(rotation):
        lines = ["names:", "\t- Zoë\xa0", "display: # café", f"  rotation: {rotation}", "tv: no"]
        return (mark + end.join(lines)).encode(encoding)

    assert edit(saved(0)) == saved(180)


def test_a_name_that_ansi_cannot_spell_is_added_without_touching_the_others():
    content = "# Nani’s box\nnames:\n  - Zoë\n".encode("cp1252")
    edited = edit(content, flags=(), names=["आशा", "René"])
    assert edited.startswith(content)
    assert read(edited).names == ("Zoë", "आशा", "René")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", "display:\n  rotation: 180"),
        ("display:  # mine", "display:  # mine\n  rotation: 180"),
        ("display: ~", "display: \n  rotation: 180"),
        ("display:\n    bus: spi", "display:\n    rotation: 180\n    bus: spi"),
        ("display:\n\tbus: spi", "display:\n  rotation: 180\n\tbus: spi"),
        ("Display:\n  Rotation:  # mine", "Display:\n  Rotation: 180  # mine"),
        ("display:\n rotation:0\n    bus:spi", "display:\n  rotation: 180\n    bus:spi"),
        ("display: {bus: spi}  # mine", "display: {rotation: 180, bus: spi}  # mine"),
        ("{tv: no}", "{display: {rotation: 180}, tv: no}"),
        ("  tv: no", "  tv: no\n  display:\n    rotation: 180"),
        ("---\ntv: no\n...", "---\ntv: no\ndisplay:\n  rotation: 180\n..."),
        ("#display: mine\n", "#display: mine\ndisplay:\n  rotation: 180\n"),
        ("#display:\n---\n", "#display:\n---\ndisplay:\n  rotation: 180\n"),
        ("display: {rotation: &a 0}\ntv: *a", "display: {rotation: 180}\ntv: 0"),
    ],
)
def test_a_key_goes_in_as_the_file_is_laid_out(before, after):
    assert edit(before.encode()).decode().lstrip("\n") == after


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("names:", "names: [Bo]"),
        ("names:\n  Al\n  Cy and Di", "names:\n  [Al, Cy and Di, Bo]"),
        ("names: []", "names: [Bo]"),
        ("names: [Al]  # us", "names: [Al, Bo]  # us"),
        ("names: Al, Jo-Jo", "names: [Al, Jo-Jo, Bo]"),
        ("names:\n- Al  # me\ntv: no", "names:\n- Al  # me\n- Bo\ntv: no"),
        ("names:\n  • Al\n  • Cy", "names:\n  • Al\n  • Cy\n  - Bo"),
    ],
)
def test_a_name_joins_the_list_as_it_is_written(before, after):
    assert edit(before.encode(), flags=(), names=["Bo"]).decode() == after


def test_the_examples_own_lines_are_filled_in():
    example = EXAMPLE.read_text(encoding="utf-8").splitlines()
    edited = edit(edit(None, "oled-bonnet", flags=()), names=["Bo"]).decode().splitlines()
    assert [line for line in edited if line not in example] == [
        "names:",
        "  - Bo",
        "build: oled-bonnet",
        "display:",
        "  rotation: 180      # 0 or 180",
    ]
    assert len(edited) == len(example) + 1


OWN = {
    "names": ["Zoë", "Khan, Imran"],
    "turn_seconds": 45,
    "pins": {"next": 4, "buzzer": None},
    "buttons": {},
    "buzzer": None,
    "display": {"driver": "sh1106", "rotation": 0},
    "sound": {"volume": 35, "device": "USB: out"},
}


@pytest.mark.slow
@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(
    st.sets(st.sampled_from(sorted(OWN))),
    st.sampled_from(["breadboard", "pirate-audio", "oled-hat"]),
    st.none()
    | st.fixed_dictionaries(
        {
            "default_style": st.sampled_from([None, "'", '"', "|", ">"]),
            "default_flow_style": st.sampled_from([None, True, False]),
            "canonical": st.sampled_from([False, False, True]),
            "explicit_end": st.booleans(),
            "indent": st.sampled_from([2, 4]),
            "width": st.sampled_from([30, 80]),
        }
    ),
)
def test_whatever_a_program_writes_can_be_edited(keys, build, style):
    own = {key: OWN[key] for key in sorted(keys)}
    content = (yaml.dump(own, **style) if style else json.dumps(own, indent=1)).encode()
    old = read(content)
    row = BUILDS[build].settings
    assert read(edit(content, build, names=["Bo"])) == replace(
        row,
        names=(*old.names, "Bo"),
        turn_seconds=old.turn_seconds,
        display=replace(row.display, rotation=180),
        sound=replace(row.sound, volume=old.sound.volume),
    )

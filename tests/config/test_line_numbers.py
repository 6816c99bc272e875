"""Every line number that an error gives, in its heading or its words, is the right one."""

import re
from pathlib import Path

import pytest

from ekbox.config.schema import parse
from ekbox.config.settings import ConfigError
from ekbox.config.text import decode


@pytest.mark.parametrize("margin", [0, 3])
@pytest.mark.parametrize(
    ("text", "lines", "words"),
    [
        ("tv: no\ndeck_cards: 9\nTV: yes\n", [3, 1], "tv is repeated"),
        ("pins:\n  next: 5\n  pass: 6\n\n  next: 13\n", [5, 2], "pins.next is repeated"),
        ("tv: no\nvolume: 5\n", [2], "not a setting"),
        ("tv: no\ndeck_cards:\n  0\n", [3], "out of range"),
        ("pins:\n  next: 5\n  pass: 5\n", [3], "pins.pass is GPIO 5"),
        ("tv: no\npins:\n  next: 17\n", [3], "pins.correct by default"),
        ("pins:\n  next: 18\nsound:\n  amplifier: yes\n", [2], "I2S"),
        ("display:\n  driver: st7789\n  bus: i2c\n", [3], "only on SPI"),
        ("display:\n  driver: st7789\n", [2], "only on SPI"),
        ("names:\n  - Al\n  - " + "x" * 61 + "\n", [3], "longer than"),
        ("names:\n  - Al\n  - “Team #1”\n", [3], "quotes"),
        ("names:\n  - 'Al\n  - Bo\n", [2], "not closed"),
        ("names:\n  - Al\n  - !Bo\n", [3], "a tag"),
        ("tv: no\nnames: [Al, Bo\n\n\n", [2], "bracket"),
        ("tv: no\ndeck_cards 5\nnames:\n", [2], "no colon"),
        ("tv: no\n---\ntv: no\n", [2], "second document"),
        ("tv: no\n\a\ntv: no\n", [2], "control character"),
        ("tv: no\n\0\ntv: no\n", [2], "not text"),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_an_error_gives_the_lines_that_an_editor_shows(text, lines, words, margin):
    saved = ("# notes\n" * margin + text).replace("\n", "\r\n").encode()
    with pytest.raises(ConfigError, match=words) as refusal:
        parse(decode(saved).text, Path())
    told = [int(number) for number in re.findall(r"line (\d+)", str(refusal.value))]
    assert told == [line + margin for line in lines]

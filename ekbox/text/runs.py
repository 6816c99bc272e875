"""Splits a line into runs of one script and one direction, in the order that they are drawn."""

import re
import unicodedata
from collections.abc import Callable
from itertools import groupby
from typing import NamedTuple

from ekbox.game.names import DIRECTION_MARKS, letters


class TextRun(NamedTuple):
    text: str  # in the order that it is read
    level: int  # its embedding level in Unicode's bidirectional algorithm

    @property
    def is_right_to_left(self) -> bool:
        return self.level % 2 == 1


def runs(text: str, is_plain: Callable[[str], bool] = lambda letter: False) -> list[TextRun]:
    """The runs from left to right. Letters that `is_plain` accepts count as one more script."""
    levels = [0] * len(text) if text.isascii() else _levels(text)
    by_level = groupby(zip(text, levels, strict=True), key=lambda pair: pair[1])
    line = [TextRun("".join(char for char, _ in group), level) for level, group in by_level]
    # Each level, from the deepest, reverses all that is nested at least so deep.
    for depth in range(max(levels, default=0), 0, -1):
        groups = groupby(line, key=lambda run: run.level >= depth)
        line = [run for is_deep, group in groups for run in [*group][:: -1 if is_deep else 1]]
    return [part for run in line for part in _by_script(run, is_plain)]


def _by_script(run: TextRun, is_plain: Callable[[str], bool]) -> list[TextRun]:
    spelt = letters("".join(char for char in run.text if char not in DIRECTION_MARKS))
    groups = groupby(spelt, key=lambda letter: is_plain(letter) or script_of(letter))
    parts = [TextRun("".join(group), run.level) for _, group in groups]
    return parts[::-1] if run.is_right_to_left else parts


def script_of(text: str) -> str:
    """The script of the first letter, spelt as in the names of Noto's files."""
    if text[0].isascii():
        return "Latin"
    name = unicodedata.name(text[0], "Unknown").removeprefix("EXTENDED ")  # Urdu's digits
    return name.replace("-", " ").split()[0].capitalize()


def _levels(text: str) -> list[int]:
    """Each character's level. A line takes its direction from its first letter."""
    from bidi import get_display

    # Shaping needs the levels, which python-bidi gives only in this report, one for each byte.
    report = str(get_display(text, debug=True))
    levels = re.findall(r"Level\(\s*(\d+)", report)
    return [int(levels[len(text[:index].encode())]) for index in range(len(text))]

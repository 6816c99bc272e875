"""Decides how much of a name can be drawn, and what stands in for the rest."""

import unicodedata
from collections.abc import Callable
from functools import lru_cache

from ekbox.game.names import (
    DIRECTION_MARKS,
    JOINER,
    NON_JOINER,
    composed,
    identity,
    is_invisible,
    letters,
)
from ekbox.text.runs import script_of

# Whether a screen can draw some text without the outline fonts, and so without loading HarfBuzz.
IsPlain = Callable[[str], bool]


def is_printable_ascii(text: str) -> bool:
    return text.isascii() and text.isprintable()


@lru_cache(maxsize=512)
def written(
    name: str, stand_in: str, others: tuple[str, ...], is_plain: IsPlain = is_printable_ascii
) -> str:
    """The name without what no font has, or `stand_in` if that leaves nothing to read.

    Where it would then read like one of the `others`, it is followed by `stand_in`.
    """
    kept = _tidied(name, is_plain)
    if kept == name or identity(kept) == identity(name):
        return kept if kept.strip(DIRECTION_MARKS + " ") else stand_in
    if not any(map(str.isalnum, kept)):
        return stand_in
    rivals = (identity(_tidied(other, is_plain)) for other in others if other != name)
    return f"{kept} {stand_in}" if identity(kept) in rivals else kept


@lru_cache(maxsize=512)
def drawable(text: str, is_plain: IsPlain = is_printable_ascii) -> str:
    """The text without the characters that no font here has, such as emoji."""
    return "".join(_drawable_part(letter, is_plain) for letter in letters(composed(text)))


def note_on(name: str) -> str | None:
    """Tells a host what the screens will leave out of a name, if anything."""
    kept = drawable(name)
    lost = [char for char in composed(name) if char not in kept and not is_invisible(char)]
    if not lost:
        return None
    shown = written(name, "the seat's label", ())
    script = script_of(lost[0])
    if lost[0].isalpha() and script not in ("Cjk", "Hangul", "Hiragana", "Katakana", "Latin"):
        cause = f"it needs the font Noto Sans {script} (in fonts-noto-core on a Pi)"
    else:
        cause = f"no font here has U+{ord(lost[0]):04X}"
    return f"{name} will be shown as {shown}, because {cause}"


def _tidied(name: str, is_plain: IsPlain) -> str:
    return " ".join(drawable(name, is_plain).split())


def _drawable_part(letter: str, is_plain: IsPlain) -> str:
    kept = ""
    ink = ""
    for char in letter:
        if char in DIRECTION_MARKS:
            kept += char
        elif _can_follow(ink, char, is_plain):
            kept += char
            ink += char
    return kept


def _can_follow(ink: str, char: str, is_plain: IsPlain) -> bool:
    """Whether `char` can be drawn as the next part of a letter that begins with `ink`."""
    if char in (JOINER, NON_JOINER):
        return bool(ink) and not is_plain(ink)
    if is_invisible(char) or (not ink.strip() and unicodedata.category(char)[0] == "M"):
        return False
    if is_plain(ink + char):
        return True
    from ekbox.text.typeface import plain_typeface

    return plain_typeface(ink + char).can_draw(ink + char)

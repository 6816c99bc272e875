"""People's names: when two are the same, and how one is shortened without becoming another.

`identity` is the only rule for whether two names are one person's. The champions are added up by
it, so making it looser would join people whom stored games keep apart.
"""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import lru_cache

LONGEST_NAME = 60  # characters
ELLIPSIS = "…"
VIRAMA = 9  # the combining class of the sign that joins two consonants
JOINER = "\u200d"
NON_JOINER = "\u200c"
DIRECTION_MARKS = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
ISOLATE = "\u2068"
END_ISOLATE = "\u2069"
LONGEST_ABBREVIATION = 3  # letters, as in "Priya Sha."

# Letters that look alike in a name, but that keyboards type in different ways.
_VARIANTS = str.maketrans(
    {
        "\N{ARABIC LETTER YEH}": "\N{ARABIC LETTER FARSI YEH}",
        "\N{ARABIC LETTER ALEF MAKSURA}": "\N{ARABIC LETTER FARSI YEH}",
        "\N{ARABIC LETTER KAF}": "\N{ARABIC LETTER KEHEH}",
        "\N{ARABIC LETTER HEH}": "\N{ARABIC LETTER HEH GOAL}",
        "\N{ARABIC TATWEEL}": "",
        **{chr(0x0660 + digit): chr(0x06F0 + digit) for digit in range(10)},  # Arabic, and Urdu
        # Older keyboards spell these as a consonant, a virama and a joiner.
        **{chillu: f"{full}്" for chillu, full in zip("ൺൻർൽൾൿ", "ണനരലളക", strict=True)},
        "ৎ": "ত্",
    }
)
# The control characters, Unicode's own line and paragraph ends, and halves of surrogate pairs.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def composed(name: str) -> str:
    """The name in Unicode's composed form, NFC."""
    return unicodedata.normalize("NFC", name)


@lru_cache(maxsize=1024)
def identity(name: str) -> str:
    """A key that is equal for spellings that differ only in case or in how they were typed."""
    folded = unicodedata.normalize("NFD", composed(name).casefold()).translate(_VARIANTS)
    visible = "".join(char for char in folded if not is_invisible(char))
    return composed(" ".join(visible.split()))


def same_name(one: str, other: str) -> bool:
    return identity(one) == identity(other)


def distinct(names: Iterable[str]) -> tuple[str, ...]:
    """The names in their order, with each person once, in the spelling that comes first."""
    spellings: dict[str, str] = {}
    for name in names:
        spellings.setdefault(identity(name), composed(name))
    return tuple(spellings.values())


def printable(name: str) -> str:
    """The name with a � for each character that a terminal would obey, or that is not text.

    They are replaced, and not dropped, so that the result is never empty, and never becomes the
    name of someone else who has the same letters without them.
    """
    return _UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", name)


def is_invisible(char: str) -> bool:
    """Whether it is a joiner, a direction mark, a variation selector or the like."""
    return unicodedata.category(char) == "Cf" or "\ufe00" <= char <= "\ufe0f"


def isolated(name: str) -> str:
    """Marks a right-to-left name, so that it cannot reorder the words and numbers round it."""
    directions = [unicodedata.bidirectional(char) for char in name]
    if not {"R", "AL", "AN"} & set(directions) and not set(name) & set(DIRECTION_MARKS):
        return name
    opened = sum(direction in ("LRI", "RLI", "FSI") for direction in directions)
    # Isolates within the name are closed again, since shortening may cut off their own ends.
    return ISOLATE + name + END_ISOLATE * (1 + opened)


def shortened(name: str, others: Collection[str], fits: Callable[[str], bool]) -> str | None:
    """The best short form that fits and could not stand for one of the `others`, if there is one.

    `others` may hold the name itself.
    """
    abbreviations = _abbreviations(name, _rivals(name, others))
    return next(filter(fits, abbreviations), None) or elided(name, others, fits)


def elided(text: str, others: Collection[str], fits: Callable[[str], bool]) -> str | None:
    """The longest safe form with an ellipsis that fits, or None if there is none."""
    forms = list(_elisions(text, _rivals(text, others)))
    # Measuring is slow and a long name has many forms, so bisection finds where they begin to fit.
    return next(filter(fits, forms[bisect_left(forms, True, key=fits) :]), None)


def _rivals(name: str, others: Collection[str]) -> set[str]:
    return set(map(identity, others)) - {identity(name)}


def _abbreviations(name: str, rivals: set[str]) -> Iterator[str]:
    """The forms that people use: "Priya Sharma", "Priya S.", "Priya", "P. Sharma", "Sharma"."""

    def is_safe(words: tuple[str, ...]) -> bool:
        # A rival may have more words before, between or after these.
        escaped = (re.escape(identity(word)).replace(r"\.", r"\S*") for word in words)
        pattern = "(^| )" + " (.* )?".join(escaped) + "( |$)"
        return not any(re.search(pattern, rival) for rival in rivals)

    words = [word for word in name.split() if identity(word)]
    if len(words) < 2:
        return
    first, *middle, last = words
    choices: list[Sequence[tuple[str, ...]]] = [
        [(first, last)] if middle else [],
        *([(first, short) for short in _initials(word)] for word in (last, *middle)),
        [(first,)],
        [(short, last) for short in _initials(first)],
        [(last,)] if _initials(last) else [],  # but not a number, or words in brackets
    ]
    for forms in choices:
        if form := next(filter(is_safe, forms), None):
            yield " ".join(form)


def _initials(word: str) -> list[str]:
    """A word's first letters and a full stop: "S.", "Sh." and "Sha."."""
    if any(char.isdigit() for char in word) or not identity(word)[0].isalpha():
        return []
    spelt = letters(word)
    starts = ("".join(spelt[:count]) for count in range(1, LONGEST_ABBREVIATION + 1))
    return [f"{start}." for start in starts if len(start) + 1 < len(word)]


def _elisions(name: str, rivals: set[str]) -> Iterator[str]:
    """Ever shorter forms without their end, or else their middle: "Mo…man" beside "Mo…him"."""
    spelt = letters(name)
    for kept in range(len(spelt) - 1, 0, -1):
        for parts in _cuts(spelt, kept):
            pattern = ".*".join(re.escape(identity(part)) for part in parts)
            if not any(re.fullmatch(pattern, rival) for rival in rivals):
                yield ELLIPSIS.join(parts)
                break


def _cuts(letters: list[str], kept: int) -> Iterator[tuple[str, ...]]:
    """Ways to keep that many letters, best first, each as the parts between the gaps."""

    def part(start: int, end: int | None = None) -> str:
        return "".join(letters[start:end]).strip()

    yield part(0, kept), ""
    last_word = letters[::-1].index(" ") if " " in letters else kept
    for tail in (last_word, *range(kept // 2, kept)):
        if 0 < tail < kept:
            yield part(0, kept - tail), part(-tail)
    if kept > 1:
        for start in range(2, len(letters) - kept + 1):
            yield part(0, 1), part(start, start + kept - 1), ""


def letters(text: str) -> list[str]:
    """Splits text into letters, each with its vowel signs and the rest of its conjunct."""
    found: list[str] = []
    for char in text:
        if found and _continues(found[-1], char):
            found[-1] += char
        else:
            found.append(char)
    return found


def _continues(letter: str, char: str) -> bool:
    """Whether `char` belongs to `letter`: as a mark on it, or as a consonant after its virama."""
    category = unicodedata.category(char)
    if category[0] == "M" or category == "Cf" or not letter.strip(DIRECTION_MARKS + JOINER):
        return True
    return category == "Lo" and unicodedata.combining(letter.rstrip(JOINER)[-1]) == VIRAMA

"""Reads a list of names as people write one: pasted, after `--names`, or in the config file.

Commas, semicolons, tabs and line ends separate names. So does the last "and" of a line such as
"Asha, Imran and Zoya". Any other "and" belongs to a name, as in "Mum and Dad". A list's numbers
and bullets are dropped, and whatever stands in quotes is one name, exactly as it is written.
"""

import re
from collections.abc import Iterator

from ekbox.config.settings import ConfigError
from ekbox.config.text import excerpt
from ekbox.game.names import LONGEST_NAME, distinct, printable

# Word processors and phones mix curly and straight quotes freely, so any kind closes any other.
# A single quote between letters, as in O’Neil, is an apostrophe.
_DOUBLE_QUOTED = r'[“”„"][^“”„"]*[“”"]'
_SINGLE_QUOTED = r"[‘’‚'](?:[^‘’']|(?<=\w)[’']\w)*(?<![\s,])[‘’']"
QUOTED = re.compile(rf"(?<!\w)(?:{_DOUBLE_QUOTED}|{_SINGLE_QUOTED})(?!\w)")
LEFT_OPEN = re.compile(r'[“”„"][^“”„"]*')  # a lone single quote may be a letter, as in ‘Iolani

# A digit after the mark makes it part of a name, such as "2.0" or "-5".
BULLET = r"(?:[-–—•◦▪●‣·☐]|\*(?=\s)|\(?\d{1,3} ?[.):]|\d{1,3} [-–])(?!\d)"

_SEPARATORS = ",;，；、،؛\t"  # with their Chinese and Urdu forms. A tab ends a spreadsheet's cell
_ENTRY = re.compile(rf"(?:{QUOTED.pattern}|[^{_SEPARATORS}])+")
_LAST_AND = re.compile(rf"((?>{QUOTED.pattern}|.)+) (?:and|&) (.+)", re.IGNORECASE)
_LEADING_BULLET = re.compile(rf"^{BULLET}\s*")
_LEADING_AND = re.compile(r"^(?:and|&)(?: |$)", re.IGNORECASE)
_NUMBER_COLUMN = re.compile(r"^\d{1,3}\t")
# Chat programs pad their lists with these characters, which have no width.
_PADDING = re.compile("[\u200b\u2060\ufeff]")


def parse_names(text: str) -> tuple[str, ...]:
    """The names in a list, in order, with each person once. Raises ConfigError for a bad one."""
    found: list[str] = []
    previous_line = ""
    for line in re.split("[\r\n\u2028\u2029]+", _PADDING.sub("", text)):
        line = _NUMBER_COLUMN.sub("", line.strip())
        is_wrapped = previous_line.endswith((",", ";")) and not _LEADING_BULLET.match(line)
        found += map(_unquoted, _entries(line, is_wrapped=is_wrapped))
        previous_line = line
    return distinct(filter(None, map(checked_name, found)))


def checked_name(name: str) -> str:
    """One name with single spaces. Raises ConfigError if it is too long, or is not plain text."""
    name = " ".join(name.split())
    if printable(name) != name:
        raise ConfigError(None, "a name has a control character in it", "Type it again")
    if len(name) > LONGEST_NAME:
        cause = f"the name '{excerpt(name)}' is longer than {LONGEST_NAME} characters"
        raise ConfigError(None, cause, "Shorten it, or put commas between the names")
    return name


def _entries(line: str, *, is_wrapped: bool) -> Iterator[str]:
    """Split one line. If it `is_wrapped`, it goes on with a list that the line above began."""
    entries = [" ".join(entry.split()) for entry in _ENTRY.findall(line)]
    ends_a_list = (is_wrapped or len(entries) > 1) and not line.endswith(tuple(_SEPARATORS))
    for place, entry in enumerate(entries, start=1):
        entry = _LEADING_BULLET.sub("", entry)
        if _LEADING_AND.match(entry):
            yield _without_full_stop(_LEADING_AND.sub("", entry))
        elif ends_a_list and place == len(entries) and (pair := _LAST_AND.fullmatch(entry)):
            yield pair[1]
            yield _without_full_stop(pair[2])
        else:
            yield entry.removesuffix(" and")


def _without_full_stop(last: str) -> str:
    """Drop the stop that ends a sentence, but not an abbreviation's, as in "Priya S."."""
    return re.sub(r"(^[^\s.]{2,}|[^\s.]{4})\.$", r"\1", last)


def _unquoted(entry: str) -> str:
    if LEFT_OPEN.fullmatch(entry):
        cause = f"the quotes of {excerpt(printable(entry))} are not closed"
        raise ConfigError(None, cause, "Add the closing quote")
    return entry[1:-1] if QUOTED.fullmatch(entry) else entry

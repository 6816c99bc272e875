"""Parses YAML, as people type it, into nodes that know their line numbers.

Every value stays a string, so that YAML cannot turn the name "No" into false, or "007" into 7.
`compose` parses a text and explains a syntax error in plain words. `evened` repairs the usual
faults of layout without moving any line, so an error in the repaired text has the right number.
"""

import contextlib
import re
from collections.abc import Collection

import yaml

from ekbox.config.name_list import BULLET, LEFT_OPEN, QUOTED
from ekbox.config.settings import ConfigError
from ekbox.config.text import excerpt

MAX_DEPTH = 8
MAX_ALIASES = 20
QUOTE_IT = "If it is part of a name or a path, put the whole value in 'single quotes'"
# Programs that write YAML may spell these out. Any other tag is a name that begins with a !.
NULL_TAG = "tag:yaml.org,2002:null"
_PLAIN_TAGS = {NULL_TAG, *(f"tag:yaml.org,2002:{kind}" for kind in ("str", "int", "float", "bool"))}
# PyYAML raises the last two, and not its own error, for an escape such as \UFFFFFFFF.
SYNTAX_ERRORS = (yaml.YAMLError, ValueError, OverflowError)

# A key has two letters or more, so that C:/sounds is not one.
_KEY_LINE = re.compile(r"(?P<key>[A-Za-z][\w -]{1,40}?) ?:(?P<value>.*)")
_ITEM_LINE = re.compile(rf"(?:-(?!--)|(?!-){BULLET}) *(?P<item>.*)")
_QUOTED_AND_MORE = re.compile(r"""(?:"[^"]*"|'[^']*') *(?:[,;]|and |& )""")

# A straight quote that a curly one was meant to close, followed by another name or another line.
_RUNS_ON = {
    '"': re.compile(r'"[^“"]*”(?:\s*,.*“|.*\n)'),
    "'": re.compile(r"'[^‘']*’(?!\w)(?:\s*,.*‘|.*\n)"),
}


def check_limits(text: str) -> None:
    """Refuse deep nesting and many aliases, before they can exhaust the stack or the memory."""
    depth = 0
    aliases = 0
    with contextlib.suppress(*SYNTAX_ERRORS):  # `compose` reports these, with advice
        for event in yaml.parse(text, yaml.BaseLoader):
            line = event.start_mark.line + 1 if event.start_mark else 1
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            aliases += isinstance(event, yaml.AliasEvent)
            if depth > MAX_DEPTH:
                cause = f"the nesting is deeper than the limit of {MAX_DEPTH} levels"
                raise ConfigError(line, cause, "No setting needs more than two")
            if aliases > MAX_ALIASES:
                cause = f"there are more aliases than the limit of {MAX_ALIASES}"
                raise ConfigError(line, cause, "Write the values out")
            if isinstance(event, yaml.ScalarEvent):
                _check_not_swallowed(event, line)


def _check_not_swallowed(event: yaml.ScalarEvent, line: int) -> None:
    """Refuse a name such as !Bo or &Bo, which YAML would take for markup and silently drop."""
    if event.tag and event.tag not in _PLAIN_TAGS:
        raise ConfigError(line, "YAML takes a ! here for a tag", QUOTE_IT)
    if event.anchor and not event.value:
        raise ConfigError(line, "YAML takes a & here for an anchor", QUOTE_IT)


def compose(text: str) -> yaml.Node | None:
    check_limits(text)
    try:
        node: yaml.Node | None = yaml.compose(text, yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        raise _explained(error, text) from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise ConfigError(line, "there is a control character", "Type the line again") from None
    except (ValueError, OverflowError):
        raise ConfigError(None, "a \\ escape in double quotes is not valid", QUOTE_IT) from None
    return node


def _explained(error: yaml.MarkedYAMLError, text: str) -> ConfigError:
    context = error.context or ""
    problem = error.problem or ""
    mark = error.problem_mark
    # Something left open is only noticed further down; its author needs the line where it began.
    if "quoted scalar" in context and "escape" not in problem:
        mark = error.context_mark
        cause = "a quote is not closed"
        fix = "Add the closing quote"
    elif "flow" in context:
        mark = error.context_mark
        cause = "a bracket is not closed, or a comma is missing"
        fix = "Write a list as [one, two]"
    elif "simple key" in context:
        mark = error.context_mark
        cause = "this line has no colon"
        fix = "Write it as key: value"
    elif "single document" in context:
        cause = "a second document begins"
        fix = "Remove the --- line"
    elif "mapping values" in problem:
        cause = "a colon is out of place"
        fix = "Check that this line and the one above read key: value, and quote a colon in a name"
    elif "block" in context:
        cause = "this line does not fit with those above it"
        fix = "Check that it reads key: value, or that it is a - item under names:"
    else:
        cause = f"YAML {excerpt(problem)}"
        fix = QUOTE_IT
    line = min(mark.line + 1, len(text.rstrip().split("\n"))) if mark else None
    return ConfigError(line, cause, fix)


def line_of(node: yaml.Node) -> int:
    """The number of the line on which a node begins, from 1."""
    return node.start_mark.line + 1


def source_of(node: yaml.Node) -> str:
    """A value as it stands in the file, with its quotes and line ends."""
    return (node.start_mark.buffer or "")[node.start_mark.pointer : node.end_mark.pointer]


def check_quotes(node: yaml.ScalarNode) -> None:
    """Refuse a value that YAML has ended in the wrong place because it knows no curly quotes.

    It stops at a comma or a # between them, and reads on past one that closes a straight quote.
    """
    source = source_of(node)
    if node.style:
        is_broken = node.style in _RUNS_ON and bool(_RUNS_ON[node.style].match(source))
    else:
        rest_of_line = (node.end_mark.buffer or "")[node.end_mark.pointer :].partition("\n")[0]
        quoted = QUOTED.finditer(source + rest_of_line)
        is_cut = any(each.start() < len(source) < each.end() for each in quoted)
        is_broken = is_cut or bool(LEFT_OPEN.fullmatch(source))
    if is_broken:
        first_line = source.partition("\n")[0]
        cause = f"the quotes of {excerpt(first_line)} do not hold it together"
        fix = 'Use "straight quotes", and give each name a line that begins with a dash'
        raise ConfigError(line_of(node), cause, fix)


def normal_key(key: str) -> str:
    return re.sub(r"[ -]+", "_", key.strip().lower())


def evened(text: str, top_keys: Collection[str], shared_keys: Collection[str]) -> str:
    """Return the same lines with even indents, which is safe as the file has only two levels.

    `shared_keys` are those, such as buzzer, that name both a section and a setting in another
    section. Such a key is taken for the setting when it is indented and has a value.
    """
    lines: list[str] = []
    under_a_key = False
    for line in text.split("\n"):
        bare = line.strip()
        if item := _ITEM_LINE.fullmatch(bare):
            line = f"  - {_as_plain(item['item'])}"
        elif entry := _KEY_LINE.fullmatch(bare):
            key = normal_key(entry["key"])
            value = entry["value"].strip()
            if key == "names":
                value = _as_plain(value)
            is_setting = key in shared_keys and value[:1] not in ("", "#", "{")
            is_inner = line.startswith(" ") and under_a_key and (is_setting or key not in top_keys)
            line = f"{'  ' if is_inner else ''}{entry['key']}: {value}".rstrip()
            under_a_key = True
        elif re.match(r" +\w", line) and lines and lines[-1].startswith("  - "):
            line = f"  - {bare}"  # a name whose dash was forgotten
        lines.append(line)
    return "\n".join(lines)


def _as_plain(names: str) -> str:
    """Curl the first quote of a list such as `"Khan, Imran", Asha`, which YAML would refuse."""
    if not _QUOTED_AND_MORE.match(names):
        return names
    return ("“" if names[0] == '"' else "‘") + names[1:]


def swallows_a_line(text: str, keys: Collection[str]) -> bool:
    """Whether YAML takes a line such as `-Asha` or `volume:50` for a value of the key above."""
    brackets = 0
    with contextlib.suppress(*SYNTAX_ERRORS):
        for token in yaml.scan(text, yaml.BaseLoader):
            brackets += isinstance(token, yaml.FlowSequenceStartToken | yaml.FlowMappingStartToken)
            brackets -= isinstance(token, yaml.FlowSequenceEndToken | yaml.FlowMappingEndToken)
            if isinstance(token, yaml.ScalarToken) and token.plain and not brackets:
                start = token.start_mark
                first, *rest = text[start.index : token.end_mark.index].split("\n")
                begins_its_line = not text[start.index - start.column : start.index].strip()
                lines = [first, *rest] if begins_its_line else rest
                if any(_is_item_or_setting(line.strip(), keys) for line in lines):
                    return True
    return False


def _is_item_or_setting(line: str, keys: Collection[str]) -> bool:
    entry = _KEY_LINE.fullmatch(line)
    return normal_key(entry["key"]) in keys if entry else bool(_ITEM_LINE.fullmatch(line))

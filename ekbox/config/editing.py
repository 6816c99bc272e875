"""Sets keys in a settings file, and leaves its comments, layout and encoding as they were.

The file is never written out afresh. The parser says where each key and value stands, and the
changes are spliced into the text at those places. YAML has too many forms for every splice to be
right, so `ways_to_edit` offers several results, and the caller keeps the first that reads back as
it should.

The parser is imported only where it is used. A fresh Pi's installer has no YAML library yet, and
makes its first file from the example's comments, which needs none.
"""

import codecs
import json
import re
from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ekbox.config.settings import ConfigError
from ekbox.config.text import LINE_END, WIDE, decode, plain

if TYPE_CHECKING:
    from yaml import Node

EXAMPLE = Path(__file__).parents[1] / "config/example.yaml"
# A simple word or two, which neither YAML nor the reader of names would take for anything else.
_NEEDS_NO_QUOTES = re.compile(r"(?ai)(?!null$|\d+ ?[.-]|and\b|.* and$)\w[\w .-]*")

# Values by key, such as "display.bus". None leaves a key blank, and a list is added to it.
Changes = Mapping[str, str | int | bool | list[str] | None]
# The start and end of a piece of text, and what replaces it.
_Splice = tuple[int, int, str]


def example_with(changes: Changes) -> bytes:
    example = EXAMPLE.read_text(encoding="utf-8")
    return _Editor(example, example.split("\n")).edited(None, changes).encode()


def ways_to_edit(content: bytes, changes: Changes) -> Iterator[bytes]:
    """Candidates for the file with the changes made, tidiest first."""
    from ekbox.config import document, schema

    decoded = decode(content)
    written = decoded.text.removesuffix("\n") + "\n"
    for example_lines in (EXAMPLE.read_text(encoding="utf-8").split("\n"), []):
        for base in schema.readings(written):
            with suppress(ConfigError):
                document.compose(base)
                text = _without_aliases(base)
                edited = _Editor(text, example_lines).edited(document.compose(text), changes)
                yield _as_saved(edited, base, content, decoded.encoding)


class _Editor:
    """Works out the splices that make some changes in one text.

    If the text still has the example's commented-out line for a new key, and that line is among
    `example_lines`, the key takes its place. Otherwise it is added on a new line.
    """

    def __init__(self, text: str, example_lines: Collection[str]) -> None:
        self._text = text
        self._example_lines = example_lines

    def edited(self, root: "Node | None", changes: Changes) -> str:
        nested: dict[str, Any] = {}
        for name, value in changes.items():
            section, _, key = name.rpartition(".")
            (nested.setdefault(section, {}) if section else nested)[key] = value
        return _spliced(self._text, self._in_mapping(root, nested, heading_end=None, indent=""))

    def _in_mapping(
        self, node: "Node | None", changes: dict[str, Any], heading_end: int | None, indent: str
    ) -> Iterator[_Splice]:
        """The splices for one section, whose `node` may be missing or blank.

        `heading_end` is where the line that names the section ends, or None for the top level.
        """
        entries = {}
        is_flow = getattr(node, "flow_style", False)
        if node and isinstance(node.value, list):
            from ekbox.config.document import normal_key

            entries = {normal_key(key.value): (key, value) for key, value in node.value}
            if not is_flow:
                indent = re.findall(" *", self._line_at(node.value[0][0].start_mark.index))[0]
        elif node:
            yield *self._span(node), ""
        for name, new in changes.items():
            if name in entries:
                yield from self._changed(*entries[name], new, is_flow, indent)
            elif _is_blank(new):
                continue
            elif node and is_flow:
                at = self._text.index("{", node.start_mark.index) + 1
                yield at, at, f"{name}: {_inline(new)}, "
            else:
                yield from self._added(name, new, heading_end, indent)

    def _changed(
        self, key: "Node", old: "Node", new: Any, is_flow: bool, indent: str
    ) -> Iterator[_Splice]:
        """The splices for a key that the file already has. `is_flow` means within braces."""
        from ekbox.config import schema

        start, end = self._span(old)
        heading_end = self._text.index("\n", key.end_mark.index)
        is_collection = isinstance(old.value, list)
        if isinstance(new, dict) and (is_collection or not is_flow):
            yield from self._in_mapping(old, new, heading_end, f"{indent}  ")
        elif isinstance(new, list) and is_collection and old.value:
            start, end = self._span(old.value[-1])
            if getattr(old, "flow_style", False):
                yield end, end, f", {_inline(new)[1:-1]}"
            else:
                margin = self._line_at(self._text.rindex("-", 0, start)).partition("-")[0]
                end = self._text.index("\n", end)
                yield end, end, _below(new, margin)
        elif not (_is_blank(new) and schema.is_blank(old)):
            if isinstance(new, list) and not schema.is_blank(old):
                new = [*schema.names(old, "names"), *new]
            gap = self._text[key.end_mark.index : start]
            lead = ": " if ":" not in gap else " " if gap.endswith(":") else ""
            yield start, end, lead + ("" if new is None and not is_flow else _inline(new))

    def _added(
        self, name: str, new: Any, heading_end: int | None, indent: str
    ) -> Iterator[_Splice]:
        """The splices for a key, or a whole section, that the file lacks."""
        text = self._text
        is_section = isinstance(new, dict)
        entry = f"{indent}{name}:{_below(new, f'{indent}  ')}"
        if heading_end is None:
            line = re.search(rf"^#{name}:.*", text, re.MULTILINE)
        else:
            paragraph_end = f"{text}\n".index("\n\n", heading_end)
            line = re.compile(rf"^#  {name}:.*", re.M).search(text, heading_end, paragraph_end)
        if line and line[0] in self._example_lines:
            if is_section:
                yield *line.span(), f"{indent}{name}:"
                yield from self._in_mapping(None, new, line.end(), f"{indent}  ")
            else:
                note = line[0].partition(" # ")[2]
                yield *line.span(), f"{entry:20} # {note}" if note else entry
        elif heading_end is None:
            # A line of three dots ends a YAML document, so the key has to go above it.
            end = len(re.split(r"^\.\.\.", text, flags=re.MULTILINE)[0])
            yield end, end, f"{entry}\n"
        else:
            yield heading_end, heading_end, f"\n{entry}"

    def _span(self, node: "Node") -> tuple[int, int]:
        start = node.start_mark.index
        return start, start + len(self._text[start : node.end_mark.index].rstrip())

    def _line_at(self, index: int) -> str:
        return self._text[self._text.rfind("\n", 0, index) + 1 :].partition("\n")[0]


def _is_blank(value: Any) -> bool:
    return all(map(_is_blank, value.values())) if isinstance(value, dict) else value is None


def _below(value: Any, indent: str) -> str:
    """What follows a key's colon, with a line for each item or setting."""
    if isinstance(value, dict):
        return "".join(f"\n{indent}{k}: {_inline(v)}" for k, v in value.items() if v is not None)
    if isinstance(value, list):
        return "".join(f"\n{indent}- {_inline(item)}" for item in value)
    return f" {_inline(value)}"


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        entries = (f"{k}: {_inline(v)}" for k, v in value.items() if v is not None)
        return f"{{{', '.join(entries)}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value is not None and _NEEDS_NO_QUOTES.fullmatch(str(value)):
        return str(value)
    return json.dumps(value, ensure_ascii=False)


def _without_aliases(text: str) -> str:
    """Write each alias out, since one value could not otherwise change without the other."""
    import yaml

    anchored: dict[str | None, str] = {}
    splices = []
    for event in yaml.parse(text, yaml.BaseLoader):
        if isinstance(event, yaml.AliasEvent) and event.start_mark and event.end_mark:
            splices.append((event.start_mark.index, event.end_mark.index, anchored[event.anchor]))
        elif isinstance(event, yaml.ScalarEvent):
            anchored[event.anchor] = json.dumps(event.value) if event.style else event.value
        elif isinstance(event, yaml.NodeEvent):
            # No two sections share a key, so a section that another repeats must be empty.
            anchored[event.anchor] = "{}"
    return _spliced(text, splices)


def _spliced(text: str, splices: Iterable[_Splice]) -> str:
    pieces = []
    done = 0
    for start, end, new in sorted(splices, key=lambda splice: splice[:2]):
        pieces += [text[done:start], new]
        done = end
    return "".join([*pieces, text[done:]])


def _as_saved(edited: str, base: str, content: bytes, encoding: str) -> bytes:
    """Encode `edited` in the manner of the file's `content`.

    `base` is the text that was edited. It has the same lines as the file, but tidied. Each line
    that the edit left alone gets the file's own back, with its tabs, spacing and line end.
    """
    if encoding in WIDE:  # these would write this computer's byte order, and not the file's
        encoding += "_le" if content.startswith(codecs.BOM_LE) else "_be"
    saved = content.decode(encoding)
    mark = "\ufeff" if saved.startswith("\ufeff") else ""
    body = saved.removeprefix(mark).rstrip("\x1a\0")
    newline = (re.findall(LINE_END, body) or ["\n"])[0]
    # The last line is given an end while the lines are matched up, if it has none.
    added_end = "" if plain(body).endswith(("\n", "\r")) else newline
    own_lines = re.findall(rf"[^\r\n]*(?:{LINE_END})", body + added_end)
    originals = defaultdict[str, deque[str]](deque)
    for tidied, own in zip(base.split("\n"), own_lines, strict=False):
        originals[tidied].append(own)
    result = "".join(
        originals[line].popleft() if originals[line] else line + newline
        for line in edited.split("\n")[:-1]
    )
    # A name that ANSI cannot spell is in double quotes, where YAML reads Python's escapes.
    return (mark + result.removesuffix(added_end)).encode(encoding, "backslashreplace")

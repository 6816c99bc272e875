"""From a file as an editor saved it to text that YAML can read, with the same line numbers."""

import codecs
import re
from collections.abc import Collection
from pathlib import Path

from ekbox.config.errors import ConfigError

MAX_BYTES = 64 * 1024

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_KEY_LINE = re.compile(r"(?P<key>[A-Za-z][\w -]{0,40}?) ?:(?P<value>.*)")
_ITEM_LINE = re.compile(r"[-–•](?!--) *(?P<item>.*)")


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        fix = "Check its name and who may read it"
        if Path(f"{path}.txt").exists():
            fix = f"Notepad has saved it as {path.name}.txt: rename that"
        raise ConfigError(None, f"the file cannot be read ({error.strerror})", fix) from None
    if len(data) > MAX_BYTES:
        cause = f"the file is larger than the limit of {MAX_BYTES // 1024} KiB"
        raise ConfigError(None, cause, "Check that it is the right file")
    return data


def decode(data: bytes) -> str:
    if data.startswith((b"{\\rtf", b"PK\x03\x04")):
        raise ConfigError(1, "this is a word processor's document", "Save it as plain text")
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ConfigError(line, "these bytes are not text", "Save the file as UTF-8") from None
    text = re.sub(r"\r*\n|\r", "\n", text.rstrip("\x1a\0"))
    return re.sub("[\ufeff\u200b]", "", text).replace("\t", "  ").replace("\xa0", " ")


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if b"\0" in data[:2]:
        return "utf-16-le" if data[0] else "utf-16-be"
    try:
        data.decode()
    except UnicodeDecodeError:
        return "cp1252"  # what Notepad calls ANSI
    return "utf-8"


def normal_key(key: str) -> str:
    return re.sub(r"[ -]+", "_", key.strip().lower())


def tidy(text: str, top_keys: Collection[str], shared_keys: Collection[str]) -> str:
    """Even out indents and spaces. The file has only two levels, so each line's is plain.

    `shared_keys` name both a section and a setting within another.
    """
    lines = []
    under_a_key = False
    for line in text.split("\n"):
        bare = line.strip()
        if item := _ITEM_LINE.fullmatch(bare):
            line = f"  - {item['item']}"
        elif entry := _KEY_LINE.fullmatch(bare):
            key, value = normal_key(entry["key"]), entry["value"].strip()
            is_setting = key in shared_keys and value[:1] not in ("", "#", "{")
            is_inner = line.startswith(" ") and under_a_key and (is_setting or key not in top_keys)
            line = f"{'  ' if is_inner else ''}{entry['key']}: {value}".rstrip()
            under_a_key = True
        lines.append(line)
    return "\n".join(lines)

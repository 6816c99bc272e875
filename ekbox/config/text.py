"""Opens what the owner has saved, and turns a config file or a press script into plain text."""

import os
import re
import sys
import unicodedata
from math import inf
from pathlib import Path
from typing import NamedTuple

from ekbox.config.settings import ConfigError

MAX_BYTES = 64 * 1024
LONGEST_EXCERPT = 80
LINE_END = r"\r*\n|\r"
WORD_PROCESSOR_MARKS = ("{\\rtf", "PK\x03\x04")

ANSI = "cp1252"  # as Notepad calls it
WIDE = ("utf_16", "utf_32")  # each begins with a byte order mark


class Decoded(NamedTuple):
    text: str
    encoding: str


def read_bytes(path: Path) -> bytes:
    try:
        with open(path, "rb", opener=_open_at_once) as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        fix = "Check its name and who may read it"
        if isinstance(error, FileNotFoundError) and has_notepad_twin(path):
            fix = f"Notepad has saved it as {path.name}.txt: rename that"
        raise ConfigError(None, f"the file cannot be read ({error.strerror})", fix) from None
    if len(data) > MAX_BYTES:
        cause = f"the file is larger than the limit of {MAX_BYTES // 1024} KiB"
        raise ConfigError(None, cause, "Check that it is the right file")
    return data


def _open_at_once(path: str, flags: int) -> int:
    """Open without blocking, which a named pipe with no writer would do for ever."""
    if sys.platform == "win32":
        return os.open(path, flags)
    descriptor = os.open(path, flags | os.O_NONBLOCK)
    os.set_blocking(descriptor, True)
    return descriptor


def has_notepad_twin(path: Path) -> bool:
    # Unlike Path.exists, this does not raise in a folder that may not be entered.
    return os.access(f"{path}.txt", os.F_OK)


def as_mounted(path: Path) -> Path:
    """The spelling by which a path can be opened.

    A Pi mounts its boot partition so that each character beyond ASCII appears as a question mark,
    or as two if UTF-16 needs a pair for it.
    """
    composed = unicodedata.normalize("NFC", str(path))
    spelt = re.sub(r"[^\0-\x7f]", lambda letter: "?" * (1 + (letter[0] > "\uffff")), composed)
    return Path(spelt) if not os.access(path, os.F_OK) and os.access(spelt, os.F_OK) else path


def encoding_of(data: bytes) -> str:
    """Name the encoding of a config file or a press script: UTF-8, ANSI or one of `WIDE`."""
    # A fresh Pi's installer imports this module before any library is installed.
    from charset_normalizer import from_bytes

    # The library judges how much like prose each reading looks, and a list of names is not prose,
    # so good UTF-8 could lose to ANSI. These settings leave it to go by the byte order mark, and
    # otherwise by the first encoding in which the whole file is valid.
    found = from_bytes(
        data,
        cp_isolation=["utf_8", ANSI, *WIDE],
        steps=1,
        chunk_size=1,
        threshold=inf,
        preemptive_behaviour=False,
    ).best()
    return found.encoding if found else "utf_8"


def decode(data: bytes) -> Decoded:
    """A whole file as plain text, with a line feed for each line end."""
    encoding = encoding_of(data)
    text = plain(re.sub(LINE_END, "\n", data.decode(encoding, "surrogateescape")))
    check_is_text(text)
    return Decoded(text, encoding)


def check_is_text(text: str) -> None:
    """Refuse a word processor's document, zero bytes, and bytes that could not be decoded."""
    if text.startswith(WORD_PROCESSOR_MARKS):
        raise ConfigError(1, "this is a word processor's document", "Save it as plain text")
    if stray := re.search("[\0\udc80-\udcff]", text):
        line = text.count("\n", 0, stray.start()) + 1
        raise ConfigError(line, "these bytes are not text", "Save the file as UTF-8")


def plain(text: str) -> str:
    """Remove invisible characters, and turn tabs and no-break spaces into spaces.

    An old editor may end a file with Ctrl-Z, and a power cut may leave zero bytes there.
    """
    visible = re.sub("[\ufeff\u200b]", "", text.rstrip("\x1a\0"))
    return visible.replace("\t", "  ").replace("\xa0", " ")


def excerpt(text: str) -> str:
    """Cut the user's input to a length that fits in a message."""
    return text if len(text) <= LONGEST_EXCERPT else f"{text[:LONGEST_EXCERPT]}…"

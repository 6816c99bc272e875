"""Splits a press script into lines, whether it comes as a string, a file or a pipe."""

import codecs
import os
import re
import stat
from collections.abc import Iterable, Iterator
from io import BufferedReader

from ekbox.config.text import WIDE, encoding_of

MAX_BYTES = 4 * 1024 * 1024
_TOO_LARGE = f"the script is larger than the limit of {MAX_BYTES // 1024 // 1024} MiB"


class ScriptError(Exception):
    """A line that makes no sense. `line` is its number, from 1."""

    def __init__(self, line: int, reason: str) -> None:
        super().__init__(f"line {line}: {reason}")
        self.line = line


def lines_of_text(script: str) -> Iterator[str]:
    if len(script) > MAX_BYTES or len(script.encode(errors="replace")) > MAX_BYTES:
        raise ScriptError(1, _TOO_LARGE)
    return _split([script])


def lines_of_stream(stream: BufferedReader) -> Iterator[str]:
    """A file is read whole. A pipe's lines come as each ends, since its writer may be waiting."""
    if not stat.S_ISREG(os.fstat(stream.fileno()).st_mode):
        return _split(_piped_text(stream))
    data = b"".join(_chunks(stream))
    # Bytes that cannot be decoded are kept, so that their line is refused when its turn comes.
    return _split([data.decode(encoding_of(data), "surrogateescape")])


def _piped_text(stream: BufferedReader) -> Iterator[str]:
    """Decode a pipe as it arrives, all in one encoding.

    A byte order mark gives that away at once. Without one, UTF-8 and ANSI read alike until the
    first line that is not ASCII, so the encoding is settled there.
    """
    marked = encoding_of(stream.peek()[: len(codecs.BOM_UTF32)])
    if marked in WIDE:
        yield from codecs.iterdecode(_chunks(stream), marked, "replace")
        return
    encoding = None
    for lines in _whole_lines(_chunks(stream)):
        if encoding is None and not lines.isascii():
            encoding = encoding_of(lines)
        yield lines.decode(encoding or "ascii", "surrogateescape")


def _chunks(stream: BufferedReader) -> Iterator[bytes]:
    size = 0
    while chunk := stream.read1():
        size += len(chunk)
        if size > MAX_BYTES:
            raise ScriptError(1, _TOO_LARGE)
        yield chunk


def _whole_lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Regroup the chunks so that none ends within a line, and so none within a character."""
    unfinished = b""
    for chunk in chunks:
        if end := max(chunk.rfind(b"\n"), chunk.rfind(b"\r")) + 1:
            yield unfinished + chunk[:end]
            unfinished = b""
        unfinished += chunk[end:]
    yield unfinished


def _split(pieces: Iterable[str]) -> Iterator[str]:
    """Yield each line at its first CR or LF, without waiting to see whether an LF follows a CR.

    Any run of CRs with an LF after it is one line end, as some Windows programs write CR CR LF.
    A run with no LF after it is a line end for each CR, so its blank lines are yielded late.
    """
    line = ""
    returns = 0  # how many CRs have just gone by
    for piece in pieces:
        for token in re.findall(r"[^\r\n]+|[\r\n]", piece):
            if token in "\r\n":
                if not returns:
                    yield line
                line = ""
                returns = returns + 1 if token == "\r" else 0
            else:
                yield from [""] * (returns - 1)
                line += token
                returns = 0
    yield line

"""A script reads the same from a file, a pipe and a string, up to the same limit."""

import codecs
import contextlib
import io
import json
import os
import subprocess
import sys
import threading

import pytest

from ekbox.api import ScriptError, play
from ekbox.cli import main
from ekbox.sim import script
from ekbox.sim.script_lines import MAX_BYTES, lines_of_stream, lines_of_text

COMMAND = [sys.executable, "-m", "ekbox", "play"]
LINES = ["choose Zoë", "", "", "# “café”", "show"]


class Trickle(io.BufferedReader):
    """A writer whose pieces end in mid-character, and between CR and LF."""

    def read1(self):
        return self.read(1)


def piped(data, reader=io.BufferedReader):
    source, sink = os.pipe()
    os.write(sink, data)
    os.close(sink)
    with reader(io.FileIO(source)) as stream:
        return [line.lstrip("\ufeff") for line in lines_of_stream(stream)]


@pytest.fixture
def played(capsys):
    """Runs `ekbox play` in this process, on a file or on bytes that another thread pipes in."""

    def write(sink, data):
        with contextlib.suppress(OSError), os.fdopen(sink, "wb") as pipe:
            pipe.write(data)

    def run(source, data=b""):
        with contextlib.ExitStack() as stack:
            piped_in, sink = os.pipe()
            own_input = os.dup(0)
            stack.callback(os.close, own_input)
            stack.callback(os.dup2, own_input, 0)
            os.dup2(piped_in, 0)
            os.close(piped_in)
            threading.Thread(target=write, args=(sink, data), daemon=True).start()
            status = main(["play", str(source)])
        output, errors = capsys.readouterr()
        return status, output, errors.partition(" line ")[2]

    return run


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_every_encoding_and_line_end_however_the_bytes_arrive(tmp_path, encoding, end):
    data = end.join(LINES).encode(encoding)
    (tmp_path / "script").write_bytes(data)
    with (tmp_path / "script").open("rb") as stream:
        assert [line.lstrip("\ufeff") for line in lines_of_stream(stream)] == LINES
    assert piped(data) == piped(data, Trickle) == LINES
    assert list(lines_of_text(end.join(LINES))) == LINES


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_standard_input_reads_like_a_file(played, tmp_path, encoding):
    data = "tap\xa0next\rshow\r\r\nchoose Zoë\r\n\x1a".encode(encoding)
    (tmp_path / "script").write_bytes(data)
    status, output, message = played("-", data)
    assert (status, output, message) == played(tmp_path / "script")
    assert (status, json.loads(output)["screen"]) == (2, "who")
    assert message.startswith("3: 'Zoë' is not offered")


@pytest.mark.parametrize(("encoding", "end"), [("utf-16", "\r\n"), ("utf-8", "\r")])
def test_each_line_is_answered_before_the_next_is_sent(encoding, end):
    with subprocess.Popen([*COMMAND, "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as box:
        encoder = codecs.getincrementalencoder(encoding)()
        for screen in ("who", "who_is_playing"):
            box.stdin.write(encoder.encode(f"tap next{end}show{end}"))
            box.stdin.flush()
            assert json.loads(box.stdout.readline())["screen"] == screen
    assert box.returncode == 0


def test_a_huge_file_is_refused_before_any_of_it_runs(played, tmp_path):
    with (tmp_path / "script").open("wb") as file:
        file.write(b"show\n")
        file.truncate(MAX_BYTES + 1)
    status, output, message = played(tmp_path / "script")
    assert (status, output, "limit of 4 MiB" in message) == (2, "", True)


def test_a_huge_line_in_a_pipe_is_refused_in_a_few_words(played):
    status, _, message = played("-", b"x" * 5_000_000)
    assert (status, "limit of 4 MiB" in message, len(message) < 200) == (2, True, True)


def test_a_huge_string_is_refused_before_any_of_it_runs(tmp_path):
    with pytest.raises(ScriptError, match="limit of 4 MiB"):
        play("tap next 2\n#" + "é" * (MAX_BYTES // 2), state=tmp_path)
    assert play("show\n#" + "x" * (MAX_BYTES - 6), state=tmp_path)[0]["screen"] == "home"


@pytest.mark.parametrize(
    "command", ["", "tap ", "tap next ", "wait ", "fault ", "choose ", "show ", "snap ", "tv "]
)
@pytest.mark.parametrize("length", [3000, 1_000_000])
def test_a_long_line_is_not_echoed_whole(command, length):
    with pytest.raises(ScriptError) as refusal:
        play(f"show\n{command}{'x' * length}")
    assert (refusal.value.line, len(str(refusal.value)) < 400) == (2, True)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_without_its_byte_order_mark_is_refused_in_words(played, encoding):
    status, _, message = played("-", "show\n".encode(encoding))
    assert (status, message.startswith("1:"), "UTF-8" in message) == (2, True, True)


def test_a_word_processor_s_document_is_named():
    with pytest.raises(ScriptError, match="plain text"):
        play("{\\rtf1\\ansi tap next}")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("line", ["type José", "#é", "type ÑOÑO", "type O’Neil"])
def test_a_pipe_s_encoding_is_told_from_its_first_line_that_is_not_ascii(line, encoding):
    lines = ["tap next", line, "type Zoë"]
    assert piped("\n".join(lines).encode(encoding), Trickle) == lines


def test_a_pipe_that_changes_its_encoding_is_refused_at_that_line(host):
    lines = piped("# இனியா\n".encode() + "choose José\n".encode("cp1252"), Trickle)
    with pytest.raises(ScriptError, match="line 2: these bytes are not text"):
        list(script.play(host, lines))

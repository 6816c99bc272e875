"""What ekbox adds to a Pi's config.txt and cmdline.txt, including the boot hook."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from ekbox.config.builds import boot_lines
from ekbox.config.overlays import Line
from ekbox.config.settings import Settings
from ekbox.sdcard import SAVE_GAMES_FIRST, InstallError, start

# A Pi that starts with no TV may never light one that is plugged in later. D keeps the port on.
_PORT = b"video=HDMI-A-1:"
FORCE_HDMI = _PORT + b"1280x720@60D"
_WORD = re.compile(rb'(?:"[^"]*"|\S)+')

BEGIN = "# ekbox begin: install.sh rewrites this block; put your own lines after it"
END = "# ekbox end"

# The line break before the block counts as part of it. Removing the block then restores a file
# exactly, even one that did not end with a line break. The three bytes are UTF-8's byte order mark.
_BLOCK = re.compile(
    r"(?:\r?\n|\A(?:\xef\xbb\xbf)?)[ \t]*# ekbox begin.*?^[ \t]*# ekbox end[^\n]*\n?",
    re.DOTALL | re.MULTILINE,
)
_MARKER = re.compile(r"^(?:\xef\xbb\xbf)?[ \t]*# ekbox (begin|end)", re.MULTILINE)

_IMAGERS_OPTION = re.compile(rb"systemd\.run=/boot/(firmware/)?firstrun\.sh")
# The Pi's initramfs drops all that follows this line of Imager's script.
_IMAGERS_LAST_STEP = re.compile(rb"^(?=.*\brm\b.*firstrun\.sh$)", re.MULTILINE)
_OWN_STEP = f"{start.BOOT}/{start.HOOK} {start.FROM_IMAGER}\n".encode()


def kernel_options(content: bytes) -> bytes:
    """The firmware reads only the first line, and the kernel only the words before a --."""
    line = content.partition(b"\n")[0]
    ends = (word.start() for word in _WORD.finditer(line) if word[0] == b"--")
    return line[: next(ends, None)].rstrip()


def sets_the_port(content: bytes) -> bool:
    return _PORT in kernel_options(content)


def with_options(content: bytes, options: bytes) -> bytes:
    end = len(kernel_options(content))
    return content[:end] + b" " + options + content[end:]


def without_forced_hdmi(content: bytes) -> bytes:
    return content.replace(b" " + FORCE_HDMI, b"", 1)


def with_block(content: bytes, settings: Settings) -> bytes:
    before, after = _split(content)
    newline = "\r\n" if b"\r\n" in content else "\n"
    block = newline.join(["", BEGIN, *lines_for(settings), END, ""])
    return (before + block + after).encode("latin-1")


def without_block(content: bytes) -> bytes:
    before, after = _split(content)
    newline = "\r\n" if b"\r\n" in content else "\n"
    if after and before and not before.endswith("\n"):
        before += newline
    filters = [line for line in _active_lines(before) if line.startswith("[")]
    if filters and filters[-1] != "[all]" and next(_active_lines(after), "[all]") != "[all]":
        # Lines added below the block relied on its [all].
        before += "[all]" + newline
    return (before + after).encode("latin-1")


def lines_for(settings: Settings) -> list[str]:
    # A dtparam line goes first to the overlay above it, and a bare dtoverlay= ends that. It must
    # follow a dtparam, because as the file's first setting it would stop a HAT's overlay loading.
    return ["[all]", "dtparam=strict_gpiod", "dtoverlay=", *boot_lines(settings)]


def obeyed_lines(
    content: bytes, read: Callable[[str], bytes], within: tuple[str, ...] = ("config.txt",)
) -> Iterator[Line]:
    """The lines that some model obeys, since a card may move from one Pi to another."""
    skipping = False
    for text in _active_lines(content.decode("latin-1")):
        if text in ("[all]", "[none]"):
            skipping = text == "[none]"
        elif skipping:
            continue
        elif not (included := re.fullmatch(r"include\s+(.+)", text)):
            yield Line(within[-1], text)
        elif included[1] not in within:
            yield from obeyed_lines(read(included[1]), read, (*within, included[1]))


def read_included(boot: Path, name: str) -> bytes:
    """Like the firmware, take a file that cannot be read to be empty."""
    file = boot / name.lstrip("/")
    try:
        return file.read_bytes() if file.is_file() else b""
    except (OSError, ValueError):
        return b""


def line_that_moves_cmdline(boot: Path) -> Line | None:
    read = partial(read_included, boot)
    for line in obeyed_lines(read("config.txt"), read):
        key, _, value = (word.strip().lower() for word in line.text.partition("="))
        if (key == "os_prefix" and value.strip("/")) or (
            key == "cmdline" and value.lstrip("/") != "cmdline.txt"
        ):
            return line
    return None


def _split(content: bytes) -> tuple[str, str]:
    """The text before and after the block. Latin-1 carries any bytes through unchanged."""
    if b"\0" in content:
        raise InstallError("config.txt is not plain text (UTF-16?). Save it as UTF-8.")
    text = content.decode("latin-1")
    markers = _MARKER.findall(text)
    if not markers:
        return text, ""
    block = _BLOCK.search(text)
    if markers != ["begin", "end"] or block is None:
        raise InstallError(
            'config.txt should have one "# ekbox begin" line and one "# ekbox end" line after it. '
            "Delete what is left of that block, and run this again."
        )
    return text[: block.start()], text[block.end() :]


def _active_lines(text: str) -> Iterator[str]:
    for line in text.removeprefix("\xef\xbb\xbf").split("\n"):
        if setting := line.partition("#")[0].strip():
            yield setting


def check_hook_would_run(boot: Path) -> None:
    if moved := line_that_moves_cmdline(boot):
        raise InstallError(
            f"{moved} has the Pi read its kernel options from another file than cmdline.txt, so "
            "it would not install ekbox. Put a # before that line, or install over SSH."
        )
    options = (boot / "cmdline.txt").read_bytes()
    if b"\0" in options or b"root=" not in kernel_options(options):
        raise InstallError(
            "The first line of cmdline.txt names no root partition, so the Pi would not start. "
            "Undo your changes to it, or write the card again with Raspberry Pi Imager. "
            + SAVE_GAMES_FIRST
        )
    others = options.replace(start.KERNEL_OPTIONS[-1].encode(), b"")
    if b"systemd.run=" in others and _imagers_script(boot) is None:
        raise InstallError(
            "cmdline.txt already runs a script at the next start (systemd.run=). Start the Pi "
            "once to let it finish, or write the card again with Raspberry Pi Imager. "
            + SAVE_GAMES_FIRST
        )


def arm(boot: Path) -> None:
    # While Imager's script is waiting, the Pi rewrites and strips the systemd.* kernel options.
    # The hook would not survive that, so Imager's script runs it instead.
    if script := _imagers_script(boot):
        start.overwrite(script, _IMAGERS_LAST_STEP.sub(_OWN_STEP, script.read_bytes(), count=1))
    else:
        file = boot / "cmdline.txt"
        options = " ".join(start.KERNEL_OPTIONS).encode()
        start.overwrite(file, with_options(file.read_bytes(), options))


def disarm(boot: Path) -> None:
    start.disarm(boot)
    if (script := _imagers_script(boot)) and _OWN_STEP in script.read_bytes():
        start.overwrite(script, script.read_bytes().replace(_OWN_STEP, b""))


def _imagers_script(boot: Path) -> Path | None:
    """Imager's first-run script, if it is waiting to run."""
    script = boot / "firstrun.sh"
    options = kernel_options((boot / "cmdline.txt").read_bytes())
    is_waiting = script.is_file() and _IMAGERS_OPTION.search(options)
    return script if is_waiting and _IMAGERS_LAST_STEP.search(script.read_bytes()) else None

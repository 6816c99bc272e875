"""What the emulator's screen shows: the scoreboard, or the console."""

import time
from collections.abc import Callable

from virtual_pi import VirtualPi, wait_for

TV = "ekbox-tv"


def is_scoreboard(picture: bytes) -> bool:
    """The console is mostly black, and its text has no soft edges."""
    return picture.count(0) < len(picture) / 2 and len(set(picture)) > 20


def has_colour(picture: bytes, colour: tuple[int, int, int]) -> bool:
    """Sixteen bits a pixel keep only the top five or six bits of red, green and blue."""
    top_five_bits = bytes(level & 0xF8 for level in range(256))
    row_of_ten = bytes(colour) * 10
    return row_of_ten.translate(top_five_bits) in picture.translate(top_five_bits)


def is_login_prompt(picture: bytes) -> bool:
    return any(picture) and picture.count(0) > len(picture) * 0.9 and len(set(picture)) < 10


def wait_for_picture(pi: VirtualPi, what: str, fits: Callable[[bytes], bool]) -> bytes:
    """Return the picture once it has stood still for longer than a cursor takes to blink."""
    seen = b""

    def has_settled() -> bool:
        nonlocal seen
        seen = pi.photograph_tv()
        return fits(seen) and all(next_picture(pi) == seen for _ in range(8))

    wait_for(what, has_settled)
    return seen


def next_picture(pi: VirtualPi) -> bytes:
    time.sleep(0.15)
    return pi.photograph_tv()


def wait_for_login_prompt(pi: VirtualPi) -> None:
    wait_for("the login prompt", lambda: is_login_prompt(pi.photograph_tv()))
    assert pi.run("cat /sys/class/tty/tty0/active") == "tty1"

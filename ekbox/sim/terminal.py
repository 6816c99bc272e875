"""The box in a terminal, for a machine with no display."""

import contextlib
import os
import queue
import re
import shutil
import sys
import threading
from collections.abc import Iterator

from PIL import Image

from ekbox.daemon.assembly import Daemon
from ekbox.hardware.mock.rig import Rig
from ekbox.sim.fingers import SHORTEST_LEVEL, Fingers, Move, button_for
from ekbox.terms import Button
from ekbox.ui.buttons import HOLD_SECONDS

TAPS = {
    **dict.fromkeys((*"1c", "\x1b[6~"), Button.CORRECT),  # with Page Down
    **dict.fromkeys((*"2p", "\x1b[5~"), Button.PASS),  # with Page Up
    **dict.fromkeys("3m", Button.MISREAD),
    **dict.fromkeys((*"4n \n\r", "\r\n"), Button.NEXT),
}
# A terminal does not report a key's release, so a hold has a key of its own.
HOLDS = {"C": Button.CORRECT, "P": Button.PASS, "M": Button.MISREAD, "N": Button.NEXT}
ESCAPE = "\x1b"
ARROWS = {"A": Move.UP, "B": Move.DOWN, "C": Move.RIGHT, "D": Move.LEFT}
MOVES = {
    ESCAPE: Move.BACK,
    **{f"{ESCAPE}{mode}{letter}": move for mode in "[O" for letter, move in ARROWS.items()},
}
WINDOWS_KEYS = {"H": "A", "P": "B", "M": "C", "K": "D", "I": "5~", "Q": "6~"}
# An escape sequence is one key: the C that ends an arrow's is no hold of CORRECT.
ONE_KEY = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|O.|[^\x1b])|\r\n|.", re.DOTALL)
PAUSE = ("5", "b", ".")
QUIT = ("q", "Q", "\x03", "\x04")
HELP = "c CORRECT  p PASS  m MISREAD  n NEXT  b pause  capital: hold  q quit"
UNDO_HELP = "  M Undo"
FRAME_SECONDS = 0.05
LONGEST_SLEEP = 0.5  # a new size of terminal, and the box's own end, are noticed only on waking
BRAILLE_BITS = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))


def as_text(pixels: Image.Image, *, is_small: bool) -> list[str]:
    """Draw the panel in half blocks, or in Braille, which takes a quarter of the room."""
    width, height = pixels.size
    dots = pixels.convert("L").tobytes()

    def code(x: int, y: int, bits: tuple[tuple[int, int], ...]) -> int:
        return sum(bool(dots[(y + dy) * width + x + dx]) << n for n, (dx, dy) in enumerate(bits))

    if is_small:
        return [
            "".join(chr(0x2800 + code(x, y, BRAILLE_BITS)) for x in range(0, width, 2))
            for y in range(0, height, 4)
        ]
    return [
        "".join(" ▀▄█"[code(x, y, ((0, 0), (0, 1)))] for x in range(width))
        for y in range(0, height, 2)
    ]


class Terminal:
    def __init__(self, rig: Rig, daemon: Daemon) -> None:
        self._rig = rig
        self._daemon = daemon
        self._fingers = Fingers(rig)
        self._drawn: object = None
        self._typed: queue.SimpleQueue[str] = queue.SimpleQueue()  # "" only asks for a redraw
        self.is_open = True

    def run(self) -> None:
        self._rig.panel.on_change = self._ask_for_redraw
        with _whole_screen():
            # Windows cannot wait for a key and a change of picture at once, but a thread can.
            threading.Thread(target=self._read, name="keyboard", daemon=True).start()
            while self.is_open and not self._daemon.has_stopped:
                self.draw()
                with contextlib.suppress(queue.Empty):
                    for key in ONE_KEY.findall(self._typed.get(timeout=LONGEST_SLEEP)):
                        self.type(key)
            self.draw()

    def _ask_for_redraw(self) -> None:
        if self._typed.empty():
            self._typed.put("")

    def _read(self) -> None:
        with contextlib.suppress(OSError):
            while keys := _next_keys():
                self._typed.put(keys)
        self._typed.put(QUIT[0])

    def type(self, key: str) -> None:
        button = TAPS.get(key) or HOLDS.get(key)
        if move := MOVES.get(key):
            button = button_for(move, self._daemon.controller.state, self._rig.clock.now())
        if key in QUIT:
            self.is_open = False
        elif key in PAUSE:
            self._rig.clock.sleep(SHORTEST_LEVEL)  # lets the box finish debouncing the last tap
            self._daemon.input_task.queue(self._daemon.controller.pause)
        elif button:
            self._fingers.press(key, button)
            until = self._rig.clock.now() + (HOLD_SECONDS + 0.1 if key in HOLDS else 0)
            while self._rig.clock.now() < until:
                self.draw()
                self._rig.clock.sleep(FRAME_SECONDS)
            self._fingers.lift(key)

    def draw(self) -> None:
        pixels = self._rig.panel.image().rotate(self._rig.settings.display.rotation)
        size = shutil.get_terminal_size()
        keys = HELP + UNDO_HELP * self._daemon.controller.screen.has_undo
        if (look := (pixels.tobytes(), size, keys)) != self._drawn:
            self._drawn = look
            lines = as_text(pixels, is_small=size.columns < 128 or size.lines < 35)
            print("\x1b[H" + "\x1b[K\n".join([*lines, "", keys]), end="\x1b[J\n", flush=True)


def _next_keys() -> str:
    """Wait for keys and return them, or "" at the end of the input."""
    if sys.platform == "win32" and sys.stdin.isatty():
        import msvcrt

        if (key := msvcrt.getwch()) in "\x00\xe0":  # the first half of a special key
            return f"{ESCAPE}[{WINDOWS_KEYS.get(msvcrt.getwch(), '~')}"
        return key
    return os.read(sys.stdin.fileno(), 1024).decode(errors="replace")


@contextlib.contextmanager
def _whole_screen() -> Iterator[None]:
    with contextlib.ExitStack() as undo:
        if sys.platform != "win32" and sys.stdin.isatty():
            import termios
            import tty

            undo.callback(
                termios.tcsetattr, sys.stdin, termios.TCSADRAIN, termios.tcgetattr(sys.stdin)
            )
            tty.setcbreak(sys.stdin)
        if sys.stdout.isatty():
            if sys.platform == "win32":
                os.system("")  # the classic console obeys escape codes only once a shell has run
            print("\x1b[?1049h\x1b[?25l", end="")
            undo.callback(print, "\x1b[?25h\x1b[?1049l", end="", flush=True)
        yield

"""Turns the window's keys, on any layout, into presses of the buttons or the text of a name.

SDL reports two things about a key: its symbol, which depends on the layout, and its place on the
keyboard, which does not. A Latin layout goes by symbol, so that C is CORRECT wherever C is. A
layout with no Latin letters goes by where those letters would be on QWERTY.
"""

import sys
from collections.abc import Callable, Sequence
from functools import partial

import pygame

from ekbox.daemon.assembly import Daemon
from ekbox.hardware.clock import Clock
from ekbox.sim.fingers import SHORTEST_LEVEL, Fingers, Move, button_for
from ekbox.terms import Button
from ekbox.ui.screens import speller

ENTER = (pygame.K_RETURN, pygame.K_KP_ENTER)
EDITING = {pygame.K_BACKSPACE: speller.BACKSPACE, **dict.fromkeys(ENTER, speller.ENTER)}
CLICKER = {pygame.K_PAGEDOWN: Button.CORRECT, pygame.K_PAGEUP: Button.PASS}
BY_SYMBOL = {
    **CLICKER,
    **dict.fromkeys((pygame.K_1, pygame.K_KP1, pygame.K_c), Button.CORRECT),
    **dict.fromkeys((pygame.K_2, pygame.K_KP2, pygame.K_p), Button.PASS),
    **dict.fromkeys((pygame.K_3, pygame.K_KP3, pygame.K_m), Button.MISREAD),
    **dict.fromkeys((pygame.K_4, pygame.K_KP4, pygame.K_n, pygame.K_SPACE, *ENTER), Button.NEXT),
}
DIGITS_BY_PLACE = dict(
    zip((pygame.KSCAN_1, pygame.KSCAN_2, pygame.KSCAN_3, pygame.KSCAN_4), Button, strict=True)
)
LETTERS_BY_PLACE = dict(
    zip((pygame.KSCAN_C, pygame.KSCAN_P, pygame.KSCAN_M, pygame.KSCAN_N), Button, strict=True)
)
# A clicker's key for a blank slide sends B or a full stop.
PAUSE_KEYS = (pygame.K_5, pygame.K_KP5, pygame.K_b, pygame.K_PERIOD, pygame.K_PAUSE)
MOVES = {
    pygame.K_UP: Move.UP,
    pygame.K_DOWN: Move.DOWN,
    pygame.K_LEFT: Move.LEFT,
    pygame.K_RIGHT: Move.RIGHT,
    pygame.K_ESCAPE: Move.BACK,
}
# Each command's letter, as its symbol and its place.
SAVE = (pygame.K_s, pygame.KSCAN_S)
PASTE = (pygame.K_v, pygame.KSCAN_V)
UNDO = (pygame.K_z, pygame.KSCAN_Z)
COMMAND_KEY = "Cmd" if sys.platform == "darwin" else "Ctrl"
# A key with one of these, such as Cmd+M, is meant for the desktop and presses no button.
SHORTCUT = pygame.KMOD_CTRL | pygame.KMOD_ALT | pygame.KMOD_META

REPEAT_MILLISECONDS = (400, 50)  # before the first repeat, and between the others


def button_of(symbol: int, place: int) -> Button | None:
    """Return a key's button: by its letter on a Latin layout, and else by its place on QWERTY."""
    by_letter = None if _is_latin(symbol) else LETTERS_BY_PLACE.get(place)
    return BY_SYMBOL.get(symbol) or DIGITS_BY_PLACE.get(place) or by_letter


def button_among_names(symbol: int, place: int) -> Button | None:
    """Return a key's button on a list that takes names, where every letter begins one."""
    is_letter = symbol <= sys.maxunicode and chr(symbol).isalpha()
    return None if is_letter or place in LETTERS_BY_PLACE else button_of(symbol, place)


def is_pause_key(symbol: int, place: int) -> bool:
    is_by_place = place == pygame.KSCAN_5 or (place == pygame.KSCAN_B and not _is_latin(symbol))
    return symbol in PAUSE_KEYS or is_by_place


def is_command(event: pygame.event.Event, letter: tuple[int, int]) -> bool:
    """Whether this is Ctrl or Cmd with the letter. Windows reports AltGr as Ctrl with Alt."""
    symbol, place = letter
    is_letter = event.key == symbol if _is_latin(event.key) else event.scancode == place
    is_held = event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META) and not event.mod & pygame.KMOD_ALT
    return bool(is_letter and is_held)


def _is_latin(symbol: int) -> bool:
    return 0 < symbol < 128


class Keyboard:
    """Decides whether each key is a button or a letter, and sends it to the box.

    That depends on the box's screen, but the box runs on another thread and may lag behind a fast
    typist. So after a key that may change the screen, the next one waits a moment. And once a name
    has been begun, every key is text until Enter, even if `spell` has not opened yet.
    """

    def __init__(self, daemon: Daemon, fingers: Fingers, clock: Clock) -> None:
        self._daemon = daemon
        self._fingers = fingers
        self._clock = clock
        self._down: set[int] = set()
        # The key that has just pressed a button or been typed here. SDL may send it as text too,
        # and that is ignored until it is let go.
        self._used_key: int | None = None
        self._is_mid_name = False  # text has been sent, and no Enter or button since
        self._is_text_input_on = False
        self._settled_at = 0.0
        pygame.key.stop_text_input()
        pygame.key.set_repeat(*REPEAT_MILLISECONDS)

    @property
    def accepts_text(self) -> bool:
        screen = self._daemon.controller.screen
        return screen.takes_text or screen.starts_text

    def follow_screen(self) -> None:
        """Turn the input method on only for names, as it would swallow the buttons' keys."""
        if self.accepts_text != self._is_text_input_on:
            self._is_text_input_on = not self._is_text_input_on
            if self._is_text_input_on:
                pygame.key.start_text_input()
            else:
                pygame.key.stop_text_input()

    def is_repeat(self, event: pygame.event.Event) -> bool:
        """Note that a key is down, and say whether it was already. Only Backspace may repeat."""
        was_down = event.scancode in self._down
        self._down.add(event.scancode)
        return was_down and event.key != pygame.K_BACKSPACE

    def key_down(self, event: pygame.event.Event) -> bool:
        """Type the key or press its button. Returns whether it had a use on this screen."""
        self._let_the_box_catch_up()
        self._used_key = None
        state = self._daemon.controller.state
        if move := MOVES.get(event.key):
            button = button_for(move, state, self._clock.now())
        elif not self.accepts_text or event.key in CLICKER:
            button = button_of(event.key, event.scancode)
        elif self._is_mid_name or self._daemon.controller.screen.takes_text:
            button = None
        else:
            button = button_among_names(event.key, event.scancode)

        if button:
            self._used_key = event.scancode
            self._is_mid_name = False
            self._fingers.press(event.scancode, button)
            self._note_input()
        elif not self.accepts_text and is_pause_key(event.key, event.scancode):
            self._after_the_presses(self._daemon.controller.pause)
        elif move or not self.accepts_text:
            return False
        elif event.key in EDITING:
            self._type(EDITING[event.key])
        elif not self._is_text_input_on:  # the screen is so new that SDL will send no text
            if text := "".join(filter(str.isprintable, getattr(event, "unicode", ""))):
                self._type(text)
                self._used_key = event.scancode
        return True

    def key_up(self, place: int) -> None:
        self._down.discard(place)
        self._fingers.lift(place)
        if place == self._used_key:
            self._used_key = None
            self._note_input()

    def text(self, text: str) -> None:
        # The key that opened the screen may still be down, and repeating.
        if self.accepts_text and self._used_key is None:
            self._type(text)

    def paste(self, names: Sequence[str]) -> None:
        """Type the names, each with its Enter. A single one is left open, to be changed."""
        self._let_the_box_catch_up()
        if self.accepts_text and names:
            end = speller.ENTER if len(names) > 1 else ""
            self._type("".join(f"{speller.PASTED}{name}{end}" for name in names))

    def undo(self) -> None:
        self._after_the_presses(self._daemon.controller.undo)

    def let_go(self) -> None:
        """Forget the keys that are down, as no release will come once the focus is lost."""
        self._down.clear()
        self._used_key = None

    def end_name(self) -> None:
        self._is_mid_name = False

    def _after_the_presses(self, action: Callable[[], None]) -> None:
        """Queue an action, but not ahead of a tap that the box is still debouncing."""
        self._clock.sleep(SHORTEST_LEVEL)
        self._daemon.input_task.queue(action)
        self._note_input()

    def _type(self, text: str) -> None:
        self._is_mid_name = not text.endswith((speller.ENTER, speller.BACKSPACE))
        self._daemon.input_task.queue(partial(self._daemon.controller.type, text))
        if not self._is_mid_name:
            self._note_input()

    def _note_input(self) -> None:
        self._settled_at = self._clock.now() + SHORTEST_LEVEL

    def _let_the_box_catch_up(self) -> None:
        """Wait a moment after a key that may change the screen, but never delay a score."""
        too_soon = self._settled_at - self._clock.now()
        if too_soon > 0 and not self._daemon.controller.screen.runs_clock:
            self._clock.sleep(too_soon)

"""Presses from a keyboard or a mouse, made to look like a finger's. Arrows and Esc never score."""

from collections import defaultdict
from enum import Enum, auto
from math import inf

from ekbox.hardware.mock.rig import Rig
from ekbox.terms import Button
from ekbox.ui.screens.base import NumberScreen
from ekbox.ui.state import State
from ekbox.ui.views import DOWN, LEFT, RIGHT, UP

# A key's press and release may arrive together, and the debouncer would drop that as electrical
# noise. So a button stays down, or up, for at least this many seconds.
SHORTEST_LEVEL = 0.025

# The hints by which a screen shows that a button moves through a list, or leaves it.
ONWARD = (DOWN, RIGHT)
BACKWARD = (UP, LEFT)
LEAVING = ("Back", "Erase", "Done", "Put back")


class Fingers:
    """A button is down while any key or mouse button holds it."""

    def __init__(self, rig: Rig) -> None:
        self._rig = rig
        self._holding: dict[object, Button] = {}
        self._changed_at: defaultdict[Button, float] = defaultdict(lambda: -inf)

    @property
    def down(self) -> frozenset[Button]:
        return frozenset(self._holding.values())

    def press(self, finger: object, button: Button) -> None:
        was_down = button in self.down
        self._holding[finger] = button
        if not was_down:
            self._set(button, down=True)

    def lift(self, finger: object) -> None:
        button = self._holding.pop(finger, None)
        if button and button not in self.down:
            self._set(button, down=False)

    def lift_all(self) -> None:
        for finger in list(self._holding):
            self.lift(finger)

    def _set(self, button: Button, *, down: bool) -> None:
        clock = self._rig.clock
        if (too_soon := self._changed_at[button] + SHORTEST_LEVEL - clock.now()) > 0:
            clock.sleep(too_soon)
        self._rig.set_button(button, down=down)
        self._changed_at[button] = clock.now()


class Move(Enum):
    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    BACK = auto()


def button_for(move: Move, state: State, now: float) -> Button | None:
    """Return the button that makes this move, if any, so that no arrow or Esc ever scores."""
    screen = state.screen
    assert screen is not None
    hints = screen.view(state, now).hints
    taps = {button: hint.tap for button, hint in zip(Button, hints, strict=True)}
    if move is Move.BACK:
        return Button.MISREAD if taps[Button.MISREAD] in LEAVING else None
    if isinstance(screen, NumberScreen):
        return Button.CORRECT if move in (Move.UP, Move.RIGHT) else Button.PASS
    wanted = BACKWARD if move in (Move.UP, Move.LEFT) else ONWARD
    return next((button for button, tap in taps.items() if tap in wanted), None)

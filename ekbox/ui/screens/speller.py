"""Spelling a name, with the buttons or from a keyboard.

The buttons narrow the alphabet down. CORRECT, PASS and NEXT each stand for a third of what is
left, so three presses choose among 27 places: the 26 letters, and one that opens Space, the hyphen
and Done. MISREAD goes back, as it does in a list: by one press within a letter, then by one
letter, and then to the screen before.
"""

from __future__ import annotations

from string import ascii_uppercase
from typing import Protocol, TypeAlias

from msgspec.structs import replace

from ekbox.game.names import LONGEST_NAME, composed, printable
from ekbox.terms import Button
from ekbox.ui.buttons import Press
from ekbox.ui.screens.base import Nested
from ekbox.ui.state import State
from ekbox.ui.views import TICK, Hint, Spelling, View

SPACE = "Space"
HYPHEN = "-"
DONE = "Done"
KEYS = (*ascii_uppercase, SPACE, HYPHEN, DONE)
CHOOSING_BUTTONS = (Button.CORRECT, Button.PASS, Button.NEXT)
LONGEST_SPELLED = 20

# What a keyboard may send besides letters.
BACKSPACE = "\b"
ENTER = "\n"
PASTED = "\x02"  # comes before a pasted name, whose capitals are to stay as they were written

# One key, or the three groups that the choosing buttons lead to.
Group: TypeAlias = str | tuple["Group", ...]
OTHER_KEYS: Group = (SPACE, HYPHEN, DONE)


def _in_thirds(places: tuple[Group, ...]) -> Group:
    if len(places) == 1:
        return places[0]
    size = len(places) // len(CHOOSING_BUTTONS)
    return tuple(_in_thirds(places[start : start + size]) for start in range(0, len(places), size))


ALL_KEYS = _in_thirds((*ascii_uppercase, OTHER_KEYS))


def _keys_in(group: Group) -> list[str]:
    return [group] if isinstance(group, str) else [key for part in group for key in _keys_in(part)]


def _lines_of(group: Group) -> tuple[str, ...]:
    """How a group is shown: three letters to a line, with "_" for the keys that are no letters."""
    if isinstance(group, str):
        return (group,)
    if group == OTHER_KEYS:
        return (f"_ {HYPHEN} {TICK}",)
    letters = "".join(key for key in _keys_in(group) if key not in (HYPHEN, DONE))
    letters = letters.replace(SPACE, "_")
    return tuple(letters[start : start + 3] for start in range(0, len(letters), 3))


class NameTaker(Protocol):
    """The screen that a name is spelled for."""

    def is_free(self, state: State, name: str) -> bool: ...

    def give(self, name: str, state: State) -> State: ...


class Speller(Nested, frozen=True, kw_only=True):
    name = "spell"
    phase = None
    takes_text = True
    taker: NameTaker
    typed: str = ""
    thirds: tuple[int, ...] = ()  # those chosen so far on the way to the next key
    complaint: str = ""
    is_pasted: bool = False
    # Enter was refused. A typist may not notice and go on to the next name, so the next letter
    # that is typed replaces the refused name.
    starts_over: bool = False

    @property
    def group(self) -> Group:
        """The keys that the presses so far have left."""
        group = ALL_KEYS
        for third in self.thirds:
            group = group[third]
        return group

    def buttons_for(self, key: str) -> list[Button]:
        """The taps that enter one of `KEYS`, from wherever the speller stands."""
        buttons = [Button.MISREAD] * len(self.thirds)
        group = ALL_KEYS
        while not isinstance(group, str):
            third = next(place for place, part in enumerate(group) if key in _keys_in(part))
            buttons.append(CHOOSING_BUTTONS[third])
            group = group[third]
        return buttons

    def on_press(self, state: State, press: Press) -> State:
        screen = replace(self, complaint="", starts_over=False, is_pasted=False)
        if press.button is Button.MISREAD:
            if self.thirds:
                return state.go(replace(screen, thirds=self.thirds[:-1]))
            return state.go(screen._erased()) if self.typed else self.back(state)
        third = CHOOSING_BUTTONS.index(press.button)
        chosen = self.group[third]
        if not isinstance(chosen, str):
            return state.go(replace(screen, thirds=(*self.thirds, third)))
        if chosen == DONE:
            return screen._finish(state)
        return state.go(screen._with(" " if chosen == SPACE else chosen.lower(), LONGEST_SPELLED))

    def holds(self, state: State) -> dict[Button, str]:
        return {Button.NEXT: DONE}

    def on_hold(self, state: State, press: Press) -> State:
        return self._finish(state)

    def on_text(self, state: State, text: str) -> State:
        screen = replace(self, complaint="", thirds=())
        for char in text:
            if char == ENTER:
                return replace(screen, starts_over=True, is_pasted=False)._finish(state)
            if screen.starts_over:
                begins_a_name = char.isalpha() or char == PASTED
                screen = replace(
                    screen, starts_over=False, typed="" if begins_a_name else self.typed
                )
            if char == PASTED:
                screen = replace(screen, is_pasted=True)
            elif char == BACKSPACE:
                screen = replace(screen._erased(), is_pasted=False)
            elif printable(char) == char:
                screen = screen._with(char, LONGEST_NAME)
        return state.go(screen)

    def _with(self, char: str, longest: int) -> Speller:
        if len(self.typed) >= longest:
            return replace(self, complaint=f"At most {longest} letters", thirds=())
        begins_word = self.typed[-1:] in ("", " ", HYPHEN)
        if begins_word and not self.is_pasted:
            char = char.title()
        return replace(self, typed=(self.typed + char).lstrip(), thirds=())

    def _erased(self) -> Speller:
        return replace(self, typed=self.typed[:-1])

    def _finish(self, state: State) -> State:
        name = composed(" ".join(self.typed.split()))
        if not name:
            return self.back(state)
        if not self.taker.is_free(state, name):
            return state.go(replace(self, complaint="That name is taken", thirds=()))
        return self.taker.give(name, state)

    def view(self, state: State, now: float) -> View:
        lines = dict(zip(CHOOSING_BUTTONS, map(_lines_of, self.group), strict=True))
        lines[Button.MISREAD] = ("Erase" if self.typed and not self.thirds else "Back",)
        holds = self.holds(state)
        hints = tuple(Hint("".join(lines[button]), holds.get(button, "")) for button in Button)
        keys = tuple(lines[button] for button in Button)
        return View(Spelling(self.complaint or "Spell a name", self.typed, keys), hints)

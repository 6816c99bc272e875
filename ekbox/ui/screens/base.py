"""The list, the number and the question, on which most screens are built."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import ClassVar, NamedTuple

from msgspec.structs import replace

from ekbox.terms import Button
from ekbox.ui.buttons import Press
from ekbox.ui.progress import Bookmark
from ekbox.ui.state import Screen, State
from ekbox.ui.views import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Body,
    Choices,
    Number,
    View,
    hints,
    numbered_stand_ins,
)

STEP = {Button.CORRECT: 1, Button.PASS: -1}


class Nested(Screen, frozen=True):
    """A screen that MISREAD leaves for the one that opened it."""

    parent: Screen | None = None

    @property
    def is_using_history(self) -> bool:
        return self.needs_history or bool(self.parent and self.parent.is_using_history)

    def back(self, state: State) -> State:
        return state.go(self.parent) if self.parent else state

    def bookmark(self) -> Bookmark:
        return self.parent.bookmark() if self.parent else Bookmark()


class Item(NamedTuple):
    label: str  # as it is shown, and as a script's `choose` names it
    choose: Callable[[State], State]  # what NEXT does when it is selected
    mark: str = ""  # shown at the right of its row


def labels(items: list[Item]) -> tuple[str, ...]:
    return tuple(item.label for item in items)


def opens(label: str, screen: Screen, *, mark: str = "") -> Item:
    return Item(label, lambda state: state.go(screen), mark)


class ListScreen(Nested, frozen=True):
    """A list, in which CORRECT and PASS move, NEXT chooses and MISREAD goes back to the parent.

    A subclass gives its `items`, and the buttons, the hints, a script's `choose` and the window's
    clicks then all work. This is a whole list, which `opens("Extras", Extras(self))` would put in
    another:

        class Extras(ListScreen, frozen=True):
            name = "extras"
            phase = None
            title = "Extras"

            def items(self, state: State) -> list[Item]:
                shuffled = state.game.with_prompts_used(0)
                return [
                    Item("Shuffle", lambda state: state.choosing("shuffle", shuffled)),
                    opens("Rules", RulesPages(self)),
                ]

    An item's action must build on the state that it is given. If that state keeps its screen, the
    list stays open.
    """

    title: ClassVar[str] = ""
    arrows: ClassVar[tuple[str, str]] = (DOWN, UP)  # the way that the selection moves
    index: int = 0  # of the selected item
    small_print: tuple[str, ...] = ()  # lines under the note; the items then lie side by side

    @abstractmethod
    def items(self, state: State) -> list[Item]:
        """What can be chosen now. It is called for every press and redraw, so keep it cheap."""

    def on_press(self, state: State, press: Press) -> State:
        if press.button is Button.MISREAD:
            return self.back(state)
        if not (items := self.items(state)):
            return state
        if press.button is Button.NEXT:
            return items[self.index % len(items)].choose(state)
        return state.go(replace(self, index=(self.index + STEP[press.button]) % len(items)))

    def selected(self, state: State) -> str | None:
        items = self.items(state)
        return items[self.index % len(items)].label if items else None

    def heading(self, state: State) -> str:
        """The top line, for a list whose title depends on the state."""
        return self.title

    def note(self, state: State) -> str:
        """A line between the heading and the items."""
        return ""

    def corner(self, state: State) -> str:
        """A word or two at the right of the heading."""
        return ""

    def unseated_names(self, state: State) -> Iterable[str]:
        """The names on this screen that may not be in the open game.

        A name that the panel has no font for is shown as its seat's label, such as P2. These have
        no seat, so they are shown as "Name 1" and so on.
        """
        return ()

    def body(self, state: State, now: float, items: list[Item], index: int) -> Body:
        """What `view` shows above the hints. Override it to put the items under other matter."""
        return Choices(
            self.heading(state),
            labels(items),
            index,
            note=self.note(state),
            marks=tuple(item.mark for item in items),
            corner=self.corner(state),
            small_print=self.small_print,
        )

    def view(self, state: State, now: float) -> View:
        items = self.items(state)
        arrows = (RIGHT, LEFT) if self.small_print else self.arrows
        arrows = arrows if len(items) > 1 else ("", "")
        buttons = hints(*arrows, "Back" if self.parent else "", "OK" if items else "")
        body = self.body(state, now, items, self.index % (len(items) or 1))
        return View(body, buttons, stand_ins=numbered_stand_ins(self.unseated_names(state)))


class NumberScreen(Nested, frozen=True):
    """A number, which CORRECT raises and PASS lowers. Past either end it goes round."""

    step: ClassVar[int] = 1  # only for the hints
    value: int = 0

    @abstractmethod
    def allowed(self) -> Sequence[int]:
        """The values in order, among which `value` must be."""

    @abstractmethod
    def question(self) -> tuple[str, str]:
        """The title, and the unit that follows the number."""

    def named_values(self) -> Mapping[str, int]:
        """Values that have a label, which takes the title's place."""
        return {}

    @abstractmethod
    def choose(self, state: State) -> State:
        """Called when NEXT takes `value`."""

    def on_press(self, state: State, press: Press) -> State:
        if press.button is Button.MISREAD:
            return self.back(state)
        if press.button is Button.NEXT:
            return self.choose(state)
        allowed = self.allowed()
        value = allowed[(allowed.index(self.value) + STEP[press.button]) % len(allowed)]
        return state.go(replace(self, value=value))

    def selected(self, state: State) -> int:
        return self.value

    def view(self, state: State, now: float) -> View:
        title, unit = self.question()
        named = (label for label, value in self.named_values().items() if value == self.value)
        body = Number(next(named, title), self.value, unit)
        return View(body, hints(f"+{self.step}", f"-{self.step}", "Back", "OK"))


class Confirm(ListScreen, frozen=True, kw_only=True):
    """A question. "No" is selected at first, so that no single tap can say "Yes"."""

    name = "confirm"
    phase = None
    question: str
    detail: str
    action: Callable[[State], State]
    names: tuple[str, ...] = ()  # the people whom it mentions

    def items(self, state: State) -> list[Item]:
        return [Item("No", self.back), Item("Yes", self.action)]

    def heading(self, state: State) -> str:
        return self.question

    def note(self, state: State) -> str:
        return self.detail

    def unseated_names(self, state: State) -> Iterable[str]:
        return self.names

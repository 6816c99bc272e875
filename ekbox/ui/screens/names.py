"""Giving a name to a player or a team, from a list or by spelling it."""

from __future__ import annotations

import unicodedata
from abc import abstractmethod
from collections.abc import Iterable
from functools import partial
from string import ascii_uppercase
from typing import Protocol

from msgspec.structs import replace

from ekbox.game.history import Rename
from ekbox.game.names import composed, identity
from ekbox.game.table import is_a_label
from ekbox.terms import Button
from ekbox.ui.buttons import Press
from ekbox.ui.screens.base import STEP, Confirm, Item, ListScreen, Nested, opens
from ekbox.ui.state import Screen, State
from ekbox.ui.views import LEFT, RIGHT, Hint, Spelling, View, hints
from ekbox.wording import plural

DONE, SPACE = "Done", "Space"
KEYS = (*ascii_uppercase, SPACE, "-", DONE)
KEYS_EACH_SIDE = 3
LONGEST_SPELLED, LONGEST_TYPED = 20, 60
BACKSPACE, ENTER = "\b", "\n"


class NameTaker(Protocol):
    def is_free(self, state: State, name: str) -> bool: ...

    def give(self, name: str, state: State) -> State: ...


class Speller(Nested, frozen=True, kw_only=True):
    name = "spell"
    phase = None
    takes_text = True
    repeats = tuple(STEP)
    taker: NameTaker
    typed: str = ""
    index: int = 0
    complaint: str = ""
    starts_over: bool = False  # Enter was refused, and a typist may go on to the next name unaware

    def on_press(self, state: State, press: Press) -> State:
        screen = replace(self, complaint="", starts_over=False)
        if press.button in STEP:
            return state.go(replace(screen, index=(self.index + STEP[press.button]) % len(KEYS)))
        if press.button is Button.MISREAD:
            return state.go(screen._erased()) if self.typed else self.back(state)
        key = KEYS[self.index]
        if key == DONE:
            return self._finish(state)
        return state.go(screen._with(" " if key == SPACE else key.lower(), LONGEST_SPELLED))

    def holds(self, state: State) -> dict[Button, str]:
        return {Button.NEXT: DONE}

    def on_hold(self, state: State, press: Press) -> State:
        return self._finish(state)

    def on_text(self, state: State, text: str) -> State:
        screen = replace(self, complaint="")
        for char in text:
            if char == ENTER:
                return replace(screen, starts_over=True)._finish(state)
            if screen.starts_over:
                screen = replace(
                    screen, starts_over=False, typed="" if char.isalpha() else self.typed
                )
            if char == BACKSPACE:
                screen = screen._erased()
            elif unicodedata.category(char) not in ("Cc", "Cs"):
                screen = screen._with(char, LONGEST_TYPED)
        return state.go(screen)

    def _with(self, char: str, longest: int) -> Speller:
        if len(self.typed) >= longest:
            return replace(self, complaint=f"At most {longest} letters")
        begins_word = self.typed[-1:] in ("", " ", "-")
        return replace(self, typed=(self.typed + (char.title() if begins_word else char)).lstrip())

    def _erased(self) -> Speller:
        return replace(self, typed=self.typed[:-1])

    def _finish(self, state: State) -> State:
        name = composed(" ".join(self.typed.split()))
        if not name:
            return self.back(state)
        if not self.taker.is_free(state, name):
            return state.go(replace(self, complaint="That name is taken"))
        return self.taker.give(name, state)

    def selected(self, state: State) -> str:
        return KEYS[self.index]

    def view(self, state: State, now: float) -> View:
        around = range(self.index - KEYS_EACH_SIDE, self.index + KEYS_EACH_SIDE + 1)
        keys = tuple(KEYS[index % len(KEYS)] for index in around)
        buttons = hints(
            Hint(RIGHT, hold="fast"),
            Hint(LEFT, hold="fast"),
            "Erase" if self.typed else "Back",
            Hint("OK" if KEYS[self.index] == DONE else "Add", hold=DONE),
        )
        return View(Spelling(self.complaint or "Spell a name", self.typed, keys), buttons)


class NamePicker(ListScreen, frozen=True, kw_only=True):
    """Offers the names that the box knows, and the speller."""

    name = "pick_name"
    phase = None
    starts_text = True
    then: Screen | None = None

    @abstractmethod
    def known(self, state: State) -> list[str]: ...

    @abstractmethod
    def is_free(self, state: State, name: str) -> bool: ...

    @abstractmethod
    def give(self, name: str, state: State) -> State: ...

    def items(self, state: State) -> list[Item]:
        known = (Item(name, partial(self.give, name)) for name in self.known(state))
        return [*known, opens("Spell a name", Speller(self, taker=self))]

    def on_text(self, state: State, text: str) -> State:
        return Speller(self, taker=self).on_text(state, text)

    def unseated_names(self, state: State) -> Iterable[str]:
        return self.known(state)

    def ask_to_rename_everywhere(self, old: str, new: str, state: State) -> State:
        history, names = state.history, (old, new)
        if history is None:
            return state
        if history.have_met(old, new):
            return state.go(CannotMerge(self, names=names))
        is_merge = identity(old) != identity(new) and history.games_of(new) > 0
        games = plural(history.games_of(old) + is_merge * history.games_of(new), "game")
        ask = Confirm(
            self,
            question=f"Merge {old} with" if is_merge else f"Rename {old} to",
            detail=new,
            small_print=(
                f"{'One person in' if is_merge else 'In'} {games}",
                config_reminder(state, old),
            ),
            action=lambda state: state.correcting(Rename(old, new)).go(self.then),
            names=names,
        )
        return state.go(ask)


class SeatNamePicker(NamePicker, frozen=True, kw_only=True):
    label: str

    def heading(self, state: State) -> str:
        return f"A name for {state.game.table.title(self.label)}"

    def is_free(self, state: State, name: str) -> bool:
        return state.game.table.is_free(name, self.label)

    def known(self, state: State) -> list[str]:
        return [name for name in state.known_names if self.is_free(state, name)]

    def items(self, state: State) -> list[Item]:
        items = super().items(state)
        if state.name(self.label) != self.label:
            items.insert(-1, Item("No name", partial(self.give_for_this_game, None)))
        return items

    def give(self, name: str, state: State) -> State:
        old = state.name(self.label)
        is_person = self.label not in state.game.table.teams
        # Until the past games are read, it is safer to ask. This game is one of them.
        has_played = not state.history or state.history.games_of(old) > 1
        if not (is_person and old not in (self.label, name) and has_played):
            return self.give_for_this_game(name, state)
        return state.go(CorrectionOrNewcomer(self, picker=self, old=old, new=name))

    def give_for_this_game(self, name: str | None, state: State) -> State:
        game = replace(state.game, table=state.game.table.renamed(self.label, name))
        return (state.remembering(name) if name else state).choosing("name", game).go(self.then)


class PersonNamePicker(NamePicker, frozen=True, kw_only=True):
    """Picks the new name for "Rename everywhere". One that has a history merges the two."""

    person: str

    def heading(self, state: State) -> str:
        return f"A new name for {self.person}"

    def is_free(self, state: State, name: str) -> bool:
        return name != self.person and not is_a_label(name)

    def known(self, state: State) -> list[str]:
        return [name for name in state.everyone_known if self.is_free(state, name)]

    def give(self, name: str, state: State) -> State:
        return self.ask_to_rename_everywhere(self.person, name, state)


class CorrectionOrNewcomer(ListScreen, frozen=True, kw_only=True):
    name = "same_person"
    phase = None
    starts_text = True  # so that the letters of a next name, typed ahead, are not taken for buttons
    picker: SeatNamePicker
    old: str
    new: str

    def heading(self, state: State) -> str:
        return f"{self.old} has played before"

    def note(self, state: State) -> str:
        return f"{self.new} is"

    def items(self, state: State) -> list[Item]:
        return [
            Item("Another person", partial(self.picker.give_for_this_game, self.new)),
            Item("A correction", partial(self.picker.ask_to_rename_everywhere, self.old, self.new)),
        ]

    def unseated_names(self, state: State) -> Iterable[str]:
        return [self.new]


class CannotMerge(ListScreen, frozen=True, kw_only=True):
    name = "cannot_merge"
    phase = None
    title = "They cannot be one person"
    small_print: tuple[str, ...] = ("played in the same game",)
    names: tuple[str, str]

    def note(self, state: State) -> str:
        return " and ".join(self.names)

    def items(self, state: State) -> list[Item]:
        return [Item("OK", self.back)]

    def unseated_names(self, state: State) -> Iterable[str]:
        return self.names


def config_reminder(state: State, name: str) -> str:
    """Says where to remove a name that the config file would go on offering."""
    is_in_config = identity(name) in map(identity, state.defaults.names)
    return "Remove it in ekbox.yaml too" if is_in_config else ""

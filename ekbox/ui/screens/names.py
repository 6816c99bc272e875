"""Giving a name to a player or a team, from a list or by spelling it."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from ekbox.game.history import Rename
from ekbox.game.names import same_name
from ekbox.game.table import is_a_label
from ekbox.ui.screens.base import Confirm, Item, ListScreen, opens
from ekbox.ui.screens.speller import Speller
from ekbox.ui.state import Screen, State
from ekbox.wording import plural


class NamePicker(ListScreen, frozen=True, kw_only=True):
    """Offers the names that the box knows, and the speller. A subclass says who the name is for."""

    name = "pick_name"
    phase = None
    starts_text = True
    then: Screen | None = None  # where to go once the name is given; None is the game

    @abstractmethod
    def known(self, state: State) -> list[str]:
        """The names to offer."""

    @abstractmethod
    def is_free(self, state: State, name: str) -> bool:
        """Whether a name that was spelled may be given."""

    @abstractmethod
    def give(self, name: str, state: State) -> State:
        """Uses the name that was chosen or spelled."""

    def items(self, state: State) -> list[Item]:
        known = (Item(name, partial(self.give, name)) for name in self.known(state))
        return [*known, opens("Spell a name", Speller(self, taker=self))]

    def on_text(self, state: State, text: str) -> State:
        return Speller(self, taker=self).on_text(state, text)

    def unseated_names(self, state: State) -> Iterable[str]:
        return self.known(state)

    def ask_to_rename_everywhere(self, old: str, new: str, state: State) -> State:
        """Asks before changing a name in every game. If `new` has games too, that is a merge."""
        history = state.history
        names = (old, new)
        if history is None:
            return state
        if history.have_met(old, new):
            return state.go(CannotMerge(self, names=names))
        is_merge = not same_name(old, new) and history.games_of(new) > 0
        games = plural(history.games_of(old) + (history.games_of(new) if is_merge else 0), "game")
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
    """Picks a name for the person or the team that has this label in the open game."""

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
        # This game is one of the past games. Until they have been read, it is safer to ask.
        has_played = not state.history or state.history.games_of(old) > 1
        may_be_a_correction = is_person and has_played and old not in (self.label, name)
        # A past game is opened to correct that game alone, as when two people share a name.
        if may_be_a_correction and not state.is_reopened:
            return state.go(CorrectionOrNewcomer(self, picker=self, old=old, new=name))
        return self.give_for_this_game(name, state)

    def give_for_this_game(self, name: str | None, state: State) -> State:
        game = replace(state.game, table=state.game.table.renamed(self.label, name))
        return (state.remembering(name) if name else state).choosing("name", game).go(self.then)


class PersonNamePicker(NamePicker, frozen=True, kw_only=True):
    """Picks the new name for "Rename everywhere". A name with games of its own merges the two."""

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
    """Asks whether a seat's new name corrects a spelling, or belongs to somebody else."""

    name = "same_person"
    phase = None
    starts_text = True  # or the letters of a name that is typed ahead would act as buttons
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
    is_in_config = any(same_name(name, listed) for listed in state.defaults.names)
    return "Remove it in ekbox.yaml too" if is_in_config else ""

"""Who plays and who starts, which are settled before a game's first turn or card."""

from __future__ import annotations

from functools import partial
from typing import ClassVar

from msgspec.structs import replace

from ekbox.game import seating
from ekbox.game.game import Game
from ekbox.game.names import identity
from ekbox.game.table import MAX_PEOPLE, MIN_PEOPLE
from ekbox.terms import Button, Cue
from ekbox.ui.buttons import Press
from ekbox.ui.screens.base import Item, ListScreen, opens
from ekbox.ui.screens.speller import Speller
from ekbox.ui.state import Screen, State
from ekbox.ui.views import TICK, Message, Phase, View, hints
from ekbox.wording import plural

# How long each name is shown as the draw slows down. The last is the one that was drawn.
SHOW_SECONDS = (0.15, 0.15, 0.15, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 1.5)


def is_before_first_turn(state: State) -> bool:
    return not (state.game.has_begun or state.live_turn)


def with_new_labels(state: State, game: Game) -> State:
    """Takes a game whose people were seated afresh, and so may have other labels than before.

    The answerer that a team swapped to and the reader that it picked are found again under their
    new labels, and stay if they are still in the team that is up.
    """

    def found_again(person: str | None) -> str | None:
        return person and seating.label_after_reseating(person, state.game.table, game.table)

    answerer = found_again(state.turn_due.answerer)
    declined = game.declines_before(answerer) if answerer and state.declined else 0
    reader = found_again(state.chosen_reader)
    return replace(state, current_game=game).with_declined(declined, reader)


def with_teams_changed(state: State, label: str, team_by_person: dict[str, str]) -> State:
    """Puts people in other teams, as a step that Undo calls `label`."""
    table = seating.with_teams_changed(state.game.table, team_by_person)
    return with_new_labels(state.undoable(label), state.game.seated_afresh(table))


class WhoIsPlaying(ListScreen, frozen=True, kw_only=True):
    """A list of names to tick, in the order of their seats.

    The game takes the ticked people as soon as there are enough, so that a power cut keeps them.
    Every tick seats them from `before`, the game as it was when the list opened, so the teams do
    not depend on ticks that were taken off again.
    """

    name = "who_is_playing"
    phase: ClassVar[Phase | None] = None
    title = "Seats run to the right"
    starts_text = True
    before: Game
    ticked: tuple[str, ...]
    news: str = ""  # what became of the last name that was typed, whose row may be out of view

    @classmethod
    def at(cls, game: Game, parent: Screen) -> WhoIsPlaying:
        return cls(parent, before=game, ticked=seating.names_at(game.table))

    @property
    def has_enough(self) -> bool:
        return len(self.ticked) >= seating.fewest_for(self.before.table)

    @property
    def misread_finishes(self) -> bool:
        return self.has_enough

    def finish(self, state: State) -> State:
        return state.back_to_game()

    def seat(self, state: State) -> State:
        """Puts the ticked people in the game, or if they are too few, those who were there."""
        game = self.before
        if self.has_enough:
            game = game.seated_afresh(seating.with_people_named(game.table, self.ticked))
        if state.game == self.before != game:  # all the ticks are one step for Undo
            state = state.undoable("who is playing")
        return with_new_labels(state, game)

    def corner(self, state: State) -> str:
        fewest = seating.fewest_for(self.before.table)
        return f"{len(self.ticked)} in" if self.has_enough else f"needs {fewest}"

    def note(self, state: State) -> str:
        teams = len(self.before.table.teams)
        if self.news:
            return self.news
        if self.has_enough and (unnamed := MIN_PEOPLE * teams - len(self.ticked)) > 0:
            return f"{teams} teams: {plural(unnamed, 'seat')} unnamed"
        return ""

    def unseated_names(self, state: State) -> list[str]:
        """Everyone to offer, once each. The spelling that was ticked wins over any other."""
        tables = filter(None, (self.before.table, state.last_group))
        seen = (name for table in tables for name in seating.names_at(table))
        known = {identity(name): name for name in (*state.known_names, *seen, *self.ticked)}
        return [name for name in known.values() if self.before.table.may_name_a_person(name)]

    def items(self, state: State) -> list[Item]:
        marks = {name: f"{TICK} {place}" for place, name in enumerate(self.ticked, start=1)}
        items = [
            Item(name, partial(self._toggle, name), marks.get(name, ""))
            for name in self.unseated_names(state)
        ]
        if len(self.ticked) < MAX_PEOPLE:
            items.append(opens("Add a name", Speller(self, taker=self)))
        return [*items, Item("Done", self.finish)] if self.has_enough else items

    def is_free(self, state: State, name: str) -> bool:
        is_ticked = identity(name) in map(identity, self.ticked)
        return self.before.table.may_name_a_person(name) and not is_ticked

    def give(self, name: str, state: State) -> State:
        state = state.remembering(name)
        ticked = (*self.ticked, name)
        screen = replace(self, ticked=ticked, news=f"{TICK} {len(ticked)}  {name}")
        return screen.seat(state).go(replace(screen, index=len(screen.unseated_names(state))))

    def _toggle(self, name: str, state: State) -> State:
        others = tuple(each for each in self.ticked if each != name)
        ticked = others if name in self.ticked else (*others, name)[:MAX_PEOPLE]
        screen = replace(self, ticked=ticked)
        return screen.seat(state).go(screen)

    def on_press(self, state: State, press: Press) -> State:
        if press.button is Button.MISREAD and self.misread_finishes:
            return self.finish(state)
        return ListScreen.on_press(replace(self, news=""), state, press)

    def on_text(self, state: State, text: str) -> State:
        if len(self.ticked) == MAX_PEOPLE:
            return state.go(replace(self, news=f"At most {MAX_PEOPLE} can play"))
        return Speller(self, taker=self).on_text(state, text)

    def view(self, state: State, now: float) -> View:
        view = super().view(state, now)
        known = self.unseated_names(state)
        selected = self.selected(state)
        choose = "OK"
        if self.index < len(known):
            is_full = len(self.ticked) == MAX_PEOPLE
            choose = "Untick" if selected in self.ticked else "Full" if is_full else "Tick"
        buttons = hints(*view.hints[:2], "Done" if self.misread_finishes else "Back", choose)
        return replace(view, hints=buttons)


class WhoStarts(ListScreen, frozen=True):
    name = "who_starts"
    phase = None
    title = "Who starts?"

    def items(self, state: State) -> list[Item]:
        table = state.game.table
        sides = (Item(table.title(side), partial(_start_with, side)) for side in table.sides)
        return [Item("Draw lots", _draw_lots), *sides]


def _start_with(side: str, state: State) -> State:
    return state.choosing("who starts", state.game.started_by(side))


def _draw_lots(state: State) -> State:
    drawn = seating.shuffled(state.game.table.sides, state.pressed_at)[0]
    return _start_with(drawn, state).go(Draw()).sound(Cue.TICK)


class Draw(Screen, frozen=True):
    """Animates the drawing of lots. The result is chosen and saved before it begins."""

    name = "draw"
    phase = Phase.LOTS
    shown: int = 0  # an index into SHOW_SECONDS

    @property
    def _names_to_come(self) -> int:
        return len(SHOW_SECONDS) - 1 - self.shown

    def showing(self, state: State) -> str:
        """The side on show. They go round in the order of play, and end on the one that starts."""
        order = state.game.table.order_of_play
        return order[-self._names_to_come % len(order)]

    def has_landed(self) -> bool:
        return not self._names_to_come

    def due(self, state: State) -> float:
        return state.arrived + sum(SHOW_SECONDS[: self.shown + 1])

    def on_due(self, state: State, now: float) -> State:
        if self.has_landed():
            return state.back_to_game()
        screen = replace(self, shown=self.shown + 1)
        return state.go(screen).sound(Cue.RECORD if screen.has_landed() else Cue.TICK)

    def view(self, state: State, now: float) -> View:
        name = state.game.table.title(self.showing(state))
        return View(Message("Drawing lots", name, ("starts!" if self.has_landed() else "",)))

"""Choosing the teams, before the first turn of Team Play."""

from __future__ import annotations

from functools import partial

from msgspec.structs import replace

from ekbox.game.table import MIN_PEOPLE, Table
from ekbox.ui.screens.base import Item, ListScreen
from ekbox.ui.screens.seating import is_before_first_turn, with_teams_changed
from ekbox.ui.state import Screen, State
from ekbox.ui.views import View, hints


def may_choose_teams(state: State) -> bool:
    return state.in_game and bool(state.game.table.teams) and is_before_first_turn(state)


class TeamList(ListScreen, frozen=True, kw_only=True):
    """Lists everyone. A press moves a person to the next team, and the list stays open.

    A team may be too small for a moment, as when two people of two pairs change places. So the
    moves are made in a draft, and the game takes the draft whenever every team in it is large
    enough. The game can therefore always be played, even after a power cut. While the draft is
    ahead of the game, the list cannot be left, and MISREAD puts those last moves back.

    The game gives new labels to the people of a changed team. The draft keeps the old ones, so
    that the rows of people with no names stay as they are while the list is open.
    """

    name = "team_list"
    phase = None
    title = "Teams"
    teams: tuple[str, ...]  # all of them, as the draft loses a team that has nobody in it
    draft: Table

    @classmethod
    def at(cls, table: Table, parent: Screen) -> TeamList:
        return cls(parent, teams=table.teams, draft=table)

    def arrangement(self) -> dict[str, tuple[str, ...]]:
        """Each team's members as the list shows them, by their labels in `draft`."""
        return {team: self.draft.members(team) for team in self.teams}

    def selected_person(self) -> str | None:
        """The selected person's label in `draft`, or None on "Done"."""
        people = self.draft.people
        return people[self.index] if self.index < len(people) else None

    def small_teams(self) -> list[str]:
        return [team for team, people in self.arrangement().items() if len(people) < MIN_PEOPLE]

    def corner(self, state: State) -> str:
        return " v ".join(str(len(people)) for people in self.arrangement().values())

    def heading(self, state: State) -> str:
        small = self.small_teams()
        return f"{state.game.table.title(small[0])} needs {MIN_PEOPLE}" if small else self.title

    def items(self, state: State) -> list[Item]:
        draft = self.draft
        items = [
            Item(draft.name(person), partial(self._move, person), self._mark(state, person))
            for person in draft.people
        ]
        return items if self.small_teams() else [*items, Item("Done", State.back_to_game)]

    def _mark(self, state: State, person: str) -> str:
        return state.game.table.title(self.draft.side_of(person))

    def _next_team(self, person: str) -> str:
        place = self.teams.index(self.draft.side_of(person))
        return self.teams[(place + 1) % len(self.teams)]

    def _move(self, person: str, state: State) -> State:
        screen = replace(self, draft=self.draft.with_team(person, self._next_team(person)))
        table = state.game.table
        # Nobody changes seats here, so the draft and the game have their people in one order.
        chosen = dict(zip(table.people, map(screen.draft.side_of, self.draft.people), strict=True))
        is_change = any(table.side_of(each) != team for each, team in chosen.items())
        if is_change and not screen.small_teams():
            state = with_teams_changed(state, "move", chosen)
        return state.go(screen)

    def back(self, state: State) -> State:
        if not self.small_teams():
            return state.back_to_game()
        table = state.game.table
        draft = self.draft
        for person, seated in zip(draft.people, table.people, strict=True):
            draft = draft.with_team(person, table.side_of(seated))
        return state.go(replace(self, draft=draft))

    def view(self, state: State, now: float) -> View:
        view = super().view(state, now)
        leave = "Put back" if self.small_teams() else "Done"
        choose = "Move" if self.selected_person() else "OK"
        return replace(view, hints=hints(*view.hints[:2], leave, choose))

"""Setting up a game: the screens from `home` to the first turn.

There is no game yet to hold the answers, so each step keeps its own, and reaches the earlier ones
through its parent. Going back is then only going to the parent. To survive a power cut, a step
lists all the answers so far in its bookmark, and `resume_setup` gives them again, in order.
"""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, ClassVar

from msgspec.structs import replace

from ekbox.game import seating
from ekbox.game.game import Game
from ekbox.game.table import MAX_PEOPLE, MIN_PEOPLE, TEAM_LABELS, Mode, Table
from ekbox.ui.progress import Bookmark
from ekbox.ui.screens.base import Item, ListScreen, Nested, NumberScreen, opens
from ekbox.ui.screens.box import RulesPages, SoundMenu, power_off_item
from ekbox.ui.screens.seating import WhoIsPlaying
from ekbox.ui.screens.selftest import PatternCheck
from ekbox.ui.screens.this_game import RoundsQuestion
from ekbox.ui.state import Screen, State
from ekbox.ui.views import Body, Choices, Phase, in_lines

WHO = "who:"  # A bookmark of set-up is named by this prefix and the mode.
SAME_PEOPLE = "Same people"
CHOOSE_NAMES = "Choose names"
NO_NAMES = "No names"
ROUTES = (SAME_PEOPLE, CHOOSE_NAMES, NO_NAMES)  # A bookmark stores an index into these.


class Home(ListScreen, frozen=True):
    name = "home"
    phase = Phase.HOME
    taps_for_more = True

    def heading(self, state: State) -> str:
        return "Ek Second · quiet mode" if state.preferences.quiet else "Ek Second"

    def items(self, state: State) -> list[Item]:
        return [
            *(opens(mode.label, WhoList(self, mode=mode)) for mode in Mode),
            opens("Rules", RulesPages(self)),
            opens("Sound", SoundMenu(self)),
            opens("Self-test", PatternCheck()),
            power_off_item(self),
        ]


class SetupStep(Nested, frozen=True, kw_only=True):
    phase: ClassVar[Phase | None] = Phase.HOW_TO_PLAY
    # Only one of a Struct's bases may add fields, and a step also inherits from a list or a number.
    # So each step declares `mode` for itself.
    if TYPE_CHECKING:
        mode: Mode

    def mode_shown(self, state: State) -> Mode:
        return self.mode

    def _after_parent(self, *values: int) -> Bookmark:
        """The parent's bookmark, with this step's answers added."""
        earlier = super().bookmark()
        if isinstance(self.parent, WhoList):
            values = (ROUTES.index(self.parent.route), *values)
        return replace(earlier, values=(*earlier.values, *values))


class WhoList(SetupStep, ListScreen, frozen=True, kw_only=True):
    """Asks how the seats are to be filled: by one of the `ROUTES`."""

    name = "who"
    title = "Who is playing?"
    starts_text = True
    mode: Mode
    route: str = ""  # the item that was chosen, for the bookmarks of later steps
    ticked: tuple[str, ...] = ()  # kept here, so that backing out of "Choose names" loses none

    def routes(self, state: State) -> tuple[str, ...]:
        group = state.last_group
        fewest = seating.fewest_for(_smallest_table(self.mode))
        return ROUTES if group and len(group.people) >= fewest else ROUTES[1:]

    def items(self, state: State) -> list[Item]:
        group = state.last_group
        marks = {SAME_PEOPLE: str(len(group.people))} if group else {}
        return [
            Item(route, partial(self.take, route), marks.get(route, ""))
            for route in self.routes(state)
        ]

    def take(self, route: str, state: State) -> State:
        here = replace(self, route=route, index=self.routes(state).index(route))
        if route == SAME_PEOPLE:
            return _with_names(state, here, None)
        if route == NO_NAMES:
            is_team = self.mode is Mode.TEAM
            return state.go(TeamCount(here) if is_team else PlayerCount(here, mode=self.mode))
        before = Game(self.mode, _smallest_table(self.mode))
        return state.go(ChooseNames(here, mode=self.mode, before=before, ticked=self.ticked))

    def on_text(self, state: State, text: str) -> State:
        """Typing begins the first name."""
        if not text.strip("\b\n "):
            return state
        names = self.take(CHOOSE_NAMES, state).screen
        assert names
        return names.on_text(state, text)

    def unseated_names(self, state: State) -> list[str]:
        group = state.last_group if SAME_PEOPLE in self.routes(state) else None
        return [group.name(person) for person in group.people] if group else []

    def body(self, state: State, now: float, items: list[Item], index: int) -> Body:
        body = super().body(state, now, items, index)
        lines = in_lines(self.unseated_names(state))
        assert isinstance(body, Choices)
        line = lines[state.page_at(now) % len(lines)]
        return replace(body, note=", ".join(line))

    def next_redraw(self, state: State, now: float) -> float:
        return state.next_page_at(now)

    def bookmark(self) -> Bookmark:
        return Bookmark(f"{WHO}{self.mode}", names=self.ticked)


class ChooseNames(SetupStep, WhoIsPlaying, frozen=True, kw_only=True):
    """The list of names in set-up, where there is no game to seat anyone in until "Done"."""

    mode: Mode

    @property
    def misread_finishes(self) -> bool:
        return False

    def seat(self, state: State) -> State:
        return state

    def finish(self, state: State) -> State:
        return _with_names(state, self, self.ticked)

    def back(self, state: State) -> State:
        assert isinstance(self.parent, WhoList)
        return state.go(replace(self.parent, ticked=self.ticked))

    def bookmark(self) -> Bookmark:
        return replace(self._after_parent(), names=self.ticked)


class Question(SetupStep, NumberScreen, frozen=True, kw_only=True):
    def answers(self) -> tuple[int, ...]:
        """The numbers given to the questions so far, ending with this one's."""
        earlier = self.parent.answers() if isinstance(self.parent, Question) else ()
        return (*earlier, self.value)

    def bookmark(self) -> Bookmark:
        return self._after_parent(self.value)


class PlayerCount(Question, frozen=True, kw_only=True):
    name = "players"
    mode: Mode
    value: int = 4

    def allowed(self) -> range:
        return range(MIN_PEOPLE, MAX_PEOPLE + 1)

    def question(self) -> tuple[str, str]:
        return f"{self.mode.label}: how many?", "players"

    def choose(self, state: State) -> State:
        return state.starting(Game(self.mode, Table.of_players(self.value)))


class TeamCount(Question, frozen=True, kw_only=True):
    name = "teams"
    mode: Mode = Mode.TEAM
    value: int = 2

    def allowed(self) -> range:
        return range(2, len(TEAM_LABELS) + 1)

    def question(self) -> tuple[str, str]:
        return "Team Play: how many?", "teams"

    def choose(self, state: State) -> State:
        return state.go(TeamSize(self))


class TeamCountForGroup(TeamCount, frozen=True, kw_only=True):
    """Asks how many teams a known group makes. Their sizes follow, and need not be asked."""

    tables: tuple[Table, ...]  # how they would sit in two teams, and in three if they are enough

    def allowed(self) -> range:
        return range(2, 2 + len(self.tables))

    def choose(self, state: State) -> State:
        return state.go(Rounds.at(self.tables[self.value - 2], self))


class TeamSize(Question, frozen=True, kw_only=True):
    name = "team_size"
    mode: Mode = Mode.TEAM
    value: int = MIN_PEOPLE

    def allowed(self) -> range:
        """Leaves enough people for the teams that are still to be asked about."""
        teams, *sizes = self.answers()
        room = MAX_PEOPLE - sum(sizes[:-1]) - MIN_PEOPLE * (teams - len(sizes))
        return range(MIN_PEOPLE, room + 1)

    def question(self) -> tuple[str, str]:
        return f"How many in team {TEAM_LABELS[len(self.answers()) - 2]}?", "players"

    def choose(self, state: State) -> State:
        teams, *sizes = self.answers()
        is_last = len(sizes) == teams
        return state.go(Rounds.at(Table.of_teams(sizes), self) if is_last else TeamSize(self))

    def continues(self, earlier: Screen) -> bool:
        return isinstance(earlier, TeamSize) and earlier.parent == self.parent


class Rounds(Question, RoundsQuestion, frozen=True, kw_only=True):
    mode: Mode
    table: Table

    @classmethod
    def at(cls, table: Table, parent: Screen) -> Rounds:
        """Starts at enough rounds for everyone to answer."""
        largest = max(len(table.members(team)) for team in table.teams)
        return cls(parent, largest, mode=Mode.TEAM, table=table)

    def choose(self, state: State) -> State:
        return state.starting(Game(self.mode, self.table).with_rounds(self.value))


def _smallest_table(mode: Mode, teams: int = 2) -> Table:
    return Table.of_teams([MIN_PEOPLE] * teams) if mode is Mode.TEAM else Table.of_players(2)


def _with_names(state: State, step: SetupStep, names: tuple[str, ...] | None) -> State:
    """Seats the named people, or the last group if `names` is None, and goes on from there."""
    earlier = state.last_group or Table(())

    def seated(teams: int) -> Table:
        return seating.with_earlier_people(_smallest_table(step.mode, teams), earlier, names)

    if step.mode is not Mode.TEAM:
        return state.starting(Game(step.mode, seated(0)))
    most = min(len(TEAM_LABELS), len(names or earlier.people) // MIN_PEOPLE)
    tables = tuple(map(seated, range(2, most + 1)))
    return state.go(
        TeamCountForGroup(step, value=min(most, len(earlier.teams) or 2), tables=tables)
    )


def resume_setup(state: State, bookmark: Bookmark) -> State:
    """Goes through set-up again with the bookmark's answers, for as long as they still apply."""
    state = state.go(Home())
    values = list(bookmark.values)
    for index, mode in enumerate(Mode):
        if bookmark.screen == f"{WHO}{mode}":
            who = WhoList(Home(index=index), mode=mode, ticked=bookmark.names)
            route = ROUTES[values.pop(0)] if values else ""
            state = who.take(route, state) if route in who.routes(state) else state.go(who)
    if isinstance(state.screen, ChooseNames) and values:
        state = state.screen.finish(state)
    while values and isinstance(screen := state.screen, Question) and values[0] in screen.allowed():
        screen = replace(screen, value=values.pop(0))
        state = screen.choose(state) if values else state.go(screen)
    return state

"""The one list of the people in a game, and all that can be done for each of them."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from ekbox.game import seating
from ekbox.game.game import Game, Stage
from ekbox.game.table import Mode, Seat, Table
from ekbox.game.turn import Turn
from ekbox.ui.screens.base import Confirm, Item, ListScreen, opens
from ekbox.ui.screens.names import NamePicker, SeatNamePicker
from ekbox.ui.screens.results import outcome
from ekbox.ui.screens.seating import (
    WhoIsPlaying,
    WhoStarts,
    is_before_first_turn,
    with_teams_changed,
)
from ekbox.ui.screens.this_game import turn_length_item
from ekbox.ui.state import State
from ekbox.ui.views import TICK


class PlayersMenu(ListScreen, frozen=True):
    name = "players_menu"
    phase = None
    title = "Players"
    starts_text = True
    needs_history = True  # to know whether somebody who is renamed has played before

    def items(self, state: State) -> list[Item]:
        table = state.game.table
        items = self._adding(state)
        items += [
            opens(table.name(seat.label), PlayerMenu(self, person=seat.label), mark=_marks(seat))
            for seat in table.seats
        ]
        items += [opens(table.title(team), self.name_picker(state, team)) for team in table.teams]
        if is_before_first_turn(state):
            items.append(opens("Who starts", WhoStarts(self)))
            items.append(opens("Who is playing", WhoIsPlaying.at(state.game, self)))
            if table.teams:
                items.append(Item("Shuffle teams", _shuffle_teams))
        return items

    def on_text(self, state: State, text: str) -> State:
        """Typing gives a name to whoever is selected. On "Add player", it names the latecomer."""
        place = self.index - len(self._adding(state))
        labels = _labels(state.game.table)
        if place >= len(labels):
            return state
        picker = LatecomerPicker(self) if place < 0 else self.name_picker(state, labels[place])
        return picker.on_text(state, text)

    def name_picker(self, state: State, label: str) -> SeatNamePicker:
        """Afterwards the next row is selected, since a host who names one usually names all."""
        labels = _labels(state.game.table)
        following = len(self._adding(state)) + (labels.index(label) + 1) % len(labels)
        return SeatNamePicker(self, label=label, then=replace(self, index=following))

    def _adding(self, state: State) -> list[Item]:
        """The item "Add player", or nothing if nobody may join."""
        table = state.game.table
        if not table.has_room or state.game.stage in (Stage.EXTRA_TURN_DUE, Stage.DECIDED):
            return []
        return [
            opens("Add player", (LatecomerPicker if table.has_named_people else AddPlayer)(self))
        ]


def _labels(table: Table) -> list[str]:
    return [*(seat.label for seat in table.seats), *table.teams]


def _marks(seat: Seat) -> str:
    if seat.gone:
        return "out" if seat.sits_out else "left"
    marks = (seat.seconds and f"{seat.seconds} s", not seat.reads and "no reading", seat.team)
    return ", ".join(mark for mark in marks if mark)


class PlayerMenu(ListScreen, frozen=True, kw_only=True):
    name = "player"
    phase = None
    title = "Players"
    person: str

    def note(self, state: State) -> str:
        return state.name(self.person)

    def items(self, state: State) -> list[Item]:
        return list(self._items(state))

    def _items(self, state: State) -> Iterator[Item]:
        game = state.game
        person = self.person
        table = game.table
        seat = game.table.seat(person)
        is_undecided = game.stage is not Stage.DECIDED
        if person in game.may_return:
            yield Item("Back in", partial(_change_table, "back in", table.rejoined(person)))
        if is_undecided and person in table.may_leave:
            yield Item("Sit out", partial(self._leave, sits_out=True))
        assert isinstance(self.parent, PlayersMenu)
        yield opens("Rename", replace(self.parent.name_picker(state, person), parent=self))
        if not seat.gone:
            if game.mode is not Mode.CASUAL:
                yield turn_length_item(self, state, person)
            changed = table.with_reading(person, reads=not seat.reads)
            mark = "" if seat.reads else TICK
            yield Item("Does not read", partial(_change_table, "reading", changed), mark)
            if (move := MoveTo(self, person=person)).items(state):
                yield opens("Move", move)
        if is_undecided and (person in table.may_leave or seat.sits_out):
            yield Item("Remove player", partial(self._leave, sits_out=False))

    def _leave(self, state: State, *, sits_out: bool) -> State:
        """Takes the person out. If that would end the game, it asks first.

        Undo could bring them back, but by then the room would have heard who won.
        """
        table = state.game.table.without(self.person, sits_out=sits_out)
        leave = partial(_change_table, "sit-out" if sits_out else "removal", table)
        after = leave(state)
        if not after.winners and after.game.is_played_out == state.game.is_played_out:
            return after
        question = f"{'Sit out' if sits_out else 'Remove'}? That ends the game"
        return state.go(Confirm(self, question=question, detail=outcome(after.game), action=leave))


class LatecomerPicker(NamePicker, frozen=True, kw_only=True):
    title = "Who has come?"

    def is_free(self, state: State, name: str) -> bool:
        table = state.game.table
        return table.may_name_a_person(name) and table.is_free(name, label="")

    def known(self, state: State) -> list[str]:
        return [name for name in state.known_names if self.is_free(state, name)]

    def items(self, state: State) -> list[Item]:
        return [*super().items(state), opens("No name", AddPlayer(self))]

    def give(self, name: str, state: State) -> State:
        return state.remembering(name).go(AddPlayer(self, newcomer=name))


class AddPlayer(ListScreen, frozen=True, kw_only=True):
    name = "add_player"
    phase = None
    starts_text = True  # or the letters of a name that is typed ahead would act as buttons
    newcomer: str | None = None

    def heading(self, state: State) -> str:
        return "Joins which team?" if state.game.table.teams else "Sits where?"

    def items(self, state: State) -> list[Item]:
        table = state.game.table
        teams = [(table.title(team), table.members(team)[-1]) for team in table.teams]
        return [
            Item(
                label,
                partial(_change_table, "new player", table.joined(after=after, name=self.newcomer)),
            )
            for label, after in teams or _places(table, table.people)
        ]


class MoveTo(ListScreen, frozen=True, kw_only=True):
    """Offers the other seats. Before the first turn, it also offers other teams and swaps."""

    name = "move_to"
    phase = None
    person: str

    def heading(self, state: State) -> str:
        return f"Move {state.name(self.person)} to"

    def items(self, state: State) -> list[Item]:
        table = state.game.table
        person = self.person
        items = list(self._to_other_teams(table)) if is_before_first_turn(state) else []
        for label, after in _places(table, tuple(each for each in table.people if each != person)):
            if (moved := table.moved(person, after=after)).people != table.people:
                items.append(Item(label, partial(_change_table, "move", moved)))
        return items

    def _to_other_teams(self, table: Table) -> Iterator[Item]:
        person = self.person
        own = table.side_of(self.person)
        others = [team for team in table.teams if team != own]
        for team in others if person in table.may_leave else ():
            yield Item(table.title(team), partial(_change_teams, "move", {person: team}))
        for team in others:
            for rival in table.members(team):
                swap = partial(_change_teams, "move", {person: team, rival: own})
                yield Item(f"Swap with {table.name(rival)}", swap)


def _places(table: Table, people: tuple[str, ...]) -> list[tuple[str, str | None]]:
    """The places where one more could sit, as (the item's label, the person on their left).

    The place after the last person is offered first, since most latecomers sit there.
    """
    *others, last = ((f"After {table.name(person)}", person) for person in people)
    return [last, (f"Before {table.name(people[0])}", None), *others]


def _change_teams(label: str, team_by_person: dict[str, str], state: State) -> State:
    return with_teams_changed(state, label, team_by_person).back_to_game()


def _shuffle_teams(state: State) -> State:
    teams = seating.shuffled_teams(state.game.table, state.pressed_at)
    return _change_teams("shuffle", teams, state)


def _change_table(label: str, table: Table, state: State) -> State:
    """Makes a change to the table that leaves everyone's label as it is."""
    game = state.game.with_table(table)
    state = state.undoable(label)
    if state.live_turn and not state.live_turn.remaining:
        # A turn whose time is up is recorded as it was played, whoever has left since.
        return replace(state, current_game=game).back_to_game()
    reader = state.chosen_reader
    if reader and state.game.table.can_read(reader) and not table.can_read(reader):
        state = replace(state, chosen_reader=None)
    state = state.with_game(game)
    if live_turn := state.live_turn:
        state = state.with_live_turn(
            replace(live_turn, turn=_with_roles_filled(live_turn.turn, game))
        )
    return state.back_to_game()


def _with_roles_filled(turn: Turn, game: Game) -> Turn:
    """Replaces a paused turn's reader or checker, if they have left or no longer read."""
    table = game.table
    reader = table.readers_for(turn.answerer)[0]
    if turn.reader != reader and not table.can_read(turn.reader):
        return turn.handed_to(reader, game.checker_for(turn.answerer, reader))
    if not table.teams and turn.checker and table.can_read(turn.checker):
        return turn
    return replace(turn, checker=game.checker_for(turn.answerer, turn.reader))

"""The state, which is all that the box knows at one moment, and the screens that change it.

Both are immutable. The state holds its screen, and a screen answers a press with the next state.
The methods of `State` are the changes that screens share, and each returns a new state, so that
they chain: `state.undoable("replay").dropping_live_turn().back_to_game()`.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Collection, Mapping
from enum import Enum, auto
from math import inf
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from ekbox.game.deck import Deck
from ekbox.game.game import Game
from ekbox.game.history import (
    Bests,
    Correction,
    DeleteGame,
    History,
    NewSeason,
    OpenGame,
    Rename,
    RestoreGame,
    Unsaved,
)
from ekbox.game.names import distinct, identity, same_name
from ekbox.game.table import MAX_PEOPLE, Mode, Table
from ekbox.game.turn import LiveTurn, Turn
from ekbox.terms import Button, Cue
from ekbox.ui.buttons import Press
from ekbox.ui.checkup import Checkup
from ekbox.ui.progress import Bookmark, Progress
from ekbox.ui.views import PAGE_SECONDS, Phase, View, next_step, steps_since

UNDO_STEPS = 100
# The phases in which a scoring press may come at any moment.
SCORING_PHASES = (Phase.READY, Phase.CASUAL, Phase.RUNNING, Phase.PAUSED, Phase.COUNTDOWN)
TIMED_PHASES = (Phase.RUNNING, Phase.COUNTDOWN, Phase.TIME_UP)


class Event(Enum):
    """Why a screen has ended. `flow.py` says which one follows."""

    DONE = auto()
    START = auto()
    PAUSE = auto()
    RESUME = auto()
    ALARM = auto()
    SCORES = auto()


class Defaults(Struct, frozen=True):
    """The config file's settings for play."""

    turn_seconds: int
    deck_cards: int
    names: tuple[str, ...]
    volume: int


class Step(Struct, frozen=True):
    """Something that the host did, and how things stood before it. `undo.py` goes back there."""

    label: str  # as it reads after "Undone:"
    before: Progress
    deck_used: int | None


class State(Progress, frozen=True, kw_only=True):
    """The `Progress` that is saved, and all that lasts only while the box is on."""

    defaults: Defaults
    leaves_backup: bool = False  # whether the system writes one to the card at "Power off"
    unsaved: Unsaved | None = None  # what a power-off would lose, while the box is not saving
    screen: Screen | None = None  # None once it has ended, until the controller opens the next
    ended_by: Event = Event.DONE
    arrived: float = 0.0  # when the screen appeared
    bests: Bests | None = None  # of the games before this one, once they have been read
    history: History | None = None  # read from the store only while something shows it
    pressed_at: float = 0.0  # the latest press, which seeds any draw that it asks for
    steps: tuple[Step, ...] = ()  # what Undo can take back, latest last
    last_serial: int = 0  # the highest `game_serial` so far, as Undo goes back to lower ones
    # The prompts that were used before the next game. It is None while the open game is the one
    # that uses the table's deck, and so keeps the count itself.
    deck_used: int | None = 0
    is_drum_roll: bool = False  # the game is decided, but the winner is not yet named
    reveal_at: float = -inf  # when the drum roll ends
    checkup: Checkup = Checkup()
    cues: tuple[Cue, ...] = ()  # the sounds to begin, until the daemon takes them

    @property
    def game(self) -> Game:
        assert self.current_game is not None, "this screen belongs to a game"
        return self.current_game

    @property
    def playing(self) -> LiveTurn:
        """The turn in progress, for a screen that is open only during one."""
        assert self.live_turn is not None, "this screen belongs to a turn"
        return self.live_turn

    @property
    def in_game(self) -> bool:
        return self.current_game is not None and not self.current_game.closed

    @property
    def is_reopened(self) -> bool:
        return bool(self.reopened_as)

    @property
    def deck(self) -> Deck:
        return Deck(self.defaults.deck_cards, self.game.prompts_used)

    @property
    def volume(self) -> int:
        return self.defaults.volume if self.preferences.volume is None else self.preferences.volume

    @property
    def winners(self) -> tuple[str, ...]:
        """The winners to announce. A turn that is still under review is recorded first."""
        return self.game.winners if self.in_game and not self.live_turn else ()

    @property
    def turn_due(self) -> Turn:
        """The next turn, with the answerer and the reader that a team has chosen for it."""
        turn = self.game.next_turn(self.declined)
        if self.chosen_reader and self.chosen_reader in self.teammates_of(turn):
            return replace(turn, reader=self.chosen_reader)
        return turn

    def teammates_of(self, turn: Turn) -> tuple[str, ...]:
        return tuple(each for each in self.game.table.members(turn.side) if each != turn.answerer)

    @property
    def known_names(self) -> tuple[str, ...]:
        return distinct((*self.defaults.names, *self.preferences.names))

    @property
    def everyone_known(self) -> list[str]:
        """The people in the history and on the lists of names, in alphabetical order."""
        played = self.history.people if self.history else ()
        return sorted(distinct((*played, *self.known_names)), key=identity)

    def seconds_of(self, person: str) -> int:
        return self.game.table.seconds_of(person) or self.defaults.turn_seconds

    def name(self, label: str) -> str:
        return self.game.table.name(label)

    def page_at(self, now: float) -> int:
        """How many pages have turned, on a screen where they turn by themselves."""
        return steps_since(self.arrived, now, PAGE_SECONDS)

    def next_page_at(self, now: float) -> float:
        return next_step(self.arrived, now, PAGE_SECONDS)

    def go(self, screen: Screen | None) -> State:
        """Opens a screen, or with None, the one that the game calls for."""
        return replace(self, screen=screen)

    def leaving(self, event: Event) -> State:
        """Ends the screen, for `flow.py` to say which follows."""
        return replace(self, screen=None, ended_by=event)

    def back_to_game(self) -> State:
        return self.leaving(Event.DONE)

    def sound(self, cue: Cue) -> State:
        return replace(self, cues=(*self.cues, cue))

    def revealing_winner(self, now: float) -> State:
        return replace(self, is_drum_roll=False, reveal_at=now).sound(Cue.WINNER)

    def step(self, label: str) -> Step:
        """A step that leads back to this state."""
        return Step(label, Progress(**self._without_closed_game().progress()), self.deck_used)

    def undoable(self, label: str) -> State:
        """Notes how things stand, so that Undo can take back the change that follows."""
        return replace(self, steps=(*self.steps, self.step(label))[-UNDO_STEPS:])

    def choosing(self, label: str, game: Game) -> State:
        """Makes one of the table's choices as a step for Undo, and returns to the game."""
        return self.undoable(label).with_game(game).back_to_game()

    def remembering(self, name: str) -> State:
        """Keeps a name to offer in later games, unless the config file offers it already."""
        if any(same_name(name, known) for known in self.defaults.names):
            return self
        return replace(self, preferences=self.preferences.remembering(name))

    def correcting(self, correction: Rename | DeleteGame | RestoreGame | NewSeason) -> State:
        """Asks the store to correct the history, and corrects what the box holds likewise."""
        if isinstance(correction, Rename) and correction.new is None:
            state = replace(self, steps=())  # Undo must not bring a forgotten name back
        else:
            state = self.undoable(self._label_of(correction))
        if self.history and correction == DeleteGame(self.history.current_id or 0):
            state = state._leaving_game()
        state = state._asking_store(correction)
        return state._renaming(correction) if isinstance(correction, Rename) else state

    def _label_of(self, correction: Rename | DeleteGame | RestoreGame | NewSeason) -> str:
        if isinstance(correction, Rename):
            is_merge = self.history and correction.joins(self.history.people)
            return "merge" if is_merge else "rename"
        labels = {DeleteGame: "deletion", RestoreGame: "restore", NewSeason: "new season"}
        return labels[type(correction)]

    def _asking_store(self, correction: Correction) -> State:
        corrections = (*self.corrections, correction)
        return replace(self._without_closed_game(), corrections=corrections, history=None)

    def _renaming(self, rename: Rename) -> State:
        game = self.current_game
        names = distinct(filter(None, map(rename.of, self.preferences.names)))
        state = replace(
            self,
            current_game=game and replace(game, table=rename.at(game.table)),
            earlier_group=self.earlier_group and rename.in_group(self.earlier_group),
            preferences=replace(self.preferences, names=names),
        )
        return state.remembering(rename.new) if rename.new else state

    def with_declined(self, count: int, reader: str | None = None) -> State:
        """Passes the turn that is due over this many teammates, with the reader chosen for it."""
        return replace(self, declined=count, chosen_reader=reader)

    def with_tie_announced(self, tied: tuple[str, ...]) -> State:
        return replace(self, announced_tie=tied)

    def with_live_turn(self, live_turn: LiveTurn) -> State:
        return replace(self, live_turn=live_turn)

    @property
    def _latest_named_table(self) -> Table | None:
        """The group that "Same people" will offer once this game has been left."""
        game = self.current_game
        if game and game.table.has_named_people and not (game.called_off or self.is_reopened):
            return game.table
        return self.earlier_group

    def _without_closed_game(self) -> State:
        """Lets go of a game that was put away, of which only its group is still of use."""
        if self.in_game:
            return self
        group = self._latest_named_table
        return replace(self, current_game=None, earlier_group=group, reopened_as="")

    @property
    def last_group(self) -> Table | None:
        """Whom "Same people" would seat."""
        if not (table := self.earlier_group if self.in_game else self._latest_named_table):
            return None
        table = table.cleared()
        return table.rejoined(*table.sitting_out[: MAX_PEOPLE - len(table.people)])

    @property
    def _prompts_before_next_game(self) -> int:
        if self.deck_used is not None:
            return self.deck_used
        return self.game.prompts_used + (self.live_turn.cards if self.live_turn else 0)

    def _leaving_game(self) -> State:
        """Goes to `home` with only what outlasts a game. A deck that is used up is shuffled."""
        deck = Deck(self.defaults.deck_cards, self._prompts_before_next_game)
        return State(
            defaults=self.defaults,
            leaves_backup=self.leaves_backup,
            unsaved=self.unsaved,
            preferences=self.preferences,
            corrections=self.corrections,
            steps=self.steps,
            game_serial=self.last_serial + 1,
            last_serial=self.last_serial + 1,
            earlier_group=self._latest_named_table,
            deck_used=0 if deck.is_used_up else deck.used,
        )

    def starting(self, game: Game | None, label: str = "set-up") -> State:
        """Opens a new game, which goes on from the same place in the deck, or else `home`."""
        state = self.undoable(label)._leaving_game()
        if not game:
            return state
        game = game.with_prompts_used(state._prompts_before_next_game)
        return replace(state, current_game=game, deck_used=None)

    def opening(self, opened: OpenGame) -> State:
        """Goes on with a stored game from where it stopped."""
        game = replace(opened.game, closed=False)
        state = self._leaving_game()._asking_store(replace(opened, game=game))
        return replace(state, current_game=game, live_turn=opened.live_turn, deck_used=None)

    def reopening(self, opened: OpenGame, title: str) -> State:
        """Opens a past game to be corrected, which leaves the deck and "Same people" alone.

        A finished game is left as it was on the night, by "New game" or "End game". It has no
        steps, so that Undo goes back into it. An unfinished one could only be played out or
        discarded, so there Undo takes back the opening.
        """
        is_finished = opened.game.winners or opened.game.closed
        state = replace(self, steps=()) if is_finished else self.undoable("opening the game")
        deck_used = self._leaving_game().deck_used
        return replace(state.opening(opened), deck_used=deck_used, reopened_as=title)

    def with_game(self, game: Game) -> State:
        """Changes the game. The turn that is due or under way stays, if it can still be played."""
        state = replace(self, current_game=game)
        if self.declined:  # whoever the team swapped in still answers
            state = replace(state, declined=game.declines_before(self.turn_due.answerer))
        turn = self.live_turn.turn if self.live_turn else None
        if turn and self.game.can_record(turn) and not game.can_record(turn):
            return state.dropping_live_turn()
        return state

    def dropping_live_turn(self) -> State:
        """Forgets the turn in progress, but not that its cards have left the deck."""
        used = self.game.prompts_used + self.playing.cards
        return replace(self, current_game=self.game.with_prompts_used(used), live_turn=None)

    def closing_game(self, label: str, *, is_called_off: bool = False) -> State:
        """Puts the game away with no result. One that is called off is not kept at all."""
        return replace(
            self.undoable(label),
            current_game=replace(self.game, closed=True, called_off=is_called_off),
            deck_used=self._prompts_before_next_game,
            live_turn=None,
            fix=None,
        ).back_to_game()


class Screen(Struct, frozen=True):
    """One thing that the host sees, and what the buttons do there.

    A screen is a value. Its fields are what only it needs to remember, such as a page, and it
    changes them by going to a changed copy of itself. It reads no clock and no file: the
    controller passes in the state and the time, and takes the state that is returned. Only `name`,
    `phase` and `view` must be given. This is a whole screen, which counts taps of CORRECT:

        class Tally(Screen, frozen=True):
            name = "tally"
            phase = None
            count: int = 0

            def on_press(self, state: State, press: Press) -> State:
                if press.button is Button.CORRECT:
                    return state.go(Tally(self.count + 1)).sound(Cue.TICK)
                return state.back_to_game()

            def view(self, state: State, now: float) -> View:
                return View(Number("Tally", self.count, "taps"), hints("+1", "", "", "Done"))

    Another screen opens it with `state.go(Tally())`. To change the game, go through
    `state.choosing` or `state.undoable`, and Undo then works with no more code. Most screens are a
    list, a number or a question, for which `screens/base.py` has classes to build on.
    """

    name: ClassVar[str]  # as scripts see it
    # What the room is shown. It is None for a menu, behind which the room still sees the game.
    phase: ClassVar[Phase | None]

    taps_for_more: ClassVar[bool] = False  # a tap of MISREAD opens More
    holds_for_more: ClassVar[bool] = False  # a hold of NEXT opens More
    guards_next: ClassVar[bool] = False  # a NEXT that comes right after arriving is ignored
    repeats: ClassVar[Collection[Button]] = ()  # these tap again and again while they are held
    needs_history: ClassVar[bool] = False  # `state.history` is read for it and those that it opens
    takes_text: ClassVar[bool] = False  # every key of a laptop is text here, and none is a button
    starts_text: ClassVar[bool] = False  # a letter on a laptop begins a name
    is_self_test: ClassVar[bool] = False  # the daemon keeps `state.checkup` up to date for it
    powers_off: ClassVar[bool] = False  # the daemon shuts the Pi down when this screen opens

    # Drawing.

    @abstractmethod
    def view(self, state: State, now: float) -> View:
        """What to show. It may be called at any time. The controller adds More and Undo."""

    def next_redraw(self, state: State, now: float) -> float:
        """When the view will next differ if nothing is pressed, as a clock's or a page's does."""
        return inf

    # Presses and time. Each `on_` method returns the next state.

    def on_press(self, state: State, press: Press) -> State:
        """Called for a tap: as the button goes down, or as it comes up if it also has a hold."""
        return state

    def holds(self, state: State) -> Mapping[Button, str]:
        """The buttons that have a hold here besides More and Undo, with the words on its bar."""
        return {}

    def on_hold(self, state: State, press: Press) -> State:
        """Called once when a button from `holds` has been held long enough."""
        return state

    def on_text(self, state: State, text: str) -> State:
        """Called with each character that is typed on a laptop."""
        return state

    def due(self, state: State) -> float:
        """When `on_due` is to be called. It is asked again after every change."""
        return inf

    def on_due(self, state: State, now: float) -> State:
        """Called at the time from `due`. It must end the screen, or make `due` later."""
        return state

    def after_undo(self, state: State, now: float) -> State:
        """Called with the state that Undo has gone back to, to say which screen shows it."""
        return state.back_to_game()

    # Arriving, and coming back after a power cut.

    @classmethod
    def opened(cls, state: State, earlier: Screen, now: float) -> Screen:
        """Makes the screen when `flow.FOLLOWS` has it follow `earlier`."""
        return cls()

    def continues(self, earlier: Screen) -> bool:
        """Whether this is the same visit as `earlier`, so that a press begun there still counts."""
        return type(earlier) is type(self)

    def bookmark(self) -> Bookmark:
        """What to save with the game, if the game alone would not lead back to this screen."""
        return Bookmark()

    # What scripts, the TV and the daemon ask.

    def selected(self, state: State) -> str | int | None:
        """The label or the number that NEXT would choose."""
        return None

    def remaining(self, state: State, now: float) -> float | None:
        """The seconds left in the turn, or None if no clock is on show."""
        return (state.live_turn.remaining or None) if state.live_turn and not state.fix else None

    def mode_shown(self, state: State) -> Mode | None:
        """The mode that the room is taught, if this screen's phase is HOW_TO_PLAY."""
        return state.game.mode if state.in_game else None

    def game_on_show(self, state: State) -> int | None:
        """The number of the past game that the screen is about, if any."""
        return None

    def volume(self, state: State) -> int:
        """The volume to play at, which a screen may change to let it be tried."""
        return state.volume

    @property
    def is_using_history(self) -> bool:
        """Whether this screen, or one that it was opened from, `needs_history`."""
        return self.needs_history

    # What follows from the phase. A screen overrides these only where it is an exception.

    @property
    def has_undo(self) -> bool:
        """Whether a hold of MISREAD is Undo, as it is everywhere but in set-up and the menus."""
        return self.phase not in (None, Phase.HOW_TO_PLAY)

    @property
    def runs_clock(self) -> bool:
        return self.phase is Phase.RUNNING

    @property
    def expects_scoring(self) -> bool:
        """Whether a turn is running or is a press away, so that the speaker is kept awake."""
        return self.phase in SCORING_PHASES

    @property
    def may_dim(self) -> bool:
        return self.phase not in TIMED_PHASES

    @property
    def may_sleep(self) -> bool:
        """Whether the panel may go dark. The press that wakes it is lost, so not during play."""
        return self.may_dim and self.phase not in (Phase.PAUSED, Phase.CASUAL)

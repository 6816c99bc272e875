"""The state, which is all that the box knows at one moment, and the screens that change it.

Both are immutable. The state holds its screen, and a screen answers a press with the next state.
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
from ekbox.game.history import Bests, Correction, History, OpenGame, Rename
from ekbox.game.names import composed, identity
from ekbox.game.table import MAX_PEOPLE, Mode, Table
from ekbox.game.turn import LiveTurn, Turn
from ekbox.terms import Button, Cue
from ekbox.ui.buttons import Press
from ekbox.ui.checkup import Checkup
from ekbox.ui.progress import Bookmark, Fix, Progress
from ekbox.ui.views import PAGE_SECONDS, Phase, View, next_step, steps_since

UNDO_STEPS = 100
NEAR_A_SCORE = (Phase.READY, Phase.CASUAL, Phase.RUNNING, Phase.PAUSED, Phase.COUNTDOWN)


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
    """Something that the host did, and the game as it was before."""

    deed: str  # as it reads after "Undone:"
    game: Game
    live_turn: LiveTurn | None
    offer: int
    chosen_reader: str | None
    announced_tie: tuple[str, ...]
    fix: Fix | None = None


class State(Progress, frozen=True, kw_only=True):
    defaults: Defaults
    leaves_backup: bool = False  # the system writes one to the card at "Power off"
    screen: Screen | None = None  # None once it has ended, until the controller opens the next
    ended_by: Event = Event.DONE
    arrived: float = 0.0
    bests: Bests | None = None  # of the games before this one, once they have been read
    history: History | None = None  # read from the store only while something shows it
    pressed_at: float = 0.0  # the latest press, which seeds any draw that it asks for
    steps: tuple[Step, ...] = ()  # what Undo can take back, latest last
    reveal_at: float = -inf  # when the drum roll before the winner's name ends
    checkup: Checkup = Checkup()
    cues: tuple[Cue, ...] = ()

    @property
    def game(self) -> Game:
        assert self.current_game is not None, "this screen belongs to a game"
        return self.current_game

    @property
    def playing(self) -> LiveTurn:
        assert self.live_turn is not None, "this screen belongs to a turn"
        return self.live_turn

    @property
    def in_game(self) -> bool:
        return self.current_game is not None and not self.current_game.closed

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
        turn = self.game.next_turn(self.offer)
        if self.chosen_reader and self.chosen_reader in self.teammates_of(turn):
            return replace(turn, reader=self.chosen_reader)
        return turn

    def teammates_of(self, turn: Turn) -> tuple[str, ...]:
        return tuple(each for each in self.game.table.members(turn.side) if each != turn.answerer)

    @property
    def known_names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(map(composed, (*self.defaults.names, *self.preferences.names))))

    @property
    def everyone_known(self) -> list[str]:
        """The people in the history and on the lists of names, in alphabetical order."""
        played = self.history.people if self.history else ()
        known = {identity(name): name for name in (*self.known_names, *played)}
        return [known[key] for key in sorted(known)]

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
        return replace(self, screen=None, ended_by=event)

    def back_to_game(self) -> State:
        return self.leaving(Event.DONE)

    def sound(self, cue: Cue) -> State:
        return replace(self, cues=(*self.cues, cue))

    def step(self, deed: str) -> Step:
        choices = self.offer, self.chosen_reader, self.announced_tie
        return Step(deed, self.game, self.live_turn, *choices)

    def undoable(self, deed: str) -> State:
        """Notes the game as it is, so that Undo can take back the change that follows."""
        return replace(self, steps=(*self.steps, self.step(deed))[-UNDO_STEPS:])

    def choosing(self, deed: str, game: Game) -> State:
        """Makes one of the table's choices, and returns to the game."""
        return self.undoable(deed).with_game(game).back_to_game()

    def remembering(self, name: str) -> State:
        if name in map(composed, self.defaults.names):
            return self
        return replace(self, preferences=self.preferences.remembering(name))

    def correcting(self, correction: Correction) -> State:
        """Asks the store for a correction, and makes it in what the box has in hand."""
        corrections = (*self.corrections, correction)
        # The steps go, or Undo could bring an old name back.
        state = replace(self, corrections=corrections, history=None, steps=())
        if not self.in_game:  # a game that was put away is now only the last group
            state = replace(state, current_game=None, earlier_group=self._latest_named_table)
        if not isinstance(correction, Rename):
            return state
        game = state.current_game
        names = dict.fromkeys(filter(None, map(correction.of, self.preferences.names)))
        state = replace(
            state,
            current_game=game and replace(game, table=correction.at(game.table)),
            earlier_group=state.earlier_group and correction.in_group(state.earlier_group),
            preferences=replace(self.preferences, names=tuple(names)),
        )
        return state.remembering(correction.new) if correction.new else state

    def offering(self, offer: int) -> State:
        """Offers the turn to another teammate, and forgets the reader chosen for the last one."""
        return replace(self, offer=offer, chosen_reader=None)

    def with_tie_announced(self, tied: tuple[str, ...]) -> State:
        return replace(self, announced_tie=tied)

    def with_live_turn(self, live_turn: LiveTurn) -> State:
        return replace(self, live_turn=live_turn)

    @property
    def _latest_named_table(self) -> Table | None:
        game = self.current_game
        has_names = game and game.table.has_named_people and not game.called_off
        return game.table if game and has_names else self.earlier_group

    @property
    def last_group(self) -> Table | None:
        """Whom "Same people" would seat."""
        if not (table := self.earlier_group if self.in_game else self._latest_named_table):
            return None
        table = table.cleared()
        return table.rejoined(*table.sitting_out[: MAX_PEOPLE - len(table.people)])

    def starting(self, game: Game | None) -> State:
        """Opens a new game, or `home`. The deck goes on from where it is, unless it is spent."""
        used = self.game.prompts_used if self.in_game else self.deck_used
        used = 0 if Deck(self.defaults.deck_cards, used).is_spent else used
        return State(
            leaves_backup=self.leaves_backup,
            defaults=self.defaults,
            corrections=self.corrections,
            current_game=game and game.with_prompts_used(used),
            deck_used=used,
            game_serial=self.game_serial + 1,
            preferences=self.preferences,
            earlier_group=self._latest_named_table,
        )

    def opening(self, opened: OpenGame) -> State:
        """Goes on with a stored game from where it stopped."""
        game = replace(opened.game, closed=False)
        state = self.starting(None).correcting(replace(opened, game=game))
        return replace(state, current_game=game, live_turn=opened.live_turn)

    def with_game(self, game: Game) -> State:
        """Change the game, and drop a turn in progress if that takes its place away."""
        state = replace(self, current_game=game)
        turn = self.live_turn.turn if self.live_turn else None
        if turn and self.game.can_record(turn) and not game.can_record(turn):
            return state.dropping_live_turn()
        return state

    def dropping_live_turn(self) -> State:
        used = self.game.prompts_used + self.playing.cards
        return replace(self, current_game=self.game.with_prompts_used(used), live_turn=None)

    def calling_game_off(self) -> State:
        return replace(self, current_game=replace(self.game, called_off=True)).closing_game()

    def closing_game(self) -> State:
        used = self.game.prompts_used + (self.live_turn.cards if self.live_turn else 0)
        closed = replace(self.game, closed=True)
        state = replace(self, current_game=closed, deck_used=used, live_turn=None, fix=None)
        return state.back_to_game()


class Screen(Struct, frozen=True):
    name: ClassVar[str]
    phase: ClassVar[Phase | None]  # None for a menu, behind which the room still sees the game
    taps_for_more: ClassVar[bool] = False  # a tap of MISREAD opens More
    holds_for_more: ClassVar[bool] = False  # a hold of NEXT does
    has_undo: ClassVar[bool] = False  # on a hold of MISREAD
    repeats: ClassVar[Collection[Button]] = ()  # those that act again while they are held
    guards_next: ClassVar[bool] = False  # a NEXT that comes right after arriving is a slip
    may_dim: ClassVar[bool] = True
    may_sleep: ClassVar[bool] = True
    needs_checkup: ClassVar[bool] = False
    needs_history: ClassVar[bool] = False  # and so do the screens that it opens
    takes_text: ClassVar[bool] = False
    starts_text: ClassVar[bool] = False  # a letter from a keyboard opens `spell`
    powers_off: ClassVar[bool] = False

    @classmethod
    def opened(cls, state: State, earlier: Screen, now: float) -> Screen:
        """The screen as it follows `earlier` in the flow."""
        return cls()

    @abstractmethod
    def view(self, state: State, now: float) -> View: ...

    @property
    def runs_clock(self) -> bool:
        return self.phase is Phase.RUNNING

    @property
    def expects_scoring(self) -> bool:
        """Whether a turn is running, or is a press away."""
        return self.phase in NEAR_A_SCORE

    @property
    def is_using_history(self) -> bool:
        return self.needs_history

    def on_press(self, state: State, press: Press) -> State:
        return state

    def holds(self, state: State) -> Mapping[Button, str]:
        """The buttons that have a hold here, besides More and Undo, and what each does."""
        return {}

    def on_hold(self, state: State, press: Press) -> State:
        return state

    def after_undo(self, state: State) -> State:
        return state.back_to_game()

    def on_text(self, state: State, text: str) -> State:
        return state

    def due(self, state: State) -> float:
        """When `on_due` is to be called."""
        return inf

    def on_due(self, state: State, now: float) -> State:
        return state

    def next_redraw(self, state: State, now: float) -> float:
        return inf

    def continues(self, earlier: Screen) -> bool:
        """Whether a press that began on `earlier` still belongs here."""
        return type(earlier) is type(self)

    def mode_shown(self, state: State) -> Mode | None:
        """The mode that the room is taught, if this screen's phase is HOW_TO_PLAY."""
        return state.game.mode if state.in_game else None

    def bookmark(self) -> Bookmark:
        return Bookmark()

    def selected(self, state: State) -> str | int | None:
        return None

    def game_on_show(self, state: State) -> int | None:
        """The number of the past game that the screen is about, if any."""
        return None

    def volume(self, state: State) -> int:
        return state.volume

    def remaining(self, state: State, now: float) -> float | None:
        return (state.live_turn.remaining or None) if state.live_turn and not state.fix else None

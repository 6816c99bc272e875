"""The champions, the past games and the people, and corrections to them."""

from collections.abc import Iterable
from functools import partial
from math import ceil

from msgspec.structs import replace

from ekbox.game.history import (
    DeleteGame,
    History,
    NewSeason,
    OpenGame,
    PastGame,
    Rename,
    RestoreGame,
)
from ekbox.game.table import Mode
from ekbox.terms import Button
from ekbox.ui.buttons import Press
from ekbox.ui.screens.base import STEP, Confirm, Item, ListScreen, Nested, labels, opens
from ekbox.ui.screens.names import PersonNamePicker, config_reminder
from ekbox.ui.state import Screen, State
from ekbox.ui.views import (
    DOWN,
    LEFT,
    PAGE,
    RIGHT,
    UP,
    Board,
    Body,
    Columns,
    Message,
    Row,
    View,
    hints,
    in_lines,
    numbered_stand_ins,
)
from ekbox.wording import signed

CHAMPIONS_A_PAGE = 3
NOTE_LETTERS = 28
READING = "One moment"
NONE_YET = ("None yet. Give the players", "names, and finish a game.")


class Champions(Nested, frozen=True):
    name = "champions"
    phase = None
    needs_history = True
    page: int = 0

    def on_press(self, state: State, press: Press) -> State:
        if press.button in STEP:
            return state.go(replace(self, page=self.page + STEP[press.button]))
        return self.back(state) if press.button is Button.MISREAD else state.back_to_game()

    def _pages(self, state: State) -> int:
        return ceil(len(state.history.champions) / CHAMPIONS_A_PAGE) if state.history else 0

    def first_row(self, state: State) -> int:
        """The place among the champions at which this page begins, from 0."""
        return self.page % (self._pages(state) or 1) * CHAMPIONS_A_PAGE

    def view(self, state: State, now: float) -> View:
        history = state.history
        pages = self._pages(state)
        buttons = hints(*((DOWN, UP) if pages > 1 else ("", "")), "Back", "Done")
        if not (history and pages):
            return View(Message("Champions", lines=NONE_YET if history else (READING,)), buttons)
        rows = tuple(
            (c.name, str(c.wins), str(c.games), "" if c.best_turn is None else signed(c.best_turn))
            for c in history.champions[self.first_row(state) :][:CHAMPIONS_A_PAGE]
        )
        title = "Champions" if history.season == 1 else f"Season {history.season}"
        body = Columns((title, "Won", "Played", "Best"), rows, self.page % pages, pages)
        names = (champion.name for champion in history.champions)
        return View(body, buttons, stand_ins=numbered_stand_ins(names))


class PastGames(ListScreen, frozen=True):
    name = "past_games"
    phase = None
    title = "Past games"
    needs_history = True

    def games(self, history: History) -> tuple[PastGame, ...]:
        return history.listed

    def last_items(self, history: History) -> list[Item]:
        count = len(history.deleted)
        return [opens("Deleted games", DeletedGames(self), mark=str(count))] if count else []

    def items(self, state: State) -> list[Item]:
        if not (history := state.history):
            return []
        games = (
            Item(_label(game), partial(self._open, game), game.date.rpartition(" ")[0])
            for game in self.games(history)
        )
        return [*games, *self.last_items(history)]

    def note(self, state: State) -> str:
        if state.history is None:
            return READING
        if not (game := self._selected_game(state)):
            return "They can be restored" if self.last_items(state.history) else "No games"
        is_casual = game.result.mode is Mode.CASUAL
        entries = (s.name if is_casual else f"{s.name}: {s.total}" for s in game.result.scores)
        return ", ".join(in_lines(entries, NOTE_LETTERS)[0])

    def game_on_show(self, state: State) -> int | None:
        game = self._selected_game(state)
        return game.id if game else None

    def unseated_names(self, state: State) -> Iterable[str]:
        games = self.games(state.history) if state.history else ()
        return dict.fromkeys(score.name for game in games for score in game.result.scores)

    def _open(self, game: PastGame, state: State) -> State:
        return state.go(GameScores(self, game=game))

    def _selected_game(self, state: State) -> PastGame | None:
        if not (history := state.history):
            return None
        games = self.games(history)
        place = self.index % (len(games) + len(self.last_items(history)) or 1)
        return games[place] if place < len(games) else None


class DeletedGames(PastGames, frozen=True):
    name = "deleted_games"
    title = "Deleted games"

    def games(self, history: History) -> tuple[PastGame, ...]:
        return history.deleted

    def last_items(self, history: History) -> list[Item]:
        return []


class GameScores(ListScreen, frozen=True, kw_only=True):
    """A past game's scores. CORRECT steps through its choices, and PASS turns its pages."""

    name = "past_game"
    phase = None
    arrows = (RIGHT, LEFT)
    game: PastGame
    page: int = 0

    @property
    def _title(self) -> str:
        return " · ".join(filter(None, (f"Game {self.game.id}", self.game.date)))

    def on_press(self, state: State, press: Press) -> State:
        if press.button is Button.PASS:
            return state.go(replace(self, page=self.page + 1))
        return super().on_press(state, press)

    def view(self, state: State, now: float) -> View:
        view = super().view(state, now)
        correct, _, *others = view.hints
        return replace(view, hints=hints(correct, PAGE, *others))

    def items(self, state: State) -> list[Item]:
        if isinstance(self.parent, DeletedGames):
            return [Item("Restore", partial(self._restore, self.parent.parent))]
        ask = Confirm(
            self,
            question=f"Delete game {self.game.id}?",
            detail=_outcome(self.game),
            small_print=("It goes to Deleted games",),
            action=self._delete,
            names=tuple(self.unseated_names(state)),
        )
        if state.history and not state.history.whole_game(self.game.id):
            return [opens("Delete", ask)]  # its turns were lost, and only its result is left
        return [Item("Open", self._open), opens("Delete", ask)]

    def body(self, state: State, now: float, items: list[Item], index: int) -> Body:
        game = self.game
        rows = tuple(
            Row(None, score.name, None)
            if game.result.mode is Mode.CASUAL
            else Row(score.rank, score.name, score.total, score.extra)
            for score in game.result.scores
        )
        return Board(self._title, rows, self.page, labels(items), index)

    def game_on_show(self, state: State) -> int | None:
        return self.game.id

    def unseated_names(self, state: State) -> Iterable[str]:
        return [score.name for score in self.game.result.scores]

    def _is_open(self, state: State) -> bool:
        return state.history is not None and state.history.current_id == self.game.id

    def _whole_game(self, state: State) -> OpenGame | None:
        return state.history.whole_game(self.game.id) if state.history else None

    def _open(self, state: State) -> State:
        if self._is_open(state):
            return state.back_to_game()
        opened = self._whole_game(state)
        return state.reopening(opened, self._title) if opened else state

    def _delete(self, state: State) -> State:
        if not state.history:
            return state
        return state.correcting(DeleteGame(self.game.id)).go(
            None if self._is_open(state) else self.parent
        )

    def _restore(self, past_games: Screen | None, state: State) -> State:
        if not state.history:
            return state
        restored = state.correcting(RestoreGame(self.game.id))
        stored = None if self.game.is_decided else self._whole_game(state)
        if stored and not (stored.game.closed and stored.game.mode is Mode.CASUAL):
            return restored.opening(stored)  # it was discarded, and goes on from there
        return restored.go(past_games)


def _label(game: PastGame) -> str:
    return f"Game {game.id}: {_outcome(game)}"


def _outcome(game: PastGame) -> str:
    if not game.is_decided:
        return "Casual" if game.result.mode is Mode.CASUAL else "unfinished"
    return ", ".join(score.name for score in game.result.scores if score.rank == 1)


def new_season_item(parent: Screen) -> Item:
    new_season = Confirm(
        parent,
        question="Start a new season?",
        detail="Champions start afresh",
        small_print=("No game is deleted",),
        action=lambda state: state.correcting(NewSeason()).back_to_game(),
    )
    return opens("New season", new_season)


class People(ListScreen, frozen=True):
    name = "people"
    phase = None
    title = "People"
    needs_history = True

    def note(self, state: State) -> str:
        if state.history is None:
            return READING
        return "" if state.everyone_known else "Nobody has a name yet"

    def corner(self, state: State) -> str:
        return "games" if state.history and state.everyone_known else ""

    def items(self, state: State) -> list[Item]:
        history = state.history
        return [
            opens(name, PersonMenu(self, person=name), mark=str(history.games_of(name)))
            for name in state.everyone_known
            if history
        ]

    def unseated_names(self, state: State) -> Iterable[str]:
        return state.everyone_known


class PersonMenu(ListScreen, frozen=True, kw_only=True):
    name = "person"
    phase = None
    title = "People"
    person: str

    def note(self, state: State) -> str:
        return self.person

    def items(self, state: State) -> list[Item]:
        reminder = config_reminder(state, self.person)
        forget = Confirm(
            self,
            question="Forget this person?",
            detail=self.person,
            small_print=("This cannot be undone", reminder or "Their games keep the scores"),
            action=lambda state: state.correcting(Rename(self.person, None)).go(self.parent),
            names=(self.person,),
        )
        rename = PersonNamePicker(self, person=self.person, then=self.parent)
        return [opens("Rename everywhere", rename), opens("Forget", forget)]

    def unseated_names(self, state: State) -> Iterable[str]:
        return [self.person]

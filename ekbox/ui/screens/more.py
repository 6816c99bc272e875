"""The one menu, More, and the short lists that it opens to fix or end the game."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from ekbox.game.game import Stage
from ekbox.game.turn import Turn
from ekbox.terms import Button
from ekbox.ui import flow
from ekbox.ui.progress import Fix
from ekbox.ui.screens.base import Confirm, Item, ListScreen, opens
from ekbox.ui.screens.box import SoundMenu, power_off_item
from ekbox.ui.screens.history import Champions, PastGames, People, new_season_item
from ekbox.ui.screens.players import PlayersMenu
from ekbox.ui.screens.ready import Casual, Ready
from ekbox.ui.screens.results import (
    RoundEnd,
    Scores,
    Tiebreak,
    Winner,
    finish_game,
    finish_unless_best_is_out,
)
from ekbox.ui.screens.teams import TeamList, may_choose_teams
from ekbox.ui.screens.this_game import ThisGame
from ekbox.ui.screens.turn import FixCounts, Paused, Review, round_tag
from ekbox.ui.state import State
from ekbox.ui.views import TICK
from ekbox.wording import signed


class More(ListScreen, frozen=True):
    """Has only what applies, and never more than eight items."""

    name = "more"
    phase = None
    title = "More"

    def items(self, state: State) -> list[Item]:
        sound = opens("Sound", SoundMenu(self))
        if not state.in_game:
            return [*self._history(), opens("People", People(self)), new_season_item(self), sound]
        return [*self._for_now(state), *self._for_the_game(state), sound, power_off_item(self)]

    def _history(self) -> list[Item]:
        return [opens("Champions", Champions(self)), opens("Past games", PastGames(self))]

    def _for_now(self, state: State) -> Iterator[Item]:
        """The items that belong to the screen from which More was opened."""
        screen = flow.screen_for(state)
        game = state.game
        if isinstance(self.parent, Review) and self.parent.turn(state).misread:
            yield Item("One fewer misread", partial(self.parent.one_fewer, Button.MISREAD))
        if isinstance(screen, Paused) and not isinstance(self.parent, FixCounts):
            yield opens("Fix counts", FixCounts(screen))
        if state.live_turn and not state.fix:
            yield Item("Replay turn", _replay)
        if may_choose_teams(state):
            yield opens("Teams", TeamList.at(game.table, self))
        if isinstance(screen, Ready) and game.table.teams:
            yield opens("Reader", ReaderList(self))
        if isinstance(screen, Ready | Casual) and not game.has_begun:
            yield Item(
                "Start over", lambda state: state.closing_game("start over", is_called_off=True)
            )
        if isinstance(screen, RoundEnd | Winner):
            yield opens("All scores", Scores())
        if isinstance(screen, Tiebreak):
            yield Item("Share the trophy", _share_the_trophy)
        if isinstance(screen, Tiebreak | Winner):
            yield Item("One more round", _one_more_round)
        if isinstance(screen, Winner):
            yield from self._history()

    def _for_the_game(self, state: State) -> Iterator[Item]:
        game = state.game
        yield opens("Players", PlayersMenu(self))
        if game.counted_positions and not state.fix:  # a second fix would replace the open one
            yield opens("Fix a turn", TurnList(self))
        if game.stage is not Stage.DECIDED:
            yield opens("This game", ThisGame(self))
        if game.stage is Stage.CASUAL:
            yield Item("End game", lambda state: state.closing_game("end game"))
        elif game.stage is not Stage.DECIDED:
            yield opens("End game", EndGame(self))


def _replay(state: State) -> State:
    answerer = state.playing.turn.answerer
    state = state.undoable("replay").dropping_live_turn()
    declined = state.game.declines_before(answerer)
    return state.with_declined(declined, state.chosen_reader).back_to_game()


def _share_the_trophy(state: State) -> State:
    return state.choosing("shared trophy", state.game.with_trophy_shared())


def _one_more_round(state: State) -> State:
    return state.choosing("one more round", state.game.with_one_more_round()).with_tie_announced(())


class ReaderList(ListScreen, frozen=True):
    name = "reader"
    phase = None
    title = "Who reads this turn?"

    def items(self, state: State) -> list[Item]:
        turn = state.turn_due
        return [
            Item(state.name(each), partial(_choose_reader, each), TICK * (each == turn.reader))
            for each in state.teammates_of(turn)
        ]


def _choose_reader(person: str, state: State) -> State:
    return replace(state.undoable("reader"), chosen_reader=person).back_to_game()


class TurnList(ListScreen, frozen=True):
    name = "turn_list"
    phase = None
    title = "Fix which turn?"

    def items(self, state: State) -> list[Item]:
        game = state.game
        fixes = (Fix.of(game, position) for position in reversed(game.counted_positions))
        return [Item(_turn_label(state, fix.turn), partial(_reopen, fix)) for fix in fixes]


def _turn_label(state: State, turn: Turn) -> str:
    return f"{round_tag(turn)}  {state.name(turn.answerer)}:  {signed(turn.points)}"


def _reopen(fix: Fix, state: State) -> State:
    return replace(state.undoable("opening the fix"), fix=fix).back_to_game()


class EndGame(ListScreen, frozen=True):
    name = "end_game"
    phase = None
    title = "End game"

    def items(self, state: State) -> list[Item]:
        game = state.game
        items = []
        if game.stage is Stage.TURN_DUE:
            items.append(Item("Finish the round", finish_game))
        if game.full_rounds and game.stage is not Stage.EXTRA_TURN_DUE:
            score = partial(finish_unless_best_is_out, self, _score_full_rounds)
            items.append(Item("Score full rounds", score))
        ask = Confirm(
            self,
            question="Discard game?",
            detail="Nobody wins",
            action=lambda state: state.closing_game("discard"),
        )
        return [*items, opens("Discard game", ask)]


def _score_full_rounds(state: State) -> State:
    state = state.undoable("finish")
    if state.live_turn:
        state = state.dropping_live_turn()
    state = state.with_game(state.game.ending_at_full_rounds())
    if state.fix and state.game.turns[state.fix.position].left_out:
        state = replace(state, fix=None)
    return state.back_to_game()

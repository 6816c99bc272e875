"""The list "This game": how many rounds it has, how long its turns are, and its deck."""

from collections.abc import Mapping
from typing import ClassVar

from msgspec.structs import replace

from ekbox.game.deck import Deck
from ekbox.game.table import Mode
from ekbox.terms import Button
from ekbox.ui.buttons import Press
from ekbox.ui.screens.base import STEP, Item, ListScreen, NumberScreen, opens
from ekbox.ui.screens.box import RulesPages
from ekbox.ui.state import Screen, State
from ekbox.ui.views import Phase, View, hints

LENGTHS = range(15, 181, 15)
MAX_ROUNDS = 30


class ThisGame(ListScreen, frozen=True):
    name = "this_game"
    phase = None
    title = "This game"

    def items(self, state: State) -> list[Item]:
        game = state.game
        items = []
        is_in_extra_turn = state.live_turn and game.is_played_out
        if game.last_round and game.table.teams and not is_in_extra_turn:
            rounds = RoundsQuestion(self, game.last_round, fewest=game.round)
            items.append(opens("Rounds", rounds, mark=str(game.last_round)))
        if game.mode is not Mode.CASUAL:
            items.append(turn_length_item(self, state, person=None))
        deck = DeckQuestion.at(state.deck, self)
        return [*items, opens("Deck", deck), opens("Rules", RulesPages(self))]


class RoundsQuestion(NumberScreen, frozen=True, kw_only=True):
    name = "rounds"
    phase: ClassVar[Phase | None] = None
    fewest: int = 1  # the round that a game has reached

    def allowed(self) -> range:
        return range(self.fewest, max(MAX_ROUNDS, self.value) + 1)

    def question(self) -> tuple[str, str]:
        return "How long a game?", "round" if self.value == 1 else "rounds"

    def choose(self, state: State) -> State:
        game = state.game
        if not (game.is_played_out and self.value > game.round):
            return state.choosing("rounds", game.with_rounds(self.value))
        # The game was over but for a tie-break, which more rounds take back.
        game = game.with_one_more_round().with_rounds(self.value)
        return state.choosing("rounds", game).with_tie_announced(())


def turn_length_item(parent: Screen, state: State, person: str | None) -> Item:
    """One person's turn length, or with None, everyone's."""
    everyones = state.game.options.seconds or state.defaults.turn_seconds
    seconds = state.seconds_of(person) if person else everyones
    nearest = min(LENGTHS, key=lambda length: abs(length - seconds))
    whose = state.name(person) if person else "everyone"
    screen = TurnLength(parent, nearest, person=person, whose=whose)
    return opens("Turn length", screen, mark=f"{seconds} s")


class TurnLength(NumberScreen, frozen=True, kw_only=True):
    name = "seconds"
    phase = None
    step = LENGTHS.step
    person: str | None
    whose: str

    def allowed(self) -> range:
        return LENGTHS

    def question(self) -> tuple[str, str]:
        return f"Turn length: {self.whose}", "seconds"

    def choose(self, state: State) -> State:
        table = state.game.table.with_seconds_for_all(self.value)
        if self.person:
            table = state.game.table.with_seconds_for(self.person, self.value)
        return state.choosing("turn length", state.game.with_table(table))


class DeckQuestion(NumberScreen, frozen=True, kw_only=True):
    """Corrects the estimate. A shuffle is the usual reason, so the first PASS goes to "Fresh"."""

    name = "deck"
    phase = None
    step = 10
    repeats = tuple(STEP)
    deck: Deck
    offers_fresh: bool = False

    @classmethod
    def at(cls, deck: Deck, parent: Screen) -> "DeckQuestion":
        return cls(parent, min(deck.used, deck.prompts), deck=deck, offers_fresh=deck.used > 0)

    def on_press(self, state: State, press: Press) -> State:
        screen = replace(self, offers_fresh=False)
        if self.offers_fresh and press.button is Button.PASS:
            return state.go(replace(screen, value=0))
        return NumberScreen.on_press(screen, state, press)

    def view(self, state: State, now: float) -> View:
        view = super().view(state, now)
        correct, pass_, *others = view.hints
        return replace(view, hints=hints(correct, "Fresh" if self.offers_fresh else pass_, *others))

    def named_values(self) -> Mapping[str, int]:
        return {"Fresh": 0, "Just turned over": self.deck.cards, "Spent": self.deck.prompts}

    def allowed(self) -> list[int]:
        """The tens, with the named amounts and the present estimate among them."""
        deck = self.deck
        tens = range(0, deck.prompts, self.step)
        return sorted({*tens, *self.named_values().values(), min(deck.used, deck.prompts)})

    def question(self) -> tuple[str, str]:
        return "Prompts used, roughly", f"of {self.deck.prompts}"

    def choose(self, state: State) -> State:
        return state.choosing("deck", state.game.with_prompts_used(self.value))

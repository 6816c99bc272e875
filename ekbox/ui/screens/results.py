"""The scores, the end of a round, and the end of the game."""

from collections.abc import Callable
from functools import partial
from math import ceil, inf

from ekbox.game.awards import awards_of
from ekbox.game.game import Game
from ekbox.game.table import Mode
from ekbox.terms import Button
from ekbox.ui.buttons import Press
from ekbox.ui.progress import Bookmark
from ekbox.ui.screens.base import STEP, Confirm, Item, ListScreen, labels
from ekbox.ui.state import Screen, State
from ekbox.ui.views import (
    DOWN,
    LEFT,
    PAGE_SECONDS,
    RIGHT,
    ROWS_A_PAGE,
    UP,
    Board,
    Body,
    Celebration,
    Choices,
    Message,
    Phase,
    Ranking,
    Row,
    View,
    hints,
    in_lines,
    next_step,
    steps_since,
)
from ekbox.wording import award_reason, plural

LINES_A_PAGE = 3
PODIUM_PLACES = 3
PLACE_SECONDS = 1.4  # the TV reveals the podium a place at a time, and the winner last
DOT_SECONDS = 0.35
CONFETTI_FRAME_SECONDS = 0.1
CONFETTI_SECONDS = 6.0


def ranked_rows(state: State) -> tuple[Row, ...]:
    game = state.game
    standings = game.standings
    return tuple(
        Row(
            rank,
            game.table.title(side),
            standings.totals[side],
            standings.tiebreak.get(side),
            "to play" if side in game.yet_to_play else "",
        )
        for rank, side in standings.ranked()
    )


def _pages(state: State) -> int:
    return ceil(len(state.game.table.sides) / ROWS_A_PAGE)


def _next_round(state: State) -> State:
    return state.choosing("next round", state.game.with_next_round())


def _last_round(state: State) -> State:
    return state.choosing("last round", state.game.with_next_round().ending_with_this_round())


def finish_game(state: State) -> State:
    return state.choosing("finish", state.game.ending_with_this_round())


def outcome(game: Game) -> str:
    """Says who wins a game whose rounds are over, or who plays its tie-break."""
    names = ", ".join(map(game.table.title, game.winners or game.standings.tiebreak))
    if not game.winners:
        return f"Tie-break: {names}"
    return f"{names} would win"


def finish_unless_best_is_out(
    parent: Screen, finish: Callable[[State], State], state: State
) -> State:
    """Finishes the game, but asks first if somebody who is sitting out has the most points."""
    after = finish(state)
    if not (out := after.game.leaders_sitting_out):
        return after
    ask = Confirm(
        parent,
        question="Finish the game?",
        detail=outcome(after.game),
        small_print=(f"{state.name(out[0])} is out, with most points",),
        action=finish,
    )
    return state.go(ask)


class Scores(Screen, frozen=True):
    name = "scores"
    phase = None
    holds_for_more = True
    has_undo = True
    page: int = 0

    def _bodies(self, state: State) -> list[Body]:
        """The scores, and then who is in each team."""
        table = state.game.table
        rows = ranked_rows(state)
        bodies: list[Body] = [Ranking(rows, page) for page in range(_pages(state))]
        for team in table.teams:
            lines = tuple(map(", ".join, in_lines(map(table.name, table.members(team)))))
            for first in range(0, len(lines), LINES_A_PAGE):
                bodies.append(Message(table.title(team), lines=lines[first:][:LINES_A_PAGE]))
        return bodies

    def on_press(self, state: State, press: Press) -> State:
        if press.button not in STEP:
            return state.back_to_game()
        return state.go(Scores((self.page + STEP[press.button]) % len(self._bodies(state))))

    def bookmark(self) -> Bookmark:
        return Bookmark("scores", (self.page,))

    def view(self, state: State, now: float) -> View:
        bodies = self._bodies(state)
        down, up = (DOWN, UP) if len(bodies) > 1 else ("", "")
        if state.game.table.teams and not self.page:
            down = "Teams"
        return View(bodies[self.page % len(bodies)], hints(down, up, "Back", "Done"))


class RoundEnd(ListScreen, frozen=True):
    name = "round_end"
    phase = Phase.ROUND_END
    arrows = (RIGHT, LEFT)
    taps_for_more = True
    holds_for_more = True
    guards_next = True

    def heading(self, state: State) -> str:
        of = f" of {state.game.last_round}" if state.game.last_round else ""
        out = len(state.game.table.leavers)
        if not out:
            return f"After round {state.game.round}{of}"
        return f"Round {state.game.round}{of}: {out} out"

    def _finish(self) -> Item:
        return Item("Finish game", partial(finish_unless_best_is_out, self, finish_game))

    def items(self, state: State) -> list[Item]:
        if state.game.mode is Mode.TEAM:
            return [Item("Next round", _next_round)]
        return [Item("Next round", _next_round), self._finish(), Item("Last round", _last_round)]

    def next_redraw(self, state: State, now: float) -> float:
        return state.next_page_at(now) if len(self._rows(state)) > 2 else inf

    def body(self, state: State, now: float, items: list[Item], index: int) -> Body:
        page = state.page_at(now)
        return Board(self.heading(state), self._rows(state), page, labels(items), index)

    def _rows(self, state: State) -> tuple[Row, ...]:
        out = (Row(None, state.name(each), None, note="out") for each in state.game.table.leavers)
        return (*ranked_rows(state), *out)


class DeckSpent(RoundEnd, frozen=True):
    name = "deck_spent"
    phase = Phase.ROUND_END

    def heading(self, state: State) -> str:
        return "The deck is spent"

    def items(self, state: State) -> list[Item]:
        return [self._finish(), Item("Play on", _next_round)]


class Tiebreak(Screen, frozen=True):
    name = "tiebreak"
    phase = Phase.TIEBREAK
    taps_for_more = True
    holds_for_more = True
    guards_next = True

    def on_press(self, state: State, press: Press) -> State:
        if press.button is not Button.NEXT:
            return state
        return state.with_tie_announced(tuple(state.game.standings.tiebreak)).back_to_game()

    def next_redraw(self, state: State, now: float) -> float:
        return state.next_page_at(now)

    def view(self, state: State, now: float) -> View:
        standings = state.game.standings
        tied = tuple(standings.tiebreak)
        names = _few_at_a_time(state, tied, now)
        title = f"Tied on {plural(standings.totals[tied[0]], 'point')}"
        body = Message(
            title, "Tie-break!", (", ".join(names),), f"{len(tied)} tied", ("One extra turn each",)
        )
        return View(body, hints("", "", "", "Go"))


def _few_at_a_time(state: State, sides: tuple[str, ...], now: float) -> tuple[str, ...]:
    """As many names as a line holds. Any others take their turn as time passes."""
    lines = in_lines(map(state.game.table.title, sides))
    return tuple(lines[state.page_at(now) % len(lines)])


class Winner(ListScreen, frozen=True):
    """After a drum roll, shows the winner, the final scores and the awards in turn."""

    name = "winner"
    phase = Phase.WINNER
    arrows = (RIGHT, LEFT)
    taps_for_more = True
    holds_for_more = True
    guards_next = True

    def items(self, state: State) -> list[Item]:
        if state.is_drum_roll:
            return []
        return [Item("Play again", _play_again), Item("New game", _new_game)]

    def on_press(self, state: State, press: Press) -> State:
        if state.is_drum_roll and press.button is Button.NEXT:
            return state.revealing_winner(press.at)
        return super().on_press(state, press)

    def next_redraw(self, state: State, now: float) -> float:
        if state.is_drum_roll:
            return next_step(state.reveal_at, now, DOT_SECONDS)
        is_falling = now < state.arrived + CONFETTI_SECONDS
        return next_step(state.arrived, now, CONFETTI_FRAME_SECONDS if is_falling else PAGE_SECONDS)

    def view(self, state: State, now: float) -> View:
        if not state.is_drum_roll:
            return super().view(state, now)
        dots = ". " * (1 + steps_since(state.reveal_at, now, DOT_SECONDS) % 4)
        return View(Message("Game over", "And the winner is", (dots,)), hints("", "", "", "Show"))

    def body(self, state: State, now: float, items: list[Item], index: int) -> Body:
        began = state.arrived
        choices = labels(items)
        game = state.game
        pages = _pages(state)
        awards = [
            Choices(award.feat, choices, index, ", ".join(line), small_print=(award_reason(award),))
            for award in awards_of(game)
            for line in in_lines(map(state.name, award.people))
        ]
        # After the confetti, the slots go round: each page of scores, each award, and the winner.
        slot = steps_since(began + CONFETTI_SECONDS, now, PAGE_SECONDS)
        cycle, page = divmod(slot, pages + len(awards) + 1)
        if slot >= 0 and page < pages:
            title = state.reopened_as or "Final scores"
            return Board(title, ranked_rows(state), cycle * pages + page, choices, index)
        if slot >= 0 and page < pages + len(awards):
            return awards[page - pages]

        frame = steps_since(began, min(now, began + CONFETTI_SECONDS), CONFETTI_FRAME_SECONDS)
        title, detail = _how_it_was_won(game)
        names = _few_at_a_time(state, game.winners, now)
        return Celebration(title, names, detail, frame, choices, index)


def drum_roll_seconds(game: Game) -> float:
    places = {rank for rank, _ in game.standings.ranked() if rank <= PODIUM_PLACES}
    return PLACE_SECONDS * len(places)


def _how_it_was_won(game: Game) -> tuple[str, str]:
    """The lines above and below the winner's name."""
    standings = game.standings
    is_joint = len(game.winners) > 1
    points = plural(standings.totals[game.winners[0]], "point")
    extra = sorted(set(standings.tiebreak.values()), reverse=True)
    if len(extra) > 1:
        who = "Joint winners" if is_joint else "Winner"
        return f"{who} of the tie-break", f"by {extra[0]} to {extra[1]} in the extra turn"
    title = f"Joint winners, {points}" if is_joint else f"Winner with {points}"
    return title, "Level in the extra turn too" if extra else ""


def _play_again(state: State) -> State:
    game = state.game
    rematch = Game(game.mode, game.table.cleared(), last_round=game.options.rounds)
    return state.starting(rematch, "play again")


def _new_game(state: State) -> State:
    return state.starting(None, "new game")

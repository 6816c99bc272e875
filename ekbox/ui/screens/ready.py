"""The screens that say who is up: `ready` before a timed turn, and `casual` for each card."""

from math import inf

from msgspec.structs import replace

from ekbox.game.chase import stake_of
from ekbox.game.standings import in_rank_order
from ekbox.game.table import Mode
from ekbox.game.turn import LiveTurn, Turn
from ekbox.terms import CUE_OF, Button, Cue
from ekbox.ui.buttons import Press
from ekbox.ui.screens.teams import may_choose_teams
from ekbox.ui.screens.turn import SAME_CARD
from ekbox.ui.state import Event, Screen, State
from ekbox.ui.views import FEWEST_ROWS, NUDGE, Hint, Phase, Roles, View, hints
from ekbox.wording import deck_notice, round_title, signed, stake_line


class Ready(Screen, frozen=True):
    name = "ready"
    phase = Phase.READY
    taps_for_more = True
    holds_for_more = True
    guards_next = True

    def on_press(self, state: State, press: Press) -> State:
        if press.button is Button.NEXT:
            turn = state.turn_due
            live_turn = LiveTurn.begin(turn, state.seconds_of(turn.answerer))
            # Whoever is called back from a break for an extra turn takes their seat again.
            game = state.game.with_table(state.game.table.rejoined(turn.answerer))
            state = state.undoable("start").with_declined(0, state.chosen_reader)
            state = replace(state, current_game=game, live_turn=live_turn)
            return state.leaving(Event.START).sound(Cue.START)
        if press.button is Button.PASS:
            return state.leaving(Event.SCORES)
        if press.button is Button.CORRECT and state.game.mode is Mode.TEAM:
            declined = (state.declined + 1) % len(state.game.possible_answerers)
            return state.undoable("swap").with_declined(declined)
        return state

    def next_redraw(self, state: State, now: float) -> float:
        return state.next_page_at(now) if self._has_pages(state) else inf

    def view(self, state: State, now: float) -> View:
        game = state.game
        turn = state.turn_due
        page = state.page_at(now) if self._has_pages(state) else 0
        notices = self._notices(state) or [""]
        rows, ranks = self._rows_and_ranks(state)
        body = Roles(
            self._title(state, turn),
            self._corner(state, turn),
            state.name(turn.answerer),
            state.name(turn.reader),
            turn.checker and game.table.title(turn.checker),
            rows,
            page,
            notices[page // 2 % len(notices)],  # every other page has one
            ranks,
        )
        swap = "Swap" if game.mode is Mode.TEAM else ""
        return View(body, hints(swap, "Scores", "", "Start"))

    def _has_pages(self, state: State) -> bool:
        rows, _ = self._rows_and_ranks(state)
        return len(rows) > FEWEST_ROWS or bool(self._notices(state))

    def _rows_and_ranks(self, state: State) -> tuple[tuple[tuple[str, str], ...], tuple[int, ...]]:
        """The standings. Until the first turn of Team Play, who is in which team matters more."""
        table = state.game.table
        if may_choose_teams(state):
            members = (
                (table.name(each), team) for team in table.teams for each in table.members(team)
            )
            return tuple(members), ()
        standings = state.game.standings
        points = standings.tiebreak or standings.totals
        written = signed if standings.tiebreak else str
        ranked = in_rank_order(points)
        rows = tuple((table.title(side), written(points[side])) for _, side in ranked)
        return rows, tuple(rank for rank, _ in ranked)

    def _notices(self, state: State) -> list[str]:
        """The most pressing warning, if any, and the way to the teams while they can change."""
        pointer = "Change teams: More" if may_choose_teams(state) else ""
        return [notice for notice in (self._warning(state), pointer) if notice]

    def _warning(self, state: State) -> str:
        turn = state.turn_due
        if turn.answerer in state.game.table.sitting_out:
            return "Call them back to play"
        if notice := deck_notice(state.deck):
            return notice
        left_out = () if turn.tiebreak else state.game.not_getting_a_turn
        who = state.name(left_out[0]) if len(left_out) == 1 else f"{len(left_out)} people"
        return f"{who} will not get a turn" if left_out else ""

    def _title(self, state: State, turn: Turn) -> str:
        game = state.game
        seconds = state.seconds_of(turn.answerer)
        title = round_title(game.round, game.last_round, turn.round, is_extra=turn.tiebreak)
        return title if seconds == state.defaults.turn_seconds else f"{title}, {seconds} s"

    def _corner(self, state: State, turn: Turn) -> str:
        """What the turn is playing for, once the end is near. Before that, whose team is up."""
        game = state.game
        if (game.is_last_round or state.deck.is_used_up) and (stake := stake_of(game, turn)):
            return stake_line(stake, is_short=True)
        team = game.table.title(turn.side) if game.table.teams else ""
        return "Quiet mode" if state.preferences.quiet else team


class Casual(Screen, frozen=True):
    name = "casual"
    phase = Phase.CASUAL
    holds_for_more = True
    answered_at: float = -inf  # when CORRECT or PASS last moved on to a new card
    read_again: bool = False

    def on_press(self, state: State, press: Press) -> State:
        if press.button is Button.MISREAD:
            return state.go(replace(self, read_again=True)).sound(Cue.MISREAD)
        is_next = press.button is Button.NEXT
        # Some hosts press NEXT after every verdict. That first NEXT must not skip a card.
        if is_next and press.began - self.answered_at + NUDGE < SAME_CARD:
            return state.go(replace(self, answered_at=-inf))
        state = state.undoable("card").with_game(state.game.with_next_casual_card())
        return state.go(Casual(-inf if is_next else press.began)).sound(CUE_OF[press.button])

    def view(self, state: State, now: float) -> View:
        turn = state.game.next_turn()
        notice = "Misread: read it again" if self.read_again else deck_notice(state.deck)
        answerer = state.name(turn.answerer)
        reader = state.name(turn.reader)
        body = Roles("Casual", "", answerer, reader, None, notice=notice)
        return View(body, hints("Got it", "Pass", "Misread", Hint("Next", hold="More")))

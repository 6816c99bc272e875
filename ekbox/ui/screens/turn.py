"""A turn: running, paused, counting back in, the alarm, and the review of its counts."""

from __future__ import annotations

from collections.abc import Mapping
from math import ceil, inf
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from ekbox.game.chase import milestones_of, stake_of
from ekbox.game.turn import LiveTurn, Turn
from ekbox.terms import CUE_OF, Button, Cue
from ekbox.ui.buttons import Press
from ekbox.ui.progress import Bookmark, Fix
from ekbox.ui.screens.base import STEP, Nested
from ekbox.ui.state import Event, Screen, State
from ekbox.ui.views import (
    NUDGE,
    Counts,
    Hint,
    Message,
    Phase,
    TurnClock,
    View,
    hints,
    next_step,
    steps_since,
)
from ekbox.wording import open_cards_line, plural, signed, stake_line

# All of these are in seconds.
SAME_BUTTON = 0.25  # a button that is pressed twice within this was pressed once
SAME_CARD = 3.0  # the first NEXT this soon after a score only turns over the card that was scored
BOTH_BUTTONS = 0.1  # CORRECT and PASS within this were hit together, and leave the card open
WARNING_AT = 10
TICKS = 5
PHOTO_FINISH = 1.0  # a verdict this soon after the alarm leaves its card open
ALARM_SECONDS = 2.0
QUIET_AFTER_PRESS = 1.0  # `review` waits for this, so that late presses do not change its counts
COUNTDOWN_SECONDS = 3
GLOW_SECONDS = 0.4
FLASH_SECONDS = 0.25

COUNT_OF = {Button.CORRECT: "correct", Button.PASS: "passed", Button.MISREAD: "misread"}
OPPOSITE = {Button.CORRECT: Button.PASS, Button.PASS: Button.CORRECT}


class Scoring(Struct, frozen=True):
    """Counts the presses of a running turn, with the guards against slips."""

    last_pressed: tuple[tuple[Button, float], ...] = ()

    def count(self, state: State, press: Press) -> tuple[Scoring, State, Button | None]:
        """Returns the new guards and state, and what the press counted as, if anything."""
        button = press.button
        last = dict(self.last_pressed)
        live_turn = state.playing

        def since(other: Button) -> float:
            return press.began - last.get(other, -inf) + NUDGE

        if since(button) < SAME_BUTTON:
            return self, state, None
        guards = Scoring(tuple({**last, button: press.began}.items()))
        if button in OPPOSITE and since(OPPOSITE[button]) < BOTH_BUTTONS:
            # The first of the two has been counted already, and its step now stands for both.
            live_turn = _counted(live_turn, OPPOSITE[button], -1).with_open_card()
            steps = (*state.steps[:-1], replace(state.steps[-1], label="two buttons"))
            return guards, replace(state, live_turn=live_turn, steps=steps), Button.NEXT
        since_score = min(map(since, OPPOSITE))
        if button is Button.NEXT and since_score < min(SAME_CARD, since(button)):
            return guards, state, None
        state = state.undoable("next card" if button is Button.NEXT else button.value)
        return guards, state.with_live_turn(_counted(live_turn, button, 1)), button


def _counted(live_turn: LiveTurn, button: Button, count: int) -> LiveTurn:
    if button is Button.NEXT:
        return live_turn.with_open_card()
    return live_turn.counted(**{COUNT_OF[button]: count})


def _total_line(turn: Turn, points: int) -> str:
    return f"{'Extra' if turn.tiebreak else 'Total'} {points}"


def _clock(state: State, caption: str, remaining: float) -> TurnClock:
    live_turn = state.playing
    turn = live_turn.turn
    before = state.game.standings.points_for(turn)[turn.side]
    seconds = max(0, ceil(remaining - NUDGE))
    stake = stake_of(state.game, turn)
    return TurnClock(
        caption,
        seconds,
        live_turn.seconds,
        state.name(turn.answerer),
        turn.points,
        total=_total_line(turn, before + turn.points),
        stake=stake_line(stake, is_short=True) if stake else "",
        footnote=f"{turn.misread} misread" if turn.misread else "",
        is_urgent=seconds <= WARNING_AT and not caption,
    )


class Running(Screen, frozen=True):
    """The clock. It keeps the deadline itself, so that the state need not change each second."""

    name = "running"
    phase = Phase.RUNNING
    deadline: float
    signals: tuple[int, ...]  # the seconds left at which the warning, a tick or the alarm is due
    scoring: Scoring = Scoring()
    lit: Button | None = None
    lit_until: float = -inf
    flash_until: float = -inf

    @classmethod
    def opened(cls, state: State, earlier: Screen, now: float) -> Screen:
        live_turn = state.playing
        signals = (*(() if live_turn.is_warned else (WARNING_AT,)), *range(TICKS, -1, -1))
        to_come = tuple(left for left in signals if left < live_turn.remaining)
        return cls(now + live_turn.remaining, to_come)

    def on_press(self, state: State, press: Press) -> State:
        scoring, state, button = self.scoring.count(state, press)
        screen = replace(self, scoring=scoring)
        if button is None:
            return state.go(screen)
        screen = replace(screen, lit=button, lit_until=press.at + GLOW_SECONDS)
        return state.go(screen).sound(CUE_OF[button])

    def holds(self, state: State) -> Mapping[Button, str]:
        return {Button.NEXT: "Pause"}

    def on_hold(self, state: State, press: Press) -> State:
        live_turn = replace(state.playing, remaining=self.deadline - press.began)
        return state.with_live_turn(live_turn).leaving(Event.PAUSE).sound(Cue.PAUSE)

    def after_undo(self, state: State, now: float) -> State:
        if not state.live_turn:
            return state.back_to_game()
        if state.fix:  # it was made during a pause, so the turn is paused again
            live_turn = replace(state.live_turn, remaining=self.remaining(state, now))
            return state.with_live_turn(live_turn).back_to_game()
        return state.go(replace(self, scoring=Scoring()))

    def due(self, state: State) -> float:
        return self.deadline - self.signals[0]

    def on_due(self, state: State, now: float) -> State:
        left = self.signals[0]
        screen = replace(self, signals=self.signals[1:])
        if left == WARNING_AT:
            state = state.with_live_turn(replace(state.playing, is_warned=True))
            return state.go(replace(screen, flash_until=now + GLOW_SECONDS)).sound(Cue.WARNING)
        if left:
            return state.go(screen).sound(Cue.TICK)
        state = state.with_live_turn(replace(state.playing, remaining=0))
        return state.leaving(Event.ALARM).sound(Cue.ALARM)

    def next_redraw(self, state: State, now: float) -> float:
        fading = (until for until in (self.lit_until, self.flash_until) if until > now)
        return min([next_step(self.deadline, now, 1.0), *fading])

    def remaining(self, state: State, now: float) -> float:
        return max(0.0, self.deadline - now)

    def view(self, state: State, now: float) -> View:
        return View(
            _clock(state, "", self.deadline - now),
            hints("+1", "Pass", "Misread", Hint("Next card", hold="Pause")),
            lit_hint=self.lit if now < self.lit_until else None,
            inverted=now < self.flash_until,
        )


class Paused(Screen, frozen=True):
    name = "paused"
    phase = Phase.PAUSED
    taps_for_more = True
    holds_for_more = True

    def on_press(self, state: State, press: Press) -> State:
        if press.button is not Button.NEXT:
            return state
        return state.leaving(Event.RESUME).sound(Cue.TICK)

    def view(self, state: State, now: float) -> View:
        body = _clock(state, "PAUSED", state.playing.remaining)
        return View(body, hints("", "", "", "Resume"))


class Countdown(Screen, frozen=True):
    name = "countdown"
    phase = Phase.COUNTDOWN
    began: float
    count: int = COUNTDOWN_SECONDS

    @classmethod
    def opened(cls, state: State, earlier: Screen, now: float) -> Screen:
        return cls(now)

    def due(self, state: State) -> float:
        return self.began + COUNTDOWN_SECONDS - self.count + 1

    def on_due(self, state: State, now: float) -> State:
        if self.count == 1:
            return state.leaving(Event.START).sound(Cue.START)
        return state.go(replace(self, count=self.count - 1)).sound(Cue.TICK)

    def view(self, state: State, now: float) -> View:
        left = plural(ceil(state.playing.remaining - NUDGE), "second")
        return View(Message("Get ready", str(self.count), (f"Same card, {left} left",)))


class TimeUp(Screen, frozen=True):
    """Flashes during the alarm. A press that began before the alarm still counts here."""

    name = "time_up"
    phase = Phase.TIME_UP
    deadline: float
    scoring: Scoring = Scoring()
    photo_finish_until: float = -inf
    last_press: float = -inf

    @classmethod
    def opened(cls, state: State, earlier: Screen, now: float) -> Screen:
        assert isinstance(earlier, Running)
        return cls(earlier.deadline, earlier.scoring, photo_finish_until=now + PHOTO_FINISH)

    def continues(self, earlier: Screen) -> bool:
        return isinstance(earlier, Running | TimeUp)

    def on_press(self, state: State, press: Press) -> State:
        screen = replace(self, last_press=max(self.last_press, press.began))
        if press.began < self.deadline:
            scoring, state, _ = self.scoring.count(state, press)
            screen = replace(screen, scoring=scoring)
        elif press.button in OPPOSITE and press.began <= self.photo_finish_until:
            state = state.undoable("photo finish").with_live_turn(state.playing.with_photo_finish())
            screen = replace(screen, photo_finish_until=-inf)
        return state.go(screen)

    def after_undo(self, state: State, now: float) -> State:
        return state.back_to_game() if state.fix else state.go(replace(self, scoring=Scoring()))

    def due(self, state: State) -> float:
        return max(self.deadline + ALARM_SECONDS, self.last_press + QUIET_AFTER_PRESS)

    def on_due(self, state: State, now: float) -> State:
        return state.back_to_game()

    def next_redraw(self, state: State, now: float) -> float:
        return next_step(self.deadline, now, FLASH_SECONDS)

    def remaining(self, state: State, now: float) -> float:
        return 0.0

    def bookmark(self) -> Bookmark:
        return Bookmark("time_up")

    def view(self, state: State, now: float) -> View:
        points = f"{signed(state.playing.turn.points)} this turn"
        line = "Photo finish!" if state.playing.is_photo_finish else points
        lit = steps_since(self.deadline, now, FLASH_SECONDS) % 2 == 0
        return View(Message("", "TIME!", (line,)), inverted=lit)


class Review(Screen, frozen=True):
    """Adjusts the counts of the turn that has just ended, or of a recorded one, as a fix."""

    name = "review"
    phase: ClassVar[Phase | None] = Phase.REVIEW
    holds_for_more = True
    guards_next = True

    def turn(self, state: State) -> Turn:
        return state.fix.turn if state.fix else state.playing.turn

    def on_press(self, state: State, press: Press) -> State:
        if press.button is not Button.NEXT:
            return self._adjusted(state, press.button, 1).sound(CUE_OF[press.button])
        if _is_untouched_fix(state):
            return _cancel_fix(state)
        recorded = self._recorded(state.undoable("fix" if state.fix else "record"))
        recorded = recorded.back_to_game().sound(Cue.RECORD)
        is_feat = not state.fix and milestones_of(state.game, self.turn(state), state.bests)
        return recorded.sound(Cue.CHEER) if is_feat else recorded

    def holds(self, state: State) -> Mapping[Button, str]:
        return {button: f"One fewer {COUNT_OF[button]}" for button in STEP}

    def on_hold(self, state: State, press: Press) -> State:
        return self.one_fewer(press.button, state)

    def one_fewer(self, button: Button, state: State) -> State:
        if getattr(self.turn(state), COUNT_OF[button]) == 0:
            return state
        return self._adjusted(state, button, -1).sound(Cue.TICK).go(self)

    def _adjusted(self, state: State, button: Button, step: int) -> State:
        count = COUNT_OF[button]
        turn = self.turn(state)
        turn = replace(turn, **{count: getattr(turn, count) + step})
        state = state.undoable(button.value if step > 0 else f"one fewer {count}")
        if state.fix:
            return replace(state, fix=replace(state.fix, turn=turn))
        live_turn = replace(state.playing, turn=turn)
        is_verdict = step > 0 and button in STEP
        return state.with_live_turn(live_turn.with_card_judged() if is_verdict else live_turn)

    def _recorded(self, state: State) -> State:
        if fix := state.fix:
            game = state.game.with_turn_fixed(fix.position, fix.turn)
            return replace(state, fix=None).with_game(game)
        game = state.game.recorded(state.playing.as_recorded)
        return replace(state, live_turn=None, chosen_reader=None).with_game(game)

    def next_hint(self, state: State) -> str:
        return "Cancel" if _is_untouched_fix(state) else "Record"

    def view(self, state: State, now: float) -> View:
        turn = self.turn(state)
        title = state.name(turn.answerer)
        if state.fix:
            title = f"Fix {round_tag(turn)}: {title}"
        counts = (turn.correct, turn.passed, turn.misread)
        body = Counts(title, turn.points, *counts, self._fine(state), self._new_total(state))
        if not state.fix and state.playing.open_cards:
            body = replace(body, open_cards=open_cards_line(state.playing))
        count = Hint("+1", hold="one fewer")
        return View(body, hints(count, count, "+1", Hint(self.next_hint(state), hold="More")))

    def _fine(self, state: State) -> str:
        table = state.game.table
        turn = self.turn(state)
        payers = {table.side_of(reader) for reader in turn.fines}
        if len(payers) > 1:
            return f"{len(payers)} readers pay {turn.misread}"
        return f"{table.title(payers.pop())} pays {turn.misread}" if payers else ""

    def _new_total(self, state: State) -> str:
        turn = self.turn(state)
        points = self._recorded(state).game.standings.points_for(turn)
        return _total_line(turn, points[turn.side]) if turn.side in points else ""


def _is_untouched_fix(state: State) -> bool:
    return state.fix is not None and state.fix == Fix.of(state.game, state.fix.position)


def _cancel_fix(state: State) -> State:
    """Leaves a fix as if it had never been opened, so that Undo does not lead back into it."""
    state = replace(state, fix=None)
    steps = list(state.steps)
    now = state.step("").before
    while steps and replace(steps[-1].before, fix=None) == now:
        steps.pop()
    return replace(state, steps=tuple(steps)).back_to_game()


class FixCounts(Review, Nested, frozen=True):
    """Corrects the counts of a paused turn."""

    name = "fix_counts"
    phase = None
    has_undo = True

    def on_press(self, state: State, press: Press) -> State:
        return self.back(state) if press.button is Button.NEXT else super().on_press(state, press)

    def after_undo(self, state: State, now: float) -> State:
        return state.go(self) if state.live_turn and not state.fix else state.back_to_game()

    def next_hint(self, state: State) -> str:
        return "Done"


def round_tag(turn: Turn) -> str:
    return "TB" if turn.tiebreak else f"R{turn.round}"

"""Holds the state, and hands each gesture and each deadline to the screen.

The game and the screens are immutable values, and the controller is the one place where a new
value replaces the old. It keeps the `State`, the debouncing of the buttons, and a few times that
concern the host's hands and eyes and not the game: when the last press was, when this screen
appeared, and for how long Undo's message stays.

It has no clock and no thread. Only the daemon's loop calls it, always with the time, and asks
`due` when to call again. `advance` then handles every deadline at the time for which it was set,
and in order, however late the loop woke. `edge` first advances to the time of the edge. So a
press just before the alarm counts even if it is seen after it, and a script always plays out the
same way. Other threads never touch the controller. They are handed a state, a view or a snapshot,
none of which can change under them.

A press goes through three stages:

1. `Gestures` believes an edge, and calls `_on_down`. A button with only a tap acts at once. One
   that also has a hold is followed until it proves to be one or the other.
2. The controller works More and Undo itself, so that they mean the same on every screen. Anything
   else goes to the screen, which returns the next state.
3. `_become` takes that state. It asks `flow.py` for the next screen if the old one has ended, and
   does what must happen whichever screen caused it, such as starting the drum roll.

Between calls, these always hold:

- The state has a screen.
- A press acts on the screen on which it began, or not at all. Only a hold of Undo outlasts the
  alarm's screen.
- The press that wakes a dark panel does nothing else.
- The drum roll sounds once for each new result of the open game, and never for a game that was
  already decided when it was opened.
"""

from collections.abc import Collection
from math import inf

from msgspec.structs import replace

from ekbox.game.history import History, OpenGame, Unsaved
from ekbox.terms import SELF_TEST_CUES, Button, Cue
from ekbox.ui import flow, undo
from ekbox.ui.buttons import Gestures, Press
from ekbox.ui.checkup import Checkup, Finding
from ekbox.ui.progress import Snapshot
from ekbox.ui.screens.base import ListScreen
from ekbox.ui.screens.more import More
from ekbox.ui.screens.results import drum_roll_seconds
from ekbox.ui.state import Defaults, Event, Screen, State
from ekbox.ui.views import NUDGE, Hint, Hints, Phase, View

ARRIVAL_GUARD = 0.7  # so that a double tap of NEXT does not go through two screens
MORE_GUARD = 1.5  # so that backing out of a menu with MISREAD does not open More
UNDONE_SECONDS = 2.5
DIM_SECONDS = 3 * 60.0
SLEEP_SECONDS = 15 * 60.0


class Controller:
    """Turns button edges and the passing of time into new states.

    Call `edge` for each edge, and `advance` when `due` comes. Times must never go back.
    """

    def __init__(
        self, defaults: Defaults, saved: Snapshot, now: float, down: Collection[Button] = ()
    ) -> None:
        self.state = flow.resume(saved, defaults, now)
        self._gestures = Gestures(now, down, self._on_down)
        self._now = now
        self._last_press = now
        self._last_misread = -inf
        self._visit_began = -inf  # a press that began before this belongs to an earlier screen
        self._next_guarded_until = -inf
        self._undo_message = ""
        self._undo_message_until = -inf
        self._announced_winners = self.state.winners

    @property
    def screen(self) -> Screen:
        assert self.state.screen is not None
        return self.state.screen

    @property
    def volume(self) -> int:
        return self.screen.volume(self.state)

    @property
    def is_dark(self) -> bool:
        return self._is_dark(self._now)

    @property
    def is_dimmed(self) -> bool:
        return self.screen.may_dim and self._now >= self._last_press + DIM_SECONDS

    @property
    def last_press(self) -> float:
        return self._last_press

    def open(self, screen: Screen) -> None:
        self._become(self.state.go(screen), self._now)

    # What the daemon's tasks have found out.

    def resume(self, saved: Snapshot, opened: OpenGame | None = None) -> bool:
        """Takes up what was saved, for a store that could not be read at the start.

        If the host has begun a game in the meantime, that game stays, only the settings and the
        last group are taken, and the result is False.
        """
        state = self.state
        preferences = state.preferences.laid_over(saved.preferences)
        corrections = (*state.corrections, opened) if opened else state.corrections
        saved = replace(saved, preferences=preferences, corrections=corrections)
        earlier = flow.resume(saved, state.defaults, self._now)
        earlier = replace(earlier, leaves_backup=state.leaves_backup, unsaved=state.unsaved)
        if state.game_serial:
            earlier_group = state.earlier_group or earlier.starting(None).earlier_group
            self.state = replace(state, preferences=preferences, earlier_group=earlier_group)
        elif earlier.in_game:
            self._become(earlier, self._now)
        else:
            self.state = replace(earlier, screen=state.screen, arrived=state.arrived)
        return not state.game_serial

    def announce_backup(self) -> None:
        """Notes that "Power off" will write a backup to the card, and so takes longer."""
        self.state = replace(self.state, leaves_backup=True)

    def set_unsaved(self, unsaved: Unsaved | None) -> None:
        """Takes what a power-off would lose, or None once the box is saving again."""
        self.state = replace(self.state, unsaved=unsaved)

    def note_import(self) -> None:
        """Keeps Undo from writing the history as it was over what another program has written."""
        self.state = undo.within_this_game(self.state)

    def learn_from(self, history: History) -> None:
        """Keeps what play needs from the past games: the best turns and the last group."""
        state = self.state
        # A decided game is in the history, and its turns must not be compared with themselves.
        bests = state.bests if state.winners else history.bests
        # A game that was put away is in the history too, which from now on knows its group.
        game = state.current_game if state.in_game else None
        self.state = replace(
            state, current_game=game, bests=bests, earlier_group=history.earlier_group
        )

    def take_game(self, opened: OpenGame | None) -> None:
        """Shows the open game as an import has left it, or `home` if it was deleted."""
        state = self.state.opening(opened) if opened else self.state.starting(None)
        if opened:  # to the host it is the same game, so its deck and its title stay
            state = replace(
                state, deck_used=self.state.deck_used, reopened_as=self.state.reopened_as
            )
        self._become(replace(state, steps=()), self._now)

    def take_names(self, names: tuple[str, ...]) -> None:
        """Takes the remembered names as an import has left them."""
        self.state = replace(self.state, preferences=replace(self.state.preferences, names=names))

    def set_history(self, history: History | None) -> None:
        self.state = replace(self.state, history=history)

    def examine(
        self,
        findings: tuple[Finding, ...],
        *,
        has_speaker: bool,
        has_buzzer: bool,
        printed: tuple[str, ...],
    ) -> None:
        """Hands the self-test the parts' findings, with what is known here of the buttons."""
        stuck = self._gestures.stuck(self._now)
        bounces = self._gestures.longest_bounces
        checkup = Checkup(findings, stuck, bounces, has_speaker, has_buzzer, printed)
        self.state = replace(self.state, checkup=checkup)

    # Input.

    def type(self, text: str) -> None:
        """Takes text from a keyboard. A backspace erases, and a line end finishes."""
        self._last_press = self._now
        for char in text:  # one at a time, as a line end changes the screen
            self._become(self.screen.on_text(self.state, char), self._now)

    def undo(self) -> None:
        """Takes a keyboard's Undo, which in a menu only says that there is none."""
        if self._wakes(self._now):
            return
        if self.screen.has_undo:
            self._undo(Press(Button.MISREAD, self._now, self._now))
        else:
            self._say("No Undo here", self._now)

    def choose_row(self, index: int) -> None:
        """Takes a click on an item of a list, which selects the item and presses NEXT."""
        screen = self.screen
        if self._wakes(self._now) or not isinstance(screen, ListScreen):
            return
        if 0 <= index < len(screen.items(self.state)):
            self.open(replace(screen, index=index))
            self._on_tap(Press(Button.NEXT, self._now, self._now))

    def pause(self) -> None:
        """Takes a keyboard's key that pauses a turn, or resumes a paused one."""
        press = Press(Button.NEXT, self._now, self._now)
        if self._wakes(self._now):
            return
        if self.screen.phase is Phase.RUNNING:
            self._on_hold(press)
        elif self.screen.phase is Phase.PAUSED:
            self._on_tap(press)
        elif self.screen.phase is Phase.COUNTDOWN:
            self._become(self.state.back_to_game().sound(Cue.PAUSE), self._now)

    def edge(self, button: Button, down: bool, at: float) -> None:
        self.advance(at)
        self._gestures.edge(button, down, at)

    def abandon_holds(self) -> None:
        self._gestures.abandon()

    def advance(self, now: float) -> None:
        while (due := self.due) <= now:
            self._now = max(self._now, due)
            if self.screen.due(self.state) == due:
                self._become(self.screen.on_due(self.state, due), due)
            elif self._reveal_due == due:
                self._become(self.state.revealing_winner(due), due)
            else:
                self._gestures.step()
        self._now = max(self._now, now)

    @property
    def due(self) -> float:
        return min(self.screen.due(self.state), self._reveal_due, self._gestures.due)

    @property
    def _reveal_due(self) -> float:
        return self.state.reveal_at if self.state.is_drum_roll else inf

    # Output.

    def take_cues(self) -> tuple[Cue, ...]:
        """The sounds to begin, each given once. Quiet mode lets only the self-test's through."""
        cues = self.state.cues
        if not cues:
            return ()
        self.state = replace(self.state, cues=())
        if self.state.preferences.quiet:
            return tuple(cue for cue in cues if cue in SELF_TEST_CUES)
        return cues

    def snapshot(self) -> Snapshot:
        return flow.take_snapshot(self.state, self.screen, self._now)

    def view(self, warnings: Collection[str] = ()) -> View | None:
        """What to show now, or None for a dark panel."""
        if self.is_dark:
            return None
        view = self.screen.view(self.state, self._now)
        stuck = (f"{button.name} stuck" for button in self._gestures.stuck(self._now))
        names = self.state.game.table.names if self.state.current_game else ()
        return replace(
            view,
            hints=self._with_shared_hints(view.hints),
            hold=self._hold_bar(),
            warning=" · ".join((*stuck, *warnings)),
            dimmed=self.is_dimmed,
            stand_ins=(*view.stand_ins, *((name, label) for label, name in names)),
        )

    @property
    def next_redraw(self) -> float:
        """When `view` will next differ, if nothing is pressed."""
        now = self._now
        if self._is_dark(now):
            return inf
        moments = [
            self._last_press + DIM_SECONDS,
            self._last_press + SLEEP_SECONDS,
            self._undo_message_until,
            *self._gestures.changes_after(now),
            self.screen.next_redraw(self.state, now),
        ]
        return min((moment for moment in moments if moment > now), default=inf)

    # From a press to the next state.

    def _wakes(self, at: float) -> bool:
        """Notes that the host is at the box, and says whether the panel was dark until then."""
        was_dark = self._is_dark(at)
        self._last_press = at
        self._undo_message_until = -inf
        return was_dark

    def _on_down(self, press: Press) -> None:
        was_dark = self._wakes(press.at)
        is_misread = press.button is Button.MISREAD
        is_backing_out = press.at - self._last_misread + NUDGE < MORE_GUARD
        if is_misread:
            self._last_misread = press.at
        if was_dark or press.at < self._visit_began:
            return
        on_hold = self._on_hold if press.button in self._holds() else None
        if is_misread and self.screen.taps_for_more:
            # It waits for the release even with no hold, so that a stuck button opens nothing.
            on_tap = None if is_backing_out else self._open_more
            self._gestures.follow(press, on_tap=on_tap, on_hold=on_hold)
        elif on_hold:
            self._gestures.follow(press, on_tap=self._on_tap, on_hold=on_hold)
        else:
            if press.button in self.screen.repeats:
                self._gestures.repeat(press, self._on_tap)
            self._on_tap(press)

    def _holds(self) -> dict[Button, str]:
        more = {Button.NEXT: "More"} if self.screen.holds_for_more else {}
        undoing = {Button.MISREAD: "Undo"} if self.screen.has_undo else {}
        return {**more, **undoing, **self.screen.holds(self.state)}

    def _on_tap(self, press: Press) -> None:
        is_hasty = press.began < self._next_guarded_until
        if not (press.button is Button.NEXT and self.screen.guards_next and is_hasty):
            state = replace(self.state, pressed_at=press.began)
            self._become(self.screen.on_press(state, press), press.at)

    def _on_hold(self, press: Press) -> None:
        if press.button is Button.NEXT and self.screen.holds_for_more:
            self._open_more(press)
        elif press.button is Button.MISREAD and self.screen.has_undo:
            self._undo(press)
        else:
            self._become(self.screen.on_hold(self.state, press), press.at)

    def _open_more(self, press: Press) -> None:
        self._become(self.state.go(More(self.screen)), press.at)

    def _undo(self, press: Press) -> None:
        if not (step := undo.last_step(self.state, press.began)):
            self._say("Nothing to undo", press.at)
            return
        self._say(f"Undone: {step.label}", press.at)
        state = undo.taken_back(self.state, step).sound(Cue.UNDO)
        self._become(self.screen.after_undo(state, press.at), press.at)

    def _say(self, message: str, at: float) -> None:
        self._undo_message = message
        self._undo_message_until = at + UNDONE_SECONDS

    def _become(self, state: State, at: float) -> None:
        """Takes the state that a screen has returned, and does what holds for every screen."""
        screen = state.screen or flow.screen_after(self.screen, state, at)
        is_done = state.screen is None and state.ended_by is Event.DONE
        state = replace(state, screen=screen, ended_by=Event.DONE)
        is_new_screen = is_done or not screen.continues(self.screen)
        if is_new_screen:
            self._visit_began = at
            # A press belongs to the screen that it began on. But the alarm's screen gives way by
            # itself, just when a host is likely to be holding Undo.
            if self.screen.phase is Phase.TIME_UP:
                self._gestures.abandon_taps()
            else:
                self._gestures.abandon()
        is_winner_named = self.state.is_drum_roll and not state.is_drum_roll
        if is_new_screen or (is_winner_named and screen.phase is Phase.WINNER):
            self._next_guarded_until = at + ARRIVAL_GUARD
            state = replace(state, arrived=at)
        if self._begins_play(state):
            # This is now the game at the table, whatever came before it.
            state = replace(undo.within_this_game(state), deck_used=None, reopened_as="")
        self.state = self._with_drum_roll(state, at)

    def _begins_play(self, state: State) -> bool:
        """Whether a turn's clock starts with this state, or a card of Casual is played."""
        if state.screen and state.screen.runs_clock:
            return not self.screen.runs_clock
        is_same_game = self.state.in_game and state.game_serial == self.state.game_serial
        return is_same_game and state.game.casual_cards > self.state.game.casual_cards

    def _with_drum_roll(self, state: State, at: float) -> State:
        """Starts the drum roll if the game has new winners, and stops it if it has none."""
        is_other_game = state.game_serial != self.state.game_serial
        if is_other_game or not state.winners:
            self._announced_winners = state.winners
            if state.is_drum_roll:
                return replace(state, is_drum_roll=False, reveal_at=-inf)
        elif state.winners != self._announced_winners and not state.fix:
            self._announced_winners = state.winners
            # A cheer for the last turn would give the result away.
            return replace(
                state,
                is_drum_roll=True,
                reveal_at=at + drum_roll_seconds(state.game),
                cues=tuple(cue for cue in state.cues if cue is not Cue.CHEER),
            )
        return state

    def _with_shared_hints(self, hints: Hints) -> Hints:
        """Adds More and Undo, which the controller works itself, to a screen's own hints."""
        correct, pass_, misread, next_ = hints
        can_undo = self.screen.has_undo and undo.last_step(self.state, self._now)
        tap = "More" if self.screen.taps_for_more else misread.tap
        return correct, pass_, Hint(tap, "Undo" if can_undo else misread.hold), next_

    def _hold_bar(self) -> tuple[str, float] | None:
        """The words on the bar along the foot of the panel, and how much of it is filled."""
        if self._now < self._undo_message_until:
            return self._undo_message, 1.0
        labels = self._holds()
        holding = self._gestures.hold_progress(self._now)
        return next(((labels[button], done) for button, done in holding if button in labels), None)

    def _is_dark(self, now: float) -> bool:
        return self.screen.may_sleep and now >= self._last_press + SLEEP_SECONDS

"""From the noisy edges of four switches to taps and holds. It knows nothing of screens.

A contact is followed at three depths. The *wire* is the pin, edge by edge. The *level* is the
wire once it has stayed put for SPIKE, which removes electrical noise. A *press* is the level
going down after it had been up for BOUNCE, which removes the rattle that follows a release.

So a press is believed a millisecond after the contact closes, however long it then bounces, and
is dated from the first edge of its burst. A release can afford to wait, because it is dated
likewise: it is believed after DROPOUT if the switch had been firmly down, and after BOUNCE if it
may still be rattling from the press. If the level goes down again before then, nothing happened.
"""

from collections.abc import Callable, Collection, Iterator
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from ekbox.terms import Button
from ekbox.ui.views import next_step, steps_since

SPIKE = 0.001  # a level that lasts less than this is noise
DROPOUT = 0.003  # a firmly held switch is not let go if its level is back within this
BOUNCE = 0.015  # no finger turns round this quickly, so it is the contact bouncing
BURST_GAP = 0.005  # edges this close together belong to one movement
HOLD_SECONDS = 0.8
HOLD_BAR_AFTER = 0.2  # so that a tap does not flash the bar
HOLD_BAR_STEP = 0.05
REPEAT_AFTER = 0.45
REPEAT_SECONDS = 0.12
STUCK_SECONDS = 5.0


class Press(Struct, frozen=True):
    button: Button
    began: float  # its first electrical edge
    at: float  # when it takes effect: the same, or its release where the button also has a hold


class Change(Struct, frozen=True):
    down: bool
    at: float


class Contact:
    """Debounces one switch. Give it each `edge` in order, and call `step` when `due` comes."""

    def __init__(self, now: float, *, down: bool = False) -> None:
        self._wire = down
        self._wire_since = -inf
        self._level = down  # the wire without spikes
        self._level_since = now if down else -inf
        self._first_edge: float | None = None
        self._release: tuple[float, float] | None = None  # (when to believe it, its first edge)
        self._pressed = False  # a button that is down from power-on was never pressed
        self._burst_start = -inf
        self.longest_bounce = 0.0

    @property
    def down_since(self) -> float | None:
        return self._level_since if self._level else None

    @property
    def is_firmly_down(self) -> bool:
        return self._wire and self._level

    @property
    def due(self) -> float:
        believed = self._wire_since + SPIKE if self._wire != self._level else inf
        return min(believed, self._release[0] if self._release else inf)

    def edge(self, down: bool, at: float) -> None:
        if down == self._wire:
            return
        gap = at - self._wire_since
        if down != self._level and (
            self._first_edge is None or gap > BURST_GAP or at - self._first_edge > BOUNCE
        ):
            self._first_edge = at
        if gap >= BOUNCE:
            self._burst_start = at
        self.longest_bounce = max(self.longest_bounce, at - self._burst_start)
        self._wire = down
        self._wire_since = at

    def release_by(self, at: float) -> Change | None:
        """Confirms the release at once, if the switch has been open since `at`."""
        while self._pressed and not self._wire and self._wire_since <= at:
            if change := self.step():
                return change
        return None

    def step(self) -> Change | None:
        if self._release and self._release[0] <= self.due:
            at = self._release[1]
            self._release = None
            self._pressed = False
            return Change(down=False, at=at)

        began = self._wire_since if self._first_edge is None else self._first_edge
        was_steady = self._wire_since - self._level_since >= BOUNCE
        self._level = self._wire
        self._level_since = self._wire_since
        self._first_edge = None
        self._release = None
        if self._level and was_steady and not self._pressed:
            self._pressed = True
            return Change(down=True, at=began)
        if not self._level and self._pressed:
            self._release = (self._wire_since + (DROPOUT if was_steady else BOUNCE), began)
        return None


Action = Callable[[Press], None]


class Undecided(Struct, frozen=True):
    """A press that has yet to turn out a tap or a hold, and what each would do."""

    began: float
    on_tap: Action | None
    on_hold: Action | None


class Repeating(Struct, frozen=True):
    """A press that acts again and again for as long as it is held."""

    began: float
    due: float
    action: Action


class Gestures:
    """Tells taps from holds. `on_down` gets each new press, and may pass it to `follow`."""

    def __init__(self, now: float, down: Collection[Button], on_down: Action) -> None:
        self._contacts = {button: Contact(now, down=button in down) for button in Button}
        self._undecided: dict[Button, Undecided] = {}
        self._repeating: dict[Button, Repeating] = {}
        self._on_down = on_down

    def edge(self, button: Button, down: bool, at: float) -> None:
        self._contacts[button].edge(down, at)

    def follow(self, press: Press, *, on_tap: Action | None, on_hold: Action | None) -> None:
        self._undecided[press.button] = Undecided(press.began, on_tap, on_hold)

    def repeat(self, press: Press, action: Action) -> None:
        self._repeating[press.button] = Repeating(press.began, press.began + REPEAT_AFTER, action)

    def abandon(self) -> None:
        """Drops the presses that are repeating, or not yet known to be taps or holds."""
        self._undecided.clear()
        self._repeating.clear()

    def abandon_taps(self) -> None:
        """Lets the undecided presses go on, but only to become holds."""
        for button, press in self._undecided.items():
            self._undecided[button] = replace(press, on_tap=None)

    @property
    def due(self) -> float:
        contacts = (contact.due for contact in self._contacts.values())
        repeats = (each.due for each in self._repeating.values())
        return min(*contacts, *map(self._hold_due, self._undecided), *repeats)

    def step(self) -> None:
        """Handles whatever has fallen due."""
        due = self.due
        for button, contact in self._contacts.items():
            if contact.due == due:
                if change := contact.step():
                    self._on_change(button, change)
                return
            if button in self._undecided and self._hold_due(button) == due:
                self._decide(button, due, is_hold=True)
                return
            if button in self._repeating and self._repeating[button].due == due:
                self._repeat(button)
                return

    @property
    def longest_bounces(self) -> tuple[float, ...]:
        return tuple(contact.longest_bounce for contact in self._contacts.values())

    def stuck(self, now: float) -> tuple[Button, ...]:
        return tuple(button for button, at in self._stuck_from() if now >= at)

    def hold_progress(self, now: float) -> Iterator[tuple[Button, float]]:
        """The holds that are under way, each from 0 to 1."""
        for button, press in self._undecided.items():
            seconds = steps_since(press.began, now, HOLD_BAR_STEP) * HOLD_BAR_STEP
            if press.on_hold and seconds >= HOLD_BAR_AFTER:
                yield button, min(1.0, seconds / HOLD_SECONDS)

    def changes_after(self, now: float) -> Iterator[float]:
        """When `stuck` or `hold_progress` may next differ."""
        yield from (at for _, at in self._stuck_from())
        yield from (next_step(each.began, now, HOLD_BAR_STEP) for each in self._undecided.values())

    def _stuck_from(self) -> Iterator[tuple[Button, float]]:
        for button, contact in self._contacts.items():
            if contact.down_since is not None:
                yield button, contact.down_since + STUCK_SECONDS

    def _hold_due(self, button: Button) -> float:
        # While the wire is up, the press may yet prove to have been let go in time.
        is_down = self._contacts[button].is_firmly_down
        return self._undecided[button].began + HOLD_SECONDS if is_down else inf

    def _repeat(self, button: Button) -> None:
        press = self._repeating.pop(button)
        if press.due < press.began + STUCK_SECONDS:
            self._repeating[button] = replace(press, due=press.due + REPEAT_SECONDS)
            press.action(Press(button, press.began, press.due))

    def _on_change(self, button: Button, change: Change) -> None:
        self._repeating.pop(button, None)
        if change.down:
            # A release takes longer to believe than a press, and must not be overtaken by one.
            for other in list(self._undecided):
                if release := self._contacts[other].release_by(change.at):
                    self._on_change(other, release)
            self._on_down(Press(button, change.at, change.at))
        elif press := self._undecided.get(button):
            self._decide(button, change.at, is_hold=change.at - press.began >= HOLD_SECONDS)

    def _decide(self, button: Button, at: float, *, is_hold: bool) -> None:
        press = self._undecided.pop(button)
        if action := press.on_hold if is_hold else press.on_tap:
            action(Press(button, press.began, at))

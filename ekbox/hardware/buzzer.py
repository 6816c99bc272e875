"""Plays cues on the buzzer. The main loop steps through the notes, so it needs no thread."""

import contextlib
import json
from collections import deque
from collections.abc import Iterator
from math import asin, inf, pi
from pathlib import Path
from typing import NamedTuple, Protocol

from ekbox.config.settings import Settings
from ekbox.hardware.errors import PartError, pin_error
from ekbox.terms import Cue

# lgpio times every wave on one thread. With no wave to time, that thread sleeps this long, and a
# new wave does not wake it, so a cue can start this late.
PWM_NAP_SECONDS = 0.02
LEAST_DUTY = 0.01  # software cannot time a shorter pulse
# A wave with no pulses makes no sound, but keeps lgpio's thread awake. A new wave begins when the
# old one's cycle ends, so at this rate a note starts within 1 ms.
SILENT_HERTZ = 1000

_PACKAGE = Path(__file__).parent.parent
# A wheel has the folder inside the package; a checkout has it at the top.
SOUNDS = _PACKAGE / "sounds" if (_PACKAGE / "sounds").is_dir() else _PACKAGE.parent / "sounds"


class TonePin(Protocol):
    """An output pin, claimed at its resting level and pulled to that level once released."""

    def wave(self, hertz: int, high_share: float) -> None: ...

    def hold(self, *, high: bool) -> None:
        """Set a steady level, which ends any wave."""

    def release(self) -> None: ...


class TonePins(Protocol):
    def tone_pin(self, number: int, *, rests_high: bool) -> TonePin: ...


class Tune(NamedTuple):
    cue: Cue
    notes: tuple[tuple[int, float], ...]  # (hertz, seconds); 0 hertz is a rest

    @property
    def seconds(self) -> float:
        return sum(seconds for _, seconds in self.notes)


def load_tunes() -> dict[Cue, Tune]:
    written = json.loads((SOUNDS / "cues.json").read_bytes())
    return {
        Cue(name): Tune(Cue(name), tuple((hertz, ms / 1000) for hertz, ms in tune["notes"]))
        for name, tune in written.items()
    }


class Note(NamedTuple):
    cue: Cue
    hertz: int
    seconds: float
    duty: float


def duty_for(volume: int) -> float:
    """Return the duty cycle for a volume. A pulse wave's loudness goes as sin(pi * duty)."""
    return max(LEAST_DUTY, asin(volume / 100) / pi)


class Buzzer:
    """The buzzer, which is silent from the moment that it is made, and after `close`."""

    def __init__(self, settings: Settings, pins: TonePins) -> None:
        self._is_passive = settings.buzzer.kind == "passive"
        self._sounds_high = settings.buzzer.sounds_on == "high"
        self._notes: deque[Note] = deque()  # the first is sounding
        self._stays_awake = False
        self._awake_at = inf  # from when lgpio is sure to be timing a wave
        self.due = inf
        self.error: PartError | None = None
        self._pin: TonePin | None = None
        if (number := settings.pins.buzzer) is None:
            return
        try:
            self._pin = pins.tone_pin(number, rests_high=not self._sounds_high)
        except Exception as error:  # lgpio has an error class of its own
            self.error = pin_error(number, "the buzzer", error)

    def play(self, tune: Tune, volume: int, now: float) -> None:
        """Start at once. What was sounding is cut short, but a warning goes on afterwards."""
        duty = duty_for(100 if tune.cue is Cue.ALARM else volume)
        notes = [Note(tune.cue, hertz, seconds, duty) for hertz, seconds in tune.notes]
        self._notes = deque(notes + [note for note in self._notes if note.cue is Cue.WARNING])
        self._begin_note(now, after_silence=True)

    def advance(self, now: float) -> None:
        if now >= self.due:
            self._begin_note(now, after_silence=not self._notes.popleft().hertz)

    def keep_awake(self, wanted: bool, now: float) -> None:
        """Keep lgpio's PWM thread running, so that a cue starts in 1 ms, not 20. It costs CPU."""
        if wanted != self._stays_awake:
            self._stays_awake = wanted
            if not self._notes:
                self._drive(0, 0.0, now)

    def close(self) -> None:
        self._notes.clear()
        self.due = inf
        pin = self._pin
        self._pin = None
        if pin:
            with self._noting_any_failure():
                pin.release()

    def _begin_note(self, now: float, *, after_silence: bool) -> None:
        if not self._notes:
            self.due = inf
            self._drive(0, 0.0, now)
            return
        note = self._notes[0]
        self._drive(note.hertz, note.duty if note.hertz else 0.0, now)
        self.due = now + note.seconds
        if after_silence and self._awake_at < inf:
            # lgpio may start the note late, so it ends that much later and keeps its length.
            self.due += max(self._awake_at - now, 1 / SILENT_HERTZ)

    def _drive(self, hertz: int, duty: float, now: float) -> None:
        if self._pin is None:
            return
        with self._noting_any_failure():
            if self._is_passive and (self._notes or self._stays_awake):
                self._pin.wave(hertz or SILENT_HERTZ, duty if self._sounds_high else 1 - duty)
                self._awake_at = min(self._awake_at, now + PWM_NAP_SECONDS)
            else:
                self._pin.hold(high=bool(hertz) == self._sounds_high)
                self._awake_at = inf

    @contextlib.contextmanager
    def _noting_any_failure(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # the clock and the scores must outlive the buzzer
            self.error = PartError("Buzzer failed", f"Check what else uses its pin ({error}).")

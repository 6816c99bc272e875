"""The speaker's job: play cues while there is a sound card, and look for one while there is not."""

from collections.abc import Collection
from math import inf
from typing import NamedTuple

from ekbox.daemon.health import Health
from ekbox.hal.clock import Clock
from ekbox.hal.errors import PartError
from ekbox.hal.speaker import SoundCard

LOOK_SECONDS = 2.0
TRIES = 3  # a card's files appear a moment before they may be opened
STALE_SECONDS = 0.25  # a later sound would be taken for another press


class Sound(NamedTuple):
    cue: str
    volume: int
    at: float


class Player:
    def __init__(
        self, card: SoundCard, cue_names: Collection[str], clock: Clock, health: Health
    ) -> None:
        self._card, self._cue_names, self._clock, self._health = card, cue_names, clock, health
        self._fingerprint = card.fingerprint()
        self._tries_left = TRIES
        self.is_open = False

    def work(self, items: list[Sound]) -> float:
        if (fingerprint := self._card.fingerprint()) != self._fingerprint:
            self._fingerprint, self._tries_left = fingerprint, TRIES
            self.release()
        try:
            if not self.is_open and self._tries_left:
                self._open()
            for sound in items:
                if self.is_open and self._clock.now() - sound.at < STALE_SECONDS:
                    self._card.play(sound.cue, sound.volume)
        except PartError as error:
            self.release()
            self._health.report("speaker", error, is_optional=True)
        return inf if self.is_open else self._clock.now() + LOOK_SECONDS

    def finish(self) -> None:
        """Releasing the card silences it."""

    def release(self) -> None:
        if self.is_open:
            self.is_open = False
            self._card.close()

    def _open(self) -> None:
        self._tries_left -= 1
        for problem in self._card.open(self._cue_names):
            self._health.report(problem.problem, problem, is_optional=True)
        self.is_open, self._tries_left = True, TRIES
        self._health.clear("speaker")

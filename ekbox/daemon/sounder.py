"""Sends each cue to the buzzer and the speaker."""

from collections.abc import Callable

from ekbox.config.settings import Settings
from ekbox.daemon.health import Health
from ekbox.daemon.player import Player, Sound
from ekbox.daemon.worker import Worker
from ekbox.hal.buzzer import Buzzer
from ekbox.hal.cues import load_cues
from ekbox.hal.hardware import Hardware

# The self-test tries each part on its own: cue -> (tune, on the buzzer, on the speaker).
ROUTES = {"test_buzzer": ("alarm", True, False), "test_speaker": ("winner", False, True)}


class Sounder:
    def __init__(self, settings: Settings, hardware: Hardware, health: Health) -> None:
        self._clock, self._health = hardware.clock, health
        self._wants_speaker = settings.sound.speaker
        self._cues = load_cues()
        self._buzzer = Buzzer(settings, hardware.pins)
        self._player = Player(hardware.sound_card, self._cues, hardware.clock, health)
        self.worker: Worker[Sound] | None = None
        self.on_cue: Callable[[str], None] = lambda cue: None

    @property
    def due(self) -> float:
        return self._buzzer.due

    @property
    def has_speaker(self) -> bool:
        return self._player.is_open

    def start_speaker(self) -> None:
        if self._wants_speaker:
            self.worker = Worker("speaker", self._player, self._clock, backlog=4)

    def sound(self, cues: tuple[str, ...], volume: int, now: float) -> None:
        self._buzzer.advance(now)
        for cue in cues:
            tune, on_buzzer, on_speaker = ROUTES.get(cue, (cue, True, True))
            if on_buzzer and self._buzzer.is_alarming:
                continue
            if on_buzzer:
                self._buzzer.play(self._cues[tune], volume, now)
            if on_speaker and self.worker:
                self.worker.submit(Sound(tune, volume, now))
            self.on_cue(cue)
        if error := self._buzzer.error:
            self._health.report("buzzer", error, warning=error.problem)

    def close(self) -> None:
        self._buzzer.close()

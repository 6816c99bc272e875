"""The daemon on the real clock, with a real store and a bus as slow as a real one."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Self

from ekbox.config.settings import DisplaySettings, Settings, SoundSettings
from ekbox.config.startup import Startup
from ekbox.daemon.loop import Daemon
from ekbox.daemon.tuning import tune_interpreter
from ekbox.hal.buzzer import ALARM_DUTY
from ekbox.hal.clock import RealClock
from ekbox.hal.mock.rig import Rig
from ekbox.hal.speaker import Mixer
from ekbox.store.store import Store

BUS_HERTZ = 400_000
PATIENCE = 30.0
TAP_SECONDS = 0.04


def sleep_until(moment: float) -> None:
    time.sleep(max(0.0, moment - time.monotonic()))


def wait_for(condition: Callable[[], object], what: str) -> None:
    give_up = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > give_up:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(0.02)


class TimedMixer(Mixer):
    def __init__(self) -> None:
        super().__init__(SoundSettings())
        self.played_at: dict[str, float] = {}

    def play(self, cue: str, volume: int) -> None:
        super().play(cue, volume)
        self.played_at[cue] = time.monotonic()


class LiveBox:
    def __init__(
        self,
        folder: Path,
        *,
        turn_seconds: int = 60,
        driver: str = "ssd1309",
        speaker: bool = False,
    ) -> None:
        settings = Settings(
            turn_seconds, display=DisplaySettings(driver), sound=SoundSettings(speaker=speaker)
        )
        self.mixer = TimedMixer()
        self.rig = Rig(settings, RealClock(), self.mixer, is_scratch=True)
        self.rig.i2c.hertz = BUS_HERTZ
        self.first_heard: dict[float | None, float] = {}  # by pitch
        self.alarm_at: float | None = None
        self.rig.pins.watchers[settings.pins.buzzer] = self._hear
        self.daemon = Daemon(Startup(settings), self.rig.hardware, Store(folder))
        tune_interpreter()
        self.rig.clock.spawn("daemon", self.daemon.run)
        wait_for(lambda: self.daemon.painter.shown, "the first frame")
        wait_for(lambda: self.daemon.sounder.has_speaker or not speaker, "the mixer")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.daemon.stop()
        self.daemon.join()

    def edge(self, button: str, *, down: bool) -> float:
        at = time.monotonic()
        self.rig.set_button(button, down=down)
        return at

    def tap(self, button: str) -> float:
        """Returns when it was let go."""
        self.edge(button, down=True)
        time.sleep(TAP_SECONDS)
        return self.edge(button, down=False)

    def alarm_error(self, deadline: float) -> float:
        sleep_until(deadline + 0.03)
        wait_for(lambda: self.alarm_at, "the alarm")
        return (self.alarm_at or 0.0) - deadline

    def _hear(self, level: float, hertz: float | None) -> None:
        now = time.monotonic()
        if level:
            self.first_heard.setdefault(hertz, now)
        if level == ALARM_DUTY and self.alarm_at is None:
            self.alarm_at = now

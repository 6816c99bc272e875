"""The box that is measured: the daemon on the real clock, with meters on its mock parts."""

import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from gpiozero import Factory
from msgspec import structs
from PIL import Image

from ekbox.config.builds import BUILDS
from ekbox.config.loading import Startup
from ekbox.config.settings import DisplaySettings, Settings, SoundSettings
from ekbox.daemon.assembly import Daemon
from ekbox.daemon.loop import tune_interpreter
from ekbox.game.game import Game, Stage
from ekbox.game.table import Mode, Table
from ekbox.hardware.buzzer import load_tunes
from ekbox.hardware.clock import RealClock
from ekbox.hardware.mock.panels import Bus
from ekbox.hardware.mock.rig import Rig
from ekbox.hardware.parts import Hardware, Panel
from ekbox.hardware.speaker import Mixer
from ekbox.store.store import Store
from ekbox.terms import Button, Cue
from ekbox.ui.progress import Snapshot
from ekbox.ui.views import View

PATIENCE = 30.0
TAP_SECONDS = 0.04
PLAYERS = 5
PRESSES = (Button.CORRECT, Button.CORRECT, Button.PASS, Button.CORRECT, Button.MISREAD)
SECONDS_A_PRESS = 4


def sleep_until(moment: float) -> None:
    time.sleep(max(0.0, moment - time.monotonic()))


def wait_for(condition: Callable[[], object], what: str) -> None:
    give_up = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > give_up:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(0.02)


def game_after(turns: int) -> Game:
    """An Individual game with the next turn due."""
    game = Game(Mode.INDIVIDUAL, Table.of_players(PLAYERS))
    for index in range(turns):
        game = game.recorded(structs.replace(game.next_turn(), correct=index % 9, passed=index % 2))
        if game.stage is Stage.ROUND_OVER:
            game = game.with_next_round()
    return game.with_prompts_used(0)


def store_with(scratch: Path, game: Game | None, earlier: Sequence[Game] = ()) -> Path:
    """A new store, with `game` open in it."""
    folder = Path(tempfile.mkdtemp(dir=scratch))
    store = Store(folder)
    for serial, each in enumerate((*earlier, game)):
        store.stage(Snapshot(each, serial))
    store.commit()
    store.unlock()
    return folder


class TimedMixer(Mixer):
    def __init__(self) -> None:
        super().__init__(Settings())
        self.played_at: dict[Cue, float] = {}

    def play(self, cue: Cue, volume: int) -> None:
        super().play(cue, volume)
        self.played_at[cue] = time.monotonic()


@dataclass(frozen=True)
class MeteredHardware(Hardware):
    bus: Bus
    refreshes: list[int] = field(default_factory=list)  # the bytes that each one sent

    def panel(self, settings: DisplaySettings) -> Panel:
        return MeteredPanel(super().panel(settings), self.bus, self.refreshes)


class MeteredPanel:
    def __init__(self, panel: Panel, bus: Bus, refreshes: list[int]) -> None:
        self._panel = panel
        self._bus = bus
        self._refreshes = refreshes

    def show(self, image: Image.Image, *, inverted: bool = False, dimmed: bool = False) -> None:
        self._panel.show(image, inverted=inverted, dimmed=dimmed)

    def heal(self) -> None:
        before = self._bus.bytes_sent
        self._panel.heal()
        self._refreshes.append(self._bus.bytes_sent - before)

    def darken(self) -> None:
        self._panel.darken()

    def close(self) -> None:
        self._panel.close()


class LiveBox:
    def __init__(
        self,
        folder: Path,
        *,
        turn_seconds: int = 60,
        speaker: bool = False,
        build: str | None = None,
        pins: Factory | None = None,  # in place of the rig's
    ) -> None:
        settings = replace(
            BUILDS[build].settings if build else Settings(),
            turn_seconds=turn_seconds,
            sound=SoundSettings(speaker=speaker),
        )
        self.mixer = TimedMixer()
        self.rig = Rig(settings, RealClock(), self.mixer, is_scratch=True)
        bus = self.rig.spi if settings.display.bus == "spi" else self.rig.i2c
        bus.is_timed = True
        self._first_heard: dict[float | None, float] = {}  # by pitch
        self._tunes = load_tunes()
        if settings.pins.buzzer is not None:
            self.rig.pins.watchers[settings.pins.buzzer] = self._hear
        parts = vars(self.rig.hardware) | {"pins": pins or self.rig.pins}
        hardware = MeteredHardware(**parts, bus=bus)
        self.refreshes = hardware.refreshes
        self.daemon = Daemon(Startup(settings), hardware, Store(folder))
        self._first_lit: dict[Button | None, float] = {}
        self.daemon.display_task.job.on_shown = self._see
        tune_interpreter()
        self.rig.clock.spawn("daemon", self.daemon.run)
        wait_for(lambda: self.daemon.display_task.job.shown, "the first frame")
        wait_for(lambda: self.daemon.sound_task.has_speaker or not speaker, "the mixer")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.daemon.stop()
        self.daemon.join()

    def edge(self, button: Button, *, down: bool) -> float:
        at = time.monotonic()
        self.rig.set_button(button, down=down)
        return at

    def tap(self, button: Button) -> float:
        """Taps the button, and returns the time of its release."""
        self.edge(button, down=True)
        time.sleep(TAP_SECONDS)
        return self.edge(button, down=False)

    def score(self, button: Button) -> float:
        """Taps CORRECT or PASS, and returns the time of the press, from which it counts."""
        self.forget_sounds_and_frames()
        began = self.edge(button, down=True)
        time.sleep(TAP_SECONDS)
        self.edge(button, down=False)
        return began

    def play(self, started: float, seconds: int) -> None:
        """Plays that much of a turn, at the pace of a good table."""
        for index in range(seconds // SECONDS_A_PRESS):
            sleep_until(started + 1.5 + index * SECONDS_A_PRESS)
            self.tap(PRESSES[index % len(PRESSES)])
        sleep_until(started + seconds)

    def wait_out_the_chime(self) -> None:
        time.sleep(0.2 + sum(seconds for _, seconds in self._tunes[Cue.CHIME].notes))

    def forget_sounds_and_frames(self) -> None:
        for moments in (self._first_heard, self._first_lit, self.mixer.played_at):
            moments.clear()

    def buzzed_at(self, cue: Cue) -> float:
        """When the cue's first pitch reached the buzzer's pin."""
        pitch = self._tunes[cue].notes[0][0]
        wait_for(lambda: pitch in self._first_heard, f"the buzzer's {cue}")
        return self._first_heard[pitch]

    def mixed_at(self, cue: Cue) -> float:
        wait_for(lambda: cue in self.mixer.played_at, f"the mixer's {cue}")
        return self.mixer.played_at[cue]

    def shown_at(self, button: Button) -> float:
        """When the frame that answers a press, by lighting its hint, had been sent."""
        wait_for(lambda: button in self._first_lit, "a press's frame")
        return self._first_lit[button]

    def _see(self, view: View) -> None:
        self._first_lit.setdefault(view.lit_hint, time.monotonic())

    def _hear(self, level: float, hertz: float | None) -> None:
        if level:
            self._first_heard.setdefault(hertz, time.monotonic())

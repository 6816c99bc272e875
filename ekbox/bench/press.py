"""From a press to its sound and its picture."""

import random
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence

from gpiozero import InputDevice, OutputDevice
from luma.core.render import canvas
from luma.lcd.device import st7789
from luma.oled.device import ssd1309

from ekbox.bench.box import LiveBox, game_after, sleep_until, store_with
from ekbox.bench.figures import Figure, Run, Target
from ekbox.config.builds import BUILDS
from ekbox.hardware.clock import RealClock
from ekbox.hardware.links import SpiLink
from ekbox.hardware.mock.panels import BITS_A_BYTE, I2C_HERTZ
from ekbox.hardware.mock.pins import RigPins
from ekbox.hardware.mock.rig import Rig
from ekbox.terms import Button, Cue
from ekbox.ui.buttons import DROPOUT

# After this long, the last press's sound has ended and its hint is no longer lit.
REST_SECONDS = 0.45
SOUNDS_AT_ONCE = Target("p99", 5, times=1)
SHOWS_AT_ONCE = Target("p99", 30)


class BareCallback:
    """The baseline for sound: gpiozero calls back, and the callback sets a pin."""

    def __init__(self) -> None:
        self._pins = RigPins(RealClock())
        self._button = InputDevice(5, pull_up=True, pin_factory=self._pins)
        self._buzzer = OutputDevice(6, pin_factory=self._pins)
        self._button.pin.when_changed = self._on_edge
        self._set_at = 0.0

    def sample(self) -> float:
        began = time.monotonic()
        self._pins.set_switch(5, closed=True)
        taken = self._set_at - began
        self._pins.set_switch(5, closed=False)
        return taken

    def _on_edge(self, ticks: float, state: int) -> None:
        self._buzzer.value = not state
        self._set_at = time.monotonic()


class WholeFrame:
    """The baseline for the picture: luma alone, writing one large block as on a bus of its own."""

    def __init__(self) -> None:
        self._device = ssd1309(self)

    def command(self, *commands: int) -> None:
        self.data(commands)

    def data(self, data: Sequence[int]) -> None:
        """Takes as long as the bus would, with the address and the control byte in front."""
        time.sleep((2 + len(data)) * BITS_A_BYTE / I2C_HERTZ)

    def sample(self) -> float:
        began = time.monotonic()
        with canvas(self._device) as draw:
            draw.text((0, 0), "42  P1  +6", fill=1)
        return time.monotonic() - began


def measure(run: Run) -> Iterator[Figure]:
    yield from _on_the_oled(run)
    yield from _on_the_lcd(run)


def _on_the_oled(run: Run) -> Iterator[Figure]:
    taken: defaultdict[str, list[float]] = defaultdict(list)
    chance = random.Random(1)
    callback = BareCallback()
    frame = WholeFrame()
    with LiveBox(store_with(run.scratch, game_after(0)), turn_seconds=600, speaker=True) as box:
        began = box.tap(Button.NEXT)
        for _ in range(run.size(100, 2)):
            sleep_until(began + REST_SECONDS + chance.uniform(0, 0.05))
            taken["callback"].append(callback.sample())
            taken["frame"].append(frame.sample())
            began = box.score(Button.CORRECT)
            taken["buzzer"].append(box.buzzed_at(Cue.CORRECT) - began)
            taken["mixer"].append(box.mixed_at(Cue.CORRECT) - began)
            taken["pixel"].append(box.shown_at(Button.CORRECT) - began)

            # The second sample is a PASS that comes while a frame is being drawn. The frame is
            # that of a misread, which counts once its button has stayed up for DROPOUT. The first
            # pause keeps PASS from counting as pressed together with CORRECT.
            time.sleep(0.05)
            box.tap(Button.MISREAD)
            time.sleep(DROPOUT + chance.uniform(0, 0.004))
            began = box.score(Button.PASS)
            taken["buzzer, while drawing"].append(box.buzzed_at(Cue.PASS) - began)
            taken["mixer, while drawing"].append(box.mixed_at(Cue.PASS) - began)

    for name in ("buzzer", "mixer", "buzzer, while drawing", "mixer, while drawing"):
        yield Figure(f"Press to {name}", "ms", taken[name], taken["callback"], SOUNDS_AT_ONCE)
    targets = SHOWS_AT_ONCE, Target("p50", times=0.5)
    yield Figure("Press to last pixel, OLED", "ms", taken["pixel"], taken["frame"], *targets)


def _on_the_lcd(run: Run) -> Iterator[Figure]:
    """The Pirate Audio. Its baseline is luma alone, which sends every frame whole."""
    delays = []
    baselines = []
    chance = random.Random(1)
    rig = Rig(BUILDS["pirate-audio"].settings, RealClock())
    rig.spi.is_timed = True
    link = SpiLink(rig.settings.display, lambda: rig.spi, rig.pins)
    device = st7789(link.open(), backlight=lambda is_lit: None)
    device.persist = True
    folder = store_with(run.scratch, game_after(0))
    with LiveBox(folder, turn_seconds=600, speaker=True, build="pirate-audio") as box:
        pressed = box.tap(Button.NEXT)
        for _ in range(run.size(100, 2)):
            sleep_until(pressed + REST_SECONDS + chance.uniform(0, 0.05))
            pressed = box.score(button := chance.choice((Button.CORRECT, Button.PASS)))
            delays.append(box.shown_at(button) - pressed)
            time.sleep(0.1)  # The press's save must end first, or it would slow the baseline.
            began = time.monotonic()
            with canvas(device) as draw:
                draw.text((0, 0), "42  P1  +6", fill="white")
            baselines.append(time.monotonic() - began)
    yield Figure("Press to last pixel, LCD", "ms", delays, baselines, SHOWS_AT_ONCE)

"""The box's own screen. Its task hands each new view to its job, which draws and sends it."""

import contextlib
from collections.abc import Callable
from functools import partial
from math import inf

from ekbox.config.builds import button_corners
from ekbox.config.settings import Settings
from ekbox.daemon.health import Health
from ekbox.daemon.loop import Worker
from ekbox.hardware.errors import PartError
from ekbox.hardware.parts import Hardware
from ekbox.oled.canvas import Canvas
from ekbox.oled.layouts import render
from ekbox.terms import Button, Part
from ekbox.ui.controller import Controller
from ekbox.ui.views import View

HUNG_SECONDS = 2.0
HUNG_BY_BUS = {
    "i2c": PartError("The OLED hangs", "Check that its SDA and SCL wires are not shorted."),
    "spi": PartError("The screen hangs", "Restart the Pi. If it happens again, please report it."),
}
NOT_DRAWN = PartError("Picture not drawn", "The fault is ekbox's own. Please report it.")
# At this pace, an I2C panel that is plugged in again shows its picture within 2 s, and any panel
# loses the marks of electrical noise within 10 s.
HEAL_SECONDS = 1.0


def renderer(settings: Settings) -> Callable[[View], Canvas]:
    if settings.display.is_lcd:
        from ekbox.oled.square import Style, render_square
        from ekbox.scoreboard import palette

        colours = dict(zip(Button, palette.BUTTONS, strict=True))  # as on the TV
        return partial(render_square, style=Style(button_corners(settings), colours, palette.RED))
    return render


class DisplayTask:
    def __init__(
        self,
        controller: Controller,
        settings: Settings,
        hardware: Hardware,
        health: Health,
        wake: Callable[[], None],
    ) -> None:
        self._controller = controller
        self._health = health
        clock = hardware.clock
        self.job = DisplayJob(settings, hardware, health, wake)
        self.worker: Worker[View | None] = Worker("display", self.job, clock, backlog=1)
        self._hung = HUNG_BY_BUS[settings.display.bus]
        self._view: View | None = None
        self._ready_by = clock.now() + HUNG_SECONDS

    def is_ready(self, now: float) -> bool:
        """Whether the first frame has been tried, or waited for long enough."""
        return self.job.has_tried or now >= self._ready_by

    def step(self, now: float) -> float:
        if now - self.worker.busy_since >= HUNG_SECONDS:
            self._health.report(Part.SCREEN, self._hung)
        view = self._controller.view(self._health.warnings)
        if view != self._view:
            self._view = view
            self.worker.submit(view)
        return min(self._controller.next_redraw, inf if self.is_ready(now) else self._ready_by)


class DisplayJob:
    """Draws views on the panel, and keeps it working. A view of None darkens it."""

    def __init__(
        self,
        settings: Settings,
        hardware: Hardware,
        health: Health,
        on_first_try: Callable[[], None],
    ) -> None:
        self._panel = hardware.panel(settings.display)
        self._render = renderer(settings)
        self._clock = hardware.clock
        self._health = health
        self._on_first_try = on_first_try
        self._wanted: View | None = None
        self._heal_at = inf
        self._is_sent = True
        self.has_tried = False
        self.shown: tuple[View, Canvas] | None = None  # None while the panel is dark or failing
        self.on_shown: Callable[[View], None] = lambda view: None

    def work(self, items: list[View | None]) -> float:
        try:
            if items:
                self._wanted = items[-1]
                self._is_sent = False
            if not self._is_sent:
                self._send()
            if self._clock.now() >= self._heal_at:
                self._heal_at = self._clock.now() + HEAL_SECONDS
                self._panel.heal()
            self._health.clear(Part.SCREEN)
        except PartError as error:
            self._is_sent = False
            self.shown = None
            self._heal_at = self._clock.now() + HEAL_SECONDS
            self._health.report(Part.SCREEN, error)
        except Exception:
            self._health.report(Part.SCREEN, NOT_DRAWN)
            raise
        finally:
            if items and not self.has_tried:
                self.has_tried = True
                self._on_first_try()
        return self._heal_at

    def finish(self) -> None:
        with contextlib.suppress(PartError):
            self._panel.darken()

    def release(self) -> None:
        self.shown = None
        self._panel.close()

    def _send(self) -> None:
        if view := self._wanted:
            canvas = self._render(view)
            self._panel.show(canvas.image, inverted=view.inverted, dimmed=view.dimmed)
            self.shown = (view, canvas)
            self.on_shown(view)
            self._heal_at = min(self._heal_at, self._clock.now() + HEAL_SECONDS)
        else:
            self._panel.darken()
            self.shown = None
            self._heal_at = inf
        self._is_sent = True

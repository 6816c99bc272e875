"""Tells the self-test what it cannot learn from presses, and keeps its result."""

from math import inf
from typing import NamedTuple, Protocol, runtime_checkable

from ekbox.config.builds import printed_names
from ekbox.config.settings import Settings
from ekbox.daemon.health import Health
from ekbox.daemon.sound import SoundTask
from ekbox.hardware.errors import PartError
from ekbox.hardware.system import Power
from ekbox.terms import Button, Part
from ekbox.ui.checkup import Finding
from ekbox.ui.controller import Controller
from ekbox.ui.state import State

LOOK_SECONDS = 0.5  # the kernel shows a dip in the supply for only 2 s
UNDER_VOLTAGE = PartError("Under-voltage", "Use a shorter, thicker cable or a stronger supply.")
UNMEASURED = PartError(
    "Supply not checked",
    "This Pi cannot detect under-voltage. If it restarts at the alarm, try another supply.",
)


@runtime_checkable
class ReportScreen(Protocol):
    """The self-test's last screen."""

    def findings(self, state: State) -> list[Finding]: ...


class SelfTestResult(NamedTuple):
    failures: tuple[Finding, ...]
    discoveries: tuple[Finding, ...]  # what only the self-test can know, such as a dead button


class CheckupTask:
    def __init__(
        self,
        controller: Controller,
        settings: Settings,
        health: Health,
        power: Power,
        sound: SoundTask,
    ) -> None:
        self._controller = controller
        self._health = health
        self._power = power
        self._sound = sound
        self._printed = tuple(printed_names(settings).get(button, "") for button in Button)
        self.result: SelfTestResult | None = None  # of the last self-test that ran to its end

    def step(self, now: float) -> float:
        if not self._controller.screen.is_self_test:
            return inf
        if (is_weak := self._power.is_under_voltage()) is None:
            self._health.report(Part.SUPPLY, UNMEASURED, is_optional=True)
        elif is_weak:
            self._health.report(Part.SUPPLY, UNDER_VOLTAGE)
        known = self._health.findings
        self._controller.examine(
            known,
            has_speaker=self._sound.has_speaker,
            has_buzzer=self._sound.has_buzzer,
            printed=self._printed,
        )
        if isinstance(screen := self._controller.screen, ReportScreen):
            found = screen.findings(self._controller.state)
            self.result = SelfTestResult(
                failures=tuple(finding for finding in found if not finding.is_optional),
                discoveries=tuple(finding for finding in found if finding not in known),
            )
        return inf if self._controller.is_dimmed else now + LOOK_SECONDS

"""What is wrong with the box now, and for how long the panel says so.

Each part's present faults are its *findings*, which the self-test, the TV and the report on the
card all read. A part may also have a *warning*, which is a few words on every screen of the panel.
*News* is a warning about something that cannot be mended at the table, such as a mistake in the
config file. It leaves the panel after a while, though its finding stays.
"""

import logging
from collections.abc import Callable
from math import inf

from msgspec.structs import replace

from ekbox.hardware.errors import PartError
from ekbox.terms import PART_OF, Part
from ekbox.ui.checkup import Finding
from ekbox.ui.controller import Controller

NEWS_SECONDS = 30.0  # counted from the first press, which shows that somebody is there to read it
# The service starts early in the boot, when a bus or a sound card may still be on its way. A part
# has this long to come right before the box calls it faulty by sound, or on the card.
SETTLE_SECONDS = 5.0
VITAL_PARTS = frozenset({Part.SCREEN, *PART_OF.values()})

log = logging.getLogger(__name__)


class Health:
    """Collects the box's faults. Any thread may report one, so readers work on copies."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        self._findings: dict[Part, tuple[Finding, ...]] = {}
        self._warnings: dict[Part, str] = {}
        self._news: set[Part] = set()
        # Each fault, and each part's recovery, is logged once, so a loose wire cannot fill the log.
        self._logged: set[Finding | Part] = set()

    @property
    def findings(self) -> tuple[Finding, ...]:
        return tuple(finding for found in self._findings.copy().values() for finding in found)

    @property
    def vital_findings(self) -> tuple[Finding, ...]:
        """The faults of the screen and the buttons, without which a host cannot run a game."""
        return tuple(finding for finding in self.findings if finding.part in VITAL_PARTS)

    @property
    def warnings(self) -> list[str]:
        return [warning for warning in self._warnings.copy().values() if warning]

    def report(
        self, part: Part, *errors: PartError, warning: str = "", is_optional: bool = False
    ) -> None:
        """Records a part's faults. `warning` is shown on every screen until it works again."""
        found = tuple(
            Finding(part, error.problem, error.advice, is_optional, error.pin) for error in errors
        )
        if (self._findings.get(part), self._warnings.get(part)) != (found, warning):
            self._findings[part] = found
            self._warnings[part] = warning
            for finding, error in zip(found, errors, strict=True):
                level = logging.INFO if is_optional else logging.WARNING
                self._log_once(replace(finding, advice=""), level, error)
            self._on_change()

    def announce(
        self, part: Part, error: PartError, news: str, *, is_optional: bool = False
    ) -> None:
        """Reports a fault that cannot be fixed in mid-game, with a warning that soon goes away."""
        self.report(part, error, warning=news, is_optional=is_optional)
        self._news.add(part)

    @property
    def has_news(self) -> bool:
        return bool(self._news)

    def retire_news(self) -> None:
        while self._news:
            self._warnings.pop(self._news.pop(), None)

    def clear(self, part: Part) -> None:
        if self._findings.pop(part, None):
            self._warnings.pop(part, None)
            self._log_once(part, logging.INFO, f"The {part.value} works again.")
            self._on_change()

    def _log_once(self, subject: Finding | Part, level: int, message: object) -> None:
        if subject not in self._logged:
            self._logged.add(subject)
            log.log(level, "%s", message)


class NewsTask:
    """Takes announcements off the panel once somebody has had time to read them."""

    def __init__(self, controller: Controller, health: Health) -> None:
        self._controller = controller
        self._health = health
        self._last_press = controller.last_press
        self._until = inf

    def step(self, now: float) -> float:
        if self._controller.last_press != self._last_press and self._health.has_news:
            self._until = min(self._until, now + NEWS_SECONDS)
        self._last_press = self._controller.last_press
        if now >= self._until:
            self._until = inf
            self._health.retire_news()
        return self._until

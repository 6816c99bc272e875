"""What is wrong with the box now. Each fault is logged once, however often it comes and goes."""

import logging
from collections.abc import Callable

from ekbox.controls.state import Finding
from ekbox.hal.errors import PartError

log = logging.getLogger(__name__)


class Health:
    """Any thread may report."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        self._faults: dict[str, tuple[Finding, str]] = {}
        self._news: set[str] = set()
        self._logged: set[tuple[str, str]] = set()

    @property
    def findings(self) -> tuple[Finding, ...]:
        return tuple(finding for finding, _ in self._faults.copy().values())

    @property
    def warnings(self) -> list[str]:
        return [warning for _, warning in self._faults.copy().values() if warning]

    def is_well(self, part: str) -> bool:
        return part not in self._faults

    def report(
        self, part: str, error: PartError, *, warning: str = "", is_optional: bool = False
    ) -> None:
        """`warning` is shown on every screen until the part is well again."""
        fault = Finding(part, error.problem, error.advice, is_optional), warning
        if self._faults.get(part) != fault:
            self._faults[part] = fault
            self._log_once(
                part, error.problem, logging.INFO if is_optional else logging.WARNING, error
            )
            self._on_change()

    def announce(self, part: str, error: PartError, news: str) -> None:
        """Like `report`, for what the host should know once but cannot mend in mid-game."""
        self.report(part, error, warning=news)
        self._news.add(part)

    @property
    def has_news(self) -> bool:
        return bool(self._news)

    def retire_news(self) -> None:
        while self._news:
            part = self._news.pop()
            self._faults[part] = self._faults[part][0], ""

    def clear(self, part: str) -> None:
        if self._faults.pop(part, None):
            self._log_once(part, "", logging.INFO, f"The {part} works again.")
            self._on_change()

    def _log_once(self, part: str, problem: str, level: int, message: object) -> None:
        if (part, problem) not in self._logged:
            self._logged.add((part, problem))
            log.log(level, "%s", message)

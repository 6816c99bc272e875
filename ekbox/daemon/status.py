"""Publishes the state of each part, from which another process writes the report on the card.

The file is JSON, in the shape of `Status`. It lies in RAM, is replaced whole, and is written only
when its content changes. It holds no times, which would make every start's report a new one, and
no people's names, since the report is meant to be pasted into a bug report.
"""

import logging
from collections.abc import Iterator
from math import inf
from pathlib import Path
from typing import Literal

from msgspec import Struct, json
from msgspec.structs import replace

from ekbox import files
from ekbox.daemon.checkup import CheckupTask
from ekbox.daemon.health import SETTLE_SECONDS, Health
from ekbox.daemon.loop import Worker
from ekbox.daemon.sound import SoundTask
from ekbox.hardware.clock import Clock
from ekbox.terms import PART_OF, Part
from ekbox.ui.checkup import Finding

# These are always listed. The others, such as the supply, are listed only when they fail.
LISTED_PARTS = (Part.SCREEN, *PART_OF.values(), Part.BUZZER, Part.SPEAKER, Part.STORE, Part.CONFIG)
SPEAKER_PATIENCE = 15.0  # a sound card that hangs as it opens must not keep the report back
CHECK_CONFIG = "Run ekbox check-config on the card's ekbox.yaml, which says why."

log = logging.getLogger(__name__)


class PartStatus(Struct, frozen=True):
    name: str
    state: Literal["works", "fault", "note", "absent"]  # a note is a fault that does not stop play
    problem: str = ""
    advice: str = ""
    pin: int | None = None  # the GPIO that the kernel refused


class SelfTestStatus(Struct, frozen=True):
    passed: bool
    failures: tuple[str, ...]


class Status(Struct, frozen=True):
    parts: tuple[PartStatus, ...]  # a part with several faults has an entry for each
    selftest: SelfTestStatus | None


class StatusTask:
    """Without a file, as on a laptop, it does nothing and starts no thread."""

    def __init__(
        self,
        file: Path | None,
        health: Health,
        sound: SoundTask,
        checkup: CheckupTask,
        clock: Clock,
    ) -> None:
        self._health = health
        self._sound = sound
        self._checkup = checkup
        self._settles_at = clock.now() + SETTLE_SECONDS
        self._published: object = None
        self.worker = Worker("status file", StatusJob(file), clock, backlog=1) if file else None

    def step(self, now: float) -> float:
        if self.worker is None:
            return inf
        is_looking = self._sound.is_looking_for_speaker
        first_report_at = self._settles_at + (SPEAKER_PATIENCE if is_looking else 0)
        if now < first_report_at:
            return first_report_at
        facts = (self._health.findings, self._checkup.result, self._sound.has_speaker)
        if facts != self._published:
            self._published = facts
            self.worker.submit(Status(tuple(self._parts()), self._selftest()))
        return inf

    def _parts(self) -> Iterator[PartStatus]:
        result = self._checkup.result
        findings = (*self._health.findings, *(result.discoveries if result else ()))
        is_fitted = {Part.BUZZER: self._sound.has_buzzer, Part.SPEAKER: self._sound.has_speaker}
        for part in dict.fromkeys((*LISTED_PARTS, *Part)):
            faults = dict.fromkeys(_without_names(each) for each in findings if each.part is part)
            for fault in faults:
                state: Literal["fault", "note"] = "note" if fault.is_optional else "fault"
                yield PartStatus(part.value, state, fault.problem, fault.advice, fault.pin)
            if not faults and part in LISTED_PARTS:
                yield PartStatus(part.value, "works" if is_fitted.get(part, True) else "absent")

    def _selftest(self) -> SelfTestStatus | None:
        if (result := self._checkup.result) is None:
            return None
        failures = tuple(_without_names(finding).problem for finding in result.failures)
        return SelfTestStatus(passed=not failures, failures=failures)


def _without_names(finding: Finding) -> Finding:
    """Leave out what quotes the owner's config file or file names, where a name may stand."""
    if finding.part is Part.CONFIG:
        return replace(finding, advice=CHECK_CONFIG)
    if finding.part is Part.OWN_SOUNDS:
        return replace(finding, problem="A sound of your own is ignored", advice=CHECK_CONFIG)
    return finding


class StatusJob:
    def __init__(self, file: Path) -> None:
        self._file = file

    def work(self, items: list[Status]) -> float:
        try:
            if items:
                files.write(self._file, json.encode(items[-1]))
        except OSError as error:
            log.warning("The parts' state was not written to %s: %s", self._file, error.strerror)
        return inf

    def finish(self) -> None:
        """Nothing is held back."""

    def release(self) -> None:
        """The file is open only while it is written."""

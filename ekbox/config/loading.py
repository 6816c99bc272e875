"""Reads a config file into settings. At the start, a bad file gives way to the last good one."""

import contextlib
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ekbox import files
from ekbox.config import schema, text
from ekbox.config.settings import ConfigError, Settings

LAST_GOOD = "last-good-config.yaml"


class Caution(NamedTuple):
    """A reason why the settings may not be the ones that were meant."""

    headline: str  # short enough for the panel
    advice: str


class Reading(NamedTuple):
    data: bytes
    settings: Settings
    cautions: tuple[Caution, ...]


def read(file: Path, beside: Path | None = None) -> Reading:
    """Read `file`. A relative sound folder starts at `beside`, or else at the file's folder."""
    data = text.read_bytes(file)
    decoded = text.decode(data)
    cautions = []
    if decoded.encoding == text.ANSI:
        advice = (
            "The file is not UTF-8, so it was taken for ANSI (Windows-1252). "
            "Check the names, and save it as UTF-8"
        )
        cautions.append(Caution("Config read as ANSI", advice))
    if text.has_notepad_twin(file):
        advice = (
            f"{file.name}.txt lies beside it, and is not read. "
            f"If Notepad saved your changes there, rename that to {file.name}"
        )
        cautions.append(Caution("Config .txt is not read", advice))
    try:
        return Reading(data, schema.parse(decoded.text, beside or file.parent), tuple(cautions))
    except ConfigError as error:
        fix = ". ".join([error.fix, *(caution.advice for caution in cautions)])
        raise ConfigError(error.line, error.cause, fix) from None


@dataclass(frozen=True)
class Startup:
    """The settings that the box starts on, and what it has to tell the owner about them."""

    settings: Settings
    problem: str = ""  # short enough for the panel
    advice: str = ""
    good_file: bytes | None = None  # the file's content, if it read without an error
    is_only_a_caution: bool = False  # the file's own settings are in effect, despite the problem

    def remember(self, state: Path) -> None:
        """Keep a copy of a good file in the state folder, to fall back on after a mistake."""
        kept = state / LAST_GOOD
        if self.good_file is None:
            return
        with contextlib.suppress(ConfigError):
            if text.read_bytes(kept) == self.good_file:
                return
        # A disk that refuses this refuses the game too, and the store reports that.
        with contextlib.suppress(OSError):
            state.mkdir(parents=True, exist_ok=True)
            files.write(kept, self.good_file)


def load(config: Path | None, state: Path | None) -> Startup:
    """Like `read`, but it never fails, since the box has to start whatever the file holds."""
    if config is None:
        return Startup(Settings())
    try:
        reading = read(config)
    except ConfigError as error:
        settings = Settings()
        source = "the defaults"
        if state:
            with contextlib.suppress(ConfigError):
                settings = read(state / LAST_GOOD, beside=config.parent).settings
                source = "the last good settings"
        problem = f"Config error: line {error.line}" if error.line else "Config file not read"
        return Startup(settings, problem, f"{config}: {error} Running on {source}.")
    if not reading.cautions:
        return Startup(reading.settings, good_file=reading.data)
    problem = ". ".join(caution.headline for caution in reading.cautions)
    advice = f"{config}: {'. '.join(caution.advice for caution in reading.cautions)}."
    return Startup(reading.settings, problem, advice, reading.data, is_only_a_caution=True)

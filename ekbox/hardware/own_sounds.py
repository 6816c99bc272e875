"""Vets the owner's own sound files: which cue each replaces, or why it is ignored.

A short WAV file is held in memory, where it starts at once. Any other file could unpack to
hundreds of megabytes, so it is streamed from the disk wherever SDL can do that.
"""

import contextlib
import re
import struct
from collections.abc import Iterator
from math import inf
from pathlib import Path
from typing import Any, NamedTuple

from ekbox.config.text import as_mounted
from ekbox.hardware.errors import PartError
from ekbox.terms import SELF_TEST_CUES, Cue

CUES = tuple(cue for cue in Cue if cue not in SELF_TEST_CUES)
SUFFIXES = (".wav", ".ogg", ".mp3", ".flac")
MEGABYTE = 1_000_000
LARGEST = 100 * MEGABYTE
LARGEST_SHORT = 200_000  # bytes: a second at the quality of a CD
MOST_HELD_SECONDS = 180  # of all files together: 32 MB, as the mixer holds them
LOWEST_RATE = 4000  # even a stream takes more memory the further SDL has to raise its rate
# pygame takes a file's format from its ending. Given a hint that names no format, it leaves SDL to
# look at the content instead, so a file with the wrong ending still plays.
BY_CONTENT = "unknown"


class OwnSound(NamedTuple):
    file: Path
    held: Any = None  # a pygame Sound, or None if the file is streamed
    hint: str = BY_CONTENT


class Ignored(NamedTuple):
    file: Path
    reason: str

    @property
    def was_meant_as_a_cue(self) -> bool:
        return _first_word(self.file) in CUES


class Survey(NamedTuple):
    used: dict[Cue, OwnSound]
    ignored: list[Ignored]


def survey(folder: Path, mixer: Any, *, has_buzzer: bool) -> Survey:
    """Load each file with the open `pygame.mixer`. Raises OSError if the folder is unreadable."""
    used: dict[Cue, OwnSound] = {}
    ignored = []
    # In reverse order, so that a WAV file wins over another file for the same cue.
    for file in sorted(as_mounted(folder).iterdir(), reverse=True):
        if file.name.startswith("."):  # such as those that macOS leaves beside every file
            continue
        try:
            cue = _cue_of(file)
            if cue is Cue.ALARM and not has_buzzer:  # a damaged file may stop short, or be silent
                raise ValueError("a box with no buzzer always plays the built-in alarm")
            if cue in used:
                raise ValueError(f"{used[cue].file.name} is used instead")
            held_seconds = sum(each.held.get_length() for each in used.values() if each.held)
            used[cue] = _load(file, mixer, MOST_HELD_SECONDS - held_seconds)
        except OSError as error:
            ignored.append(Ignored(file, f"it cannot be read ({error.strerror or error})"))
        except ValueError as error:
            ignored.append(Ignored(file, str(error)))
    return Survey(used, ignored[::-1])


def notes_on(folder: Path, mixer: Any, *, has_buzzer: bool) -> Iterator[str]:
    """Say what becomes of each file, for an owner who is checking the folder."""
    try:
        found = survey(folder, mixer, has_buzzer=has_buzzer)
    except OSError as error:
        yield f"the built-in sounds will be used, as {folder} cannot be read ({error.strerror})"
        return
    if not found.used:
        yield f"no file in {folder} replaces a cue"
    for cue in CUES:
        if cue in found.used:
            yield f"{found.used[cue].file.name} replaces the cue '{cue}'"
    for each in found.ignored:
        yield f"{each.file.name} will be ignored: {each.reason}"


def _first_word(file: Path) -> str:
    return file.name.partition(".")[0].lower()


def _cue_of(file: Path) -> Cue:
    if _first_word(file) not in CUES:
        raise ValueError("no cue has that name")
    if file.suffix.lower() not in SUFFIXES:
        raise ValueError(f"only {', '.join(SUFFIXES[:-1])} and {SUFFIXES[-1]} files are played")
    if file.stem.lower() not in CUES:
        better = _first_word(file) + file.suffix
        raise ValueError(f"its name has two endings, and should be {better}")
    return Cue(file.stem.lower())


def _load(file: Path, mixer: Any, spare_seconds: float) -> OwnSound:
    """Hold the file or stream it. Raises ValueError with the reason if neither will do."""
    size = file.stat().st_size
    if not file.is_file():
        raise ValueError("it is not a file")
    if size > LARGEST:
        raise ValueError(f"it is larger than {LARGEST // MEGABYTE} MB")
    seconds = _wav_seconds(file, size)
    if size > LARGEST_SHORT or seconds > spare_seconds:
        # SDL takes any file with an ID3 tag for MP3, so a .flac file is first tried as FLAC.
        for hint in ("flac", BY_CONTENT) if file.suffix.lower() == ".flac" else (BY_CONTENT,):
            with contextlib.suppress(RuntimeError):
                mixer.music.load(str(file), hint)
                mixer.music.set_volume(0)
                mixer.music.play()  # some files fail only now
                mixer.music.stop()
                return OwnSound(file, hint=hint)
    if seconds == inf:
        raise ValueError("it holds no WAV, OGG, MP3 or FLAC sound that can be played")
    if seconds > spare_seconds:
        raise ValueError(
            f"it cannot be streamed, and the limit for sound in memory is {MOST_HELD_SECONDS} s "
            "in all. Save it as MP3"
        )
    try:
        held = mixer.Sound(str(file))
    except RuntimeError as error:
        raise ValueError(f"it cannot be played ({error})") from None
    if not held.get_length():  # SDL would crash on playing it
        raise ValueError("it is empty")
    return OwnSound(file, held)


def _wav_seconds(file: Path, size: int) -> float:
    """Return the longest that a WAV file can play, or infinity for any other file.

    SDL tells a length only after it has unpacked the whole, and `wave` cannot read ADPCM.
    """
    with file.open("rb") as opened:
        header = re.match(rb"(?s)RIFF....WAVE.*?fmt ....(.{16})", opened.read(LARGEST_SHORT))
    if not header:
        return inf
    _, channels, rate, _, _, bits = struct.unpack("<HHIIHH", header[1])
    if rate < LOWEST_RATE:
        raise ValueError(f"its sample rate is {rate} Hz, and the lowest is {LOWEST_RATE}")
    return float(size * 8 / (max(bits, 1) * max(channels, 1) * rate))


class OwnSoundError(PartError):
    """One of the owner's files cannot be played, so its cue keeps the built-in sound."""

    def __init__(self, file: Path, reason: object) -> None:
        super().__init__(f"Cannot play {file.name}", f"It is ignored: {reason}.")

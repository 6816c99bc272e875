"""The speaker, through pygame's mixer, with the owner's own sounds.

A short WAV file is held in memory, where it starts at once. Any other file could
unpack to hundreds of megabytes, so it is streamed from the disk wherever SDL can.
"""

import contextlib
import os
import re
import struct
from collections.abc import Collection, Iterator
from itertools import cycle
from math import inf
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from ekbox.config.settings import SoundSettings
from ekbox.config.text import as_mounted
from ekbox.hardware.buzzer import SOUNDS
from ekbox.hardware.errors import PartError
from ekbox.hardware.sound_cards import NO_CARD, Outlet, Outlets, SystemOutlets, not_found
from ekbox.terms import SELF_TEST_CUES, Cue

CUES = tuple(cue for cue in Cue if cue not in SELF_TEST_CUES)
CLOCK_CUES = (Cue.WARNING, Cue.ALARM)  # each has its own channel, so that nothing takes it over
FORMAT = (44_100, -16, 2)  # hertz, signed bits and stereo
OWN_CHANNEL = len(CLOCK_CUES)
CHANNELS = 8  # as many as pygame opens
FAINTEST = 1 / 128  # SDL rounds anything less to silence

# The owner's own sounds.
SUFFIXES = (".wav", ".ogg", ".mp3", ".flac")
# The built-in alarm's level. At this gain no file can be louder, whatever it holds, so a stream
# need not be unpacked to be measured.
OWN_LEVEL = 0.66
MEGABYTE = 1_000_000
LARGEST = 100 * MEGABYTE
LARGEST_SHORT = 200_000  # bytes: a second at the quality of a CD
MOST_HELD_SECONDS = 180  # of all files together: 32 MB, as the mixer holds them
LOWEST_RATE = 4000  # even a stream takes more memory the further SDL has to raise its rate
# pygame goes by a file's ending, unless a hint that it does not know leaves SDL to look inside.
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
    # Backwards, so that of two files for one cue a WAV comes first.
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


def _notes_on(folder: Path, mixer: Any, *, has_buzzer: bool) -> Iterator[str]:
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
        # SDL takes anything with an ID3 tag for MP3, so a FLAC file is first taken at its word.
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


class SoundCard(Protocol):
    missed: PartError | None  # set by `open`, if it had to settle for another card

    def fingerprint(self) -> object:
        """Return a value that is cheap to read, and changes when the best card may have."""

    def open(self, cues: Collection[Cue]) -> list[PartError]:
        """Open the card or raise PartError. Returns what is wrong with the owner's sounds."""

    def play(self, cue: Cue, volume: int) -> None: ...

    def hush(self) -> None: ...

    def close(self) -> None: ...


def prepare_pygame() -> None:
    """Set pygame's environment, which must be done before it is imported."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")  # or SDL swallows SIGTERM


def try_own_sounds(folder: Path, *, has_buzzer: bool = True) -> list[str]:
    """Load the owner's sounds as the box will, with no sound card, and say what became of each."""
    prepare_pygame()
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    import pygame.mixer

    pygame.mixer.init(*FORMAT)
    try:
        return list(_notes_on(folder, pygame.mixer, has_buzzer=has_buzzer))
    finally:
        pygame.mixer.quit()


class Mixer:
    """Plays on the best outlet. `loudest` is the share of full scale that its speaker can take."""

    def __init__(
        self,
        settings: SoundSettings,
        outlets: Outlets | None = None,
        loudest: float = 1.0,
        *,
        has_buzzer: bool = True,
    ) -> None:
        self._settings, self._outlets = settings, outlets or SystemOutlets(settings)
        self._loudest, self._has_buzzer = loudest, has_buzzer
        self._mixer: Any = None
        self._offered: list[Outlet] = []  # when the card was opened
        self._tried: list[Outlet] = []  # the first of those, up to the one that is open
        self._built_in: dict[Cue, Any] = {}
        self._own: dict[Cue, OwnSound] = {}
        self._latest_own: Cue | None = None
        self._shared_channels = cycle(range(OWN_CHANNEL + 1, CHANNELS))
        self.missed: PartError | None = None

    def fingerprint(self) -> object:
        """List the outlets. While one plays, those that rank below it make no difference."""
        outlets = self._outlets.choose()[0]
        is_still_best = self._tried and outlets[: len(self._tried)] == self._tried
        return self._offered if is_still_best else outlets

    def open(self, cues: Collection[Cue]) -> list[PartError]:
        outlets, self.missed = self._outlets.choose()
        for count, outlet in enumerate(outlets, start=1):
            try:
                self._open(outlet)
                self._built_in = {cue: self._mixer.Sound(SOUNDS / f"{cue}.wav") for cue in cues}
            except (ImportError, RuntimeError) as error:
                self.close()
                advice = f"Check sound.device and the card ({error})."
                self.missed = self.missed or PartError("Sound card did not open", advice)
            else:
                self._offered, self._tried = outlets, outlets[:count]
                return self._load_own_sounds()
        raise self.missed or NO_CARD.with_traceback(None)

    def play(self, cue: Cue, volume: int) -> None:
        # An own sound may be as loud as the alarm, and two at that level would overload the
        # speaker. So it ends the last own sound, and gives way to the clock's cues.
        own = self._own.get(cue) if cue in CLOCK_CUES or not self._is_clock_sounding() else None
        try:
            if own or cue in CLOCK_CUES:
                self._mixer.music.stop()
                self._mixer.Channel(OWN_CHANNEL).stop()
            if own:
                self._play_own(cue, own, volume)
            else:
                self._play_built_in(cue, volume)
        except RuntimeError as error:
            raise PartError("Sound card failed", f"Check its connection ({error}).") from error

    def hush(self) -> None:
        self._mixer.music.stop()
        self._mixer.stop()

    def close(self) -> None:
        self._built_in, self._own, self._tried = {}, {}, []
        if self._mixer:
            self._mixer.quit()

    def _open(self, outlet: Outlet) -> None:
        prepare_pygame()
        import pygame.mixer  # only now: it is slow to load, and large

        self._mixer = pygame.mixer
        if outlet.alsa_name:  # this is the only way to give SDL one
            os.environ.update(SDL_AUDIODRIVER="alsa", AUDIODEV=outlet.alsa_name)
        name = self._whole_name(outlet.part_of_name) if outlet.part_of_name else None
        self._mixer.init(*FORMAT, self._settings.buffer, name)

    def _whole_name(self, wanted: str) -> str:
        from pygame._sdl2 import audio, sdl2

        sdl2.init_subsystem(sdl2.INIT_AUDIO)
        names = audio.get_audio_device_names(False)
        # SDL lists devices only while its sound is started, and then pygame would not open one.
        self._mixer.quit()
        for name in names:
            if wanted.casefold() in name.casefold():
                return str(name)
        raise not_found(wanted, names)

    def _load_own_sounds(self) -> list[PartError]:
        if self._settings.folder is None:
            return []
        try:
            found = survey(Path(self._settings.folder), self._mixer, has_buzzer=self._has_buzzer)
        except OSError as error:
            return [PartError("Sound folder unread", f"Check sound.folder ({error}).")]
        self._own = found.used
        meant = (each for each in found.ignored if each.was_meant_as_a_cue)
        return [OwnSoundError(each.file, each.reason) for each in meant]

    def _is_clock_sounding(self) -> bool:
        is_busy = [self._mixer.Channel(number).get_busy() for number in range(OWN_CHANNEL + 1)]
        is_own_busy = is_busy.pop() or self._mixer.music.get_busy()
        return any(is_busy) or (is_own_busy and self._latest_own in CLOCK_CUES)

    def _gain(self, volume: int, level: float = 1.0) -> float:
        return max(FAINTEST, level * self._loudest * (volume / 100) ** 2) if volume else 0.0

    def _play_own(self, cue: Cue, sound: OwnSound, volume: int) -> None:
        self._latest_own, gain = cue, self._gain(volume, OWN_LEVEL)
        if sound.held:
            sound.held.set_volume(gain)
            self._mixer.Channel(OWN_CHANNEL).play(sound.held)
            return
        try:
            self._mixer.music.load(str(sound.file), sound.hint)
            self._mixer.music.set_volume(gain)
            self._mixer.music.play()
        except (RuntimeError, OSError) as error:
            self._play_built_in(cue, volume)
            raise OwnSoundError(self._own.pop(cue).file, error) from error

    def _play_built_in(self, cue: Cue, volume: int) -> None:
        channel = CLOCK_CUES.index(cue) if cue in CLOCK_CUES else next(self._shared_channels)
        self._built_in[cue].set_volume(self._gain(volume))
        self._mixer.Channel(channel).play(self._built_in[cue])

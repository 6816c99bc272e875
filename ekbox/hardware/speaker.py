"""The speaker, through pygame's mixer."""

import os
import sys
from collections.abc import Collection
from itertools import cycle
from pathlib import Path
from typing import Any, Protocol

from ekbox.config.settings import Settings
from ekbox.hardware.buzzer import SOUNDS
from ekbox.hardware.errors import PartError
from ekbox.hardware.own_sounds import OwnSound, OwnSoundError, notes_on, survey
from ekbox.hardware.sound_cards import NO_CARD, Outlet, Outlets, SystemOutlets, not_found
from ekbox.terms import Cue

CLOCK_CUES = (Cue.WARNING, Cue.ALARM)  # each has its own channel, so that nothing takes it over
FORMAT = (44_100, -16, 2)  # hertz, signed bits and stereo
OWN_CHANNEL = len(CLOCK_CUES)
CHANNELS = 8  # as many as pygame opens
FAINTEST = 1 / 128  # SDL rounds anything less to silence
# The owner's sounds play at the built-in alarm's level. No file can then be louder than the alarm,
# whatever it holds, so a stream need not be unpacked to be measured.
OWN_LEVEL = 0.66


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
    os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")  # otherwise SDL swallows SIGTERM
    # Where setuptools is installed, pygame spends megabytes on importing this. It can do without.
    sys.modules.setdefault("pkg_resources", None)  # type: ignore[arg-type]


def try_own_sounds(folder: Path, *, has_buzzer: bool) -> list[str]:
    """Load the owner's sounds as the box will, with no sound card, and say what became of each."""
    prepare_pygame()
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    import pygame.mixer

    pygame.mixer.init(*FORMAT)
    try:
        return list(notes_on(folder, pygame.mixer, has_buzzer=has_buzzer))
    finally:
        pygame.mixer.quit()


class Mixer:
    """Plays on the best outlet. `loudest` is the share of full scale that its speaker can take."""

    def __init__(
        self, settings: Settings, outlets: Outlets | None = None, loudest: float = 1.0
    ) -> None:
        self._settings = settings.sound
        self._has_buzzer = settings.pins.has_buzzer
        self._outlets = outlets or SystemOutlets(settings.sound)
        self._loudest = loudest
        self._mixer: Any = None
        self._offered: list[Outlet] = []  # the outlets that there were when the card was opened
        self._tried: list[Outlet] = []  # the first of those, up to the one that is open
        self._built_in: dict[Cue, Any] = {}
        self._own: dict[Cue, OwnSound] = {}
        self._latest_own: Cue | None = None
        self._shared_channels = cycle(range(OWN_CHANNEL + 1, CHANNELS))
        self.missed: PartError | None = None

    def fingerprint(self) -> object:
        """List the outlets, but ignore changes among those that rank below the one in use."""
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
                self._offered = outlets
                self._tried = outlets[:count]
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
        self._built_in = {}
        self._own = {}
        self._tried = []
        if self._mixer:
            self._mixer.quit()

    def _open(self, outlet: Outlet) -> None:
        prepare_pygame()
        import pygame.mixer  # it is large and slow to load, so a box with no sound card never does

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
        self._latest_own = cue
        gain = self._gain(volume, OWN_LEVEL)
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

"""Where the speaker's sound goes: a laptop's own choice, or the best of a Pi's cards."""

import os
import re
import sys
from pathlib import Path
from typing import NamedTuple, Protocol

from ekbox.config.settings import SoundSettings
from ekbox.hardware.errors import SET_UP_AGAIN, PartError

NO_CARD = PartError("No sound card", "If a speaker is fitted, check its connection.")
# The lines of /proc/asound/cards and /proc/asound/pcm, such as
#  1 [Device         ]: USB-Audio - USB Audio Device
# 01-00: USB Audio : USB Audio : playback 1 : capture 1
CARD_LINE = re.compile(r"^ *(\d+) \[(\S+) *\]: (.*?) - (.*)$", re.MULTILINE)
PLAYBACK_LINE = re.compile(r"^(\d+)-(\d+): (.*): playback", re.MULTILINE)
EDID_BLOCK = 128
EDID_TV_TAG = 0x02
EDID_HAS_AUDIO = 0x40


class Outlet(NamedTuple):
    """A sound device to open. With neither name, it is the system's default."""

    alsa_name: str | None = None
    part_of_name: str | None = None  # to be looked up in SDL's list
    plugging: object = None  # differs once the device has been unplugged and plugged in again


class Outlets(Protocol):
    def choose(self) -> tuple[list[Outlet], PartError | None]:
        """List the outlets to try, best first, with an error if a configured one is missing."""


def not_found(wanted: str, names: list[str]) -> PartError:
    advice = f"sound.device is '{wanted}', and there is {'; '.join(names) or 'none'}."
    return PartError("Sound card not found", advice)


def is_chosen_by_environment() -> bool:
    return bool({"SDL_AUDIODRIVER", "PULSE_SERVER", "AUDIODEV"} & os.environ.keys())


class SystemOutlets:
    def __init__(self, settings: SoundSettings) -> None:
        self._settings = settings

    def choose(self) -> tuple[list[Outlet], PartError | None]:
        # Without a card, trying costs memory and has ALSA fill the log.
        may_have_card = sys.platform != "linux" or is_chosen_by_environment()
        cards = _read(Path("/proc/asound/cards"))
        if may_have_card or b"[" in cards:
            return [Outlet(part_of_name=self._settings.device, plugging=cards)], None
        return [], None


class Card(NamedTuple):
    id: str
    driver: str
    name: str
    device: int
    device_name: str
    inode: int | None  # of its device file, which is made anew each time that it is plugged in

    @property
    def is_hdmi(self) -> bool:
        return self.driver == "vc4-hdmi"

    @property
    def is_usb(self) -> bool:
        return self.driver == "USB-Audio"

    @property
    def is_added(self) -> bool:
        """Whether the owner fitted it, as with an I2S amplifier. The Pi's jack is bcm2835."""
        return not (self.is_hdmi or self.is_usb or self.driver.startswith("bcm2835"))

    @property
    def outlet(self) -> Outlet:
        # SDL would open the bare device, and the Pi's HDMI takes no plain samples there.
        if self.is_hdmi:
            return Outlet(f"sysdefault:CARD={self.id}", plugging=self.inode)
        return Outlet(f"plughw:CARD={self.id},DEV={self.device}", plugging=self.inode)

    def answers_to(self, words: str) -> bool:
        return words.casefold() in f"{self.id}\n{self.name}, {self.device_name}".casefold()


class PiOutlets:
    """Chooses among a Pi's cards, as its default one may have nothing plugged in."""

    def __init__(self, settings: SoundSettings, root: Path = Path("/")) -> None:
        self._settings = settings
        self._root = root

    def choose(self) -> tuple[list[Outlet], PartError | None]:
        cards = self._cards()
        wanted = self._settings.device
        named = [card for card in cards if wanted and card.answers_to(wanted)]
        added = [card for card in cards if card.is_added]
        usb = [card for card in cards if card.is_usb]
        tvs = [card for card in cards if card.is_hdmi and self._has_tv(card)]
        speakers = added + usb if self._settings.amplifier else usb + added
        outlets = list(dict.fromkeys(card.outlet for card in named + speakers + tvs))
        if wanted and not named:
            return outlets, not_found(wanted, [card.name for card in cards])
        if self._settings.amplifier and not added:
            return outlets, PartError("Amplifier not found", SET_UP_AGAIN)
        return outlets, None

    def _cards(self) -> list[Card]:
        """List the cards that can play: a webcam is a sound card too."""
        cards, devices = (
            _read(self._root / "proc/asound" / name).decode(errors="replace")
            for name in ("cards", "pcm")
        )
        first_device: dict[int, tuple[int, str, int | None]] = {}
        for number, device, name in PLAYBACK_LINE.findall(devices):
            inode = _inode(self._root / f"dev/snd/pcmC{int(number)}D{int(device)}p")
            first_device.setdefault(int(number), (int(device), name, inode))
        return [
            Card(short_name, driver, name, *first_device[int(number)])
            for number, short_name, driver, name in CARD_LINE.findall(cards)
            if int(number) in first_device
        ]

    def _has_tv(self, card: Card) -> bool:
        """Whether the port's EDID lists speakers. A forced port is "connected" even with no TV."""
        port = 2 if card.name.endswith("-1") else 1
        for file in self._root.glob(f"sys/class/drm/card*-HDMI-A-{port}/edid"):
            edid = _read(file)
            for start in range(EDID_BLOCK, len(edid) - 3, EDID_BLOCK):
                if edid[start] == EDID_TV_TAG and edid[start + 3] & EDID_HAS_AUDIO:
                    return True
        return False


def _read(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError:
        return b""


def _inode(file: Path) -> int | None:
    try:
        return file.stat().st_ino
    except OSError:
        return None

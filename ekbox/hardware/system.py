"""What the box asks of its system: the disk, the supply, switching off and systemd."""

import contextlib
import errno
import os
import re
import socket
from collections.abc import Mapping
from itertools import chain
from math import inf
from pathlib import Path
from typing import Protocol

from ekbox.hardware.errors import PartError

FORGETFUL = ("overlay", "tmpfs", "ramfs")


class Disk(Protocol):
    def check(self, folder: Path) -> None:
        """Raises OSError if a write is sure to fail."""

    def forgets(self, folder: Path) -> bool:
        """Whether what is written there is gone at the next start."""


class RealDisk:
    def check(self, folder: Path) -> None:
        nearest_first = chain([folder], folder.parents)
        existing = next(path for path in nearest_first if os.access(path, os.F_OK))
        if not os.access(existing, os.W_OK):
            raise OSError(errno.EROFS, f"{existing} is read-only")

    def forgets(self, folder: Path) -> bool:
        try:
            mounts = Path("/proc/self/mountinfo").read_text(errors="surrogateescape")
        except OSError:
            return False
        return filesystem_of(Path(os.path.realpath(folder)), mounts) in FORGETFUL


def filesystem_of(folder: Path, mountinfo: str) -> str:
    deepest = -1
    kind = ""
    for line in mountinfo.splitlines():
        before, _, after = line.partition(" - ")
        point = Path(re.sub(r"\\(\d{3})", lambda code: chr(int(code[1], 8)), before.split()[4]))
        # A later mount on the same point hides the earlier one.
        if folder.is_relative_to(point) and len(point.parts) >= deepest:
            deepest = len(point.parts)
            kind = after.split()[0]
    return kind


class Power(Protocol):
    def switch_off(self) -> bool:
        """Ask the system to shut down. False if there is nobody to ask."""

    def is_under_voltage(self) -> bool | None:
        """Whether the supply is too weak, or None if the board cannot tell."""


class PiPower:
    """Requests a shutdown by making a file that systemd watches, as the daemon has no right to."""

    def __init__(self, request_file: Path | None, sysfs: Path = Path("/sys")) -> None:
        self._request_file = request_file
        self._sysfs = sysfs

    def switch_off(self) -> bool:
        if self._request_file is None:
            return False
        try:
            self._request_file.touch()
        except OSError as error:
            raise PartError("Cannot power off", f"It is safe to unplug ({error}).") from error
        return True

    def is_under_voltage(self) -> bool | None:
        with contextlib.suppress(OSError):
            if b"Pi Zero" in (self._sysfs / "firmware/devicetree/base/model").read_bytes():
                return None  # it has no detector, so its sensor would always say no
        for name in self._sysfs.glob("class/hwmon/*/name"):
            with contextlib.suppress(OSError):
                if name.read_text().strip() == "rpi_volt":
                    return name.with_name("in0_lcrit_alarm").read_text().strip() == "1"
        return None


class Notifier:
    def __init__(self, environment: Mapping[str, str]) -> None:
        address = environment.get("NOTIFY_SOCKET", "")
        self._address = f"\0{address[1:]}" if address.startswith("@") else address
        watchdog = environment.get("WATCHDOG_USEC", "")
        # The watchdog is fed three times in each of its periods, so one late message is harmless.
        self.feed_every = int(watchdog) / 3e6 if watchdog.isdecimal() and int(watchdog) else inf

    def send(self, message: str) -> None:
        if not self._address:
            return
        with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
            line.setblocking(False)
            line.sendto(message.encode(), self._address)

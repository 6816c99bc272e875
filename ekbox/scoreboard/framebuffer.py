"""Keeps the scoreboard's picture on a Linux framebuffer, such as the Pi's /dev/fb0."""

from __future__ import annotations

import errno
import logging
import os
import re
import stat
import struct
import sys
from dataclasses import dataclass
from math import inf
from pathlib import Path

from PIL import Image

from ekbox import rgb565
from ekbox.geometry import Area
from ekbox.scoreboard.scene import LivePicture
from ekbox.scoreboard.value import Light, Scoreboard
from ekbox.ui.views import Phase

# The two requests of linux/fb.h, and the fields that we read from their answers.
FBIOGET_VSCREENINFO = 0x4600
FBIOGET_FSCREENINFO = 0x4602
VARIABLE_INFO = struct.Struct("2I8x3I4xI")  # xres, yres, xoffset, yoffset, bits, red.offset
FIXED_INFO = struct.Struct("16sL4I3HI")  # the last field is line_length
INFO_BYTES = 160  # room for either answer

GRAPHICS = Path("/sys/class/graphics")
DEPTHS = (16, 32)
SMALLEST = (320, 240)
LARGEST = (7680, 4320)

LOOK_SECONDS = 2.0  # how often to check whether a TV has come, gone or changed its size

log = logging.getLogger(__name__)


class UnusableDevice(Exception):
    """The device or its geometry is wrong, and waiting will not help."""


@dataclass(frozen=True)
class Geometry:
    """How a framebuffer lays out its pixels."""

    size: tuple[int, int]
    bits: int
    stride: int  # bytes from one row to the next
    origin: int = 0  # the offset in bytes of the top left pixel
    is_red_lowest: bool = False  # in most framebuffers, blue has a pixel's lowest bits

    def __post_init__(self) -> None:
        if self.bits not in DEPTHS:
            raise UnusableDevice(f"the scoreboard draws 16 or 32 bits a pixel, not {self.bits}")
        if not all(SMALLEST[axis] <= self.size[axis] <= LARGEST[axis] for axis in (0, 1)):
            raise UnusableDevice("the scoreboard draws from 320x240 to 7680x4320 pixels")

    @classmethod
    def parse(cls, text: str) -> Geometry:
        if not (match := re.fullmatch(r"([0-9]{1,9})x([0-9]{1,9})x([0-9]{1,9})", text.lower())):
            raise UnusableDevice(f"'{text}' is not a geometry such as 1920x1080x32")
        width, height, bits = map(int, match.groups())
        return cls((width, height), bits, width * bits // 8)

    def packed(self, patch: Image.Image) -> bytes:
        if self.bits == 32:
            return patch.tobytes("raw", "RGBX" if self.is_red_lowest else "BGRX")
        red, green, blue = patch.split()
        if self.is_red_lowest:
            return rgb565.pack(blue, green, red, "little")
        return rgb565.pack(red, green, blue, "little")


class Framebuffer:
    """An open framebuffer, whose methods may raise OSError.

    A plain file can stand in for the device, if its `geometry` is given.
    """

    def __init__(self, device: Path, geometry: Geometry | None = None) -> None:
        self._device = device
        self._given_geometry = geometry
        self._file = device.open("r+b", buffering=0)

    def close(self) -> None:
        self._file.close()

    def geometry(self) -> Geometry:
        """Asks the kernel each time, because plugging in another TV may change the size."""
        if not os.path.samestat(os.fstat(self._file.fileno()), self._device.stat()):
            raise FileNotFoundError(f"{self._device} was replaced")
        if self._given_geometry:
            return self._given_geometry
        if not stat.S_ISCHR(self._device.stat().st_mode):
            raise UnusableDevice(
                f"{self._device} is no framebuffer. For a plain file, give --geometry"
            )
        return ask_kernel(self._file.fileno())

    def has_tv(self) -> bool:
        """False only if the kernel reports that every video connector is disconnected."""
        connectors = (GRAPHICS / self._device.name).glob("device/drm/card*/card*-*/status")
        # A writeback connector leads to memory, and not to a screen.
        sockets = (each for each in connectors if "Writeback" not in each.parent.name)
        statuses = {status.read_bytes().strip() for status in sockets}
        return statuses != {b"disconnected"}

    def write(self, geometry: Geometry, area: Area, patch: Image.Image) -> None:
        data = memoryview(geometry.packed(patch))
        pixel_bytes = geometry.bits // 8
        start = geometry.origin + area.top * geometry.stride + area.left * pixel_bytes
        row_bytes = patch.width * pixel_bytes
        # Rows that span the whole stride are next to each other, and need only one write.
        chunk = len(data) if row_bytes == geometry.stride else row_bytes
        for index in range(len(data) // chunk):
            self._file.seek(start + index * geometry.stride)
            self._file.write(data[index * chunk : (index + 1) * chunk])


def ask_kernel(descriptor: int) -> Geometry:
    if sys.platform != "linux":
        raise UnusableDevice("only Linux has a framebuffer. On a laptop, use ekbox sim")
    import fcntl

    variable = fcntl.ioctl(descriptor, FBIOGET_VSCREENINFO, bytes(INFO_BYTES))
    width, height, x, y, bits, red_offset = VARIABLE_INFO.unpack_from(variable)
    fixed = fcntl.ioctl(descriptor, FBIOGET_FSCREENINFO, bytes(INFO_BYTES))
    stride = FIXED_INFO.unpack_from(fixed)[-1]
    return Geometry((width, height), bits, stride, y * stride + x * bits // 8, red_offset == 0)


class TvOutput:
    """Keeps the picture on the framebuffer, whose TV may come, go or change its size."""

    def __init__(self, device: Path, geometry: Geometry | None = None) -> None:
        self._device = device
        self._given_geometry = geometry
        self._framebuffer: Framebuffer | None = None
        self._geometry: Geometry | None = None  # None while there is no TV
        self._look_at = -inf
        self._last_logged = ""
        self.picture = LivePicture()

    def step(self, now: float) -> float:
        """Draw what has changed, and return when to be called again. Raises UnusableDevice."""
        try:
            if now >= self._look_at:
                self._look_at = now + LOOK_SECONDS
                self._look_for_tv()
            if self._framebuffer and self._geometry:
                for area, patch in self.picture.patches(self._geometry.size, now):
                    self._framebuffer.write(self._geometry, area, patch)
        except PermissionError:
            raise UnusableDevice(
                f"{self._device} may not be written. Join the group video"
            ) from None
        except OSError as error:
            if error.errno in (errno.ENOTTY, errno.EISDIR):
                raise UnusableDevice(f"{self._device} is no framebuffer") from None
            self._log_once(f"Waiting for {self._device}: {error.strerror or error}")
            self._close_device()
        return min(self._look_at, self.picture.due)

    def close(self, now: float) -> None:
        """Leave the TV black, or the last picture would stay on it."""
        if self._geometry:
            self.picture.show(Scoreboard(Phase.HOME, Light.DARK), now)
            self._look_at = inf
            self.step(now)
        self._close_device()

    def _look_for_tv(self) -> None:
        self._framebuffer = self._framebuffer or Framebuffer(self._device, self._given_geometry)
        geometry = self._framebuffer.geometry() if self._framebuffer.has_tv() else None
        if geometry != self._geometry:
            self._geometry = geometry
            self.picture.redraw_all()
        if geometry:
            width, height = geometry.size
            self._log_once(f"Drawing {width}x{height} at {geometry.bits} bits on {self._device}")
        else:
            self._log_once("Waiting for a TV")

    def _close_device(self) -> None:
        if self._framebuffer:
            self._framebuffer.close()
        self._framebuffer = None
        self._geometry = None
        self.picture.redraw_all()

    def _log_once(self, message: str) -> None:
        if message != self._last_logged:
            log.info("%s", message)
        self._last_logged = message

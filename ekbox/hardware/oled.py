"""The OLED. It sends only what changed, and the whole picture now and then."""

import re
from typing import NamedTuple

from luma.oled import device as drivers
from PIL import Image

from ekbox.config.settings import DisplaySettings
from ekbox.hardware.links import Connection

COLUMNS = 128
PAGES = 8
BRIGHT = 0xCF
DIM = 0x01
DISPLAY_OFF = 0xAE
NORMAL = 0xA6
INVERTED = 0xA7
MEMORY_MODE = 0x20
PAGE_MODE = 0x02
SET_PAGE = 0xB0
SET_COLUMN_HIGH = 0x10
WHOLE_EVERY = 8  # the whole picture is resent after this many calls of `heal`
# A run of changed columns. It bridges up to seven unchanged ones, since addressing a new run would
# take as many bytes.
CHANGED_RUN = re.compile(rb"[^\0](?:\0{0,7}[^\0])*")


class Frame(NamedTuple):
    pages: tuple[bytes, ...]  # as the controller holds them: a byte is 8 rows of one column
    inverted: bool
    contrast: int


class Oled:
    def __init__(self, settings: DisplaySettings, connection: Connection) -> None:
        self._settings = settings
        self._connection = connection
        self._device = getattr(drivers, settings.driver)(connection)
        self._device.persist = True  # otherwise luma would write to the bus again at exit
        is_sh1106 = settings.driver == "sh1106"
        self._first_column = 2 if is_sh1106 else 0  # it shows the middle 128 of 132 columns
        # luma has just sent its start-up, which is kept to be sent again. Its "display off" is left
        # out, or a lit panel would blink. Runs are addressed by page, which is all an SH1106 can do
        # and which the others must be told.
        start_up, _ = connection.take_noted()[0]
        self._start_up = start_up[1:] if start_up[0] == DISPLAY_OFF else start_up
        self._start_up += () if is_sh1106 else (MEMORY_MODE, PAGE_MODE)
        self._shown: Frame | None = None
        self._heals_since_whole = 0

    def show(self, image: Image.Image, *, inverted: bool = False, dimmed: bool = False) -> None:
        frame = Frame(self._pack(image), inverted, DIM if dimmed else BRIGHT)
        with self._connection.opened():
            shown = self._shown
            self._shown = None  # if sending fails, the next call must send everything
            if shown is None:
                self._send_whole(frame)
            else:
                self._send_changes(shown, frame)
            self._shown = frame

    def heal(self) -> None:
        if (frame := self._shown) is None:
            return
        self._heals_since_whole += 1
        with self._connection.opened():
            self._shown = None
            # Some boards claim to be lit even after losing power, so everything is resent now and
            # then in any case. That waits while the screen flashes, as the start-up would end that.
            is_due = self._heals_since_whole >= WHOLE_EVERY and not frame.inverted
            if is_due or self._connection.link.may_have_restarted():
                self._send_whole(frame)
            self._shown = frame

    def darken(self) -> None:
        self._shown = None
        with self._connection.opened():
            self._device.hide()
        # The next picture then connects afresh, which pulses the reset pin. An SPI board that was
        # plugged in again may need that and cannot say so. Now is the time when no blink is seen.
        self._connection.disconnect()

    def close(self) -> None:
        self._connection.close()

    def _pack(self, image: Image.Image) -> tuple[bytes, ...]:
        # A quarter turn makes each column a row of eight bytes, from its last page to its first.
        turn = Image.Transpose.ROTATE_90 if self._settings.rotation else Image.Transpose.ROTATE_270
        columns = image.transpose(turn).tobytes()
        return tuple(columns[PAGES - 1 - page :: PAGES] for page in range(PAGES))

    def _send_whole(self, frame: Frame) -> None:
        self._device.command(*self._start_up)
        self._send_modes(frame)
        for page, data in enumerate(frame.pages):
            self._send(page, 0, data)
        self._device.show()
        self._heals_since_whole = 0

    def _send_changes(self, shown: Frame, frame: Frame) -> None:
        for page, (old, new) in enumerate(zip(shown.pages, frame.pages, strict=True)):
            if old != new:
                difference = (int.from_bytes(old) ^ int.from_bytes(new)).to_bytes(COLUMNS)
                for run in CHANGED_RUN.finditer(difference):
                    self._send(page, run.start(), new[run.start() : run.end()])
        if (shown.inverted, shown.contrast) != (frame.inverted, frame.contrast):
            self._send_modes(frame)

    def _send_modes(self, frame: Frame) -> None:
        self._device.command(INVERTED if frame.inverted else NORMAL)
        self._device.contrast(frame.contrast)

    def _send(self, page: int, column: int, data: bytes) -> None:
        column += self._first_column
        self._device.command(SET_PAGE | page, column & 0x0F, SET_COLUMN_HIGH | column >> 4)
        self._device.data(list(data))

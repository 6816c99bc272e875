"""Fake buses, and panels on them that turn a driver's bytes back into pixels.

A panel stays dark until it has had every setting that its maker's own driver sends at the start.
That is stricter than real glass, where some settings have a usable default, but nobody here can
see which defaults give a picture. The lists follow Adafruit's driver for the SSD1306, Waveshare's
for the SH1106, and Pimoroni's for the ST7789. The SSD1309 is taken to need what the SSD1306 does,
apart from the charge pump, which it lacks.
"""

import errno
from collections.abc import Callable, Sequence

from luma.core.error import DeviceNotFoundError
from PIL import Image, ImageChops

from ekbox.hardware.clock import Clock
from ekbox.hardware.mock.faults import Fault

# The OLED.
COLUMNS = 128
ROWS = 64
PAGES = 8
HORIZONTAL = 0
PAGE_MODE = 2
# How many bytes follow a command.
_COMMON = dict.fromkeys((0x81, 0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1)
_SSD = {**_COMMON, 0x20: 1, 0x21: 2, 0x22: 2, 0x8D: 1}
ARGUMENTS = {"ssd1306": _SSD, "ssd1309": _SSD, "sh1106": {**_COMMON, 0xAD: 1}}
START_LINE = 0x40
REMAP = 0xA0
ALL_ON = 0xA4
INVERT = 0xA6
SCAN_DIRECTION = 0xC0
# Some commands carry their value in their low bits. This gives each one's command without them.
_WITHOUT_VALUE = {
    **dict.fromkeys(range(START_LINE, START_LINE + ROWS), START_LINE),
    **{command + 1: command for command in (REMAP, ALL_ON, INVERT)},
    **{command: command for command in (REMAP, ALL_ON, INVERT, SCAN_DIRECTION)},
    SCAN_DIRECTION + 8: SCAN_DIRECTION,
}
# The settings that a picture needs, with the one value that suits 128 x 64 glass, or None for any.
_OLED_START_UP = {
    START_LINE: 0,
    0x81: None,  # contrast
    REMAP: None,
    ALL_ON: 0,
    INVERT: None,
    0xA8: ROWS - 1,  # multiplex ratio
    SCAN_DIRECTION: None,
    0xD3: 0,  # display offset
    0xD5: None,  # clock
    0xD9: None,  # pre-charge period
    0xDA: 0x12,  # the layout of the COM pins
    0xDB: None,  # VCOMH level
}
OLED_START_UP = {
    "ssd1306": {**_OLED_START_UP, 0x20: None, 0x8D: 0x14},  # addressing mode and charge pump
    "ssd1309": {**_OLED_START_UP, 0x20: None},
    "sh1106": _OLED_START_UP,
}

# The LCD.
SIDE = 240
SOFTWARE_RESET = 0x01
SLEEP_IN = 0x10
SLEEP_OUT = 0x11
INVERSION_OFF = 0x20
INVERSION_ON = 0x21
DISPLAY_OFF = 0x28
DISPLAY_ON = 0x29
SET_COLUMNS = 0x2A
SET_ROWS = 0x2B
WRITE = 0x2C
SCAN_ORDER = 0x36
PIXEL_FORMAT = 0x3A
# The settings that a picture needs, with the number of bytes in each.
LCD_START_UP = {
    SCAN_ORDER: 1,
    PIXEL_FORMAT: 1,
    0xB2: 5,  # porches
    0xB7: 1,  # gate voltages
    0xBB: 1,  # VCOM
    0xC0: 1,  # LCM control
    0xC2: 1,  # take the next two from commands
    0xC3: 1,  # VRH
    0xC4: 1,  # VDV
    0xC6: 1,  # frame rate
    0xD0: 2,  # power
    0xE0: 14,  # positive gamma
    0xE1: 14,  # negative gamma
}
SIXTEEN_BITS = 0x05
# With this order, which luma and Pimoroni both set, the board shows a picture turned to the right.
USUAL_ORDER = 0x70
NOISE = bytes(index * 73 % 251 for index in range(251)) * 700

# The buses.
DATA_MODE = 0x40
STATUS_DISPLAY_OFF = 0x40
I2C_HERTZ = 400_000  # as the boot settings have it
BITS_A_BYTE = 9  # with the acknowledge
HANG_STEP = 0.25
LONGEST_SPI_TRANSFER = 4096  # spidev's limit
LONGEST_I2C_BLOCK = 32  # smbus2's limit


class FakeOled:
    def __init__(self, controller: str) -> None:
        self._controller = controller
        self._width = 132 if controller == "sh1106" else COLUMNS
        self.fastest_spi_hertz = 4_000_000 if controller == "sh1106" else 10_000_000
        self.on_change: Callable[[], None] = lambda: None
        self.needs_reset = False  # as some boards do, before they obey anything
        self.power_cycle()

    @property
    def brightness(self) -> float:
        return self.contrast / 255

    @property
    def contrast(self) -> int:
        return self._settings.get(0x81, 0x7F)

    @property
    def is_on(self) -> bool:
        return self.is_switched_on and all(
            command in self._settings and value in (None, self._settings[command])
            for command, value in OLED_START_UP[self._controller].items()
        )

    def reset(self) -> None:
        self.power_cycle()
        self._is_deaf = False

    def power_cycle(self) -> None:
        self._is_deaf = self.needs_reset
        self.is_switched_on = False
        self._settings: dict[int, int] = {}  # those that have been sent since the last reset
        self._page = 0
        self._column = 0
        self._columns = (0, COLUMNS - 1)
        self._pages = (0, PAGES - 1)
        self._pending: list[int] = []
        self.scramble()

    def scramble(self) -> None:
        self._memory = [
            bytearray((column * 73 + page * 151) % 251 for column in range(self._width))
            for page in range(PAGES)
        ]
        self.on_change()

    def command(self, commands: Sequence[int]) -> None:
        for byte in () if self._is_deaf else commands:
            self._pending.append(byte)
            if len(self._pending) > ARGUMENTS[self._controller].get(self._pending[0], 0):
                self._obey(*self._pending)
                self._pending = []
        self.on_change()

    def data(self, data: Sequence[int]) -> None:
        mode = self._settings.get(0x20, PAGE_MODE)
        while data and not self._is_deaf:
            last = self._width - 1 if mode == PAGE_MODE else self._columns[1]
            room = max(0, last + 1 - self._column)
            part = data[:room]
            data = data[room:]
            self._memory[self._page][self._column : self._column + len(part)] = bytes(part)
            self._column += len(part)
            if self._column > last:
                self._column = self._columns[0]
                if mode == HORIZONTAL:
                    self._page = self._page + 1 if self._page < self._pages[1] else self._pages[0]
        self.on_change()

    def image(self) -> Image.Image:
        if not self.is_on:
            return Image.new("1", (COLUMNS, ROWS))
        margin = (self._width - COLUMNS) // 2
        columns = bytearray(COLUMNS * PAGES)
        for page, row in enumerate(self._memory):
            columns[page::PAGES] = row[margin : margin + COLUMNS]
        image = Image.frombytes("1", (ROWS, COLUMNS), bytes(columns), "raw", "1;R")
        image = image.transpose(Image.Transpose.TRANSPOSE)
        # Modules are built so that the picture is upright with both directions reversed.
        if not self._settings[REMAP]:
            image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        if not self._settings[SCAN_DIRECTION]:
            image = image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        return ImageChops.invert(image) if self._settings[INVERT] else image

    def _obey(self, command: int, *values: int) -> None:
        match command, values:
            case _, () if command < 0x10:
                self._column = self._column & 0xF0 | command
            case _, () if command < 0x20:
                self._column = self._column & 0x0F | (command & 0x0F) << 4
            case _, () if 0xB0 <= command < 0xB0 + PAGES:
                self._page = command - 0xB0
            case 0x21, (first, last):
                self._columns = (first, last)
                self._column = first
            case 0x22, (first, last):
                self._pages = (first, last)
                self._page = first
            case 0xAE | 0xAF, ():
                self.is_switched_on = command == 0xAF
            case _, (value,):
                self._settings[command] = value
            case _, () if command in _WITHOUT_VALUE:
                self._settings[_WITHOUT_VALUE[command]] = command - _WITHOUT_VALUE[command]


class FakeLcd:
    fastest_spi_hertz = 62_500_000

    def __init__(self) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self.backlight = 1.0  # the share of the time for which it is lit
        self.power_cycle()

    @property
    def is_on(self) -> bool:
        is_set_up = self._has_inversion is not None and all(
            len(self._arguments.get(command, b"")) == length
            for command, length in LCD_START_UP.items()
        )
        return is_set_up and self.is_switched_on and self._is_awake and self.backlight > 0

    @property
    def brightness(self) -> float:
        return self.backlight

    def light(self, share: float, hertz: float | None) -> None:
        self.backlight = share
        self.on_change()

    def reset(self) -> None:
        self.power_cycle()

    def power_cycle(self) -> None:
        self._is_awake = False
        self.is_switched_on = False
        self._has_inversion: bool | None = None  # until it has been told
        self._arguments = {
            SET_COLUMNS: bytes([0, 0, 0, SIDE - 1]),
            SET_ROWS: bytes([0, 0, 0, SIDE - 1]),
        }
        self._command = 0
        self._received = bytearray()
        self.scramble()

    def scramble(self) -> None:
        self._memory = Image.frombytes("RGB", (SIDE, SIDE), NOISE)
        self.on_change()

    def command(self, commands: Sequence[int]) -> None:
        for command in commands:
            self._command = command
            self._received = bytearray()
            if command == SOFTWARE_RESET:
                self.reset()
            elif command in (SLEEP_OUT, SLEEP_IN):
                self._is_awake = command == SLEEP_OUT
            elif command in (DISPLAY_ON, DISPLAY_OFF):
                self.is_switched_on = command == DISPLAY_ON
            elif command in (INVERSION_ON, INVERSION_OFF):
                self._has_inversion = command == INVERSION_ON
        self.on_change()

    def data(self, data: Sequence[int]) -> None:
        self._received += bytes(data)
        if self._command != WRITE:
            self._arguments[self._command] = bytes(self._received)
            return
        left, width = self._span(SET_COLUMNS)
        top, height = self._span(SET_ROWS)
        is_short = self._arguments.get(PIXEL_FORMAT, b"\0")[0] & 0x07 == SIXTEEN_BITS
        if len(pixels := self._received) == width * height * (2 if is_short else 3):
            if is_short:  # Pillow wants the low byte first
                pixels[::2], pixels[1::2] = pixels[1::2], pixels[::2]
            layout = "BGR;16" if is_short else "RGB"
            window = Image.frombytes("RGB", (width, height), bytes(pixels), "raw", layout)
            self._memory.paste(window, (left, top))
            self.on_change()

    def image(self) -> Image.Image:
        if not self.is_on:
            return Image.new("RGB", (SIDE, SIDE))
        is_usual = self._arguments[SCAN_ORDER][0] == USUAL_ORDER
        image = self._memory.rotate(-90 if is_usual else 0)
        return image if self._has_inversion else ImageChops.invert(image)

    def _span(self, command: int) -> tuple[int, int]:
        ends = self._arguments[command]
        first = int.from_bytes(ends[:2])
        last = int.from_bytes(ends[2:])
        return first, last + 1 - first


FakePanel = FakeOled | FakeLcd


class Bus:
    def __init__(self, panel: FakePanel, faults: set[Fault], clock: Clock) -> None:
        self._panel = panel
        self._faults = faults
        self._clock = clock
        self.bytes_sent = 0
        self.is_timed = False  # set it, and a transfer takes as long as on the wire

    def connect(self) -> None:
        if Fault.BUS_OFF in self._faults:
            raise FileNotFoundError(errno.ENOENT, "No such file or directory")
        if Fault.BUS_DENIED in self._faults:
            raise PermissionError(errno.EACCES, "Permission denied")

    def close(self) -> None:
        """The rig keeps its bus."""

    def _carry(self, count: int) -> None:
        while Fault.OLED_HANG in self._faults:
            self._clock.sleep(HANG_STEP)
        self.connect()
        self.bytes_sent += count


class FakeI2c(Bus):
    """Stands in for smbus2.SMBus."""

    def __init__(self, panel: FakePanel, faults: set[Fault], clock: Clock, address: int) -> None:
        super().__init__(panel, faults, clock)
        self._address = address
        self.has_status = True  # some boards read as 0, lit or not

    def write_i2c_block_data(self, address: int, register: int, data: list[int], /) -> None:
        if len(data) > LONGEST_I2C_BLOCK:
            raise ValueError(f"Data length cannot exceed {LONGEST_I2C_BLOCK} bytes")
        self._transfer(address, 2 + len(data))
        (self._panel.data if register == DATA_MODE else self._panel.command)(data)

    def read_byte_data(self, address: int, register: int, /) -> int:
        self._transfer(address, 4)
        return 0 if self._panel.is_switched_on or not self.has_status else STATUS_DISPLAY_OFF

    def _transfer(self, address: int, count: int) -> None:
        self._carry(count)
        is_there = address == self._address ^ (Fault.OLED_ADDRESS in self._faults)
        if not is_there or {Fault.OLED_MISSING, Fault.OLED_ERRORS} & self._faults:
            # luma's own handling of an OSError names an errno that only Linux has.
            if not hasattr(errno, "EREMOTEIO"):
                raise DeviceNotFoundError("Input/output error")
            raise OSError(errno.EIO, "Input/output error")
        if self.is_timed:
            self._clock.sleep(count * BITS_A_BYTE / I2C_HERTZ)


class FakeSpi(Bus):
    """Stands in for spidev.SpiDev. As on a real one, a missing panel gives no error."""

    def __init__(
        self, panel: FakePanel, faults: set[Fault], clock: Clock, is_data: Callable[[], bool]
    ) -> None:
        super().__init__(panel, faults, clock)
        self._is_data = is_data
        self.max_speed_hz = 0
        self.wired_to = 0  # the panel's chip select
        self._opened: int | None = None

    def open(self, port: int, device: int) -> None:
        self.connect()
        self._opened = device

    def close(self) -> None:
        self._opened = None

    def writebytes(self, data: Sequence[int]) -> None:
        if len(data) > LONGEST_SPI_TRANSFER:
            raise OverflowError("Argument list size exceeds 4096 bytes.")
        if self._opened is None:
            raise OSError(errno.EBADF, "Bad file descriptor")
        self._carry(len(data))
        if self.is_timed:
            self._clock.sleep(len(data) * 8 / self.max_speed_hz)
        if Fault.OLED_ERRORS in self._faults:
            raise OSError(errno.EIO, "Input/output error")
        is_heard = self._opened == self.wired_to and Fault.OLED_MISSING not in self._faults
        if is_heard and self.max_speed_hz <= self._panel.fastest_spi_hertz:
            (self._panel.data if self._is_data() else self._panel.command)(data)

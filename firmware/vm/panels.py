"""The virtual Pi's screens, as the bytes that reached them through the kernel have drawn them."""

import struct
from pathlib import Path

from PIL import Image

from ekbox.hardware.mock.panels import FakeLcd, FakeOled

# board/virtual_pi.c writes the records. Each has a letter for its kind, a length and the bytes.
_HEAD = struct.Struct("<cH")
_RESET = b"R"
_COMMANDS = {b"C": "spi", b"c": "i2c", b"L": "lcd"}
_DATA = {b"D": "spi", b"d": "i2c", b"P": "lcd"}


class Panels:
    """There is an SSD1309 on each bus, and an LCD. The OLED on SPI needs a reset to start."""

    def __init__(self, records: Path) -> None:
        self._records = records
        self._position = 0
        self._spi = FakeOled("ssd1309")
        self._spi.needs_reset = True
        self._spi.power_cycle()
        self._panels: dict[str, FakeOled | FakeLcd] = {
            "spi": self._spi,
            "i2c": FakeOled("ssd1309"),
            "lcd": FakeLcd(),
        }

    def picture(self, panel: str = "spi") -> Image.Image:
        self._catch_up()
        return self._panels[panel].image()

    def _catch_up(self) -> None:
        with self._records.open("rb") as file:
            file.seek(self._position)
            while len(head := file.read(_HEAD.size)) == _HEAD.size:
                kind, length = _HEAD.unpack(head)
                if len(body := file.read(length)) < length:
                    return
                self._position = file.tell()
                if kind == _RESET:
                    self._spi.reset()
                elif kind in _COMMANDS:
                    self._panels[_COMMANDS[kind]].command(body)
                else:
                    self._panels[_DATA[kind]].data(body)

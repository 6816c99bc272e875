"""The square ST7789 LCD and its backlight.

`show` sends only what changed. Nothing can be read back from the panel, so `heal` resends the rest
a strip at a time, in case noise or a dip in the supply has spoilt it.
"""

from itertools import cycle

from luma.lcd.device import st7789
from PIL import Image, ImageChops

from ekbox import rgb565
from ekbox.config.settings import DisplaySettings
from ekbox.hardware.buzzer import TonePin, TonePins
from ekbox.hardware.clock import Clock
from ekbox.hardware.errors import pin_error
from ekbox.hardware.links import Connection

SIDE = 240
STRIPS = [(0, top, SIDE, top + 60) for top in range(0, SIDE, 60)]
SLEEP_OUT = 0x11
SET_COLUMNS = 0x2A
# This glass shows black as white unless the controller inverts it, so the names are crossed.
NORMAL = 0x21
INVERTED = 0x20
PIXEL_FORMAT = 0x3A
SIXTEEN_BITS = 0x05  # luma's 18 bits a pixel would take half as long again to send
WAKE_SECONDS = 0.005  # the controller takes no command for this long after SLEEP_OUT
DIM_HERTZ = 200
DIM_SHARE = 0.1


class Lcd:
    def __init__(
        self, settings: DisplaySettings, connection: Connection, pins: TonePins, clock: Clock
    ) -> None:
        self._settings = settings
        self._pins = pins
        self._clock = clock
        self._connection = connection
        # luma's own backlight needs RPi.GPIO, which a Pi 5 lacks.
        self._device = st7789(connection, backlight=lambda is_lit: None)
        self._device.persist = True  # otherwise luma would write to the bus again at exit
        # luma has just sent its start-up and then cleared the screen. Keep the start-up alone.
        noted = connection.take_noted()
        self._start_up = noted[: noted.index(((SET_COLUMNS,), (0, 0, 0, SIDE - 1)))]
        self._backlight: TonePin | None = None
        self._light: float | None = None
        self._shown: Image.Image | None = None
        self._is_inverted = False
        self._strips_to_heal = cycle(STRIPS)

    def show(self, image: Image.Image, *, inverted: bool = False, dimmed: bool = False) -> None:
        # The Pirate Audio has the glass on its side.
        image = image.convert("RGB").rotate(90 + self._settings.rotation)
        with self._connection.opened():
            shown = self._shown
            self._shown = None  # if sending fails, the next call must send everything
            if shown is None:
                self._start()
                self._send(image, (0, 0, SIDE, SIDE))
            else:
                self._send_changes(shown, image)
            if inverted != self._is_inverted:
                self._device.command(INVERTED if inverted else NORMAL)
            self._shown = image
            self._is_inverted = inverted
        self._set_light(DIM_SHARE if dimmed else 1.0)

    def heal(self) -> None:
        """Resend one strip. The whole picture at once would hold up a press."""
        if self._shown is None or self._is_inverted:
            return
        strip = next(self._strips_to_heal)
        with self._connection.opened():
            shown = self._shown
            self._shown = None
            if strip is STRIPS[0]:
                self._start()
            self._send(shown, strip)
            self._shown = shown

    def darken(self) -> None:
        self._shown = None
        self._set_light(0.0)
        with self._connection.opened():
            self._device.hide()

    def close(self) -> None:
        self._connection.close()
        if self._backlight:
            self._backlight.release()

    def _start(self) -> None:
        for commands, arguments in self._start_up:
            self._device.command(*commands, *arguments)
            if SLEEP_OUT in commands:
                self._clock.sleep(WAKE_SECONDS)
        self._device.command(PIXEL_FORMAT, SIXTEEN_BITS)
        self._is_inverted = False

    def _send_changes(self, shown: Image.Image, image: Image.Image) -> None:
        difference = ImageChops.difference(shown, image)
        for strip in STRIPS:
            if changed := difference.crop(strip).getbbox():
                left, top, right, bottom = changed
                self._send(image, (left, strip[1] + top, right, strip[1] + bottom))

    def _send(self, image: Image.Image, box: tuple[int, int, int, int]) -> None:
        red, green, blue = image.crop(box).split()
        self._device.set_window(*box)
        self._device.data(rgb565.pack(red, green, blue, "big"))

    def _set_light(self, share: float) -> None:
        if (number := self._settings.backlight_pin) is None or share == self._light:
            return
        try:
            self._backlight = self._backlight or self._pins.tone_pin(number, rests_high=False)
            if 0 < share < 1:
                self._backlight.wave(DIM_HERTZ, share)
            else:
                self._backlight.hold(high=bool(share))
        except Exception as error:  # lgpio has an error class of its own
            raise pin_error(number, "the backlight", error) from error
        self._light = share

"""Packs pixels as rrrrrggg gggbbbbb, for the LCD and the TV. Pillow cannot write that format."""

from typing import Literal

from PIL import Image, ImageChops

# These tables move each channel's top bits to their places in the high and the low byte.
_RED_IN_HIGH = bytes(level & 0xF8 for level in range(256))
_GREEN_IN_HIGH = bytes(level >> 5 for level in range(256))
_GREEN_IN_LOW = bytes(level << 3 & 0xE0 for level in range(256))
_BLUE_IN_LOW = bytes(level >> 3 for level in range(256))


def pack(
    red: Image.Image, green: Image.Image, blue: Image.Image, byte_order: Literal["big", "little"]
) -> bytes:
    high = ImageChops.add(red.point(_RED_IN_HIGH), green.point(_GREEN_IN_HIGH))
    low = ImageChops.add(green.point(_GREEN_IN_LOW), blue.point(_BLUE_IN_LOW))
    return Image.merge("LA", (high, low) if byte_order == "big" else (low, high)).tobytes()

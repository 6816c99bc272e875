"""Shaped text in one bit. FreeType's hinting keeps every stroke and dot at the OLED's size."""

from functools import cache, lru_cache

import freetype
from PIL import Image

from ekbox.oled.sprite import Sprite
from ekbox.text.runs import TextRun
from ekbox.text.typeface import Typeface, plain_typeface

ONE_BIT = freetype.FT_LOAD_RENDER | freetype.FT_LOAD_TARGET_MONO


def hinted(run: TextRun, size: int) -> Sprite:
    typeface = plain_typeface(run.text)
    shaped = typeface.shape(run)
    margin = 2 * size
    baseline = margin
    image = Image.new("1", (round(shaped.advance * size) + 2 * margin, 2 * margin))
    for glyph in shaped.glyphs:
        ink, left, top = _bitmap(typeface, glyph.number, size)
        x, y = margin + round(glyph.x * size) + left, baseline - round(glyph.y * size) - top
        image.paste(255, (x, y), ink)
    box = image.getbbox() or (0, baseline, 0, baseline)
    return Sprite(image.crop(box), baseline - box[1])


@lru_cache(maxsize=1024)
def _bitmap(typeface: Typeface, number: int, size: int) -> tuple[Image.Image, int, int]:
    face = _face(typeface)
    face.set_pixel_sizes(0, size)
    face.load_glyph(number, ONE_BIT)
    slot = face.glyph
    bitmap = slot.bitmap
    dots = bytes(bitmap.buffer)
    image = Image.frombytes("1", (bitmap.width, bitmap.rows), dots, "raw", "1", bitmap.pitch)
    return image, slot.bitmap_left, slot.bitmap_top


@cache
def _face(typeface: Typeface) -> freetype.Face:
    # Given a path, FreeType cannot open one with accents on Windows.
    with typeface.file.open("rb") as file:
        return freetype.Face(file)

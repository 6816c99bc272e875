"""The pixel fonts, and a line of text fitted to a box by a smaller font or by shortening."""

import re
import zlib
from dataclasses import dataclass
from functools import cache, lru_cache
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from ekbox.game.names import ELLIPSIS, composed, elided, shortened
from ekbox.oled.sprite import Sprite
from ekbox.text import FONTS
from ekbox.text.runs import TextRun, runs

LARGEST_THIN = 24  # the largest font size that is drawn in one bit, and not in shades of grey
NO_SUCH_CHARACTER = "\U0010fffd"

_DOWN = ("#######", ".#####.", "..###..", "...#...")
_RIGHT = tuple("".join(row) for row in zip(*_DOWN, strict=True))
_ICONS = {
    "✓": (".....#", "....##", "#..##.", "####..", ".##..."),
    "↓": _DOWN,
    "↑": _DOWN[::-1],
    "→": _RIGHT,
    "←": tuple(row[::-1] for row in _RIGHT),
}
# At its own size the small font's 4 reads as +, its i as l, its v as u, and 13 as a letter.
_SMALL_REDRAWN = {
    "3": ("###.", "...#", ".##.", "...#", "...#", "###."),
    "6": (".##.", "#...", "###.", "#..#", "#..#", ".##."),
    "v": ("#.#", "#.#", "#.#", ".#.", ".#."),
    "4": ("#..#", "#..#", "#..#", "####", "...#", "...#"),
    "i": (".#", "..", "##", ".#", ".#", ".#", ".#"),
    "1": (".#.", "##.", ".#.", ".#.", ".#.", ".#."),
}

# Other scripts have finer detail than Latin, so they start larger and shrink only to fit the row.
SMALLEST_SHAPED = 8
LEGIBLE_SHAPED = 14
MIRRORED = str.maketrans("()[]{}<>«»‹›≤≥", ")(][}{><»«›‹≥≤")


def ink(font: ImageFont.FreeTypeFont, text: str) -> Sprite:
    # Drawing in one bit keeps thin strokes whole, but leaves stray pixels on large curves.
    mode = "L" if font.size > LARGEST_THIN else "1"
    left, top, right, bottom = (int(edge) for edge in font.getbbox(text, mode, anchor="ls"))
    image = Image.new(mode, (right - left + 4, bottom - top + 4))
    ImageDraw.Draw(image).text((2 - left, 2 - top), text, fill=255, font=font, anchor="ls")
    image = image.convert("1", dither=Image.Dither.NONE)
    box = image.getbbox() or (0, 0, 0, 0)
    return Sprite(image.crop(box), 2 - top - box[1])


def has_glyph(font: ImageFont.FreeTypeFont, char: str) -> bool:
    """Pillow cannot be asked, so this compares the character with the font's missing-glyph box."""
    return ink(font, char) != ink(font, NO_SUCH_CHARACTER)


def picture_of(rows: tuple[str, ...]) -> Image.Image:
    dots = bytes(255 * (dot == "#") for row in rows for dot in row)
    return Image.frombytes("L", (len(rows[0]), len(rows)), dots).convert("1")


@dataclass(frozen=True, eq=False)
class Font:
    file: str
    size: int
    capital: int  # the height of an H
    gap: int = 1

    @property
    def space(self) -> int:
        return max(2, self.capital // 4)

    @property
    def descent(self) -> int:
        return (self.capital + 1) // 4

    def glyph(self, char: str) -> Sprite:
        return _glyph(self, char)


@cache
def _face(font: Font) -> ImageFont.FreeTypeFont:
    data = (FONTS / font.file).read_bytes()
    # FreeType can read a compressed font, but it would unpack the file again at every seek.
    if font.file.endswith(".gz"):
        data = zlib.decompress(data, wbits=zlib.MAX_WBITS + 16)
    return ImageFont.truetype(BytesIO(data), font.size, layout_engine=ImageFont.Layout.BASIC)


@cache
def _glyph(font: Font, char: str) -> Sprite:
    if char == " ":
        return Sprite(Image.new("1", (font.space, 1)), 1)
    if char in _ICONS:
        image = picture_of(_ICONS[char])
        return Sprite(image, (font.capital + image.height) // 2)
    if font is SMALL and char in _SMALL_REDRAWN:
        image = picture_of(_SMALL_REDRAWN[char])
        return Sprite(image, image.height)
    return ink(_face(font), char)


SMALL = Font("helvR08.pcf.gz", 8, capital=6)
TEXT = Font("helvR10.pcf.gz", 10, capital=8)
BOLD = Font("helvB10.pcf.gz", 10, capital=8)
MEDIUM = Font("helvB12.pcf.gz", 12, capital=9)
LARGE = Font("helvB14.pcf.gz", 14, capital=11)
TITLE = Font("helvB18.pcf.gz", 18, capital=14, gap=2)
HUGE = Font("helvB24.pcf.gz", 24, capital=19, gap=2)
SECONDS = Font("NotoSans-digits.ttf", 52, capital=40)
LONG_SECONDS = Font("NotoSans-digits.ttf", 35, capital=26)


def is_pixel_text(text: str) -> bool:
    """Whether the pixel fonts can draw all of it, so that HarfBuzz need not be loaded."""
    return text.isprintable() and (text.isascii() or all(map(_covers, text)))


@cache
def _covers(char: str) -> bool:
    return char.isascii() or char in _ICONS or has_glyph(_face(TEXT), char)


class Name(NamedTuple):
    """A name within a line, which is then the part to shorten, so that a score beside it stays."""

    text: str
    others: tuple[str, ...] = ()  # those that it must not be mistaken for
    stand_in: str = ELLIPSIS


@lru_cache(maxsize=256)
def fitted(
    text: str, fonts: tuple[Font, ...], width: int, height: int, name: Name | None = None
) -> tuple[str, Font, Sprite]:
    """Fit the text to a box, and return it as it is drawn, with its font and its sprite.

    The first font in which it fits is used. If there is none, the text is shortened in the last
    font, and then squeezed in height if it is still too tall.
    """
    for font in fonts:
        sprite = _line(text, font, height)
        if sprite.image.width <= width and sprite.image.height <= height:
            return text, font, sprite
    font = fonts[-1]
    drawn = text
    if sprite.image.width > width:
        whole, others, stand_in = name or Name(text)

        def fits(form: str) -> bool:
            return _line(text.replace(whole, form, 1), font, height).image.width <= width

        shorten = shortened if name else elided
        form = shorten(whole, others, fits) or (stand_in if fits(stand_in) else ELLIPSIS)
        drawn = text.replace(whole, form, 1)
        sprite = _line(drawn, font, height)
        if name and sprite.image.width > width:  # the rest of the line is too long by itself
            return fitted(drawn, (font,), width, height)
    while sprite.image.height > max(1, height):
        sprite = _one_row_lower(sprite)
    return drawn, font, sprite


def _one_row_lower(sprite: Sprite) -> Sprite:
    """Merge the two neighbouring rows that are most alike, so that nothing is cut off."""
    width, height = sprite.image.size
    data = sprite.image.tobytes()
    stride = (width + 7) // 8
    rows = [int.from_bytes(data[y * stride : (y + 1) * stride]) for y in range(height)]
    y = min(range(height - 1), key=lambda y: (rows[y] ^ rows[y + 1]).bit_count())
    rows[y : y + 2] = [rows[y] | rows[y + 1]]
    image = Image.frombytes("1", (width, height - 1), b"".join(r.to_bytes(stride) for r in rows))
    return Sprite(image, sprite.ascent - (y + 1 < sprite.ascent))


def _line(text: str, font: Font, height: int) -> Sprite:
    text = composed(re.sub(r"(?<!\w)-(?=\d)", "−", text))
    if is_pixel_text(text):
        return _joined([font.glyph(char) for char in text], font.gap)
    line = runs(text, is_pixel_text)
    for size in range(max(LEGIBLE_SHAPED, font.size), SMALLEST_SHAPED - 1, -1):
        sprite = _joined([piece for run in line for piece in _pieces(run, font, size)], font.gap)
        if sprite.image.height <= height:
            break
    return sprite


def _pieces(run: TextRun, font: Font, size: int) -> list[Sprite]:
    if is_pixel_text(run.text):
        text = run.text[::-1].translate(MIRRORED) if run.is_right_to_left else run.text
        return [font.glyph(char) for char in text]
    # Imported only now, so that a table of plain names loads neither HarfBuzz nor FreeType.
    from ekbox.oled.shaped import hinted

    return [hinted(run, size)]


def _joined(pieces: list[Sprite], gap: int) -> Sprite:
    ascent = max(piece.ascent for piece in pieces)
    descent = max(piece.image.height - piece.ascent for piece in pieces)
    width = sum(piece.image.width + gap for piece in pieces) - gap
    image = Image.new("1", (width, ascent + descent))
    x = 0
    for piece in pieces:
        image.paste(piece.image, (x, ascent - piece.ascent))
        x += piece.image.width + gap
    return Sprite(image, ascent)

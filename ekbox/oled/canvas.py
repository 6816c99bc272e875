"""A frame being drawn, which remembers each string and where it went."""

import re
from collections.abc import Iterable
from functools import lru_cache
from math import floor

from PIL import Image, ImageChops, ImageDraw

from ekbox.game.names import END_ISOLATE, ISOLATE, identity, isolated
from ekbox.geometry import Align, Rect
from ekbox.oled.fonts import BOLD, Font, Name, fitted, is_pixel_text
from ekbox.text.coverage import drawable, written

WIDTH, HEIGHT = 128, 64
ROW = 11
LIT = 255
SHORT_NAME = 3  # A name of this many letters or fewer is never worth shortening.


def _whole(text: str, font: Font) -> Image.Image:
    """The text drawn with so much room that it is not shortened."""
    return fitted(text, (font,), 16 * WIDTH, HEIGHT)[2].image


def width_of(text: str, font: Font) -> int:
    return _whole(text, font).width if text else 0


@lru_cache(maxsize=4)
def _names_as_drawn(stand_ins: tuple[tuple[str, str], ...]) -> dict[str, Name]:
    typed = tuple(name for name, _ in stand_ins)
    shown = tuple(written(name, stand_in, typed, is_pixel_text) for name, stand_in in stand_ins)
    # Where a name is listed twice, its first stand-in is used.
    return {
        name: Name(text, shown, stand_in)
        for (name, stand_in), text in reversed([*zip(stand_ins, shown, strict=True)])
    }


class Canvas:
    """A one-bit picture of the panel.

    `stand_ins` lists the people's names that may appear, each with what to show if it cannot be
    drawn. Knowing them also lets a line that is too long shorten the name and keep its other words.
    """

    def __init__(self, stand_ins: tuple[tuple[str, str], ...] = ()) -> None:
        self.image = Image.new("1", (WIDTH, HEIGHT))
        self._draw = ImageDraw.Draw(self.image)
        self.strings: list[tuple[str, Rect[int]]] = []
        # The items of a list that are in view, each with its index, so that a click can find it.
        self.rows: list[tuple[int, Rect[int]]] = []
        self.board_pages = 0  # how many pages the `Board` drawn here has, if there is one
        self._names = _names_as_drawn(stand_ins)

    def drawable(self, text: str) -> str:
        """The text without what cannot be drawn, and with each name set apart from the rest."""
        if text.isascii() and text.isprintable():
            return text
        if self._names:
            longest_first = sorted(self._names, key=len, reverse=True)
            names = rf"(?<!\w)({'|'.join(map(re.escape, longest_first))})(?!\w)"
            text = re.sub(names, lambda found: isolated(self._names[found[0]].text), text)
        text = drawable(text, is_pixel_text)
        return text if identity(text) else "?"

    def is_tall(self, text: str) -> bool:
        """Whether its script or its accents need a taller row."""
        text = self.drawable(text)
        if text.isascii():
            return False
        return not is_pixel_text(text) or _whole(text, BOLD).height > ROW

    def text(self, text: str, box: Rect[int], *fonts: Font, align: Align = Align.LEFT) -> Rect[int]:
        """Draws in the first of `fonts` that fits, and returns the box that the ink fills."""
        if not text:
            return Rect(box.right if align is Align.RIGHT else box.x, box.y, 0, 0)
        text = self.drawable(text)
        drawn, font, sprite = fitted(text, fonts, box.width, box.height, self._name_in(text))
        width, height = sprite.image.size
        # Centre the capitals, so that rows share a baseline, unless the ink would then stick out.
        baseline = min(box.y + (box.height + font.capital + 1) // 2, box.bottom - font.descent)
        top = max(box.y, min(baseline - sprite.ascent, box.bottom - height))
        place = Rect(box.x + floor((box.width - width) * align.value), top, width, height)
        self.stamp(sprite.image, place.x, place.y)
        self.strings.append((drawn.replace(ISOLATE, "").replace(END_ISOLATE, ""), place))
        return place

    def _name_in(self, text: str) -> Name | None:
        """The longest name in the text, which is the part to shorten if the text does not fit."""
        names = (name for name in self._names.values() if len(name.text) > SHORT_NAME)
        within = (name for name in names if name.text in text)
        return max(within, key=lambda name: len(name.text), default=None)

    def stamp(self, image: Image.Image, x: int, y: int) -> None:
        self._draw.bitmap((x, y), image, LIT)

    def dots(self, places: Iterable[tuple[int, int]]) -> None:
        self._draw.point(list(places), LIT)

    def fill(self, box: Rect[int]) -> None:
        self.image.paste(LIT, box.edges)

    def outline(self, box: Rect[int]) -> None:
        self.fill(box)
        self.image.paste(0, (box.x + 1, box.y + 1, box.right - 1, box.bottom - 1))

    def invert(self, box: Rect[int]) -> None:
        self.image.paste(ImageChops.invert(self.image.crop(box.edges)), box.edges)

    def highlight(self, box: Rect[int]) -> None:
        """Turns a box and what is in it dark on light, with rounded corners."""
        self.invert(box)
        for x in (box.x, box.right - 1):
            for y in (box.y, box.bottom - 1):
                self.image.putpixel((x, y), 0)

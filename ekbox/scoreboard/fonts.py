"""The TV's bold fonts: a line of text shaped at any size, and a name fitted to a width."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from math import ceil, floor

import uharfbuzz
from PIL import Image

from ekbox.game.names import DIRECTION_MARKS, composed, letters, shortened
from ekbox.game.table import team_title
from ekbox.scoreboard.value import Who
from ekbox.text.coverage import written
from ekbox.text.runs import runs, script_of
from ekbox.text.typeface import Glyph, Typeface, bundled, plain_typeface

LATIN = "Baloo2-Bold.ttf"  # it has Devanagari too
# Any other script, such as Sinhala, is set in a thickened Noto Sans.
FAMILY = {
    "Arabic": "BalooBhaijaan2-Bold.ttf",
    "Bengali": "BalooDa2-Bold.ttf",
    "Gujarati": "BalooBhai2-Bold.ttf",
    "Gurmukhi": "BalooPaaji2-Bold.ttf",
    "Kannada": "BalooTamma2-Bold.ttf",
    "Malayalam": "BalooChettan2-Bold.ttf",
    "Oriya": "BalooBhaina2-Bold.ttf",
    "Tamil": "BalooThambi2-Bold.ttf",
    "Telugu": "BalooTammudu2-Bold.ttf",
}
CAPITAL = 0.602  # the height of an H, in ems
NO_SEAT = "?"  # stands in for a name that cannot be drawn, and has no seat's label to show


@dataclass(frozen=True, eq=False)
class ShapedText:
    """Glyphs in their places. Lengths are in ems from the start of the baseline."""

    glyphs: tuple[tuple[Typeface, Glyph], ...]
    left: float
    right: float
    ascent: float
    descent: float
    advance: float

    @property
    def width(self) -> float:
        return max(self.advance, self.right) - self.left

    def pixels(self, size: float) -> tuple[int, int, int, int]:
        """The left, top, right and bottom of the ink at this font size, with y downwards."""
        return (
            floor(self.left * size),
            floor(-self.ascent * size),
            ceil(self.right * size),
            ceil(self.descent * size),
        )

    def mask(self, size: float) -> Image.Image:
        """The ink as a greyscale image, at `size` pixels to the em."""
        left, top, right, bottom = self.pixels(size)
        raster = uharfbuzz.RasterDraw()
        raster.extents = uharfbuzz.RasterExtents(left, top, right - left, bottom - top, 0)
        for typeface, glyph in self.glyphs:
            scale = size / typeface.units_per_em
            raster.transform = (scale, 0, 0, -scale, glyph.x * size, -glyph.y * size)
            raster.draw_glyph(typeface.font, glyph.number)
        drawn = raster.render()
        width = drawn.extents.width
        height = drawn.extents.height
        stride = drawn.extents.stride
        return Image.frombytes("L", (width, height), drawn.buffer, "raw", "L", stride)


@lru_cache(maxsize=2048)
def shaped_line(text: str) -> ShapedText:
    glyphs = []
    pen = 0.0
    left = 0.0
    right = 0.0
    ascent = 0.0
    descent = 0.0
    for run in runs(composed(text)):
        typeface = _typeface(run.text)
        shaped = typeface.shape(run)
        em = typeface.units_per_em
        for glyph in shaped.glyphs:
            glyph = glyph._replace(x=pen + glyph.x)
            glyphs.append((typeface, glyph))
            if ink := typeface.font.get_glyph_extents(glyph.number):
                x, y = glyph.x + ink.x_bearing / em, glyph.y + ink.y_bearing / em
                left = min(left, x)
                right = max(right, x + ink.width / em)
                ascent = max(ascent, y)
                descent = max(descent, -y - ink.height / em)
        pen += shaped.advance
    return ShapedText(tuple(glyphs), left, right, ascent, descent, pen)


def width_of(text: str, size: float) -> float:
    return shaped_line(text).width * size


def _typeface(text: str) -> Typeface:
    own = bundled(FAMILY.get(script_of(text), LATIN))
    return own if own.can_draw(text) else _as_bold(plain_typeface(text))


@cache
def _as_bold(plain: Typeface) -> Typeface:
    return Typeface(plain.file, thickened_by=0.045)


class Names:
    """Writes each name so that it cannot be mistaken for another on the same picture."""

    def __init__(self, everyone: Iterable[Who]) -> None:
        everyone = set(everyone)
        self._typed = tuple(sorted({who.name for who in everyone}))
        self._all = tuple(sorted(map(self.whole, everyone)))
        self._seated = [who for who in everyone if who.label]

    def whole(self, who: Who) -> str:
        """As much of the name as the fonts can draw, or else the seat's label."""
        return written(who.name, who.label or NO_SEAT, self._typed)

    def fitting(self, who: Who, ems: float) -> str:
        """The name, a short form or the seat's label, whichever first fits in that width."""
        name = self.whole(who)
        return _fitting(name, self._all, ems) or who.label or _initials(name)

    def badge(self, who: Who) -> str:
        """The text for a seat's disc: initials that nobody else has, or else the seat's label."""
        name = self.whole(who)
        if name in (who.label, team_title(who.label)):
            return who.label
        rivals = [other for other in self._seated if other.label != who.label]
        for short in (_initials, _two_syllables):
            if all(short(name) not in (short(self.whole(each)), each.label) for each in rivals):
                return short(name)
        return who.label


@lru_cache(maxsize=512)
def _fitting(name: str, everyone: tuple[str, ...], ems: float) -> str | None:
    def fits(form: str) -> bool:
        return shaped_line(form).width <= ems

    return name if fits(name) else shortened(name, everyone, fits)


@lru_cache(maxsize=256)
def _initials(name: str) -> str:
    words = [word for word in name.split() if any(map(str.isalnum, word))] or [name]
    first, *rest = (_letters_of(word)[0] for word in words)
    is_latin = rest and script_of(first) == script_of(rest[-1]) == "Latin"
    return first + rest[-1] if is_latin else first


def _two_syllables(name: str) -> str:
    return "".join(_letters_of(name)[:2])


def _letters_of(text: str) -> list[str]:
    """The text's letters and digits, without brackets or direction marks."""
    spelt = [letter.strip(DIRECTION_MARKS) for letter in letters(text)]
    return [letter for letter in spelt if letter[:1].isalnum()] or [text]

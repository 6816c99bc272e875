"""Outline fonts, and HarfBuzz to turn letters into their glyphs."""

import contextlib
from functools import cache
from pathlib import Path
from typing import NamedTuple

import uharfbuzz
from PIL import ImageFont

from ekbox.text import FONTS
from ekbox.text.runs import TextRun, script_of

LATIN = "NotoSans-Regular.ttf"  # it has Greek and Cyrillic too
MISSING_GLYPH = 0
# For scripts that are not bundled. Windows and macOS each have one font for many of them.
SYSTEM_FONTS = ("Nirmala.ttf", "Nirmala.ttc", "Arial Unicode.ttf", "segoeui.ttf")


class Glyph(NamedTuple):
    """Lengths are in ems from the start of the baseline, with y upwards."""

    number: int
    x: float
    y: float


class Shaped(NamedTuple):
    glyphs: tuple[Glyph, ...]  # from left to right
    advance: float


class Typeface:
    def __init__(self, file: Path, *, thickened_by: float = 0) -> None:
        self.file = file
        self.font = uharfbuzz.Font(uharfbuzz.Face(uharfbuzz.Blob.from_file_path(str(file))))
        self.font.synthetic_bold = (thickened_by, thickened_by, False)  # in ems
        self.units_per_em: int = self.font.face.upem

    def shape(self, run: TextRun) -> Shaped:
        """Places the run's glyphs, and leaves out any that the font lacks."""
        buffer = self._shaped(run)
        glyphs = []
        pen = 0
        em = self.units_per_em
        for info, place in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True):
            if info.codepoint == MISSING_GLYPH:
                continue
            glyphs.append(Glyph(info.codepoint, (pen + place.x_offset) / em, place.y_offset / em))
            pen += place.x_advance
        return Shaped(tuple(glyphs), pen / em)

    def can_draw(self, text: str) -> bool:
        return all(
            info.codepoint != MISSING_GLYPH for info in self._shaped(TextRun(text, 0)).glyph_infos
        )

    def _shaped(self, run: TextRun) -> uharfbuzz.Buffer:
        buffer = uharfbuzz.Buffer()
        buffer.add_codepoints([ord(char) for char in run.text])
        buffer.guess_segment_properties()
        buffer.direction = "rtl" if run.is_right_to_left else "ltr"
        uharfbuzz.shape(self.font, buffer, {"tnum": True})  # so that a clock's digits stay put
        return buffer


@cache
def bundled(name: str) -> Typeface:
    return Typeface(FONTS / name)


def plain_typeface(text: str) -> Typeface:
    """Noto Sans for the text's script, or a font of this machine's if only that can draw it."""
    own = f"NotoSans{script_of(text)}-Regular.ttf"
    for name in (own, LATIN, *SYSTEM_FONTS):
        if (typeface := _find(name)) and typeface.can_draw(text):
            return typeface
    return _find(own) or bundled(LATIN)


@cache
def _find(name: str) -> Typeface | None:
    if (FONTS / name).exists():
        return bundled(name)
    with contextlib.suppress(OSError):
        # Pillow knows where each system keeps its fonts.
        return Typeface(Path(str(ImageFont.truetype(name).path)))
    return None

"""The shapes and texts that make up a picture, and how they are painted.

A mark is an immutable value that knows the area of pixels it covers. Comparing two frames' marks
therefore shows which areas have changed, and a Pi Zero need paint only those. Each mark has
`paint(patch, x, y)`, where x and y say where its top left corner falls in the patch.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from math import cos, sin, tau

from msgspec import Struct
from PIL import Image, ImageDraw

from ekbox.geometry import Area, Point
from ekbox.scoreboard.fonts import shaped_line
from ekbox.scoreboard.palette import Colour

OVERSAMPLING = 4  # shapes are drawn this much larger and then reduced, to soften their edges
# Text of more pixels than this has a small cache of its own. Otherwise the clock's large figures
# would fill the memory.
LARGE_TEXT = 100
RAYS = 18

DIM = 0.55  # the brightness of a dimmed picture
_DIMMED = [round(level * DIM) for level in range(256)] * 3
STRIP_ROWS = 135  # a large area is painted in strips, so that no whole frame is ever in memory


class Slab(Struct, frozen=True):
    """A rectangle with round corners, which may be a pill or a disc."""

    area: Area
    colour: Colour
    radius: int = 0

    def paint(self, patch: Image.Image, x: int, y: int) -> None:
        width, height = self.area.size
        radius = self.radius
        right, bottom = x + width - radius, y + height - radius
        patch.paste(self.colour, (x, y + radius, x + width, bottom))
        if radius:
            patch.paste(self.colour, (x + radius, y, right, y + radius))
            patch.paste(self.colour, (x + radius, bottom, right, y + height))
            places = ((x, y), (x, bottom), (right, bottom), (right, y))
            for place, corner in zip(places, _corners(radius), strict=True):
                patch.paste(self.colour, place, corner)


class Polygon(Struct, frozen=True):
    area: Area
    colour: Colour
    points: tuple[Point, ...]  # from the area's corner

    def paint(self, patch: Image.Image, x: int, y: int) -> None:
        patch.paste(self.colour, (x, y), _polygon(self.points, self.area.size))


class Text(Struct, frozen=True):
    area: Area
    colour: Colour
    text: str
    size: float  # of an em, in pixels
    whole_name: str | None = None  # if this text is a name, or a part of one

    def paint(self, patch: Image.Image, x: int, y: int) -> None:
        mask = _large_text if self.size > LARGE_TEXT else _small_text
        patch.paste(self.colour, (x, y), mask(self.text, self.size))


class Sunburst(Struct, frozen=True):
    """The faint rays of the backdrop."""

    area: Area
    colour: Colour
    centre: Point

    def paint(self, patch: Image.Image, x: int, y: int) -> None:
        patch.paste(self.colour, (x, y), _rays(self.area.size, self.centre))


Mark = Slab | Polygon | Text | Sunburst


@lru_cache(maxsize=64)
def _corners(radius: int) -> tuple[Image.Image, ...]:
    """The masks of four rounded corners, anticlockwise from the top left."""
    large = Image.new("L", (radius * OVERSAMPLING, radius * OVERSAMPLING))
    ImageDraw.Draw(large).ellipse((0, 0, 2 * large.width - 1, 2 * large.height - 1), 255)
    corner = large.reduce(OVERSAMPLING)
    return tuple(corner.rotate(degrees) for degrees in (0, 90, 180, 270))


@lru_cache(maxsize=512)
def _polygon(points: tuple[Point, ...], size: tuple[int, int]) -> Image.Image:
    large = Image.new("L", (size[0] * OVERSAMPLING, size[1] * OVERSAMPLING))
    ImageDraw.Draw(large).polygon([(x * OVERSAMPLING, y * OVERSAMPLING) for x, y in points], 255)
    return large.reduce(OVERSAMPLING)


@lru_cache(maxsize=256)
def _small_text(text: str, size: float) -> Image.Image:
    return shaped_line(text).mask(size)


@lru_cache(maxsize=8)
def _large_text(text: str, size: float) -> Image.Image:
    return shaped_line(text).mask(size)


@lru_cache(maxsize=1)
def _rays(size: tuple[int, int], centre: Point) -> Image.Image:
    # The rays are too faint for jagged edges to show, so they are not smoothed.
    mask = Image.new("1", size)
    reach = 2 * sum(size)
    x, y = centre
    for ray in range(RAYS):
        angles = (tau * (ray + edge) / RAYS for edge in (0.25, 0.75))
        ends = [(x + reach * cos(angle), y + reach * sin(angle)) for angle in angles]
        ImageDraw.Draw(mask).polygon([centre, *ends], 255)
    return mask


def painted(marks: Sequence[Mark], area: Area, *, is_dim: bool = False) -> Image.Image:
    patch = Image.new("RGB", area.size)
    for mark in marks:
        if mark.area.meets(area):
            mark.paint(patch, mark.area.left - area.left, mark.area.top - area.top)
    return patch.point(_DIMMED) if is_dim else patch


class FramePainter:
    """Paints what differs from the last frame. It remembers that frame's marks, not its pixels."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.size = size
        self._whole = Area(0, 0, *size)
        self._shown: set[Mark] | None = None
        self._is_dim = False

    def patches(self, marks: Sequence[Mark], *, is_dim: bool) -> Iterator[tuple[Area, Image.Image]]:
        wanted = set(marks)
        if self._shown is None or is_dim != self._is_dim:
            changed = [self._whole]
        else:
            changed = _merged(mark.area for mark in wanted ^ self._shown)
        self._shown = wanted
        self._is_dim = is_dim
        # The clock is on the left. Painting from there keeps it on time while the rows slide.
        for area in sorted(changed):
            if area.meets(self._whole):
                left, top, right, bottom = area.within(self._whole)
                for y in range(top, bottom, STRIP_ROWS):
                    strip = Area(left, y, right, min(bottom, y + STRIP_ROWS))
                    yield strip, painted(marks, strip, is_dim=is_dim)


def _merged(areas: Iterable[Area]) -> list[Area]:
    """Areas that cover the given ones, and do not meet."""
    merged: list[Area] = []
    for area in areas:
        while met := [other for other in merged if other.meets(area)]:
            for other in met:
                merged.remove(other)
                area = area.joined(other)
        merged.append(area)
    return merged

"""The surface that the layouts draw on. It paints nothing, and only collects a frame's marks.

Layouts measure in units and not in pixels. A TV is 1080 units high whatever its resolution, and
every length and font size in a layout is in these units. The sketch turns them into pixels.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import ceil, dist, floor, inf

from ekbox.geometry import Align, Area, Point, Rect
from ekbox.scoreboard.fonts import CAPITAL, Names, shaped_line, width_of
from ekbox.scoreboard.marks import Mark, Polygon, Slab, Text
from ekbox.scoreboard.palette import CREAM, Colour
from ekbox.scoreboard.value import Who

HEIGHT = 1080
LEAST_WIDTH = 1440
MOST_WIDTH = 2100  # a wider screen has only the backdrop at its sides
OVERSCAN = 0.05  # the share of the picture that a TV may crop at each edge
# At this font size a name is 1/30 of the picture's height, from the top of an h to the foot of a g.
SMALLEST_NAME = 46
# Font sizes and corners that several layouts share.
TITLE_SIZE = 64
SENTENCE_SIZE = 60
CAPTION_SIZE = 34
AXIS_SIZE = 28
CARD_CORNER = 28
STROKE_PIECE_LENGTH = 64
CACHED_MARKS = 512  # most marks are the same as in the frame before
HYPHEN_FOR_MINUS = re.compile(r"(?<!\w)-(?=[0-9])")


class Sketch:
    """A frame of `size` pixels, scaled so that it holds at least `room` units.

    `whole` is all of the frame, and `safe` is the part that no TV crops. `everyone` is the people
    who may be named, so that a shortened name can be kept apart from the others.
    """

    def __init__(
        self, size: tuple[int, int], everyone: Iterable[Who], room: Point = (LEAST_WIDTH, HEIGHT)
    ) -> None:
        self.scale = min(size[0] / room[0], size[1] / room[1])
        self.whole = Rect(0, 0, size[0] / self.scale, size[1] / self.scale)
        share = 1 - 2 * OVERSCAN
        width = min(MOST_WIDTH, self.whole.width) * share
        self.safe = Rect.around(self.whole.centre, width, HEIGHT * share)
        self.names = Names(everyone)
        self.marks: list[Mark] = []

    def area(self, rect: Rect) -> Area:
        return rect.in_pixels(self.scale)

    def slab(self, rect: Rect, colour: Colour, radius: float = inf) -> None:
        """A rectangle with rounded corners. With no radius, its ends are half circles."""
        area = self.area(rect)
        self.marks.append(Slab(area, colour, int(min(radius * self.scale, min(area.size) / 2))))

    def disc(self, centre: Point, radius: float, colour: Colour) -> None:
        half = round(radius * self.scale)
        x, y = (round(each * self.scale) for each in centre)
        self.marks.append(Slab(Area(x - half, y - half, x + half, y + half), colour, half))

    def polygon(self, points: Iterable[Point], colour: Colour) -> None:
        self.marks.append(_placed_polygon(tuple(points), colour, self.scale))

    def stroke(self, start: Point, end: Point, width: float, colour: Colour) -> None:
        """A straight line, drawn as short pieces that overlap.

        A polygon costs as much to paint as the rectangle round it, which for a long slanting line
        would be most of the chart.
        """
        x, y = start
        length = dist(start, end)
        dx = (end[0] - x) / length
        dy = (end[1] - y) / length
        half = width / 2
        for near in range(0, ceil(length), STROKE_PIECE_LENGTH):
            far = min(length, near + STROKE_PIECE_LENGTH + 2 / self.scale)
            corners = ((near, half), (far, half), (far, -half), (near, -half))
            self.polygon(
                ((x + on * dx - off * dy, y + on * dy + off * dx) for on, off in corners), colour
            )

    def icon(
        self, outlines: Sequence[Sequence[Point]], centre: Point, radius: float, colour: Colour
    ) -> None:
        for outline in outlines:
            self.polygon(
                ((centre[0] + x * radius, centre[1] + y * radius) for x, y in outline), colour
            )

    def text(
        self,
        text: str,
        rect: Rect,
        size: float,
        colour: Colour = CREAM,
        align: Align = Align.CENTRE,
        whole_name: str | None = None,
    ) -> Rect:
        """Writes one line at `size`, or smaller if it must, and returns the part of `rect` it took.

        If the text is a name or a part of one, `whole_name` is all of it.
        """
        mark, taken = _placed_text(text, rect, size, colour, align, whole_name, self.scale)
        if mark:
            self.marks.append(mark)
        return taken

    def name(
        self, who: Who, rect: Rect, size: float, colour: Colour = CREAM, align: Align = Align.CENTRE
    ) -> Rect:
        text = fitted_name(self.names, who, rect.width)
        return self.text(text, rect, size, colour, align, who.name)

    def big_name(self, who: Who, rect: Rect, size: float, colour: Colour = CREAM) -> None:
        """Writes a name on two lines if that lets it be much larger, and otherwise on one."""
        text = self.names.whole(who)
        if width_of(text, 0.7 * size) > rect.width and (halves := _halves(text)):
            widest = max(width_of(half, 1) for half in halves)
            split_size = min(0.45 * rect.height, rect.width / widest)
            if split_size > max(SMALLEST_NAME + 1, rect.width / width_of(text, 1)):
                height = min(rect.height / 2, 1.2 * split_size)
                rows = Rect.around(rect.centre, rect.width, 2 * height).cut_top(height)
                for half, row in zip(halves, rows, strict=True):
                    self.text(half, row, split_size, colour, whole_name=who.name)
                return
        self.name(who, rect, size, colour)

    def label(
        self, outlines: Sequence[Sequence[Point]], text: str, rect: Rect, size: float, ink: Colour
    ) -> None:
        """An icon and its words, centred together."""
        size = min(size, rect.width / (width_of(text, 1) + 1.1))
        both = Rect.around(rect.centre, width_of(text, size) + 1.1 * size, rect.height)
        symbol, words = both.cut_left(0.85 * size, 0.25 * size)
        self.icon(outlines, symbol.centre, 0.38 * size, ink)
        self.text(text, words, size, ink)

    def common_size(self, everyone: Iterable[Who], width: float, largest: float) -> float:
        """One size for a list of names, so that it looks even."""
        widest = max(width_of(self.names.whole(who), 1) for who in everyone)
        return max(SMALLEST_NAME, min(largest, (width - 4) / widest))


def fitted_name(names: Names, who: Who, width: float) -> str:
    """A name that does not fit is first made smaller, and only then shortened."""
    return names.fitting(who, width / SMALLEST_NAME - 0.1)


@lru_cache(maxsize=CACHED_MARKS)
def _placed_polygon(points: tuple[Point, ...], colour: Colour, scale: float) -> Polygon:
    xs, ys = zip(*((x * scale, y * scale) for x, y in points), strict=True)
    area = Area(floor(min(xs)), floor(min(ys)), ceil(max(xs)) + 1, ceil(max(ys)) + 1)
    inside = tuple((x - area.left, y - area.top) for x, y in zip(xs, ys, strict=True))
    return Polygon(area, colour, inside)


@lru_cache(maxsize=CACHED_MARKS)
def _placed_text(
    text: str,
    rect: Rect,
    size: float,
    colour: Colour,
    align: Align,
    whole_name: str | None,
    scale: float,
) -> tuple[Text | None, Rect]:
    text = text if whole_name else HYPHEN_FOR_MINUS.sub("−", text)
    line = shaped_line(text)
    if not line.right:
        return None, rect._replace(width=0)
    room = rect.in_pixels(scale)
    width = width_of(text, 1)
    # Ink is rounded outwards to whole pixels, which may add one on each side.
    pixels = min(
        size * scale,
        (room.size[0] - 2) / width,
        (room.size[1] - 2) / (line.ascent + line.descent),
    )
    if pixels < 1:
        return None, rect._replace(width=0)
    left, top, right, bottom = line.pixels(pixels)
    x = room.left - left + floor((room.size[0] - width * pixels) * align.value)
    x = min(x, room.right - right)
    # Centre the capitals, so that a row shares a baseline, unless ink would then stick out.
    y = round((room.top + room.bottom + CAPITAL * pixels) / 2)
    y = max(room.top - top, min(y, room.bottom - bottom))
    ink = Area(x + left, y + top, x + right, y + bottom)
    taken = Rect(ink.left / scale, rect.y, width * pixels / scale, rect.height)
    return Text(ink, colour, text, pixels, whole_name), taken


def _halves(text: str) -> tuple[str, str] | None:
    """Splits the text at the space or hyphen that gives the two most even lines."""
    breaks = [index + 1 for index, char in enumerate(text[:-1]) if char in " -"]
    splits = [(text[:index].rstrip(), text[index:]) for index in breaks]
    return min(splits, key=lambda pair: max(width_of(half, 1) for half in pair), default=None)

"""A sketch that keeps what a layout drew, in the layout's own units, and the rules for them all."""

from itertools import combinations
from math import dist
from typing import NamedTuple

import pytest
from msgspec.structs import replace

from ekbox.geometry import Align, Rect
from ekbox.scoreboard import icons
from ekbox.scoreboard.fonts import CAPITAL
from ekbox.scoreboard.motion import Motion
from ekbox.scoreboard.palette import CREAM, RAY
from ekbox.scoreboard.scene import draw_scene
from ekbox.scoreboard.sketch import Sketch
from ekbox.scoreboard.value import Scoreboard, Side, Who
from ekbox.ui.views import Phase

PIXELS_A_UNIT = 10  # nothing is painted, so this only makes the rounding too small to matter
SLACK = 0.3
SMALLEST_TEXT = 18
SMALLEST_ICON = 14


class Panel(NamedTuple):
    rect: Rect
    colour: tuple


class Disc(NamedTuple):
    centre: tuple
    radius: float
    colour: tuple

    @property
    def square(self):
        return Rect.around(self.centre, 2 * self.radius, 2 * self.radius)


class Icon(NamedTuple):
    outlines: tuple
    centre: tuple
    radius: float
    colour: tuple

    @property
    def rect(self):
        (x, y) = self.centre
        scale = self.radius
        corners = (corner for outline in self.outlines for corner in outline)
        return around(*(Rect(x + scale * right, y + scale * down, 0, 0) for right, down in corners))


class Words(NamedTuple):
    text: str
    room: Rect
    asked: float  # the size, where there is room for it
    size: float
    colour: tuple
    align: Align
    rect: Rect  # of the ink
    ground: Panel | Disc | None


class Notes(Sketch):
    def __init__(self, everyone=(), size=(1920, 1080)):
        super().__init__(tuple(PIXELS_A_UNIT * side for side in size), everyone)
        self.slabs = []
        self.discs = []
        self.strokes = []
        self.icons = []
        self.polygons = []
        self.written = []
        self._grounds = []
        self._icon_grounds = []

    def slab(self, rect, colour, *_):
        self.slabs.append(Panel(rect, colour))
        self._grounds.append(self.slabs[-1])

    def disc(self, *disc):
        self.discs.append(Disc(*disc))
        if self.discs[-1].colour != RAY:
            self._grounds.append(self.discs[-1])

    def stroke(self, *stroke):
        self.strokes.append(stroke)

    def polygon(self, *polygon):
        self.polygons.append(polygon)

    def icon(self, *icon):
        self.icons.append(Icon(*icon))
        self._icon_grounds.append(self._ground_at(self.icons[-1].centre))

    def text(self, text, rect, size, colour=CREAM, align=Align.CENTRE, whole_name=None):
        marks = len(self.marks)
        taken = super().text(text, rect, size, colour, align, whole_name)
        assert len(self.marks) == marks + bool(text), f"There is no room for {text!r}."
        if text:
            mark = self.marks[-1]
            ink = Rect(*(each / self.scale for each in (*mark.area[:2], *mark.area.size)))
            got = mark.size / self.scale
            ground = self._ground_at(ink.centre)
            self.written.append(Words(text, rect, size, got, colour, align, ink, ground))
        return taken

    def _ground_at(self, point):
        return next((each for each in self._grounds[::-1] if holds(each, Rect(*point, 0, 0))), None)

    def __getitem__(self, text):
        [words] = [each for each in self.written if each.text == text]
        return words

    def on(self, rect):
        """The texts within it, from left to right."""
        found = (each for each in self.written if holds(rect, each.rect))
        return sorted(found, key=lambda each: each.rect.x)

    def said(self, rect=None):
        return [each.text for each in (self.on(rect) if rect else self.written)]

    def icons_on(self, rect):
        return [each for each in self.icons if holds(rect, each.rect)]

    def panels(self, *colours):
        """From the top down."""
        found = (each.rect for each in self.slabs if each.colour in colours)
        return sorted(found, key=lambda rect: (rect.y, rect.x))

    def assert_tidy(self, place):
        for each in self.slabs:
            assert min(each.rect[2:]) > 0 and holds(place, each.rect), each
        for each in self.discs:
            assert each.radius > 0, each
            assert holds(place, each.square), each
        for each in self.written:
            assert holds(place, each.room) and each.size >= SMALLEST_TEXT, each
            # Or its size would depend on which letters it has.
            assert CAPITAL * each.asked <= each.room.height, each
            if each.ground:
                assert holds(each.ground, each.rect), each
        for each, ground in zip(self.icons, self._icon_grounds, strict=True):
            assert 2 * each.radius >= SMALLEST_ICON and holds(place, each.rect), each
            assert not ground or holds(ground, each.rect), (each, ground)
        for one, other in combinations(self.written, 2):
            # What follows a text that is flush left may have the room that it leaves.
            kept = one.rect if one.align is Align.LEFT else one.room
            assert not overlap(kept, other.room), (one, other)
        plain = [each for each in self.icons if each.outlines != icons.STAR]  # as on the trophy
        for one, other in combinations([*self.written, *plain], 2):
            assert not overlap(one.rect, other.rect), (one, other)


def holds(outer, inner):
    if isinstance(outer, Disc):
        corners = [(x, y) for x in (inner.x, inner.right) for y in (inner.y, inner.bottom)]
        # A letter or an icon seldom fills the corners of its box.
        return all(dist(corner, outer.centre) <= 1.1 * outer.radius for corner in corners)
    return min(margins(outer.rect if isinstance(outer, Panel) else outer, inner)) >= -SLACK


def overlap(one, other):
    across = min(one.right, other.right) - max(one.x, other.x)
    return min(across, min(one.bottom, other.bottom) - max(one.y, other.y)) > SLACK


def margins(outer, inner):
    """To the left, above, to the right and below."""
    return (
        inner.x - outer.x,
        inner.y - outer.y,
        outer.right - inner.right,
        outer.bottom - inner.bottom,
    )


def near(value):
    return pytest.approx(value, abs=SLACK)


def alike(values):
    """Whether there are several, and all are the same."""
    first, *rest = values
    return bool(rest) and rest == [near(first)] * len(rest)


def around(*rects):
    lefts, tops, rights, bottoms = zip(*(rect.edges for rect in rects), strict=True)
    return Rect(min(lefts), min(tops), max(rights) - min(lefts), max(bottoms) - min(tops))


def drawn(draw, *arguments, place, everyone=()):
    """`place` stands among the arguments where the layout takes it."""
    draw(notes := Notes(everyone), *arguments)
    notes.assert_tidy(place)
    return notes


def seen(board, size=(1920, 1080), **moving):
    """The whole scene, without its backdrop."""
    notes = Notes(board.everyone, size)
    draw_scene(notes, board, replace(Motion.at_rest(board), **moving))
    notes.focus = notes.discs.pop(0).centre
    del notes.slabs[0]
    notes.assert_tidy(notes.safe)
    return notes


def side(name, rank, *rounds, turns=None, **fields):
    who = Who(name, name, is_out=fields.pop("is_out", False), team=fields.pop("team", None))
    return Side(who, rank, sum(rounds), rounds, len(rounds) if turns is None else turns, **fields)


def board_with(*sides, phase=Phase.ROUND_END, **fields):
    return Scoreboard(phase, sides=sides, **fields)

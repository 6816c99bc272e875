"""The icons, each as outlines to be filled, in a square from -1 to 1 with y downwards."""

from collections.abc import Sequence
from math import cos, pi, sin

from ekbox.geometry import Point

Icon = tuple[tuple[Point, ...], ...]


def _arc(x: float, y: float, across: float, down: float, start: float, end: float) -> list[Point]:
    """Part of an ellipse, between two angles given in half turns."""
    angles = (pi * (start + (end - start) * step / 16) for step in range(17))
    return [(x + across * cos(angle), y + down * sin(angle)) for angle in angles]


def _mirrored(points: Sequence[Point]) -> list[Point]:
    """The left half of an outline, which goes on from where this right half ends."""
    return [(-x, y) for x, y in reversed(points)]


def _box(left: float, top: float, right: float, bottom: float) -> tuple[Point, ...]:
    return (left, top), (right, top), (right, bottom), (left, bottom)


TICK: Icon = (((-1.1, 0), (-0.35, 0.85), (1.15, -0.65), (0.8, -1), (-0.33, 0.13), (-0.73, -0.33)),)
CROSS: Icon = (
    ((-0.95, -0.6), (-0.6, -0.95), (0.95, 0.6), (0.6, 0.95)),
    ((0.95, -0.6), (0.6, -0.95), (-0.95, 0.6), (-0.6, 0.95)),
)
# A speech bubble with an exclamation mark in it: something was said wrongly. An outline cannot have
# holes, so this one runs down the middle to go round the mark's bar and dot, and comes back.
_BUBBLE_RIGHT = (*_arc(0.6, -0.65, 0.45, 0.45, -0.5, 0), *_arc(0.6, 0.25, 0.45, 0.45, 0, 0.5))
_TAIL = ((-0.1, 0.7), (-0.75, 1.15))
_MARK_RIGHT = ((0.2, -0.88), (0.13, -0.06), (0, -0.06), *_arc(0, 0.28, 0.2, 0.2, -0.5, 0.5))
MISREAD: Icon = (
    (
        (0, -1.1),
        *_BUBBLE_RIGHT,
        *_TAIL,
        *_mirrored(_BUBBLE_RIGHT),
        (0, -1.1),
        (0, -0.88),
        *_MARK_RIGHT,
        *_mirrored(_MARK_RIGHT),
        (0, -0.88),
    ),
)
PLAY: Icon = (((-0.7, 0.95), (0.95, 0), (-0.7, -0.95)),)
UP: Icon = (((-1, 0.7), (1, 0.7), (0, -0.9)),)
DOWN: Icon = (((-1, -0.7), (1, -0.7), (0, 0.9)),)
STAR: Icon = (
    tuple(
        (reach * sin(pi * point / 5), -reach * cos(pi * point / 5))
        for point, reach in enumerate((1, 0.45) * 5)
    ),
)
_HANDLE = (*_arc(0.6, -0.5, 0.42, 0.4, -0.5, 0.6), *_arc(0.6, -0.5, 0.27, 0.25, 0.6, -0.5))
TROPHY: Icon = (
    ((-0.64, -1), (0.64, -1), *_arc(0, -0.5, 0.64, 0.8, 0, 1)),
    _HANDLE,
    tuple((-x, y) for x, y in _HANDLE),
    ((-0.1, 0.2), (0.1, 0.2), (0.13, 0.6), (0.34, 0.78), (-0.34, 0.78), (-0.13, 0.6)),
    _box(-0.5, 0.76, 0.5, 1),
)
CROWN: Icon = (
    (
        (-0.85, 0.45),
        (-1.1, -0.65),
        (-0.45, -0.1),
        (0, -0.9),
        (0.45, -0.1),
        (1.1, -0.65),
        (0.85, 0.45),
    ),
    _box(-0.85, 0.58, 0.85, 0.85),
)
BOLT: Icon = (((0.35, -1.1), (-0.75, 0.2), (-0.1, 0.2), (-0.35, 1.1), (0.75, -0.25), (0.1, -0.25)),)
HOURGLASS: Icon = (
    ((-0.6, -0.68), (0.6, -0.68), (0.1, 0), (0.6, 0.68), (-0.6, 0.68), (-0.1, 0)),
    _box(-0.75, -1, 0.75, -0.78),
    _box(-0.75, 0.78, 0.75, 1),
)
BOOK: Icon = (
    ((-1, -0.8), (-0.08, -0.55), (-0.08, 0.85), (-1, 0.6)),
    ((1, -0.8), (0.08, -0.55), (0.08, 0.85), (1, 0.6)),
)
STEPS: Icon = (_box(-1, 0.2, -0.45, 0.9), _box(-0.28, -0.35, 0.28, 0.9), _box(0.45, -0.9, 1, 0.9))
FLAG: Icon = (_box(-0.8, -1, -0.58, 1), ((-0.5, -0.95), (1, -0.4), (-0.5, 0.15)))

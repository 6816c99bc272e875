"""The icons' outlines keep to their square, and have the symmetry of what they show."""

from itertools import groupby, pairwise
from math import atan2, dist, hypot, pi

import pytest

from ekbox.geometry import Area
from ekbox.scoreboard import icons
from ekbox.scoreboard.marks import painted
from ekbox.scoreboard.sketch import Sketch

NAMES = [name for name in vars(icons) if name.isupper() and not name.startswith("_")]


def corners(icon, across=1, down=1):
    return {(round(across * x, 6), round(down * y, 6)) for outline in icon for x, y in outline}


def steps(outline):
    return [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise((*outline, outline[0]))]


@pytest.mark.parametrize("name", NAMES)
def test_each_fills_its_square_and_is_centred_in_it(name):
    for lengths in zip(*corners(getattr(icons, name)), strict=True):
        assert -1.15 <= min(lengths) <= -0.7 and 0.7 <= max(lengths) <= 1.15


@pytest.mark.parametrize(
    "name", ["CROSS", "UP", "DOWN", "STAR", "TROPHY", "CROWN", "HOURGLASS", "BOOK"]
)
def test_these_are_alike_to_the_left_and_the_right(name):
    assert corners(getattr(icons, name)) == corners(getattr(icons, name), across=-1)


@pytest.mark.parametrize("name", ["CROSS", "PLAY", "HOURGLASS"])
def test_these_are_alike_above_and_below(name):
    assert corners(getattr(icons, name)) == corners(getattr(icons, name), down=-1)


def test_the_arrows_point_their_own_ways():
    tips = [[c for c in corners(icon) if 0 in c] for icon in (icons.UP, icons.DOWN, icons.PLAY)]
    assert tips == [[(0, -0.9)], [(0, 0.9)], [(0.95, 0)]]


def test_a_misread_is_a_speech_bubble_with_the_bar_and_dot_of_an_exclamation_mark_cut_out():
    sketch = Sketch((240, 240), (), room=(240, 240))
    sketch.icon(icons.MISREAD, (120, 120), 100, (255, 255, 255))
    image = painted(sketch.marks, Area(0, 0, 240, 240)).convert("1", dither=None)

    def stripes(x):
        return [bool(ink) for ink, _ in groupby(image.getpixel((x, y)) for y in range(240))]

    assert stripes(120) == [False, True, False, True, False, True, False]
    assert stripes(60) == stripes(180) == [False, True, False]
    assert image.getpixel((60, 205)) and not image.getpixel((180, 205))  # the bubble's tail


def test_the_tick_is_made_of_diagonals():
    assert all(abs(abs(across) - abs(down)) < 0.11 for across, down in steps(*icons.TICK))


def test_the_bolt_is_the_same_upside_down():
    [outline] = icons.BOLT
    assert all(dist((-x, -y), outline[place - 3]) < 0.06 for place, (x, y) in enumerate(outline))


def test_the_star_has_five_even_points_and_one_is_straight_up():
    [outline] = icons.STAR
    assert [hypot(*corner) for corner in outline] == pytest.approx([1, 0.45] * 5)
    turns = [atan2(x, -y) % (2 * pi) for x, y in outline]
    assert turns == pytest.approx([step * pi / 5 for step in range(10)])


def test_the_steps_rise_to_the_right_from_one_floor():
    lefts, tops, rights, floors = zip(*((*box[0], *box[2]) for box in icons.STEPS), strict=True)
    assert len(set(floors)) == 1 and tops[0] - tops[1] == pytest.approx(tops[1] - tops[2])
    assert lefts == tuple(-right for right in reversed(rights)) and tops[0] > tops[2]


def test_the_flag_flies_from_the_top_of_its_pole():
    pole, (upper, tip, lower) = icons.FLAG
    assert pole[1][0] < upper[0] == lower[0] < 0 and pole[0][1] <= upper[1] < tip[1] < lower[1]
    assert dist(tip, upper) == pytest.approx(dist(tip, lower))


def test_the_trophy_has_a_round_bowl_and_hollow_handles_at_its_sides():
    bowl = icons.TROPHY[0][2:]
    handle = icons.TROPHY[1]
    assert all(hypot(x / 0.64, (y + 0.5) / 0.8) == pytest.approx(1) for x, y in bowl)
    outside = handle[: len(handle) // 2]
    inside = handle[len(handle) // 2 :]
    assert all(0.1 < dist(*pair) < 0.2 for pair in zip(outside, reversed(inside), strict=True))
    assert all(x > 0.4 and -1 < y < 0 for x, y in handle)

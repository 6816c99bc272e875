"""What each kind of mark paints, and how little a new frame repaints."""

from math import cos, pi, sin, tau

import pytest
from PIL import Image

from ekbox.geometry import Area
from ekbox.scoreboard.marks import FramePainter, Polygon, Slab, Sunburst, painted

WHITE = (255, 255, 255)
WHOLE = Area(0, 0, 200, 150)


def levels(*marks, area=WHOLE):
    return painted(marks, area).getchannel("R")


def pixels_covered(image):
    return sum(level * count for level, count in enumerate(image.histogram())) / 255


@pytest.mark.parametrize("radius", [0, 7, 30])
def test_a_slab_fills_its_area_but_for_four_equal_round_corners(radius):
    area = Area(13, 21, 114, 81)
    image = levels(Slab(area, WHITE, radius))
    own = image.crop(area)
    assert image.getbbox() == area
    assert pixels_covered(own) == pytest.approx(101 * 60 - (4 - pi) * radius**2, abs=radius / 4)
    for flip in (Image.Transpose.FLIP_LEFT_RIGHT, Image.Transpose.FLIP_TOP_BOTTOM):
        assert list(own.tobytes()) == pytest.approx(list(own.transpose(flip).tobytes()), abs=50)
    assert (len(own.getcolors()) > 4) == bool(radius)  # the curves are smoothed


def test_a_polygon_is_solid_within_smooth_edges():
    image = levels(Polygon(Area(10, 20, 91, 51), WHITE, ((0, 0), (80, 0), (0, 30))))
    assert pixels_covered(image) == pytest.approx(80 * 30 / 2, rel=0.02)
    assert [image.getpixel(at) for at in ((10, 20), (80, 45), (9, 20))] == [255, 0, 0]
    assert len(image.getcolors()) > 4


def test_the_rays_are_even_and_reach_every_corner():
    image = levels(Sunburst(WHOLE, WHITE, (90, 70)))
    ring = [(90 + 65 * cos(tau * n / 36), 70 + 65 * sin(tau * n / 36)) for n in range(36)]
    assert [image.getpixel((round(x), round(y))) for x, y in ring] == [0, 255] * 18
    assert pixels_covered(image) == pytest.approx(200 * 150 / 2, rel=0.15)
    assert levels(Sunburst(WHOLE, WHITE, (0, 34))).getpixel((199, 149)) == 255


def test_a_dim_picture_has_about_half_the_light():
    dim = painted([Slab(WHOLE, (200, 100, 0))], WHOLE, is_dim=True)
    assert dim.getcolors() == [(200 * 150, (110, 55, 0))]


def test_a_patch_is_that_part_of_the_whole():
    marks = [Slab(Area(13, 21, 114, 81), WHITE, 20)]
    part = Area(90, 30, 150, 99)
    assert levels(*marks, area=part) == levels(*marks).crop(part)


def test_only_what_changed_is_repainted_and_no_pixel_twice():
    def repainted(*areas, is_dim=False):
        marks = [Slab(WHOLE, WHITE), *(Slab(Area(*area), WHITE) for area in areas)]
        return [area for area, _ in painter.patches(marks, is_dim=is_dim)]

    painter = FramePainter(WHOLE.size)
    alone = (0, 0, 9, 9)
    overhanging = (190, -5, 220, 10)
    chain = (20, 20, 40, 40), (60, 20, 80, 30), (35, 25, 65, 28), (70, 35, 75, 50)
    strips = repainted()
    assert [strip[1::2] for strip in strips] == [(0, strips[0].bottom), (strips[0].bottom, 150)]
    assert repainted(alone, *chain) == [alone, (20, 20, 80, 50)]
    assert repainted(*chain, overhanging, (300, 0, 310, 9)) == [alone, (190, 0, 200, 10)]
    assert repainted(*chain, overhanging, is_dim=True) == strips
    assert repainted(*chain, overhanging, is_dim=True) == []

"""A layout's units become pixels: shapes, and text that is fitted to its place."""

from itertools import pairwise
from math import dist

import pytest

from ekbox.geometry import Align, Area, Rect
from ekbox.scoreboard import icons
from ekbox.scoreboard.fonts import shaped_line, width_of
from ekbox.scoreboard.marks import Slab, painted
from ekbox.scoreboard.palette import CREAM, RED
from ekbox.scoreboard.sketch import SMALLEST_NAME, Sketch
from ekbox.scoreboard.value import Who
from tests.scoreboard.notes import Notes, alike, around, holds, margins, near

PLACE = Rect(100, 50, 401, 151)


def half_size():
    return Sketch((960, 540), ())


def ink_of(sketch):
    picture = painted(sketch.marks, Area(0, 0, 960, 540))
    return picture.convert("L").point(lambda level: 255 * (level > 60))


@pytest.mark.parametrize(
    ("size", "whole", "safe"),
    [
        ((1280, 720), (1920, 1080), (96, 54, 1728, 972)),
        ((1024, 768), (1440, 1080), (72, 54, 1296, 972)),
        ((1280, 1024), (1440, 1152), (72, 90, 1296, 972)),
        ((3360, 1440), (2520, 1080), (315, 54, 1890, 972)),
    ],
)
def test_any_tv_has_a_safe_middle_that_is_as_high_and_not_too_wide(size, whole, safe):
    sketch = Sketch(size, ())
    assert (*sketch.whole, *sketch.safe) == pytest.approx((0, 0, *whole, *safe))


@pytest.mark.parametrize(("asked", "radius"), [((), 38), ((30,), 15), ((0,), 0), ((900,), 38)])
def test_a_slab_is_a_pill_unless_it_is_given_smaller_corners(asked, radius):
    (sketch := half_size()).slab(Rect(100, 50, 400, 152), RED, *asked)
    assert sketch.marks == [Slab(Area(50, 25, 250, 101), RED, radius)]


def test_a_disc_and_an_icon_stand_round_their_centres():
    (sketch := half_size()).disc((200, 100), 42, RED)
    assert sketch.marks == [Slab(Area(79, 29, 121, 71), RED, 21)]
    (sketch := half_size()).icon(icons.UP, (200, 100), 60, RED)
    [mark] = sketch.marks
    assert mark.area == (70, 23, 131, 72)
    assert [(70 + x, 23 + y) for x, y in mark.points] == [(70, 71), (130, 71), (100, 23)]


@pytest.mark.parametrize("end", [(700, 100), (100, 700), (580, 460), (130, 60)])
def test_a_stroke_is_as_wide_all_along_and_has_no_seams(end):
    (sketch := half_size()).stroke((100, 100), end, 20, CREAM)
    ink = ink_of(sketch)
    length = dist((100, 100), end) / 2
    assert ink.histogram()[255] == pytest.approx(10 * length, rel=0.12)
    picture = painted(sketch.marks, Area(0, 0, 960, 540))
    across, down = ((each - 100) / 2 / length for each in end)
    for along in range(2, int(length) - 1):
        for aside in (-3, 3):
            x, y = 50 + along * across - aside * down, 50 + along * down + aside * across
            assert picture.getpixel((int(x), int(y))) == CREAM
    assert all(max(mark.area.size) < 50 for mark in sketch.marks)  # or a slide repaints too much


@pytest.mark.parametrize("align", Align)
def test_text_is_aligned_in_its_place_with_its_capitals_centred(align):
    taken = (notes := Notes()).text("HOH", PLACE, 60, align=align)
    left, above, right, below = margins(PLACE, notes["HOH"].rect)
    assert left / (left + right) == pytest.approx(align.value, abs=0.02)
    assert (above, notes["HOH"].size) == (near(below), 60)
    assert taken == near((PLACE.x + left, PLACE.y, width_of("HOH", 60), PLACE.height))


@pytest.mark.parametrize("align", Align)
@pytest.mark.parametrize("text", ["W" * 30, "jgy", "ÉÅ", "f", "प्रिया"])
def test_text_that_is_too_large_shrinks_until_its_ink_just_fits(text, align):
    (sketch := half_size()).text(text, PLACE, 900, align=align)
    [mark] = sketch.marks
    room = sketch.area(PLACE)
    assert mark.area.within(room) == mark.area
    assert min(own - ink for own, ink in zip(room.size, mark.area.size, strict=True)) <= 2
    assert ink_of(sketch).getbbox()[1:] == pytest.approx(mark.area[1:], abs=2)


@pytest.mark.parametrize(("text", "place"), [("", PLACE), (" ", PLACE), ("H", Rect(9, 9, 4, 90))])
def test_nothing_is_drawn_or_taken_with_no_ink_or_no_room(text, place):
    taken = (sketch := half_size()).text(text, place, 60)
    assert (sketch.marks, taken) == ([], place._replace(width=0))


def test_a_hyphen_before_a_digit_is_a_minus_except_in_a_name():
    (sketch := half_size()).text("tie-break -3", PLACE, 60)
    sketch.name(Who("P1", "R-2"), PLACE, 60)
    assert [mark.text for mark in sketch.marks] == ["tie-break −3", "R-2"]


def test_a_name_shrinks_to_the_smallest_size_before_it_is_shortened():
    def written(spare):
        who = Who("P1", "Priya Sharma")
        place = PLACE._replace(width=width_of(who.name, SMALLEST_NAME) + spare)
        (notes := Notes([who])).name(who, place, 100)
        return notes.written[0]

    assert [written(spare).text for spare in (6, 0)] == ["Priya Sharma", "Priya S."]
    assert SMALLEST_NAME < written(6).size < SMALLEST_NAME + 2


@pytest.mark.parametrize(
    ("name", "size", "height", "lines"),
    [
        ("Mary Lou van Dyke", 120, 300, ["Mary Lou", "van Dyke"]),
        ("Jo Ann Richardson", 120, 300, ["Jo Ann", "Richardson"]),
        ("Anne-Marguerite", 120, 300, ["Anne-", "Marguerite"]),
        ("Mary Lou van Dyke", 120, 151, ["Mary Lou", "van Dyke"]),
        ("Mary Lou van Dyke", 120, 104, ["Mary Lou van Dyke"]),
        ("Mary Lou van Dyke", 60, 300, ["Mary Lou van Dyke"]),
        ("Mary Lou", 120, 300, ["Mary Lou"]),
        ("Venkatanarasimha-", 120, 300, ["Venkatanarasimha-"]),
    ],
)
def test_a_big_name_takes_two_even_lines_where_that_makes_it_larger(name, size, height, lines):
    who = Who("P1", name)
    place = PLACE._replace(width=431, height=height)
    (notes := Notes([who])).big_name(who, place, size)
    assert all(holds(place, each.room) for each in notes.written)
    assert notes.said() == lines and {mark.whole_name for mark in notes.marks} == {name}
    assert around(*(each.room for each in notes.written)).centre == near(place.centre)
    for upper, lower in pairwise(notes.written):
        assert upper.asked == lower.asked > place.width / width_of(name, 1)
        assert (
            max(around(upper.rect, lower.rect).width / place.width, 2 * upper.asked / height) > 0.89
        )
        assert (
            upper.room.height == lower.room.height and 1.1 < upper.room.height / upper.asked < 1.3
        )


@pytest.mark.parametrize(("size", "is_whole"), [(60, True), (200, False)])
def test_a_label_s_icon_and_words_are_centred_and_shrink_together(size, is_whole):
    (notes := Notes()).label(icons.CROSS, "Hello", PLACE, size, RED)
    [icon] = notes.icons
    words = notes["Hello"]
    assert (words.asked == size) == is_whole and words.size == near(words.asked)
    assert icon.centre[1] == PLACE.centre[1] and 0.6 < icon.rect.height / words.size < 0.9
    assert 0.2 < (words.rect.x - icon.rect.right) / words.size < 0.4
    left, _, right, _ = margins(PLACE, around(icon.rect, words.room))
    assert 0 < left - right < 0.1 * words.size and (is_whole or right == near(0))


def test_a_list_of_names_has_the_size_at_which_the_longest_fits():
    everyone = [Who("P1", "Bo"), Who("P2", "Meenakshi")]
    sketch = Sketch((960, 540), everyone)
    width = width_of("Meenakshi", 70)
    sizes = [sketch.common_size(everyone, each, 90) for each in (width / 2, width, 2 * width)]
    assert sizes[::2] == [SMALLEST_NAME, 90] and 69 <= sizes[1] < 70
    for who in everyone:
        sketch.name(who, PLACE._replace(width=width), sizes[1])
    assert alike(mark.size for mark in sketch.marks)


@pytest.mark.parametrize("text", ["H", "jÉ", "කුමාර"])
def test_a_line_s_ink_fills_its_box(text):
    line = shaped_line(text)
    mask = line.mask(200)
    left, top, right, bottom = mask.getbbox()
    assert (top, right, bottom) == pytest.approx((0, *mask.size), abs=1)
    assert left < 20 and line.pixels(200)[1] == pytest.approx(-200 * line.ascent, abs=1)


def test_a_name_that_is_too_long_even_for_two_lines_is_shortened_and_not_made_tiny():
    who = Who("P1", "Mohammed Abdul Rahman")
    sketch = Sketch((1920, 1080), [who])
    sketch.big_name(who, Rect(0, 0, 240, 300), 130)
    [mark] = sketch.marks
    assert mark.text == "M. Rahman" and mark.size >= SMALLEST_NAME


def test_a_hyphen_becomes_a_minus_sign_only_before_a_number_of_its_own():
    sketch = Sketch((1920, 1080), ())
    sketch.text("spi0-2cs, then -2", Rect(0, 0, 900, 100), 50)
    assert sketch.marks[0].text == "spi0-2cs, then −2"

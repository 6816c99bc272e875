"""Where the decorations put their shapes, in a layout's own units."""

from itertools import pairwise
from math import atan2, dist, tau

import pytest

from ekbox.geometry import Align, Rect
from ekbox.scoreboard import widgets
from ekbox.scoreboard.palette import BUTTONS, CREAM, RED, YELLOW
from ekbox.scoreboard.value import Who
from tests.scoreboard.notes import Notes, alike, around, margins, near

PLACE = Rect(300, 200, 601, 601)


def drawn(draw, *arguments):
    draw(notes := Notes(), *arguments)
    return notes


def middles(strokes):
    return [((start[0] + end[0]) / 2, (start[1] + end[1]) / 2) for start, end, *_ in strokes]


def test_the_bunting_hangs_evenly_from_the_top_edge_in_the_buttons_colours():
    notes = drawn(widgets.draw_backdrop, (500, 300))
    flags, colours = zip(*notes.polygons, strict=True)
    assert flags == tuple(((x + 3, 0), (x + 57, 0), (x + 30, 36)) for x in range(0, 1920, 60))
    assert colours == tuple(BUTTONS) * 8
    assert (notes.marks[0].centre, notes.discs[0][0]) == ((5000, 3000), (500, 300))


def test_the_bulbs_stand_evenly_round_the_edge_and_leave_the_middle_clear():
    inside = widgets.draw_bulbs(notes := Notes(), PLACE, 0.25, RED)
    (x, y) = PLACE.centre
    radius = notes.discs[0][1]
    assert [colour == RED for *_, colour in notes.discs] == [True] * 15 + [False] * 45
    for number, (centre, size, colour) in enumerate(notes.discs):
        assert atan2(x - centre[0], y - centre[1]) % tau == pytest.approx(tau * number / 60)
        assert dist(centre, (x, y)) + radius == pytest.approx(PLACE.width / 2)
        assert size == (radius if colour == RED else radius / 2)
    assert inside.centre == pytest.approx((x, y)) and inside.width == inside.height
    assert 0.8 * PLACE.width < inside.width < PLACE.width - 4 * radius


def test_resting_confetti_has_every_colour_on_both_sides_and_none_in_the_middle():
    strokes = drawn(widgets.draw_confetti, PLACE).strokes
    sides = [(x - PLACE.centre[0]) / (PLACE.width / 2) for x, _ in middles(strokes)]
    assert all(0.37 < abs(side) < 0.95 for side in sides)
    assert sum(side > 0 for side in sides) == len(sides) / 2
    assert len({(side > 0, each[3]) for side, each in zip(sides, strokes, strict=True)}) == 8
    assert all(PLACE.y + 14 <= y <= PLACE.bottom - 14 for _, y in middles(strokes))
    assert {(round(dist(start, end), 6), width) for start, end, width, _ in strokes} == {(20, 10)}


def test_a_shower_begins_empty_covers_the_picture_and_falls_out_of_it():
    frames = [drawn(widgets.draw_shower, done).strokes for done in (0, 0.1, 0.5, 0.85, 1)]
    before, early, thick, late, after = map(middles, frames)
    assert before == after == [] and len(thick) > 60
    assert 0 < max(y for _, y in early) < 320 and 750 < min(y for _, y in late) < 1080
    assert -40 <= min(x for x, _ in thick) < 200 and 1720 < max(x for x, _ in thick) <= 1960
    assert all(0 < y < 1080 for _, y in thick + late)
    assert {(round(dist(start, end), 6), width) for start, end, width, _ in frames[2]} == {(30, 15)}


def test_sparks_fly_from_the_middle_to_both_sides_slow_down_and_shrink_away():
    start, half, late, end = (drawn(widgets.draw_sparks, PLACE, at, RED) for at in (0, 0.5, 0.9, 1))
    assert {centre for centre, *_ in start.discs} == {PLACE.centre} and not end.discs
    assert [size for _, size, _ in half.discs] == [0.75 * size for _, size, _ in start.discs]
    assert [colour for *_, colour in half.discs[:6]] == [CREAM, RED, RED] * 2
    (x, y) = PLACE.centre
    reach = PLACE.width / 2 - 20
    for notes, flown in ((half, 0.875), (late, 0.999)):
        across = [(centre[0] - x) / reach / flown for centre, *_ in notes.discs]
        assert all(0.75 <= side <= 1 for side in (*across[::2], *(-each for each in across[1::2])))
        down = [centre[1] - y for centre, *_ in notes.discs]
        assert -285 < min(down) < -150 and 150 < max(down) < 285


def people(count, name="Name"):
    return [Who(f"P{n}", f"{name} {n}") for n in range(1, count + 1)]


def listed(draw, everyone, *arguments, place):
    draw(notes := Notes(everyone), everyone, place, *arguments)
    notes.assert_tidy(place)
    return notes


@pytest.mark.parametrize(("count", "size"), [(2, 100), (5, 100), (7, 77)])
def test_a_few_names_stand_one_below_another_as_large_as_they_fit(count, size):
    notes = listed(widgets.draw_names, people(count), 100, place=PLACE)
    rooms = [each.room for each in notes.written]
    assert around(*rooms).centre == near(PLACE.centre) and alike(room.x for room in rooms)
    assert all(upper.bottom == near(lower.y) for upper, lower in pairwise(rooms))
    assert {(round(each.size), each.colour) for each in notes.written} == {(size, YELLOW)}
    assert 1.1 < rooms[0].height / size < 1.4


@pytest.mark.parametrize(("count", "lines"), [(10, 10), (11, 4)])
def test_more_names_than_lines_go_side_by_side(count, lines):
    notes = listed(widgets.draw_names, people(count), 100, RED, place=PLACE._replace(height=560))
    assert len({each.room.y for each in notes.written}) == lines
    assert {each.colour for each in (*notes.written, *notes.discs)} == {RED}


@pytest.mark.parametrize("align", Align)
def test_a_list_wraps_with_a_dot_between_neighbours(align):
    place = PLACE._replace(height=120)
    notes = listed(widgets.draw_name_list, people(5), align, place=place)
    lines = [notes.on(half) for half in place.cut_top(60)]
    assert [len(line) for line in lines] == [3, 2]
    for line in lines:
        left, _, right, _ = margins(place, around(*(each.room for each in line)))
        assert left / (left + right) == pytest.approx(align.value)
    between = [around(a.room, b.room).centre[1] for line in lines for a, b in pairwise(line)]
    middles = [(a.room.right + b.room.x) / 2 for line in lines for a, b in pairwise(line)]
    assert [dot.centre for dot in notes.discs] == list(
        map(near, zip(middles, between, strict=True))
    )
    assert all(
        each.size == each.asked and 0 < each.room.width - each.rect.width < 10
        for each in notes.written
    )


@pytest.mark.parametrize(
    ("count", "name", "height", "said"),
    [
        (3, "Name", 56, "Name 1|Name 2|Name 3"),
        (4, "Name", 30, "Name 1|Name 2|+2 more"),
        (4, "Name", 111, "Name 1|Name 2|+2 more"),
        (9, "Name", 112, "Name 1|Name 2|Name 3|Name 4|Name 5|+4 more"),
        (9, "Name", 168, "|".join(f"Name {n}" for n in range(1, 10))),
        (2, "Venkataraman", 112, "Venkataraman 1|Venkataraman 2"),
    ],
)
def test_names_that_do_not_fit_are_counted(count, name, height, said):
    widgets.draw_name_list(
        notes := Notes(people(count, name)),
        people(count, name),
        PLACE._replace(height=height),
        Align.RIGHT,
    )
    assert notes.said() == said.split("|")
    assert 0 <= round(PLACE.right - notes.written[-1].room.right, 6) < 10


def test_names_are_shortened_before_any_is_left_out():
    notes = listed(
        widgets.draw_name_list,
        people(2, "Venkataraman"),
        Align.LEFT,
        place=PLACE._replace(height=56),
    )
    assert notes.said() == ["V. 1", "V. 2"]


@pytest.mark.parametrize(("count", "name"), [(1, "Name"), (2, "Name"), (1, "Venkatanarasimharaju")])
def test_a_credit_s_words_and_names_are_centred_together(count, name):
    place = PLACE._replace(height=60)
    widgets.draw_credit(notes := Notes(people(count, name)), "Read by", people(count, name), place)
    notes.assert_tidy(place)
    words, first, *_ = notes.written
    left, _, right, _ = margins(place, around(*(each.room for each in notes.written)))
    assert len(notes.written) == 1 + count and abs(left - right) < (40 if "V" in name else 1.1)
    assert words.size == words.asked < first.size and 8 < first.rect.x - words.rect.right < 20

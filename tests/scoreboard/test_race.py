"""The chart of the race can be read against its own scale."""

from itertools import accumulate, pairwise

import pytest

from ekbox.geometry import Align, Rect
from ekbox.scoreboard import race
from ekbox.scoreboard.palette import PANEL, RAISED, SLATE, TEAMS
from tests.scoreboard.notes import alike, around, drawn, holds, margins, near, side

PLACE = Rect(300, 100, 901, 501)


def chart(*sides, place=PLACE):
    return drawn(race.draw_race, sides, place, place=place)


def scale_of(notes):
    return [int(each.text) for each in notes.written if each.align is Align.RIGHT]


@pytest.mark.parametrize(
    "rounds",
    [{"Ann": (9, 8, 4), "Bo": (1, 7, 6), "Cy": (2, 1, 3)}, {"Ann": (-2, 8, 4), "Bo": (-9, 1, 2)}],
)
def test_the_lines_can_be_read_against_the_scale(rounds):
    notes = chart(*(side(name, n, *rounds[name]) for n, name in enumerate(rounds, 1)))
    grid = notes.panels(RAISED)[::-1]
    totals = scale_of(notes)
    for total, line in zip(totals, grid, strict=True):
        label = notes[str(total)].room
        assert label.centre[1] == near(line.centre[1]) and 0 < line.x - label.right < 20
    floor = grid[totals.index(0)].centre[1]
    a_point = (grid[0].y - grid[1].y) / 5
    for (name, points), colour in zip(rounds.items(), race.LEADER_COLOURS, strict=False):
        *lines, pointer = (stroke for stroke in notes.strokes if stroke[3] == colour)
        assert lines[0][0] == near((grid[0].x, floor))
        for number, (line, total) in enumerate(zip(lines, accumulate(points), strict=True), 1):
            assert line[1] == near((notes[f"R{number}"].room.centre[0], floor - total * a_point))
            [dot] = [
                disc for disc in notes.discs if (disc.centre, disc.colour) == (line[1], colour)
            ]
            assert line[2] < dot.radius < 2 * line[2] and line[1][1] < notes["R1"].room.y
        label = notes[name]
        assert (pointer[0], pointer[1][1], label.colour) == (
            lines[-1][1],
            near(label.room.centre[1]),
            colour,
        )
        assert 0 < label.room.x - pointer[1][0] < 10 and pointer[2] < lines[0][2]
        assert abs(label.room.centre[1] - lines[-1][1][1]) <= 10
    assert notes["R3"].room.centre[0] == near(grid[0].right)
    written = around(*(each.room for each in notes.written))
    assert notes.panels(PANEL) == [PLACE] and alike(margins(PLACE, written)[::2])
    assert grid[0].width > PLACE.width / 2 and notes["Ann"].room.width > PLACE.width / 4


def test_a_race_needs_two_rounds():
    assert [race.has_race([side("Ann", 1, *[3] * n)]) for n in (1, 2, 3)] == [False, True, True]


@pytest.mark.parametrize(
    ("rounds", "scale"),
    [
        ((0, 0), [0, 1]),
        ((-1, -2), [-3, -2, -1, 0, 1]),
        ((2, 3), [0, 1, 2, 3, 4, 5]),
        ((3, 3), [0, 2, 4, 6]),
        ((-3, 10), [-2, 0, 2, 4, 6]),
        ((10, 14), [0, 5, 10, 15, 20]),
        ((13, 13), [0, 10, 20]),
        ((60, 41), [0, 50, 100]),
        ((200, 200), [0, 100, 200, 300, 400]),
    ],
)
def test_the_scale_has_a_few_round_numbers(rounds, scale):
    assert scale_of(chart(side("Ann", 1, *rounds))) == scale


@pytest.mark.parametrize(
    ("rounds", "named"),
    [
        (2, "R2 R1"),
        (8, "R8 R7 R6 R5 R4 R3 R2 R1"),
        (9, "R9 R7 R5 R3 R1"),
        (20, "R20 R17 R14 R11 R8 R5 R2"),
    ],
)
def test_a_long_game_names_only_some_rounds_and_always_the_last(rounds, named):
    notes = chart(side("Ann", 1, *[1] * rounds))
    assert [text for text in notes.said() if text[0] == "R"] == named.split()
    assert (notes.discs[0].radius > notes.strokes[0][2]) == (rounds < 20)  # dots would run together


def test_four_leaders_are_named_over_the_faint_lines_of_the_rest():
    sides = [side(f"P{n}", n, 10 - n, 1) for n in range(1, 7)]
    notes = chart(*sides, side("Gone", None, 30, 0, is_out=True))
    assert [text for text in notes.said() if text[0] in "PG"] == ["P1", "P2", "P3", "P4"]
    lines = notes.strokes[:12:2]
    assert [line[3] for line in lines] == [SLATE, SLATE, *race.LEADER_COLOURS[::-1]]
    assert lines[0][2] < lines[-1][2] / 2 and max(scale_of(notes)) == 10


def test_someone_out_who_keeps_their_rank_is_drawn_and_a_team_has_its_colour():
    notes = chart(side("B", 1, 4, 4, team="B", is_out=True), side("A", None, 1, 1, team="A"))
    assert [notes[name].colour for name in "AB"] == [TEAMS["A"], TEAMS["B"]]


@pytest.mark.parametrize("last", [9, 0, -9])
def test_names_that_end_together_are_stacked_in_the_order_of_their_lines(last):
    sides = [side(name, 1, 9, last - 9) for name in ("Ann", "Bo", "Cy")]
    notes = chart(*sides, side("Di", 1, -9, last + 9 + (1 if last == 9 else -1)))
    order = ("Di", "Ann", "Bo", "Cy") if last == 9 else ("Ann", "Bo", "Cy", "Di")
    rooms = [notes[name].room for name in order]
    assert [lower.y - upper.bottom for upper, lower in pairwise(rooms)] == near([0, 0, 0])
    _, above, _, below = margins(PLACE, around(*rooms))
    foot = PLACE.bottom - notes["R1"].room.bottom
    assert holds(PLACE.inset(0, foot), around(*rooms))
    assert (above == near(foot), below == near(foot)) == (last == 9, last == -9)

"""The chart of each side's total, round by round."""

from collections.abc import Sequence
from itertools import accumulate, count, pairwise
from math import ceil

from ekbox.geometry import Align, Point, Rect
from ekbox.scoreboard.palette import (
    BLUE,
    GREEN,
    MUTED,
    PANEL,
    RAISED,
    RED,
    SLATE,
    YELLOW,
    Colour,
    colour_of,
)
from ekbox.scoreboard.sketch import AXIS_SIZE, CARD_CORNER, SMALLEST_NAME, Sketch
from ekbox.scoreboard.value import Side

# The lines of the first four sides. Any others share one faint colour, and are not named.
LEADER_COLOURS = (YELLOW, GREEN, BLUE, RED)
LABEL_HEIGHT = 52
AXIS_HEIGHT = 40
MOST_GRID_LINES = 5
LEAST_ROUND_SPACING = 56


def has_race(sides: Sequence[Side]) -> bool:
    return len(sides[0].rounds) > 1


def draw_race(sketch: Sketch, sides: Sequence[Side], rect: Rect) -> None:
    sides = [side for side in sides if side.rank or not side.who.is_out]
    races = [list(accumulate(side.rounds, initial=0)) for side in sides]
    sketch.slab(rect, PANEL, CARD_CORNER)
    names, rect = rect.inset(16, 20).cut_right(0.33 * rect.width, 28)
    scale, rect = rect.cut_left(52, 10)
    rounds, plot = rect.cut_bottom(AXIS_HEIGHT, 8)
    plot = plot.cut_top(16)[1]

    lowest = min(map(min, races))
    highest = max(1, *map(max, races))
    last = len(races[0]) - 1

    def point(round_number: int, total: int) -> Point:
        share = (total - lowest) / (highest - lowest)
        return plot.x + plot.width * round_number / last, plot.bottom - plot.height * share

    step = _round_step((highest - lowest) / MOST_GRID_LINES)
    for total in range(ceil(lowest / step) * step, highest + 1, step):
        y = point(0, total)[1]
        sketch.slab(Rect(plot.x, y - 1, plot.width, 2), RAISED, 0)
        place = Rect(scale.x, y - 15, scale.width, 30)
        sketch.text(str(total), place, AXIS_SIZE, MUTED, Align.RIGHT)
    every = ceil(last * LEAST_ROUND_SPACING / plot.width)
    for each in range(last, 0, -every):
        place = Rect.around(
            (point(each, 0)[0], rounds.centre[1]), LEAST_ROUND_SPACING - 2, AXIS_HEIGHT
        )
        sketch.text(f"R{each}", place, AXIS_SIZE, MUTED)

    lines = [[point(*each) for each in enumerate(race)] for race in races]
    for points in lines[len(LEADER_COLOURS) :]:
        _draw_line(sketch, points, 3, SLATE)
    colours = map(colour_of, (side.who for side in sides), LEADER_COLOURS)
    leaders = list(zip(sides, lines, colours, strict=False))
    for _, points, colour in reversed(leaders):
        _draw_line(sketch, points, 7, colour)
    leaders.sort(key=lambda leader: leader[1][-1][1])
    heights = _spread([points[-1][1] for _, points, _ in leaders], names)
    for (side, points, colour), y in zip(leaders, heights, strict=True):
        sketch.stroke(points[-1], (names.x - 6, y), 2, colour)
        place = Rect(names.x, y - LABEL_HEIGHT / 2, names.width, LABEL_HEIGHT)
        sketch.name(side.who, place, SMALLEST_NAME, colour, Align.LEFT)


def _draw_line(sketch: Sketch, points: Sequence[Point], width: float, colour: Colour) -> None:
    for start, end in pairwise(points):
        sketch.stroke(start, end, width, colour)
        sketch.disc(end, width * (1.3 if len(points) < 12 else 0.5), colour)


def _round_step(at_least: float) -> int:
    """The first of 1, 2, 5, 10, 20, 50 and so on that is large enough."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if step >= at_least))


def _spread(wanted: Sequence[float], rect: Rect) -> list[float]:
    """Moves the names up or down from where their lines end, just enough that none overlap."""
    heights: list[float] = []
    for index, y in enumerate(wanted):
        highest = heights[-1] + LABEL_HEIGHT if heights else rect.y + LABEL_HEIGHT / 2
        lowest = rect.bottom - LABEL_HEIGHT * (len(wanted) - index - 0.5)
        heights.append(min(max(y, highest), lowest))
    return heights

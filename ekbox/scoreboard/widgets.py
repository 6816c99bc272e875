"""Parts that several layouts share: titles, lists of names, bunting, bulbs and confetti."""

from collections.abc import Sequence
from math import cos, inf, sin, tau
from random import Random

from ekbox.geometry import Align, Point, Rect
from ekbox.scoreboard.fonts import Names, width_of
from ekbox.scoreboard.marks import Sunburst
from ekbox.scoreboard.palette import BUTTONS, CREAM, MUTED, NIGHT, RAISED, RAY, Colour, colour_of
from ekbox.scoreboard.sketch import TITLE_SIZE, Sketch, fitted_name
from ekbox.scoreboard.value import Who

TITLE_HEIGHT = 76
NAME_SIZE = 50
CREDIT_SIZE = 44
NAME_LINE = 56
NAME_GAP = 28
SHORT_NAME_WIDTH = 240
LEFT_OVER_WIDTH = 130

FLAG_WIDTH = 60
FLAG_HEIGHT = 36
BULBS = 60
RESTING_CONFETTI = 32
FALLING_CONFETTI = 90
SPARKS = 32


def draw_title(sketch: Sketch, title: str, rect: Rect) -> Rect:
    """Writes the title at the top of `rect`, and returns the room under it."""
    line, rest = rect.cut_top(TITLE_HEIGHT)
    sketch.text(title, line, TITLE_SIZE)
    return rest


def draw_names(
    sketch: Sketch, everyone: Sequence[Who], rect: Rect, size: float, ink: Colour | None = None
) -> None:
    """Writes names large and one below another, or side by side if there are too many for that.

    Each is in its own colour, unless `ink` is given.
    """
    if len(everyone) == 1:
        sketch.big_name(everyone[0], rect, size, ink or colour_of(everyone[0]))
    elif len(everyone) * NAME_LINE > rect.height:
        draw_name_list(sketch, everyone, rect, Align.CENTRE, ink)
    else:
        height = min(rect.height / len(everyone), 1.3 * size)
        rect = Rect.around(rect.centre, rect.width, len(everyone) * height)
        size = sketch.common_size(everyone, rect.width, min(size, 0.9 * height))
        for index, who in enumerate(everyone):
            sketch.name(who, rect.band(index * height, height), size, ink or colour_of(who))


def draw_credit(sketch: Sketch, words: str, everyone: Sequence[Who], rect: Rect) -> None:
    """A few words and then the names, centred on one line."""
    lead_in = width_of(words, CREDIT_SIZE) + 12
    listed = (
        sum(_width(sketch.names, who, rect.width - lead_in) + NAME_GAP for who in everyone)
        - NAME_GAP
    )
    rect = Rect.around(rect.centre, min(rect.width, lead_in + listed + 1), rect.height)
    place, rect = rect.cut_left(lead_in)
    sketch.text(words, place, CREDIT_SIZE, MUTED, Align.LEFT)
    draw_name_list(sketch, everyone, rect, Align.LEFT)


def draw_name_list(
    sketch: Sketch, everyone: Sequence[Who], rect: Rect, align: Align, ink: Colour | None = None
) -> None:
    """Writes names side by side. If need be it shortens them, and ends with "+3 more"."""
    names = sketch.names
    most_lines = max(1, int(rect.height / NAME_LINE + 0.01))
    lines = name_lines(names, everyone, rect.width)
    widest = rect.width
    if len(lines) > most_lines:
        widest = min(SHORT_NAME_WIDTH, rect.width - LEFT_OVER_WIDTH)
        lines = name_lines(names, everyone, rect.width, widest)
    if len(lines) > most_lines:
        rest = [who for line in lines[most_lines - 1 :] for who in line]
        lines[most_lines - 1 :] = name_lines(names, rest, rect.width - LEFT_OVER_WIDTH, widest)[:1]
    left_over = len(everyone) - sum(map(len, lines))
    for index, line in enumerate(lines):
        row = rect.band(index * rect.height / len(lines), rect.height / len(lines))
        count_width = LEFT_OVER_WIDTH if left_over and line is lines[-1] else 0
        widths = [_width(names, who, widest) for who in line]
        spare = row.width - count_width - sum(widths) - NAME_GAP * (len(line) - 1)
        row = row.cut_left(spare * align.value)[1]
        for who, width in zip(line, widths, strict=True):
            if who != line[0]:
                dot, row = row.cut_left(NAME_GAP)
                sketch.disc(dot.centre, 4, ink or MUTED)
            place, row = row.cut_left(width)
            sketch.name(who, place, NAME_SIZE, ink or colour_of(who, CREAM))
        if count_width:
            sketch.text(
                f"+{left_over} more", row.cut_left(count_width)[0].inset(6), 36, ink or MUTED
            )


def name_lines(
    names: Names, everyone: Sequence[Who], width: float, widest: float = inf
) -> list[list[Who]]:
    """Wraps the names into lines of `width`, where no one name is given more than `widest`."""
    lines: list[list[Who]] = []
    room = 0.0
    for who in everyone:
        needed = _width(names, who, min(width, widest))
        if needed > room:
            lines.append([])
            room = width
        lines[-1].append(who)
        room -= needed + NAME_GAP
    return lines


def _width(names: Names, who: Who, widest: float) -> float:
    return min(widest, width_of(fitted_name(names, who, widest), NAME_SIZE) + 6)


def draw_backdrop(sketch: Sketch, focus: Point) -> None:
    """Draws the sky, rays that meet at `focus`, and bunting in the margin that a TV may crop."""
    whole = sketch.whole
    sketch.slab(whole, NIGHT, 0)
    centre = (focus[0] * sketch.scale, focus[1] * sketch.scale)
    sketch.marks.append(Sunburst(sketch.area(whole), RAY, centre))
    sketch.disc(focus, 200, RAY)  # hides the rays' thin ends, which would shimmer
    for index, flag in enumerate(whole.columns(round(whole.width / FLAG_WIDTH))):
        corners = ((flag.x + 3, 0), (flag.right - 3, 0), (flag.centre[0], FLAG_HEIGHT))
        sketch.polygon(corners, BUTTONS[index % len(BUTTONS)])


def draw_bulbs(sketch: Sketch, square: Rect, share_lit: float, colour: Colour) -> Rect:
    """Draws a ring of bulbs that go out clockwise from the top, and returns the square inside."""
    x, y = square.centre
    radius = 0.0175 * square.width
    orbit = square.width / 2 - radius
    for bulb in range(BULBS):
        centre = (x - orbit * sin(tau * bulb / BULBS), y - orbit * cos(tau * bulb / BULBS))
        if bulb / BULBS < share_lit:
            sketch.disc(centre, radius, colour)
        else:
            sketch.disc(centre, radius / 2, RAISED)
    return square.inset(0.065 * square.width, 0.065 * square.width)


def draw_confetti(sketch: Sketch, rect: Rect) -> None:
    """Scatters still confetti on both sides of `rect`, and leaves its middle clear."""
    chance = Random(0)
    for index in range(RESTING_CONFETTI):
        aside = chance.uniform(0.4, 1) * (-1) ** (index // len(BUTTONS))
        x = rect.centre[0] + aside * (rect.width / 2 - 16)
        _draw_scrap(sketch, index, (x, chance.uniform(rect.y + 14, rect.bottom - 14)), index)


def draw_shower(sketch: Sketch, done: float) -> None:
    """Confetti that falls through the whole picture, as `done` goes from 0 to 1."""
    chance = Random(0)
    whole = sketch.whole
    for index in range(FALLING_CONFETTI):
        x = chance.uniform(0, whole.width)
        begins = chance.uniform(0, 0.5)
        if 0 < (fallen := (done - begins) / chance.uniform(0.35, 0.5)) < 1:
            centre = (x + 40 * sin(index + 7 * fallen), fallen * whole.height)
            _draw_scrap(sketch, index, centre, index + 9 * fallen, 1.5)


def draw_sparks(sketch: Sketch, rect: Rect, done: float, colour: Colour) -> None:
    """Sparks that fly out from the middle of `rect` and shrink, as `done` goes from 0 to 1."""
    chance = Random(0)
    x, y = rect.centre
    flown = 1 - (1 - done) ** 3
    for index in range(SPARKS):
        across = chance.uniform(0.75, 1) * (-1) ** index * (rect.width / 2 - 20)
        down = chance.uniform(-1, 1) * (rect.height / 2 - 16)
        if (radius := chance.uniform(12, 26) * (1 - done**2)) > 2:
            ink = CREAM if index % 3 == 0 else colour
            sketch.disc((x + across * flown, y + down * flown), radius, ink)


def _draw_scrap(sketch: Sketch, index: int, centre: Point, angle: float, zoom: float = 1) -> None:
    x, y = centre
    dx = 10 * zoom * cos(angle)
    dy = 10 * zoom * sin(angle)
    sketch.stroke((x - dx, y - dy), (x + dx, y + dy), 10 * zoom, BUTTONS[index % len(BUTTONS)])

"""Draws a view on the 128 by 64 panel.

Each kind of body has a layout: a function that draws it from the top of the panel down to the row
`bottom`. The hints and any warning go below that row, so a layout must cope with several heights.
Where a layout gives `Canvas.text` several fonts, the first in which the text fits is used.
"""

from collections.abc import Callable
from itertools import product
from math import ceil
from typing import Any, NamedTuple

from msgspec.structs import replace

from ekbox.geometry import Align, Rect
from ekbox.oled import widgets
from ekbox.oled.canvas import HEIGHT, ROW, WIDTH, Canvas, width_of
from ekbox.oled.fonts import (
    BOLD,
    HUGE,
    LARGE,
    LONG_SECONDS,
    MEDIUM,
    SECONDS,
    SMALL,
    TEXT,
    TITLE,
    Font,
    picture_of,
)
from ekbox.oled.widgets import (
    FOOTER,
    GAP,
    HEADER_HEIGHT,
    HOLDS,
    SCROLLBAR_ROOM,
    SMALL_ROW,
    TALL_ROW,
    footer,
    has_warning,
    needs_two_lines,
)
from ekbox.ui.views import (
    FEWEST_ROWS,
    NO_HINTS,
    PAGE,
    ROWS_A_PAGE,
    Board,
    Celebration,
    Choices,
    Columns,
    Counts,
    Hint,
    Message,
    Number,
    Pattern,
    Ranking,
    Roles,
    Row,
    Spelling,
    TurnClock,
    View,
    place_in,
)
from ekbox.wording import signed

# Menus and messages.
ITEM_INDENT = 3
LONG_MARK = 10  # A mark with this many letters is set small, to leave room for its item.
LEAST_ITEM_WIDTH = 32  # what a long mark, such as a team's name, must leave of the row
DIGITS_RIGHT = 60
UNIT_LEFT = 65
UNIT_HEIGHT = 16
MESSAGE_LINES = 3
CHEQUER = 4
CHEQUERS = 4
PATTERN_MARGIN = 3


def choices(canvas: Canvas, body: Choices, bottom: int) -> None:
    widgets.header(canvas, body.title, body.corner)
    top = HEADER_HEIGHT
    if body.note:
        height = TALL_ROW if canvas.is_tall(body.note) else ROW
        canvas.text(body.note, Rect(0, top, WIDTH, height), TEXT, SMALL, align=Align.CENTRE)
        top += height
    for line in body.small_print[: (bottom - top - ROW) // SMALL_ROW]:
        canvas.text(line, Rect(0, top, WIDTH, SMALL_ROW), SMALL, align=Align.CENTRE)
        top += SMALL_ROW
    if body.small_print:  # It leaves room for only one row, so the items go side by side.
        widgets.pills(canvas, body.items, body.selected, bottom)
        return
    height = TALL_ROW + 1 if any(map(canvas.is_tall, body.items)) else ROW
    total = len(body.items)
    shown = min(total, (bottom - top) // height)
    first = max(0, min(body.selected - shown // 2, total - shown))
    width = WIDTH if shown == total else WIDTH - SCROLLBAR_ROOM
    for row, item in enumerate(body.items[first : first + shown]):
        box = Rect(0, top + row * height, width, height)
        is_selected = first + row == body.selected
        fonts = (BOLD, TEXT) if is_selected else (TEXT,)
        room = Rect(ITEM_INDENT, box.y, width - 2 * ITEM_INDENT + 1, height)
        if body.marks and (mark := body.marks[first + row]):
            mark_room = room._replace(
                x=room.x + LEAST_ITEM_WIDTH, width=room.width - LEAST_ITEM_WIDTH
            )
            font = TEXT if len(mark) < LONG_MARK else SMALL
            used = canvas.text(mark, mark_room, font, align=Align.RIGHT)
            room = room._replace(width=used.x - GAP - room.x)
        canvas.text(item, room, *fonts)
        canvas.rows.append((first + row, box))
        if is_selected:
            canvas.highlight(box)
    if shown < total:
        widgets.scrollbar(canvas, top, bottom, first, shown, total)


def number(canvas: Canvas, body: Number, bottom: int) -> None:
    widgets.header(canvas, body.title)
    row = Rect(0, HEADER_HEIGHT, DIGITS_RIGHT, bottom - HEADER_HEIGHT)
    canvas.text(str(body.value), row, LONG_SECONDS, align=Align.RIGHT)
    unit = Rect(UNIT_LEFT, row.y + row.height // 2, WIDTH - UNIT_LEFT, UNIT_HEIGHT)
    canvas.text(body.unit, unit, LARGE)


def message(canvas: Canvas, body: Message, bottom: int) -> None:
    top = 0
    if body.title:
        widgets.header(canvas, body.title, body.corner)
        top = HEADER_HEIGHT
    if not body.headline:
        height = min(TALL_ROW, (bottom - top) // MESSAGE_LINES)
        font = TEXT if all(width_of(line, TEXT) <= WIDTH for line in body.lines) else SMALL
        for row, line in enumerate(body.lines):
            canvas.text(line, Rect(0, top + row * height, WIDTH, height), font)
        return
    # Under a warning, the small print gives way before the headline does.
    spare = bottom - 1 - top - TALL_ROW * len(body.lines) - ROW
    small_print = body.small_print[: max(0, spare // (SMALL_ROW + 1))]
    bottom = _small_print(canvas, small_print, bottom - 1, is_warning=body.is_warning)
    lines_top = bottom - TALL_ROW * len(body.lines)
    room = Rect(0, top, WIDTH, lines_top - top)
    fonts = (HUGE, TITLE, LARGE, MEDIUM)
    if body.headline.isdigit() and body.headline.isascii():
        fonts = (LONG_SECONDS, HUGE, TITLE, LARGE)
    canvas.text(body.headline, room, *fonts, align=Align.CENTRE)
    for row, line in enumerate(body.lines):
        box = Rect(0, lines_top + row * TALL_ROW, WIDTH, TALL_ROW)
        canvas.text(line, box, TEXT, SMALL, align=Align.CENTRE)


def _small_print(canvas: Canvas, lines: tuple[str, ...], bottom: int, *, is_warning: bool) -> int:
    """Draws lines of small text above `bottom`, and returns their top."""
    top = bottom - (SMALL_ROW + 1) * len(lines)
    for row, line in enumerate(lines):
        box = Rect(1, top + 1 + row * (SMALL_ROW + 1), WIDTH - 2, SMALL_ROW)
        canvas.text(line, box, SMALL, align=Align.CENTRE)
    if lines and is_warning:
        canvas.invert(Rect(0, top, WIDTH, bottom - top))
    return top


def spelling(canvas: Canvas, body: Spelling, bottom: int) -> None:
    """Draws the title and the name so far. The letters are drawn with the hints."""
    widgets.header(canvas, body.title)
    _name_so_far(canvas, body.text, bottom)


def _name_so_far(canvas: Canvas, name: str, bottom: int) -> None:
    room = Rect(0, HEADER_HEIGHT, WIDTH, bottom - HEADER_HEIGHT)
    text = f"{name}_"
    while width_of(canvas.drawable(text), SMALL) > WIDTH:
        text = text[1:]  # A long name loses its start, as the next letter goes at its end.
    canvas.text(text, room, TITLE, LARGE, BOLD, SMALL, align=Align.CENTRE)


def pattern(canvas: Canvas, body: Pattern, bottom: int) -> None:
    """Draws the test pattern. Its border shows a wrong driver, and its corner the rotation."""
    canvas.outline(Rect(0, 0, WIDTH, HEIGHT))
    side = CHEQUER * CHEQUERS
    for row in range(CHEQUERS):
        for column in range(row % 2, CHEQUERS, 2):
            x, y = (PATTERN_MARGIN + CHEQUER * place for place in (column, row))
            canvas.fill(Rect(x, y, CHEQUER, CHEQUER))
    for x in range(side + 2 * CHEQUER, WIDTH - PATTERN_MARGIN, 2):
        canvas.fill(Rect(x, PATTERN_MARGIN, 1, side))
    top = side + 2 * PATTERN_MARGIN
    canvas.text(body.caption, Rect(2, top, WIDTH - 4, bottom - top), LARGE, align=Align.CENTRE)


# A turn: before it, during it and in review.
CLOCK_WIDTH = 64
BESIDE_CLOCK = Rect(CLOCK_WIDTH + 2, 0, WIDTH - CLOCK_WIDTH - 2, TALL_ROW)
CAPTION = Rect(0, 0, CLOCK_WIDTH, SMALL_ROW)
FOOTNOTE = HOLDS._replace(width=44)  # clear of the holds
STANDINGS_WIDTH = 52
RANK_GAP = 2
COUNT_WIDTH = 42


class ClockPlaces(NamedTuple):
    """Where the parts of a turn's screen go."""

    # The OLED is written in bands of 8 rows. Digits that start on a band's edge touch fewer of
    # them, so that each second sends fewer bytes.
    digits_top: int
    points: Rect[int]
    total: Rect[int]
    stake: Rect[int]
    bar: Rect[int]


ROOMY_CLOCK = ClockPlaces(
    digits_top=8,
    points=BESIDE_CLOCK._replace(y=14, height=16),
    total=BESIDE_CLOCK._replace(y=31, height=8),
    stake=BESIDE_CLOCK._replace(y=39, height=9),
    bar=Rect(0, 1, CLOCK_WIDTH, 4),
)
CLOCK_OVER_WARNING = ClockPlaces(
    digits_top=0,
    points=BESIDE_CLOCK._replace(y=14, height=14),
    total=BESIDE_CLOCK._replace(y=28, height=8),
    stake=BESIDE_CLOCK._replace(y=36, height=8),
    bar=Rect(0, 41, CLOCK_WIDTH, 2),
)


def roles(canvas: Canvas, body: Roles, bottom: int) -> None:
    if body.notice and body.page % 2 == 0:
        width = width_of(canvas.drawable(f"{body.notice}  {body.corner}"), SMALL)
        widgets.header(canvas, body.notice, body.corner if width < WIDTH - 1 else "", is_lit=True)
    else:
        widgets.header(canvas, body.title, body.corner)
    room = Rect(0, HEADER_HEIGHT, WIDTH, bottom - HEADER_HEIGHT)
    if body.rows:
        # The line of holds has only MISREAD's, on the right, so the rows may run down beside it.
        floor = FOOTER.y - 1 if bottom == HOLDS.y else bottom
        _standings(canvas, body, Rect(0, room.y, STANDINGS_WIDTH, floor - room.y))
        room = room._replace(x=STANDINGS_WIDTH + GAP + 1, width=WIDTH - STANDINGS_WIDTH - GAP - 1)

    helpers = [f"{body.reader} reads", *([f"{body.checker} checks"] if body.checker else [])]
    height = TALL_ROW if any(map(canvas.is_tall, helpers)) else ROW - 1
    height = min(height, room.height // (len(helpers) + 1))
    top = room.bottom - height * len(helpers)
    name = room._replace(height=top - room.y)
    canvas.text(body.answerer, name, HUGE, TITLE, LARGE, MEDIUM, BOLD, align=Align.CENTRE)
    fits = all(width_of(canvas.drawable(line), TEXT) <= room.width for line in helpers)
    for place, line in enumerate(helpers):
        box = room._replace(y=top + place * height, height=height)
        canvas.text(line, box, *((TEXT, SMALL) if fits else (SMALL,)), align=Align.CENTRE)


def _standings(canvas: Canvas, body: Roles, room: Rect[int]) -> None:
    """Draws a page of the rows. Standings that take several pages have the leader on each."""
    is_tall = any(canvas.is_tall(name) for name, _ in body.rows)
    count = min(len(body.rows), FEWEST_ROWS if is_tall else ROWS_A_PAGE)
    shows_ranks = bool(body.ranks) and len(body.rows) > count
    indices = range(len(body.rows))
    pinned = indices[:1] if shows_ranks else indices[:0]
    others = indices[len(pinned) :]
    others_a_page = count - len(pinned)
    pages = ceil(len(others) / others_a_page)
    page = body.page % pages
    shown = [*pinned, *others[page * others_a_page :][:others_a_page]]

    height = min(TALL_ROW + 1, room.height // count)
    fonts = (TEXT, SMALL) if height >= ROW else (SMALL,)
    points_fonts = (BOLD, SMALL) if height >= ROW else (SMALL,)
    ranks = [f"{body.ranks[index]}." if shows_ranks else "" for index in shown]
    rank_width = max(width_of(rank, SMALL) for rank in ranks)
    name_left = rank_width + RANK_GAP if shows_ranks else 0
    for place, (index, rank) in enumerate(zip(shown, ranks, strict=True)):
        name, points = body.rows[index]
        line = room._replace(y=room.y + place * height, height=height)
        canvas.text(rank, line._replace(width=rank_width), SMALL, align=Align.RIGHT)
        used = canvas.text(points, line, *points_fonts, align=Align.RIGHT)
        canvas.text(name, line._replace(x=name_left, width=used.x - GAP + 1 - name_left), *fonts)
    rule = room.right + GAP // 2
    canvas.dots((rule, y) for y in range(room.y, room.bottom, 2))
    if pages > 1:  # The dividing rule doubles as a scroll bar.
        canvas.fill(Rect(rule, room.y + room.height * page // pages, 1, room.height // pages))


def clock(canvas: Canvas, body: TurnClock, bottom: int) -> None:
    places = CLOCK_OVER_WARNING if has_warning(bottom) else ROOMY_CLOCK
    _seconds(canvas, str(body.seconds), places.digits_top)
    if body.is_urgent:
        canvas.highlight(Rect(0, places.digits_top, CLOCK_WIDTH, SECONDS.capital))
    canvas.text(body.answerer, BESIDE_CLOCK, MEDIUM, BOLD, TEXT, SMALL, align=Align.CENTRE)
    canvas.text(signed(body.points), places.points, TITLE, LARGE, align=Align.CENTRE)
    canvas.text(body.total, places.total, SMALL, align=Align.CENTRE)
    canvas.text(body.stake, places.stake, SMALL, align=Align.CENTRE)
    if places is ROOMY_CLOCK:
        canvas.text(body.footnote, FOOTNOTE, SMALL)
    if places is ROOMY_CLOCK and body.caption:
        canvas.text(body.caption, CAPTION, SMALL, align=Align.CENTRE)
    else:
        bar = places.bar
        canvas.fill(bar._replace(y=bar.bottom - 1, height=1))
        canvas.fill(bar._replace(width=ceil(bar.width * body.seconds / body.of_seconds)))


def _seconds(canvas: Canvas, digits: str, top: int) -> None:
    """Draws the clock's digits, each in its own cell so that the number does not jiggle."""
    font = SECONDS if len(digits) < 3 else LONG_SECONDS
    cell = CLOCK_WIDTH // max(2, len(digits))
    area = Rect((CLOCK_WIDTH - cell * len(digits)) // 2, top, cell * len(digits), SECONDS.capital)
    baseline = top + (area.height + font.capital) // 2 - 1  # Round digits dip a row below this.
    for place, digit in enumerate(digits):
        glyph = font.glyph(digit)
        image = glyph.image
        x = area.x + place * cell + (cell - image.width) // 2
        canvas.stamp(image, x, baseline - glyph.ascent)
    canvas.strings.append((digits, area))


def counts(canvas: Canvas, body: Counts, bottom: int) -> None:
    title = Rect(0, 0, WIDTH, TALL_ROW)
    points = canvas.text(signed(body.points), title, TITLE, LARGE, align=Align.RIGHT)
    canvas.text(body.title, title._replace(width=points.x - GAP), MEDIUM, BOLD, TEXT)

    height = TALL_ROW if canvas.is_tall(body.fine) and not has_warning(bottom) else ROW
    if body.open_cards:
        line = Rect(0, bottom - SMALL_ROW - 1, WIDTH, SMALL_ROW + 1)
        canvas.text(body.open_cards, line, SMALL, align=Align.CENTRE)
        canvas.highlight(line)
        height = 0 if has_warning(bottom) else ROW  # Over a warning, the last line gives way.
        bottom = line.y
    last_line = Rect(0, bottom - height, WIDTH, height)
    top = TALL_ROW + 1
    for column, (label, count) in enumerate(
        (("correct", body.correct), ("passed", body.passed), ("misread", body.misread))
    ):
        box = Rect(column * (COUNT_WIDTH + 1), top, COUNT_WIDTH, last_line.y - top - SMALL_ROW)
        canvas.text(str(count), box, HUGE, TITLE, LARGE, BOLD, align=Align.CENTRE)
        caption = box._replace(y=box.bottom, height=SMALL_ROW)
        canvas.text(label, caption, SMALL, align=Align.CENTRE)
    if height:
        total = canvas.text(body.total, last_line, BOLD, align=Align.RIGHT)
        canvas.text(body.fine, last_line._replace(width=total.x - GAP), TEXT, SMALL)


# Standings and results.
RANK_WIDTH = 11
NARROW_RANK_WIDTH = 9
COLUMN_WIDTH = 61
SECOND_COLUMN_LEFT = 67
COLUMN_TEXT_WIDTH = 43  # what a name and its total may take in one of two columns
NUMBER_WIDTHS = (20, 30, 21)  # as wide as their headings
DETAIL_HEIGHT = 9
CUP_GAP = 5
CONFETTI = 110  # flakes
CUP = picture_of(
    (
        "...#########...",
        "###############",
        "#..##.######..#",
        "#..##.######..#",
        "#..##.######..#",
        ".#.##.######.#.",
        "..###########..",
        "....#######....",
        ".....#####.....",
        "......###......",
        "......###......",
        ".....#####.....",
        "...#########...",
        "...#########...",
    )
)


def _row(canvas: Canvas, row: Row, box: Rect[int], *fonts: Font) -> None:
    is_narrow = box.width <= COLUMN_WIDTH
    right = box.right
    if row.total is not None:
        right = canvas.text(str(row.total), box, *fonts, align=Align.RIGHT).x - GAP + 1
    if row.extra is not None:
        room = box._replace(width=right - box.x)
        right = canvas.text(f"({signed(row.extra)})", room, SMALL, align=Align.RIGHT).x - 2
    rank = box._replace(width=NARROW_RANK_WIDTH if is_narrow else RANK_WIDTH)
    canvas.text(str(row.rank or "−"), rank, SMALL if is_narrow else TEXT, align=Align.RIGHT)
    note_width = width_of(row.note, SMALL)
    room = box._replace(x=rank.right + GAP, width=right - rank.right - GAP)
    if row.note:
        room = room._replace(width=room.width - note_width - GAP)
    name = canvas.text(row.name, room, *fonts)
    canvas.text(row.note, box._replace(x=name.right + GAP, width=note_width), SMALL)


def table(canvas: Canvas, body: Columns, bottom: int) -> None:
    widgets.header(canvas, body.headings[0])
    height = min(TALL_ROW + 1, (bottom - HEADER_HEIGHT) // len(body.rows))
    right = WIDTH - SCROLLBAR_ROOM
    lefts = [right - sum(NUMBER_WIDTHS[place:]) for place in range(len(NUMBER_WIDTHS))]
    cells = [Rect(x, 0, width, SMALL_ROW) for x, width in zip(lefts, NUMBER_WIDTHS, strict=True)]
    for heading, cell in zip(body.headings[1:], cells, strict=True):
        canvas.text(heading, cell, SMALL, align=Align.RIGHT)
    for place, (name, *numbers) in enumerate(body.rows):
        line = Rect(0, HEADER_HEIGHT + place * height, lefts[0] - 3, height)
        canvas.text(name, line, MEDIUM, BOLD, TEXT, SMALL)
        for number, cell in zip(numbers, cells, strict=True):
            box = cell._replace(y=line.y, height=height)
            canvas.text(number, box, TEXT, SMALL, align=Align.RIGHT)
    if body.pages > 1:
        widgets.scrollbar(canvas, HEADER_HEIGHT, bottom, body.page, 1, body.pages)


def ranking(canvas: Canvas, body: Ranking, bottom: int) -> None:
    pages = ceil(len(body.rows) / ROWS_A_PAGE)
    height = (bottom + 1) // ROWS_A_PAGE
    fonts = (LARGE, MEDIUM, BOLD, TEXT) if height >= TALL_ROW else (BOLD, TEXT)
    first = body.page % pages * ROWS_A_PAGE
    for place, row in enumerate(body.rows[first : first + ROWS_A_PAGE]):
        box = Rect(0, place * height, WIDTH - (SCROLLBAR_ROOM if pages > 1 else 0), height)
        _row(canvas, row, box, *fonts)
    if pages > 1:
        widgets.scrollbar(canvas, 0, bottom, body.page % pages, 1, pages)


def board(canvas: Canvas, body: Board, bottom: int) -> None:
    if body.items:
        bottom = widgets.pills(canvas, body.items, body.selected, bottom)
    room = bottom - HEADER_HEIGHT
    least = TALL_ROW if any(canvas.is_tall(row.name) for row in body.rows) else ROW
    most = room // least
    # Two columns only if names and totals are short enough to stay whole in them.
    texts = (f"{row.name}{row.note if row.total is None else row.total}" for row in body.rows)
    is_short = all(row.extra is None for row in body.rows) and all(
        width_of(canvas.drawable(text), TEXT) <= COLUMN_TEXT_WIDTH for text in texts
    )
    columns = 2 if is_short and len(body.rows) > most else 1
    rows = min(most, ceil(len(body.rows) / columns))
    pages = ceil(len(body.rows) / (rows * columns))
    canvas.board_pages = pages
    page = body.page % pages
    widgets.header(canvas, body.title, place_in(page, pages) if pages > 1 else "")

    height = room // rows
    first = page * rows * columns
    fonts = (MEDIUM, BOLD, TEXT, SMALL) if height >= TALL_ROW else (BOLD, TEXT, SMALL)
    for place, row in enumerate(body.rows[first : first + rows * columns]):
        column, line = divmod(place, rows)
        width = COLUMN_WIDTH if columns > 1 else WIDTH
        box = Rect(column * SECOND_COLUMN_LEFT, HEADER_HEIGHT + line * height, width, height)
        _row(canvas, row, box, *fonts)


def celebration(canvas: Canvas, body: Celebration, bottom: int) -> None:
    floor = widgets.pills(canvas, body.items, body.selected, bottom) - 1
    canvas.text(body.title, Rect(0, 0, WIDTH, SMALL_ROW), SMALL, align=Align.CENTRE)
    room = Rect(0, SMALL_ROW, WIDTH, floor - SMALL_ROW)
    if body.detail:
        room = room._replace(height=room.height - DETAIL_HEIGHT)
        detail = Rect(0, room.bottom, WIDTH, DETAIL_HEIGHT)
        canvas.text(body.detail, detail, SMALL, align=Align.CENTRE)

    name = canvas.text(", ".join(body.winners), room, HUGE, TITLE, LARGE, BOLD, align=Align.CENTRE)
    taken = [box for _, box in canvas.strings]
    if name.x > CUP.width + CUP_GAP and room.height >= CUP.height:
        for x in (name.x - CUP.width - CUP_GAP, name.right + CUP_GAP):
            cup = Rect(x, room.y + (room.height - CUP.height) // 2, *CUP.size)
            canvas.stamp(CUP, cup.x, cup.y)
            taken.append(cup)
    _confetti(canvas, body.frame, floor - 2, taken)


def _confetti(canvas: Canvas, frame: int, floor: int, taken: list[Rect[int]]) -> None:
    """Draws flakes that fall at three speeds and tumble, keeping clear of the boxes in `taken`.

    The multipliers only scatter the flakes. Nothing is random, so a frame can be drawn again.
    """
    kept_clear = [(box.x - 4, box.y - 3, box.right + 2, box.bottom + 1) for box in taken]
    dots: list[tuple[int, int]] = []
    for flake in range(CONFETTI):
        x = (flake * 53 + (frame + flake) // 3 % 2) % (WIDTH - 2)
        y = (flake * 17 + flake * flake // 5 + frame * (1 + flake % 3)) % floor
        if not any(left < x < right and top < y < foot for left, top, right, foot in kept_clear):
            width, height = ((2, 1), (2, 2), (1, 2), (1, 1))[(frame + flake) % 4]
            dots += product(range(x, x + width), range(y, y + height))
    canvas.dots(dots)


LAYOUTS: dict[type, Callable[[Canvas, Any, int], None]] = {
    Choices: choices,
    Number: number,
    Message: message,
    Spelling: spelling,
    Pattern: pattern,
    Roles: roles,
    TurnClock: clock,
    Counts: counts,
    Ranking: ranking,
    Columns: table,
    Board: board,
    Celebration: celebration,
}


def render(view: View) -> Canvas:
    if isinstance(view.body, Spelling):
        return _render_spelling(view, view.body)
    canvas = Canvas(view.stand_ins)
    bottom = widgets.HOLDS.y if needs_two_lines(view.hints) else widgets.FOOTER.y - 1
    if view.warning:
        bottom = widgets.WARNING.y - 1
    LAYOUTS[type(view.body)](canvas, view.body, bottom)
    if view.warning:
        widgets.warning(canvas, view.warning)
    footer(canvas, without_idle_page_hint(view, canvas))
    return canvas


def without_idle_page_hint(view: View, body: Canvas) -> View:
    """Drops the hint to turn the page if the body, as it was drawn, has only one."""
    if body.board_pages != 1:
        return view
    return replace(view, hints=tuple(Hint() if each.tap == PAGE else each for each in view.hints))


def _render_spelling(view: View, body: Spelling) -> Canvas:
    """Nine letters are too wide for a hint, so each button gets a block of them instead."""
    # The canvas is told of no names: what is being spelt is new, even if it begins like one.
    canvas = Canvas()
    # The blocks cover the warning's usual place, so it takes the title's.
    widgets.header(canvas, view.warning or body.title, is_lit=bool(view.warning))
    _name_so_far(canvas, body.text, widgets.KEYS.y - 1)
    widgets.keys(canvas, body.keys)
    footer(canvas, replace(view, hints=NO_HINTS))  # This draws only the bar of a hold.
    if not view.hold:
        canvas.text(f"hold: {view.hints[-1].hold}", FOOTER, SMALL, align=Align.RIGHT)
    return canvas

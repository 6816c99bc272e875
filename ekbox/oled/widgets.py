"""Parts that several layouts share, and the buttons' hints along the foot of the panel."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from ekbox.geometry import Align, Rect
from ekbox.oled.canvas import HEIGHT, WIDTH, Canvas, width_of
from ekbox.oled.fonts import BOLD, HUGE, SMALL, TEXT
from ekbox.terms import Button
from ekbox.ui.views import Hints, View

SMALL_ROW = 8
FOOTER = Rect(0, HEIGHT - SMALL_ROW, WIDTH, SMALL_ROW)
HOLDS = FOOTER._replace(y=FOOTER.y - SMALL_ROW)
WARNING = Rect(0, 45, WIDTH, 10)  # it takes the place of HOLDS
KEYS = Rect(0, 25, WIDTH, 30)  # the speller's letters, just above FOOTER
HEADER_HEIGHT = 10
TALL_ROW = 14  # the least in which Indian scripts and Urdu can be read
PILL_HEIGHT = 11
PILL_PADDING = 6
GAP = 4  # between two texts on a line
SCROLLBAR_ROOM = 4


def has_warning(bottom: int) -> bool:
    """Whether a layout that must end above this row is being squeezed by a warning."""
    return bottom < WARNING.y


def header(canvas: Canvas, title: str, corner: str = "", *, is_lit: bool = False) -> None:
    """Draws small text over a dotted rule, in the top HEADER_HEIGHT rows.

    A lit header is dark on light. It has a margin, or its end letters would merge with the dark.
    """
    margin = 1 if is_lit else 0
    right_half = Rect(WIDTH // 2, 0, WIDTH // 2 - margin, SMALL_ROW)
    used = canvas.text(corner, right_half, SMALL, align=Align.RIGHT)
    title_width = used.x - (GAP if corner else 0) - margin
    canvas.text(title, Rect(margin, 0, title_width, SMALL_ROW), SMALL)
    canvas.dots((x, SMALL_ROW) for x in range(0, WIDTH, 2))
    if is_lit:
        canvas.invert(Rect(0, 0, WIDTH, SMALL_ROW + 1))


def warning(canvas: Canvas, text: str) -> None:
    canvas.text(text, Rect(1, WARNING.y + 1, WIDTH - 2, SMALL_ROW), SMALL, align=Align.CENTRE)
    canvas.invert(WARNING)


def scrollbar(canvas: Canvas, top: int, bottom: int, first: int, shown: int, total: int) -> None:
    """Marks which `shown` of `total` rows or pages are in view, from the one at `first`."""
    length = max(3, (bottom - top) * shown // total)
    offset = (bottom - top - length) * first // (total - shown)
    canvas.dots((WIDTH - 1, y) for y in range(top, bottom, 2))
    canvas.fill(Rect(WIDTH - 2, top + offset, 2, length))


def pills(canvas: Canvas, items: tuple[str, ...], selected: int, bottom: int) -> int:
    """Draws a short list side by side along `bottom`, all of it in view, and returns its top."""
    top = bottom - PILL_HEIGHT
    if not items:
        return top
    fonts = {1: (BOLD, TEXT, SMALL), 2: (TEXT, SMALL)}.get(len(items), (SMALL,))
    if len(items) > 2:
        items = _abridged(items, selected)
        shares = [_pill_width(item) for item in items]
    else:
        shares = [1] * len(items)
    edges = [WIDTH * share // sum(shares) for share in accumulate(shares, initial=0)]
    for index, (item, (left, right)) in enumerate(zip(items, pairwise(edges), strict=True)):
        box = Rect(left, top, right - left, PILL_HEIGHT)
        inner = Rect(box.x + 1, box.y + 1, box.width - 2, PILL_HEIGHT - 1)
        canvas.text(item, inner, *fonts, align=Align.CENTRE)
        canvas.rows.append((index, box))
        if index == selected:
            canvas.highlight(box)
    return top


def _pill_width(item: str) -> int:
    return width_of(item, SMALL) + PILL_PADDING


def _abridged(items: tuple[str, ...], selected: int) -> tuple[str, ...]:
    """Cuts the longest items to their first word until all fit. The selected one stays whole."""
    shown = list(items)
    for index in sorted(range(len(items)), key=lambda index: -_pill_width(items[index])):
        if index != selected and sum(map(_pill_width, shown)) > WIDTH:
            shown[index] = items[index].split()[0]
    return tuple(shown)


def keys(canvas: Canvas, blocks: tuple[tuple[str, ...], ...]) -> None:
    """Draws the speller's blocks of letters, one over each button."""
    for button, lines in enumerate(blocks):
        left = button * BUTTON_WIDTH
        if button:
            canvas.dots((left, y) for y in range(KEYS.y, KEYS.bottom, 2))
        key_block(canvas, lines, KEYS._replace(x=left + 2, width=BUTTON_WIDTH - 3))


def key_block(canvas: Canvas, lines: tuple[str, ...], box: Rect[int]) -> None:
    """Draws what a button spells: a lone letter huge, groups of them bold, and a word plain."""
    height = box.height // len(lines)
    for row, line in enumerate(lines):
        font = HUGE if len(line) == 1 else BOLD if line.isupper() else TEXT
        place = box._replace(y=box.y + row * height, height=height)
        canvas.text(line, place, font, SMALL, align=Align.CENTRE)


# The buttons' hints.
HINTS_KEPT = 32  # Hints seldom change, and drawing them afresh would be half a frame's cost.
BUTTON_WIDTH = WIDTH // len(Button)
DIVIDER_ROOM = 7
NARROWEST_CELL = 8


class Cell(NamedTuple):
    """The words over one button, or over several neighbours that do the same."""

    words: str
    first: int  # the index of the leftmost of those buttons
    span: int = 1  # how many they are


@lru_cache(maxsize=HINTS_KEPT)
def needs_two_lines(hints: Hints) -> bool:
    """Whether the holds need a line of their own, above the taps."""
    widths = [_width(cell) for cell in _taps_with_holds(hints)]
    is_too_wide = sum(widths) + DIVIDER_ROOM * (len(widths) - 1) > WIDTH
    return is_too_wide and any(hint.hold for hint in hints)


def footer(canvas: Canvas, view: View) -> None:
    """Draws the hints. While a button is held, a bar that fills takes the place of the taps."""
    drawn, places = _hints(view.hints, has_holds=not view.warning, has_taps=not view.hold)
    canvas.stamp(drawn.image, 0, 0)
    canvas.strings += drawn.strings
    if view.hold:
        label, progress = view.hold
        canvas.text(label, FOOTER, SMALL, align=Align.CENTRE)
        canvas.invert(Rect(0, FOOTER.y - 1, round(WIDTH * progress), FOOTER.height + 1))
    elif view.lit_hint in places:
        x, y, width, height = places[view.lit_hint]
        canvas.invert(Rect(x - 1, y - 1, width + 2, height + 1))


@lru_cache(maxsize=HINTS_KEPT)
def _hints(
    hints: Hints, *, has_holds: bool, has_taps: bool
) -> tuple[Canvas, dict[Button, Rect[int]]]:
    """Draws the hints on a canvas of their own, and says where each button's tap is written."""
    canvas = Canvas()
    cells = _taps_with_holds(hints)
    has_two_lines = needs_two_lines(hints)
    if has_two_lines:
        cells = [Cell(hint.tap, button) for button, hint in enumerate(hints)]
    middles = [(cell.first + cell.span / 2) * BUTTON_WIDTH for cell in cells]
    places = _spread(cells, middles, FOOTER)
    if has_two_lines and has_holds:
        _holds_above(canvas, hints, places)
    if not (has_taps and any(cell.words for cell in cells)):
        return canvas, {}
    _draw(canvas, cells, places)
    buttons = (list(Button)[cell.first] for cell in cells)
    return canvas, dict(zip(buttons, places, strict=True))


def _taps_with_holds(hints: Hints) -> list[Cell]:
    """Words the hints for a single line. Neighbours with the same tap and hold share a cell."""
    cells: list[Cell] = []
    for hint, run in groupby(hints):
        first = sum(cell.span for cell in cells)
        count = len(list(run))
        if not hint.hold:
            cells += [Cell(hint.tap, first + place) for place in range(count)]
        elif count > 1:
            cells.append(Cell(f"Tap {hint.tap}, hold {hint.hold}", first, count))
        else:
            cells.append(Cell(f"{hint.tap}, hold: {hint.hold}".removeprefix(", "), first))
    return cells


def _holds_above(canvas: Canvas, hints: Hints, taps: list[Rect[int]]) -> None:
    """Writes each hold over its tap. Only the first says "hold:", to save room."""
    cells: list[Cell] = []
    middles = []
    for hold, run in groupby(range(len(hints)), key=lambda button: hints[button].hold):
        buttons = list(run)
        first = buttons[0]
        last = buttons[-1]
        if hold:
            cells.append(Cell(hold if cells else f"hold: {hold}", first))
            middles.append((taps[first].x + taps[last].right) / 2)
    _draw(canvas, cells, _spread(cells, middles, HOLDS))


def _width(cell: Cell) -> int:
    return max(NARROWEST_CELL, width_of(cell.words, SMALL))


def _spread(cells: list[Cell], middles: Sequence[float], line: Rect[int]) -> list[Rect[int]]:
    """Puts each cell as near to its middle as its neighbours and the panel's edges allow."""
    places = []
    left = 0
    for cell, middle in zip(cells, middles, strict=True):
        width = _width(cell)
        places.append(line._replace(x=max(left, round(middle - width / 2)), width=width))
        left = places[-1].right + DIVIDER_ROOM
    right = WIDTH
    for index in reversed(range(len(places))):
        places[index] = places[index]._replace(x=min(places[index].x, right - places[index].width))
        right = places[index].x - DIVIDER_ROOM
    return places


def _draw(canvas: Canvas, cells: list[Cell], places: list[Rect[int]]) -> None:
    for cell, place in zip(cells, places, strict=True):
        canvas.text(cell.words, place, SMALL, align=Align.CENTRE)
    for left, right in pairwise(places):
        canvas.dots(((left.right + right.x) // 2, y) for y in range(left.y + 1, left.bottom, 2))

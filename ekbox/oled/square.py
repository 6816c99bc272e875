"""Draws a view on the square LCD: the OLED's layout enlarged, and a hint in each corner.

Each piece is drawn in the OLED's pixels on a canvas of its own, and then enlarged into its place.
"""

from collections.abc import Mapping
from typing import NamedTuple

from PIL import Image

from ekbox.geometry import Align, Rect
from ekbox.oled import widgets
from ekbox.oled.canvas import HEIGHT, WIDTH, Canvas
from ekbox.oled.fonts import BOLD, SMALL, TEXT
from ekbox.oled.layouts import CLOCK_WIDTH, FOOTNOTE, LAYOUTS, without_idle_page_hint
from ekbox.terms import Button
from ekbox.ui.views import Pattern, Spelling, TurnClock, View

Colour = tuple[int, int, int]
WHITE = (255, 255, 255)

SIDE = 240
INSIDE = Rect(8, 6, 224, 228)  # the panel without its margins
FINENESS = 4  # an enlarged pixel's edge may fall on any quarter of one of the panel's

# Sizes in the OLED's pixels.
BODY_ROWS = 55
SPELLING_BODY_ROWS = 36
WARNING_ROWS = 10
TAP_ROWS = 11
KEY_COLUMNS, KEY_ROWS = 29, 30  # three lines of letters, in the place of a tap's hint
HOLD_ROWS = 8
# The hints are twice as high. The panel is only 23 mm wide, so to be legible the body is stretched
# over all the height that remains.
HINT_SCALE = 2


class Style(NamedTuple):
    corners: tuple[Button, ...]  # at the top left, bottom left, top right and bottom right
    colours: Mapping[Button, Colour]
    urgent: Colour  # of the clock in its last seconds


def render_square(view: View, style: Style) -> Canvas:
    square = Canvas()
    square.image = Image.new("RGB", (SIDE, SIDE))
    if isinstance(view.body, Pattern):  # its border must be the panel's
        _enlarge(_body(view, BODY_ROWS), (WIDTH, HEIGHT), square, Rect(0, 0, SIDE, SIDE), WHITE)
        return square

    is_spelling = isinstance(view.body, Spelling)
    hint_rows = (KEY_ROWS if is_spelling else TAP_ROWS) + HOLD_ROWS
    body_rows = SPELLING_BODY_ROWS if is_spelling else BODY_ROWS
    top = INSIDE._replace(height=HINT_SCALE * hint_rows)
    bottom = top._replace(y=INSIDE.bottom - top.height)
    middle = INSIDE._replace(y=top.bottom, height=bottom.y - top.bottom)

    body = _body(view, body_rows)
    view = without_idle_page_hint(view, body)
    _enlarge(body, (WIDTH, body_rows), square, middle, WHITE)
    if isinstance(view.body, TurnClock) and view.body.is_urgent:
        _colour_the_clock(view, square, middle, style.urgent)
    _draw_hints(view, style, square, top, is_top=True)
    if view.hold:
        _draw_hold_bar(view, *view.hold, style, square, bottom)
    else:
        _draw_hints(view, style, square, bottom, is_top=False)
    return square


def _body(view: View, rows: int) -> Canvas:
    canvas = Canvas(() if isinstance(view.body, Spelling) else view.stand_ins)
    strip = Rect(0, rows - WARNING_ROWS, WIDTH, WARNING_ROWS)
    LAYOUTS[type(view.body)](canvas, view.body, strip.y - 1 if view.warning else rows)
    if view.warning:
        line = Rect(1, strip.y + 1, WIDTH - 2, HOLD_ROWS)
        canvas.text(view.warning, line, SMALL, align=Align.CENTRE)
        canvas.invert(strip)
    return canvas


def _colour_the_clock(view: View, square: Canvas, body: Rect[int], colour: Colour) -> None:
    """Colour the digits and their bar, which fill the left of the body above its small print."""
    rows = BODY_ROWS - WARNING_ROWS - 1 if view.warning else FOOTNOTE.y
    clock = Rect(body.x, body.y, body.width * CLOCK_WIDTH // WIDTH, body.height * rows // BODY_ROWS)
    ink = square.image.crop(clock.edges).convert("L")
    square.image.paste(0, clock.edges)
    square.image.paste(colour, clock.edges, ink)


def _draw_hints(view: View, style: Style, square: Canvas, band: Rect[int], *, is_top: bool) -> None:
    left, right = style.corners[0::2] if is_top else style.corners[1::2]
    left_half = band._replace(width=band.width // 2)
    right_half = left_half._replace(x=left_half.right)
    rows = band.height // HINT_SCALE
    for button, align, place in ((left, Align.LEFT, left_half), (right, Align.RIGHT, right_half)):
        hint = _hint(view, button, rows, align, is_top=is_top)
        _enlarge(hint, (WIDTH // 2, rows), square, place, style.colours[button])


def _hint(view: View, button: Button, rows: int, align: Align, *, is_top: bool) -> Canvas:
    """A button's hint, with its tap towards the panel's edge and its hold further in."""
    canvas = Canvas()
    index = list(Button).index(button)
    hint = view.hints[index]
    taps = Rect(1, 0 if is_top else HOLD_ROWS, WIDTH // 2 - 2, rows - HOLD_ROWS)
    if isinstance(view.body, Spelling):
        left = taps.x if align is Align.LEFT else taps.right - KEY_COLUMNS
        widgets.key_block(canvas, view.body.keys[index], taps._replace(x=left, width=KEY_COLUMNS))
    else:
        # On the OLED, hints that are alike are told apart by the columns above them.
        is_one_of_many = hint.tap and [each.tap for each in view.hints].count(hint.tap) > 1
        words = f"{hint.tap} {button}" if is_one_of_many else hint.tap
        line = taps._replace(y=taps.y + 1, height=taps.height - 1)
        ink = canvas.text(words, line, BOLD, TEXT, SMALL, align=align)
        if button is view.lit_hint:
            canvas.invert(taps._replace(x=ink.x - 1, width=ink.width + 2))
    if hint.hold:
        line = taps._replace(y=taps.bottom if is_top else 0, height=HOLD_ROWS)
        canvas.text(f"hold: {hint.hold}", line, SMALL, align=align)
    return canvas


def _draw_hold_bar(
    view: View, label: str, progress: float, style: Style, square: Canvas, band: Rect[int]
) -> None:
    canvas = Canvas()
    rows = band.height // HINT_SCALE
    height = TAP_ROWS + HOLD_ROWS // 2
    bar = Rect(0, rows - height, WIDTH, height)
    canvas.text(label, bar, BOLD, TEXT, SMALL, align=Align.CENTRE)
    canvas.invert(bar._replace(width=round(WIDTH * progress)))
    held = (button for button, hint in zip(Button, view.hints, strict=True) if hint.hold == label)
    colour = next((style.colours[button] for button in held), WHITE)
    _enlarge(canvas, (WIDTH, rows), square, band, colour)


def _enlarge(
    piece: Canvas, size: tuple[int, int], square: Canvas, place: Rect[int], colour: Colour
) -> None:
    """Stretch the top left of a canvas over a place. Soft edges keep the strokes equally thick."""
    columns, rows = size
    ink = piece.image.crop((0, 0, columns, rows)).convert("L")
    nearest = Image.Resampling.NEAREST
    ink = ink.resize((FINENESS * place.width, rows), nearest).reduce((FINENESS, 1))
    ink = ink.resize((place.width, FINENESS * place.height), nearest).reduce((1, FINENESS))
    square.image.paste(colour, place.edges, ink)
    across = place.width / columns
    down = place.height / rows

    def placed(box: Rect[int]) -> Rect[int]:
        x, y = place.x + box.x * across, place.y + box.y * down
        return Rect(int(x), int(y), int(box.width * across), int(box.height * down))

    square.strings += [(text, placed(box)) for text, box in piece.strings]
    square.rows += [(index, placed(box)) for index, box in piece.rows]

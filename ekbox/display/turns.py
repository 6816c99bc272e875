"""Layouts for a turn: who is up, the clock, and the counts."""

from math import ceil

from ekbox.controls.views import Clock, Counts, Roles, signed
from ekbox.display import widgets
from ekbox.display.canvas import ROW, WIDTH, Align, Box, Canvas
from ekbox.display.pixelfont import (
    BOLD,
    HUGE,
    LARGE,
    LONG_SECONDS,
    MEDIUM,
    SECONDS,
    SMALL,
    TEXT,
    TITLE,
)
from ekbox.display.widgets import HEADER_HEIGHT, TALL_ROW

CLOCK_WIDTH = 64


def roles(canvas: Canvas, body: Roles, bottom: int) -> None:
    has_warning = bottom < widgets.WARNING.bottom
    if body.notice and has_warning:
        widgets.header(canvas, body.notice)
    else:
        widgets.header(canvas, body.title, body.corner)
    if body.notice and not has_warning:
        widgets.warning(canvas, body.notice)
        bottom = widgets.WARNING.y - 1

    helpers = [("reads", body.reader), *([("checks", body.checker)] if body.checker else [])]
    needed = [canvas.measure(f"{canvas.drawable(n)} {role}", TEXT) + 6 for role, n in helpers]
    spare = WIDTH - sum(needed)
    # A long name has its role as a caption below it, if there is the height for that.
    is_stacked = spare < 0 and bottom > widgets.WARNING.y
    top = bottom - TALL_ROW - (8 if is_stacked else 0)
    room = Box(0, HEADER_HEIGHT, WIDTH, top - HEADER_HEIGHT)
    canvas.text(body.answerer, room, HUGE, TITLE, LARGE, BOLD, align=Align.CENTRE)
    left = 0
    for (role, name), wanted in zip(helpers, needed, strict=True):
        width = wanted + spare // len(helpers) if spare >= 0 else WIDTH // len(helpers)
        box, left = Box(left + 1, top, width - 2, TALL_ROW), left + width
        if is_stacked:
            canvas.text(name, box, BOLD, TEXT, SMALL, align=Align.CENTRE)
            canvas.text(role, box._replace(y=box.bottom, height=7), SMALL, align=Align.CENTRE)
        else:
            canvas.text(f"{name} {role}", box, TEXT, SMALL, align=Align.CENTRE)


def clock(canvas: Canvas, body: Clock, bottom: int) -> None:
    is_roomy = bottom > widgets.WARNING.y
    # The digits lie on whole pages of the controller, so that a tick sends few bytes.
    digits_top = 8 if is_roomy else 0
    if is_roomy:
        canvas.text(body.caption, Box(0, 0, CLOCK_WIDTH + 2, 8), SMALL, align=Align.CENTRE)
    _seconds(canvas, str(body.seconds), digits_top)

    side = Box(CLOCK_WIDTH + 2, 0, WIDTH - CLOCK_WIDTH - 2, TALL_ROW)
    canvas.text(body.answerer, side, MEDIUM, BOLD, TEXT, SMALL, align=Align.CENTRE)
    points = side._replace(y=15, height=22 if is_roomy else 15)
    canvas.text(signed(body.points), points, HUGE, TITLE, align=Align.CENTRE)
    total = side._replace(y=points.bottom + 1, height=10 if is_roomy else 8)
    canvas.text(body.total, total, TEXT, SMALL, align=Align.CENTRE)

    bar = Box(0, 50, WIDTH, 4) if is_roomy else Box(0, 41, WIDTH, 2)
    canvas.fill(bar._replace(y=bar.bottom - 1, height=1))
    canvas.fill(bar._replace(width=ceil(WIDTH * body.seconds / body.of_seconds)))


def _seconds(canvas: Canvas, digits: str, top: int) -> None:
    """Each digit keeps its own cell, so the number does not jiggle as it changes."""
    font = SECONDS if len(digits) < 3 else LONG_SECONDS
    cell = CLOCK_WIDTH // max(2, len(digits))
    area = Box((CLOCK_WIDTH - cell * len(digits)) // 2, top, cell * len(digits), SECONDS.capital)
    baseline = top + (area.height + font.capital) // 2 - 1  # round digits dip a row below it
    for place, digit in enumerate(digits):
        glyph = font.glyph(digit)
        image = glyph.image
        x = area.x + place * cell + (cell - image.width) // 2
        canvas.stamp(image, x, baseline - glyph.ascent)
    canvas.strings.append((digits, area))


def counts(canvas: Canvas, body: Counts, bottom: int) -> None:
    title = Box(0, 0, WIDTH, TALL_ROW)
    points = canvas.text(signed(body.points), title, TITLE, LARGE, align=Align.RIGHT)
    canvas.text(body.title, title._replace(width=points.x - 4), MEDIUM, BOLD, TEXT)

    fine_height = TALL_ROW if canvas.is_tall(body.fine) and bottom > widgets.WARNING.y else ROW
    fine_top = bottom - (fine_height if body.fine else 3)
    top = TALL_ROW + 1
    for column, (label, count) in enumerate(
        (("correct", body.correct), ("passed", body.passed), ("misread", body.misread))
    ):
        box = Box(column * 43, top, 42, fine_top - top - 8)
        canvas.text(str(count), box, HUGE, TITLE, LARGE, BOLD, align=Align.CENTRE)
        canvas.text(label, box._replace(y=box.bottom, height=8), SMALL, align=Align.CENTRE)
    canvas.text(body.fine, Box(0, fine_top, WIDTH, fine_height), TEXT, SMALL, align=Align.RIGHT)

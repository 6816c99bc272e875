"""Layouts for lists, numbers, messages and spelling. Each draws above the row `bottom`."""

from ekbox.controls.views import Choices, Message, Number, Pattern, Spelling
from ekbox.display import widgets
from ekbox.display.canvas import HEIGHT, ROW, WIDTH, Align, Box, Canvas
from ekbox.display.pixelfont import BOLD, HUGE, LARGE, LONG_SECONDS, MEDIUM, SMALL, TEXT, TITLE
from ekbox.display.widgets import HEADER_HEIGHT, TALL_ROW


def choices(canvas: Canvas, body: Choices, bottom: int) -> None:
    widgets.header(canvas, body.title)
    top = HEADER_HEIGHT
    if body.note:
        height = TALL_ROW if canvas.is_tall(body.note) else ROW + 1
        canvas.text(body.note, Box(0, top, WIDTH, height), TEXT, SMALL, align=Align.CENTRE)
        top += height
    height = TALL_ROW + 1 if any(map(canvas.is_tall, body.items)) else ROW
    total = len(body.items)
    shown = min(total, (bottom - top) // height)
    first = max(0, min(body.selected - shown // 2, total - shown))
    width = WIDTH if shown == total else WIDTH - 4
    for row, item in enumerate(body.items[first : first + shown]):
        box = Box(0, top + row * height, width, height)
        is_selected = first + row == body.selected
        fonts = (BOLD, TEXT) if is_selected else (TEXT,)
        canvas.text(item, Box(3, box.y, width - 5, height), *fonts)
        if is_selected:
            canvas.highlight(box)
    if shown < total:
        widgets.scrollbar(canvas, top, bottom, first, shown, total)


def number(canvas: Canvas, body: Number, bottom: int) -> None:
    widgets.header(canvas, body.title)
    row = Box(0, HEADER_HEIGHT, 58, bottom - HEADER_HEIGHT)
    canvas.text(str(body.value), row, LONG_SECONDS, align=Align.RIGHT)
    canvas.text(body.unit, Box(64, row.y + row.height // 2, 64, 16), LARGE)


def message(canvas: Canvas, body: Message, bottom: int) -> None:
    top = 0
    if body.title:
        widgets.header(canvas, body.title, body.corner)
        top = HEADER_HEIGHT
    if not body.headline:
        height = min(TALL_ROW, (bottom - top) // 3)
        font = TEXT if all(canvas.measure(line, TEXT) <= WIDTH for line in body.lines) else SMALL
        for row, line in enumerate(body.lines):
            canvas.text(line, Box(0, top + row * height, WIDTH, height), font)
        return
    lines_top = bottom - 1 - TALL_ROW * len(body.lines)
    room = Box(0, top, WIDTH, lines_top - top)
    fonts = (LONG_SECONDS, HUGE, TITLE) if body.headline.isdigit() else (HUGE, TITLE, LARGE)
    canvas.text(body.headline, room, *fonts, align=Align.CENTRE)
    for row, line in enumerate(body.lines):
        box = Box(0, lines_top + row * TALL_ROW, WIDTH, TALL_ROW)
        canvas.text(line, box, TEXT, SMALL, align=Align.CENTRE)


def spelling(canvas: Canvas, body: Spelling, bottom: int) -> None:
    widgets.header(canvas, body.title)
    keys_top = bottom - 16
    room = Box(0, HEADER_HEIGHT, WIDTH, keys_top - HEADER_HEIGHT)
    canvas.text(f"{body.text}_", room, LARGE, BOLD, SMALL, align=Align.CENTRE)

    middle = len(body.keys) // 2
    width = canvas.measure(body.keys[middle], MEDIUM) + 8
    chosen = Box((WIDTH - width) // 2, keys_top, width, 14)
    canvas.text(body.keys[middle], chosen, MEDIUM, align=Align.CENTRE)
    canvas.highlight(chosen)
    for keys, edge, way in (
        (body.keys[middle + 1 :], chosen.right, 1),
        (body.keys[:middle][::-1], chosen.x, -1),
    ):
        for key in keys:
            width = canvas.measure(key, TEXT) + 8
            x, edge = min(edge, edge + way * width), edge + way * width
            if 0 <= edge <= WIDTH:
                canvas.text(key, Box(x, keys_top, width, 14), TEXT, align=Align.CENTRE)


def pattern(canvas: Canvas, body: Pattern, bottom: int) -> None:
    """The border shows a wrong driver, which shifts the picture; the corner shows rotation."""
    canvas.outline(Box(0, 0, WIDTH, HEIGHT))
    for row in range(4):
        for column in range(row % 2, 4, 2):
            canvas.fill(Box(3 + 4 * column, 3 + 4 * row, 4, 4))
    for x in range(24, WIDTH - 3, 2):
        canvas.fill(Box(x, 3, 1, 16))
    canvas.text(body.caption, Box(2, 22, WIDTH - 4, bottom - 22), LARGE, align=Align.CENTRE)

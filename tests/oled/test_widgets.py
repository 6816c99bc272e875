"""The shapes that carry a meaning, pixel by pixel: bars, rules, highlights and the test pattern."""

from itertools import pairwise

import pytest
from msgspec.structs import replace

from ekbox.geometry import Rect
from ekbox.oled import widgets
from ekbox.oled.canvas import Canvas, width_of
from ekbox.oled.fonts import BOLD, TEXT
from ekbox.oled.layouts import render
from ekbox.terms import Button
from ekbox.ui import views
from ekbox.ui.views import Hint, View

HINTS = views.hints("Yes", "No", "Back", "OK")
HOLDS = views.hints("Got it", "Pass", Hint("Misread", "Undo"), Hint("Next", "Pause"))
BLANK = views.Message("")


def lit(canvas, *, x=None, y=None):
    """The lit places along one column or row."""
    width, height = canvas.image.size
    line = [(x, n) for n in range(height)] if y is None else [(n, y) for n in range(width)]
    return [n for n, place in enumerate(line) if canvas.image.getpixel(place)]


def span(first, last, step=1):
    return list(range(first, last + 1, step))


def drawn(widget, *arguments):
    widget(canvas := Canvas(), *arguments)
    return canvas


def is_centred(box, left=0, right=128):
    return box.x == left + (right - left - box.width) // 2


def test_a_highlight_has_rounded_corners_and_an_outline_is_one_pixel_thick():
    box = Rect(3, 5, 6, 4)
    rows = [lit(drawn(Canvas.highlight, box), y=y) for y in span(4, 9)]
    assert rows == [[], span(4, 7), span(3, 8), span(3, 8), span(4, 7), []]
    rows = [lit(drawn(Canvas.outline, box), y=y) for y in span(4, 9)]
    assert rows == [[], span(3, 8), [3, 8], [3, 8], span(3, 8), []]


def test_a_header_has_its_words_at_the_edges_over_a_dotted_rule():
    canvas = drawn(widgets.header, "Title", "1 of 2")
    boxes = dict(canvas.strings)
    assert (boxes["Title"].x, boxes["1 of 2"].right, boxes["Title"].y) == (0, 128, 0)
    assert lit(canvas, y=8) == span(0, 126, 2)


@pytest.mark.parametrize(
    ("first", "shown", "total", "thumb"),
    [(0, 3, 9, (10, 24)), (3, 3, 9, (25, 39)), (6, 3, 9, (40, 54)), (98, 1, 99, (52, 54))],
)
def test_a_scroll_bar_shows_the_share_in_view_and_where_it_lies(first, shown, total, thumb):
    canvas = drawn(widgets.scrollbar, 10, 55, first, shown, total)
    assert (lit(canvas, x=125), lit(canvas, x=126)) == ([], span(*thumb))
    assert set(lit(canvas, x=127)) == {*span(*thumb), *span(10, 54, 2)}


@pytest.mark.parametrize(
    ("items", "selected", "edges"),
    [("A", 0, (0, 128)), ("AW", 0, (0, 64, 128)), ("ABH", 1, (0, 44, 84, 128))],
)
def test_pills_share_the_width_and_are_all_in_view(items, selected, edges):
    canvas = Canvas()
    assert widgets.pills(canvas, tuple(items), selected, 55) == 44
    cells = list(pairwise(edges))
    left, right = cells[selected]
    assert [(index, (box.x, box.right)) for index, box in canvas.rows] == list(enumerate(cells))
    for (text, box), item, cell in zip(canvas.strings, items, cells, strict=True):
        assert text == item and is_centred(box, *cell)
    assert (lit(canvas, y=44), lit(canvas, x=left + 1)) == (span(left + 1, right - 2), span(44, 54))


def test_a_warning_is_a_light_band_over_the_hints():
    canvas = render(View(BLANK, warning="Not saving"))
    assert lit(canvas, x=0) == lit(canvas, x=127) == span(45, 54)
    box = dict(canvas.strings)["Not saving"]
    assert is_centred(box) and box.y == 46


def test_each_hint_stands_over_its_button_with_a_divider_between():
    canvas = render(View(BLANK, HINTS))
    boxes = [box for _, box in canvas.strings]
    assert all(abs(box.centre[0] - 16 - 32 * n) <= 0.5 for n, box in enumerate(boxes))
    assert {box.bottom for box in boxes} == {63}
    assert lit(canvas, x=(boxes[2].right + boxes[3].x) // 2) == span(57, 63, 2)


def test_a_hold_stands_on_the_line_above_its_tap():
    boxes = dict(render(View(BLANK, HOLDS)).strings)
    assert (boxes["hold: Undo"].y, boxes["Pause"].y, boxes["Next"].y) == (48, 49, 56)
    assert abs(boxes["hold: Undo"].centre[0] - boxes["Misread"].centre[0]) <= 4
    assert abs(boxes["Pause"].centre[0] - boxes["Next"].centre[0]) <= 6


def test_a_pressed_hint_is_lit_with_a_margin():
    canvas = render(View(BLANK, HINTS, lit_hint=Button.MISREAD))
    box = dict(canvas.strings)["Back"]
    assert (lit(canvas, y=55), lit(canvas, x=box.right)) == (
        span(box.x - 1, box.right),
        span(55, 63),
    )


def test_a_hold_s_bar_is_as_long_as_its_progress():
    view = View(BLANK, HINTS, hold=("Undo", 0.25))
    canvas = render(view)
    assert (lit(canvas, y=55), lit(canvas, x=0)) == (span(0, 31), span(55, 63))
    assert [(text, is_centred(box)) for text, box in canvas.strings] == [("Undo", True)]


@pytest.mark.parametrize(("warning", "top", "bottom"), [("", 1, 4), ("Not saving", 41, 42)])
@pytest.mark.parametrize(("seconds", "length"), [(60, 64), (45, 48), (11, 12)])
def test_the_clock_s_bar_is_the_share_that_is_left(seconds, length, warning, top, bottom):
    canvas = render(View(views.TurnClock("", seconds, 60, "", 0, ""), warning=warning))
    rows = [[x for x in lit(canvas, y=y) if x < 66] for y in span(top - 1, bottom + 1)]
    assert rows == [[], *[span(0, length - 1)] * (bottom - top), span(0, 63), []]


@pytest.mark.parametrize(("page", "thumb"), [(0, (10, 31)), (1, (32, 53)), (2, (10, 31))])
def test_the_rule_beside_the_standings_shows_the_page(page, thumb):
    rows = tuple((name, "1") for name in "ABCDEFGH")
    canvas = render(View(views.Roles("", "", "Asha", "Bo", None, rows, page)))
    assert set(lit(canvas, x=54)) == {8, *span(10, 54, 2), *span(*thumb)}


def test_the_test_pattern_has_a_border_a_chequered_corner_and_stripes():
    canvas = render(View(views.Pattern("")))
    assert lit(canvas, x=0) == lit(canvas, x=127) == span(0, 63)
    assert lit(canvas, y=0) == lit(canvas, y=63) == span(0, 127)
    stripes = [*span(24, 124, 2), 127]
    for y in span(3, 18):
        chequers = [x for x in span(3, 18) if ((x - 3) // 4 + (y - 3) // 4) % 2 == 0]
        assert lit(canvas, y=y) == [0, *chequers, *stripes]
    assert lit(canvas, y=2) == lit(canvas, y=19) == [0, 127]


def test_a_long_title_stops_short_of_the_corner_or_else_takes_the_whole_line():
    for corner, least_gap in (("1 of 2", 4), ("", 0)):
        gaps = []
        for letters in range(40, 44):
            *others, (_, title) = drawn(
                widgets.header, "i" * (letters - 36) + "l" * 99, corner
            ).strings
            gaps.append((others[0][1].x if others else 128) - title.right)
        assert min(gaps) == least_gap


def test_a_pill_is_bold_only_when_it_is_alone():
    def widths(items, selected):
        return {text: box.width for text, box in drawn(widgets.pills, items, selected, 55).strings}

    assert widths(("Yes",), 0) == {"Yes": width_of("Yes", BOLD)}
    assert widths(("Yes", "No"), 0)["Yes"] == width_of("Yes", TEXT)


@pytest.mark.parametrize(
    ("hints", "said"),
    [
        ((Hint("+1", "-1"),) * 3 + ("OK",), ["Tap +1, hold -1", "OK"]),
        ((Hint("+1", "-1"),) * 2 + ("No", "OK"), ["Tap +1, hold -1", "No", "OK"]),
        (
            ("A", "A", Hint("", "Un"), Hint("Go", "Do")),
            ["A", "A", "hold: Un", "Go, hold: Do"],
        ),
    ],
)
def test_holds_share_the_line_with_the_taps_where_they_fit(hints, said):
    strings = render(View(BLANK, views.hints(*hints))).strings
    assert [text.replace("−", "-") for text, _ in strings] == said
    assert min(box.y for _, box in strings) >= 56


def test_holds_take_a_second_line_only_when_the_first_is_full():
    def hints(letters):
        return views.hints("Yes", "No", Hint("l" * letters, "Undo"), "OK")

    longest = max(n for n in range(40) if not widgets.needs_two_lines(hints(n)))
    boxes = [box for _, box in render(View(BLANK, hints(longest))).strings]
    assert 0 <= boxes[0].x <= 1 and boxes[-1].right == 128
    assert not widgets.needs_two_lines(views.hints(*["Wide words"] * 4))


@pytest.mark.parametrize("wide", [0, 1, 3])
def test_a_wide_hint_pushes_its_neighbours_aside_and_leaves_room_for_the_dividers(wide):
    words = ["Wider words" if place == wide else "Yes" for place in range(4)]
    boxes = [box for _, box in render(View(BLANK, views.hints(*words))).strings]
    assert boxes[0].x >= 0 and boxes[-1].right <= 128 and (wide > 0 or boxes[0].x == 0)
    assert min(right.x - left.right for left, right in pairwise(boxes)) == 7


def test_a_hold_that_neighbours_share_is_written_once_over_them_and_gives_way_to_a_warning():
    view = View(
        BLANK, views.hints(Hint("Correct", "Less"), Hint("Passed", "Less"), "Misread", "OK")
    )
    boxes = dict(render(view).strings)
    middle = (boxes["Correct"].x + boxes["Passed"].right) / 2
    assert abs(boxes["hold: Less"].centre[0] - middle) <= 0.5
    assert "hold: Less" not in dict(render(replace(view, warning="Not saving")).strings)

"""Right-to-left names. The expected orders are those that Firefox shows."""

import pytest

from ekbox.game.names import isolated
from ekbox.geometry import Rect
from ekbox.oled.canvas import Canvas
from ekbox.oled.fonts import TEXT
from ekbox.text.runs import runs

ALI = "علی"
SARA = "سارہ"
AMMI = "امی"
ORDERS = [
    (f"{ALI} 12", ["12", ALI]),
    (f"{ALI} ۱۲", ["۱۲", ALI]),
    (f"{ALI} Khan", ["Khan", ALI]),
    (f"Khan {ALI}", ["Khan", ALI]),
    (f"{ALI} {SARA}", [SARA, ALI]),
    (f"{SARA} ({AMMI})", ["(", AMMI, ")", SARA]),
    (f"{SARA} (Mum)", ["(", "Mum", ")", SARA]),
    (f"Sara ({AMMI}) {ALI}", ["Sara (", AMMI, ")", ALI]),
    (f"\u200e{ALI} Khan", [ALI, "Khan"]),
    (f"\u200fKhan {ALI}", [ALI, "Khan"]),
    (f"{ALI} Khan 2 {SARA}", [SARA, "Khan 2", ALI]),
    (f"{ALI} 12\u200fBo", ["Bo", "12", ALI]),
    (f"Best turn: {isolated(ALI)} +9", ["Best turn:", ALI, "+9"]),
    (f"{isolated(f'{ALI} 12')} reads", ["12", ALI, "reads"]),
    (f"{isolated(ALI)}, {isolated(SARA)}", [ALI, ",", SARA]),
    (isolated(f"\u2067{ALI}") + " +9", [ALI, "+9"]),
    (isolated("\u202eBo") + " +19", ["oB", "+19"]),
]


def left_to_right(text):
    """The characters as they stand on the screen, without spaces."""
    mirrored = str.maketrans("()", ")(")
    parts = (r.text[::-1].translate(mirrored) if r.is_right_to_left else r.text for r in runs(text))
    return "".join(parts).replace(" ", "")


@pytest.mark.parametrize(("text", "parts"), ORDERS)
def test_the_order_is_a_browser_s(text, parts):
    expected = "".join(part[::-1] if part in (ALI, SARA, AMMI) else part for part in parts)
    assert left_to_right(text) == expected.replace(" ", "")


def columns(text, names=()):
    """The OLED's inked columns, without their height on the line."""
    canvas = Canvas(tuple((name, "P1") for name in names))
    canvas.text(text, Rect(0, 0, 128, 64), TEXT)
    found = (canvas.image.crop((x, 0, x + 1, 64)) for x in range(128))
    return [column.crop(column.getbbox()).tobytes() for column in found if column.getbbox()]


@pytest.mark.parametrize(
    ("text", "names", "parts"),
    [
        (f"{ALI} ۱۲", [], ["۱", "۲", ALI]),
        (f"{SARA} ({AMMI})", [], ["(", AMMI, ")", SARA]),
        (f"{ALI} Khan", [], ["Khan", ALI]),
        (f"{ALI}…", [], ["…", ALI]),
        (f"Best turn: {ALI} +9", [ALI], ["Best turn:", ALI, "+9"]),
        (f"{ALI} 12 reads", [ALI, f"{ALI} 12"], ["12", ALI, "reads"]),
        (f"{ALI}, {SARA}", [SARA, ALI], [ALI, ",", SARA]),
        (f"{ALI}م", [ALI], [f"{ALI}م"]),
        ("Bo🌟\t\u200e", [], ["Bo"]),
        ("🌟", [], ["?"]),
    ],
)
def test_the_oled_draws_the_parts_in_that_order(text, names, parts):
    assert columns(text, names) == [column for part in parts for column in columns(part)]


@pytest.mark.parametrize(
    ("text", "width", "drawn"),
    [
        ("Priya Sharma ❤️ +9", 128, "Priya Sharma +9"),
        ("Priya Sharma ❤️ +9", 60, "Priya S. +9"),
        (f"{ALI} {SARA} +9", 40, f"{ALI} +9"),
        ("🌟 reads", 128, "P3 reads"),
        ("Deck ends in 3 cards", 60, "Deck ends i…"),
    ],
)
def test_the_oled_shortens_the_name_and_keeps_the_rest(text, width, drawn):
    canvas = Canvas((("Priya Sharma ❤️", "P1"), (f"{ALI} {SARA}", "P2"), ("🌟", "P3")))
    canvas.text(text, Rect(0, 0, width, 16), TEXT)
    assert canvas.strings[0][0] == drawn

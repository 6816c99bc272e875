"""The layout of the Pirate Audio's square LCD."""

import pytest
from msgspec.structs import replace

from ekbox.config.builds import BUILDS
from ekbox.daemon.display import renderer
from ekbox.oled.layouts import render
from ekbox.scoreboard.palette import BLUE, GREEN, RED, YELLOW
from ekbox.terms import Button
from ekbox.ui.views import Choices, Hint, Message, Pattern, Spelling, TurnClock, View, hints

draw = renderer(BUILDS["pirate-audio"].settings)
WHITE = (255, 255, 255)
BLANK = Message("")
HINTS = hints("Got it", "Pass", Hint("Misread", "Undo"), Hint("Next", "Pause"))
KEYS = (("ABC", "DEF", "GHI"), ("JKL", "MNO", "PQR"), ("Erase",), ("S",))
CLOCK = TurnClock("", 8, 60, "Asha", 3, "Total 3", footnote="1 misread")


def colour_of(square, words):
    """The strongest colour among the pixels of those words."""
    pixels = square.image.crop(dict(square.strings)[words].edges).getcolors()
    return max((colour for _, colour in pixels), key=sum)


def corner_of(square, words):
    x, y = dict(square.strings)[words].centre
    return f"{'top' if y < 120 else 'bottom'} {'left' if x < 120 else 'right'}"


def test_each_hint_is_in_its_button_s_corner_and_in_the_tv_s_colour_for_it():
    square = draw(View(Message("Title"), HINTS))
    words = ("Got it", "Pass", "Misread", "hold: Undo", "Next", "hold: Pause", "Title")
    assert [(corner_of(square, each), colour_of(square, each)) for each in words] == [
        ("bottom left", GREEN),
        ("top left", YELLOW),
        *[("top right", RED)] * 2,
        *[("bottom right", BLUE)] * 2,
        ("top left", WHITE),
    ]


def test_a_hold_is_further_in_than_its_tap_and_clear_of_the_body():
    boxes = dict(draw(View(Message("Title"), HINTS, warning="Not saving")).strings)
    order = ("Misread", "hold: Undo", "Title", "Not saving", "hold: Pause", "Next")
    edges = [edge for words in order for edge in (boxes[words].y, boxes[words].bottom)]
    assert edges == sorted(edges)


@pytest.mark.parametrize(
    "view",
    [
        View(Choices("W" * 30, ("W" * 30,) * 9, 0), hints(*[Hint("gy" * 20, "gy" * 20)] * 4)),
        View(CLOCK, HINTS, lit_hint=Button.PASS, hold=("Undo", 1.0), warning="W" * 40),
        View(Spelling("Spell a name", "W" * 30, KEYS), HINTS),
    ],
)
def test_nothing_touches_the_panel_s_edges(view):
    left, top, right, bottom = draw(view).image.getbbox()
    assert min(left, top, 240 - right, 240 - bottom) >= 6


@pytest.mark.parametrize("warning", ["", "Not saving"])
def test_only_the_clock_turns_red_and_only_at_the_end(warning):
    calm = draw(View(CLOCK, warning=warning))
    urgent = draw(View(replace(CLOCK, is_urgent=True), warning=warning))
    assert (colour_of(calm, "8"), colour_of(urgent, "8")) == (WHITE, RED)
    assert {colour_of(urgent, words) for words in ("Asha", warning or "1 misread")} == {WHITE}


@pytest.mark.parametrize(("label", "colour"), [("Undo", RED), ("Pause", BLUE), ("Undone", WHITE)])
def test_a_hold_s_bar_has_its_button_s_colour_and_the_length_of_its_progress(label, colour):
    image = draw(View(BLANK, HINTS, hold=(label, 0.25))).image
    assert [x for x in range(240) if image.getpixel((x, 233)) == colour] == list(range(8, 64))


def test_only_the_pressed_hint_is_lit():
    def is_lit(square, words):
        box = dict(square.strings)[words]
        return any(square.image.getpixel((box.x - 1, box.y)))

    square = draw(View(BLANK, HINTS, lit_hint=Button.PASS))
    assert (is_lit(square, "Pass"), is_lit(square, "Got it")) == (True, False)


def test_hints_that_are_alike_name_their_buttons():
    square = draw(View(BLANK, hints(Hint("+1", "Less"), "+1", "Back", "")))
    assert set(dict(square.strings)) == {"+1 correct", "hold: Less", "+1 pass", "Back"}


def test_the_letters_to_spell_with_stand_in_their_buttons_corners():
    square = draw(View(Spelling("Spell a name", "Ash", KEYS), HINTS))
    found = {lines: {(corner_of(square, x), colour_of(square, x)) for x in lines} for lines in KEYS}
    assert list(found.values()) == [
        {("bottom left", GREEN)},
        {("top left", YELLOW)},
        {("top right", RED)},
        {("bottom right", BLUE)},
    ]
    assert {"Ash_", "hold: Pause"} <= set(dict(square.strings))


def test_the_test_pattern_s_border_is_the_panel_s():
    image = draw(View(Pattern(""))).image
    for edge in ((0, 0, 1, 240), (0, 0, 240, 1), (239, 0, 240, 240), (0, 239, 240, 240)):
        assert image.crop(edge).getcolors() == [(240, WHITE)]


def test_it_knows_where_its_enlarged_words_and_rows_are():
    square = draw(View(Message("", "HELL")))
    [(_, box)] = square.strings
    assert square.image.getbbox() == pytest.approx(box.edges, abs=2)
    square = draw(View(Choices("Title", ("One", "Two"), 0)))
    row = dict(square.rows)[1]
    assert row.y < dict(square.strings)["Two"].centre[1] < row.bottom


@pytest.mark.parametrize("warning", ["", "Not saving"])
def test_it_has_the_oled_s_words_and_its_stand_ins_for_names(warning):
    body = Message("", "\U000f0001", ("Line",))
    view = View(body, warning=warning, stand_ins=(("\U000f0001", "P1"),))
    words = list(dict(draw(view).strings))
    assert words == list(dict(render(view).strings)) and "P1" in words

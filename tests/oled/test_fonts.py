"""The pixel fonts' letters, and a line of them fitted to a box."""

from itertools import groupby

import pytest
from PIL import Image, ImageOps

from ekbox.geometry import Align, Rect
from ekbox.oled import fonts
from ekbox.oled.canvas import Canvas, width_of
from ekbox.oled.fonts import BOLD, HUGE, LARGE, MEDIUM, SMALL, TEXT, TITLE, Name, fitted, picture_of

LETTERS = [SMALL, TEXT, BOLD, MEDIUM, LARGE, TITLE, HUGE]


def line(text, font=TEXT, height=64):
    return fitted(text, (font,), 999, height)[2]


def rows_of(image):
    width, height = image.size
    return tuple(
        "".join(".#"[bool(image.getpixel((x, y)))] for x in range(width)) for y in range(height)
    )


def test_a_picture_is_lit_where_its_rows_have_a_hash():
    assert rows_of(picture_of(rows := ("#..", ".##"))) == rows


@pytest.mark.parametrize("font", LETTERS)
def test_a_font_knows_its_capitals_height_and_its_tails_depth(font):
    capital = font.glyph("H")
    tailed = font.glyph("p")
    assert capital.image.height == capital.ascent == font.capital
    assert 0 <= tailed.image.height - tailed.ascent - font.descent <= 1


@pytest.mark.parametrize("font", [fonts.SECONDS, fonts.LONG_SECONDS])
def test_the_clock_s_digits_nearly_fill_their_height(font):
    heights = [font.glyph(digit).image.height for digit in "0123456789"]
    assert 0.9 * font.capital <= min(heights) <= max(heights) <= font.capital


@pytest.mark.parametrize("font", LETTERS)
def test_letters_have_a_clear_gap_and_words_a_wider_one(font):
    def dark_between(text):
        top = rows_of(line(text, font).image)[0]
        assert top[0] == top[-1] == "#"
        return top.count(".")

    assert dark_between("II") == (2 if font.capital > 12 else 1)
    assert font.capital / 3 <= dark_between("I I") <= font.capital * 2 / 3
    assert line("I I", font).image.height == font.capital and width_of("", font) == 0


def test_the_arrows_point_their_own_ways_from_the_middle_of_a_capital():
    down, up, right, left = (TEXT.glyph(arrow).image for arrow in "↓↑→←")
    assert [row.count("#") for row in rows_of(down)] == [7, 5, 3, 1]
    assert (up, left) == (ImageOps.flip(down), ImageOps.mirror(right))
    assert right == down.transpose(Image.Transpose.TRANSPOSE)
    arrow = TEXT.glyph("↓")
    assert TEXT.capital - arrow.ascent == arrow.ascent - arrow.image.height


@pytest.mark.parametrize(
    ("spare_width", "spare_height", "font"),
    [(0, 0, LARGE), (-1, 0, BOLD), (0, -1, BOLD), (-9, 0, SMALL)],
)
def test_the_first_font_that_just_fits_is_taken(spare_width, spare_height, font):
    width, height = line("HAL", LARGE).image.size
    drawn = fitted("HAL", (LARGE, BOLD, SMALL), width + spare_width, height + spare_height)
    assert drawn == ("HAL", font, line("HAL", font))


@pytest.mark.parametrize(
    ("room", "drawn"),
    [
        ("Priya Sharma pays", "Priya Sharma pays"),
        ("Priya S. pays", "Priya S. pays"),
        ("P1 pays", "P1 pays"),
        ("… pays", "… pays"),
        ("… p…", "… p…"),
    ],
)
def test_in_the_smallest_font_the_name_gives_way_before_the_rest(room, drawn):
    name = Name("Priya Sharma", ("Priya Sharma", "Priya Varma"), "P1")
    assert fitted("Priya Sharma pays", (LARGE, TEXT), width_of(room, TEXT), 20, name)[:2] == (
        drawn,
        TEXT,
    )


@pytest.mark.parametrize("text", ["E", "EEEE", "HEEEEE"])
def test_a_line_that_is_too_tall_loses_rows_that_repeat_and_keeps_every_stroke(text):
    whole = line(text)
    squeezed = line(text, height=5)
    distinct = [row for row, _ in groupby(rows_of(whole.image))]
    assert (rows_of(squeezed.image), squeezed.ascent) == (tuple(distinct), 5)


def test_rows_that_differ_are_merged_and_a_tail_stays_below_the_baseline():
    assert rows_of(line("E", height=1).image) == rows_of(line("E", height=0).image) == ("#" * 5,)
    tailed = line("g", height=line("g").image.height - 1)
    assert tailed.image.height - tailed.ascent == 2


@pytest.mark.parametrize("name", ["प्रिया", "শ্রীময়ী", "عائشہ"])
def test_a_shaped_name_is_as_large_as_its_row_allows(name):
    heights = [line(name, TEXT, height).image.height for height in (9, 11, 13, 30)]
    widths = [line(name, TEXT, height).image.width for height in (9, 11, 13, 30)]
    assert all(room - 2 <= got <= room for room, got in zip((9, 11, 13), heights, strict=False))
    assert widths == sorted(widths) and widths[0] < widths[-1] < line(name, HUGE).image.width
    assert line(name, TEXT) == line(name, LARGE)  # any smaller could not be read


def test_a_shaped_name_stands_on_the_same_baseline_with_its_marks_above_and_below():
    plain, above, below = (line(text) for text in ("क", "के", "कु"))
    assert plain.ascent == plain.image.height == below.ascent < below.image.height
    assert above.ascent == above.image.height > plain.ascent
    assert rows_of(above.image)[-3:] == rows_of(plain.image)[-3:]
    assert line("क" * 12).image.width > 11 * plain.image.width


@pytest.mark.parametrize(
    ("text", "is_tall"),
    [("Jump", False), ("Zoë", False), ("Égy", True), ("दादी", True), ("ا", True)],
)
def test_only_high_accents_and_other_scripts_need_a_tall_row(text, is_tall):
    assert Canvas().is_tall(text) == is_tall


@pytest.mark.parametrize(("align", "x"), [(Align.LEFT, 5), (Align.RIGHT, 45)])
def test_no_text_takes_no_room_at_its_own_edge(align, x):
    assert Canvas().text("", Rect(5, 7, 40, 11), TEXT, align=align) == (x, 7, 0, 0)


def test_a_name_within_a_longer_one_is_not_set_apart_by_itself():
    canvas = Canvas((("🌟", "P1"), ("🌟 🌟", "P2")))
    canvas.text("🌟 🌟 reads", Rect(0, 0, 128, 11), TEXT)
    assert canvas.strings[0][0] == "P2 reads"


@pytest.mark.parametrize(
    ("name", "drawn"), [("Om", "Om rea…"), ("Dev", "Dev re…"), ("Wwww", "W… reads")]
)
def test_a_name_of_three_letters_stays_whole_and_the_rest_gives_way(name, drawn):
    canvas = Canvas(((name, "P1"),))
    canvas.text(f"{name} reads", Rect(0, 0, width_of(drawn, TEXT), 11), TEXT)
    assert canvas.strings[0][0] == drawn

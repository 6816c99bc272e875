"""Where each layout puts its words: what is centred, what is flush, and how rows are spaced."""

from functools import reduce
from itertools import pairwise

import pytest
from msgspec.structs import replace
from PIL import ImageChops

from ekbox.oled.canvas import width_of
from ekbox.oled.fonts import BOLD, HUGE, LARGE, MEDIUM, SMALL, TEXT, fitted
from ekbox.oled.layouts import CUP, render
from ekbox.ui import views
from ekbox.ui.views import Row, View
from tests.oled.test_widgets import is_centred, lit, span

NAMES = ("Ann", "Bob", "Cal", "Dev", "Eli", "Fen", "Hal", "Ida", "Kit")
ROWS = tuple(Row(rank, name, 30 - rank) for rank, name in enumerate(NAMES, 1))


def boxes(body, **view):
    return dict(render(View(body, **view)).strings)


def steps(found, texts):
    return [found[lower].y - found[upper].y for upper, lower in pairwise(texts)]


def is_midway(box, top, bottom):
    """Whether it has as much room above as below. Large letters keep rows for their tails."""
    return (-4 if box.height > 11 else -2) <= (box.y - top) - (bottom - box.bottom) <= 1


@pytest.mark.parametrize(("selected", "first"), [(0, 0), (2, 0), (3, 1), (7, 5), (8, 5)])
def test_a_long_list_keeps_the_highlight_near_its_middle(selected, first):
    canvas = render(View(views.Choices("", NAMES, selected, marks=tuple("123456789"))))
    found = dict(canvas.strings)
    shown = NAMES[first : first + 4]
    top = 10 + 11 * (selected - first)
    assert [text for text in found if text in NAMES] == list(shown)
    assert [found[name][:2] for name in shown] == [(3, y) for y in (11, 22, 33, 44)]
    assert {box.right for text, box in found.items() if text.isdigit()} == {122}
    assert canvas.rows == [(first + row, (0, 10 + 11 * row, 124, 11)) for row in range(4)]
    assert (lit(canvas, x=1), lit(canvas, x=123)) == (span(top, top + 10), span(top + 1, top + 9))


def test_a_question_has_its_note_and_small_print_centred_over_the_answers():
    found = boxes(views.Choices("", ("No", "Yes"), 0, "Note", small_print=("One", "Two")))
    assert all(is_centred(found[text]) for text in ("Note", "One", "Two"))
    assert [found[text].y for text in ("Note", "One", "Two", "No", "Yes")] == [11, 22, 30, 45, 45]


def test_a_number_and_its_unit_meet_in_the_middle():
    found = boxes(views.Number("", 11, "Unit"))
    assert (found["11"].right, found["Unit"].x) == (60, 65)
    assert is_midway(found["11"], 10, 55) and is_midway(found["Unit"], 32, 48)


@pytest.mark.parametrize(("warning", "step"), [("", 14), ("Not saving", 11)])
def test_a_message_s_lines_are_flush_left_and_close_up_over_a_warning(warning, step):
    found = boxes(views.Message("Title", lines=NAMES[:3]), warning=warning)
    assert [found[name].x for name in NAMES[:3]] == [0] * 3
    assert steps(found, NAMES[:3]) == [step] * 2 and is_midway(found["Ann"], 10, 10 + step)


@pytest.mark.parametrize("is_warning", [False, True])
def test_a_headline_has_the_room_that_its_lines_leave(is_warning):
    body = views.Message("", "HELL", ("Line",), "", ("One", "Two"), is_warning)
    canvas = render(View(body))
    found = dict(canvas.strings)
    assert all(map(is_centred, found.values())) and (found["One"].y, found["Two"].y) == (38, 47)
    assert is_midway(found["HELL"], 0, 22) and is_midway(found["Line"], 22, 36)
    assert lit(canvas, x=0) == lit(canvas, x=127) == span(36, 53) * is_warning


KEYS = (("ABC", "DEF", "GHI"), ("MNO",), ("Erase",), ("Z",))
SPELLING = views.hints("", "", "", views.Hint(hold="Done"))


def test_the_speller_s_letters_stand_over_their_buttons():
    found = boxes(views.Spelling("", "Ann", KEYS), hints=SPELLING)
    assert is_centred(found["Ann_"]) and found["hold: Done"].right == 128
    for button, lines in enumerate(KEYS):
        assert all(abs(found[line].centre[0] - 16 - 32 * button) <= 1 for line in lines)
    assert steps(found, KEYS[0]) == [10, 10]
    assert is_in(BOLD, found, "MNO") and is_in(TEXT, found, "Erase") and is_in(HUGE, found, "Z")


def test_the_speller_shows_a_warning_in_its_title_and_a_hold_at_its_foot():
    body = views.Spelling("Title", "Ann", KEYS)
    found = boxes(body, hints=SPELLING, warning="Not saving", hold=("Done", 0.5))
    assert (found["Not saving"].y, found["Done"].y) == (0, 57)
    assert "GHI" in found and not {"Title", "hold: Done"} & set(found)


@pytest.mark.parametrize(("rows", "left"), [((), 0), ((("Ann", "7"), ("Bob", "12")), 57)])
def test_the_roles_are_centred_beside_any_standings(rows, left):
    found = boxes(views.Roles("", "", "HAL", "Dev", "Eli", rows))
    roles = ("HAL", "Dev reads", "Eli checks")
    assert all(is_centred(found[text], left) for text in roles)
    assert is_midway(found["HAL"], 10, 35) and [found[text].y for text in roles[1:]] == [35, 45]
    for place, (name, points) in enumerate(rows):
        assert (found[name].x, found[points].right, found[name].y) == (0, 52, 14 + 15 * place)


@pytest.mark.parametrize(("page", "shown"), [(0, "Notice"), (1, "Title"), (2, "Notice")])
def test_a_notice_is_a_light_band_on_every_other_page(page, shown):
    canvas = render(View(views.Roles("Title", "End", "A", "B", None, (), page, "Notice")))
    assert [text for text, box in canvas.strings if box.y == 0] == ["End", shown]
    assert lit(canvas, x=65)[:9] == span(0, 8) if shown == "Notice" else 0 not in lit(canvas, x=65)


@pytest.mark.parametrize(
    ("warning", "top", "lines"), [("", 8, [31, 40]), ("Not saving", 0, [28, 36])]
)
@pytest.mark.parametrize(("seconds", "left", "width"), [(7, 16, 32), (42, 0, 64), (120, 0, 63)])
def test_the_clock_is_on_the_left_and_the_score_on_the_right(
    seconds, left, width, warning, top, lines
):
    body = views.TurnClock("PAUSED", seconds, 120, "HAL", 1, "Total", "Stake", "Foot")
    canvas = render(View(body, warning=warning))
    found = dict(canvas.strings)
    assert all(is_centred(found[text], 66) for text in ("HAL", "+1", "Total", "Stake"))
    assert is_midway(found["HAL"], 0, 14) and is_midway(
        found["+1"], 14, lines[0] - 1 + bool(warning)
    )
    assert [found["Total"].y, found["Stake"].y] == lines
    digits = found[str(seconds)]
    assert digits[:3] == (left, top, width)
    ink_left, ink_top, ink_right, ink_bottom = canvas.image.crop(digits.edges).getbbox()
    assert (
        abs(ink_left - (width - ink_right)) <= 3 and abs(digits.height - ink_bottom - ink_top) <= 2
    )
    assert warning or (is_centred(found["PAUSED"], 0, 64) and found["Foot"][:2] == (0, 48))


@pytest.mark.parametrize(("open_cards", "foot"), [("", 55), ("Open", 46)])
def test_the_counts_stand_in_three_even_columns(open_cards, foot):
    canvas = render(View(views.Counts("HAL", 3, 4, 7, 1, "Fine", "Total", open_cards)))
    found = dict(canvas.strings)
    for left, count, label in ((0, "4", "correct"), (43, "7", "passed"), (86, "1", "misread")):
        assert is_centred(found[count], left, left + 42) and is_centred(
            found[label], left, left + 42
        )
        assert is_midway(found[count], 15, foot - 19)
    assert (found["HAL"].x, found["Fine"].x, found["+3"].right, found["Total"].right) == (
        0,
        0,
        128,
        128,
    )
    assert found["Total"].y == foot - 10
    assert is_midway(found["HAL"], 0, 14) and is_midway(found["+3"], 0, 14)
    assert not open_cards or lit(canvas, y=46) == span(1, 126)


@pytest.mark.parametrize(("count", "page", "first", "right"), [(4, 0, 0, 128), (8, 3, 4, 124)])
def test_a_ranking_lines_up_its_ranks_names_and_totals(count, page, first, right):
    found = boxes(views.Ranking(ROWS[:count], page))
    rows = ROWS[first : first + 4]
    assert len(found) == 12 and steps(found, [row.name for row in rows]) == [14] * 3
    edges = {(found[str(r.rank)].right, found[r.name].x, found[str(r.total)].right) for r in rows}
    assert edges == {(11, 15, right)}


def test_a_note_follows_the_name_and_extra_points_go_before_the_total():
    found = boxes(views.Ranking((Row(1, "Ann", 9, 2, "out"),), 0))
    assert (found["out"].x - found["Ann"].right, found["9"].x - found["(+2)"].right) == (4, 3)


@pytest.mark.parametrize("page", [0, 1])
def test_the_champions_numbers_are_flush_right_under_their_headings(page):
    rows = (("Ann", "1", "2", "3"), ("Bob", "4", "5", "6"), ("Cal", "7", "8", "9"))
    canvas = render(View(views.Columns(("", "Won", "Played", "Best"), rows, 0, 1 + page)))
    found = dict(canvas.strings)
    for row in (("", "Won", "Played", "Best"), *rows):
        assert [found[text].right for text in row[1:]] == [73, 103, 124]
    assert steps(found, "147") == steps(found, NAMES[:3]) == [15, 15] and found["Ann"].x == 0
    assert is_midway(found["1"], 10, 25) and found["Won"].bottom == 7
    assert lit(canvas, x=126) == [8, *span(10, 31) * page]


def test_a_board_takes_a_second_column_and_then_a_second_page():
    def board(count, page=0):
        return boxes(views.Board("", ROWS[:count], page, (), 0))

    assert ([board(4)[name].x for name in NAMES[:4]], board(4)["29"].right) == ([15] * 4, 128)
    assert (steps(board(4), NAMES[:4]), steps(board(6), NAMES[:3])) == ([11] * 3, [15] * 2)
    assert [board(6)[name].x for name in NAMES[:6]] == [13] * 3 + [80] * 3
    assert (board(6)["29"].right, board(6)["24"].right, "1 of 1" in board(8)) == (61, 128, False)
    assert set(board(9, page=3)) == {"2 of 2", "9", "Kit", "21"}


def test_the_winner_stands_between_two_cups_and_the_confetti_keeps_clear():
    frames = [
        render(View(views.Celebration("Title", ("HI",), "Detail", frame, ("OK",), 0)))
        for frame in range(12)
    ]
    found = dict(frames[0].strings)
    assert all(map(is_centred, found.values())) and is_midway(found["HI"], 8, 34)
    assert (found["Title"].y, found["Detail"].y) == (0, 35)
    for x in (found["HI"].x - 20, found["HI"].right + 5):
        cups = {frame.image.crop((x, 14, x + 15, 28)).tobytes() for frame in frames}
        assert cups == {CUP.tobytes()}
    for one, following in pairwise(frames):
        moved = ImageChops.difference(one.image, following.image)
        left, top, right, bottom = moved.getbbox()
        assert left < 8 and right > 120 and top < 3 and 38 < bottom <= 42
        for box in found.values():
            assert not moved.crop((box.x - 2, box.y - 1, box.right + 2, box.bottom + 1)).getbbox()


def is_in(font, found, text):
    return found[text][2:] == fitted(text, (font,), 999, 64)[2].image.size


def test_the_selected_item_is_bold_and_each_has_its_own_mark_which_is_small_if_it_is_long():
    marks = ("one", "two", "Nine mark", "Longer one", "five", "six")
    found = boxes(views.Choices("", NAMES[:6], 3, marks=marks))
    assert is_in(BOLD, found, "Dev") and is_in(TEXT, found, "Cal")
    assert is_in(TEXT, found, "Nine mark") and is_in(SMALL, found, "Longer one")
    for name, mark in zip(NAMES[1:5], marks[1:5], strict=True):
        assert abs(found[name].centre[1] - found[mark].centre[1]) <= 2


def test_a_list_with_another_script_has_three_taller_rows():
    found = boxes(views.Choices("", ("Ann", "Bob", "Cal", "दादी"), 0))
    assert steps(found, NAMES[:3]) == [15, 15] and "दादी" not in found


@pytest.mark.parametrize(("warning", "shown"), [("", 4), ("Not saving", 2)])
def test_a_question_s_small_print_gives_way_to_its_answers(warning, shown):
    found = boxes(views.Choices("", ("No", "Yes"), 0, small_print=NAMES), warning=warning)
    assert [text for text in found if text in NAMES] == list(NAMES[:shown])


@pytest.mark.parametrize(
    ("title", "lines", "warning", "shown"),
    [
        ("", 0, "", 4),
        ("Title", 0, "", 3),
        ("Title", 1, "", 2),
        ("Title", 1, "Not saving", 0),
        ("", 2, "", 1),
        ("Title", 2, "", 0),
    ],
)
def test_a_message_s_small_print_gives_way_to_its_headline(title, lines, warning, shown):
    found = boxes(views.Message(title, "HELL", ("HI", "HE")[:lines], "", NAMES), warning=warning)
    assert [text for text in found if text in NAMES] == list(NAMES[:shown])
    assert found["HELL"].height >= 9 and (lines < 2 or steps(found, ("HI", "HE")) == [14])


def test_a_headline_under_a_title_is_midway_to_the_hints():
    found = boxes(views.Message("Title", "HELL"))
    assert is_in(HUGE, found, "HELL") and is_midway(found["HELL"], 10, 54)


def test_the_speller_shows_as_much_of_a_long_name_s_end_as_fits():
    for length in range(30, 34):
        name = ("abcdefghij" * 4)[:length]
        [(text, box), *_] = render(View(views.Spelling("", name, KEYS))).strings
        assert f"{name}_".endswith(text) and is_in(SMALL, {text: box}, text)
        assert text == f"{name}_" or width_of(f"{name}_"[-len(text) - 1 :], SMALL) > 128
    assert is_in(LARGE, boxes(views.Spelling("", "HAL", KEYS)), "HAL_")


def test_the_test_pattern_s_caption_is_centred_under_its_stripes():
    found = boxes(views.Pattern("HAL"))
    assert is_centred(found["HAL"]) and is_midway(found["HAL"], 22, 55)


@pytest.mark.parametrize(
    ("names", "page", "shown"),
    [
        (NAMES[:5], 0, NAMES[:4]),
        (NAMES[:5], 1, NAMES[4:5]),
        (NAMES, 2, NAMES[8:]),
        (NAMES[:5], 2, NAMES[:4]),
        (("दादी", *NAMES), 1, NAMES[2:5]),
    ],
)
def test_the_standings_beside_the_roles_turn_their_pages(names, page, shown):
    rows = tuple((name, "1") for name in names)
    found = boxes(views.Roles("", "", "HAL", "Jo", None, rows, page))
    assert tuple(text for text in found if text in names) == shown


def test_the_standings_beside_the_roles_run_down_past_a_hold_and_are_small_over_a_warning():
    body = views.Roles("", "", "HAL", "Jo", "Om", tuple((name, "4") for name in NAMES[:4]))
    holds = views.hints("Scores", "Scores", views.Hint("Players", "Undo"), "Start")
    tall = boxes(body, hints=holds)
    low = boxes(body, warning="Not saving")
    assert (tall["Dev"].y - tall["Ann"].y, low["Dev"].y - low["Ann"].y) == (3 * 11, 3 * 8)
    assert is_in(TEXT, tall, "Ann") and is_in(BOLD, tall, "4")
    assert is_in(SMALL, low, "Ann") and is_in(SMALL, low, "4")
    assert is_in(BOLD, boxes(replace(body, rows=body.rows[:2])), "4")


def test_helpers_in_another_script_share_the_height_with_the_answerer():
    found = boxes(views.Roles("", "", "HAL", "दादी", "Om"), warning="Not saving")
    assert is_in(LARGE, found, "HAL") and found["Om checks"].y == 10 + 12 + 11 + 1


@pytest.mark.parametrize(("seconds", "height"), [(8, 37), (88, 37), (888, 26)])
def test_the_clock_s_digits_are_as_large_as_fit_and_light_up_when_it_is_urgent(seconds, height):
    body = views.TurnClock("", seconds, 900, "", 0, "")
    calm, urgent = (render(View(replace(body, is_urgent=each))).image for each in (False, True))
    _, top, _, bottom = calm.crop((0, 8, 64, 48)).getbbox()
    assert bottom - top == height and not calm.getpixel((0, 9))
    assert ImageChops.difference(calm, urgent).getbbox() == (0, 8, 64, 48)


@pytest.mark.parametrize(("warning", "line"), [("", 14), ("Not saving", 11)])
def test_a_fine_in_another_script_has_a_taller_line_unless_a_warning_needs_it(warning, line):
    def label(fine):
        return boxes(views.Counts("", 0, 1, 2, 3, fine), warning=warning)["passed"].y

    assert label("Om pays") - label("दादी pays") == line - 11


@pytest.mark.parametrize(("warning", "font"), [("", LARGE), ("Not saving", BOLD)])
def test_a_ranking_is_large_unless_a_warning_squeezes_it(warning, font):
    assert is_in(font, boxes(views.Ranking(ROWS[:4], 0), warning=warning), "Ann")


@pytest.mark.parametrize(
    ("count", "page", "thumb"), [(4, 0, []), (5, 0, span(0, 26)), (5, 3, span(28, 54))]
)
def test_only_a_ranking_of_several_pages_has_a_scroll_bar(count, page, thumb):
    rows = tuple(replace(row, total=None) for row in ROWS[:count])
    assert lit(render(View(views.Ranking(rows, page))), x=126) == thumb


def test_a_board_s_lettering_follows_the_room_that_its_rows_have():
    three, four, six = (boxes(views.Board("", ROWS[:count], 0, (), 0)) for count in (3, 4, 6))
    assert is_in(MEDIUM, three, "Ann") and is_in(BOLD, four, "Ann")
    assert is_in(TEXT, four, "3") and is_in(SMALL, six, "3")


@pytest.mark.parametrize(
    ("row", "has_two_columns"),
    [
        (Row(1, "Meera", 29), True),
        (Row(1, "Meera", -299), False),
        (Row(None, "Meera", None, note="to play"), False),
        (Row(None, "Om", None, note="out"), True),
        (Row(1, "Om", 29, extra=1), False),
    ],
)
def test_a_board_has_two_columns_only_if_every_row_stays_whole(row, has_two_columns):
    assert ("Eli" in boxes(views.Board("", (row, *ROWS[1:5]), 0, (), 0))) == has_two_columns


@pytest.mark.parametrize(("warning", "step"), [("", 15), ("Not saving", 11)])
def test_the_champions_have_their_title_and_close_up_over_a_warning(warning, step):
    rows = tuple((name, "1", "2", "3") for name in NAMES[:3])
    found = boxes(views.Columns(("Title", "A", "B", "C"), rows, 0, 1), warning=warning)
    assert found["Title"][:2] == (0, 0) and steps(found, NAMES[:3]) == [step] * 2


def test_the_cups_are_left_out_beside_a_long_name():
    bodies = (views.Celebration("", ("Meenakshi",), "", frame, ("",), 0) for frame in range(4))
    frames = [render(View(body)) for body in bodies]
    always_lit = reduce(ImageChops.logical_and, (frame.image for frame in frames))
    box = dict(frames[0].strings)["Meenakshi"]
    assert always_lit.crop((0, 0, 128, box.bottom)).getbbox() == box.edges


def test_the_confetti_is_small_evenly_spread_and_falls():
    def flakes(frame):
        image = render(View(views.Celebration("", ("",), "", frame, ("",), 0))).image
        return {(x, y) for x in range(128) for y in range(43) if image.getpixel((x, y))}

    frames = [flakes(frame) for frame in range(6)]
    for dots in frames:
        assert 200 < len(dots) < 260
        assert all(35 < sum(x // 32 == part for x, _ in dots) < 85 for part in range(4))
        assert all(45 < sum(y // 14 == part for _, y in dots) < 110 for part in range(3))

    def found_again(rows):
        return sum(len({(x, y + rows) for x, y in one} & later) for one, later in pairwise(frames))

    assert min(map(found_again, (1, 2, 3))) > 2 * max(map(found_again, (-3, -2, 6)))

import pytest

from ekbox.scoreboard.fonts import Names, shaped_line
from ekbox.scoreboard.value import Who


def seated(*names):
    return [Who(f"P{number}", name) for number, name in enumerate(names, 1)]


def glyphs(text):
    return [glyph.number for _, glyph in shaped_line(text).glyphs]


def test_a_vowel_sign_goes_before_its_consonant():
    assert glyphs("कि")[-1] == glyphs("क")[0]


def test_urdu_runs_from_the_right_but_its_numbers_do_not():
    assert glyphs("اد") == glyphs("د") + glyphs("ا")
    assert glyphs("اد…ر") == glyphs("ر") + glyphs("…") + glyphs("اد")
    assert glyphs("اد 12") == glyphs("12 ") + glyphs("اد")
    assert glyphs("اد ۱۲")[:2] == glyphs("۱") + glyphs("۲")
    assert glyphs("Ali اد") == glyphs("Ali ") + glyphs("اد")


def test_brackets_face_inwards():
    assert glyphs("ر (اد)") == glyphs("(") + glyphs("اد") + glyphs(") ") + glyphs("ر")


def test_a_missing_glyph_takes_no_room():
    assert glyphs("A🌟李B") == glyphs("AB")
    assert shaped_line("🌟").advance == 0


def test_what_cannot_be_drawn_is_left_out_of_the_name_and_the_badge():
    everyone = seated("🌟 Priya ❤️", "\U000f0001", "\u200f(Bo)")
    names = Names(everyone)
    assert [names.fitting(who, 10) for who in everyone[:2]] == ["Priya", "P2"]
    assert list(map(names.badge, everyone)) == ["Pr", "P2", "B"]


def test_a_champion_with_no_seat_and_nothing_to_draw_is_a_question_mark():
    assert Names([]).fitting(Who("", "🌟"), 10) == "?"


@pytest.mark.parametrize("form", ["Priya Sharma", "Priya S.", "Priya", "Pr…"])
def test_a_name_takes_the_best_form_that_fits(form):
    who, other = seated("Priya Sharma", "Ravi")
    assert Names([who, other]).fitting(who, shaped_line(form).width) == form


def test_with_no_safe_form_the_seat_s_label_is_shown():
    who, other = seated("Priya Sharma", "Priya Varma")
    assert Names([who, other]).fitting(who, shaped_line("P…").width) == "P1"


def test_seats_have_initials_that_are_nobody_else_s():
    everyone = seated("Asha", "Anil", "Mary Lou", "Tom", "Tony", "P6", "प्रिया जी", "Khan عائشہ")
    badges = list(map(Names(everyone).badge, everyone))
    assert badges == ["As", "An", "ML", "P4", "P5", "P6", "प्रि", "K"]


def test_initials_are_the_first_and_the_last():
    [who] = seated("Mary Lou Zane")
    assert Names([who]).badge(who) == "MZ"


def test_a_mark_that_the_shaper_raises_is_drawn_within_the_line_s_box():
    line = shaped_line("بُّ")
    assert any(glyph.y for _, glyph in line.glyphs)
    _, top, _, bottom = (mask := line.mask(100)).getbbox()
    assert (top, bottom) == pytest.approx((0, mask.height), abs=1)


def test_a_script_with_no_bold_font_is_thickened_to_match():
    def share_inked(text):
        mask = shaped_line(text).mask(100)
        return mask.point(lambda level: 255 * (level > 128)).histogram()[255] / mask.width / 100

    assert 0.7 < share_inked("කුමාර") / share_inked("Kumara") < 1.6


def test_every_digit_is_equally_wide_so_that_the_clock_stays_put():
    assert len({shaped_line(digit * 2).width for digit in "0123456789"}) == 1

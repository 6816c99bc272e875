"""Every built-in script, on both screens."""

import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ekbox.geometry import Rect
from ekbox.oled.canvas import Canvas
from ekbox.oled.fonts import TEXT
from ekbox.oled.shaped import hinted
from ekbox.scoreboard.fonts import Names, shaped_line
from ekbox.scoreboard.value import Who
from ekbox.text import FONTS
from ekbox.text.coverage import drawable, note_on, written
from ekbox.text.runs import runs
from ekbox.text.typeface import plain_typeface


@pytest.mark.parametrize(
    ("name", "on_oled", "on_tv"),
    [
        ("Ελένη", "NotoSans", "NotoSans"),
        ("Анастасия", "NotoSans", "NotoSans"),
        ("प्रियदर्शिनी", "NotoSansDevanagari", "Baloo2"),
        ("শ্রীময়ী", "NotoSansBengali", "BalooDa2"),
        ("ਗੁਰਪ੍ਰੀਤ", "NotoSansGurmukhi", "BalooPaaji2"),
        ("કૃષ્ણા", "NotoSansGujarati", "BalooBhai2"),
        ("ଶ୍ରୀକାନ୍ତ", "NotoSansOriya", "BalooBhaina2"),
        ("ஸ்ரீநிதி", "NotoSansTamil", "BalooThambi2"),
        ("లక్ష్మి", "NotoSansTelugu", "BalooTammudu2"),
        ("ಶ್ರೀನಿವಾಸ", "NotoSansKannada", "BalooTamma2"),
        ("നായർ", "NotoSansMalayalam", "BalooChettan2"),
        ("ශ්\u200dරියානි", "NotoSansSinhala", "NotoSansSinhala"),
        ("عائشہ", "NotoSansArabic", "BalooBhaijaan2"),
        ("ڄام", "NotoSansArabic", "NotoSansArabic"),
    ],
)
def test_both_screens_draw_it_with_bundled_fonts(name, on_oled, on_tv):
    assert drawable(name) == name and note_on(name) is None
    assert plain_typeface(name).file == FONTS / f"{on_oled}-Regular.ttf"
    (file,) = {typeface.file for typeface, _ in shaped_line(name).glyphs}
    assert (file.parent, file.name.split("-")[0]) == (FONTS, on_tv)


@pytest.mark.parametrize(
    ("joined", "apart"),
    [
        ("क्ष", "कष"),
        ("ক্ষ", "কষ"),
        ("ਪ੍ਰ", "ਪਰ"),
        ("ક્ષ", "કષ"),
        ("କ୍ଷ", "କଷ"),
        ("ஸ்ரீ", "ஸ்\u200cரீ"),
        ("క్ష", "కష"),
        ("ಕ್ಷ", "ಕಷ"),
        ("ക്ക", "കക"),
        ("ශ්\u200dර", "ශ්ර"),
        ("سس", "س\u200cس"),
    ],
)
def test_letters_join(joined, apart):
    assert shaped_line(joined).width < 0.92 * shaped_line(apart).width
    widths = [hinted(*runs(drawable(text)), 20).image.width for text in (joined, apart)]
    assert widths[0] < 0.92 * widths[1]


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Priya ❤️", "Priya"),
        ("🌟 Priya 👍🏽 Rao", "Priya Rao"),
        ("Priya👩\u200d👩\u200d👧", "Priya"),
        ("Priya 1️⃣", "Priya 1"),
        ("प्रिया🇮🇳", "प्रिया"),
        ("\u2068علی🌟\u2069", "\u2068علی\u2069"),
        ("\ufeffPri\u00adya\u200d\x07\ud83d", "Priya"),
        ("\u0301Bo \u0301", "Bo"),
        (":-)", ":-)"),
        ("🌟", "P1"),
        ("(❤️)", "P1"),
        ("\u200f\u200d", "P1"),
        ("\U000f0001", "P1"),
    ],
)
def test_what_cannot_be_drawn_is_left_out(name, shown):
    assert written(name, "P1", (name, "Ravi")) == shown


def test_names_that_differ_only_by_an_emoji_can_be_told_apart():
    names = ("Priya", "Priya ❤️", "priya 🌟")
    shown = [written(name, f"P{number}", names) for number, name in enumerate(names, 1)]
    assert shown == ["Priya", "Priya P2", "priya P3"]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Priya 🌟", "shown as Priya, because no font here has U+1F31F"),
        ("\U000f0001", "shown as the seat's label, because no font here has U+F0001"),
        ("\N{MAKASAR LETTER KA}", "needs the font Noto Sans Makasar"),
    ],
)
def test_the_note_says_what_is_shown_and_why(name, words):
    assert words in note_on(name)


def test_an_invisible_character_needs_no_note():
    assert note_on("Priya\u200b\u200e") is None


def test_a_table_of_plain_names_loads_no_shaping_library():
    code = """
import sys, ekbox.cli
from ekbox.geometry import Rect
from ekbox.oled.canvas import Canvas
from ekbox.oled.fonts import TEXT
canvas = Canvas((("Zoë Łukasz-Nguyễn", "P1"), ("Asha", "P2")))
canvas.text("✓ Zoë Łukasz-Nguyễn -3", Rect(0, 0, 60, 12), TEXT)
assert canvas.strings[0][0] == "✓ Zoë Ł. -3"
print(*sys.modules)
"""
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True)
    heavy = {b"uharfbuzz", b"freetype", b"bidi", b"pygame", b"ekbox.scoreboard.marks"}
    assert not heavy & set(result.stdout.split())


AWKWARD = st.text(
    "a .(1\t\u200d\u200e\u202e\u2067\u2069\u0301\ufe0f🌟李عل۱कि्", min_size=1, max_size=7
)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(AWKWARD.filter(str.strip))
def test_any_name_leaves_ink_on_both_screens(name):
    canvas = Canvas(((name, "P1"),))
    who = Who("P1", name)
    canvas.text(name, Rect(0, 0, 20, 14), TEXT)
    assert canvas.image.getbbox()
    for text in (Names([who]).fitting(who, 2), Names([who]).badge(who)):
        assert shaped_line(text).mask(20).getbbox()

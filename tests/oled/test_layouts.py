import runpy
from pathlib import Path

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops

from ekbox.oled.layouts import render
from ekbox.ui import views
from ekbox.ui.state import Screen
from tests.oled.looks import assert_tidy
from tests.oled.screens import every_screen

PICTURES = Path(__file__).parents[2] / "docs/pictures"
SOUTH_ASIAN = ["अमिताभ", "শ্রীময়ী", "ਗੁਰਪ੍ਰੀਤ", "કૃષ્ણા", "ஸ்ரீநிதி", "లక్ష్మి", "عائشہ خان"]
LONG = ["W" * 60, "Ṛṣī Émile Łukasz-Nguyễn", "प्रियदर्शिनी चट्टोपाध्याय शर्मा", "محمد عبد الرحمٰن صدیقی"]
GROUPS = {
    "short": ["Om", "Bo", "Zoë", "Dev", "Uma", "Anu", "Raj"],  # so nothing at all may be cut short
    "south asian": SOUTH_ASIAN,
    "long": [
        *LONG,
        "Mohammed Abdul Rahman",
        "Mohammed Abdul Rahim",
        "Venkatanarasimharajuvaripeta",
    ],
}
WARNINGS = ["", "MISREAD stuck · Not saving"]


def bodies(name):
    """With larger numbers than a test could play its way to."""
    standings = ((name, "-120"),) * 15
    rows = tuple(views.Row(rank, name, -120, 12 if rank == 1 else None) for rank in range(1, 16))
    waiting = (views.Row(1, name, -12, 12, "to play"), views.Row(None, name, None, note="out")) * 2
    champions = ((name, "1000", "10000", "+25"),) * 3
    items = ("Play again", "New game")
    return [
        views.Roles("Round 30 of 30", "121 to lead", name, name, name, standings),
        views.Roles("Round 30 of 30", "", name, name, name, standings, 4, ranks=(*range(1, 16),)),
        views.Roles("Round 9 of 9, 120 s", "21 to lead", name, name, name, standings),
        views.Roles("Round 30 of 30", "", name, name, name, standings, 0, "Flip the deck now"),
        views.Choices(
            "Finish the game?", ("No", "Yes"), 0, name, small_print=(f"{name} is out",) * 2
        ),
        views.TurnClock("PAUSED", 600, 600, name, -20, "Total -120", "121 to lead"),
        views.TurnClock("", 8, 60, name, 20, "Total -120", is_urgent=True),
        views.Ranking(waiting, 0),
        views.Board("The last game", rows, 0, (), 0),
        views.Columns(("Champions", "Won", "Played", "Best"), champions, 0, 5),
        views.Choices("Seats run to the right", (name,) * 3, 0, "", ("✓ 15",) * 3, "15 in"),
        views.Counts(f"Fix R30: {name}", -20, 22, 33, 10, f"{name} pays 10", "Total -120"),
        views.Ranking(rows, 0),
        views.Ranking(rows, 3),
        views.Board("After round 30", rows, 0, items, 1),
        views.Celebration(
            "Joint winners, -120 points", (name,), "Level in the extra turn too", 3, items, 0
        ),
        views.Choices("Players", (name,) * 20, 19, name),
        views.Message("Tied on -120 points", "Tie-break!", (name,), "15 tied"),
    ]


@pytest.mark.parametrize("warning", WARNINGS)
@pytest.mark.parametrize("name", ["P15", "Ægir Ġ", *SOUTH_ASIAN, *LONG])
def test_the_largest_numbers_fit(name, warning):
    for body in bodies(name):
        hints = views.hints("Got it", "Pass", "More", "OK")
        view = views.View(body, hints, warning=warning, stand_ins=((name, "P1"),))
        assert_tidy(render(view), view)


@pytest.mark.parametrize(
    "group",
    ["long", *(pytest.param(it, marks=pytest.mark.slow) for it in ("short", "south asian"))],
)
def test_on_no_screen_does_text_overlap_run_together_or_leave_the_panel(group):
    for view in {view for _, view in every_screen(GROUPS[group])}:
        for warning in WARNINGS:
            assert_tidy(render(warned := replace(view, warning=warning)), warned)


def test_no_screen_is_left_out_of_that():
    def names(kind):
        own = {kind.name} if hasattr(kind, "name") else set()
        return own.union(*map(names, kind.__subclasses__()))

    assert {name for name, _ in every_screen(GROUPS["short"])} == names(Screen)


def test_a_long_name_gives_way_to_the_score_beside_it():
    body = views.Counts("", 0, 0, 0, 2, f"{LONG[0]} pays 2")
    strings = render(views.View(body, stand_ins=((LONG[0], "P1"),))).strings
    assert strings[-1][0].endswith("W… pays 2")


@pytest.mark.parametrize("name", SOUTH_ASIAN)
def test_a_name_in_its_own_script_reaches_the_panel(make_host, name):
    host = make_host(f"names: [{name}]").individual()
    host.more("Players", "P1", "Rename", name)
    host.tap("misread", 2)
    assert name in host["text"]


def test_a_name_with_no_font_shows_as_its_seat(make_host):
    name = "\U000f0001"
    host = make_host(f"names: [{name}]").individual()
    host.more("Players", "P1", "Rename")
    assert "Name 1" in host["text"]
    host.tap("next")
    host.tap("misread", 2)
    assert (host["answerer"], "P1" in host["text"]) == (name, True)


@pytest.mark.slow
@pytest.mark.parametrize("pictures", ["oled_pictures", "scoreboards"])
def test_the_manual_s_pictures_are_not_stale(pictures):
    for name, picture in runpy.run_path(str(PICTURES / "draw.py"))[pictures]():
        with Image.open(PICTURES / name) as kept:
            levels = ImageChops.difference(kept.convert("L"), picture.convert("L")).histogram()
        # Another FreeType draws the edges of large letters a little differently.
        assert sum(levels[64:]) <= (54 if pictures == "oled_pictures" else 20), (
            f"{name} is stale: run make screens"
        )

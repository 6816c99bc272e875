"""The rules that make the picture readable from a sofa, in every phase and at every size."""

import fnmatch
from functools import cache
from itertools import combinations

import pytest
from msgspec.structs import replace

from ekbox.game.chase import Milestone
from ekbox.geometry import Area
from ekbox.scoreboard.fonts import shaped_line
from ekbox.scoreboard.marks import Slab, Text, painted
from ekbox.scoreboard.motion import Motion, Tile
from ekbox.scoreboard.palette import GREEN
from ekbox.scoreboard.picture import picture
from ekbox.scoreboard.scene import scene
from ekbox.scoreboard.value import Light, Phase
from tests.game.games import individual
from tests.scoreboard.tables import EVERY_TABLE, LONG_NAMES, board_of, boards, slow
from tests.scoreboard.test_derive import board as board_for

SIZES = [
    (1024, 768),
    (1920, 1080),
    *map(slow, [(1280, 720), (1280, 1024), (3440, 1440), (3840, 2160)]),
]
ANY_INK = [0] + [255] * 255
MOST_COLOURS = 1024  # behind one text; Pillow clears a table of this size for each count


def texts(marks):
    return [mark for mark in marks if isinstance(mark, Text)]


@cache
def frames(table, size):
    """(what it shows, board, marks) for every phase, and for what appears only in motion."""
    known = boards(table)
    shots = [(phase, board, {}) for phase, board in known.items()]
    shots.append(("caption", replace(known["winner"], caption="Saved in Pictures"), {}))
    shots.append(("glowing", known["running"], {"glowing": frozenset(Tile)}))
    shots += [(each, known["running"], {"banner": each, "sparks": 0.5}) for each in Milestone]
    shots += [("podium", known[won], {"finale": 5.5}) for won in ("winner", "tie_won", "shared")]
    shots.append(("podium", known["winner"], {"finale": 0}))
    return [
        (phase, board, scene(board, size, replace(Motion.at_rest(board), **moving)))
        for phase, board, moving in shots
    ]


@cache
def luminance(colour):
    """As WCAG 2 defines it."""
    shares = [level / 255 for level in colour]
    linear = [s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(one, other):
    dark, light = sorted((luminance(one), luminance(other)))
    return (light + 0.05) / (dark + 0.05)


def assert_contrast(marks, size, what):
    behind = painted([mark for mark in marks if not isinstance(mark, Text)], Area(0, 0, *size))
    for mark in texts(marks):
        patch = behind.crop(mark.area)
        solid = shaped_line(mark.text).mask(mark.size)
        patch.putalpha(solid.point(ANY_INK))
        grounds = {rgba[:3] for _, rgba in patch.getcolors(MOST_COLOURS) if rgba[3]}
        assert min(contrast(mark.colour, each) for each in grounds) >= 4.5, (what, mark)


def test_the_tables_reach_every_phase():
    assert {board.phase for board in boards("two").values()} == set(Phase)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("table", EVERY_TABLE)
def test_text_keeps_clear_of_the_overscan_and_of_other_text(table, size):
    width, height = size
    for phase, _, marks in frames(table, size):
        written = texts(marks)
        for mark in written:
            left, top, right, bottom = mark.area
            assert min(left, width - right) >= int(0.05 * width), (phase, mark)
            assert min(top, height - bottom) >= int(0.05 * height), (phase, mark)
        for one, other in combinations(written, 2):
            assert not one.area.meets(other.area), (phase, one, other)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("table", EVERY_TABLE)
def test_every_name_is_there_and_a_thirtieth_of_the_height(table, size):
    letters = shaped_line("hg").ascent + shaped_line("hg").descent
    for phase, board, marks in frames(table, size):
        names = [mark for mark in texts(marks) if mark.whole_name]
        for mark in names:
            assert max(mark.size * letters, mark.area.size[1]) >= size[1] / 30, (phase, mark)
        everyone = {who.name for side in board.sides for who in (side.who, *side.members)}
        everyone |= {who.name for who in board.ticked}
        everyone |= {who.name for team in board.teams for who in (team.who, *team.members)}
        if board.champions_page:
            everyone |= {row.who.name for row in board.champions_page.rows}
        assert phase == "podium" or everyone <= {mark.whole_name for mark in names}, phase


@pytest.mark.parametrize("table", ["two", slow("fifteen"), "teams"])
def test_text_stands_out_from_every_pixel_behind_it(table):
    size = (1024, 768)
    for phase, _, marks in frames(table, size):
        assert_contrast(marks, size, phase)


@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080)])
@pytest.mark.parametrize("table", [slow("five"), "fifteen", "teams"])
def test_a_shortened_name_stands_for_one_person(table, size):
    for phase, _, marks in frames(table, size):
        meanings = {}
        for mark in texts(marks):
            if mark.whole_name and "…" in mark.text:
                assert meanings.setdefault(mark.text, mark.whole_name) == mark.whole_name, phase
                fitting = fnmatch.filter(LONG_NAMES, mark.text.replace("…", "*"))
                assert set(fitting) <= {mark.whole_name}, (phase, mark)


@pytest.mark.parametrize(
    ("phase", "words"),
    [
        ("ready", {"Round 3 of 4", "Reads", "Checks", "Up next", "out", "yet to play"}),
        ("running", {"45", "+10 this turn", "Correct", "12", "Pass", "Misread", "−1"}),
        ("urgent", {"Hurry!"}),
        ("paused", {"Paused"}),
        ("time", {"TIME"}),
        ("photo", {"PHOTO", "FINISH"}),
        ("open_card", {"+10", "this turn", "2 cards with no verdict"}),
        ("review", {"+10", "13", "Read by"}),
        ("milestones", {"Personal best!", "Takes the lead!"}),
        ("first", {"Set the score to beat"}),
        ("extra", {"4 more to win"}),
        ("tiebreak", {"Tie-break!", "Tie"}),
        ("tie_won", {"wins the tie-break by 5 to 2", "+2", "+5"}),
        ("winner", {"wins with 35 points", "R4"}),
        ("shared", {"share the trophy with 15 points"}),
    ],
)
def test_words_say_what_the_colours_do(phase, words):
    assert words <= {mark.text for mark in texts(scene(boards("eight")[phase], (1920, 1080)))}


def test_unnamed_players_find_their_seats_running_to_the_right():
    marks = texts(scene(board_for(individual(players=15)), (1920, 1080)))
    seats = {mark.text: mark.area for mark in marks if not mark.whole_name}
    assert {f"P{number}" for number in range(1, 16)} <= set(seats)
    # P1 sits at the foot of the picture and faces up, so P1's right is ours.
    assert seats["P1"].top > seats["P3"].top and seats["P1"].left < seats["P3"].left


def test_it_dims_and_goes_dark():
    board = boards("two")["ready"]
    size = (1024, 768)
    brightest = {
        light: picture(replace(board, light=light), size).convert("L").getextrema()[1]
        for light in Light
    }
    assert brightest[Light.LIT] > 240 and 100 < brightest[Light.DIM] < 150
    assert brightest[Light.DARK] == 0


@pytest.mark.parametrize(("seconds", "lit"), [(30, 40), (60, 50), (120, 55)])
def test_the_ring_shows_the_share_of_this_turn_that_is_left(make_host, seconds, lit):
    host = make_host(f"turn_seconds: {seconds}").individual()
    host.tap("next")
    host.wait(host["remaining"] - seconds + 10.5)
    marks = scene(board_of(host), (1920, 1080))
    assert sum(isinstance(mark, Slab) and mark.colour == GREEN for mark in marks) == lit

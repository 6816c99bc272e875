"""How the whole picture is shared out, on a TV and in the export."""

from functools import reduce
from itertools import pairwise

import pytest
from msgspec.structs import replace

from ekbox.geometry import Area, Rect
from ekbox.scoreboard.marks import Slab, Sunburst, Text
from ekbox.scoreboard.palette import PANEL, YELLOW
from ekbox.scoreboard.poster import poster
from ekbox.scoreboard.scene import LivePicture
from ekbox.scoreboard.value import Scoreboard
from ekbox.ui.views import Phase
from tests.scoreboard.notes import around, margins, near, seen
from tests.scoreboard.tables import boards, slow


@pytest.mark.parametrize("size", [slow((1920, 1080)), (1440, 1080)])
@pytest.mark.parametrize("table", ["two", "eight", "teams"])
def test_every_phase_is_tidy_with_its_rays_behind_the_stage(table, size):
    for phase, board in boards(table).items():
        notes = seen(board, size)
        is_whole = board.lesson or not (board.sides or board.ticked or board.champions)
        share = (notes.focus[0] - notes.safe.x) / notes.safe.width
        assert share == pytest.approx(0.5) if is_whole else 0.2 < share < 0.26, phase
        assert 0.4 < notes.focus[1] / size[1] < 0.5


def test_the_standings_fill_what_the_stage_leaves_and_give_some_up_to_awards():
    def parts(board):
        notes = seen(board)
        beside = around(*(rect for rect, _ in notes.slabs if rect.centre[0] > 960))
        stage_right = 2 * notes.focus[0] - notes.safe.x
        assert beside.right == near(notes.safe.right) and 20 < beside.x - stage_right < 60
        return beside.width

    winner = boards("eight")["winner"]
    assert parts(winner) < parts(replace(winner, awards=())) == parts(boards("eight")["ready"])


@pytest.mark.parametrize(
    ("table", "phase", "has_race"),
    [
        ("eight", "winner", True),
        ("fifteen", "winner", False),
        ("eight", "shared", False),
        ("eight", "ready", False),
    ],
)
def test_the_final_standings_have_the_race_under_them_where_there_is_room(table, phase, has_race):
    notes = seen(boards(table)[phase])
    panels = [rect for rect in notes.panels(PANEL, YELLOW) if rect.x > notes.focus[0] * 1.7]
    assert (panels[-1].height > 300) == has_race
    if has_race:
        assert 5 < panels[-1].y - panels[-2].bottom < 20 and panels[-1].bottom == notes.safe.bottom


def test_a_caption_takes_its_line_from_the_foot_of_the_stage():
    notes = seen(replace(boards("two")["ready"], caption="Saved"))
    caption = notes["Saved"].room
    assert (caption.centre[0], caption.bottom) == near((notes.focus[0], notes.safe.bottom))
    assert 0 < caption.y - notes["Up next"].ground.rect.bottom < 20


@pytest.mark.parametrize(
    ("board", "words"),
    [
        (Scoreboard(Phase.NO_BOX), "Waiting for the box"),
        (Scoreboard(Phase.HOME), "Take your seats"),
        (Scoreboard(Phase.HOME, title="Hello"), "Hello"),
        (Scoreboard(Phase.CASUAL), "A Casual game keeps no score"),
    ],
)
def test_with_nothing_to_list_the_welcome_has_the_middle(board, words):
    notes = seen(board)
    assert notes.said() == ["Ek Second", words] and notes[words].room.centre[0] == near(960)


@pytest.mark.parametrize(("field", "word"), [("champions", "Champions"), ("last_game", "Asha")])
def test_the_champions_or_the_last_trophy_stand_beside_the_welcome(field, word):
    past = getattr(boards("two")["champions"], field)
    notes = seen(replace(Scoreboard(Phase.HOME), **{field: past}))
    assert notes["Ek Second"].room.right < notes[word].room.x


def test_the_podium_has_the_whole_picture():
    notes = seen(boards("eight")["winner"], finale=9)
    assert (
        notes["1st"].room.centre[0] == notes.focus[0] == near(960) and "Total" not in notes.said()
    )


def test_a_picture_is_drawn_whole_when_its_window_grows_or_shrinks():
    live = LivePicture()
    assert not list(live.patches((320, 180), 0))
    live.show(Scoreboard(Phase.HOME), 0)
    for size in ((320, 180), (480, 270), (320, 180)):
        areas = [area for area, _ in live.patches(size, 99)]
        assert reduce(Area.joined, areas) == (0, 0, *size)


def exported(board, size):
    """The texts by what they say, the panels from the top down, and where the rays meet."""

    def rect(mark):
        return Rect(*mark.area[:2], *mark.area.size)

    _, rays, *marks = poster(board, size)
    assert isinstance(rays, Sunburst)
    slabs = (mark for mark in marks if isinstance(mark, Slab) and mark.colour in (PANEL, YELLOW))
    panels = sorted(
        (rect(each) for each in slabs if each.area.size[0] > size[0] / 4), key=lambda r: r.y
    )
    return {mark.text: rect(mark) for mark in marks if isinstance(mark, Text)}, panels, rays.centre


@pytest.mark.parametrize("size", [(1080, 1920), (1080, 2700), (1600, 1780)])
def test_an_upright_export_is_one_centred_column(size):
    board = replace(boards("eight")["winner"], caption="Game 3")
    texts, panels, focus = exported(board, size)
    title = texts["Ek Second"]
    words = texts["wins with 35 points"]
    assert title.bottom < texts["Game 3"].y < focus[1] < words.y < panels[0].y
    assert all(upper.bottom < lower.y for upper, lower in pairwise(panels))
    assert len(panels) == 8 + len(board.awards) + 1  # the rows, the awards and the race
    left, above, right, below = margins(Rect(0, 0, *size), around(title, *panels))
    assert abs(left - right) <= 1 and focus[0] == near(size[0] / 2) and 0.02 < left / size[0] < 0.06
    assert (0 < above - below < title.height and (below == pytest.approx(left, abs=1))) or size[
        1
    ] == 2700


@pytest.mark.parametrize("size", [(1920, 1080), (1600, 1770)])
def test_a_wide_export_has_the_winner_and_the_awards_beside_the_standings_and_the_race(size):
    board = boards("eight")["winner"]
    _, panels, focus = exported(board, size)
    first, second = (
        [rect for rect in panels if (rect.x < focus[0]) == is_left] for is_left in (True, False)
    )
    assert (len(first), len(second)) == (len(board.awards), 8 + 1)
    one = around(*first)
    other = around(*second)
    gaps = (one.x, other.x - one.right, size[0] - other.right)
    assert max(gaps) - min(gaps) <= 1 and focus[0] == pytest.approx(one.centre[0], abs=1)


def test_a_tall_export_stretches_the_standings_and_the_race_but_not_the_awards():
    board = boards("two")["winner"]

    def shapes(height):
        _, panels, _ = exported(board, (1080, height))
        return [panel.height / panel.width for panel in (panels[0], panels[-2], panels[-1])]

    (row, award, race) = shapes(2300)
    (tall_row, tall_award, tall_race) = shapes(2700)
    assert (
        tall_row > 1.1 * row
        and tall_race > 1.1 * race
        and tall_award == pytest.approx(award, abs=0.002)
    )


def test_an_export_with_no_scores_has_no_room_for_a_winner_and_a_casual_one_has_the_welcome():
    texts, panels, _ = exported(boards("eight")["unplayed"], (1080, 1210))
    assert (
        0 < panels[0].y - texts["Game 12 · 25 Dec 2026 · Unfinished"].bottom < 2 * panels[0].height
    )
    texts, _, _ = exported(boards("eight")["casual_result"], (1080, 1920))
    assert list(texts) == ["Ek Second", "A Casual game keeps no score", "Game 12"]
    assert all(abs(each.centre[0] - 540) < 10 for each in texts.values())
    assert texts["A Casual game keeps no score"].bottom < texts["Game 12"].y

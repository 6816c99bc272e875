"""Between games: the welcome, the last result, the champions, and how to play."""

from itertools import pairwise
from math import dist

import pytest
from msgspec.structs import replace

from ekbox.game.table import Mode
from ekbox.geometry import Align, Rect
from ekbox.scoreboard import icons, lobby
from ekbox.scoreboard.palette import BUTTONS, CREAM, GREEN, NIGHT, PANEL, RAISED, RED, YELLOW
from ekbox.scoreboard.value import ChampionRow, LastGame, Lesson, Scoreboard, Who
from ekbox.ui.views import Phase
from tests.scoreboard.notes import alike, around, drawn, holds, margins, near

PLACE = Rect(300, 100, 945, 971)
WIDE = Rect(96, 54, 1728, 972)
CHAMPIONS = tuple(ChampionRow(Who("", f"Name {n}"), 40 - n, 70 + n) for n in range(20))
LAST_GAME = LastGame((Who("", "Ann"),), 31)


def history(place=PLACE, **fields):
    return drawn(lobby.draw_history, Scoreboard(Phase.HOME, **fields), place, place=place)


def lesson(mode):
    return drawn(lobby.draw_lesson, Lesson(mode, 60), WIDE, place=WIDE)


@pytest.mark.parametrize("place", [PLACE, WIDE])
def test_the_welcome_has_the_lid_s_four_buttons_in_a_row(place):
    notes = drawn(lobby.draw_welcome, place, "Welcome", place=place)
    centres, radii, colours = zip(*notes.discs, strict=True)
    assert colours == tuple(BUTTONS) and [icon.centre for icon in notes.icons] == list(centres)
    assert [icon[0] for icon in notes.icons] == [icons.TICK, icons.CROSS, icons.MISREAD, icons.PLAY]
    assert centres[0][0] + centres[3][0] == near(2 * place.centre[0])
    assert all(2 < dist(*pair) / radii[0] < 2.5 for pair in pairwise(centres))
    assert 0.4 < notes.icons[0].radius / radii[0] < 0.5
    title = notes["Ek Second"]
    words = notes["Welcome"]
    assert title.room.bottom < centres[0][1] - radii[0] < centres[0][1] + radii[0] < words.room.y
    assert around(title.room, words.room).centre == near(place.centre)
    assert title.size > 3 * words.size


@pytest.mark.parametrize("last_game", [None, LAST_GAME])
@pytest.mark.parametrize("height", [610, 700, 971])
def test_as_many_champions_as_fit_are_listed_in_even_rows(height, last_game):
    place = PLACE._replace(height=height)
    notes = history(place, champions=CHAMPIONS, last_game=last_game)
    rows = notes.panels(PANEL)
    assert [notes.said(row) for row in rows] == [
        [each.who.name, str(each.wins), str(each.games)] for each in CHAMPIONS[: len(rows)]
    ]
    gaps = [lower.y - upper.bottom for upper, lower in pairwise(rows)]
    assert alike(gaps) and alike(row.height for row in rows) and 0 < gaps[0] < 10
    left, above, right, below = margins(
        place, around(notes["Champions"].room, *notes.panels(PANEL, YELLOW))
    )
    assert (left, right, below) == (0, 0, near(above + gaps[0]))
    assert 0 <= 2 * above < rows[0].height + gaps[0]


def test_the_champions_headings_stand_over_their_columns():
    notes = history(champions=CHAMPIONS[:1])
    [row] = notes.panels(PANEL)
    title = notes["Champions"]
    for heading, cell in zip(("Champions", "Wins", "Games"), notes.on(row), strict=True):
        above = notes[heading].room
        assert (above.x, above.right, above.bottom) == near((cell.room.x, cell.room.right, row.y))
        assert notes[heading].align is cell.align
    name, wins, games = notes.on(row)
    assert alike(margins(row, around(name.room, games.room))[::2]) and name.align is Align.LEFT
    assert title.size > name.size == wins.size > games.size > notes["Wins"].size
    assert wins.colour == YELLOW


@pytest.mark.parametrize(("points", "words"), [(31, "with 31 points"), (1, "with 1 point")])
def test_the_last_trophy_is_a_card_with_a_cup_beside_the_winner(points, words):
    notes = history(last_game=replace(LAST_GAME, points=points))
    [card] = notes.panels(YELLOW)
    [cup] = notes.icons
    how = notes[f"Last trophy, won {words}"]
    name = notes["Ann"]
    assert (cup.outlines, cup.centre[1]) == (icons.TROPHY, near(card.centre[1]))
    assert (card.x, card.right) == (PLACE.x, PLACE.right) and abs(
        card.centre[1] - PLACE.centre[1]
    ) < 15
    assert cup.rect.right < how.room.x == name.room.x and how.room.bottom == near(name.room.y)
    _, above, right, below = margins(card, around(how.room, name.room))
    assert 5 < above == near(below) and 0 <= cup.rect.x - card.x - right < 5
    assert name.size > 2 * how.size and "Champions" not in notes.said()


def test_the_last_trophy_stands_clear_above_the_champions_and_shares_their_margins():
    notes = history(last_game=LAST_GAME, champions=CHAMPIONS[:2])
    assert 10 < notes["Champions"].room.y - notes.panels(YELLOW)[0].bottom < 40
    assert notes["Ann"].room.right == near(notes["Games"].room.right)


@pytest.mark.parametrize(("mode", "payer"), [(Mode.INDIVIDUAL, "reader"), (Mode.TEAM, "team")])
def test_the_lesson_has_a_tile_for_what_each_button_scores(mode, payer):
    notes = lesson(mode)
    tiles = [notes[cause].ground for cause in ("Right answer", "Pass", f"Misread: {payer} pays")]
    assert [tile.colour for tile in tiles] == [GREEN, YELLOW, RED]
    rects = [tile.rect for tile in tiles]
    assert margins(WIDE, around(*rects))[::2] == near((0, 0)) and alike(r.width for r in rects)
    looks = zip(("+1", "-1", "-1"), (icons.TICK, icons.CROSS, icons.MISREAD), strict=True)
    for rect, (points, outlines) in zip(rects, looks, strict=True):
        (cause, figure) = sorted(notes.on(rect), key=lambda each: each.size)
        [icon] = notes.icons_on(rect)
        assert (figure.text, icon.outlines) == (points, outlines)
        assert figure.room.bottom == near(cause.room.y)
        left, above, right, below = margins(rect, around(figure.room, cause.room))
        assert (left, above) == near((right, below)) and min(left, above) > 5


@pytest.mark.parametrize(
    ("mode", "aim"),
    [
        (Mode.INDIVIDUAL, "60 seconds a turn. The player with the most points wins."),
        (Mode.TEAM, "60 seconds a turn. The team with the most points wins."),
        (Mode.CASUAL, "No clock and no score. Take turns round to the right."),
    ],
)
def test_the_lesson_runs_from_its_title_through_the_table_to_its_aim(mode, aim):
    notes = lesson(mode)
    title = notes[f"How to play: {mode.label}"]
    [edge] = notes.panels(RAISED)
    [front] = notes.panels(PANEL)
    assert around(title.room, notes[aim].room) == near(WIDE) and title.size > notes[aim].size
    assert all(
        title.room.bottom < rect.y and rect.bottom < notes[aim].room.y for rect, _ in notes.slabs
    )
    left, above, right, below = margins(edge, front)
    assert (left, right, below) == near((0, 0, 0)) and 5 < above < 20
    share = 2 / 3 if mode is Mode.CASUAL else 1
    assert (edge.centre[0], edge.width) == near((WIDE.centre[0], share * WIDE.width))


@pytest.mark.parametrize("mode", Mode)
def test_each_person_sits_behind_their_part_with_the_card_the_tick_or_the_answer(mode):
    notes = lesson(mode)
    [table] = notes.panels(RAISED)
    heads = [disc for disc in notes.discs if disc.colour != NIGHT]
    for role, head in zip(lobby.ROLES[mode], heads, strict=True):
        x = head.centre[0]
        does = notes[role.does]
        detail = notes[role.detail]
        assert (does.room.centre[0], detail.room.centre[0], detail.room.y) == near(
            (x, x, does.room.bottom)
        )
        assert head.colour == does.colour == role.colour and does.size > detail.size
        own = [
            each
            for each in notes.slabs
            if abs(each.rect.centre[0] - x) < 200 and each.rect.y < table.y
        ]
        body = own[0].rect
        assert body.centre[0] == near(x) and 0 < body.y - (head.centre[1] + head.radius) < 15
        assert body.y < table.y < body.bottom < table.bottom  # its foot is hidden
        held = notes.icons_on(body._replace(height=table.y - body.y))
        expected = {"?": [icons.STAR], "Aha!": [], "": [icons.TICK]}[role.says]
        assert [(each.outlines, each.centre[0]) for each in held] == [
            (each, near(x)) for each in expected
        ]
        bubble, card = ([rect for rect, colour in own if colour == CREAM] + [None, None])[:2]
        assert (notes.said(bubble) if bubble else []) == role.says.split()
        if card:
            assert card.centre[0] == near(x) and holds(body, card) and table.y < card.bottom
            assert held[0].centre[1] == near((card.y + table.y) / 2)


def test_a_face_smiles_towards_its_speech_bubble():
    notes = lesson(Mode.CASUAL)
    head, mouth, left_eye, right_eye = notes.discs[:4]
    _, cover, bubble = (rect for rect, _ in notes.slabs[:3])
    for part in (mouth, left_eye, right_eye):
        assert dist(part.centre, head.centre) + part.radius < head.radius
    assert (
        left_eye.centre[1] == right_eye.centre[1] < mouth.centre[1]
        and left_eye[1:] == right_eye[1:]
    )
    assert (left_eye.centre[0] + right_eye.centre[0]) / 2 == cover.centre[0] == mouth.centre[0]
    upper_half = mouth.square.band(0, mouth.radius)
    *spare, below = margins(cover, upper_half)
    assert alike(spare) and spare[0] > 0 and below == 0
    assert mouth.centre[0] > head.centre[0] and bubble.x > head.centre[0] + head.radius
    (tip, *roots), _ = notes.polygons[0]
    assert all(holds(bubble, Rect(*root, 0, 0)) for root in roots)
    assert 0 < dist(tip, head.centre) - head.radius < 15
    assert alike(margins(bubble, notes["?"].room))

"""The standings: what each row or card says, and how they line up."""

from itertools import pairwise

import pytest

from ekbox.geometry import Align, Rect
from ekbox.scoreboard import icons
from ekbox.scoreboard.motion import Highlights, Motion
from ekbox.scoreboard.palette import (
    ALARM,
    CREAM,
    GREEN,
    MEDALS,
    MUTED,
    NIGHT,
    PANEL,
    RAISED,
    RED,
    TEAMS,
    YELLOW,
)
from ekbox.scoreboard.sketch import SMALLEST_NAME
from ekbox.scoreboard.standings import draw_standings, standings_height
from ekbox.scoreboard.value import Lineup, Who
from tests.scoreboard.notes import (
    Notes,
    alike,
    around,
    board_with,
    drawn,
    holds,
    margins,
    near,
    side,
)

PLACE = Rect(300, 100, 945, 971)
ROWS_OR_CARDS = pytest.mark.parametrize("count", [4, 7])


def filled(count, *sides, **fields):
    """These sides, and below them others with nothing that stands out."""
    rounds = len(sides[0].rounds) if sides else 1
    rest = (side(f"P{n}", n, *[-5] * rounds) for n in range(len(sides) + 1, count + 1))
    return board_with(*sides, *rest, **fields)


def standings(board, place=PLACE):
    motion = Motion.at_rest(board)
    return drawn(draw_standings, board, place, motion, place=place, everyone=board.everyone)


def row_of(notes, name):
    return notes[name].ground.rect


def answering(name):
    who = Who(name, name)
    return Lineup(name, who, who, None, None, (), 60)


def team(label, *rounds, present=2, out=0, rank=1):
    members = tuple(
        Who(f"{label}{n}", f"{label}{n}", n <= out, label) for n in range(1, present + out + 1)
    )
    return side(label, rank, *rounds, team=label, members=members)


@pytest.mark.parametrize("count", [2, 5, 6, 9, 15])
def test_rows_are_even_and_fill_the_width_and_are_centred_with_their_heading(count):
    board = filled(count, side("P1", 1, 3, 0, turns=1))
    notes = standings(board)
    rows = [row_of(notes, each.who.name) for each in board.sides]
    heading = notes["yet to play"]
    assert {(row.x, row.right) for row in rows} == {(PLACE.x, PLACE.right)}
    assert alike(row.height for row in rows)
    gaps = [lower.y - upper.bottom for upper, lower in pairwise(rows)]
    assert alike(gaps * 2) and 0 < gaps[0] < rows[0].height / 5
    _, above, _, below = margins(PLACE, around(heading.room, *rows))
    assert (heading.room.bottom, above) == (near(rows[0].y), near(below))
    assert alike(notes[each.who.name].size for each in board.sides)


@ROWS_OR_CARDS
def test_they_stretch_to_fill_their_place_up_to_twice_their_height(count):
    board = filled(count)

    def taken(height):
        notes = standings(board, PLACE._replace(height=height))
        return around(*notes.panels(PANEL)), row_of(notes, "P1").height, notes["P1"].size

    least = standings_height(board)
    (_, height, size) = taken(least)
    (_, tallest, largest) = taken(3000)
    assert taken(least + 101)[0].bottom == near(PLACE.y + least + 101)
    assert tallest == near(2 * height) and size < largest < 2 * size


def test_five_sides_have_cards_and_six_have_rows_under_headings():
    assert ["Total" in standings(filled(count)).said() for count in (5, 6)] == [False, True]


def test_each_row_s_points_stand_under_their_headings():
    notes = standings(filled(7, side("Ann", 1, 11, 12, 13), side("Bo", 2, 4, 5, 6)))
    assert notes.said(row_of(notes, "Ann")) == ["Ann", "11", "12", "13", "36"]
    for heading, points in (("R1", "11"), ("R2", "12"), ("R3", "13")):
        assert notes[heading].room.centre[0] == near(notes[points].room.centre[0])
    assert alike(notes[text].room.right for text in ("Total", "36", "15"))
    assert notes["Total"].align is notes["36"].align is Align.RIGHT
    assert notes["36"].size > notes["11"].size > notes["R1"].size
    assert (notes["36"].colour, notes["Ann"].colour, notes["11"].colour) == (YELLOW, CREAM, MUTED)
    crown = notes.icons[0]
    last = notes["36"].room
    left, _, right, _ = margins(row_of(notes, "Ann"), around(crown.rect, last))
    assert 10 < left < 25 and 10 < right < 25


@pytest.mark.parametrize(
    ("count", "rounds", "titles", "points"),
    [
        (7, 1, "", ""),
        (7, 2, "R1 R2", "1 2"),
        (7, 6, "R1 R2 R3 R4 R5 R6", "1 2 3 4 5 6"),
        (7, 7, "R1–2 R3 R4 R5 R6 R7", "3 3 4 5 6 7"),
        (2, 1, "", ""),
        (2, 4, "R1 R2 R3 R4", "1 2 3 4"),
        (2, 7, "R1–4 R5 R6 R7", "10 5 6 7"),
    ],
)
def test_the_oldest_rounds_share_a_cell_where_there_is_no_room(count, rounds, titles, points):
    notes = standings(filled(count, side("Ann", 1, *range(1, rounds + 1))))
    total = str(sum(range(rounds + 1)))
    cells = [text for text in notes.said(row_of(notes, "Ann")) if text.isdigit()]
    assert total in cells and [text for text in cells if text != total] == points.split()
    assert list(dict.fromkeys(text for text in notes.said() if text[0] == "R")) == titles.split()


def test_a_long_name_leaves_room_only_for_the_last_round():
    notes = standings(filled(7, side("W" * 16, 1, 4, 5, 6)))
    assert [text for text in notes.said() if text[0] == "R"] == ["R3"]


def test_rounds_give_way_to_the_tags_that_may_come():
    def rounds_shown(extra=None, **fields):
        leader = side("Venkataraman", 1, *[1] * 9, extra=extra)
        said = standings(filled(15, leader, **fields)).said()
        return sum(text[0] == "R" for text in said)

    turn = {"lineup": answering("P2")}
    shown = [rounds_shown(), rounds_shown(**turn), rounds_shown(0), rounds_shown(0, **turn)]
    assert shown == [5, 4, 4, 2]


@ROWS_OR_CARDS
def test_an_hourglass_marks_a_turn_to_come_beside_any_fine(count):
    due = side("Bo", 2, 5, 0, turns=1)
    fined = side("Cy", 3, 5, -2, turns=1)
    gone = side("Di", None, 7, 0, turns=1, is_out=True)
    notes = standings(filled(count, side("Ann", 1, 8, 0), due, fined, gone))
    glasses = {
        name: [each for each in notes.icons_on(row_of(notes, name)) if each[0] == icons.HOURGLASS]
        for name in ("Ann", "Bo", "Cy", "Di")
    }
    assert [len(each) for each in glasses.values()] == [0, 1, 1, 0]
    zeros = [notes.said(row_of(notes, name)).count("0") for name in glasses]
    assert zeros == [1, 0, 0, 0]
    [alone] = glasses["Bo"]
    [beside] = glasses["Cy"]
    fine = notes["-2"]
    assert alone.centre[0] == near(notes["0"].room.centre[0])
    assert fine.room.right < beside.centre[0] and beside.centre[1] == near(fine.room.centre[1])
    assert 0.4 < 2 * beside.radius / fine.asked < 0.8


@ROWS_OR_CARDS
def test_in_the_first_round_a_cell_shows_who_is_yet_to_play(count):
    notes = standings(filled(count, side("Ann", 1, 8), side("Bo", 2, 0, turns=0)))
    assert [text for text in notes.said(row_of(notes, "Bo")) if text != "R1"] == ["Bo"]
    [glass] = notes.icons_on(row_of(notes, "Bo"))
    key = notes.icons[-1]
    words = notes["yet to play"]
    assert glass.outlines == key.outlines == icons.HOURGLASS
    assert key.centre[1] == near(words.room.centre[1]) and 0 < words.rect.x - key.rect.right < 12


@ROWS_OR_CARDS
@pytest.mark.parametrize(
    ("totals", "ranks", "crowned"),
    [
        ((2, 1), (1, 2), ["Ann"]),
        ((1, 0), (1, 2), ["Ann"]),
        ((2, 2), (1, 1), []),
        ((0, -1), (1, 2), []),
    ],
)
def test_only_a_sole_leader_with_points_has_the_crown(count, totals, ranks, crowned):
    notes = standings(filled(count, *map(side, ("Ann", "Bo"), ranks, totals)))
    for name, rank in zip(("Ann", "Bo"), ranks, strict=True):
        found = [each.outlines for each in notes.icons_on(row_of(notes, name))]
        first = notes.said(row_of(notes, name))[0]
        assert (found, first) == (([icons.CROWN], name) if name in crowned else ([], str(rank)))


@ROWS_OR_CARDS
def test_an_arrow_beside_the_rank_shows_who_climbed_and_who_fell(count):
    moves = {"Ann": 0, "Bo": 1, "Cy": -1, "Di": 2}
    sides = (side(name, n, 9 - n, climbed=moves[name]) for n, name in enumerate(moves, 1))
    notes = standings(filled(count, *sides, lineup=answering("Di")))
    crown = notes.icons_on(row_of(notes, "Ann"))[0]
    for name, look in (
        ("Bo", (icons.UP, GREEN)),
        ("Cy", (icons.DOWN, RED)),
        ("Di", (icons.UP, NIGHT)),
    ):
        [arrow] = notes.icons_on(row_of(notes, name))
        rank = notes.on(row_of(notes, name))[0]
        assert (arrow.outlines, arrow.colour) == look and arrow.radius < crown.radius / 2
        assert rank.room.right < arrow.centre[0] and arrow.rect.right < notes[name].room.x
        assert (crown.centre[0], arrow.centre[1]) == near(rank.room.centre)


@ROWS_OR_CARDS
def test_at_the_finish_the_winner_has_the_trophy_and_the_next_two_have_medals(count):
    sides = [
        side(name, n, 20 - n, climbed=1) for n, name in enumerate(("Ann", "Bo", "Cy", "Di"), 1)
    ]
    notes = standings(filled(count, *sides, winners=(sides[0].who,)))
    [trophy] = notes.icons
    assert (trophy.outlines, trophy.colour) == (icons.TROPHY, NIGHT)
    assert notes["Ann"].ground.colour == YELLOW and holds(row_of(notes, "Ann"), trophy.rect)
    assert [notes[rank].ground.colour for rank in "234"] == [MEDALS[2], MEDALS[3], PANEL]
    medal = notes["2"].ground
    assert medal.centre == near(notes["2"].room.centre) and medal.centre[0] == trophy.centre[0]
    assert trophy.radius < medal.radius < row_of(notes, "Bo").height / 2


@ROWS_OR_CARDS
def test_whoever_is_out_is_faint_unless_they_keep_their_rank(count):
    ranked = side("Bo", 2, 7, is_out=True)
    unranked = side("Cy", None, 6, is_out=True)
    notes = standings(filled(count, side("Ann", 1, 8), ranked, unranked))
    assert notes.said(row_of(notes, "Bo")) == ["2", "Bo", "7"]
    assert notes.said(row_of(notes, "Cy")) == ["out", "Cy", "6"]
    assert {each.colour for each in notes.on(row_of(notes, "Cy"))} == {MUTED}
    assert (notes["Bo"].ground.colour, notes["Cy"].ground.colour) == (PANEL, NIGHT)
    assert notes["out"].asked < notes["2"].asked


@ROWS_OR_CARDS
def test_a_fine_before_anyone_s_own_turn_shows_as_a_total(count):
    notes = standings(filled(count, side("Ann", 1, 8), side("Bo", 2, -3, turns=0)))
    assert notes.said(row_of(notes, "Bo"))[-1] == "-3"


@pytest.mark.parametrize("count", [2, 15])
@pytest.mark.parametrize(
    ("extra", "owes", "points"), [(0, True, []), (-1, True, ["-1"]), (0, False, ["0"])]
)
def test_tags_for_a_tie_and_a_fine_stand_between_the_name_and_the_total(count, extra, owes, points):
    tied = side("Ann", 1, 8, extra=extra, owes_extra_turn=owes, fined=2)
    notes = standings(filled(count, tied, side("Bo", 1, 7), lineup=answering("Bo")))
    tie = notes["Tie"].ground
    fine = notes["-2"].ground
    name = notes["Ann"].room
    assert (tie.colour, fine.colour, notes.said(tie.rect)) == (CREAM, ALARM, ["Tie", *points])
    assert [each.outlines for each in notes.icons_on(tie.rect)] == [icons.HOURGLASS] * owes
    assert [each.outlines for each in notes.icons_on(fine.rect)] == [icons.MISREAD]
    assert ("yet to play" in notes.said()) == owes
    assert alike((fine.rect.x - name.right, tie.rect.x - fine.rect.right))
    assert alike(each.centre[1] for each in (tie.rect, fine.rect, name))
    assert fine.rect.height == tie.rect.height < name.height
    assert 1.5 < fine.rect.width / fine.rect.height < 2 < tie.rect.width / tie.rect.height < 3
    assert SMALLEST_NAME < tie.rect.height < notes["Ann"].asked * 1.1
    assert notes["Tie"].size < notes["-2"].size


@pytest.mark.parametrize(("count", "more"), [(15, []), (16, ["1 more"]), (19, ["4 more"])])
def test_a_table_that_has_overflowed_counts_those_whom_it_leaves_out(count, more):
    notes = standings(filled(count, has_fines=True))
    heading = PLACE._replace(height=row_of(notes, "P1").y - PLACE.y)
    assert notes.said(heading) == ["misreads deducted", *more, "Total"]
    assert len(notes.panels(PANEL)) == 15 and "P15" in notes.said() and "P16" not in notes.said()
    for text in more:
        assert 15 < notes[text].rect.x - notes["misreads deducted"].rect.right < 35


@ROWS_OR_CARDS
@pytest.mark.parametrize(("up", "in_front"), [("P3", "P1"), ("P2", "P2")])
def test_rows_slide_past_each_other_with_the_answerer_or_the_higher_in_front(count, up, in_front):
    board = filled(count, lineup=answering(up))
    order = Highlights.of(board).order
    at_rest = standings(board)
    motion = Motion(Highlights.of(board), (order[1], order[0], *order[2:]), slid=0.25)
    draw_standings(notes := Notes(), board, PLACE, motion)
    first, second = (at_rest[name].room.y for name in ("P1", "P2"))
    assert notes["P1"].room.y == near(0.75 * second + 0.25 * first)
    assert notes["P2"].room.y == near(0.25 * second + 0.75 * first)
    assert [text for text in notes.said() if text in ("P1", "P2")][-1] == in_front


@pytest.mark.parametrize(
    ("totals", "up", "shares"),
    [
        ((14, 4), "Ann", (14 / 14, 4 / 14)),
        ((7, 4), "Ann", (7 / 10, 4 / 10)),
        ((14, 4), "Bo", (14 / 20, 4 / 20)),
        ((3, -9), "Ann", (3 / 6,)),
        ((1, 0), "Bo", (1 / 7,)),
    ],
)
def test_a_card_s_bar_is_its_share_of_a_track_that_ends_beyond_the_best_rival(totals, up, shares):
    notes = standings(board_with(*map(side, ("Ann", "Bo"), (1, 2), totals), lineup=answering(up)))
    tracks = notes.panels(CREAM, RAISED)
    bars = [
        rect for rect, _ in notes.slabs if rect.height == tracks[0].height and rect not in tracks
    ]
    full = [track for track in tracks if [rect for rect, _ in notes.slabs].count(track) == 2]
    bars = sorted(bars + full, key=lambda bar: bar.y)
    assert [bar.width / tracks[0].width for bar in bars] == pytest.approx(shares)
    assert all(bar[:2] == track[:2] for bar, track in zip(bars, tracks, strict=False))


def test_a_card_has_its_name_over_its_bar_its_people_and_its_rounds_within_even_margins():
    notes = standings(board_with(team("A", 7, 8, 9, 6), team("B", 1, 2, 3, 4, rank=2)))
    card = row_of(notes, "A")
    track, *chips = (rect for rect in notes.panels(RAISED) if holds(card, rect))
    assert [notes.said(chip) for chip in chips] == [
        ["R1", "7"],
        ["R2", "8"],
        ["R3", "9"],
        ["R4", "6"],
    ]
    assert alike(chip.width for chip in chips)
    assert alike(right.x - left.right for left, right in pairwise(chips))
    left, _, right, below = margins(card, around(track, *chips))
    assert (
        10 < left == near(right) and left == near(margins(card, around(*chips))[2]) and below > 10
    )
    name = notes["A"]
    total = notes["30"]
    person = notes["A1"]
    assert (total.room.right, total.align) == (near(track.right), Align.RIGHT)
    assert name.room.bottom == near(track.y) and track.bottom < person.room.y
    assert person.room.bottom < chips[0].y and total.size > name.size > person.size
    assert (name.colour, total.colour, person.colour) == (TEAMS["A"], TEAMS["A"], CREAM)
    title, points = notes.on(chips[0])
    assert title.room.centre[1] == near(points.room.centre[1]) and title.room.x > chips[0].x
    assert title.size < points.size and title.room.width < points.room.width


def test_a_card_with_fewer_rounds_has_chips_of_the_same_size_and_none_that_is_empty():
    gone = side("Bo", None, 5, 0, turns=1, is_out=True)
    notes, full = (
        standings(filled(2, side("Ann", 1, *rounds), *rest))
        for rounds, rest in (((8, 9), [gone]), ((8, 9, 7, 6), []))
    )
    assert notes["8"].ground == full["8"].ground
    assert [text for text in notes.said(row_of(notes, "Bo")) if text[0] == "R"] == ["R1"]


def test_the_answerer_s_card_is_lit_in_its_own_colour():
    board = board_with(team("A", 7, 8), team("B", 1, 2, rank=2), lineup=answering("A"))
    notes = standings(board)
    assert (notes["A"].ground.colour, notes["7"].ground.colour) == (TEAMS["A"], CREAM)
    assert {each.colour for each in notes.on(row_of(notes, "A"))} == {NIGHT}


@pytest.mark.parametrize(
    ("present", "out", "shown"),
    [
        (2, 0, "A1 A2"),
        (3, 0, "A1 A2 A3"),
        (2, 3, "A4 A5 A1 A2"),
        (3, 2, "A3 A4 A5 A1"),
        (5, 0, "A1 A2 A3 A4 A5"),
    ],
)
def test_a_team_s_people_are_in_two_columns_with_those_who_are_out_last(present, out, shown):
    board = board_with(team("A", 7, present=present, out=out), team("B", 1, rank=2))
    notes = standings(board, PLACE._replace(height=standings_height(board)))
    card = row_of(notes, "A")
    people = [each for each in notes.written if each.text[0] == "A" and each.text != "A"]
    assert [each.text for each in people] == shown.split()
    rooms = [each.room for each in people]
    tags = [e for e in notes.written if e.text == "out"]
    assert [room.right < card.centre[0] for room in rooms] == [True, False, True, False, True][
        : len(rooms)
    ]
    assert alike(room.height for room in (*rooms, notes["B1"].room))
    assert [room.y - rooms[0].y for room in rooms] == near(
        [n // 2 * rooms[0].height for n in range(len(rooms))]
    )
    assert alike(margins(card, around(*rooms))[::2]) and 0 < card.bottom - rooms[-1].bottom < 20
    for tag, person in zip(tags, people[present:], strict=True):
        assert tag.room.y == person.room.y and 0 < person.room.x - tag.rect.right < 20
    assert [each.colour for each in people] == [CREAM] * present + [MUTED] * len(tags)
    assert all(SMALLEST_NAME < each.asked < notes["A"].asked for each in people)


def test_before_the_first_turn_a_card_is_only_its_name():
    board = board_with(*(side(name, None, 0, turns=0) for name in ("Ann", "Bo")))
    notes = standings(board, PLACE._replace(height=standings_height(board)))
    assert (notes.said(), notes.icons, len(notes.slabs)) == (["Bo", "Ann"], [], 2)
    left, above, right, below = margins(row_of(notes, "Ann"), notes["Ann"].room)
    assert left == near(right) and 0 < above < below < left


@pytest.mark.parametrize(("width", "zoom"), [(560, 1), (700, 1.25), (1400, 1.7)])
def test_a_card_s_lettering_grows_only_as_far_as_its_width_allows(width, zoom):
    board = filled(2, side("Ann", 1, 8, 9), side("Bo", 2, 3, 4))
    least = standings(board, PLACE._replace(height=standings_height(board)))
    notes = standings(board, PLACE._replace(width=width))
    for text in ("Ann", "17", "2", "8"):
        assert notes[text].asked == near(zoom * least[text].asked)
    assert notes["17"].room.width == near(zoom * least["17"].room.width)
    assert notes["8"].ground.rect.height == near(zoom * least["8"].ground.rect.height)
    assert notes["Ann"].room.x - notes["2"].room.x == pytest.approx(
        zoom * (least["Ann"].room.x - least["2"].room.x), abs=5
    )


def test_a_row_s_lettering_grows_a_little_with_its_height():
    leaders = side("Ann", 1, 28, 29), side("Bo", 2, 23, 24)
    tight, roomy = (standings(filled(count, *leaders)) for count in (15, 6))
    for text in ("57", "2", "28"):
        assert roomy[text].asked == near(1.2 * tight[text].asked)
        assert 1.15 < roomy[text].room.width / tight[text].room.width < 1.3
    assert SMALLEST_NAME < tight["Ann"].asked < row_of(tight, "Ann").height < roomy["Ann"].asked

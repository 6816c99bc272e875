"""From the seats being ticked to the end of a turn: the circle, the lots and the clock."""

from itertools import pairwise
from math import atan2, dist, tau

import pytest
from msgspec.structs import replace

from ekbox.game.chase import Milestone, Stake
from ekbox.game.deck import Deck
from ekbox.geometry import Rect
from ekbox.scoreboard import icons, turn
from ekbox.scoreboard.motion import Motion, Tile
from ekbox.scoreboard.palette import (
    ALARM,
    BLUE,
    CREAM,
    GREEN,
    MUTED,
    NIGHT,
    PANEL,
    RAISED,
    RED,
    TEAMS,
    YELLOW,
)
from ekbox.scoreboard.value import Lineup, Lots, Scoreboard, TurnInPlay, Who
from ekbox.ui.views import Phase
from tests.scoreboard.notes import alike, around, drawn, holds, margins, near

PLACE = Rect(300, 100, 743, 971)
ANN, BO, CY, DI, ED = CIRCLE = tuple(
    Who(f"P{n}", name) for n, name in enumerate(("Ann", "Bo", "Cy", "Di", "Ed"), 1)
)
LINEUP = Lineup("P1", ANN, ED, DI, BO, CIRCLE, 60)
PLAY = TurnInPlay(seconds_left=45, correct=7, passed=2, misread=1, points=5, countdown=3)


def playing(phase=Phase.RUNNING, lineup=LINEUP, play=PLAY, **moving):
    board = Scoreboard(phase, title="Round 2", lineup=lineup, play=play)
    motion = replace(Motion.at_rest(board), **moving)
    return drawn(turn.draw_turn, board, PLACE, motion, place=PLACE, everyone=CIRCLE)


def ready(lineup=LINEUP, phase=Phase.READY, **fields):
    board = Scoreboard(phase, title="Round 2", lineup=lineup, **fields)
    return drawn(turn.draw_ready, board, PLACE, place=PLACE, everyone=lineup.circle)


def face_of(notes):
    face = max(notes.discs, key=lambda disc: disc.radius)
    return face, sorted(notes.on(face.square), key=lambda each: each.room.y)


@pytest.mark.parametrize(
    ("phase", "play", "words", "ground", "ink", "bulbs"),
    [
        (Phase.RUNNING, {}, "Round 2|45|+5 this turn", PANEL, CREAM, GREEN),
        (Phase.RUNNING, {"is_urgent": True}, "Hurry!|45|+5 this turn", ALARM, CREAM, RED),
        (Phase.PAUSED, {"is_urgent": True}, "Paused|45|+5 this turn", PANEL, MUTED, BLUE),
        (Phase.COUNTDOWN, {}, "Get ready|3|+5 this turn", PANEL, BLUE, BLUE),
        (Phase.TIME_UP, {}, "TIME|+5 this turn", CREAM, ALARM, BLUE),
        (
            Phase.TIME_UP,
            {"is_photo_finish": True},
            "PHOTO|FINISH|Was it in time?",
            CREAM,
            ALARM,
            BLUE,
        ),
        (Phase.REVIEW, {}, "Round 2|+5|this turn", PANEL, YELLOW, BLUE),
    ],
)
def test_the_clock_s_face_says_where_the_turn_stands(phase, play, words, ground, ink, bulbs):
    notes = playing(phase, play=replace(PLAY, **play))
    face, lines = face_of(notes)
    assert [each.text for each in lines] == words.split("|")
    assert (face.colour, lines[-2].colour) == (ground, ink)
    assert [bulb.colour for bulb in notes.discs[:60]] == [bulbs] * 45 + [RAISED] * 15
    assert alike((PLACE.centre[0], face.centre[0], *(each.room.centre[0] for each in lines)))
    assert lines[-2].size > 2 * lines[-1].size > face.radius / 4
    assert holds(face, lines[-1].ground.rect) and lines[-1].ground.colour == NIGHT
    assert all(holds(face, each.room) for each in lines)


@pytest.mark.parametrize(("decides", "caption"), [(False, "Round 2"), (True, "Last turn!")])
def test_a_turn_runs_from_the_name_through_the_clock_and_the_stake_to_the_counts(decides, caption):
    notes = playing(lineup=replace(LINEUP, stake=Stake(-2, decides)))
    stake = notes[f"3 more to {'win' if decides else 'lead'}"]
    ring = around(*(disc.square for disc in notes.discs[:61]))
    tiles = [notes[title].ground.rect for title in ("Correct", "Pass", "Misread")]
    credit = around(notes["Read by"].room, notes["Ed"].room)
    parts = [notes["Ann"].room, ring, stake.ground.rect, around(*tiles), credit]
    gaps = [lower.y - upper.bottom for upper, lower in pairwise(parts)]
    assert all(0 < gap < 20 for gap in gaps) and around(*parts) == near(PLACE)
    assert alike((gaps[-1], *(right.x - left.right for left, right in pairwise(tiles))))
    assert face_of(notes)[1][0].text == caption and stake.room.centre == near(
        stake.ground.rect.centre
    )


@pytest.mark.parametrize("glowing", Tile)
def test_each_count_has_its_button_s_symbol_and_colour_and_glows_alone(glowing):
    notes = playing(glowing=frozenset({glowing}))
    looks = [
        ("Correct", "7", icons.TICK, GREEN),
        ("Pass", "2", icons.CROSS, YELLOW),
        ("Misread", "1", icons.MISREAD, RED),
    ]
    for tile, (title, count, outlines, colour) in zip(Tile, looks, strict=True):
        (rect, ground) = notes[title].ground
        figure = notes[count]
        [icon] = notes.icons_on(rect)
        inks = (ground, icon.colour, notes[title].colour, figure.colour)
        assert inks == (
            (colour, NIGHT, NIGHT, NIGHT) if tile is glowing else (PANEL, colour, colour, CREAM)
        )
        assert icon.outlines == outlines and figure.ground.rect == rect
        assert icon.centre[0] < rect.centre[0] < figure.rect.centre[0]
        assert (
            icon.centre[1] == near(figure.room.centre[1]) and figure.size > 1.5 * notes[title].size
        )
        assert around(figure.room, notes[title].room).centre == near(rect.centre)


@pytest.mark.parametrize(
    ("stake", "words", "ground", "ink"),
    [
        (None, "Set the score to beat", RAISED, CREAM),
        (Stake(0, False), "1 more to lead", RAISED, CREAM),
        (Stake(-1, True), "2 more to win", ALARM, CREAM),
        (Stake(1, True), "Winning by 1", GREEN, NIGHT),
        (Stake(2, False), "Leads by 2", GREEN, NIGHT),
    ],
)
def test_the_stake_is_red_where_it_decides_and_green_once_it_is_met(stake, words, ground, ink):
    lineup = replace(LINEUP, stake=stake, sets_target=stake is None)
    for notes in (playing(lineup=lineup), ready(lineup)):
        line = notes[words]
        assert (line.ground.colour, line.colour) == (ground, ink)
        assert (line.asked > 0.75 * line.ground.rect.height) == bool(stake)
        assert line.size / line.ground.rect.height > 0.5


def test_with_nothing_at_stake_the_table_takes_the_room():
    assert not playing().panels(RAISED) and not ready().panels(RAISED)
    assert face_of(ready())[0].radius > face_of(ready(replace(LINEUP, sets_target=True)))[0].radius


@pytest.mark.parametrize(
    ("milestone", "words", "outlines", "colour"),
    [
        (Milestone.PERSONAL_BEST, "Personal best!", icons.STAR, BLUE),
        (Milestone.LEAD, "Takes the lead!", icons.CROWN, YELLOW),
        (Milestone.RECORD, "New record!", icons.BOLT, RED),
    ],
)
def test_a_milestone_covers_the_counts_and_then_stays_under_them(
    milestone, words, outlines, colour
):
    large = playing(banner=milestone)
    small = playing(play=replace(PLAY, milestones=(milestone,)))
    for notes in (large, small):
        rect, ground = notes[words].ground
        assert (ground, [each.outlines for each in notes.icons_on(rect)]) == (colour, [outlines])
    counts = small["Correct"].ground.rect
    assert large[words].ground.rect == near(around(counts, small[words].ground.rect))
    assert "Correct" not in large.said() and "Read by" not in small.said()


def test_open_cards_come_before_the_milestones():
    said = playing(play=replace(PLAY, milestones=(Milestone.LEAD,), open_cards="2 open")).said()
    assert "2 open" in said and "Takes the lead!" not in said


@pytest.mark.parametrize(
    ("phase", "verb"), [(Phase.READY, "answers for 60 s"), (Phase.CASUAL, "answers")]
)
def test_the_answerer_s_name_is_on_the_table_and_their_seat_is_ringed(phase, verb):
    notes = ready(phase=phase)
    name = notes["Ann"]
    top = notes["Ann"].ground
    assert notes[verb].ground == top and name.room.bottom == near(notes[verb].room.y)
    assert around(name.room, notes[verb].room).centre == near(top.centre)
    assert name.size > 2 * notes[verb].size and name.room.width > 1.2 * top.radius
    seat = notes["A"].ground
    ring, gap, _ = (disc for disc in notes.discs if disc.centre == seat.centre)
    assert ring.radius > gap.radius > seat.radius > ring.radius * 0.7
    assert (ring.colour, gap.colour, seat.colour, name.colour) == (YELLOW, NIGHT, YELLOW, YELLOW)
    assert (notes["C"].ground.colour, notes["C"].colour, notes["A"].colour) == (
        RAISED,
        CREAM,
        NIGHT,
    )
    assert all(
        dist(top.centre, (x, y)) < top.radius for x in name.room.edges[::2] for y in [name.room.y]
    )


def test_each_duty_has_a_row_with_the_same_seat_as_in_the_circle():
    notes = ready()
    rows = notes.panels(PANEL)
    assert [notes.said(row) for row in rows] == [
        ["E", "Reads", "Ed"],
        ["D", "Checks", "Di"],
        ["B", "Up next", "Bo"],
    ]
    gaps = [lower.y - upper.bottom for upper, lower in pairwise(rows)]
    assert alike((*gaps, PLACE.bottom - rows[-1].bottom)) and 0 < gaps[0] < 10
    for row, colour in zip(rows, (BLUE, GREEN, CREAM), strict=True):
        badge, title, name = notes.on(row)
        seats = [each.ground for each in notes.written if each.text == badge.text]
        assert [title.colour, *(seat.colour for seat in seats)] == [colour] * 3
        left, above, _, below = margins(row, badge.ground.square)
        assert alike((left, above, below)) and 0 < left < 8
        assert title.size == title.asked < name.size and 10 < row.right - name.room.right < 40


def test_someone_with_two_duties_has_the_first_one_s_colour_and_a_team_keeps_its_own():
    two = ready(Lineup("P1", ANN, BO, None, BO, (ANN, BO), 60))
    assert [each.ground.colour for each in two.written if each.text == "B"] == [BLUE, CREAM, BLUE]
    assert "Checks" not in two.said()
    ann, bo, cy = (replace(who, team=team) for who, team in zip(CIRCLE, "AAB", strict=False))
    teams = ready(Lineup("A", ann, bo, cy, None, (ann, bo, cy), 60))
    inks = [teams[text].colour for text in ("Ann", "Reads", "Bo", "Checks", "Cy")]
    assert inks == [TEAMS[team] for team in "AAABB"]


@pytest.mark.parametrize(("used", "share"), [(80, 0.2), (99, 0.014), (190, 0.1), (200, None)])
def test_a_deck_that_runs_low_has_a_bar_for_what_is_left(used, share):
    notes = ready(deck=Deck(100, used))
    [track] = notes.panels(RAISED)
    bars = notes.panels(BLUE)
    assert [(bar[:2], bar.width / track.width) for bar in bars] == [
        (track[:2], pytest.approx(share, abs=0.001))
    ] * bool(share)
    assert (track.centre[0], track.bottom) == near((PLACE.centre[0], PLACE.bottom))
    assert notes.panels(PANEL)[-1].bottom < notes.written[1].room.y < track.y
    assert not ready(deck=Deck(100, 10)).panels(RAISED)


@pytest.mark.parametrize("count", [2, 5, 15])
def test_the_seats_run_evenly_anticlockwise_from_the_foot_of_the_table(count):
    people = [Who(str(n), f"Name {n}") for n in range(1, count + 1)]
    beside = PLACE._replace(x=1210, width=600)
    notes = drawn(
        turn.draw_ticked, people, PLACE, beside, place=around(PLACE, beside), everyone=people
    )
    (centre, rim, _), (_, top, _), *discs = notes.discs[:-count]
    (ringed, ring, _) = discs.pop(-3)
    _ = discs.pop(-2)
    for number, ((x, y), radius, _) in enumerate(discs):
        assert dist(centre, (x, y)) == pytest.approx((rim + top) / 2)
        angle = round(atan2(x - centre[0], y - centre[1]), 9) % tau
        assert angle == pytest.approx(tau * number / count)
        assert radius < ring and dist(discs[number - 1][0], (x, y)) > radius + ring
    assert (ringed, centre[0], rim > top) == (discs[-1][0], PLACE.centre[0], True)
    assert (rim + top) / 2 + ring == near(PLACE.width / 2)
    assert centre[1] == near(
        (notes["Who is playing?"].room.bottom + notes["Seats run to the right"].room.y) / 2
    )
    [on_table] = [each for each in notes.written if each.ground and each.ground[1] == top]
    assert (on_table.text, on_table.room.centre) == (people[-1].name, near(centre))

    rows = notes.panels(PANEL)
    gaps = [lower.y - upper.bottom for upper, lower in pairwise(rows)]
    assert around(*rows).centre[1] + gaps[0] / 2 == near(beside.centre[1])
    for who, row, seat in zip(people, rows, notes.discs[-count:], strict=True):
        left, above, _, below = margins(row, seat.square)
        assert alike((left, above, below, *gaps)) and left > 0
        badge, name = notes.on(row)
        assert (name.text, seat.colour) == (who.name, YELLOW if who == people[-1] else CREAM)
        assert badge.room.centre == near(seat.centre) and 0.8 < badge.asked / seat.radius < 1.2
        assert holds(seat, badge.room) and 0.5 < name.size / row.height < 0.85
    assert [disc.colour for disc in discs] == [seat.colour for seat in notes.discs[-count:]]


def test_seats_are_larger_at_a_smaller_table_up_to_a_limit():
    def seat(count, width):
        people = [Who(str(n), str(n)) for n in range(count)]
        place = PLACE._replace(width=width)
        beside = PLACE._replace(x=1210)
        return (
            drawn(turn.draw_ticked, people, place, beside, place=around(place, beside))
            .discs[2]
            .radius
        )

    assert seat(15, 500) < seat(8, 500) < seat(3, 500) < 1.5 * seat(15, 500)
    assert seat(3, 800) == seat(8, 800)


@pytest.mark.parametrize(
    ("lots", "lit", "words"),
    [(Lots(0.25, None), 15, ["?", "Who starts?"]), (Lots(1, BO), 60, ["Bo", "starts!"])],
)
@pytest.mark.parametrize("width", [600, 743])
def test_the_lots_fill_a_ring_and_name_the_starter_only_at_the_end(lots, lit, words, width):
    place = PLACE._replace(width=width)
    notes = drawn(turn.draw_lots, lots, place, place=place)
    face, lines = face_of(notes)
    assert sum(disc.colour == YELLOW for disc in notes.discs) == lit
    assert [each.text for each in lines] == words and lines[0].size > 2 * lines[1].size
    assert around(*(each.room for each in lines)).centre == near(face.centre)
    assert face.centre == near(
        (place.centre[0], (notes["Drawing lots"].room.bottom + place.bottom) / 2)
    )
    assert all(holds(face, each.room) for each in lines) and face.radius > 0.38 * width

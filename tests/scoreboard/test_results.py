"""The end of a round, the tie-break, the podium, and the winner with the awards."""

from itertools import pairwise

import pytest
from msgspec.structs import replace

from ekbox.game.awards import Feat
from ekbox.geometry import Align, Rect
from ekbox.scoreboard import icons, results
from ekbox.scoreboard.fonts import Names
from ekbox.scoreboard.motion import RISE_SECONDS, revealed_at
from ekbox.scoreboard.palette import MEDALS, MUTED, NIGHT, PANEL, RAISED, RED, TEAMS, YELLOW
from ekbox.scoreboard.value import AwardCard, BestTurn, Who
from ekbox.scoreboard.widgets import NAME_LINE
from ekbox.ui.views import Phase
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

PLACE = Rect(300, 100, 811, 971)
WIDE = Rect(96, 54, 1728, 972)
ANN = side("Ann", 1, 9)
BO = side("Bo", 2, 7)
CY = side("Cy", 3, 1)
PEOPLE = tuple(Who(f"P{n}", f"Name {n}") for n in range(1, 16))


def shown(draw, board, *rest, place=PLACE):
    return drawn(draw, board, place, *rest, place=place, everyone=board.everyone)


def won(*sides, **fields):
    winners = tuple(each.who for each in sides if each.rank == 1)
    return board_with(*sides, phase=Phase.WINNER, winners=winners, **fields)


def podium(board, seconds=99):
    return shown(results.draw_podium, board, seconds, place=WIDE)


def awards(*counts):
    return tuple(
        AwardCard(feat, PEOPLE[:n], f"Reason {feat}") for feat, n in zip(Feat, counts, strict=False)
    )


@pytest.mark.parametrize(
    ("sides", "words"),
    [
        ((ANN, BO), ["Ann", "leads with 9 points"]),
        ((ANN, replace(ANN, who=BO.who), CY), ["Ann", "Bo", "share the lead with 9 points"]),
    ],
)
def test_after_one_round_the_leaders_stand_under_a_crown(sides, words):
    best = BestTurn((CY.who,), 12)
    notes = shown(results.draw_round_end, board_with(*sides, title="Round 1", best_turn=best))
    assert notes.said() == ["After round 1", "Best yet +12:", "Cy", *words]
    [crown] = notes.icons
    title = notes["After round 1"].room
    line = notes["Cy"].room
    assert (crown.outlines, crown.centre[0]) == (icons.CROWN, near(PLACE.centre[0]))
    rooms = [title, crown.rect, *(notes[text].room for text in words), line]
    assert all(upper.bottom <= lower.y + 0.1 for upper, lower in pairwise(rooms))
    assert abs((crown.rect.y - title.bottom) - (PLACE.bottom - line.bottom)) < 20
    assert notes["Ann"].size > 2 * notes[words[-1]].size


def test_the_crown_is_in_the_leading_team_s_colour_and_waits_for_a_score():
    leading = board_with(side("B", 1, 3, team="B"), side("A", 2, 1, team="A"))
    assert shown(results.draw_round_end, leading).icons[0].colour == TEAMS["B"]
    unplayed = board_with(side("A", None, 0, turns=0), phase=Phase.UNFINISHED)
    notes = shown(results.draw_round_end, unplayed)
    assert (notes.said(), notes.icons) == (["Unfinished"], [])


def test_after_two_rounds_the_race_takes_the_crown_s_place():
    notes = shown(results.draw_round_end, board_with(side("Ann", 1, 4, 5), side("Bo", 2, 1, 1)))
    [chart] = notes.panels(PANEL)
    assert not notes.icons and margins(PLACE, chart)[::2] == (0, 0) and chart.bottom == PLACE.bottom
    assert notes["leads with 9 points"].room.bottom < chart.y


def test_a_tie_break_names_only_those_who_are_level():
    tied = (replace(ANN, extra=0), replace(BO, extra=0))
    notes = shown(results.draw_tiebreak, board_with(*tied, CY))
    [banner] = notes.panels(RED)
    [panel] = notes.panels(PANEL)
    level = notes["Level on 9 points"].room
    rule = notes["One extra turn each"].room
    assert (notes.said(banner), sorted(notes.said(panel))) == (["Tie-break!"], ["Ann", "Bo"])
    assert around(banner, rule).centre == near(PLACE.centre) and banner.bottom < level.y
    assert alike((panel.y - level.bottom, rule.y - panel.bottom)) and level.height == rule.height
    assert around(notes["Ann"].room, notes["Bo"].room).centre == near(panel.centre)


def test_a_crowd_in_a_tie_break_has_an_even_margin():
    crowd = (replace(ANN, who=who, extra=0) for who in PEOPLE[:5])
    notes = shown(results.draw_tiebreak, board_with(*crowd))
    [panel] = notes.panels(PANEL)
    assert alike(margins(panel, around(*(each.room for each in notes.on(panel)))))


def test_the_podium_has_the_winner_highest_in_the_middle_under_the_trophy():
    notes = podium(won(ANN, BO, CY))
    [second], [first], [third] = (notes.panels(MEDALS[rank]) for rank in (2, 1, 3))
    assert (second.x, third.right, first.centre[0]) == near((WIDE.x, WIDE.right, WIDE.centre[0]))
    assert {step.bottom for step in (first, second, third)} == {WIDE.bottom}
    assert first.height > second.height > third.height
    for step, said in (
        (first, "1st|Ann|9 points"),
        (second, "2nd|Bo|7 points"),
        (third, "3rd|Cy|1 point"),
    ):
        rooms = [notes[text].room for text in said.split("|")]
        assert around(*rooms).centre == near(step.centre) and holds(
            step.inset(10, 10), around(*rooms)
        )
        assert all(upper.bottom == near(lower.y) for upper, lower in pairwise(rooms))
    assert notes["Ann"].size > notes["Bo"].size == notes["Cy"].size > notes["1st"].size
    trophy, star = notes.icons
    assert (trophy.outlines, star.outlines, star.centre[0]) == (
        icons.TROPHY,
        icons.STAR,
        first.centre[0],
    )
    assert 0 < first.y - trophy.rect.bottom < 10 and trophy.centre[0] == first.centre[0]
    assert trophy.rect.y < star.rect.y and star.rect.bottom < trophy.centre[1]
    title = notes["We have a winner!"].ground.rect
    assert (title.centre[0], title.y) == near((WIDE.centre[0], WIDE.y))


def test_a_podium_with_fewer_places_is_narrower_and_says_that_the_trophy_is_shared():
    joint = replace(ANN, who=BO.who)
    two = podium(won(ANN, joint, CY))
    one = podium(won(ANN, joint))
    assert "Joint winners!" in two.said() and "2nd" not in two.said()
    spans = [around(*notes.panels(*MEDALS.values())) for notes in (two, one)]
    assert [span.width / WIDE.width for span in spans] == pytest.approx([0.8, 0.6])
    assert alike((WIDE.centre[0], *(span.centre[0] for span in spans)))


def test_a_team_has_its_own_colour_on_the_podium_unless_it_shares_the_place():
    first, second, third = (side(team, 1, 5, team=team) for team in "BCA")
    alone = podium(won(first, replace(second, rank=2), replace(third, rank=2)))
    assert [alone[place].ground.colour for place in ("1st", "2nd")] == [TEAMS["B"], MEDALS[2]]
    shared = podium(won(first, second))
    assert (alone.icons[0].colour, shared.icons[0].colour) == (TEAMS["B"], YELLOW)


def test_the_podium_gives_the_points_of_a_tie_break():
    said = podium(won(replace(ANN, extra=5), replace(BO, total=9, extra=0), CY)).said()
    assert {"9 points, then +5", "9 points, then 0", "1 point"} <= set(said)


@pytest.mark.parametrize(("rank", "place"), [(3, "3rd"), (2, "2nd"), (1, "1st")])
def test_a_step_rises_blank_and_has_its_name_only_at_the_top(rank, place):
    board = won(ANN, BO, CY)
    name = ("Ann", "Bo", "Cy")[rank - 1]
    at = revealed_at(board, rank)
    frames = []
    for seconds in (0, at - RISE_SECONDS, at - RISE_SECONDS / 2, at - 0.01, at):
        results.draw_podium(notes := Notes(), board, WIDE, seconds)
        frames.append(
            (
                notes[place].ground.rect.height,
                notes[place].ground.colour,
                notes[place].colour,
                name in notes.said(),
            )
        )
        assert ("And the winner is…" in notes.said()) == (seconds < revealed_at(board, 1))
        assert not notes.strokes  # the confetti has yet to fall
    (low, *_), (still_low, *_), (halfway, *_), _, (high, *_) = frames
    assert low == near(still_low) and halfway == near((low + high) / 2) and low < high / 2
    assert [frame[1:] for frame in frames] == [(RAISED, MUTED, False)] * 4 + [
        (MEDALS[rank], NIGHT, True)
    ]


def test_confetti_falls_from_the_winner_s_name_until_the_podium_goes():
    board = won(ANN, BO)
    counts = []
    for since in (0.5, 1.8, 3.3, 3.6):
        results.draw_podium(notes := Notes(), board, WIDE, revealed_at(board, 1) + since)
        counts.append(len(notes.strokes))
    assert 0 < counts[0] < counts[1] > counts[2] > counts[3] == 0


@pytest.mark.parametrize(
    ("ranks", "extras", "words"),
    [
        ((1, 2, 3), (5, 2, None), "wins the tie-break by 5 to 2"),
        ((1, 2, 3), (0, -1, -3), "wins the tie-break by 0 to -1"),
        ((1, 1, 3), (5, 5, 1), "win the tie-break by 5 to 1"),
        ((1, 1, 3), (5, 5, None), "share the trophy with 9 points"),
    ],
)
def test_the_winner_s_line_says_how_it_was_won(ranks, extras, words):
    sides = zip((ANN, BO, CY), ranks, extras, strict=True)
    board = won(*(replace(each, rank=rank, extra=extra) for each, rank, extra in sides))
    assert shown(results.draw_winner, board).said()[-1] == words


@pytest.mark.parametrize("counts", [(), (1,), (1, 1, 1, 1), (15, 15, 1, 1)])
def test_the_winner_stands_over_the_awards_and_keeps_their_room(counts):
    notes = shown(results.draw_winner_and_awards, won(ANN, BO, awards=awards(*counts)))
    trophy = notes.icons[0].rect
    name = notes["Ann"]
    words = notes["wins with 9 points"].room
    rooms = [trophy, name.room, words, *notes.panels(PANEL)]
    assert all(upper.bottom <= lower.y + 0.1 for upper, lower in pairwise(rooms))
    _, above, _, below = margins(PLACE, around(*rooms))
    assert alike(room.centre[0] for room in rooms) and name.size >= 120
    assert abs(above - below) < 60 if 15 in counts else abs(above - below) < 10
    assert trophy.height > name.room.height / 2 and len(notes.strokes) > 20


@pytest.mark.parametrize("counts", [(1, 1), (1, 5, 15), (3, 4, 6, 7)])
def test_the_awards_take_the_height_that_they_ask_for_and_name_everyone(counts):
    cards = awards(*counts)
    place = PLACE._replace(height=results.awards_height(Names(PEOPLE), cards, PLACE.width))
    notes = drawn(results.draw_awards, cards, place, place=place, everyone=PEOPLE)
    panels = notes.panels(PANEL)
    gaps = [lower.y - upper.bottom for upper, lower in pairwise(panels)]
    assert alike((panels[0].y - place.y, *gaps)) and 5 < gaps[0] < 20
    assert panels[-1].bottom == near(place.bottom)
    badges = [disc for disc in notes.discs if disc.colour != MUTED]
    for card, panel, badge, icon in zip(cards, panels, badges, notes.icons, strict=True):
        feat = notes[card.feat]
        reason = notes[card.reason]
        names = [each for each in notes.on(panel) if each not in (feat, reason)]
        assert {each.text for each in names} == {who.name for who in card.people}
        assert (icon.outlines, badge.colour) == results.BADGES[
            card.feat
        ] and feat.colour == badge.colour
        assert icon.centre == badge.centre and badge.centre[1] == near(panel.centre[1])
        assert 0.4 < icon.radius / badge.radius < 0.65
        assert (
            badge.centre[0] == near((panel.x + feat.room.x) / 2) and names[0].room.x == feat.room.x
        )
        _, above, right, below = margins(panel, around(reason.room, *(each.room for each in names)))
        assert 0 < above == near(below) and 10 < right < 30 and reason.align is Align.RIGHT
        assert names[0].size > feat.size > reason.size


def test_an_award_asks_for_a_second_line_just_when_its_names_need_one():
    for width in range(690, 760, 4):
        cards = awards(3)
        place = PLACE._replace(width=width)
        place = place._replace(height=results.awards_height(Names(PEOPLE), cards, width))
        notes = drawn(results.draw_awards, cards, place, place=place, everyone=PEOPLE)
        first, _, last = (notes[who.name].room for who in PEOPLE[:3])
        assert first.height == NAME_LINE and (last.y > first.y) == (place.height > 3 * NAME_LINE)


def test_awards_that_do_not_fit_take_lines_from_the_longest():
    cards = awards(6, 15)
    needed = results.awards_height(Names(PEOPLE), cards, PLACE.width)

    def heights(short_by):
        place = PLACE._replace(height=needed - short_by)
        notes = drawn(results.draw_awards, cards, place, place=place, everyone=PEOPLE)
        return [panel.height for panel in notes.panels(PANEL)], notes

    (small, large), _ = heights(0)
    squeezed, notes = heights(2)
    assert squeezed[0] == small and 0 < large - squeezed[1] < 60
    assert sum(text.endswith(" more") for text in notes.said()) == 1


@pytest.mark.parametrize("feat", Feat)
def test_an_award_s_title_leaves_its_reason_most_of_the_line(feat):
    narrow = PLACE._replace(width=500)
    cards = (AwardCard(feat, PEOPLE[:1], "No passes in 30 turns"),)
    notes = drawn(results.draw_awards, cards, narrow, place=narrow)
    title = notes[feat]
    reason = notes[cards[0].reason]
    assert title.room.width < reason.room.width and 10 < reason.room.x - title.rect.right < 20

"""The end of a round, the tie-break, the podium, the winner with the awards, and a past game."""

from collections.abc import Sequence

from ekbox.game.awards import Feat
from ekbox.geometry import Align, Rect
from ekbox.scoreboard import icons
from ekbox.scoreboard.fonts import Names
from ekbox.scoreboard.motion import RISE_SECONDS, SHOWER_SECONDS, eased, podium_ranks, revealed_at
from ekbox.scoreboard.palette import (
    BLUE,
    GREEN,
    MEDALS,
    MUTED,
    NIGHT,
    PANEL,
    RAISED,
    RED,
    YELLOW,
    colour_of,
)
from ekbox.scoreboard.race import draw_race, has_race
from ekbox.scoreboard.sketch import CAPTION_SIZE, CARD_CORNER, SENTENCE_SIZE, TITLE_SIZE, Sketch
from ekbox.scoreboard.value import AwardCard, Scoreboard
from ekbox.scoreboard.widgets import (
    NAME_LINE,
    draw_confetti,
    draw_credit,
    draw_name_list,
    draw_names,
    draw_shower,
    draw_title,
    name_lines,
)
from ekbox.ui.views import Phase
from ekbox.wording import plural, signed

CHART_HEIGHT = 500
CROWN_HEIGHT = 190
CROWN_AND_LEADER_HEIGHT = 670
LINE_HEIGHT = 64


def draw_round_end(sketch: Sketch, board: Scoreboard, rect: Rect) -> None:
    title = "Unfinished" if board.phase is Phase.UNFINISHED else f"After {board.title.lower()}"
    rect = draw_title(sketch, title, rect)
    if has_race(board.sides):
        chart, rect = rect.cut_bottom(CHART_HEIGHT, 12)
        draw_race(sketch, board.sides, chart)
    elif board.has_scores:
        crown, rect = Rect.around(rect.centre, rect.width, CROWN_AND_LEADER_HEIGHT).cut_top(
            CROWN_HEIGHT
        )
        sketch.icon(icons.CROWN, crown.centre, 90, colour_of(board.sides[0].who))
    if best := board.best_turn:
        line, rect = rect.cut_bottom(LINE_HEIGHT, 4)
        draw_credit(sketch, f"Best yet {signed(best.points)}:", best.people, line)
    draw_leaders(sketch, board, rect.inset(0, 16))


def draw_leaders(sketch: Sketch, board: Scoreboard, rect: Rect) -> None:
    if leaders := [side for side in board.sides if side.rank == 1]:
        verb = "leads" if len(leaders) == 1 else "share the lead"
        words, names = rect.cut_bottom(LINE_HEIGHT)
        draw_names(sketch, [side.who for side in leaders], names, 150)
        sketch.text(f"{verb} with {plural(leaders[0].total, 'point')}", words, 52)


def draw_tiebreak(sketch: Sketch, board: Scoreboard, rect: Rect) -> None:
    tied = [side for side in board.sides if side.extra is not None]
    banner, rect = Rect.around(rect.centre, rect.width, 820).cut_top(170, 20)
    sketch.slab(banner, RED, 40)
    sketch.text("Tie-break!", banner.inset(32), 130, NIGHT)
    level, rect = rect.cut_top(80, 12)
    sketch.text(f"Level on {plural(tied[0].total, 'point')}", level, SENTENCE_SIZE)
    rule, names = rect.cut_bottom(80, 12)
    sketch.slab(names, PANEL, 40)
    draw_names(sketch, [side.who for side in tied], names.inset(28, 28), 110)
    sketch.text("One extra turn each", rule, 56, MUTED)


# The finish: the podium, and then the winner with the awards.
STEP_HEIGHTS = {1: 640, 2: 500, 3: 400}
HIDDEN_STEP_HEIGHT = 150
TROPHY_HEIGHT = 190
PODIUM_HEIGHT = STEP_HEIGHTS[1] + TROPHY_HEIGHT
STEP_GAP = 20
PAST_STEP_GAP = 10
PAST_STEP_SHARES = {1: 4, 2: 3, 3: 3}  # of the width, which is short, so the winner gets more
PAST_RACE_HEIGHT = 300
MOST_PAST_ZOOM = 0.85  # a past game's podium shares the picture with its standings
WINNER_SIZE = 190
RUNNER_UP_SIZE = 130
LEAST_WINNER_HEIGHT = 330
MOST_WINNER_HEIGHT = 560
AWARD_HEAD_HEIGHT = 44
AWARD_PADDING = 8
AWARD_GAP = 10
BADGE_WIDTH = 84
AWARD_INDENT = 16
AWARD_RIGHT_MARGIN = 20
BADGES = {
    Feat.BEST_TURN: (icons.STAR, YELLOW),
    Feat.COMEBACK: (icons.UP, GREEN),
    Feat.NEVER_PASSED: (icons.TICK, BLUE),
    Feat.CLEANEST_READER: (icons.BOOK, RED),
    Feat.MOST_IMPROVED: (icons.STEPS, GREEN),
    Feat.FLYING_START: (icons.BOLT, YELLOW),
    Feat.STRONG_FINISH: (icons.FLAG, BLUE),
}


def draw_podium(sketch: Sketch, board: Scoreboard, rect: Rect, seconds: float) -> None:
    """Draws the podium as it is `seconds` into the finale, in which its steps rise one by one."""
    since_winner = seconds - revealed_at(board, 1)
    draw_shower(sketch, since_winner / SHOWER_SECONDS)
    title = Rect.around(rect.band(0, 120).centre, 1000, 120)
    sketch.slab(title, PANEL)
    sketch.text("And the winner is…" if since_winner < 0 else _cheer(board), title.inset(40), 92)
    rect = Rect.around(rect.centre, rect.width * (len(podium_ranks(board)) + 2) / 5, rect.height)
    ranks = _ranks_from_the_left(board)
    for rank, column in zip(ranks, rect.columns(len(ranks), STEP_GAP), strict=True):
        risen = eased((seconds - revealed_at(board, rank)) / RISE_SECONDS + 1)
        _draw_step(sketch, board, rank, column, risen)


def draw_past_game(sketch: Sketch, board: Scoreboard, rect: Rect) -> None:
    """Draws which game it was, its finished podium, and under that its race if it had one."""
    rect = draw_title(sketch, board.title, rect)
    if has_race(board.sides):
        chart, rect = rect.cut_bottom(PAST_RACE_HEIGHT, 12)
        draw_race(sketch, board.sides, chart)
    zoom = min(MOST_PAST_ZOOM, rect.height / PODIUM_HEIGHT)
    rect = Rect.around(rect.centre, rect.width, zoom * PODIUM_HEIGHT)
    ranks = _ranks_from_the_left(board)
    unit = (rect.width - PAST_STEP_GAP * (len(ranks) - 1)) / sum(PAST_STEP_SHARES[r] for r in ranks)
    for rank in ranks:
        column, rect = rect.cut_left(unit * PAST_STEP_SHARES[rank], PAST_STEP_GAP)
        _draw_step(sketch, board, rank, column, risen=1, zoom=zoom)


def _cheer(board: Scoreboard) -> str:
    return "We have a winner!" if len(board.winners) == 1 else "Joint winners!"


def _ranks_from_the_left(board: Scoreboard) -> list[int]:
    return [rank for rank in (2, 1, 3) if rank in podium_ranks(board)]


def _draw_step(
    sketch: Sketch, board: Scoreboard, rank: int, column: Rect, risen: float, zoom: float = 1
) -> None:
    """Draws one step of the podium. Its names appear only once `risen` has reached 1."""
    sides = [side for side in board.sides if side.rank == rank]
    height = HIDDEN_STEP_HEIGHT + (STEP_HEIGHTS[rank] - HIDDEN_STEP_HEIGHT) * risen
    step, above = column.cut_bottom(height * zoom)
    colour = colour_of(sides[0].who, MEDALS[rank]) if len(sides) == 1 else MEDALS[rank]
    sketch.slab(step, colour if risen == 1 else RAISED, 36 * zoom)
    place, rest = step.inset(20 * zoom, 16 * zoom).cut_top(118 * zoom)
    sketch.text(("1st", "2nd", "3rd")[rank - 1], place, 100 * zoom, NIGHT if risen == 1 else MUTED)
    if risen == 1:
        points, names = rest.cut_bottom(72 * zoom)
        size = WINNER_SIZE if rank == 1 else RUNNER_UP_SIZE
        draw_names(sketch, [side.who for side in sides], names, size * zoom, NIGHT)
        extra = "" if sides[0].extra is None else f", then {signed(sides[0].extra)}"
        sketch.text(plural(sides[0].total, "point") + extra, points, TITLE_SIZE * zoom, NIGHT)
        if rank == 1:
            _draw_trophy(sketch, board, above.cut_bottom(TROPHY_HEIGHT * zoom)[0])


def draw_winner_and_awards(sketch: Sketch, board: Scoreboard, rect: Rect) -> None:
    awards = min(
        rect.height - LEAST_WINNER_HEIGHT, awards_height(sketch.names, board.awards, rect.width)
    )
    rect = Rect.around(rect.centre, rect.width, min(rect.height, MOST_WINNER_HEIGHT + awards))
    below, winner = rect.cut_bottom(awards)
    draw_winner(sketch, board, winner)
    draw_awards(sketch, board.awards, below)


def draw_winner(sketch: Sketch, board: Scoreboard, rect: Rect) -> None:
    cup, rect = rect.cut_top(0.36 * rect.height, 4)
    draw_confetti(sketch, cup)
    _draw_trophy(sketch, board, cup)
    words, names = rect.cut_bottom(76)
    draw_names(sketch, board.winners, names, min(WINNER_SIZE, 0.95 * names.height))
    sketch.text(_how_it_was_won(board), words.band(0, 68), SENTENCE_SIZE)


def _how_it_was_won(board: Scoreboard) -> str:
    is_joint = len(board.winners) > 1
    extra = sorted({side.extra for side in board.sides if side.extra is not None}, reverse=True)
    if len(extra) > 1:
        return f"{'win' if is_joint else 'wins'} the tie-break by {extra[0]} to {extra[1]}"
    points = plural(board.sides[0].total, "point")
    return f"{'share the trophy' if is_joint else 'wins'} with {points}"


def _draw_trophy(sketch: Sketch, board: Scoreboard, rect: Rect) -> None:
    x, y = rect.centre
    radius = 0.46 * rect.height
    colour = colour_of(board.winners[0]) if len(board.winners) == 1 else YELLOW
    sketch.icon(icons.TROPHY, (x, y), radius, colour)
    sketch.icon(icons.STAR, (x, y - 0.41 * radius), 0.36 * radius, NIGHT)


def awards_height(names: Names, awards: Sequence[AwardCard], width: float) -> float:
    """The height that the awards need in order to name everyone who won them."""
    return sum(map(_award_height, _lines_needed(names, awards, width)))


def draw_awards(sketch: Sketch, awards: Sequence[AwardCard], rect: Rect) -> None:
    lines = _lines_needed(sketch.names, awards, rect.width)
    # Where room is short, the longest lists of names give up lines first.
    while sum(map(_award_height, lines)) > rect.height + 1:
        lines[lines.index(max(lines))] -= 1
    for award, count in zip(awards, lines, strict=True):
        card, rect = rect.cut_top(_award_height(count))
        _draw_award(sketch, award, card.cut_top(AWARD_GAP)[1])


def _lines_needed(names: Names, awards: Sequence[AwardCard], width: float) -> list[int]:
    width -= BADGE_WIDTH + 2 * AWARD_INDENT + AWARD_RIGHT_MARGIN
    return [len(name_lines(names, award.people, width)) for award in awards]


def _award_height(lines: int) -> float:
    return AWARD_GAP + 2 * AWARD_PADDING + AWARD_HEAD_HEIGHT + lines * NAME_LINE


def _draw_award(sketch: Sketch, award: AwardCard, rect: Rect) -> None:
    icon, colour = BADGES[award.feat]
    sketch.slab(rect, PANEL, CARD_CORNER)
    badge, rect = rect.inset(0, AWARD_PADDING).cut_left(BADGE_WIDTH + 2 * AWARD_INDENT)
    sketch.disc(badge.centre, BADGE_WIDTH / 2, colour)
    sketch.icon(icon, badge.centre, 0.27 * BADGE_WIDTH, NIGHT)
    head, names = rect.cut_right(AWARD_RIGHT_MARGIN)[1].cut_top(AWARD_HEAD_HEIGHT)
    title = sketch.text(award.feat, head.cut_left(0.45 * head.width)[0], 40, colour, Align.LEFT)
    reason = head.cut_left(title.width, AWARD_INDENT)[1]
    sketch.text(award.reason, reason, CAPTION_SIZE, MUTED, Align.RIGHT)
    draw_name_list(sketch, award.people, names, Align.LEFT)

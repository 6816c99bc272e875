"""Lays out a game's result to keep: upright for a phone, or in two columns when it is wide."""

from collections.abc import Callable
from typing import NamedTuple

from ekbox.geometry import Rect
from ekbox.scoreboard.fonts import Names
from ekbox.scoreboard.lobby import draw_welcome
from ekbox.scoreboard.marks import Mark
from ekbox.scoreboard.motion import Motion
from ekbox.scoreboard.palette import CREAM, MUTED
from ekbox.scoreboard.race import draw_race, has_race
from ekbox.scoreboard.results import awards_height, draw_awards, draw_leaders, draw_winner
from ekbox.scoreboard.sketch import Sketch
from ekbox.scoreboard.standings import draw_standings, standings_height
from ekbox.scoreboard.value import Scoreboard
from ekbox.scoreboard.widgets import draw_backdrop

COLUMN, MARGIN, GAP = 900, 48, 16  # the column is at least this wide
HEADING, WINNER, RACE = 150, 340, 320
CAPTION = 40  # its lettering
MOST_STRETCH = 1.8


class Block(NamedTuple):
    height: float  # at the least
    draw: Callable[[Sketch, Rect], None]
    stretches: bool = True


def poster(board: Scoreboard, size: tuple[int, int]) -> list[Mark]:
    """It is scaled to what it holds, so that everyone is named in any shape."""
    columns = _columns(board, is_upright=size[0] < 0.9 * size[1])
    height = max(sum(block.height + GAP for block in blocks) for blocks in columns)
    width = len(columns) * (COLUMN + MARGIN) + MARGIN
    sketch = Sketch(size, board.everyone, room=(width, height + 2 * MARGIN))
    page = sketch.whole.inset(MARGIN, MARGIN).columns(len(columns), MARGIN)
    draw_backdrop(sketch, (page[0].centre[0], page[0].y + HEADING + WINNER / 2))
    for blocks, rect in zip(columns, page, strict=True):
        fixed = sum(GAP + (0 if block.stretches else block.height) for block in blocks)
        elastic = sum(block.height for block in blocks if block.stretches)
        stretch = min(MOST_STRETCH, (rect.height - fixed) / elastic)
        rect = Rect.around(rect.centre, rect.width, fixed + elastic * stretch).cut_top(GAP)[1]
        for block in blocks:
            place, rect = rect.cut_top(block.height * (stretch if block.stretches else 1), GAP)
            block.draw(sketch, place)
    return sketch.marks


def _columns(board: Scoreboard, *, is_upright: bool) -> list[list[Block]]:
    def heading(sketch: Sketch, rect: Rect) -> None:
        title, below = rect.cut_top(104)
        sketch.text("Ek Second", title, 110, CREAM)
        caption = board.caption + ("" if board.winners else " · Unfinished")
        sketch.text(caption, below, CAPTION, MUTED)

    def casual(sketch: Sketch, rect: Rect) -> None:
        draw_welcome(sketch, rect, "A Casual game keeps no score")
        sketch.text(board.caption, rect.cut_bottom(48)[0], CAPTION, MUTED)

    if not board.sides:
        return [[Block(COLUMN, casual)]]
    top = draw_winner if board.winners else draw_leaders
    head = [
        Block(HEADING, heading, stretches=False),
        Block(WINNER if board.has_scores else 1, lambda s, rect: top(s, board, rect)),
    ]
    at_rest = Motion.at_rest(board)
    table = Block(standings_height(board), lambda s, rect: draw_standings(s, board, rect, at_rest))
    awards = Block(
        awards_height(Names(board.everyone), board.awards, COLUMN),
        lambda s, rect: draw_awards(s, board.awards, rect),
        stretches=False,
    )
    race = [Block(RACE, lambda s, rect: draw_race(s, board.sides, rect))] * has_race(board.sides)
    return [[*head, table, awards, *race]] if is_upright else [[*head, awards], [table, *race]]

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

COLUMN_WIDTH = 900  # at the least
MARGIN = 48
GAP = 16
HEADING_HEIGHT = 150
WINNER_HEIGHT = 340
RACE_HEIGHT = 320
CAPTION_SIZE = 40
MOST_STRETCH = 1.8


class Block(NamedTuple):
    """One part of a column. Those that stretch share out the column's spare height."""

    height: float  # at the least
    draw: Callable[[Sketch, Rect], None]
    stretches: bool = True


def poster(board: Scoreboard, size: tuple[int, int]) -> list[Mark]:
    """The picture's marks. The scale depends on how much there is, so that everyone is named."""
    columns = _columns(board, is_upright=size[0] < 0.9 * size[1])
    height = max(sum(block.height + GAP for block in blocks) for blocks in columns)
    width = len(columns) * (COLUMN_WIDTH + MARGIN) + MARGIN
    sketch = Sketch(size, board.everyone, room=(width, height + 2 * MARGIN))
    page = sketch.whole.inset(MARGIN, MARGIN).columns(len(columns), MARGIN)
    draw_backdrop(sketch, (page[0].centre[0], page[0].y + HEADING_HEIGHT + WINNER_HEIGHT / 2))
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
        sketch.text(caption, below, CAPTION_SIZE, MUTED)

    def casual(sketch: Sketch, rect: Rect) -> None:
        draw_welcome(sketch, rect, "A Casual game keeps no score")
        sketch.text(board.caption, rect.cut_bottom(48)[0], CAPTION_SIZE, MUTED)

    if not board.sides:
        return [[Block(COLUMN_WIDTH, casual)]]
    top = draw_winner if board.winners else draw_leaders
    head = [
        Block(HEADING_HEIGHT, heading, stretches=False),
        Block(
            WINNER_HEIGHT if board.has_scores else 1, lambda sketch, rect: top(sketch, board, rect)
        ),
    ]
    at_rest = Motion.at_rest(board)
    table = Block(
        standings_height(board), lambda sketch, rect: draw_standings(sketch, board, rect, at_rest)
    )
    awards = Block(
        awards_height(Names(board.everyone), board.awards, COLUMN_WIDTH),
        lambda sketch, rect: draw_awards(sketch, board.awards, rect),
        stretches=False,
    )
    race = Block(RACE_HEIGHT, lambda sketch, rect: draw_race(sketch, board.sides, rect))
    races = [race] if has_race(board.sides) else []
    return [[*head, table, awards, *races]] if is_upright else [[*head, awards], [table, *races]]

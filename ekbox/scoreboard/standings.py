"""The standings: rows for a large table, and cards for teams or a few players."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple

from ekbox.game.table import MAX_PEOPLE
from ekbox.geometry import Align, Rect
from ekbox.scoreboard import icons
from ekbox.scoreboard.fonts import width_of
from ekbox.scoreboard.motion import Motion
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
    Colour,
    colour_of,
)
from ekbox.scoreboard.sketch import AXIS_SIZE, CARD_CORNER, SMALLEST_NAME, Sketch
from ekbox.scoreboard.value import Scoreboard, Side, Who
from ekbox.wording import signed

MOST_CARDS = 5  # more sides than this get rows
HEADER_HEIGHT = 44
HEADER_SIZE = 30
ROW_HEIGHT = 58
ROW_GAP = 4
CARD_GAP = 16
GAP = 6  # between the parts of a row
NAME_SIZE = 68
CELL_SIZE = 36
MOST_STRETCH = 2.0  # how much taller a row or a card may grow to fill the picture
# A tag is a pill beside a name. Its shape is its width divided by its height.
TAG_HEIGHT = 48  # at the least
TIE_TAG_SHAPE = 2.5
FINE_TAG_SHAPE = 1.8


class Inks(NamedTuple):
    """The colours of a row or a card: its background, its name, its small print and its total."""

    ground: Colour
    strong: Colour
    quiet: Colour
    total: Colour


class Cell(NamedTuple):
    """A side's points in one round, or in several early ones together."""

    title: str
    text: str
    is_due: bool = False  # the turn is still to come, which an hourglass shows


def standings_height(board: Scoreboard) -> float:
    """The least height in which the standings can be read well."""
    heights, gap = _heights(board)
    return HEADER_HEIGHT + sum(heights.values()) + gap * (len(heights) - 1)


def draw_standings(sketch: Sketch, board: Scoreboard, rect: Rect, motion: Motion) -> None:
    header, rect = rect.cut_top(HEADER_HEIGHT)
    wanted, gap = _heights(board)
    room = rect.height - gap * (len(wanted) - 1)
    stretch = min(MOST_STRETCH, room / sum(wanted.values()))
    heights = {label: height * stretch for label, height in wanted.items()}
    spare = (room - sum(heights.values())) / 2
    header = header.band(spare, HEADER_HEIGHT)

    tops = _tops(motion.highlights.order, heights, gap)
    earlier = _tops(motion.earlier_order, heights, gap) or tops
    row = rect._replace(height=ROW_HEIGHT * stretch)
    rows = Rows(sketch, board, row) if len(wanted) > MOST_CARDS else None
    # Rows overlap as they slide, and the later one is drawn on top. So draw from the lowest up, and
    # leave whoever is answering until last.
    answering = board.lineup.side if board.lineup else None
    lowest_first = board.sides[: len(heights)][::-1]
    for side in sorted(lowest_first, key=lambda side: side.who.label == answering):
        label = side.who.label
        top = earlier[label] + (tops[label] - earlier[label]) * motion.slid
        place = rect.band(spare + top, heights[label])
        if rows:
            rows.draw(side, place)
        else:
            _draw_card(sketch, board, side, place, stretch)
    _draw_legend(sketch, board, rows.draw_header(header) if rows else header)


def _heights(board: Scoreboard) -> tuple[dict[str, float], float]:
    """The height of each side's row or card by its label, and the gap between them."""
    if len(board.sides) <= MOST_CARDS:
        return {side.who.label: _card_height(board, side) for side in board.sides}, CARD_GAP
    # With those who have left there may be more rows than fit. They come last, so they are cut.
    return {side.who.label: ROW_HEIGHT for side in board.sides[:MAX_PEOPLE]}, ROW_GAP


def _tops(order: Sequence[str], heights: Mapping[str, float], gap: float) -> dict[str, float]:
    tops = {}
    y = 0.0
    for label in order:
        if label in heights:
            tops[label] = y
            y += heights[label] + gap
    return tops


def _draw_legend(sketch: Sketch, board: Scoreboard, rect: Rect) -> None:
    rect = rect.inset(16)
    notes = []
    if _is_anyone_yet_to_play(board):
        symbol, rect = rect.cut_left(28, 4)
        sketch.icon(icons.HOURGLASS, symbol.centre, 12, MUTED)
        notes.append("yet to play")
    elif board.has_fines:
        notes.append("misreads deducted")
    if len(board.sides) > MAX_PEOPLE:
        notes.append(f"{len(board.sides) - MAX_PEOPLE} more")
    for note in notes:
        taken = sketch.text(note, rect, HEADER_SIZE, MUTED, Align.LEFT)
        rect = rect.cut_left(taken.width, 24)[1]


# What a row and a card have in common.
def _is_spotlit(board: Scoreboard, side: Side) -> bool:
    """Whether the side is answering or has won, and so has a bright background."""
    return side.who in board.winners or bool(board.lineup and board.lineup.side == side.who.label)


def _is_unranked(side: Side) -> bool:
    """Someone who sits out is still ranked at the finish, if they have missed no turn."""
    return side.who.is_out and side.rank is None


def _has_score(side: Side) -> bool:
    return bool(side.turns_taken or side.total)


def _is_anyone_yet_to_play(board: Scoreboard) -> bool:
    return board.has_scores and any(
        _is_yet_to_play(side) or side.owes_extra_turn for side in board.sides
    )


def _inks_of(board: Scoreboard, side: Side) -> Inks:
    if _is_spotlit(board, side):
        return Inks(colour_of(side.who), NIGHT, NIGHT, NIGHT)
    if _is_unranked(side):
        return Inks(NIGHT, MUTED, MUTED, MUTED)
    return Inks(PANEL, colour_of(side.who, CREAM), MUTED, colour_of(side.who))


def _cells_of(board: Scoreboard, side: Side, room: int) -> list[Cell]:
    """At most `room` cells. The oldest rounds share one, and are the first to be left out."""
    rounds = len(side.rounds)
    if rounds == 1 and not (board.has_scores and any(map(_is_yet_to_play, board.sides))):
        return []  # it would only repeat the total
    shared = min(rounds - 1, max(0, rounds - room + 1))
    spans = [(1, shared)] if shared else []
    spans += [(each, each) for each in range(shared + 1, rounds + 1)]
    return [_cell(side, first, last) for first, last in spans[-room:]]


def _is_yet_to_play(side: Side) -> bool:
    return side.turns_taken < len(side.rounds) and not side.who.is_out


def _cell(side: Side, first: int, last: int) -> Cell:
    # A fine for misreading can come before the round's own turn.
    points = sum(side.rounds[first - 1 : last])
    text = str(points) if points or side.turns_taken >= first else ""
    title = f"R{first}" if first == last else f"R{first}–{last}"
    return Cell(title, text, _is_yet_to_play(side) and side.turns_taken < last)


def _draw_cell(sketch: Sketch, cell: Cell, rect: Rect, size: float, ink: Colour) -> None:
    rect = rect.inset(5)
    if cell.is_due:
        symbol, rect = rect.cut_right(0.5 * size if cell.text else rect.width)
        sketch.icon(icons.HOURGLASS, symbol.centre, 0.3 * size, ink)
    sketch.text(cell.text, rect, size, ink)


def _draw_rank(sketch: Sketch, board: Scoreboard, side: Side, rect: Rect, size: float) -> None:
    inks = _inks_of(board, side)
    place, arrow = rect.cut_left(0.74 * rect.width)
    place = place.cut_left(0.1 * place.width)[1]
    if _is_unranked(side):
        sketch.text("out", rect.inset(6), 0.85 * size, inks.quiet)
    elif side.who in board.winners:
        sketch.icon(icons.TROPHY, place.centre, 0.46 * size, inks.strong)
    elif board.winners and side.rank in MEDALS:
        sketch.disc(place.centre, 0.55 * size, MEDALS[side.rank])
        sketch.text(str(side.rank), place, size, NIGHT)
    elif side.rank == 1 and board.sides[1].rank != 1 and side.total > 0:
        sketch.icon(icons.CROWN, place.centre, 0.44 * size, inks.total)
    elif side.rank and side.turns_taken:
        sketch.text(str(side.rank), place, size, inks.strong)
        if side.climbed and not board.winners:
            icon, colour = (icons.UP, GREEN) if side.climbed > 0 else (icons.DOWN, RED)
            centre = (arrow.centre[0] - 2, arrow.centre[1])
            sketch.icon(icon, centre, 0.18 * size, NIGHT if _is_spotlit(board, side) else colour)


def _draw_name(sketch: Sketch, side: Side, rect: Rect, size: float, ink: Colour) -> None:
    """Writes the name, with tags for tie-break points and for a fine in the turn in play."""
    height = min(0.85 * rect.height, max(TAG_HEIGHT, 0.13 * rect.width))
    if side.extra is not None:
        tag, rect = _draw_tag(sketch, rect, TIE_TAG_SHAPE * height, height, CREAM)
        title, points = tag.inset(0.2 * height).cut_left(0.8 * height)
        sketch.text("Tie", title, 0.55 * height, NIGHT)
        is_blank = side.owes_extra_turn and not side.extra
        cell = Cell("", "" if is_blank else signed(side.extra), side.owes_extra_turn)
        _draw_cell(sketch, cell, points, height, NIGHT)
    if side.fined:
        tag, rect = _draw_tag(sketch, rect, FINE_TAG_SHAPE * height, height, ALARM)
        sketch.label(icons.MISREAD, signed(-side.fined), tag.inset(10, 2), 0.8 * height, CREAM)
    sketch.name(side.who, rect, size, ink, Align.LEFT)


def _draw_tag(
    sketch: Sketch, rect: Rect, width: float, height: float, colour: Colour
) -> tuple[Rect, Rect]:
    """A pill at the right of `rect`. Returns its place, and the rest."""
    end, rest = rect.cut_right(width, GAP)
    sketch.slab(tag := Rect.around(end.centre, end.width, height), colour)
    return tag, rest


# Rows.
RANK_WIDTH = 80
CELL_WIDTH = 72
TOTAL_WIDTH = 100
MOST_CELLS = 6


class Rows:
    """The columns that all rows share. Names take their room first, and rounds have the rest."""

    def __init__(self, sketch: Sketch, board: Scoreboard, row: Rect) -> None:
        self._sketch = sketch
        self._board = board
        zoom = min(1.2, max(1, row.height / 70))
        self._zoom = zoom
        everyone = [side.who for side in board.sides]
        longest = max(width_of(sketch.names.whole(who), SMALLEST_NAME + 4) for who in everyone)
        has_tie = any(side.extra is not None for side in board.sides)
        tags = TAG_HEIGHT * (FINE_TAG_SHAPE * bool(board.lineup) + TIE_TAG_SHAPE * has_tie)
        spare = row.width - (RANK_WIDTH + TOTAL_WIDTH) * zoom - 24 - longest - tags
        self._most_cells = min(MOST_CELLS, max(1, int(spare / (CELL_WIDTH * zoom))))
        self._titles = [cell.title for cell in _cells_of(board, board.sides[0], self._most_cells)]
        width = self._parts(row)[1].width
        largest = min(NAME_SIZE, 0.96 * row.height)
        self._name_size = sketch.common_size(everyone, width, largest)

    def _parts(self, rect: Rect) -> tuple[Rect, Rect, list[Rect], Rect]:
        """The places of the rank, the name, each round and the total."""
        count = len(self._titles)
        rank, rect = rect.cut_left(RANK_WIDTH * self._zoom, GAP)
        total, rect = rect.cut_right(TOTAL_WIDTH * self._zoom)
        cells, name = rect.cut_right(CELL_WIDTH * self._zoom * count, GAP)
        return rank, name, cells.columns(count) if count else [], total.inset(8).cut_right(8)[1]

    def draw_header(self, rect: Rect) -> Rect:
        """Writes the columns' titles, and returns the empty part above the names."""
        _, name, cells, total = self._parts(rect)
        for title, cell in zip(self._titles, cells, strict=True):
            self._sketch.text(title, cell.inset(4), AXIS_SIZE, MUTED)
        if self._board.has_scores:
            self._sketch.text("Total", total, HEADER_SIZE, MUTED, Align.RIGHT)
        return rect._replace(width=name.right - rect.x)

    def draw(self, side: Side, rect: Rect) -> None:
        sketch = self._sketch
        board = self._board
        zoom = self._zoom
        inks = _inks_of(board, side)
        sketch.slab(rect, inks.ground, 16)
        rank, name, places, total = self._parts(rect)
        _draw_rank(sketch, board, side, rank, 42 * zoom)
        _draw_name(sketch, side, name, self._name_size, inks.strong)
        for cell, place in zip(_cells_of(board, side, self._most_cells), places, strict=True):
            _draw_cell(sketch, cell, place, CELL_SIZE * zoom, inks.quiet)
        if _has_score(side):
            sketch.text(str(side.total), total, 56 * zoom, inks.total, Align.RIGHT)


# Cards.
HEAD_HEIGHT = 84
BAR_HEIGHT = 16
ROUNDS_HEIGHT = 50
MEMBER_HEIGHT = 50
FOOT_HEIGHT = 10
CHIP_WIDTH = 112
CHIP_GAP = 8
LARGEST_ZOOM = 1.7
ROOM_TO_PASS = 6  # how many points a bar's track reaches beyond the best rival


def _card_height(board: Scoreboard, side: Side) -> float:
    scores = BAR_HEIGHT + ROUNDS_HEIGHT * bool(_cells_of(board, side, 1)) if board.has_scores else 0
    return HEAD_HEIGHT + scores + MEMBER_HEIGHT * ceil(len(_shown_members(side)) / 2) + FOOT_HEIGHT


def _draw_card(sketch: Sketch, board: Scoreboard, side: Side, rect: Rect, stretch: float) -> None:
    inks = _inks_of(board, side)
    zoom = min(stretch, LARGEST_ZOOM, rect.width / 560)
    sketch.slab(rect, inks.ground, CARD_CORNER)
    head, rect = rect.cut_bottom(FOOT_HEIGHT * stretch)[1].inset(24).cut_top(HEAD_HEIGHT * stretch)
    head = head.cut_top(4 * stretch)[1]
    if board.has_scores:
        rank, head = head.cut_left(76 * zoom, GAP)
        total, head = head.cut_right(112 * zoom, 12)
        _draw_rank(sketch, board, side, rank, 56 * zoom)
        sketch.text(
            str(side.total) if _has_score(side) else "", total, 96 * zoom, inks.total, Align.RIGHT
        )
        bar, rect = rect.cut_top(BAR_HEIGHT * stretch)
        _draw_bar(sketch, board, side, bar.band(0, 0.7 * bar.height), inks)
    _draw_name(sketch, side, head, NAME_SIZE * zoom, inks.strong)

    room = int((rect.width + CHIP_GAP) / (CHIP_WIDTH * zoom + CHIP_GAP))
    if cells := _cells_of(board, side, room):
        strip, rect = rect.cut_bottom(ROUNDS_HEIGHT * stretch)
        strip = Rect.around(strip.centre, strip.width, 44 * zoom)
        ground, ink = (CREAM, NIGHT) if _is_spotlit(board, side) else (RAISED, CREAM)
        for cell, chip in zip(cells, strip.columns(room, CHIP_GAP), strict=False):
            if cell.text or cell.is_due:
                sketch.slab(chip, ground, 14)
                title, value = chip.inset(6).cut_left(0.44 * chip.width)
                sketch.text(cell.title, title, 26 * zoom, ink)
                _draw_cell(sketch, cell, value, CELL_SIZE * zoom, ink)
    _draw_members(sketch, side, rect.inset(4), inks, zoom)


def _draw_bar(sketch: Sketch, board: Scoreboard, side: Side, track: Rect, inks: Inks) -> None:
    """The track ends beyond the best rival, so that only the answerer's bar moves in a turn."""
    rivals = (each.total + ROOM_TO_PASS for each in board.sides if not _is_spotlit(board, each))
    length = max([ROOM_TO_PASS, board.sides[0].total, side.total, *rivals])
    sketch.slab(track, CREAM if _is_spotlit(board, side) else RAISED)
    if side.total > 0:
        width = max(track.height, track.width * side.total / length)
        sketch.slab(track._replace(width=width), inks.total)


def _shown_members(side: Side) -> Sequence[Who]:
    """Everyone present, and as many of those who are out as one more row holds."""
    present = [who for who in side.members if not who.is_out]
    return [*present, *(who for who in side.members if who.is_out)][: len(present) // 2 * 2 + 2]


def _draw_members(sketch: Sketch, side: Side, rect: Rect, inks: Inks, zoom: float) -> None:
    members = _shown_members(side)
    for index, who in enumerate(members):
        height = rect.height / ceil(len(members) / 2)
        place = rect.band(index // 2 * height, height).columns(2, 16)[index % 2]
        if who.is_out:
            tag, place = place.cut_left(56, 8)
            sketch.text("out", tag, 32, inks.quiet, Align.LEFT)
        ink = CREAM if inks.quiet == MUTED and not who.is_out else inks.quiet
        sketch.name(who, place, max(SMALLEST_NAME + 2, 40 * zoom), ink, Align.LEFT)

"""Between games: the welcome, the last result, the champions, and how to play."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ekbox.game.table import Mode
from ekbox.geometry import Align, Point, Rect
from ekbox.scoreboard import icons
from ekbox.scoreboard.palette import (
    BLUE,
    BUTTONS,
    CREAM,
    GREEN,
    MUTED,
    NIGHT,
    PANEL,
    RAISED,
    RED,
    TEAMS,
    YELLOW,
    Colour,
)
from ekbox.scoreboard.sketch import SENTENCE_SIZE, TITLE_SIZE, Sketch
from ekbox.scoreboard.value import ChampionRow, ChampionsPage, LastGame, Lesson, Scoreboard
from ekbox.scoreboard.widgets import draw_names
from ekbox.wording import plural, signed

ROW_HEIGHT = 76
ROW_GAP = 6
HEADING_HEIGHT = 84
LAST_GAME_HEIGHT = 256
TABLE_EDGE = 14
WELCOME_WIDTH = 1000  # at most
MARGIN = 28
CORNER = 32
COLUMN_GAP = 20
MOST_ROW_HEIGHT = 110
TROPHY_HEIGHT = 220
CHAMPIONS_WIDTH = 1400  # at most, when the table has the picture to itself


class Column(NamedTuple):
    """A column of figures in the table of champions."""

    title: str
    figure: Callable[[ChampionRow], str]
    width: float
    gap_before: float = 12
    size: float = 44
    colour: Colour = MUTED


WINS = Column("Wins", lambda row: str(row.wins), 96, COLUMN_GAP, SENTENCE_SIZE, YELLOW)
GAMES = Column("Games", lambda row: str(row.games), 104)
BEST_TURN = Column(
    "Best turn", lambda row: "" if row.best_turn is None else signed(row.best_turn), 150
)


def has_history(board: Scoreboard) -> bool:
    return bool(board.champions or board.last_game)


def draw_welcome(sketch: Sketch, rect: Rect, words: str) -> None:
    width = min(rect.width, WELCOME_WIDTH)
    title, rect = Rect.around(rect.centre, width, 0.72 * width).cut_top(0.3 * width)
    sketch.text("Ek Second", title.inset(16), 0.21 * width)
    buttons, rect = rect.cut_top(0.24 * width, 0.04 * width)
    symbols = (icons.TICK, icons.CROSS, icons.MISREAD, icons.PLAY)
    places = buttons.inset(0.04 * width).columns(len(BUTTONS))
    for place, colour, icon in zip(places, BUTTONS, symbols, strict=True):
        sketch.disc(place.centre, 0.1 * width, colour)
        sketch.icon(icon, place.centre, 0.045 * width, NIGHT)
    sketch.text(words, rect, SENTENCE_SIZE, MUTED)


def draw_history(sketch: Sketch, board: Scoreboard, rect: Rect) -> None:
    above = LAST_GAME_HEIGHT + 24 if board.last_game else 0
    champions = board.champions[
        : int((rect.height - above - HEADING_HEIGHT) / (ROW_HEIGHT + ROW_GAP))
    ]
    table = HEADING_HEIGHT + len(champions) * (ROW_HEIGHT + ROW_GAP) if champions else 0
    result, rect = Rect.around(rect.centre, rect.width, above + table).cut_top(above)
    if board.last_game:
        _draw_last_game(sketch, board.last_game, result.band(0, LAST_GAME_HEIGHT))
    if champions:
        _draw_champions(sketch, "Champions", champions, rect, ROW_HEIGHT, (WINS, GAMES))


def draw_champions_page(sketch: Sketch, page: ChampionsPage, rect: Rect) -> None:
    """Draws the table alone in the middle, with rows as tall as there is room for."""
    if not page.rows:
        draw_welcome(sketch, rect, "No champions yet")
        return
    title = "Champions" if page.season == 1 else f"Champions of season {page.season}"
    if len(page.rows) < page.total:
        title += f" · {page.first}–{page.first + len(page.rows) - 1} of {page.total}"
    pitch = min(MOST_ROW_HEIGHT, (rect.height - HEADING_HEIGHT) / len(page.rows))
    height = HEADING_HEIGHT + len(page.rows) * pitch
    above = TROPHY_HEIGHT if height + TROPHY_HEIGHT <= rect.height else 0
    rect = Rect.around(rect.centre, min(rect.width, CHAMPIONS_WIDTH), above + height)
    cup, rect = rect.cut_top(above)
    if above:
        sketch.icon(icons.TROPHY, cup.centre, 0.42 * above, YELLOW)
    _draw_champions(sketch, title, page.rows, rect, pitch - ROW_GAP, (WINS, GAMES, BEST_TURN))


def _draw_last_game(sketch: Sketch, result: LastGame, rect: Rect) -> None:
    sketch.slab(rect, YELLOW, CORNER)
    cup, rect = rect.inset(MARGIN, MARGIN / 2).cut_left(130, COLUMN_GAP)
    sketch.icon(icons.TROPHY, cup.centre, 62, NIGHT)
    words, names = rect.cut_top(56)
    how = "in a tie-break" if result.by_tiebreak else f"with {plural(result.points, 'point')}"
    sketch.text(f"Last trophy, won {how}", words, 42, NIGHT)
    draw_names(sketch, result.winners, names, 110, NIGHT)


def _draw_champions(
    sketch: Sketch,
    title: str,
    champions: Sequence[ChampionRow],
    rect: Rect,
    row_height: float,
    columns: Sequence[Column],
) -> None:
    def parts(row: Rect) -> tuple[Rect, list[Rect]]:
        """The place of the name, and of each column's figure."""
        name = row.inset(MARGIN)
        places: list[Rect] = []
        for column in reversed(columns):
            place, name = name.cut_right(column.width, column.gap_before)
            places.insert(0, place)
        return name, places

    heading, rect = rect.cut_top(HEADING_HEIGHT)
    name, places = parts(heading)
    sketch.text(title, name, TITLE_SIZE, CREAM, Align.LEFT)
    for column, place in zip(columns, places, strict=True):
        sketch.text(column.title, place.cut_top(20)[1], 32, MUTED)
    largest = min(SENTENCE_SIZE, 0.96 * row_height)
    size = sketch.common_size((champion.who for champion in champions), name.width, largest)
    for index, champion in enumerate(champions):
        row = rect.band(index * (row_height + ROW_GAP), row_height)
        sketch.slab(row, PANEL, 18)
        name, places = parts(row)
        sketch.name(champion.who, name, size, CREAM, Align.LEFT)
        for column, place in zip(columns, places, strict=True):
            sketch.text(column.figure(champion), place, min(column.size, largest), column.colour)


class Role(NamedTuple):
    """One of the people in the lesson's picture."""

    does: str
    detail: str
    colour: Colour
    says: str  # in a speech bubble; whoever says "?" holds the card, and the silent one checks


ROLES = {
    Mode.INDIVIDUAL: (
        Role("One checks", "if three or more play", GREEN, ""),
        Role("One reads", "card after card", BLUE, "?"),
        Role("One answers", "as many as they can", YELLOW, "Aha!"),
    ),
    Mode.TEAM: (
        Role("The next team", "checks the reading", TEAMS["B"], ""),
        Role("A teammate reads", "card after card", TEAMS["A"], "?"),
        Role("One answers", "with no help", TEAMS["A"], "Aha!"),
    ),
    Mode.CASUAL: (
        Role("One reads", "a single card", BLUE, "?"),
        Role("One answers", "in their own time", YELLOW, "Aha!"),
    ),
}


def draw_lesson(sketch: Sketch, lesson: Lesson, rect: Rect) -> None:
    title, rect = rect.cut_top(100, 8)
    sketch.text(f"How to play: {lesson.mode.label}", title, 88)
    aim, rect = rect.cut_bottom(76, 16)
    sketch.text(_aim(lesson), aim, SENTENCE_SIZE, YELLOW)
    if lesson.mode is not Mode.CASUAL:
        tiles, rect = rect.cut_bottom(180, 24)
        _draw_scoring(sketch, lesson.mode, tiles)
    _draw_roles(sketch, ROLES[lesson.mode], rect)


def _aim(lesson: Lesson) -> str:
    if lesson.mode is Mode.CASUAL:
        return "No clock and no score. Take turns round to the right."
    length = f"{lesson.seconds} seconds a turn" if lesson.seconds else "Beat the clock"
    side = "team" if lesson.mode is Mode.TEAM else "player"
    return f"{length}. The {side} with the most points wins."


def _draw_scoring(sketch: Sketch, mode: Mode, rect: Rect) -> None:
    rules = (
        (icons.TICK, "+1", "Right answer", GREEN),
        (icons.CROSS, "-1", "Pass", YELLOW),
        (icons.MISREAD, "-1", f"Misread: {'team' if mode is Mode.TEAM else 'reader'} pays", RED),
    )
    tiles = rect.columns(len(rules), COLUMN_GAP)
    for (icon, points, cause, colour), tile in zip(rules, tiles, strict=True):
        sketch.slab(tile, colour, CORNER)
        below, above = tile.inset(20, 12).cut_bottom(56)
        sketch.label(icon, points, above, 110, NIGHT)
        sketch.text(cause, below, 50, NIGHT)


def _draw_roles(sketch: Sketch, roles: Sequence[Role], rect: Rect) -> None:
    """People behind a table, with what each does written on its front."""
    table, _ = Rect.around(rect.centre, rect.width * len(roles) / 3, 560).cut_bottom(170)
    places = table.columns(len(roles), COLUMN_GAP)
    for role, place in zip(roles, places, strict=True):
        _draw_person(sketch, role, (place.centre[0], table.y))
    sketch.slab(table, RAISED, 40)
    sketch.slab(table.cut_top(TABLE_EDGE)[1], PANEL, 40)
    for role, place in zip(roles, places, strict=True):
        does, detail = place.cut_top(2 * TABLE_EDGE)[1].inset(16).cut_top(70)
        sketch.text(role.does, does, TITLE_SIZE, role.colour)
        sketch.text(role.detail, detail.band(0, 56), 46, MUTED)


def _draw_person(sketch: Sketch, role: Role, foot: Point) -> None:
    """Draws a person seated behind the table, with `foot` on the table's far edge."""
    x, y = foot
    sketch.slab(Rect(x - 110, y - 150, 220, 280), role.colour, 100)
    sketch.disc((x, y - 232), 74, role.colour)
    sketch.disc((x + 10, y - 216), 30, NIGHT)
    sketch.slab(Rect(x - 22, y - 248, 64, 32), role.colour, 0)  # hides all of the mouth but a smile
    for eye in (-14, 34):
        sketch.disc((x + eye, y - 248), 9, NIGHT)
    if role.says:
        bubble = Rect(x + 84, y - 384, 124, 116)
        sketch.polygon(((x + 82, y - 236), (x + 104, y - 290), (x + 150, y - 280)), CREAM)
        sketch.slab(bubble, CREAM, 40)
        sketch.text(role.says, bubble.inset(8, 8), 110, NIGHT)
    if role.says == "?":
        card = Rect(x - 52, y - 126, 104, 150)
        sketch.slab(card, CREAM, 14)
        sketch.icon(icons.STAR, card.band(0, 126).centre, 32, RED)
    elif not role.says:
        sketch.icon(icons.TICK, (x, y - 66), 36, NIGHT)

"""The teams side by side, while the host moves people between them."""

from collections.abc import Sequence

from ekbox.game.table import MIN_PEOPLE
from ekbox.geometry import Align, Rect
from ekbox.scoreboard import icons
from ekbox.scoreboard.palette import CREAM, NIGHT, PANEL, YELLOW, colour_of
from ekbox.scoreboard.sketch import CARD_CORNER, TITLE_SIZE, Sketch
from ekbox.scoreboard.value import Team
from ekbox.scoreboard.widgets import draw_title

COLUMN_GAP = 20
HEAD_HEIGHT = 76
PADDING = 8
MOST_ROW_HEIGHT = 100
MOST_NAME_SIZE = 72
ARROW_WIDTH = 44


def draw_teams(sketch: Sketch, teams: Sequence[Team], rect: Rect) -> None:
    rect = draw_title(sketch, "Choosing teams", rect).cut_top(PADDING)[1]
    # A team that is too small needs a row under its members to say so.
    rows = max(MIN_PEOPLE, *(len(team.members) for team in teams))
    row_height = min(MOST_ROW_HEIGHT, (rect.height - HEAD_HEIGHT - 2 * PADDING) / rows)
    columns = rect.columns(len(teams), COLUMN_GAP)
    everyone = [who for team in teams for who in team.members]
    name_width = columns[0].width - 2 * (PADDING + ARROW_WIDTH)
    size = sketch.common_size(everyone, name_width, min(MOST_NAME_SIZE, 0.9 * row_height))
    for team, column in zip(teams, columns, strict=True):
        _draw_team(sketch, team, column, row_height, size)


def _draw_team(sketch: Sketch, team: Team, rect: Rect, row_height: float, size: float) -> None:
    sketch.slab(rect, PANEL, CARD_CORNER)
    head, rect = rect.cut_top(HEAD_HEIGHT, PADDING)
    sketch.slab(head, colour_of(team.who), CARD_CORNER)
    sketch.name(team.who, head.inset(24), TITLE_SIZE, NIGHT)
    rect = rect.inset(PADDING)
    for who in team.members:
        row, rect = rect.cut_top(row_height)
        is_selected = who == team.selected
        if is_selected:
            sketch.slab(row, CREAM, 20)
            sketch.icon(icons.PLAY, row.cut_left(ARROW_WIDTH)[0].centre, 11, NIGHT)
        sketch.name(who, row.inset(ARROW_WIDTH), size, NIGHT if is_selected else CREAM, Align.LEFT)
    if (missing := MIN_PEOPLE - len(team.members)) > 0:
        row = rect.band(0, row_height).inset(ARROW_WIDTH)
        sketch.text(f"Needs {missing} more", row, size, YELLOW, Align.LEFT)

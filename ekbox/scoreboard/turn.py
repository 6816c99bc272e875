"""From the seats being ticked to the end of a turn: the circle, the lots, and the clock."""

from collections.abc import Sequence
from math import cos, pi, sin, tau
from typing import NamedTuple

from ekbox.game.chase import Milestone, Stake
from ekbox.game.deck import Deck
from ekbox.geometry import Align, Point, Rect
from ekbox.scoreboard import icons
from ekbox.scoreboard.motion import Highlights, Motion, Tile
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
    YELLOW,
    Colour,
    colour_of,
)
from ekbox.scoreboard.sketch import CAPTION_SIZE, CARD_CORNER, SENTENCE_SIZE, Sketch
from ekbox.scoreboard.value import Lineup, Lots, Scoreboard, TurnInPlay, Who
from ekbox.scoreboard.widgets import draw_bulbs, draw_credit, draw_sparks, draw_title
from ekbox.ui.views import Phase
from ekbox.wording import deck_notice, gap_line, milestone_title, signed, stake_line

# A turn in play.
NAME_HEIGHT = 100
STAKE_HEIGHT = 108
TILE_HEIGHT = 112
NOTE_HEIGHT = 60
GAP = 10
TILES = {
    Tile.CORRECT: ("Correct", icons.TICK, GREEN),
    Tile.PASS: ("Pass", icons.CROSS, YELLOW),
    Tile.MISREAD: ("Misread", icons.MISREAD, RED),
}
MILESTONES = {
    Milestone.PERSONAL_BEST: (icons.STAR, BLUE),
    Milestone.LEAD: (icons.CROWN, YELLOW),
    Milestone.RECORD: (icons.BOLT, RED),
}


def draw_turn(sketch: Sketch, board: Scoreboard, rect: Rect, motion: Motion) -> None:
    lineup = board.lineup
    play = board.play
    assert lineup is not None and play is not None
    name, rect = rect.cut_top(NAME_HEIGHT, 4)
    sketch.name(lineup.answerer, name, NAME_HEIGHT, colour_of(lineup.answerer))
    foot, rect = rect.cut_bottom(TILE_HEIGHT + GAP + NOTE_HEIGHT, GAP + 4)
    stake, rect = rect.cut_bottom(STAKE_HEIGHT, GAP)
    draw_stake(sketch, board, motion.highlights.stake, stake)

    if motion.banner:
        icon, colour = MILESTONES[motion.banner]
        draw_sparks(sketch, rect, motion.sparks, colour)
        sketch.slab(foot, colour, 36)
        sketch.label(icon, milestone_title(motion.banner), foot.inset(20, 8), 120, NIGHT)
    else:
        tiles, note = foot.cut_top(TILE_HEIGHT, GAP)
        for tile, place in zip(Tile, tiles.columns(len(Tile), GAP), strict=True):
            _draw_tile(sketch, tile, tile.of(play), place, is_glowing=tile in motion.glowing)
        _draw_note(sketch, lineup, play, motion.highlights, note)

    bulbs = BLUE
    if board.phase is Phase.RUNNING:
        bulbs = RED if play.is_urgent else GREEN
    across = min(rect.width, rect.height)
    dial = Rect.around(rect.centre, across, across)
    face = draw_bulbs(sketch, dial, play.seconds_left / lineup.seconds, bulbs)
    if play.is_photo_finish:
        _draw_photo_finish(sketch, face)
    else:
        _draw_clock(sketch, face, board, lineup, play)


def draw_stake(sketch: Sketch, board: Scoreboard, stake: Stake | None, rect: Rect) -> None:
    ground = ALARM if stake and stake.decides else RAISED
    ink = CREAM
    if stake and stake.margin > 0:
        ground = GREEN
        ink = NIGHT
    if board.is_after_alarm:
        words = gap_line(stake) if stake else ""
    else:
        words = stake_line(stake) if stake or (board.lineup and board.lineup.sets_target) else ""
    if words:
        size = (0.86 if stake else 0.6) * rect.height
        sketch.slab(rect, ground)
        sketch.text(words, rect.inset(0.35 * rect.height, 4), size, ink)


def _draw_clock(
    sketch: Sketch, face: Rect, board: Scoreboard, lineup: Lineup, play: TurnInPlay
) -> None:
    ground = PANEL
    ink = CREAM
    figure = str(play.seconds_left)
    caption = "Last turn!" if lineup.stake and lineup.stake.decides else board.title
    footer = f"{signed(play.points)} this turn"
    match board.phase:
        case Phase.RUNNING if play.is_urgent:
            caption = "Hurry!"
            ground = ALARM
        case Phase.PAUSED:
            caption = "Paused"
            ink = MUTED
        case Phase.COUNTDOWN:
            caption = "Get ready"
            figure = str(play.countdown)
            ink = BLUE
        case Phase.TIME_UP:
            caption = ""
            figure = "TIME"
            ground = CREAM
            ink = ALARM
        case Phase.REVIEW:
            caption = board.title
            figure = signed(play.points)
            ink = YELLOW
            footer = "this turn"
    sketch.disc(face.centre, face.width / 2, ground)
    sketch.text(caption, _strip(face, 0.09, 0.13, 0.25), 0.11 * face.width)
    sketch.text(figure, _strip(face, 0.22, 0.5, 0.1), 0.68 * face.width, ink)
    _draw_footer(sketch, face, footer, YELLOW)


def _draw_photo_finish(sketch: Sketch, face: Rect) -> None:
    sketch.disc(face.centre, face.width / 2, CREAM)
    for word, top in (("PHOTO", 0.22), ("FINISH", 0.46)):
        sketch.text(word, _strip(face, top, 0.24, 0.09), 0.26 * face.width, ALARM)
    _draw_footer(sketch, face, "Was it in time?", CREAM)


def _strip(face: Rect, top: float, height: float, margin: float) -> Rect:
    """A band of the round face. The measures are shares of its width."""
    return face.band(top * face.width, height * face.width).inset(margin * face.width)


def _draw_footer(sketch: Sketch, face: Rect, words: str, ink: Colour) -> None:
    pill = _strip(face, 0.735, 0.14, 0.19)
    sketch.slab(pill, NIGHT)
    sketch.text(words, pill.inset(0.04 * face.width), 0.115 * face.width, ink)


def _draw_tile(sketch: Sketch, tile: Tile, count: int, rect: Rect, *, is_glowing: bool) -> None:
    title, icon, colour = TILES[tile]
    sketch.slab(rect, colour if is_glowing else PANEL, CARD_CORNER)
    label, top = rect.inset(12, 6).cut_bottom(38)
    ink = NIGHT if is_glowing else colour
    symbol, figure = Rect.around(top.centre, 150, top.height).cut_left(60)
    sketch.icon(icon, symbol.centre, 20, ink)
    sketch.text(str(count), figure, 80, NIGHT if is_glowing else CREAM)
    sketch.text(title, label, CAPTION_SIZE, ink)


def _draw_note(
    sketch: Sketch, lineup: Lineup, play: TurnInPlay, highlights: Highlights, rect: Rect
) -> None:
    if play.open_cards:
        sketch.text(play.open_cards, rect, 48, BLUE)
    elif highlights.milestones:
        for each, chip in zip(
            highlights.milestones, rect.columns(len(highlights.milestones), GAP), strict=True
        ):
            icon, colour = MILESTONES[each]
            sketch.slab(chip, colour)
            sketch.label(icon, milestone_title(each), chip.inset(18, 2), 52, NIGHT)
    else:
        draw_credit(sketch, "Read by", [lineup.reader], rect)


# Before a turn: who sits where, and who does what.
READY_STAKE_HEIGHT = 84
DECK_HEIGHT = 52
DUTY_HEIGHT = 68
DUTY_GAP = 6
MOST_SEAT_RADIUS = 46
RIM = 4
NAME_ON_TABLE_SIZE = 128
MOST_TICKED_HEIGHT = 130


class Duty(NamedTuple):
    """A line under the circle that says who reads, who checks or who is next."""

    title: str
    who: Who
    colour: Colour


def draw_ready(sketch: Sketch, board: Scoreboard, rect: Rect) -> None:
    lineup = board.lineup
    assert lineup is not None
    rect = draw_title(sketch, board.title, rect)
    if board.deck and deck_notice(board.deck):
        deck, rect = rect.cut_bottom(DECK_HEIGHT, 8)
        _draw_deck(sketch, board.deck, deck)

    duties = _duties(lineup)
    rows, rect = rect.cut_bottom(len(duties) * (DUTY_HEIGHT + DUTY_GAP), 14)
    for index, duty in enumerate(duties):
        _draw_duty(sketch, lineup, duty, rows.band(index * (DUTY_HEIGHT + DUTY_GAP), DUTY_HEIGHT))
    if lineup.stake or lineup.sets_target:
        stake, rect = rect.cut_bottom(READY_STAKE_HEIGHT, GAP)
        draw_stake(sketch, board, lineup.stake, stake)
    own = colour_of(lineup.answerer)
    # Someone with two duties takes the colour of the first.
    colours = {duty.who: duty.colour for duty in reversed(duties)}
    top = _draw_circle(
        sketch, lineup.circle, rect, {**colours, lineup.answerer: own}, lineup.answerer
    )

    verb, name = top.inset(0, 0.08 * top.height).cut_bottom(0.2 * top.height)
    sketch.big_name(lineup.answerer, name, NAME_ON_TABLE_SIZE, own)
    length = "" if board.phase is Phase.CASUAL else f" for {lineup.seconds} s"
    sketch.text(f"answers{length}", verb.inset(16), 48, MUTED)


def draw_ticked(sketch: Sketch, ticked: Sequence[Who], rect: Rect, beside: Rect) -> None:
    """The seats so far, and beside them who has each."""
    advice, rect = draw_title(sketch, "Who is playing?", rect).cut_bottom(READY_STAKE_HEIGHT)
    sketch.text("Seats run to the right", advice, 52, MUTED)
    colours = {**dict.fromkeys(ticked, CREAM), ticked[-1]: YELLOW}
    top = _draw_circle(sketch, ticked, rect, colours, ticked[-1])
    sketch.big_name(ticked[-1], top.inset(0, 0.15 * top.height), NAME_ON_TABLE_SIZE, YELLOW)

    height = min(MOST_TICKED_HEIGHT, beside.height / len(ticked))
    beside = Rect.around(beside.centre, beside.width, height * len(ticked))
    size = sketch.common_size(ticked, beside.width - 2 * height, 0.75 * height)
    for index, who in enumerate(ticked):
        row = beside.band(index * height, height - 4)
        sketch.slab(row, PANEL)
        seat, name = row.cut_left(row.height, 16)
        _draw_seat(sketch, who, seat.centre, row.height / 2 - 4, colours[who])
        sketch.name(who, name.cut_right(24)[1], size, CREAM, Align.LEFT)


def draw_lots(sketch: Sketch, lots: Lots, rect: Rect) -> None:
    """Fills a ring of bulbs. The box flicks through the names, but on a TV that would flash."""
    rect = draw_title(sketch, "Drawing lots", rect)
    across = min(rect.width, 680)
    face = draw_bulbs(sketch, Rect.around(rect.centre, across, across), lots.done, YELLOW)
    sketch.disc(face.centre, face.width / 2, PANEL)
    words, name = Rect.around(face.centre, 0.8 * face.width, 0.56 * face.width).cut_bottom(70)
    sketch.text("starts!" if lots.starter else "Who starts?", words, SENTENCE_SIZE)
    if lots.starter:
        sketch.big_name(lots.starter, name, 150, colour_of(lots.starter))
    else:
        sketch.text("?", name, 320, YELLOW)


def _duties(lineup: Lineup) -> list[Duty]:
    duties = (
        ("Reads", lineup.reader, BLUE),
        ("Checks", lineup.checker, GREEN),
        ("Up next", lineup.following, CREAM),
    )
    # In Team Play a colour stands for a team, and the words alone for the duty.
    return [Duty(title, who, colour_of(who, colour)) for title, who, colour in duties if who]


def _draw_duty(sketch: Sketch, lineup: Lineup, duty: Duty, rect: Rect) -> None:
    sketch.slab(rect, PANEL)
    seat, rect = rect.cut_left(DUTY_HEIGHT, 8)
    title, name = rect.cut_left(132, 18)
    # The seat has the same initials as in the circle, so that nobody has to match colours.
    _draw_seat(sketch, duty.who, seat.centre, DUTY_HEIGHT / 2 - 5, duty.colour)
    sketch.text(duty.title, title, 38, duty.colour, Align.LEFT)
    sketch.name(duty.who, name.cut_right(24)[1], 56, colour_of(duty.who, CREAM), Align.LEFT)


def _draw_circle(
    sketch: Sketch, people: Sequence[Who], rect: Rect, colours: dict[Who, Colour], ringed: Who
) -> Rect:
    """Draws the table from above with its seats, and returns the room in its middle.

    Seats run to each player's right, which from above is anticlockwise.
    """
    count = len(people)
    x, y = rect.centre
    outer = min(rect.width, rect.height) / 2
    seat = min(MOST_SEAT_RADIUS, 0.135 * outer * (15 / count) ** 0.2)
    ring = 1.2 * seat
    orbit = outer - ring
    sketch.disc(rect.centre, orbit + RIM, RAISED)
    sketch.disc(rect.centre, orbit - RIM, PANEL)
    for index, who in enumerate(people):
        angle = pi / 2 - tau * index / count
        centre = (x + orbit * cos(angle), y + orbit * sin(angle))
        if who == ringed:
            sketch.disc(centre, ring, colours[who])
            sketch.disc(centre, ring - RIM, NIGHT)
        _draw_seat(sketch, who, centre, seat, colours.get(who, RAISED))
    inner = orbit - seat
    return Rect.around(rect.centre, 1.66 * inner, 1.4 * inner)


def _draw_seat(sketch: Sketch, who: Who, centre: Point, radius: float, colour: Colour) -> None:
    sketch.disc(centre, radius, colour)
    place = Rect.around(centre, 1.56 * radius, 1.24 * radius)
    ink = colour_of(who, CREAM) if colour == RAISED else NIGHT
    sketch.text(sketch.names.badge(who), place, 1.05 * radius, ink)


def _draw_deck(sketch: Sketch, deck: Deck, rect: Rect) -> None:
    words, bar = rect.inset(24).cut_top(40, 2)
    sketch.text(deck_notice(deck), words, 32, YELLOW)
    sketch.slab(bar, RAISED)
    if left := deck.left_in_pile:
        sketch.slab(bar._replace(width=max(bar.height, bar.width * left / deck.cards)), BLUE)

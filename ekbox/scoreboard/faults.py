"""The notice that the box's screen or buttons have failed: in full, or as a strip in a game."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ekbox.geometry import Align, Rect
from ekbox.scoreboard.fonts import width_of
from ekbox.scoreboard.palette import ALARM, CREAM, MUTED, PANEL, YELLOW, Colour
from ekbox.scoreboard.sketch import CAPTION_SIZE, CARD_CORNER, Sketch
from ekbox.scoreboard.value import Fault

STRIP_HEIGHT = 96
NOTICE_WIDTH = 1500  # at most
BANNER_HEIGHT = 130
FOOT_HEIGHT = 56
GAP = 16
MARGIN = 40
PROBLEM_SIZE = 60
ADVICE_SIZE = 48
LINE_SPACING = 1.25
WHERE_TO_LOOK = "See ekbox/log.txt on the box's SD card"


class Line(NamedTuple):
    text: str
    size: float
    colour: Colour


def draw_fault_notice(sketch: Sketch, faults: Sequence[Fault], rect: Rect) -> None:
    """Gives every fault with what to try. The letters shrink if there is much to say."""
    width = min(rect.width, NOTICE_WIDTH)
    frame_height = BANNER_HEIGHT + FOOT_HEIGHT + 2 * GAP + MARGIN
    # Smaller letters also need fewer lines, so the text is wrapped afresh at each size.
    for percent in range(100, 0, -5):
        zoom = percent / 100
        lines = list(_lines(faults, (width - 2 * MARGIN) / zoom))
        height = frame_height + zoom * LINE_SPACING * sum(line.size for line in lines)
        if height <= rect.height:
            break
    rect = Rect.around(rect.centre, width, height)

    banner, rect = rect.cut_top(BANNER_HEIGHT, GAP)
    sketch.slab(banner, ALARM, CARD_CORNER)
    sketch.text("The box has a fault", banner.inset(MARGIN), 92)
    foot, rect = rect.cut_bottom(FOOT_HEIGHT, GAP)
    sketch.text(f"Still stuck? {WHERE_TO_LOOK}", foot, 44, MUTED)
    sketch.slab(rect, PANEL, CARD_CORNER)
    rect = rect.inset(MARGIN, MARGIN / 2)
    for line in lines:
        row, rect = rect.cut_top(LINE_SPACING * zoom * line.size)
        sketch.text(line.text, row, zoom * line.size, line.colour, Align.LEFT)


def draw_fault_strip(sketch: Sketch, faults: Sequence[Fault], rect: Rect) -> None:
    """Names the first fault in two lines, which leaves the room its game."""
    sketch.slab(rect, ALARM, CARD_CORNER)
    problem, advice = rect.inset(20, 4).cut_top(48)
    others = f", and {len(faults) - 1} more" if len(faults) > 1 else ""
    sketch.text(_problem(faults[0]) + others, problem, 44)
    sketch.text(WHERE_TO_LOOK, advice, CAPTION_SIZE)


def _problem(fault: Fault) -> str:
    return f"{fault.part[0].upper()}{fault.part[1:]}: {fault.problem}"


def _lines(faults: Sequence[Fault], width: float) -> Iterator[Line]:
    """Faults that have the same advice, as four dead buttons do, are listed above it together."""
    by_advice = defaultdict(list)
    for fault in faults:
        by_advice[fault.advice].append(fault)
    for advice, group in by_advice.items():
        yield from (Line(_problem(fault), PROBLEM_SIZE, YELLOW) for fault in group)
        yield from (Line(text, ADVICE_SIZE, CREAM) for text in _wrapped(advice, width))


def _wrapped(text: str, width: float) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and width_of(f"{lines[-1]} {word}", ADVICE_SIZE) < width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines

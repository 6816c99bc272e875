"""What a screen shows, as plain data, and when that changes. `ekbox.oled` lays it out."""

from collections.abc import Iterable
from enum import StrEnum, auto
from math import floor

from msgspec import Struct

from ekbox.terms import Button


class Phase(StrEnum):
    """The part of the evening that a screen belongs to, which decides what the TV shows."""

    NO_BOX = auto()  # the TV's process is running, but the game's is not
    HOME = auto()
    HOW_TO_PLAY = auto()
    CASUAL = auto()
    LOTS = auto()
    READY = auto()
    RUNNING = auto()
    PAUSED = auto()
    COUNTDOWN = auto()
    TIME_UP = auto()
    REVIEW = auto()
    ROUND_END = auto()
    TIEBREAK = auto()
    WINNER = auto()
    UNFINISHED = auto()  # a stored game that was put away before its result


# Times are floats, so a wake-up at the very start of a period may seem to fall just before it.
# Adding this much puts it on the right side.
NUDGE = 1e-6


def steps_since(start: float, now: float, period: float) -> int:
    """How many whole periods have passed."""
    return floor((now - start) / period + NUDGE)


def next_step(start: float, now: float, period: float) -> float:
    """When the next period begins."""
    return start + (steps_since(start, now, period) + 1) * period


UP = "↑"
DOWN = "↓"
LEFT = "←"
RIGHT = "→"
TICK = "✓"
PAGE = "Page"  # Only the layout knows whether a board has pages, so it hides this hint if not.
ROWS_A_PAGE = 4
FEWEST_ROWS = 3  # The standings on `ready` show this many rows a page when names need tall rows.
PAGE_SECONDS = 3.0  # how long a page stays, on the screens whose pages turn by themselves
LETTERS_A_LINE = 20


class Hint(Struct, frozen=True):
    """What a button does now."""

    tap: str = ""
    hold: str = ""


Hints = tuple[Hint, ...]  # one for each button, in their order on the lid


def hints(*buttons: Hint | str) -> Hints:
    """Makes the four buttons' hints. A string is a hint with only a tap."""
    return tuple(Hint(hint) if isinstance(hint, str) else hint for hint in buttons)


NO_HINTS = hints("", "", "", "")


class Choices(Struct, frozen=True):
    """A list to choose from. With small print, it is a question with its answers side by side."""

    title: str
    items: tuple[str, ...]
    selected: int
    note: str = ""
    marks: tuple[str, ...] = ()  # one to the right of each item, or none at all
    corner: str = ""
    small_print: tuple[str, ...] = ()


class Number(Struct, frozen=True):
    title: str
    value: int
    unit: str


class Message(Struct, frozen=True):
    title: str
    headline: str = ""
    lines: tuple[str, ...] = ()
    corner: str = ""
    small_print: tuple[str, ...] = ()
    is_warning: bool = False  # whether the small print is lit, to stand out


class Roles(Struct, frozen=True):
    """Who answers, reads and checks in the turn that is due."""

    title: str
    corner: str
    answerer: str
    reader: str
    checker: str | None
    rows: tuple[tuple[str, str], ...] = ()  # (side, points), or at first (person, team)
    page: int = 0  # how many pages have turned; the layout goes round the pages that it needs
    notice: str = ""  # takes the title's place on every other page
    ranks: tuple[int, ...] = ()  # one for each row, if the rows are standings


class TurnClock(Struct, frozen=True):
    caption: str
    seconds: int
    of_seconds: int
    answerer: str
    points: int
    total: str
    stake: str = ""
    footnote: str = ""
    is_urgent: bool = False


class Counts(Struct, frozen=True):
    """A turn's cards, while they can be corrected."""

    title: str
    points: int
    correct: int
    passed: int
    misread: int
    fine: str  # who pays for the misreads
    total: str = ""
    open_cards: str = ""


class Row(Struct, frozen=True):
    rank: int | None  # None, like the total, for somebody who is out
    name: str
    total: int | None
    extra: int | None = None  # tie-break points
    note: str = ""


class Ranking(Struct, frozen=True):
    rows: tuple[Row, ...]
    page: int


class Columns(Struct, frozen=True):
    """One page of a table, with a name and then numbers in each row."""

    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    page: int
    pages: int


class Board(Struct, frozen=True):
    """Scores above a short list, if any. The layout wraps `page` round to the pages that it has."""

    title: str
    rows: tuple[Row, ...]
    page: int
    items: tuple[str, ...]
    selected: int


class Celebration(Struct, frozen=True):
    title: str
    winners: tuple[str, ...]
    detail: str
    frame: int
    items: tuple[str, ...]
    selected: int


class Spelling(Struct, frozen=True):
    title: str
    text: str
    keys: tuple[tuple[str, ...], ...]  # for each button, the lines of text that stand over it


class Pattern(Struct, frozen=True):
    """The self-test's picture."""

    caption: str


Body = (
    Choices
    | Number
    | Message
    | Roles
    | TurnClock
    | Counts
    | Ranking
    | Columns
    | Board
    | Celebration
    | Spelling
    | Pattern
)


class View(Struct, frozen=True):
    body: Body
    hints: Hints = NO_HINTS
    lit_hint: Button | None = None  # the button that was just pressed, for a host who cannot hear
    hold: tuple[str, float] | None = None  # what the hold will do, and how far along it is
    warning: str = ""
    inverted: bool = False
    dimmed: bool = False
    stand_ins: tuple[tuple[str, str], ...] = ()  # (name, what to show if it cannot be drawn)


def place_in(index: int, count: int) -> str:
    return f"{index + 1} of {count}"


def in_lines(names: Iterable[str], letters: int = LETTERS_A_LINE) -> list[list[str]]:
    """Splits names into lines of about that many letters. There is always at least one line."""
    lines: list[list[str]] = [[]]
    for name in names:
        if lines[-1] and len(", ".join([*lines[-1], name])) > letters:
            lines.append([])
        lines[-1].append(name)
    return lines


def numbered_stand_ins(names: Iterable[str]) -> tuple[tuple[str, str], ...]:
    """Makes "Name 1" and so on, to show for undrawable names that have no seat's label."""
    return tuple((name, f"Name {number}") for number, name in enumerate(names, start=1))

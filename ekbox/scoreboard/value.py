"""Everything that the room may be shown at one moment, as plain data with no layout in it.

The box sends a `Scoreboard` to `ekbox tv` as one line of JSON. Both come from the same release, and
nothing here is stored, so the fields may change freely.
"""

from enum import StrEnum, auto

import msgspec
from msgspec import Struct

from ekbox.game.awards import Feat
from ekbox.game.chase import Milestone, Stake
from ekbox.game.deck import Deck
from ekbox.game.table import Mode
from ekbox.ui.views import Phase


class Light(StrEnum):
    LIT = auto()
    DIM = auto()
    DARK = auto()


class Who(Struct, frozen=True):
    """A person or a team."""

    label: str  # "P3", "B2" or "B"; empty for someone who is known only from past games
    name: str
    is_out: bool = False
    team: str | None = None  # the label of a person's team, or a team's own label


class Side(Struct, frozen=True):
    """A player or a team in the standings, where a turn in play counts as if it were recorded."""

    who: Who
    rank: int | None  # None while sitting out, and until the first turn is recorded
    total: int
    rounds: tuple[int, ...]  # points in each round so far, fines included; they add up to the total
    turns_taken: int
    members: tuple[Who, ...] = ()
    extra: int | None = None  # tie-break points, for those who are tied
    owes_extra_turn: bool = False
    climbed: int = 0  # places gained with the latest turn
    fined: int = 0  # points lost for misreading in the turn in play


class Lineup(Struct, frozen=True):
    """Who does what in the turn that is due or in play."""

    side: str  # the label of the side that scores
    answerer: Who
    reader: Who
    checker: Who | None
    following: Who | None  # who answers after this turn, if that is known
    circle: tuple[Who, ...]  # everyone present, of any team, with seats running to the right
    seconds: int
    stake: Stake | None = None
    sets_target: bool = False  # no rival has played yet, so this turn sets the score to beat


class TurnInPlay(Struct, frozen=True):
    """A turn that has begun, or a recorded one that is being fixed."""

    seconds_left: int
    correct: int
    passed: int
    misread: int
    points: int
    is_urgent: bool = False  # the last seconds have begun
    countdown: int = 0  # the 3, 2, 1 before a paused turn goes on
    open_cards: str = ""  # after the alarm, a line that says how many cards have no verdict
    is_photo_finish: bool = False  # an answer came with the alarm, which is still sounding
    milestones: tuple[Milestone, ...] = ()


class Lots(Struct, frozen=True):
    """The drawing of lots for who starts."""

    done: float  # how far it has come, from 0 to 1
    starter: Who | None  # None until it is done


class BestTurn(Struct, frozen=True):
    people: tuple[Who, ...]
    points: int


class AwardCard(Struct, frozen=True):
    feat: Feat
    people: tuple[Who, ...]
    reason: str


class Lesson(Struct, frozen=True):
    """How to play."""

    mode: Mode
    seconds: int | None  # None unless every turn is sure to be this long


class ChampionRow(Struct, frozen=True):
    who: Who
    wins: int
    games: int
    best_turn: int | None = None


class ChampionsPage(Struct, frozen=True):
    """The champions as the host looks through them: everyone, or as many as the TV holds."""

    season: int
    rows: tuple[ChampionRow, ...]
    first: int  # the place of the first row, counting from 1
    total: int  # the number of rows on all pages


class Team(Struct, frozen=True):
    """A team while the host is moving people, when it may be too small or even empty."""

    who: Who
    members: tuple[Who, ...]
    selected: Who | None = None  # the member whom the host's next press would move


class Fault(Struct, frozen=True):
    """A failure of the box's screen or of a button. The TV may be the only place to say so."""

    part: str  # its name in a sentence, such as "screen"
    problem: str
    advice: str


class LastGame(Struct, frozen=True):
    winners: tuple[Who, ...]
    points: int
    by_tiebreak: bool = False


class Scoreboard(Struct, frozen=True):
    phase: Phase
    light: Light = Light.LIT
    title: str = ""  # names the round
    sides: tuple[Side, ...] = ()  # best first, and then those who are sitting out
    lineup: Lineup | None = None
    play: TurnInPlay | None = None
    deck: Deck | None = None
    lots: Lots | None = None
    winners: tuple[Who, ...] = ()
    is_drum_roll: bool = False  # the box is still holding back the winners' names
    best_turn: BestTurn | None = None
    has_fines: bool = False  # misreads have made some rounds worth less than their turns were
    awards: tuple[AwardCard, ...] = ()
    lesson: Lesson | None = None
    ticked: tuple[Who, ...] = ()  # those chosen so far in set-up, labelled by seat number
    champions: tuple[ChampionRow, ...] = ()  # most wins first
    last_game: LastGame | None = None
    champions_page: ChampionsPage | None = None
    is_past_game: bool = False  # the host is looking at a stored game, which the title names
    teams: tuple[Team, ...] = ()
    faults: tuple[Fault, ...] = ()
    caption: str = ""  # one line at the foot, such as which game a picture is of

    @property
    def has_scores(self) -> bool:
        return any(side.turns_taken for side in self.sides)

    @property
    def is_after_alarm(self) -> bool:
        return self.phase in (Phase.TIME_UP, Phase.REVIEW)

    @property
    def everyone(self) -> tuple[Who, ...]:
        """Everyone who may be named. A shortened name must not fit any of the others."""
        return (
            *(who for side in self.sides for who in (side.who, *side.members)),
            *self.ticked,
            *(self.lineup.circle if self.lineup else ()),
            *(champion.who for champion in self.champions),
            *(row.who for row in (self.champions_page.rows if self.champions_page else ())),
            *(who for team in self.teams for who in (team.who, *team.members)),
            *(self.last_game.winners if self.last_game else ()),
        )


# Stands in for a scoreboard that could not be made or drawn. The game itself goes on.
UNAVAILABLE = Scoreboard(Phase.HOME, title="See the box for the scores")


# The TV shows this while it cannot reach the box. If it kept the last picture, the room would take
# a stopped clock for a stopped game.
NO_BOX = Scoreboard(Phase.NO_BOX, Light.DIM)


def encode(board: Scoreboard) -> bytes:
    return msgspec.json.encode(board) + b"\n"


def decode(line: bytes) -> Scoreboard:
    """Raises ValueError if the line is not a scoreboard."""
    try:
        return msgspec.json.decode(line, type=Scoreboard)
    except msgspec.DecodeError as error:
        raise ValueError(f"what it sends is no scoreboard ({error})") from None

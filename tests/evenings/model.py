"""docs/rules.md as plain, mutable Python. It imports nothing from ekbox, so it shares no slip."""

from collections import Counter
from dataclasses import dataclass, field

TURN_SECONDS = 15
DECK_CARDS = 20
NAMES = ("Asha", "Imran", "Zoë", "Dev", "Mira", "Noor")
CONFIG = f"turn_seconds: {TURN_SECONDS}\ndeck_cards: {DECK_CARDS}\nnames: [{', '.join(NAMES)}]"


@dataclass(eq=False)
class Person:
    label: str
    team: str | None = None
    name: str | None = None
    seconds: int | None = None
    is_away: bool = False
    sits_out: bool = False  # away, but for a break
    reads: bool = True
    is_forgotten: bool = False  # and so not among the "Same people"

    def __str__(self):
        return self.name or self.label

    @property
    def side(self):
        """What scores: a team's letter, or the person."""
        return self.team or self


@dataclass(eq=False)
class Turn:
    answerer: Person
    reader: Person
    checker: Person | str | None
    round: int
    is_extra: bool
    seconds: int
    correct: int = 0
    passed: int = 0
    open: int = 0
    for_no_point: int = 1  # the card in hand at the alarm, to begin with
    misread_by: list[Person] = field(default_factory=list)  # one entry a misread
    is_paused: bool = False

    @property
    def side(self):
        return self.answerer.side

    @property
    def cards(self):
        return self.correct + self.passed + self.open + self.for_no_point

    @property
    def counts(self):
        misread = len(self.misread_by)
        return {
            "correct": self.correct,
            "passed": self.passed,
            "misread": misread,
            "open": self.open,
        }

    def fine(self, side):
        return sum(reader.side == side for reader in self.misread_by)

    def gives(self, side):
        return (self.correct - self.passed if side == self.side else 0) - self.fine(side)

    @property
    def points(self):
        return self.gives(self.side)


def best(points):
    return [side for side in points if points[side] == max(points.values())]


@dataclass(eq=False)
class Game:
    mode: str
    seats: list[Person]  # round the circle, whatever their teams
    agreed_rounds: int | None = None
    prompts: int = 0
    seconds: int | None = None  # for those who have none of their own
    round: int = 1
    turns: list[Turn] = field(default_factory=list)
    live: Turn | None = None
    casual_cards: int = 0
    swapped_to: Person | None = None
    chosen_reader: Person | None = None
    casual_up: Person | None = None
    announced: list = field(default_factory=list)
    sharing: list = field(default_factory=list)
    first: Person | str | None = None
    is_discarded: bool = False
    is_deleted: bool = False
    is_of_a_past_season: bool = False
    is_reopened: bool = False
    has_the_deck: bool = True  # so that the next game goes on from its place in it
    number: int = 0  # only to put games in order

    def __post_init__(self):
        self.last_round = self.agreed_rounds

    @property
    def is_in_the_bin(self):
        """Among "Deleted games". Casual is put away when it ends, and that is no deletion."""
        return self.is_deleted or (self.is_discarded and self.mode != "casual")

    @property
    def is_fresh(self):
        return not (self.turns or self.casual_cards or self.live)

    # Who is here

    @property
    def people(self):
        return [person for person in self.seats if not person.is_away]

    @property
    def sides(self):
        return self.teams or self.people

    @property
    def teams(self):
        return sorted({person.team for person in self.seats if person.team})

    @property
    def answerers(self):
        return [turn.answerer for turn in self.turns]

    @property
    def staying(self):
        return [person for person in self.seats if person.sits_out or not person.is_away]

    @property
    def ranked(self):
        """At the finish, also whoever is sitting out and has missed no turn."""
        sides = self.sides
        is_over = self.is_played_out
        everyone = self.teams or self.staying
        return [s for s in everyone if s in sides or (is_over and self.turns_of(s) >= self.round)]

    def in_order(self, sides):
        """Round the circle from whoever starts."""
        everyone = self.teams or self.seats
        start = everyone.index(self.first or everyone[0])
        return [side for side in everyone[start:] + everyone[:start] if side in sides]

    @property
    def order(self):
        return self.in_order(self.sides)

    def team_of(self, person):
        """Everyone who is here, in a game without teams."""
        return [other for other in self.people if other.team == person.team]

    def right_of(self, person):
        """The others who are here and in the same team, nearest first."""
        place = self.seats.index(person)
        others = self.seats[place + 1 :] + self.seats[:place]
        return [other for other in others if other in self.team_of(person)]

    def readers(self, answerer):
        """Leftwards. Whoever does not read is asked only when nobody else is left."""
        others = self.right_of(answerer)[::-1]
        return [each for each in others if each.reads] + [e for e in others if not e.reads]

    def called(self, name):
        return next(person for person in self.people if str(person) == name)

    @property
    def has_names(self):
        return any(person.name for person in self.seats)

    @property
    def free_names(self):
        return [name for name in NAMES if name not in map(str, self.seats)]

    @property
    def spare(self):
        return [person for person in self.people if len(self.team_of(person)) > 2]

    @property
    def may_return(self):
        """In a tie-break it is too late to catch up."""
        away = [person for person in self.seats if person.is_away]
        is_tie_break = bool(self.extra_turns_due)
        return [p for p in away if not is_tie_break or self.turns_of(p.side) >= self.round]

    # Coming and going

    def seat(self, people):
        """Afresh, so the seats are numbered again round the circle."""
        starter = isinstance(self.first, Person) and (self.first.name, self.first.label)
        self.seats = people
        numbers = Counter()
        for person in people:
            numbers[person.team] += 1
            person.label = f"{person.team or 'P'}{numbers[person.team]}"
        if starter:
            name, label = starter
            found = [p for p in people if p.name == name] if name else []
            found += [p for p in self.people if p.label == label and not name]
            self.first = next(iter(found), None)
        self.first_is(self.first)

    def first_is(self, side):
        self.first = side
        self.casual_up = None
        return side

    def join(self, after, name):
        team = after and after.team
        number = max(int(person.label[1:]) for person in self.seats if person.team == team) + 1
        self.move(Person(f"{team or 'P'}{number}", team, name), after)

    def move(self, person, after):
        self.casual_up = self.offered()[0]
        self.seats = [other for other in self.seats if other is not person]
        self.seats.insert(self.seats.index(after) + 1 if after else 0, person)
        self.after_a_change_of_seats()

    def toggle_reading(self, person):
        self.casual_up = self.offered()[0]
        person.reads = not person.reads
        if person is self.chosen_reader and not person.reads:
            self.forget_the_reader()
        self.after_a_change_of_seats()

    def come_back(self, person):
        self.casual_up = self.offered()[0]
        person.is_away = person.sits_out = False
        self.after_a_change_of_seats()

    def leave(self, person, sits_out=False):
        up = self.offered()[0]
        if person is self.chosen_reader and person.reads and not person.is_away:
            self.forget_the_reader()
        person.is_away = True
        person.sits_out = sits_out
        self.casual_up = self.right_of(up)[0] if up is person else up
        self.after_a_change_of_seats()

    def after_a_change_of_seats(self):
        """A turn whose time is up stays as it was played. A paused one fills its empty roles."""
        turn = self.live
        if not (turn and turn.is_paused):
            return
        if not self.is_wanted(turn):
            self.end_the_turn()
            return
        readers = self.readers(turn.answerer)
        able = [person for person in readers if person.reads]
        is_handed_on = turn.reader not in (*able, readers[0])
        if is_handed_on:
            turn.reader = readers[0]
        if self.teams or is_handed_on or turn.checker not in able:
            turn.checker = self.checker_of(turn.answerer, turn.reader)

    def checker_of(self, answerer, reader):
        """Somebody who reads, or the next team that has such a person."""
        if not self.teams:
            able = [each for each in self.readers(answerer) if each.reads and each is not reader]
            return able[0] if able and self.mode == "individual" else None
        own = self.teams.index(answerer.team)
        able = {person.team for person in self.people if person.reads}
        return next((t for t in self.teams[own + 1 :] + self.teams[:own] if t in able), None)

    def forget_the_reader(self):
        """The reader of a turn whose time is up stays chosen, in case it is replayed."""
        if not self.live or self.live.is_paused:
            self.chosen_reader = None

    def forget_the_teams_choices(self):
        self.swapped_to = None
        self.chosen_reader = None

    def swap_to(self, answerer):
        """A swap lasts while it matters: until its person cannot answer, or is first anyway."""
        self.swapped_to = answerer if answerer and answerer in self.offered()[1:] else None

    def forget_extra_turns(self):
        self.turns = [turn for turn in self.turns if not turn.is_extra]

    def end_the_turn(self):
        self.prompts += self.live.cards
        self.live = None

    def is_wanted(self, turn):
        is_due = turn.side in self.extra_turns_due if turn.is_extra else self.is_turn_due
        return is_due and not turn.answerer.is_away

    # The scores

    def turns_of(self, side):
        return sum(turn.side == side and not turn.is_extra for turn in self.turns)

    @property
    def full_rounds(self):
        return min(map(self.turns_of, self.sides))

    @property
    def is_played_out(self):
        return self.round == self.last_round and self.full_rounds >= self.round

    def earned(self, side):
        """Points before any extra turn."""
        return sum(turn.gives(side) for turn in self.turns if not turn.is_extra)

    @property
    def leavers_extra_turns(self):
        """They stand, unless a fix has put somebody who is here ahead of the leaver."""
        sides = self.ranked
        return [
            turn
            for turn in self.turns
            if turn.is_extra and turn.side not in sides and self.is_played_out
            if self.earned(turn.side) >= max(map(self.earned, sides))
        ]

    def is_level(self, side, turn):
        return self.earned(side) == self.earned(turn.side)

    def before_the_tie_break(self, side):
        turns = self.leavers_extra_turns
        return self.earned(side) - sum(t.fine(side) for t in turns if not self.is_level(side, t))

    @property
    def leaders(self):
        return best({side: self.before_the_tie_break(side) for side in self.in_order(self.ranked)})

    @property
    def tied(self):
        leaders = self.leaders if self.is_played_out else []
        return leaders if len(leaders) > 1 and set(leaders) != set(self.sharing) else []

    @property
    def extra_turns(self):
        """Those of whoever is tied now."""
        tied = self.tied
        return [turn for turn in self.turns if turn.is_extra and turn.side in tied]

    @property
    def totals(self):
        tied = self.tied
        extra = self.extra_turns
        return {
            side: self.before_the_tie_break(side)
            - sum(turn.fine(side) for turn in extra if side not in tied)
            for side in self.ranked
        }

    @property
    def tiebreak(self):
        return {
            side: sum(turn.gives(side) for turn in self.extra_turns)
            + sum(t.gives(side) for t in self.leavers_extra_turns if self.is_level(side, t))
            for side in self.tied
        }

    @property
    def extra_turns_due(self):
        played = [turn.side for turn in self.extra_turns]
        return [side for side in self.tied if side not in played]

    @property
    def winners(self):
        if not self.is_played_out or self.extra_turns_due:
            return []
        winners = best(self.tiebreak or self.totals)
        return [side for side in self.ranked if side in winners]

    @property
    def finishers(self):
        ranked = self.ranked
        played = [p for p in self.staying if not (p.is_away and p.team) or p in self.answerers]
        return [person for person in played if person.side in ranked]

    @property
    def has_leader_out(self):
        points = {person.side: self.earned(person.side) for person in self.staying}
        return any(person.sits_out and person in best(points) for person in self.seats)

    @property
    def counted_turns(self):
        extra = self.extra_turns + self.leavers_extra_turns
        return [turn for turn in self.turns if not turn.is_extra or turn in extra]

    # Who is up

    @property
    def is_turn_due(self):
        return self.full_rounds < self.round

    def offered(self):
        if self.mode == "casual":
            return [self.casual_up or self.order[0]]
        side = next(iter(self.extra_turns_due), None) or min(self.order, key=self.turns_of)
        members = [person for person in self.people if person.side == side] or [side]
        return sorted(members, key=self.answerers.count)

    def next_turn(self):
        answerer = self.swapped_to or self.offered()[0]
        readers = self.readers(answerer)
        reader = self.chosen_reader if self.chosen_reader in readers else readers[0]
        checker = self.checker_of(answerer, reader)
        is_extra = bool(self.extra_turns_due)
        number = self.round if is_extra else self.turns_of(answerer.side) + 1
        seconds = answerer.seconds or self.seconds or TURN_SECONDS
        return Turn(answerer, reader, checker, number, is_extra, seconds)

    @property
    def screen(self):
        if self.mode == "casual":
            return "casual"
        if self.live:
            return "paused" if self.live.is_paused else "review"
        if self.is_turn_due:
            return "ready"
        if not self.is_played_out:
            return "deck_spent" if self.prompts >= 2 * DECK_CARDS else "round_end"
        if self.winners:
            return "winner"
        return "ready" if set(self.announced) == set(self.tied) else "tiebreak"

    def shown(self):
        """The fields of `show`."""
        has_roles = self.screen not in ("round_end", "deck_spent", "winner")
        turn = self.live or (self.next_turn() if has_roles else None)
        roles = {role: turn and getattr(turn, role) for role in ("answerer", "reader", "checker")}
        is_scored = self.mode != "casual"
        return {
            "screen": self.screen,
            "mode": self.mode,
            "round": self.round if is_scored else None,
            **{role: who and str(who) for role, who in roles.items()},
            "turn": self.live and self.live.counts,
            "totals": {str(side): n for side, n in self.totals.items() if is_scored},
            "tiebreak": {str(side): n for side, n in self.tiebreak.items()},
            "winners": [str(side) for side in self.winners if not self.live],
            "prompts_used": self.prompts,
        }


def in_teams(people, teams, sizes=()):
    """Fills one team after another: to `sizes` if the people are as many, and else evenly."""
    if sum(sizes) != len(people):
        sizes = [max(2, len(people[first::teams])) for first in range(teams)]
    letters = [letter for letter, size in zip("ABC", sizes, strict=False) for _ in range(size)]
    people = [*people, *(Person("") for _ in letters[len(people) :])]
    for person, letter in zip(people, letters or [None] * len(people), strict=True):
        person.team = letter
    return people


def champions(games):
    table = {}
    for game in games:
        for person in game.finishers if game.winners and not game.is_in_the_bin else ():
            if person.name:
                row = table.setdefault(person.name, {"games": 0, "wins": 0, "best_turn": None})
                row["games"] += 1
                row["wins"] += person.side in game.winners
                points = [turn.points for turn in game.counted_turns if turn.answerer is person]
                points += [] if row["best_turn"] is None else [row["best_turn"]]
                row["best_turn"] = max(points, default=None)
    return table

"""A game: who is at the table, the turns that were recorded, and what the table decided.

Nothing else is stored. The totals, whose turn it is and who has won are worked out from those
fields, so correcting a turn is one change to `turns`, and everything else follows from it.

A *side* is what scores: a team, or else one player. An *extra turn* is a turn of the tie-break.
A turn that is *left out* stays in the list, since its cards were used, but counts for nothing.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from enum import Enum, auto
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from ekbox.game.names import same_name
from ekbox.game.standings import Standings, work_out
from ekbox.game.table import Mode, Options, Table
from ekbox.game.turn import Turn


class Stage(Enum):
    CASUAL = auto()
    TURN_DUE = auto()
    ROUND_OVER = auto()
    EXTRA_TURN_DUE = auto()
    DECIDED = auto()


class Game(Struct, frozen=True, dict=True):
    mode: Mode
    table: Table
    turns: tuple[Turn, ...] = ()
    round: int = 1  # the round that the table last agreed to play
    last_round: int | None = None  # once it is known, from the options or a choice to finish
    other_prompts: int = 0  # used outside recorded turns: earlier games, replays, Casual cards
    casual_turn_of: str | None = None  # who answers the next card in Casual; None before the first
    closed: bool = False  # put away before a result: discarded, or Casual ended
    called_off: bool = False  # closed before it began, and so not kept
    casual_cards: int = 0
    sharing: tuple[str, ...] = ()  # those tied for first who chose to win jointly

    @property
    def options(self) -> Options:
        return self.table.options

    @property
    def has_begun(self) -> bool:
        return bool(self.turns or self.casual_cards)

    @cached_property
    def _turns_by_side(self) -> Counter[str]:
        return Counter(turn.side for turn in self.turns if not (turn.tiebreak or turn.left_out))

    @cached_property
    def _turns_by_answerer(self) -> Counter[str]:
        return Counter(turn.answerer for turn in self.turns if not turn.left_out)

    @cached_property
    def turns_taken(self) -> dict[str, int]:
        """How many turns each side that is present has had, in the order of play."""
        return {side: self._turns_by_side[side] for side in self.table.order_of_play}

    @cached_property
    def contenders(self) -> Table:
        """The table that is ranked at a finish, including anyone on a break who missed no turn."""
        out = self.table.sitting_out
        level = [person for person in out if self._turns_by_side[person] >= self.round]
        return self.table.rejoined(*level) if level else self.table

    @property
    def full_rounds(self) -> int:
        """How many rounds every side that is present has played."""
        return min(self.turns_taken.values())

    @property
    def is_last_round(self) -> bool:
        return self.last_round is not None and self.round >= self.last_round

    @property
    def is_played_out(self) -> bool:
        """Whether the last round is over, so that only a tie-break can remain."""
        return self.is_last_round and self.full_rounds >= self.round

    @cached_property
    def standings(self) -> Standings:
        return work_out(
            self.contenders if self.is_played_out else self.table,
            self.turns,
            play_is_over=self.is_played_out,
            sharing=self.sharing,
        )

    @cached_property
    def stage(self) -> Stage:
        if self.mode is Mode.CASUAL:
            return Stage.CASUAL
        if self.full_rounds < self.round:
            return Stage.TURN_DUE
        if not self.is_last_round:
            return Stage.ROUND_OVER
        return Stage.EXTRA_TURN_DUE if self.standings.extra_turns_due else Stage.DECIDED

    @property
    def winners(self) -> tuple[str, ...]:
        return self.standings.leaders if self.stage is Stage.DECIDED else ()

    @property
    def leaders_sitting_out(self) -> tuple[str, ...]:
        """Those on a break whom nobody has outscored, whether or not they missed a turn."""
        out = self.table.sitting_out
        leaders = work_out(self.table.rejoined(*out), self.turns, play_is_over=False).leaders
        return tuple(person for person in leaders if person in out)

    @property
    def not_getting_a_turn(self) -> tuple[str, ...]:
        """The members of teams for whom the rounds that are left will not be enough."""
        if not (self.table.teams and self.last_round):
            return ()
        answerers = self._turns_by_answerer
        waiting = {
            team: [person for person in self.table.members(team) if person not in answerers]
            for team in self.table.teams
        }
        turns_left = {team: self.last_round - taken for team, taken in self.turns_taken.items()}
        return tuple(person for team in waiting for person in waiting[team][turns_left[team] :])

    @property
    def finishers(self) -> tuple[str, ...]:
        """The people whom the result counts for. That includes a teammate on a break who played."""
        table = self.table
        answerers = self._turns_by_answerer
        on_a_break = (each for each in table.sitting_out if table.teams and each in answerers)
        return (*self.contenders.people, *on_a_break)

    @cached_property
    def prompts_used(self) -> int:
        return max(0, self.other_prompts + sum(turn.cards for turn in self.turns))

    @cached_property
    def counted_positions(self) -> tuple[int, ...]:
        """The positions in `turns` of those that count, and so can be fixed."""
        extra = self.standings.counted_extra_turns
        return tuple(
            position
            for position, turn in enumerate(self.turns)
            if not turn.left_out and (not turn.tiebreak or turn in extra)
        )

    @property
    def counted_turns(self) -> list[Turn]:
        """The turns at `counted_positions`."""
        return [self.turns[position] for position in self.counted_positions]

    @cached_property
    def best_turns(self) -> tuple[Turn, ...]:
        """The turns with the most points, one for each person who had such a turn."""
        turns = self.counted_turns
        most = max((turn.points for turn in turns), default=None)
        return tuple({turn.answerer: turn for turn in turns if turn.points == most}.values())

    @cached_property
    def side_up(self) -> str:
        """The side that plays next. The one with the fewest turns does, so latecomers catch up."""
        if self.stage is Stage.EXTRA_TURN_DUE:
            return self.standings.extra_turns_due[0]
        return min(self.turns_taken, key=self.turns_taken.__getitem__)

    @property
    def yet_to_play(self) -> tuple[str, ...]:
        """The sides that still have a turn in this round, or in the tie-break."""
        behind = tuple(side for side, taken in self.turns_taken.items() if taken < self.round)
        return behind or self.standings.extra_turns_due

    @property
    def may_return(self) -> tuple[str, ...]:
        """Leavers who may come back. In a tie-break it is too late to catch up on turns."""
        if not self.table.has_room:
            return ()
        return tuple(
            person
            for person in self.table.leavers
            if self.stage is not Stage.EXTRA_TURN_DUE
            or self.with_table(self.table.rejoined(person)).stage is not Stage.TURN_DUE
        )

    @cached_property
    def possible_answerers(self) -> tuple[str, ...]:
        """Who may answer next, in the order in which the box offers them."""
        if self.mode is not Mode.TEAM:
            return (self.casual_turn_of or self.side_up,)
        members = self.table.members(self.side_up)
        return tuple(sorted(members, key=self._turns_by_answerer.__getitem__))

    def declines_before(self, answerer: str) -> int:
        """How many teammates would have to decline for this one to answer next."""
        offered = self.possible_answerers
        return offered.index(answerer) if answerer in offered else 0

    def next_turn(self, declined: int = 0) -> Turn:
        """The turn that is due, with no cards yet, after that many teammates have declined it."""
        answerer = self.possible_answerers[declined % len(self.possible_answerers)]
        side = self.table.side_of(answerer)
        is_extra = self.stage is Stage.EXTRA_TURN_DUE
        number = self.round if is_extra else self.turns_taken[side] + 1
        reader = self.table.readers_for(answerer)[0]
        checker = self.checker_for(answerer, reader)
        return Turn(side, answerer, reader, checker, number, tiebreak=is_extra)

    def checker_for(self, answerer: str, reader: str) -> str | None:
        """The person or team that checks the reading, or None if nobody who reads is free to."""
        table = self.table
        if self.mode is Mode.CASUAL:
            return None
        if not table.teams:
            others = (person for person in table.readers_for(answerer) if person != reader)
            return next(filter(table.can_read, others), None)
        own = table.teams.index(table.side_of(answerer))
        rivals = table.teams[own + 1 :] + table.teams[:own]
        return next(
            (team for team in rivals if any(map(table.can_read, table.members(team)))), None
        )

    def can_record(self, turn: Turn) -> bool:
        """Whether a turn that was begun is still wanted, after a fix or a change of players."""
        if turn.answerer not in self.table.people:
            return False
        if turn.tiebreak:
            return turn.side in self.standings.extra_turns_due
        return self.stage is Stage.TURN_DUE

    def recorded(self, turn: Turn) -> Game:
        return replace(self, turns=(*self.turns, turn))

    def with_turn_fixed(self, position: int, turn: Turn) -> Game:
        return replace(self, turns=(*self.turns[:position], turn, *self.turns[position + 1 :]))

    def with_next_round(self) -> Game:
        return replace(self, round=self.round + 1)

    def with_rounds(self, rounds: int) -> Game:
        return replace(self, table=self.table.with_options(rounds=rounds), last_round=rounds)

    def ending_with_this_round(self) -> Game:
        return replace(self, last_round=self.round)

    def ending_at_full_rounds(self) -> Game:
        full = self.full_rounds
        turns = (replace(turn, left_out=True) if turn.round > full else turn for turn in self.turns)
        return replace(self, turns=tuple(turns), round=full, last_round=full)

    def with_one_more_round(self) -> Game:
        """Takes the finish back, for another round.

        Individual play asks after each round whether to go on. Team Play does not, so there the
        new round is the last.
        """
        following = self.round + 1
        last_round = following if self.mode is Mode.TEAM else None
        return replace(
            self._without_extra_turns(), round=following, last_round=last_round, sharing=()
        )

    def with_trophy_shared(self) -> Game:
        game = self._without_extra_turns()
        return replace(game, sharing=tuple(game.standings.tiebreak))

    def _without_extra_turns(self) -> Game:
        turns = (replace(turn, left_out=True) if turn.tiebreak else turn for turn in self.turns)
        return replace(self, turns=tuple(turns))

    def started_by(self, side: str) -> Game:
        return replace(self, table=self.table.with_options(first=side), casual_turn_of=None)

    def seated_afresh(self, table: Table) -> Game:
        """Takes a table with new labels. Whoever was to start still does, if they are at it."""
        chosen = self.options.first
        first = chosen if chosen in table.sides else None
        if chosen and not table.teams and (name := dict(self.table.names).get(chosen)):
            labels = (label for label, other in table.names if same_name(other, name))
            first = next(labels, None)
        return replace(self, table=table.with_options(first=first), casual_turn_of=None)

    def with_prompts_used(self, count: int) -> Game:
        return replace(self, other_prompts=count - sum(turn.cards for turn in self.turns))

    def with_next_casual_card(self) -> Game:
        following = self.table.right_of(self.next_turn().answerer)
        return replace(
            self,
            casual_turn_of=following,
            other_prompts=self.other_prompts + 1,
            casual_cards=self.casual_cards + 1,
        )

    def with_table(self, table: Table) -> Game:
        """Takes a table with the same labels. In Casual, a leaver's card passes to the right."""
        if self.mode is not Mode.CASUAL:
            return replace(self, table=table)
        up = self.next_turn().answerer
        still_up = up if up in table.people else table.right_of(up)
        return replace(self, table=table, casual_turn_of=still_up)


def turns_by_round(game: Game) -> list[list[Turn]]:
    """The turns that count in each round so far. Extra turns belong to no round."""
    rounds: defaultdict[int, list[Turn]] = defaultdict(list)
    for turn in game.turns:
        if not (turn.tiebreak or turn.left_out):
            rounds[turn.round].append(turn)
    return [rounds[number] for number in range(1, game.round + 1)]


def rounds_played(game: Game) -> Counter[str]:
    return Counter(turn.side for turns in turns_by_round(game) for turn in turns)


def points_by_round(game: Game) -> dict[str, tuple[int, ...]]:
    """Each side's points in each round, after fines for misreading. They add up to its total."""
    table = game.table.rejoined(*game.table.leavers)
    rounds = [work_out(table, turns, play_is_over=False).totals for turns in turns_by_round(game)]
    points = {side: [each[side] for each in rounds] for side in table.sides}
    for side, total in game.standings.totals.items():
        points[side][-1] += total - sum(points[side])  # fines for misreading in the tie-break
    return {side: tuple(each) for side, each in points.items()}

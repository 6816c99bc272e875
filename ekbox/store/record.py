"""One stored game, and how copies of it from different stores are merged.

A record has two parts, which change in different ways.

The *play* is the seats, choices and turns. Its version is the *lineage*: a string that begins with
a random origin, and gains four more letters with each change. So an earlier version's lineage
is a prefix of a later one's, and two copies that were changed separately have forked.

The *facts* are each seat's name, whether the game is deleted, its season, and which fork stands.
Each has a version of its own, and of two copies the higher one is kept. Nothing is ever undone by
dropping a version: going back writes the old value as a new one, which travels like any other.

`merged` depends only on which copies it is given, and not on their order or on which store had
them. That is why stores that have imported each other agree.

Here is one merge. A box and a laptop both hold a finished game, with the lineage O-aaaa.

    the box      fixes a turn     O-aaaa-bbbb   P2 = "Oru" (version 0)   season = none (version 0)
    the laptop   renames Oru, and
                 starts a season  O-aaaa        P2 = "Ora" (version 7)   season = 1 (version 8)
    merged                        O-aaaa-bbbb   P2 = "Ora" (version 7)   season = 1 (version 8)

The box's play is kept, since its lineage extends the laptop's, and both of the laptop's facts are
kept. Had the laptop fixed a turn too, giving O-aaaa-cccc, both forks would be kept. They forked
after a result, so they are still one game: the later fix stands, and the *losing fix* goes among
the deleted games. Forks from before any result are separate games, unless they went on to the
same turns and result. A losing fork that the standing one has already been through is a
*duplicate*, and is hidden.
"""

import base64
import os
import time
import zlib
from collections.abc import Iterable, Mapping
from datetime import datetime
from itertools import chain, count
from os.path import commonprefix
from typing import Self, TypeVar

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from ekbox.game.game import Game
from ekbox.game.history import OpenGame, Rename, Result, result_by_seat
from ekbox.game.names import identity, printable
from ekbox.game.table import TEAM_LABELS, Mode, Table
from ekbox.game.turn import LiveTurn
from ekbox.store.errors import Damaged

ORIGIN_LENGTH = 16
DELETED = "deleted"
DISCARDED = "discarded"
MAX_ROW_BYTES = 2_000_000  # once it is unpacked, which is room for 10,000 turns
_GAME_FACTS = ("removal", "chosen_fix", "season")
T = TypeVar("T")


class Fact(Struct, frozen=True, order=True, array_like=True, omit_defaults=True, gc=False):
    """A value with a version. Of two copies of a fact, the greater stands.

    A version is the time of the change, so that the later of two changes wins. A Pi's clock may be
    years behind, so it is also made higher than the version that it replaces.
    """

    forgotten_at: int = 0  # compared first, so that Forget beats any rename made meanwhile
    version: int = 0
    tie_break: str = ""
    value: str = ""
    since: int = 0  # for a name: the lineage's length when its seat was taken, or 0 if unknown

    def set_to(self, value: str, at: int) -> Self:
        return replace(self, version=max(self.version + 1, at), tie_break=_token(), value=value)

    def forgotten(self, at: int) -> Self:
        return type(self)(forgotten_at=max(self.forgotten_at + 1, at), since=self.since)


class Record(Struct, frozen=True, omit_defaults=True, gc=False):
    lineage: str
    started: str
    has_date: bool  # False if the clock had never been set, and `started` means nothing
    play: bytes | None = None  # a packed OpenGame without its names, or None if that is lost
    result: Result | None = None  # by seat, so that it needs neither the turns nor the names
    decided_at: int = 0  # the lineage's length when the game first had a result
    earlier_outcomes: tuple[str, ...] = ()  # the `outcome` of each earlier version with a result
    is_called_off: bool = False
    names: dict[str, Fact] = {}  # by the label of a seat or a team
    removal: Fact = Fact()  # DELETED, DISCARDED or nothing
    chosen_fix: Fact = Fact()  # the lineage that was last fixed or restored
    season: Fact = Fact()  # its number, or nothing while the game is in the present season
    # `merged` works out these two.
    is_losing_fix: bool = field(default=False, name="is_outvoted")
    is_duplicate: bool = False
    # Each store has its own values for these two.
    number: int = 0  # 0 until it is written, and negative while it is hidden
    is_imported: bool = False

    @classmethod
    def new(cls, *, has_date: bool) -> Self:
        origin = os.urandom(ORIGIN_LENGTH // 2).hex()
        return cls(origin, datetime.now().astimezone().isoformat(), has_date)

    @property
    def origin(self) -> str:
        return self.lineage[:ORIGIN_LENGTH]

    @property
    def is_hidden(self) -> bool:
        """Whether it is kept only so that an earlier copy cannot come back as a new game."""
        return self.is_called_off or self.is_duplicate

    @property
    def is_deleted(self) -> bool:
        """Whether it is among the deleted games, as a discarded game and a losing fix are."""
        return bool(self.removal.value) or self.is_losing_fix

    @property
    def is_listed(self) -> bool:
        """Whether it has a line in `ekbox games`, and is among the past games."""
        return not (self.is_hidden or self.is_deleted)

    @property
    def has_scores(self) -> bool:
        """Whether there is anything to show of it, among the past games or the deleted ones."""
        return bool(self.play or self.result) and not self.is_hidden

    @property
    def keeps_its_group(self) -> bool:
        """Whether "Same people" may seat it. A table that discards a false start plays again."""
        return bool(self.play) and not self.is_losing_fix and self.removal.value != DELETED

    @property
    def is_unfinished(self) -> bool:
        """Whether it could be played on, as it can once Undo has taken its result back."""
        return bool(self.play) and not self.result and not self.unpacked().game.closed

    @property
    def closed_season(self) -> int | None:
        return int(self.season.value) if self.season.value else None

    def season_in(self, present_season: int) -> int:
        return present_season if self.closed_season is None else self.closed_season

    def unpacked(self) -> OpenGame:
        """The play, with the turn in which the game was discarded, if it was."""
        if not self.play:
            raise Damaged("its turns are lost")
        return decoded(decompressed(self.play), OpenGame)

    def game(self) -> Game:
        game = self.unpacked().game
        table = replace(game.table, names=tuple(self.shown_names().items()))
        return replace(game, table=table, closed=game.closed or self.removal.value == DISCARDED)

    def shown_names(self) -> dict[str, str]:
        """The names, fit to print. Two players whom merged renames gave one name stay two."""
        names = {label: printable(fact.value) for label, fact in self.names.items() if fact.value}
        if len(set(map(identity, names.values()))) == len(names):
            return names
        taken = set()
        for label, name in people_in(names).items():
            numbered = (f"{name} ({number})" for number in count(2))
            names[label] = next(n for n in chain([name], numbered) if identity(n) not in taken)
            taken.add(identity(names[label]))
        return names

    def people(self) -> dict[str, str]:
        return people_in(self.shown_names())

    def forgotten_seats(self) -> list[str]:
        return [label for label, fact in self.names.items() if fact.forgotten_at and not fact.value]

    def outcome(self) -> str | None:
        """A digest that is equal for copies with the same people, turns and result."""
        if not (self.play and self.result):
            return None
        turns = [
            (turn.answerer, turn.reader, turn.correct, turn.passed, turn.misread)
            for turn in self.unpacked().game.turns
            if not turn.left_out
        ]
        scores = [(score.name, score.rank, score.total) for score in self.result.scores]
        seated_in = sorted({self.lineage[: fact.since] for fact in self.names.values()})
        return f"{zlib.crc32(msgspec.json.encode((turns, scores, seated_in))):08x}"

    def outcomes(self) -> set[str]:
        return set(filter(None, (*self.earlier_outcomes, self.outcome())))

    def is_version_of(self, other: Self) -> bool:
        """Whether they are one game, and not two that were played on from a common start."""
        if _lineages_agree(self, other) or self.outcomes() & other.outcomes():
            return True
        # If damage has cost either its turns, the result is all that there is to go by.
        return not (self.play and other.play) and bool(self.result) and self.result == other.result

    def is_same_seat(self, other: Self, label: str) -> bool:
        """Whether a seat that both have holds one person. It does if it was taken before a fork."""
        since = self.names[label].since
        if since != other.names[label].since:
            return False
        return self.lineage[:since] == other.lineage[:since] if since else self.is_version_of(other)

    def is_open_as(self, game: Game) -> bool:
        """Whether the box would show this very game if it opened the record."""
        names = dict(game.table.names)
        return self.unpacked().game == play_of(game) and self.shown_names() == names

    def with_game(self, game: Game, at: int) -> Self:
        """The record after the box has changed the game. A new name alone is no change of play."""
        names = dict(game.table.names)
        shown = self.shown_names()
        renamed = {label for label in labels_of(game.table) if names.get(label) != shown.get(label)}
        # Until play begins, another name on a seat may well be another person.
        reseated = set() if game.has_begun else renamed
        record = self
        if reseated or not self.play or self.unpacked().game != play_of(game):
            play = play_of(game)
            record = self._with_play(packed(OpenGame(play)), result_by_seat(play), at)
        facts = {}
        for label in labels_of(game.table):
            fact = self.names.get(label)
            if fact is None or label in reseated:
                fact = Fact(since=len(record.lineage), value=names.get(label, ""))
            elif label in renamed:
                fact = fact.set_to(names.get(label, ""), at)
            facts[label] = fact
        return replace(record, names=facts)

    def next_version(self) -> Self:
        """The same play with a longer lineage, so that it forks from any copy that goes on."""
        return replace(self, lineage=self.lineage + _token())

    def called_off(self) -> Self:
        lineage = self.next_version().lineage
        return type(self)(
            lineage, self.started, self.has_date, is_called_off=True, number=self.number
        )

    def discarded(self, live_turn: LiveTurn | None, at: int) -> Self:
        play = packed(OpenGame(self.unpacked().game, live_turn))
        record = self._with_play(play, self.result, at)
        return replace(record, removal=self.removal.set_to(DISCARDED, at))

    def deleted(self, at: int) -> Self:
        return replace(self._forked_if_unfinished(at), removal=self.removal.set_to(DELETED, at))

    def undeleted(self, at: int) -> Self:
        record = self._forked_if_unfinished(at)
        if self.is_losing_fix:
            record = replace(record, chosen_fix=self.chosen_fix.set_to(record.lineage, at))
        return replace(record, removal=self.removal.set_to("", at), is_losing_fix=False)

    def renamed(self, rename: Rename, at: int) -> Self:
        people = self.people()
        if rename.joins(people.values()):
            return self
        facts = {}
        for label, name in people.items():
            fact = self.names[label]
            new = rename.of(name)
            if new is None or rename.of(fact.value) is None:  # it may be shown with a "(2)"
                facts[label] = fact.forgotten(at)
            elif new != name:
                facts[label] = fact.set_to(new, at)
        return replace(self, names=self.names | facts) if facts else self

    def values(self) -> dict[str, str]:
        """What each fact says, by its field's name or its seat's label."""
        facts = self.names | {name: getattr(self, name) for name in _GAME_FACTS}
        return {key: fact.value for key, fact in facts.items()}

    def with_values(self, values: Mapping[str, str], at: int) -> Self:
        """Writes some of `values()` as new versions. Every kind of going back comes down to it."""
        names = {
            label: fact.set_to(values[label], at) if label in values else fact
            for label, fact in self.names.items()
        }
        others = {
            name: getattr(self, name).set_to(values[name], at)
            for name in _GAME_FACTS
            if name in values
        }
        return replace(self, names=names, **others)

    def restored_to(self, earlier: Self, at: int) -> Self:
        """A new version with the turns and facts of an earlier one.

        What has not changed here gets a new version too, as it may have changed in another store.
        An unfinished game's turns are the exception, since a fork of those would be a second game.
        """
        record = self
        if earlier.play and (earlier.result or earlier.play != self.play):
            names = {label: self.names.get(label, fact) for label, fact in earlier.names.items()}
            record = replace(self._with_play(earlier.play, earlier.result, at), names=names)
        values = earlier.values()
        del values["chosen_fix"]
        return record.with_values(values, at)

    def _forked_if_unfinished(self, at: int) -> Self:
        """Deleting or restoring an unfinished copy must not touch one that went on elsewhere.

        The new letters come from the time, so that the file's record and the box's, when one
        correction changes both, stay the same version.
        """
        if self.decided_at or not self.is_unfinished:
            return self
        return replace(self, lineage=f"{self.lineage}{at & 0xFFFF:04x}")

    def _with_play(self, play: bytes, result: Result | None, at: int) -> Self:
        lineage = self.next_version().lineage
        is_new_play = play != self.play
        return replace(
            self,
            lineage=lineage,
            play=play,
            result=result,
            decided_at=self.decided_at or (len(lineage) if result else 0),
            earlier_outcomes=(*sorted(self.outcomes()),) if is_new_play else self.earlier_outcomes,
            chosen_fix=self.chosen_fix.set_to(lineage, at) if self.decided_at else self.chosen_fix,
            is_called_off=False,
        )


def now() -> int:
    """The time as a fact's version, in milliseconds."""
    return time.time_ns() // 1_000_000


def present_season(records: Iterable[Record]) -> int:
    return 1 + max((record.closed_season or 0 for record in records), default=0)


def people_in(names: dict[str, str]) -> dict[str, str]:
    """The names without those of teams."""
    return {label: name for label, name in names.items() if label not in TEAM_LABELS}


def labels_of(table: Table) -> tuple[str, ...]:
    return (*(seat.label for seat in table.seats), *table.teams)


def play_of(game: Game) -> Game:
    """The game without what is kept as facts: its names, and whether it was discarded."""
    is_ended = game.closed and game.mode is Mode.CASUAL
    return replace(game, table=replace(game.table, names=()), closed=is_ended)


def packed(value: object) -> bytes:
    return zlib.compress(msgspec.json.encode(value))


def decompressed(data: bytes | None) -> bytes:
    stream = zlib.decompressobj()
    try:
        text = stream.decompress(data or b"", MAX_ROW_BYTES)
    except zlib.error as error:
        raise Damaged(f"a record cannot be read ({error})") from error
    if len(text) == MAX_ROW_BYTES:
        raise Damaged(f"a record unpacks to more than {MAX_ROW_BYTES // 10**6} MB")
    if not stream.eof:
        raise Damaged("a record is missing or cut short")
    return text


def decoded(text: bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(text, type=kind)
    except (msgspec.MsgspecError, UnicodeDecodeError, RecursionError) as error:
        raise Damaged(f"a record cannot be read ({error})") from error


def merged(copies: Iterable[Record]) -> list[Record]:
    """The latest version of each fork among copies of one origin, with all their facts."""
    copies = sorted(copies, key=lambda each: (each.lineage, bool(each.play), bool(each.result)))
    versions = {each.lineage: each for each in copies}.values()
    forks = [one for one in versions if not any(_supersedes(other, one) for other in versions)]
    records = []
    for game in _grouped_by_game(forks):
        copies_of_game = [
            copy for copy in copies if any(_lineages_agree(fork, copy) for fork in game)
        ]
        *losers, standing = sorted(
            (_with_facts(fork, copies_of_game, copies) for fork in game), key=_precedence
        )
        records.append(replace(standing, is_losing_fix=False, is_duplicate=False))
        for loser in losers:
            outcome = loser.outcome()
            is_duplicate = (
                outcome in standing.outcomes() if outcome else _is_bare_copy(loser, standing)
            )
            records.append(replace(loser, is_losing_fix=True, is_duplicate=is_duplicate))
    return records


def _is_bare_copy(loser: Record, standing: Record) -> bool:
    """Whether all that is left of it is a result, and the same one."""
    return bool(loser.result) and loser.result == standing.result


def _supersedes(later: Record, earlier: Record) -> bool:
    """A version whose turns are lost does not displace one that still has them."""
    loses_turns = earlier.play and not (later.play or later.is_called_off)
    return later is not earlier and later.lineage.startswith(earlier.lineage) and not loses_turns


def _grouped_by_game(forks: list[Record]) -> list[list[Record]]:
    games: list[list[Record]] = []
    for fork in forks:
        linked = [game for game in games if any(map(fork.is_version_of, game))]
        games = [game for game in games if game not in linked]
        games.append([*chain(*linked), fork])
    return games


def _precedence(fork: Record) -> tuple[bool, bool, str]:
    """Of one game's forks, the highest stands. The lineage only breaks a tie."""
    is_chosen = fork.lineage.startswith(fork.chosen_fix.value)
    return bool(fork.play or fork.result), is_chosen, fork.lineage


def _with_facts(fork: Record, copies_of_game: list[Record], copies: list[Record]) -> Record:
    """The fork with the highest version of each fact. A name may come from a separate game."""
    if fork.is_called_off or len(copies) == 1:
        return fork
    names = dict(fork.names)
    for copy in copies:
        for label, fact in copy.names.items():
            if label in names and fact > names[label] and fork.is_same_seat(copy, label):
                names[label] = fact
    results_at = (copy.decided_at for copy in copies if _lineages_agree(fork, copy))
    return replace(
        fork,
        names=names,
        has_date=all(copy.has_date for copy in copies_of_game),
        decided_at=min(filter(None, results_at), default=0),
        removal=max(copy.removal for copy in copies_of_game),
        chosen_fix=max(copy.chosen_fix for copy in copies_of_game),
        season=max(copy.season for copy in copies_of_game),
    )


def _lineages_agree(one: Record, other: Record) -> bool:
    """Whether one leads to the other, or they forked only after a result."""
    if one.lineage.startswith(other.lineage) or other.lineage.startswith(one.lineage):
        return True
    if one.is_called_off or other.is_called_off:
        return False
    shared = len(commonprefix([one.lineage, other.lineage]))
    return any(0 < each.decided_at <= shared for each in (one, other))


def _token() -> str:
    """Four random letters. The `secrets` module would load OpenSSL, which costs a Pi 4 MB."""
    return base64.urlsafe_b64encode(os.urandom(3)).decode()

"""One stored game: its play, the facts about it, and how copies of it from two stores agree.

A game's lineage is a string that begins with a random origin, and grows with each change to its
play. So an earlier version's lineage is a prefix of a later one's, and copies that were changed
separately go different ways. A date would not do, as a Pi may not know it.
"""

import secrets
import zlib
from collections.abc import Iterable
from datetime import datetime
from itertools import chain, count
from os.path import commonprefix
from typing import Self, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace as changed

from ekbox.game.game import Game
from ekbox.game.history import Rename, Result, result_by_seat
from ekbox.game.names import identity
from ekbox.game.table import TEAM_LABELS, Mode, Table
from ekbox.game.turn import LiveTurn
from ekbox.store.errors import Damaged

ORIGIN_LENGTH = 16
DELETED, DISCARDED = "deleted", "discarded"
OTHER_FAMILY_S_SEASON = 0
T = TypeVar("T")


class Fact(Struct, frozen=True, order=True, array_like=True, omit_defaults=True, gc=False):
    """A value with a version. Of two copies of a fact, the greater stands."""

    forgets: int = 0  # compared first, so that Forget beats any rename made meanwhile
    count: int = 0
    tie_break: str = ""
    value: str = ""
    since: int = 0  # for a name: the lineage's length when its seat was taken, or 0 if unknown

    def then(self, value: str) -> Self:
        return changed(self, count=self.count + 1, tie_break=_token(), value=value)

    def forgotten(self) -> Self:
        return changed(self.then(""), forgets=self.forgets + 1, count=0)


class Play(Struct, frozen=True):
    game: Game  # without its names
    live_turn: LiveTurn | None = None  # the turn in which it was discarded


class Record(Struct, frozen=True, omit_defaults=True, gc=False):
    lineage: str
    started: str
    has_date: bool  # False if the clock had never been set, and `started` means nothing
    play: bytes | None = None  # a compressed Play, unless that is lost
    result: Result | None = None  # by seat, so that it needs neither the turns nor the names
    decided_at: int = 0  # the lineage's length when the game first had a result
    is_called_off: bool = False  # kept only so that an earlier copy does not bring it back
    names: dict[str, Fact] = {}  # by the label of a seat or a team
    removal: Fact = Fact()  # DELETED, DISCARDED or nothing
    chosen_fix: Fact = Fact()  # the lineage that was last restored
    season: int | None = None  # the one that closed it, as this store numbers them
    is_outvoted: bool = False  # another store's fix of the same game stands
    number: int = 0  # in this store: 0 until it is written, and negative once it is called off
    is_imported: bool = False

    @classmethod
    def new(cls, game: Game, *, has_date: bool) -> Self:
        origin = secrets.token_hex(ORIGIN_LENGTH // 2)
        return cls(origin, datetime.now().astimezone().isoformat(), has_date).with_game(game)

    @property
    def origin(self) -> str:
        return self.lineage[:ORIGIN_LENGTH]

    @property
    def is_deleted(self) -> bool:
        """Whether it is among the deleted games, as a discarded game and an outvoted fix are."""
        return bool(self.removal.value) or self.is_outvoted

    @property
    def is_listed(self) -> bool:
        """Whether it has a line in `ekbox games`, and is among the past games."""
        return not (self.is_called_off or self.is_deleted)

    @property
    def keeps_its_group(self) -> bool:
        """Whether "Same people" may seat it. A table that discards a false start plays again."""
        return bool(self.play) and not self.is_outvoted and self.removal.value != DELETED

    @property
    def is_unfinished(self) -> bool:
        """Whether it could be played on, as it can once Undo has taken its result back."""
        return bool(self.play) and not self.result and not self.unpacked().game.closed

    def season_in(self, present_season: int) -> int:
        return present_season if self.season is None else self.season

    def unpacked(self) -> Play:
        if not self.play:
            raise Damaged("its turns are lost")
        return unpacked(self.play, Play)

    def game(self) -> Game:
        game = self.unpacked().game
        table = changed(game.table, names=tuple(self.shown_names().items()))
        return changed(game, table=table, closed=game.closed or self.removal.value == DISCARDED)

    def shown_names(self) -> dict[str, str]:
        """Renames in two stores can give two players one name. They stay two people."""
        names = {label: fact.value for label, fact in self.names.items() if fact.value}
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
        return [label for label, fact in self.names.items() if fact.forgets and not fact.value]

    def is_open_as(self, game: Game) -> bool:
        """Whether the box would show this very game if it opened the record."""
        names = dict(game.table.names)
        return self.unpacked().game == play_of(game) and self.shown_names() == names

    def with_game(self, game: Game) -> Self:
        """The record after the box has changed the game. A new name alone is no change of play."""
        names, shown, record = dict(game.table.names), self.shown_names(), self
        renamed = {at for at in labels_of(game.table) if names.get(at) != shown.get(at)}
        # Until play begins, another name on a seat may well be another person.
        reseated = set() if game.has_begun else renamed
        if reseated or not self.play or self.unpacked().game != play_of(game):
            record = self._with_play(Play(play_of(game)))
        facts = {}
        for label in labels_of(game.table):
            fact = self.names.get(label)
            if fact is None or label in reseated:
                fact = Fact(since=len(record.lineage), value=names.get(label, ""))
            elif label in renamed:
                fact = fact.then(names.get(label, ""))
            facts[label] = fact
        return changed(record, names=facts)

    def stepped(self) -> Self:
        """A later version, so that a copy that goes on elsewhere is not taken for this one."""
        return changed(self, lineage=self.lineage + _token())

    def called_off(self) -> Self:
        lineage = self.stepped().lineage
        return type(self)(
            lineage, self.started, self.has_date, is_called_off=True, number=self.number
        )

    def discarded(self, live_turn: LiveTurn | None) -> Self:
        record = self._with_play(Play(self.unpacked().game, live_turn))
        return changed(record, removal=self.removal.then(DISCARDED))

    def deleted(self) -> Self:
        return changed(self._parted(), removal=self.removal.then(DELETED))

    def restored(self) -> Self:
        record = self._parted()
        chosen = self.chosen_fix.then(record.lineage) if self.is_outvoted else self.chosen_fix
        return changed(record, removal=self.removal.then(""), chosen_fix=chosen, is_outvoted=False)

    def renamed(self, rename: Rename) -> Self:
        people = self.people()
        if rename.joins(people.values()):
            return self
        facts = {}
        for label, name in people.items():
            fact, new = self.names[label], rename.of(name)
            if new is None or rename.of(fact.value) is None:
                facts[label] = fact.forgotten()
            elif new != name:
                facts[label] = fact.then(new)
        return changed(self, names=self.names | facts) if facts else self

    def is_version_of(self, other: Self) -> bool:
        """Whether they are one game: one leads to the other, or they parted after a result."""
        shared = _shared_length(self, other)
        if shared == min(len(self.lineage), len(other.lineage)):
            return True
        if self.is_called_off or other.is_called_off:
            return False
        return any(0 < each.decided_at <= shared for each in (self, other))

    def _parted(self) -> Self:
        """Deleting or restoring an unfinished copy must not touch one that went on elsewhere."""
        return self.stepped() if self.is_unfinished and not self.decided_at else self

    def _with_play(self, play: Play) -> Self:
        record, result = self.stepped(), result_by_seat(play.game)
        decided_at = self.decided_at or (len(record.lineage) if result else 0)
        return changed(record, play=packed(play), result=result, decided_at=decided_at)


def people_in(names: dict[str, str]) -> dict[str, str]:
    """The names without those of teams."""
    return {label: name for label, name in names.items() if label not in TEAM_LABELS}


def labels_of(table: Table) -> tuple[str, ...]:
    return (*(seat.label for seat in table.seats), *table.teams)


def play_of(game: Game) -> Game:
    """The game without what is kept as facts: its names, and whether it was discarded."""
    is_ended = game.closed and game.mode is Mode.CASUAL
    return changed(game, table=changed(game.table, names=()), closed=is_ended)


def packed(value: object) -> bytes:
    return zlib.compress(msgspec.json.encode(value))


def unpacked(data: bytes | None, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(zlib.decompress(data or b""), type=kind)
    except (zlib.error, msgspec.MsgspecError) as error:
        raise Damaged(f"a record is missing or cannot be read ({error})") from error


def merged(copies: Iterable[Record]) -> list[Record]:
    """The latest versions among copies of one origin, with all their facts, in any order."""
    copies = sorted(copies, key=lambda each: (each.lineage, bool(each.play), bool(each.result)))
    versions = {each.lineage: each for each in copies}.values()
    latest = [
        _with_facts(version, copies)
        for version in versions
        if not any(_supersedes(other, version) for other in versions)
    ]
    return [
        changed(each, is_outvoted=any(_outvotes(other, each) for other in latest))
        for each in latest
    ]


def _supersedes(later: Record, earlier: Record) -> bool:
    """A version whose turns are lost does not displace one that still has them."""
    loses_turns = earlier.play and not (later.play or later.is_called_off)
    return later is not earlier and later.lineage.startswith(earlier.lineage) and not loses_turns


def _outvotes(one: Record, other: Record) -> bool:
    def rank(record: Record) -> tuple[bool, bool, str]:
        is_chosen = record.lineage.startswith(record.chosen_fix.value)
        return bool(record.play or record.result), is_chosen, record.lineage

    return one.is_version_of(other) and rank(one) > rank(other)


def _with_facts(record: Record, copies: list[Record]) -> Record:
    if record.is_called_off:
        return record
    versions = [copy for copy in copies if record.is_version_of(copy)]
    names = dict(record.names)
    for copy in copies:
        shared, is_version = _shared_length(record, copy), record.is_version_of(copy)
        for label, fact in copy.names.items():
            is_same_seat = fact.since <= shared if fact.since else is_version
            if is_same_seat and label in names and names[label].since == fact.since:
                names[label] = max(names[label], fact)
    return changed(
        record,
        names=names,
        has_date=all(each.has_date for each in versions),
        decided_at=min((each.decided_at for each in versions if each.decided_at), default=0),
        removal=max(each.removal for each in versions),
        chosen_fix=max(each.chosen_fix for each in versions),
        season=max((each.season for each in versions if each.season is not None), default=None),
    )


def _shared_length(one: Record, other: Record) -> int:
    return len(commonprefix([one.lineage, other.lineage]))


def _token() -> str:
    return secrets.token_urlsafe(3)

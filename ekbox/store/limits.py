"""Checks a backup before any of it is taken in.

Checksums catch accidents, but a file can be whole and still hold a game that the box could not
show, or one that would fill its memory. Each limit is far above anything that a table can play.
"""

import re
from collections import Counter
from collections.abc import Iterable
from operator import attrgetter
from pathlib import Path

import msgspec

from ekbox.game.game import Game
from ekbox.game.history import OpenGame, Result
from ekbox.game.table import TEAM_LABELS, Mode, Table
from ekbox.game.turn import Turn
from ekbox.store import database
from ekbox.store.errors import Damaged, TooLarge, explained
from ekbox.store.record import DELETED, DISCARDED, ORIGIN_LENGTH, Record, decoded, decompressed
from ekbox.store.tables import BoxRow

MAX_FILE_BYTES = 64_000_000
MAX_GAMES = 20_000  # and so the highest number of a game or a season
MAX_COPIES = 50  # of one game, which merging compares in pairs
MAX_SEATS = 200  # in one game, with everyone who has left it
MAX_NAME_LENGTH = 1_000
MAX_COUNT = 10_000  # of a game's rounds, and of a turn's cards or seconds
MAX_TOTAL = 10**9  # of points or prompts
MAX_VERSION = 2**53
# These bound the whole file. Its facts stay in memory, and its plays only take time to check.
MAX_FACTS_BYTES = 48_000_000
MAX_PLAYS_BYTES = 300_000_000
MAX_SEATS_IN_ALL = 300_000  # a fix counts as one too, as it takes as much memory

_SEAT = re.compile(f"[P{TEAM_LABELS}][0-9]{{1,4}}")
_SEAT_OR_TEAM = re.compile(f"[P?{TEAM_LABELS}][0-9]{{0,4}}")  # "?" if format 3 lost the seats
_SEASON = re.compile("[0-9]{0,5}")
_ROLES = attrgetter("answerer", "side", "reader", "checker")
_COUNTS = attrgetter("round", "correct", "passed", "misread", "unscored")


def read_checked(file: Path) -> tuple[list[Record], BoxRow]:
    """The records and the box's row. Raises TooLarge or Damaged as soon as a limit is passed."""
    with explained():
        stamp = database.stamp(file)
    if stamp and stamp.size > MAX_FILE_BYTES:
        raise TooLarge(f"it is larger than {MAX_FILE_BYTES // 10**6} MB")
    try:
        tables = database.read(file, facts_limit=MAX_FACTS_BYTES)
    except (LookupError, TypeError, ValueError, AttributeError, msgspec.MsgspecError) as error:
        # The rows of formats 1 to 3 are plain JSON, which the migration takes on trust.
        raise Damaged(f"a record makes no sense ({type(error).__name__})") from error
    if tables.box.last_number > MAX_GAMES:
        raise TooLarge(f"it has a game with a number above {MAX_GAMES:,}")
    if len(tables.box.names) > MAX_SEATS or not all(map(_is_name, tables.box.names)):
        raise Damaged("it has impossible remembered names")
    records = []
    copies: Counter[str] = Counter()
    seats = 0
    plays_bytes = 0
    for record in tables.checked_records():
        play = decompressed(record.play) if record.play else b""
        plays_bytes += len(play)
        seats += len(record.names) + len(record.earlier_outcomes)
        copies[record.origin] += 1
        if seats > MAX_SEATS_IN_ALL or plays_bytes > MAX_PLAYS_BYTES:
            raise TooLarge("it unpacks to more than any real history does")
        if copies[record.origin] > MAX_COPIES:
            raise TooLarge(f"it has more than {MAX_COPIES} versions of one game")
        if fault := _fault_in(record, decoded(play, OpenGame) if play else None):
            raise Damaged(f"game {record.number} has {fault}")
        records.append(record)
    return records, tables.box


def _fault_in(record: Record, play: OpenGame | None) -> str | None:
    facts = (*record.names.values(), record.removal, record.chosen_fix, record.season)
    if len(record.lineage) < ORIGIN_LENGTH or not record.started.isprintable():
        return "an impossible start"
    if max(max(fact.version, fact.forgotten_at) for fact in facts) > MAX_VERSION:
        return "an impossible version"
    if not _SEASON.fullmatch(record.season.value) or (record.closed_season or 0) > MAX_GAMES:
        return "an impossible season"
    if record.removal.value not in ("", DELETED, DISCARDED):
        return "an impossible deletion"
    if len(record.names) > MAX_SEATS or not all(map(_SEAT_OR_TEAM.fullmatch, record.names)):
        return "impossible seats"
    if not all(_is_name(fact.value) for fact in record.names.values()):
        return f"a name of more than {MAX_NAME_LENGTH:,} characters"
    if record.result and not _is_possible_result(record.result):
        return "an impossible result"
    if not play:
        return None
    game = play.game
    if not _is_possible_table(game.table, game.mode):
        return "impossible seats"
    if record.names.keys() != {*(seat.label for seat in game.table.seats), *game.table.teams}:
        return "names that do not match its seats"
    turns = [*game.turns, play.live_turn.turn] if play.live_turn else game.turns
    if not _are_possible_turns(turns, game.table):
        return "an impossible turn"
    return None if _has_possible_choices(game) else "impossible rounds or choices"


def _is_name(name: str) -> bool:
    return len(name) <= MAX_NAME_LENGTH


def _is_possible_result(result: Result) -> bool:
    points = [score.total for score in result.scores]
    points += [score.extra or 0 for score in result.scores]
    points += [result.best_turn or 0, *(each.best_turn or 0 for each in result.people)]
    return (
        0 < len(result.scores) <= MAX_SEATS
        and len(result.people) <= MAX_SEATS
        and all(score.name.isprintable() and 0 < score.rank <= MAX_SEATS for score in result.scores)
        and max(map(abs, points)) <= MAX_TOTAL
    )


def _is_possible_table(table: Table, mode: Mode) -> bool:
    """Each seat has a label of its own, and each side has someone to answer and to read."""
    labels = {seat.label for seat in table.seats}
    present = Counter(seat.team for seat in table.seats if not seat.gone)
    teams = {seat.team for seat in table.seats}
    seconds = {seat.seconds or 1 for seat in table.seats} | {table.options.seconds or 1}
    return (
        0 < len(labels) == len(table.seats)
        and all(map(_SEAT.fullmatch, labels))
        and (teams <= set(TEAM_LABELS) if mode is Mode.TEAM else teams == {None})
        and all(present[team] > 1 for team in teams)
        and _are_counts(seconds)
    )


def _are_possible_turns(turns: Iterable[Turn], table: Table) -> bool:
    sides = {seat.label: seat.team or seat.label for seat in table.seats}
    checkers = {None, *sides, *table.teams}
    # A game's turns repeat few roles and counts, so checking each distinct one is much quicker.
    roles = set(map(_ROLES, turns))
    handed_on = [reader for turn in turns for reader in turn.earlier_readers]
    return (
        all(
            sides.get(answerer) == side and reader in sides and checker in checkers
            for answerer, side, reader, checker in roles
        )
        and all(reader in sides and _are_counts({misreads}) for reader, misreads in handed_on)
        and _are_counts(set().union(*map(_COUNTS, turns)))
    )


def _has_possible_choices(game: Game) -> bool:
    table = game.table
    sides = {None, *(table.teams or (seat.label for seat in table.seats))}
    return (
        game.round > 0
        and _are_counts({game.round, game.last_round or 0, table.options.rounds or 0})
        and max(abs(game.other_prompts), abs(game.casual_cards)) <= MAX_TOTAL
        and {table.options.first, *game.sharing} <= sides
        and game.casual_turn_of in {None, *(seat.label for seat in table.seats)}
    )


def _are_counts(numbers: set[int]) -> bool:
    return not numbers or (min(numbers) >= 0 and max(numbers) <= MAX_COUNT)

"""Format 1's records. They are spelt out so that renaming a field cannot change the format."""

import json
import zlib
from typing import Any

from ekbox.controls.state import Bookmark, Fix, Preferences, Snapshot
from ekbox.rules.draft import Doubt, Draft, OpenCard
from ekbox.rules.game import Game
from ekbox.rules.table import Mode, Seat, Table
from ekbox.rules.turn import Turn
from ekbox.store.errors import Damaged

Record = dict[str, Any]

TURN_KEYS = (
    *("side", "answerer", "reader", "checker", "round", "tiebreak"),
    *("correct", "passed", "misread", "unscored", "left_out"),
)
GAME_KEYS = ("round", "agreed_rounds", "last_round", "other_prompts", "casual_turn_of", "closed")


def seal(record: Record) -> tuple[str, int]:
    """SQLite does not notice a flipped bit inside a value, so each has a checksum."""
    text = json.dumps(record, separators=(",", ":"))
    return text, zlib.crc32(text.encode())


def unseal(data: object, checksum: object) -> Record:
    if not isinstance(data, bytes) or zlib.crc32(data) != checksum:
        raise Damaged("a record does not match its checksum")
    record: Record = json.loads(data)
    return record


def turn_record(turn: Turn) -> Record:
    return {key: getattr(turn, key) for key in TURN_KEYS}


def turn_from(record: Record) -> Turn:
    return Turn(**{key: record[key] for key in TURN_KEYS})


def game_record(game: Game) -> Record:
    return {
        "mode": game.mode.value,
        "seats": [[seat.label, seat.team, seat.gone] for seat in game.table.seats],
        "names": dict(game.table.names),
        "turn_count": len(game.turns),
        **{key: getattr(game, key) for key in GAME_KEYS},
    }


def game_from(record: Record, turns: tuple[Turn, ...]) -> Game:
    if len(turns) != record["turn_count"]:
        raise Damaged("a game has lost turns")
    table = Table(tuple(Seat(*seat) for seat in record["seats"]), tuple(record["names"].items()))
    return Game(Mode(record["mode"]), table, turns, **{key: record[key] for key in GAME_KEYS})


def box_record(snapshot: Snapshot, game_id: int | None) -> Record:
    draft, fix, preferences = snapshot.draft, snapshot.fix, snapshot.preferences
    return {
        "game": game_id,
        "draft": draft
        and {
            "turn": turn_record(draft.turn),
            "seconds": draft.seconds,
            "remaining": draft.remaining,
            "open_cards": [[card.number, card.doubt.value] for card in draft.open_cards],
        },
        "fix": fix and {"position": fix.position, "turn": turn_record(fix.turn)},
        "offer": snapshot.offer,
        "announced_tie": snapshot.announced_tie,
        "bookmark": [snapshot.bookmark.screen, snapshot.bookmark.values],
        "volume": preferences.volume,
        "quiet": preferences.quiet,
        "names": preferences.names,
    }


def snapshot_from(record: Record, game: Game | None) -> Snapshot:
    draft, fix, (screen, values) = record["draft"], record["fix"], record["bookmark"]
    if draft:
        cards = tuple(OpenCard(number, Doubt(doubt)) for number, doubt in draft["open_cards"])
        draft = Draft(turn_from(draft["turn"]), draft["seconds"], draft["remaining"], cards)
    return Snapshot(
        game=game,
        draft=draft,
        fix=fix and Fix(fix["position"], turn_from(fix["turn"])),
        offer=record["offer"],
        announced_tie=tuple(record["announced_tie"]),
        bookmark=Bookmark(screen, tuple(values)),
        preferences=Preferences(record["volume"], record["quiet"], tuple(record["names"])),
    )

"""Stored games and the champions as text, CSV and JSON, in which people's names stay text."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ekbox.game.awards import awards_of
from ekbox.game.game import Game, Stage
from ekbox.game.history import Champion
from ekbox.game.table import Mode
from ekbox.game.turn import Turn
from ekbox.store.archive import StoredGame
from ekbox.wording import signed

# What a spreadsheet would take for a truth value or a date, though it starts with a letter.
_NOT_TEXT = re.compile(
    r"(true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[\s./-]*\d.*)", re.I
)
_SEPARATOR = re.compile(r'[,;|"\t\r\n]')


def to_json(value: object) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False) + "\n"


def to_csv(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> str:
    lines = (columns, *([_cell(row[column]) for column in columns] for row in rows))
    text = "".join(",".join(cells) + "\r\n" for cells in lines)
    return text if text.isascii() else f"\ufeff{text}"  # the mark tells Excel that it is UTF-8


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if not isinstance(value, str):
        return "" if value is None else str(value)
    if not value[:1].isalpha() or _NOT_TEXT.fullmatch(value):
        value = f"'{value}"
    # The csv module quotes either every text or only for commas, and a spreadsheet may split at
    # a semicolon, a tab or a bar too.
    return '"' + value.replace('"', '""') + '"' if _SEPARATOR.search(value) else value


COLUMNS = (
    *("turn", "round", "tiebreak", "side", "answerer", "reader", "checker"),
    *("correct", "passed", "misread", "points", "misread_paid_by", "counted"),
    *("seconds", "earlier_misread", "earlier_misread_paid_by"),
)


def outcome(game: Game) -> str:
    if game.stage is Stage.CASUAL:
        return "no scores"
    if game.closed:
        return "discarded"
    if winners := game.winners:
        return f"won by {' and '.join(map(game.table.name, winners))}"
    return "unfinished"


def summary(stored: StoredGame) -> str:
    game = stored.game
    start = stored.start
    people = _ranked_people(game)
    when = f"{start:%Y-%m-%d %H:%M}" if start else "no date"
    return (
        f"{stored.id:>4}  {when:<16}  {game.mode.label:<10}  "
        f"{len(people):>2} people  {len(game.turns):>3} turns  {outcome(game)}"
    )


def caption(stored: StoredGame) -> str:
    start = stored.start
    return f"Game {stored.id} · {start.day} {start:%b %Y}" if start else f"Game {stored.id}"


def sheet_json(stored: StoredGame) -> str:
    game = stored.game
    live_turn = stored.live_turn
    name = game.table.name
    has_scores = game.mode is not Mode.CASUAL
    totals = game.standings.totals
    tiebreak = game.standings.tiebreak
    sheet = {
        "game": stored.id,
        "started": re.sub(r"\.\d+", "", stored.started),  # to the second
        "mode": game.mode.value,
        "people": [name(person) for person in _ranked_people(game)],
        "turns": _rows(game),
        "turn_in_progress": live_turn and live_turn.counts,
        "totals": {name(side): totals[side] for side in totals if has_scores},
        "tiebreak": {name(side): tiebreak[side] for side in tiebreak},
        "winners": [name(side) for side in game.winners],
        "discarded": game.closed and has_scores,
        "prompts_used": game.prompts_used,
        "first": game.options.first and name(game.options.first),
        "left": _unranked_names(game),
        "trophy_shared": _is_shared(game),
        "awards": [
            {"title": award.feat.value, "names": [name(person) for person in award.people]}
            for award in awards_of(game)
        ],
        "has_date": stored.has_date,
        "season": stored.season,
    }
    return to_json(sheet)


def sheet_csv(stored: StoredGame) -> str:
    return to_csv(COLUMNS, _rows(stored.game))


def sheet_text(stored: StoredGame) -> str:
    game = stored.game
    lines = [summary(stored).strip(), ""]
    if game.mode is Mode.CASUAL:
        return "\n".join([*lines, ", ".join(map(game.table.name, game.table.people)), ""])
    # Names go last, so that those in other scripts cannot push the columns about.
    lines.append("Turn  Round  Seconds  Correct  Passed  Misread  Points  Answerer (reader)")
    for turn, row in zip(game.turns, _rows(game), strict=True):
        lines.append(
            f"{row['turn']:>4}  {'extra' if turn.tiebreak else turn.round:>5}  "
            f"{turn.seconds or '':>7}  {turn.correct:>7}  {turn.passed:>6}  {turn.misread:>7}  "
            f"{signed(turn.points):>6}  {row['answerer']} ({_readers(game, turn)})"
            f"{'' if row['counted'] else ', not counted'}"
        )
    lines += ["", "Rank  Total"]
    standings = game.standings
    for rank, side in standings.ranked():
        extra = f", tie-break {standings.tiebreak[side]}" if side in standings.tiebreak else ""
        lines.append(f"{rank:>4}  {standings.totals[side]:>5}  {game.table.name(side)}{extra}")
    if choices := _choices(game):
        lines += ["", *choices]
    return "\n".join([*lines, ""])


def _choices(game: Game) -> list[str]:
    table = game.table
    lines = []
    if game.options.first:
        lines.append(f"Chosen to start: {table.title(game.options.first)}")
    if out := _unranked_names(game):
        lines.append(f"Out, and not ranked: {', '.join(out)}")
    if _is_shared(game):
        lines.append("The winners chose to share the trophy.")
    return lines


def _ranked_people(game: Game) -> list[str]:
    table = game.table
    totals = game.standings.totals
    return [
        seat.label
        for seat in table.seats
        if seat.label in game.finishers and table.side_of(seat.label) in totals
    ]


def _unranked_names(game: Game) -> list[str]:
    ranked = _ranked_people(game)
    return [game.table.name(person) for person in game.table.leavers if person not in ranked]


def _is_shared(game: Game) -> bool:
    return bool(game.sharing) and set(game.sharing) == set(game.winners)


def _readers(game: Game, turn: Turn) -> str:
    earlier = (f"{game.table.name(who)} with {count} misread" for who, count in _handed_on(turn))
    return ", then ".join([*earlier, game.table.name(turn.reader)])


def _handed_on(turn: Turn) -> list[tuple[str, int]]:
    """The misreads of readers who left in mid-turn."""
    return [(reader, count) for reader, count in turn.fines.items() if reader != turn.reader]


def _rows(game: Game) -> list[dict[str, Any]]:
    name = game.table.name
    counted = set(game.counted_positions)
    return [
        {
            "turn": position + 1,
            "round": turn.round,
            "tiebreak": turn.tiebreak,
            "side": name(turn.side),
            "answerer": name(turn.answerer),
            "reader": name(turn.reader),
            "checker": turn.checker and name(turn.checker),
            "correct": turn.correct,
            "passed": turn.passed,
            "misread": turn.misread,
            "points": turn.points,
            "misread_paid_by": name(game.table.side_of(turn.reader)),
            "counted": position in counted,
            "seconds": turn.seconds,
            "earlier_misread": sum(count for _, count in _handed_on(turn)),
            "earlier_misread_paid_by": _earlier_payers(game, turn),
        }
        for position, turn in enumerate(game.turns)
    ]


def _earlier_payers(game: Game, turn: Turn) -> str | None:
    sides = dict.fromkeys(game.table.side_of(reader) for reader, _ in _handed_on(turn))
    return " and ".join(map(game.table.name, sides)) or None


SHEET_FORMATS = {"text": sheet_text, "csv": sheet_csv, "json": sheet_json}


CHAMPION_COLUMNS = ("name", "games", "wins", "best_turn")


def champions_text(champions: Sequence[Champion]) -> str:
    if not champions:
        return "No champions yet: they come from finished games in which people had names.\n"
    # Names go last, so that those in other scripts cannot push the columns about.
    lines = [" Wins  Games  Best turn  Name"]
    for champion in champions:
        best = "" if champion.best_turn is None else signed(champion.best_turn)
        lines.append(f"{champion.wins:>5}  {champion.games:>5}  {best:>9}  {champion.name}")
    return "\n".join([*lines, ""])


def champions_csv(champions: Sequence[Champion]) -> str:
    return to_csv(CHAMPION_COLUMNS, _champion_rows(champions))


def champions_json(champions: Sequence[Champion]) -> str:
    return to_json(_champion_rows(champions))


def _champion_rows(champions: Sequence[Champion]) -> list[dict[str, object]]:
    return [
        {column: getattr(champion, column) for column in CHAMPION_COLUMNS} for champion in champions
    ]


CHAMPION_FORMATS = {"text": champions_text, "csv": champions_csv, "json": champions_json}

"""The part of the state that is saved.

These classes are part of the store's format, so a field that is renamed keeps its stored name.
"""

from __future__ import annotations

from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from ekbox.game.game import Game
from ekbox.game.history import Correction
from ekbox.game.names import distinct
from ekbox.game.table import Table
from ekbox.game.turn import LiveTurn, Turn

REMEMBERED_NAMES = 40


class Preferences(Struct, frozen=True):
    volume: int | None = None  # the config file's, until it is set from the menu
    quiet: bool = False
    names: tuple[str, ...] = ()  # latest first

    def remembering(self, name: str) -> Preferences:
        return replace(self, names=distinct((name, *self.names))[:REMEMBERED_NAMES])

    def laid_over(self, older: Preferences) -> Preferences:
        """Joins what was set since the start with what is found in a store that opened late."""
        return Preferences(
            older.volume if self.volume is None else self.volume,
            self.quiet or older.quiet,
            distinct((*self.names, *older.names))[:REMEMBERED_NAMES],
        )


class Fix(Struct, frozen=True):
    """A recorded turn that is being fixed. The game changes only when it is recorded."""

    position: int
    turn: Turn

    @classmethod
    def of(cls, game: Game, position: int) -> Fix:
        return cls(position, game.turns[position])


class Bookmark(Struct, frozen=True):
    """Names a screen to return to after a power cut, where the game alone does not imply it."""

    screen: str = ""
    values: tuple[int, ...] = ()  # its page, or the answers given so far in set-up
    names: tuple[str, ...] = ()  # those ticked so far, while a game is set up


class Progress(Struct, frozen=True):
    """The part of the state that outlives a power cut."""

    current_game: Game | None = None
    game_serial: int = 0  # tells one game from the next while the box is on
    live_turn: LiveTurn | None = None
    fix: Fix | None = None
    declined: int = field(default=0, name="offer")  # teammates who passed on the turn that is due
    chosen_reader: str | None = None  # whom the team chose to read in that turn
    announced_tie: tuple[str, ...] = ()  # the sides whose tie-break the host has been told of
    preferences: Preferences = Preferences()
    earlier_group: Table | None = None  # of the latest earlier game with named people
    corrections: tuple[Correction, ...] = ()  # all that were asked for since the box started
    reopened_as: str = ""  # a past game's number and date, from "Open" until a card is played

    def progress(self) -> dict[str, Any]:
        """These fields by name, to make a `Snapshot` from a `State` or the other way round."""
        return {name: getattr(self, name) for name in Progress.__struct_fields__}


class Snapshot(Progress, frozen=True):
    """What the store saves and loads."""

    bookmark: Bookmark = Bookmark()

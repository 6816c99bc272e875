"""Who is at the table and in which seat, and the mode and options that they play with."""

from __future__ import annotations

import re
from collections.abc import Sequence
from enum import StrEnum
from functools import cached_property
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ekbox.game.names import identity, same_name

MIN_PEOPLE = 2  # at the table, and in each team
MAX_PEOPLE = 15
TEAM_LABELS = "ABC"
PLAYER_PATTERN = r"P\d+"
TEAM_PATTERN = rf"[{TEAM_LABELS}]\d*"


class Mode(StrEnum):
    INDIVIDUAL = "individual"
    TEAM = "team"
    CASUAL = "casual"

    @property
    def label(self) -> str:
        return "Team Play" if self is Mode.TEAM else self.capitalize()


def is_a_label(name: str) -> bool:
    """Whether a name could be taken for a seat or a team in a game of any mode."""
    return bool(re.fullmatch(f"{PLAYER_PATTERN}|{TEAM_PATTERN}", name, re.IGNORECASE))


def team_title(label: str) -> str:
    """What a team is called while it has no name. `Table.title` knows whether it has one."""
    return f"Team {label}"


class Options(Struct, frozen=True):
    """A game's settings. The store saves them as they are, and the group's next game keeps them."""

    seconds: int | None = None  # a turn's length; None leaves it to the config file
    rounds: int | None = None  # agreed at the start of Team Play
    first: str | None = None  # the side that starts each round, for this game only


class Seat(Struct, frozen=True):
    label: str  # "P3" or "B2". Turns refer to it, so it is fixed from the first turn on.
    team: str | None = None
    gone: bool = False  # The seat stays, as recorded turns may refer to it.
    seconds: int | None = None  # this person's own turn length
    sits_out: bool = False  # gone for a break, and not for good
    reads: bool = True  # a small child or a guest may only answer


class Table(Struct, frozen=True, dict=True):
    """Seats in their order round the circle. A *side* is what scores: a team, or else a player."""

    seats: tuple[Seat, ...]
    names: tuple[tuple[str, str], ...] = ()  # (label, name), for people and teams
    options: Options = Options()

    @classmethod
    def of_players(cls, count: int) -> Table:
        return cls(tuple(Seat(f"P{number}") for number in range(1, count + 1)))

    @classmethod
    def of_teams(cls, sizes: Sequence[int]) -> Table:
        return cls(
            tuple(
                Seat(f"{team}{number}", team)
                for team, size in zip(TEAM_LABELS, sizes, strict=False)
                for number in range(1, size + 1)
            )
        )

    @cached_property
    def people(self) -> tuple[str, ...]:
        return tuple(seat.label for seat in self.seats if not seat.gone)

    @cached_property
    def leavers(self) -> tuple[str, ...]:
        return tuple(seat.label for seat in self.seats if seat.gone)

    @cached_property
    def sitting_out(self) -> tuple[str, ...]:
        return tuple(seat.label for seat in self.seats if seat.sits_out)

    @property
    def has_named_people(self) -> bool:
        return any(label not in self.teams for label, _ in self.names)

    @cached_property
    def teams(self) -> tuple[str, ...]:
        return tuple(sorted({seat.team for seat in self.seats if seat.team}))

    @property
    def sides(self) -> tuple[str, ...]:
        return self.teams or self.people

    @cached_property
    def _side_by_person(self) -> dict[str, str]:
        return {seat.label: seat.team or seat.label for seat in self.seats}

    @cached_property
    def _name_by_label(self) -> dict[str, str]:
        return dict(self.names)

    @property
    def order_of_play(self) -> tuple[str, ...]:
        """The sides round the circle from the one that starts, who may have left since."""
        circle = self.teams or tuple(seat.label for seat in self.seats)
        start = circle.index(self.options.first) if self.options.first else 0
        return tuple(side for side in circle[start:] + circle[:start] if side in self.sides)

    def side_of(self, person: str) -> str:
        return self._side_by_person[person]

    def members(self, team: str | None) -> tuple[str, ...]:
        """The people present in a team. With no team, everyone in a game without teams."""
        return tuple(seat.label for seat in self.seats if seat.team == team and not seat.gone)

    def name(self, label: str) -> str:
        return self._name_by_label.get(label, label)

    def title(self, label: str) -> str:
        """What to call a person or a team: its name, or else its label, as in "P3" or "Team A"."""
        name = self.name(label)
        return team_title(name) if name in self.teams else name

    def right_of(self, person: str) -> str:
        return self._others(person)[0]

    def can_read(self, person: str) -> bool:
        return person in self.people and self.seat(person).reads

    def readers_for(self, person: str) -> list[str]:
        """Who could read to this person, nearest on the left first. Non-readers come last."""
        leftwards = self._others(person)[::-1]
        return sorted(leftwards, key=lambda each: not self.seat(each).reads)

    def _others(self, person: str) -> list[str]:
        """Those present at the person's table or in their team, going to the right."""
        own = self.seat(person)
        place = self.seats.index(own)
        circle = self.seats[place + 1 :] + self.seats[:place]
        return [seat.label for seat in circle if seat.team == own.team and not seat.gone]

    def is_free(self, name: str, label: str) -> bool:
        """Whether `label` may take this name without being mistaken for someone else."""
        others = (other for other in (*self.teams, *self._side_by_person) if other != label)
        taken = {identity(text) for other in others for text in self._known_as(other)}
        return identity(name) not in taken

    def may_name_a_person(self, name: str) -> bool:
        """Whether the name cannot be taken for a team or a seat, however people are reseated."""
        label = TEAM_PATTERN if self.teams else PLAYER_PATTERN
        teams = (identity(text) for team in self.teams for text in self._known_as(team))
        return not re.fullmatch(label, name, re.IGNORECASE) and identity(name) not in teams

    def _known_as(self, label: str) -> tuple[str, ...]:
        """What a seat or a team is called now, and what it would be called without its name."""
        title = team_title(label) if label in self.teams else label
        return label, title, self.name(label)

    def renamed(self, label: str, name: str | None) -> Table:
        kept = tuple(entry for entry in self.names if entry[0] != label)
        return replace(self, names=(*kept, (label, name)) if name else kept)

    def seconds_of(self, person: str) -> int | None:
        return self.seat(person).seconds or self.options.seconds

    def with_seconds_for(self, person: str, seconds: int) -> Table:
        return self._with_seat(replace(self.seat(person), seconds=seconds))

    def with_seconds_for_all(self, seconds: int) -> Table:
        seats = tuple(replace(seat, seconds=None) for seat in self.seats)
        return replace(self, seats=seats).with_options(seconds=seconds)

    def with_options(self, **changes: Any) -> Table:
        return replace(self, options=replace(self.options, **changes))

    @property
    def has_room(self) -> bool:
        return len(self.people) < MAX_PEOPLE

    @property
    def may_leave(self) -> tuple[str, ...]:
        """Those whose team, or table, would still have someone to answer and someone to read."""
        return tuple(
            seat.label
            for seat in self.seats
            if not seat.gone and len(self.members(seat.team)) > MIN_PEOPLE
        )

    def joined(self, *, after: str | None, name: str | None = None) -> Table:
        """Seats a latecomer on the right of `after` and in their team, or with None, first."""
        place = [seat.label for seat in self.seats].index(after) + 1 if after else 0
        team = self.seats[place - 1].team
        number = max(int(seat.label[1:]) for seat in self.seats if seat.team == team) + 1
        label = f"{team or 'P'}{number}"
        # Anyone whose name is the newcomer's label loses it, or the two could not be told apart.
        names = tuple(entry for entry in self.names if not same_name(entry[1], label))
        seats = (*self.seats[:place], Seat(label, team), *self.seats[place:])
        return replace(self, seats=seats, names=names).renamed(label, name)

    def moved(self, person: str, *, after: str | None) -> Table:
        others = [seat for seat in self.seats if seat.label != person]
        place = others.index(self.seat(after)) + 1 if after else 0
        return replace(self, seats=(*others[:place], self.seat(person), *others[place:]))

    def with_team(self, person: str, team: str) -> Table:
        """Puts someone in another team under their old label, to show a change as it is made.

        A game needs labels that match the teams, which `seating.with_teams_changed` gives.
        """
        return self._with_seat(replace(self.seat(person), team=team))

    def with_reading(self, person: str, *, reads: bool) -> Table:
        return self._with_seat(replace(self.seat(person), reads=reads))

    def without(self, person: str, *, sits_out: bool = False) -> Table:
        return self._with_seat(replace(self.seat(person), gone=True, sits_out=sits_out))

    def rejoined(self, *people: str) -> Table:
        seats = (
            replace(seat, gone=False, sits_out=False) if seat.label in people else seat
            for seat in self.seats
        )
        return replace(self, seats=tuple(seats))

    def cleared(self) -> Table:
        """The same table for a new game, without those who left it for good."""
        seats = tuple(seat for seat in self.seats if seat.sits_out or not seat.gone)
        labels = (*(seat.label for seat in seats), *self.teams)
        names = tuple(each for each in self.names if each[0] in labels)
        return replace(self, seats=seats, names=names).with_options(first=None)

    def seat(self, person: str) -> Seat:
        return next(seat for seat in self.seats if seat.label == person)

    def _with_seat(self, changed: Seat) -> Table:
        seats = (changed if seat.label == changed.label else seat for seat in self.seats)
        return replace(self, seats=tuple(seats))

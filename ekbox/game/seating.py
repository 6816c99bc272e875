"""Seats a group of people afresh before a game's first turn, and draws lots.

People keep their places in the circle, whichever teams they are put in. Their labels are handed
out again, so that team B's are always B1, B2 and so on. That is safe only while no recorded turn
refers to the old ones.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import count
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ekbox.game.names import identity, same_name
from ekbox.game.table import MIN_PEOPLE, Seat, Table

T = TypeVar("T")


def shuffled(items: Sequence[T], moment: float) -> list[T]:
    """Shuffles by a hash of a press's time, so that the same presses give the same order."""
    from hashlib import sha256  # It loads OpenSSL, which would slow every start of the box.

    def ticket(place: int) -> bytes:
        return sha256(f"{moment:.6f} {place}".encode()).digest()

    return [items[place] for place in sorted(range(len(items)), key=ticket)]


class Person(Struct, frozen=True):
    """What somebody takes with them to another seat."""

    name: str | None = None
    team: str | None = None
    seconds: int | None = None
    reads: bool = True
    sits_out: bool = False


def people_at(table: Table) -> dict[str, Person]:
    """Everyone who has not left for good, by their label."""
    names = dict(table.names)
    return {
        seat.label: Person(names.get(seat.label), seat.team, seat.seconds, seat.reads, seat.gone)
        for seat in table.cleared().seats
    }


def names_at(table: Table) -> tuple[str, ...]:
    """The names of those who are present."""
    return tuple(person.name for person in _present(table) if person.name)


def fewest_for(table: Table) -> int:
    """How many people it takes to fill a table of this kind."""
    return MIN_PEOPLE * (2 if table.teams else 1)


def with_people_named(table: Table, names: Sequence[str]) -> Table:
    """Seats these people in order. Whoever sits out by name keeps their seat.

    A newcomer takes the turn length of the unnamed seat that they fill. If a named group is
    replaced by wholly different people, its turn length goes with it.
    """
    unnamed = {
        place: replace(each, team=None)
        for place, each in enumerate(_present(table))
        if not each.name
    }
    known = _by_name(table)
    people = [
        replace(known.get(identity(name), unnamed.get(place, Person())), name=name, sits_out=False)
        for place, name in enumerate(names)
    ]
    people = _in_teams(people, table.teams, earlier=table)
    for place, person in enumerate(people_at(table).values()):
        if person.sits_out and person.name and identity(person.name) not in map(identity, names):
            people.insert(place, person)
    if known and known.keys().isdisjoint(map(identity, names)):
        table = table.with_options(seconds=None)
    return _seated(people, table)


def with_earlier_people(table: Table, earlier: Table, names: Sequence[str] | None = None) -> Table:
    """Seats the people of an earlier game, or else `names`, keeping the teams where they fit.

    Each person keeps a turn length of their own. The one for the whole table is kept only if
    everybody was in the earlier game. To keep it for just those who were would favour them.
    """
    people = _present(earlier)
    known = _by_name(earlier)
    if names is not None:
        people = [
            replace(known.get(identity(name), Person()), name=name, sits_out=False)
            for name in names
        ]
    seated = _in_teams(people, table.teams, earlier)
    stayed = [old.team == new.team for old, new in zip(people, seated, strict=False) if old.team]
    keeps_teams = earlier.teams == table.teams and stayed and all(stayed)
    team_names = tuple(each for each in earlier.names if keeps_teams and each[0] in earlier.teams)
    options = replace(earlier.options, rounds=None, first=None)  # set-up asks for the rounds
    if any(identity(name) not in known for name in names or ()):
        options = replace(options, seconds=None)
    return _seated(seated, replace(table, names=team_names, options=options))


def shuffled_teams(table: Table, moment: float) -> dict[str, str]:
    """Deals each person a team. The teams keep their sizes, and somebody gets new teammates."""
    teams = [table.side_of(person) for person in table.people]
    deals = (shuffled(teams, moment + attempt) for attempt in count())
    # If every team stayed together, there would be only one (old team, new team) pair for each.
    deal = next(new for new in deals if len(set(zip(teams, new, strict=True))) > len(table.teams))
    return dict(zip(table.people, deal, strict=True))


def with_teams_changed(table: Table, team_by_person: dict[str, str]) -> Table:
    people = [
        replace(person, team=team_by_person.get(label, person.team))
        for label, person in people_at(table).items()
    ]
    return _seated(people, table)


def label_after_reseating(person: str, old: Table, new: Table) -> str | None:
    """Finds somebody again at a table that was seated afresh, which hands out new labels.

    A person is known by their name. One who has none is known by their place in the circle.
    """
    if name := dict(old.names).get(person):
        return next((label for label, other in new.names if same_name(other, name)), None)
    return dict(zip(old.people, new.people, strict=False)).get(person)


def _present(table: Table) -> list[Person]:
    return [person for person in people_at(table).values() if not person.sits_out]


def _by_name(table: Table) -> dict[str, Person]:
    return {identity(each.name): each for each in people_at(table).values() if each.name}


def _in_teams(people: list[Person], teams: tuple[str, ...], earlier: Table) -> list[Person]:
    """Gives everyone a team.

    People stay in their earlier teams if, with the newcomers placed, those are large enough and no
    more uneven than before. Otherwise one team after another is filled in the order of the seats:
    to the earlier sizes if the head count is the same, and else evenly. Unnamed people are added
    if there are too few for two in each team.
    """
    if not teams:
        return [replace(person, team=None) for person in people]
    sizes = [len(earlier.members(team)) for team in teams] if earlier.teams == teams else []
    if sizes and any(person.team for person in people):
        joined = _with_newcomers_placed(people, teams)
        now = [sum(person.team == team for person in joined) for team in teams]
        if min(now) >= MIN_PEOPLE and max(now) - min(now) <= max(1, max(sizes) - min(sizes)):
            return joined
    if not sizes or sum(sizes) != len(people) or min(sizes) < MIN_PEOPLE:
        sizes = [max(MIN_PEOPLE, len(people[first :: len(teams)])) for first in range(len(teams))]
    places = [team for team, size in zip(teams, sizes, strict=True) for _ in range(size)]
    unnamed = [Person()] * (len(places) - len(people))
    return [replace(each, team=team) for each, team in zip(people + unnamed, places, strict=True)]


def _with_newcomers_placed(people: list[Person], teams: tuple[str, ...]) -> list[Person]:
    """Puts each person who has no team in the one that is then the smallest."""
    sizes = Counter(person.team for person in people)
    placed = []
    for person in people:
        if not person.team:
            person = replace(person, team=min(teams, key=sizes.__getitem__))
            sizes[person.team] += 1
        placed.append(person)
    return placed


def _seated(people: Sequence[Person], table: Table) -> Table:
    """A table with these people in place of those at `table`. Its other choices stay."""
    numbers: Counter[str | None] = Counter()
    seats = []
    for person in people:
        numbers[person.team] += 1
        label = f"{person.team or 'P'}{numbers[person.team]}"
        is_out = person.sits_out
        seats.append(
            Seat(
                label,
                person.team,
                gone=is_out,
                seconds=person.seconds,
                sits_out=is_out,
                reads=person.reads,
            )
        )
    fresh = Table(tuple(seats), options=table.options)
    names = [(seat.label, person.name) for seat, person in zip(seats, people, strict=True)]
    for label, name in (*names, *((team, dict(table.names).get(team)) for team in fresh.teams)):
        if name and fresh.is_free(name, label):
            fresh = fresh.renamed(label, name)
    return fresh

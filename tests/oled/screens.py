"""Visits every screen, in each of its forms, with a given group at the table."""

from msgspec.structs import replace

from ekbox.terms import Button
from tests.ui.driver import (
    Driver,
    casual,
    finished,
    history,
    in_turn,
    played,
    players,
    teams,
    without,
)


def every_screen(names):
    """Yields screens' names and their views. It takes seven names."""
    for box in boxes(names):
        name = box.name
        for _ in range(len(getattr(box.body, "items", ()))):
            yield name, box.tap("correct", after=0.3).view
        for _ in range(8):  # pages that turn by themselves
            yield box.name, box.view
            box.wait(3)


def boxes(names):
    yield from _before_a_game(names)
    yield from _round_a_turn(names)
    yield from _under_more(names)
    yield from _at_the_end(names)


def _past(names):
    past = history(*[finished(*range(7), names=names)] * 2, finished(1, 0, names=names))
    return replace(past, deleted=past.games)


def _before_a_game(names):
    def home():
        earlier_group = players(6, names).table
        return Driver(
            past=_past(names), config={"names": tuple(names)}, earlier_group=earlier_group
        )

    for path in (
        (),
        ("Sound",),
        ("Sound", "Volume"),
        ("Power off",),
        ("Power off", "Yes"),
        ("Self-test",),
        ("Individual",),
        ("Individual", "No names"),
        ("Individual", "Choose names", *names[:3]),
        ("Team Play", "No names"),
        ("Team Play", "No names", 2),
        ("Team Play", "Same people", 2),
    ):
        yield home().choose(*path)
    for page in range(12):
        yield home().choose("Rules").tap(*["next"] * page)
    yield home().choose("Self-test").at(4).tap(*Button)
    yield home().choose("Self-test").at(4).tap(*Button, "pass")
    yield home().choose("Casual", "Choose names").type(names[0])
    for presses in range(4):
        yield home().choose("Casual", "Choose names", "Add a name").tap(*["next"] * presses)
    for path in (
        (),
        ("Champions",),
        ("Past games",),
        ("Past games", f"Game 3: {names[6]}"),
        ("Past games", f"Game 3: {names[6]}", "Delete"),
        ("Past games", "Deleted games"),
        ("Past games", "Deleted games", f"Game 3: {names[6]}"),
        ("New season",),
        ("People",),
        ("People", names[0]),
        ("People", names[0], "Forget"),
        ("People", names[0], "Rename everywhere"),
        ("People", names[0], "Rename everywhere", names[1]),
    ):
        yield home().more(*path)
    yield home().more("People", names[0], "Rename everywhere").type("Jo\n")


def _round_a_turn(names):
    six = players(6, names)
    two_teams = teams(4, 3, names=names)
    for game in (
        players(2, names),
        two_teams,
        played(two_teams, 12),
        played(replace(six, last_round=1), 12, 3),
        played(six, 12).with_prompts_used(90),
        played(six.with_table(six.table.with_seconds_for_all(180)), 12, *[1] * 6),
        casual(names=names),
        casual(names=names, other_prompts=190),
    ):
        yield Driver(game)
        yield Driver(game).tap("misread" if game.mode == "casual" else "pass")
        yield Driver(game).tap("next", "correct", "misread").undo()
    yield Driver(two_teams).tap("pass", "correct")
    for game in (played(six, 12), played(two_teams, 12), finished(4, 4, names=names)):
        yield in_turn(game, remaining=9, correct=12, misread=10)
        yield in_turn(game, remaining=9, correct=12, misread=1).tap("next")
        yield in_turn(game, remaining=9, open_cards=1).more("Fix counts")
        yield in_turn(game, remaining=1).tap("next").wait(4).tap("correct", after=0.3)
        yield in_turn(game, correct=12, passed=10, misread=10)
        yield in_turn(game, correct=12, misread=1, open_cards=12)


def _under_more(names):
    table = teams(3, 3, names=names).table.with_seconds_for("A2", 180)
    fresh = teams(3, 3).with_table(table.with_reading("A2", reads=False))
    for path in (
        (),
        ("Teams",),
        ("Teams", names[0], names[1]),
        ("Reader",),
        ("Players",),
        ("Players", "Add player"),
        ("Players", "Add player", names[6]),
        ("Players", "Who starts"),
        ("Players", "Who is playing"),
        ("Players", names[1]),
        ("Players", names[1], "Turn length"),
        ("Players", names[1], "Move"),
        ("Players", names[1], "Rename"),
        ("Players", names[1], "Rename", names[6]),
        ("This game",),
        ("This game", "Rounds"),
        ("This game", "Deck"),
    ):
        yield Driver(fresh, past=_past(names), config={"names": tuple(names)}).more(*path)
    yield Driver(fresh).more("This game", "Deck").select(100)
    yield Driver(players(3, names)).more("Players", "Who starts", "Draw lots")
    last_turn = played(players(3, names, last_round=1), 5, 5)
    for path in (
        ("Fix a turn",),
        ("End game",),
        ("End game", "Discard game"),
        ("Players", "Add player", "No name"),
        ("Players", names[2], "Sit out"),
        ("Players", names[2], "Remove player"),
    ):
        yield Driver(last_turn).more(*path)
    yield Driver(last_turn).more("Fix a turn").tap("next")


def _at_the_end(names):
    round_over = played(players(6, names), 12, 3, 4, 5, 0, 1)
    tied = finished(9, 9, 9, names=names)
    for game in (
        round_over,
        without(round_over, "P1"),
        round_over.with_prompts_used(200),
        tied,
        tied.with_trophy_shared(),
        played(tied, 12, 12, 12),
        played(tied, 12, 12, 10),
        played(tied, 12, 11, 10),
        played(players(3, names, last_round=2), 12, 1, 6, 3, 13, 12),
        played(teams(3, 3, rounds=1, names=names), 5, 9),
    ):
        yield Driver(game)
    yield Driver(without(round_over, "P1")).choose("Finish game")
    yield Driver(round_over).choose("Finish game")
    yield Driver(without(tied, "P1")).tap("next")
    yield Driver(played(tied, 12)).tap("next")

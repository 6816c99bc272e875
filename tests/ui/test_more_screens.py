"""More, and the items that fix or end a game or change its players."""

import pytest
from msgspec.structs import replace

from ekbox.ui.views import Number
from tests.ui.driver import (
    Driver,
    casual,
    finished,
    in_turn,
    played,
    players,
    teams,
    without,
)

GAME = "This game, End game, Sound, Power off"
FIX = "Players, Fix a turn"


def spent(game):
    return game.with_prompts_used(200)


@pytest.mark.parametrize(
    ("box", "items"),
    [
        (Driver, "Champions, Past games, People, New season, Sound"),
        (lambda: Driver(players()), f"Start over, Players, {GAME}"),
        (lambda: Driver(teams(2, 2)), f"Teams, Reader, Start over, Players, {GAME}"),
        (lambda: Driver(casual()), f"Start over, Players, {GAME}"),
        (lambda: Driver(casual(casual_cards=1)), f"Players, {GAME}"),
        (lambda: Driver(played(players(), 1)), f"{FIX}, {GAME}"),
        (
            lambda: Driver(played(players(), 1)).more("Fix a turn").tap("next", "correct"),
            f"Players, {GAME}",
        ),
        (in_turn, f"Replay turn, Players, {GAME}"),
        (
            lambda: in_turn(played(teams(2, 2), 1), remaining=9),
            f"Fix counts, Replay turn, {FIX}, {GAME}",
        ),
        (lambda: Driver(played(players(2), 1, 2)), f"All scores, {FIX}, {GAME}"),
        (lambda: Driver(spent(played(players(2), 1, 2))), f"All scores, {FIX}, {GAME}"),
        (lambda: Driver(finished(1, 1)), f"Share the trophy, One more round, {FIX}, {GAME}"),
        (
            lambda: Driver(finished(1, 2)),
            f"All scores, One more round, Champions, Past games, {FIX}, Sound, Power off",
        ),
    ],
)
def test_more_offers_only_what_applies_however_it_is_opened(box, items):
    assert ", ".join(box().more().body.items) == items
    if box is not Driver:
        assert ", ".join(box().hold("next").body.items) == items


@pytest.mark.parametrize(
    ("box", "items"),
    [
        (lambda: Driver(players()), "Turn length, Deck, Rules"),
        (lambda: Driver(casual()), "Deck, Rules"),
        (lambda: in_turn(teams(2, 2), remaining=9), "Rounds, Turn length, Deck, Rules"),
        (lambda: in_turn(played(teams(2, 2, rounds=1), 1, 1)), "Turn length, Deck, Rules"),
    ],
)
def test_this_game_offers_only_what_applies(box, items):
    assert ", ".join(box().more("This game").body.items) == items


@pytest.mark.parametrize(
    ("game", "items"),
    [
        (players(2), "Add player, Asha, Bilal, Who starts, Who is playing"),
        (played(players(2), 1), "Add player, Asha, Bilal"),
        (played(teams(2, 2, names=()), 1), "Add player, A1, A2, B1, B2, Team A, Team B"),
        (played(players(15, names=()), 1), ", ".join(f"P{n}" for n in range(1, 16))),
        (finished(2, 2), "Asha, Bilal"),
        (finished(2, 1), "Asha, Bilal"),
    ],
)
def test_players_offers_only_what_applies(game, items):
    assert ", ".join(Driver(game).more("Players").body.items) == items


@pytest.mark.parametrize(
    ("game", "items"),
    [
        (players(2), ()),
        (players(3), ("Sit out", "Remove player")),
        (teams(2, 3), ()),
        (teams(3, 2), ("Sit out", "Remove player")),
        (without(players(), "P1"), ("Back in", "Remove player")),
        (without(players(), "P1", sits_out=False), ("Back in",)),
        (without(players(16), "P1"), ("Remove player",)),
        (finished(2, 2, 1), ("Sit out", "Remove player")),
        (without(finished(1, 2, 2), "P1"), ("Back in", "Remove player")),
        (played(without(players(last_round=1), "P1"), 2, 2), ("Remove player",)),
        (finished(3, 2, 1), ()),
    ],
)
def test_who_may_come_and_go(game, items):
    offered = Driver(game).more("Players", "Asha").body.items
    assert tuple(i for i in offered if i in ("Sit out", "Back in", "Remove player")) == items


def test_a_list_goes_round_in_both_directions_and_back_to_where_it_was_opened():
    box = Driver(players()).more()
    assert (box.body.title, box.hints) == ("More", ("↓", "↑", "Back", "OK"))
    assert (box.tap("pass").selected, box.body.selected) == ("Power off", 5)
    assert (box.tap("correct", "correct").selected, box.body.selected) == ("Players", 1)
    assert (box.tap("next", "misread").selected, box.tap("misread").name) == ("Players", "ready")


def test_start_over_keeps_nothing():
    box = Driver(players()).more("Start over")
    assert (box.name, box.game.called_off) == ("home", True)


def test_turns_to_fix_are_listed_latest_first():
    box = Driver(played(players(2), 1, 0, 3)).more("Fix a turn")
    assert box.body.items == ("R2  Asha:  +3", "R1  Bilal:  0", "R1  Asha:  +1")
    assert box.tap("correct", "next").body.title == "Fix R1: Bilal"


def test_a_replay_goes_to_the_same_teammate_and_its_cards_stay_used():
    box = Driver(teams(3, 2)).tap("correct", "next", "correct").hold("next").more("Replay turn")
    assert (box.body.answerer, box.game.prompts_used) == ("Bilal", 2)


def test_the_replay_of_a_leavers_turn_goes_to_the_first_teammate():
    box = in_turn(teams(3, 2)).more("Players", "Asha", "Remove player")
    assert box.more("Replay turn").body.answerer == "Bilal"


def test_an_overrun_deck_is_not_more_than_all_used():
    box = Driver(played(players(), 9), config={"deck_cards": 2}).more("This game", "Deck")
    assert box.body == Number("Spent", 4, "of 4")


@pytest.mark.parametrize(
    ("game", "ways"),
    [
        (played(players(2), 1), ("Finish the round",)),
        (played(players(2), 1, 2), ("Score full rounds",)),
        (played(players(2), 1, 2, 3), ("Finish the round", "Score full rounds")),
        (finished(1, 1), ()),
    ],
)
def test_the_ways_to_end_a_game(game, ways):
    box = Driver(game).more("End game")
    assert box.body.items == (*ways, "Discard game")
    assert (box.choose("Discard game").selected, box.tap("next").game) == ("No", game)
    assert (box.choose("Discard game", "Yes").name, box.game.closed) == ("home", True)


def test_casual_ends_with_no_question():
    assert Driver(casual()).more("End game").name == "home"


def test_scoring_full_rounds_leaves_out_the_rest_and_a_paused_turn():
    game = played(players(), 1, 2, 1, 1, 2, 1, 9)
    for box in (Driver(game), in_turn(game, remaining=5)):
        box.more("End game", "Score full rounds")
        assert (box.state.winners, box.game.standings.totals["P2"]) == (("P2",), 4)


@pytest.mark.parametrize(
    ("turn", "screen"), [("R2  Asha:  +9", "winner"), ("R1  Asha:  +1", "review")]
)
def test_scoring_full_rounds_drops_a_fix_only_with_its_turn(turn, screen):
    box = Driver(played(players(2), 1, 2, 9)).more("Fix a turn", turn)
    assert box.more("End game", "Score full rounds").name == screen


def test_rounds_run_from_the_one_in_play_to_thirty():
    box = Driver(played(teams(2, 2), 1, 1, 1)).more("This game", "Rounds")
    assert [box.tap("pass").selected for _ in range(3)] == [2, 30, 29]
    assert box.tap("next").body.title == "Round 2 of 29"
    box = Driver(teams(2, 2, rounds=31)).more("This game", "Rounds")
    assert box.body == Number("How long a game?", 31, "rounds")
    assert box.tap("correct").body == Number("How long a game?", 1, "round")


def test_more_rounds_take_back_a_tie_break_and_as_many_leave_it():
    game = played(teams(2, 2, rounds=1), 1, 1, 5)
    box = Driver(game, announced_tie=("A", "B")).more("This game", "Rounds", 1)
    assert (box.body.title, box.game) == ("Tie-break", game)
    assert (box.more("This game", "Rounds", 3).body.title, box.state.announced_tie) == (
        "Round 2 of 3",
        (),
    )


@pytest.mark.parametrize(
    ("place", "seat"), [("After Chitra", 3), ("Before Asha", 0), ("After Asha", 1)]
)
def test_a_latecomer_takes_any_seat(place, seat):
    box = Driver(players()).more("Players", "Add player", "No name")
    places = ("After Chitra", "Before Asha", "After Asha", "After Bilal")
    assert (box.body.title, box.body.items) == ("Sits where?", places)
    assert box.choose(place).game.table.people.index("P4") == seat


def test_a_latecomer_joins_the_end_of_a_team():
    box = Driver(teams(3, 2)).tap("correct").more("Players", "Add player", "No name")
    assert (box.body.title, box.body.items) == ("Joins which team?", ("Team A", "Team B"))
    assert box.choose("Team A").game.table.members("A") == ("A1", "A2", "A3", "A4")
    assert box.body.answerer == "Bilal"  # to whom the team had swapped


@pytest.mark.parametrize(
    ("remaining", "person", "screen"),
    [(9, "Asha", "ready"), (9, "Bilal", "paused"), (0, "Asha", "review")],
)
def test_removing_the_answerer_drops_only_an_unfinished_turn(remaining, person, screen):
    box = in_turn(remaining=remaining).more("Players", person, "Remove player")
    assert (box.name, len(box.game.table.people), box.game.table.sitting_out) == (screen, 2, ())


@pytest.mark.parametrize(
    ("people", "leaver", "remaining", "roles"),
    [
        (4, "Dev", 9, ("P3", "P2")),
        (4, "Chitra", 9, ("P4", "P2")),
        (4, "Bilal", 9, ("P4", "P3")),
        (3, "Bilal", 9, ("P3", None)),
        (4, "Dev", 0, ("P4", "P3")),
    ],
)
def test_a_leavers_role_is_handed_on_while_time_is_left(people, leaver, remaining, roles):
    box = in_turn(players(people), remaining=remaining)
    turn = box.more("Players", leaver, "Remove player").state.playing.turn
    assert (turn.reader, turn.checker) == roles


def test_the_reader_is_never_made_the_checker_too():
    box = in_turn(players(), remaining=9).more("Players", "Add player", "No name", "After Chitra")
    turn = box.more("Players", "Bilal", "Remove player").state.playing.turn
    assert (turn.reader, turn.checker) == ("P3", "P4")


def test_someone_sits_out_and_comes_back_to_their_seat():
    box = Driver(players()).more("Players", "Asha", "Sit out")
    assert (box.body.answerer, box.game.table.sitting_out) == ("Bilal", ("P1",))
    assert box.more("Players", "Asha", "Back in").game == players()


def test_sitting_out_asks_first_if_it_ends_the_game():
    game = replace(played(players(), 1, 2), last_round=1)
    box = Driver(game).more("Players", "Chitra", "Sit out")
    assert (box.body.title, box.body.note) == ("Sit out? That ends the game", "Bilal would win")
    assert box.choose("Yes").name == "winner"

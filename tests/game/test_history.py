"""Results, champions and best turns, and correcting a name."""

import pytest
from msgspec.structs import replace

from ekbox.game.history import (
    Appearance,
    Champion,
    PastGame,
    Rename,
    Result,
    Score,
    champions_of,
    history_of,
)
from ekbox.game.table import Mode, Table
from tests.game.games import individual, named, removed, result_of, sat_out, teams, with_names


def past(*people, best_turn=None, **season):
    """Each person is (name, has won, best turn)."""
    appearances = tuple(Appearance(*each) for each in people)
    return PastGame(0, Result(Mode.INDIVIDUAL, (), appearances, best_turn), **season)


def test_only_a_decided_game_that_was_kept_has_a_result():
    assert result_of(individual(5, 3, 1)) is None
    assert result_of(individual(5, 5, 1, rounds=1)) is None
    assert result_of(replace(individual(5, 3, 1, rounds=1), closed=True)) is None


def test_a_result_ranks_everyone_and_follows_only_those_with_names():
    result = result_of(with_names(individual(5, 5, 2, 3, 7, rounds=1), "Asha", None, "Chitra"))
    assert result.scores == (
        Score(1, "P2", 5, 7),
        Score(2, "Asha", 5, 3),
        Score(3, "Chitra", 2, None),
    )
    assert result.people == (Appearance("Asha", False, 5), Appearance("Chitra", False, 2))
    assert result.best_turn == 7


def test_a_teams_win_counts_for_each_member_even_one_who_never_answered():
    result = result_of(with_names(teams((6, 1, 2), 2), "Asha", "Bilal", "Chitra"))
    assert [score.name for score in result.scores] == ["Team A", "Team B"]
    assert result.people == (
        Appearance("Asha", True, 3),
        Appearance("Bilal", True, None),
        Appearance("Chitra", False, 2),
    )


def test_a_leaver_has_no_part_in_the_result_but_someone_on_a_break_has():
    game = with_names(individual(5, 3, 1, rounds=1), "Asha", "Bilal")
    assert result_of(removed(game, "P1")).people == (Appearance("Bilal", True, 3),)
    assert [each.has_won for each in result_of(sat_out(game, "P1")).people] == [True, False]


def test_a_champions_games_add_up_under_the_latest_spelling():
    games = [past(("ZOE\u0308", True, 4)), past(("Zoë", False, None)), past(("zoë", True, 7))]
    assert champions_of(games) == (Champion("ZOË", games=3, wins=2, best_turn=7),)


@pytest.mark.parametrize(
    ("above", "below"),
    [
        ([(True, 1), (True, 1), (False, 1)], [(True, 9)]),
        ([(True, 1), (True, 1), (False, 1)], [(True, 9), (False, 9), (False, 9)]),
        ([(True, 1)], [(True, 9), (False, 9)]),
        ([(True, 5)], [(True, 4)]),
        ([(False, -3)], [(False, None)]),
    ],
)
def test_most_wins_come_first_then_fewest_games_then_the_best_turn(above, below):
    games = [past(("Asha", *each)) for each in below] + [past(("Zoya", *each)) for each in above]
    assert [champion.name for champion in champions_of(games)] == ["Zoya", "Asha"]


def test_equal_champions_are_in_alphabetical_order_whatever_their_capitals():
    game = past(("Zoya", True, 3), ("asha", True, 3), ("Bilal", True, 3))
    assert [champion.name for champion in champions_of([game])] == ["asha", "Bilal", "Zoya"]


def test_champions_are_of_one_season_and_best_turns_of_all():
    games = [
        past(("Chitra", True, 2), season=3),
        past(("Bilal", True, 4), ("Dev", False, None), season=2),
        past(("Asha", True, 9)),
    ]
    history = history_of(games, season=2)
    assert [champion.name for champion in history.champions] == ["Bilal", "Dev"]
    assert history.bests.by_person == {"asha": 9, "bilal": 4, "chitra": 2}
    assert [champion.name for champion in history_of(games).champions] == ["Asha"]


def test_the_record_may_belong_to_someone_without_a_name():
    games = [past(("Asha", True, 6)), past(("Asha", False, 2), best_turn=8)]
    assert [history_of(games[:count]).bests.record for count in range(3)] == [None, 6, 8]


def test_people_are_known_from_every_game_finished_or_not():
    names = [(3, ["ASHA", "Zoe\u0308"]), (2, ["Asha", "Bilal"]), (1, ["Chitra"])]
    history = history_of([], names)
    assert history.people == ("ASHA", "Zoë", "Bilal", "Chitra")
    assert [history.games_of(name) for name in ("asha", "Chitra", "Dev")] == [2, 1, 0]
    met = [name for name in (*history.people, "Dev") if history.have_met("bilal", name)]
    assert met == ["ASHA"] and history.have_met("Asha", "Bilal")


@pytest.mark.parametrize(
    ("rename", "names"),
    [
        (Rename("asha", "Usha"), {"P1": "Usha", "P2": "Bilal"}),
        (Rename("Bill", "BILAL"), {"P1": "Asha", "P2": "BILAL"}),
        (Rename("Asha", None), {"P2": "Bilal"}),
    ],
)
def test_a_person_is_renamed_merged_or_forgotten(rename, names):
    assert dict(rename.at(named(Table.of_players(3), "Asha", "Bilal")).names) == names


def test_a_team_keeps_a_name_that_a_person_gives_up():
    table = Table.of_teams((2, 2)).renamed("A", "Asha")
    assert Rename("Asha", "Usha").at(table) == table

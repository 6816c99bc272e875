from msgspec.structs import replace

from ekbox.game.awards import Feat, awards_of
from ekbox.game.game import Game, points_by_round
from ekbox.game.table import Mode, Table
from ekbox.wording import award_reason
from tests.game.games import fixed, individual, played, teams


def given(game):
    return [(award.feat, *award.people, award_reason(award)) for award in awards_of(game)]


def test_only_a_decided_game_has_awards():
    assert given(individual(5, 3, 2)) == given(individual(5, 5, 2, rounds=1)) == []
    assert given(replace(individual(5, 3, 2, rounds=1), closed=True)) == []


def test_equal_claims_share_and_a_title_that_the_winner_holds_is_not_handed_down():
    assert given(individual(5, (3, 1), 5, (7, 1), players=4, rounds=1)) == [
        ("Never passed", "P1", "P3", "No passes in 1 turn"),
        ("Cleanest reader", "P3", "8 cards, no misreads"),
    ]


def test_what_nobody_earned_is_not_given():
    assert given(individual((5, 1, 1), (0, 0, 1), (1, 1, 1), rounds=1)) == []


def test_each_award_says_its_number():
    game = individual((9, 1, 1), (1, 1, 1), (5, 1, 1), (7, 1, 1), (10, 1, 1), (2, 1, 1), rounds=2)
    assert given(game) == [
        ("Best turn", "P2", "9 points in one turn"),
        ("Comeback", "P2", "Climbed 1 place"),
        ("Most improved", "P2", "Up by 9 points"),
        ("Strong finish", "P2", "8 points to finish"),
    ]


def test_four_are_given_and_reach_as_many_people_as_they_can():
    first, second = ((7, 1), (1, 1), (8, 1), 2), ((8, 1), (10, 1), (1, 1), 1)
    assert given(individual(*first, *second, players=4, rounds=2)) == [
        ("Best turn", "P2", "9 points in one turn"),
        ("Comeback", "P2", "Climbed 2 places"),
        ("Never passed", "P4", "No passes in 2 turns"),
        ("Flying start", "P3", "7 points in round 1"),
    ]


def test_a_misread_costs_the_reader_s_award_and_a_left_out_round_earns_none():
    game = individual((9, 0, 1), (4, 1), (2, 1), (1, 1), 12).ending_at_full_rounds()
    assert given(game) == []
    assert given(game.with_turn_fixed(0, replace(game.turns[0], misread=0))) == [
        ("Cleanest reader", "P3", "9 cards, no misreads")
    ]


def test_whoever_sits_out_can_have_an_award_and_whoever_left_cannot():
    game = individual((5, 1, 1), (3, 0, 1), (1, 1, 1), rounds=1)
    for sits_out, people in ((True, [("P2",)]), (False, [])):
        away = game.with_table(game.table.without("P2", sits_out=sits_out))
        assert [award.people for award in awards_of(away)] == people


def test_in_teams_they_go_to_people_outside_the_winning_team():
    game = played(Game(Mode.TEAM, Table.of_teams((2, 2)), last_round=2), (5, 1), 7, 6, (2, 1))
    assert given(game) == [
        ("Best turn", "B1", "7 points in one turn"),
        ("Never passed", "B1", "No passes in 1 turn"),
        ("Cleanest reader", "B2", "7 cards, no misreads"),
        ("Flying start", "B1", "7 points in round 1"),
    ]


def earned(feat, game):
    return [(*award.people, award.number) for award in awards_of(game) if award.feat is feat]


def spoilt(*points):
    """Turns with a pass and a misread each, which fines everyone alike and earns no award."""
    return [(each + 1, 1, 1) for each in points]


def test_a_comeback_is_from_the_worst_place_after_any_earlier_round():
    early = individual(*spoilt(20, 1, 4, 3, 1, 9, 1, 1, 1, 1, 1, 1), players=4, rounds=3)
    late = individual(*spoilt(20, 5, 4, 3, 1, 0, 4, 4, 1, 9, 1, 1), players=4, rounds=3)
    assert earned(Feat.COMEBACK, early) == earned(Feat.COMEBACK, late) == [("P2", 2)]


def test_to_pull_away_from_a_shared_place_is_no_comeback():
    assert earned(Feat.COMEBACK, individual(*spoilt(9, 2, 2, 1, 3, 1), rounds=2)) == []


def test_the_most_improved_is_measured_from_the_first_turn_to_the_last():
    game = individual(*spoilt(9, 3, 9, 1, 9, 8), players=2, rounds=3)
    assert earned(Feat.MOST_IMPROVED, game) == [("P2", 5)]


def test_a_start_and_a_finish_are_the_first_and_the_last_of_several_rounds():
    game = individual(*spoilt(1, 4, 20, 9, 2, 3), players=2, rounds=3)
    assert earned(Feat.FLYING_START, game) == [("P2", 3)]
    assert earned(Feat.STRONG_FINISH, game) == [("P2", 2)]


def test_a_round_s_award_has_the_figure_that_the_standings_show():
    game = individual(9, (5, 0, 1), 2, (9, 0, 2), players=2, rounds=2)
    assert points_by_round(game)["P1"] == (8, 0)
    assert earned(Feat.FLYING_START, game) == [("P1", 8)]
    assert earned(Feat.STRONG_FINISH, individual(9, 1, 5, (6, 0, 2), players=2, rounds=2)) == [
        ("P2", 6)
    ]
    assert earned(Feat.MOST_IMPROVED, individual(9, 1, (9, 0, 2), 6, players=2, rounds=2)) == [
        ("P2", 3)
    ]


def test_never_passed_counts_a_teammate_s_own_turns():
    game = teams((9, 1), 1, (9, 1), (1, 1), (9, 1), (1, 1), sizes=(3, 3), rounds=3)
    assert earned(Feat.NEVER_PASSED, game) == [("B1", 1)]


def test_what_most_people_did_earns_nothing():
    assert earned(Feat.NEVER_PASSED, individual((9, 1), 2, 1, (1, 1), players=4, rounds=1))
    assert not earned(Feat.NEVER_PASSED, individual(9, 2, 1, (1, 1), players=4, rounds=1))
    assert not earned(Feat.NEVER_PASSED, teams((9, 1), 1, 9, 1, (9, 1), 1, rounds=3))
    assert not earned(Feat.FLYING_START, individual(4, 4, 1, 9, 1, 1, rounds=2))


def test_a_single_round_has_no_start_or_finish():
    game = individual(5, (6, 0, 0), (0, 0, 3), rounds=1)
    assert earned(Feat.BEST_TURN, game) == [("P2", 6)]
    assert earned(Feat.FLYING_START, game) == earned(Feat.STRONG_FINISH, game) == []


def test_the_cleanest_reader_adds_up_answers_and_passes_but_not_a_shared_turn():
    game = individual((7, 3, 0), (0, 0, 1), (6, 2, 0), (0, 0, 1), players=2, rounds=2)
    assert earned(Feat.CLEANEST_READER, game) == [("P2", 18)]
    shared = fixed(game, 0, misread=1, earlier_readers=(("P1", 1),))
    assert earned(Feat.CLEANEST_READER, shared) == [("P2", 8)]


def test_a_turn_is_shared_even_if_its_first_reader_never_misread():
    game = individual((9, 1, 0), (1, 1, 1), (1, 1, 1), players=4, rounds=1)
    game = played(game.with_turn_fixed(0, game.turns[0].handed_to("P3", "P2")), (2, 1, 0))
    assert earned(Feat.CLEANEST_READER, game) == [("P3", 3)]


def test_nobody_gets_an_award_for_a_best_turn_of_no_points():
    game = individual((0, 1, 0), (0, 0, 0), (0, 0, 3), rounds=1)
    assert (game.winners, earned(Feat.BEST_TURN, game)) == (("P3",), [])
    game = individual((0, 0, 0), (0, 0, 1), players=2, rounds=1)
    assert (game.winners, awards_of(game)) == (("P2",), ())

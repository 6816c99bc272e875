"""Whose turn it is, when a game ends, and what the table's decisions do to it."""

import pytest
from msgspec.structs import replace

from ekbox.game.game import Stage, points_by_round, rounds_played
from ekbox.game.table import Table
from tests.game.games import (
    casual,
    due,
    fixed,
    individual,
    named,
    played,
    removed,
    sat_out,
    teams,
    with_names,
)


def roles(game, declined=0):
    turn = game.next_turn(declined)
    return turn.answerer, turn.reader, turn.checker


def test_a_new_game_is_open_in_round_one_with_a_whole_deck():
    game = individual()
    assert (game.round, game.prompts_used, game.casual_cards) == (1, 0, 0)
    assert not (game.closed or game.called_off or game.has_begun)
    assert individual(0).has_begun and casual().with_next_casual_card().has_begun


@pytest.mark.parametrize(
    ("turns", "stage", "yet_to_play"),
    [
        ((4,), Stage.TURN_DUE, ("B",)),
        ((4, 2), Stage.ROUND_OVER, ()),
        ((4, 2, 1), Stage.TURN_DUE, ("B",)),
        ((4, 2, 1, 2), Stage.DECIDED, ()),
        ((4, 2, 1, 3), Stage.EXTRA_TURN_DUE, ("A", "B")),
        ((4, 2, 1, 3, 5), Stage.EXTRA_TURN_DUE, ("B",)),
        ((4, 2, 1, 3, 5, 5), Stage.DECIDED, ()),
    ],
)
def test_a_game_of_two_rounds_passes_through_its_stages(turns, stage, yet_to_play):
    game = teams(*turns, rounds=2)
    assert (game.stage, game.yet_to_play) == (stage, yet_to_play)
    assert game.is_played_out == (len(turns) >= 4)


def test_whoever_starts_does_so_in_every_round_and_in_the_tie_break():
    game = played(individual(rounds=2).started_by("P3"), 2, 2, 0, 1, 1, 0, 0, 0)
    order = " ".join(f"{turn.answerer}:{turn.round}" for turn in game.turns)
    assert order == "P3:1 P1:1 P2:1 P3:2 P1:2 P2:2 P3:2 P1:2"
    assert [turn.tiebreak for turn in game.turns] == [False] * 6 + [True] * 2


def test_a_latecomer_first_plays_the_rounds_that_they_missed():
    game = individual(1, 1, 1, 1, 1, players=2)
    game = played(game.with_table(game.table.joined(after="P2")), 0, 0, 0, 0)
    order = [(turn.answerer, turn.round) for turn in game.turns[5:]]
    assert order == [("P3", 1), ("P3", 2), ("P2", 3), ("P3", 3)]


def test_the_next_team_checks_and_the_last_member_reads_for_the_first():
    seen = [roles(teams(*[0] * turns, sizes=(3, 2, 2), rounds=2)) for turns in range(3)]
    assert seen == [("A1", "A3", "B"), ("B1", "B2", "C"), ("C1", "C2", "A")]


def test_a_turn_is_offered_round_the_team_from_whoever_has_had_fewest():
    game = teams(0, 0, sizes=(3, 2), rounds=2).with_next_round()
    assert [game.next_turn(declined).answerer for declined in range(4)] == ["A2", "A3", "A1", "A2"]


def test_a_team_is_told_who_will_not_get_a_turn():
    assert teams(sizes=(5, 3), rounds=3).not_getting_a_turn == ("A4", "A5")
    assert teams(0, 0, 0, sizes=(5, 4), rounds=3).not_getting_a_turn == ("A4", "A5", "B4")
    game = teams(sizes=(3, 2), rounds=2)
    assert game.recorded(game.next_turn(declined=2)).not_getting_a_turn == ("A2",)
    assert individual(rounds=1).not_getting_a_turn == ()


def test_casual_cards_go_to_the_right_with_no_checker_and_each_uses_a_prompt():
    game = casual().started_by("P2")
    for cards, (answerer, reader) in enumerate([("P2", "P1"), ("P3", "P2"), ("P1", "P3")]):
        assert (game.stage, roles(game)) == (Stage.CASUAL, (answerer, reader, None))
        assert game.casual_cards == game.prompts_used == cards
        game = game.with_next_casual_card()


def test_a_casual_card_stays_with_its_answerer_unless_they_leave():
    game = casual(4)
    assert game.with_table(game.table.joined(after=None)).next_turn().answerer == "P1"
    game = game.with_next_casual_card()
    assert removed(game, "P1").next_turn().answerer == "P2"
    assert removed(game, "P2").next_turn().answerer == "P3"


def test_the_count_of_prompts_can_be_set_and_goes_on_from_there():
    game = individual((4, 3, 1)).with_prompts_used(21)
    assert (game.prompts_used, played(game, 3).prompts_used) == (21, 24)
    assert fixed(game.with_prompts_used(0), 0, correct=1).prompts_used == 0


def test_a_fix_changes_one_turn_and_can_change_the_winner():
    game = individual(5, 3, 4, rounds=1)
    for position, counts in enumerate(([9, 3, 4], [5, 9, 4], [5, 3, 9])):
        after = fixed(game, position, correct=9)
        assert [turn.correct for turn in after.turns] == counts
        assert after.winners == (f"P{position + 1}",)


def test_a_part_round_is_left_out_with_its_misreads_but_its_cards_stay_used():
    game = individual(3, 2, 4, (9, 0, 2)).ending_at_full_rounds()
    assert (game.winners, game.standings.totals) == (("P3",), {"P1": 3, "P2": 2, "P3": 4})
    assert (game.counted_positions, game.prompts_used) == ((0, 1, 2), 18)
    assert individual(*[1] * 7).ending_at_full_rounds().counted_positions == tuple(range(6))


def test_a_part_round_can_be_finished_instead():
    game = individual(3, 2, 4, 9).ending_with_this_round()
    assert (game.winners, played(game, 0, 0).winners) == ((), ("P1",))


def test_one_more_round_drops_the_extra_turns_and_their_misreads():
    game = individual(5, 5, 2, (1, 0, 2), 4, rounds=1)
    assert game.standings.totals["P3"] == 0
    game = game.with_one_more_round()
    assert (game.round, game.standings.totals["P3"]) == (2, 2)
    game = played(game, 1, 1, 1)
    assert game.stage is Stage.ROUND_OVER
    assert game.ending_with_this_round().yet_to_play == ("P1", "P2")


def test_team_play_ends_again_after_one_more_round():
    game = teams(5, 2).with_one_more_round()
    assert (game.last_round, game.options.rounds, played(game, 0, 4).winners) == (2, 1, ("B",))


def test_a_shared_trophy_holds_until_a_fix_changes_who_is_tied():
    game = individual(5, 5, 2, (7, 0, 1), rounds=1).with_trophy_shared()
    assert (game.winners, game.standings.totals["P3"]) == (("P1", "P2"), 2)
    assert fixed(game, 2, correct=4).winners == ("P1", "P2")
    assert fixed(game, 1, correct=6).winners == ("P2",)
    assert fixed(game, 2, correct=5).yet_to_play == ("P1", "P2", "P3")


def test_two_of_three_who_shared_play_a_tie_break_when_the_third_drops_behind():
    game = individual(5, 5, 5, rounds=1).with_trophy_shared()
    assert fixed(game, 1, correct=4).yet_to_play == ("P1", "P3")


def test_a_shared_trophy_does_not_outlast_one_more_round():
    game = teams(5, 5).with_trophy_shared().with_one_more_round()
    assert played(game, 1, 1).stage is Stage.EXTRA_TURN_DUE


def test_extra_turns_count_only_for_those_who_are_tied_after_a_fix():
    game = individual(5, 5, 2, 3, 7, rounds=1)
    assert (game.winners, game.counted_positions) == (("P2",), (0, 1, 2, 3, 4))
    game = fixed(fixed(game, 1, correct=4), 2, correct=5)
    assert (game.yet_to_play, game.counted_positions) == (("P3",), (0, 1, 2, 3))
    assert played(game, 2).winners == ("P1",)


def test_a_tied_reader_pays_from_tie_break_points_and_any_other_from_their_total():
    standings = individual(5, 5, 4, (6, 1, 3), (7, 0, 2), rounds=1).standings
    assert standings.totals == {"P1": 5, "P2": 5, "P3": 1}
    assert standings.tiebreak == {"P1": 3, "P2": 7}


def test_a_leavers_extra_turn_fines_its_reader_unless_a_fix_puts_somebody_ahead():
    game = removed(individual(5, 5, 4, (1, 0, 3), rounds=1), "P1")
    assert (game.winners, game.standings.totals["P3"]) == (("P2",), 1)
    assert fixed(game, 0, correct=6).standings.totals["P3"] == 1
    assert fixed(game, 1, correct=6).standings.totals["P3"] == 4


def test_a_tied_reader_still_pays_for_a_leavers_extra_turn_from_tie_break_points():
    game = removed(individual(5, 5, 5, (1, 0, 2), rounds=1), "P1")
    assert game.standings.tiebreak == {"P2": 0, "P3": -2}
    assert played(game, 3, 4).winners == ("P2",)


def test_a_reader_who_has_left_is_not_ranked_again_by_their_fine():
    game = removed(individual(5, 5, 2, (1, 0, 2), rounds=1), "P3")
    assert game.standings.totals == {"P1": 5, "P2": 5}


def test_whoever_sits_out_can_win_only_if_they_missed_no_turn():
    game = sat_out(individual(9, 2, 1), "P1")
    assert "P1" not in game.standings.totals
    assert game.ending_with_this_round().winners == ("P1",)
    assert played(game, 0, 0).ending_with_this_round().winners == ("P2",)
    assert played(game, 0).ending_at_full_rounds().winners == ("P1",)
    assert removed(game, "P1").ending_with_this_round().winners == ("P2",)


def test_whoever_sits_out_is_called_back_for_a_tie_break():
    game = sat_out(individual(4, 1, 4), "P1").ending_with_this_round()
    assert (game.yet_to_play, roles(game)[0]) == (("P1", "P3"), "P1")
    assert played(game, 3, 2).winners == ("P1",)


def test_a_leader_on_a_break_is_known_even_if_they_missed_a_turn():
    game = sat_out(individual(5, 2, 1), "P1")
    assert [played(game, n, 0).leaders_sitting_out for n in (2, 3, 4)] == [("P1",), ("P1",), ()]
    tied = sat_out(individual(5, 5, 1, 0, 3, rounds=1), "P1")
    assert tied.leaders_sitting_out == ("P1",)


def test_a_teammate_on_a_break_is_in_the_result_only_if_they_answered():
    game = sat_out(sat_out(teams(5, 2, sizes=(4, 2)), "A1"), "A2")
    assert sorted(game.finishers) == ["A1", "A3", "A4", "B1", "B2"]
    assert played(sat_out(individual(9, 2, 1, rounds=2), "P1"), 0, 0).finishers == ("P2", "P3")


def test_only_those_who_missed_no_turn_may_return_in_a_tie_break():
    game = removed(individual(5, 5, 1, players=4, rounds=1), "P3")
    assert game.may_return == ("P3",)
    game = removed(game, "P4")
    assert game.may_return == ("P3",)
    assert played(game, 1, 2).may_return == ("P3", "P4")


def test_nobody_returns_to_a_full_table():
    game = removed(individual(players=15), "P2")
    assert game.may_return == ("P2",)
    assert game.with_table(game.table.joined(after="P1")).may_return == ()


def test_a_turn_is_wanted_while_its_answerer_is_there_and_it_is_still_due():
    game = individual(5, 5, rounds=1)
    turn = due(game)
    assert game.can_record(turn) and not played(game, 1).can_record(turn)
    assert not removed(individual(), "P3").can_record(turn)
    tied = played(game, 1)
    assert tied.can_record(due(tied)) and not fixed(tied, 1, correct=4).can_record(due(tied))


@pytest.mark.parametrize(
    ("names", "first"),
    [(("Zoya", "Asha", "BILAL"), "P3"), (("Bilal", "Asha"), "P1"), (("Asha", "Zoya"), "P1")],
)
def test_the_starter_is_followed_to_a_new_seat_by_name(names, first):
    game = with_names(individual(), "Asha", "Bilal").started_by("P2")
    assert game.seated_afresh(named(Table.of_players(3), *names)).side_up == first


def test_a_starting_team_or_unnamed_seat_still_starts_if_it_is_there():
    game = individual().started_by("P3")
    assert game.seated_afresh(Table.of_players(4)).side_up == "P3"
    assert game.seated_afresh(Table.of_players(2)).side_up == "P1"
    game = replace(teams(), table=Table.of_teams((2, 2)).renamed("B", "Tigers")).started_by("B")
    assert game.seated_afresh(Table.of_teams((3, 2))).side_up == "B"


def test_the_score_sheet_has_a_leavers_rounds_and_puts_tie_break_fines_in_the_last():
    game = individual(1, 2, 3, 4, 5, 4, 1, players=4, rounds=2)
    game = played(removed(game, "P4"), (8, 0, 3))
    assert points_by_round(game) == {"P1": (1, 5), "P2": (2, 4), "P3": (3, -2), "P4": (4, 0)}
    assert rounds_played(game) == {"P1": 2, "P2": 2, "P3": 2, "P4": 1}


def test_the_score_sheet_has_a_column_for_each_round_so_far():
    assert points_by_round(individual(1, 2, 3, 4, 5, players=2)) == {
        "P1": (1, 3, 5),
        "P2": (2, 4, 0),
    }

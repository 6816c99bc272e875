"""The scoreboard for each state of the box, with no daemon round it."""

from math import inf

import pytest
from msgspec.structs import replace

from ekbox.game.awards import Feat
from ekbox.game.chase import Milestone, Stake
from ekbox.game.deck import Deck
from ekbox.game.history import PastGame, history_of
from ekbox.game.table import Mode
from ekbox.game.turn import LiveTurn
from ekbox.scoreboard import value
from ekbox.scoreboard.derive import final_scoreboard, next_change, scoreboard_of
from ekbox.scoreboard.value import (
    AwardCard,
    BestTurn,
    ChampionRow,
    LastGame,
    Lesson,
    Light,
    Lineup,
    Lots,
    Scoreboard,
    TurnInPlay,
    Who,
)
from ekbox.ui.controller import Controller
from ekbox.ui.progress import Fix, Snapshot
from ekbox.ui.screens.box import RulesPages
from ekbox.ui.screens.more import More
from ekbox.ui.screens.results import Scores
from ekbox.ui.screens.seating import SHOW_SECONDS, Draw
from ekbox.ui.screens.turn import Countdown, Running
from ekbox.ui.state import Defaults
from ekbox.ui.views import Phase
from tests.game.games import casual, due, individual, removed, result_of, teams, with_names

P1, P2, P3 = (Who(label, label) for label in ("P1", "P2", "P3"))
START = 1000.0
MINUTE = 60
HOUR = 3600


def box(game=None, screen=None, *, live_turn=None, fix=None, **state):
    defaults = Defaults(turn_seconds=50, deck_cards=250, names=(), volume=5)
    controller = Controller(defaults, Snapshot(game, live_turn=live_turn, fix=fix), START)
    controller.state = replace(controller.state, screen=screen or controller.screen, **state)
    return controller


def board(*arguments, **options):
    return scoreboard_of(box(*arguments, **options), START)


def board_after(controller, seconds):
    controller.advance(START + seconds)
    return scoreboard_of(controller, START + seconds)


def live_turn_of(game, *counts, remaining=0):
    return replace(LiveTurn.begin(due(game, *counts), 40), remaining=remaining)


def history(*games):
    return history_of(PastGame(0, result_of(game)) for game in games)


def test_home_is_bare_until_a_game_has_been_decided():
    assert board() == board(history=history()) == Scoreboard(Phase.HOME)
    assert board(replace(individual(3), closed=True)) == Scoreboard(Phase.HOME)


def test_home_shows_those_who_have_won_and_all_the_winners_of_the_latest_game():
    names = "Asha", "Bilal", "Chitra"
    latest = with_names(individual(5, 2, 5, rounds=1).with_trophy_shared(), *names)
    home = board(history=history(latest, with_names(individual(1, 2, 7, rounds=1), *names)))
    asha = Who("", "Asha")
    chitra = Who("", "Chitra")
    assert home.champions == (ChampionRow(chitra, 2, 2, 7), ChampionRow(asha, 1, 2, 5))
    assert home.last_game == LastGame((asha, chitra), 5)
    assert home.everyone == (chitra, asha, asha, chitra)


def test_ten_champions_are_shown_at_most():
    games = [with_names(individual(3, 1, players=2, rounds=1), name) for name in "abcdefghijkl"]
    home = board(history=history(*games))
    assert "".join(row.who.name for row in home.champions) == "abcdefghij"
    assert home.last_game == LastGame((Who("", "a"),), 3)


def test_casual_has_roles_and_the_history_but_no_scores_and_no_chase():
    past = history(individual(4, 1, 2, rounds=1))
    shown = board(casual().with_next_casual_card(), history=past)
    assert (shown.phase, shown.title, shown.sides) == (Phase.CASUAL, "Casual", ())
    assert shown.lineup == Lineup("P2", P2, P1, None, P3, (P1, P2, P3), 50)
    assert (shown.last_game.points, shown.deck) == (4, Deck(250, 1))


def test_a_scored_game_does_not_show_the_history():
    assert board(individual(), history=history(individual(4, 1, 2, rounds=1))).last_game is None


def test_the_rules_teach_the_game_in_hand_or_else_individual_play():
    game = teams()
    assert board(None, RulesPages()).lesson == Lesson(Mode.INDIVIDUAL, 50)
    assert board(game, RulesPages()).lesson == Lesson(Mode.TEAM, 50)
    game = game.with_table(game.table.with_seconds_for_all(30))
    assert board(game, RulesPages()).lesson == Lesson(Mode.TEAM, 30)
    assert board(replace(game, closed=True), RulesPages()).lesson == Lesson(Mode.INDIVIDUAL, 50)


def test_behind_a_menu_the_room_still_sees_the_game_or_the_lesson():
    game = individual(4)
    for menu in (Scores(), More(), More(More(box(game).screen)), More(Draw())):
        assert board(game, menu) == board(game)
    assert board(game, More(More(RulesPages()))).phase is Phase.HOW_TO_PLAY


def test_the_first_turn_sets_the_score_to_beat_and_the_next_chases_it():
    first = board(individual())
    second = board(individual(4))
    assert first.lineup == Lineup("P1", P1, P3, P2, P2, (P1, P2, P3), 50, sets_target=True)
    assert second.lineup == Lineup("P2", P2, P1, P3, P3, (P1, P2, P3), 50, Stake(-4, False))
    assert (first.has_scores, second.has_scores, second.deck) == (False, True, Deck(250, 4))
    assert second.best_turn == BestTurn((P1,), 4) and first.best_turn is None


def test_everyone_on_the_scoreboard_is_known_so_that_short_names_stay_apart():
    labels = [who.label for who in board(teams()).everyone]
    assert labels == ["A", "A1", "A2", "B", "B1", "B2", "A1", "A2", "B1", "B2"]


@pytest.mark.parametrize(
    ("game", "title", "following"),
    [
        (individual(1, 2), "Round 1", "P1"),
        (individual(1, 2, rounds=2), "Round 1 of 2", "P1"),
        (individual(1, 2, rounds=1), "Round 1 of 1", None),
        (individual(2, 2, rounds=1), "Round 1 of 1", None),
        (individual(2, 1, 2, rounds=1), "Tie-break", "P3"),
        (individual(2, 1, 2, 0, rounds=1), "Tie-break", None),
    ],
)
def test_the_round_is_named_and_whoever_follows_if_that_is_certain(game, title, following):
    shown = board(game, announced_tie=("P1", "P3"), live_turn=live_turn_of(game))
    assert (shown.title, shown.lineup.following and shown.lineup.following.label) == (
        title,
        following,
    )


def test_a_turn_keeps_the_length_that_it_began_with():
    game = individual()
    game = game.with_table(game.table.with_seconds_for("P1", 90))
    assert board(game).lineup.seconds == 90
    assert board(game, live_turn=live_turn_of(game)).lineup.seconds == 40


@pytest.mark.parametrize(
    ("remaining", "seconds", "is_urgent"),
    [(40, 40, False), (10.2, 11, False), (10 + 1e-9, 10, True), (9, 9, True), (0.1, 1, True)],
)
def test_the_clock_rounds_up_and_is_urgent_for_its_last_ten_seconds(remaining, seconds, is_urgent):
    game = individual()
    screen = Running(START + remaining, signals=(0,))
    play = board(game, screen, live_turn=live_turn_of(game, 7, 3, 2, remaining=40)).play
    assert play == TurnInPlay(seconds, 7, 3, 2, points=4, is_urgent=is_urgent)


def test_a_paused_turn_is_counted_back_in_with_its_clock_standing():
    game = individual()
    controller = box(game, Countdown(START), live_turn=live_turn_of(game, remaining=20))
    plays = [board_after(controller, seconds).play for seconds in range(4)]
    assert [(play.countdown, play.seconds_left) for play in plays] == [
        (count, 20) for count in (3, 2, 1, 0)
    ]


def test_the_turn_in_play_is_in_the_standings_with_its_milestones():
    game = individual(4)
    shown = board(game, live_turn=live_turn_of(game, 6, 0, 1))
    assert [(side.who, side.total) for side in shown.sides] == [(P2, 6), (P1, 3), (P3, 0)]
    assert (shown.play.milestones, shown.play.seconds_left) == ((Milestone.LEAD,), 0)


def test_nothing_is_at_stake_in_the_turn_of_someone_who_has_left():
    game = individual(4)
    lineup = board(removed(game, "P2"), live_turn=live_turn_of(game, 6)).lineup
    assert (lineup.stake, lineup.sets_target) == (None, False)


def test_a_fix_shows_its_own_turn_with_no_clock_and_no_chase():
    game = individual(4, 2)
    fix = Fix(1, replace(game.turns[1], correct=9, passed=2))
    shown = board(game, fix=fix, live_turn=live_turn_of(game, 5, remaining=20))
    assert (shown.title, shown.play) == ("Fixing a turn", TurnInPlay(0, 9, 2, 0, points=7))
    assert shown.lineup == Lineup("P2", P2, P1, P3, None, (P1, P2, P3), 50)
    assert [(side.who, side.total) for side in shown.sides] == [(P2, 7), (P1, 4), (P3, 0)]


def test_the_lots_fill_up_evenly_and_name_the_starter_only_at_the_end():
    game = individual().started_by("P2")
    steps = len(SHOW_SECONDS)
    lots = [board(game, Draw(shown)).lots for shown in range(steps)]
    assert lots == [*(Lots(step / steps, None) for step in range(1, steps)), Lots(1, P2)]


def test_a_rounds_end_has_no_winner_and_credits_the_last_turn_with_its_climb():
    shown = board(individual(3, 2, 5))
    assert (shown.phase, shown.title, shown.lineup) == (Phase.ROUND_END, "Round 1", None)
    assert [(side.who, side.climbed) for side in shown.sides] == [(P3, 2), (P1, -1), (P2, -1)]
    assert (shown.winners, shown.awards) == ((), ())


def test_a_decided_game_has_its_winners_and_awards_on_the_box_and_in_the_store():
    game = individual((6, 1, 1), (3, 0, 1), (2, 1, 1), rounds=1)
    stored = final_scoreboard(game, "Game 7")
    assert (stored.phase, stored.winners, stored.caption) == (Phase.WINNER, (P1,), "Game 7")
    assert stored.awards == (AwardCard(Feat.NEVER_PASSED, (P2,), "No passes in 1 turn"),)
    assert replace(board(game), deck=None, caption="Game 7") == stored


@pytest.mark.parametrize(
    "game", [individual(5, 3), replace(individual(5, 3, 1, rounds=1), closed=True)]
)
def test_a_stored_game_that_was_unfinished_or_discarded_crowns_nobody(game):
    stored = final_scoreboard(game, "Game 7")
    assert (stored.phase, stored.winners, stored.awards) == (Phase.UNFINISHED, (), ())
    assert (stored.sides[0].total, stored.caption) == (5, "Game 7")


def test_a_stored_casual_game_has_only_its_caption():
    assert final_scoreboard(casual(), "Game 7") == Scoreboard(Phase.CASUAL, caption="Game 7")


def test_home_dims_and_goes_dark_with_the_oled():
    controller = box()
    lights = [board_after(controller, minutes * MINUTE).light for minutes in (2, 3, 15)]
    assert lights == [Light.LIT, Light.DIM, Light.DARK]


def test_a_game_stays_lit_for_an_hour_after_the_last_press():
    controller = box(individual())
    assert board_after(controller, HOUR - 1).light is Light.LIT
    assert next_change(controller, START + HOUR - 1) == START + HOUR
    assert [board_after(controller, HOUR + more).light for more in (0, 1)] == [Light.DARK] * 2
    assert next_change(controller, START + HOUR) == next_change(controller, START + 2 * HOUR) == inf


def test_a_paused_game_is_only_dimmed_after_that_hour():
    controller = box(individual(), live_turn=live_turn_of(individual(), remaining=20))
    assert board_after(controller, HOUR).light is Light.DIM


def test_a_scoreboard_is_one_line_on_the_wire_and_a_cut_line_is_refused():
    shown = board(teams(3), live_turn=live_turn_of(teams(3), 5))
    line = value.encode(shown)
    assert line.index(b"\n") == len(line) - 1 and value.decode(line) == shown
    with pytest.raises(ValueError, match="no scoreboard"):
        value.decode(line[:-9])

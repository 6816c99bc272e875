"""What the room is told, as a game is played."""

import pytest
from msgspec.structs import replace

from ekbox.daemon.scoreboard import feed_of
from ekbox.game.chase import Milestone, Stake
from ekbox.game.table import Mode
from ekbox.scoreboard import value
from ekbox.scoreboard.derive import final_scoreboard
from ekbox.scoreboard.value import BestTurn, LastGame, Lesson, Who
from ekbox.ui.views import Phase
from tests.scoreboard.tables import EVERY_TABLE, TABLES, board_of, boards, lay_out, played, seat

P1, P2, P3 = (Who(label, label) for label in ("P1", "P2", "P3"))


def rows(board):
    return [(side.rank, side.who.name, side.rounds, side.total) for side in board.sides]


def test_a_fine_falls_in_the_round_of_the_misread_and_moves_the_ranks(host):
    host.individual()
    assert rows(board_of(host)) == [(None, f"P{n}", (0,), 0) for n in (1, 2, 3)]
    host.turns(4, 2, 3)
    host.tap("next")
    host.turn(1, 3, 2)
    board = board_of(host)
    assert rows(board) == [(1, "P2", (2, 0), 2), (1, "P1", (4, -2), 2), (3, "P3", (3, -2), 1)]
    assert [(side.climbed, side.turns_taken) for side in board.sides] == [(2, 1), (0, 2), (-1, 1)]
    lineup = board.lineup
    assert (lineup.answerer, lineup.reader, lineup.checker, lineup.following) == (P2, P1, P3, P3)
    assert (lineup.stake.needed, lineup.seconds, lineup.circle) == (1, 60, (P1, P2, P3))


def test_a_turn_passes_through_its_phases(host):
    host.individual().tap("next")
    host.tap("correct", 3)
    host.tap("misread")
    play = board_of(host).play
    assert (play.seconds_left, play.points) == (56, 3)
    host.hold("next")
    host.hold("next")
    assert (host["screen"], board_of(host).phase) == ("more", Phase.PAUSED)
    host.tap("misread")
    host.tap("next")
    assert (board_of(host).phase, board_of(host).play.countdown) == (Phase.COUNTDOWN, 3)
    host.wait(3)
    host.wait(host["remaining"] - 10.5)
    assert not board_of(host).play.is_urgent
    host.wait(1)
    assert board_of(host).play.is_urgent
    host.wait(10)
    assert board_of(host).phase is Phase.TIME_UP
    host.wait(3)
    assert (board_of(host).phase, board_of(host).sides[0].total) == (Phase.REVIEW, 3)


def test_a_turn_that_is_being_fixed_replaces_its_old_points(host):
    host.individual().turn(4)
    host.more("Fix a turn")
    host.tap("next")
    host.tap("correct")
    board = board_of(host)
    assert (board.lineup.answerer, board.title, board.sides[0].total) == (P1, "Fixing a turn", 5)


def test_whoever_sits_out_keeps_their_points_and_loses_their_rank_and_seat(host):
    host.individual().turns(5, 2)
    host.more("Players", "P1", "Sit out")
    board = board_of(host)
    assert rows(board) == [(1, "P2", (2,), 2), (2, "P3", (0,), 0), (None, "P1", (5,), 5)]
    assert board.sides[-1].who.is_out and board.lineup.circle == (P2, P3)


def test_teams_have_their_members_and_sit_in_one_circle(host):
    host.teams(3, 2, rounds=1).turn(4, 0, 1)
    board = board_of(host)
    assert rows(board) == [(1, "Team A", (3,), 3), (2, "Team B", (0,), 0)]
    assert [len(side.members) for side in board.sides] == [3, 2]
    assert [who.label for who in board.lineup.circle] == ["A1", "A2", "A3", "B1", "B2"]
    assert (board.lineup.checker.name, board.lineup.following) == ("Team A", None)


def test_the_lot_is_not_given_away_before_it_lands(host):
    host.individual(8)
    host.more("Players", "Who starts", "Draw lots")
    told = []
    while (board := board_of(host)).phase is Phase.LOTS:
        assert board.lineup is None and [side.who.label for side in board.sides][:2] == ["P1", "P2"]
        told.append(board.lots.starter)
        host.wait(0.1)
    assert (told[0], told[-1]) == (None, board.lineup.answerer)


def test_home_shows_the_champions_while_somebody_watches(make_host):
    host = make_host("names: [Asha]").individual(2)
    feed = feed_of(host.daemon)
    moments = []
    feed.watch(moments.append)
    host.more("Players", "P1", "Rename", "Asha")
    host.tap("misread", 2)
    host.turns(3, 1)
    host.choose("Finish game")
    board = moments[-1].scoreboard()
    asha = Who("P1", "Asha")
    assert (board.winners, board.best_turn) == ((asha,), BestTurn((asha,), 3))
    assert final_scoreboard(host.daemon.controller.state.game, "").sides == board.sides
    host.choose("New game")
    board = moments[-1].scoreboard()
    assert [(each.who.name, each.wins, each.games) for each in board.champions] == [("Asha", 1, 1)]
    assert board.last_game == LastGame((Who("", "Asha"),), 3)
    feed.unwatch(moments.append)
    host.wait(1)
    assert host.daemon.controller.state.history is None


@pytest.mark.parametrize(
    ("in_game", "lights"), [(True, "lit lit lit lit dark"), (False, "lit dim dark dark dark")]
)
def test_a_game_stays_lit_for_an_hour_and_home_sleeps_with_the_oled(host, in_game, lights):
    if in_game:
        host.individual()
    moments = []
    seen = []
    feed_of(host.daemon).watch(moments.append)
    for seconds in (170, 20, 900, 2500, 20):
        host.wait(seconds)
        seen.append(moments[-1].scoreboard().light)
    assert seen == lights.split() and host["panel"] == "dark"
    assert len({moment.light for moment in moments}) == len(set(seen))


def test_totals_and_fines_are_live_and_follow_a_fix_on_review(host):
    host.individual().turns(4, 2)
    host.to_review(5, 1, 2)

    def live():
        board = board_of(host)
        table = [(side.who.name, side.total, side.fined) for side in board.sides]
        return table, board.lineup.stake.margin, board.play.milestones

    assert live() == ([("P1", 4, 0), ("P3", 4, 0), ("P2", 0, 2)], 0, ())
    host.hold("pass")
    host.hold("next")
    host.choose("One fewer misread")
    assert live() == ([("P3", 5, 0), ("P1", 4, 0), ("P2", 1, 1)], 1, (Milestone.LEAD,))
    before = board_of(host).sides
    host.tap("next")
    assert board_of(host).sides == tuple(replace(side, fined=0) for side in before)


def test_the_last_turn_gives_away_no_tie_break_and_no_winner(host):
    host.teams(2, 2, rounds=1).turn(2)
    host.to_review(2)
    for _ in ("level", "ahead"):
        board = board_of(host)
        assert board.lineup.stake.decides and not board.winners
        assert [(side.extra, side.owes_extra_turn) for side in board.sides] == [(None, False)] * 2
        host.tap("correct")


def test_an_extra_turn_climbs_by_its_tie_break_points(host):
    host.individual().turns(2, 2, 2)
    host.choose("Finish game")
    host.tap("next")
    host.turn(1)
    host.to_review(2)
    assert [(side.who, side.extra) for side in board_of(host).sides] == [(P2, 2), (P1, 1), (P3, 0)]


def test_undo_takes_the_room_back_through_a_finish_a_recorded_turn_and_a_press(host):
    def told():
        return replace(board_of(host), deck=None)

    host.individual(2).turn(3)
    host.tap("next")
    host.tap("correct")
    sides = board_of(host).sides
    host.tap("correct")
    host.undo()
    assert (board_of(host).sides, board_of(host).play.correct) == (sides, 1)
    host.wait(65)
    review = told()
    host.tap("next")
    round_end = told()
    host.choose("Finish game")
    assert told().winners == (P1,)
    for before in (round_end, review):
        host.undo()
        assert told() == before


def test_the_end_of_the_drum_roll_is_sent_even_behind_a_menu(host):
    moments = []
    feed_of(host.daemon).watch(moments.append)
    host.individual().turns(3, 2, 1)
    host.choose("Finish game")
    host.more()
    assert moments[-1].scoreboard().is_drum_roll
    host.wait(host.daemon.controller.state.reveal_at - host.clock.now() + 0.01)
    assert not moments[-1].scoreboard().is_drum_roll


def test_equal_best_turns_are_all_credited(host):
    host.individual().turns(4, 1, 4)
    assert board_of(host).best_turn == BestTurn((P1, P3), 4)


def test_a_winner_who_sits_out_is_ranked(host):
    host.individual().turns(5, 2, 1)
    host.more("Players", "P1", "Sit out")
    host.choose("Finish game", "Yes")
    board = board_of(host)
    assert rows(board)[0] == (1, "P1", (5,), 5) and board.winners == (board.sides[0].who,)


@pytest.mark.parametrize("mode", Mode)
def test_set_up_teaches_the_mode_that_was_chosen(make_host, mode):
    host = make_host("turn_seconds: 45")
    host.choose(mode.label)
    assert board_of(host).lesson == Lesson(mode, 45)
    host.choose("Choose names", "Add a name")
    assert (host["screen"], board_of(host).lesson) == ("spell", Lesson(mode, 45))


@pytest.mark.parametrize("table", EVERY_TABLE)
def test_every_scoreboard_adds_up_and_crosses_the_wire_whole(table):
    for board in boards(table).values():
        assert all(sum(side.rounds) == side.total for side in board.sides)
        line = value.encode(board)
        assert line.count(b"\n") == 1 and value.decode(line) == board


@pytest.mark.parametrize("line", [b"", b"\xff", b"[]", b'{"phase": "lunch"}', b'{"round": 1}'])
def test_anything_else_on_the_wire_is_refused(line):
    with pytest.raises(ValueError, match="no scoreboard"):
        value.decode(line)


def test_the_last_game_is_the_latest(make_host):
    host = make_host().individual(2)
    feed_of(host.daemon).watch(lambda moment: None)
    for scores, then in (((3, 1), "Play again"), ((2, 5), "New game")):
        host.turns(*scores)
        host.choose("Finish game", then)
    assert board_of(host).last_game == LastGame((Who("", "P2"),), 5)


def test_a_round_that_is_left_out_is_in_no_column_even_when_it_is_played_again(host):
    game = played(TABLES["two"], 3)
    before = final_scoreboard(replace(game, turns=game.turns[:2]), "").sides
    seat(host, game.ending_at_full_rounds().with_one_more_round())
    sides = board_of(host).sides
    assert [(side.rounds, side.turns_taken) for side in sides] == [
        ((side.total, 0), 1) for side in before
    ]


def test_someone_who_is_called_back_for_the_tie_break_has_a_stake_and_a_row(host):
    host.individual().turns(1, 3, 3)
    host.more("Players", "P3", "Sit out")
    host.choose("Finish game", "Yes")
    host.tap("next")
    host.turn(2)
    for _ in ("ready", "running"):
        board = board_of(host)
        assert (board.lineup.answerer.label, board.lineup.stake) == ("P3", Stake(-2, decides=True))
        assert [side.rank for side in board.sides] == [1, 1 if not board.play else 2, 3]
        lay_out(host)
        host.tap("next")

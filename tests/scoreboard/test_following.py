"""The TV follows the host to the champions, a past game and the teams, and tells of faults."""

import pytest
from msgspec.structs import replace

from ekbox.daemon.scoreboard import feed_of
from ekbox.game.history import OpenGame, PastGame, history_of
from ekbox.game.table import Table
from ekbox.geometry import Rect
from ekbox.scoreboard import faults
from ekbox.scoreboard.derive import WAY_TO_TEAMS
from ekbox.scoreboard.motion import Animator
from ekbox.scoreboard.palette import CREAM, PANEL
from ekbox.scoreboard.value import UNAVAILABLE, Light
from ekbox.ui.screens.history import Champions, GameScores
from ekbox.ui.views import Phase
from tests.game.games import individual, result_of, with_names
from tests.scoreboard.notes import drawn, seen
from tests.scoreboard.tables import FAULTS, TABLES, board_of, boards, levelled, named, played, seat
from tests.scoreboard.test_derive import START, board, box, history


def pairs(count):
    """That many games, each between two people who play no other."""
    game = individual(3, 1, players=2, rounds=1)
    return [with_names(game, f"Won {n:02}", f"Lost {n:02}") for n in range(count)]


@pytest.fixture
def watched(host):
    feed_of(host.daemon).watch(lambda moment: None)
    return host


def finish(host, table="eight", rounds=2):
    table = TABLES[table]
    seat(host, levelled(played(table, rounds * len(table.sides), rounds), 1))


def test_the_champions_table_has_everyone_with_their_wins_games_and_best_turn():
    notes = seen(board(None, Champions(), history=history(*pairs(1))))
    assert [notes.said(row) for row in notes.panels(PANEL)] == [
        ["Won 00", "1", "1", "+3"],
        ["Lost 00", "0", "1", "+1"],
    ]
    assert {"Champions", "Wins", "Games", "Best turn"} <= set(notes.said())


@pytest.mark.parametrize("page", range(-1, 13))
def test_a_long_table_turns_its_pages_to_keep_the_host_s_rows_in_view(page):
    past = history(*pairs(17))
    controller = box(None, Champions(page=page), history=past)
    on_box = {row[0] for row in controller.screen.view(controller.state, START).body.rows}
    span = ("1–15", "16–30", "31–34")[page % 12 // 5]
    said = seen(board(None, Champions(page=page), history=past)).said()
    assert on_box and {*on_box, f"Champions · {span} of 34"} <= set(said)


def test_a_new_season_has_its_number_and_at_first_no_champions():
    games = [PastGame(1, result_of(*pairs(1)), season=2)]
    for season, words in ((2, "Champions of season 2"), (3, "No champions yet")):
        past = history_of(games, season=season)
        assert words in seen(board(None, Champions(), history=past)).said()


@pytest.mark.parametrize("table", ["two", "fifteen", "teams"])
def test_a_past_game_has_its_podium_its_race_and_its_standings(watched, table):
    finish(watched, table)
    final = board_of(watched)
    watched.wait(5)
    watched.choose("New game")
    watched.more("Past games")
    assert board_of(watched).phase is Phase.HOME
    watched.tap("next")
    past = board_of(watched)
    assert (past.sides, past.winners) == (final.sides, final.winners)
    assert past.title.startswith("Game 1")
    notes = seen(past)
    stage = Rect(0, 0, 960, 1080)
    assert {past.title, "1st", "2nd", "R1", "R2"} <= set(notes.said(stage))
    winning_step = notes["1st"].ground.rect
    assert f"{past.sides[0].total} points" in notes.said(winning_step)
    watched.choose("Delete")
    assert board_of(watched) == past


def test_a_past_game_with_no_winner_has_no_podium_and_one_with_no_turns_left_has_nothing():
    game = individual(5, 3)
    past = PastGame(7, result_of(*pairs(1)), date="1 May 2026")
    screen = GameScores(game=past)
    whole = history_of([past], whole_game={7: OpenGame(game)}.get)
    said = seen(board(None, screen, history=whole)).said()
    assert {"Unfinished", "Game 7 · 1 May 2026"} <= set(said) and "1st" not in said
    assert board(None, screen, history=history_of([past])) == UNAVAILABLE


def test_a_past_game_does_not_take_over_another_game_s_drum_roll():
    known = boards("two")
    animator = Animator(known["running"])
    animator.follow(replace(known["winner"], is_drum_roll=True), 0)
    animator.follow(known["past_winner"], 1)
    assert animator.at(1)[0].finale is None


class Tv:
    """Keeps its animations going from one look to the next, as a real TV does."""

    def __init__(self, host):
        self._host = host
        self._animator = Animator(board_of(host))

    def said(self):
        shown = board_of(self._host)
        self._animator.follow(shown, now := self._host.clock.now())
        return seen(shown, finale=self._animator.at(now)[0].finale).said()


def test_next_brings_the_name_forward_and_undo_of_play_again_brings_it_back_at_once(watched):
    watched.individual().turns(3, 2, 1)
    tv = Tv(watched)
    watched.choose("Finish game")
    assert "And the winner is…" in tv.said() and "P1" not in tv.said()
    watched.wait(0.6)
    watched.tap("next")
    assert {"We have a winner!", "P1", "P2", "P3"} <= set(tv.said())
    watched.wait(1)
    watched.choose("Play again")
    assert "Set the score to beat" in tv.said()
    watched.undo()
    assert "wins with 3 points" in tv.said()


def test_a_game_that_is_opened_says_which_it_is_and_has_no_drum_roll(watched):
    finish(watched)
    watched.wait(5)
    watched.choose("New game")
    tv = Tv(watched)
    watched.more("Past games")
    watched.tap("next")
    title = board_of(watched).title
    watched.choose("Open")
    said = tv.said()
    assert title in said and any(text.startswith("wins with") for text in said)


def test_the_way_to_the_teams_works_and_is_shown_only_until_the_first_turn(host):
    host.teams(2, 2, rounds=2)
    assert "Other teams? Tap MISREAD, then Teams" in seen(board_of(host)).said()
    host.wait(1)
    host.tap("misread")
    host.choose("Teams")
    assert board_of(host).teams
    host.tap("misread")
    host.wait(1)
    host.turn(1)
    assert WAY_TO_TEAMS not in seen(board_of(host)).said()


def test_people_move_between_the_teams_even_while_one_is_too_small(host):
    def columns():
        notes = seen(board_of(host))
        selected = [notes.said(row) for row in notes.panels(CREAM)]
        teams = [sorted(notes.on(rect), key=lambda w: w.rect.y) for rect in notes.panels(PANEL)]
        return [", ".join(words.text for words in team) for team in teams], selected

    seat(host, played(named(Table.of_teams((2, 2)), ("Ann", "Bo", "Cy", "Di")), 0, rounds=2))
    host.more("Teams")
    assert columns() == (["Team A, Ann, Bo", "Team B, Cy, Di"], [["Ann"]])
    host.choose("Ann")
    assert columns() == (["Team A, Bo, Needs 1 more", "Team B, Ann, Cy, Di"], [["Ann"]])
    host.choose("Bo")
    assert columns() == (["Team A, Needs 2 more", "Team B, Ann, Bo, Cy, Di"], [["Bo"]])
    host.choose("Cy", "Di")
    host.tap("correct")
    assert columns() == (["Team A, Cy, Di", "Team B, Ann, Bo"], [])
    host.tap("next")
    assert board_of(host).lineup.answerer.name == "Cy"


def test_a_team_has_one_title_and_nobody_is_named_as_checker_when_there_is_none(host):
    seat(host, played(Table.of_teams((2, 2)).renamed("B", "Team India"), 0, rounds=2))
    assert {text for text in seen(board_of(host)).said() if "India" in text} == {"Team India"}
    seat(host, played(TABLES["two"], 0))
    said = seen(board_of(host)).said()
    assert "Reads" in said and "Checks" not in said


def test_a_dead_screen_is_named_with_its_advice_until_it_works_again(host):
    moments = []
    feed_of(host.daemon).watch(moments.append)
    host.fault("oled-missing")
    host.tap("correct")
    host.wait(6)
    [finding] = host.daemon.health.vital_findings
    said = seen(moments[-1].scoreboard()).said()
    assert f"Screen: {finding.problem}" in said and finding.advice in " ".join(said)
    host.wait(3600)
    assert moments[-1].light is Light.DIM
    host.mend("oled-missing")
    host.tap("correct")
    host.wait(6)
    assert "Take your seats" in seen(moments[-1].scoreboard()).said()


@pytest.mark.parametrize("width", [1296, 1728])
def test_five_faults_are_given_whole_in_letters_that_can_be_read(width):
    place = Rect(72, 54, width, 972)
    notes = drawn(faults.draw_fault_notice, FAULTS, place, place=place)
    text = " ".join(notes.said()).lower()
    for fault in FAULTS:
        assert f"{fault.part}: {fault.problem} {fault.advice.strip()}".lower() in text
    assert min(words.size for words in notes.written) >= 32


def test_advice_that_several_faults_share_is_given_once():
    shared = [replace(fault, advice="Restart the Pi.") for fault in FAULTS[1:3]]
    assert seen(replace(boards("two")["home"], faults=tuple(shared))).said()[-3:] == [
        "CORRECT button: GPIO 22 in use",
        "PASS button: GPIO 23 in use",
        "Restart the Pi.",
    ]


@pytest.mark.parametrize("phase", ["ready", "running", "winner"])
def test_in_a_game_a_fault_takes_two_lines_and_hides_nothing(phase):
    known = boards("eight")
    added = set(seen(known[f"{phase}_with_faults"]).said()) ^ set(seen(known[phase]).said())
    assert added == {"Screen: No OLED at 0x3C, and 4 more", faults.WHERE_TO_LOOK}

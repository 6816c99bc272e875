"""Whatever the TV or the picture says is true of this game, now."""

import pytest

from ekbox.daemon.scoreboard import feed_of
from ekbox.game.game import Game
from ekbox.game.table import Mode, Table
from ekbox.scoreboard.derive import final_scoreboard
from ekbox.scoreboard.picture import PHONE_SIZE
from ekbox.scoreboard.poster import poster
from tests.game.games import individual, played
from tests.scoreboard.tables import TABLES, board_of, seat
from tests.scoreboard.test_layout import words
from tests.scoreboard.test_legibility import texts

NAMES = ["Asha", "Bo", "Chand", "Dev"]


def said(host):
    return " | ".join(words(board_of(host)))


@pytest.fixture
def group(make_host):
    host = make_host(f"names: {NAMES}")
    host.choose("Individual", "Choose names", *NAMES, "Done")
    return host


def test_the_lesson_gives_the_group_s_own_seconds_or_none(group):
    def seconds():
        return board_of(group).lesson.seconds

    group.more("This game", "Turn length", 90)
    group.more("This game", "Rules")
    assert "90 seconds a turn" in said(group)
    group.tap("misread", 3)
    group.turns(4, 1, 1, 1)
    group.choose("Finish game", "New game", "Rules")
    assert seconds() is None and "seconds" not in said(group)
    group.tap("misread")
    group.choose("Team Play")
    by_route = []
    for _ in range(3):
        by_route.append((group["selected"], seconds()))
        group.tap("correct")
    assert by_route == [("Same people", 90), ("Choose names", None), ("No names", 60)]
    for route, expected in (("Same people", 90), ("No names", 60)):
        group.choose(route)
        assert (group["screen"], seconds()) == ("teams", expected)
        group.tap("misread")


def test_the_lesson_gives_no_seconds_where_one_person_has_their_own(host):
    seat(host, Game(Mode.INDIVIDUAL, TABLES["two"].with_seconds_for("P2", 90)))
    host.more("This game", "Rules")
    assert "Beat the clock" in said(host) and "seconds" not in said(host)


@pytest.mark.parametrize(
    ("mode", "true", "false"),
    [
        ("Individual", "reader pays", "team"),
        ("Team Play", "team pays", "reader pays"),
        ("Casual", "no score", "point"),
    ],
)
def test_each_mode_s_lesson_has_its_own_rules(host, mode, true, false):
    host.choose(mode)
    assert true in said(host) and false not in said(host)


def test_names_appear_as_they_are_ticked_in_set_up_and_under_players(make_host):
    def ticked():
        names = [who.name for who in board_of(host).ticked]
        assert set(names) == set(NAMES) & set(words(board_of(host)))
        return names

    host = make_host(f"names: {NAMES}")
    host.choose("Individual", "Choose names", "Dev")
    assert ticked() == ["Dev"]
    host.choose("Asha", "Bo", "Dev", "Add a name")
    assert ticked() == ["Asha", "Bo"]
    host.tap("misread")
    host.choose("Done")
    host.more("Players", "Who is playing", "Asha")
    assert ticked() == ["Bo"]
    host.choose("Chand")
    assert ticked() == ["Bo", "Chand"]
    host.choose("Done")
    assert not board_of(host).ticked and board_of(host).lineup.answerer.name == "Bo"


def test_shuffled_teams_keep_their_seats_in_the_circle(make_host):
    host = make_host(f"names: {NAMES}")
    host.choose("Team Play", "Choose names", *NAMES, "Done", 2, 2)
    host.more("Players", "Shuffle teams")
    circle = board_of(host).lineup.circle
    assert [who.name for who in circle] == NAMES and circle[0].team != circle[1].team


def test_whoever_does_not_read_has_a_seat_and_no_duty(group):
    group.more("Players", "Dev", "Does not read")
    lineup = board_of(group).lineup
    assert [who.name for who in lineup.circle] == NAMES
    assert (lineup.reader.name, lineup.checker.name) == ("Chand", "Bo")


@pytest.mark.parametrize(
    ("correct", "before", "after"),
    [
        (1, "3 more to win", "2 behind the lead"),
        (3, "1 more to win", "Level for the lead"),
        (4, "Winning by 1", "Winning by 1"),
    ],
)
def test_nothing_is_left_to_play_for_after_the_alarm(host, correct, before, after):
    host.teams(2, 2, rounds=1).to_review(3)
    assert "to beat" not in said(host)
    host.tap("next", 2)
    host.tap("correct", correct)
    assert before in said(host)
    host.wait(host["remaining"])
    for screen in ("time_up", "review"):
        host.wait(1.5)
        assert host["screen"] == screen and after in said(host)
        assert "more to" not in said(host) and "Last turn" not in said(host)


def test_review_counts_the_cards_with_no_verdict_until_each_has_one(host):
    host.individual().turn(1)
    host.tap("next", 2)
    host.wait(4)
    host.tap("correct", 2)  # takes the lead, whose label must not hide the open cards
    assert "verdict" not in said(host)
    host.wait(host["remaining"] + 0.2)
    host.tap("correct")
    assert "PHOTO" in said(host)
    host.wait(3)
    assert "+2 | this turn" in said(host) and "2 cards with no verdict" in said(host)
    host.tap("pass")
    assert "1 photo finish, no verdict" in said(host)
    host.tap("correct")
    assert "verdict" not in said(host)


@pytest.mark.parametrize(
    ("extra", "finale", "afterwards"),
    [
        ((5, 2, 1), "wins the tie-break by 5 to 2", "won in a tie-break"),
        ((5, 5, 1), "win the tie-break by 5 to 1", "won in a tie-break"),
        ((5, 5, 5), "share the trophy with 3 points", "won with 3 points"),
    ],
)
def test_a_tie_break_is_not_won_with_the_points_that_all_had(host, extra, finale, afterwards):
    feed_of(host.daemon).watch(lambda moment: None)
    host.individual().turns(3, 3, 3)
    host.choose("Finish game")
    host.tap("next")
    host.turns(*extra)
    assert finale in said(host)
    host.choose("New game")
    assert afterwards in said(host)


def test_the_standings_say_why_a_round_is_worth_less_than_its_turn():
    for misread in (0, 1):
        board = final_scoreboard(individual(9, (7, 0, misread), 1, 5, players=2, rounds=2), "")
        exported = [mark.text for mark in texts(poster(board, PHONE_SIZE))]
        for shown in (words(board), exported):
            assert ("misreads deducted" in shown) == bool(misread)
            assert {"9 points in one turn", f"{9 - misread} points in round 1"} <= set(shown)


def test_the_oled_and_the_tv_give_the_same_awards(host):
    game = Game(Mode.INDIVIDUAL, Table.of_players(3), last_round=2)
    seat(host, played(game, (8, 1), (1, 1), 2, (8, 1), (10, 1), 1))
    on_oled = []
    for _ in range(10):
        host.wait(3)
        on_oled.append(" ".join(host["text"]))
    awards = board_of(host).awards
    assert awards[0].reason == "9 points in one turn" and len(awards) == 4
    for award in awards:
        parts = (award.feat, award.reason, *(who.name for who in award.people))
        assert any(all(part in page for part in parts) for page in on_oled)

"""Champions and past games, from the store to the command and to the box."""

import csv
import io
import json

import pytest
from msgspec.structs import replace

from ekbox.cli import main
from ekbox.daemon.history import HistoryJob, Request
from ekbox.game.game import Game
from ekbox.game.history import DeleteGame, NewSeason, Rename
from ekbox.game.table import Mode, Table
from ekbox.store import archive
from tests.store.stores import (
    FILE,
    UNPLAYED,
    change,
    copy_of,
    correct,
    decided,
    played,
    run,
    send,
    spoil,
    store_of,
)

GAMES = [
    decided(Asha=3, Imran=1),
    decided(Asha=2, Imran=9),
    decided(Imran=4, **{"=1+1": 0}),
    replace(decided(Asha=50, Imran=0), last_round=None),
]


@pytest.fixture
def champions(tmp_path, capsys):
    def table(form):
        assert main(["champions", "--state", str(tmp_path), "--format", form]) == 0
        return capsys.readouterr().out

    return table


def test_champions_in_each_format(tmp_path, champions):
    store_of(tmp_path, GAMES)
    assert json.loads(champions("json")) == [
        {"name": "Imran", "games": 3, "wins": 2, "best_turn": 9},
        {"name": "Asha", "games": 2, "wins": 1, "best_turn": 3},
        {"name": "=1+1", "games": 1, "wins": 0, "best_turn": 0},
    ]
    rows = list(csv.reader(io.StringIO(champions("csv"))))
    assert (rows[0], rows[3]) == (["name", "games", "wins", "best_turn"], ["'=1+1", "1", "0", "0"])
    assert [line.split() for line in champions("text").splitlines()[1::2]] == [
        ["2", "3", "+9", "Imran"],
        ["0", "1", "0", "=1+1"],
    ]


@pytest.mark.parametrize(
    ("season", "heading", "best"),
    [
        ((), "Season 2 of 2", "Imran"),
        (("--season", "1"), "Season 1 of 2", "Asha"),
        (("--season", "ALL"), "All seasons", "Imran"),
    ],
)
def test_the_text_says_which_season_it_is(tmp_path, season, heading, best):
    store_of(correct(store_of(tmp_path, GAMES[:1]), NewSeason()), GAMES[1:3])
    lines = run("champions", *season, "--state", tmp_path).stdout.splitlines()
    assert (lines[0], lines[2].split()[-1]) == (heading, best)


@pytest.mark.parametrize("season", ["0", "2", "-1", "last", "9" * 5000], ids=lambda text: text[:4])
def test_a_season_that_there_is_not_is_refused(tmp_path, season):
    done = run("champions", "--season", season, "--state", tmp_path)
    assert (done.returncode, "no season 2" in done.stderr or "neither" in done.stderr) == (2, True)


def test_no_champions_yet(tmp_path, champions):
    assert "No champions yet" in champions("text") and json.loads(champions("json")) == []
    assert champions("csv") == "name,games,wins,best_turn\r\n" and not list(tmp_path.iterdir())


def test_spellings_of_one_name_are_one_champion_under_the_latest(tmp_path, champions):
    store_of(tmp_path, [decided(asha=5, Ravi=1), decided(Asha=3, RAVI=1)])
    assert [list(row.values()) for row in json.loads(champions("json"))] == [
        ["Asha", 2, 2, 5],
        ["RAVI", 2, 0, 1],
    ]


def test_champions_go_by_wins_then_fewest_games_then_best_turn(tmp_path, champions):
    games = [decided(Amy=5, Dev=0), decided(Zed=6, Bo=2), decided(Cy=9, Al=0), decided(Eve=1, Cy=0)]
    store_of(tmp_path, games)
    names = [row["name"] for row in json.loads(champions("json"))]
    assert names == ["Zed", "Amy", "Eve", "Cy", "Bo", "Al", "Dev"]


def test_the_history_knows_who_played_and_with_whom(tmp_path):
    left = decided(asha=3, Uma=20, Kofi=1)
    left = left.with_table(left.table.without("P3"))
    unnamed = played(replace(UNPLAYED, last_round=1), 30, 0)
    team = Game(Mode.TEAM, Table.of_teams([2, 2]).renamed("A", "Owls"))
    history = archive.history(store_of(tmp_path, [GAMES[1], left, unnamed, team, GAMES[3]]))[0]
    assert history.people == ("Asha", "Imran", "Uma", "Kofi")
    assert [history.games_of(name) for name in ("ASHA", "Kofi", "Owls")] == [3, 1, 0]
    assert history.have_met("Kofi", "uma") and not history.have_met("Imran", "Uma")
    assert not history.have_met("Asha", "asha")
    assert (history.current_id, history.earlier_group) == (5, left.table)
    assert history.bests.by_person == {"asha": 3, "imran": 9, "uma": 20}
    assert history.bests.record == 30


def winners(history):
    return [game.result.scores[0].name for game in history.games]


def test_a_result_follows_every_change_to_its_game(tmp_path):
    game = decided(Asha=3, Imran=1)
    changes = [
        (game, ["Asha"]),
        (game.with_turn_fixed(1, replace(game.turns[1], correct=4)), ["Imran"]),
        (game.with_table(game.table.renamed("P1", "Uma")), ["Uma"]),
        (game.with_one_more_round(), []),
    ]
    store_of(tmp_path, [game])
    for changed, expected in changes:
        change(tmp_path, lambda _, changed=changed: changed)
        assert winners(archive.history(tmp_path)[0]) == expected


def history_of(host):
    return host.daemon.controller.state.history


def test_the_box_reads_the_history_only_while_it_is_shown(make_host, tmp_path):
    host = make_host(state=store_of(tmp_path, GAMES[:3]))
    assert (host["screen"], history_of(host)) == ("winner", None)
    host.tap("misread")
    host.choose("Champions")
    assert host.sees("Imran") and winners(history_of(host)) == ["Imran", "Imran", "Asha"]
    host.tap("next")
    assert history_of(host) is None


@pytest.mark.parametrize("is_slow", [False, True])
def test_a_scoreboard_has_the_history_between_games_and_after_a_fix(host, is_slow):
    host.daemon.history_task.is_watched = True
    if is_slow:
        host.fault("disk-slow")
    host.tap("correct")
    assert winners(history_of(host)) == []
    host.individual(2).turns(2, 1)
    assert history_of(host) is None
    host.choose("Finish game")
    assert winners(history_of(host)) == ["P1"]
    host.more("Fix a turn")
    host.tap("next")
    host.tap("correct", 2)
    host.tap("next")
    assert (host["winners"], winners(history_of(host))) == (["P2"], ["P2"])


def test_a_store_that_opens_late_brings_its_history(make_host, tmp_path):
    store_of(tmp_path / "card", [*GAMES, None])
    (tmp_path / FILE).mkdir()
    host = make_host(state=tmp_path)
    host.tap("misread")
    host.choose("Champions")
    assert winners(history_of(host)) == []
    (tmp_path / FILE).rmdir()
    (tmp_path / "card" / FILE).rename(tmp_path / FILE)
    host.wait(2)
    assert host.sees("Imran")


def test_the_champions_count_a_game_that_is_not_saved_yet_and_count_it_once(make_host, tmp_path):
    host = make_host(state=store_of(tmp_path, [replace(decided(Asha=3, Imran=1), last_round=None)]))
    host.fault("disk-full")
    host.choose("Finish game")
    host.wait(4)
    host.more("Champions")
    assert winners(history_of(host)) == ["Asha"] and not archive.history(tmp_path)[0].games
    host.mend("disk-full")
    host.wait(2)
    assert winners(history_of(host)) == winners(archive.history(tmp_path)[0]) == ["Asha"]


def test_the_champions_on_show_follow_an_import(make_host, tmp_path):
    host = make_host(state=store_of(tmp_path / "box", GAMES[:1]))
    host.more("Champions")
    send(store_of(tmp_path / "laptop", [decided(Uma=2, Vik=1)]), host.folder)
    host.wait(2)
    assert winners(history_of(host)) == ["Uma", "Asha"]


def test_a_history_that_cannot_be_read_is_logged_and_ends_the_wait(tmp_path, caplog):
    (tmp_path / FILE).mkdir()
    job = HistoryJob(wake=lambda: None)
    job.work([Request(None), request := Request(tmp_path)])
    assert list(job.answers) == [(request, None)] and "cannot be read" in caplog.text


def test_same_people_follows_an_import_while_no_screen_shows_the_history(make_host, tmp_path):
    host = make_host(state=store_of(tmp_path / "box", [GAMES[0], None]))
    send(correct(copy_of(host.folder, "laptop"), Rename("Imran", "Irfan")), host.folder)
    host.wait(2)
    host.choose("Individual", "Same people")
    assert list(host["totals"]) == ["Asha", "Irfan"]


def test_same_people_follows_a_correction_while_no_screen_shows_the_history(make_host, tmp_path):
    host = make_host(state=store_of(tmp_path, [decided(Uma=1, Vik=2), GAMES[0], None]))
    controller = host.daemon.controller
    controller.state = controller.state.correcting(DeleteGame(2))
    host.choose("Individual", "Same people")
    assert list(host["totals"]) == ["Uma", "Vik"]


def test_the_history_decodes_a_game_only_when_it_is_asked_for(tmp_path):
    spoil(store_of(tmp_path, GAMES), "plays", "number = 2")
    history = archive.history(tmp_path)[0]
    assert [history.whole_game(number).game for number in (1, 4)] == [GAMES[0], GAMES[3]]
    assert (history.whole_game(2), history.whole_game(5)) == (None, None)
    assert [game.is_decided for game in history.listed] == [False, True, True, True]

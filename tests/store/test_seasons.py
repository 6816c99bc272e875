"""A season is a fact about a game, and the present season's number follows from the games."""

import pytest
from msgspec.structs import replace

from ekbox.game.history import NewSeason
from ekbox.store import archive
from tests.store.stores import (
    champions,
    change,
    copy_of,
    correct,
    decided,
    played,
    send,
    store_of,
)

TAVI_WINS = {"Tavi": (1, 1), "Oru": (0, 1)}


@pytest.fixture
def box(tmp_path):
    return store_of(tmp_path / "box", [decided(Tavi=3, Oru=1)])


def season_of(folder):
    return archive.history(folder)[0].season


def every_season(folder):
    return [champions(folder, season) for season in range(1, season_of(folder) + 1)]


def test_a_season_with_no_finished_game_does_not_end(box):
    assert every_season(correct(box, NewSeason(), NewSeason())) == [TAVI_WINS, {}]


def test_a_store_with_a_game_of_its_own_learns_of_the_other_s_seasons(box, tmp_path):
    store_of(correct(box, NewSeason()), [decided(Nilo=2, Oru=1)])
    laptop = store_of(tmp_path / "laptop", [decided(Uma=2, Oru=1)])
    assert send(box, laptop) == ["The present season is now number 2."]
    send(laptop, box)
    present = {"Nilo": (1, 1), "Uma": (1, 1), "Oru": (0, 2)}
    assert every_season(laptop) == every_season(box) == [TAVI_WINS, present]


def test_a_laptop_that_only_imports_follows_the_box_s_seasons(box, tmp_path):
    laptop = tmp_path / "laptop"
    for season in (1, 2):
        send(store_of(box, [decided(Uma=season, Vik=0)]), laptop)
        report = send(correct(box, NewSeason()), laptop)
        assert report[-1] == f"The present season is now number {season + 1}."
        assert every_season(laptop) == every_season(box)


def test_of_two_numbers_for_one_game_s_season_the_later_stands(box, tmp_path):
    laptop = correct(store_of(tmp_path / "laptop", [decided(Uma=2, Vik=1)]), NewSeason())
    send(box, laptop)
    correct(box, NewSeason())
    assert "Moved to another season: 1." in send(correct(laptop, NewSeason()), box)
    assert every_season(box) == [{"Uma": (1, 1), "Vik": (0, 1)}, TAVI_WINS, {}]


def test_a_new_season_does_not_close_a_game_whose_result_was_undone(box):
    correct(change(box, lambda game: replace(game, turns=game.turns[:1])), NewSeason())
    assert champions(change(box, lambda game: played(game, 9))) == {"Oru": (1, 1), "Tavi": (0, 1)}


def test_an_older_backup_does_not_open_a_season_again(box):
    older = copy_of(box, "older")
    assert send(older, correct(box, NewSeason())) == ["Already here: 1."]
    assert every_season(box) == [TAVI_WINS, {}]

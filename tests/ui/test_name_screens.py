"""Giving names to seats, and reading and correcting the history."""

import pytest

from ekbox.game.history import NewSeason, Rename
from ekbox.ui.views import Columns, Message
from tests.ui.driver import PEOPLE, Driver, finished, history, played, players, teams

# Asha has three games, Bilal and Om two each, and Dev one. Om has met only Asha.
PAST = history(
    finished(1, 0, names=("Om", "Asha")),
    finished(2, 5, names=("Om", "Asha")),
    finished(4, 4, 1, names=("Asha", "Bilal", "Dev")).with_trophy_shared(),
    players(2, names=("Bilal",)),
)


def renaming(game=None, **options):
    """On the first seat in Players."""
    return Driver(game or players(names=()), **options).more("Players").tap("correct")


def test_naming_moves_on_to_the_next_seat_and_round_to_the_first():
    box = renaming(teams(2, 2, names=()))
    assert box.body.items[1:7] == ("A1", "A2", "B1", "B2", "Team A", "Team B")
    assert [box.type(f"{name}\n").body.selected for name in PEOPLE[:6]] == [2, 3, 4, 5, 6, 1]
    assert (box.body.items[1:7], box.state.preferences.names) == (PEOPLE[:6], PEOPLE[5::-1])


def test_a_seat_is_offered_the_free_names_and_can_lose_its_own():
    box = renaming(players(names=("Asha", "Zoe")), config={"names": ("Asha", "Zoe", "Om")})
    assert box.choose("P3", "Rename").body.items == ("Om", "Spell a name")
    assert (box.body.title, box.view.stand_ins[0]) == ("A name for P3", ("Om", "Name 1"))
    box.tap("misread", "misread").choose("Zoe", "Rename")
    assert box.body.items == ("Zoe", "Om", "No name", "Spell a name")
    assert box.choose("No name").choose("Asha", "Rename", "No name").body.items[1:4] == (
        "P1",
        "P2",
        "P3",
    )
    assert box.state.preferences.names == ()


@pytest.mark.parametrize(
    ("old", "new", "options", "screen"),
    [
        ("Bilal", "Zoe", {"past": PAST}, "same_person"),
        ("Asha", "Zoe", {"past": PAST}, "same_person"),
        ("Dev", "Zoe", {"past": PAST}, "players_menu"),
        ("Uma", "Zoe", {"past": PAST}, "players_menu"),
        ("Bilal", "Bilal", {"past": PAST}, "players_menu"),
        ("Uma", "Zoe", {"past": None}, "same_person"),
    ],
)
def test_renaming_asks_only_about_someone_who_has_played_before(old, new, options, screen):
    assert renaming(players(names=(old,)), **options).type(f"{new}\n").name == screen


@pytest.mark.parametrize(
    ("answers", "corrections"),
    [(("Another person",), ()), (("A correction", "Yes"), (Rename("Asha", "Zoe"),))],
)
def test_only_a_correction_reaches_the_other_games(answers, corrections):
    box = renaming(players(), past=PAST).type("zoe\n")
    assert (box.body.title, box.body.note) == ("Asha has played before", "Zoe is")
    assert (box.choose(*answers).state.corrections, box.body.items[1]) == (corrections, "Zoe")


def test_a_correction_waits_for_the_history():
    assert renaming(players()).type("zoe\n").choose("A correction").name == "same_person"


def test_people_are_listed_with_their_games():
    box = Driver(past=PAST, config={"names": ("Chitra",)}).more("People")
    assert box.body.items == ("Asha", "Bilal", "Chitra", "Dev", "Om")
    assert (box.body.marks, box.body.corner, box.body.note) == (tuple("32012"), "games", "")
    assert box.choose("Bilal", "Rename everywhere").body.title == "A new name for Bilal"
    assert box.body.items == ("Asha", "Chitra", "Dev", "Om", "Spell a name")
    assert box.type("bilal\n").body.title == box.type("a2\n").body.title == "That name is taken"


@pytest.mark.parametrize(
    ("item", "past", "names", "note"),
    [
        ("People", None, PEOPLE, "One moment"),
        ("People", history(), (), "Nobody has a name yet"),
        ("Past games", None, (), "One moment"),
        ("Past games", history(), (), "No games"),
    ],
)
def test_an_empty_list_says_why_and_can_only_be_left(item, past, names, note):
    box = Driver(past=past, config={"names": names}).more(item).tap("correct", "next")
    assert (box.body.note, box.body.items, box.body.corner, box.selected) == (note, (), "", None)
    assert (box.hints, box.tap("misread").name) == (("", "", "Back", ""), "more")


@pytest.mark.parametrize(
    ("old", "new", "title", "games"),
    [
        ("Om", "Zoe", "Rename Om to", "In 2 games"),
        ("Om", "OM", "Rename Om to", "In 2 games"),
        ("Om", "Dev", "Merge Om with", "One person in 3 games"),
        ("Bilal", "Om", "Merge Bilal with", "One person in 4 games"),
    ],
)
def test_renaming_everywhere_says_what_it_will_change(old, new, title, games):
    box = Driver(past=PAST).more("People", old, "Rename everywhere").type(f"{new}\n")
    assert (box.body.title, box.body.note, box.body.small_print) == (title, new, (games, ""))
    assert (box.choose("Yes").name, box.state.corrections) == ("people", (Rename(old, new),))


def test_people_who_have_met_cannot_be_merged():
    box = Driver(past=PAST).more("People", "Om", "Rename everywhere", "Asha")
    assert (box.name, box.body.note) == ("cannot_merge", "Om and Asha")
    assert (box.choose("OK").name, box.state.corrections) == ("pick_name", ())


@pytest.mark.parametrize(
    ("configured", "advice"),
    [("Om", "Their games keep the scores"), ("ASHA", "Remove it in ekbox.yaml too")],
)
def test_forgetting_reminds_of_a_name_in_the_config_file(configured, advice):
    box = Driver(past=PAST, config={"names": (configured,)}).more("People", "Asha", "Forget")
    assert (box.body.note, box.body.small_print[1]) == ("Asha", advice)
    assert (box.choose("Yes").name, box.state.corrections) == ("people", (Rename("Asha", None),))


def test_a_new_season_is_asked_about_first():
    box = Driver().more("New season", "No")
    assert (box.name, box.state.corrections) == ("more", ())
    assert (box.choose("New season", "Yes").name, box.state.corrections) == ("home", (NewSeason(),))


def test_the_champions_say_when_they_are_unread_or_none():
    box = Driver().more("Champions")
    assert (box.body, box.hints[:2]) == (Message("Champions", lines=("One moment",)), ("", ""))
    box.controller.set_history(history())
    assert box.body.lines[0].startswith("None yet.")
    assert (box.hints, box.tap("misread").name) == (("", "", "Back", "Done"), "more")
    assert box.tap("next", "next").name == "home"


def test_champions_come_three_to_a_page():
    box = Driver(past=history(finished(*range(7, 0, -1)), finished(1, 0))).more("Champions")
    rows = (("Asha", "2", "2", "+7"), ("Chitra", "0", "1", "+5"), ("Dev", "0", "1", "+4"))
    assert box.body == Columns(("Champions", "Won", "Played", "Best"), rows, 0, 3)
    pages = [[row[0] for row in box.tap("correct").body.rows] for _ in range(3)]
    assert pages == [["Esha", "Farid", "Gita"], ["Bilal"], ["Asha", "Chitra", "Dev"]]
    assert (box.tap("pass").body.page, box.hints[:2]) == (2, ("↓", "↑"))


def test_one_page_of_champions_in_a_later_season():
    game = played(teams(2, 2, rounds=1, names=PEOPLE[:3]), 2, 0)
    box = Driver(past=history(game, season=2)).more("Champions")
    assert (box.body.headings[0], box.body.pages, box.hints[:2]) == ("Season 2", 1, ("", ""))
    assert [row[3] for row in box.body.rows] == ["+2", "", "0"]

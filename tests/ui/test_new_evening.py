"""The deck from one evening to the next, and what "Power off" says and leaves."""

import pytest

from ekbox.game.history import Unsaved
from tests.ui.driver import Driver, in_turn, played, players


def just_won():
    return in_turn(played(players(2, last_round=1, other_prompts=90), 5)).tap("next")


def test_the_deck_goes_on_through_an_evening():
    assert just_won().choose("New game", "Casual", "Same people").game.prompts_used == 96


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ((), ("Play again",)),
        (("New game",), ("Casual", "Same people")),
        (("New game", "Casual"), ("Same people",)),
    ],
)
def test_a_box_that_starts_with_no_game_in_progress_has_a_fresh_deck(before, after):
    assert just_won().choose(*before).after_power_cut().choose(*after).game.prompts_used == 0


def test_a_game_in_progress_keeps_its_deck_and_hands_it_on():
    box = Driver(played(players(2, other_prompts=90), 5, 1)).after_power_cut()
    assert box.choose("Finish game", "Play again").game.prompts_used == 96


def test_a_finished_game_that_is_played_on_hands_its_deck_on():
    box = just_won().after_power_cut().more("One more round").tap("next").wait(63).tap("next")
    box.more("End game", "Score full rounds")
    assert box.choose("Play again").game.prompts_used == 97


def test_deck_reaches_fresh_in_one_press():
    box = Driver(players(other_prompts=137)).more("This game", "Deck")
    assert (box.selected, box.hints[1]) == (137, "Fresh")
    assert (box.tap("pass").body.title, box.hints[1]) == ("Fresh", "-10")
    assert box.tap("next").game.prompts_used == 0


def test_after_any_other_press_pass_steps_down_the_deck():
    box = Driver(players(other_prompts=137)).more("This game", "Deck")
    assert box.tap("correct", "pass", "pass").selected == 130


def test_after_power_off_on_the_winner_the_box_starts_on_home_with_the_same_people(make_host):
    host = make_host("names: [Asha, Imran]")
    host.choose("Individual", "Choose names", "Asha", "Imran", "Done")
    host.turns(2, 1)
    host.choose("Finish game")
    host.more("Power off")
    host.tap("correct")
    host.press("next", 0.05, then=0.1)
    host.unplug()
    assert host["screen"] == "home"
    host.choose("Individual", "Same people")
    assert (list(host["totals"]), host["prompts_used"]) == (["Asha", "Imran"], 0)


def test_power_off_in_a_fix_keeps_the_fix():
    box = just_won().more("Fix a turn").tap("next", "correct").more("Power off", "Yes")
    assert (box.after_power_cut().name, box.body.correct) == ("review", 1)


@pytest.mark.parametrize(
    ("game", "unsaved", "words"),
    [
        (players(), None, "Plug in again to go on"),
        (players(), Unsaved(1), "This game will be lost from where saving stopped"),
        (players(), Unsaved(3, 1), "3 games will be lost and 1 correction"),
        (None, Unsaved(1), "1 game will be lost from where saving stopped"),
        (None, Unsaved(0, 2), "2 corrections will be lost The games are safe"),
        (None, Unsaved(), "No game will be lost New names or settings may be"),
    ],
)
def test_power_off_says_what_would_be_lost(game, unsaved, words):
    box = Driver(game)
    box.controller.set_unsaved(unsaved)
    body = (box.more("Power off") if game else box.choose("Power off")).body
    assert " ".join((body.note, *body.small_print)) == words


def test_with_a_full_disk_the_question_names_this_game_until_it_is_saved(host):
    host.individual(2).fault("disk-full")
    host.turn(5)
    host.more("Power off")
    assert host.sees("This game will be lost")
    host.mend("disk-full")
    host.wait(2)
    assert host.sees("Plug in again to go on")

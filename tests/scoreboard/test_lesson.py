"""The TV's lesson promises a turn length only if the game that follows is sure to have it."""

import pytest

from tests.scoreboard.tables import board_of


@pytest.fixture
def next_game(make_host):
    """A box on "Who is playing?", whose last group played turns of 90 seconds."""
    host = make_host("names: [Asha, Bo, Chand]")
    host.choose("Individual", "Choose names", "Asha", "Bo", "Done")
    host.more("This game", "Turn length", 90)
    host.tap("misread", 2)
    host.turns(4, 1)
    host.choose("Finish game", "New game", "Individual")
    return host


@pytest.mark.parametrize(
    ("names", "seconds"), [(("Bo", "Asha"), 90), (("Asha", "Chand"), 60)], ids=["same", "newcomer"]
)
def test_no_length_is_promised_while_it_depends_on_who_is_chosen(next_game, names, seconds):
    next_game.choose("Choose names")
    assert board_of(next_game).lesson.seconds is None
    next_game.choose(*names, "Done")
    assert board_of(next_game).lineup.seconds == seconds

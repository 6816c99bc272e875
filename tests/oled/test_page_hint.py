"""The hint to turn the page, which only the layout can know to be of use."""

import pytest

from ekbox.oled.layouts import render
from ekbox.oled.square import WHITE, Style, render_square
from ekbox.terms import Button
from tests.ui.driver import Driver, finished, history


@pytest.mark.parametrize(("count", "has_pages"), [(2, False), (4, False), (7, True)])
def test_a_past_game_offers_to_turn_the_page_only_if_it_has_another(count, has_pages):
    game = finished(*range(count), names=[f"Jo {letter}" for letter in "abcdefg"])
    view = Driver(past=history(game)).more("Past games").tap("next").view
    style = Style(tuple(Button), dict.fromkeys(Button, WHITE), WHITE)
    for canvas in (render(view), render_square(view, style)):
        assert ("Page" in [text for text, _ in canvas.strings]) == has_pages

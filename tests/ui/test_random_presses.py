"""No sequence of edges raises an error, draws badly, or leaves the host with no way on."""

import random

import pytest

from ekbox.oled.layouts import render
from ekbox.scoreboard.derive import scoreboard_of
from ekbox.scoreboard.scene import scene
from ekbox.terms import Button
from ekbox.ui.controller import Controller
from ekbox.ui.progress import Snapshot
from ekbox.ui.state import Defaults
from tests.monkey import moves
from tests.oled.looks import assert_tidy

DEFAULTS = Defaults(turn_seconds=3, deck_cards=15, names=("Asha", "Zoë"), volume=80)


class Table:
    def __init__(self):
        self.now = 0.0
        self.controller = Controller(DEFAULTS, Snapshot(), 0.0)

    def press(self, button, seconds, then):
        for down, length in ((True, seconds), (False, then)):
            if button:
                self.controller.edge(Button(button), down, self.now)
            self.wait(length)

    def wait(self, seconds):
        self.now += seconds
        self.controller.advance(self.now)
        assert min(self.controller.due, self.controller.next_redraw) > self.now

    def find_the_way_on(self):
        for _ in range(2000):
            screen = self.controller.screen
            if screen.name in ("home", "winner", "casual"):
                return
            if screen.name == "round_end" and not self.controller.state.game.last_round:
                self.press("correct", 0.1, 0.9)
            self.press("misread" if getattr(screen, "parent", None) else "next", 0.1, 2)
        pytest.fail(f"stuck on {self.controller.screen}")


@pytest.mark.parametrize("seed", range(4))
def test_raw_edges(seed):
    chance = random.Random(seed)
    table = Table()
    for _ in range(3000):
        table.controller.edge(chance.choice(tuple(Button)), chance.random() < 0.4, table.now)
        table.wait(chance.choice((0, 0.0005, 0.002, 0.02, 0.1, 0.1, 0.4, 1, 5)))
        table.controller.view()
    for button in Button:
        table.controller.edge(button, False, table.now)
    table.wait(1)
    table.find_the_way_on()


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 5))]
)
def test_careless_presses(seed):
    chance = random.Random(seed)
    table = Table()
    drawn = set()
    for _ in range(800):
        for move in moves(chance, table.controller.screen.name):
            table.press(*move)
        view = table.controller.view(["Not saving"] * chance.randrange(2))
        if view not in drawn:
            drawn.add(view)
            assert_tidy(render(view), view)
        if (board := scoreboard_of(table.controller, table.now)) not in drawn:
            drawn.add(board)
            scene(board, (1024, 768))
    table.find_the_way_on()

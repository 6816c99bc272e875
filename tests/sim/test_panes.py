"""Where the window puts the scoreboard and the box, and when it draws them again."""

from math import inf

import pygame
import pytest
from PIL import Image, ImageChops

from ekbox.config.settings import Settings
from ekbox.hardware.mock.clock import VirtualClock
from ekbox.hardware.mock.rig import Rig
from ekbox.scoreboard.value import Light, Scoreboard
from ekbox.sim import artwork, desktop
from ekbox.sim.fingers import Fingers
from ekbox.sim.panes import Panes, Show
from ekbox.terms import Button
from ekbox.ui.views import Phase
from tests.sim.test_window import seen

UP = frozenset()


@pytest.fixture
def rig():
    desktop.start()
    yield Rig(Settings(), VirtualClock(), is_scratch=True)
    pygame.display.quit()


def opened(rig, size, show=Show.BOTH):
    pygame.display.set_mode(size, depth=32)
    panes = Panes(rig, show)
    panes.scoreboard.show(Scoreboard(Phase.HOME, Light.DARK), 0)
    panes.draw(0, UP, ("Keys",))
    return panes


def box_of(colour):
    """The bounds of the pixels that have just this colour."""
    difference = ImageChops.difference(seen(), Image.new("RGB", seen().size, colour))
    red, green, blue = difference.split()
    return (
        ImageChops.lighter(ImageChops.lighter(red, green), blue).point([255] + [0] * 255).getbbox()
    )


@pytest.mark.parametrize(
    ("size", "show", "scoreboard_width", "box_width"),
    [
        ((800, 500), Show.BOTH, 600, 200),  # the box has at least a quarter
        ((800, 435), Show.BOTH, 580, 220),  # what a 4:3 scoreboard leaves
        ((800, 300), Show.BOTH, 560, 240),  # and at most three tenths
        ((480, 270), Show.BOTH, 360, 120),
        ((479, 270), Show.BOTH, 0, 327),
        ((480, 269), Show.SCOREBOARD, 0, 326),
        ((800, 330), Show.BOX, 0, 400),
        ((800, 330), Show.SCOREBOARD, 800, 0),
    ],
)
def test_the_scoreboard_fills_the_left_and_the_box_keeps_its_shape_beside_it(
    rig, size, show, scoreboard_width, box_width
):
    panes = opened(rig, size, show)
    (width, height) = size
    assert box_of((0, 0, 0)) == ((0, 0, scoreboard_width, height) if scoreboard_width else None)
    scale = box_width / artwork.SIZE[0]
    tall = scale * (artwork.SIZE[1] + artwork.NOTES_HEIGHT * bool(scoreboard_width))
    left, top = (scoreboard_width + width - box_width) / 2, (height - tall) / 2
    for button, cap in artwork.CAPS.items() if box_width else ():
        x, y = round(left + scale * cap.centre[0]), round(top + scale * cap.centre[1])
        reach = round(scale * artwork.RADIUS * 0.55)
        for place in ((x - reach, y), (x + reach, y), (x, y - reach), (x, y + reach)):
            assert panes.button_at(*place) is button
            assert seen().getpixel(place) == pytest.approx(
                artwork.body(UP).getpixel(cap.centre), abs=6
            )
    assert panes.button_at(0, 0) is panes.button_at(width - 1, height - 1) is None
    under_box = seen().crop((int(left), int(top + scale * artwork.SIZE[1]) + 2, width, height + 9))
    has_notes = under_box.convert("L").point(lambda level: level > 60).getbbox()
    assert bool(has_notes) == bool(scoreboard_width and box_width)


def test_only_what_changes_is_drawn_again(rig):
    panes = opened(rig, (800, 450))
    desktop.surface().fill("white")
    panes.draw(1, UP, ("Keys",))
    assert seen().getextrema() == ((255, 255),) * 3
    panes.draw(1, frozenset({Button.PASS}), ("Keys",))
    assert seen().getpixel((300, 225)) == (255, 255, 255) != seen().getpixel((700, 225))


def test_a_notice_lies_along_the_foot_for_six_seconds(rig):
    panes = opened(rig, (900, 450))
    panes.announce("Saved", 10.5)
    panes.draw(16.4, UP, ())
    assert (panes.due, box_of(artwork.LETTERING)) == (16.5, (0, 410, 900, 450))
    panes.draw(16.5, UP, ())
    assert (panes.due, seen().getpixel((0, 449))) == (inf, (0, 0, 0))


def test_a_dim_panel_is_dimmer_in_the_window_and_can_still_be_read(host):
    def brightest():
        opened(host.rig, artwork.SIZE, Show.BOX)
        return seen().crop(artwork.GLASS).getextrema()[2][1]

    desktop.start()
    lit = brightest()
    host.wait(200)
    assert host["panel"] == "dim" and 80 < brightest() < 140 and lit > 240
    pygame.display.quit()


def test_a_button_is_down_while_any_finger_holds_it_and_each_level_lasts_long_enough(rig):
    edges = []
    fingers = Fingers(rig)
    rig.set_button = lambda button, down: edges.append((button, down, round(rig.clock.now(), 6)))
    rig.clock.sleep(7)
    fingers.press("key", Button.PASS)
    fingers.press("mouse", Button.PASS)
    fingers.press("other key", Button.NEXT)
    fingers.lift("key")
    assert fingers.down == {Button.PASS, Button.NEXT}
    rig.clock.sleep(0.01)
    fingers.lift_all()
    fingers.lift("key")
    assert edges == [
        ("pass", True, 7),
        ("next", True, 7),
        ("pass", False, 7.025),
        ("next", False, 7.025),
    ]

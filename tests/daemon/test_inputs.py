"""What a window's keyboard hands to the loop from its own thread."""

from types import SimpleNamespace

from ekbox.daemon.health import Health
from ekbox.daemon.inputs import InputTask
from ekbox.terms import Button
from tests.ui.driver import Driver, casual, players


def task_of(box, wakes):
    buttons = SimpleNamespace(take=list, errors={}, down_at_start=[])
    return InputTask(buttons, box.controller, Health(lambda: None), lambda: wakes.append(True))


def test_a_queued_action_wakes_the_loop_and_waits_for_its_step():
    box = Driver(casual()).tap("correct")
    wakes = []
    task = task_of(box, wakes)
    task.queue(box.controller.undo)
    assert (box.game.casual_cards, len(wakes)) == (1, 1)
    task.step(box.now)
    assert box.game.casual_cards == 0


def test_losing_the_keyboard_drops_the_hold_in_progress_and_no_later_one():
    box = Driver(players())
    wakes = []
    screens = []
    task = task_of(box, wakes)
    for loses_keyboard in (True, False):
        box.wait(2).controller.edge(Button.NEXT, True, box.now)
        box.wait(0.1)
        if loses_keyboard:
            task.abandon_holds()
        task.step(box.now)
        box.wait(1).controller.edge(Button.NEXT, False, box.now)
        screens.append(box.wait(1).name)
    assert (screens, len(wakes)) == (["ready", "more"], 1)

"""Two things that hold for every press, on seeded walks from `home` through whole games."""

import copy
import random
from collections import Counter

import pytest
from msgspec.structs import replace

from ekbox.game.history import OpenGame, TakeBack
from ekbox.terms import Button
from ekbox.ui.controller import Controller
from ekbox.ui.progress import Snapshot
from tests.ui.driver import Driver, casual, finished, history, played, players, teams

PAST = history(finished(4, 2, names=("Uma", "Vik")), finished(1, 3, names=("Uma", "Wasim")))
GAMES = (
    players(4),
    teams(3, 2, rounds=2),
    casual(4),
    played(players(3), 1, 1),
    played(players(2, last_round=1), 1),
    finished(2, 1, 0),
    finished(2, 2),
    None,
)


def what_stands(box):
    """All that a host could lose: the game, its turn, and what the next game would inherit.

    A turn's clock is left out, as it belongs to the time and not to a press.
    """
    state = box.state
    corrections = []
    for each in state.corrections:
        if isinstance(each, TakeBack):
            corrections.pop()
        elif not isinstance(each, OpenGame):
            corrections.append(each)
    at_home = state.starting(None)
    inherited = corrections, at_home.last_group, at_home.deck_used
    if not state.in_game:
        return inherited, None
    game = state.game
    with_fix = game.with_turn_fixed(state.fix.position, state.fix.turn) if state.fix else game
    live_turn = state.live_turn and replace(state.live_turn, remaining=0, is_warned=False)
    return inherited, game, with_fix, live_turn, state.declined, state.chosen_reader


def wander(box, chance):
    """Makes one press, or lets time pass. In a list it first moves to some item."""
    if box.name in ("running", "countdown", "time_up", "draw", "off") and chance.random() < 0.3:
        box.wait(chance.choice((3, 25)))
    elif box.name == "selftest":
        box.controller.open(Driver().screen)
    elif box.selected is not None and (not box.screen.has_undo or chance.random() < 0.7):
        box.tap(*["correct"] * chance.randrange(8), after=0.1)
        box.tap(chance.choices(("next", "misread"), (4, 1))[0], after=1)
    elif chance.random() < 0.15:
        box.hold(chance.choice(("next", "next", "correct", "pass")))
    else:
        box.tap(chance.choice(("correct", "pass", "misread", "next", "next")))
    box.controller.set_history(PAST)


def new_box(seed):
    config = {"names": ("Gita", "Hari"), "turn_seconds": 30}
    return Driver(GAMES[seed % len(GAMES)], past=PAST, config=config)


def test_any_press_followed_by_undo_gives_the_game_before_it():
    undone = Counter()
    wanted = {"next round", "record", "fix", "start", "play again", "new game", "set-up", "card"}
    for seed in range(200):
        if seed >= 16 and wanted <= set(undone) and len(undone) >= 25:
            break
        chance = random.Random(seed)
        box = new_box(seed)
        before = None
        for _ in range(150):
            # The ticks of one visit to the list of who is playing are made as one change.
            if box.name not in ("who_is_playing", "spell"):
                before = what_stands(box)
            serial = box.state.game_serial
            wander(box, chance)
            if box.state.is_reopened and box.state.game_serial > serial:
                continue  # "Open" changes no game, and Undo there goes back into the past game
            if what_stands(box) != before and box.screen.has_undo and chance.random() < 0.5:
                message = box.hold("misread", after=0).view.hold[0]
                undone[message.removeprefix("Undone: ")] += 1
                assert what_stands(box) == before, (seed, message)
    assert wanted <= set(undone) and len(undone) >= 25, undone


def twin(box):
    """Another box at the same point, on which a press can be tried."""
    other = copy.copy(box)
    other.controller = Controller(box.state.defaults, Snapshot(), box.now)
    other.controller.state = box.state
    return other


def leave_the_menus(box):
    for _ in range(8):
        if not box.screen.has_undo:
            box.tap("misread", after=0.1)
    return box


@pytest.mark.parametrize("walks", [16, pytest.param(80, marks=pytest.mark.slow)])
def test_no_stray_tap_short_of_yes_does_what_cannot_be_taken_back(walks):
    tried = set()
    for seed in range(100, 100 + walks):
        chance = random.Random(seed)
        box = new_box(seed)
        on_arrival = what_stands(box)
        for _ in range(100):
            before = what_stands(box)
            # Every item of a list might be the one that is selected when the stray tap comes.
            for stray, button in strays(box):
                case = box.name, stray.selected, button
                if case[1:] == ("Yes", Button.NEXT) or (case in tried and chance.random() < 0.8):
                    continue
                tried.add(case)
                stray.tap(button, after=0.8)
                if what_stands(stray) == before:
                    continue
                if stray.state.is_reopened and case[1] == "Open":
                    assert what_stands(stray)[0] == before[0]
                    continue
                leave_the_menus(stray).hold("misread", after=0)
                # All the ticks that were made in one visit to a list go back together.
                assert what_stands(stray) in (before, on_arrival), (seed, case)
            name = box.name
            wander(box, chance)
            if box.name != name and "spell" not in (name, box.name):
                on_arrival = what_stands(box)
    labels = {label for _, label, _ in tried}
    assert {"Start over", "End game", "Play again", "New game", "Replay turn", "Open"} <= labels


def strays(box):
    for button in Button:
        yield twin(box), button
    if hasattr(box.screen, "items"):
        for index in range(len(box.screen.items(box.state))):
            stray = twin(box)
            stray.controller.open(replace(box.screen, index=index))
            yield stray, Button.NEXT

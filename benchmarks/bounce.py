"""Presses lost or doubled, with bouncing contacts and spikes on the wires."""

import random
import time
from collections import Counter
from collections.abc import Iterator

from ekbox.bench.box import LiveBox, game_after, store_with
from ekbox.bench.figures import Figure, Run, Target
from ekbox.game.game import Game
from ekbox.game.table import Mode, Table
from ekbox.sim.virtual import VirtualBox
from ekbox.terms import Button
from ekbox.ui.buttons import DROPOUT, SPIKE

BUTTONS = (Button.CORRECT, Button.PASS, Button.MISREAD)


def measure(run: Run) -> Iterator[Figure]:
    count = run.size(500, 30)
    for clock, count_errors in (("real", _on_real_clock), ("virtual", _in_turns)):
        name = f"Presses lost or doubled, of {count} on the {clock} clock"
        yield Figure(name, "presses", [count_errors(run, count)], (), Target("worst", 0))


def _in_turns(run: Run, count: int) -> int:
    """Counts errors in timed turns, with bounce and spikes that only a virtual clock can time."""
    chance = random.Random(1)
    wrong = 0
    with VirtualBox(store_with(run.scratch, game_after(0))) as box:

        def level(button: Button, down: bool, seconds: float) -> None:
            box.rig.set_button(button, down=down)
            box.wait(seconds)

        for _ in range(count):
            while (before := box.show())["screen"] != "running" or before["remaining"] < 1:
                box.wait(1) if before["screen"] == "running" else box.tap(Button.NEXT)
            button = chance.choice(BUTTONS)
            for down, steady in ((True, chance.choice((0.02, 0.02, 0.1))), (False, 0.26)):
                for index in range(2 * chance.randrange(4)):
                    level(button, down == (index % 2 == 0), chance.uniform(0.00005, 0.002))
                level(button, down, steady / 2)
                level(button, not down, chance.uniform(0.00001, 0.00099))
                level(button, down, steady / 2)
            counted = sum(box.show()["turn"].values()) - sum(before["turn"].values())
            wrong += abs(counted - 1)
    return wrong


def _on_real_clock(run: Run, count: int) -> int:
    """Counts errors in Casual, where no guard against slips could hide a doubled press."""
    chance = random.Random(1)
    wrong = 0
    heard: Counter[str] = Counter()
    casual = Game(Mode.CASUAL, Table.of_players(4))
    with LiveBox(store_with(run.scratch, casual)) as box:
        box.daemon.sound_task.on_cue = lambda cue: heard.update([cue])
        for index in range(count):
            button = BUTTONS[index % 3]
            spiked = BUTTONS[(index + 1) % 3]
            _rattle(box, button, chance, down=True)
            time.sleep(0.02)
            began = box.edge(spiked, down=True)
            box.edge(spiked, down=False)
            # If this machine stalled in mid-spike, that was a press, and either count is right.
            was_stretched = time.monotonic() - began >= SPIKE
            _rattle(box, button, chance, down=False)
            time.sleep(3 * DROPOUT)  # MISREAD counts only once it has stayed up this long.
            if was_stretched or heard != {button: 1}:
                time.sleep(0.2)
                if was_stretched:
                    del heard[spiked]
                wrong += abs(heard.pop(button, 0) - 1) + heard.total()
            heard.clear()
    return wrong


def _rattle(box: LiveBox, button: Button, chance: random.Random, *, down: bool) -> None:
    for index in range(2 * chance.randrange(3)):
        box.edge(button, down=down == (index % 2 == 0))
        time.sleep(chance.uniform(0, 0.0005))
    box.edge(button, down=down)

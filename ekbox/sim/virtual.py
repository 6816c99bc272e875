"""The whole box on the mock rig and a virtual clock, and what a script's `show` sees of it."""

import contextlib
import tempfile
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any, Self

from ekbox.config import loading
from ekbox.daemon.assembly import Daemon
from ekbox.game.game import Stage
from ekbox.game.table import Mode
from ekbox.hardware.mock.clock import VirtualClock
from ekbox.hardware.mock.faults import Fault
from ekbox.hardware.mock.rig import Rig
from ekbox.scoreboard.derive import scoreboard_of
from ekbox.scoreboard.value import Scoreboard
from ekbox.store.store import Store
from ekbox.terms import Button, Cue
from ekbox.ui.state import Screen, State

DIM_BELOW = 0.25  # of full brightness


def describe(state: State, screen: Screen, now: float) -> dict[str, Any]:
    """The fields of `show` that follow from the state. docs/scripts.md promises each of them."""
    report: dict[str, Any] = {
        "screen": screen.name,
        "selected": screen.selected(state),
        **dict.fromkeys(("mode", "round", "answerer", "reader", "checker", "remaining", "turn")),
        "totals": {},
        "tiebreak": {},
        "winners": [],
        "prompts_used": 0,
    }
    if not state.in_game:
        return report

    game = state.game
    name = state.name
    report |= {"mode": game.mode.value, "prompts_used": game.prompts_used}
    if state.fix:
        turn = state.fix.turn
        report["turn"] = {**turn.counts, "open": 0}
    elif state.live_turn:
        turn = state.live_turn.turn
        report["turn"] = state.live_turn.counts
    elif game.stage in (Stage.ROUND_OVER, Stage.DECIDED):
        turn = None
    else:
        turn = state.turn_due
    if turn:
        report["answerer"] = name(turn.answerer)
        report["reader"] = name(turn.reader)
        report["checker"] = turn.checker and name(turn.checker)
    if (remaining := screen.remaining(state, now)) is not None:
        report["remaining"] = round(remaining, 6)
    if game.mode is not Mode.CASUAL:
        report["round"] = game.round
        report["totals"] = {name(side): n for side, n in game.standings.totals.items()}
        report["tiebreak"] = {name(side): n for side, n in game.standings.tiebreak.items()}
        report["winners"] = [name(side) for side in state.winners]
    return report


class VirtualBox:
    """A box for scripts and tests. Without `state`, its store lasts until it is closed."""

    def __init__(
        self,
        state: Path | None = None,
        config: Path | None = None,
        faults: Iterable[Fault] = (),
    ) -> None:
        self._at_close = contextlib.ExitStack()
        self.folder = state or Path(self._at_close.enter_context(tempfile.TemporaryDirectory()))
        self._is_scratch = state is None
        self.clock = VirtualClock()
        self._cues: list[dict[str, Any]] = []
        self._startup = loading.load(config, self.folder)
        self.rig = Rig(self._startup.settings, self.clock, is_scratch=self._is_scratch)
        for fault in faults:
            self.rig.set_fault(fault, present=True)
        self._plug_in()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._at_close:
            self.daemon.stop()
            self.daemon.join()
            self.clock.cut_power()

    def wait(self, seconds: float) -> None:
        self.clock.sleep(seconds)

    def set_button(self, button: Button, *, down: bool) -> None:
        self.rig.set_button(button, down=down)
        self.wait(0)

    def scoreboard(self) -> Scoreboard:
        """What a TV would show, once the past games have been read for it."""
        self.daemon.history_task.is_watched = True
        self.daemon.loop.wake()
        self.wait(0)
        faults = self.daemon.health.vital_findings
        return scoreboard_of(self.daemon.controller, self.clock.now(), faults)

    def set_fault(self, fault: Fault, *, present: bool) -> None:
        self.rig.set_fault(fault, present=present)
        self.wait(0)

    def tap(self, button: Button, times: int = 1) -> None:
        for _ in range(times):
            self.press(button, 0.1, then=0.9)

    def hold(self, button: Button) -> None:
        self.press(button, 1.0, then=1.0)

    def press(self, button: Button, seconds: float, *, then: float) -> None:
        self.rig.set_button(button, down=True)
        self.wait(seconds)
        self.rig.set_button(button, down=False)
        self.wait(then)

    def type(self, text: str) -> bool:
        """Type on the laptop's keyboard. False if the screen takes no text."""
        if not self.daemon.controller.screen.takes_text:
            return False
        self.daemon.input_task.queue(partial(self.daemon.controller.type, text))
        self.wait(0)
        return True

    def unplug(self) -> None:
        self.clock.cut_power()
        self.rig.panel.power_cycle()
        self._plug_in()

    def show(self) -> dict[str, Any]:
        daemon = self.daemon
        panel = self.rig.panel
        shown = daemon.display_task.job.shown if panel.is_on else None
        light = "dim" if panel.brightness < DIM_BELOW else "lit"
        cues = self._cues
        self._cues = []
        return {
            "time": round(self.clock.now(), 6),
            **describe(daemon.controller.state, daemon.controller.screen, self.clock.now()),
            "text": [text for text, _ in shown[1].strings] if shown else [],
            "cues": cues,
            "panel": "dark" if not panel.is_on else light,
            "faults": [finding.problem for finding in daemon.health.findings],
        }

    def _plug_in(self) -> None:
        store = Store(self.folder, is_scratch=self._is_scratch)
        self._startup.remember(self.folder)
        self.daemon = Daemon(self._startup, self.rig.hardware, store)
        self.daemon.sound_task.on_cue = self._note_cue
        self.clock.spawn("daemon", self.daemon.run)
        # Starting takes no time, unless the panel is to be reset or woken first.
        display = self._startup.settings.display
        self.wait(0.02 if display.reset_pin or display.is_lcd else 0)

    def _note_cue(self, cue: Cue) -> None:
        self._cues.append({"at": round(self.clock.now(), 6), "cue": cue.value})

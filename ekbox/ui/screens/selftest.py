"""The walk through a new build. Every step moves on by itself, as any button may be dead."""

from __future__ import annotations

from abc import abstractmethod
from math import inf
from textwrap import wrap

from msgspec.structs import replace

from ekbox import __version__
from ekbox.terms import PART_OF, Button, Cue, Part
from ekbox.ui.buttons import BOUNCE, Press
from ekbox.ui.checkup import Checkup, Finding
from ekbox.ui.screens.base import STEP
from ekbox.ui.state import Screen, State
from ekbox.ui.views import DOWN, UP, Message, Pattern, View, hints
from ekbox.wording import plural

PATTERN_SECONDS = 4.0
ANSWER_SECONDS = 10.0
BUTTONS = tuple(Button)


class Check(Screen, frozen=True):
    name = "selftest"
    phase = None
    is_self_test = True
    may_dim = False
    pressed: tuple[Button | None, ...] = ()  # the button that answered each request, or None
    unheard: tuple[Part, ...] = ()

    @abstractmethod
    def instruction(self) -> str:
        """The step in words, for a builder whose panel does not work."""

    def due(self, state: State) -> float:
        return state.arrived + ANSWER_SECONDS

    def continues(self, earlier: Screen) -> bool:
        return earlier == self


class PatternCheck(Check, frozen=True):
    def instruction(self) -> str:
        return "Look at the panel: a whole border, and a chequered corner at the top left."

    def due(self, state: State) -> float:
        return state.arrived + PATTERN_SECONDS

    def on_due(self, state: State, now: float) -> State:
        return state.go(ButtonCheck(printed=state.checkup.printed))

    def view(self, state: State, now: float) -> View:
        return View(Pattern("Whole border?"))


class ButtonCheck(Check, frozen=True):
    printed: tuple[str, ...] = ("",) * len(BUTTONS)

    @property
    def wanted(self) -> Button:
        return BUTTONS[len(self.pressed)]

    @property
    def place(self) -> str:
        index = len(self.pressed)
        name = self.printed[index]
        return f"{name} on the board" if name else f"button {index + 1} from the left"

    def instruction(self) -> str:
        return f"Press {self.wanted.name}, {self.place}."

    def on_press(self, state: State, press: Press) -> State:
        return self._answered(state.sound(Cue.TICK), press.button)

    def on_due(self, state: State, now: float) -> State:
        return self._answered(state, None)

    def _answered(self, state: State, button: Button | None) -> State:
        pressed = (*self.pressed, button)
        if len(pressed) < len(BUTTONS):
            return state.go(replace(self, pressed=pressed))
        if state.checkup.has_buzzer:
            return state.go(SoundCheck(pressed, part=Part.BUZZER)).sound(Cue.TEST_BUZZER)
        return _to_speaker(state, pressed, ())

    def view(self, state: State, now: float) -> View:
        place = self.place[0].upper() + self.place[1:]
        return View(Message("Self-test: press", self.wanted.name, (place,)))


class SoundCheck(Check, frozen=True, kw_only=True):
    part: Part

    def instruction(self) -> str:
        return f"Did you hear the {self.part.value}? CORRECT for yes, PASS for no."

    def on_press(self, state: State, press: Press) -> State:
        # Whichever pin answered to "PASS" means no, so that swapped wires do not swap the answer.
        return self._answered(state, heard=press.button is not (self.pressed[1] or Button.PASS))

    def on_due(self, state: State, now: float) -> State:
        return self._answered(state, heard=False)

    def _answered(self, state: State, *, heard: bool) -> State:
        unheard = self.unheard if heard else (*self.unheard, self.part)
        if self.part is Part.BUZZER:
            return _to_speaker(state, self.pressed, unheard)
        return state.go(Report(self.pressed, unheard))

    def view(self, state: State, now: float) -> View:
        body = Message("Self-test", self.part.value.capitalize(), ("Did you hear it?",))
        return View(body, hints("Yes", "No", "", ""))


class Report(Check, frozen=True):
    may_dim = True
    page: int = 0

    def instruction(self) -> str:
        return ""

    def due(self, state: State) -> float:
        return inf

    def findings(self, state: State) -> list[Finding]:
        # The daemon knows only that a button is stuck. The advice below says what to check.
        stuck = {PART_OF[button] for button in state.checkup.stuck}
        found = [finding for finding in state.checkup.findings if finding.part not in stuck]
        explained = {finding.part for finding in found}
        for wanted, came, bounce in zip(BUTTONS, self.pressed, state.checkup.bounce, strict=True):
            fault = _button_fault(state.checkup, wanted, came, bounce)
            if fault and PART_OF[wanted] not in explained:
                found.append(Finding(PART_OF[wanted], f"{wanted.name} {fault[0]}", fault[1]))
        if Part.BUZZER in self.unheard:
            advice = "Check its wires, and buzzer.kind and buzzer.sounds_on in the config file."
            found.append(Finding(Part.BUZZER, "Buzzer not heard", advice))
        if Part.SPEAKER in self.unheard:
            advice = "If one is fitted, check its wires, and sound.device in the config file."
            is_optional = state.checkup.has_buzzer
            found.append(Finding(Part.SPEAKER, "Speaker not heard", advice, is_optional))
        return sorted(found, key=lambda finding: finding.is_optional)

    def _pages(self, state: State) -> list[Message]:
        findings = self.findings(state)
        problems = sum(not finding.is_optional for finding in findings)
        bounce = " ".join(f"{seconds * 1000:.0f}" for seconds in state.checkup.bounce)
        verdict = plural(problems, "problem") if problems else "All good"
        pages = [
            Message("Self-test", verdict, (f"Bounce, ms: {bounce}",), corner=f"v{__version__}")
        ]
        for finding in findings:
            lines = wrap(finding.advice, 25)
            pages += [
                Message(finding.problem, lines=tuple(lines[first : first + 3]))
                for first in range(0, len(lines), 3)
            ]
        return pages

    def on_press(self, state: State, press: Press) -> State:
        if press.button not in STEP:
            return state.back_to_game()
        return state.go(replace(self, page=self.page + STEP[press.button]))

    def view(self, state: State, now: float) -> View:
        pages = self._pages(state)
        down, up = (DOWN, UP) if len(pages) > 1 else ("", "")
        return View(pages[self.page % len(pages)], hints(down, up, "", "Done"))


def _to_speaker(
    state: State, pressed: tuple[Button | None, ...], unheard: tuple[Part, ...]
) -> State:
    if not state.checkup.has_speaker:
        return state.go(Report(pressed, unheard))
    return state.go(SoundCheck(pressed, unheard, part=Part.SPEAKER)).sound(Cue.TEST_SPEAKER)


def _button_fault(
    checkup: Checkup, wanted: Button, came: Button | None, bounce: float
) -> tuple[str, str] | None:
    fault = _wiring_fault(wanted, came, bounce, wanted in checkup.stuck)
    # A ready-made board has no wires to check, so it gets other advice.
    if fault and (printed := checkup.printed[BUTTONS.index(wanted)]):
        advice = "Check that the board is pushed right down, and that it is the one in the config."
        return fault[0], f"It is {printed} on the board. {advice}"
    return fault


def _wiring_fault(
    wanted: Button, came: Button | None, bounce: float, is_stuck: bool
) -> tuple[str, str] | None:
    if is_stuck:
        return "is stuck", "Check for a short, its NO terminal, and buttons.wiring in the config."
    if came is None:
        return "gave no press", "Check both of its wires, and its pin in the config file."
    if came is not wanted:
        return "is swapped", f"It is wired to the pin of {came.name}. Swap the wires."
    if bounce > 2 * BOUNCE:
        return "bounces badly", f"It rattled for {bounce * 1000:.0f} ms. Check its terminals."
    return None

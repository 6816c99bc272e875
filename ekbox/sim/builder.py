"""A pretend builder, who goes through the self-test on the mock rig."""

from ekbox.hardware.mock.faults import Fault
from ekbox.hardware.mock.rig import Rig
from ekbox.terms import Button, Part
from ekbox.ui.screens.selftest import ButtonCheck, SoundCheck
from ekbox.ui.state import Screen

BOUNCE = (0.0005, 0.0005, 0.0005, 0.0005)  # the seconds between a good switch's first edges


class PretendBuilder:
    def __init__(self, rig: Rig) -> None:
        self._rig = rig
        self._has_heard_buzzer = False
        if rig.settings.pins.buzzer is not None:
            rig.pins.watchers[rig.settings.pins.buzzer] = self._listen

    def follow(self, screen: Screen) -> None:
        if isinstance(screen, ButtonCheck):
            self._has_heard_buzzer = False  # the chime and the ticks are not the test
            self._press(screen.wanted)
        elif isinstance(screen, SoundCheck):
            self._rig.clock.sleep(2)
            has_heard = screen.part is Part.SPEAKER or self._has_heard_buzzer
            self._press(Button.CORRECT if has_heard else Button.PASS)

    def _listen(self, level: float, hertz: float | None) -> None:
        self._has_heard_buzzer |= level > 0 and Fault.BUZZER_DEAD not in self._rig.faults

    def _press(self, button: Button) -> None:
        self._rig.clock.sleep(0.5)
        for index, seconds in enumerate((*BOUNCE, 0.1, 0.1)):
            self._rig.set_button(button, down=index % 2 == 0)
            self._rig.clock.sleep(seconds)

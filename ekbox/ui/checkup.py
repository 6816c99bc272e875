"""What the daemon has found out about the box itself, for the self-test and the warnings."""

from msgspec import Struct

from ekbox.terms import Button, Part


class Finding(Struct, frozen=True):
    """Something wrong with the box itself."""

    part: Part
    problem: str  # short enough for the panel
    advice: str
    is_optional: bool = False  # the box is fit to play without this part
    pin: int | None = None  # the GPIO that the kernel refused, if that is the fault


class Checkup(Struct, frozen=True):
    """The facts about the hardware that the self-test cannot learn from presses."""

    findings: tuple[Finding, ...] = ()
    stuck: tuple[Button, ...] = ()
    bounce: tuple[float, ...] = (0.0, 0.0, 0.0, 0.0)  # each button's longest, in seconds
    has_speaker: bool = False
    has_buzzer: bool = True
    printed: tuple[str, ...] = ("", "", "", "")  # what a ready-made board calls each button

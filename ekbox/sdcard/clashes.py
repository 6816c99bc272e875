"""Warnings about the owner's lines in config.txt that work against the box."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from ekbox.config import overlays
from ekbox.config.builds import boot_lines, bus_pins, button_pins, named_pins
from ekbox.config.overlays import DeviceTree, Line
from ekbox.config.settings import Settings
from ekbox.sdcard import boot_files

_GPIO_LINE = re.compile(r"gpio=([\d,-]+)=(.*)")
_PIN_RANGE = re.compile(r"(\d{1,2})(?:-(\d{1,2}))?")


def find(boot: Path, config: bytes, settings: Settings) -> list[str]:
    """`config` is config.txt with ekbox's block in it. The files that it includes are in `boot`."""
    lines = list(boot_files.obeyed_lines(config, partial(boot_files.read_included, boot)))
    tree = DeviceTree(lines)
    return [
        *_screen_warnings(tree, settings),
        *_pin_warnings(tree, settings),
        *_level_warnings(lines, settings),
        *_sound_warnings(tree, settings),
    ]


def _screen_warnings(tree: DeviceTree, settings: Settings) -> Iterator[str]:
    bus = settings.display.bus
    switch = tree.switches.get(bus)
    if switch and not switch.is_on:
        yield f"{switch.line} turns the screen's bus off again."
    number = settings.display.chip_select
    if bus == overlays.SPI and (line := tree.line_that_takes_chip_select(number)):
        yield f"{line} takes away the screen's chip select, CE{number}."


def _pin_warnings(tree: DeviceTree, settings: Settings) -> Iterator[str]:
    named = {pin: key for key, pin in named_pins(settings).items()}
    on_buses = bus_pins(settings)
    for pin, holder in tree.claims():
        if pin in named:
            use = named[pin]
        elif on_buses.get(pin) == "display.bus" and holder.bus != settings.display.bus:
            use = "the screen's"
        elif on_buses.get(pin) == "sound.amplifier" and holder.bus != overlays.I2S:
            use = "the amplifier's"
        else:
            continue
        yield f"{holder.line} takes GPIO {pin}, which is {use}."


def _level_warnings(lines: list[Line], settings: Settings) -> Iterator[str]:
    """A gpio= line holds no pin: it only sets one up until a program asks for it.

    That does harm in two cases. A press would short a button's pin that is an output, and the
    buzzer and an amplifier's switch count on the levels that ekbox's own lines give them.
    """
    found = _outputs(lines)
    for button, pin in button_pins(settings).items():
        if pin in found:
            yield f"{found[pin][1]} drives GPIO {pin}, which is pins.{button.value}."
    own = _outputs([Line("", text) for text in boot_lines(settings)])
    for pin, (level, own_line) in own.items():
        if pin in found and found[pin][0] != level:
            yield f'{found[pin][1]} undoes the box\'s "{own_line.text}".'


def _outputs(lines: list[Line]) -> dict[int, tuple[str, Line]]:
    """The pins that gpio= lines leave as outputs, each with its level and its last line."""
    found: dict[int, tuple[str, Line]] = {}
    for line in lines:
        if not (match := _GPIO_LINE.fullmatch(line.text)):
            continue
        words = match[2].replace(" ", "").split(",")
        for first, last in _PIN_RANGE.findall(match[1]):
            for pin in range(int(first), int(last or first) + 1):
                if "op" in words:
                    found[pin] = ("high" if "dh" in words else "low", line)
                elif "ip" in words:
                    found.pop(pin, None)
    return found


def _sound_warnings(tree: DeviceTree, settings: Settings) -> Iterator[str]:
    own = [text.partition(",")[0] for text in boot_lines(settings)]
    for overlay in tree.overlays:
        is_another_card = overlay.is_sound_card and f"dtoverlay={overlay.name}" not in own
        if is_another_card and settings.sound.amplifier:
            yield f"{overlay.line} is a second sound card on the amplifier's I2S bus."
        if overlay.name.startswith("vc4-kms-v3d") and _counts_on_the_tv(settings):
            for name, parameter in overlay.parameters.items():
                if (name, parameter.is_on) in (("noaudio", True), ("audio", False)):
                    yield f"{parameter.line} turns off the TV's sound, which this box counts on."


def _counts_on_the_tv(settings: Settings) -> bool:
    sound = settings.sound
    if not sound.speaker:
        return False
    if sound.device:
        return "hdmi" in sound.device.casefold()
    return settings.tv and not sound.amplifier and not settings.pins.has_buzzer

"""`ekbox check-config`."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from ekbox.commands import CommandError
from ekbox.config.loading import read
from ekbox.config.settings import ConfigError, Settings, as_keys
from ekbox.hardware.speaker import try_own_sounds
from ekbox.text.coverage import note_on

LAST_PIN_PULLED_UP = 8  # at power-on, a Pi pulls GPIO 0 to 8 high and the others low


def check_config(arguments: Namespace) -> int:
    try:
        reading = read(arguments.file)
    except ConfigError as error:
        raise CommandError(f"{arguments.file}: {error}") from None
    print(json.dumps(as_keys(reading.settings), indent=2, ensure_ascii=False))
    for caution in reading.cautions:
        print(f"ekbox: note: {arguments.file}: {caution.advice}.", file=sys.stderr)
    for note in _notes(reading.settings):
        print(f"ekbox: note: {note}", file=sys.stderr)
    return 0


def _notes(settings: Settings) -> Iterator[str]:
    yield from filter(None, map(note_on, settings.names))
    pin = settings.pins.buzzer
    if pin is not None:
        at_power_on = "high" if pin <= LAST_PIN_PULLED_UP else "low"
        if at_power_on == settings.buzzer.sounds_on:
            yield f"GPIO {pin} is {at_power_on} at power-on, so the buzzer may sound then"
    if settings.sound.folder:
        yield from try_own_sounds(Path(settings.sound.folder), has_buzzer=settings.pins.has_buzzer)

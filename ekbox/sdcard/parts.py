"""--build and the flags for parts. They only edit ekbox.yaml, so nothing else records the parts.

The config's reader is imported late, since the installer loads this before it has the libraries.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ekbox.config.builds import BUILDS, PART_KEYS
from ekbox.config.settings import ConfigError, Settings, as_keys
from ekbox.game.names import distinct
from ekbox.sdcard import InstallError

SETTINGS_NAME = "ekbox.yaml"


@dataclass(frozen=True)
class Flag:
    name: str
    meaning: str
    keys: Mapping[str, str | int | bool | None]


FLAGS = (
    Flag("--spi", "the OLED has seven pins, and is on SPI", {"display.bus": "spi"}),
    Flag("--i2c", "the OLED has four pins, and is on I2C", {"display.bus": "i2c"}),
    Flag("--ssd1306", "the OLED is a 0.96-inch one", {"display.driver": "ssd1306"}),
    Flag("--sh1106", "the OLED is a 1.3-inch one", {"display.driver": "sh1106"}),
    Flag("--upside-down", "the screen is upside down", {"display.rotation": 180}),
    Flag(
        "--amplifier",
        "a MAX98357A I2S amplifier is fitted",
        {"sound.amplifier": True, "sound.device": None},
    ),
    Flag(
        "--no-amplifier",
        "no amplifier is fitted",
        {"sound.amplifier": False, "sound.device": None},
    ),
    Flag("--buzzer-active", "the buzzer has an oscillator of its own", {"buzzer.kind": "active"}),
    Flag("--buzzer-low", "the buzzer sounds when its pin is low", {"buzzer.sounds_on": "low"}),
)


@dataclass(frozen=True)
class Request:
    """What the owner asks to have in ekbox.yaml."""

    build: str | None = None
    flags: Sequence[Flag] = ()  # they adjust the build, and of two for one key the later wins
    names: Sequence[str] = ()


def add_options(option: Callable[..., object]) -> None:
    purpose = f"set all the parts: {', '.join(BUILDS)}"
    option("--build", metavar="NAME", type=str.lower, choices=BUILDS, help=purpose)
    for flag in FLAGS:
        adding = {"dest": "flags", "action": "append_const", "const": flag, "default": []}
        option(flag.name, help=flag.meaning, **adding)


def describe(settings: Settings) -> str:
    display = settings.display
    amplifier = "an amplifier" if settings.sound.amplifier else "no amplifier"
    parts = f"an {display.driver.upper()} screen on {display.bus.upper()}, and {amplifier}"
    return f"{BUILDS[settings.build].description}: {parts}" if settings.build else parts


def settle(content: bytes | None, request: Request, file: Path) -> tuple[bytes, Settings]:
    """Give `file`'s content with the request written into it, and the settings that it holds."""
    from ekbox.config import editing

    example = editing.example_with({})
    content = example if content is None else content
    flagged = {key: value for flag in request.flags for key, value in flag.keys.items()}
    try:
        settings = _read(content, file)
    except ConfigError as error:
        raise InstallError(f"{file}: {error}") from error
    except ModuleNotFoundError:
        if content != example:
            raise
        # A fresh Pi has no YAML library yet, but a dry run must still show its plan. That can be
        # done for the untouched example, whose settings are known without reading it.
        settings = _with_keys(BUILDS[request.build].settings if request.build else None, flagged)
        return editing.example_with({"build": request.build, **flagged}), settings

    if request.build:
        content, settings = _set_build(content, settings, request.build, file)
    present = _by_key(settings)
    changes = {key: value for key, value in flagged.items() if value != present[key]}
    content, settings = _edit(content, changes, present | changes, file)
    everyone = distinct((*settings.names, *request.names))
    if added := list(everyone[len(settings.names) :]):
        expected = _by_key(settings) | {"names": everyone}
        content, settings = _edit(content, {"names": added}, expected, file)
    return content, settings


def _set_build(content: bytes, settings: Settings, name: str, file: Path) -> tuple[bytes, Settings]:
    """Name the build, and blank each key that says otherwise, so that the build's value applies."""
    present = _by_key(settings)
    own = _by_key(BUILDS[name].settings)
    differing = {key: own[key] for key in PART_KEYS if own[key] != present[key]}
    changes = {key: name if key == "build" else None for key in differing}
    return _edit(content, changes, present | differing, file)


def _read(content: bytes, file: Path) -> Settings:
    from ekbox.config import schema, text

    return schema.parse(text.decode(content).text, file.parent)


def _edit(
    content: bytes, changes: Mapping[str, Any], expected: dict[str, Any], file: Path
) -> tuple[bytes, Settings]:
    """Take the first way of making the changes that reads back as expected."""
    from ekbox.config import editing

    mistakes = []
    for edited in editing.ways_to_edit(content, changes) if changes else [content]:
        try:
            settings = _read(edited, file)
        except ConfigError as error:
            mistakes.append(f"With that change, {error.cause}. {error.fix}.")
            continue
        # A blank reset pin takes its default from the bus, so it may change when the bus does.
        if all(expected[k] == v for k, v in _by_key(settings).items() if k != "display.reset_pin"):
            return edited, settings
    reason = mistakes[0] if mistakes else "Make the change there yourself."
    raise InstallError(f"{' and '.join(changes)} cannot be set in {file}. {reason}")


def _by_key(settings: Settings) -> dict[str, Any]:
    """Each setting under its whole key, such as display.bus."""
    found: dict[str, Any] = {}
    for name, value in as_keys(settings).items():
        is_section = isinstance(value, dict)
        found |= {f"{name}.{key}": v for key, v in value.items()} if is_section else {name: value}
    return found


def _with_keys(settings: Settings | None, keys: Mapping[str, Any]) -> Settings:
    settings = settings or Settings()
    for name, value in keys.items():
        section, _, key = name.partition(".")
        edited = replace(getattr(settings, section), **{key: value})
        settings = replace(settings, **{section: edited})
    return settings

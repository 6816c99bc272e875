"""The keys of the config file, the readers of their values, and the checks across them.

Each key has a reader in `TOP_LEVEL` or `SECTIONS`. A reader takes the value's YAML node and the
key's full name, and either returns the setting or refuses it by its line. The defaults are in
settings.py and builds.py.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NoReturn

import yaml

from ekbox.config import document
from ekbox.config.builds import BUILDS, bus_pins, named_pins
from ekbox.config.document import NULL_TAG, QUOTE_IT, line_of
from ekbox.config.name_list import QUOTED, checked_name, parse_names
from ekbox.config.settings import SPI_INPUT_PIN, SPI_RESET_PIN, ConfigError, Settings
from ekbox.config.text import excerpt
from ekbox.game.names import distinct, printable

Reader = Callable[[yaml.Node, str], object]

MAX_NAMES = 200
_YES = ("true", "yes", "on", "y", "1")
_NO = ("false", "no", "off", "n", "0")


def refuse(node: yaml.Node, cause: str, fix: str) -> NoReturn:
    raise ConfigError(line_of(node), cause, fix)


def closest(word: str, known: Iterable[str]) -> str | None:
    from difflib import get_close_matches  # only a file with a mistake needs it

    return next(iter(get_close_matches(word, known, n=1)), None)


def is_blank(node: yaml.Node) -> bool:
    """Whether the key was left without a value, which asks for the default."""
    if not isinstance(node, yaml.ScalarNode):
        return False
    is_null = node.tag == NULL_TAG or (not node.style and node.value.lower() in ("~", "null"))
    return is_null or not node.value


def text(node: yaml.Node, key: str) -> str:
    if not isinstance(node, yaml.ScalarNode):
        refuse(node, f"{key} has a list, or a colon, where one value belongs", QUOTE_IT)
    value: str = node.value.strip()
    if printable(value) != value:
        refuse(node, f"{key} has a line break or a control character in it", "Type it again")
    document.check_quotes(node)
    has_curly_quotes = not node.style and QUOTED.fullmatch(value)  # which YAML takes for letters
    return value[1:-1].strip() if has_curly_quotes else value


def whole_number(low: int, high: int, *, prefix: str = "", unit: str = "") -> Reader:
    pattern = rf"(?i)(?:{prefix})? *([-+]?\d{{1,12}})(?:[.,]0{{1,2}})? *(?:{unit})?"

    def read(node: yaml.Node, key: str) -> int:
        value = text(node, key)
        fix = f"Give a whole number from {low} to {high}"
        match = re.fullmatch(pattern, value)
        if not match:
            refuse(node, f"{key} is '{excerpt(value)}', which is not a whole number", fix)
        if not low <= int(match[1]) <= high:
            refuse(node, f"{key} is {excerpt(value)}, which is out of range", fix)
        return int(match[1])

    return read


pin = whole_number(2, 27, prefix="gpio|bcm")


def pin_or_none(node: yaml.Node, key: str) -> object:
    return None if text(node, key).lower() in ("none", "no", "off") else pin(node, key)


def one_of(*choices: str | int) -> Reader:
    by_text = {str(choice).replace("-", ""): choice for choice in choices}

    def read(node: yaml.Node, key: str) -> str | int:
        value = text(node, key)
        plain = re.sub(r"^0+(?=\d)|[ _°-]", "", value.lower())
        if plain not in by_text:
            close = closest(plain, by_text)
            fix = f"Use {' or '.join(map(str, choices))}"
            fix += f", most likely {by_text[close]}" if close else ""
            refuse(node, f"{key} cannot be '{excerpt(value)}'", fix)
        return by_text[plain]

    return read


def yes_or_no(node: yaml.Node, key: str) -> bool:
    value = text(node, key)
    if value.lower() not in _YES + _NO:
        refuse(node, f"{key} cannot be '{excerpt(value)}'", "Use yes or no")
    return value.lower() in _YES


def address(node: yaml.Node, key: str) -> int:
    value = text(node, key)
    # The two addresses in hexadecimal and in decimal. 0x60 and 0x61 are neither.
    known = {"3c": 0x3C, "60": 0x3C, "3d": 0x3D, "61": 0x3D}
    plain = value.lower().removeprefix("0x").lstrip("0")
    if plain not in known or (plain.isdigit() and "x" in value.lower()):
        fix = "Use 0x3C or 0x3D. A board marked 0x78 is 0x3C, and one marked 0x7A is 0x3D"
        refuse(node, f"{key} cannot be '{excerpt(value)}'", fix)
    return known[plain]


def names(node: yaml.Node, key: str) -> tuple[str, ...]:
    if isinstance(node, yaml.SequenceNode):
        is_bracketed = bool(node.flow_style)
        found = [name for item in node.value for name in _names_in(item, key, is_bracketed)]
    else:
        found = list(_names_in(node, key, is_bracketed=False))
    if len(people := distinct(found)) > MAX_NAMES:
        refuse(node, f"{key} has more than the limit of {MAX_NAMES}", "Remove some")
    return people


def _names_in(node: yaml.Node, key: str, is_bracketed: bool) -> Sequence[str]:
    """The names in one value. What YAML found in quotes is one name, and the rest is a list."""
    if not isinstance(node, yaml.ScalarNode):
        refuse(node, f"{key} has a list, or a colon, where one value belongs", QUOTE_IT)
    document.check_quotes(node)
    source = document.source_of(node)
    if node.style in ("'", '"') and "\n" in source and " -" in node.value:
        refuse(node, f"{key} has one that runs on to the next line", "Add its closing quote")
    try:
        if node.style in ("'", '"'):
            return [checked_name(text(node, key))] if node.value.strip() else []
        # YAML joins a plain value's lines with spaces, though outside brackets they part names.
        return parse_names(node.value if node.style or is_bracketed else source)
    except ConfigError as error:
        refuse(node, error.cause, error.fix)


TOP_LEVEL: dict[str, Reader] = {
    "turn_seconds": whole_number(1, 600, unit="s|secs?|seconds?"),
    "deck_cards": whole_number(1, 5000),
    "names": names,
    "tv": yes_or_no,
    "build": one_of(*BUILDS),
}
SECTIONS: dict[str, dict[str, Reader]] = {
    "pins": {
        **dict.fromkeys(("correct", "pass", "misread", "next"), pin),
        "buzzer": pin_or_none,
    },
    "buttons": {"wiring": one_of("ground", "3v3")},
    "display": {
        "driver": one_of("ssd1309", "ssd1306", "sh1106", "st7789"),
        "bus": one_of("i2c", "spi"),
        "address": address,
        "reset_pin": pin,
        "dc_pin": pin,
        "chip_select": one_of(0, 1),
        "backlight_pin": pin,
        "rotation": one_of(0, 180),
    },
    "buzzer": {"kind": one_of("passive", "active"), "sounds_on": one_of("high", "low")},
    "sound": {
        "speaker": yes_or_no,
        "device": text,
        "volume": whole_number(0, 100, unit="%"),
        "buffer": one_of(128, 256, 512, 1024, 2048, 4096),
        "folder": text,
        "amplifier": yes_or_no,
    },
}
TOP_KEYS = [*TOP_LEVEL, *SECTIONS]
ALL_KEYS = {*TOP_KEYS, *(key for keys in SECTIONS.values() for key in keys)}

KeyLines = dict[str, int]  # where each key of a section is set, by its full name


def parse(text: str, beside: Path) -> Settings:
    """The settings in a file's text. A relative sound folder is taken from the folder `beside`."""
    settings, lines = _as_written_or_repaired(text)
    display = settings.display
    if display.is_lcd and display.bus != "spi":
        line = lines.get("display.bus") or lines.get("display.driver")
        raise ConfigError(line, "an ST7789 works only on SPI", "Set display.bus to spi")
    if display.bus == "spi" and not display.is_lcd and display.reset_pin is None:
        settings = replace(settings, display=replace(display, reset_pin=SPI_RESET_PIN))
    if folder := settings.sound.folder:
        sound = replace(settings.sound, folder=str(beside.absolute() / folder))
        settings = replace(settings, sound=sound)
    _check_pins(settings, lines)
    return settings


def readings(text: str) -> list[str]:
    """The texts to try in turn: the file as it was written, and then with its layout repaired.

    The first is left out where YAML would accept it, but take a line for part of the one above.
    """
    repaired = document.evened(text, TOP_KEYS, SECTIONS["pins"])
    return [repaired] if document.swallows_a_line(text, ALL_KEYS) else [text, repaired]


def _as_written_or_repaired(text: str) -> tuple[Settings, KeyLines]:
    document.check_limits(text)  # a repair flattens indents, which would hide their depth
    syntax_errors = []
    setting_errors = []
    for attempt in readings(text):
        try:
            root = document.compose(attempt)
        except ConfigError as error:
            syntax_errors.append(error)
            continue
        try:
            return _settings(root)
        except ConfigError as error:
            setting_errors.append(error)
    # Report the mistake that is furthest down the file. The attempt that reached it got past the
    # earlier ones, which were therefore only faults of layout.
    raise max(reversed(setting_errors or syntax_errors), key=lambda error: error.line or 0)


def _settings(root: yaml.Node | None) -> tuple[Settings, KeyLines]:
    entries = _entries(root, "", TOP_KEYS)
    defaults = Settings()
    if "build" in entries:
        defaults = BUILDS[str(TOP_LEVEL["build"](entries["build"], "build"))].settings
    changed: dict[str, Any] = {}
    lines = {}
    for key, node in entries.items():
        if key in TOP_LEVEL:
            changed[key] = TOP_LEVEL[key](node, key)
        else:
            inner: dict[str, Any] = {}
            for name, value in _entries(node, key, list(SECTIONS[key])).items():
                lines[f"{key}.{name}"] = line_of(value)
                field = "pass_" if name == "pass" else name
                inner[field] = SECTIONS[key][name](value, f"{key}.{name}")
            changed[key] = replace(getattr(defaults, key), **inner)
    return replace(defaults, **changed), lines


def _entries(node: yaml.Node | None, section: str, known: list[str]) -> dict[str, yaml.Node]:
    """A section's values by key, without the blank ones. The file's top level is section ""."""
    if node is None or is_blank(node):
        return {}
    if not isinstance(node, yaml.MappingNode):
        fix = f"Write them as key: value, such as {known[0]}: …"
        if section:
            fix = f"Put them on indented lines below it, such as {known[0]}: …"
        refuse(node, f"{section or 'the file'} should hold settings", fix)
    found: dict[str, tuple[int, yaml.Node]] = {}
    for key_node, value in node.value:
        written = text(key_node, "a key")
        key = document.normal_key(written)
        if key not in known:
            where = f" under {section}" if section else ""
            cause = f"'{excerpt(written)}' is not a setting{where}"
            refuse(key_node, cause, _suggestion(key, known))
        if key in found:
            cause = f"{section}.{key}".lstrip(".") + f" is repeated from line {found[key][0]}"
            refuse(key_node, cause, "Keep one of the two")
        found[key] = (line_of(key_node), value)
    return {key: value for key, (_, value) in found.items() if not is_blank(value)}


def _suggestion(key: str, known: list[str]) -> str:
    for section, keys in SECTIONS.items():
        if key in keys:
            return f"It belongs on an indented line below '{section}:'"
    if close := closest(key, known) or closest(key, TOP_KEYS):
        return f"Write {close}"
    for section, keys in SECTIONS.items():
        if close := closest(key, keys):
            return f"Write {close}, on an indented line below '{section}:'"
    return f"The settings here are {', '.join(known)}"


def _check_pins(settings: Settings, lines: KeyLines) -> None:
    """Refuse a pin that is used twice, at the later of the two lines that the file has for it."""
    buses = {
        "display.bus": f"the {settings.display.bus.upper()} bus",
        "sound.amplifier": "the I2S amplifier",
    }
    # For each pin, this holds who has it, in words, and the key that gave it to them.
    taken = {number: (buses[key], key) for number, key in bus_pins(settings).items()}
    claims = named_pins(settings)
    if claims.get("display.dc_pin") == SPI_INPUT_PIN:
        del taken[SPI_INPUT_PIN]
    for key, number in sorted(claims.items(), key=lambda claim: lines.get(claim[0], 0)):
        if number in taken:
            owner, owner_key = taken[number]
            cause = f"{key} is GPIO {number}, which is taken by {owner}"
            raise ConfigError(lines.get(key) or lines.get(owner_key), cause, "Use another pin")
        taken[number] = (key if key in lines else f"{key} by default", key)

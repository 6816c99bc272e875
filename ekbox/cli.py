"""The command line."""

import argparse
import gc
import importlib
import io
import logging
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

from ekbox import __version__
from ekbox.commands import CommandError

Option = tuple[str, dict[str, Any]]


def _path(text: str) -> Path:
    return Path(text).expanduser().absolute()  # lgpio changes the working directory


def _game_number(text: str) -> int:
    if not (text.isdecimal() and len(text) < 16):
        raise argparse.ArgumentTypeError(f"'{text}' is not a number from the list of ekbox games")
    return int(text)


def _option(name: str, purpose: str, **details: Any) -> Option:
    return name, {"help": purpose, **details}


STATE = _option("--state", "where games are kept", metavar="DIR", type=_path)
CONFIG = _option("--config", "the settings, in YAML", metavar="FILE", type=_path)
MOCK = _option("--mock", "use the mock rig, on any machine", action="store_true")
TERMINAL = _option("--terminal", "use the terminal, not a window", action="store_true")
POWER_OFF_FILE = _option(
    "--power-off-file",
    '"Power off" makes this file, for the system to act on; otherwise it ends ekbox',
    metavar="FILE",
    type=_path,
)
SCRIPT = _option("script", "a file, or - for standard input", metavar="SCRIPT")
GAME = _option("game", "its number; else the latest", metavar="GAME", nargs="?", type=_game_number)
FORMAT = _option(
    "--format", "text by default", type=str.lower, choices=("text", "csv", "json"), default="text"
)
FILE = _option("file", "the settings, in YAML", metavar="FILE", type=Path)
FAULT = _option("--fault", "put it in the mock rig", metavar="NAME", action="append", default=[])
JSON = _option("--json", "print JSON in place of the table", action="store_true")
QUICK = _option("--quick", "take few samples, to see that it runs", action="store_true")
ONLY = _option("--only", "run just this group", metavar="NAME", action="append", default=[])

# name -> (its module in ekbox.commands, its purpose, its options)
COMMANDS = {
    "sim": ("box", "host a game in a window", [STATE, CONFIG, TERMINAL]),
    "run": ("box", "be the box, on a Raspberry Pi", [STATE, CONFIG, MOCK, POWER_OFF_FILE]),
    "play": ("play", "run a press script on a virtual clock", [SCRIPT, STATE, CONFIG]),
    "games": ("history", "list past games", [STATE]),
    "export": ("history", "write a game's score sheet", [GAME, FORMAT, STATE]),
    "check-config": ("check_config", "check a config file and print its settings", [FILE]),
    "selftest": ("selftest", "walk through a new build", [CONFIG, MOCK, FAULT]),
    "bench": ("bench", "measure the box beside its floors", [JSON, QUICK, ONLY]),
    "silence": ("box", "drive the buzzer's pin low, after a crash", [STATE, CONFIG]),
}


def _parse(argv: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="ekbox", description="A timer and scorekeeper for Ek Second.", allow_abbrev=False
    )
    parser.add_argument("--version", action="version", version=f"ekbox {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    # A parser for every command would show in the box's start-up time.
    for name in argv[:1] if argv and argv[0] in COMMANDS else COMMANDS:
        module, purpose, options = COMMANDS[name]
        command = commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        command.set_defaults(module=module, function=name.replace("-", "_"))
        for flag, details in options:
            command.add_argument(flag, **details)
    return parser.parse_args(argv)


def _load(module: str) -> ModuleType:
    """Imports make many objects and no garbage, so the collector is kept off them for good."""
    gc.disable()
    try:
        return importlib.import_module(module)
    finally:
        gc.freeze()
        gc.enable()


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parse(sys.argv[1:] if argv is None else argv)
    logging.basicConfig(level=logging.INFO, format="ekbox: %(message)s")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        module = _load(f"ekbox.commands.{arguments.module}")
        status: int = getattr(module, arguments.function)(arguments)
        sys.stdout.flush()
    except CommandError as error:
        print(f"ekbox: {error}", file=sys.stderr)
        return error.status
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has seen enough. This keeps Python from complaining again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return status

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

from ekbox import __version__
from ekbox.commands import CommandError


def _path(text: str) -> Path:
    return Path(text).expanduser().absolute()  # lgpio changes the working directory


def _game_number(text: str) -> int:
    if not (text.isdecimal() and len(text) < 16):
        raise argparse.ArgumentTypeError(f"'{text}' is not a number from the list of ekbox games")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="ekbox", description="A timer and scorekeeper for Ek Second.", allow_abbrev=False
    )
    parser.add_argument("--version", action="version", version=f"ekbox {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(name: str, module: str, purpose: str, *shared: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        sub.set_defaults(module=module, function=name.replace("-", "_"))
        if "state" in shared:
            sub.add_argument("--state", metavar="DIR", type=_path, help="where games are kept")
        if "config" in shared:
            sub.add_argument("--config", metavar="FILE", type=_path, help="the settings, in YAML")
        return sub

    sub = command("sim", "box", "host a game in a window", "state", "config")
    sub.add_argument("--terminal", action="store_true", help="use the terminal, not a window")

    sub = command("run", "box", "be the box, on a Raspberry Pi", "state", "config")
    sub.add_argument("--mock", action="store_true", help="use mock pins, on any machine")
    sub.add_argument(
        "--power-off-file",
        metavar="FILE",
        type=_path,
        help='"Power off" makes this file, for the system to act on; otherwise it ends ekbox',
    )

    sub = command("play", "play", "run a press script on a virtual clock", "state", "config")
    sub.add_argument("script", metavar="SCRIPT", help="a file, or - for standard input")

    command("games", "history", "list past games", "state")

    sub = command("export", "history", "write a game's score sheet", "state")
    sub.add_argument("game", metavar="GAME", nargs="?", type=_game_number, help="else the latest")
    sub.add_argument("--format", type=str.lower, choices=("text", "csv", "json"), default="text")

    sub = command("check-config", "check_config", "check a config file and print its settings")
    sub.add_argument("file", metavar="FILE", type=Path)

    sub = command("selftest", "selftest", "walk through a new build", "config")
    sub.add_argument("--mock", action="store_true", help="try it on the mock rig")
    sub.add_argument(
        "--fault", metavar="NAME", action="append", default=[], help="put a fault in the mock rig"
    )

    sub = command("bench", "bench", "measure the box beside its floors")
    sub.add_argument("--json", action="store_true", help="print JSON in place of the table")
    sub.add_argument("--quick", action="store_true", help="take few samples, to see that it runs")
    sub.add_argument(
        "--only", metavar="NAME", action="append", default=[], help="run just this group of figures"
    )

    command("silence", "box", "drive the buzzer's pin low, after a crash", "state", "config")
    return parser


def _load(module: str) -> ModuleType:
    """Imports make many objects and no garbage, so the collector is kept off them for good."""
    gc.disable()
    try:
        return importlib.import_module(module)
    finally:
        gc.freeze()
        gc.enable()


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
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

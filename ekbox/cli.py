"""The command line: every command's options, and how its errors are told."""

import argparse
import errno
import io
import logging
import os
import pkgutil
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from ekbox import __version__
from ekbox.commands import CommandError


def _deferred(name: str) -> Callable[[Any], Any]:
    """A function in `ekbox.commands`, whose module is imported only when it is called.

    No command then waits for the others' libraries, which on a Pi Zero would take seconds.
    """
    return lambda argument: pkgutil.resolve_name(f"ekbox.commands.{name}")(argument)


def _path(text: str) -> Path:
    try:
        return Path(text).expanduser().absolute()  # lgpio changes the working directory
    except RuntimeError:
        user = Path(text).parts[0]
        raise argparse.ArgumentTypeError(f"there is no home folder for {user}") from None


def _game_number(text: str) -> int:
    if not (text.isdecimal() and len(text) < 16):
        raise argparse.ArgumentTypeError(f"'{text}' is not a number from the list of ekbox games")
    return int(text)


def _parser(words: Sequence[str]) -> argparse.ArgumentParser:
    """The parser for the command line `words`."""
    parser = argparse.ArgumentParser(
        prog="ekbox", description="A timer and scorekeeper for Ek Second.", allow_abbrev=False
    )
    parser.add_argument("--version", action="version", version=f"ekbox {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    state, config, mock = (argparse.ArgumentParser(add_help=False) for _ in range(3))
    state.add_argument("--state", metavar="DIR", type=_path, help="where games are kept")
    config.add_argument("--config", metavar="FILE", type=_path, help="the settings, in YAML")
    mock.add_argument("--mock", action="store_true", help="use the mock rig, on any machine")

    def command(
        name: str, function: str, purpose: str, *shared: argparse.ArgumentParser
    ) -> Callable[..., object]:
        added = commands.add_parser(
            name, help=purpose, description=purpose, parents=shared, allow_abbrev=False
        )
        added.set_defaults(command=_deferred(function))
        return added.add_argument

    option = command("sim", "sim:sim", "host a game in a window", state, config)
    option("--terminal", action="store_true", help="use the terminal, not a window")
    option(
        "--fullscreen",
        action="store_true",
        help="fill the screen, or the TV if there are two, as F11 does",
    )
    option(
        "--show",
        choices=("both", "box", "scoreboard"),
        default="both",
        help="what the window shows at first, as Tab chooses",
    )

    option = command("card", "card:card", "put ekbox on a Raspberry Pi's card, or upgrade it")
    option("folder", metavar="FOLDER", nargs="?", type=_path, help="the card, if it is not found")
    if "card" in words:  # no other command should wait for the table of builds to be imported
        from ekbox.sdcard import parts

        parts.add_options(option)
    option("--names", action="append", help='add these to the menu, as in "Asha, Imran"')
    option("--wheels", metavar="DIR", type=_path, help="another card's ekbox/bundle: no download")

    option = command("run", "run:run", "be the box, on a Raspberry Pi", state, config, mock)
    option(
        "--power-off-file",
        metavar="FILE",
        type=_path,
        help='"Power off" makes this file, for the system to act on; otherwise it ends ekbox',
    )
    option(
        "--card-backup",
        action="store_true",
        help='say at "Power off" that a backup is left on the card',
    )
    option("--scoreboard", metavar="SOCKET", type=_path, help="serve the scoreboard to ekbox tv")

    option = command("tv", "tv:tv", "draw the scoreboard on a Pi's TV", config)
    option("--scoreboard", metavar="SOCKET", type=_path, required=True, help="as for ekbox run")
    option("--device", metavar="FILE", type=_path, default="/dev/fb0", help="/dev/fb0 by default")
    option("--geometry", metavar="WxHxBITS", help="that of a plain file given as the device")

    option = command("play", "play:play", "run a press script on a virtual clock", state, config)
    option("script", metavar="SCRIPT", help="a file, or - for standard input")

    command("games", "history:games", "list past games", state)

    option = command("export", "history:export", "write a game's score sheet", state)
    option(
        "game",
        metavar="GAME",
        nargs="?",
        type=_game_number,
        help="its number; else the latest, and for a png the latest with a winner",
    )
    formats = ("text", "csv", "json")
    pick_format = {"type": str.lower, "default": "text", "help": "text by default"}
    option("--format", choices=(*formats, "png"), **pick_format)
    option("--output", metavar="FILE", type=_path, help="write it there, not to standard output")
    option(
        "--size",
        metavar="WxH",
        type=_deferred("history:picture_size"),
        help="of a png; 1080x1920 by default",
    )

    option = command("champions", "history:champions", "list wins and best turns by name", state)
    option("--format", choices=formats, **pick_format)
    option(
        "--season",
        metavar="N",
        type=_deferred("history:season_number"),
        help="an earlier season, or all",
    )

    option = command(
        "backup", "backup:backup", "write every game to one file, also while the box runs", state
    )
    option(
        "file",
        metavar="FILE",
        type=_path,
        help="such as games.ekbox; it replaces only a backup that the store wholly contains",
    )

    option = command("import", "backup:import_games", "bring in games and corrections", state)
    option(
        "file",
        metavar="FILE",
        type=_path,
        help="a backup, a folder of backups, or another store or --state folder",
    )

    option = command(
        "restore", "backup:restore", "put a backup's games back as they were then", state
    )
    option("file", metavar="FILE", type=_path, help="a backup; games played since it stay")

    option = command(
        "check-config", "check_config:check_config", "check a config file and print its settings"
    )
    option("file", metavar="FILE", type=Path, help="the settings, in YAML")

    option = command("selftest", "selftest:selftest", "walk through a new build", config, mock)
    option("--fault", metavar="NAME", action="append", default=[], help="put it in the mock rig")

    option = command("bench", "bench:bench", "measure the box beside its baselines")
    option("--json", action="store_true", help="print JSON in place of the table")
    option("--quick", action="store_true", help="take few samples, to see that it runs")
    option("--only", metavar="NAME", action="append", default=[], help="run just this group")

    command("silence", "pi:silence", "silence the buzzer's pin, after a crash", state, config)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    logging.basicConfig(level=logging.INFO, format="ekbox: %(message)s")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        try:
            words = sys.argv[1:] if argv is None else argv
            arguments = _parser(words).parse_args(words)
            status: int = arguments.command(arguments)
        finally:
            if sys.stdout:  # there is none when it was closed
                sys.stdout.flush()
    except CommandError as error:
        print(f"ekbox: {error}", file=sys.stderr)
        return error.status
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        # What is left unwritten is dropped, or Python would complain of it again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno == errno.EPIPE:  # the reader has seen enough
            return 141
        where = f"{error.filename}: " if error.filename else ""
        print(f"ekbox: {where}{error.strerror or error}", file=sys.stderr)
        return 1
    return status

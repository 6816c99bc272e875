"""`ekbox card`."""

import sys
import tempfile
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ekbox.commands import CommandError
from ekbox.config import loading
from ekbox.config.builds import BUILDS, DEFAULT_BUILD
from ekbox.config.name_list import parse_names
from ekbox.config.settings import ConfigError
from ekbox.sdcard import (
    InstallError,
    backups,
    clashes,
    partition,
    parts,
    payload,
    report,
    start,
    writing,
)
from ekbox.store import place

NO_CARD = (
    "No Raspberry Pi card was found. Imager ejects the card when it has finished, so take it out "
    "and put it in again. If the drive called bootfs is there, name it: ekbox card FOLDER"
)
AS_OF = (
    'It is from the box\'s last start or "Power off". If the box was unplugged after playing, '
    "start it once more and run this again before you erase the card."
)
READY = "The card is ready."
CLASHES = (
    "The card is written, but the box may not work with those lines. Open the file on the card, "
    "and put a # before each one that you do not need. Then:"
)
NEXT_STEPS = """\
  1. Eject it, put it in the box, and plug the box in. It needs no network or keyboard.
  2. Allow ten minutes. The screen shows "Setting up" for part of that, and the box restarts.
  3. It has finished when the screen offers a game. On a new box, choose "Self-test" first.
If it does not get there, put the card back in this computer and run this again to learn why."""


def card(arguments: Namespace) -> int:
    try:
        boot = arguments.folder or choose(partition.find(partition.drives()))
        if account := report.for_owner(boot):
            print(account, end="\n\n")
        print(f"Setting up the card at {boot}")
        # Before the checks, because a card that fails them is about to be written again.
        has_backups = _keep_copies(boot)
        writing.check(boot)
        plan = writing.plan(boot, _request(arguments, boot))
        is_new = not has_backups and not (boot / start.LOG).exists()
        imports = _offer_backups() if is_new else {}
        with tempfile.TemporaryDirectory() as downloads:
            if not arguments.wheels:
                with _dots("Downloading") as dot:
                    payload.download(Path(downloads), progress=dot)
            files = writing.files_for(plan, arguments.wheels or Path(downloads), imports)
    except InstallError as error:
        raise CommandError(f"{error} Nothing was written to the card.") from None
    try:
        with _dots("Copying") as dot:
            writing.write(plan, files, dot)
    except InstallError as error:
        raise CommandError(str(error), status=1) from None
    except OSError as error:
        advice = "Put it in again, and run this again."
        raise CommandError(f"Writing to the card failed ({error}). {advice}", status=1) from None
    origin = "The card's own" if plan.had_settings else "A new"
    print(f"{origin} {parts.SETTINGS_NAME} is set for {parts.describe(plan.settings)}.")
    if plan.settings.names:
        print(f"Its names are {', '.join(plan.settings.names)}.")
    for caution in loading.read(boot / parts.SETTINGS_NAME).cautions:
        print(f"Warning: {caution.advice}.")
    warnings = clashes.find(boot, plan.boot_config, plan.settings)
    for warning in warnings:
        print(f"Warning: {warning}")
    print("", CLASHES if warnings else READY, NEXT_STEPS, sep="\n")
    return 0


def choose(cards: list[Path]) -> Path:
    if not cards:
        raise InstallError(NO_CARD)
    if len(cards) == 1:
        return cards[0]
    if not _is_terminal():
        listed = " and ".join(map(str, cards))
        raise InstallError(f"There are cards at {listed}. Name one, as in: ekbox card {cards[0]}.")
    print("There is more than one card.")
    return Path(_pick("Which is for the box?", {str(boot): "" for boot in cards}))


def _keep_copies(boot: Path) -> bool:
    """Copy the card's backups and settings to this computer, and say whether it has backups."""
    found: list[Path] = []
    try:
        found += backups.on_card(boot)
        games: dict[str, bytes] = {}
        for file in found:
            name = file.name.removeprefix(start.FROM_LAPTOP)
            if (content := _read_or_warn(file)) is not None:
                games[f"import-{name}" if name in games else name] = content
        settings = _read_or_warn(boot / parts.SETTINGS_NAME)
        if games or settings is not None:
            folder = backups.keep(games, settings, place.card_copies())
            print(f"A copy of its {'games' if games else parts.SETTINGS_NAME} is in {folder}")
        if games:
            print(AS_OF)
    except OSError as error:
        print(
            f"Warning: no copy of its games or settings was made ({error}). "
            f"Copy {start.GAMES} and {parts.SETTINGS_NAME} yourself."
        )
    return bool(found)


def _read_or_warn(file: Path) -> bytes | None:
    try:
        return file.read_bytes() if file.is_file() else None
    except OSError as error:
        print(f"Warning: {file} cannot be read ({error.strerror}).")
        return None


def _offer_backups() -> dict[str, bytes]:
    """The kept backups that the owner wants on a new card."""
    folder = backups.latest_kept(place.card_copies())
    if folder is None:
        return {}
    print(f"This computer has the games of an earlier card, in {folder}")
    answers = {"": True, "y": True, "yes": True, "n": False, "no": False}
    answer = None if _is_terminal() else "no"
    while answer not in answers:
        answer = _ask("Put them on this card? [Y/n]").lower()
    if answers[answer]:
        return backups.to_import(folder)
    print(f"To have them in this box, copy its .ekbox files into {start.IMPORT} on the card.")
    return {}


def _request(arguments: Namespace, boot: Path) -> parts.Request:
    build = arguments.build
    names: Sequence[str] = [name for typed in arguments.names or () for name in _names(typed)]
    if not (boot / parts.SETTINGS_NAME).exists():
        if _is_terminal() and build is None:
            choices = {name: row.description for name, row in BUILDS.items()}
            build = _pick("Which build is it?", choices, DEFAULT_BUILD.name)
        if _is_terminal() and arguments.names is None:
            names = _ask_names()
        build = build or DEFAULT_BUILD.name
    return parts.Request(build, arguments.flags, names)


def _names(typed: str) -> Sequence[str]:
    try:
        return parse_names(typed)
    except ConfigError as error:
        raise InstallError(f"Those names will not do: {error.cause}. {error.fix}.") from None


def _ask_names() -> Sequence[str]:
    while True:
        typed = _ask("Who plays? Type the names with commas between them, or just press Enter:")
        try:
            return _names(typed)
        except InstallError as error:
            print(error)


def _pick(question: str, choices: dict[str, str], default: str | None = None) -> str:
    """Ask until the answer is one of the choices, or its number."""
    answers = {"": default} if default else {}
    for number, (name, meaning) in enumerate(choices.items(), 1):
        print(f"  {number}. {name:13} {meaning}".rstrip())
        answers |= {str(number): name, name.lower(): name}
    hint = f"Type its number, or press Enter for {default}:" if default else "Type its number:"
    while (answer := _ask(f"{question} {hint}").lower().rstrip(".")) not in answers:
        print(f"That is not a number from 1 to {len(choices)}.")
    return answers[answer]


def _ask(question: str) -> str:
    try:
        return input(f"{question} ").strip()
    except EOFError:
        raise InstallError("There was no answer.") from None
    except UnicodeDecodeError:
        raise InstallError("The terminal sent bytes that are not text.") from None


def _is_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


@contextmanager
def _dots(label: str) -> Iterator[Callable[[], None]]:
    print(label, end=" ", flush=True)
    try:
        yield lambda: print(".", end="", flush=True)
    finally:
        print()

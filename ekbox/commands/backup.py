"""`ekbox backup`, `import` and `restore`."""

import gc
import shlex
import subprocess
import sys
from argparse import Namespace
from pathlib import Path

from ekbox.commands import CommandError
from ekbox.commands.history import reading_store
from ekbox.game.names import printable
from ekbox.store import place
from ekbox.store.backup import Contents, backups_in, read_contents, write_backup
from ekbox.store.database import FILE_NAME
from ekbox.store.errors import Damaged, Foreign, Refused, StoreError, TooLarge, TooNew, Unavailable
from ekbox.store.importing import Effect, ImportReport, import_into
from ekbox.wording import plural

IMPORT_WORDS = {
    Effect.ADDED_AS_DELETED: "Added among the deleted games",
    Effect.TURNS_CHANGED: "Brought up to date",
    Effect.FIXED_TWICE: "Fixed in both stores, with the other fix kept among the deleted games",
    Effect.REPAIRED: "Repaired",
    Effect.RENAMED: "With a person renamed",
    Effect.FORGOTTEN: "With a person forgotten",
    Effect.DELETED: "Deleted",
    Effect.UNDELETED: "Restored",
    Effect.SEASON_CLOSED: "Closed by a new season",
    Effect.SEASON_CHANGED: "Moved to another season",
    Effect.UNCHANGED: "Already here",
    Effect.STAYS_DELETED: "Left out, as deleted here",
}
RESTORE_WORDS = IMPORT_WORDS | {
    Effect.TURNS_CHANGED: "With their turns put back",
    Effect.UNDELETED: "No longer deleted",
    Effect.SEASON_CLOSED: "Moved to a past season",
    Effect.UNCHANGED: "Already as they were",
    Effect.STAYS_DELETED: "Deleted, as they were",
}


def backup(arguments: Namespace) -> int:
    file = arguments.file
    with reading_store(arguments) as folder:
        try:
            tally = write_backup(folder, file)
        except Refused as error:
            raise CommandError(f"Will not write {file}: {error}.") from None
        except Unavailable as error:
            raise CommandError(f"Cannot back up {folder} to {file}: {error}.", status=1) from None
    print(f"Backed up {plural(tally.saved, 'game')} to {file}.")
    if tally.lost:
        print(
            f"Damaged, and left out: {tally.lost}. Their final results kept: {tally.results_kept}."
        )
    return 0


def import_games(arguments: Namespace) -> int:
    return _take_in(arguments, backups_in(arguments.file), is_restore=False)


def restore(arguments: Namespace) -> int:
    files = backups_in(arguments.file)
    if len(files) > 1:
        names = ", ".join(file.name for file in files)
        raise CommandError(f"{arguments.file} holds several backups. Choose one: {names}.")
    return _take_in(arguments, files, is_restore=True)


def _take_in(arguments: Namespace, files: list[Path], *, is_restore: bool) -> int:
    if not arguments.file.exists():
        raise CommandError(f"There is no file or folder {arguments.file}.")
    folder = arguments.state or place.box_folder()
    gc.disable()  # it would slow the merge of a long history, which has no cycles
    try:
        report = import_into(folder, _sources(files), is_restore=is_restore)
    except StoreError as error:
        verb = "restore" if is_restore else "import into"
        advice = " Start ekbox once to repair it." if isinstance(error, Damaged) else ""
        message = f"Cannot {verb} the store in {folder}: {error}. Nothing was changed."
        raise CommandError(message + advice, status=1) from None
    finally:
        gc.enable()
    added = report.effects[Effect.ADDED]
    if is_restore:
        print(f"Restored {folder} from {files[0]}.")
    if added or not is_restore:
        print(f"Added {plural(added, 'game')} to {folder}.")
    _print_changes(report, RESTORE_WORDS if is_restore else IMPORT_WORDS)
    if report.backup:
        state = ("--state", folder) if arguments.state else ()
        print(f"The store as it was is in {report.backup}")
        print(f"To go back: {_command_line('ekbox', 'restore', report.backup, *state)}")
    return 0


def _print_changes(report: ImportReport, words: dict[Effect, str]) -> None:
    for effect, wording in words.items():
        if report.effects[effect]:
            print(f"{wording}: {report.effects[effect]}.")
    renamed = {(each.old, each.new) for each in report.name_changes if not each.is_forgotten}
    for old, new in sorted(renamed):
        print(f"Renamed: {old} is now {new}.")
    for name in sorted({each.old for each in report.name_changes if each.is_forgotten}):
        print(f"Forgotten: {name}.")
    if report.new_season:
        print(f"The present season is now number {report.new_season}.")


def _sources(files: list[Path]) -> list[Contents]:
    """A power cut can leave a bad backup in a folder of them, which must not stop the others."""
    sources = []
    problems = []
    for file in files:
        try:
            sources.append(read_contents(file))
        except (Damaged, TooLarge, TooNew) as error:
            problems.append(printable(_problem(file, error)))  # it may quote the file
        except StoreError as error:
            raise CommandError(f"Cannot read {file}: {error}.", status=1) from None
    if not sources:
        raise CommandError(f"{' '.join(problems)} Nothing was changed.")
    for problem in problems:
        print(f"ekbox: {problem} It is left out.", file=sys.stderr)
    return sources


def _problem(path: Path, error: StoreError) -> str:
    if isinstance(error, TooNew):
        return f"{path} is from a newer ekbox: {error}. Upgrade to import it."
    if isinstance(error, TooLarge):
        return f"{path} is too large for a backup: {error}."
    if isinstance(error, Foreign):
        message = f"{path} is not an ekbox backup or store: {error}."
    else:
        message = f"{path} is damaged: {error}."
    if (path / FILE_NAME).is_file():
        command = _command_line("ekbox", "backup", "FILE", "--state", path)
        message += f" Save what is whole with `{command}`, and import that."
    return message


def _command_line(*words: str | Path) -> str:
    """The words, quoted for this system's shell."""
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return join([str(word) for word in words])

"""`ekbox backup` and `ekbox import`."""

import shlex
import sys
from argparse import Namespace
from pathlib import Path

from ekbox.commands import CommandError
from ekbox.commands.history import reading_store
from ekbox.store import place
from ekbox.store.backup import (
    Contents,
    Effect,
    backups_in,
    import_into,
    read_contents,
    write_backup,
)
from ekbox.store.errors import Damaged, Foreign, Refused, StoreError, TooNew, Unavailable
from ekbox.wording import plural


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
    sources, folder = _sources(arguments.file), arguments.state or place.box_folder()
    try:
        effects, new_season = import_into(folder, sources)
    except StoreError as error:
        advice = " Start ekbox once to repair it." if isinstance(error, Damaged) else ""
        message = f"Cannot import into the store in {folder}: {error}. Nothing was changed."
        raise CommandError(message + advice, status=1) from None
    print(f"Added {plural(effects[Effect.ADDED], 'game')} to {folder}.")
    for effect in Effect:
        if effects[effect] and effect is not Effect.ADDED:
            print(f"{effect.value}: {effects[effect]}.")
    if new_season:
        print(f"The present season is now number {new_season}.")
    return 0


def _sources(path: Path) -> list[Contents]:
    """A power cut can leave a bad backup in a folder of them, which must not stop the others."""
    if not path.exists():
        raise CommandError(f"There is no file or folder {path}.")
    sources, problems = [], []
    for file in backups_in(path):
        try:
            sources.append(read_contents(file))
        except (Damaged, TooNew) as error:
            problems.append(_problem(file, error))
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
    if isinstance(error, Foreign):
        return f"{path} is not an ekbox backup or store: {error}."
    command = f"ekbox backup FILE --state {shlex.quote(str(path))}"
    advice = f" Save what is whole with `{command}`, and import that." if path.is_dir() else ""
    return f"{path} is damaged: {error}.{advice}"

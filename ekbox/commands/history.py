"""`ekbox games` and `ekbox export`."""

import contextlib
import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from ekbox.commands import CommandError
from ekbox.store import archive, place, sheet
from ekbox.store.errors import StoreError


def games(arguments: Namespace) -> int:
    with _store(arguments) as folder:
        lines = [
            sheet.summary(stored)
            if isinstance(stored, archive.StoredGame)
            else f"{stored[0]:>4}  damaged: {stored[1]}"
            for stored in archive.stored_games(folder)
        ]
    print("\n".join(lines) or f"No games yet in {folder}.")
    return 0


def export(arguments: Namespace) -> int:
    with _store(arguments) as folder:
        stored = archive.stored_game(folder, arguments.game)
    if stored is None:
        missing = "are no games" if arguments.game is None else f"is no game {arguments.game}"
        raise CommandError(f"There {missing} in {folder}. See: ekbox games")
    # As bytes, so that Windows neither re-encodes names nor doubles CSV's line ends.
    sys.stdout.buffer.write(sheet.FORMATS[arguments.format](stored).encode())
    return 0


@contextlib.contextmanager
def _store(arguments: Namespace) -> Iterator[Path]:
    folder = arguments.state or place.box_folder(os.environ)
    try:
        yield folder
    except StoreError as error:
        raise CommandError(f"Cannot read the store in {folder}: {error}", status=1) from None

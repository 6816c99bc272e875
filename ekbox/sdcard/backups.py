"""Keeps a laptop's copies of the backups and settings on cards, since Imager erases a card."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from pathlib import Path

from ekbox import files
from ekbox.sdcard import parts, start


def on_card(boot: Path) -> Iterator[Path]:
    """The box's own backups, and those that it has yet to import."""
    for folder in (start.GAMES, start.IMPORT):
        with suppress(FileNotFoundError, NotADirectoryError):
            yield from _backups_in(boot / folder)


def keep(backups: dict[str, bytes], settings: bytes | None, shelf: Path) -> Path:
    """Save one card's backups and its ekbox.yaml, in a folder that no other games will share.

    The folder is named after the backups' contents, or after the settings if there are none, so
    seeing the same card again makes no second copy.
    """
    settings_file = {} if settings is None else {parts.SETTINGS_NAME: settings}
    sums = (start.checksum_line(*file) for file in (backups or settings_file).items())
    ending = hashlib.sha256(b"".join(sums)).hexdigest()[:8]
    folder = next(shelf.glob(f"*-{ending}"), shelf / f"{date.today()}-{ending}")
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in (backups | settings_file).items():
        files.write(folder / name, content)
    os.utime(folder)  # which is how latest_kept finds it
    return folder


def latest_kept(shelf: Path) -> Path | None:
    """The copies from the card that this laptop saw last."""
    folders = (folder for folder in shelf.glob("*") if folder.is_dir() and _backups_in(folder))
    return max(folders, key=lambda folder: folder.stat().st_mtime_ns, default=None)


def to_import(folder: Path) -> dict[str, bytes]:
    """The folder's backups, each by the path on a card from which a box will import it."""
    place = f"{start.IMPORT}/{start.FROM_LAPTOP}"
    return {place + file.name: file.read_bytes() for file in _backups_in(folder)}


def _backups_in(folder: Path) -> list[Path]:
    shown = (file for file in folder.iterdir() if not file.name.startswith("."))  # from macOS
    return sorted(file for file in shown if file.suffix.lower() == ".ekbox" and file.is_file())

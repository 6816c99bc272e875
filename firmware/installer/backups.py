"""Leaves a backup on the card when the games have changed, and imports those put there.

Only root can write to the boot partition, so this runs as root. It leaves all reading and writing
of games to commands that run as the game's user.
"""

import io
import os
import re
import subprocess
import sys
import zipfile
from collections.abc import Callable
from itertools import count
from pathlib import Path

from ekbox.files import rename
from ekbox.sdcard import start
from ekbox.sdcard.report import without_names
from ekbox.sdcard.start import BOOT, IMPORT, log

from . import FIRMWARE
from .plan import STATE
from .tree import File, Tree

GAMES = f"{BOOT}/{start.GAMES}"
# These are in the ZIP that files/keepsakes.py gives.
_BACKUP = "backup.ekbox"
_NEEDLESS = "needless.txt"
_CLEANED = "cleaned-"
_RESULT = re.compile(r"champions\.txt|game-\d+\.png")

_NUMBERED_BACKUP = re.compile(r"backup-\d+\.ekbox")
_LONGEST_NAME = 200  # of FAT's 255, with room for a number
# These lines of `ekbox import` name people, or a file that the card's owner cannot reach.
_NOT_FOR_THE_LOG = ("Renamed: ", "Forgotten: ", "The store as it was", "To go back")
# With any other exit status of `ekbox import`, the fault is the box's and not the file's.
_FOLDER_BY_STATUS = {0: "imported", 2: "not-imported"}

Python = Callable[..., subprocess.CompletedProcess[bytes]]


def python_as_ekbox(*arguments: str | Path) -> subprocess.CompletedProcess[bytes]:
    command = (sys.executable, "-I", *arguments)
    return subprocess.run(
        command, user="ekbox", group="ekbox", extra_groups=(), capture_output=True
    )


def leave_backup(tree: Tree, python: Python) -> None:
    boot = tree.locate(BOOT)
    earlier = _backups(tree)
    done = python(FIRMWARE / "files/keepsakes.py", tree.locate(STATE), *earlier)
    said = without_names(done.stderr.decode(errors="replace").strip())
    files = _unzip(done.stdout)
    if not files and done.returncode == 0:
        return
    if _BACKUP not in files:
        log(boot, f"No backup was made. Earlier ones are kept. {said}")
        return
    problem = None if done.returncode == 0 else said
    # The pictures come first. Were the power cut after the backup and before them, the next start
    # would find nothing to do, and a forgotten name would stay in them.
    try:
        _replace_results(tree, files)
    except OSError as error:
        problem = str(error)
    try:
        _replace_backups(tree, earlier, files)
    except OSError as error:
        log(boot, f"No backup was made. Earlier ones are kept. {error}")
        return
    if problem is not None:
        log(boot, f"A backup was made, but not every picture. {problem}")


def import_waiting(tree: Tree, python: Python) -> None:
    boot = tree.locate(BOOT)
    for file in sorted((boot / IMPORT).glob("[!.]*")):  # macOS adds hidden files
        done = python("-m", "ekbox", "import", file, "--state", tree.locate(STATE))
        lines = (done.stdout + done.stderr).decode(errors="replace").splitlines()
        said = "\n".join(line for line in lines if not line.startswith(_NOT_FOR_THE_LOG)).strip()
        name = os.fsencode(file.name).decode(errors="replace")
        if done.returncode not in _FOLDER_BY_STATUS:
            log(boot, f"{name} will be tried again at the next start. {said}")
            continue
        # A cut before the file has gone only repeats the import, which adds no game twice.
        try:
            if done.returncode == 0 and name.startswith(start.FROM_LAPTOP):
                file.unlink()  # the laptop still has it, and here a Forget would not reach it
                outcome = "is imported."
            else:
                place = _move(file, boot / "ekbox" / _FOLDER_BY_STATUS[done.returncode])
                outcome = f"is now {place.relative_to(boot)}."
        except OSError as error:
            outcome = f"could not be moved ({error.strerror}). Remove it yourself."
        log(boot, f"{name} {outcome} {said}")


def _unzip(packed: bytes) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(packed)) as archive:
            return {name: archive.read(name) for name in archive.namelist()}
    except zipfile.BadZipFile:
        return {}


def _backups(tree: Tree) -> list[Path]:
    """The card's backups, with the latest last."""
    files = (file for file in tree.locate(GAMES).glob("*") if _NUMBERED_BACKUP.fullmatch(file.name))
    return sorted(files, key=_number)


def _number(backup: Path) -> int:
    return int(backup.stem.removeprefix("backup-"))


def _add_backup(tree: Tree, content: bytes) -> str:
    """Write a backup under a new name, so that a power cut cannot touch an earlier one."""
    name = f"backup-{max(map(_number, _backups(tree)), default=0) + 1}.ekbox"
    tree.write(f"{GAMES}/{name}", File(content))
    return name


def _replace_backups(tree: Tree, earlier: list[Path], files: dict[str, bytes]) -> None:
    """Add the new backup, and remove the needless ones. Nothing goes before its copy is synced."""
    needless = files.get(_NEEDLESS, b"").decode().split()
    # The last of the earlier backups stays in any case, as the new one may yet be torn.
    to_remove = [file.name for file in earlier[:-1] if file.name in needless]
    with_more = []
    for file in earlier:
        name = file.name
        if name not in to_remove and (cleaned := files.get(_CLEANED + name)):
            name = _add_backup(tree, cleaned)
            tree.write(f"{GAMES}/{file.name}", None)
        if file.name not in needless:
            with_more.append(name)
    _add_backup(tree, files[_BACKUP])
    for name in to_remove:
        tree.write(f"{GAMES}/{name}", None)
    if with_more:
        log(
            tree.locate(BOOT),
            f"Kept, as it may hold something that the box lacks: {', '.join(with_more)}. "
            f"To have that in the box, copy the file into {IMPORT}.",
        )


def _move(file: Path, folder: Path) -> Path:
    # A Pi lists Zoë as Zo?, and then refuses to give a file that name.
    name = re.sub(r"[^\w ().-]", "_", file.name, flags=re.ASCII)[-_LONGEST_NAME:]
    folder.mkdir(exist_ok=True)
    places = (folder / (f"{n}-{name}" if n > 1 else name) for n in count(1))
    place = next(place for place in places if not place.exists())
    rename(file, place)
    return place


def _replace_results(tree: Tree, files: dict[str, bytes]) -> None:
    """Write the champions and the pictures, and remove the old ones that were not made again."""
    for name, content in files.items():
        if _RESULT.fullmatch(name):
            # On FAT every file has the one mode, which must not count as a change.
            old = tree.read_file(f"{GAMES}/{name}") or File(b"")
            tree.write(f"{GAMES}/{name}", File(content, old.mode))
    for file in list(tree.locate(GAMES).glob("*")):
        if _RESULT.fullmatch(file.name) and file.name not in files:
            tree.write(f"{GAMES}/{file.name}", None)


if __name__ == "__main__":
    {"leave": leave_backup, "import": import_waiting}[sys.argv[1]](Tree(Path("/")), python_as_ekbox)

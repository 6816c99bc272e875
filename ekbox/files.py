"""Replaces a file so that a power cut leaves the old one or the new. It needs no library."""

import glob
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def write(file: Path, content: bytes) -> None:
    with replacing(file) as partial:
        partial.write_bytes(content)


@contextmanager
def replacing(file: Path) -> Iterator[Path]:
    """Give a path for the block to fill. It takes the file's place unless the block fails."""
    for stale in file.parent.glob(f".{glob.escape(file.name)}.*.partial"):
        stale.unlink()  # from a write that was cut off
    partial = file.with_name(f".{file.name}.{os.urandom(4).hex()}.partial")
    try:
        yield partial
        sync(partial)
        rename(partial, file)
    finally:
        partial.unlink(missing_ok=True)


def rename(old: Path, new: Path) -> None:
    old.replace(new)
    sync(new)  # on FAT, the new name is an empty file until the file itself is synced
    sync(new.parent)


def sync(path: Path) -> None:
    """Wait until a file or a folder is on the disk. A link is synced with its folder."""
    # Windows cannot open a folder, and syncs only a file that is open for writing.
    is_windows = sys.platform == "win32"
    if (is_windows and path.is_dir()) or (path.is_symlink() and not path.is_dir()):
        return
    descriptor = os.open(path, os.O_RDWR if is_windows else os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)

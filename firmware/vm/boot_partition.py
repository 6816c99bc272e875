"""The card's FAT partition, as a laptop sees it."""

import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_SECTORS = 512 * 2048  # 512 MiB, as in Raspberry Pi OS


class BootPartition:
    def __init__(self, image: Path) -> None:
        self.image = image

    def format(self) -> None:
        self._mtool("mformat", "-C", "-F", "-T", str(_SECTORS), "-v", "bootfs", "::")

    def read(self, name: str) -> bytes:
        return self._mtool("mtype", f"::{name}")

    def write(self, name: str, content: bytes) -> None:
        self._mtool("mcopy", "-o", "-", f"::{name}", content=content)

    def names(self, folder: str = "") -> list[str]:
        """The paths of all the files under a folder."""
        listing = self._mtool("mdir", "-/", "-b", "-a", f"::{folder}").decode().splitlines()
        return sorted(line.removeprefix("::/") for line in listing if not line.endswith("/"))

    @contextmanager
    def as_folder(self) -> Iterator[Path]:
        """Lend the files as a folder.

        Only the changes are written back, so any damage that a power cut did to the rest stays.
        """
        folder = Path(tempfile.mkdtemp(prefix="bootfs-", dir=self.image.parent))
        self._mtool("mcopy", "-s", "::*", str(folder))
        before = _contents(folder)
        yield folder
        after = _contents(folder)
        shutil.rmtree(folder)
        for name in sorted(before.keys() - after.keys(), reverse=True):
            self._mtool("mrd" if before[name] is None else "mdel", f"::{name}")
        for name, content in sorted(after.items()):
            if content is None and name not in before:
                self._mtool("mmd", f"::{name}")
            elif content is not None and content != before.get(name):
                self.write(name, content)

    def _mtool(self, tool: str, *arguments: str, content: bytes = b"") -> bytes:
        command = ["env", "LC_ALL=C.UTF-8", tool, "-i", str(self.image), *arguments]
        return subprocess.check_output(command, input=content)


def _contents(folder: Path) -> dict[str, bytes | None]:
    """Each file's bytes, and None for each folder."""
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() if path.is_file() else None
        for path in folder.rglob("*")
    }

"""The running system: whether it can be a box, and its commands."""

import os
import platform
import select
import shlex
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from ekbox.sdcard import SAVE_GAMES_FIRST, WRITE_AGAIN, InstallError

from .plan import BOOT_CONFIG, STATE
from .tree import Tree

_RELEASES = ("bookworm", "trixie")
_GROUPS = ("gpio", "i2c", "spi", "audio")
_PATIENCE_SECONDS = 120


@dataclass
class Machine:
    tree: Tree = field(default_factory=lambda: Tree(Path("/")))
    is_root: bool = field(default_factory=lambda: os.geteuid() == 0)
    is_64_bit: bool = sys.maxsize > 2**32

    def model(self) -> str:
        return self.text("/proc/device-tree/model").rstrip("\0")

    def not_a_pi(self) -> str | None:
        if self.model().startswith("Raspberry Pi"):
            return None
        return f"This {platform.machine()} machine is not a Raspberry Pi."

    def unfit(self) -> str | None:
        """Why the box cannot be installed here, if it cannot."""
        if reason := self.not_a_pi():
            return reason
        system = self.text("/etc/os-release").splitlines()
        if not any(f"VERSION_CODENAME={name}" in system for name in _RELEASES):
            return "The box needs Raspberry Pi OS Bookworm or Trixie."
        if not self.is_64_bit:
            return f"This system is 32-bit. {WRITE_AGAIN}"
        groups = {line.partition(":")[0] for line in self.text("/etc/group").splitlines()}
        if missing := [group for group in _GROUPS if group not in groups]:
            return f"This is not Raspberry Pi OS: it has no group {missing[0]}."
        if not self.tree.locate(BOOT_CONFIG).is_file():
            return f"There is no {BOOT_CONFIG}. Is the boot partition mounted?"
        if self.user_home() not in (None, STATE):
            return (
                "A login here is called ekbox, which is the name of the service's own user. "
                "Rename that login, or write the card again with another user name. "
                + SAVE_GAMES_FIRST
            )
        return self.unwritable()

    def user_home(self) -> str | None:
        """The home of the user called ekbox. The service's own user has the games' folder."""
        users = (line.split(":") for line in self.text("/etc/passwd").splitlines())
        return next((user[5] for user in users if user[0] == "ekbox"), None)

    def unwritable(self) -> str | None:
        mounts = {line.split()[1]: line.split() for line in self.text("/proc/mounts").splitlines()}
        for place in ("/", "/boot/firmware"):
            if (mount := mounts.get(place)) and (
                mount[2] == "overlay" or "ro" in mount[3].split(",")
            ):
                return (
                    f"{place} is read-only or under an overlay, so nothing would be kept. "
                    "Turn off Overlay File System in raspi-config, and reboot."
                )
        return None

    def run(self, *command: str | Path) -> None:
        """Run a command that must succeed, and let the owner see its output."""
        sys.stdout.flush()
        environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        if subprocess.run(command, stdin=subprocess.DEVNULL, env=environment).returncode != 0:
            raise InstallError(f"This failed: {shlex.join(map(str, command))}")

    def ask(self, *command: str | Path) -> str | None:
        """A command's output, or None if it fails."""
        try:
            answer = subprocess.run(
                command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
            )
        except FileNotFoundError:
            return None
        return answer.stdout if answer.returncode == 0 else None

    @contextmanager
    def alongside(self, *command: str | Path) -> Iterator[None]:
        """Run a command during the block, which starts at its first output. Failure is ignored."""
        with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as process:
            try:
                assert process.stdout
                select.select([process.stdout], [], [], _PATIENCE_SECONDS)
                yield
            finally:
                process.terminate()

    def text(self, path: str) -> str:
        """A file's text, which is empty if there is no such file."""
        try:
            return self.tree.locate(path).read_text(errors="replace")
        except FileNotFoundError:
            return ""

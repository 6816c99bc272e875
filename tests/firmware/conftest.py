"""A staging folder shaped like a card, and the real installer to run on it."""

import io
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from unittest.mock import patch

import pytest

CHECKOUT = Path(__file__).resolve().parents[2]

# The installer is for Linux, and some of its imports exist nowhere else.
collect_ignore_glob = [] if sys.platform == "linux" else ["test_*.py"]


class Card:
    def __init__(self, root):
        self.root = root
        self.config = root / "boot/firmware/config.txt"
        self.settings = root / "boot/firmware/ekbox.yaml"
        self.cmdline = root / "boot/firmware/cmdline.txt"
        self.units = root / "etc/systemd/system"
        self.put("boot/firmware/config.txt", "dtparam=audio=on\n\n[cm4]\notg_mode=1\n")
        self.put("etc/hostname", "raspberrypi\n")

    def put(self, path, text):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_text(text)

    def attempt(self, *flags):
        """As `run_script`, but in this process, which saves half a second."""
        from firmware.installer.cli import main

        out = io.StringIO()
        err = io.StringIO()
        with redirect_stdout(out), redirect_stderr(err), patch.object(sys, "path", sys.path[:]):
            try:
                status = main(["--root", str(self.root), *map(str, flags)])
            except SystemExit as ended:
                status = ended.code
        return subprocess.CompletedProcess(flags, status, out.getvalue(), err.getvalue())

    def run_script(self, *flags):
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        return subprocess.run(
            [CHECKOUT / "firmware/install.sh", "--root", self.root, *flags],
            capture_output=True,
            text=True,
            env=os.environ | {"PATH": path},
        )

    def install(self, *flags):
        result = self.attempt(*flags)
        assert result.returncode == 0, result.stderr
        return result.stdout

    def refused(self, *flags):
        """The message, having checked that nothing was changed."""
        before = self.snapshot()
        result = self.attempt(*flags)
        assert result.returncode != 0
        assert "Traceback" not in result.stderr
        assert self.snapshot() == before
        return result.stderr

    def snapshot(self):
        def describe(path):
            if path.is_symlink():
                return str(path.readlink())
            return path.stat().st_mode, path.is_file() and path.read_bytes()

        return {str(path.relative_to(self.root)): describe(path) for path in self.root.rglob("*")}

    def boot_lines(self):
        """The lines of config.txt that every model obeys, in order."""
        lines = []
        applies = True
        for line in self.config.read_bytes().decode("utf-8-sig", "replace").splitlines():
            line = line.strip()
            if line.startswith("["):
                applies = line == "[all]"
            elif applies and line and not line.startswith("#"):
                lines.append(line)
        return lines


@pytest.fixture
def card(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)  # no test here can see the wait for the disk
    return Card(tmp_path / "a card")

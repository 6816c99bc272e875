"""A folder shaped like a new card's boot partition, and the real command to run on it."""

import io
import os
import sys
from functools import cache

import platformdirs
import pytest

from ekbox import cli
from ekbox.sdcard import payload

STOCK = b"console=serial0,115200 console=tty1 root=PARTUUID=0a1b2c3d-02 rootwait resize\n"
IMAGERS_OPTIONS = (
    b" cfg80211.ieee80211_regdom=IN systemd.run=/boot/firstrun.sh"
    b" systemd.run_success_action=reboot systemd.unit=kernel-command-line.target"
)
IMAGERS_SCRIPT = b"""#!/bin/bash
set +e
rm -f /etc/localtime
rm -f /boot/firstrun.sh
sed -i 's| systemd.run.*||g' /boot/cmdline.txt
exit 0
"""
source_as_zip = cache(payload.as_zip)


class Card:
    def __init__(self, boot, wheel_folder, capsys):
        self.boot = boot
        self.wheels = wheel_folder
        self._capsys = capsys
        self.cmdline = boot / "cmdline.txt"
        self.settings = boot / "ekbox.yaml"
        self.bundle = boot / "ekbox/bundle"
        self.script = boot / "firstrun.sh"
        boot.mkdir(parents=True)
        self.cmdline.write_bytes(STOCK)
        (boot / "config.txt").write_bytes(b"dtparam=audio=on\n[cm4]\notg_mode=1\n")
        for name in ("kernel8.img", "initramfs8"):
            (boot / name).touch()

    def add_imagers_script(self):
        self.cmdline.write_bytes(STOCK.rstrip() + IMAGERS_OPTIONS)
        self.script.write_bytes(IMAGERS_SCRIPT)

    def attempt(self, *flags):
        status = cli.main(["card", str(self.boot), "--wheels", str(self.wheels), *flags])
        return status, "".join(self._capsys.readouterr())

    def forget_output(self):
        self._capsys.readouterr()

    def write(self, *flags):
        status, said = self.attempt(*flags)
        assert status == 0, said
        return said

    def refused(self, *flags):
        """Give the message, having checked that nothing was written."""
        before = self.snapshot()
        status, said = self.attempt(*flags)
        assert (status, self.snapshot()) == (2, before)
        return said

    def snapshot(self):
        return {file: file.is_file() and file.read_bytes() for file in self.boot.rglob("*")}


@pytest.fixture(scope="session")
def wheel_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheels")
    for python in payload.PYTHONS:
        (folder / python).mkdir()
        for pin in payload.pinned():
            name, version = pin.replace("-", "_").split("==")
            (folder / python / f"{name}-{version}-py3-none-any.whl").write_text(pin + python)
    return folder


@pytest.fixture
def type_in(monkeypatch, capsys):
    """Makes this a terminal, at which the owner will type these lines."""

    def at_a_terminal(*lines):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        for stream in (sys.stdin, sys.stdout):
            monkeypatch.setattr(stream, "isatty", lambda: True)

    return at_a_terminal


@pytest.fixture
def card(tmp_path, wheel_folder, capsys, monkeypatch):
    # Waiting for the disk, and packing the same source again, would be half of each test's time.
    monkeypatch.setattr(os, "fsync", lambda _: None)
    monkeypatch.setattr(payload, "as_zip", source_as_zip)
    monkeypatch.setattr(platformdirs, "user_data_path", lambda *_, **__: tmp_path / "laptop")
    return Card(tmp_path / "media/a user/bootfs", wheel_folder, capsys)

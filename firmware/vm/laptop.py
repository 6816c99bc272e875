"""What the owner does on a laptop: Raspberry Pi Imager, `ekbox card` and a text editor."""

import os
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

import yaml
from boot_partition import BootPartition
from PIL import Image

CHECKOUT = Path(__file__).resolve().parents[2]
STOCK = Path(__file__).with_name("stock")
_FIRST_START = {"bookworm": "init=/usr/lib/raspberrypi-sys-mods/firstboot", "trixie": "resize"}
WIFI_COUNTRY = "cfg80211.ieee80211_regdom=GB"
_IMAGERS_OPTIONS = (
    f"{WIFI_COUNTRY} systemd.run=/boot/firstrun.sh systemd.run_success_action=reboot "
    "systemd.unit=kernel-command-line.target"
)
_IMAGERS_SCRIPT = """#!/bin/bash
set +e
set-user {user}
rm -f /boot/firstrun.sh
sed -i 's| systemd.run.*||g' /boot/cmdline.txt
exit 0
"""
_WON_BY_ASHA = """
choose Individual
choose Choose names
choose Add a name
type Asha
hold next
choose Add a name
type Bilal
hold next
choose Done
tap next
tap correct 3
wait 62
tap next
tap next
wait 62
tap next
choose Finish game
wait 10
choose New game
"""


def write_stock_files(boot: BootPartition, system: str, user: str | None = None) -> None:
    """Leave the boot partition as Imager does, with its first-run script if a user is set."""
    boot.format()
    options = [(STOCK / "cmdline.txt").read_text().strip(), _FIRST_START[system]]
    if user:
        options.append(_IMAGERS_OPTIONS)
        boot.write("firstrun.sh", _IMAGERS_SCRIPT.format(user=user).encode())
    boot.write("cmdline.txt", f"{' '.join(options)}\n".encode())
    boot.write("config.txt", (STOCK / "config.txt").read_bytes())
    for name in ("kernel8.img", "initramfs8"):
        boot.write(name, b"The emulator is given its own directly.\n")


def run_ekbox_card(boot: BootPartition, wheels: Path, *flags: str, source: Path = CHECKOUT) -> str:
    data = boot.image.parent / "laptop"
    with boot.as_folder() as folder:
        return ekbox("card", folder, "--wheels", wheels, *flags, data=data, source=source)


def damage_a_wheel(boot: BootPartition) -> str:
    """Change one byte of the first wheel on the card, and return its name."""
    name = next(name for name in boot.names() if name.endswith(".whl"))
    content = bytearray(boot.read(name))
    content[len(content) // 2] ^= 1
    boot.write(name, bytes(content))
    return name


def back_up_a_win_for_asha(backup: Path, state: Path) -> None:
    ekbox("play", "-", "--state", state, typed=_WON_BY_ASHA)
    ekbox("backup", backup, "--state", state)


def ekbox(
    *arguments: str | Path, typed: str = "", data: Path | None = None, source: Path = CHECKOUT
) -> str:
    """Run the `ekbox` that is in `source`, and return what it printed.

    `data` is the user's own folder, where `ekbox card` keeps its copies.
    """
    command = [sys.executable, "-B", "-m", "ekbox", *arguments]
    environment = os.environ | ({"XDG_DATA_HOME": str(data)} if data else {})
    return subprocess.check_output(command, cwd=source, env=environment, input=typed, text=True)


def change_settings(boot: BootPartition, changes: dict[str, Any]) -> None:
    settings = yaml.safe_load(boot.read("ekbox.yaml")) or {}
    for key, value in changes.items():
        settings[key] = settings.get(key, {}) | value if isinstance(value, dict) else value
    boot.write("ekbox.yaml", yaml.safe_dump(settings).encode())


def pictures(script: str, folder: Path, *options: str | Path) -> dict[str, Image.Image]:
    """Play a press script here. A line `snap NAME` keeps the box's picture under that name."""
    ekbox("play", "-", *options, typed=re.sub(r"snap (\w+)", rf"snap {folder}/\1.png", script))
    return {name: Image.open(folder / f"{name}.png") for name in re.findall(r"snap (\w+)", script)}

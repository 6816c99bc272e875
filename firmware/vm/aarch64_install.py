"""Installs a card's bundle in a scratch folder, with the hook and the installer that it carries.

Usage: aarch64_install.py BOOT_PARTITION FOLDER EMULATOR...
"""

import importlib
import runpy
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from pathlib import Path
from types import SimpleNamespace

# What a game on mock pins does not load. SDL loads ALSA only when it opens a sound card.
PROBE = """
import os; os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
import ctypes, platform, pygame.mixer, smbus2, spidev, ekbox.hardware.lcd, ekbox.hardware.pi
import ekbox.commands.tv
ctypes.CDLL("libasound.so.2")
print("Python", platform.python_version(), "on", platform.machine(), "has installed the bundle.")
"""


def main(boot: Path, release: Path, emulator: list[str]) -> None:
    def run(program: str | Path, *arguments: str | Path) -> None:
        python = sys.executable if program == "/usr/bin/python3" else program
        subprocess.run([*emulator, python, *arguments], check=True)

    hook = runpy.run_path(str(boot / "ekbox/start.py"))
    bundle = boot / hook["BUNDLE"]
    assert hook["damaged_file"](bundle) is None
    with tempfile.TemporaryDirectory() as source, zipfile.ZipFile(bundle / hook["SOURCE"]) as file:
        file.extractall(source)
        sys.path[:0] = [source, f"{source}/firmware"]
        unpack = importlib.import_module("installer.release").unpack
        unpack(SimpleNamespace(run=run), release, bundle / sysconfig.get_python_version())
    run(release / "bin/python", "-I", "-c", PROBE)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:])

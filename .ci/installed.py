"""Installs ekbox away from the checkout, and uses it as the owner of a laptop would.

It plays a game on each build, makes a backup, imports that, and prepares a folder that is staged
as a Pi's card. It needs only Python and a network, so that it runs on Windows and macOS too.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import venv
import zipfile
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
GAME = CHECKOUT / ".ci/game.txt"
WINNER = "आशा"
TOTALS = {WINNER: 3, "عمران": 1}
# A downloaded ZIP has none of these. An old build folder could supply a file that the wheel lacks.
NOT_IN_A_DOWNLOAD = shutil.ignore_patterns(".*", "build", "*.egg-info", "__pycache__")

LIST_BUILDS = "from ekbox.config.builds import BUILDS; print(*BUILDS)"
LIST_FILES_FOR_A_PI = "from ekbox.sdcard import payload; print(*payload.files())"
LOAD_SOUNDS = """
from ekbox.config.settings import Settings
from ekbox.hardware.buzzer import load_tunes
from ekbox.hardware.speaker import Mixer

faults = Mixer(Settings()).open(load_tunes())
assert not faults, faults
"""


class Laptop:
    """A virtual environment of its own, and a folder to work in."""

    def __init__(self, scratch: Path) -> None:
        venv.create(scratch / "venv", with_pip=True, symlinks=os.name != "nt")
        self._programs = scratch / "venv" / ("Scripts" if os.name == "nt" else "bin")
        # People's folders have such names, which SQLite's URIs and Windows's code pages may spoil.
        self.home = scratch / "Zoë's games #1"
        self.home.mkdir()

    def run(self, program: str, *arguments: str | Path, folder: Path | None = None) -> str:
        """Return what a program of the environment printed, or exit if it fails."""
        finished = subprocess.run(
            [self._programs / program, *arguments],
            cwd=folder or self.home,
            env=os.environ | {"SDL_AUDIODRIVER": "dummy", "XDG_DATA_HOME": str(self.home)},
            input="",
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        if finished.returncode != 0:
            sys.exit(f"{program} {arguments} failed:\n{finished.stdout}{finished.stderr}")
        return finished.stdout


def install(laptop: Laptop, constraints: Path | None) -> None:
    download = shutil.copytree(CHECKOUT, laptop.home / "download", ignore=NOT_IN_A_DOWNLOAD)
    options = ["--constraint", str(constraints.resolve())] if constraints else []
    laptop.run("python", "-m", "pip", "install", *options, download)
    laptop.run("python", "-c", LOAD_SOUNDS)
    print("ekbox is installed, with its sounds.")


def play_on_each_build(laptop: Laptop) -> None:
    builds = laptop.run("python", "-c", LIST_BUILDS).split()
    for build in builds:
        (laptop.home / "ekbox.yaml").write_text(f"build: {build}\n")
        shown = laptop.run("ekbox", "play", GAME, "--config=ekbox.yaml", f"--state={build}")
        end = json.loads(shown.splitlines()[-1])
        assert (end["totals"], end["winners"]) == (TOTALS, [WINNER]), (build, end)
        assert (end["panel"], end["faults"]) == ("lit", []), (build, end)
        assert WINNER in end["text"], (build, end)
    print(f"It played a game on each build: {', '.join(builds)}.")


def back_up_and_import(laptop: Laptop) -> None:
    laptop.run("ekbox", "backup", "games.ekbox", "--state=case")
    laptop.run("ekbox", "import", "games.ekbox", "--state=imported")
    played = laptop.run("ekbox", "games", "--state=case")
    assert WINNER in played, played
    assert laptop.run("ekbox", "games", "--state=imported") == played
    print("It made a backup, and imported it into an empty store.")


def prepare_card(laptop: Laptop) -> None:
    card = shutil.copytree(CHECKOUT / "firmware/vm/stock", laptop.home / "bootfs")
    for name in ("kernel8.img", "initramfs8"):
        (card / name).touch()
    laptop.run("ekbox", "card", card, "--build=pirate-audio", f"--names={WINNER}")

    assert WINNER in (card / "ekbox.yaml").read_text(encoding="utf-8")
    assert b"\ndtoverlay=hifiberry-dac\n" in (card / "config.txt").read_bytes()
    assert b" systemd.run=" in (card / "cmdline.txt").read_bytes()
    assert b"\r" not in (card / "ekbox/start.py").read_bytes(), "a Pi could not run this hook"
    # Started in the checkout, Python imports the checkout's ekbox and not the installed one.
    expected = laptop.run("python", "-B", "-c", LIST_FILES_FOR_A_PI, folder=CHECKOUT).split()
    with zipfile.ZipFile(card / "ekbox/bundle/source.zip") as source:
        differences = set(source.namelist()) ^ set(expected)
    assert not differences, f"The card and the checkout differ in {differences}"
    print("It prepared a card, with every file that the checkout would put there.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--constraint", type=Path, help="a file of versions for pip to keep to")
    constraints = parser.parse_args().constraint
    with tempfile.TemporaryDirectory() as scratch:
        laptop = Laptop(Path(scratch))
        install(laptop, constraints)
        play_on_each_build(laptop)
        back_up_and_import(laptop)
        prepare_card(laptop)


if __name__ == "__main__":
    main()

"""Checks that .ci/game.txt was played and drawn under emulation as it was on this machine.

Usage: aarch64_compare.py FOLDER_FROM_HERE FOLDER_FROM_EMULATION
"""

import json
import sys
from pathlib import Path

from PIL import Image, ImageChops

# The two processors round differently, which can shift a soft edge on the TV by a few levels.
# A wrong letter would change hundreds of pixels by far more.
ROUNDING = 32
STRAY_SHARE = 0.0001


def main(expected: Path, found: Path) -> None:
    shown = (found / "shown.json").read_text()
    assert shown == (expected / "shown.json").read_text(), shown
    end = json.loads(shown.splitlines()[-1])
    assert (end["totals"], end["winners"]) == ({"आशा": 3, "عمران": 1}, ["आशा"]), end
    for name in ("oled-ready.png", "oled-winner.png", "tv-running.png", "tv-winner.png"):
        here, there = (Image.open(folder / name).convert("RGB") for folder in (expected, found))
        assert there.getbbox(), f"{name} is blank"
        strays = sum(ImageChops.difference(here, there).convert("L").histogram()[ROUNDING:])
        assert strays < STRAY_SHARE * here.width * here.height, f"{name}: {strays} pixels differ"
    print("It played a game, and drew the OLED and the TV as this machine does.")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))

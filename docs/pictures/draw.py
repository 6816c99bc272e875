"""Draws the manual's pictures by playing the box: `make screens`."""

import sys
import tempfile
from collections.abc import Iterator
from datetime import datetime
from io import BytesIO
from math import ceil
from pathlib import Path
from unittest import mock

from PIL import Image, ImageDraw, ImageFont, ImageOps

from ekbox.scoreboard.picture import picture, result_png
from ekbox.scoreboard.scene import LivePicture
from ekbox.sim import artwork, script
from ekbox.sim.virtual import VirtualBox
from ekbox.store import record
from ekbox.terms import Button

HERE = Path(__file__).parent
ZOOM = 3
MARGIN = 6
DAY = datetime(2026, 11, 8, 20)
SHEET_COLUMNS = 6
SHEET_CELL = (140, 88)
# The screens that the manual shows by themselves. The others are only on the sheet.
SHOWN_ALONE = (
    *(
        "who",
        "spell",
        "team_list",
        "ready",
        "running",
        "review",
        "undo",
        "round_end",
        "winner",
        "award",
    ),
    *("more", "players_menu", "player", "selftest", "selftest-button", "selftest-report"),
)
SCOREBOARD_SIZE = (1280, 720)
EXPORT_SIZE = (540, 960)
CHASE_SIZE = (800, 450)
SIX_NAMES = "Asha, Imran, Zoë, Kabir, दादी, Meera"
FRAME_SECONDS = 0.08
CHASE_FRAMES = 135
CHASE_PRESSES = (10, 27, 44, 60, 84)


def _stops(
    file: str, command: str, names: str, more_config: str = ""
) -> Iterator[tuple[str, VirtualBox]]:
    """Play a script, and stop at each line with the command, which names a picture."""
    with (
        tempfile.TemporaryDirectory() as scratch,
        mock.patch.object(record, "datetime") as calendar,
    ):
        calendar.now.return_value = DAY  # or "Past games" would differ from day to day
        config = Path(scratch) / "ekbox.yaml"
        config.write_text(f"names: [{names}]\n{more_config}", encoding="utf-8")
        with VirtualBox(config=config) as box:
            for line in (HERE / file).read_text(encoding="utf-8").splitlines():
                if line.startswith(f"{command} "):
                    yield line.split()[1], box
                else:
                    list(script.play(box, [line]))


def frames(more_config: str = "") -> Iterator[tuple[str, Image.Image]]:
    for name, box in _stops("tour.txt", "snap", "Asha, Imran, Zoë, Kabir", more_config):
        yield name, box.rig.panel.image()


def square_screen() -> Image.Image:
    """A turn on the Pirate Audio's LCD."""
    frame = next(frame for name, frame in frames("build: pirate-audio") if name == "running.png")
    return ImageOps.expand(frame, MARGIN)


def scoreboards() -> Iterator[tuple[str, Image.Image]]:
    for name, box in _stops("evening.txt", "tv", SIX_NAMES):
        yield name, picture(box.scoreboard(), SCOREBOARD_SIZE)
        if name == "scoreboard-winner.png":
            data = result_png(box.daemon.controller.state.game, "Game 12", EXPORT_SIZE)
            yield "scoreboard-export.png", Image.open(BytesIO(data))


def chase() -> Iterator[Image.Image]:
    """The frames of a game's last seconds."""
    screen = LivePicture()
    frame = Image.new("RGB", CHASE_SIZE)
    for _, box in _stops("chase.txt", "film", SIX_NAMES):
        for index in range(CHASE_FRAMES):
            box.set_button(Button.CORRECT, down=index in CHASE_PRESSES)
            box.wait(FRAME_SECONDS)
            screen.show(box.scoreboard(), now := box.clock.now())
            for area, patch in screen.patches(CHASE_SIZE, now):
                frame.paste(patch, area)
            yield frame.copy()


def save_animation(frames: list[Image.Image], file: Path) -> None:
    """With one palette for all frames, each stores only what has changed."""
    sample = Image.new("RGB", (CHASE_SIZE[0], CHASE_SIZE[1] * len(frames[::10])))
    for index, frame in enumerate(frames[::10]):
        sample.paste(frame, (0, index * CHASE_SIZE[1]))
    palette = sample.quantize(63, Image.Quantize.FASTOCTREE)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in frames)
    first.save(file, save_all=True, append_images=rest, duration=1000 * FRAME_SECONDS, loop=0)


def enlarged(frame: Image.Image) -> Image.Image:
    large = frame.resize((frame.width * ZOOM, frame.height * ZOOM), Image.Resampling.NEAREST)
    return ImageOps.expand(large, MARGIN)


def sheet(screens: dict[str, Image.Image]) -> Image.Image:
    width, height = SHEET_CELL
    image = Image.new("L", (width * SHEET_COLUMNS, height * ceil(len(screens) / SHEET_COLUMNS)), 64)
    for place, (name, frame) in enumerate(screens.items()):
        row, column = divmod(place, SHEET_COLUMNS)
        x, y = column * width + MARGIN, row * height + MARGIN
        ImageDraw.Draw(image).text((x, y), Path(name).stem, 255, ImageFont.load_default_imagefont())
        image.paste(frame, (x, y + 2 * MARGIN))
    return image.resize((2 * image.width, 2 * image.height), Image.Resampling.NEAREST)


def oled_pictures() -> Iterator[tuple[str, Image.Image]]:
    screens = dict(frames())
    yield "screens.png", sheet(screens)
    for name in SHOWN_ALONE:
        yield f"{name}.png", enlarged(screens[f"{name}.png"])
    window = artwork.body(frozenset({Button.CORRECT})).copy()
    window.paste(artwork.glass(screens["running.png"], 1.0), artwork.GLASS[:2])
    yield "window.png", window


def draw_all(folder: Path) -> None:
    square_screen().save(folder / "running-square.png")
    for name, image in (*oled_pictures(), *scoreboards()):
        image.save(folder / name, optimize=True)
    save_animation(list(chase()), folder / "chase.gif")


if __name__ == "__main__":
    draw_all(Path(sys.argv[1]) if len(sys.argv) > 1 else HERE)

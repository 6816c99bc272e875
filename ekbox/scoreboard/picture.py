"""The scoreboard or a game's result as a still picture, and the sizes that each may have."""

import re
from io import BytesIO

from PIL import Image

from ekbox.game.game import Game
from ekbox.geometry import Area
from ekbox.scoreboard.derive import final_scoreboard
from ekbox.scoreboard.value import Light, Scoreboard

DEFAULT_SIZE = (1920, 1080)
PHONE_SIZE = (1080, 1920)
SMALLEST = (1024, 768)
LARGEST = (4096, 2160)
SMALLEST_WIDE = (1280, 720)


def _width_and_height(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"([0-9]{1,9})[xX×]([0-9]{1,9})", text)):
        raise ValueError(f"'{text}' is not a size such as 1920x1080")
    return int(match[1]), int(match[2])


def parse_size(text: str) -> tuple[int, int]:
    width, height = _width_and_height(text)
    is_enough = any(width >= least[0] and height >= least[1] for least in (SMALLEST, SMALLEST_WIDE))
    if not is_enough or width > LARGEST[0] or height > LARGEST[1]:
        raise ValueError(f"{text} is out of range: use 1024x768 or 1280x720, up to 4096x2160")
    return width, height


def parse_result_size(text: str) -> tuple[int, int]:
    """A result's picture may have any shape from a tall phone's to a wide screen's."""
    size = _width_and_height(text)
    short, long = sorted(size)
    if short < 480 or long > 4096 or long > 2.5 * short:
        limits = "use 480 to 4096 for each side, with neither over 2.5 times the other"
        raise ValueError(f"{text} is out of range: {limits}")
    return size


def picture(board: Scoreboard, size: tuple[int, int] = DEFAULT_SIZE) -> Image.Image:
    # The renderer is slow to import, and most users of this module never draw a picture.
    from ekbox.scoreboard.marks import painted
    from ekbox.scoreboard.scene import scene

    return painted(scene(board, size), Area(0, 0, *size), is_dim=board.light is Light.DIM)


def result_png(game: Game, caption: str, size: tuple[int, int] = PHONE_SIZE) -> bytes:
    from ekbox.scoreboard.marks import painted
    from ekbox.scoreboard.poster import poster

    data = BytesIO()
    painted(poster(final_scoreboard(game, caption), size), Area(0, 0, *size)).save(data, "PNG")
    return data.getvalue()

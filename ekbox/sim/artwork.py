"""The picture of the box in the window, drawn with Pillow."""

from functools import cache, lru_cache
from math import floor
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageEnhance, ImageFilter, ImageFont, ImageOps

from ekbox.scoreboard.palette import Colour
from ekbox.terms import Button

SIZE = (800, 660)
NOTES_HEIGHT = 170
SCALE = 5
GLASS = (60, 62, 740, 422)
PIXELS_AT = (20, 20)  # within the glass
RADIUS = 54
SMOOTH = 2  # the body is drawn this much larger and then reduced, to soften its edges

TABLE = (22, 20, 26)
CASE = (50, 47, 60)
CASE_EDGE = (78, 74, 92)
LETTERING = (240, 236, 228)
FAINT = (160, 155, 175)
GLASS_BLACK = (4, 6, 10)
GLOW = (190, 232, 255)


class Cap(NamedTuple):
    centre: tuple[int, int]
    colour: Colour
    keys: str


CAPS = {
    Button.CORRECT: Cap((160, 506), (52, 190, 104), "1 or C"),
    Button.PASS: Cap((320, 506), (246, 200, 56), "2 or P"),
    Button.MISREAD: Cap((480, 506), (228, 70, 66), "3 or M"),
    Button.NEXT: Cap((640, 506), (62, 136, 240), "4, N or Space"),
}


def button_at(x: int, y: int) -> Button | None:
    for button, cap in CAPS.items():
        if (x - cap.centre[0]) ** 2 + (y - cap.centre[1]) ** 2 <= (RADIUS + 10) ** 2:
            return button
    return None


def pixel_at(x: int, y: int, panel: Image.Image) -> tuple[int, int] | None:
    """The pixel of the panel's picture that is drawn at this point of the box, if any."""
    left, top, right, bottom = GLASS
    if panel.mode == "RGB":  # the LCD is as tall as the glass, and in its middle
        scale = (bottom - top) / panel.height
        left += round(right - left - panel.width * scale) // 2
    else:
        scale = SCALE
        left += PIXELS_AT[0]
        top += PIXELS_AT[1]
    column, row = floor((x - left) / scale), floor((y - top) / scale)
    return (column, row) if 0 <= column < panel.width and 0 <= row < panel.height else None


def box(pixels: Image.Image, brightness: float, down: frozenset[Button]) -> Image.Image:
    picture = body(down).copy()
    picture.paste(glass(pixels, brightness), GLASS[:2])
    return picture


@cache
def notes(lines: tuple[str, ...]) -> Image.Image:
    """A few words to go under the box."""
    image = Image.new("RGB", (SIZE[0], NOTES_HEIGHT), TABLE)
    centre = (image.width // 2, image.height // 2)
    font = ImageFont.load_default(34)
    ImageDraw.Draw(image).text(centre, "\n".join(lines), FAINT, font, "mm", 14, "center")
    return image


@lru_cache(1)
def banner(line: str, width: int) -> Image.Image:
    """A line on a light strip, in the largest letters that fit."""
    length = ImageFont.load_default(100).getlength(line)
    size = max(1, min(width // 45, int(95 * width / length)))
    image = Image.new("RGB", (width, 2 * size), LETTERING)
    ImageDraw.Draw(image).text((width // 2, size), line, TABLE, ImageFont.load_default(size), "mm")
    return image


@cache
def body(down: frozenset[Button]) -> Image.Image:
    image = _case().copy()
    for button, cap in CAPS.items():
        picture = _cap(cap.colour, is_down=button in down)
        image.paste(
            picture, (cap.centre[0] - picture.width // 2, cap.centre[1] - picture.height // 2)
        )
    return image


def glass(pixels: Image.Image, brightness: float) -> Image.Image:
    """The lit panel, with the gaps between its pixels and their glow."""
    size = (GLASS[2] - GLASS[0], GLASS[3] - GLASS[1])
    if pixels.mode == "RGB":  # the LCD, whose pixels are too fine to see
        lit = ImageEnhance.Brightness(pixels).enhance(brightness)
        return ImageOps.pad(lit, size, color=GLASS_BLACK)
    small = Image.new("L", (size[0] // SCALE, size[1] // SCALE))
    small.paste(round(255 * brightness), (PIXELS_AT[0] // SCALE, PIXELS_AT[1] // SCALE), pixels)
    dots = ImageChops.multiply(small.resize(size, Image.Resampling.NEAREST), _grid(size))
    halo = small.filter(ImageFilter.GaussianBlur(1.3)).point(lambda level: level * 0.3)
    light = ImageChops.screen(dots, halo.resize(size, Image.Resampling.BILINEAR))
    return Image.composite(Image.new("RGB", size, GLOW), Image.new("RGB", size, GLASS_BLACK), light)


def _shade(colour: Colour, light: float) -> Colour:
    red, green, blue = (min(255, round(channel * light)) for channel in colour)
    return red, green, blue


@cache
def _grid(size: tuple[int, int]) -> Image.Image:
    grid = Image.new("L", size, 255)
    for x in range(SCALE - 1, size[0], SCALE):
        grid.paste(140, (x, 0, x + 1, size[1]))
    for y in range(SCALE - 1, size[1], SCALE):
        grid.paste(140, (0, y, size[0], y + 1))
    return grid


@cache
def _case() -> Image.Image:
    image = Image.new("RGB", (SIZE[0] * SMOOTH, SIZE[1] * SMOOTH), TABLE)
    draw = ImageDraw.Draw(image)

    def slab(box: tuple[int, int, int, int], radius: int, colour: Colour) -> None:
        draw.rounded_rectangle([edge * SMOOTH for edge in box], radius * SMOOTH, colour)

    def write(text: str, x: int, y: int, size: int, colour: Colour) -> None:
        font = ImageFont.load_default(size * SMOOTH)
        draw.text((x * SMOOTH, y * SMOOTH), text, colour, font, anchor="mm")

    slab((14, 18, 786, 650), 36, _shade(CASE, 0.6))
    slab((14, 10, 786, 640), 36, CASE_EDGE)
    slab((16, 13, 784, 640), 35, CASE)
    slab((GLASS[0] - 8, GLASS[1] - 8, GLASS[2] + 8, GLASS[3] + 8), 12, _shade(CASE, 0.35))
    write("e k b o x", 400, 34, 20, FAINT)
    for button, cap in CAPS.items():
        write(button.name, cap.centre[0], 587, 27, LETTERING)
        write(cap.keys, cap.centre[0], 618, 21, FAINT)
    return image.reduce(SMOOTH)


@cache
def _cap(colour: Colour, *, is_down: bool) -> Image.Image:
    half = RADIUS + 12
    times = 4
    image = Image.new("RGB", (2 * half * times, 2 * half * times), CASE)
    draw = ImageDraw.Draw(image)
    top = 2 if is_down else -4
    for radius, y, fill in (
        (RADIUS + 9, 0, _shade(CASE, 0.4)),
        (RADIUS, 3, _shade(colour, 0.45)),
        (RADIUS, top, _shade(colour, 1.3 if is_down else 1.1)),
        (RADIUS - 5, top + 1, _shade(colour, 1.15 if is_down else 0.92)),
    ):
        box = (half - radius, half + y - radius, half + radius, half + y + radius)
        draw.ellipse([edge * times for edge in box], fill)
    return image.reduce(times)

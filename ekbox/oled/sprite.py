"""A piece of drawn text, as both the pixel fonts and the shaped ones give it."""

from dataclasses import dataclass

from PIL import Image


@dataclass(frozen=True)
class Sprite:
    """A one-bit picture of a letter or a line, cropped to its ink."""

    image: Image.Image
    ascent: int  # how many of its rows are above the baseline

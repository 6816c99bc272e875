"""The picture of the box agrees with the panel, and with where a click lands."""

from itertools import groupby

import pytest
from PIL import Image, ImageChops

from ekbox.sim import artwork
from ekbox.terms import Button

UP = frozenset()
CENTRES = {button: (160 * place, 506) for place, button in enumerate(Button, 1)}


def ink(image, background):
    return ImageChops.difference(image, Image.new("RGB", image.size, background)).getbbox()


@pytest.mark.parametrize("button", Button)
def test_a_click_counts_within_64_pixels_of_a_cap_s_middle(button):
    x, y = CENTRES[button]
    for across, down in ((1, 0), (-1, 0), (0, 1), (0, -1), (0.6, 0.8)):
        hits = [
            artwork.button_at(x + int(across * far), y + int(down * far)) for far in (0, 64, 65)
        ]
        assert hits == [button, button, None]


@pytest.mark.parametrize("button", Button)
def test_a_cap_is_drawn_there_and_sinks_and_lights_up_alone(button):
    (x, y) = CENTRES[button]
    up = artwork.body(UP)
    down = artwork.body(frozenset({button}))
    assert ImageChops.difference(up, down).getbbox() == (x - 54, y - 58, x + 55, y + 57)
    assert ink(up.crop((x - 70, y - 70, x + 70, y + 66)), artwork.CASE) == (7, 7, 134, 134)
    for image, light in ((up, 0.92), (down, 1.15)):
        colour = [min(255, light * channel) for channel in artwork.CAPS[button].colour]
        assert image.getpixel((x, y)) == pytest.approx(colour, abs=0.5)
    for top, bottom in ((572, 602), (604, 634)):  # its name and its keys
        left, _, right, _ = ink(up.crop((x - 78, top, x + 78, bottom)), artwork.CASE)
        assert abs(left + right - 156) <= 3


def test_the_caps_are_green_yellow_red_and_blue():
    hues = [
        Image.new("RGB", (1, 1), cap.colour).convert("HSV").getpixel((0, 0))[0] * 360 / 255
        for cap in artwork.CAPS.values()
    ]
    assert hues == pytest.approx([140, 45, 0, 215], abs=5)


def test_the_case_is_the_same_to_the_left_and_the_right():
    body = artwork.body(UP)
    for top, bottom in ((0, 20), (48, 436), (634, 660)):
        band = body.crop((0, top, body.width, bottom))
        lopsided = ImageChops.difference(band, band.transpose(Image.Transpose.FLIP_LEFT_RIGHT))
        assert lopsided.convert("L").getextrema()[1] <= 28  # half of the strongest edge


@pytest.mark.parametrize("place", [(0, 0), (127, 63)])
def test_a_pixel_is_a_bright_square_with_a_gap_and_the_panel_is_centred_in_the_glass(place):
    pixels = Image.new("1", (128, 64))
    pixels.putpixel(place, 1)
    picture = artwork.box(pixels, 1.0, UP)
    x = 80 + 5 * place[0]
    y = 82 + 5 * place[1]
    glass = picture.crop((60, 62, 740, 422))
    bright = glass.getchannel("B").point(lambda level: level > 250).getbbox()
    assert bright == (x - 60, y - 62, x - 56, y - 58)
    assert picture.getpixel((x, y)) == artwork.GLOW
    assert picture.getpixel((x + 4, y)) > picture.getpixel((x - 1, y)) > artwork.GLASS_BLACK
    assert ink(picture.crop((59, 61, 741, 423)), picture.getpixel((59, 61))) == (1, 1, 681, 361)
    assert artwork.box(pixels, 0.5, UP).getpixel((x, y))[2] == pytest.approx(135, abs=6)


@pytest.mark.parametrize("line", ["HH", "H" * 200])
def test_a_banner_is_centred_and_fits_its_width(line):
    banner = artwork.banner(line, 1800)
    left, top, right, bottom = ink(banner, artwork.LETTERING)
    assert left > 0 and abs(left + right - 1800) <= 2 and abs(top + bottom - banner.height) <= 6
    assert banner.height == 80 if line == "HH" else right - left > 1500


def test_the_notes_are_centred_under_the_box():
    left, top, right, bottom = ink(notes := artwork.notes(("HH", "HHHH")), artwork.TABLE)
    assert notes.width == 800 and abs(left + right - 800) <= 2 and abs(top + bottom - 170) <= 6


def test_the_case_has_a_light_edge_above_a_shadow_below_and_a_dark_rim_round_the_glass():
    body = artwork.body(UP)
    assert ink(body, artwork.TABLE) == (14, 10, 787, 651)
    assert ink(body.crop((30, 48, 770, 436)), artwork.CASE) == (22, 6, 719, 383)
    rim, shadow, face, edge = (body.getpixel((400, y)) for y in (58, 645, 440, 11))
    assert rim < artwork.TABLE < shadow < face == artwork.CASE < edge


def test_the_case_has_round_corners():
    body = artwork.body(UP)
    assert [body.getpixel((14 + step, 10 + step)) for step in (8, 16)] == [
        artwork.TABLE,
        artwork.CASE,
    ]


@pytest.mark.parametrize("is_down", [False, True])
def test_a_cap_is_lit_from_above_and_stands_in_a_dark_well(is_down):
    body = artwork.body(frozenset(Button) if is_down else UP)
    (x, y) = CENTRES[Button.CORRECT]
    column = [body.getpixel((x, each))[1] for each in range(y - 66, y + 66)]
    bands = [level for level, run in groupby(column) if len(list(run)) > 1]
    case, well, rim, face, *_ = bands
    side = [] if is_down else [bands[-3]]
    assert bands == [case, well, rim, face, rim, *side, well, case]
    assert well < case < face < rim and all(case < level < face / 2 for level in side)


def test_a_lit_panel_shows_an_even_grid_between_its_pixels():
    glass = artwork.glass(Image.new("1", (128, 64), 1), 1.0).getchannel("B")
    for line in ((100, 100, 115, 101), (100, 100, 101, 115)):
        assert [level > 250 for level in glass.crop(line).tobytes()] == ([True] * 4 + [False]) * 3

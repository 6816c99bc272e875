"""The pictures of the README and the assembly guide."""

from collections.abc import Callable
from dataclasses import replace
from math import cos, sin
from pathlib import Path

import numpy as np
from build123d import Location
from manifold3d import Manifold, OpType
from PIL import Image, ImageDraw, ImageFont

from hardware.case import layout as at
from hardware.case import printed, stand_ins
from hardware.case.dimensions import Case, Oled, Printer
from hardware.case.printed import placed
from hardware.case.shapes import ON_LID, ON_PANEL
from hardware.case.stand_ins import Piece
from hardware.pictures.render import Label, Point3, Scene, render
from hardware.style import font_file

FOLDER = Path(__file__).parent
BASE, FACE, CORE = "#f0951c", "#232858", "#f3ead4"
PANEL_NORMAL = (0, -sin(at.TILT), cos(at.TILT))


def _moved(pieces: list[Piece], way: Point3 = (0, 0, 1), by: float = 1) -> list[Piece]:
    return [replace(piece, solid=piece.solid.translate(np.array(way) * by)) for piece in pieces]


def _placed(pieces: list[Piece], place: Location) -> list[Piece]:
    return [replace(piece, solid=placed(piece.solid, place)) for piece in pieces]


def _middle(pieces: list[Piece], z: float = 1) -> Point3:
    """A point for a label: over the middle of the first piece, at this fraction of its height."""
    left, front, bottom, right, back, top = pieces[0].solid.bounding_box()
    return (left + right) / 2, (front + back) / 2, bottom + (top - bottom) * z


def _plate(name: str) -> list[Piece]:
    """With the filament changed where the engraving ends."""
    place = ON_LID if name == "lid" else ON_PANEL
    level = placed(printed.in_box()[name], place.inverse())
    face, core = level.split_by_plane((0, 0, 1), 0.01 - Printer.engraving)
    return _placed([Piece(core, CORE), Piece(face, FACE)], place)


def _print(*names: str) -> list[Piece]:
    return [Piece(printed.in_box()[name], BASE) for name in names]


def _bought(*names: str) -> list[Piece]:
    return [piece for name in names for piece in stand_ins.bought()[name]]


def _screws(name: str, out: float = 0) -> list[Piece]:
    screws = stand_ins.screws()[name]
    screw = stand_ins.screw_solid(screws.size).translate((0, 0, out))
    return [Piece(placed(screw, place), stand_ins.STEEL) for place in screws.places]


def _lit_pixels() -> Manifold:
    """An illustration of a turn, drawn here so that the pictures do not depend on the daemon."""
    frame = Image.new("1", (128, 64))
    draw = ImageDraw.Draw(frame)
    for words, size, place, anchor in (
        ("42", 60, (0, 43), "ls"),
        ("P2", 21, (126, 17), "rs"),
        ("+5", 29, (126, 43), "rs"),
    ):
        draw.text(place, words, 1, ImageFont.truetype(font_file("Bold"), size), anchor)
    draw.rectangle((0, 52, 127, 61), outline=1)
    draw.rectangle((2, 54, 88, 59), fill=1)
    pitch = Oled.lit[0] / frame.width
    dot = Manifold.cube((pitch * 0.9, pitch * 0.9, 0.05))
    x, y = at.WINDOW
    dots = [
        dot.translate((x + (column - 64) * pitch, y + (31 - row) * pitch, -at.GLASS_DEPTH))
        for row, column in np.argwhere(np.array(frame))
    ]
    return placed(Manifold.batch_boolean(dots, OpType.Add), ON_PANEL)


def _closed_box() -> list[Piece]:
    return [
        *_print("base"),
        *_plate("lid"),
        *_plate("panel"),
        *_bought(*(name for name in stand_ins.bought() if name != "power plug")),
        *_screws("lid"),
        *_screws("panel"),
    ]


def assembled() -> Scene:
    return Scene(
        _closed_box(), 22, 37, glow=_lit_pixels(), size=(1280, 900), fill=0.86, samples=100
    )


def back() -> Scene:
    labels = [
        Label("Power, in its bay", (at.POWER_X, Case.depth - 9, at.PLUG_Z + 3), (70, 190)),
        Label("microSD card", (Case.width / 2 - 1, at.CARD_Y, at.PI_TOP), (-90, 130)),
        Label("Speaker grille", (at.SPEAKER[0], Case.depth, 18), (130, 120)),
    ]
    return Scene(_closed_box() + _bought("power plug"), 140, 14, labels, fill=0.8)


def exploded() -> Scene:
    buttons = _moved(_bought(*at.BUTTONS), (0, -55, 112))
    lid = _moved(_plate("lid") + _screws("lid", 16), (0, -55, 52))
    panel = _moved(_plate("panel") + _screws("panel", 16), (0, 10, 135))
    oled = _moved(_bought("OLED"), (0, 25, 80))
    piezo = _moved(_bought("piezo"), (0, 25, 80))
    clamps = _moved(_print("left clamp", "right clamp", "piezo strap"), (0, 35, 55))
    inside = _bought("Pi", "driver", "amplifier", "speaker") + _print("speaker strap")
    feet = _moved(_bought("feet"), by=-10)
    labels = [
        Label("Panel", _middle(_moved(panel, (-60, -20, 0)), 0.25), (-170, -70)),
        Label("OLED", _middle(oled, 0.6), (-250, 10)),
        Label("Piezo", _middle(piezo, 0.7), (140, -20)),
        Label("Clamps", _middle(clamps[2:], 0.6), (130, 70)),
        Label("Buttons", _middle(buttons), (-100, -80)),
        Label("Lid", (-82, -25, Case.lid_height + 52), (-60, 80)),
        Label("Base", (Case.width / 2, 40, 25), (130, 70)),
        Label("Feet", _middle(feet, 0.5), (-90, 40)),
    ]
    pieces = [*_print("base"), *inside, *feet, *lid, *buttons, *panel, *oled, *piezo, *clamps]
    return Scene(pieces, 38, 27, labels, size=(1100, 1200), fill=0.92)


def prints() -> Scene:
    places = {
        "base": ((-100, 40), (-130, 0)),
        "panel": ((95, 85), (90, -110)),
        "lid": ((95, -5), (170, 70)),
        "fit-test": ((-135, -100), (0, 55)),
        "oled-clamp": ((-35, -95), (-20, 100)),
        "piezo-strap": ((35, -95), (0, 100)),
        "speaker-strap": ((95, -100), (90, 100)),
    }
    pieces, labels = [], []
    for name, ((x, y), offset) in places.items():
        colour = CORE if name in ("lid", "panel") else BASE
        pieces.append(Piece(printed.on_bed(name).translate((x, y, 0)), colour))
        target = {
            "base": (x - 50, y - 20, 3),
            "panel": (x + 60, y, 3),
            "lid": (x, y - 25, 3),
            "fit-test": (x - 25, y - 41, 3),
        }
        labels.append(Label(name, target.get(name, (x, y, 3)), offset))
    pieces.append(Piece(printed.on_bed("oled-clamp").translate((-15, -95, 0)), BASE))
    return Scene(pieces, 0, 58, labels, fill=0.8, table=0.3)


def step_panel() -> Scene:
    face_down = Location((0, 0, 0), (0, 180, 0)) * ON_PANEL.inverse()

    def lifted(pieces: list[Piece], by: float) -> list[Piece]:
        return _placed(_moved(pieces, PANEL_NORMAL, -by), face_down)

    oled, piezo = lifted(_bought("OLED"), 16), lifted(_bought("piezo"), 14)
    clamps = lifted(_print("left clamp", "right clamp"), 30)
    strap = lifted(_print("piezo strap"), 36)
    screws = lifted(_screws("OLED", 14), 30) + lifted(_screws("piezo", 14), 36)
    labels = [
        Label("OLED: glass down,\nheader at the top edge", _middle(oled[4:]), (40, -130)),
        Label(
            "Clamp: fingers over\nthe board's corners",
            _middle(_moved(clamps, (0, 8, 0))),
            (210, -40),
        ),
        Label("Piezo: hole down", _middle(piezo), (-90, 210)),
        Label("Strap: between the pins", _middle(strap), (-40, -170)),
        Label("This edge meets the lid", (20, 0, 3), (90, 80)),
    ]
    pieces = [*lifted(_plate("panel"), 0), *oled, *piezo, *clamps, *strap, *screws]
    return Scene(pieces, 14, 40, labels, table=0.3)


def step_lid() -> Scene:
    pieces, labels = _plate("lid"), []
    for (name, colour), by in zip(
        zip(at.BUTTONS, ("Green", "Yellow", "Red", "Blue"), strict=True), (0, 0, 0, 60), strict=True
    ):
        button = _moved(_bought(name), by=by)
        pieces += button
        labels.append(Label(colour, _middle(button), (-130, -30) if by else (30, 150)))
    return Scene(pieces, -24, 46, labels, fill=0.8)


def step_base() -> Scene:
    pi, driver = _bought("Pi"), _bought("driver")
    labels = [
        Label("Pi: sockets to the back,\ncard slot to the window", _middle(pi), (20, 190)),
        Label("Pin 1", (*stand_ins.header_position(1), at.PI_TOP + 8.5), (140, 30)),
        Label("Buzzer driver", _middle(driver), (30, 170)),
    ]
    pieces = [*_print("base"), *_bought("feet"), *pi, *driver]
    return Scene(pieces + _screws("Pi", 14) + _screws("driver", 14), -8, 62, labels, fill=0.88)


def step_speaker() -> Scene:
    speaker, strap = _moved(_bought("speaker"), by=20), _moved(_print("speaker strap"), by=36)
    amplifier = _moved(_bought("amplifier"), by=12)
    labels = [
        Label("Speaker: cone to the grille", _middle(speaker, 0.5), (30, 300)),
        Label("Strap", _middle(strap), (-190, -70)),
        Label("Amplifier", _middle(amplifier), (190, -90)),
    ]
    pieces = [*_print("base"), *_bought("feet", "Pi", "driver"), *speaker, *strap, *amplifier]
    screws = _screws("speaker", 50) + _screws("amplifier", 28)
    return Scene(pieces + screws, -6, 55, labels, fill=0.88)


SCENES: dict[str, Callable[[], Scene]] = {
    "assembled.png": assembled,
    "exploded.jpg": exploded,
    "back.jpg": back,
    "prints.jpg": prints,
    "step-panel.jpg": step_panel,
    "step-lid.jpg": step_lid,
    "step-base.jpg": step_base,
    "step-speaker.jpg": step_speaker,
}


def write() -> None:
    for name, scene in SCENES.items():
        render(scene()).save(FOLDER / name, quality=85, optimize=True)

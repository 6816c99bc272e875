"""The tilted panel with the OLED and the piezo, in its own coordinates. Its face is at z = 0."""

from math import cos, pi, radians, sin, tan

import build123d as cad
from build123d import Part

from hardware.case import layout as at
from hardware.case.dimensions import Case, Jumper, Oled, Piezo, Printer
from hardware.case.shapes import (
    ON_PANEL,
    block,
    common,
    countersink,
    cut,
    footprint,
    fuse,
    lettering,
    prism_x,
    prism_z,
    rod,
    shifted,
    turned,
)

PINCH = 0.2  # a clamp's boss is this much lower than what it holds, so that it grips
SLACK = 2 * Printer.pocket_clearance
OLED_BOSS_DEPTH = at.OLED_DEPTH + Oled.board[2] - PINCH
PIEZO_BOSS_DEPTH = Case.bezel + Piezo.height - PINCH


def _window() -> Part:
    """Flared at 45 degrees, so that the bezel hides nothing from a host who sits low."""
    width, height = (side + 2 * Case.window_margin for side in Oled.lit)
    throat = cad.RectangleRounded(width, height, 1)
    flare = cad.extrude(throat, Case.bezel, taper=-45)
    return shifted(flare, *at.WINDOW, -Case.bezel)


def oled_mount() -> tuple[list[Part], list[Part]]:
    """The board is clamped by its corners, since sellers' hole spacings differ."""
    screws = at.corners(at.OLED, at.CLAMP_SCREWS)
    width, height, _ = Oled.board
    pads = at.corners(at.OLED, (width + 2, height - 7))
    header = (Oled.header[0], at.OLED[1] + Oled.header[1])
    stubs = (-at.OLED_DEPTH, min(-at.OLED_DEPTH + Oled.header_stubs + 0.5, -Case.bezel))
    return [block(pad, (13, 10), (-OLED_BOSS_DEPTH, -1), 1) for pad in pads], [
        _window(),
        block(at.GLASS, [side + SLACK for side in Oled.glass], (-20, -Case.bezel)),
        block(at.OLED, (width + SLACK, height + SLACK), (-20, -at.OLED_DEPTH)),
        block(header, (Oled.header_pins * Jumper.pitch + 2, 4), stubs),
        *(rod(screw, Printer.m2_pilot, (-20, -1.2)) for screw in screws),
    ]


def piezo_mount(centre: at.Point) -> tuple[list[Part], list[Part]]:
    """A cup that presses the piezo against its sound holes, so that it sounds into the room."""
    x, y = centre
    screws = [(x, y + side * at.PIEZO_SCREW_PITCH / 2) for side in (-1, 1)]
    ring = Piezo.diameter * 0.31
    around = [(x + ring * cos(radians(a)), y + ring * sin(radians(a))) for a in range(0, 360, 45)]
    return [
        rod(centre, Piezo.diameter + 5, (-PIEZO_BOSS_DEPTH + 2, -1)),
        *(rod(screw, 6, (-PIEZO_BOSS_DEPTH, -1)) for screw in screws),
    ], [
        rod(centre, Piezo.diameter + SLACK, (-20, -Case.bezel)),
        rod(centre, 5, (-5, 1)),
        *(rod(hole, 2.4, (-5, 1)) for hole in around),
        *(rod(screw, Printer.m2_pilot, (-20, -2)) for screw in screws),
    ]


def _petals() -> list[Part]:
    edge = [(9 + 7.5 * step / 8, 1.5 * sin(pi * step / 8)) for step in range(9)]
    petal = prism_z(edge + [(x, -y) for x, y in edge[-2:0:-1]], (-Printer.engraving, 1))
    return [shifted(turned(petal, z=angle), *at.PIEZO) for angle in range(0, 360, 30)]


def panel() -> Part:
    mitre = Case.plate * tan(at.TILT / 2)
    side = [(0, 0), (200, 0), (200, -Case.plate), (-mitre, -Case.plate)]
    plate = common(footprint().moved(ON_PANEL.inverse()), prism_x(side, (-Case.width, Case.width)))
    oled_solids, oled_holes = oled_mount()
    piezo_solids, piezo_holes = piezo_mount(at.PIEZO)
    return cut(
        fuse(plate, *oled_solids, *piezo_solids),
        *oled_holes,
        *piezo_holes,
        *_petals(),
        lettering("ekbox", 13, (-at.PIEZO[0], at.WINDOW[1] + 1)),
        *(countersink(screw) for screw in at.PANEL_SCREWS),
    )

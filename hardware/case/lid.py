"""The lid: the level plate with the buttons and their labels. Its face is at z = 0."""

from build123d import Part

from hardware.case import layout as at
from hardware.case.dimensions import Button, Case, Printer
from hardware.case.shapes import (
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
)
from hardware.style import SYMBOLS

SEAM = 0.3  # between the lid and the panel
SYMBOL_SIZE = 4.0


def button_hole(centre: at.Point) -> Part:
    return rod(centre, Button.barrel + Printer.button_clearance, (-Case.plate - 1, 1))


def lid() -> Part:
    side = [(0, 0), (Case.lid_depth - SEAM, 0), (at.RIM_BEND - SEAM, -Case.plate), (0, -Case.plate)]
    plate = common(footprint(z=(-10, 1)), prism_x(side, (-Case.width, Case.width)))
    # No wall runs under the rear edge.
    rib = block((0, Case.lid_depth - 1.8), (2 * at.INNER_X - 1, 2.4), (-Case.plate - 7, -1))
    holes = [countersink(screw) for screw in [*at.LID_SCREWS, at.LID_POST]]
    for name, (x, y) in at.BUTTONS.items():
        symbol = [(x + SYMBOL_SIZE * u, at.SYMBOL_Y + SYMBOL_SIZE * v) for u, v in SYMBOLS[name]]
        holes += [
            button_hole((x, y)),
            lettering(name, 8, (x, at.LABEL_Y)),
            prism_z(symbol, (-Printer.engraving, 1)),
        ]
    return cut(fuse(plate, rib), *holes)

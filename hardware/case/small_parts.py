"""The clips, the strap and the two test prints."""

from build123d import Part

from hardware.case import layout as at
from hardware.case.dimensions import SPI_OLED, Button, Case
from hardware.case.lid import button_hole
from hardware.case.panel import oled_mount
from hardware.case.shapes import block, cut, fuse, screw_hole

THICK = (0.0, at.CLAMP_THICKNESS)
GAUGE_GAP = Button.nut + 1
GAUGE_ARM = 3.4
RING = (0.0, at.OLED[1] + SPI_OLED.board[1] / 2 + Button.nut / 2 + 3)


def oled_clip() -> Part:
    """The clip for one corner of the OLED. Its long end points along -x."""
    return cut(block((-2.5, 0), (11, 5.6), THICK, 1), screw_hole((0, 0)))


def buzzer_strap() -> Part:
    """The bar that holds the buzzer, hollowed over its two solder joints."""
    pitch = at.BUZZER_SCREW_PITCH
    return cut(
        block((0, 0), (pitch + 6, 6), THICK, 2),
        block((0, 0), (12, 7), (at.CLAMP_THICKNESS - 1.8, 9)),
        *(screw_hole((side * pitch / 2, 0)) for side in (-1, 1)),
    )


def fit_test() -> Part:
    """The panel's own mount for the OLED, and a button's hole, on as little plastic as will do."""
    face = (-Case.plate, 0)
    solids, holes = oled_mount(SPI_OLED)
    body = fuse(
        block(at.OLED, (SPI_OLED.board[0] + 5, SPI_OLED.board[1] + 7), (-Case.bezel, 0)),
        block(RING, (GAUGE_GAP + 2 * GAUGE_ARM, Button.nut), face, 12),
        *solids,
    )
    return cut(body, *holes, button_hole(RING))


def fit_gauge() -> Part:
    """A slice of the box, from its floor to the lid. Stood up, it carries the fit test's ring."""
    depth = at.RIM - Case.floor
    outline = block(
        (0, (depth - GAUGE_ARM) / 2), (GAUGE_GAP + 2 * GAUGE_ARM, depth + GAUGE_ARM), (0, 1.6)
    )
    return cut(outline, block((0, depth), (GAUGE_GAP, 2 * depth), (-1, 3)))

"""The clamps, and the test print. Each clamp lies on z = 0."""

from build123d import Part

from hardware.case import layout as at
from hardware.case.dimensions import Button, Case, Oled, Piezo, Printer
from hardware.case.lid import button_hole
from hardware.case.panel import oled_mount, piezo_mount
from hardware.case.shapes import block, cut, fuse, rod

THICK = (0.0, at.CLAMP_THICKNESS)


def _screw_holes(pitch: float) -> list[Part]:
    return [rod((0, side * pitch / 2), Printer.m2_clearance, THICK) for side in (-1, 1)]


def _strap(pitch: float, width: float) -> Part:
    return cut(block((0, 0), (width, pitch + 7), THICK, 2), *_screw_holes(pitch))


def oled_clamp() -> Part:
    """A bar beside the board, with a finger over each corner. The fingers point along -x."""
    ends = (-Oled.board[1] / 2 + 2, Oled.board[1] / 2 - 2)
    fingers = [block((-2.5, y), (11, 5), THICK, 1) for y in ends]
    bar = block((0, 0), (6, Oled.board[1] - 2), THICK)
    return cut(fuse(bar, *fingers), *_screw_holes(at.CLAMP_SCREWS[1]))


def piezo_strap() -> Part:
    """Passes between the piezo's pins."""
    return _strap(at.PIEZO_SCREW_PITCH, Piezo.pin_pitch - 4.4)


def speaker_strap() -> Part:
    return _strap(at.SPEAKER_SCREW_PITCH, 10)


def fit_test() -> Part:
    """The panel's own mounts, a button's hole and an M3 boss, on as little plastic as will do."""
    face = (-Case.plate, 0)
    top = at.OLED[1] + Oled.board[1] / 2 + 2
    button = (-20.0, top + Button.barrel / 2 + 1)
    piezo = (24.0, top + at.PIEZO_SCREW_PITCH / 2 + 2)
    boss = (5.0, top + 3)
    oled_solids, oled_holes = oled_mount()
    piezo_solids, piezo_holes = piezo_mount(piezo)
    body = fuse(
        block(at.OLED, (Oled.board[0] + 16, Oled.board[1] + 5), face, 2),
        rod(button, Button.barrel + 8, face),
        block(piezo, (Piezo.diameter + 6, at.PIEZO_SCREW_PITCH + 8), face, 4),
        rod(boss, 9, (-10, 0)),
        *oled_solids,
        *piezo_solids,
    )
    pilot = rod(boss, Printer.m3_pilot, (-11, 1))
    return cut(body, *oled_holes, *piezo_holes, button_hole(button), pilot)

"""The base: a tub that carries the boards, printed as it stands."""

from math import cos, sin, tan

from build123d import Part

from hardware.case import layout as at
from hardware.case.dimensions import Amplifier, Case, PowerPlug, Printer, Speaker
from hardware.case.shapes import (
    ON_PANEL,
    Span,
    arch,
    block,
    common,
    cone,
    cut,
    footprint,
    fuse,
    prism_x,
    prism_y,
    rod,
)

PILOT_DEPTH = 8.0
BAY_HEIGHT = 34.0


def _under_rim() -> Part:
    back = at.RIM + (Case.depth - at.RIM_BEND) * tan(at.TILT)
    side = [(0, 0), (Case.depth, 0), (Case.depth, back), (at.RIM_BEND, at.RIM), (0, at.RIM)]
    return common(footprint(), prism_x(side, (-Case.width, Case.width)))


def _corbel(screw_x: float, y: Span, bottom: float) -> Part:
    """A screw's boss on a side wall. It stops short of the floor, to leave that to the boards."""
    wall = Case.width / 2 - 1
    tip = abs(screw_x) - 4
    outline = [(tip, 200), (tip, bottom), (wall, bottom - (wall - tip)), (wall, 200)]
    return prism_y([(x if screw_x > 0 else -x, z) for x, z in outline], y)


def _plate_bosses() -> list[Part]:
    bosses = [
        rod(at.LID_POST, 9, (0, at.RIM)),
        cone(at.LID_POST, (18, 9), (Case.floor, Case.floor + 10)),
    ]
    for x, y in at.LID_SCREWS:
        bosses.append(_corbel(x, (y - 5, y + 4.5), at.RIM - PILOT_DEPTH - 1))
    for x, up_slope in at.PANEL_SCREWS:
        y = Case.lid_depth + up_slope * cos(at.TILT) + Case.plate * sin(at.TILT)
        z = Case.lid_height + up_slope * sin(at.TILT) - Case.plate * cos(at.TILT)
        bosses.append(_corbel(x, (y - 4, y + PILOT_DEPTH * sin(at.TILT) + 4), z - PILOT_DEPTH - 1))
    return bosses


def _plate_pilots() -> list[Part]:
    in_lid = (at.RIM - PILOT_DEPTH, at.RIM + 1)
    in_panel = (-Case.plate - PILOT_DEPTH, 0)
    return [
        *(rod(screw, Printer.m3_pilot, in_lid) for screw in [*at.LID_SCREWS, at.LID_POST]),
        *(rod(screw, Printer.m3_pilot, in_panel).moved(ON_PANEL) for screw in at.PANEL_SCREWS),
    ]


def _board_mounts() -> tuple[list[Part], list[Part]]:
    screws = at.PI_SCREWS + at.DRIVER_SCREWS + at.AMPLIFIER_SCREWS
    # Takes the push of plugging wires into the amplifier.
    rest = block(at.AMPLIFIER, (Amplifier.board[0] - 4, 2), (0, at.BOARD_Z))
    return (
        [rest, *(rod(screw, 5.2, (0, at.BOARD_Z)) for screw in screws)],
        [rod(screw, Printer.m2_pilot, (0.8, at.BOARD_Z)) for screw in screws],
    )


def _power_bay() -> tuple[list[Part], list[Part]]:
    """A porch that keeps the plug inside the box's outline, with slots for a cable tie."""
    shell = arch(at.POWER_X, at.BAY_WIDTH + 2 * Case.wall, (0, BAY_HEIGHT + 1.4 * Case.wall))
    hollow = arch(at.POWER_X, at.BAY_WIDTH, (Case.floor, BAY_HEIGHT))
    width, _, height = PowerPlug.body
    z = (at.PLUG_Z - height / 2 - 1, at.PLUG_Z + height / 2 + 1)
    return [prism_y(shell, (at.BAY_END - Case.wall, Case.depth))], [
        prism_y(hollow, (at.BAY_END, Case.depth + 1)),
        block((at.POWER_X, at.BAY_END), (width + 2, 3 * Case.wall), z),
        *(block((at.POWER_X + x, at.TIE_Y), (2, 4), (-1, Case.floor)) for x in (-5, 5)),
    ]


def _cable_saddle() -> Part:
    # Low enough for the plug's body to pass over it.
    return block((at.POWER_X, at.TIE_Y), (8, 5), (0, at.PLUG_Z - PowerPlug.body[2] / 2 - 0.6))


def _speaker_mount() -> tuple[list[Part], list[Part]]:
    """Two channels that the speaker drops into, behind a grille. A strap holds it down."""
    width, depth, height = Speaker.size
    slack = 2 * Printer.pocket_clearance
    top = Case.floor + height - 0.2
    front = at.SPEAKER[1] - depth / 2 - 3
    channels = [
        block((x + inwards * 2, (front + Case.depth) / 2), (12, Case.depth - front), (0, top))
        for (x, _), inwards in zip(at.SPEAKER_SCREWS, (1, -1), strict=True)
    ]
    slots = [
        prism_y(
            arch(at.SPEAKER[0] + 6 * step, 3, (Case.floor + 4, top - 2)),
            (at.INNER_BACK - 0.5, Case.depth + 1),
        )
        for step in range(-4, 5)
    ]
    return channels, [
        block(at.SPEAKER, (width + slack, depth + slack), (Case.floor, top + 1)),
        *(rod(screw, Printer.m2_pilot, (top - 7, top)) for screw in at.SPEAKER_SCREWS),
        *slots,
    ]


def _card_window() -> Part:
    outline = arch(at.CARD_Y, 20, (Case.floor + 1, at.PI_TOP + 9), top=12)
    return prism_x(outline, (at.INNER_X - 0.1, Case.width))


def base() -> Part:
    solids = [*_plate_bosses(), *(rod(foot, 8, (0, 10)) for foot in at.FEET)]
    holes = [*_plate_pilots(), _card_window()]
    holes += [rod(foot, Printer.m3_pilot, (-1, 9)) for foot in at.FEET]
    for added, removed in (_board_mounts(), _power_bay(), _speaker_mount()):
        solids += added
        holes += removed
    tub = cut(footprint(), footprint(Case.wall, (Case.floor, 201)))
    return fuse(cut(common(fuse(tub, *solids), _under_rim()), *holes), _cable_saddle())

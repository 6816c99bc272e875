"""The base: a tub for the boards and the speaker, with supports behind. It prints upright."""

from math import cos, sin, tan

from build123d import Part

from hardware.case import layout as at
from hardware.case.dimensions import (
    POWER_PLUG,
    TV_PLUG,
    Amplifier,
    CardNotch,
    Case,
    Plug,
    Printer,
    Screw,
    Speaker,
    Tie,
)
from hardware.case.shapes import (
    ON_PANEL,
    arch,
    block,
    common,
    cut,
    footprint,
    fuse,
    prism_x,
    prism_y,
    rod,
)

PILOT_DEPTH = Screw.length - Case.plate + 0.5
THROUGH_BACK = (at.INNER_BACK - 0.1, Case.depth + 0.1)


def _under_rim() -> Part:
    back = at.RIM + (Case.depth - at.RIM_BEND) * tan(at.TILT)
    side = [(0, 0), (Case.depth, 0), (Case.depth, back), (at.RIM_BEND, at.RIM), (0, at.RIM)]
    return common(footprint(), prism_x(side, (-Case.width, Case.width)))


def _rear_supports() -> list[Part]:
    """Two braced arms for the rear feet, and a bracket to which the power lead is tied."""
    start = at.INNER_BACK - Case.corner_radius
    middle = (start + at.LENGTH) / 2
    length = at.LENGTH - start
    brace = [(start, 0), (at.LENGTH - 4, 0), (at.LENGTH - 4, 3), (Case.depth, 14), (start, 14)]
    solids = [block((at.POWER_TIE[0], middle), (16, length), (0, 2), 3)]
    for side in (-1, 1):
        edge = side * Case.width / 2
        solids += [
            block((edge - side * 7.5, middle), (15, length), (0, 2), Case.corner_radius),
            prism_x(brace, (edge - side * Case.wall, edge)),
        ]
    return solids


def _corbel(wall: float, tip: float, top: float) -> list[at.Point]:
    """The outline of a screw's boss, which grows out of a wall at 45 degrees."""
    bottom = top - PILOT_DEPTH
    return [(tip, 200), (tip, bottom), (wall, bottom - abs(wall - tip)), (wall, 200)]


def _under_panel(up_slope: float) -> at.Point:
    return (
        Case.lid_depth + up_slope * cos(at.TILT) + Case.plate * sin(at.TILT),
        Case.lid_height + up_slope * sin(at.TILT) - Case.plate * cos(at.TILT),
    )


def _plate_mounts() -> tuple[list[Part], list[Part]]:
    def on_side(x: float, y: at.Point, top: float) -> Part:
        side = x / abs(x)
        return prism_y(_corbel(side * (at.INNER_X + 1), x - side * 2.7, top), y)

    bosses = [on_side(x, (y - 3 if y > 10 else 0, y + 3), at.RIM) for x, y in at.LID_SCREWS]
    for x, up_slope in at.SIDE_SCREWS:
        y, z = _under_panel(up_slope)
        bosses.append(on_side(x, (y - 3, y + PILOT_DEPTH * sin(at.TILT) + 3), z))
    for x, up_slope in at.BACK_SCREWS:
        y, z = _under_panel(up_slope)
        bosses.append(prism_x(_corbel(at.INNER_BACK + 1, y - 3, z), (x - 3, x + 3)))
    in_panel = (-Case.plate - PILOT_DEPTH, 0)
    return bosses, [
        *(rod(screw, Printer.pilot, (at.RIM - PILOT_DEPTH, at.RIM)) for screw in at.LID_SCREWS),
        *(rod(s, Printer.pilot, in_panel).moved(ON_PANEL) for s in at.SIDE_SCREWS + at.BACK_SCREWS),
    ]


def _opening(plug: Plug) -> Part:
    (x, z) = at.socket(plug)
    (width, _, height) = plug.body
    flat = min(width, Printer.longest_bridge - 1)
    top = z + height / 2 + 1 + (width - flat) / 2
    return prism_y(arch(x, width + 2, (z - height / 2 - 1, top), flat), THROUGH_BACK)


def _pi_mount() -> tuple[list[Part], list[Part]]:
    notch = arch(at.CARD_Y, CardNotch.width, (-1, CardNotch.height), top=12)
    return [rod(screw, 5.6, (0, at.BOARD_Z)) for screw in at.PI_SCREWS], [
        *(rod(screw, Printer.pilot, (0.6, at.BOARD_Z)) for screw in at.PI_SCREWS),
        *map(_opening, (POWER_PLUG, TV_PLUG)),
        prism_x(notch, (at.INNER_X - 0.1, Case.width)),
        rod((Case.width / 2, at.CARD_Y), CardNotch.scoop, (-1, Case.floor + 1)),
    ]


def _slot(centre: at.Point, along_x: bool = False) -> Part:
    size = (Tie.thickness + 0.8, Tie.width + 1)
    return block(centre, size[::-1] if along_x else size, (-1, 2))


def _tie_downs() -> tuple[list[Part], list[Part]]:
    # The saddle is low enough for the plug's body to pass over it.
    saddle = at.socket(POWER_PLUG)[1] - POWER_PLUG.body[2] / 2 - 0.6
    seats = [
        block(at.POWER_TIE, (6, 4), (0, saddle)),
        # Between the amplifier's two rows of solder joints.
        block(at.AMPLIFIER, (Amplifier.board[0] - 1, 7), (0, at.AMPLIFIER_Z)),
    ]
    pairs = [slot for tie in (at.POWER_TIE, *at.WIRE_TIES) for slot in at.tie_slots(tie)]
    return seats, [_slot(centre) for centre in (*pairs, *at.AMPLIFIER_SLOTS)]


def _speaker_mount() -> tuple[list[Part], list[Part]]:
    """A stop at each of the speaker's corners, a grille, and slots for its two ties."""
    width, depth, height = Speaker.size
    slack = 2 * Printer.pocket_clearance
    stops = [block(corner, (5, 5), (0, 4)) for corner in at.corners(at.SPEAKER, (width, depth))]
    grille = [
        prism_y(arch(at.SPEAKER[0] + 9 * step, 6, (6, height - 2)), THROUGH_BACK)
        for step in range(-2, 3)
    ]
    return stops, [
        block(at.SPEAKER, (width + slack, depth + slack), (Case.floor, 7)),
        *(_slot(centre, along_x=True) for centre in at.SPEAKER_SLOTS),
        *grille,
    ]


def base() -> Part:
    solids = _rear_supports()
    bosses, holes = _plate_mounts()
    for added, removed in (_pi_mount(), _tie_downs(), _speaker_mount()):
        solids += added
        holes += removed
    tub = cut(footprint(), footprint(Case.wall, (Case.floor, 201)))
    return cut(fuse(common(fuse(tub, *bosses), _under_rim()), *solids), *holes)

"""Simple solids for everything that is bought, in its place in the box."""

from dataclasses import dataclass
from functools import cache

from build123d import Location, Part
from manifold3d import Manifold, OpType

from hardware.case import layout as at
from hardware.case.dimensions import (
    Amplifier,
    Button,
    Case,
    Foot,
    Jumper,
    Oled,
    Perfboard,
    Pi,
    Piezo,
    PowerPlug,
    Speaker,
)
from hardware.case.meshes import meshed
from hardware.case.printed import OLED_CLAMP_Z, PIEZO_STRAP_Z, SPEAKER_TOP, placed
from hardware.case.shapes import ON_LID, ON_PANEL, block, cone, cut, rod, shifted, turned
from hardware.style import BUTTON_COLOURS, WIRE_COLOURS
from hardware.wiring import driver

BLACK, STEEL, GOLD, GREEN = "#1b1b1e", "#c3c6cc", "#d8b04a", "#1c7a43"
ROOM = None  # the colour of space that is kept for wires, and not drawn


@dataclass(frozen=True)
class Piece:
    solid: Manifold
    colour: str | None


Shapes = list[tuple[Part, str | None]]


def _pieces(shapes: Shapes, place: Location | None = None) -> list[Piece]:
    return [
        Piece(placed(meshed(part, 0.15), place or Location()), colour) for part, colour in shapes
    ]


def whole(pieces: list[Piece]) -> Manifold:
    return Manifold.batch_boolean([piece.solid for piece in pieces], OpType.Add)


def _button(name: str) -> list[Piece]:
    x, y = centre = at.BUTTONS[name]
    colour = BUTTON_COLOURS[name]
    flange = rod(centre, Button.flange, (0, 3.4))
    plunger = rod(centre, Button.plunger, (0, Button.height))
    tabs = (-Button.terminal_depth, -Button.switch_depth)
    shapes: Shapes = [
        (cut(_rounded(flange, 2.2), rod(centre, Button.plunger + 0.8, (1, 4))), colour),
        (_rounded(plunger, 2.8), colour),
        (rod(centre, Button.barrel, (-Button.barrel_depth, 0)), colour),
        (block(centre, (14, 12), (-Button.switch_depth, -Button.barrel_depth)), BLACK),
        *((block((x + dx, y), (2.6, Button.tab_width + 2), tabs), STEEL) for dx in (-3.5, 3.5)),
        (rod(centre, Button.nut, (-Case.plate - 7, -Case.plate)), ROOM),
        (rod(centre, 20, (tabs[0] - Button.wire_bend, tabs[1])), ROOM),
    ]
    return _pieces(shapes, ON_LID)


def _rounded(part: Part, radius: float) -> Part:
    return part.fillet(radius, [max(part.edges(), key=lambda edge: edge.center().Z)])


def header_position(pin: int) -> at.Point:
    along, across = divmod(pin - 1, 2)
    x, y = Pi.header
    return at.on_pi(x + (along - 9.5) * Jumper.pitch, y + (across - 0.5) * Jumper.pitch)


def _board(centre: at.Point, size: tuple[float, float, float], screws: list[at.Point]) -> Part:
    z = (at.BOARD_Z, at.BOARD_Z + size[2])
    return cut(block(centre, size, z, 2), *(rod(screw, 2.3, z) for screw in screws))


def _pi() -> list[Piece]:
    top = at.PI_TOP
    header, size = at.on_pi(*Pi.header), (20 * Jumper.pitch, 2 * Jumper.pitch)
    shapes: Shapes = [
        (_board(at.PI, Pi.board, at.PI_SCREWS), GREEN),
        (block(at.on_pi(27, 14), (15, 15), (top, top + 1.2)), BLACK),
        (block(at.on_pi(44, 14), (12, 12), (top, top + 1.6)), STEEL),
        (block(at.on_pi(Pi.hdmi_x, 3.2), (11.2, 7.5), (top, top + 3.3)), STEEL),
        *(
            (block(at.on_pi(x, 1.8), (7.6, 5.6), (top, top + 2.6)), STEEL)
            for x in (Pi.usb_x, Pi.power_x)
        ),
        (block(at.on_pi(7.25, Pi.card_y), (11.5, 12), (top, top + 1.4)), STEEL),
        (
            block(at.on_pi(7.5 - Pi.card_overhang, Pi.card_y), (15, 11), (top + 0.3, top + 1.1)),
            "#c22",
        ),
        (block(at.on_pi(63.3, 15), (4.6, 17), (top, top + 1.2)), "#e8e2d0"),
        (block(header, size, (top, top + 2.5)), BLACK),
        *(
            (block(header_position(pin), (0.7, 0.7), (top, top + 8.5)), GOLD)
            for pin in range(1, 41)
        ),
        (block(header, size, (at.BOARD_Z - 2, top + Jumper.height + Jumper.wire_bend)), ROOM),
    ]
    return _pieces(shapes)


def _oled() -> list[Piece]:
    front, back = -at.OLED_DEPTH, -at.OLED_DEPTH - Oled.board[2]
    width, height, _ = Oled.board
    header = (Oled.header[0], at.OLED[1] + Oled.header[1])
    row = (Oled.header_pins * Jumper.pitch, Jumper.pitch)
    ribbon = (0, at.OLED[1] - height / 2 + 2)
    shapes: Shapes = [
        (block(at.OLED, Oled.board, (back, front), 1.5), "#27384a"),
        (block(at.GLASS, Oled.glass, (front, -at.GLASS_DEPTH)), "#050507"),
        (block(at.OLED, (width - 24, height - 20), (back - 1.2, back)), BLACK),
        (block(ribbon, (Oled.ribbon_width, 6), (back - 0.5, front + 2)), "#c9842a"),
        (block(header, row, (back - Jumper.height, back)), BLACK),
        (block(at.OLED, (width - 10, height - 2), (back - Oled.parts_height, back)), ROOM),
        (
            block(
                header, row, (back - Jumper.height - Jumper.wire_bend, front + Oled.header_stubs)
            ),
            ROOM,
        ),
    ]
    return _pieces(shapes, ON_PANEL)


def _piezo() -> list[Piece]:
    x, y = at.PIEZO
    back = -Case.bezel - Piezo.height
    pins = [(x + side * Piezo.pin_pitch / 2, y) for side in (-1, 1)]
    shapes: Shapes = [(rod(at.PIEZO, Piezo.diameter, (back, -Case.bezel)), BLACK)]
    shapes += [
        (rod(pin, 2.6, (back - Piezo.pin_length, back)), WIRE_COLOURS["orange"]) for pin in pins
    ]
    return _pieces(shapes, ON_PANEL)


def _driver() -> list[Piece]:
    top = at.BOARD_Z + Perfboard.board[2]

    def place(lead: str) -> at.Point:
        column, row = driver.LEADS[lead]
        return at.DRIVER[0] + (column - 12.5) * Jumper.pitch, at.DRIVER[1] - (
            row - 5.5
        ) * Jumper.pitch

    shapes: Shapes = [
        (_board(at.DRIVER, Perfboard.board, at.DRIVER_SCREWS), GREEN),
        (rod(place("Q1.B"), 4.8, (top, top + 7)), BLACK),
        (
            block(
                at.DRIVER,
                (Perfboard.holes[0] - 6, Perfboard.board[1]),
                (at.BOARD_Z - 2.5, top + 12),
            ),
            ROOM,
        ),
    ]
    for name in driver.OHMS:
        (x1, y1), (x2, y2) = place(f"{name}.1"), place(f"{name}.2")
        size = (2.4, 6.5) if x1 == x2 else (6.5, 2.4)
        shapes.append((block(((x1 + x2) / 2, (y1 + y2) / 2), size, (top, top + 2.4), 1), "#dcc08e"))
    return _pieces(shapes)


def _amplifier() -> list[Piece]:
    x, y = at.AMPLIFIER
    _, depth, thickness = Amplifier.board
    top = at.BOARD_Z + thickness
    header, row = (x, y - depth / 2 + 2), (7 * Jumper.pitch, Jumper.pitch)
    return _pieces(
        [
            (_board(at.AMPLIFIER, Amplifier.board, at.AMPLIFIER_SCREWS), "#2a55b8"),
            (block((x, y + depth / 2 - 3.5), (7.4, 6.5), (top, top + 8.5)), "#2f9c5a"),
            (block(header, row, (top, top + 8.5)), BLACK),
            (block(header, row, (at.BOARD_Z - 2, top + Jumper.height + Jumper.wire_bend)), ROOM),
        ]
    )


def _power_plug() -> list[Piece]:
    width, length, height = PowerPlug.body
    start = at.PI_CORNER[1] + PowerPlug.gap
    z = (at.PLUG_Z - height / 2, at.PLUG_Z + height / 2)
    cable = turned(rod((0, 0), PowerPlug.cable, (0, length + 45)), x=-90)
    return _pieces(
        [
            (block((at.POWER_X, start + length / 2), (width, length), z, 1.5), "#f2f2f2"),
            (shifted(cable, at.POWER_X, start + 1, at.PLUG_Z), "#f2f2f2"),
        ]
    )


def _foot(centre: at.Point) -> Part:
    z = (-Foot.height, 0)
    return cut(
        rod(centre, Foot.diameter, z), rod(centre, 3, z), rod(centre, 6.5, (z[0], -Foot.web))
    )


@cache
def bought() -> dict[str, list[Piece]]:
    speaker = block(at.SPEAKER, Speaker.size, (Case.floor, SPEAKER_TOP), 1)
    return {
        **{name: _button(name) for name in at.BUTTONS},
        "Pi": _pi(),
        "OLED": _oled(),
        "piezo": _piezo(),
        "driver": _driver(),
        "amplifier": _amplifier(),
        "speaker": _pieces([(speaker, BLACK)]),
        "power plug": _power_plug(),
        "feet": _pieces([(_foot(centre), BLACK) for centre in at.FEET]),
    }


@dataclass(frozen=True)
class Screws:
    """Screws of one size that hold one thing. Each goes down its own z axis from z = 0."""

    size: str  # as bom.csv names it
    into: str
    places: list[Location]


M2, M3_FLUSH, M3_PAN = "Screw M2 x 8", "Screw M3 x 10 countersunk", "Screw M3 x 10 pan head"


def screws() -> dict[str, Screws]:
    def down(points: list[at.Point], z: float) -> list[Location]:
        return [Location((*point, z)) for point in points]

    def up(points: list[at.Point], z: float) -> list[Location]:
        return [Location((*point, z), (180, 0, 0)) for point in points]

    def on_panel(places: list[Location]) -> list[Location]:
        return [ON_PANEL * place for place in places]

    x, y = at.PIEZO
    piezo = [(x, y + side * at.PIEZO_SCREW_PITCH / 2) for side in (-1, 1)]
    return {
        "lid": Screws(M3_FLUSH, "base", down([*at.LID_SCREWS, at.LID_POST], Case.lid_height)),
        "panel": Screws(M3_FLUSH, "base", on_panel(down(at.PANEL_SCREWS, 0))),
        "feet": Screws(M3_PAN, "base", up(at.FEET, -Foot.web)),
        "Pi": Screws(M2, "base", down(at.PI_SCREWS, at.PI_TOP)),
        "driver": Screws(M2, "base", down(at.DRIVER_SCREWS, at.BOARD_Z + Perfboard.board[2])),
        "amplifier": Screws(M2, "base", down(at.AMPLIFIER_SCREWS, at.BOARD_Z + Amplifier.board[2])),
        "speaker": Screws(M2, "base", down(at.SPEAKER_SCREWS, SPEAKER_TOP + at.CLAMP_THICKNESS)),
        "OLED": Screws(
            M2, "panel", on_panel(up(at.corners(at.OLED, at.CLAMP_SCREWS), OLED_CLAMP_Z))
        ),
        "piezo": Screws(M2, "panel", on_panel(up(piezo, PIEZO_STRAP_Z))),
    }


def screw_length(size: str) -> float:
    return 8 if size == M2 else 10


@cache
def screw_solid(size: str) -> Manifold:
    thread, head = (2, 3.8) if size == M2 else (3, 5.8)
    top = 0 if size == M3_FLUSH else 1.6
    cap = cone((0, 0), (thread, head), (-1.4, 0)) if top == 0 else rod((0, 0), head, (0, top))
    cross = [block((0, 0), arm, (top - 0.6, top)) for arm in ((head / 2, 0.6), (0.6, head / 2))]
    return meshed(cut(cap, *cross)) + meshed(rod((0, 0), thread, (-screw_length(size), top - 1)))

"""Simple solids for everything that is bought, in its place in the box."""

from dataclasses import dataclass
from functools import cache

from build123d import Location, Part
from manifold3d import Manifold, OpType

from hardware.case import layout as at
from hardware.case.dimensions import (
    POWER_PLUG,
    SPI_OLED,
    TV_PLUG,
    Amplifier,
    Button,
    ButtonLead,
    Buzzer,
    Case,
    Foot,
    HeaderCard,
    Jumper,
    Oled,
    Pi,
    Plug,
    Screw,
    Speaker,
    Tie,
)
from hardware.case.meshes import meshed
from hardware.case.printed import placed
from hardware.case.shapes import ON_LID, ON_PANEL, block, cut, rod, shifted, turned
from hardware.style import BUTTON_COLOURS

BLACK = "#1b1b1e"
STEEL = "#c3c6cc"
GOLD = "#d8b04a"
WHITE = "#f2f2f2"
GREEN = "#1c7a43"
BLUE = "#2a55b8"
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
    gap = Button.tab_gap / 2
    shapes: Shapes = [
        (cut(_rounded(flange, 2.2), rod(centre, Button.plunger + 0.8, (1, 4))), colour),
        (_rounded(plunger, 2.8), colour),
        (rod(centre, Button.barrel, (-Button.barrel_depth, 0)), colour),
        (block(centre, (14, 12), (-Button.switch_depth, -Button.barrel_depth)), BLACK),
        *((block((x + dx, y), (2.6, Button.tab_width + 2), tabs), STEEL) for dx in (-gap, gap)),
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


def microsd_card() -> Part:
    middle = at.on_pi(7.5 - Pi.card_overhang, Pi.card_y)
    return block(middle, (15, 11), (at.PI_TOP + 0.3, at.PI_TOP + 1.1))


def _pi() -> list[Piece]:
    _, top = z = at.BOARD_Z, at.PI_TOP
    header = at.HEADER
    size = (20 * Jumper.pitch, 2 * Jumper.pitch)
    shapes: Shapes = [
        (cut(block(at.PI, Pi.board, z, 2), *(rod(s, 2.75, z) for s in at.PI_SCREWS)), GREEN),
        (block(at.on_pi(27, 14), (15, 15), (top, top + 1.2)), BLACK),
        (block(at.on_pi(44, 14), (12, 12), (top, top + 1.6)), STEEL),
        (block(at.on_pi(Pi.hdmi_x, 3.2), (11.2, 7.5), (top, top + 3.3)), STEEL),
        *(
            (block(at.on_pi(x, 1.8), (7.6, 5.6), (top, top + 2.6)), STEEL)
            for x in (Pi.usb_x, Pi.power_x)
        ),
        (block(at.on_pi(7.25, Pi.card_y), (11.5, 12), (top, top + 1.4)), STEEL),
        (microsd_card(), "#c22"),
        (block(at.on_pi(63.3, 15), (4.6, 17), (top, top + 1.2)), "#e8e2d0"),
        (block(header, size, (top, top + 2.5)), BLACK),
        *(
            (block(header_position(pin), (0.7, 0.7), (top, top + 8.5)), GOLD)
            for pin in range(1, 41)
        ),
        (block(header, size, (at.BOARD_Z - 2, top + Jumper.height + Jumper.wire_bend)), ROOM),
    ]
    return _pieces(shapes)


def header_card() -> Piece:
    """The paper header card, lying on the Pi's tallest socket."""
    (x, y) = at.HEADER
    length = 20 * Jumper.pitch
    size = (length + HeaderCard.handle, 2 * (HeaderCard.prong + Jumper.pitch))
    z = (at.PI_TOP + 3.3, at.PI_TOP + 3.5)
    slot = block((x + 1, y), (length + 2, 2 * Jumper.pitch), z)
    return Piece(meshed(cut(block((x - HeaderCard.handle / 2, y), size, z), slot)), WHITE)


@cache
def _oled(oled: Oled) -> list[Piece]:
    x, y = at.OLED
    width, height, thickness = oled.board
    back = -at.clip_depth(oled)
    front = back + thickness
    plugs = (x + oled.plugs_at[0], y + oled.plugs_at[1])
    across, along, behind = oled.plugs
    if behind > Jumper.plug:
        wires = block(
            plugs, (across, along), (back - behind - Jumper.wire_bend, front + oled.stubs)
        )
    else:
        wires = block((plugs[0] + across / 2 + 3, plugs[1]), (6, along), (back - 12, back))
    ribbon = block((x, y + oled.ribbon[1]), (oled.ribbon[0], 1.6), (back - 1.2, front + 1))
    shapes: Shapes = [
        (block(at.OLED, oled.board, (back, front), 1.2), BLUE),
        (block((x, y + oled.glass_offset), oled.glass, (front, -at.GLASS_DEPTH)), "#050507"),
        (block(plugs, (across, along), (back - behind, back)), BLACK),
        (ribbon, "#c9842a"),
        (block(at.OLED, (width - 11, height - 2), (back - 3.4, back)), ROOM),
        (wires, ROOM),
    ]
    return _pieces(shapes, ON_PANEL)


def _buzzer() -> list[Piece]:
    x, y = at.BUZZER
    front = -Case.bezel - Buzzer.height
    end = y + Buzzer.inset - Buzzer.board[1]
    plugs = (x, end + 2 - Jumper.plug / 2)
    shapes: Shapes = [
        (block((x, end + Buzzer.board[1] / 2), Buzzer.board, (-at.STRAP_DEPTH, front), 2), BLUE),
        (rod(at.BUZZER, Buzzer.diameter, (front, -Case.bezel)), BLACK),
        (block(plugs, (3 * Jumper.pitch, Jumper.plug), (front, front + 2.6)), BLACK),
        (block((x, plugs[1] - Jumper.plug / 2 - 2), (8, 4), (front - 8, front + 2.6)), ROOM),
    ]
    return _pieces(shapes, ON_PANEL)


def _amplifier() -> list[Piece]:
    x, y = at.AMPLIFIER
    _, depth, thickness = Amplifier.board
    top = at.AMPLIFIER_Z + thickness
    header = (x, y - depth / 2 + 2)
    row = (7 * Jumper.pitch, Jumper.pitch)
    pins = [(x + pin * Jumper.pitch, header[1]) for pin in range(-3, 4)]
    return _pieces(
        [
            (block(at.AMPLIFIER, Amplifier.board, (at.AMPLIFIER_Z, top), 2), BLUE),
            (block((x, y + depth / 2 - 3.5), (7.4, 6.5), (top, top + 8.5)), "#2f9c5a"),
            (block(header, row, (top, top + 2.5)), BLACK),
            *((block(pin, (0.7, 0.7), (top, top + 8.5)), GOLD) for pin in pins),
            (
                block(header, row, (at.AMPLIFIER_Z - 2, top + Jumper.height + Jumper.wire_bend)),
                ROOM,
            ),
        ]
    )


def _plug(plug: Plug, colour: str) -> list[Piece]:
    (x, z) = at.socket(plug)
    (width, length, height) = plug.body
    start = at.PI_CORNER[1] + plug.gap
    body = block((x, start + length / 2), (width, length), (z - height / 2, z + height / 2), 1.5)
    cable = shifted(turned(rod((0, 0), plug.cable, (0, 55)), x=-90), x, start + 1, z)
    return _pieces([(body, colour), (cable, colour)])


def _tie(first: at.Point, second: at.Point, top: float) -> Part:
    """A loop through two slots in the floor."""
    (x1, y1) = first
    (x2, y2) = second
    thick = Tie.thickness

    def hoop(grow: float, width: float) -> Part:
        size = (x2 - x1 + grow, width) if y1 == y2 else (width, y2 - y1 + grow)
        return block(
            ((x1 + x2) / 2, (y1 + y2) / 2), size, (-(grow + thick) / 2, top + (grow + thick) / 2)
        )

    return cut(hoop(thick, Tie.width), hoop(-thick, Tie.width + 1))


def _ties() -> list[Piece]:
    tops = {at.POWER_TIE: at.socket(POWER_PLUG)[1] + POWER_PLUG.cable / 2}
    tops |= dict.fromkeys(at.WIRE_TIES, Case.floor + 2 * ButtonLead.socket[2] + 0.4)
    loops = [_tie(*at.tie_slots(centre), top) for centre, top in tops.items()]
    loops += [_tie(*at.AMPLIFIER_SLOTS, at.AMPLIFIER_Z + Amplifier.board[2] + 1)]
    for front, back in zip(at.SPEAKER_SLOTS[::2], at.SPEAKER_SLOTS[1::2], strict=True):
        loops.append(_tie(front, back, Case.floor + Speaker.size[2]))
    return _pieces([(loop, WHITE) for loop in loops])


@cache
def _common_parts() -> dict[str, list[Piece]]:
    speaker = block(at.SPEAKER, Speaker.size, (Case.floor, Case.floor + Speaker.size[2]), 1)
    return {
        **{name: _button(name) for name in at.BUTTONS},
        "Pi": _pi(),
        "buzzer": _buzzer(),
        "amplifier": _amplifier(),
        "speaker": _pieces([(speaker, BLACK)]),
        "power plug": _plug(POWER_PLUG, WHITE),
        "TV plug": _plug(TV_PLUG, BLACK),
        "ties": _ties(),
        "feet": _pieces([(rod(foot, Foot.diameter, (-Foot.height, 0)), BLACK) for foot in at.FEET]),
    }


def bought(oled: Oled = SPI_OLED) -> dict[str, list[Piece]]:
    return {**_common_parts(), "OLED": _oled(oled)}


def screws(oled: Oled = SPI_OLED) -> dict[str, list[Location]]:
    """Each screw's place, grouped by what it holds. A screw goes down its own z axis from 0."""

    def behind_panel(points: list[at.Point], depth: float) -> list[Location]:
        z = -depth - at.CLAMP_THICKNESS
        return [ON_PANEL * Location((*point, z), (180, 0, 0)) for point in points]

    return {
        "lid": [ON_LID * Location(point) for point in at.LID_SCREWS],
        "panel": [ON_PANEL * Location(point) for point in at.SIDE_SCREWS + at.BACK_SCREWS],
        "Pi": [Location((*point, at.PI_TOP)) for point in at.PI_SCREWS],
        "OLED": behind_panel(at.clip_screws(oled), at.clip_depth(oled)),
        "buzzer": behind_panel(at.BUZZER_SCREWS, at.STRAP_DEPTH),
    }


@cache
def screw_solid() -> Manifold:
    head, top = Screw.head
    cross = [block((0, 0), arm, (top - 0.8, top)) for arm in ((head / 2, 0.6), (0.6, head / 2))]
    cap = cut(_rounded(rod((0, 0), head, (0, top)), 1), *cross)
    return meshed(cap) + meshed(rod((0, 0), Screw.thread, (-Screw.length, 0.5)))

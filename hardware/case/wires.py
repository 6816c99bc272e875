"""The wires as solids, along routes that a builder could give them. Spare length is left out."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from build123d import Location
from manifold3d import Manifold, OpType
from numpy.typing import NDArray

from hardware.case import layout as at
from hardware.case.dimensions import (
    SPI_OLED,
    Amplifier,
    Button,
    ButtonLead,
    Buzzer,
    Case,
    Foot,
    Jumper,
    Speaker,
)
from hardware.case.layout import Point3
from hardware.case.stand_ins import BLACK, STEEL, WHITE, Piece, header_position
from hardware.style import WIRE_COLOURS
from hardware.wiring.pinmap import AMPLIFIER, BUZZER, OLED, Wire, box_wires, by_part

# While the wires go in, the lid lies face down in front of the base, and the panel across its rim.
OPEN_LID = Location((0, -12, Button.height - Foot.height), (180, 0, 0))
OPEN_PANEL = Location((0, at.RIM_BEND - 1, at.RIM), (180, 0, 0))

# No jumper has either of these colours.
LEAD_COLOUR = "#56b8c8"
SLEEVE_COLOUR = "#cfe3ea"
PLUG_TOP = at.PI_TOP + Jumper.height
SLEEVE_Z = ButtonLead.sleeve / 2 - Button.terminal_depth - 0.1  # from the lid's face
AMPLIFIER_PINS = ("LRC", "BCLK", "DIN", "GAIN", "SD", "GND", "VIN")


@dataclass(frozen=True)
class Route:
    """A wire's way from one plug to the other, by its corners."""

    colour: str
    corners: Sequence[Point3]

    def curve(self) -> NDArray[np.float64]:
        """Points along the wire, with its corners rounded by Chaikin's method."""
        points = np.array(self.corners, dtype=float)
        for _ in range(3):
            cuts = [a + (b - a) * share for a, b in pairwise(points) for share in (0.25, 0.75)]
            points = np.array([points[0], *cuts, points[-1]])
        return points

    def length(self) -> float:
        return float(np.linalg.norm(np.diff(self.curve(), axis=0), axis=1).sum())

    def piece(self) -> Piece:
        ball = Manifold.sphere(Jumper.wire / 2, 16)
        links = [
            Manifold.batch_hull([ball.translate(a), ball.translate(b)])
            for a, b in pairwise(self.curve())
        ]
        return Piece(Manifold.batch_boolean(links, OpType.Add), self.colour)


def _brick(middle: Point3, size: Point3, colour: str) -> Piece:
    return Piece(Manifold.cube(size, True).translate(middle), colour)


def _upright_plug(point: at.Point, top: float) -> Piece:
    side = Jumper.pitch - 0.15
    return _brick((*point, top - Jumper.plug / 2), (side, side, Jumper.plug), BLACK)


def sleeves(place: Point3) -> list[Piece]:
    """A lead's two sleeves on a button's tabs. `place` is midway between their centres."""
    x, y, z = place
    return [
        _brick((x + side * Button.tab_gap / 2, y, z), (4, 6, ButtonLead.sleeve), SLEEVE_COLOUR)
        for side in (-1, 1)
    ]


def socket(place: Point3) -> list[Piece]:
    """A lead's socket, with its two holes towards +y."""
    x, y, z = place
    body = Manifold.cube(ButtonLead.socket, True).translate(place)
    for side in (-1, 1):
        mouth = (x + side * Jumper.pitch / 2, y + ButtonLead.socket[1] / 2, z)
        body -= Manifold.cube((1.4, 8, 1.4), True).translate(mouth)
    return [Piece(body, WHITE)]


def male_plug(tail: Point3) -> list[Piece]:
    """A jumper's male end, pointing along -y from where its wire leaves it."""
    (x, y, z) = tail
    side = Jumper.pitch - 0.15
    return [
        _brick((x, y - Jumper.plug / 2, z), (side, Jumper.plug, side), BLACK),
        _brick((x, y - Jumper.plug - Jumper.pin / 2, z), (0.7, Jumper.pin, 0.7), STEEL),
    ]


def _joint(button: str) -> Point3:
    """Where a button's socket lies. Each side's two are stacked in its tie."""
    side, layer = divmod(list(at.BUTTONS).index(button), 2)
    return *at.WIRE_TIES[side], Case.floor + (layer + 0.5) * (ButtonLead.socket[2] + 0.1)


def _plug_tail(button: str, number: int) -> Point3:
    x, y, z = _joint(button)
    return x + (number - 0.5) * Jumper.pitch, y + ButtonLead.socket[1] / 2 + Jumper.plug, z


def joints() -> list[Piece]:
    """Every button's socket in its tie, with both jumpers' plugs in it."""
    pieces = []
    for name in at.BUTTONS:
        pieces += socket(_joint(name))
        pieces += [piece for number in (0, 1) for piece in male_plug(_plug_tail(name, number))]
    return pieces


def _moved_to(place: Location, point: Point3) -> Point3:
    x, y, z = (place * Location(point)).position
    return x, y, z


def _from_module(wire: Wire, number: int) -> list[Point3]:
    """The first corners of a jumper's route. `number` is its place among its module's wires."""
    if wire.part == AMPLIFIER:
        x = at.AMPLIFIER[0] + (AMPLIFIER_PINS.index(wire.terminal) - 3) * Jumper.pitch
        y = at.AMPLIFIER[1] - Amplifier.board[1] / 2 + 2
        top = at.AMPLIFIER_Z + Amplifier.board[2] + Jumper.height
        return [(x, y, top), (x, y, top + 14), (x + 22, 84 - 3 * number, top + 22)]
    if wire.part == OLED:
        x = at.OLED[0] + SPI_OLED.plugs_at[0] + Jumper.plug / 2
        y = at.OLED[1] + SPI_OLED.plugs_at[1] + (number - 3) * Jumper.pitch
        x, y, z = _moved_to(OPEN_PANEL, (x, y, -at.clip_depth(SPI_OLED) - Jumper.pitch / 2))
        out = x + 6 + 1.6 * number
        return [(x, y, z), (x + 6, y, z), (out, y + 4, z + 16), (out, 68, z + 16)]
    if wire.part == BUZZER:
        x = at.BUZZER[0] + (number - 1) * Jumper.pitch
        y = at.BUZZER[1] + Buzzer.inset - Buzzer.board[1] + 2 - Jumper.plug
        x, y, z = _moved_to(OPEN_PANEL, (x, y, -Case.bezel - Buzzer.height + Jumper.pitch / 2))
        return [(x, y, z), (x, y + 5, z + 1), (x, y + 14, z + 1)]
    x, y, z = _plug_tail(wire.part, number)
    lane = 1.8 * (2 * (list(at.BUTTONS).index(wire.part) % 2) + number)
    if x > 0:
        return [(x, y, z), (x, y + 8 - lane / 2, z), (x + lane, y + 6 - lane, 32)]
    loop = [(x, y + 9 - lane / 2, z), (x, y + 8 - lane, 26), (x + 6, 56 - lane, 26)]
    return [(x, y, z), *loop, (30, 56 - lane, 24), (56 + lane, 64 - lane, 32)]


def jumpers() -> dict[Wire, Route]:
    """Each wire of the pin map, from its module or button lead to its pin on the header."""
    routes = {}
    for wires in by_part(box_wires()).values():
        for number, wire in enumerate(wires):
            x, y = header_position(wire.pin)
            rise = 18 if wire.pin % 2 else 12  # the far row's wires pass over the near row's
            corners = [*_from_module(wire, number), (x, y, PLUG_TOP + rise), (x, y, PLUG_TOP)]
            routes[wire] = Route(WIRE_COLOURS[wire.colour], corners)
    return routes


def leads() -> list[Route]:
    """Each button's own two wires, over the front wall to their socket."""
    routes = []
    for name, (x, y) in at.BUTTONS.items():
        to_x, to_y, z = _joint(name)
        for side in (-1, 1):
            tab = _moved_to(OPEN_LID, (x + side * Button.tab_gap / 2, y, -Button.terminal_depth))
            over = x + side * Jumper.wire / 2
            end = to_x + side * Jumper.pitch / 2
            wall = [(over, 4, at.RIM + 14), (over, 3, at.RIM - 6), (over, 8, z + 8)]
            corners = [tab, (*tab[:2], tab[2] + 16), *wall, (end, to_y - 20, z), (end, to_y, z)]
            routes.append(Route(LEAD_COLOUR, corners))
    return routes


def _speaker_wires() -> list[Route]:
    end = at.SPEAKER[0] + Speaker.size[0] / 2
    y = at.SPEAKER[1]
    terminal = at.AMPLIFIER[1] + Amplifier.board[1] / 2 - 1
    z = at.AMPLIFIER_Z + 5
    routes = []
    for colour, side in (("black", -1), ("red", 1)):
        x = at.AMPLIFIER[0] + 1.8 * side
        bend = [(end + 14 - side, y, 16), (end + 12 - side, 86 - side, 14), (x, 88 - side, z)]
        corners = [(end, y - side, 16), *bend, (x, terminal, z)]
        routes.append(Route(WIRE_COLOURS[colour], corners))
    return routes


def wired(*parts: str) -> list[Piece]:
    """The wires of the amplifier, the speaker, the buttons and these parts, with their plugs."""
    routes = [*leads(), *_speaker_wires()]
    pieces = joints()
    for wire, route in jumpers().items():
        if wire.part in (AMPLIFIER, *at.BUTTONS, *parts):
            routes.append(route)
            pieces.append(_upright_plug(header_position(wire.pin), PLUG_TOP))
        if wire.part == AMPLIFIER:
            pieces.append(_upright_plug(route.corners[0][:2], route.corners[0][2]))
    for x, y in at.BUTTONS.values():
        pieces += sleeves(_moved_to(OPEN_LID, (x, y, SLEEVE_Z)))
    return pieces + [route.piece() for route in routes]

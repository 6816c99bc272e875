"""A likeness of the Pirate Audio Speaker on a Pi Zero, for its picture.

The board has the Pi's outline, and the lit square follows from its 1.3-inch diagonal. With the Pi's
sockets facing the host, the speaker is at the left end, A and B are left of the screen, and X and Y
are right of it. Every other size and place is an estimate, since nothing has to fit round it.
"""

from dataclasses import replace
from math import sqrt

from build123d import Location, Part

from hardware.case import layout as at
from hardware.case import stand_ins
from hardware.case.dimensions import Jumper, Pi
from hardware.case.meshes import meshed
from hardware.case.shapes import block, cut, rod
from hardware.case.stand_ins import BLACK, GOLD, STEEL, WHITE, Piece

UNDERSIDE = at.PI_TOP + 8.5
TOP = UNDERSIDE + 1.6
BUTTON_TOP = TOP + 2.6
LIT = 1.3 * 25.4 / sqrt(2)
SCREEN = (6.0, 0.0)
SPEAKER = (-22.5, 0.0)
GLASS = Location((*SCREEN, TOP + 2.05))
BUTTONS = {"A": (-11.5, 5.5), "B": (-11.5, -5.5), "X": (23.5, 5.5), "Y": (23.5, -5.5)}
POWER_SOCKET = (Pi.power_x - Pi.board[0] / 2, -Pi.board[1] / 2 - 1, at.PI_TOP + 1.3)


def button_top(mark: str) -> at.Point3:
    return *BUTTONS[mark], BUTTON_TOP


def _board() -> list[tuple[Part, str]]:
    z = (UNDERSIDE, TOP)
    holes = at.corners((0, 0), Pi.holes)
    socket = (20 * Jumper.pitch, 2 * Jumper.pitch)
    shapes = [
        (cut(block((0, 0), Pi.board, z, 3), *(rod(hole, 2.75, z) for hole in holes)), "#26262c"),
        (block((0, Pi.header[1] - Pi.board[1] / 2), socket, (UNDERSIDE - 5, UNDERSIDE)), BLACK),
        (block(SCREEN, (26.5, 29), (TOP, TOP + 1.6)), WHITE),
        (block(SCREEN, (25.5, 28), (TOP, TOP + 2)), "#050507"),
        (block(SPEAKER, (11, 15), (TOP, TOP + 3), 1.5), BLACK),
        (block(SPEAKER, (8, 12), (TOP, TOP + 3.2), 2), STEEL),
    ]
    for hole in holes:
        ring = (TOP, TOP + 0.05)
        shapes.append((cut(rod(hole, 5, ring), rod(hole, 2.75, ring)), GOLD))
    for button in BUTTONS.values():
        shapes.append((block(button, (4, 5), (TOP, BUTTON_TOP - 0.8), 0.3), STEEL))
        shapes.append((block(button, (2.2, 3), (TOP, BUTTON_TOP), 1), BLACK))
    return shapes


def on_its_pi() -> list[Piece]:
    x, y = at.PI
    pi = [
        replace(piece, solid=piece.solid.translate((-x, -y, 0)).rotate((0, 0, 180)))
        for piece in stand_ins.bought()["Pi"]
    ]
    return pi + [Piece(meshed(part, 0.15), colour) for part, colour in _board()]

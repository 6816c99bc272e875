"""Where everything sits.

x runs to the host's right from the middle, y away from the host from the front face, and z up
from the underside. On the panel, x is the same, y runs up the slope and z is out of its face.
"""

from math import atan2, cos, degrees, radians, sin, tan

from hardware.case.dimensions import (
    Amplifier,
    Button,
    Case,
    Foot,
    Oled,
    Perfboard,
    Pi,
    Piezo,
    PowerPlug,
    Printer,
    Speaker,
)
from hardware.style import BUTTON_COLOURS

Point = tuple[float, float]


def corners(centre: Point, spacing: Point) -> list[Point]:
    (x, y), (across, along) = centre, spacing
    return [(x + i * across / 2, y + j * along / 2) for i in (-1, 1) for j in (-1, 1)]


TILT = radians(Case.tilt)
INNER_X = Case.width / 2 - Case.wall
INNER_BACK = Case.depth - Case.wall
PANEL_LENGTH = (Case.depth - Case.lid_depth) / cos(TILT)
HEIGHT = Case.lid_height + PANEL_LENGTH * sin(TILT)
RIM = Case.lid_height - Case.plate
RIM_BEND = Case.lid_depth + Case.plate * tan(TILT / 2)  # where the base's rim starts to climb
BOARD_Z = Case.floor + Case.standoff

BUTTONS = {
    name: ((place - 1.5) * Case.button_pitch, Case.button_row)
    for place, name in enumerate(BUTTON_COLOURS)
}
LABEL_Y = Case.button_row + Button.flange / 2 + 8.5  # clear of the button, seen from a chair
SYMBOL_Y = LABEL_Y + 9

SCREW_X = Case.width / 2 - 7
LID_POST = (0.0, Case.lid_depth - 8)
LID_SCREWS = [(x, y) for x in (-SCREW_X, SCREW_X) for y in (7.0, LID_POST[1])]
PANEL_SCREWS = [(x, y) for x in (-SCREW_X, SCREW_X) for y in (17.0, PANEL_LENGTH - 17)]
FEET = corners(
    (0, Case.depth / 2), (Case.width - Foot.diameter - 5, Case.depth - Foot.diameter - 5)
)

# On the panel.
WINDOW = (0.0, PANEL_LENGTH / 2 - 1)
GLASS = (0.0, WINDOW[1] - Oled.lit_offset)
OLED = (0.0, GLASS[1] - Oled.glass_offset)
GLASS_DEPTH = Case.bezel + 0.3  # the glass never bears on the bezel
OLED_DEPTH = GLASS_DEPTH + Oled.glass_height
CLAMP_THICKNESS = 3.0
CLAMP_SCREWS = (Oled.board[0] + 8, Oled.board[1] - 8)
PIEZO = (Case.width / 2 - 28, WINDOW[1])
PIEZO_SCREW_PITCH = Piezo.diameter + 9

# The Pi's sockets face the back, which puts its card by the right wall.
BAY_DEPTH = 31.0
BAY_WIDTH = 30.0
BAY_END = Case.depth - BAY_DEPTH
PI_CORNER = (INNER_X - 1, BAY_END - Case.wall - 1.6)
PI_TOP = BOARD_Z + Pi.board[2]
PLUG_Z = PI_TOP + 1.3


def on_pi(x: float, y: float) -> Point:
    return PI_CORNER[0] - x, PI_CORNER[1] - y


PI = on_pi(Pi.board[0] / 2, Pi.board[1] / 2)
PI_SCREWS = corners(PI, Pi.holes)
POWER_X = on_pi(Pi.power_x, 0)[0]
CARD_Y = on_pi(0, Pi.card_y)[1]
TIE_Y = PI_CORNER[1] + PowerPlug.gap + PowerPlug.body[1] + 4

DRIVER = (-36.0, 88.0)
DRIVER_SCREWS = corners(DRIVER, Perfboard.holes)

AMPLIFIER = (INNER_X - 23, Case.depth - 17)
AMPLIFIER_SCREWS = [
    (AMPLIFIER[0] + x, AMPLIFIER[1] + Amplifier.board[1] / 2 - Amplifier.hole_inset)
    for x in (-Amplifier.hole_pitch / 2, Amplifier.hole_pitch / 2)
]

CONE_GAP = 1.5
SPEAKER = (-33.0, INNER_BACK - CONE_GAP - Printer.pocket_clearance - Speaker.size[1] / 2)
SPEAKER_SCREW_PITCH = Speaker.size[0] + 8
SPEAKER_SCREWS = [(SPEAKER[0] + side * SPEAKER_SCREW_PITCH / 2, SPEAKER[1]) for side in (-1, 1)]


def tipping_angles() -> dict[str, float]:
    """How far from vertical a slap on any button may lean before it points outside the feet."""
    height = Foot.height + Case.lid_height + Button.height
    xs, ys = zip(*FEET, strict=True)
    reach = {
        "away from the host": max(ys) - Case.button_row,
        "towards the host": Case.button_row - min(ys),
        "outwards, on an end button": max(xs) - max(x for x, _ in BUTTONS.values()),
    }
    return {way: degrees(atan2(distance, height)) for way, distance in reach.items()}

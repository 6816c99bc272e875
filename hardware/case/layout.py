"""Where everything sits.

x runs to the host's right from the middle, y away from the host from the front face, and z up
from the underside. On the panel, x is the same, y runs up the slope and z is out of its face.
"""

from math import atan2, cos, degrees, radians, sin, tan

from hardware.case.dimensions import (
    POWER_PLUG,
    Amplifier,
    Button,
    Buzzer,
    Case,
    Foot,
    Oled,
    Pi,
    Plug,
    Speaker,
)
from hardware.style import BUTTON_COLOURS

Point = tuple[float, float]
Point3 = tuple[float, float, float]


def corners(centre: Point, spacing: Point) -> list[Point]:
    (x, y) = centre
    (across, along) = spacing
    return [(x + i * across / 2, y + j * along / 2) for i in (-1, 1) for j in (-1, 1)]


TILT = radians(Case.tilt)
LENGTH = Case.depth + Case.rear_arm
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
LABEL_Y = Case.button_row + Button.flange / 2 + 6.5  # clear of the button, seen from a chair
SYMBOL_Y = LABEL_Y + 7

SCREW_X = Case.width / 2 - 4
LID_SCREWS = [(x, y) for x in (-SCREW_X, SCREW_X) for y in (4.0, Case.lid_depth - 5)]
FEET = corners((0, LENGTH / 2), (Case.width - Foot.diameter - 2, LENGTH - Foot.diameter - 2))

# On the panel. Its upper screws go into the back wall, which leaves a way down to the Pi's.
SIDE_SCREWS = [(x, 6.0) for x in (-SCREW_X, SCREW_X)]
BACK_SCREWS = [(x, PANEL_LENGTH - 7) for x in (-48.0, 48.0)]
OLED = (0.0, 26.0)
GLASS_DEPTH = Case.bezel + 0.3  # so that a clip never presses the glass on the bezel
CLAMP_THICKNESS = 3.8  # of a clip or a strap: it keeps the screw's tip short of the face
BUZZER = (62.0, PANEL_LENGTH / 2)
BUZZER_SCREW_PITCH = Buzzer.board[0] + 8
BUZZER_SCREWS = [(BUZZER[0] + side * BUZZER_SCREW_PITCH / 2, BUZZER[1]) for side in (-1, 1)]
STRAP_DEPTH = Case.bezel + Buzzer.height + Buzzer.board[2]


def window(oled: Oled) -> Point:
    return OLED[0], OLED[1] + oled.glass_offset + oled.lit_offset


def clip_depth(oled: Oled) -> float:
    return GLASS_DEPTH + oled.glass_height + oled.board[2]


def clip_screws(oled: Oled) -> list[Point]:
    return corners(OLED, (oled.board[0] + 7, oled.board[1] - 6.5))


# The Pi's sockets face the back wall, which puts its card by the right one.
PI_CORNER = (INNER_X - 1, INNER_BACK - 1.2)
PI_TOP = BOARD_Z + Pi.board[2]


def on_pi(x: float, y: float) -> Point:
    return PI_CORNER[0] - x, PI_CORNER[1] - y


def socket(plug: Plug) -> Point:
    """The x and z of the Pi's socket for this plug."""
    return on_pi(plug.socket_x, 0)[0], PI_TOP + plug.height


PI = on_pi(Pi.board[0] / 2, Pi.board[1] / 2)
PI_SCREWS = corners(PI, Pi.holes)
HEADER = on_pi(*Pi.header)
CARD_Y = on_pi(0, Pi.card_y)[1]
AMPLIFIER = (-24.0, 70.0)
AMPLIFIER_Z = Case.floor + 3
SPEAKER = (-41.0, INNER_BACK - 2 - Speaker.size[1] / 2)


def tie_slots(centre: Point, apart: float = 8.4) -> tuple[Point, Point]:
    """A cable tie goes down one slot in the floor and up the other."""
    x, y = centre
    return (x - apart / 2, y), (x + apart / 2, y)


POWER_TIE = (socket(POWER_PLUG)[0], PI_CORNER[1] + POWER_PLUG.gap + POWER_PLUG.body[1] + 2.4)
WIRE_TIES = [(-42.0, 50.0), (42.0, 50.0), (0.0, 50.0)]
AMPLIFIER_SLOTS = tie_slots(AMPLIFIER, Amplifier.board[0] + 2)
SPEAKER_SLOTS = corners(SPEAKER, (Speaker.size[0] - 16, Speaker.size[1] + 2))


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

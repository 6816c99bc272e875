"""The pictures of the README and the assembly guide."""

from collections.abc import Callable
from dataclasses import replace
from math import cos, sin
from pathlib import Path

import numpy as np
from build123d import Location
from manifold3d import Manifold
from PIL import Image, ImageOps

from hardware import stamps
from hardware.case import layout as at
from hardware.case import printed, small_parts, stand_ins, wires
from hardware.case.dimensions import (
    POWER_PLUG,
    SPI_OLED,
    TV_PLUG,
    Button,
    ButtonLead,
    Case,
    Jumper,
    Printer,
)
from hardware.case.layout import Point3
from hardware.case.printed import placed
from hardware.case.shapes import ON_LID, ON_PANEL
from hardware.case.stand_ins import Piece
from hardware.pictures import pirate_audio
from hardware.pictures.render import Label, Scene, Screen, render, shown
from hardware.style import WIRE_COLOURS
from hardware.wiring.pinmap import BUZZER, OLED, printed_buttons

FOLDER = Path(__file__).parent
SCREENS = FOLDER.parents[1] / "docs" / "pictures"
SCREEN_MARGIN = 6
BASE = "#f0951c"
FACE = "#232858"
CORE = "#f3ead4"
PANEL_NORMAL = (0, -sin(at.TILT), cos(at.TILT))
CLIPS = [f"clip {number}" for number in range(4)]


def _moved(pieces: list[Piece], way: Point3 = (0, 0, 1), by: float = 1) -> list[Piece]:
    return [replace(piece, solid=piece.solid.translate(np.array(way) * by)) for piece in pieces]


def _placed(pieces: list[Piece], place: Location) -> list[Piece]:
    return [replace(piece, solid=placed(piece.solid, place)) for piece in pieces]


def _middle(pieces: list[Piece], z: float = 1) -> Point3:
    """A point for a label: over the middle of the first piece, at this fraction of its height."""
    left, front, bottom, right, back, top = pieces[0].solid.bounding_box()
    return (left + right) / 2, (front + back) / 2, bottom + (top - bottom) * z


def _plate(name: str) -> list[Piece]:
    """The lid or the panel, in two colours that change where the engraving ends."""
    place = ON_LID if name == "lid" else ON_PANEL
    level = placed(printed.in_box()[name], place.inverse())
    face, core = level.split_by_plane((0, 0, 1), 0.01 - Printer.engraving)
    return _placed([Piece(core, CORE), Piece(face, FACE)], place)


def _print(*names: str) -> list[Piece]:
    return [Piece(printed.in_box()[name], BASE) for name in names]


def _bought(*names: str) -> list[Piece]:
    return [piece for name in names for piece in stand_ins.bought()[name]]


def _screws(name: str, out: float = 0) -> list[Piece]:
    screw = stand_ins.screw_solid().translate((0, 0, out))
    return [Piece(placed(screw, place), stand_ins.STEEL) for place in stand_ins.screws()[name]]


def _screen(name: str, width: float, place: Location) -> Screen:
    """One of the manual's pictures of the real screen, without its margin."""
    with Image.open(SCREENS / name) as picture:
        return Screen(ImageOps.crop(picture, SCREEN_MARGIN), width, place)


def _closed_box() -> list[Piece]:
    inside = _bought(*at.BUTTONS, "OLED", "buzzer", "Pi", "speaker", "feet")
    top = _plate("lid") + _plate("panel") + _screws("lid") + _screws("panel")
    return _print("base") + top + inside


def _filled_base() -> list[Piece]:
    return _print("base") + _bought("feet", "Pi", "amplifier", "speaker")


def assembled() -> Scene:
    glass = ON_PANEL * Location((*at.window(SPI_OLED), 0.05 - at.GLASS_DEPTH))
    screen = _screen("running.png", SPI_OLED.lit[0], glass)
    return Scene(_closed_box(), 20, 40, screen=screen, size=(1200, 840), fill=0.88, samples=81)


def two_parts() -> Scene:
    offsets = {"A": (-10, -170), "B": (20, 270), "X": (40, -170), "Y": (110, 230)}
    labels = [
        Label(f"{mark}: {name}", pirate_audio.button_top(mark), offsets[mark])
        for name, mark in printed_buttons("pirate-audio").items()
    ]
    labels += [
        Label("Speaker", (*pirate_audio.SPEAKER, pirate_audio.TOP + 3), (-70, -200)),
        Label("Power", pirate_audio.POWER_SOCKET, (-40, 80)),
    ]
    screen = _screen("running-square.png", pirate_audio.LIT, pirate_audio.GLASS)
    return Scene(pirate_audio.on_its_pi(), 12, 52, labels, screen, (1200, 840), 0.86, samples=64)


def back() -> Scene:
    (power_x, _) = at.socket(POWER_PLUG)
    (tv_x, z) = at.socket(TV_PLUG)
    labels = [
        Label("Power, tied behind its plug", (power_x, at.POWER_TIE[1], z + 2), (150, 130)),
        Label("TV", (tv_x, Case.depth + 18, z + 5), (-90, 130)),
        Label("microSD card", (Case.width / 2 - 1, at.CARD_Y, at.PI_TOP), (-110, 110)),
        Label("Speaker: to the players", (at.SPEAKER[0], Case.depth, 22), (110, -130)),
    ]
    pieces = _closed_box() + _bought("power plug", "TV plug", "ties")
    return Scene(pieces, 148, 20, labels, fill=0.8)


def exploded() -> Scene:
    buttons = _moved(_bought(*at.BUTTONS), (0, -55, 112))
    lid = _moved(_plate("lid") + _screws("lid", 16), (0, -55, 47))
    panel = _moved(_plate("panel") + _screws("panel", 16), (0, 20, 135))
    oled, buzzer = (_moved(_bought(name), (0, 35, 85)) for name in ("OLED", "buzzer"))
    clips = _moved(_print("strap", *CLIPS), (0, 42, 62))
    labels = [
        Label("Panel", _middle(_moved(panel, (-60, -15, 0)), 0.4), (-170, -70)),
        Label("OLED", _middle(oled, 0.7), (-250, -20)),
        Label("Buzzer", _middle(buzzer, 0.7), (130, -20)),
        Label("Strap and clips", _middle(clips, 0.6), (20, 80)),
        Label("Buttons", _middle(buttons), (-60, -90)),
        Label("Lid", (-84, -25, Case.lid_height + 47), (-40, 80)),
        Label("Base", (Case.width / 2, 40, 25), (130, 70)),
    ]
    pieces = [*_filled_base(), *lid, *buttons, *panel, *oled, *buzzer, *clips]
    return Scene(pieces, 38, 27, labels, size=(1000, 1000), fill=0.9)


def prints() -> Scene:
    # Where each lies, a point on it from there, and its label's offset.
    places = {
        "base": ((-100, 40), (-40, 10), (0, -50)),
        "panel": ((95, 85), (45, 15), (60, -80)),
        "lid": ((95, 5), (0, -27), (130, 50)),
        "fit-test": ((-135, -95), (-20, 17), (-80, -20)),
        "fit-gauge": ((-50, -95), (0, -25), (0, 45)),
        "oled-clip": ((20, -95), (0, 0), (0, 70)),
        "buzzer-strap": ((110, -95), (0, 0), (40, 70)),
    }
    pieces = []
    labels = []
    for name, ((x, y), (across, along), offset) in places.items():
        colour = CORE if name in ("lid", "panel") else BASE
        for copy in range(4 if name == "oled-clip" else 1):
            pieces.append(Piece(printed.on_bed(name).translate((x, y + 10 * copy, 0)), colour))
        labels.append(Label(name, (x + across, y + along, 2), offset))
    return Scene(pieces, 0, 58, labels, fill=0.82, table=0.3)


def step_fit() -> Scene:
    x, y = at.BUTTONS["NEXT"]
    ring = printed.mesh("fit-test").translate((x, y - small_parts.RING[1], Case.lid_height))
    gauge = printed.mesh("fit-gauge").rotate((90, 0, 0)).translate((x, y, Case.floor))
    labels = [
        Label(
            "The fit test's ring,\nwhere the lid will be",
            (x + 20, y, Case.lid_height),
            (-90, -60),
        ),
        Label(
            "The sleeves must leave\nthe wires room to bend",
            (x + 3, y, Case.lid_height - Button.terminal_depth),
            (-225, -20),
        ),
        Label("The gauge's foot,\nwhere the floor will be", (x - 12, y, Case.floor), (230, 10)),
    ]
    pieces = [Piece(ring, CORE), Piece(gauge, BASE), *_bought("NEXT")]
    pieces += wires.sleeves((x, y, Case.lid_height + wires.SLEEVE_Z))
    end = Case.lid_height - Button.terminal_depth
    low = Case.floor + Jumper.wire
    for side in (-1, 1):
        tab = x + side * Button.tab_gap / 2
        corners = [(tab, y, end), (tab, y, low), (tab, y + 8, low), (x + 12 + side, y + 30, low)]
        pieces.append(wires.Route(wires.LEAD_COLOUR, corners).piece())
    return Scene(pieces, 195, 14, labels, size=(900, 620), fill=0.76, table=0.3)


def step_lid() -> Scene:
    pieces = _plate("lid")
    labels = []
    for name, colour in zip(at.BUTTONS, ("Green", "Yellow", "Red", "Blue"), strict=True):
        button = _moved(_bought(name), by=62 if name == "NEXT" else 0)
        pieces += button
        labels.append(Label(colour, _middle(button), (-110, -20) if name == "NEXT" else (30, 120)))
    return Scene(pieces, -24, 40, labels, size=(900, 620), fill=0.86)


def step_lead() -> Scene:
    """A button standing on its face, with one jumper in its lead's socket and one on its way."""
    x, y = at.BUTTONS["NEXT"]
    upside_down = Location((-x, y, Case.lid_height + Button.height), (180, 0, 0))
    on_tabs = wires.sleeves((x, y, Case.lid_height + wires.SLEEVE_Z))
    pieces = _placed(_bought("NEXT") + on_tabs, upside_down)
    top = Button.height + Button.terminal_depth
    joint = 58.0
    z = ButtonLead.socket[2] / 2
    pieces += wires.socket((0, joint, z))
    mouth = joint + ButtonLead.socket[1] / 2
    for side, colour, gap in ((-1, "black", 0), (1, "white", 11)):
        tab = side * Button.tab_gap / 2
        hole = side * Jumper.pitch / 2
        arc = [(tab, 0, top + 12), (hole, 22 - side, top + 12), (hole, 34 - side, z)]
        lead = [(tab, 0, top), *arc, (hole, joint, z)]
        tail = (hole, mouth + gap + Jumper.plug, z)
        far = (6.0 * side, 114.0, z)
        jumper = [tail, (hole, tail[1] + 8, z), (far[0], far[1] - 12, z), far]
        pieces += [
            wires.Route(wires.LEAD_COLOUR, lead).piece(),
            wires.Route(WIRE_COLOURS[colour], jumper).piece(),
            *wires.male_plug(tail),
            wires.male_plug((far[0], far[1] + Jumper.plug, z))[0],
        ]
    labels = [
        Label("The lead's two sleeves,\neither way round", (5, 0, top - 8), (330, -50)),
        Label("Its socket", (0, joint, 2 * z), (-40, 100)),
        Label("A white and a black jumper:\npush each pin right in", (1, mouth + 8, z), (60, -150)),
        Label("To the Pi", (-6, 122, z), (-10, -80)),
    ]
    return Scene(pieces, 98, 50, labels, size=(1100, 560), fill=0.9, table=0.3)


def step_panel() -> Scene:
    face_down = Location((0, 0, 0), (0, 180, 0)) * ON_PANEL.inverse()

    def lifted(pieces: list[Piece], by: float) -> list[Piece]:
        return _placed(_moved(pieces, PANEL_NORMAL, -by), face_down)

    oled = lifted(_bought("OLED"), 0)
    buzzer = lifted(_bought("buzzer"), 0)
    clips = lifted(_print(*CLIPS), 0)
    strap = lifted(_print("strap"), 0)
    screws = lifted(_screws("OLED", 14) + _screws("buzzer", 14), 0)
    labels = [
        Label("OLED: glass down, plugs\ntowards the buzzer", _middle(oled[2:]), (60, -230)),
        Label("Its ribbon", _middle(oled[3:]), (0, 110)),
        Label("A clip over each corner", _middle(clips[1:]), (160, -120)),
        Label("Buzzer: hole down,\nplugs to the lid's edge", _middle(buzzer[2:], 0.5), (0, 110)),
        Label("Strap", _middle(strap), (-20, -160)),
        Label("This edge meets the lid", (60, 0, 3), (0, 80)),
    ]
    pieces = [*lifted(_plate("panel"), 0), *oled, *buzzer, *clips, *strap, *screws]
    return Scene(pieces, 8, 42, labels, size=(1100, 640), fill=0.9, table=0.3)


def step_base() -> Scene:
    labels = [
        Label(
            "Pi: sockets to the back,\ncard slot to the notch", _middle(_bought("Pi")), (20, -170)
        ),
        Label("Speaker: cone\nto the grille", _middle(_bought("speaker")), (60, -150)),
        Label(
            "Amplifier: terminal\ntowards the speaker", _middle(_bought("amplifier")), (-120, 170)
        ),
        Label("Three ties for the wires,\nleft open", (*at.WIRE_TIES[1], 13), (0, 90)),
    ]
    pieces = _filled_base() + _bought("ties") + _screws("Pi", 10)
    return Scene(pieces, 0, 64, labels, fill=0.92)


def step_card() -> Scene:
    x, y = at.HEADER
    card = stand_ins.header_card()
    labels = [
        Label("Pin 1", (*stand_ins.header_position(1), at.PI_TOP + 8.5), (110, -90)),
        Label(
            "The header card: the end of\nits slot touches the header",
            (x - 27, y, at.PI_TOP + 4),
            (-200, 190),
        ),
        Label(
            "Its open end, towards\nthe microSD card", (x + 22, y - 14, at.PI_TOP + 4), (-20, 130)
        ),
    ]
    return Scene([*_filled_base(), *_screws("Pi"), card], -6, 72, labels, fill=0.92)


def _base_and_open_lid() -> list[Piece]:
    lid = _placed(_plate("lid") + _bought(*at.BUTTONS), wires.OPEN_LID * ON_LID.inverse())
    return [*_filled_base(), *_screws("Pi"), *_bought("ties"), *lid]


def step_wires() -> Scene:
    left, right, _ = at.WIRE_TIES
    labels = [
        Label("The amplifier's\nfive jumpers", (14, 82, 42), (100, -150)),
        Label("The speaker's wires", (0, 100, 17), (-130, -125)),
        Label("Sockets of\nCORRECT and PASS", (*left, 13), (-150, 30)),
        Label("Sockets of\nMISREAD and NEXT", (*right, 13), (150, 40)),
        *(Label(name, (x, -23 - y, 22), (0, 85)) for name, (x, y) in at.BUTTONS.items()),
    ]
    pieces = _base_and_open_lid() + wires.wired()
    return Scene(pieces, 0, 78, labels, size=(1000, 1100), fill=0.95, table=0.3)


def step_panel_wires() -> Scene:
    fitted = _plate("panel") + _bought("OLED", "buzzer") + _print("strap", *CLIPS)
    fitted += _screws("OLED") + _screws("buzzer")
    panel = _placed(fitted, wires.OPEN_PANEL * ON_PANEL.inverse())
    labels = [
        Label("The OLED's seven jumpers", (42, 45, 74), (-250, 190)),
        Label("The buzzer's three", (at.BUZZER[0], 68, 60), (130, -210)),
    ]
    pieces = _base_and_open_lid() + panel + wires.wired(OLED, BUZZER)
    view = Manifold.cube((130, 105, 40)).translate((-40, 5, 20))
    return Scene(pieces, -8, 76, labels, size=(1000, 860), fill=0.98, table=0.3, close_up=view)


def notch() -> Scene:
    edge = Case.width / 2
    labels = [
        Label("Thumb above", (edge, at.CARD_Y, at.PI_TOP + 9), (-220, -70)),
        Label(
            "The microSD card,\ncontacts down", (edge, at.CARD_Y + 3, at.PI_TOP + 1), (250, -110)
        ),
        Label("Finger below", (edge, at.CARD_Y, 3), (-220, 80)),
    ]
    view = Manifold.cube((10, 70, 46)).translate((edge - 10, at.CARD_Y - 35, -8))
    pieces = _closed_box() + _screws("Pi")
    return Scene(pieces, 78, 22, labels, size=(800, 520), fill=1, close_up=view)


SCENES: dict[str, Callable[[], Scene]] = {
    "assembled.png": assembled,
    "two-parts.png": two_parts,
    "exploded.jpg": exploded,
    "back.jpg": back,
    "prints.jpg": prints,
    "step-fit.jpg": step_fit,
    "step-lid.jpg": step_lid,
    "step-lead.jpg": step_lead,
    "step-panel.jpg": step_panel,
    "step-base.jpg": step_base,
    "step-card.jpg": step_card,
    "step-wires.jpg": step_wires,
    "step-panel-wires.jpg": step_panel_wires,
    "notch.jpg": notch,
}


def stale_pictures() -> dict[str, Scene]:
    scenes = {name: make() for name, make in SCENES.items()}
    return {
        name: scene
        for name, scene in scenes.items()
        if not stamps.is_current(name, stamps.picture_stamp(name, shown(scene)))
    }


def write() -> None:
    """Render only the pictures that have changed, since each can take minutes."""
    for name, scene in stale_pictures().items():
        print(f"  {name}", flush=True)
        picture = render(scene)
        if name.endswith(".png"):  # a palette makes it a third of the size
            picture = picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2)
        picture.save(FOLDER / name, quality=80, optimize=True)
        stamps.record(name, stamps.picture_stamp(name, shown(scene)))

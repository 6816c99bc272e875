"""The printed parts: how each lies on the bed, and where it goes in the box."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from build123d import Location, Part
from manifold3d import Manifold

from hardware.case import layout as at
from hardware.case import small_parts
from hardware.case.base import base
from hardware.case.dimensions import Case, Oled, Piezo, Speaker
from hardware.case.lid import lid
from hardware.case.meshes import meshed, to_trimesh
from hardware.case.panel import panel
from hardware.case.shapes import ON_LID, ON_PANEL

FOLDER = Path(__file__).parent

PARTS: dict[str, Callable[[], Part]] = {
    "fit-test": small_parts.fit_test,
    "base": base,
    "lid": lid,
    "panel": panel,
    "oled-clamp": small_parts.oled_clamp,
    "piezo-strap": small_parts.piezo_strap,
    "speaker-strap": small_parts.speaker_strap,
}
FACE_DOWN = {"fit-test", "lid", "panel"}

OLED_CLAMP_Z = -at.OLED_DEPTH - Oled.board[2] - at.CLAMP_THICKNESS
PIEZO_STRAP_Z = -Case.bezel - Piezo.height - at.CLAMP_THICKNESS
SPEAKER_TOP = Case.floor + Speaker.size[2]


@cache
def _mesh(name: str) -> Manifold:
    return meshed(PARTS[name]())


def placed(solid: Manifold, place: Location) -> Manifold:
    matrix = place.wrapped.Transformation()
    return solid.transform([[matrix.Value(i, j) for j in (1, 2, 3, 4)] for i in (1, 2, 3)])


def on_bed(name: str) -> Manifold:
    solid = _mesh(name).rotate((0, 180, 0)) if name in FACE_DOWN else _mesh(name)
    left, front, bottom, right, back, _ = solid.bounding_box()
    return solid.translate((-(left + right) / 2, -(front + back) / 2, -bottom))


def in_box() -> dict[str, Manifold]:
    clamp_x = at.CLAMP_SCREWS[0] / 2
    places = {
        "base": ("base", Location()),
        "lid": ("lid", ON_LID),
        "panel": ("panel", ON_PANEL),
        "right clamp": ("oled-clamp", ON_PANEL * Location((clamp_x, at.OLED[1], OLED_CLAMP_Z))),
        "left clamp": (
            "oled-clamp",
            ON_PANEL * Location((-clamp_x, at.OLED[1], OLED_CLAMP_Z), (0, 0, 180)),
        ),
        "piezo strap": ("piezo-strap", ON_PANEL * Location((*at.PIEZO, PIEZO_STRAP_Z))),
        "speaker strap": ("speaker-strap", Location((*at.SPEAKER, SPEAKER_TOP), (0, 0, 90))),
    }
    return {name: placed(_mesh(part), place) for name, (part, place) in places.items()}


def write() -> None:
    for name in PARTS:
        to_trimesh(on_bed(name)).export(FOLDER / f"{name}.stl")

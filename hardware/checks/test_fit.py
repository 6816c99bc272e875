"""Stand-ins for the bought parts, against the case and against each other."""

from collections import Counter
from itertools import combinations
from math import radians, tan

import pytest
from manifold3d import Manifold, OpType

from hardware import tables
from hardware.case import layout as at
from hardware.case import printed, stand_ins
from hardware.case.dimensions import Case, Oled, Pi
from hardware.case.meshes import to_trimesh
from hardware.case.printed import placed
from hardware.case.shapes import ON_PANEL

TOUCHING = 0.01  # cubic millimetres; faces that only meet share less


@pytest.fixture(scope="module")
def box():
    bought = {name: stand_ins.whole(pieces) for name, pieces in stand_ins.bought().items()}
    return {**printed.in_box(), **bought}


def hit_by(solid, things):
    return [name for name, thing in things.items() if (solid ^ thing).volume() > TOUCHING]


def collisions(things):
    return [
        (first, second)
        for first, second in combinations(things, 2)
        if (things[first] ^ things[second]).volume() > TOUCHING
    ]


def without(things, *names):
    return {name: thing for name, thing in things.items() if name not in names}


def swept(solid, by):
    return Manifold.batch_hull([solid, solid.translate(by)])


def sight_of_lit_area(degrees, shift=(0, 0, 0)):
    """All the lines from the lit area to an eye within this angle of straight on."""
    spread = 2 * 10 * tan(radians(degrees))
    near = Manifold.cube((*Oled.lit, 0.01), True)
    far = Manifold.cube((Oled.lit[0] + spread, Oled.lit[1] + spread, 0.01), True)
    sight = Manifold.batch_hull([near, far.translate((0, 0, 10))])
    glass = stand_ins.bought()["OLED"][1].solid
    _, low, _, _, high, face = placed(glass, ON_PANEL.inverse()).bounding_box()
    centre = (0, (low + high) / 2 + Oled.lit_offset, face + 0.01)
    return placed(sight.translate(centre).translate(shift), ON_PANEL)


def test_nothing_collides(box):
    assert collisions(box) == []


@pytest.mark.parametrize(
    ("name", "by"),
    [("Pi", (2, 0, 0)), ("OLED", (1, 0, 0)), ("NEXT", (0, 1, 0)), ("power plug", (2, 0, 0))],
)
def test_a_part_out_of_place_collides(box, name, by):
    assert hit_by(box[name].translate(by), without(box, name))


def test_the_lit_area_is_clear_of_the_bezel_up_to_45_degrees(box):
    assert hit_by(sight_of_lit_area(45), box) == []


@pytest.mark.parametrize("shift", [(1, 1, 0), (-1, -1, 0), (0, 0, -1.2)])
def test_the_lit_area_is_clear_on_a_module_that_differs_a_little(box, shift):
    assert hit_by(sight_of_lit_area(30, shift), without(box, "OLED")) == []


def test_a_lit_area_under_the_bezel_is_noticed(box):
    assert hit_by(sight_of_lit_area(0, (0, Case.window_margin + 1, 0)), box) == ["panel"]


def test_the_power_plug_goes_in_from_outside(box):
    body = stand_ins.bought()["power plug"][0].solid
    assert hit_by(swept(body, (0, 60, 0)), without(box, "power plug")) == []


def test_the_card_can_be_gripped_and_drawn_out(box):
    tip = at.on_pi(-Pi.card_overhang, Pi.card_y)
    tweezers = Manifold.cube((2, 16, 8), True).translate((*tip, at.PI_TOP + 0.7))
    assert hit_by(swept(tweezers, (40, 0, 0)), without(box, "Pi")) == []


def test_the_piezo_is_open_to_the_room(box):
    sound = Manifold.cylinder(20, 2).translate((*at.PIEZO, -Case.bezel))
    assert hit_by(placed(sound, ON_PANEL), box) == []


def test_the_speaker_drops_in_from_above(box):
    assert hit_by(swept(box["speaker"], (0, 0, 100)), {"base": box["base"]}) == []


@pytest.mark.parametrize("name", stand_ins.screws())
def test_each_screw_bites_without_bottoming_and_can_be_reached(box, name):
    screws = stand_ins.screws()[name]
    length = stand_ins.screw_length(screws.size)
    case = printed.in_box()
    thread = 1.0 if screws.size == stand_ins.M2 else 1.5
    bite = Manifold.cylinder(3, thread + 0.5) - Manifold.cylinder(3, thread)
    core = Manifold.cylinder(length, thread * 0.7).translate((0, 0, -length))
    screwdriver = Manifold.cylinder(100, 2.5).translate((0, 0, 0.1))
    holder = {screws.into: case[screws.into]}
    for place in screws.places:
        grip = placed(bite.translate((0, 0, -length)), place) ^ case[screws.into]
        assert grip.volume() > 0.95 * bite.volume()
        assert hit_by(placed(core, place), box) == []
        assert hit_by(placed(screwdriver, place), holder) == []


def test_the_parts_list_has_every_screw():
    needed, listed = Counter(), Counter()
    for screws in stand_ins.screws().values():
        needed[screws.size] += len(screws.places)
    for row in tables.read_bom():
        if row["part"].startswith("Screw"):
            listed[row["part"].removesuffix(" (speaker)")] += int(row["quantity"])
    assert listed == needed


def test_the_weight_stands_well_inside_the_feet():
    case = Manifold.batch_boolean(list(printed.in_box().values()), OpType.Add)
    x, y, height = to_trimesh(case).center_mass
    xs, ys = zip(*at.FEET, strict=True)
    # Further from each edge than it is high: the box rights itself from a lean of 45 degrees.
    assert min(x - min(xs), max(xs) - x, y - min(ys), max(ys) - y) > height

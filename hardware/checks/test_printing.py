"""The STL files, as a slicer would read them."""

import numpy as np
import pytest
from build123d import import_step
from manifold3d import Manifold
from trimesh.remesh import subdivide_to_size

from hardware.case import printed
from hardware.case.dimensions import Printer
from hardware.case.meshes import from_trimesh, read_stl, to_trimesh

each_part = pytest.mark.parametrize("name", printed.PARTS)


def stl(name):
    return read_stl(printed.FOLDER / f"{name}.stl")


def needs_support(mesh):
    """Points on faces that overhang by more than 45 degrees and are not a short bridge."""
    solid = from_trimesh(mesh)
    steep = mesh.face_normals[:, 2] < -np.sin(np.radians(46))
    steep &= (mesh.triangles_center[:, 2] > 0.01) & (mesh.area_faces > 1e-3)
    if not steep.any():
        return []
    vertices, faces = subdivide_to_size(mesh.vertices, mesh.faces[steep], 3)
    turns = np.radians(np.arange(0, 180, 15))
    ways = np.column_stack([np.cos(turns), np.sin(turns), 0 * turns]) * Printer.longest_bridge

    def bridged(point, way):
        ends = [solid.ray_cast(point, point + side * way) for side in (-1, 1)]
        if not all(ends):
            return False
        return (
            np.linalg.norm(np.subtract(*(hits[0].position for hits in ends)))
            <= Printer.longest_bridge
        )

    below = vertices[faces].mean(axis=1) - (0, 0, 0.1)
    return [point.round(1) for point in below if not any(bridged(point, way) for way in ways)]


@each_part
def test_is_one_watertight_body(name):
    mesh = stl(name)
    assert mesh.is_volume
    assert len(from_trimesh(mesh).decompose()) == 1


@each_part
def test_lies_on_the_bed_and_fits_it(name):
    mesh = stl(name)
    assert mesh.bounds[0][2] == pytest.approx(0, abs=1e-3)
    assert max(mesh.extents) <= Printer.bed


@each_part
def test_needs_no_supports(name):
    assert not needs_support(stl(name))


@pytest.mark.parametrize(
    ("posts", "span", "prints"), [(2, 10, True), (2, 30, False), (1, 5, False)]
)
def test_the_support_check_allows_only_short_bridges(posts, span, prints):
    shape = Manifold.cube((span + 4, 4, 2)).translate((0, 0, 10))
    for post in range(posts):
        shape += Manifold.cube((2, 4, 11)).translate((post * (span + 2), 0, 0))
    assert (not needs_support(to_trimesh(shape))) == prints


@each_part
def test_is_the_solid_that_the_source_makes(name):
    committed = from_trimesh(stl(name))
    fresh = printed.on_bed(name)
    # Another machine may cut a curve into other facets, which moves a sliver.
    difference = (committed - fresh).volume() + (fresh - committed).volume()
    assert difference < fresh.volume() / 1000, "run `make hardware`"


@pytest.mark.parametrize("name", ["base", "fit-test", "oled-clip"])
def test_the_step_file_is_the_same_part_lying_the_same_way(name):
    (solid,) = import_step(printed.FOLDER / f"{name}.step").solids()
    assert solid.volume == pytest.approx(stl(name).volume, rel=0.005)
    assert tuple(solid.center()) == pytest.approx(stl(name).center_mass, abs=0.05)

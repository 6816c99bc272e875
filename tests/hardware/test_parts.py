"""The parts list, the driver's board, the case's main sizes and the guides' links."""

import re
from decimal import Decimal
from itertools import pairwise

import pytest

from hardware import tables
from hardware.case import layout
from hardware.wiring import driver


def test_every_part_is_fully_described():
    rows = tables.read_bom()
    assert len({row["part"] for row in rows}) == len(rows)
    for row in rows:
        assert list(row) == ["part", "quantity", "specification", "price_usd", "optional", "build"]
        assert row["specification"]
        assert int(row["quantity"]) > 0
        assert Decimal(row["price_usd"]) > 0
        assert row["build"] in tables.BUILDS
        assert row["optional"] == ("no" if row["build"] == "box" else "yes")


def test_the_readme_gives_the_total_without_options():
    needed = [row for row in tables.read_bom() if row["optional"] == "no"]
    total = sum(int(row["quantity"]) * Decimal(row["price_usd"]) for row in needed)
    assert f"${total}" in (tables.FOLDER / "README.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", driver.OHMS)
def test_the_listed_resistor_is_the_circuits(name):
    (row,) = [row for row in tables.read_bom() if row["part"] == f"Resistor {name}"]
    assert row["specification"].startswith(driver.resistance(name))


def test_the_perfboard_joins_what_the_circuit_joins():
    nets = []
    for (x1, y1), (x2, y2) in driver.LINKS:
        holes = {(x, y) for x in range(x1, x2 + 1) for y in range(y1, y2 + 1)}
        joined = [net for net in nets if net & holes]
        nets = [net for net in nets if net not in joined] + [holes.union(*joined)]
    leads = {frozenset(name for name, hole in driver.LEADS.items() if hole in net) for net in nets}
    assert leads == {
        frozenset(net.split())
        for net in (
            "5V R3.1 BZ1.1",
            "IN R1.1",
            "R1.2 R2.1 Q1.B",
            "GND R2.2 Q1.E",
            "Q1.C R3.2 R4.1",
            "R4.2 BZ1.2",
        )
    }


def test_the_driver_is_within_its_parts_limits():
    assert driver.GPIO_AMPS < 0.016
    assert driver.PEAK_AMPS < 0.2
    assert driver.BASE_AMPS > driver.COLLECTOR_AMPS / 10
    assert driver.IDLE_BASE_VOLTS < 0.5
    assert 5 * driver.DISCHARGE_SECONDS < 1 / (2 * driver.PIEZO_HERTZ)


def test_the_buttons_are_in_order_and_a_hand_apart():
    assert list(layout.BUTTONS) == ["CORRECT", "PASS", "MISREAD", "NEXT"]
    assert all(right[0] - left[0] >= 42 for left, right in pairwise(layout.BUTTONS.values()))


def test_a_slap_on_any_button_lands_inside_the_feet():
    assert min(layout.tipping_angles().values()) > 10


def test_the_guides_link_to_files_that_exist():
    links = [
        path.parent / target
        for path in tables.guides()
        for target in re.findall(r"\]\((?!https:|#)([^)#]+)", path.read_text(encoding="utf-8"))
    ]
    ours = [link for link in links if link.resolve().is_relative_to(tables.FOLDER.resolve())]
    assert ours
    assert [link for link in ours if not link.exists()] == []

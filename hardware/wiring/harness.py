"""The harness as WireViz source, and WireViz's drawing of it."""

from pathlib import Path
from typing import Any

import yaml

from hardware.wiring.pinmap import AMPLIFIER, BUZZER, OLED, Wire, box_wires, by_part

FOLDER = Path(__file__).parent

COLOUR_CODES = {
    "black": "BK",
    "brown": "BN",
    "red": "RD",
    "orange": "OG",
    "yellow": "YE",
    "green": "GN",
    "blue": "BU",
    "violet": "VT",
    "grey": "GY",
    "white": "WH",
}
TITLES = {OLED: "OLED, SSD1309", BUZZER: "Buzzer module", AMPLIFIER: "MAX98357A"}


def describe(wires: list[Wire]) -> dict[str, Any]:
    connectors: dict[str, Any] = {}
    cables: dict[str, Any] = {}
    connections = []
    for part, its_wires in reversed(by_part(wires).items()):  # Graphviz stacks them upwards
        pi = f"Pi header, to {part}"
        cable = f"{part} wires"
        pins = [wire.pin for wire in its_wires]
        terminals = [wire.terminal for wire in its_wires]
        count = list(range(1, len(pins) + 1))
        connectors[pi] = {
            "type": "Pi header pin",
            "pins": pins,
            "pinlabels": [wire.signal for wire in its_wires],
            "bgcolor": "#cfe8d5",
        }
        connectors[part] = {"type": TITLES.get(part, f"{part} button"), "pins": list(terminals)}
        cables[cable] = {"colors": [COLOUR_CODES[wire.colour] for wire in its_wires]}
        connections.append([{pi: list(pins)}, {cable: count}, {part: terminals}])
    connectors[AMPLIFIER]["pins"] += ["+", "−"]
    connectors["Speaker"] = {"type": "Speaker", "pins": [1, 2]}
    cables["Speaker lead"] = {"colors": ["RD", "BK"]}
    connections.append([{AMPLIFIER: ["+", "−"]}, {"Speaker lead": [1, 2]}, {"Speaker": [1, 2]}])
    for connector in connectors.values():
        connector.update(show_name=False, show_pincount=False)
    for bundle in cables.values():
        bundle.update(category="bundle", show_name=False, show_wirecount=False)
    return {
        "options": {"fontname": "DejaVu Sans", "color_mode": "full"},
        "connectors": connectors,
        "cables": cables,
        "connections": connections,
    }


def source() -> str:
    description = describe(box_wires())
    body = yaml.safe_dump(description, sort_keys=False, allow_unicode=True, default_flow_style=None)
    return f"# Made by `make hardware` from the pin map. Do not edit.\n{body}"


def write() -> None:
    # Imported here so that the pin map's tests can read `source` without WireViz.
    from wireviz.wireviz import parse

    text = source()
    (FOLDER / "harness.yml").write_text(text, encoding="utf-8")
    harness = parse(yaml.safe_load(text), return_types="harness", output_name="harness")
    harness.graph.attr(ranksep="1.2", nodesep="0.2", pad="0.2")
    (FOLDER / "harness.png").write_bytes(harness.png)

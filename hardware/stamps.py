"""Which source each generated file was made from.

Renders and diagrams differ by a few bytes from one machine to the next, so making them again and
comparing would fail for no reason. Each is stamped with digests of itself and of its source.
"""

import ast
import json
from dataclasses import astuple
from hashlib import sha256
from pathlib import Path

from hardware.wiring import pinmap

FOLDER = Path(__file__).parent
RECORD = FOLDER / "stamps.json"

Stamp = dict[str, str]

# Each step's module has a write(), which makes the files that match these patterns.
STEPS = {
    "case": ("hardware.case.printed", ["case/*.stl", "case/*.step"]),
    "slice": ("hardware.case.slicing", ["case/slicing.csv"]),
    "harness": ("hardware.wiring.harness", ["wiring/harness.png"]),
    "circuit": ("hardware.wiring.schematic", ["wiring/circuit.png"]),
    "boards": (
        "hardware.wiring.boards",
        ["wiring/header.png", "wiring/breadboard.png", "paper/header-card.pdf"],
    ),
    "template": ("hardware.paper.template", ["paper/drilling-template.pdf"]),
    "card": ("hardware.paper.host_card", ["paper/host-card.pdf"]),
    "tables": ("hardware.tables", []),  # text, which the tests compare directly
    "pictures": ("hardware.pictures.scenes", []),  # it stamps each picture by itself
}
STAMPED = [step for step, (_, patterns) in STEPS.items() if patterns]


def sources(module: str, folder: Path = FOLDER) -> dict[str, str]:
    """The text of a module and of all that it imports from this folder."""
    found: dict[str, str] = {}
    waiting = [module]
    while waiting:
        name = waiting.pop()
        package, *parts = name.split(".")
        path = folder.joinpath(*parts).with_suffix(".py")
        if package != "hardware" or name in found or not path.is_file():
            continue
        if name == pinmap.__name__:
            # The one module that reads ekbox counts by its wires, so that ekbox is free to change.
            layouts = pinmap.box_wires(), pinmap.i2c_box_wires(), pinmap.breadboard_wires()
            found[name] = json.dumps([[astuple(wire) for wire in wires] for wires in layouts])
            continue
        found[name] = path.read_text(encoding="utf-8")
        for node in ast.walk(ast.parse(found[name])):
            if isinstance(node, ast.ImportFrom) and node.module:
                waiting += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
            elif isinstance(node, ast.Import):
                waiting += [alias.name for alias in node.names]
    return found


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]


def step_stamp(step: str, folder: Path = FOLDER) -> Stamp:
    module, patterns = STEPS[step]
    outputs = sorted(path for pattern in patterns for path in folder.glob(pattern))
    return {
        "source": _digest(json.dumps(sources(module, folder), sort_keys=True).encode()),
        **{path.relative_to(folder).as_posix(): _digest(path.read_bytes()) for path in outputs},
    }


def picture_stamp(name: str, shown: bytes) -> Stamp:
    """A render's source is the scene that it shows, and the code that lights it."""
    path = FOLDER / "pictures" / name
    renderer = FOLDER / "pictures" / "render.py"
    return {
        "source": _digest(shown + renderer.read_text(encoding="utf-8").encode()),
        f"pictures/{name}": _digest(path.read_bytes()) if path.exists() else "",
    }


def _recorded() -> dict[str, Stamp]:
    return dict(json.loads(RECORD.read_text(encoding="utf-8")))


def record(name: str, stamp: Stamp) -> None:
    text = json.dumps({**_recorded(), name: stamp}, indent=2, sort_keys=True)
    RECORD.write_text(text + "\n", encoding="utf-8")


def is_current(name: str, stamp: Stamp) -> bool:
    return _recorded().get(name) == stamp


def stale_steps(folder: Path = FOLDER) -> list[str]:
    return [step for step in STAMPED if not is_current(step, step_stamp(step, folder))]

"""The circuit diagram, in schemdraw."""

from pathlib import Path

import resvg_py
import schemdraw
from schemdraw import elements as parts

from ekbox.config.settings import Settings
from hardware.style import BUTTON_COLOURS, INK, font_file
from hardware.wiring.driver import resistance
from hardware.wiring.pinmap import AMPLIFIER, DRIVER, OLED, Wire, box_wires, by_part

FONT = "Source Sans Pro"
Point = tuple[float, float]


def _wire(drawing: schemdraw.Drawing, start: Point, end: Point) -> None:
    drawing.add(parts.Line().at(start).to(end))


def _words(drawing: schemdraw.Drawing, place: Point, words: str, size: int = 14) -> None:
    drawing.add(parts.Label().at(place).label(words, halign="left", fontsize=size))


def _pi_pin(drawing: schemdraw.Drawing, place: Point, wire: Wire, side: str = "left") -> None:
    words = f"{wire.signal}, pin {wire.pin}"
    drawing.add(parts.Dot(open=True).at(place).label(words, loc=side, ofst=0.15))


def _resistor(drawing: schemdraw.Drawing, name: str, start: Point, end: Point) -> None:
    drawing.add(parts.Resistor().at(start).to(end).label(f"{name}\n{resistance(name)}"))


def _driver(drawing: schemdraw.Drawing, wires: list[Wire]) -> None:
    supply, signal, ground = wires
    _words(drawing, (-3, 5.4), "Buzzer driver", 18)
    transistor = parts.BjtNpn(circle=True).right().at((5, 0)).label("Q1\n2N3904", loc="right")
    drawing.add(transistor)
    x, collector_y = transistor.absanchors["collector"]
    for wire, y in ((supply, 4.4), (signal, 0), (ground, -2.8)):
        _pi_pin(drawing, (0, y), wire)
    _resistor(drawing, "R1", (0, 0), (3.6, 0))
    _wire(drawing, (3.6, 0), (5, 0))
    _resistor(drawing, "R2", (3.6, -2.8), (3.6, 0))
    _wire(drawing, (0, -2.8), (x, -2.8))
    _wire(drawing, (x, -2.8), transistor.absanchors["emitter"])
    _wire(drawing, (x, collector_y), (x, 1.4))
    _resistor(drawing, "R3", (x, 1.4), (x, 4.4))
    _resistor(drawing, "R4", (x, 1.4), (x + 3.4, 1.4))
    _wire(drawing, (0, 4.4), (x + 3.4, 4.4))
    piezo = parts.Crystal().at((x + 3.4, 1.4)).to((x + 3.4, 4.4))
    drawing.add(piezo.label("BZ1\npiezo", loc="bottom"))
    for joint in ((3.6, 0), (3.6, -2.8), (x, 1.4), (x, 4.4)):
        drawing.add(parts.Dot().at(joint))


def _buttons(drawing: schemdraw.Drawing, wires: dict[str, list[Wire]]) -> None:
    _words(drawing, (12.5, 5.4), "Buttons, on the Pi's own pull-ups", 18)
    for row, name in enumerate(BUTTON_COLOURS):
        y = 3.5 - 2.1 * row
        signal, ground = wires[name]
        drawing.add(parts.Button().at((15.5, y)).to((18.5, y)).label(name))
        _pi_pin(drawing, (15.5, y), signal)
        _pi_pin(drawing, (18.5, y), ground, "right")


def _module(drawing: schemdraw.Drawing, x: float, name: str, wires: list[Wire]) -> None:
    left, right, top, bottom = x + 1, x + 4.6, -5.4, -9.8
    outline = [(left, top), (right, top), (right, bottom), (left, bottom)]
    for start, end in zip(outline, outline[1:] + outline[:1], strict=True):
        _wire(drawing, start, end)
    _words(drawing, (left + 1.4, -7.6), name)
    for row, wire in enumerate(wires):
        y = top - 0.6 - row * 3.2 / (len(wires) - 1)
        _wire(drawing, (x, y), (left, y))
        _pi_pin(drawing, (x, y), wire)
        _words(drawing, (left + 0.15, y), wire.terminal, 12)


def write() -> None:
    wires = by_part(box_wires(Settings()))
    drawing = schemdraw.Drawing(canvas="svg", show=False, font=FONT, color=INK, margin=0.6)
    _driver(drawing, wires[DRIVER])
    _buttons(drawing, wires)
    _words(drawing, (-3, -4.5), "Display, on 3.3 V only", 18)
    _module(drawing, 0, "SSD1309", wires[OLED])
    _words(drawing, (10, -4.5), "Amplifier (optional)", 18)
    _module(drawing, 13, "MAX98357A", wires[AMPLIFIER])
    speaker = parts.Speaker().right().at((19, -7.35)).label("4 Ω", loc="right")
    drawing.add(speaker)
    for terminal in ("in1", "in2"):
        x, y = speaker.absanchors[terminal]
        _wire(drawing, (17.6, y), (x, y))
    picture = resvg_py.svg_to_bytes(
        drawing.get_imagedata("svg").decode(),
        background="white",
        width=1500,
        dpi=96,
        skip_system_fonts=True,
        font_files=[font_file()],
    )
    Path(__file__).with_name("circuit.png").write_bytes(picture)

"""The circuit diagram, in schemdraw."""

from pathlib import Path

import resvg_py
import schemdraw
from schemdraw import elements as parts

from hardware.style import BUTTON_COLOURS, INK, font_file
from hardware.wiring.pinmap import AMPLIFIER, BUZZER, OLED, Wire, box_wires, by_part

FONT = "Source Sans Pro"
Point = tuple[float, float]


def _wire(drawing: schemdraw.Drawing, start: Point, end: Point) -> None:
    drawing.add(parts.Line().at(start).to(end))


def _words(drawing: schemdraw.Drawing, place: Point, words: str, size: int = 14) -> None:
    drawing.add(parts.Label().at(place).label(words, halign="left", fontsize=size))


def _pi_pin(drawing: schemdraw.Drawing, place: Point, wire: Wire, side: str = "left") -> None:
    words = f"{wire.signal}, pin {wire.pin}"
    drawing.add(parts.Dot(open=True).at(place).label(words, loc=side, ofst=0.15))


def _buttons(drawing: schemdraw.Drawing, wires: dict[str, list[Wire]]) -> None:
    _words(drawing, (10, 3.6), "Buttons, on the Pi's own pull-ups", 18)
    for row, name in enumerate(BUTTON_COLOURS):
        y = 2.2 - 1.6 * row
        signal, ground = wires[name]
        drawing.add(parts.Button().at((13, y)).to((16, y)).label(name))
        _pi_pin(drawing, (13, y), signal)
        _pi_pin(drawing, (16, y), ground, "right")


def _module(drawing: schemdraw.Drawing, x: float, top: float, name: str, wires: list[Wire]) -> None:
    left = x + 1
    right = x + 4.6
    bottom = top - 0.4 - 0.8 * len(wires)
    outline = [(left, top), (right, top), (right, bottom), (left, bottom)]
    for start, end in zip(outline, outline[1:] + outline[:1], strict=True):
        _wire(drawing, start, end)
    _words(drawing, (left + 1.4, (top + bottom) / 2), name)
    for row, wire in enumerate(wires):
        y = top - 0.6 - row * 0.8
        _wire(drawing, (x, y), (left, y))
        _pi_pin(drawing, (x, y), wire)
        _words(drawing, (left + 0.15, y), wire.terminal, 12)


def write() -> None:
    wires = by_part(box_wires())
    drawing = schemdraw.Drawing(canvas="svg", show=False, font=FONT, color=INK, margin=0.6)
    _buttons(drawing, wires)
    _words(drawing, (-3, 3.6), "Display, on 3.3 V only", 18)
    _module(drawing, 0, 2.8, "SSD1309", wires[OLED])
    _words(drawing, (-3, -4.5), "Buzzer module, on 3.3 V only", 18)
    _module(drawing, 0, -5.4, "KS0019", wires[BUZZER])
    _words(drawing, (10, -4.5), "Amplifier", 18)
    _module(drawing, 13, -5.4, "MAX98357A", wires[AMPLIFIER])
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

"""Pictures of where each wire goes: the cards for the Pi's header, and the breadboard."""

from pathlib import Path

from hardware.case.dimensions import HeaderCard, Jumper
from hardware.paper.page import PaperPage, Point
from hardware.style import BUTTON_COLOURS, INK, WIRE_COLOURS
from hardware.wiring.pinmap import (
    BUZZER,
    OLED,
    Wire,
    box_wires,
    breadboard_wires,
    by_part,
    i2c_box_wires,
)

FOLDER = Path(__file__).parent
FAINT = "#8b90a0"


def _lead(page: PaperPage, points: list[Point], colour: str) -> None:
    page.line(points, INK, 1.7)
    page.line(points, WIRE_COLOURS[colour], 1.2)


def _header_card(page: PaperPage, x: float, top: float, title: str, wires: list[Wire]) -> None:
    """Draw one header card at full size. Its slot takes the header, and opens at pin 1's end."""
    pitch = Jumper.pitch
    half = HeaderCard.prong + Jumper.pitch
    end = top + 20 * pitch
    side = [(pitch, end), (pitch, top), (half, top), (half, end + HeaderCard.handle)]
    outline = [*side, *((-across, y) for across, y in reversed(side)), side[0]]
    page.line([(x + across, y) for across, y in outline], width=0.15)
    used = {wire.pin: wire for wire in wires}
    for pin in range(1, 41):
        way = -1 if pin % 2 else 1
        y = top + ((pin - 1) // 2 + 0.5) * pitch
        align = (1 - way) / 2
        page.box((x + way * pitch / 2, y), (0.7, 0.7), FAINT, None)
        wire = used.get(pin)
        dark = wire is not None and wire.colour in ("black", "brown", "red", "blue", "violet")
        if wire:
            page.box((x + way * (pitch + 2.2), y), (4.2, pitch - 0.4), WIRE_COLOURS[wire.colour])
            name = wire.part if wire.part in BUTTON_COLOURS else f"{wire.part} {wire.terminal}"
            page.text((x + way * (pitch + 4.9), y), name, 6.4, align, bold=True)
        ink = "white" if dark else INK if wire else FAINT
        page.text((x + way * (pitch + 2.2), y), str(pin), 5.6, bold=bool(wire), colour=ink)
    page.text((x, end + 6), title, 10, bold=True)
    page.text((x, end + 11), "Open end towards the microSD card.", 7.5)
    page.text((x, end + 15), "The end of the slot touches the header.", 7.5)


def _header_cards() -> None:
    cards = {
        "ekbox, SPI OLED": box_wires(),
        "ekbox, four-pin OLED": i2c_box_wires(),
    }
    page = PaperPage("ekbox header cards")
    page.text((17, 17), "ekbox header cards, 1:1", 20, 0, bold=True)
    advice = (
        "Print in colour at 100%, never “fit to page”. Cut out the card for your OLED, and cut "
        "away its slot with the dots. The slot is as long as the Pi's header: 51 mm."
    )
    page.paragraph((17, 23), 176, advice)
    for place, (title, wires) in enumerate(cards.items()):
        _header_card(page, 65 + 80 * place, 45, title, wires)
    page.save(FOLDER.parent / "paper" / "header-card.pdf")
    picture = PaperPage("Header", (110, 76))
    for place, (title, wires) in enumerate(cards.items()):
        _header_card(picture, 28 + 54 * place, 2.5, title, wires)
    picture.save(FOLDER / "header.png")


def _flag(page: PaperPage, start: Point, rise: float, wire: Wire) -> None:
    x, y = start[0], start[1] + rise
    way = 1 if rise > 0 else -1
    _lead(page, [start, (x, y)], wire.colour)
    page.text((x, y + way * 5 - 1.7), f"pin {wire.pin}", 9, bold=True)
    page.text((x, y + way * 5 + 1.7), wire.signal, 8)


def _module(page: PaperPage, x: float, name: str, wires: list[Wire]) -> None:
    page.box((x, 136), (50, 22), "#2a55b8", radius=2)
    page.text((x, 140), name, 10, bold=True, colour="white")
    for place, wire in enumerate(wires):
        pin_x = x + (place - (len(wires) - 1) / 2) * 12
        _flag(page, (pin_x, 126.5), -10, wire)
        page.text((pin_x, 130.5), wire.terminal, 9, colour="white")


def _breadboard_picture() -> None:
    parts = by_part(breadboard_wires())
    page = PaperPage("Breadboard", (136, 154))
    pitch = 4.0
    middle = 54.0
    page.box((68, middle), (126, 54), "#f6f3ea", radius=2)
    page.box((68, middle), (126, 3), "#d9d5c8", None)
    for column in range(30):
        for row in (1.5, 2.5, 3.5, 4.5, 5.5):
            for side in (-1, 1):
                page.box(
                    (10 + column * pitch, middle + side * row * pitch), (1.2, 1.2), FAINT, None
                )
    for place, (name, colour) in enumerate(BUTTON_COLOURS.items()):
        x = 10 + (4 + 7 * place) * pitch
        for leg in (x - pitch, x + pitch):
            page.line([(leg, middle - 6), (leg, middle + 6)], INK, 1.1)
        page.box((x, middle), (9.6, 9.4), "#c3c6cc", radius=0.8)
        page.circle((x, middle), 6.4, colour)
        signal, ground = parts[name]
        _flag(page, (x - pitch, middle - 4.5 * pitch), -13, signal)
        _flag(page, (x + pitch, middle + 4.5 * pitch), 13, ground)
        page.text((x - pitch, 9), name, 11, bold=True)
    _module(page, 38, "0.96-inch OLED", parts[OLED])
    _module(page, 98, "Buzzer module", parts[BUZZER])
    page.save(FOLDER / "breadboard.png")


def write() -> None:
    _header_cards()
    _breadboard_picture()

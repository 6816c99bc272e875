"""Pictures of where each wire and part goes: the Pi's header, the perfboard, the breadboard."""

from pathlib import Path

from ekbox.config.settings import Settings
from hardware.paper.sheet import Point, Sheet
from hardware.style import BUTTON_COLOURS, INK, WIRE_COLOURS
from hardware.wiring import driver
from hardware.wiring.pinmap import (
    AMPLIFIER,
    BUZZER_MODULE,
    DRIVER,
    OLED,
    Wire,
    box_wires,
    breadboard_wires,
    by_part,
    signal_name,
)

FOLDER = Path(__file__).parent
BOARD_GREEN, PAD, FAINT, COPPER = "#d5ecdc", "#ffffff", "#8b90a0", "#e08a3c"
TAG_OFFSETS = {"R1": (0, -5.6), "R2": (-13, 2.7), "R3": (-12, -2.7), "R4": (0, 5.6)}
BANDS = ("black", "brown", "red", "orange", "yellow", "green", "blue", "violet", "grey", "white")


def _lead(sheet: Sheet, points: list[Point], colour: str) -> None:
    sheet.line(points, INK, 1.7)
    sheet.line(points, WIRE_COLOURS[colour], 1.2)


def _purpose(wire: Wire) -> str:
    if wire.part in BUTTON_COLOURS:
        return wire.part + (" ground" if wire.signal == "GND" else "")
    return f"{wire.part} {wire.terminal}" + (" (optional)" if wire.part == AMPLIFIER else "")


def _header(sheet: Sheet, x: float, top: float, wires: list[Wire]) -> None:
    used = {wire.pin: wire for wire in wires}
    sheet.text((x, top - 14), "The end nearest the microSD card", 10, bold=True)
    sheet.text((x - 8, top - 7), "inner row", 9, 1)
    sheet.text((x + 8, top - 7), "board's edge", 9, 0)
    sheet.box((x, top + 9.5 * 6.4), (14, 20 * 6.4 + 2), "#eceef3", radius=1.5)
    for pin in range(1, 41):
        side = -1 if pin % 2 else 1
        y, align = top + (pin - 1) // 2 * 6.4, (1 - side) / 2
        wire = used.get(pin)
        if wire:
            _lead(sheet, [(x + side * 3.2, y), (x + side * 12, y)], wire.colour)
            sheet.text((x + side * 28, y), f"{_purpose(wire)}, {wire.colour}", 9, align, True)
        fill = WIRE_COLOURS[wire.colour] if wire else "#eceef3"
        pale = not wire or wire.colour in ("white", "yellow", "orange", "grey")
        sheet.circle((x + side * 3.2, y), 5.4, fill, INK if wire else FAINT)
        ink = (INK if pale else "white") if wire else FAINT
        sheet.text((x + side * 3.2, y), str(pin), 8.5, bold=bool(wire), colour=ink)
        sheet.text((x + side * 14, y), signal_name(pin), 9, align, colour=INK if wire else FAINT)


def _header_picture() -> None:
    sheet = Sheet("Header", (180, 152))
    _header(sheet, 90, 22, box_wires(Settings()))
    sheet.save(FOLDER / "header.png")


def _hole(hole: driver.Hole, top: float, mirrored: bool = False) -> Point:
    column, row = hole
    return 105 + (column - 12.5) * (-5.4 if mirrored else 5.4), top + (row - 1) * 5.4


def _bare_board(sheet: Sheet, top: float, mirrored: bool, link_width: float) -> None:
    sheet.box((105, top + 24.3), (149, 64), BOARD_GREEN, radius=2)
    for x in (35, 175):
        for y in (top - 3.3, top + 51.9):
            sheet.circle((x, y), 4.5, "white")
    for column in range(1, 25):
        sheet.text((_hole((column, 1), top, mirrored)[0], top - 10.5), str(column), 8)
        for row in range(1, 11):
            sheet.circle(_hole((column, row), top), 2, PAD, FAINT)
    for row in range(1, 11):
        sheet.text((27 if mirrored else 183, _hole((1, row), top)[1]), str(row), 8)
    for link in driver.LINKS:
        sheet.line([_hole(end, top, mirrored) for end in link], COPPER, link_width)


def _resistor(sheet: Sheet, name: str, top: float) -> None:
    (x1, y1), (x2, y2) = ends = [_hole(driver.LEADS[f"{name}.{end}"], top) for end in (1, 2)]
    x, y, upright = (x1 + x2) / 2, (y1 + y2) / 2, x1 == x2
    sheet.line(ends, INK, 0.6)
    sheet.box((x, y), (4.6, 13) if upright else (13, 4.6), "#ecd7ac", radius=1.8)
    digits = str(driver.OHMS[name])
    for offset, band in zip((-3.6, -1.2, 1.2), (*digits[:2], len(digits) - 2), strict=True):
        centre, size = ((x, y + offset), (4.4, 1.2)) if upright else ((x + offset, y), (1.2, 4.4))
        sheet.box(centre, size, WIRE_COLOURS[BANDS[int(band)]], None)
    across, down = TAG_OFFSETS[name]
    _tag(sheet, (x + across, y + down), f"{name} {driver.resistance(name)}")


def _tag(sheet: Sheet, centre: Point, words: str) -> None:
    sheet.box(centre, (len(words) * 1.7 + 3, 5), "white", radius=1)
    sheet.text(centre, words, 9.5, bold=True)


def _perfboard_picture() -> None:
    sheet = Sheet("Perfboard", (210, 172))
    top, bottom = 26.0, 110.0
    sheet.text((105, 8), "The parts' side. Orange lines are the links underneath.", 12, bold=True)
    _bare_board(sheet, top, False, 0.5)
    for name in driver.OHMS:
        _resistor(sheet, name, top)
    x, y = _hole(driver.LEADS["Q1.B"], top)
    body = [(x + 2.4, y - 7.5), (x - 2, y - 7.5), (x - 6, y - 4), (x - 7, y), (x - 6, y + 4)]
    sheet.polygon([*body, (x - 2, y + 7.5), (x + 2.4, y + 7.5)], "#33363f")
    for leg in "CBE":
        sheet.text(_hole(driver.LEADS[f"Q1.{leg}"], top), leg, 10, bold=True, colour="white")
    _tag(sheet, (x + 25, y + 13.5), "Q1: flat face to the right")
    for wire in by_part(box_wires(Settings()))[DRIVER]:
        x, y = _hole(driver.LEADS[wire.terminal], top)
        run = y + (2.7 if y == top else -2.7)  # between two rows, clear of the screw holes
        _lead(sheet, [(x, y), (x - 4, run), (27, run)], wire.colour)
        sheet.text((25, run - 2), f"{wire.terminal}: pin {wire.pin}", 10, 1, True)
        sheet.text((25, run + 2), wire.signal, 9, 1)
    for lead, colour in (("BZ1.1", "orange"), ("BZ1.2", "yellow")):
        x, y = _hole(driver.LEADS[lead], top)
        _lead(sheet, [(x, y), (x + 4, y + 2.7), (189, y + 2.7)], colour)
        sheet.text((191, y + 2.7), "Piezo", 10, 0, True)

    sheet.text((105, bottom - 18), "Turned over, left to right. Solder at each dot.", 12, bold=True)
    _bare_board(sheet, bottom, True, 1.4)
    for hole in driver.LEADS.values():
        sheet.circle(_hole(hole, bottom, True), 3.4, "#6d7280")
    sheet.save(FOLDER / "perfboard.png")


def _flag(sheet: Sheet, start: Point, rise: float, wire: Wire) -> None:
    x, y = start[0], start[1] + rise
    way = 1 if rise > 0 else -1
    _lead(sheet, [start, (x, y)], wire.colour)
    sheet.text((x, y + way * 5 - 1.7), f"pin {wire.pin}", 9, bold=True)
    sheet.text((x, y + way * 5 + 1.7), wire.signal, 8)


def _module(sheet: Sheet, x: float, name: str, wires: list[Wire]) -> None:
    sheet.box((x, 136), (50, 22), "#2a55b8", radius=2)
    sheet.text((x, 140), name, 10, bold=True, colour="white")
    for place, wire in enumerate(wires):
        pin_x = x + (place - (len(wires) - 1) / 2) * 12
        _flag(sheet, (pin_x, 126.5), -10, wire)
        sheet.text((pin_x, 130.5), wire.terminal, 9, colour="white")


def _breadboard_picture() -> None:
    wires = breadboard_wires(Settings())
    parts = by_part(wires)
    sheet = Sheet("Breadboard", (290, 154))
    pitch, middle = 4.0, 54.0
    sheet.box((68, middle), (126, 54), "#f6f3ea", radius=2)
    sheet.box((68, middle), (126, 3), "#d9d5c8", None)
    for column in range(30):
        for row in (1.5, 2.5, 3.5, 4.5, 5.5):
            for side in (-1, 1):
                sheet.box(
                    (10 + column * pitch, middle + side * row * pitch), (1.2, 1.2), FAINT, None
                )
    for place, (name, colour) in enumerate(BUTTON_COLOURS.items()):
        x = 10 + (4 + 7 * place) * pitch
        for leg in (x - pitch, x + pitch):
            sheet.line([(leg, middle - 6), (leg, middle + 6)], INK, 1.1)
        sheet.box((x, middle), (9.6, 9.4), "#c3c6cc", radius=0.8)
        sheet.circle((x, middle), 6.4, colour)
        signal, ground = parts[name]
        _flag(sheet, (x - pitch, middle - 4.5 * pitch), -13, signal)
        _flag(sheet, (x + pitch, middle + 4.5 * pitch), 13, ground)
        sheet.text((x - pitch, 9), name, 11, bold=True)
    _module(sheet, 38, "0.96-inch OLED", parts[OLED])
    _module(sheet, 98, BUZZER_MODULE, parts[BUZZER_MODULE])
    _header(sheet, 212, 23, wires)
    sheet.save(FOLDER / "breadboard.png")


def write() -> None:
    _header_picture()
    _perfboard_picture()
    _breadboard_picture()

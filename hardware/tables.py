"""The guides' tables, each kept between `<!-- table: name -->` and `<!-- end -->`."""

import csv
import re
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from math import ceil
from pathlib import Path

from ekbox.config.builds import BUILDS
from hardware.case import layout
from hardware.case.dimensions import Button, Case
from hardware.wiring import loudness
from hardware.wiring.pinmap import box_wires, by_part, printed_buttons

FOLDER = Path(__file__).parent

# How many of each to print. The four-pin OLED's panel takes the place of the other.
PRINTS = {
    "fit-test": 1,
    "fit-gauge": 1,
    "oled-clip": 4,
    "buzzer-strap": 1,
    "lid": 1,
    "panel": 1,
    "base": 1,
    "panel-i2c": 0,
}

# Each ready-made board's page, and an estimate of its price in dollars.
BOARDS = {
    "pirate-audio": ("https://shop.pimoroni.com/products/pirate-audio-mini-speaker", 25),
    "oled-bonnet": ("https://www.adafruit.com/product/3531", 23),
    "oled-hat": ("https://www.waveshare.com/1.3inch-oled-hat.htm", 13),
}
WITH_A_BOARD = ("Raspberry Pi Zero 2 W", "microSD card", "Card reader", "Power supply")
LISTENER_METRES = 1.5

# Milliamps at 5 V: in play, at worst, and where the figures come from.
LOADS = {
    "Pi Zero 2 W": (
        350,
        600,
        "[Raspberry Pi's typical active figure][pi-power]; the worst is an estimate",
    ),
    "OLED": (60, 200, "estimates; the worst is every pixel lit, and both count 3.3 V as 5 V"),
    "Buzzer": (0, 100, "an estimate; it is mostly silent"),
    "Amplifier": (30, 1100, "estimates; the worst is the alarm at full volume"),
}
BANK_CELL_VOLTS = 3.7
BANK_EFFICIENCY = 0.8


def _read(name: str) -> list[dict[str, str]]:
    with (FOLDER / name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def read_bom() -> list[dict[str, str]]:
    return _read("bom.csv")


def cost(rows: list[dict[str, str]]) -> tuple[Decimal, Decimal]:
    """The price of these rows by the piece, and in whole packs."""
    pieces = packs = Decimal()
    for row in rows:
        quantity = int(row["quantity"])
        pieces += quantity * Decimal(row["price_usd"])
        packs += ceil(quantity / int(row["pack"])) * Decimal(row["pack_price_usd"])
    return pieces, packs


def sliced() -> dict[str, tuple[int, float]]:
    """The seconds and grams of one of each part."""
    rows = _read("case/slicing.csv")
    return {row["part"]: (int(row["seconds"]), float(row["grams"])) for row in rows}


def all_prints() -> tuple[int, float]:
    each = [figures for name, figures in sliced().items() for _ in range(PRINTS[name])]
    return sum(seconds for seconds, _ in each), sum(grams for _, grams in each)


def _table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [heading, ["---"] * len(heading), *rows]
    return "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)


def _box_wires() -> str:
    rows = [
        (part, ", ".join(f"{wire.colour} to {wire.pin} ({wire.signal})" for wire in wires))
        for part, wires in by_part(box_wires()).items()
    ]
    return _table(("Part", "Wire to header pin (BCM name)"), rows)


def _module_wires() -> str:
    rows = [
        (part, ", ".join(f"{wire.colour} on {wire.terminal}" for wire in wires))
        for part, wires in by_part(box_wires()).items()
        if part not in layout.BUTTONS
    ]
    return _table(("Module", "Jumpers"), rows)


def _print_figures(seconds: int, grams: float) -> tuple[str, str]:
    hours, minutes = divmod(round(seconds / 60), 60)
    return f"{hours} h {minutes} min".removeprefix("0 h "), f"{grams:.1f} g"


def _prints() -> str:
    rows = [
        (f"[{name}]({name}.stl)", count or "optional", *_print_figures(*sliced()[name]))
        for name, count in PRINTS.items()
    ]
    total = ("**All of it**", "", *(f"**{it}**" for it in _print_figures(*all_prints())))
    return _table(("Part", "Print", "Time, each", "Weight, each"), [*rows, total])


def _cost_with(board: str) -> Decimal:
    return cost([row for row in read_bom() if row["part"] in WITH_A_BOARD])[0] + BOARDS[board][1]


def _ways() -> str:
    """The two ways side by side, for the README at the top of the project."""

    def picture(file: str, words: str) -> str:
        return f'<img src="hardware/pictures/{file}" width="360" alt="A render of {words}">'

    def alarm(build: str) -> str:
        level = loudness.power_and_level(build, 100, LISTENER_METRES)[1]
        return f"about {level:.0f} dB(A) at {LISTENER_METRES} m"

    pieces, packs = cost([row for row in read_bom() if row["optional"] == "no"])
    printing = f"{all_prints()[0] / 3600:.0f} hours of printing"
    return _table(
        (
            "",
            "[Two parts](hardware/two-parts.md)",
            "[The printed box](hardware/README.md#the-printed-box)",
        ),
        [
            (
                "",
                picture("two-parts.png", "a small board with a square screen, on a Pi Zero"),
                picture("assembled.png", "four arcade buttons in front of a tilted display"),
            ),
            (
                "Parts",
                "a Pi Zero 2 W with its header fitted, and a Pirate Audio Speaker",
                "the same Pi, four arcade buttons, a 2.42-inch OLED, an amplifier, a speaker, a"
                f" buzzer and {len(box_wires())} jumpers",
            ),
            (
                "Cost, with card and supply",
                f"about ${_cost_with('pirate-audio'):.0f}",
                f"about ${pieces:.0f}, or ${packs:.0f} in whole packs",
            ),
            (
                "Time",
                "half an hour for the card, and no tools",
                f"the card, {printing} and two hours with a screwdriver",
            ),
            ("Alarm, at full volume", alarm("pirate-audio"), alarm("case")),
        ],
    )


def _boards() -> str:
    rows = [
        (
            f"`{name}`",
            f"[{BUILDS[name].description}]({page})",
            "a speaker" if BUILDS[name].has_amplifier else "none",
            f"${price}",
            f"${_cost_with(name):.0f}",
        )
        for name, (page, price) in BOARDS.items()
    ]
    return _table(("Build", "Board", "Sound", "Price", "In all"), rows)


def _board_buttons() -> str:
    rows = [(f"`{name}`", *printed_buttons(name).values()) for name in BOARDS]
    return _table(("Build", *layout.BUTTONS), rows)


def _loudness() -> str:
    default = BUILDS["case"].settings.sound.volume
    rows = []
    for words, build, volume in (
        (f"The printed box at volume {default / 10:g}, as installed", "case", default),
        ("The printed box at volume 10", "case", 100),
        ("The Pirate Audio, whose alarm is always at 10", "pirate-audio", 100),
    ):
        watts, level = loudness.power_and_level(build, volume, LISTENER_METRES)
        rows.append((words, f"{watts:.1f} W", f"{level:.0f} dB(A)"))
    return _table(("Alarm", "Into the speaker", f"At {LISTENER_METRES} m"), rows)


def _power() -> str:
    play, worst = (sum(load[:2][column] for load in LOADS.values()) for column in (0, 1))
    hours = 10_000 * BANK_CELL_VOLTS * BANK_EFFICIENCY / (5 * play)
    rows = [*((name, *load) for name, load in LOADS.items()), ("**The box**", play, worst, "")]
    return _table(("Load", "In play, mA", "At worst, mA", "From"), rows) + (
        f"\nA 10,000 mAh power bank lasts about {hours:.0f} h: its capacity × {BANK_CELL_VOLTS} V"
        f" × {BANK_EFFICIENCY:.0%} (an estimate of its losses) / (5 V × the current in play).\n"
    )


def _size() -> str:
    return _table(
        ("Measure", "Value"),
        [
            (
                "Width × depth × height",
                f"{Case.width:g} × {layout.LENGTH:g} × {layout.HEIGHT:.0f} mm",
            ),
            ("From the lid's face to the floor", f"{Case.lid_height - Case.floor:g} mm"),
            ("A button with its sleeves, at most", f"{Button.terminal_depth:g} mm"),
            ("Buttons, centre to centre", f"{Case.button_pitch:g} mm"),
            ("Display's tilt", f"{Case.tilt:g}°"),
            *(
                (f"A slap may lean {way}", f"{angle:.0f}°")
                for way, angle in layout.tipping_angles().items()
            ),
        ],
    )


TABLES: dict[str, Callable[[], str]] = {
    "ways": _ways,
    "boards": _boards,
    "board-buttons": _board_buttons,
    "prints": _prints,
    "box-wires": _box_wires,
    "module-wires": _module_wires,
    "loudness": _loudness,
    "power": _power,
    "size": _size,
}


def guides() -> list[Path]:
    return sorted(FOLDER.rglob("*.md"))


def pages_with_tables() -> list[Path]:
    return [*guides(), FOLDER.parent / "README.md"]


def refreshed(guide: str) -> str:
    pattern = re.compile(r"(<!-- table: (\S+) -->\n).*?(<!-- end -->)", re.DOTALL)
    return pattern.sub(lambda found: f"{found[1]}\n{TABLES[found[2]]()}\n{found[3]}", guide)


def write() -> None:
    for path in pages_with_tables():
        path.write_text(refreshed(path.read_text(encoding="utf-8")), encoding="utf-8")

"""The guides' tables, each kept between `<!-- table: name -->` and `<!-- end -->`."""

import csv
import re
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from pathlib import Path

from ekbox.config.settings import Settings
from hardware.case import layout
from hardware.case.dimensions import Case
from hardware.wiring import driver
from hardware.wiring.pinmap import Wire, box_wires, breadboard_wires, spi_oled_wires

FOLDER = Path(__file__).parent

BUILDS = {
    "box": "**The box, complete with Pi, card and supply**",
    "speaker": "Optional amplifier and speaker",
    "battery": "Optional power bank and lead",
    "drilled": "A ready-made box to drill, in place of the filament",
    "breadboard": "The breadboard build, without its Pi, card and supply",
}

# Milliamps at 5 V: in play, at worst, and where the figures come from.
LOADS = {
    "Pi Zero 2 W": (
        350,
        600,
        "[Raspberry Pi's typical active figure][pi-power]; the worst is an estimate",
    ),
    "OLED": (60, 200, "estimates; the worst is every pixel lit, and both count 3.3 V as 5 V"),
    "Buzzer": (0, round(driver.SOUNDING_AMPS * 1000), "the working above; it is mostly silent"),
}
SPEAKER_LOAD = (30, 700, "estimates; the worst is 3 W")
BANK_CELL_VOLTS, BANK_EFFICIENCY = 3.7, 0.8


def read_bom() -> list[dict[str, str]]:
    with (FOLDER / "bom.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def cost(build: str) -> Decimal:
    rows = [row for row in read_bom() if row["build"] == build]
    return sum((int(row["quantity"]) * Decimal(row["price_usd"]) for row in rows), Decimal())


def _table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [heading, ["---"] * len(heading), *rows]
    return "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)


def _wires(wires: list[Wire]) -> str:
    return _table(
        ("Part", "Terminal", "Wire", "Header pin", "Signal (BCM)"),
        [(wire.part, wire.terminal, wire.colour, wire.pin, wire.signal) for wire in wires],
    )


def _driver() -> str:
    r1, r2, r3, r4 = map(driver.resistance, driver.OHMS)
    gpio, base, swing = driver.GPIO_VOLTS, driver.BASE_VOLTS, f"{driver.SWING_VOLTS:g} V"
    farads = f"{driver.PIEZO_FARADS * 1e9:g} nF"
    rows = [
        (
            "From the GPIO pin",
            f"({gpio} V − {base} V) / {r1}",
            f"{driver.GPIO_AMPS * 1e3:.1f} mA",
            "[16 mA allowed][pi-power]",
        ),
        (
            "Into the base",
            f"that, less {base} V / {r2}",
            f"{driver.BASE_AMPS * 1e3:.1f} mA",
            "a tenth of the collector's saturates Q1",
        ),
        (
            "Collector, steady",
            f"{swing} / {r3}",
            f"{driver.COLLECTOR_AMPS * 1e3:.1f} mA",
            f"{driver.COLLECTOR_AMPS * driver.SWING_VOLTS * 1e3:.0f} mW in R3, even if stuck",
        ),
        (
            "Collector, at each edge",
            f"that, plus {swing} / {r4}",
            f"{driver.PEAK_AMPS * 1e3:.0f} mA",
            "[200 mA allowed][2n3904]",
        ),
        (
            "Discharge time constant",
            f"({r3} + {r4}) × {farads}",
            f"{driver.DISCHARGE_SECONDS * 1e6:.0f} µs",
            f"half a cycle at {driver.PIEZO_HERTZ} Hz is {5e5 / driver.PIEZO_HERTZ:.0f} µs",
        ),
        (
            "Base, with the pin's pull-up on",
            f"{gpio} V × {r2} / ({driver.PULL_UP_OHMS // 1000} kΩ + {r1} + {r2})",
            f"{driver.IDLE_BASE_VOLTS:.2f} V",
            "Q1 stays off below about 0.5 V",
        ),
    ]
    return _table(("Quantity", "Working", "Result", "Against"), rows)


def _loudness() -> str:
    places = {"10 cm": 0.1, "The host, 0.5 m": 0.5, "Across a table, 1.5 m": 1.5}
    rows = [(place, f"{driver.loudness_db(metres):.0f} dB(A)") for place, metres in places.items()]
    return _table(("Distance", "At least, by calculation"), rows)


def _power() -> str:
    play, worst = (
        sum(column) for column in zip(*(load[:2] for load in LOADS.values()), strict=True)
    )
    totals = {
        "The box": (play, worst),
        "With the speaker": (play + SPEAKER_LOAD[0], worst + SPEAKER_LOAD[1]),
    }
    loads = {**LOADS, "Amplifier (optional)": SPEAKER_LOAD}

    def hours(capacity: int, milliamps: int) -> str:
        return f"{capacity * BANK_CELL_VOLTS * BANK_EFFICIENCY / (5 * milliamps):.0f} h"

    return "\n".join(
        (
            _table(
                ("Load", "In play, mA", "At worst, mA", "From"),
                [(name, *load) for name, load in loads.items()],
            ),
            _table(
                ("Total", "In play, mA", "At worst, mA", "5,000 mAh bank", "10,000 mAh bank"),
                [
                    (name, *amps, hours(5000, amps[0]), hours(10000, amps[0]))
                    for name, amps in totals.items()
                ],
            ),
            f"Hours are capacity × {BANK_CELL_VOLTS} V × {BANK_EFFICIENCY:.0%} (an estimate of the "
            "bank's losses) / (5 V × the current in play).\n",
        )
    )


def _size() -> str:
    return _table(
        ("Measure", "Value"),
        [
            ("Width × depth × height", f"{Case.width:g} × {Case.depth:g} × {layout.HEIGHT:.0f} mm"),
            ("Buttons, centre to centre", f"{Case.button_pitch:g} mm"),
            ("Display's tilt", f"{Case.tilt:g}°"),
            *(
                (f"A slap may lean {way}", f"{angle:.0f}°")
                for way, angle in layout.tipping_angles().items()
            ),
        ],
    )


TABLES: dict[str, Callable[[], str]] = {
    "cost": lambda: _table(
        ("What", "Estimate"), [(words, f"${cost(build):.2f}") for build, words in BUILDS.items()]
    ),
    "box-wires": lambda: _wires(box_wires(Settings())),
    "breadboard-wires": lambda: _wires(breadboard_wires(Settings())),
    "spi-wires": lambda: _wires(spi_oled_wires(Settings())),
    "driver": _driver,
    "loudness": _loudness,
    "power": _power,
    "size": _size,
}


def guides() -> list[Path]:
    return sorted(FOLDER.rglob("*.md"))


def refreshed(guide: str) -> str:
    pattern = re.compile(r"(<!-- table: (\S+) -->\n).*?(<!-- end -->)", re.DOTALL)
    return pattern.sub(lambda found: f"{found[1]}\n{TABLES[found[2]]()}\n{found[3]}", guide)


def write() -> None:
    for path in guides():
        path.write_text(refreshed(path.read_text(encoding="utf-8")), encoding="utf-8")

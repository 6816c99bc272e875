"""The buzzer's driver: its values, their working, and its layout on perfboard."""

from math import log10

OHMS = {"R1": 1000, "R2": 4700, "R3": 1000, "R4": 100}

GPIO_VOLTS = 3.3
SUPPLY_VOLTS = 5.0
BASE_VOLTS = 0.7
SATURATED_VOLTS = 0.2
PULL_UP_OHMS = 50_000  # the Pi's own; an estimate
PIEZO_FARADS = 16e-9  # an estimate
PIEZO_HERTZ = 4000
PIEZO_RATING_DB, PIEZO_RATING_VOLTS, PIEZO_RATING_METRES = 75, 3, 0.1  # TDK's minimum

SWING_VOLTS = SUPPLY_VOLTS - SATURATED_VOLTS
GPIO_AMPS = (GPIO_VOLTS - BASE_VOLTS) / OHMS["R1"]
BASE_AMPS = GPIO_AMPS - BASE_VOLTS / OHMS["R2"]
COLLECTOR_AMPS = SWING_VOLTS / OHMS["R3"]
PEAK_AMPS = COLLECTOR_AMPS + SWING_VOLTS / OHMS["R4"]
DISCHARGE_SECONDS = (OHMS["R3"] + OHMS["R4"]) * PIEZO_FARADS
IDLE_BASE_VOLTS = GPIO_VOLTS * OHMS["R2"] / (PULL_UP_OHMS + OHMS["R1"] + OHMS["R2"])
SOUNDING_AMPS = (GPIO_AMPS + COLLECTOR_AMPS) / 2 + PIEZO_FARADS * SWING_VOLTS * PIEZO_HERTZ

Hole = tuple[int, int]  # column from the left and row from the top, seen from the parts' side

LEADS: dict[str, Hole] = {
    "5V": (2, 1),
    "IN": (2, 6),
    "GND": (2, 10),
    "BZ1.1": (21, 1),
    "BZ1.2": (21, 5),
    "R1.1": (4, 6),
    "R1.2": (8, 6),
    "R2.1": (9, 6),
    "R2.2": (9, 10),
    "R3.1": (15, 1),
    "R3.2": (15, 5),
    "R4.1": (16, 5),
    "R4.2": (20, 5),
    "Q1.C": (12, 5),
    "Q1.B": (12, 6),
    "Q1.E": (12, 7),
}

# Straight runs of bare wire on the underside, soldered to every lead that they pass.
LINKS: list[tuple[Hole, Hole]] = [
    ((2, 1), (21, 1)),
    ((2, 6), (4, 6)),
    ((8, 6), (12, 6)),
    ((2, 10), (12, 10)),
    ((12, 7), (12, 10)),
    ((12, 5), (16, 5)),
    ((20, 5), (21, 5)),
]


def resistance(name: str) -> str:
    ohms = OHMS[name]
    return f"{ohms / 1000:g} kΩ" if ohms >= 1000 else f"{ohms} Ω"


def loudness_db(metres: float) -> float:
    """The rating, scaled for this drive and for distance in open air."""
    gain = SWING_VOLTS / PIEZO_RATING_VOLTS * PIEZO_RATING_METRES / metres
    return PIEZO_RATING_DB + 20 * log10(gain)

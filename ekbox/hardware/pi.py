"""The hardware of a real Raspberry Pi, and the search for its header's GPIO chip."""

import atexit
import importlib
import os
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from gpiozero import Factory, PinUnknownPi
from gpiozero.pins.local import get_pi_revision

from ekbox.config.builds import build_of
from ekbox.config.settings import Settings
from ekbox.hardware.chip_label import chip_label
from ekbox.hardware.clock import RealClock
from ekbox.hardware.errors import PartError
from ekbox.hardware.parts import Hardware
from ekbox.hardware.sound_cards import PiOutlets, is_chosen_by_environment
from ekbox.hardware.speaker import Mixer
from ekbox.hardware.system import PiPower, RealDisk

DEVICES = Path("/dev")
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
I2C_PORT = 1


def header_chip(devices: Path = DEVICES, label_of: Callable[[Path], str] = chip_label) -> int:
    others = []
    is_denied = False
    for device in sorted(devices.glob("gpiochip*")):
        try:
            label = label_of(device)
        except OSError as error:
            is_denied |= isinstance(error, PermissionError)
            continue
        if label in HEADER_LABELS:
            return int(device.resolve().name.removeprefix("gpiochip"))
        others.append(label)
    if is_denied:
        raise PartError("No permission for the GPIO pins", "Use sudo, or join the gpio group.")
    raise PartError(
        "No GPIO chip for the header",
        f"ekbox looks in {devices} for a chip labelled {' or '.join(HEADER_LABELS)}, and found "
        f"{', '.join(others) or 'none at all'}. Use Raspberry Pi OS with its own kernel.",
    )


def open_pins() -> Factory:
    """Open the header's pins. lgpio changes the working directory, so resolve paths first."""
    try:
        get_pi_revision()
    except (PinUnknownPi, OSError, ValueError):
        raise PartError("This is no Raspberry Pi", "To play here, use: ekbox sim") from None
    chip = header_chip()
    if "LG_WD" not in os.environ:
        folder = os.environ.get("RUNTIME_DIRECTORY")
        if not folder:
            folder = tempfile.mkdtemp(prefix="ekbox-")
            atexit.register(shutil.rmtree, folder, ignore_errors=True)
        os.environ["LG_WD"] = folder  # lgpio makes its pipes there
    try:
        from ekbox.hardware.header import HeaderPins

        return HeaderPins(chip)
    except ImportError:
        advice = "Run firmware/install.sh, which uses the system's python3-lgpio."
        raise PartError("lgpio is missing", advice) from None
    except Exception as error:  # lgpio has an error class of its own
        advice = f"It needs gpiochip{chip}, and to write in {os.environ['LG_WD']} ({error})."
        raise PartError("lgpio did not start", advice) from None


def pi_hardware(settings: Settings, power_off_file: Path | None) -> Hardware:
    outlets = None if is_chosen_by_environment() else PiOutlets(settings.sound)
    loudest = build_of(settings).loudest
    return Hardware(
        RealClock(),
        open_pins(),
        lambda: importlib.import_module("smbus2").SMBus(I2C_PORT),
        lambda: importlib.import_module("spidev").SpiDev(),
        Mixer(settings, outlets, loudest),
        RealDisk(),
        PiPower(power_off_file),
    )

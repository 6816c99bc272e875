"""Keeps a report at the end of the card's log: what works, what does not, and what to try.

The game publishes the state of its parts in a file in RAM, since it may not write to the card.
systemd runs this at each start and whenever that file changes. It runs as root, which lets it write
to the card and ask the kernel who holds a pin. The report has no times or counts in it, so an
ordinary start gives the same text as the last one, and nothing is written.
"""

import json
import platform
import re
import textwrap
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from ekbox import __version__
from ekbox.config.settings import Settings
from ekbox.sdcard import InstallError, clashes, parts, start
from ekbox.sdcard.report import ALL_WELL, FAULTY, without_names

from . import service, settings_file
from .machine import Machine
from .plan import BOOT_CONFIG
from .tree import File

STATUS = "/run/ekbox/status.json"
PATIENCE_SECONDS = 60
SETTLING_SECONDS = 3
# A loose wire can change the report every few seconds, and each write to the card is a risk.
MAX_WRITES = 10
_WRITES = "/run/ekbox-report/writes"  # one mark for each write since the Pi started
_LONGEST_QUOTATION = start.MAX_LOG_BYTES // 4  # so that the log has room for the whole report
_DEBUG = "/sys/kernel/debug"
_FAULT = "FAULT"
_SELF_TEST = "Last self-test: "
_NOT_RUN = (
    'not run. Choose "Self-test" on the box, since the Pi alone cannot notice a loose wire to a '
    "button, a buzzer, a speaker or an SPI screen."
)
_REPORT_IT = "Set the card up again with `ekbox card`. If that does not help, report it as a bug."

# The shape is that of ekbox.daemon.status. Importing it would load the game, which may be broken.
Status = dict[str, Any]


def main(machine: Machine, sleep: Callable[[float], None] = time.sleep) -> None:
    # systemd does not watch the file while this runs, so look again before leaving.
    while True:
        status = _await_status(machine, sleep)
        if status is None and service.game_property(machine, "ActiveState") == "inactive":
            return  # it was stopped on purpose, as in an upgrade
        writes = machine.text(_WRITES)
        if len(writes) >= MAX_WRITES:
            return
        if start.put_report(machine.tree.locate(start.BOOT), compose(machine, status)):
            machine.tree.write(_WRITES, File(f"{writes}|".encode()))
        if status is None or status == _read_status(machine):
            return


def compose(machine: Machine, status: Status | None) -> str:
    settings = _settings(machine)
    lines = [*_describe_box(machine, settings), *_describe_game(machine, status)]
    for part in status["parts"] if status else ():
        lines += _describe_part(machine, part)
    if settings:
        boot = machine.tree.locate(start.BOOT)
        config = machine.tree.read_file(BOOT_CONFIG) or File(b"")
        lines += [f"Warning: {clash}" for clash in clashes.find(boot, config.content, settings)]
    lines.append(_describe_self_test(machine, status))
    verdict = FAULTY if any(f": {_FAULT}. " in line for line in lines) else ALL_WELL
    return "\n".join([verdict, textwrap.indent("\n".join(lines), "  ")])


def _await_status(machine: Machine, sleep: Callable[[float], None]) -> Status | None:
    """Wait until the game's account has stopped changing. None means that it gives none."""
    status = None
    steady_seconds = 0
    for _ in range(PATIENCE_SECONDS):
        earlier = status
        status = _read_status(machine)
        steady_seconds = steady_seconds + 1 if status and status == earlier else 0
        if steady_seconds == SETTLING_SECONDS:
            break
        sleep(1)
    return status


def _read_status(machine: Machine) -> Status | None:
    text = machine.text(STATUS)
    return json.loads(text) if text else None


def _settings(machine: Machine) -> Settings | None:
    """The settings that the game runs on, which are the last good ones after a mistake."""
    for path in (settings_file.SETTINGS, service.LAST_GOOD):
        with suppress(InstallError, OSError):
            if file := machine.tree.read_file(path):
                return settings_file.settle(file.content, parts.Request(), None)[1]
    return None


def _describe_box(machine: Machine, settings: Settings | None) -> Iterator[str]:
    system = re.search(r'^PRETTY_NAME="?([^"\n]*)', machine.text("/etc/os-release"), re.MULTILINE)
    yield f"Version: ekbox {__version__}"
    yield f"Pi: {machine.model() or 'unknown'}"
    yield f"System: {system[1] if system else 'unknown'}, kernel {platform.release()}"
    if settings is None:
        yield f"Build: unknown, as {parts.SETTINGS_NAME} cannot be read"
    else:
        yield f"Build: {settings.build or 'none named'} ({parts.describe(settings)})"


def _describe_game(machine: Machine, status: Status | None) -> Iterator[str]:
    if status and service.game_property(machine, "NRestarts") in ("0", ""):
        yield "Game: works"
        return
    problem = "It stopped, and was started again" if status else "It did not start"
    said = without_names(service.failed_start(machine, service.GAME)) or "(nothing)"
    yield f"Game: {_FAULT}. {problem}. Its log says:"
    yield textwrap.indent(said[-_LONGEST_QUOTATION:], "    | ")
    yield f"    Next: {_REPORT_IT}"


def _describe_part(machine: Machine, part: dict[str, Any]) -> Iterator[str]:
    name = part["name"][0].upper() + part["name"][1:]
    state = part["state"]
    if state in ("works", "absent"):
        yield f"{name}: {'works' if state == 'works' else 'not fitted'}"
        return
    yield f"{name}: {_FAULT if state == 'fault' else 'note'}. {part['problem']}."
    if part["pin"] is not None:
        yield f"    The kernel says: {_kernels_account(machine, part['pin'])}"
    if part["advice"]:
        yield f"    Next: {part['advice']}"


def _kernels_account(machine: Machine, pin: int) -> str:
    """The pin's line in pinmux-pins, such as `pin 9 (gpio9): device 3f204000.spi function alt0`."""
    # A Pi 5 has further controllers with pins of the same names, but only the header's is a .gpio.
    files = machine.tree.locate(f"{_DEBUG}/pinctrl").glob("*.gpio*/pinmux-pins")
    listing = "".join(machine.text(f"/{file.relative_to(machine.tree.root)}") for file in files)
    line = re.search(rf"^pin {pin} \(gpio{pin}\): .*", listing, re.MULTILINE)
    if line is None:
        return f"nothing, as {_DEBUG}/pinctrl does not list GPIO {pin}"
    # For a pin that is held as a plain GPIO, only this other file has the holder's name.
    user = re.search(rf"\(GPIO{pin} *\|(\S[^)]*?) *\)", machine.text(f"{_DEBUG}/gpio"))
    return f"{line[0]}, used by {user[1]}" if user else line[0]


def _describe_self_test(machine: Machine, status: Status | None) -> str:
    result = status["selftest"] if status else None
    if result is None:
        # The game forgets the result when it stops, so the last report's still stands.
        earlier = start.last_report(machine.tree.locate(start.BOOT))
        line = re.search(rf"^  ({_SELF_TEST}.*)", earlier, re.MULTILINE)
        return line[1] if line else f"{_SELF_TEST}{_NOT_RUN}"
    if result["passed"]:
        return f"{_SELF_TEST}passed"
    failures = "; ".join(result["failures"])
    return f'{_SELF_TEST}{_FAULT}. {failures}. Next: Put that right, and run "Self-test" again.'


if __name__ == "__main__":
    main(Machine())

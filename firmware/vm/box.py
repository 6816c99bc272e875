"""The box as its players see it, on a virtual Pi."""

import base64
import json
import re
import runpy
import tempfile
import time
import zlib
from functools import partial
from pathlib import Path
from typing import Any

import laptop
from PIL import Image
from virtual_pi import PATIENCE, VirtualPi, wait_for

from ekbox.config.settings import Pins

BUSY = runpy.run_path(str(laptop.CHECKOUT / "firmware/files/busy.py"))["BUSY"]  # "Setting up"
PINS = Pins()
CORRECT = PINS.correct
PASS = PINS.pass_
MISREAD = PINS.misread
NEXT = PINS.next
HEADER_CHIP = 5  # ram/init.sh puts decoys before it
CHECKOUT = "/srv/ekbox"  # after `go_online`
INSTALL = f"sh {CHECKOUT}/firmware/install.sh"
INSTALL_PATIENCE = 1800.0
TAP_SECONDS = 0.08

Counts = tuple[int, int, int]


class Box:
    def __init__(self, pi: VirtualPi, has_who_list: bool = True) -> None:
        self.pi = pi
        self.pins = PINS
        self._has_who_list = has_who_list

    def switch_on(self, **settings: Any) -> str:
        """Change any settings, plug it in, and return the screen that it comes up on."""
        if settings:
            laptop.change_settings(self.pi.boot, settings)
        self.pi.plug_in()
        return self.wait_until_up()

    def wait_for_restart(self, patience: float = PATIENCE) -> None:
        before = self.pi.restarts
        wait_for("a restart", lambda: self.pi.run("true") or self.pi.restarts > before, patience)

    def wait_for_file(self, pattern: str) -> None:
        self.pi.ask("wait_for_file", pattern, patience=INSTALL_PATIENCE)

    def wait_for_hook(self) -> None:
        """Wait for the end of a boot hook that does not restart the machine."""

        def has_ended() -> bool:
            return self.service("ExecMainCode", "kernel-command-line") != "0"

        wait_for("the boot hook", has_ended, INSTALL_PATIENCE)

    def go_online(self) -> None:
        """Unpack the extra disk under /srv, where apt and pip find it in place of a network."""
        self.pi.run(
            "tar -xf /dev/vdc -C /srv; rm -f /etc/apt/sources.list.d/*; "
            "echo 'deb [trusted=yes] file:/srv/debs ./' >/etc/apt/sources.list; "
            r"printf '[global]\nno-index = yes\nfind-links = /srv/wheels\n' >/etc/pip.conf"
        )

    def log(self) -> str:
        """The card's ekbox/log.txt, as far as it has reached the card."""
        if self.pi.is_on:
            return self.pi.run("cat /boot/firmware/ekbox/log.txt || true")
        has_log = "ekbox/log.txt" in self.pi.boot.names()
        return self.pi.boot.read("ekbox/log.txt").decode() if has_log else ""

    def wait_for_report(self, words: str) -> str:
        """Wait until the report that ends the log has these words in it, and return it."""

        def report() -> str:
            return "".join(self.log().partition("* Report: ")[1:])

        wait_for(f"a report that says {words}", lambda: words in report())
        return report()

    def wait_until_up(self) -> str:
        wait_for("the service", self._is_up)
        return self.screen()

    def _is_up(self) -> bool:
        return self.service("ActiveState") == "active" and bool(self.screen())

    def wait_until_booted(self) -> None:
        """Wait until the start has ended with no failure, and no restart is still to come."""
        self.pi.run("systemctl is-system-running --wait || { systemctl --failed; false; }")
        for unit in ("ekbox-card", "ekbox-backup", "ekbox-report"):
            wait_for(unit, partial(self._has_ended, unit))

    def _has_ended(self, unit: str) -> bool:
        shown = self.pi.run(f"systemctl show --property=ActiveState,Job {unit}")
        return sorted(shown.split()) == ["ActiveState=inactive", "Job="]

    def service(self, name: str, unit: str = "ekbox") -> str:
        return self.pi.run(f"systemctl show --property={name} --value {unit}")

    def assert_unprivileged(self, unit: str) -> None:
        process = f"/proc/{self.service('MainPID', unit)}"
        assert self.pi.run(f"stat --format=%U {process}/status") == "ekbox"
        assert self.pi.run(f"grep CapBnd {process}/status").endswith("\t0000000000000000")
        assert self.pi.run(f"readlink {process}/ns/net") != self.pi.run("readlink /proc/1/ns/net")
        self.pi.run(f"systemd-analyze security --threshold=30 {unit}")

    def open_sound_cards(self) -> set[str]:
        """Name the cards that the daemon plays through. A box that has dimmed closes them."""
        _, files = self.pi.attempt(f"ls -l /proc/{self.service('MainPID')}/fd")
        numbers = re.findall(r"/dev/snd/pcmC(\d+)", files)
        return {self.pi.run(f"cat /proc/asound/card{number}/id") for number in numbers}

    def running_release(self) -> str:
        return self.pi.run(f"head -z -n 1 /proc/{self.service('MainPID')}/cmdline | tr -d '\\0'")

    def screen(self) -> str:
        return self.service("StatusText")

    def wait_for_screen(self, *names: str) -> None:
        wait_for(f"the screen {' or '.join(names)}", lambda: self.screen() in names, patience=120)
        time.sleep(1)  # a screen ignores NEXT just after it appears

    def wait_for_panel(self, expected: Image.Image, panel: str = "spi") -> None:
        def is_shown() -> bool:
            picture = self.pi.panels.picture(panel)
            picture.save(self.pi.folder / "panel.png")
            return picture.tobytes() == expected.convert(picture.mode).tobytes()

        wait_for(f"another picture than {self.pi.folder}/panel.png", is_shown, patience=90)

    def tap(self, *buttons: int) -> float:
        """Tap each in turn, and return the machine's time at which the last was let go."""
        moment = 0.0
        for button in buttons:
            moment = self.pi.ask("press", button, TAP_SECONDS)
            time.sleep(0.4)  # faster presses would count as slips
        return moment

    def hold(self, button: int) -> None:
        self.pi.ask("press", button, 2.0)

    def new_game_for_two(self) -> None:
        self.wait_for_screen("home")
        self.tap(self.pins.next)
        if self._has_who_list:
            self.wait_for_screen("who")
            self.tap(self.pins.pass_, self.pins.next)  # "No names" is the last item
        self.wait_for_screen("players")
        self.tap(self.pins.pass_, self.pins.pass_, self.pins.next)
        self.wait_for_screen("ready")

    def start_turn(self) -> float:
        self.wait_for_screen("ready")
        return self.tap(self.pins.next)

    def resume(self) -> None:
        self.wait_for_screen("paused")
        self.tap(self.pins.next)
        self.wait_for_screen("running")

    def record_turn(self) -> None:
        self.wait_for_screen("review")
        self.tap(self.pins.next)
        self.wait_for_screen("ready", "round_end")

    def finish_game(self) -> None:
        """Choose "Finish game" at the end of a round, and wait until the result is saved."""
        self.wait_for_screen("round_end")
        self.tap(self.pins.correct, self.pins.next)
        self.wait_for_screen("winner")
        wait_for("the result to be saved", lambda: self.game()["winners"])

    def choose_power_off(self) -> None:
        """The selection must be at the top of `home` or of More."""
        self.tap(self.pins.pass_, self.pins.next)
        time.sleep(1)
        self.tap(self.pins.correct)
        self.pi.send("press", self.pins.next, TAP_SECONDS)

    def game(self) -> dict[str, Any]:
        return dict(json.loads(self.on_the_store("export", "--format=json")))

    def on_the_store(self, *command: str) -> str:
        """Run `ekbox` on the host with a copy of the store, which is far quicker than inside."""
        with tempfile.TemporaryDirectory() as state:
            store = zlib.decompress(base64.b64decode(self.pi.ask("copy_store")))
            Path(state, "ekbox.sqlite3").write_bytes(store)
            return laptop.ekbox(*command, "--state", state)

    def exported_game(self) -> dict[str, Any]:
        """The latest saved game, as the box's own version reads it."""
        return dict(json.loads(self.pi.run("ekbox export --format json")))

    def wait_until_saved(self, expected: Counts) -> dict[str, Any]:
        """Return the saved game once its turn in progress has these counts."""
        seen = []

        def saved() -> bool:
            seen.append(self.game())
            return counts(seen[-1]["turn_in_progress"]) == expected

        wait_for(f"{expected} to be saved", saved, patience=60)
        return seen[-1]


def counts(turn: dict[str, Any] | None) -> Counts | None:
    return (turn["correct"], turn["passed"], turn["misread"]) if turn else None


def system_files(pi: VirtualPi) -> set[str]:
    """The root partition's files that the installer may change, with their checksums."""
    return set(pi.run("system-files").splitlines())

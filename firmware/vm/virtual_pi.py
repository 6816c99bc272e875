"""One emulated machine and its card."""

import json
import select
import socket
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from boot_partition import BootPartition
from panels import Panels

# Emulation is slow, and slower on a busy host. No wait comes near this when all is well.
PATIENCE = 300.0
# With norandmaps a program has the same addresses each time, so QEMU translates it only once.
# With highres=off lgpio polls every 4 ms and not every 0.5 ms, which took a fifth of the machine.
_KERNEL_OPTIONS = (
    "quiet panic=-1 no_timer_check mitigations=off init_on_alloc=0 norandmaps highres=off"
)
_MOST_RESTARTS = 12
TV_SIZE = (1280, 720)
_TV_OPTION = "video=VGA-1:{}x{}@60".format(*TV_SIZE)


class RestartedError(Exception):
    """The machine restarted by itself instead of answering. It is up again."""


class VirtualPi:
    def __init__(self, kernel: Path, card: Path, folder: Path) -> None:
        """Take a copy of the card, so that no test sees what another did."""
        self.kernel = kernel
        self.folder = folder
        self.boot = BootPartition(folder / "boot.img")
        self.panels = Panels(folder / "panels.bin")
        self.has_tv = False
        self.extra_disk: Path | None = None
        self.restarts = 0
        self._monitor: socket.socket | None = None
        self._emulator: subprocess.Popen[bytes] | None = None
        self._received = b""
        self._unread_replies = 0
        self._console_start = 0
        (folder / "console.log").touch()
        subprocess.run(["cp", "--sparse=always", *card.glob("*.img"), folder], check=True)

    def __enter__(self) -> "VirtualPi":
        return self

    def __exit__(self, *error: object) -> None:
        self.pull_plug()

    def plug_in(self) -> None:
        """Start the machine, and wait until its agent listens, through any early restarts."""
        disks = [self.folder / "root.img", self.boot.image, self.extra_disk]
        # There is only one processor, because QEMU's threads can race with the kernel's
        # patching of its own code.
        command = ["qemu-system-x86_64", "-accel", "tcg", "-smp", "1"]
        command += ["-m", "448"]  # a Zero 2 W's 512 MB, less the 64 that its GPU takes
        command += ["-rtc", "base=2000-01-01"]  # a Pi has no clock that runs while it is off
        command += ["-cpu", "Nehalem"]  # x86-64-v2, which wheels assume; "max" is slower
        # A restart ends the emulator, so that cmdline.txt is read again.
        command += ["-nodefaults", "-display", "none", "-nic", "none", "-no-reboot"]
        command += ["-kernel", f"{self.kernel}/vmlinuz", "-initrd", f"{self.kernel}/initrd"]
        cmdline = self.boot.read("cmdline.txt").decode().splitlines()[0]
        command += ["-append", f"{_KERNEL_OPTIONS} {_TV_OPTION} {cmdline}", "-device", "virtio-rng"]
        if self.has_tv:
            command += [
                "-device",
                "cirrus-vga",
            ]  # its framebuffer has 16 bits a pixel, as a Pi's has
        self._monitor, far_end = socket.socketpair()
        command += ["-chardev", f"socket,id=monitor,fd={far_end.fileno()}", "-mon", "monitor"]
        command += ["-chardev", f"file,id=log,append=on,path={self.folder}/console.log"]
        command += ["-serial", "chardev:log", "-chardev", "stdio,id=agent,signal=off"]
        command += ["-serial", "chardev:agent", "-debugcon", f"file:{self.folder}/panels.bin"]
        for disk in filter(None, disks):
            # The host stays up, so it need not flush; the guest's own cache is what a cut loses.
            command += ["-drive", f"file={disk},format=raw,if=virtio,cache=unsafe"]
        self.panels = Panels(self.folder / "panels.bin")
        self._received = b""
        self._unread_replies = 0
        self._console_start = len(self.console())
        with far_end:
            self._emulator = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                bufsize=0,
                pass_fds=[far_end.fileno()],
            )
        self._await_monitor()
        with suppress(RestartedError):
            assert self._reply(PATIENCE) == "listening"

    @property
    def is_on(self) -> bool:
        return self._emulator is not None and self._emulator.poll() is None

    def pull_plug(self) -> None:
        if self._emulator:
            self._emulator.kill()
            self._emulator.communicate()
            self._emulator = None
        if self._monitor:
            self._monitor.close()

    def wait_until_off(self) -> None:
        wait_for("the machine to turn itself off", lambda: not self.is_on)
        self.pull_plug()
        assert self._console_says("reboot: Power down")

    def console(self) -> str:
        return (self.folder / "console.log").read_text(errors="replace")

    def send(self, *request: object) -> None:
        """Ask the agent for something, and do not wait."""
        assert self._emulator and self._emulator.stdin
        self._unread_replies += 1
        with suppress(BrokenPipeError):  # it has restarted, as the reply will show
            self._emulator.stdin.write(json.dumps(request).encode() + b"\n")

    def ask(self, *request: object, patience: float = PATIENCE) -> Any:
        self.send(*request)
        while self._unread_replies:  # only the last is the reply to this request
            reply = self._reply(patience)
            self._unread_replies -= 1
        assert not (isinstance(reply, dict) and "raised" in reply), f"{request}: {reply}"
        return reply

    def attempt(self, command: str, patience: float = PATIENCE) -> tuple[int, str]:
        """A shell command's exit status, and all that it printed."""
        answer = self.ask("run", command, patience=patience)
        return answer["status"], answer["out"] + answer["err"]

    def run(self, command: str, patience: float = PATIENCE) -> str:
        answer = self.ask("run", command, patience=patience)
        assert answer["status"] == 0, f"{command}\n{answer['out']}{answer['err']}"
        return str(answer["out"]).strip()

    def photograph_tv(self) -> bytes:
        """What the emulator's screen shows, as rows of RGB pixels."""
        self._tell_monitor(f'screendump "{self.folder}/tv.ppm"')
        _, size, _, pixels = (self.folder / "tv.ppm").read_bytes().split(b"\n", 3)
        assert tuple(map(int, size.split())) == TV_SIZE
        return pixels

    def type_key(self, key: str) -> None:
        self._tell_monitor(f"sendkey {key}")

    def add_kernel_option(self, option: str) -> None:
        self.boot.write("cmdline.txt", f"{option} ".encode() + self.boot.read("cmdline.txt"))

    def _console_says(self, words: str) -> bool:
        """Whether the words have appeared since the machine last started."""
        return words in self.console()[self._console_start :]

    def _tell_monitor(self, command: str) -> None:
        assert self._monitor
        self._monitor.sendall(f"{command}\n".encode())
        self._await_monitor()

    def _await_monitor(self) -> None:
        assert self._monitor
        self._monitor.settimeout(PATIENCE)
        said = b""
        while not said.endswith(b"(qemu) "):
            more = self._monitor.recv(65536)
            assert more, "The emulator has stopped."
            said += more

    def _reply(self, patience: float) -> Any:
        assert self._emulator and self._emulator.stdout
        while b"\n" not in self._received:
            ready = select.select([self._emulator.stdout], [], [], patience)[0]
            more = self._emulator.stdout.read(65536) if ready else b""
            if not more:
                self.pull_plug()
                has_restarted = self._console_says("reboot: Restarting system")
                assert has_restarted, f"The machine does not answer:\n{self.console()[-3000:]}"
                self.restarts += 1
                assert self.restarts <= _MOST_RESTARTS, "The machine keeps restarting."
                self.plug_in()
                raise RestartedError
            self._received += more
        line, _, self._received = self._received.partition(b"\n")
        return json.loads(line)


def wait_for(what: str, happened: Callable[[], object], patience: float = PATIENCE) -> None:
    """Poll until something has happened. The machine may restart meanwhile."""
    began = time.monotonic()
    while True:
        with suppress(RestartedError):
            if happened():
                return
        waited = time.monotonic() - began
        assert waited < patience, f"Waited {patience:.0f} s for {what}."
        # Each look costs the machine some work, so a long wait looks less often.
        time.sleep(min(0.2 + waited / 20, 2))

#!/usr/bin/python3 -I
"""The boot hook: checks the bundle on the card, runs the installer in it, and restarts the Pi.

`ekbox card` copies this file to the card. It imports nothing of ekbox, so that it can still report
a bundle that is damaged.
"""

import hashlib
import os
import re
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

BOOT = "/boot/firmware"
# These are relative to the boot partition.
HOOK = "ekbox/start.py"
BUNDLE = "ekbox/bundle"
LOG = "ekbox/log.txt"
ATTEMPTS = "ekbox/attempts"
IMPORT = "ekbox/import"
GAMES = "ekbox/games"
# This begins the name of a backup that `ekbox card`, and not the owner, has put in IMPORT.
FROM_LAPTOP = "from-laptop-"
# These are in the bundle.
SUMS = "SHA256SUMS"
SOURCE = "source.zip"

# Given systemd.run alone, systemd would run nothing else and then power off. The other options
# prevent that, and they come first so that a write which is cut short cannot leave it alone.
KERNEL_OPTIONS = (
    "systemd.unit=multi-user.target",
    "systemd.run_failure_action=none",
    "systemd.run_success_action=none",
    "systemd.mask=userconfig.service",
    "systemd.wants=kernel-command-line.service",
    f"systemd.run={BOOT}/{HOOK}",
)
SERVICES = ("ekbox.service", "ekbox-tv.service")
FROM_IMAGER = "--from-imager"
MAX_ATTEMPTS = 5
MAX_LOG_BYTES = 64 * 1024
# These begin entries in the log.
INSTALLED = "ekbox is installed."
NOT_INSTALLED = "ekbox was not installed."
REPORT = "Report: "
AGAIN = "Put the card in the laptop, and run `ekbox card` again. Any games are kept."

# Runs a command, and gives its exit status and its output.
Runner = Callable[..., tuple[int, str]]


def run(*command: str | Path) -> tuple[int, str]:
    done = subprocess.run(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )
    return done.returncode, done.stdout.decode(errors="replace").strip()


def main(boot: Path, arguments: list[str], run: Runner = run) -> None:
    print("\nSetting up ekbox. This takes some minutes: do not unplug the box.\n", flush=True)
    services = [unit for unit in SERVICES if run("systemctl", "is-enabled", unit)[0] == 0]
    run("systemctl", "stop", *SERVICES)
    try:
        problem = _install(boot, run)
    except OSError as error:
        problem = f"The card could not be read or written ({error}). {AGAIN}"
    if problem and services:
        run("systemctl", "start", "--no-block", *services)
    put_report(boot, "")  # it told of the box as it was before this install
    log(boot, f"{NOT_INSTALLED} {problem}" if problem else INSTALLED)
    # If disarming fails, its error skips the restart, which would only run this hook again.
    disarm(boot)
    # Imager's script has still to remove itself, and then restarts the Pi.
    if not problem and FROM_IMAGER not in arguments:
        run("systemctl", "reboot", "--no-block")


def _install(boot: Path, run: Runner) -> str | None:
    """Run the installer, and say what went wrong, if anything did."""
    attempts = boot / ATTEMPTS
    tally = attempts.read_bytes() if attempts.exists() else b""
    if len(tally) >= MAX_ATTEMPTS:
        return f"It was cut short {MAX_ATTEMPTS} times. The power supply may be too weak. {AGAIN}"
    overwrite(attempts, tally + b"|")
    bundle = boot / BUNDLE
    if name := damaged_file(bundle):
        return f"{BUNDLE}/{name} is missing or damaged. {AGAIN}"
    with tempfile.TemporaryDirectory() as source, zipfile.ZipFile(bundle / SOURCE) as archive:
        archive.extractall(source)
        status, said = run("sh", Path(source, "firmware/install.sh"), "--bundle", bundle)
    if status != 0:
        return f"The installer said:\n\n{said}\n\nFix that if you can. {AGAIN}"
    for line in said.splitlines():
        if line.startswith("Warning: "):
            log(boot, line)
    return None


def checksums(bundle: Path) -> dict[str, bytes]:
    """The line that each file of the bundle should have in its list, as sha256sum writes it."""
    files = [bundle / SOURCE, bundle / "ekbox.yaml", *sorted(bundle.glob("*/[!.]*.whl"))]
    contents = ((file.relative_to(bundle).as_posix(), file) for file in files if file.is_file())
    return {name: checksum_line(name, file.read_bytes()) for name, file in contents}


def checksum_line(name: str, content: bytes) -> bytes:
    return f"{hashlib.sha256(content).hexdigest()}  {name}\n".encode()


def damaged_file(bundle: Path) -> str | None:
    listed = (bundle / SUMS).read_bytes() if (bundle / SUMS).is_file() else b""
    found = checksums(bundle)
    for line in listed.splitlines(keepends=True):
        name = line.partition(b"  ")[2].strip().decode(errors="replace")
        if found.pop(name, None) != line:
            return name or SUMS
    return SUMS if found or not listed else None


def disarm(boot: Path) -> None:
    cmdline = boot / "cmdline.txt"
    content = cmdline.read_bytes()
    if KERNEL_OPTIONS[-1].encode() in content:
        for option in KERNEL_OPTIONS:
            before, _, after = content.rpartition(f" {option}".encode())
            content = before + after
        overwrite(cmdline, content)


def log(boot: Path, message: str) -> None:
    """Add an entry to the card's log, unless it would repeat the last one.

    The entry goes above the report, which always ends the log.
    """
    print(message, flush=True)
    with _editing_log(boot):
        entries, report = _read_log(boot)
        if not entries.endswith(_entry(message)):
            _write_log(boot, entries + _entry(message) + report)


def put_report(boot: Path, text: str) -> bool:
    """Replace the report, or remove it if there is no text. Say whether that changed the log."""
    new = _entry(REPORT + text) if text else ""
    with _editing_log(boot):
        entries, old = _read_log(boot)
        if new != old:
            _write_log(boot, entries + new)
            return True
    return False


def last_report(boot: Path) -> str:
    return _read_log(boot)[1]


def _entry(message: str) -> str:
    return f"* {message}\n\n"


def _read_log(boot: Path) -> tuple[str, str]:
    """The log's entries, and the report that follows them."""
    file = boot / LOG
    text = file.read_text(encoding="utf-8", errors="ignore") if file.is_file() else ""
    report = re.search(rf"^\* {REPORT}(?!.*^\* ).*", text, re.MULTILINE | re.DOTALL)
    return (text[: report.start()], report[0]) if report else (text, "")


def _write_log(boot: Path, text: str) -> None:
    # The cut may fall inside a letter, whose remaining bytes are then dropped.
    put(boot / LOG, text.encode()[-MAX_LOG_BYTES:].decode(errors="ignore").encode())


@contextmanager
def _editing_log(boot: Path) -> Iterator[None]:
    """Let one of the card's services edit the log at a time. A failure must not stop its work."""
    try:
        with ExitStack() as at_exit:
            if sys.platform != "win32":  # `ekbox card` imports this file there, but writes no log
                import fcntl

                folder = os.open(boot, os.O_RDONLY)
                at_exit.callback(os.close, folder)
                fcntl.flock(folder, fcntl.LOCK_EX)
            yield
    except OSError as error:
        print(f"{boot / LOG} could not be written: {error}", flush=True)


def put(file: Path, content: bytes) -> None:
    """Write a file, unless it is there already."""
    if not (file.exists() and file.read_bytes() == content):
        file.parent.mkdir(parents=True, exist_ok=True)
        overwrite(file, content)


def overwrite(file: Path, content: bytes) -> None:
    """Write a file where it lies, and wait for the card.

    FAT has no atomic rename, but a card writes a sector whole, so this is the safest way to change
    cmdline.txt. Spaces cover the rest of a longer file until it is truncated.
    """
    with file.open("r+b" if file.exists() else "wb") as opened:
        opened.write(content.ljust(file.stat().st_size))
        opened.flush()
        os.fsync(opened.fileno())
        opened.truncate(len(content))
        os.fsync(opened.fileno())


if __name__ == "__main__":
    main(Path(BOOT), sys.argv[1:])

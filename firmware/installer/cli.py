"""The command line, and the order of the steps."""

import argparse
import fcntl
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from . import InstallError, boot_config, packages, plan, release, service, wiring
from .ledger import Ledger
from .machine import Machine
from .tree import File, Tree


def main(arguments: list[str], machine: Machine | None = None) -> int:
    options = _parse(arguments)
    try:
        if options.root:
            _stage(options)
        elif options.dry_run:
            _preview(options, machine or Machine())
        else:
            _carry_out(options, machine or Machine())
    except (InstallError, OSError) as error:
        sys.stdout.flush()
        print(f"install.sh: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("install.sh: interrupted. Run it again to finish.", file=sys.stderr)
        return 130
    return 0


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="install.sh",
        description="Turn Raspberry Pi OS Lite into the box. Run it again to upgrade.",
        epilog="--spi, --amplifier and --shared are remembered. See docs/install.md.",
        allow_abbrev=False,
    )
    for flag, meaning in {
        "--spi": "the OLED is on SPI, not I2C",
        "--amplifier": "a MAX98357A I2S amplifier is fitted",
        "--shared": "the Pi has other jobs: leave its logs, swap and timers alone",
        "--uninstall": "put back every file that was changed, and keep the games",
        "--dry-run": "print the plan, and change nothing",
    }.items():
        parser.add_argument(flag, action="store_true", help=meaning)
    parser.add_argument(
        "--root",
        metavar="DIR",
        help="only stage the files under DIR; touch no packages, users or services",
    )
    options = parser.parse_args(arguments)
    if options.uninstall and (options.spi or options.amplifier or options.shared):
        parser.error("--uninstall does not go with --spi, --amplifier or --shared")
    # An unset variable in `--root "$DIR"` must not become a real install.
    if options.root is not None and (not options.root or Path(options.root).resolve() == Path("/")):
        parser.error("--root needs a staging folder; leave it out to install on this machine")
    return options


def _stage(options: argparse.Namespace) -> None:
    tree = Tree(Path(options.root))
    if not tree.root.is_dir():
        raise InstallError(f"{options.root} is not a folder.")
    ledger = Ledger.load(tree)
    changes = _plan_files(options, tree, ledger, wiring.read_uninstalled)
    if options.dry_run:
        print("Dry run: nothing was changed.")
    elif options.uninstall:
        plan.uninstall(tree, ledger, changes)
    else:
        plan.install(tree, ledger, changes)
        print(f"Staged under {tree.root}, without the packages, the daemon or its user.")


def _preview(options: argparse.Namespace, machine: Machine) -> None:
    if options.uninstall:
        print(f"stop    ekbox.service, and remove {plan.HOME} and the user ekbox")
    else:
        if names := packages.missing(machine):
            print(f"install {' '.join(names)}")
        print(f"build   this version under {release.RELEASES}, unless it is there")
    _plan_files(options, machine.tree, Ledger.load(machine.tree), wiring.read_uninstalled)
    if not options.uninstall:
        print("start   ekbox.service, as the system user ekbox")
    print("Dry run: nothing was changed.")
    if reason := _obstacle(options, machine):
        print(f"A real run would stop at once. {reason}")


def _carry_out(options: argparse.Namespace, machine: Machine) -> None:
    if reason := _obstacle(options, machine):
        raise InstallError(f"{reason} Nothing was changed.")
    if not machine.is_root:
        raise InstallError("This needs root: run it with sudo. Nothing was changed.")
    os.umask(0o022)
    # A dropped SSH connection must start the old version again, as Ctrl-C does.
    for ending in (signal.SIGHUP, signal.SIGTERM):
        signal.signal(ending, signal.default_int_handler)
    with _only_installer(machine.tree):
        if options.uninstall:
            _uninstall(options, machine)
        else:
            _install(options, machine)


def _obstacle(options: argparse.Namespace, machine: Machine) -> str | None:
    return (machine.not_a_pi() or machine.unwritable()) if options.uninstall else machine.unfit()


@contextmanager
def _only_installer(tree: Tree) -> Iterator[None]:
    with tree.locate("/run/ekbox-install.lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InstallError("Another install.sh is running.") from None
        yield


def _install(options: argparse.Namespace, machine: Machine) -> None:
    tree = machine.tree
    ledger = Ledger.load(tree)
    boot_config.without_block(_content(tree, plan.BOOT_CONFIG))  # refuse now, not minutes later
    names = packages.missing(machine)
    ledger.packages = sorted({*ledger.packages, *names})
    ledger.shared |= options.shared
    ledger.save(tree)
    if names:
        packages.install(machine, names)
    old = release.current()
    try:
        new = release.prepare(machine)
        read = partial(wiring.read_with, [str(new / "bin/ekbox")])
        changes = _plan_files(options, tree, ledger, read)
        new_unit = any(change.path == plan.SERVICE for change in changes)
        if old and (new != old or new_unit) and machine.ask("id", "ekbox"):
            service.try_out(machine, new)
    except BaseException:
        release.prune()
        with suppress(OSError):  # the terminal may be gone
            print("The old version stays in use." if old else "ekbox is not installed.")
        raise
    plan.install(tree, ledger, changes)
    release.switch_to(machine, new)
    try:
        service.restart(machine)
    finally:
        release.prune()
        os.sync()  # the owner's next step may be to pull the plug
    print(f"ekbox is running. Its settings are in {wiring.SETTINGS}.")
    if any(change.path == plan.BOOT_CONFIG or "/etc/" in change.path for change in changes):
        print("Reboot to finish: sudo reboot")


def _uninstall(options: argparse.Namespace, machine: Machine) -> None:
    ledger = Ledger.load(machine.tree)
    changes = _plan_files(options, machine.tree, ledger, wiring.read_uninstalled)
    service.stop(machine)
    service.remove_user(machine)
    release.remove_all(machine)
    plan.uninstall(machine.tree, ledger, changes)
    machine.run("systemctl", "daemon-reload")
    os.sync()
    print(f"ekbox is removed. Any games are still in {plan.STATE}. Reboot to finish.")
    if ledger.packages:
        print(f"If nothing else needs them: sudo apt autoremove {' '.join(ledger.packages)}")


def _plan_files(
    options: argparse.Namespace, tree: Tree, ledger: Ledger, read: wiring.Reader
) -> list[plan.Change]:
    """Work out the changes to files and print them. Nothing is written."""
    if options.uninstall:
        changes = plan.to_uninstall(tree, ledger)
        kept = tree.read(wiring.SETTINGS) and all(c.path != wiring.SETTINGS for c in changes)
        notes = [f"keep    {wiring.SETTINGS}, which holds your settings"] if kept else []
    else:
        ledger.shared |= options.shared
        found = tree.read_file(wiring.SETTINGS) or File(wiring.EXAMPLE.read_bytes())
        settings, wired = wiring.settle(
            found.content, read, spi=options.spi, amplifier=options.amplifier
        )
        changes = plan.to_install(tree, ledger, settings, wired)
        clashes = boot_config.clashes(_content(tree, plan.BOOT_CONFIG), wired)
        notes = [f"Boot settings: {' '.join(boot_config.settings(wired))}"]
        notes += [f"Warning: {clash}" for clash in clashes]
    lines = [str(change) for change in changes] or ["No file needs changing."]
    print(*lines, *notes, sep="\n")
    return changes


def _content(tree: Tree, path: str) -> bytes:
    return (tree.read_file(path) or File(b"")).content

"""The command line, and the order of the steps."""

import argparse
import fcntl
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ekbox.sdcard import InstallError, boot_files, clashes, parts
from ekbox.sdcard.start import BOOT

from . import CHECKOUT, plan, release, service, settings_file, wifi
from .ledger import Ledger
from .machine import Machine
from .settings_file import SETTINGS
from .tree import File, Tree


def main(arguments: list[str], machine: Machine | None = None) -> int:
    options = _parse(arguments)
    if options.root or options.dry_run:  # neither builds a release to take libraries from
        settings_file.borrow_libraries([CHECKOUT / ".venv", Path(plan.CURRENT)])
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
        epilog="--shared, --build and the flags for parts are remembered. See docs/install.md.",
        allow_abbrev=False,
    )
    parts.add_options(parser.add_argument)
    for name, meaning in {
        "--shared": "the Pi has other jobs: leave its screen, logs, swap and timers alone",
        "--uninstall": "put back every file that was changed, and keep the games",
        "--dry-run": "print the plan, and change nothing",
    }.items():
        parser.add_argument(name, action="store_true", help=meaning)
    parser.add_argument(
        "--root",
        metavar="DIR",
        help="only stage the files under DIR; touch no packages, users or services",
    )
    parser.add_argument(
        "--bundle", metavar="DIR", type=Path, help="install offline, from a card's ekbox/bundle"
    )
    options = parser.parse_args(arguments)
    if options.uninstall and (options.build or options.flags or options.shared):
        parser.error("--uninstall does not go with --shared, --build or a flag for a part")
    # An unset variable in `--root "$DIR"` must not become a real install.
    if options.root is not None and (not options.root or Path(options.root).resolve() == Path("/")):
        parser.error("--root needs a staging folder; leave it out to install on this machine")
    return options


def _stage(options: argparse.Namespace) -> None:
    tree = Tree(Path(options.root))
    if not tree.root.is_dir():
        raise InstallError(f"{options.root} is not a folder.")
    ledger = Ledger.load(tree)
    changes = _plan_files(options, tree, ledger)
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
        if names := release.missing_packages(machine, has_wheels=bool(options.bundle)):
            print(f"install {' '.join(names)}")
        print(f"build   this version under {release.RELEASES}, unless it is there")
    _plan_files(options, machine.tree, Ledger.load(machine.tree))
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
    boot_files.without_block(_content(tree, plan.BOOT_CONFIG))  # refuse now, not minutes later
    names = release.missing_packages(machine, has_wheels=bool(options.bundle))
    ledger.packages = sorted({*ledger.packages, *names})
    ledger.shared |= options.shared
    ledger.save(tree)
    if names:
        release.install_packages(machine, names)
    old = release.current(machine)
    try:
        new = release.prepare(machine, options.bundle)
        settings_file.borrow_libraries([new])
        changes = _plan_files(options, tree, ledger)
        new_unit = any(change.path == plan.SERVICE for change in changes)
        if old and (new != old or new_unit) and machine.ask("id", "ekbox"):
            service.try_out(machine, new)
    except BaseException:
        release.prune(machine)
        with suppress(OSError):  # the terminal may be gone
            print("The old version stays in use." if old else "ekbox is not installed.")
        raise
    # The power may be cut between these two steps. The new version can run under the old unit and
    # settings, but the old version would refuse a new flag or key, so the version changes first.
    release.switch_to(machine, new)
    plan.install(tree, ledger, changes)
    if options.bundle:
        service.seed_last_good(tree, options.bundle / parts.SETTINGS_NAME)
    try:
        service.restart(machine)
    finally:
        release.prune(machine)
        os.sync()  # the owner's next step may be to pull the plug
    print(f"ekbox is running. Its settings are in {SETTINGS}.")
    if any(
        change.path in (plan.BOOT_CONFIG, plan.CMDLINE) or "/etc/" in change.path
        for change in changes
    ):
        print("Reboot to finish: sudo reboot")


def _uninstall(options: argparse.Namespace, machine: Machine) -> None:
    ledger = Ledger.load(machine.tree)
    changes = _plan_files(options, machine.tree, ledger)
    service.stop(machine)
    service.remove_user(machine)
    release.remove_all(machine)
    plan.uninstall(machine.tree, ledger, changes)
    machine.run("systemctl", "daemon-reload")
    os.sync()
    print(f"ekbox is removed. Any games are still in {plan.STATE}. Reboot to finish.")
    if ledger.packages:
        print(f"If nothing else needs them: sudo apt autoremove {' '.join(ledger.packages)}")


def _plan_files(options: argparse.Namespace, tree: Tree, ledger: Ledger) -> list[plan.Change]:
    """Work out the changes to files and print them. Nothing is written."""
    if options.uninstall:
        changes = plan.to_uninstall(tree, ledger)
        kept = tree.read(SETTINGS) and all(c.path != SETTINGS for c in changes)
        notes = [f"keep    {SETTINGS}, which holds your settings"] if kept else []
        spares = set(wifi.spares_present(tree)) - {change.path for change in changes}
        notes += [f"keep    {spare}, which may be the Pi's only Wi-Fi profile" for spare in spares]
    else:
        ledger.shared |= options.shared
        found = tree.read_file(SETTINGS)
        old = found.content if found else None
        request = parts.Request(options.build, options.flags)
        content, settings = settings_file.settle(old, request, options.bundle)
        changes = plan.to_install(tree, ledger, content, settings)
        config = boot_files.with_block(_content(tree, plan.BOOT_CONFIG), settings)
        boot = tree.locate(BOOT)
        warnings = clashes.find(boot, config, settings)
        if moved := boot_files.line_that_moves_cmdline(boot):
            warnings.append(f"{moved} hides cmdline.txt, which keeps the TV's port on.")
        notes = [f"Boot settings: {' '.join(boot_files.lines_for(settings))}"]
        notes += [f"Warning: {warning}" for warning in warnings]
    lines = [str(change) for change in changes] or ["No file needs changing."]
    print(*lines, *notes, sep="\n")
    return changes


def _content(tree: Tree, path: str) -> bytes:
    return (tree.read_file(path) or File(b"")).content

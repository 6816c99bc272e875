"""`ekbox run`: the box on the real clock."""

import contextlib
import logging
import os
import signal
import socket
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ekbox.commands import NO_SOCKETS, CommandError
from ekbox.commands.pi import box_config, real_hardware
from ekbox.config import loading
from ekbox.daemon.assembly import Daemon
from ekbox.daemon.loop import tune_interpreter
from ekbox.daemon.scoreboard import Server, feed_of
from ekbox.hardware.clock import RealClock
from ekbox.hardware.parts import Hardware
from ekbox.hardware.speaker import Mixer
from ekbox.hardware.system import Notifier, PiPower
from ekbox.store import place
from ekbox.store.errors import InUse
from ekbox.store.store import Store

log = logging.getLogger(__name__)


def run(arguments: Namespace) -> int:
    folder = arguments.state or place.box_folder()
    loaded = loading.load(box_config(arguments), folder)
    if arguments.mock:
        from ekbox.hardware.mock.rig import Rig

        rig = Rig(loaded.settings, RealClock(), Mixer(loaded.settings))
        hardware = replace(rig.hardware, power=PiPower(arguments.power_off_file))
    else:
        hardware = real_hardware(loaded.settings, arguments.power_off_file)
    daemon = start(loaded, hardware, folder, _status_file())
    if arguments.card_backup:
        daemon.controller.announce_backup()
    with serving(daemon, arguments.scoreboard):
        daemon.run()
    if daemon.has_stuck_worker:
        # The stuck worker may hold a lock in SDL, for which an ordinary exit would wait for ever.
        os._exit(0)
    return 0


def _status_file() -> Path | None:
    """The place for the parts' state, in the folder in RAM that systemd gives the service."""
    folder = os.environ.get("RUNTIME_DIRECTORY")
    return Path(folder, "status.json") if folder else None


def start(
    loaded: loading.Startup,
    hardware: Hardware,
    folder: Path | None,
    status_file: Path | None = None,
) -> Daemon:
    """A daemon that is ready to run, and that stops on SIGTERM and Ctrl-C."""
    try:
        store = Store(folder) if folder else None
    except InUse as error:
        raise CommandError(str(error), status=1) from None
    if folder:
        loaded.remember(folder)
    daemon = Daemon(loaded, hardware, store, Notifier(os.environ), status_file)
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: daemon.stop())
    tune_interpreter()
    return daemon


@contextlib.contextmanager
def serving(daemon: Daemon, path: Path | None) -> Iterator[None]:
    """Serve the scoreboard. If its socket cannot be made, say so and play on without it."""
    with contextlib.ExitStack() as at_exit:
        if path and not hasattr(socket, "AF_UNIX"):
            log.warning("No scoreboard: %s", NO_SOCKETS)
        elif path:
            try:
                at_exit.callback(Server(feed_of(daemon), path).close)
            except OSError as error:
                log.warning("No scoreboard at %s: %s", path, error.strerror or error)
        yield

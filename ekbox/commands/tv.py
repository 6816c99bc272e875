"""`ekbox tv`, the scoreboard's own process."""

import logging
import os
import signal
import socket
import time
from argparse import Namespace

from ekbox.commands import NO_SOCKETS, CommandError
from ekbox.config import loading
from ekbox.daemon.loop import tune_interpreter
from ekbox.hardware.system import Notifier
from ekbox.scoreboard.framebuffer import Geometry, TvOutput, UnusableDevice
from ekbox.scoreboard.receiver import Receiver

log = logging.getLogger(__name__)


def tv(arguments: Namespace) -> int:
    try:
        geometry = Geometry.parse(arguments.geometry) if arguments.geometry else None
    except UnusableDevice as error:
        raise CommandError(str(error)) from None
    notifier = Notifier(os.environ)
    # This comes first because systemd takes any exit before it for a failure, even with `tv: no`.
    notifier.send("READY=1")
    if not loading.load(arguments.config, None).settings.tv:
        log.info("The config file says tv: no, so there is no scoreboard")
        return 0
    if not hasattr(socket, "AF_UNIX"):
        raise CommandError(NO_SOCKETS, status=1)

    tune_interpreter()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    receiver = Receiver(arguments.scoreboard)
    output = TvOutput(arguments.device, geometry)
    fed_at = time.monotonic()
    try:
        while True:
            due = output.step(now := time.monotonic())
            if now >= fed_at + notifier.feed_every / 2:
                notifier.send("WATCHDOG=1")
                fed_at = now
            if board := receiver.receive(max(0.0, due - time.monotonic())):
                output.picture.show(board, time.monotonic())
    except KeyboardInterrupt:
        # The signal may have come in the middle of a frame, so all of the last one is painted.
        output.picture.redraw_all()
        output.close(time.monotonic())
        return 0
    except UnusableDevice as error:
        raise CommandError(str(error), status=1) from None

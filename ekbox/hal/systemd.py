"""systemd's notification protocol: one datagram on a local socket for each message."""

import contextlib
import socket
from collections.abc import Mapping
from math import inf


class Notifier:
    def __init__(self, environment: Mapping[str, str]) -> None:
        address = environment.get("NOTIFY_SOCKET", "")
        self._address = f"\0{address[1:]}" if address.startswith("@") else address
        watchdog = environment.get("WATCHDOG_USEC", "")
        self.feed_every = int(watchdog) / 3e6 if watchdog.isdecimal() and int(watchdog) else inf

    def send(self, message: str) -> None:
        if not self._address:
            return
        with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
            line.setblocking(False)
            line.sendto(message.encode(), self._address)

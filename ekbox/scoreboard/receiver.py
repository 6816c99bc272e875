"""The TV's end of the socket on which the box serves its scoreboards, one line of JSON each."""

import logging
import select
import socket
import time
from pathlib import Path

from ekbox.scoreboard import value
from ekbox.scoreboard.value import NO_BOX, Scoreboard

RETRY_SECONDS = 1.0  # between tries to reach the box
LONGEST_LINE = 1 << 20  # bytes, which is far more than any scoreboard needs

log = logging.getLogger(__name__)


class Receiver:
    """Reads scoreboards from the box, and waits for one that is not there yet or is restarting."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._socket: socket.socket | None = None
        self._partial_line = b""
        self._last_error = ""

    def receive(self, timeout: float) -> Scoreboard | None:
        """Returns the latest scoreboard, None if none comes in time, or NO_BOX without a box."""
        try:
            return self._read(timeout)
        except (OSError, ValueError) as error:
            if (message := str(error)) != self._last_error:
                log.info("Waiting for the box at %s: %s", self._path, message)
            self._last_error = message
            self.close()
            time.sleep(min(timeout, RETRY_SECONDS))
            return NO_BOX

    def close(self) -> None:
        if self._socket:
            self._socket.close()
        self._socket = None
        self._partial_line = b""

    def _read(self, timeout: float) -> Scoreboard | None:
        if self._socket is None:
            self._socket = socket.socket(socket.AF_UNIX)
            self._socket.settimeout(RETRY_SECONDS)
            self._socket.connect(str(self._path))
        if not select.select([self._socket], [], [], timeout)[0]:
            return None
        if not (data := self._socket.recv(LONGEST_LINE)):
            raise ConnectionError("it has stopped")
        *lines, self._partial_line = (self._partial_line + data).split(b"\n")
        if len(self._partial_line) > LONGEST_LINE:
            raise ValueError("what it sends is no scoreboard")
        if not lines:
            return None
        board = value.decode(lines[-1])
        self._last_error = ""
        return board

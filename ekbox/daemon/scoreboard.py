"""Hands the scoreboard to the window, or down a Unix socket, without delaying a press.

Working out a scoreboard takes time, and a reader may hang, so the loop does neither the working out
nor the sending. Its `Feed` only passes a `Moment`, which is immutable, to each watcher. The window
is one such watcher. The `Server` adds one for each connection, with a thread of its own that turns
the latest moment into a scoreboard and sends it.
"""

import contextlib
import errno
import logging
import socket
import threading
from collections import deque
from collections.abc import Callable
from math import inf
from pathlib import Path

from ekbox.daemon.assembly import Daemon
from ekbox.scoreboard import value
from ekbox.scoreboard.derive import Moment, next_change
from ekbox.scoreboard.value import UNAVAILABLE, Scoreboard

Watcher = Callable[[Moment], None]
# One reader more than this displaces the oldest, which has most likely hung or gone.
MOST_READERS = 4

log = logging.getLogger(__name__)


def safe_scoreboard(moment: Moment) -> Scoreboard:
    """The moment's scoreboard, or a notice if there is an error in making it."""
    try:
        return moment.scoreboard()
    except Exception:
        log.exception("The scoreboard could not be made")
        return UNAVAILABLE


class Feed:
    """The loop's task that calls each watcher whenever the moment has changed.

    Any thread may add or remove a watcher. Watchers are called on the loop's thread, so they must
    return at once.
    """

    def __init__(self, daemon: Daemon) -> None:
        self._daemon = daemon
        self._watchers: list[Watcher] = []
        self._last_given: dict[Watcher, Moment] = {}

    @property
    def is_watched(self) -> bool:
        return bool(self._watchers)

    def watch(self, watcher: Watcher) -> None:
        self._watchers.append(watcher)
        self._daemon.loop.wake()

    def unwatch(self, watcher: Watcher) -> None:
        self._watchers.remove(watcher)
        self._daemon.loop.wake()

    def step(self, now: float) -> float:
        daemon = self._daemon
        watchers = list(self._watchers)  # a copy, since another thread may change the list
        if daemon.history_task.is_watched != bool(watchers):
            # That task has had its step already, and needs another to read or drop the history.
            daemon.history_task.is_watched = bool(watchers)
            daemon.loop.wake()
        if not watchers:
            self._last_given = {}
            return inf
        moment = Moment.of(daemon.controller, now, daemon.health.vital_findings)
        for watcher in watchers:
            if self._last_given.get(watcher) != moment:
                watcher(moment)
        self._last_given = dict.fromkeys(watchers, moment)
        return next_change(daemon.controller, now)


def feed_of(daemon: Daemon) -> Feed:
    """Makes a feed, and adds it to the daemon's loop as the last task."""
    feed = Feed(daemon)
    daemon.loop.tasks.append(feed)
    return feed


class Server:
    """Serves the feed on a Unix socket at `path`. Raises OSError if it cannot listen there."""

    def __init__(self, feed: Feed, path: Path) -> None:
        self._feed = feed
        self._path = path
        self._senders: deque[_Sender] = deque()
        _remove_stale_socket(path)
        with contextlib.ExitStack() as on_failure:
            self._listener = on_failure.enter_context(socket.socket(socket.AF_UNIX))
            self._listener.bind(str(path))
            self._listener.listen()
            on_failure.pop_all()
        threading.Thread(target=self._accept, name="scoreboard socket", daemon=True).start()

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self._path.unlink()
        _hang_up(self._listener)
        self._listener.close()
        for sender in list(self._senders):
            sender.stop()

    def _accept(self) -> None:
        # `close` shuts the listener down, which makes `accept` raise and so ends this thread.
        with contextlib.suppress(OSError):
            while True:
                connection, _ = self._listener.accept()
                self._senders = deque(sender for sender in self._senders if sender.is_alive())
                if len(self._senders) >= MOST_READERS:
                    self._senders.popleft().stop()
                self._senders.append(sender := _Sender(self._feed, connection))
                sender.start()


class _Sender(threading.Thread):
    """Serves one reader. Only the latest moment is kept, so a slow reader skips to the present."""

    def __init__(self, feed: Feed, connection: socket.socket) -> None:
        super().__init__(name="scoreboard", daemon=True)
        self._feed = feed
        self._connection = connection
        self._latest: Moment | None = None
        self._wakeup = threading.Event()
        self._is_stopping = False

    def stop(self) -> None:
        self._is_stopping = True
        self._wakeup.set()
        _hang_up(self._connection)

    def run(self) -> None:
        self._feed.watch(self._keep_latest)
        try:
            with self._connection, contextlib.suppress(OSError):
                self._send()
        finally:
            self._feed.unwatch(self._keep_latest)

    def _keep_latest(self, moment: Moment) -> None:
        self._latest = moment
        self._wakeup.set()

    def _send(self) -> None:
        sent = b""
        while self._wakeup.wait():
            self._wakeup.clear()
            if self._is_stopping:
                return
            if self._latest and (line := value.encode(safe_scoreboard(self._latest))) != sent:
                self._connection.sendall(line)
                sent = line


def _hang_up(connection: socket.socket) -> None:
    with contextlib.suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)


def _remove_stale_socket(path: Path) -> None:
    """A box that was killed leaves its socket behind. Any other file is not ours to remove."""
    if not path.is_socket():
        if path.exists():
            raise FileExistsError(errno.EEXIST, "a file that is no socket is in the way")
        return
    with socket.socket(socket.AF_UNIX) as probe:
        probe.settimeout(1)
        if probe.connect_ex(str(path)) == errno.ECONNREFUSED:
            path.unlink()

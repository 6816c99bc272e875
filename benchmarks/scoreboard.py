"""The TV's delay, CPU and memory: while a player climbs through a full table, and at rest."""

import contextlib
import mmap
import random
import signal
import subprocess
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from ekbox.bench.box import (
    PATIENCE,
    SECONDS_A_PRESS,
    TAP_SECONDS,
    LiveBox,
    sleep_until,
    store_with,
    wait_for,
)
from ekbox.bench.figures import Figure, Run, Target
from ekbox.bench.press import SOUNDS_AT_ONCE, BareCallback
from ekbox.bench.resources import (
    EKBOX,
    SPEAKER_JOINS_SECONDS,
    cpu_share,
    memory_bytes,
    run_arguments,
    started,
)
from ekbox.daemon.scoreboard import Server, feed_of
from ekbox.game.game import Game
from ekbox.game.table import MAX_PEOPLE, Mode, Table
from ekbox.geometry import Area
from ekbox.scoreboard.derive import scoreboard_of
from ekbox.scoreboard.marks import Text, painted
from ekbox.scoreboard.palette import NIGHT
from ekbox.scoreboard.picture import picture
from ekbox.scoreboard.scene import scene
from ekbox.scoreboard.value import Scoreboard
from ekbox.terms import Button, Cue
from ekbox.wording import stake_line

NAMES = ("Asha", "अमिताभ", "শ্রীময়ী", "ਗੁਰਪ੍ਰੀਤ", "કૃષ્ણા", "ஸ்ரீநிதி", "లక్ష్మి", "عائشہ خان")
REST_SECONDS = 0.5  # between presses: a slide is over by then, but a banner's sparks are not
PRESSES_A_CHASE = 20  # from last place to a clear lead
SIZE = (1920, 1080)
PIXEL_BYTES = 4
GEOMETRY = f"{SIZE[0]}x{SIZE[1]}x{8 * PIXEL_BYTES}"
POLL_SECONDS = 0.0005
SLICE_SECONDS = 0.002
DIM_AFTER_SECONDS = 2
# The real box, except that it does not take three minutes to dim.
SOON_DIM = f"""
from ekbox.ui import controller
controller.DIM_SECONDS = {DIM_AFTER_SECONDS}
import ekbox.__main__
"""


class TvProcess:
    """The real `ekbox tv` in a process of its own, drawing to a file at 1080p."""

    def __init__(self, run: Run) -> None:
        self.socket = run.scratch / "tv.sock"
        file = run.scratch / "fb"
        file.write_bytes(bytes(SIZE[0] * SIZE[1] * PIXEL_BYTES))
        with file.open("rb") as opened:
            self._pixels = mmap.mmap(opened.fileno(), 0, access=mmap.ACCESS_READ)
        where = ("--scoreboard", str(self.socket), "--device", str(file), "--geometry", GEOMETRY)
        config = run.scratch / "tv.yaml"  # on a Pi, both processes read one
        config.write_text("tv: yes\n")
        command = [*EKBOX, "tv", *where, "--config", str(config)]
        self.process = subprocess.Popen(command, stderr=subprocess.DEVNULL)

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        self._pixels.close()

    def row(self, area: Area) -> bytes:
        """The pixels along the top of `area`."""
        start = (area.top * SIZE[0] + area.left) * PIXEL_BYTES
        return self._pixels[start : start + area.size[0] * PIXEL_BYTES]

    def wait_for_game(self) -> None:
        """Waits for a picture at full brightness, which shows that the TV has reached the box."""
        foot = Area(0, SIZE[1] - 1, 1, SIZE[1])
        bunting = Area(0, 1, 200, 2)
        wait_for(lambda: max(self.row(foot)[:3]) > 0, "the scoreboard's first frame")
        wait_for(lambda: max(self.row(bunting)[2::PIXEL_BYTES]) > 200, "the scoreboard")

    def brightest(self) -> int:
        return max(self._pixels[2 :: 97 * PIXEL_BYTES])  # the red of a sample of the pixels

    def cpu_seconds(self) -> float:
        return _cpu_seconds(self.process.pid)

    @contextlib.contextmanager
    def held_to(self, share: float) -> Iterator[None]:
        """Holds the process to this share of a core, by stopping it every few milliseconds."""
        is_over = threading.Event()

        def hold() -> None:
            used = self.cpu_seconds()
            while not is_over.is_set():
                began = time.monotonic()
                self.process.send_signal(signal.SIGCONT)
                time.sleep(SLICE_SECONDS)
                self.process.send_signal(signal.SIGSTOP)
                time.sleep(POLL_SECONDS)  # its CPU time is up to date only once it has stopped
                paid_for = used
                used = self.cpu_seconds()
                sleep_until(began + (used - paid_for) / share)
            self.process.send_signal(signal.SIGCONT)

        (holder := threading.Thread(target=hold)).start()
        try:
            yield
        finally:
            is_over.set()
            holder.join()


def _seconds_until(is_shown: Callable[[], bool], since: float) -> float:
    while not is_shown():
        if time.monotonic() > since + PATIENCE:
            raise TimeoutError("gave up waiting for the scoreboard's pixels")
        time.sleep(POLL_SECONDS)
    return time.monotonic() - since


def _cpu_seconds(pid: int) -> float:
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(each.read_text().split()[0]) for each in threads) / 1e9


def measure(run: Run) -> Iterator[Figure]:
    with contextlib.closing(TvProcess(run)) as tv:
        yield from _presses(run, tv)
        yield from _on_a_tenth_of_a_core(run, tv)
        yield _cpu_in_a_turn(run, tv)
        yield _memory(run, tv)
        yield _cpu_when_dim(run, tv, "home", None)
        yield _cpu_when_dim(run, tv, "ready", _full_table())


def _full_table(lead: int = 14) -> Game:
    """Fifteen players in several scripts. The last is up, and `lead` points off the top."""
    table = Table.of_players(MAX_PEOPLE)
    for label, name in zip(table.people, NAMES, strict=False):
        table = table.renamed(label, name)
    game = Game(Mode.INDIVIDUAL, table, round=3, last_round=3)
    for index in range(3 * MAX_PEOPLE - 1):
        correct = 5 if index < 2 * MAX_PEOPLE else 1 + index % lead
        game = game.recorded(replace(game.next_turn(), correct=correct))
    return game


@contextlib.contextmanager
def _box_on(run: Run, tv: TvProcess, game: Game, turn_seconds: int) -> Iterator[LiveBox]:
    with LiveBox(store_with(run.scratch, game), turn_seconds=turn_seconds) as box:
        feed = feed_of(box.daemon)
        with contextlib.closing(Server(feed, tv.socket)):
            wait_for(lambda: feed.is_watched, "the scoreboard to connect")
            tv.wait_for_game()
            time.sleep(0.2)
            yield box


def _presses(run: Run, tv: TvProcess) -> Iterator[Figure]:
    taken: defaultdict[str, list[float]] = defaultdict(list)
    chance = random.Random(1)
    callback = BareCallback()
    for _ in range(run.size(2, 1)):
        with _box_on(run, tv, _full_table(), turn_seconds=600) as box:
            box.tap(Button.NEXT)
            for _ in range(run.size(PRESSES_A_CHASE, 3)):
                time.sleep(REST_SECONDS + chance.uniform(0, 0.1))
                taken["frame"].append(_whole_frame(run, _board(box)))
                taken["callback"].append(callback.sample())
                began, delay = _score(box, tv)
                taken["pixels"].append(delay)
                taken["buzzer"].append(box.buzzed_at(Cue.CORRECT) - began)
    yield Figure(
        "Press to its points on the TV", "ms", taken["pixels"], taken["frame"], Target("p99", 50)
    )
    yield Figure(
        "Press to buzzer, with the TV on", "ms", taken["buzzer"], taken["callback"], SOUNDS_AT_ONCE
    )


def _on_a_tenth_of_a_core(run: Run, tv: TvProcess) -> Iterator[Figure]:
    """Each press comes shortly before the next second, which then competes with a slide."""
    presses = []
    ticks = []
    chance = random.Random(1)
    for _ in range(run.size(3, 1)):
        with _box_on(run, tv, _full_table(), turn_seconds=60) as box, tv.held_to(0.1):
            started = box.tap(Button.NEXT)
            presses.append(_clock_delay(tv, _running(box), 60, started))
            for second in range(2, 2 + run.size(PRESSES_A_CHASE, 2)):
                sleep_until(started + second - chance.uniform(0.3, 0.5))
                presses.append(_score(box, tv)[1])
                ticks.append(_clock_delay(tv, _board(box), 60 - second, started + second))
    for name, delays in (("Press", presses), ("Clock tick", ticks)):
        yield Figure(
            f"{name} to the TV, given a tenth of a core", "ms", delays, (), Target("worst", 300)
        )


def _board(box: LiveBox) -> Scoreboard:
    return scoreboard_of(box.daemon.controller, time.monotonic())


def _running(box: LiveBox) -> Scoreboard:
    wait_for(lambda: box.daemon.controller.state.live_turn, "the turn")
    return _board(box)


def _score(box: LiveBox, tv: TvProcess) -> tuple[float, float]:
    """Presses CORRECT. Returns when, and how long the points, the stake and the total took."""
    board = _board(box)
    assert board.lineup is not None
    texts = [mark for mark in scene(board, SIZE) if isinstance(mark, Text)]
    points = next(mark for mark in texts if mark.text.endswith("this turn"))
    stake = next(mark for mark in texts if mark.text == stake_line(board.lineup.stake))
    total = max((mark for mark in texts if mark.colour == NIGHT), key=lambda mark: mark.area.right)
    before = {row: tv.row(row) for row in map(_middle_row, (points, stake, total))}
    box.forget_sounds_and_frames()
    began = box.edge(Button.CORRECT, down=True)
    delay = _seconds_until(lambda: all(tv.row(row) != old for row, old in before.items()), began)
    sleep_until(began + TAP_SECONDS)
    box.edge(Button.CORRECT, down=False)
    return began, delay


def _clock_delay(tv: TvProcess, board: Scoreboard, seconds_left: int, since: float) -> float:
    """How long after `since` the clock shows exactly that many seconds."""
    assert board.play is not None
    marks = scene(replace(board, play=replace(board.play, seconds_left=seconds_left)), SIZE)
    row = _middle_row(max((mark for mark in marks if isinstance(mark, Text)), key=lambda m: m.size))
    wanted = painted(marks, row).tobytes("raw", "BGRX")
    return _seconds_until(lambda: tv.row(row) == wanted, since)


def _middle_row(text: Text) -> Area:
    middle = (text.area.top + text.area.bottom) // 2
    return text.area._replace(top=middle, bottom=middle + 1)


def _whole_frame(run: Run, board: Scoreboard) -> float:
    """The baseline: the same picture drawn and sent whole, with its letters already shaped."""
    (baseline := run.scratch / "baseline").touch()
    began = time.monotonic()
    with baseline.open("r+b") as file:
        file.write(picture(board, SIZE).tobytes("raw", "BGRX"))
    return time.monotonic() - began


def _cpu_in_a_turn(run: Run, tv: TvProcess) -> Figure:
    seconds = run.size(20, SECONDS_A_PRESS)
    with _box_on(run, tv, _full_table(lead=4), turn_seconds=60) as box:
        share = cpu_share(lambda: box.play(box.tap(Button.NEXT), seconds), tv.cpu_seconds)
    return Figure("CPU of the TV's process during a turn", "%", [share], (), Target("p50", 5))


def _served_to(run: Run, tv: TvProcess, game: Game | None) -> list[str]:
    tv.socket.unlink(missing_ok=True)  # a box that was killed leaves it behind
    return [*run_arguments(store_with(run.scratch, game)), "--scoreboard", str(tv.socket)]


def _memory(run: Run, tv: TvProcess) -> Figure:
    """The most that each process has held: the TV's through all the turns above."""
    with started(run, [*EKBOX, *_served_to(run, tv, _full_table())]) as pid:
        time.sleep(SPEAKER_JOINS_SECONDS)
        tv.wait_for_game()
        both = memory_bytes(pid, "VmHWM") + memory_bytes(tv.process.pid, "VmHWM")
    return Figure("Memory of box and TV", "MB", [both], (), Target("p50", 130))


def _cpu_when_dim(run: Run, tv: TvProcess, screen: str, game: Game | None) -> Figure:
    with started(run, [sys.executable, "-c", SOON_DIM, *_served_to(run, tv, game)]) as pid:
        time.sleep(DIM_AFTER_SECONDS + 3)  # the TV has joined and drawn by then
        if game:
            tv.wait_for_game()  # in a game, the TV stays lit after the box's screen has dimmed
        else:
            wait_for(lambda: 0 < tv.brightest() < 200, "the TV to dim")
        rest = partial(time.sleep, run.size(12, 2))
        share = cpu_share(rest, lambda: _cpu_seconds(pid) + tv.cpu_seconds())
    targets = () if game else (Target("p50", 0.1),)
    return Figure(f"CPU of box and TV, left idle on {screen}", "%", [share], (), *targets)

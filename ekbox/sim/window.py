"""The box in a window.

The daemon runs on the mock rig, on its own threads. Keys and the mouse work the mock pins, and the
panel that is drawn is the one that the fake bus received. SDL is used only from the main thread,
apart from the event with which the box's threads wake it.
"""

import contextlib
import logging
from collections import deque
from collections.abc import Callable
from datetime import datetime
from functools import partial
from math import inf
from pathlib import Path

import pygame

from ekbox import export, files
from ekbox.config.name_list import parse_names
from ekbox.config.settings import ConfigError
from ekbox.daemon.assembly import Daemon
from ekbox.daemon.scoreboard import Feed, safe_scoreboard
from ekbox.game.game import Game
from ekbox.hardware.mock.rig import Rig
from ekbox.scoreboard.derive import Moment
from ekbox.scoreboard.picture import result_png
from ekbox.sim import desktop, keyboard
from ekbox.sim.desktop import TvWindow
from ekbox.sim.fingers import Fingers
from ekbox.sim.keyboard import Keyboard
from ekbox.sim.panes import Panes, Show
from ekbox.store import archive
from ekbox.store.errors import StoreError
from ekbox.ui.state import State
from ekbox.ui.views import Phase

LONGEST_SLEEP = 0.5  # Ctrl-C and the box's own end are noticed only on waking
LONGEST_PASTE = 2000  # characters
DOUBLE_CLICK_SECONDS = 0.35
MOUSE = "mouse"  # its name among the fingers that may hold a button down
ON_THE_TV = "The scoreboard is on the other display. F11 brings it back"

log = logging.getLogger(__name__)


def help_lines(state: State) -> tuple[str, ...]:
    """What the keys do on this screen, for the three lines under the box."""
    screen = state.screen
    undo = f"{keyboard.COMMAND_KEY}+Z: Undo"
    assert screen is not None
    if screen.takes_text:
        return "Type the name,", "and then press Enter"
    if screen.starts_text:
        buttons = ("Click a row, or use the arrows", "and 1 to 4 for the buttons.")
        # A letter does nothing on some rows. Screens are pure, so one can be tried to find out.
        is_typing_used = screen.on_text(state, "a").screen is not screen
        return ("Type a name, and then Enter.", *buttons) if is_typing_used else buttons
    if screen.runs_clock:
        return "NEXT: next card", "5 or B: pause", undo
    if screen.phase is Phase.PAUSED:
        return "5 or B: go on", undo
    save = f"{keyboard.COMMAND_KEY}+S: save the result"
    last = f"{undo}    {save}" if screen.has_undo else save
    return "Tab: the box or the scoreboard alone", "F11: full screen", last


class Window:
    def __init__(
        self,
        rig: Rig,
        daemon: Daemon,
        feed: Feed,
        *,
        fullscreen: bool = False,
        show: Show = Show.BOTH,
    ) -> None:
        self._rig = rig
        self._daemon = daemon
        self._window = desktop.open_window()
        self._fingers = Fingers(rig)
        self._panes = Panes(rig, show)
        self._keyboard = Keyboard(daemon, self._fingers, rig.clock)
        self._moments: deque[Moment] = deque(maxlen=1)
        self._games: dict[int, Game] = {}  # each as it last stood, by its serial
        self._leave_fullscreen: Callable[[], None] | None = None  # set only while in full screen
        self._last_panel_click = -inf
        self._is_woken = False  # an event that ends its sleep is already on its way
        self.is_open = True
        if fullscreen:
            self._switch_fullscreen()
        rig.panel.on_change = self._wake
        feed.watch(self._note)

    def run(self) -> None:
        while self.is_open and not self._daemon.has_stopped:
            self.update()
            desktop.wait_for_event(min(LONGEST_SLEEP, self._panes.due - self._rig.clock.now()))
        self.close()

    def close(self) -> None:
        self.is_open = False
        if self._panes.tv:
            self._switch_fullscreen()
        pygame.display.quit()

    def update(self) -> None:
        events = pygame.event.get()
        self._is_woken = False
        # When the focus is lost, SDL first reports a release of every key that is down. Those
        # would count as taps, so the presses are dropped before any event is handled.
        if any(event.type == pygame.WINDOWFOCUSLOST for event in events):
            self._daemon.input_task.abandon_holds()
        for event in events:
            self._handle(event)
        if self._panes.tv and pygame.display.get_num_displays() < 2:
            self._switch_fullscreen()  # the TV was unplugged, and its window would hide the box
        now = self._rig.clock.now()
        if self._moments:
            self._panes.scoreboard.show(safe_scoreboard(self._moments.pop()), now)
        self._keyboard.follow_screen()
        self._panes.draw(now, self._fingers.down, help_lines(self._daemon.controller.state))

    def _note(self, moment: Moment) -> None:
        if moment.state.in_game:
            self._games[moment.state.game_serial] = moment.state.game
        self._moments.append(moment)
        self._wake()

    def _wake(self) -> None:
        """End the window's sleep. The box's threads call this when they have something to show."""
        if self.is_open and not self._is_woken:
            self._is_woken = True
            with contextlib.suppress(pygame.error):  # the window may just have closed
                pygame.event.post(pygame.event.Event(pygame.USEREVENT))

    def _handle(self, event: pygame.event.Event) -> None:
        is_on_tv = self._panes.tv and getattr(event, "window", None) is self._panes.tv.window
        match event.type:
            case pygame.WINDOWCLOSE if is_on_tv:
                self._switch_fullscreen()
            case pygame.QUIT | pygame.WINDOWCLOSE:
                self.is_open = False
            case pygame.KEYDOWN if not self._keyboard.is_repeat(event):
                self._on_key(event)
            case pygame.KEYUP:
                self._keyboard.key_up(event.scancode)
            case pygame.TEXTINPUT:
                self._keyboard.text(event.text)
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT and not is_on_tv:
                self._on_click(*event.pos)
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                self._fingers.lift(MOUSE)
            case pygame.WINDOWFOCUSLOST:
                self._keyboard.let_go()
                self._fingers.lift_all()
            case pygame.WINDOWEXPOSED | pygame.WINDOWSIZECHANGED:
                self._panes.redraw_all()

    def _on_click(self, x: int, y: int) -> None:
        if button := self._panes.button_at(x, y):
            self._keyboard.end_name()
            self._fingers.press(MOUSE, button)
        elif pixel := self._panes.pixel_at(x, y):
            now = self._rig.clock.now()
            # The second half of a double click would choose from the screen that the first opened.
            if now >= self._last_panel_click + DOUBLE_CLICK_SECONDS:
                self._keyboard.end_name()
                self._choose_row_at(*pixel)
            self._last_panel_click = now

    def _choose_row_at(self, x: int, y: int) -> None:
        shown = self._daemon.display_task.job.shown
        rows = shown[1].rows if shown else []
        hit = (index for index, box in rows if box.x <= x < box.right and box.y <= y < box.bottom)
        # A click on no row is still sent, since it wakes a panel that is dim or dark.
        self._daemon.input_task.queue(partial(self._daemon.controller.choose_row, next(hit, -1)))

    def _on_key(self, event: pygame.event.Event) -> None:
        if keyboard.is_command(event, keyboard.SAVE):
            self._save()
        elif keyboard.is_command(event, keyboard.PASTE):
            self._paste()
        elif keyboard.is_command(event, keyboard.UNDO) and not event.mod & pygame.KMOD_SHIFT:
            self._keyboard.undo()
        elif event.mod & keyboard.SHORTCUT:
            return
        elif event.key == pygame.K_TAB:
            self._switch_view()
        elif event.key == pygame.K_F11:
            self._switch_fullscreen()
        else:
            had_a_use = self._keyboard.key_down(event)
            is_full = self._leave_fullscreen or self._panes.tv
            if event.key == pygame.K_ESCAPE and is_full and not had_a_use:
                self._switch_fullscreen()

    def _save(self) -> None:
        if self._daemon.controller.screen.runs_clock:  # drawing it would hold up a press
            self._announce("Save the picture when the turn is over")
        else:
            played = [game for game in list(self._games.values()) if game.turns]
            self._announce(save_result(self._daemon, played[-1] if played else None))

    def _paste(self) -> None:
        if len(text := desktop.clipboard_text()) > LONGEST_PASTE:
            self._announce(f"Too much to paste: the limit is {LONGEST_PASTE} characters")
            return
        try:
            self._keyboard.paste(parse_names(text))
        except ConfigError as error:
            self._announce(f"Nothing was pasted: {error.cause}")

    def _announce(self, notice: str) -> None:
        self._panes.announce(notice, self._rig.clock.now())

    def _switch_view(self) -> None:
        if self._panes.tv:
            self._announce(ON_THE_TV)
        else:
            self._panes.show = self._panes.show.following

    def _switch_fullscreen(self) -> None:
        """Move the scoreboard to another display, or else fill this one, or go back from either."""
        panes = self._panes
        if panes.tv:
            panes.tv.close()
            panes.tv = None
        elif self._leave_fullscreen:
            self._leave_fullscreen()
            self._leave_fullscreen = None
        elif (display := desktop.other_display(self._window)) is not None:
            panes.tv = TvWindow(display)
            self._window.focus()
            self._announce(ON_THE_TV)
        else:
            self._leave_fullscreen = desktop.fill_screen(self._window)
        panes.redraw_all()


def save_result(daemon: Daemon, latest: Game | None) -> str:
    """Write the picture of the past game on show, or else of `latest`.

    Returns a sentence that says where it is, or why it is not.
    """
    now = datetime.now()
    home = Path.home()
    controller = daemon.controller
    game = latest
    caption = f"{now.day} {now:%b %Y}"
    if number := controller.screen.game_on_show(controller.state):
        if not (stored := _stored_game(daemon, number)):
            return f"Game {number} cannot be read from the store"
        game = stored.game
        caption = export.caption(stored)
    if not (game and game.turns):
        return "There is no result to save until a turn has been played"
    folder = home / "Pictures" if (home / "Pictures").is_dir() else home
    file = folder / f"ekbox-{now:%Y-%m-%d-%H%M%S}{f'-game-{number}' if number else ''}.png"
    try:
        files.write(file, result_png(game, caption))
    except OSError as error:
        return f"Could not save in {folder}: {error.strerror}"
    except Exception:  # no error in a scoreboard may end the game
        log.exception("The result picture could not be drawn")
        return "Could not draw the picture"
    log.info("Saved %s", file)
    return f"Saved as {file}"


def _stored_game(daemon: Daemon, number: int) -> archive.StoredGame | None:
    with contextlib.suppress(StoreError):
        if folder := daemon.store_task.status.folder:
            return archive.stored_game(folder, number)[0]
    return None

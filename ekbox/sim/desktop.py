"""The windows, the displays and the clipboard. SDL is called directly where pygame falls short."""

import ctypes
import os
import sys
from collections.abc import Callable
from functools import cache

import pygame
from PIL import Image
from pygame._sdl2.video import Renderer, Texture, Window

from ekbox.scoreboard.scene import LivePicture

UNSEEN_DRIVERS = ("offscreen", "dummy")
USUAL_SIZE = (1540, 840)
SHARE_OF_DESKTOP = 0.9
MAXIMISED = 0x80  # among SDL's window flags
CENTRED_ON_DISPLAY = 0x2FFF0000  # SDL adds the display's number to this


def has_display() -> bool:
    try:
        start()
    except pygame.error:
        return False
    # SDL falls back on a driver that shows nothing, which is of use only if it was asked for.
    return pygame.display.get_driver() not in UNSEEN_DRIVERS or "SDL_VIDEODRIVER" in os.environ


def start() -> None:
    # Without this, the click that brings the window back into focus would be lost.
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    # Without this, a full screen would be minimised when the host clicks another window.
    os.environ.setdefault("SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS", "0")
    pygame.display.init()
    pygame.display.set_caption("ekbox")


def open_window() -> Window:
    """Open the main window. The caller must keep the result, as pygame's events point to it."""
    start()
    desktop = pygame.display.get_desktop_sizes()[0]
    fit = min(1, *(SHARE_OF_DESKTOP * desktop[axis] / USUAL_SIZE[axis] for axis in (0, 1)))
    # Left to itself, pygame would open it wherever the mouse is, which may be the TV.
    pygame.display.set_mode([round(side * fit) for side in USUAL_SIZE], pygame.RESIZABLE, display=0)
    pygame.event.set_blocked(pygame.MOUSEMOTION)
    return Window.from_display_module()


def fill_screen(window: Window) -> Callable[[], None]:
    """Make the window full screen, and return a function that restores it as it was."""
    size = window.size
    was_maximised = _sdl().SDL_GetWindowFlags(_handle_of(window)) & MAXIMISED
    window.set_fullscreen(desktop=True)

    def restore() -> None:
        window.set_windowed()
        if was_maximised:
            window.maximize()
        else:
            window.size = size

    return restore


def other_display(window: Window) -> int | None:
    """Return a display that the window is not on, and that does not mirror the one it is on."""
    own = _sdl().SDL_GetWindowDisplayIndex(_handle_of(window))
    displays = range(pygame.display.get_num_displays())
    return next((each for each in displays if _corner_of(each) != _corner_of(max(own, 0))), None)


def _handle_of(window: Window) -> ctypes.c_void_p:
    return ctypes.c_void_p(_sdl().SDL_GetWindowFromID(window.id))


def _corner_of(display: int) -> list[int]:
    bounds = (ctypes.c_int * 4)()
    _sdl().SDL_GetDisplayBounds(display, bounds)
    return bounds[:2]


def clipboard_text() -> str:
    pointer = ctypes.c_void_p(_sdl().SDL_GetClipboardText())
    text = ctypes.string_at(pointer).decode(errors="replace")
    _sdl().SDL_free(pointer)
    return text


def as_surface(image: Image.Image) -> pygame.Surface:
    return pygame.image.frombytes(image.tobytes(), image.size, "RGB")


def surface() -> pygame.Surface:
    shown = pygame.display.get_surface()
    assert shown is not None, "the window is open"
    return shown


def wait_for_event(seconds: float) -> None:
    """Sleep until an event is queued. pygame's own `wait` would wake every millisecond."""
    _sdl().SDL_WaitEventTimeout(None, max(0, round(1000 * seconds)))


@cache
def _sdl() -> ctypes.CDLL:
    """Return the SDL that pygame has loaded. Except on Windows, it is found through pygame."""
    sdl = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.display.__file__)
    sdl.SDL_GetWindowFromID.restype = ctypes.c_void_p
    sdl.SDL_GetClipboardText.restype = ctypes.c_void_p
    return sdl


class TvWindow:
    """The scoreboard alone, filling a second display."""

    def __init__(self, display: int) -> None:
        place = CENTRED_ON_DISPLAY | display
        size = pygame.display.get_desktop_sizes()[display]
        self.window = Window("ekbox scoreboard", size, (place, place), fullscreen_desktop=True)
        self._renderer = Renderer(self.window)
        self._make_canvas()

    def _make_canvas(self) -> None:
        width, height = self.window.size
        self._canvas = pygame.Surface((width, height), depth=32)
        self._texture = Texture(self._renderer, (width, height), streaming=True)

    def draw(self, scoreboard: LivePicture, now: float) -> None:
        if self._canvas.get_size() != self.window.size:
            self._make_canvas()
            scoreboard.redraw_all()
        patches = list(scoreboard.patches(self._canvas.get_size(), now))
        for area, patch in patches:
            self._canvas.blit(as_surface(patch), area[:2])
        if patches:
            self._texture.update(self._canvas)  # whole, as pygame-ce misplaces a part
            self._texture.draw()
            self._renderer.present()

    def close(self) -> None:
        del self._texture, self._renderer  # SDL frees these with the window, so they go first
        self.window.destroy()

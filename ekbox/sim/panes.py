"""What the window shows: the scoreboard with the box beside it, or either alone."""

from enum import StrEnum, auto
from math import inf

import pygame
from PIL import Image

from ekbox.hardware.mock.rig import Rig
from ekbox.scoreboard.scene import LivePicture
from ekbox.sim import artwork, desktop
from ekbox.sim.desktop import TvWindow
from ekbox.terms import Button

BOX_SHARE = (0.25, 0.3)  # of the window's width: the least and the most
SCOREBOARD_SHAPE = 4 / 3  # the narrowest at which it fills the height
SMALLEST_WITH_SCOREBOARD = (480, 270)
NOTICE_SECONDS = 6.0


class Show(StrEnum):
    """What the window shows, in the order that Tab goes through."""

    BOTH = auto()
    BOX = auto()
    SCOREBOARD = auto()

    @property
    def following(self) -> "Show":
        shows = list(Show)
        return shows[(shows.index(self) + 1) % len(shows)]


class Panes:
    def __init__(self, rig: Rig, show: Show) -> None:
        self._rig = rig
        self.show = show
        self._drawn_box: object = None
        self._drawn_layout: object = None
        self.scoreboard = LivePicture()
        self.tv: TvWindow | None = None  # while it is open, this window shows only the box
        self._notice = ""
        self._notice_ends = inf

    @property
    def due(self) -> float:
        """When something next changes by itself."""
        return min(self.scoreboard.due, self._notice_ends)

    def announce(self, notice: str, now: float) -> None:
        """Show a line at the foot of the window for a few seconds."""
        self._notice = notice
        self._notice_ends = now + NOTICE_SECONDS

    def redraw_all(self) -> None:
        """Makes the next `draw` repaint the whole window."""
        self._drawn_layout = None

    def button_at(self, x: int, y: int) -> Button | None:
        point = self._on_the_box(x, y)
        return artwork.button_at(*point) if point else None

    def pixel_at(self, x: int, y: int) -> tuple[int, int] | None:
        """The pixel of the box's panel that is at this point of the window, if any."""
        point = self._on_the_box(x, y)
        return artwork.pixel_at(*point, self._rig.panel.image()) if point else None

    def _on_the_box(self, x: int, y: int) -> tuple[int, int] | None:
        """A point of the window in the coordinates of the box's picture, if the box is there."""
        box = self._layout()[1]
        if not box.collidepoint(x, y):
            return None
        width, height = artwork.SIZE
        return (x - box.x) * width // box.width, (y - box.y) * height // box.height

    def draw(self, now: float, down: frozenset[Button], help_lines: tuple[str, ...]) -> None:
        """Repaint only the parts that have changed since the last call."""
        if now >= self._notice_ends:
            self._notice = ""
            self._notice_ends = inf
        board, box, notes = self._layout()
        changed = []
        if (layout := (board, box, notes, self._notice)) != self._drawn_layout:
            self._drawn_layout = layout
            self._drawn_box = None
            self.scoreboard.redraw_all()
            changed.append(desktop.surface().fill(artwork.TABLE))
        if self.tv:
            self.tv.draw(self.scoreboard, now)
        elif board.width:
            changed += [
                _put(patch, area[:2]) for area, patch in self.scoreboard.patches(board.size, now)
            ]
        panel = self._rig.panel
        pixels = panel.image().rotate(self._rig.settings.display.rotation)  # as it is mounted
        look = (pixels.tobytes(), panel.brightness, down, help_lines)
        if box.width and look != self._drawn_box:
            self._drawn_box = look
            picture = artwork.box(pixels, min(1.0, 0.35 + 0.85 * panel.brightness), down)
            changed.append(_put(picture, box.topleft, box.size))
            if notes.height:
                changed.append(_put(artwork.notes(help_lines), notes.topleft, notes.size))
        if changed and self._notice:
            whole = desktop.surface().get_rect()
            banner = artwork.banner(self._notice, whole.width)
            changed.append(_put(banner, (0, whole.height - banner.height)))
        if changed:
            pygame.display.update(changed)

    def _layout(self) -> tuple[pygame.Rect, pygame.Rect, pygame.Rect]:
        """Where the scoreboard, the box and the notes on keys go. What is not shown is empty."""
        whole = desktop.surface().get_rect()
        nothing = pygame.Rect(0, 0, 0, 0)
        least_width, least_height = SMALLEST_WITH_SCOREBOARD
        is_small = whole.width < least_width or whole.height < least_height
        if self.tv or self.show is Show.BOX or is_small:
            return nothing, pygame.Rect((0, 0), artwork.SIZE).fit(whole), nothing
        if self.show is Show.SCOREBOARD:
            return whole, nothing, nothing
        least, most = (round(share * whole.width) for share in BOX_SHARE)
        beside = min(most, max(least, whole.width - round(SCOREBOARD_SHAPE * whole.height)))
        board = pygame.Rect(0, 0, whole.width - beside, whole.height)
        both = pygame.Rect(0, 0, artwork.SIZE[0], artwork.SIZE[1] + artwork.NOTES_HEIGHT)
        column = both.fit(pygame.Rect(board.right, 0, beside, whole.height))
        box = pygame.Rect(column.topleft, (column.width, column.height * artwork.SIZE[1] // both.h))
        return board, box, pygame.Rect(box.bottomleft, (box.width, column.height - box.height))


def _put(
    image: Image.Image, corner: tuple[int, int], size: tuple[int, int] | None = None
) -> pygame.Rect:
    picture = desktop.as_surface(image)
    if size and size != image.size:
        picture = pygame.transform.smoothscale(picture, size)
    return desktop.surface().blit(picture, corner)

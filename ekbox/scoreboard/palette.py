"""The scoreboard's colours: those of the four buttons, on a night sky.

Text in any bright colour can be read on any dark one, and text in NIGHT on any bright one.
"""

from ekbox.scoreboard.value import Who

Colour = tuple[int, int, int]

BLACK = (0, 0, 0)
NIGHT = (17, 17, 52)
RAY = (24, 24, 68)
PANEL = (38, 39, 98)
RAISED = (60, 62, 136)
ALARM = (196, 28, 44)

CREAM = (255, 248, 232)
MUTED = (192, 196, 236)
SLATE = (104, 108, 180)  # for lines only: too faint for text

GREEN = (68, 212, 128)
YELLOW = (252, 204, 44)
RED = (255, 116, 108)
BLUE = (108, 172, 255)
BUTTONS = (GREEN, YELLOW, RED, BLUE)

MEDALS = {1: YELLOW, 2: (208, 216, 236), 3: (232, 160, 104)}  # by rank
# The teams' colours differ from the buttons', which keep their own meanings in Team Play.
TEAMS = {"A": (255, 160, 60), "B": (64, 220, 224), "C": (240, 148, 255)}


def colour_of(who: Who, otherwise: Colour = YELLOW) -> Colour:
    return TEAMS[who.team] if who.team else otherwise

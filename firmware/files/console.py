"""Gives the screen to the scoreboard (`take`), or back to the login prompt (`release`).

The second argument is the scoreboard's own virtual terminal, which systemd lends to the unit's
user. A process may do this to its controlling terminal without any privilege.
"""

import fcntl
import os
import sys

VT_ACTIVATE = 0x5606
VT_WAITACTIVE = 0x5607
KDSETMODE = 0x4B3A
KD_TEXT = 0
KD_GRAPHICS = 1
LOGIN_TERMINAL = 1

action, path = sys.argv[1:]
# Trixie gives ExecStopPost no terminal. Opening one makes it the controlling terminal.
own_terminal = os.open(path, os.O_RDWR)


def show(terminal: int) -> None:
    fcntl.ioctl(own_terminal, VT_ACTIVATE, terminal)
    fcntl.ioctl(own_terminal, VT_WAITACTIVE, terminal)


if action == "take":
    show(os.minor(os.fstat(own_terminal).st_rdev))
    # The kernel now draws neither a cursor nor its own messages.
    fcntl.ioctl(own_terminal, KDSETMODE, KD_GRAPHICS)
elif os.environ["SERVICE_RESULT"] == "success":  # after a crash, the scoreboard is soon back
    fcntl.ioctl(own_terminal, KDSETMODE, KD_TEXT)
    show(LOGIN_TERMINAL)

"""What a Pi's boot partition holds for the box. `ekbox card` and the installer both write it.

The installer runs on a fresh Pi, so the modules that it uses need no library, except to read YAML.
"""

# Every message that advises Imager includes this.
SAVE_GAMES_FIRST = (
    "Imager erases any games on the card, so first copy off its folder ekbox/games, or "
    "/var/lib/ekbox from the running Pi."
)
WRITE_AGAIN = (
    f"Write Raspberry Pi OS Lite (64-bit) to the card with Raspberry Pi Imager. {SAVE_GAMES_FIRST}"
)


class InstallError(Exception):
    """Setting up the box cannot go on. The message is for the owner."""

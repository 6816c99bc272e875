"""Where the store lies by default."""

import sys
from collections.abc import Mapping
from pathlib import Path

APPLIANCE = Path("/var/lib/ekbox")


def own_folder(environment: Mapping[str, str], platform: str = sys.platform) -> Path:
    """The platform's place for this user's games."""
    if platform == "win32":
        return Path(environment.get("LOCALAPPDATA") or Path.home() / "AppData/Local") / "ekbox"
    if platform == "darwin":
        return Path.home() / "Library/Application Support/ekbox"
    return Path(environment.get("XDG_STATE_HOME") or Path.home() / ".local/state") / "ekbox"


def box_folder(environment: Mapping[str, str]) -> Path:
    """The service's games on an installed box, and otherwise the user's."""
    if given := environment.get("STATE_DIRECTORY"):
        return Path(given.split(":")[0])
    return APPLIANCE if APPLIANCE.is_dir() else own_folder(environment)

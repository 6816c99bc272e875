"""Where the store is by default, and whether the machine there knows the date."""

import os
import sys
from pathlib import Path

APPLIANCE = Path("/var/lib/ekbox")
CLOCK_IS_SET = Path("/run/systemd/timesync/synchronized")  # made by systemd-timesyncd


def own_folder() -> Path:
    """The platform's place for this user's games."""
    if sys.platform == "darwin":  # where platformdirs would follow XDG_STATE_HOME, and lose them
        return Path.home() / "Library/Application Support/ekbox"
    import platformdirs  # which a box never needs

    return platformdirs.user_state_path("ekbox", appauthor=False)


def card_copies() -> Path:
    """Where `ekbox card` keeps its copies of each card's backups, a folder for each."""
    import platformdirs

    return platformdirs.user_data_path("ekbox", appauthor=False) / "card-backups"


def box_folder() -> Path:
    """The service's games on an installed box, and otherwise the user's."""
    return _service_folder() or (APPLIANCE if APPLIANCE.is_dir() else own_folder())


def is_on_a_box(path: Path) -> bool:
    """Whether the path is within an installed box's store."""
    return real_path(path).is_relative_to(real_path(_service_folder() or APPLIANCE))


def knows_date(folder: Path) -> bool:
    """A laptop always does. A box has no clock that runs while it is off, and needs a network."""
    return not is_on_a_box(folder) or CLOCK_IS_SET.exists()


def real_path(path: Path) -> Path:
    """Unlike `Path.resolve`, this does not raise for a link that leads back to itself."""
    return Path(os.path.realpath(path))


def _service_folder() -> Path | None:
    given = os.environ.get("STATE_DIRECTORY", "").split(":")[0]
    return Path(given) if given else None

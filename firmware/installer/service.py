"""The service on the running system: its trial, its start, its log and its user."""

import re
import shutil
import time
from pathlib import Path

from ekbox.sdcard import InstallError

from . import FIRMWARE
from .machine import Machine
from .plan import CURRENT, STATE
from .tree import File, Tree

LAST_GOOD = f"{STATE}/last-good-config.yaml"
GAME = "ekbox.service"
_TV = "ekbox-tv.service"
_TRIAL = "ekbox-trial.service"
_TRIAL_UNIT = f"/run/systemd/system/{_TRIAL}"
_TRIAL_STATE = f"{STATE}-trial"
_TRIAL_SECONDS = 5
_TRIAL_SETTINGS = f"""
[Service]
Restart=no
SyslogIdentifier=ekbox-trial
StateDirectory=
StateDirectory={Path(_TRIAL_STATE).name}

[Unit]
Conflicts={GAME}
After={GAME}
"""
# Lines of the journal that explain nothing. The indented ones are a traceback's lines of source.
_ROUTINE = ("Stopped ", "ekbox.service: Scheduled", "ekbox.service: Consumed", "    ")


def try_out(machine: Machine, release: Path) -> None:
    """Run a release under the new unit, on the real pins and a copy of the games.

    Nothing of the trial outlives a power cut, and the old version never meets a store that the
    new one has converted.
    """
    print("Trying the new version.")
    locate = machine.tree.locate
    was_running = machine.ask("systemctl", "is-active", GAME) is not None
    try:
        machine.ask("systemctl", "stop", GAME)
        _end_trial(machine)
        if locate(STATE).exists():
            shutil.copytree(locate(STATE), locate(_TRIAL_STATE), symlinks=True)
        unit = (FIRMWARE / GAME).read_text().replace(CURRENT, str(release))
        locate(_TRIAL_UNIT).write_text(unit + _TRIAL_SETTINGS)
        machine.run("systemctl", "daemon-reload")
        since = time.time()
        if machine.ask("systemctl", "start", _TRIAL) is not None:
            time.sleep(_TRIAL_SECONDS)
        if machine.ask("systemctl", "is-active", _TRIAL) is None:
            reason = failed_start(machine, _TRIAL, since)
            raise InstallError(f"The new version did not run:\n{reason}")
    finally:
        _end_trial(machine)
        if was_running:
            machine.ask("systemctl", "start", GAME)


def seed_last_good(tree: Tree, settings: Path) -> None:
    """Give a new box settings to fall back on. The defaults would leave an SPI panel dark."""
    if tree.read(LAST_GOOD) is None:
        tree.write(LAST_GOOD, File(settings.read_bytes()))


def restart(machine: Machine) -> None:
    machine.run("systemd-sysusers", "/etc/sysusers.d/ekbox.conf")
    machine.run("systemctl", "daemon-reload")
    # Another program's missing module is no reason to stop.
    machine.ask("systemctl", "restart", "systemd-modules-load.service")
    machine.run("udevadm", "control", "--reload")
    buses = (f"--subsystem-match={name}" for name in ("gpio", "i2c-dev", "spidev"))
    machine.run("udevadm", "trigger", "--settle", *buses)
    since = time.time()
    if machine.ask("systemctl", "restart", GAME) is None:
        reason = failed_start(machine, GAME, since)
        raise InstallError(
            f"ekbox is installed, but did not start:\n{reason}\n"
            "If another program holds one of its pins, stop that. Then reboot."
        )
    # A first start waits for the reboot: the owner may be typing on that very screen.
    machine.ask("systemctl", "try-restart", _TV)


def game_property(machine: Machine, name: str) -> str:
    """What systemd says of the game's unit, such as its ActiveState."""
    return (machine.ask("systemctl", "show", "--value", f"--property={name}", GAME) or "").strip()


def failed_start(machine: Machine, unit: str, since: float = 0) -> str:
    """The journal of the unit's last finished attempt. The last few lines might miss the cause."""
    machine.ask("journalctl", "--sync")
    scope = ("--boot", f"--unit={unit}", f"--since=@{int(since)}")
    said = machine.ask("journalctl", *scope, "--lines=1000", "--output=cat") or ""
    pieces = re.split(r"^Starting .*\n", said, flags=re.MULTILINE)
    # The first piece comes before any start, and the last may have only just begun.
    attempt = pieces[-2] if len(pieces) > 2 else pieces[-1]
    return "\n".join(line for line in attempt.splitlines() if not line.startswith(_ROUTINE))


def stop(machine: Machine) -> None:
    _end_trial(machine)
    for unit in (
        "ekbox-report.path",
        "ekbox-report.service",
        "ekbox-card.service",
        "ekbox-backup.service",
        _TV,
        GAME,
        "ekbox-power-off.path",
    ):
        machine.ask("systemctl", "stop", unit)
        machine.ask("systemctl", "reset-failed", unit)


def remove_user(machine: Machine) -> None:
    if machine.user_home() != STATE:
        return  # there is none, or it is somebody's login
    if machine.tree.locate(STATE).exists():
        # The next user to be made would get the same number, and so own the games. After a new
        # install, systemd gives them back to the service's user.
        machine.run("chown", "--recursive", "root:root", STATE)
    machine.run("userdel", "ekbox")


def _end_trial(machine: Machine) -> None:
    unit, state = map(machine.tree.locate, (_TRIAL_UNIT, _TRIAL_STATE))
    if unit.exists():
        machine.ask("systemctl", "stop", _TRIAL)
        machine.ask("systemctl", "reset-failed", _TRIAL)
        unit.unlink()
    if state.exists():
        shutil.rmtree(state)

"""Works out which files an install or an uninstall changes, and changes them."""

from dataclasses import dataclass, replace

from ekbox.config.settings import Settings
from ekbox.sdcard import boot_files
from ekbox.sdcard.start import BOOT, overwrite

from . import FIRMWARE, wifi
from .ledger import LEDGER, Ledger
from .settings_file import SETTINGS
from .tree import Entry, File, Link, Tree

BOOT_CONFIG = f"{BOOT}/config.txt"
CMDLINE = f"{BOOT}/cmdline.txt"
HOME = "/opt/ekbox"
CURRENT = f"{HOME}/current"
STATE = "/var/lib/ekbox"
UNITS = "/etc/systemd/system"
SERVICE = f"{UNITS}/ekbox.service"
_TV_SERVICE = f"{UNITS}/ekbox-tv.service"
_TV_ENABLED = f"{UNITS}/dev-ekbox-screen.device.wants/ekbox-tv.service"

_COPIES = {
    "/etc/sysusers.d/ekbox.conf": "files/sysusers.conf",
    f"{HOME}/chip_label.py": "../ekbox/hardware/chip_label.py",
    "/etc/udev/rules.d/90-ekbox.rules": "files/udev.rules",
    "/etc/modules-load.d/ekbox.conf": "files/modules.conf",
    f"{UNITS}/ekbox-power-off.service": "ekbox-power-off.service",
    f"{UNITS}/ekbox-power-off.path": "ekbox-power-off.path",
    f"{UNITS}/ekbox-backup.service": "ekbox-backup.service",
    f"{UNITS}/ekbox-import.service": "ekbox-import.service",
    f"{UNITS}/ekbox-card.service": "ekbox-card.service",
    f"{UNITS}/ekbox-report.service": "ekbox-report.service",
    f"{UNITS}/ekbox-report.path": "ekbox-report.path",
    SERVICE: "ekbox.service",
    f"{HOME}/console.py": "files/console.py",
    _TV_SERVICE: "ekbox-tv.service",
}
_ENABLED = (
    "ekbox.service",
    "ekbox-import.service",
    "ekbox-card.service",
    "ekbox-report.service",
    "ekbox-report.path",
)
_LINKS = {
    "/usr/local/bin/ekbox": f"{CURRENT}/bin/ekbox",
    **{f"{UNITS}/multi-user.target.wants/{unit}": f"{UNITS}/{unit}" for unit in _ENABLED},
}

# These keep the rest of the system from writing to the card. --shared leaves them all out.
_QUIET_COPIES = {
    "/etc/systemd/journald.conf.d/90-ekbox.conf": "files/journald.conf",
    "/etc/systemd/timesyncd.conf.d/90-ekbox.conf": "files/timesyncd.conf",
    "/etc/rpi/swap.conf.d/90-ekbox.conf": "files/swap.conf",
}
_NO_USER_PROMPT = {f"{UNITS}/userconfig.service.d/90-ekbox.conf": "files/userconfig.conf"}
_QUIET_MASKS = (
    "apt-daily.timer",
    "apt-daily-upgrade.timer",
    "cron.service",
    "dphys-swapfile.service",
    "dpkg-db-backup.timer",
    "e2scrub_all.timer",
    "fake-hwclock-save.timer",
    "fstrim.timer",
    "logrotate.timer",
    "man-db.timer",
    "rsyslog.service",
    "systemd-tmpfiles-clean.timer",
)
CLOUD_INIT_OFF = "/etc/cloud/cloud-init.disabled"


@dataclass(frozen=True)
class Change:
    path: str
    old: Entry
    new: Entry

    def __str__(self) -> str:
        if isinstance(self.new, Link):
            return f"link    {self.path} -> {self.new.target}"
        verb = "remove" if self.new is None else "create" if self.old is None else "change"
        return f"{verb:7} {self.path}"


def to_install(tree: Tree, ledger: Ledger, content: bytes, settings: Settings) -> list[Change]:
    boot = tree.read_file(BOOT_CONFIG) or File(b"")
    wanted: dict[str, Entry] = {
        SETTINGS: replace(tree.read_file(SETTINGS) or File(b""), content=content),
        BOOT_CONFIG: replace(boot, content=boot_files.with_block(boot.content, settings)),
    }
    if not ledger.shared:
        wanted |= _copies(_QUIET_COPIES | _NO_USER_PROMPT)
        wanted |= {f"{UNITS}/{unit}": Link("/dev/null") for unit in _QUIET_MASKS}
        # Until its first run is over, cloud-init has the owner's login and Wi-Fi to set up. This
        # mark is left by one of that run's last steps, and unlike boot-finished it outlives a boot.
        if any(tree.locate("/var/lib/cloud/instances").glob("*/sem/config_scripts_user")):
            wanted[CLOUD_INIT_OFF] = File(b"")
        wanted |= wifi.spares_wanted(tree)
    wanted |= _cmdline(tree, ledger, force_hdmi=settings.tv and not ledger.shared)
    # The links that enable the services come last, when all that they need is there.
    wanted |= _copies(_COPIES) | {path: Link(target) for path, target in _LINKS.items()}
    if not ledger.shared:
        wanted[_TV_ENABLED] = Link(_TV_SERVICE)
    no_longer_wanted = {path: old for path, old in ledger.originals.items() if path not in wanted}
    return _differences(tree, no_longer_wanted | wanted)


def to_uninstall(tree: Tree, ledger: Ledger) -> list[Change]:
    # On a shared Pi, the owner may have enabled the scoreboard by hand.
    wanted = {_TV_ENABLED: None} | ledger.originals
    if not _settings_untouched(tree.read(SETTINGS), ledger):
        wanted.pop(SETTINGS, None)
    if boot := tree.read_file(BOOT_CONFIG):
        content = boot_files.without_block(boot.content)
        if content or BOOT_CONFIG not in wanted:
            wanted[BOOT_CONFIG] = replace(boot, content=content)
    wanted |= _cmdline(tree, ledger, force_hdmi=False)
    # Remove only the spare Wi-Fi profiles that still have an original. Any other may be the only
    # way into the Pi.
    wanted |= dict.fromkeys(wifi.spares_wanted(tree))
    return _differences(tree, wanted)


def install(tree: Tree, ledger: Ledger, changes: list[Change]) -> None:
    """Make the changes. The ledger is written first, so that a run cut short can be undone."""
    for change in changes:
        ledger.note_folders(tree, change.path)
        if change.path == SETTINGS and isinstance(change.new, File):
            if not _settings_untouched(change.old, ledger):
                ledger.originals[SETTINGS] = change.old
            ledger.settings_written = change.new.content.decode("latin-1")
        elif change.path == CMDLINE and isinstance(change.new, File):
            ledger.forced_hdmi = boot_files.FORCE_HDMI in change.new.content
        elif wifi.is_spare(change.path):
            pass  # its password stays out of the ledger, and a later install must not remove it
        elif change.path != BOOT_CONFIG or change.old is None:
            # An existing config.txt needs no copy: taking the block out undoes the edit.
            ledger.originals.setdefault(change.path, change.old)
    ledger.save(tree)
    _write(tree, changes)


def uninstall(tree: Tree, ledger: Ledger, changes: list[Change]) -> None:
    _write(tree, changes)
    tree.write(LEDGER, None)
    for folder in sorted(ledger.folders, reverse=True):
        tree.remove_if_empty(folder)


def _write(tree: Tree, changes: list[Change]) -> None:
    for change in changes:
        if change.path == CMDLINE and isinstance(change.new, File):
            overwrite(tree.locate(CMDLINE), change.new.content)
        else:
            tree.write(change.path, change.new)


def _cmdline(tree: Tree, ledger: Ledger, *, force_hdmi: bool) -> dict[str, Entry]:
    """Add or remove the one kernel option. raspi-config and the owner edit the rest of the line."""
    file = tree.read_file(CMDLINE)
    if file is None:
        return {}
    content = file.content
    if force_hdmi and not boot_files.sets_the_port(content):
        content = boot_files.with_options(content, boot_files.FORCE_HDMI)
    elif not force_hdmi and ledger.forced_hdmi:
        content = boot_files.without_forced_hdmi(content)
    return {CMDLINE: replace(file, content=content)}


def _settings_untouched(entry: Entry, ledger: Ledger) -> bool:
    return isinstance(entry, File) and entry.content.decode("latin-1") == ledger.settings_written


def _copies(sources: dict[str, str]) -> dict[str, Entry]:
    return {path: File((FIRMWARE / source).read_bytes()) for path, source in sources.items()}


def _differences(tree: Tree, wanted: dict[str, Entry]) -> list[Change]:
    changes = (Change(path, tree.read(path), new) for path, new in wanted.items())
    return [change for change in changes if change.old != change.new]

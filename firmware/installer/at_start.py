"""At each start: makes the boot settings follow ekbox.yaml, and asks for a backup."""

from ekbox.sdcard import InstallError, parts
from ekbox.sdcard.start import BOOT, log

from . import plan, settings_file
from .ledger import Ledger
from .machine import Machine
from .tree import File, Tree

# This file marks that the last start ended in a restart, so that the Pi never restarts twice in a
# row. A start that finds nothing to change removes it.
RESTARTED = f"{plan.CURRENT}/restarted"
_RESTART = ("systemctl", "start", "--no-block", "--job-mode=replace-irreversibly", "reboot.target")


def main(machine: Machine) -> None:
    boot = machine.tree.locate(BOOT)
    try:
        if _follow_settings(machine.tree):
            machine.run(*_RESTART)
            return
    except (InstallError, OSError) as error:
        log(boot, f"The boot settings were left as they are. {error}")
    # The plug may have been pulled last time, which leaves no backup.
    machine.run("systemctl", "start", "--no-block", "ekbox-backup.service")


def _follow_settings(tree: Tree) -> bool:
    """Bring config.txt and cmdline.txt up to date, and say whether the Pi must restart."""
    file = tree.read_file(settings_file.SETTINGS)
    ledger = Ledger.load(tree)
    if file is None:
        return False
    settled = settings_file.settle(file.content, parts.Request(), None)
    changes = plan.to_install(tree, ledger, *settled)
    boot_changes = [change for change in changes if change.path in (plan.BOOT_CONFIG, plan.CMDLINE)]
    # An install from the card ends before cloud-init's first run does, and so has to leave it on.
    # It is turned off here, but only once, in case the owner turns it on again.
    due = () if plan.CLOUD_INIT_OFF in ledger.originals else (plan.CLOUD_INIT_OFF,)
    postponed = [change for change in changes if change.path in due]
    if boot_changes or postponed:
        plan.install(tree, ledger, boot_changes + postponed)
    if not boot_changes:
        tree.write(RESTARTED, None)
        return False
    if tree.read(RESTARTED):
        log(tree.locate(BOOT), "The boot settings changed again. Unplug the box, and plug it in.")
        return False
    tree.write(RESTARTED, File(b""))
    return True


if __name__ == "__main__":
    main(Machine())

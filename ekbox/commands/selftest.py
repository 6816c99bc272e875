"""`ekbox selftest`: the box's own self-test, told in the terminal too."""

import logging
from argparse import Namespace
from collections.abc import Callable

from ekbox import __version__
from ekbox.commands import CommandError, run
from ekbox.commands.pi import box_config, real_hardware
from ekbox.config import loading
from ekbox.daemon.assembly import Daemon
from ekbox.hardware.clock import Clock
from ekbox.hardware.mock.clock import VirtualClock
from ekbox.hardware.mock.faults import Fault
from ekbox.hardware.mock.rig import Rig
from ekbox.sim.builder import PretendBuilder
from ekbox.terms import PART_OF, Button
from ekbox.ui.screens.selftest import Check, PatternCheck, Report
from ekbox.ui.state import Screen

GLANCE_SECONDS = 0.1


def selftest(arguments: Namespace) -> int:
    # Faults are not logged as they are found, since the report at the end gives each one.
    logging.getLogger("ekbox.daemon.health").setLevel(logging.ERROR)
    if arguments.fault and not arguments.mock:
        raise CommandError("--fault works only with --mock")
    if not arguments.mock:
        loaded = loading.load(box_config(arguments), None)
        hardware = real_hardware(loaded.settings, None)
        return _walk(run.start(loaded, hardware, None), hardware.clock, lambda screen: None)

    loaded = loading.load(arguments.config, None)
    rig = Rig(loaded.settings, VirtualClock())
    for name in arguments.fault:
        if name not in tuple(Fault):
            raise CommandError(f"There is no fault '{name}'. Use one of: {', '.join(Fault)}")
        rig.set_fault(Fault(name), present=True)
    print("On the mock rig, with a pretend builder at the buttons.")
    return _walk(Daemon(loaded, rig.hardware, None), rig.clock, PretendBuilder(rig).follow)


def _walk(daemon: Daemon, clock: Clock, follow: Callable[[Screen], None]) -> int:
    controller = daemon.controller
    refused = {finding.part for finding in daemon.health.findings if finding.pin is not None}
    if refused >= set(PART_OF.values()):
        raise CommandError(
            "All four buttons' pins are in use, most likely by the box itself. Choose Self-test "
            "on its home screen, or first run: sudo systemctl stop ekbox",
            status=1,
        )
    print(f"This is ekbox {__version__}.")
    controller.open(PatternCheck())
    clock.spawn("daemon", daemon.run)
    told = None
    try:
        while not isinstance(screen := controller.screen, Report):
            if daemon.has_stopped or not isinstance(screen, Check):
                raise CommandError("The self-test was stopped.", status=1)
            if screen != told:
                told = screen
                print(screen.instruction(), flush=True)
                follow(screen)
            clock.sleep(GLANCE_SECONDS)
    finally:
        daemon.stop()
        daemon.join()

    bounces = zip(Button, controller.state.checkup.bounce, strict=True)
    print("\nBounce:", ", ".join(f"{button.name} {s * 1000:.1f} ms" for button, s in bounces))
    findings = screen.findings(controller.state)
    for finding in findings:
        print(
            f"{'Note' if finding.is_optional else 'PROBLEM'}: {finding.problem}. {finding.advice}"
        )
    if any(not finding.is_optional for finding in findings):
        return 1
    print("All good.")
    return 0

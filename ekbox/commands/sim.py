"""`ekbox sim`: the box on a laptop."""

from argparse import Namespace
from dataclasses import replace

from ekbox.commands.run import start
from ekbox.config import loading
from ekbox.config.settings import DisplaySettings
from ekbox.daemon.scoreboard import feed_of
from ekbox.hardware.clock import RealClock
from ekbox.hardware.mock.rig import Rig
from ekbox.hardware.speaker import Mixer, prepare_pygame
from ekbox.sim.terminal import Terminal
from ekbox.store import place


def sim(arguments: Namespace) -> int:
    prepare_pygame()
    # These import pygame, which must not happen before `prepare_pygame` has set it up.
    from ekbox.sim.desktop import has_display
    from ekbox.sim.panes import Show
    from ekbox.sim.window import Window

    folder = arguments.state or place.own_folder()
    loaded = loading.load(arguments.config, folder)
    clock = RealClock()
    has_window = not arguments.terminal and has_display()
    if not has_window:  # a terminal has too few dots for the LCD
        loaded = replace(loaded, settings=replace(loaded.settings, display=DisplaySettings()))
    mixer = Mixer(loaded.settings)
    rig = Rig(loaded.settings, clock, mixer)
    daemon = start(loaded, rig.hardware, folder)
    front = (
        Window(
            rig, daemon, feed_of(daemon), fullscreen=arguments.fullscreen, show=Show(arguments.show)
        )
        if has_window
        else Terminal(rig, daemon)
    )
    clock.spawn("daemon", daemon.run)
    try:
        front.run()
    finally:
        daemon.stop()
        daemon.join()
    return 0

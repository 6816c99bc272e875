"""Builds the box from its tasks, and takes it down again in order."""

import contextlib
from pathlib import Path

from ekbox.config.loading import Startup
from ekbox.config.settings import Settings
from ekbox.daemon.checkup import CheckupTask
from ekbox.daemon.display import DisplayTask
from ekbox.daemon.health import Health, NewsTask
from ekbox.daemon.history import HistoryTask
from ekbox.daemon.inputs import InputTask
from ekbox.daemon.loop import Loop
from ekbox.daemon.sound import SoundTask
from ekbox.daemon.status import StatusTask
from ekbox.daemon.store import StoreJob, StoreTask
from ekbox.daemon.system import PowerTask, ServiceTask
from ekbox.hardware.buttons import Buttons
from ekbox.hardware.errors import PartError
from ekbox.hardware.parts import Hardware
from ekbox.hardware.system import Notifier
from ekbox.store.store import Store
from ekbox.terms import Part
from ekbox.ui.controller import Controller
from ekbox.ui.progress import Snapshot
from ekbox.ui.state import Defaults

STOP_SECONDS = 0.6  # how long the workers get to finish, all together


def defaults_from(settings: Settings) -> Defaults:
    return Defaults(
        settings.turn_seconds, settings.deck_cards, settings.names, settings.sound.volume
    )


class Daemon:
    """The whole box. Further tasks, such as a scoreboard, may join `loop.tasks` before it runs."""

    def __init__(
        self,
        startup: Startup,
        hardware: Hardware,
        store: Store | None,
        notifier: Notifier | None = None,
        status_file: Path | None = None,
    ) -> None:
        settings = startup.settings
        clock = hardware.clock
        self._clock = clock
        self._store = store
        self._ended = clock.wakeup()
        self.has_stopped = False
        self.has_stuck_worker = False
        loop = Loop(clock)
        health = Health(loop.wake)
        self.loop = loop
        self.health = health
        if startup.problem:
            error = PartError(startup.problem, startup.advice)
            health.announce(
                Part.CONFIG, error, startup.problem, is_optional=startup.is_only_a_caution
            )

        buttons = Buttons(settings, hardware.pins, clock, loop.wake)
        self._buttons = buttons
        store_job = StoreJob(store, hardware.disk, clock, health, loop.wake) if store else None
        saved = store_job.load() if store_job else Snapshot()
        controller = Controller(defaults_from(settings), saved, clock.now(), buttons.down_at_start)
        self.controller = controller

        self.input_task = InputTask(buttons, controller, health, loop.wake)
        self.display_task = DisplayTask(controller, settings, hardware, health, loop.wake)
        # Slow work waits for the first frame, so that the host sees a picture as soon as can be.
        is_ready = self.display_task.is_ready
        self.store_task = StoreTask(controller, store_job, clock, is_ready)
        self.history_task = HistoryTask(controller, self.store_task, clock, loop.wake)
        self.sound_task = SoundTask(
            controller, settings, hardware, health, self.display_task, loop.wake
        )
        self._service_task = ServiceTask(controller, notifier or Notifier({}), is_ready)
        checkup_task = CheckupTask(controller, settings, health, hardware.power, self.sound_task)
        self.status_task = StatusTask(status_file, health, self.sound_task, checkup_task, clock)
        loop.tasks += [
            self.input_task,
            self.sound_task,  # straight after the press, so that nothing delays its sound
            NewsTask(controller, health),
            checkup_task,
            self.store_task,
            self.history_task,
            self.display_task,
            self._service_task,
            self.status_task,
            PowerTask(controller, hardware.power, health, self.store_task, loop.stop),
        ]

    def run(self) -> None:
        """Run until `stop`. However that ends, silence the buzzer first and free the store last."""
        with contextlib.ExitStack() as at_exit:
            at_exit.callback(self._end)
            if self._store:
                at_exit.callback(self._store.unlock)
            at_exit.callback(self._buttons.close)
            at_exit.callback(self._stop_workers)
            at_exit.callback(self.sound_task.close)
            self.loop.run()
            self._service_task.say_stopping()
            self.store_task.save()

    def stop(self) -> None:
        self.loop.stop()

    def join(self) -> None:
        """Wait, in another thread, for `run` to end after `stop`."""
        self._ended.wait(self._clock.now() + 2 * STOP_SECONDS)

    def _stop_workers(self) -> None:
        tasks = (
            self.store_task,
            self.display_task,
            self.sound_task,
            self.history_task,
            self.status_task,
        )
        workers = [task.worker for task in tasks if task.worker]
        for worker in workers:
            worker.stop()
        until = self._clock.now() + STOP_SECONDS
        for worker in workers:
            worker.join(until)
            self.has_stuck_worker |= not worker.has_ended

    def _end(self) -> None:
        self.has_stopped = True
        self._ended.send()

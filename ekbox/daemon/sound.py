"""The cues. Their task plays each on the buzzer, and hands it to the speaker's job."""

from collections.abc import Callable, Collection
from enum import Enum, auto
from math import inf
from typing import NamedTuple

from ekbox.config.settings import Settings
from ekbox.daemon.display import DisplayTask
from ekbox.daemon.health import SETTLE_SECONDS, Health
from ekbox.daemon.loop import Worker
from ekbox.hardware.buzzer import Buzzer, load_tunes
from ekbox.hardware.clock import Clock
from ekbox.hardware.errors import PartError
from ekbox.hardware.own_sounds import OwnSoundError
from ekbox.hardware.parts import Hardware
from ekbox.hardware.speaker import SoundCard
from ekbox.terms import SELF_TEST_CUES, Cue, Part
from ekbox.ui.controller import DIM_SECONDS, Controller

FULL_VOLUME = 100
# Each of these cues opens a new part of the game, so it cuts off any long sound of the owner's.
HUSHING = frozenset({Cue.START, Cue.PAUSE, Cue.ALARM, Cue.RECORD, Cue.CHEER, Cue.WINNER})
NO_SOUND = PartError("No sound", "Add a USB speaker or a TV.")
NO_SOUND_WARNING = "No sound: add a speaker or TV"
LOOK_SECONDS = 2.0
TRIES = 3  # a new sound card's device files appear a moment before they may be opened
STALE_SECONDS = 0.25  # a sound that is this late is dropped, or it would pass for another press


class Sound(NamedTuple):
    cue: Cue
    volume: int
    at: float


class Order(Enum):
    """What the speaker can be told. Unlike a sound, an order is never too late."""

    HUSH = auto()
    # Close the stream. While it is open, an amplifier with a loose LRCLK wire can burn its speaker.
    REST = auto()
    WAKE = auto()  # open the stream again, on whichever card is now the best


class SoundTask:
    def __init__(
        self,
        controller: Controller,
        settings: Settings,
        hardware: Hardware,
        health: Health,
        display: DisplayTask,
        wake: Callable[[], None],
    ) -> None:
        self._controller = controller
        self._clock = hardware.clock
        self._health = health
        self._display = display
        self._wants_speaker = settings.sound.speaker
        self.has_buzzer = settings.pins.has_buzzer
        self._tunes = load_tunes()
        self._buzzer = Buzzer(settings, hardware.pins)
        self._speaker = SpeakerJob(hardware.sound_card, self._tunes, hardware.clock, health, wake)
        self._alarm_ends = -inf
        self._started_at = controller.last_press
        self._has_chimed = False
        self._has_sounded_fault = False
        self._was_quiet = False
        self._was_testing = False
        self._was_resting = False
        self._was_near_turn = False
        self.worker: Worker[Sound | Order] | None = None
        self.on_cue: Callable[[Cue], None] = lambda cue: None

    @property
    def has_speaker(self) -> bool:
        return bool(self._speaker.has_card)

    @property
    def is_looking_for_speaker(self) -> bool:
        """Whether the first search for a sound card is still to finish."""
        return self._wants_speaker and self._speaker.has_card is None

    def step(self, now: float) -> float:
        # Loading the speaker any sooner would hold up the first frame.
        if self._wants_speaker and not self.worker and self._display.is_ready(now):
            self.worker = Worker("speaker", self._speaker, self._clock, backlog=32)
        self._buzzer.advance(now)
        self._rest_or_wake()
        self._hush_for_quiet_or_self_test()
        for cue in self._controller.take_cues():
            self._sound(cue, now)
        announces_at = inf
        if self._display.is_ready(now) and not self.is_looking_for_speaker:
            announces_at = self._announce_start(now)
            self._warn_of_silence()
        rests_at = self._buzzer_rests_at()
        self._buzzer.keep_awake(now < rests_at, now)
        if error := self._buzzer.error:
            self._health.report(Part.BUZZER, error, warning=error.problem)
        return min(self._buzzer.due, announces_at, rests_at if now < rests_at else inf)

    def close(self) -> None:
        self._buzzer.close()

    def _tell_speaker(self, item: Sound | Order) -> None:
        if self.worker:
            self.worker.submit(item)

    def _rest_or_wake(self) -> None:
        # Opening the stream takes a moment, so it stays open while one press could start a turn.
        # A dark panel is no such case, because the press that wakes it does nothing else.
        controller = self._controller
        is_near_turn = controller.screen.expects_scoring
        is_resting = controller.is_dark or (controller.is_dimmed and not is_near_turn)
        if (is_resting, is_near_turn) != (self._was_resting, self._was_near_turn):
            self._tell_speaker(Order.REST if is_resting else Order.WAKE)
        self._was_resting = is_resting
        self._was_near_turn = is_near_turn

    def _hush_for_quiet_or_self_test(self) -> None:
        """Stop any long sound when quiet mode or the self-test begins or ends."""
        is_quiet = self._controller.state.preferences.quiet
        is_testing = self._controller.screen.is_self_test
        if (is_quiet, is_testing) != (self._was_quiet, self._was_testing):
            self._tell_speaker(Order.HUSH)
        self._was_quiet = is_quiet
        self._was_testing = is_testing

    def _announce_start(self, now: float) -> float:
        """Chime once the screen and buttons work, or sound the fault if they have had their time.

        Returns when to look again. The chime is left out in quiet mode, and for a host who has
        already pressed a button. The fault is not, since it may be the only sign that they get.
        """
        if self._has_chimed or not (self.has_buzzer or self.has_speaker):
            return inf
        if self._display.job.has_tried and not self._health.vital_findings:
            self._has_chimed = True
            if self._controller.last_press == self._started_at and not self._was_quiet:
                self._play_unprompted(Cue.CHIME, now)
        elif now < self._started_at + SETTLE_SECONDS:
            return self._started_at + SETTLE_SECONDS
        elif not self._has_sounded_fault:
            self._has_sounded_fault = True
            # In a turn or the self-test, it would be taken for one of their own sounds.
            if not (self._controller.screen.runs_clock or self._was_testing):
                self._play_unprompted(Cue.FAULT, now)
        return inf

    def _play_unprompted(self, cue: Cue, now: float) -> None:
        self._buzzer.play(self._tunes[cue], self._controller.volume, now)
        self._tell_speaker(Sound(cue, self._controller.volume, now))

    def _warn_of_silence(self) -> None:
        """Tell the host of a box that can make no sound, but only until the game has begun."""
        if self.has_buzzer or self.has_speaker:
            self._health.clear(Part.SOUND)
            return
        state = self._controller.state
        has_begun = state.in_game and (state.game.has_begun or state.live_turn)
        is_needless = has_begun or self._was_quiet or self._was_testing
        self._health.report(Part.SOUND, NO_SOUND, warning="" if is_needless else NO_SOUND_WARNING)

    def _buzzer_rests_at(self) -> float:
        """When the buzzer's thread may sleep. Keeping it awake costs CPU, so it is for turns."""
        screen = self._controller.screen
        if screen.runs_clock:
            return inf
        return self._controller.last_press + DIM_SECONDS if screen.expects_scoring else -inf

    def _sound(self, cue: Cue, now: float) -> None:
        # Nothing cuts the alarm short, except the self-test as it moves from buzzer to speaker.
        if cue is not Cue.TEST_SPEAKER and now < self._alarm_ends:
            return
        # The self-test gives each part the alarm at its loudest, which shows up a weak supply.
        tune = self._tunes[Cue.ALARM if cue in SELF_TEST_CUES else cue]
        is_loudest = cue in SELF_TEST_CUES or (cue is Cue.ALARM and not self.has_buzzer)
        volume = FULL_VOLUME if is_loudest else self._controller.volume
        if tune.cue is Cue.ALARM:
            self._alarm_ends = now + tune.seconds
        if cue is not Cue.TEST_SPEAKER:
            self._buzzer.play(tune, volume, now)
        if cue is not Cue.TEST_BUZZER:
            if tune.cue in HUSHING:
                self._tell_speaker(Order.HUSH)
            self._tell_speaker(Sound(tune.cue, volume, now))
        self.on_cue(cue)


class SpeakerJob:
    """Plays cues while there is a sound card, and looks for one while there is not."""

    def __init__(
        self,
        card: SoundCard,
        cues: Collection[Cue],
        clock: Clock,
        health: Health,
        on_change: Callable[[], None],
    ) -> None:
        self._card = card
        self._cues = cues
        self._clock = clock
        self._health = health
        self._on_change = on_change
        self._fingerprint = card.fingerprint()
        self._tries_left = TRIES
        self._own_problems: list[PartError] = []
        self._is_open = False
        self._is_resting = False
        self._woke_at = -inf
        self.has_card: bool | None = None  # None until it has looked for one

    def work(self, items: list[Sound | Order]) -> float:
        was_resting = self._is_resting
        for item in items:
            if item in (Order.REST, Order.WAKE):
                self._is_resting = item is Order.REST
        if self._is_resting:
            self.release()
            return inf
        try:
            self._open_the_best_card()
            # The press that ended the rest has waited for the card to open, and is still wanted.
            if was_resting:
                self._woke_at = self._clock.now()
            for item in items if self._is_open else ():
                if item is Order.HUSH:
                    self._card.hush()
                elif isinstance(item, Sound) and not self._is_stale(item):
                    self._play(item)
        except PartError as error:
            self.release()
            self._health.report(Part.SPEAKER, error, is_optional=True)
        if self.has_card != self._is_open:
            self.has_card = self._is_open
            self._on_change()
        return inf if self._is_open else self._clock.now() + LOOK_SECONDS

    def finish(self) -> None:
        """Releasing the card silences it."""

    def release(self) -> None:
        if self._is_open:
            self._is_open = False
            self._card.close()

    def _open_the_best_card(self) -> None:
        if (fingerprint := self._card.fingerprint()) != self._fingerprint:
            self._fingerprint = fingerprint
            self._tries_left = TRIES
            self.release()
        if self._is_open or not self._tries_left:
            return
        self._tries_left -= 1
        self._own_problems = self._card.open(self._cues)
        self._is_open = True
        self._tries_left = TRIES
        self._report(Part.OWN_SOUNDS, self._own_problems)
        self._report(Part.SPEAKER, [self._card.missed] if self._card.missed else [])

    def _is_stale(self, sound: Sound) -> bool:
        return self._clock.now() - max(sound.at, self._woke_at) >= STALE_SECONDS

    def _play(self, sound: Sound) -> None:
        try:
            self._card.play(sound.cue, sound.volume)
        except OwnSoundError as error:
            self._own_problems.append(error)
            self._report(Part.OWN_SOUNDS, self._own_problems)

    def _report(self, part: Part, problems: list[PartError]) -> None:
        if problems:
            self._health.report(part, *problems, is_optional=True)
        else:
            self._health.clear(part)

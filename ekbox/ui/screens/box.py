"""The box's own items, on `home` and under More: rules, sound and power."""

from msgspec.structs import replace

from ekbox.game.history import Unsaved
from ekbox.game.table import Mode
from ekbox.terms import Button, Cue
from ekbox.ui.buttons import Press
from ekbox.ui.screens.base import STEP, Item, ListScreen, Nested, NumberScreen, opens
from ekbox.ui.state import Screen, State
from ekbox.ui.views import DOWN, UP, Message, Phase, View, hints, place_in
from ekbox.wording import plural

INDIVIDUAL = {Mode.INDIVIDUAL}
TEAMS = {Mode.TEAM}
CASUAL = {Mode.CASUAL}
SCORED = INDIVIDUAL | TEAMS
ANY = set(Mode)
POINTS = "In full: +1. Passed: -1.\nCut off by the alarm: 0.\nMisread: -1 to the"
# The pages of the rules: the modes in which each is true, its title and its text.
REMINDERS = (
    (INDIVIDUAL, "Points", f"{POINTS} reader."),
    (TEAMS, "Team points", f"{POINTS} team."),
    (CASUAL, "Casual", "No clock, no scores.\nOne card each, and play\nmoves to the right."),
    (CASUAL, "Reading", "The box says who reads.\nA misread card is\nread again."),
    (ANY, "Special cards", "SAY a phrase, DO a move,\nBREAK into a dance step."),
    (INDIVIDUAL, "Roles", "The box says who answers\nand who reads. Play\nmoves to the right."),
    (TEAMS, "Teams", "A teammate reads.\nThe next team checks.\nCheer, but do not help."),
    (ANY, "Answers", "Give the full count, with\nno item twice. You may\ncorrect yourself."),
    (ANY, "Everyday words", "Use a South Asian\nlanguage, or the one\nthat the card names."),
    (ANY, "English", "Fine for South Asian\nthings. Proper names\nstay as they are."),
    (
        SCORED,
        "Disputes",
        "Tap NEXT and play on.\nSettle it after the alarm.\nIf rejected, it is 0.",
    ),
    (
        SCORED,
        "Winning",
        "Most points, equal turns.\nTied first: one extra turn.\nTied again: all win.",
    ),
)
# After this many seconds the Pi has evidently not shut down. Writing a backup first takes longer.
SHUTDOWN_PATIENCE = 30.0
BACKUP_PATIENCE = 180.0


class RulesPages(Nested, frozen=True):
    name = "rules"
    phase = Phase.HOW_TO_PLAY
    page: int = 0

    def on_press(self, state: State, press: Press) -> State:
        if press.button is Button.MISREAD:
            return self.back(state)
        page = (self.page + STEP.get(press.button, 1)) % len(self._pages(state))
        return state.go(replace(self, page=page))

    def view(self, state: State, now: float) -> View:
        pages = self._pages(state)
        title, text = pages[self.page]
        corner = place_in(self.page, len(pages))
        body = Message(title, lines=tuple(text.splitlines()), corner=corner)
        return View(body, hints(DOWN, UP, "Back", "Next"))

    def _pages(self, state: State) -> list[tuple[str, str]]:
        mode = self.mode_shown(state)
        return [(title, text) for modes, title, text in REMINDERS if not mode or mode in modes]


class SoundMenu(ListScreen, frozen=True):
    name = "sound"
    phase = None
    title = "Sound"

    def items(self, state: State) -> list[Item]:
        level = max(1, round(state.volume / 10))
        quiet = "on" if state.preferences.quiet else "off"
        return [opens("Volume", Volume(self, level)), Item(f"Quiet mode: {quiet}", _toggle_quiet)]


def _toggle_quiet(state: State) -> State:
    preferences = replace(state.preferences, quiet=not state.preferences.quiet)
    return replace(state, preferences=preferences).sound(Cue.CORRECT)


class Volume(NumberScreen, frozen=True):
    """Sets the volume. Each step is heard at once, and going back restores the old one."""

    name = "volume"
    phase = None

    def allowed(self) -> range:
        return range(1, 11)

    def question(self) -> tuple[str, str]:
        return "Volume", "of 10"

    def on_press(self, state: State, press: Press) -> State:
        state = super().on_press(state, press)
        return state.sound(Cue.CORRECT) if press.button in STEP else state

    def volume(self, state: State) -> int:
        return self.value * 10

    def choose(self, state: State) -> State:
        preferences = replace(state.preferences, volume=self.volume(state))
        return self.back(replace(state, preferences=preferences))


class Off(Nested, frozen=True):
    """Says goodbye while the Pi shuts down. If it is still on after a while, play resumes."""

    name = "off"
    phase = None
    powers_off = True

    def due(self, state: State) -> float:
        return state.arrived + (BACKUP_PATIENCE if state.leaves_backup else SHUTDOWN_PATIENCE)

    def on_due(self, state: State, now: float) -> State:
        return state.go(self.parent)

    def view(self, state: State, now: float) -> View:
        if state.unsaved:
            return View(Message("Powering off", "Goodbye"))
        if state.leaves_backup:
            lines = ("Saving a backup on the card.", "Unplug once this is dark.")
            return View(Message("Powering off", "Goodbye", small_print=lines))
        return View(Message("Powering off", "Goodbye", ("Plug in again to go on",)))


class PowerOffQuestion(ListScreen, frozen=True):
    """Asks before powering off. While the box is not saving, it says what would be lost."""

    name = "confirm"
    phase = None
    title = "Power off?"

    def items(self, state: State) -> list[Item]:
        return [Item("No", self.back), Item("Yes", self._power_off)]

    def note(self, state: State) -> str:
        return _losses(state)[0] if state.unsaved else "Plug in again to go on"

    def view(self, state: State, now: float) -> View:
        # Saving may stop or resume while the question is open, so the screen keeps no words.
        small_print = _losses(state)[1:] if state.unsaved else ()
        return ListScreen.view(replace(self, small_print=small_print), state, now)

    def _power_off(self, state: State) -> State:
        if state.winners and not state.fix:  # the evening is over, so the next begins on `home`
            return state.starting(None, "power off").go(Off())
        return state.go(Off(self.parent))


def _losses(state: State) -> tuple[str, str]:
    """Says what a power-off would lose, in a line and its small print."""
    unsaved = state.unsaved or Unsaved()
    corrections = plural(unsaved.corrections, "correction")
    if unsaved.games:
        is_this_game = state.in_game and unsaved.games == 1
        games = "This game" if is_this_game else plural(unsaved.games, "game")
        more = f"and {corrections}" if unsaved.corrections else "from where saving stopped"
        return f"{games} will be lost", more
    if unsaved.corrections:
        return f"{corrections} will be lost", "The games are safe"
    return "No game will be lost", "New names or settings may be"


def power_off_item(parent: Screen) -> Item:
    return opens("Power off", PowerOffQuestion(parent))

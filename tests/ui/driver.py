"""Works the controller's buttons with no daemon round it, and builds the games to start from."""

from msgspec.structs import replace

from ekbox.game.game import Game, Stage
from ekbox.game.history import OpenGame, PastGame, history_of
from ekbox.game.table import Mode, Table
from ekbox.game.turn import LiveTurn
from ekbox.terms import Button
from ekbox.ui.controller import Controller
from ekbox.ui.progress import Snapshot
from ekbox.ui.state import Defaults
from tests.game.games import result_of

PEOPLE = ("Asha", "Bilal", "Chitra", "Dev", "Esha", "Farid", "Gita", "Hari")
CROWD = tuple(f"Cousin number {letter}" for letter in "ABCDEFGHIJKLMNOPQ")  # one fills a line


def named(table, names):
    return replace(table, names=tuple(zip(table.people, names, strict=False)))


def players(count=3, names=PEOPLE, mode=Mode.INDIVIDUAL, **fields):
    return Game(mode, named(Table.of_players(count), names), **fields)


def casual(count=3, **fields):
    return players(count, mode=Mode.CASUAL, **fields)


def teams(*sizes, rounds=3, names=PEOPLE, **fields):
    return Game(Mode.TEAM, named(Table.of_teams(sizes), names), **fields).with_rounds(rounds)


def played(game, *points):
    """Records a turn with each of these scores, and starts new rounds where it must."""
    for correct in points:
        game = game.with_next_round() if game.stage is Stage.ROUND_OVER else game
        game = game.recorded(replace(game.next_turn(), correct=correct))
    return game


def finished(*points, names=PEOPLE, **fields):
    """A game of one round, with a player for each score."""
    return played(players(len(points), names, last_round=1, **fields), *points)


def without(game, *people, sits_out=True):
    for person in people:
        game = game.with_table(game.table.without(person, sits_out=sits_out))
    return game


def history(*latest_first, **options):
    numbered = list(zip(range(len(latest_first), 0, -1), latest_first, strict=True))
    season = options.get("season", 1)
    return history_of(
        (PastGame(number, result_of(game), season) for number, game in numbered if game.winners),
        ((number, [name for _, name in game.table.names]) for number, game in numbered),
        whole_game=lambda number: OpenGame(dict(numbered)[number]),
        **options,
    )


def in_turn(game=None, *, remaining=0, open_cards=0, **counts):
    """A box whose turn is paused, or with no time remaining, past its alarm."""
    game = game or players()
    live_turn = LiveTurn.begin(game.next_turn(), 60).counted(**counts)
    return Driver(game, live_turn=replace(live_turn, remaining=remaining, open_cards=open_cards))


class Driver:
    """A box that has just started with this game. Its actions return it, so that they chain."""

    def __init__(self, game=None, *, past=None, config=None, **saved):
        settings = {"turn_seconds": 60, "deck_cards": 100, "names": (), "volume": 80}
        defaults = Defaults(**{**settings, **(config or {})})
        self.now = 1000.0
        self.controller = Controller(defaults, Snapshot(current_game=game, **saved), self.now)
        self.controller.set_history(past)

    @property
    def state(self):
        return self.controller.state

    @property
    def game(self):
        return self.state.game

    @property
    def screen(self):
        return self.controller.screen

    @property
    def name(self):
        return self.screen.name

    @property
    def selected(self):
        return self.screen.selected(self.state)

    @property
    def view(self):
        return self.controller.view()

    @property
    def body(self):
        return self.view.body

    @property
    def hints(self):
        return tuple(hint.tap for hint in self.view.hints)

    @property
    def cues(self):
        """What has sounded since the last press began, or since this was last asked."""
        return self.controller.take_cues()

    @property
    def redraws_at(self):
        """When the screen next changes by itself, in seconds since it appeared."""
        return round(self.screen.next_redraw(self.state, self.now) - self.state.arrived, 6)

    def wait(self, seconds):
        self.now += seconds
        self.controller.advance(self.now)
        return self

    def at(self, seconds):
        """Waits until the screen has been there for this long."""
        return self.wait(self.state.arrived + seconds - self.now)

    def tap(self, *buttons, after=2.0, down_for=0.03125):
        for button in map(Button, buttons):
            self.wait(after).controller.take_cues()
            self.controller.edge(button, True, self.now)
            self.wait(down_for).controller.edge(button, False, self.now)
            self.wait(0.03125)
        return self

    def hold(self, *buttons, after=2.0):
        return self.tap(*buttons, after=after, down_for=0.875)

    def select(self, label):
        if self.name == "winner" and self.state.is_drum_roll:
            self.wait(self.state.reveal_at - self.now)
        for _ in range(40):
            if self.selected == label:
                return self
            self.tap("correct")
        raise AssertionError(f"{self.name} does not offer {label!r}")

    def choose(self, *labels):
        for label in labels:
            self.select(label).tap("next")
        return self

    def more(self, *labels):
        self.tap("misread") if self.screen.taps_for_more else self.hold("next")
        assert self.name == "more"
        return self.choose(*labels)

    def undo(self):
        return self.hold("misread")

    def type(self, text):
        self.controller.type(text)
        return self

    def after_power_cut(self):
        saved = self.controller.snapshot()
        self.controller = Controller(self.state.defaults, saved, self.now)
        return self

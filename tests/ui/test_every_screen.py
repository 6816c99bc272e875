"""What the host's guide says of each screen: More, Undo, slips, dimming and sleep."""

import ast
import re
import textwrap
from pathlib import Path

import pytest

from ekbox.ui import screens
from ekbox.ui.screens import box as box_screens
from ekbox.ui.screens.base import ListScreen
from ekbox.ui.state import Screen
from ekbox.ui.views import Number
from tests.ui.driver import Driver, casual, finished, history, in_turn, played, players, teams


def home():
    return Driver(past=history(finished(2, 1)))


def in_players():
    return Driver(players()).more("Players")


ROUTES = {
    "home": home,
    "rules": lambda: home().choose("Rules"),
    "sound": lambda: home().choose("Sound"),
    "volume": lambda: home().choose("Sound", "Volume"),
    "off": lambda: home().choose("Power off", "Yes"),
    "selftest": lambda: home().choose("Self-test"),
    "who": lambda: home().choose("Individual"),
    "players": lambda: home().choose("Individual", "No names"),
    "who_is_playing": lambda: home().choose("Individual", "Choose names"),
    "champions": lambda: home().more("Champions"),
    "past_games": lambda: home().more("Past games"),
    "people": lambda: home().more("People"),
    "person": lambda: home().more("People", "Asha"),
    "ready": lambda: Driver(players()),
    "casual": lambda: Driver(casual()),
    "draw": lambda: Driver(players()).more("Players", "Who starts", "Draw lots"),
    "scores": lambda: Driver(players()).tap("pass"),
    "more": lambda: Driver(teams(2, 2)).more(),
    "this_game": lambda: Driver(players()).more("This game"),
    "players_menu": in_players,
    "player": lambda: in_players().choose("Asha"),
    "pick_name": lambda: in_players().choose("Asha", "Rename"),
    "spell": lambda: in_players().type("z"),
    "same_person": lambda: in_players().select("Asha").type("zoe\n"),
    "running": lambda: Driver(players()).tap("next"),
    "paused": lambda: in_turn(remaining=30),
    "fix_counts": lambda: in_turn(remaining=30).more("Fix counts"),
    "countdown": lambda: in_turn(remaining=30).tap("next"),
    "time_up": lambda: Driver(players()).tap("next").at(60),
    "review": in_turn,
    "round_end": lambda: Driver(played(players(), 3, 2, 1)),
    "deck_spent": lambda: Driver(played(players(other_prompts=200), 3, 2, 1)),
    "tiebreak": lambda: Driver(finished(2, 2)),
    "winner": lambda: Driver(finished(2, 1)),
}
ENDINGS = {"round_end", "deck_spent", "tiebreak", "winner"}
TIMED = {"running", "countdown", "time_up", "selftest"}


@pytest.fixture(scope="module")
def boxes():
    made = {name: route() for name, route in ROUTES.items()}
    assert [box.name for box in made.values()] == list(ROUTES)
    return made


def screens_with(flag, boxes):
    return {name for name, box in boxes.items() if getattr(box.screen, flag)}


def test_holding_next_opens_more_between_turns_and_while_paused():
    opened = {
        name for name, route in ROUTES.items() if route().hold("next", after=0).name == "more"
    }
    in_a_turn = {"paused", "review", "fix_counts"}
    assert opened == {"ready", "scores", "casual"} | in_a_turn | ENDINGS


def test_more_is_a_tap_away_wherever_misread_is_free(boxes):
    offered = {name for name, box in boxes.items() if box.hints[2] == "More"}
    assert offered == {"home", "ready", "paused"} | ENDINGS


def test_undo_is_on_home_and_every_screen_of_a_game_but_its_menus(boxes):
    in_a_turn = {"running", "paused", "countdown", "time_up", "review", "fix_counts"}
    between_turns = {"ready", "scores", "draw", "casual"}
    assert screens_with("has_undo", boxes) == {"home"} | in_a_turn | between_turns | ENDINGS


def test_a_hasty_next_is_a_slip_wherever_it_would_move_the_game_on(boxes):
    guarded = {"ready", "review", "fix_counts"} | ENDINGS
    assert screens_with("guards_next", boxes) == guarded


def test_a_timed_screen_never_dims_and_a_waiting_turn_never_sleeps(boxes):
    assert set(boxes) - screens_with("may_dim", boxes) == TIMED
    assert set(boxes) - screens_with("may_sleep", boxes) == TIMED | {"paused", "casual"}


@pytest.mark.parametrize(
    ("need", "names"),
    [
        ("runs_clock", {"running"}),
        ("expects_scoring", {"ready", "running", "paused", "countdown", "casual"}),
        ("takes_text", {"spell"}),
        ("starts_text", {"who", "who_is_playing", "players_menu", "pick_name", "same_person"}),
        (
            "is_using_history",
            {"champions", "past_games", "people", "person"}
            | {"players_menu", "player", "pick_name", "spell", "same_person"},
        ),
    ],
)
def test_the_daemon_is_told_what_each_screen_needs(boxes, need, names):
    assert screens_with(need, boxes) == names


def test_time_left_is_known_only_during_a_turn(boxes):
    left = {name: box.screen.remaining(box.state, box.now) for name, box in boxes.items()}
    assert {name: round(time) for name, time in left.items() if time is not None} == {
        "running": 60,
        "paused": 30,
        "fix_counts": 30,
        "countdown": 30,
        "time_up": 0,
    }


def test_the_room_is_taught_the_mode_in_play_or_the_one_being_set_up(boxes):
    taught = {name: box.screen.mode_shown(box.state) for name, box in boxes.items()}
    assert (taught["rules"], taught["who"], taught["more"]) == (None, "individual", "team")


def test_a_method_with_no_body_is_abstract_so_that_a_new_screen_cannot_forget_it():
    files = Path(screens.__file__).parent.glob("*.py")
    nodes = (node for file in files for node in ast.parse(file.read_text("utf-8")).body)
    is_abstract = {
        f"{kind.name}.{method.name}": "abstractmethod" in map(ast.unparse, method.decorator_list)
        for kind in nodes
        if isinstance(kind, ast.ClassDef) and "Protocol" not in map(ast.unparse, kind.bases)
        for method in kind.body
        if isinstance(method, ast.FunctionDef)
        and isinstance(getattr(method.body[-1], "value", None), ast.Constant)
        and isinstance(method.body[-1], ast.Expr)
    }
    assert is_abstract and [name for name in is_abstract if not is_abstract[name]] == []


def example_in(base, name):
    """The class that a docstring gives as its example."""
    code = re.search(rf"( +)class {name}\(.*\n(?:\1 .*\n|\n)+", base.__doc__)[0]
    names = {**vars(box_screens), "Number": Number}
    exec(textwrap.dedent(code), names)
    return names[name]


def test_the_example_of_a_screen_works():
    box = Driver(players())
    box.controller.open(example_in(Screen, "Tally")())
    assert box.tap("correct", "correct").body == Number("Tally", 2, "taps")
    assert box.tap("next").name == "ready"


def test_the_example_of_a_list_works_and_has_undo():
    box = Driver(players(other_prompts=40))
    box.controller.open(example_in(ListScreen, "Extras")())
    assert box.choose("Shuffle").game.prompts_used == 0
    assert box.undo().game.prompts_used == 40

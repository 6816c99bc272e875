"""Every phase of the scoreboard at several tables, reached by playing the box."""

from functools import cache
from random import Random

import pytest
from msgspec.structs import replace

from ekbox.game.chase import Milestone
from ekbox.game.game import Game
from ekbox.game.table import Mode, Table
from ekbox.scoreboard.derive import final_scoreboard, scoreboard_of
from ekbox.scoreboard.scene import scene
from ekbox.scoreboard.value import (
    NO_BOX,
    ChampionRow,
    ChampionsPage,
    Fault,
    LastGame,
    Lesson,
    Lots,
    Scoreboard,
    Team,
    Who,
)
from ekbox.terms import Button
from ekbox.ui.views import Phase
from tests.host import Host

LONG_NAMES = (
    "Mohammed Abdul Rahman",
    "Mohammed Abdul Rahim",
    "प्रियदर्शिनी चट्टोपाध्याय",
    "শ্রীময়ী বন্দ্যোপাধ্যায়",
    "ਗੁਰਪ੍ਰੀਤ ਕੌਰ ਢਿੱਲੋਂ",
    "કૃષ્ણા ત્રિવેદી",
    "ஸ்ரீநிதி வெங்கடராமன்",
    "లక్ష్మి సుబ్రహ్మణ్యం",
    "محمد عبد الرحمٰن صدیقی",
    "عائشہ خان",
    "Ṛṣī Émile Łukasz-Nguyễn",
    "W" * 60,
    "Venkatanarasimharajuvaripeta",
    "Анастасия Кузнецова",
    "Zoë",
)
SHORT_NAMES = ("Asha", "Imran", "Meera", "Zoë", "Kabir", "दादी", "Tom", "Noor")
FAULTS = (
    Fault(
        "screen",
        "No OLED at 0x3C",
        "Check the 3V3, GND, SDA and SCL wires, and that the board is set for I2C. If they are "
        "right, the four-pin 2.42-inch board may need its diode D2 bridged.",
    ),
    *(
        Fault(f"{button.name} button", f"GPIO {pin} in use", f"Free GPIO {pin} in config.txt. " * 5)
        for pin, button in enumerate(Button, 22)
    ),
)


def slow(*values):
    """A case of a parametrized test that is left to `make check`."""
    return pytest.param(*values, marks=pytest.mark.slow)


def named(table, names):
    for label, name in zip(table.people, names, strict=False):
        table = table.renamed(label, name)
    return table


TABLES = {
    "two": named(Table.of_players(2), SHORT_NAMES),
    "five": named(Table.of_players(5), LONG_NAMES),
    "eight": named(Table.of_players(8), SHORT_NAMES),
    "unnamed": Table.of_players(15),
    "fifteen": named(Table.of_players(15), LONG_NAMES),
    "teams": named(Table.of_teams((5, 5, 5)), LONG_NAMES).renamed("B", "The Chai Wallahs of Leeds"),
    "lopsided": named(Table.of_teams((13, 2)), SHORT_NAMES),
}


# The other tables add little that these do not have, and each takes long to play through.
QUICK_TABLES = ("two", "eight", "fifteen", "teams")
EVERY_TABLE = [name if name in QUICK_TABLES else slow(name) for name in TABLES]


def played(table, turns, rounds=None):
    chance = Random(turns)
    game = Game(Mode.TEAM if table.teams else Mode.INDIVIDUAL, table, last_round=rounds)
    for _ in range(turns):
        if not game.yet_to_play:
            game = game.with_next_round()
        counts = chance.randint(2, 14), chance.randint(0, 4), int(chance.random() < 0.2)
        turn = replace(game.next_turn(), correct=counts[0], passed=counts[1], misread=counts[2])
        game = game.recorded(turn)
    return game


def levelled(game, count):
    """The game with its first `count` sides brought level with the leader."""
    totals = game.standings.totals
    for side in list(totals)[:count]:
        position = next(n for n, turn in enumerate(game.turns) if turn.side == side)
        turn = game.turns[position]
        behind = max(totals.values()) + 1 - totals[side]
        game = game.with_turn_fixed(position, replace(turn, correct=turn.correct + behind))
    return game


def seat(host, game):
    controller = host.daemon.controller
    controller.state = controller.state.starting(game).go(controller.screen)
    controller.open(None)
    host.daemon.loop.wake()
    host.wait(1)


def board_of(host):
    return scoreboard_of(
        host.daemon.controller, host.clock.now(), host.daemon.health.vital_findings
    )


def lay_out(host):
    """Builds and lays out the scoreboard without painting it. Any error is raised."""
    return scene(board_of(host), (1024, 768))


@cache
def boards(name):
    table = TABLES[name]
    found = {}
    sides = len(table.sides)
    with Host() as host:

        def keep(phase):
            found[phase] = board_of(host)

        keep("home")
        found["no_box"] = NO_BOX
        seat(host, played(table, 0))
        keep("first")
        for mode in Mode if name == "two" else ():
            found[f"lesson_{mode}"] = Scoreboard(Phase.HOW_TO_PLAY, lesson=Lesson(mode, 60))
        ticked = tuple(Who(str(n), table.name(each)) for n, each in enumerate(table.people, 1))
        found["ticked"] = Scoreboard(Phase.HOW_TO_PLAY, ticked=ticked)
        found["one_ticked"] = replace(found["ticked"], ticked=ticked[:1])
        found["drawing"] = replace(
            found["first"], phase=Phase.LOTS, lineup=None, lots=Lots(0.4, None)
        )
        found["drawn"] = replace(found["drawing"], lots=Lots(1, found["first"].sides[1].who))
        game = played(table, 2 * sides + sides // 2, rounds=4)
        if table.may_leave:
            game = game.with_table(table.without(table.may_leave[-1]))
        seat(host, game)
        keep("ready")
        host.tap("next")
        host.tap("correct", 12)
        host.tap("pass", 2)
        host.tap("misread")
        keep("running")
        host.hold("next")
        keep("paused")
        host.tap("next")
        keep("countdown")
        host.run_down_to(4)
        host.tap("next")
        keep("urgent")
        host.wait(host["remaining"] + 0.5)
        keep("time")
        host.tap("correct")
        keep("photo")
        host.wait(3)
        keep("open_card")
        host.tap("correct")
        host.tap("pass")
        keep("review")
        both = replace(found["running"].play, milestones=(Milestone.PERSONAL_BEST, Milestone.LEAD))
        found["milestones"] = replace(found["running"], play=both)
        seat(host, played(table, 3 * sides))
        keep("round_end")
        seat(host, played(table, 30 * sides))
        keep("long")
        seat(host, levelled(played(table, 3 * sides, rounds=3), 2))
        keep("tiebreak")
        host.tap("next")
        host.turn(3)
        keep("extra")
        host.to_review(5, 0, 1)
        keep("extra_review")
        host.tap("next")
        keep("tie_won")
        seat(host, levelled(played(table, sides, rounds=1), sides))
        keep("all_tied")
        game = host.daemon.controller.state.game
        found["shared"] = final_scoreboard(replace(game, sharing=table.sides), "")
        seat(host, levelled(played(table, 4 * sides, rounds=4), 1))
        keep("winner")
        found["unfinished"] = final_scoreboard(played(table, sides + 1), "Game 12 · 25 Dec 2026")
        found["unplayed"] = final_scoreboard(played(table, 0), "Game 12 · 25 Dec 2026")
        names = [Who("", table.name(person)) for person in table.people]
        history = {
            "champions": tuple(
                ChampionRow(who, 120 // n, 130) for n, who in enumerate(names[:10], 1)
            ),
            "last_game": LastGame(tuple(names[: 1 + len(names) // 4]), 31),
        }
        found["champions"] = replace(found["home"], **history)
        rows = tuple(ChampionRow(who, 120 // n, 130, 17 - 2 * n) for n, who in enumerate(names, 1))
        page = ChampionsPage(12, rows, first=106, total=140)
        found["all_champions"] = replace(found["home"], champions_page=page)
        for won in ("winner", "tie_won", "shared"):
            found[f"past_{won}"] = replace(
                found[won],
                is_past_game=True,
                is_drum_roll=False,
                title="Game 12 · 25 Dec 2026",
                awards=(),
            )
        if table.teams:
            teams = [Team(side.who, side.members) for side in found["first"].sides]
            teams[0] = replace(teams[0], selected=teams[0].members[1])
            found["teams"] = replace(found["home"], teams=tuple(teams))
            crowded = replace(teams[0], members=tuple(w for team in teams for w in team.members))
            empty = (replace(team, members=()) for team in teams[1:])
            found["one_team"] = replace(found["home"], teams=(crowded, *empty))
        found["fault"] = replace(found["home"], faults=FAULTS[:1])
        found["faults"] = replace(found["home"], faults=FAULTS)
        for phase in ("ready", "running", "round_end", "tiebreak", "winner", "past_winner"):
            found[f"{phase}_with_faults"] = replace(found[phase], faults=FAULTS)
        seat(host, Game(Mode.CASUAL, named(Table.of_players(len(names)), (w.name for w in names))))
        keep("casual")
        found["casual_result"] = final_scoreboard(host.daemon.controller.state.game, "Game 12")
        found["casual_champions"] = replace(found["casual"], **history)
    return found

import json
from functools import partial

import pytest

from ekbox.api import ScriptError, play
from ekbox.sim import script

START = "choose Individual\nchoose No names\nchoose 2\n"
ROUND = "tap next\ntap correct 3\nwait 8\ntap next\n" * 2


@pytest.fixture
def play_short_turns(tmp_path):
    (tmp_path / "short.yaml").write_text("turn_seconds: 6")
    return partial(play, config=tmp_path / "short.yaml")


def test_choose_is_the_presses_that_a_host_would_make():
    chosen = play("choose Team Play\nchoose No names\nCHOOSE 03 # teams\nshow")
    assert chosen == play("tap correct\ntap next\n" * 3 + "show")


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("choose anu", "Anu"),
        ("choose Spell A Name  # an exact match comes first", "Spell A Name"),
        ("choose Team #1", "Team #1"),
        ('choose "team #1"  # the "first"', "Team #1"),
        ("choose “Team #1”", "Team #1"),
        ("choose Team # 1", "Team"),
        ("choose #1 fan", "#1 fan"),
        ('choose "Bo"  # with its quotes', '"Bo"'),
        ("choose Bo", "Bo"),
        ("choose o'neil", "O’Neil"),
        ("choose ZOE\u0308", "Zoë"),
        ("choose 007", "007"),
    ],
)
def test_every_label_can_be_reached(tmp_path, line, name):
    names = ["Anu", "Team", "Team #1", "#1 fan", "Bo", '"Bo"', "O’Neil", "Zoë", "7", "007"]
    (tmp_path / "a.yaml").write_text(json.dumps({"names": [*names, "Spell A Name"]}))
    naming = f"{START}hold next\nchoose Players\nchoose P1\nchoose Rename\n"
    (shown,) = play(f"{naming}{line}\nshow", config=tmp_path / "a.yaml")
    assert list(shown["totals"]) == [name, "P2"]


@pytest.mark.parametrize("label", ["R1  P1:  +3", "r1 p1: +3"])
def test_a_label_with_double_spaces(play_short_turns, label):
    (shown,) = play_short_turns(f"{START}{ROUND}hold next\nchoose Fix a turn\nchoose {label}\nshow")
    assert (shown["screen"], shown["answerer"]) == ("review", "P1")


@pytest.mark.parametrize(
    "spelling",
    ["type b o\nhold next", "tap pass\nchoose b\nchoose space\nchoose O\nchoose done"],
)
def test_a_name_is_spelled_with_type_or_with_the_speller_s_keys(spelling):
    naming = f"{START}hold next\nchoose Players\nchoose P1\nchoose Rename\nchoose Spell a name\n"
    (shown,) = play(f"{naming}{spelling}\nshow")
    assert list(shown["totals"]) == ["B O", "P2"]


@pytest.mark.parametrize(
    ("before", "label", "words"),
    [
        ("", "Solo", "'Solo' is not offered on home, which has 'Individual', 'Team Play'"),
        ("tap next\nchoose No names", "99", "'99' is not offered on players, which has '2', '3'"),
        (f"{START}tap next", "Individual", "running, which has nothing to choose from"),
    ],
)
def test_what_is_not_offered_fails_by_line_and_presses_nothing(host, before, label, words):
    list(script.play(host, [*before.splitlines(), "show"]))
    untouched = host.show()
    with pytest.raises(ScriptError, match=f"line 2: .*{words}"):
        list(script.play(host, ["", f"choose {label}"]))
    assert host.show() == untouched


def test_a_button_that_was_left_down_does_not_lose_the_way():
    assert play("down correct\nwait 1\nchoose Individual\nshow")[0]["screen"] == "who"


@pytest.mark.parametrize(("label", "screen"), [("Individual", "who"), ("Rules", "rules")])
def test_a_dark_panel_is_woken_first(label, screen):
    dark, shown = play(f"wait 1000\nshow\nchoose {label}\nshow")
    assert (dark["panel"], shown["screen"]) == ("dark", screen)


def test_a_screen_that_has_only_just_come_is_given_its_moment(play_short_turns):
    last_turn = ROUND.removesuffix("tap next\n") + "down next\nwait 0.05\nup next\nwait 0.05\n"
    arrived, shown = play_short_turns(f"{START}{last_turn}show\nchoose Next round\nshow")
    assert (arrived["screen"], shown["screen"]) == ("round_end", "ready")


def test_a_choice_is_not_taken_for_a_slip_on_a_screen_that_has_just_appeared(host):
    host.individual(2).turn(2)
    host.to_review(1)
    host.blip("next", then=0.05)
    (shown,) = script.play(host, ["choose Next round", "show"])
    assert (shown["screen"], shown["round"]) == ("ready", 2)


WON = f"{START}{ROUND.replace('correct 3', 'correct 5', 1)}choose Finish game\n"


def test_choose_waits_out_the_drum_roll_for_the_winner_s_choices(play_short_turns):
    rolling, again = play_short_turns(f"{WON}show\nchoose Play again\nshow")
    assert (rolling["screen"], rolling["selected"]) == ("winner", None)
    assert "winner" in [each["cue"] for each in again["cues"]]
    assert (again["screen"], again["totals"]) == ("ready", {"P1": 0, "P2": 0})


def test_choose_opens_a_past_game(play_short_turns):
    past = f"{WON}choose New game\nwait 2\ntap misread\nchoose Past games\ntap next\n"
    listed, opened = play_short_turns(f"{past}show\nchoose Open\nshow")
    assert (listed["screen"], opened["screen"]) == ("past_game", "winner")
    assert opened["totals"] == {"P1": 5, "P2": 3}


def test_choose_moves_people_between_teams(host):
    host.teams(3, 2, rounds=1)
    lines = ["hold next", "choose Teams", "choose A3", "show", "choose Done", "show"]
    moved, ready = script.play(host, lines)
    assert (moved["screen"], ready["screen"]) == ("team_list", "ready")
    table = host.daemon.controller.state.game.table
    assert [len(table.members(team)) for team in table.teams] == [2, 3]

"""Setting up a game, and seating choices that survive each other."""

import pytest

from ekbox.oled.layouts import render
from tests.ui.driver import Driver, played, players

NAMES = ["Asha", "Bo", "Chen", "Dev", "Esha", "Faiz"]
NINE = [*NAMES, "Gita", "Hari", "Isha"]


@pytest.fixture
def box():
    return Driver(config={"names": tuple(NINE)})


def seats(box):
    table = box.game.table
    return [[table.name(each) for each in table.members(team)] for team in table.teams or [None]]


def sees(box, words):
    return any(words in text for text, _ in render(box.view).strings)


def play_a_turn(box):
    box.tap("next").wait(63).tap("next")


def go_home(box):
    box.more("End game", "Discard game", "Yes")


def last_week(box, names=NINE, teams=None):
    box.choose("Team Play" if teams else "Individual", "Choose names", *names, "Done")
    if teams:
        box.choose(teams, 1)
    go_home(box)
    return box


def test_last_week_s_nine_get_a_round_each_in_three_teams(box):
    last_week(box).choose("Team Play", "Same people")
    assert (box.name, list(box.screen.allowed())) == ("teams", [2, 3])
    box.choose(3)
    assert (box.name, box.selected) == ("rounds", 3)
    box.tap("next")
    assert seats(box) == [NINE[:3], NINE[3:6], NINE[6:]]
    assert not sees(box, "not get a turn")


def test_teams_are_kept_and_their_number_is_offered_first(box):
    box.choose("Team Play", "Choose names", *NINE[:7], "Done", 3, 1)
    box.more("Players", "Asha", "Move", "Team C")
    box.more("Players", "Team B", "Spell a name")
    box.type("Owls\n")
    box.tap("misread", "misread")
    teams = seats(box)
    assert teams == [["Bo", "Chen"], ["Dev", "Esha"], ["Asha", "Faiz", "Gita"]]
    go_home(box)
    box.choose("Team Play", "Same people")
    assert box.selected == 3
    box.tap("next", "next")
    assert (seats(box), list(map(box.state.name, box.game.table.teams))) == (
        teams,
        ["A", "Owls", "C"],
    )


@pytest.mark.parametrize(
    ("ticked", "teams"),
    [
        ("Gita Faiz Asha Bo Dev Esha", "Gita Asha Bo, Faiz Dev Esha"),  # a newcomer fills the gap
        ("Faiz Asha Dev Bo Esha", "Asha Bo, Faiz Dev Esha"),
        ("Dev Esha Faiz Asha", "Dev Esha, Faiz Asha"),  # one is no team, so they are dealt afresh
    ],
)
def test_chosen_people_keep_their_teams_where_they_fit(box, ticked, teams):
    last_week(box, NAMES, teams=2).choose("Team Play", "Choose names", *ticked.split(), "Done")
    box.tap("next", "next")
    assert seats(box) == [team.split() for team in teams.split(", ")]


def test_a_chosen_child_keeps_last_week_s_longer_turn(box):
    box.choose("Individual", "Choose names", "Asha", "Bo", "Done")
    box.more("Players", "Bo", "Turn length", 90)
    go_home(box)
    box.choose("Individual", "Choose names", "Bo", "Chen", "Done")
    assert sees(box, "90 s")


def test_a_name_that_was_just_added_stays_in_view(box):
    box.choose("Individual", "Choose names")
    for name in ("Uma", "Vik", "Wen", "Yash"):
        box.choose("Add a name")
        box.type(f"{name}\n")
        assert sees(box, name) and box.selected == "Add a name"


def test_everyone_is_shown_with_their_team_before_the_first_turn(box):
    box.choose("Team Play", "Choose names", *NINE, "Done", 2, 5)
    assert all(any(sees(box.wait(3), name) for _ in range(3)) for name in NINE)
    play_a_turn(box)
    assert not sees(box, "Asha")


def test_ready_says_who_gets_no_turn_until_there_are_rounds_enough(box):
    box.choose("Team Play", "No names", 2, 4, 2, 2)
    assert sees(box, "2 people will not get a turn")
    play_a_turn(box)
    box.more("This game", "Rounds", 3)
    assert sees(box, "A4 will not get a turn")
    box.more("This game", "Rounds", 4)
    assert not sees(box, "not get a turn") and sees(box, "Round 1 of 4")


def test_whoever_starts_still_does_when_the_names_change(box):
    box.choose("Individual", "No names", 3).more(
        "Players", "Who is playing", "Asha", "Bo", "Chen", "Done"
    )
    box.more("Players", "Who starts", "Chen")
    box.more("Players", "Who is playing", "Asha", "Bo", "Dev", "Bo", "Done")
    assert (seats(box), box.body.answerer) == ([["Chen", "Dev", "Bo"]], "Chen")
    box.more("Players", "Who starts", "Bo")
    box.more("Players", "Who is playing", "Dev", "Esha", "Done")
    assert box.body.answerer == "Bo"
    box.more("Players", "Who is playing", "Bo", "Done")
    assert box.body.answerer == "Chen"


def test_a_seat_s_choices_pass_to_whoever_is_ticked_into_it(box):
    box.choose("Individual", "No names", 3).more("Players", "Who starts", "P3")
    box.more("Players", "P3", "Turn length", 90)
    box.more("Players", "Who is playing", "Asha", "Bo", "Chen", "Done")
    assert box.body.answerer == "Chen" and sees(box, "90 s")
    box.more("Players", "Who is playing", "Asha", "Dev", "Done")
    assert box.body.answerer == "Chen" and sees(box, "90 s")


@pytest.mark.parametrize("change", [["Shuffle teams"], ["Who is playing", "Faiz", "Done"]])
def test_someone_who_is_sitting_out_keeps_their_team(box, change):
    box.choose("Team Play", "No names", 2, 3, 2, 1).more(
        "Players", "Who is playing", *NAMES[:5], "Done"
    )
    box.more("Players", "Bo", "Sit out")
    box.more("Players", *change)
    assert "Bo" not in str(seats(box))
    box.more("Players", "Bo", "Back in")
    assert "Bo" in seats(box)[0]


def test_three_teams_stay_three_when_four_names_are_ticked(box):
    box.choose("Team Play", "No names", 3, 2, 2, 2, 1).more("Players", "Who is playing", *NAMES[:4])
    assert sees(box, "2 seats unnamed")
    box.choose("Done")
    assert seats(box) == [NAMES[:2], NAMES[2:4], ["C1", "C2"]]


def test_a_game_with_only_a_team_s_name_is_not_the_last_group(box):
    last_week(box, NAMES).choose("Team Play", "No names", 2, 2, 2, 1).more(
        "Players", "Team A", "Gita"
    )
    box.tap("misread", "misread")
    go_home(box)
    box.choose("Individual", "Same people")
    assert seats(box) == [NAMES]


def test_a_catch_up_turn_is_named_by_its_own_round():
    box = Driver(played(players(2, names=()), 1, 1))
    box.choose("Next round")
    box.more("Players", "Add player", "After P2")
    assert box.body.title == "Catching up round 1"


def test_the_same_people_cross_modes(box):
    box.choose("Team Play", "No names", 2, 4, 2, 1).more(
        "Players", "Who is playing", *NAMES, "Done"
    )
    go_home(box)
    go_home(box.choose("Individual", "No names", 2))  # a game with no names does not count
    assert seats(box.choose("Team Play", "Same people", 2, 1)) == [NAMES[:4], NAMES[4:]]
    go_home(box)
    assert seats(box.choose("Team Play", "Same people", 3, 1)) == [NAMES[:2], NAMES[2:4], NAMES[4:]]
    go_home(box)
    assert seats(box.choose("Casual", "Same people")) == [NAMES]


def test_a_shuffle_always_changes_who_is_with_whom(box):
    box.choose("Team Play", "Choose names", *NAMES[:4], "Done", 2, 1)
    for _ in range(8):
        before = {frozenset(team) for team in seats(box)}
        box.more("Players", "Shuffle teams")
        assert {frozenset(team) for team in seats(box)} != before
        assert sorted(name for team in seats(box) for name in team) == NAMES[:4]
    assert sees(box.tap("pass", "correct"), ", ".join(seats(box)[0]))


def test_a_draw_is_short_repeats_and_can_fall_on_anyone():
    def drawn(delay):
        box = Driver(players()).wait(delay).more("Players", "Who starts", "Draw lots")
        shown = box.wait(3).body
        assert (box.name, shown.lines) == ("draw", ("starts!",))
        assert (box.wait(1).name, box.body.answerer) == ("ready", shown.headline)
        return shown.headline

    starters = [drawn(delay) for delay in range(12)]
    assert (set(starters), drawn(5)) == ({"Asha", "Bilal", "Chitra"}, starters[5])

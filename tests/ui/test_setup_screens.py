"""From `home` to the first turn, and the changes of seats before it."""

import pytest

from ekbox.ui.progress import Bookmark
from ekbox.ui.views import Message, Number
from tests.ui.driver import CROWD, PEOPLE, Driver, players, teams


def all_values(box):
    """Goes once round a number, from where it starts."""
    values = [box.selected]
    while box.tap("correct").selected != values[0]:
        values.append(box.selected)
    return values


def seated(box):
    table = box.game.table
    return [[table.name(each) for each in table.members(team)] for team in table.teams or [None]]


def ticking(mode, *ticked, names=PEOPLE, **saved):
    return Driver(config={"names": names}, **saved).choose(mode, "Choose names", *ticked)


@pytest.mark.parametrize("mode", ["Individual", "Casual"])
def test_two_to_fifteen_can_play_and_four_is_offered(mode):
    box = Driver().choose(mode, "No names")
    assert box.body == Number(f"{mode}: how many?", 4, "players")
    assert all_values(box) == [*range(4, 16), 2, 3]
    assert (seated(box.choose(3)), box.game.mode.label) == ([["P1", "P2", "P3"]], mode)


def test_each_team_leaves_room_for_two_in_each_of_the_others():
    box = Driver().choose("Team Play", "No names")
    assert all_values(box) == [2, 3]
    box.choose(3)
    for team, most, size in (("A", 11, 3), ("B", 10, 5), ("C", 7, 4)):
        assert box.body == Number(f"How many in team {team}?", 2, "players")
        assert all_values(box) == list(range(2, most + 1))
        box.choose(size)
    assert (box.name, all_values(box)) == ("rounds", [*range(5, 31), 1, 2, 3, 4])
    assert ([len(team) for team in seated(box.choose(6))], box.game.last_round) == ([3, 5, 4], 6)


def test_each_teams_size_is_a_new_question_but_each_step_of_it_is_not():
    box = Driver().choose("Team Play", "No names", 2)
    arrivals = [box.state.arrived]
    arrivals += [box.tap(button).state.arrived for button in ("correct", "next", "misread")]
    assert arrivals[0] == arrivals[1] < arrivals[2] < arrivals[3]
    assert box.body == Number("How many in team A?", 3, "players")


@pytest.mark.parametrize(
    ("mode", "earlier_group", "is_offered"),
    [("Individual", 2, True), ("Casual", 3, True), ("Team Play", 3, False), ("Team Play", 4, True)],
)
def test_same_people_is_offered_when_they_are_enough(mode, earlier_group, is_offered):
    body = Driver(earlier_group=players(earlier_group, names="WXYZ").table).choose(mode).body
    assert body.items == ("Same people", "Choose names", "No names")[not is_offered :]
    assert body.marks[0] == (str(earlier_group) if is_offered else "")
    assert body.note == (", ".join("WXYZ"[:earlier_group]) if is_offered else "")


def test_the_last_groups_names_take_turns_and_one_press_seats_them():
    box = Driver(earlier_group=players(names=CROWD).table).choose("Individual")
    assert [box.at(moment).body.note[-1] for moment in (2.9, 3, 6, 9)] == list("ABCA")
    assert (box.redraws_at, seated(box.tap("next"))) == (12, [list(CROWD[:3])])


@pytest.mark.parametrize(
    ("last_game", "offered"),
    [
        (players(5), [2]),
        (players(6), [2, 3]),
        (players(8), [2, 3]),
        (teams(3, 3), [2, 3]),
        (teams(2, 2, 2), [3, 2]),
    ],
)
def test_the_number_of_teams_starts_at_last_times(last_game, offered):
    box = Driver(earlier_group=last_game.table).choose("Team Play", "Same people")
    assert all_values(box) == offered
    assert len(seated(box.choose(offered[-1]).tap("next"))) == offered[-1]


def test_fewer_people_than_last_time_make_fewer_teams():
    box = ticking("Team Play", *PEOPLE[:5], "Done", earlier_group=teams(2, 2, 2).table)
    assert (all_values(box), box.tap("next").selected) == ([2], 3)


def test_people_sit_in_the_order_in_which_they_are_ticked():
    box = ticking("Individual", names=PEOPLE[:3])
    assert (box.body.items, box.body.corner) == ((*PEOPLE[:3], "Add a name"), "needs 2")
    assert (box.hints, box.body.note) == (("↓", "↑", "Back", "Tick"), "")
    assert (box.choose("Chitra").hints[3], box.body.corner) == ("Untick", "needs 2")
    assert box.choose("Bilal", "Asha").body.marks == ("✓ 3", "✓ 2", "✓ 1", "", "")
    assert box.choose("Bilal").body.marks == ("✓ 2", "", "✓ 1", "", "")
    assert (box.body.corner, box.select("Add a name").hints[2:]) == ("2 in", ("Back", "OK"))
    assert (box.select("Done").hints[3], seated(box.tap("next"))) == ("OK", [["Chitra", "Asha"]])


def test_going_back_keeps_the_ticks():
    box = ticking("Individual", "Bilal", "Asha").tap("misread")
    assert (box.name, box.selected) == ("who", "Choose names")
    assert box.after_power_cut().choose("Choose names").body.marks[:3] == ("✓ 2", "✓ 1", "")


def test_a_typed_name_is_ticked_remembered_and_shown_until_the_next_press():
    box = ticking("Individual", "Asha").type("zoe\n")
    assert (box.body.note, box.selected) == ("✓ 2  Zoe", "Add a name")
    assert (box.state.preferences.names, box.tap("correct").body.note) == (("Zoe",), "")


@pytest.mark.parametrize("name", ["ASHA", "p7"])
def test_a_ticked_name_or_a_seats_label_cannot_be_added(name):
    assert ticking("Individual", "Asha").type(f"{name}\n").body.title == "That name is taken"


def test_a_known_name_that_looks_like_a_team_is_not_offered_in_team_play():
    box = ticking("Team Play", names=("B", "Om"))
    assert (box.body.items, box.body.corner) == (("Om", "Add a name"), "needs 4")


def test_a_full_table_takes_no_more_names():
    box = Driver(players(14, names=CROWD), config={"names": ("Om", "Uma")}).more(
        "Players", "Who is playing"
    )
    assert "Add a name" in box.body.items
    assert "Add a name" not in box.choose("Om").body.items
    assert (box.hints[3], box.select("Uma").hints[3]) == ("Untick", "Full")
    assert (box.tap("next").body.corner, box.type("z").name) == ("15 in", "who_is_playing")


def test_ticks_in_a_game_seat_people_as_soon_as_they_are_enough():
    box = Driver(players(4, names=()), config={"names": PEOPLE}).more(
        "Players", "Who is playing", "Dev"
    )
    assert (seated(box), box.hints[2]) == ([["P1", "P2", "P3", "P4"]], "Back")
    assert box.tap("misread").name == "players_menu"
    box.choose("Who is playing", "Dev", "Asha")
    assert (seated(box), box.hints[2]) == ([["Dev", "Asha"]], "Done")
    assert (box.tap("pass").name, box.tap("misread").name) == ("who_is_playing", "ready")


def test_too_few_names_for_three_teams_leave_seats_unnamed():
    box = Driver(teams(2, 2, 2, names=()), config={"names": PEOPLE}).more(
        "Players", "Who is playing"
    )
    assert [box.choose(name).body.note for name in PEOPLE[:7]] == [
        *[""] * 3,
        "3 teams: 2 seats unnamed",
        "3 teams: 1 seat unnamed",
        *[""] * 2,
    ]
    assert box.choose("Done").body.answerer == "Asha"


def test_shuffling_changes_the_teams_but_not_their_sizes():
    first, second = seated(Driver(teams(3, 2)).more("Players", "Shuffle teams"))
    assert (sorted(first + second), len(first)) == (list(PEOPLE[:5]), 3)
    assert set(first) != set(PEOPLE[:3])


def test_a_player_moves_if_their_team_can_spare_them_and_can_always_swap():
    box = Driver(teams(2, 3)).more("Players")
    assert box.body.marks[1:6] == tuple("AABBB")
    swaps = ("Swap with Chitra", "Swap with Dev", "Swap with Esha")
    assert (box.choose("Asha", "Move").body.title, box.body.items[:3]) == ("Move Asha to", swaps)
    box.choose("Swap with Dev").more("Players", "Esha", "Move")
    assert box.body.items[:3] == ("Team A", "Swap with Bilal", "Swap with Dev")
    assert seated(box.choose("Team A")) == [["Bilal", "Dev", "Esha"], ["Asha", "Chitra"]]


def test_the_table_picks_who_starts():
    box = Driver(teams(3, 3)).tap("correct").more("Players", "Who starts")
    assert box.body.items == ("Draw lots", "Team A", "Team B")
    assert box.choose("Team B").body.answerer == "Dev"


def test_drawing_lots_goes_round_the_table_ever_more_slowly_to_the_starter():
    box = Driver(players(4)).more("Players", "Who starts", "Draw lots")
    start = box.state.arrived
    frames = []
    while box.name == "draw":
        frames.append((box.body, box.cues, round(box.controller.due - start, 6)))
        box.wait(box.controller.due - box.now)
    bodies, cues, ends = zip(*frames, strict=True)
    assert ends == (0.15, 0.3, 0.45, 0.6, 0.8, 1.05, 1.35, 1.75, 2.25, 3.75)
    assert cues == (*[("tick",)] * 9, ("record",))
    assert bodies[-1] == Message("Drawing lots", box.body.answerer, ("starts!",))
    assert {body.lines for body in bodies[:-1]} == {("",)}
    seats = [PEOPLE.index(body.headline) for body in bodies]
    assert seats == [(seats[0] + step) % 4 for step in range(10)]


@pytest.mark.parametrize(
    "answers",
    [
        ("Casual", "No names"),
        ("Team Play", "No names", 3, 4, 2, 3),
        ("Team Play", "Same people", 3),
        ("Team Play", "Choose names", *PEOPLE[:4], "Done", 2),
        ("Individual", "Choose names", "Bilal", "Add a name"),
    ],
)
def test_every_step_of_setting_up_comes_back_after_a_power_cut(answers):
    box = Driver(earlier_group=players(6).table)
    for answer in answers:
        box.choose(answer)
        if isinstance(box.body, Number):
            box.tap("correct")
        saved = box.controller.snapshot()
        restarted = Driver(earlier_group=saved.earlier_group, bookmark=saved.bookmark)
        assert restarted.controller.snapshot() == saved
        if isinstance(box.body, Number):
            assert restarted.body == box.body
    while restarted.name != "home":
        restarted.tap("misread")
    assert restarted.selected == answers[0]


@pytest.mark.parametrize(
    ("bookmark", "screen", "selected"),
    [
        (
            Bookmark(
                "who:individual",
                (
                    2,
                    7,
                ),
            ),
            "players",
            7,
        ),
        (
            Bookmark(
                "who:individual",
                (
                    2,
                    16,
                ),
            ),
            "players",
            4,
        ),
        (Bookmark("who:team", (2, 3, 12)), "team_size", 2),
        (Bookmark("who:team", (0, 2)), "who", "Choose names"),
        (Bookmark("zebra"), "home", "Individual"),
        (Bookmark("players", (7,)), "home", "Individual"),
    ],
)
def test_saved_answers_are_given_again_only_while_they_apply(bookmark, screen, selected):
    box = Driver(bookmark=bookmark)
    assert (box.name, box.selected) == (screen, selected)

"""The scores, the end of a round, the tie-break and the winner."""

from math import inf

import pytest
from msgspec.structs import replace

from ekbox.ui.views import Board, Celebration, Message, Row
from tests.ui.driver import CROWD, Driver, finished, in_turn, played, players, teams, without


def test_scores_are_ranked_and_say_who_is_still_to_play():
    box = Driver(played(players(), 2, 5)).tap("pass")
    rows = (Row(1, "Bilal", 5), Row(2, "Asha", 2), Row(3, "Chitra", 0, note="to play"))
    assert (box.body.rows, box.hints) == (rows, ("", "", "Back", "Done"))
    assert (box.tap("next").name, box.tap("pass", "misread").name) == ("ready", "ready")


@pytest.mark.parametrize(
    ("people", "pages"), [(4, [0, 0, 0]), (5, [1, 0, 1]), (8, [1, 0, 1]), (9, [1, 2, 0])]
)
def test_scores_have_four_rows_to_a_page(people, pages):
    box = Driver(players(people)).tap("pass")
    assert box.hints[:2] == (("↓", "↑") if people > 4 else ("", ""))
    assert [box.tap("correct").body.page for _ in pages] == pages
    assert box.tap("pass").after_power_cut().body.page == pages[1]


def test_team_scores_go_on_to_the_members_three_lines_at_a_time():
    box = Driver(teams(4, 2, names=(*CROWD[:4], "Om", "Uma"))).tap("pass")
    assert box.hints[:2] == ("Teams", "↑")
    assert [box.tap("correct").body for _ in range(3)] == [
        Message("Team A", lines=CROWD[:3]),
        Message("Team A", lines=CROWD[3:4]),
        Message("Team B", lines=("Om, Uma",)),
    ]
    assert (box.hints[0], box.tap("correct").hints[0]) == ("↓", "Teams")


def test_a_rounds_end_offers_another_round_or_the_finish():
    box = Driver(played(players(2), 1, 2))
    rows = (Row(1, "Bilal", 2), Row(2, "Asha", 1))
    items = ("Next round", "Finish game", "Last round")
    assert box.body == Board("After round 1", rows, 0, items, 0)
    assert (box.hints, box.redraws_at) == (("→", "←", "More", "OK"), inf)
    assert box.choose("Next round").body.title == "Round 2"


def test_team_play_has_only_the_next_round():
    box = Driver(played(teams(2, 2), 1, 2))
    assert (box.body.title, box.body.items) == ("After round 1 of 3", ("Next round",))
    assert box.hints[:2] == ("", "")


def test_a_rounds_end_lists_who_is_out_and_turns_its_own_pages():
    box = Driver(without(played(players(), 1, 2, 0), "P3"))
    assert (box.body.title, box.redraws_at) == ("Round 1: 1 out", 3)
    assert box.body.rows[2:] == (Row(None, "Chitra", None, note="out"),)
    assert (box.at(2.9).body.page, box.at(3).body.page, box.redraws_at) == (0, 1, 6)
    assert Driver(played(players(4), 1, 2, 3, 4)).redraws_at == 3


def test_a_spent_deck_puts_the_finish_first():
    box = Driver(played(players(2, other_prompts=197), 1, 2))
    assert (box.body.title, box.body.items) == ("The deck is spent", ("Finish game", "Play on"))
    assert box.choose("Play on").body.title == "Round 2"


@pytest.mark.parametrize(
    ("points", "outcome"), [((4, 2, 1), "Bilal would win"), ((4, 2, 2), "Tie-break: Bilal, Chitra")]
)
def test_finishing_asks_first_if_the_leader_is_sitting_out(points, outcome):
    game = played(without(played(players(), *points), "P1"), 0, 0)
    body = Driver(game).choose("Finish game").body
    assert (body.title, body.note) == ("Finish the game?", outcome)
    assert body.small_print == ("Asha is out, with most points",)


def test_a_tie_is_announced_until_next_is_pressed():
    box = Driver(finished(0, 1, 1))
    tip = ("One extra turn each",)
    assert box.body == Message("Tied on 1 point", "Tie-break!", ("Bilal, Chitra",), "2 tied", tip)
    assert (box.tap("correct").name, box.tap("pass").name) == ("tiebreak", "tiebreak")
    assert box.tap("next").body.answerer == "Bilal"


def test_a_change_of_seats_does_not_announce_the_same_tie_again():
    box = Driver(finished(2, 2, 1)).tap("next")
    assert box.more("Players", "Asha", "Move", "After Chitra").name == "ready"


def test_tied_names_that_do_not_fit_take_turns():
    box = Driver(finished(1, 1, 1, names=CROWD))
    assert [box.at(moment).body.lines[0][-1] for moment in (2.9, 3, 6, 9)] == list("ABCA")
    assert box.redraws_at == 12


def test_a_tie_can_be_shared_or_played_on():
    shared = Driver(finished(3, 3, 1)).more("Share the trophy").wait(3)
    assert (shared.body.title, shared.body.winners) == (
        "Joint winners, 3 points",
        ("Asha", "Bilal"),
    )
    assert Driver(finished(3, 3)).more("One more round").body.title == "Round 2"


def test_confetti_falls_on_the_winner_for_six_seconds():
    box = Driver(played(players(2, last_round=2), 4, 6, 5, 1))
    items = ("Play again", "New game")
    assert box.body == Celebration("Winner with 9 points", ("Asha",), "", 0, items, 0)
    assert (box.hints[:2], box.redraws_at) == (("→", "←"), 0.1)
    assert (box.at(5.95).body.frame, box.redraws_at) == (59, 6)
    assert (box.at(6).body.title, box.redraws_at) == ("Final scores", 9)
    assert (box.at(9).body.title, box.body.note, box.redraws_at) == ("Best turn", "Bilal", 12)


@pytest.mark.parametrize(
    ("people", "pages"),
    [
        (2, [None, None, 0, None, None, 1, None, None, 2]),
        (5, [None, None, 0, 1, None, None, 2, 3, None, None, 4]),
        (9, [None, None, 0, 1, 2, None, None, 3, 4, 5, None, None, 6]),
    ],
)
def test_the_winner_comes_round_again_after_the_final_scores(people, pages):
    box = Driver(finished(*[0] * (people - 1), 1))  # the winner's reader earns the only award
    assert [getattr(box.at(3 * n).body, "page", None) for n in range(len(pages))] == pages


def test_the_final_scores_show_tie_break_points():
    rows = Driver(played(finished(3, 3, 1), 1, 2)).at(6).body.rows
    assert rows == (Row(1, "Bilal", 3, 2), Row(2, "Asha", 3, 1), Row(3, "Chitra", 1))


@pytest.mark.parametrize(("before", "after"), [(196, 199), (197, 0)])
def test_play_again_keeps_the_people_and_a_deck_that_is_not_spent(before, after):
    game = teams(2, 2, rounds=1, other_prompts=before)
    box = in_turn(played(game, 2)).tap("next").choose("Play again")
    assert box.game == replace(game, other_prompts=after)


def in_the_drum_roll():
    return Driver(played(players(), 1, 3, 2)).choose("Finish game")


def test_in_the_drum_roll_there_is_no_name_and_nothing_to_choose():
    box = in_the_drum_roll().tap("correct", "pass", after=0.5)
    assert (box.name, box.selected, box.hints) == ("winner", None, ("", "", "More", "Show"))
    assert "Bilal" not in repr(box.body)


def test_next_in_the_drum_roll_only_brings_the_name_and_its_fanfare_forward():
    box = in_the_drum_roll().tap("next", after=1)
    assert (box.body.winners, box.selected, box.cues) == (("Bilal",), "Play again", ("winner",))
    assert (box.wait(10).name, box.cues) == ("winner", ())


@pytest.mark.parametrize("is_hurried", [True, False])
def test_a_next_that_comes_with_the_name_starts_no_rematch(is_hurried):
    box = in_the_drum_roll()
    box.tap("next", after=1) if is_hurried else box.wait(box.state.reveal_at - box.now)
    assert box.tap("next", after=0.5).name == "winner"
    assert box.tap("next", after=0.3).name == "ready"


def test_new_game_goes_home():
    assert Driver(finished(2, 1)).choose("New game").name == "home"

"""What the box shows and sounds with no press: the standings, the last seconds and the finish."""

import pytest

from ekbox.game.awards import awards_of
from ekbox.oled.layouts import render
from ekbox.terms import Cue
from ekbox.ui.views import Board, Celebration, Choices
from tests.ui.driver import PEOPLE, Driver, finished, played, players, teams

DEVANAGARI = ("आशा", "बिलाल", "चित्रा", "देव", "ईशा", "फ़रीद")


def text(box):
    return [words for words, _ in render(box.view).strings]


def test_four_sides_are_in_view_at_once():
    box = Driver(played(players(4), 3, 8, 5))
    assert text(box)[1:9] == ["8", "Bilal", "5", "Chitra", "3", "Asha", "0", "Dev"]
    assert {"Chitra reads", "Bilal checks"} < set(text(box))


@pytest.mark.parametrize("names", [PEOPLE, DEVANAGARI])
def test_six_sides_have_all_been_seen_within_six_seconds(names):
    box = Driver(played(players(6, names), 11, 12, 13, 14, 15))
    seen = {words for seconds in (0, 3, 6) for words in text(box.at(seconds))}
    assert seen > {"0", "11", "12", "13", "14", "15"}


def test_standings_of_several_pages_have_ranks_and_the_leader_on_each():
    box = Driver(played(players(8), 1, 9, 7, 7, 5, 3, 2))
    pages = [text(box.at(seconds)) for seconds in (0, 3, 6, 9)]
    assert [" ".join(page[1 : page.index("Hari", 1)]) for page in pages[:2]] == [
        "1. 9 Bilal 2. 7 Chitra 2. 7 Dev 4. 5 Esha",
        "1. 9 Bilal 5. 3 Farid 6. 2 Gita 7. 1 Asha",
    ]
    assert (pages[2][1:7], pages[3]) == (["1.", "9", "Bilal", "8.", "0", "Hari"], pages[0])


def test_the_teams_before_the_first_turn_have_no_ranks_and_no_leader():
    box = Driver(teams(3, 3))
    assert text(box.at(3))[2:6] == ["B", "Esha", "B", "Farid"]


@pytest.mark.parametrize(
    ("moves", "shown"),
    [
        (0, ["Next round", "Finish", "Last round"]),
        (1, ["Next", "Finish game", "Last round"]),
        (2, ["Next round", "Finish", "Last round"]),
    ],
)
def test_all_three_choices_after_a_round_are_in_view(moves, shown):
    assert text(Driver(played(players(), 3, 2, 1)).tap(*["correct"] * moves))[:3] == shown


def test_team_play_shows_the_teams_and_then_their_points():
    assert Driver(teams(2, 2)).body.rows == tuple(zip(PEOPLE, "AABB", strict=False))
    assert Driver(played(teams(2, 2), 4)).body.rows == (("Team A", "4"), ("Team B", "0"))


def test_a_tie_break_shows_the_points_that_decide_it():
    box = Driver(played(finished(3, 3, 1), 5)).tap("next")
    assert (box.body.rows, box.body.ranks) == ((("Asha", "+5"), ("Bilal", "0")), (1, 2))


def test_a_notice_takes_turns_with_the_round():
    box = Driver(players(other_prompts=90))
    assert text(box)[0] == "Flip the deck in about 10 cards"
    assert text(box.at(box.redraws_at))[0] == "Round 1"


def test_a_misread_does_not_hide_the_stake():
    box = Driver(played(players(), 3)).tap("next", "misread")
    assert {"3 to lead", "1 misread"} < set(text(box))


def test_each_of_the_last_five_seconds_ticks(host):
    host.individual().tap("next")
    host.wait(62)
    start, *cues = host.show()["cues"][-8:]
    assert [(round(each["at"] - start["at"], 1), each["cue"]) for each in cues] == [
        (50, "warning"),
        *((second, "tick") for second in range(55, 60)),
        (60, "alarm"),
    ]


@pytest.mark.parametrize("way", ["a power cut", "the menu"])
def test_the_warning_sounds_once_though_a_pause_puts_the_clock_back(way):
    box = Driver(players()).tap("next").at(49.7).hold("next", after=0)
    assert box.cues == (Cue.WARNING, Cue.PAUSE)
    box = box.after_power_cut() if way == "a power cut" else box.more("This game", "Deck", 0)
    cues = box.tap("next").wait(20).cues
    assert (Cue.WARNING in cues, cues[-1]) == (False, Cue.ALARM)


@pytest.mark.parametrize(("scores", "seconds"), [((5, 1), 2.8), ((5, 3, 2, 1), 4.2)])
def test_the_name_and_the_fanfare_wait_for_the_drum_roll(scores, seconds):
    box = Driver(played(players(len(scores)), *scores)).choose("Finish game")
    assert box.state.winners == ("P1",)
    box.at(seconds - 0.01)
    assert (box.cues, "Asha" in " ".join(text(box)), box.redraws_at) == ((), False, seconds)
    box.at(seconds + 0.01)
    assert (box.cues, "Asha" in text(box)) == ((Cue.WINNER,), True)


def test_the_fanfare_keeps_its_time_behind_a_menu():
    box = Driver(played(players(), 5, 3, 1)).choose("Finish game").tap("misread", after=0.1)
    assert (box.name, box.wait(4.2).cues) == ("more", (Cue.WINNER,))


def test_no_cheer_gives_the_winner_away():
    box = Driver(played(players(2, last_round=1), 1)).tap("next", "correct", "correct")
    assert box.wait(60).tap("next").cues == (Cue.RECORD,)


def test_the_winner_is_followed_by_the_scores_and_every_award():
    game = played(players(3, last_round=2), 9, 1, 2, 1, 7, 3)
    box = Driver(game)
    awards = awards_of(game)
    pages = [box.at(seconds).body for seconds in range(3, 3 * len(awards) + 12, 3)]
    assert awards
    assert [type(page) for page in pages] == [
        Celebration,
        Board,
        *[Choices] * len(awards),
        Celebration,
    ]
    assert [page.title for page in pages[2:-1]] == [award.feat for award in awards]


@pytest.mark.parametrize(
    ("extra", "title", "detail"),
    [
        ((5, 2, 1), "Winner of the tie-break", "by 5 to 2 in the extra turn"),
        ((5, 5, 1), "Joint winners of the tie-break", "by 5 to 1 in the extra turn"),
        ((4, 4, 4), "Joint winners, 3 points", "Level in the extra turn too"),
    ],
)
def test_the_result_says_what_the_extra_turn_did(extra, title, detail):
    body = Driver(played(finished(3, 3, 3), *extra)).body
    assert (body.title, body.detail) == (title, detail)

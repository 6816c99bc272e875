"""Whole games through the pins, from the first turn to the result."""


def test_a_teammate_may_decline(host):
    host.teams(3, 2, 2, rounds=2)
    host.tap("correct")
    assert host.roles() == ("A2", "A1", "B")
    host.turns(1, 1)
    assert host.roles() == ("C1", "C2", "A")
    host.turn(1)
    assert host.labels() == ["Next round"]
    host.tap("next")
    assert host["answerer"] == "A1"


def test_the_deck_is_announced_and_the_table_decides(make_host):
    host = make_host("deck_cards: 30").individual(2)
    assert not host.sees("Flip") and not host.sees("Deck ends")
    host.turn(9)
    assert host.sees("Flip the deck in about 20 cards")
    host.turn(29)
    host.choose("Next round")
    assert host.sees("Deck ends in about 20")
    host.turn(19)
    assert (host["screen"], host.sees("spent")) == ("ready", True)
    host.turn(1)
    assert (host["screen"], host.labels()) == ("deck_spent", ["Finish game", "Play on"])
    host.choose("Finish game", "Play again")
    assert host["prompts_used"] == 0


def test_finish_the_round(host):
    host.individual().turn(1)
    host.more("End game", "Finish the round")
    host.turns(3, 2)
    assert (host["screen"], host["winners"]) == ("winner", ["P2"])


def test_score_full_rounds_leaves_out_the_part_round_and_its_misreads(host):
    host.individual().turns(1, 2, 3)
    host.choose("Next round")
    host.turn(9, 0, 2)
    host.more("End game", "Score full rounds")
    assert (host["totals"], host["winners"]) == ({"P1": 1, "P2": 2, "P3": 3}, ["P3"])


def test_power_off_keeps_the_game(host):
    host.individual().turn(2)
    host.more("Power off", "Yes")
    assert (host.daemon.has_stopped, host["panel"]) == (True, "dark")
    host.unplug()
    assert (host["screen"], host["totals"]["P1"]) == ("ready", 2)


def tied(host):
    host.individual().turns(1, 1, 0)
    host.choose("Finish game")
    return host


def test_the_chosen_reader_reads_one_turn_through_the_plug_and_a_replay(host):
    host.teams(3, 2, rounds=2).more("Reader")
    assert host.labels() == ["A2", "A3"]
    host.choose("A2")
    host.unplug()
    host.to_review()
    host.more("Replay turn")
    assert host.roles() == ("A1", "A2", "B")
    host.turns(1, 1)
    host.choose("Next round")
    assert host.roles() == ("A2", "A1", "B")
    host.more("Reader", "A3")
    host.tap("correct")
    assert host.roles() == ("A3", "A2", "B")


def test_a_child_s_longer_turn_lasts_through_play_again(host):
    host.individual(2).more("This game", "Turn length", 30)
    host.more("Players", "P2", "Turn length", 90)
    host.turns(2, 1)
    host.choose("Finish game", "Play again")
    host.unplug()
    lengths = []
    for _ in range(2):
        host.tap("next")
        lengths.append(round(host["remaining"]) + 1)
        host.run_down_to(0.5)
        host.wait(5)
        host.tap("next")
    assert lengths == [30, 90]


def test_a_shared_trophy_holds_while_the_same_people_are_tied(host):
    tied(host).more("Share the trophy")
    host.wait(3)
    assert host.cues()[-1] == "winner"
    host.unplug()
    assert (host["screen"], host["winners"]) == ("winner", ["P1", "P2"])
    host.more("Fix a turn", "R1  P3:  0")
    host.tap("correct")
    host.tap("next")
    assert (host["screen"], host["winners"]) == ("tiebreak", [])


def test_one_more_round_forgets_the_extra_turns(host):
    tied(host).tap("next")
    host.turn(5, 0, 2)
    host.turn(1)
    host.more("One more round")
    host.unplug()
    assert (host["round"], host["totals"]) == (2, {"P1": 1, "P2": 1, "P3": 0})
    host.turns(0, 0, 0)
    host.choose("Finish game")
    assert (host["screen"], host["tiebreak"]) == ("tiebreak", {"P1": 0, "P2": 0})


def test_one_more_round_in_teams_is_not_agreed_for_the_next_game(host):
    host.teams(2, 2, rounds=1).turns(2, 1)
    host.more("One more round")
    host.turns(0, 3)
    assert host["winners"] == ["B"]
    host.choose("Play again")
    assert host.daemon.controller.state.game.last_round == 1


def test_one_more_round_takes_a_shared_trophy_back(host):
    tied(host).more("Share the trophy")
    host.more("One more round")
    host.turns(0, 0, 0)
    host.choose("Finish game")
    assert (host["screen"], host["winners"]) == ("tiebreak", [])


def test_champions_and_past_games_follow_a_fix(make_host):
    host = make_host("names: [Asha, Bo]").individual(2)
    host.more("Players", "Who is playing", "Asha", "Bo", "Done")
    for scores in ((7, 2), (3, 4)):
        host.turns(*scores)
        host.choose("Finish game", "Play again") if scores[0] == 7 else host.choose("Finish game")
    host.more("Fix a turn", "R1  Asha:  +3")
    host.tap("correct", 2)
    host.tap("next")
    host.more("Champions")
    assert host["text"][4:12] == ["Asha", "2", "2", "+7", "Bo", "0", "2", "+4"]
    host.tap("misread")
    host.choose("Past games")
    assert host.sees("Asha: 5, Bo: 4")
    host.tap("correct")
    assert host.sees("Asha: 7, Bo: 2")


def test_a_latecomer_takes_any_seat_and_first_plays_the_missed_turns(host):
    host.individual(2).turns(1, 1)
    host.choose("Next round")
    host.turn(1)
    host.more("Players", "Add player", "After P1")
    order = []
    while host["screen"] == "ready":
        order.append(host.roles())
        host.turn()
    assert order == [("P3", "P1", "P2"), ("P3", "P1", "P2"), ("P2", "P3", "P1")]
    assert (host["screen"], host["round"]) == ("round_end", 2)


def test_a_spelled_name_is_remembered_for_later_games(host):
    host.teams(2, 2, rounds=1).more("Players", "Team A", "Spell a name")
    host.type("jox")
    host.tap("misread")
    host.hold("next")
    assert list(host["totals"]) == ["Jo", "B"]
    host.unplug()
    host.more("End game", "Discard game", "Yes")
    host.individual().more("Players", "P1", "Rename")
    assert host["selected"] == "Jo"

from pathlib import Path

from ekbox.api import play

HERE = Path(__file__).parent


def test_individual():
    round_end, tiebreak, end = play((HERE / "individual.txt").read_text())
    assert (round_end["screen"], round_end["totals"]) == ("round_end", {"P1": 6, "P2": 3, "P3": 6})
    assert (tiebreak["screen"], tiebreak["tiebreak"]) == ("tiebreak", {"P1": 0, "P3": 0})
    assert (end["screen"], end["winners"]) == ("winner", ["P1", "P3"])
    assert end["totals"] == {"P1": 6, "P2": 2, "P3": 6}
    assert end["tiebreak"] == {"P1": 5, "P3": 5}
    assert end["prompts_used"] == 38
    assert end["cues"][-1]["cue"] == "winner"


def test_team_play():
    *turns, end = play((HERE / "team.txt").read_text())
    assert [turn["answerer"] for turn in turns] == ["A1", "B1", "A2", "B2", "A1", "B3"]
    assert [turn["checker"] for turn in turns] == ["B", "A"] * 3
    assert (end["screen"], end["totals"], end["winners"]) == ("winner", {"A": 13, "B": 10}, ["A"])

"""Whole evenings through the pins, with the box held against a plain model after every action.

`make test` plays one evening, and the long form plays on until it has met every action. A failure
prints its press script. EKBOX_EVENINGS raises the number of evenings in the long form.
"""

import contextlib
import io
import json
import os
import random
from collections import Counter

import pytest

from ekbox.cli import main
from ekbox.sim.virtual import VirtualBox
from tests.evenings.evening import ACTIONS, Evening
from tests.evenings.hands import Hands
from tests.evenings.model import CONFIG
from tests.scoreboard.tables import lay_out

FEWEST_EVENINGS = int(os.environ.get("EKBOX_EVENINGS", "6"))
MOST_EVENINGS = FEWEST_EVENINGS + 40
ACTIONS_AN_EVENING = 100


def printed_champions(folder):
    with contextlib.redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8")) as output:
        assert main(["champions", "--state", str(folder), "--format", "json"]) == 0
    output.seek(0)
    return json.load(output)


def assert_agrees(box, evening, last_action):
    shown = box.show()
    expected = evening.game.shown() if evening.game else {"screen": "home", "mode": None}
    assert {field: shown[field] for field in expected} == expected
    assert shown["faults"] == []
    lay_out(box)
    if evening.screen in ("home", "winner", "tiebreak") or last_action is Evening.undo:
        rows = printed_champions(box.folder)
        assert rows == sorted(rows, key=lambda row: -row["wins"])
        table = {r["name"]: {k: r[k] for k in ("games", "wins", "best_turn")} for r in rows}
        assert table == evening.champions()


@pytest.fixture
def play_an_evening(tmp_path, caplog):
    """Plays the evening of a seed, and returns how often each action has been done so far."""
    config = tmp_path / "ekbox.yaml"
    config.write_text(CONFIG, encoding="utf-8")
    done = Counter()

    def play(seed):
        chance = random.Random(seed)
        with VirtualBox(config=config) as box:
            evening = Evening(Hands(box), done)
            try:
                for _ in range(ACTIONS_AN_EVENING):
                    assert_agrees(box, evening, evening.act(chance.choice))
            except Exception as error:
                script = [f"# with the config {CONFIG!r}", *evening.hands.script, "show"]
                error.add_note("\n".join(script))
                raise
        assert not [record for record in caplog.records if record.exc_info]
        return done

    return play


def test_the_box_keeps_the_rules_all_evening(play_an_evening):
    assert len(play_an_evening(-1)) >= len(ACTIONS) // 2


@pytest.mark.slow
def test_the_box_keeps_the_rules_through_every_action(play_an_evening):
    for seed in range(MOST_EVENINGS):
        done = play_an_evening(seed)
        never_done = [each.__name__ for each in ACTIONS if not done[each]]
        if seed + 1 >= FEWEST_EVENINGS and not never_done:
            break
    print(f"\n{done.total()} actions:", {each.__name__: done[each] for each in ACTIONS})
    assert not never_done

"""Whole evenings through the pins, with the box held against a plain model after every action.

`make test` plays two short evenings, and the long form plays on until it has met every action.
A failure prints its press script. EKBOX_EVENINGS raises the number of evenings in the long form.
"""

import contextlib
import io
import json
import os
import random
from collections import Counter

import pytest
from hypothesis import HealthCheck, Phase, note, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from ekbox.cli import main
from ekbox.sim.virtual import VirtualBox
from tests.evenings.evening import ACTIONS, Evening
from tests.evenings.hands import Hands
from tests.evenings.model import CONFIG
from tests.scoreboard.tables import lay_out

SETTINGS = settings(
    max_examples=int(os.environ.get("EKBOX_EVENINGS", "4")),
    stateful_step_count=100,
    database=None,
    deadline=None,
    phases=[Phase.generate],  # shrinking an evening takes minutes
    suppress_health_check=list(HealthCheck),
)


def printed_champions(folder):
    with contextlib.redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8")) as output:
        assert main(["champions", "--state", str(folder), "--format", "json"]) == 0
    output.seek(0)
    return json.load(output)


class Evenings(RuleBasedStateMachine):
    def __init__(self, config, done):
        super().__init__()
        self.at_the_end = contextlib.ExitStack()
        self.box = self.at_the_end.enter_context(VirtualBox(config=config))
        self.evening = Evening(Hands(self.box), done)
        self.last_action = None

    # One rule, since Hypothesis turns rules off at random, and most evenings would stall.
    @rule(luck=st.integers())
    def the_host_acts(self, luck):
        # Hypothesis likes to repeat a number, and the host should not repeat an action for that.
        self.last_action = self.evening.act(
            random.Random(f"{luck} {len(self.evening.hands.script)}").choice
        )

    @invariant()
    def the_box_agrees_with_the_model(self):
        game = self.evening.game
        shown = self.box.show()
        expected = game.shown() if game else {"screen": "home", "mode": None}
        assert {field: shown[field] for field in expected} == expected
        assert shown["faults"] == []

    @invariant()
    def the_scoreboard_can_be_laid_out(self):
        lay_out(self.box)

    @invariant()
    def the_store_has_the_same_champions(self):
        if (
            self.evening.screen in ("home", "winner", "tiebreak")
            or self.last_action is Evening.undo
        ):
            rows = printed_champions(self.box.folder)
            assert rows == sorted(rows, key=lambda row: -row["wins"])
            table = {r["name"]: {k: r[k] for k in ("games", "wins", "best_turn")} for r in rows}
            assert table == self.evening.champions()

    def teardown(self):
        note("\n".join([f"# with the config {CONFIG!r}", *self.evening.hands.script, "show"]))
        self.at_the_end.close()


@pytest.fixture
def play_evenings(tmp_path, caplog):
    """Plays evenings from a seed, and returns how often each action has been done so far."""
    config = tmp_path / "ekbox.yaml"
    config.write_text(CONFIG, encoding="utf-8")
    done = Counter()

    def play(number, how):
        run_state_machine_as_test(seed(number)(lambda: Evenings(config, done)), settings=how)
        assert not [record for record in caplog.records if record.exc_info]
        return done

    return play


def test_the_box_keeps_the_rules_all_evening(play_evenings):
    done = play_evenings(10, settings(SETTINGS, max_examples=2, stateful_step_count=50))
    assert len(done) >= len(ACTIONS) // 3


@pytest.mark.slow
def test_the_box_keeps_the_rules_through_every_action(play_evenings):
    # Another release of Hypothesis plays other evenings, which may need longer to meet everything.
    for number in range(10):
        done = play_evenings(number, SETTINGS)
        if not (never_done := [each.__name__ for each in ACTIONS if not done[each]]):
            break
    print(f"\n{done.total()} actions:", {each.__name__: done[each] for each in ACTIONS})
    assert not never_done

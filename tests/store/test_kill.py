"""A real process, killed in mid-script. `make kill-test` raises the count to 1,000.

A twin of the box plays the same lines and notes each state on the way. After the kill, the box
must be in one of the states between the last line that it answered and the last that it was sent.
"""

import json
import os
import random
import shutil
import subprocess
import sys
import time
from collections import Counter

from ekbox.sim.script import play
from ekbox.sim.virtual import VirtualBox
from tests.monkey import moves

KILLS = int(os.environ.get("EKBOX_KILLS", "20"))
SAME = [
    "mode",
    "round",
    "answerer",
    "reader",
    "checker",
    "turn",
    "totals",
    "tiebreak",
    "winners",
    "prompts_used",
]
KEPT_SCREENS = [
    "home",
    "players",
    "teams",
    "team_size",
    "rounds",
    "ready",
    "paused",
    "time_up",
    "settle",
    "review",
    "scores",
    "round_end",
    "deck_spent",
    "tiebreak",
    "winner",
    "casual",
]


def lines_for(chance, screen):
    for button, seconds, then in moves(chance, screen):
        for edge, length in (("down", seconds), ("up", then)):
            if button:
                yield f"{edge} {button}"
            # Short waits, so that the twin sees every state.
            yield from [f"wait {length / (1 + int(length * 4))}"] * (1 + int(length * 4))


def rehearse(chance, twin):
    """The lines of a stretch of play, and the state before them and after each."""
    lines, states, under = [], [twin.show()], None
    for _ in range(chance.randint(1, 14)):
        for line in lines_for(chance, states[-1]["screen"]):
            lines.append(line)
            states += play(twin, [line, "show"])
    for state in states:
        under = state["screen"] if state["screen"] in KEPT_SCREENS else under
        state["resumes_on"] = "paused" if state["screen"] in ("running", "countdown") else under
    return lines, states


def is_resumed(now, before):
    if now["screen"] != before["resumes_on"] or any(now[key] != before[key] for key in SAME):
        return False
    return now["screen"] != "paused" or 0 <= now["remaining"] - before["remaining"] + 1e-5 <= 1


def test_a_killed_box_is_back_in_the_right_game(tmp_path):
    chance, killed_on, possible = random.Random(2), Counter(), None
    state, config = tmp_path / "state", tmp_path / "ekbox.yaml"
    state.mkdir()
    config.write_text("turn_seconds: 3\ndeck_cards: 12\nnames: [Asha, Imran]")
    command = [sys.executable, "-m", "ekbox", "play", "-", "--state", state, "--config", config]
    for kill in range(KILLS + 1):
        if kill % 25 == 0 and kill < KILLS:  # or Casual, which has no end, would take over
            state.rename(tmp_path / f"state-{kill}")
            state.mkdir()
            possible = None
        shutil.rmtree(tmp_path / "twin", ignore_errors=True)
        shutil.copytree(state, tmp_path / "twin")
        with VirtualBox(tmp_path / "twin", config) as twin:
            lines, states = rehearse(chance, twin)
        answered = max(0, len(lines) - chance.randrange(12))

        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as box:

            def send(some, box=box):
                box.stdin.write("".join(f"{line}\n" for line in some).encode())
                box.stdin.flush()

            send(["show", *lines[:answered], "show"])
            resumed = json.loads(box.stdout.readline())
            box.stdout.readline()
            send(lines[answered:])
            moment = time.perf_counter() + chance.uniform(0, 0.004)
            while time.perf_counter() < moment:
                continue
            box.kill()

        assert not any("damaged" in fault for fault in resumed["faults"])
        assert possible is None or any(is_resumed(resumed, each) for each in possible), kill
        possible = states[answered:]
        killed_on[possible[0]["mode"], possible[0]["screen"]] += kill < KILLS
    print(f"\n{KILLS} kills, by mode and screen:", dict(killed_on.most_common()))

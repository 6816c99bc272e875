"""A real process, killed in mid-script. EKBOX_KILLS raises the count, as `make kill-test` does.

A twin of the box plays the same lines and notes each state on the way. After the kill, the box
must be in one of the states between the last line that it answered and the last that it was sent.
"""

import json
import os
import random
import subprocess
import sys
import time
from collections import Counter

import pytest

from ekbox.api import play as play_script
from ekbox.game.history import DeleteGame, NewSeason, Rename
from ekbox.sim.script import play
from ekbox.sim.virtual import VirtualBox
from tests.monkey import moves
from tests.store.stores import (
    FILE,
    backed_up,
    champions,
    copy_of,
    correct,
    many_games,
    sample_in,
    scores,
    send,
    store_of,
)

KILLS = int(os.environ.get("EKBOX_KILLS", "2"))
KILLS_AN_EVENING = min(KILLS, 20)  # then a new store, so that every mode gets its share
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
    "who",
    "who_is_playing",
    "players",
    "teams",
    "team_size",
    "rounds",
    "ready",
    "paused",
    "time_up",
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
            # Short waits, so that the kill is close behind the last line answered.
            yield from [f"wait {length / (1 + int(length * 4))}"] * (1 + int(length * 4))


def rehearse(chance, twin):
    """The lines of a stretch of play, every state on the way, and where each line leaves off."""
    lines = []
    states = [twin.show()]
    ends = [0]
    under = None
    step = twin.daemon.loop.step

    def noted_step():  # one wait can hold two changes, such as a press and then the alarm
        due = step()
        states.append(twin.show())
        return due

    twin.daemon.loop.step = noted_step
    for _ in range(chance.randint(1, 14)):
        for line in lines_for(chance, states[-1]["screen"]):
            lines.append(line)
            states += play(twin, [line, "show"])
            ends.append(len(states) - 1)
    del twin.daemon.loop.step
    for state in states:
        under = state["screen"] if state["screen"] in KEPT_SCREENS else under
        state["resumes_on"] = "paused" if state["screen"] in ("running", "countdown") else under
    return lines, states, ends


def assert_resumed(now, possible):
    assert not any("damaged" in fault for fault in now["faults"])
    for before, following in zip(possible, [*possible[1:], possible[-1]], strict=True):
        if now["screen"] == before["resumes_on"] and all(now[key] == before[key] for key in SAME):
            if now["screen"] != "paused":
                return
            # The kill may have come part of the way through a wait.
            least = before["remaining"] - (following["time"] - before["time"])
            if least - 1e-5 <= now["remaining"] <= before["remaining"] + 1:
                return
    raise AssertionError(f"{now} is none of {possible}")


def play_and_kill(chance, state, config, lines, answered, within=0.004):
    """Returns what the box showed when it started."""
    command = [sys.executable, "-m", "ekbox", "play", "-", "--state", state, "--config", config]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as box:

        def write(some):
            box.stdin.write("".join(f"{line}\n" for line in some).encode())
            box.stdin.flush()

        write(["show", *lines[:answered], "show"])
        first = json.loads(box.stdout.readline())
        assert box.stdout.readline()
        write(lines[answered:])
        moment = time.perf_counter() + chance.uniform(0, within)
        while time.perf_counter() < moment:
            continue
        box.kill()
    return first


@pytest.mark.slow
def test_a_killed_box_is_back_in_the_right_game(tmp_path):
    chance = random.Random(2)
    killed_on = Counter()
    config = tmp_path / "ekbox.yaml"
    config.write_text("turn_seconds: 3\ndeck_cards: 12\nnames: [Asha, Imran]")
    for evening in range(KILLS // KILLS_AN_EVENING):
        state = tmp_path / f"state-{evening}"
        possible = None
        state.mkdir()
        if evening % 2 == 0:  # so that even a few kills fall within a game
            store_of(state, many_games(2))
        for _ in range(KILLS_AN_EVENING):
            with VirtualBox(copy_of(state, "twin"), config) as twin:
                lines, states, ends = rehearse(chance, twin)
            answered = max(0, len(lines) - chance.randrange(12))
            first = play_and_kill(chance, state, config, lines, answered)
            if possible:
                assert_resumed(first, possible)
            possible = states[ends[answered] :]
            killed_on.update([possible[0]["screen"], f"mode {possible[0]['mode']}"])
        assert_resumed(play_and_kill(chance, state, config, [], 0), possible)
    print(f"\n{KILLS} kills:", dict(killed_on.most_common()))


UNDELETE = "tap misread\nchoose Past games\nchoose Deleted games\ntap next\nchoose Restore\n"


def kill_in_a_commit(chance, state, *arguments, script=""):
    """Returns whether the kill left a journal, and so came in the middle of a commit."""
    journal = state / f"{FILE}-journal"
    command = [sys.executable, "-m", "ekbox", *arguments, "--state", state]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
        process.stdin.write(script.encode())
        process.stdin.close()
        while not journal.exists() and process.poll() is None:
            time.sleep(0.0001)
        time.sleep(chance.uniform(0, 0.1) ** 2)
        process.kill()
    return journal.exists()


@pytest.mark.parametrize("job", ["3-live", "4-box", "import", "restore", "undelete"])
@pytest.mark.slow
def test_a_kill_leaves_a_change_whole_or_not_made(tmp_path, job):
    chance = random.Random(3)
    original = tmp_path / "original"
    script = ""
    is_migration = job[0].isdigit()
    if is_migration:
        arguments = ("import", sample_in(original, job))  # which adds nothing else
    elif job == "restore":
        arguments = ("restore", backed_up(store_of(original, many_games(40))))
        correct(original, Rename("Asha", None), DeleteGame(1), NewSeason())
    elif job == "import":
        store_of(original, many_games(3))
        arguments = ("import", store_of(tmp_path / "other", many_games(40)))
    else:
        correct(store_of(original, [*many_games(3)[:2], None]), DeleteGame(1))
        arguments = ("play", "-")
        script = UNDELETE
    done = copy_of(original, "done")
    play_script(script, state=done) if script else send(arguments[1], done, arguments[0])
    possible = [(scores(each), champions(each)) for each in (original, done)]
    endings = Counter()
    assert (possible[0] == possible[1]) == is_migration
    for _ in range(1 + KILLS // 10):
        state = copy_of(original, "state")
        is_cut = kill_in_a_commit(chance, state, *arguments, script=script)
        ending = possible.index((scores(state), champions(state)))
        assert play_script("show", state=state)[0]["faults"] == []
        assert (scores(state), champions(state)) == possible[ending]
        endings["in a commit" if is_cut else "between commits", ending] += 1
    print(f"\nKills around the {job}:", dict(endings))

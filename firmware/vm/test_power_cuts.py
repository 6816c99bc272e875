"""The emulator is killed in play: whatever the guest had not yet sent to its disk is lost."""

import random
import shutil
import time

import laptop
import pytest
from box import CORRECT, MISREAD, NEXT, PASS, TAP_SECONDS, Box, counts
from virtual_pi import wait_for

FORMAT_3 = laptop.CHECKOUT / "tests/store/samples/format-3-live"


def cut(box: Box) -> str:
    """Pull the plug, and return the screen that the box comes back on."""
    box.pi.pull_plug()
    screen = box.switch_on()
    box.pi.ask("copy_store")  # which runs SQLite's integrity check
    assert box.service("NRestarts") == "0"
    return screen


def cut_while_pressing(box: Box, button: int) -> str:
    box.pi.send("press", button, TAP_SECONDS)
    delay = random.uniform(0.02, 0.25)
    print(f"cut {delay:.3f} s into a press")
    time.sleep(delay)
    return cut(box)


def test_a_turn_survives_two_cuts(box: Box) -> None:
    box.switch_on(turn_seconds=600)
    box.new_game_for_two()
    box.start_turn()
    box.tap(CORRECT, PASS, CORRECT)
    before = box.wait_until_saved((2, 1, 0))
    assert cut(box) == "paused"
    assert box.game() == before

    box.resume()
    assert cut_while_pressing(box, CORRECT) == "paused"
    after = box.game()
    assert counts(after["turn_in_progress"]) in ((2, 1, 0), (3, 1, 0))
    assert (after["game"], after["turns"]) == (before["game"], before["turns"])


@pytest.mark.long
def test_a_game_survives_eight_cuts_after_its_turns(box: Box) -> None:
    box.switch_on(turn_seconds=10)
    box.new_game_for_two()
    for screen_after_turn in ("ready", "round_end"):
        box.start_turn()
        box.tap(CORRECT, PASS, CORRECT)
        box.wait_for_screen("review")
        in_review = box.wait_until_saved((2, 1, 0))
        assert cut(box) == "review"
        assert box.game() == in_review

        time.sleep(1)
        if cut_while_pressing(box, NEXT) == "review":
            assert box.game() == in_review
            box.record_turn()
        recorded = box.game()
        assert recorded["turns"][:-1] == in_review["turns"]
        assert counts(recorded["turns"][-1]) == counts(in_review["turn_in_progress"])
        assert cut(box) == screen_after_turn

        box.pi.pull_plug()  # the next cut is to come during a start
        box.pi.plug_in()
        wait_for("the daemon to take its store", lambda: store_is_taken(box))
        assert cut(box) == screen_after_turn
        assert box.game() == recorded


@pytest.mark.long
def test_cuts_in_a_migration_a_restore_and_an_import_lose_nothing(box: Box) -> None:
    pi = box.pi
    with pi.boot.as_folder() as card:
        shutil.copytree(FORMAT_3, card / "old")
        laptop.back_up_a_win_for_asha(card / "theirs.ekbox", pi.folder / "theirs")
    games = laptop.ekbox("games", "--state", shutil.copytree(FORMAT_3, pi.folder / "old"))
    box.switch_on()
    box.wait_until_booted()
    pi.run(
        "systemctl stop ekbox; cd /var/lib/ekbox; rm -f ekbox.sqlite3*; "
        "install --owner=ekbox --mode=644 /boot/firmware/old/* .; sync"
    )
    assert cut_in_commit(box, "ekbox", "run", "systemctl start --no-block ekbox") == "review"
    assert box.on_the_store("games") == games
    assert counts(box.game()["turn_in_progress"]) == (2, 0, 0)

    box.wait_for_screen("review")
    box.tap(CORRECT)
    box.record_turn()
    box.tap(CORRECT, NEXT)
    box.wait_for_screen("winner")
    wait_for("the result", lambda: box.game()["winners"] == ["Nilo"])
    games = box.on_the_store("games")
    open_the_deleted_game(box)
    assert cut_in_commit(box, "ekbox", "press", NEXT, TAP_SECONDS) == "winner"
    assert box.on_the_store("games") == games
    open_the_deleted_game(box)
    box.tap(NEXT)
    wait_for("the restore", lambda: box.on_the_store("games") != games)
    games = box.on_the_store("games")

    pi.run("cd /boot/firmware; mv theirs.ekbox ekbox/import; sync")
    cut_in_commit(box, "ekbox-import", "run", "systemctl start --no-block ekbox-import")
    assert "theirs.ekbox is now ekbox/imported" in box.log()
    [added] = set(box.on_the_store("games").splitlines()) ^ set(games.splitlines())
    assert "won by Asha" in added
    assert pi.run("find /var/lib/ekbox -mindepth 1 -type d") == "", "a store was set aside"


def cut_in_commit(box: Box, unit: str, *request: object) -> str:
    box.wait_until_booted()
    box.pi.ask("freeze_in_commit", unit, *request)
    return cut(box)


def open_the_deleted_game(box: Box) -> None:
    time.sleep(5)  # the drum roll
    for buttons, screen in (
        ([MISREAD], "more"),
        ([CORRECT, CORRECT, CORRECT, NEXT], "past_games"),
        ([PASS, NEXT], "deleted_games"),
        ([NEXT], "past_game"),
    ):
        box.tap(*buttons)
        box.wait_for_screen(screen)
        time.sleep(2)  # the history is read meanwhile


def store_is_taken(box: Box) -> bool:
    """This looks for the store's lock, since the store itself is open only briefly."""
    return "/var/lib/ekbox" in box.pi.attempt(f"ls -l /proc/{box.service('MainPID')}/fd")[1]

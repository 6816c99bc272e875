import sys
from itertools import pairwise

import pytest
from msgspec.structs import replace

from ekbox.api import play
from ekbox.game.game import Game
from ekbox.game.history import Unsaved
from ekbox.game.table import Mode, Table
from ekbox.store import archive
from ekbox.store.store import Store
from ekbox.store.tables import FORMAT_VERSION
from tests.host import counts
from tests.store.stores import (
    UNPLAYED,
    champions,
    decided,
    files_in,
    played,
    run,
    sql,
    store_of,
    whole_games,
)


def test_a_running_turn_comes_back_paused_with_at_most_a_second_more(make_host):
    host = make_host("turn_seconds: 60").individual()
    host.tap("next")
    host.tap("correct", 2)
    for step in range(20):
        host.wait(0.13 * step)
        had = host["remaining"]
        host.unplug()
        assert (host["screen"], host["turn"]) == ("paused", counts(2))
        assert had <= host["remaining"] <= had + 1
        host.tap("next")
        host.wait(2.2)


def test_a_press_is_stored_at_once(host):
    host.individual().tap("next")
    host.set_button("correct", down=True)
    host.wait(0.002)
    host.unplug()
    assert host["turn"] == counts(1)


def test_a_half_fixed_turn_comes_back(host):
    host.individual().turn(1)
    host.more("Fix a turn")
    host.tap("next")
    host.tap("correct")
    host.more("This game", "Rules")
    host.unplug()
    assert (host["screen"], host["turn"], host["totals"]["P1"]) == ("review", counts(2), 1)


def test_a_fixed_turn_stays_fixed_and_its_game_keeps_its_number(host):
    host.individual().turn(1)
    host.unplug()
    host.hold("misread")
    host.tap("correct")
    host.tap("next")
    host.unplug()
    assert (host["screen"], host["totals"]["P1"], list(whole_games(host.folder))) == (
        "ready",
        2,
        [1],
    )


def test_start_over_leaves_no_game(host):
    host.individual(2).turns(1, 2)
    host.choose("Finish game", "Play again")
    assert list(whole_games(host.folder)) == [1, 2]
    host.tap("misread")
    host.choose("Start over")
    host.tap("correct")
    host.unplug()
    assert (host["screen"], host["faults"]) == ("home", [])
    assert [stored.id for stored in archive.stored_games(host.folder)] == [1]


def test_what_undo_takes_back_stays_so_and_the_champions_follow(make_host, tmp_path):
    host = make_host(state=store_of(tmp_path, [replace(decided(Asha=3, Imran=1), last_round=None)]))
    host.choose("Finish game")
    assert champions(tmp_path)["Asha"] == (1, 1)
    host.undo()
    host.unplug()
    assert (host["screen"], champions(tmp_path)) == ("round_end", {})


def test_an_idle_box_writes_nothing(host):
    host.individual().turn(1)
    before = {file: file.read_bytes() for file in host.folder.iterdir()}
    host.wait(1000)
    assert {file: file.read_bytes() for file in host.folder.iterdir()} == before


def test_a_store_that_refuses_is_tried_again_each_second(host):
    host.fault("disk-full")
    host.individual(2)
    tries = []
    check = host.rig.hardware.disk.check
    host.rig.hardware.disk.check = lambda folder: tries.append(folder) or check(folder)
    host.wait(10)
    assert len(tries) == 10


def times_of_commits(host, monkeypatch):
    times = []
    commit = Store.commit
    monkeypatch.setattr(Store, "commit", lambda own: times.append(host.clock.now()) or commit(own))
    return times


def test_the_box_looks_for_an_import_every_two_seconds_until_its_panel_dims(host, monkeypatch):
    looks = times_of_commits(host, monkeypatch)
    host.wait(1000)
    assert {round(later - earlier) for earlier, later in pairwise(looks)} == {2}
    assert 170 < looks[-1] <= 181


def test_a_running_clock_is_saved_every_eight_tenths_of_a_second(make_host, monkeypatch):
    host = make_host("turn_seconds: 60").individual(2)
    host.tap("next")
    saves = times_of_commits(host, monkeypatch)
    host.wait(3)
    assert {round(later - earlier, 3) for earlier, later in pairwise(saves)} == {0.8}


def test_games_that_ended_while_the_disk_was_full_are_kept(host):
    host.fault("disk-full")
    host.individual(2).turns(1, 2)
    host.choose("Finish game", "Play again")
    host.mend("disk-full")
    host.wait(1)
    assert [stored.game.winners for stored in archive.stored_games(host.folder)] == [("P2",), ()]


def test_a_newer_store_is_left_untouched(make_host, tmp_path):
    sql(store_of(tmp_path, [UNPLAYED]), "ALTER TABLE box ADD COLUMN more")
    sql(tmp_path, f"PRAGMA user_version = {FORMAT_VERSION + 1}")
    before = files_in(tmp_path)
    with make_host(state=tmp_path) as host:
        host.individual()
        assert host.sees("Not saving: store is newer")
    result = run("games", "--state", tmp_path)
    assert (result.returncode, f"format {FORMAT_VERSION + 1}" in result.stderr) == (1, True)
    assert files_in(tmp_path) == before and not list(tmp_path.glob("damaged-*"))


def test_a_file_in_the_folder_s_place_does_not_stop_play(make_host, tmp_path):
    (tmp_path / "state").write_text("in the way")
    host = make_host(state=tmp_path / "state").individual()
    assert "Not saving" in host["faults"]
    (tmp_path / "state").unlink()
    host.wait(1)
    host.unplug()
    assert host["screen"] == "ready"


def test_a_disk_that_really_refuses_writes(ekbox, tmp_path):
    resource = pytest.importorskip("resource")

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (8_000, 8_000))

    play("choose Individual\nchoose No names\nchoose 2\ntap next", state=tmp_path)
    script = "tap next\nwait 4\ntap correct 3\nshow\n"
    result = ekbox("play", "-", "--state", tmp_path, stdin=script, preexec_fn=limit)
    assert (result.returncode, '"correct": 3,' in result.stdout) == (0, True)
    assert "Not saving" in result.stderr
    assert play("show", state=tmp_path)[0]["screen"] == "paused"


@pytest.fixture
def late(make_host, tmp_path):
    """A box whose store has a game under way, but is out of reach until `late.reconnect()`."""
    if sys.platform == "win32":
        pytest.skip("there, a file in the way looks like a store that is not made yet")
    store_of(tmp_path / "card", [played(Game(Mode.INDIVIDUAL, Table.of_players(3)), 3)])
    (state := tmp_path / "state").write_text("in the way")
    host = make_host(state=state)

    def reconnect():
        state.unlink()
        (tmp_path / "card").rename(state)

    host.reconnect = reconnect
    assert (host["screen"], host["faults"]) == ("home", ["Not saving"])
    return host


@pytest.mark.parametrize("presses", [[], ["next"]])
def test_a_store_that_opens_late_is_resumed(late, presses):
    for button in presses:
        late.tap(button)
    late.reconnect()
    late.wait(2)
    assert (late["screen"], late["totals"]["P1"], late["faults"]) == ("ready", 3, [])
    late.turn(2)
    late.unplug()
    assert late["totals"] == {"P1": 3, "P2": 2, "P3": 0}
    assert list(whole_games(late.folder)) == [1]


def test_a_press_just_before_a_late_store_opens_does_not_abandon_its_game(late):
    late.tap("correct")
    late.reconnect()
    late.fault("disk-slow")  # so that a wrong save would be the last before the plug
    late.wait(1.2)
    late.unplug()
    assert late["totals"]["P1"] == 3


def test_a_new_game_goes_on_when_the_store_opens_late(late):
    late.individual(2).turn(1)
    late.reconnect()
    late.wait(1)
    late.unplug()
    assert late["totals"] == {"P1": 1, "P2": 0}
    games = [stored.game for stored in whole_games(late.folder).values()]
    assert [game.turns[0].correct for game in games] == [3, 1]


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_a_store_in_ram_is_said_not_to_be_saving(make_host, tmp_path, monkeypatch):
    monkeypatch.setattr("ekbox.hardware.system.filesystem_of", lambda folder, mounts: "tmpfs")
    host = make_host(state=tmp_path)
    assert host.sees("Not saving: store in RAM")
    host.individual().turn(1)
    assert host.daemon.controller.state.unsaved == Unsaved(games=1)


def test_the_screens_learn_what_a_power_off_would_lose(make_host, tmp_path):
    host = make_host(state=store_of(tmp_path, [decided(Uma=1, Vik=2), None]))

    def unsaved():
        return host.daemon.controller.state.unsaved

    host.fault("disk-full")
    host.more("New season")
    host.choose("Yes")
    host.individual(2)
    assert unsaved() == Unsaved(games=0, corrections=1)
    host.turns(1, 2)
    host.choose("Finish game", "Play again")
    assert unsaved() == Unsaved(games=1, corrections=1)
    host.turn(1)
    assert unsaved() == Unsaved(games=2, corrections=1)
    host.mend("disk-full")
    host.wait(1)
    assert unsaved() is None

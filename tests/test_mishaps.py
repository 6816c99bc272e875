"""Ordinary mishaps end a command with a message, and never keep the box from starting."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from ekbox.cli import main
from ekbox.config.loading import LAST_GOOD
from tests.store.stores import decided, store_of

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and permissions")

SET_UP = "choose Individual\nchoose No names\nchoose 4\n"
BAD_PLACES = ["loop", "file/under", "closed", "closed/under", "x" * 300]


def command(*arguments):
    """The command line. Root gives up its right to enter any folder."""
    prefix = []
    if os.geteuid() == 0:
        if not shutil.which("setpriv"):
            pytest.skip("as root, this needs setpriv")
        prefix = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"]
    return [*prefix, sys.executable, "-m", "ekbox", *arguments]


def run(*arguments, script=SET_UP, stdout=subprocess.PIPE):
    result = subprocess.run(
        command(*arguments),
        input=f"{script}show\n",
        stdout=stdout,
        stderr=subprocess.PIPE,
        text=True,
        timeout=120,
    )
    assert "Traceback" not in result.stderr and "Exception" not in result.stderr, result.stderr
    return result


@pytest.fixture
def run_quickly(capfd):
    """As `run`, but in this process, unless the command has to be kept out of a folder."""

    def run_quickly(*arguments):
        if any(argument.startswith("closed") for argument in arguments):
            return run(*arguments)
        Path("script").write_text(f"{SET_UP}show\n")
        arguments = ["script" if argument == "-" else argument for argument in arguments]
        return subprocess.CompletedProcess(arguments, main(arguments), *capfd.readouterr())

    return run_quickly


@pytest.fixture(autouse=True)
def places(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent.parent))
    monkeypatch.setenv("STATE_DIRECTORY", str(tmp_path / "state"))
    monkeypatch.chdir(tmp_path)
    Path("loop").symlink_to("loop")
    Path("file").write_text("turn_seconds: 45")
    Path("closed").mkdir(mode=0)
    yield
    (tmp_path / "closed").chmod(0o700)


@pytest.mark.slow
@pytest.mark.parametrize(
    "line",
    [
        "games",
        "export",
        "export --format png",
        "champions",
        "check-config file",
        "play -",
        "selftest --mock",
        "bench --quick --only start",
    ],
)
def test_a_full_disk_under_the_output(tmp_path, line):
    store_of(tmp_path / "state", [decided(Asha=2, Bo=1)])
    with Path("/dev/full").open("w") as full:
        result = run(*line.split(), stdout=full)
    assert (result.returncode, "No space left" in result.stderr.splitlines()[-1]) == (1, True)


@pytest.mark.parametrize(
    "line",
    [
        *(f"{name} --state" for name in ("sim", "run --mock", "play -", "games", "export")),
        "champions --state",
        "silence --state",
        "export --output",
        "tv --scoreboard",
        "backup",
        "import",
        "selftest --mock --config",
    ],
)
def test_the_home_of_a_user_who_does_not_exist(line, capsys):
    with pytest.raises(SystemExit) as ended:
        main([*line.split(), "~nobodyhere/x"])
    assert ended.value.code == 2 and "no home folder for ~nobodyhere" in capsys.readouterr().err


@pytest.mark.parametrize("place", ["loop", "closed", "x" * 300], ids=lambda place: place[:12])
@pytest.mark.parametrize("name", ["games", "export", "champions"])
def test_a_store_that_cannot_be_reached_is_not_called_empty(run_quickly, name, place):
    result = run_quickly(name, "--state", place)
    assert (result.returncode, result.stdout, place in result.stderr) == (1, "", True)


@pytest.mark.parametrize("place", BAD_PLACES, ids=lambda place: place[:12])
@pytest.mark.parametrize("name", ["check-config", "play"])
def test_a_file_that_cannot_be_read_is_named(run_quickly, name, place):
    result = run_quickly(name, place)
    assert (result.returncode, place in result.stderr, "read" in result.stderr) == (2, True, True)


@pytest.mark.parametrize("place", ["/dev/full", "loop", "closed/under"])
def test_a_sheet_that_cannot_be_written_is_named(run_quickly, tmp_path, place):
    store_of(tmp_path / "state", [decided(Asha=2, Bo=1)])
    result = run_quickly("export", "--output", place)
    assert (result.returncode != 0, place in result.stderr) == (True, True)


@pytest.mark.parametrize("place", BAD_PLACES, ids=lambda place: place[:12])
def test_a_game_goes_on_with_no_config_and_nowhere_to_save(run_quickly, place):
    result = run_quickly("play", "-", "--state", place, "--config", place)
    shown = json.loads(result.stdout)
    assert (result.returncode, shown["screen"]) == (0, "ready")
    assert "Config file not read" in shown["faults"] and len(shown["faults"]) == 2


@pytest.mark.slow
@pytest.mark.parametrize("place", BAD_PLACES, ids=lambda place: place[:12])
def test_the_box_starts_with_no_config_and_nowhere_to_save(place):
    with (
        tempfile.TemporaryDirectory() as short,  # a socket's path has a small limit
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd,
    ):
        systemd.bind(f"{short}/notify")
        systemd.settimeout(60)
        with subprocess.Popen(
            command("run", "--mock", "--state", place, "--config", place, "--scoreboard", place),
            env={**os.environ, "NOTIFY_SOCKET": f"{short}/notify"},
            stderr=subprocess.PIPE,
            text=True,
        ) as box:
            try:
                assert systemd.recv(99) == b"READY=1"
                box.terminate()
                log = box.communicate(timeout=60)[1]
            finally:
                box.kill()
    assert (box.returncode, "Traceback" in log, "on the defaults" in log) == (0, False, True), log


def test_a_closed_config_folder_falls_back_on_the_last_good_settings():
    run("play", "-", "--state", "state", "--config", "file")
    result = run(
        "play", "-", "--state", "state", "--config", "closed/ekbox.yaml", script="tap next\n"
    )
    assert ("Permission denied" in result.stderr, "last good" in result.stderr) == (True, True)
    assert 40 < json.loads(result.stdout)["remaining"] < 45


def test_a_sound_folder_that_may_not_be_entered():
    Path("file").write_text("sound:\n  folder: closed/sounds")
    result = run("check-config", "file")
    assert (result.returncode, "closed/sounds" in result.stderr) == (0, True)


@pytest.mark.parametrize("make", ["mkdir", "mkfifo"])
@pytest.mark.parametrize("config", ["file", "missing", "odd"])
def test_things_that_are_no_files_where_the_config_and_its_copy_belong(run_quickly, make, config):
    Path("state").mkdir()
    subprocess.run([make, "odd", f"state/{LAST_GOOD}"], check=True)
    result = run_quickly("play", "-", "--state", "state", "--config", config)
    assert (result.returncode, json.loads(result.stdout)["screen"]) == (0, "ready")

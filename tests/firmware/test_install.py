"""A whole install and uninstall. The machine is a folder, and only notes the commands."""

import fcntl
import os
import signal
import sys
import sysconfig
import time
import zipfile
from contextlib import nullcontext

import pytest

from ekbox.sdcard import InstallError, payload
from firmware.installer.cli import main
from firmware.installer.machine import Machine
from firmware.installer.tree import Tree
from tests.firmware.conftest import CHECKOUT

PYTHON = sysconfig.get_python_version()
LINES = (CHECKOUT / "firmware/packages.txt").read_text().splitlines()
PACKAGES = [line for line in LINES if line[:1].isalnum()]
SERVICE_USER = "root:x:0:0::/root:/bin/sh\nekbox:x:990:990:Box:/var/lib/ekbox:/usr/sbin/nologin\n"


def put_wheel(folder):
    folder.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(folder / "part-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("part.py", "")


class FakeMachine(Machine):
    """A command fails if it has one of the phrases in `failing`."""

    def __init__(self, root):
        super().__init__(Tree(root), is_root=True)
        self.commands = []
        self.failing = []
        self.answers = {}

    def unfit(self):
        return None

    not_a_pi = unfit

    def ask(self, *command):
        self.commands.append(line := " ".join(map(str, command)))
        if any(phrase in line for phrase in self.failing):
            return None
        return self.answers.get(command[0], "")

    def run(self, *command):
        if self.ask(*command) is None:
            raise InstallError("This failed")
        if "venv" in command:
            (command[-1] / "bin").mkdir()
        elif "download" in command:
            put_wheel(*self.tree.root.glob("opt/ekbox/releases/*/tmp*"))

    def alongside(self, *command):
        self.ask(*command)
        return nullcontext()

    def ran(self, phrase):
        return [line for line in self.commands if phrase in line]

    def install(self, *flags):
        self.commands = []
        return main(list(map(str, flags)), self)


@pytest.fixture
def calls(monkeypatch):
    """What would change this process or this machine is only noted."""
    calls = []
    for module, name in ((time, "sleep"), (os, "sync"), (os, "umask"), (signal, "signal")):
        monkeypatch.setattr(module, name, lambda *given, name=name: calls.append((name, *given)))
    monkeypatch.setattr(sys, "path", sys.path.copy())
    return calls


@pytest.fixture
def pi(card, calls):
    (card.root / "run/systemd/system").mkdir(parents=True)
    return FakeMachine(card.root)


@pytest.fixture
def bundle(tmp_path):
    put_wheel(tmp_path / "bundle" / PYTHON)
    (tmp_path / "bundle/ekbox.yaml").write_text("display: {bus: spi}\n")
    return tmp_path / "bundle"


def releases(card):
    return list(card.root.glob("opt/ekbox/releases/*"))


def test_a_first_install_builds_a_release_that_anyone_can_run(card, pi, calls, capsys):
    assert pi.install() == 0
    [release] = releases(card)
    assert (card.root / "opt/ekbox/current").readlink() == release
    launcher = release / "bin/ekbox"
    libraries = release / f"lib/python{PYTHON}/site-packages"
    assert release.stat().st_mode & 0o7777 == launcher.stat().st_mode & 0o7777 == 0o755
    assert launcher.read_text().startswith(f"#!{release}/bin/python -I\n")
    assert (libraries / "ekbox.pth").read_text() == f"{release}/source\n"
    assert (libraries / "part.py").exists() and (release / "source/ekbox/cli.py").exists()
    assert pi.ran("compileall")[0].startswith(f"{release}/bin/python ")
    assert pi.ran("compileall")[0].endswith(f" {release}/lib {release}/source")
    assert pi.ran("systemctl restart ekbox.service") and not pi.ran("trial") + pi.ran("busy.py")
    assert ("umask", 0o022) in calls and calls[-1] == ("sync",)
    assert {given[1] for given in calls if given[0] == "signal"} == {signal.SIGHUP, signal.SIGTERM}
    assert capsys.readouterr().out.endswith("Reboot to finish: sudo reboot\n")


def test_a_bundle_needs_no_pip_shows_its_work_and_leaves_settings_to_fall_back_on(card, pi, bundle):
    assert pi.install("--bundle", bundle) == 0
    [release] = releases(card)
    assert not pi.ran("download") + pi.ran("python3-pip")
    script = release / "source/firmware/files/busy.py"
    assert pi.ran("busy.py") == [f"{release}/bin/python -I {script} {bundle}/ekbox.yaml"]
    last_good = card.root / "var/lib/ekbox/last-good-config.yaml"
    assert last_good.read_text() == "display: {bus: spi}\n"
    last_good.write_text("the box's own")
    assert pi.install("--bundle", bundle) == 0 and last_good.read_text() == "the box's own"


def test_a_bundle_for_another_python_installs_nothing(card, pi, bundle, capsys):
    (bundle / PYTHON).rename(bundle / "3.1")
    assert (pi.install("--bundle", bundle), releases(card)) == (1, [])
    said = capsys.readouterr()
    assert f"no packages for Python {PYTHON}" in said.err and "is not installed" in said.out


def test_only_missing_packages_are_installed_and_a_new_name_stands_for_an_old(pi):
    first, second, *rest = PACKAGES
    rows = [f"installed new-name other,{second}", f"config-files {first}"]
    pi.answers["dpkg-query"] = "\n".join([*rows, *(f"installed {name}" for name in rest)])
    assert pi.install() == 0
    assert pi.ran("apt-get")[1].endswith(f"--no-install-recommends {first}")
    pi.answers["dpkg-query"] += f"\ninstalled {first}"
    assert pi.install() == 0 and not pi.ran("apt-get")


@pytest.mark.parametrize("audit", ["", "half configured"])
def test_packages_that_were_cut_short_are_finished_first(pi, audit):
    pi.answers["dpkg"] = audit
    pi.failing = ["apt-get"]
    assert pi.install() == 1
    assert bool(pi.ran("dpkg --configure --pending")) == bool(audit)


@pytest.mark.parametrize("step", ["apt-get", "download"])
def test_a_failed_download_asks_about_the_network(card, pi, capsys, step):
    pi.failing = [step]
    assert (pi.install(), releases(card), card.units.exists()) == (1, [], False)
    assert "Is the Pi online" in capsys.readouterr().err


def test_the_same_version_is_built_again_only_if_it_is_broken(card, pi, capsys):
    pi.answers["id"] = "uid=990(ekbox)"
    pi.install()
    before = releases(card)
    capsys.readouterr()
    assert (pi.install(), releases(card), pi.ran("trial")) == (0, before, [])
    said = capsys.readouterr().out
    assert "installed already" in said and "No file needs" in said and "Reboot" not in said
    pi.failing = [f"--chdir={before[0]}"]
    assert pi.install() == 0 and pi.ran("start ekbox-trial")
    assert len(releases(card)) == 1 and releases(card) != before


def test_a_change_to_any_one_file_is_a_new_version(card, pi, monkeypatch, tmp_path):
    (file := tmp_path / "cli.py").write_text("one")
    monkeypatch.setattr(payload, "files", lambda: {"ekbox/cli.py": file})
    pi.install()
    before = releases(card)
    file.write_text("two")
    assert pi.install() == 0 and releases(card) != before
    assert (releases(card)[0] / "source/ekbox/cli.py").read_text() == "two"


@pytest.mark.parametrize("was_running", [True, False])
def test_a_changed_unit_has_a_trial_which_leaves_the_service_as_it_was(
    card, pi, calls, was_running
):
    pi.answers["id"] = "uid=990(ekbox)"
    pi.install()
    (card.units / "ekbox.service").write_text("an older unit")
    pi.failing = [] if was_running else ["is-active ekbox.service"]
    assert pi.install() == 0 and ("sleep", 5) in calls
    assert bool(pi.ran("systemctl start ekbox.service")) == was_running
    assert not list(card.root.glob("run/systemd/system/*"))


def test_a_service_that_does_not_start_gives_its_log(pi, capsys):
    pi.failing = ["restart ekbox.service"]
    pi.answers["journalctl"] = "Starting ekbox\nan older error\nStarting ekbox\nGPIO 22 is busy\n"
    pi.answers["journalctl"] += "Starting ekbox\n"
    assert pi.install() == 1
    assert "did not start:\nGPIO 22 is busy\nIf another" in capsys.readouterr().err


def test_ctrl_c_says_how_to_finish(pi, capsys):
    def interrupt(*_):
        raise KeyboardInterrupt

    pi.run = interrupt
    assert pi.install() == 130 and "Run it again" in capsys.readouterr().err


def test_two_installers_cannot_run_at_once(card, pi, capsys):
    with (card.root / "run/ekbox-install.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        assert (pi.install(), pi.commands) == (1, [])
    assert "Another install.sh is running" in capsys.readouterr().err


def test_a_shared_pi_is_remembered(card, pi):
    assert pi.install("--shared") == pi.install() == pi.install("--shared") == 0
    assert not (card.units / "cron.service").is_symlink()


@pytest.mark.parametrize("has_games", [True, False])
def test_uninstalling_leaves_only_the_games_and_names_the_packages(card, pi, capsys, has_games):
    card.put("etc/passwd", SERVICE_USER)
    card.put("run/ekbox-install.lock", "")
    if has_games:
        card.put("var/lib/ekbox/ekbox.sqlite3", "the games")
    before = card.snapshot()
    assert pi.install() == pi.install("--uninstall") == 0
    assert card.snapshot() == before
    assert pi.ran("stop ekbox.service") and pi.ran("stop ekbox-tv") and pi.ran("userdel ekbox")
    assert pi.ran("chown") == ["chown --recursive root:root /var/lib/ekbox"] * has_games
    assert f"apt autoremove {' '.join(sorted(PACKAGES))}\n" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("flags", "verbs"), [((), {"install", "build", "start"}), (["--uninstall"], {"stop"})]
)
def test_a_dry_run_names_the_steps_beyond_the_files(pi, capsys, flags, verbs):
    assert pi.install("--dry-run", *flags) == 0
    said = {line.split()[0] for line in capsys.readouterr().out.splitlines()}
    assert said & {"install", "build", "start", "stop"} == verbs

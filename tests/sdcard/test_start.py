"""The boot hook, on a folder that `ekbox card` wrote. Its commands are recorded, and not run."""

import ast
import sys

import pytest

from ekbox.sdcard import start


class PowerCut(BaseException):
    pass


class Pi:
    enabled = ("ekbox.service", "ekbox-tv.service")

    def __init__(self, card):
        self.card = card
        self.stock = card.cmdline.read_bytes()
        card.write()

    def start(self, *arguments, installer=lambda: (0, "")):
        self.commands = []

        def run(program, *words):
            if words[0] == "is-enabled":
                return int(words[1] not in self.enabled), ""
            if words[0] == "start":
                assert words[2:] == self.enabled
            if program != "sh":
                self.commands.append(words[0])
                return 0, ""
            assert words[0].read_text().startswith("#!/bin/sh")
            assert words[1:] == ("--bundle", self.card.bundle)
            self.commands.append("install")
            return installer()

        start.main(self.card.boot, list(arguments), run)

    @property
    def log(self):
        return (self.card.boot / "ekbox/log.txt").read_text()

    @property
    def is_disarmed(self):
        return self.card.cmdline.read_bytes() == self.stock


@pytest.fixture
def pi(card):
    return Pi(card)


def cut():
    raise PowerCut


def test_it_installs_removes_its_options_and_restarts(pi):
    pi.start(installer=lambda: (0, "create a file\nWarning: GPIO 3 is taken"))
    assert pi.commands == ["stop", "install", "reboot"]
    assert pi.log == "* Warning: GPIO 3 is taken\n\n* ekbox is installed.\n\n"
    assert pi.is_disarmed


def test_it_keeps_what_the_first_start_and_the_installer_did_to_the_line(pi):
    def edited(line):
        return line.replace(b"0a1b2c3d", b"ffffffff").replace(b"\n", b" video=HDMI-A-1:e\n")

    pi.card.cmdline.write_bytes(edited(pi.card.cmdline.read_bytes()))
    pi.start()
    assert pi.card.cmdline.read_bytes() == edited(pi.stock)


def test_it_keeps_the_owners_copy_of_one_of_its_options(card):
    card.cmdline.write_bytes(b"root=/dev/sda2 systemd.unit=multi-user.target quiet\n")
    pi = Pi(card)
    pi.start()
    assert pi.is_disarmed


def test_imagers_script_does_its_own_restart(card):
    card.add_imagers_script()
    pi = Pi(card)
    pi.start("--from-imager")
    assert pi.commands == ["stop", "install"]
    assert pi.is_disarmed


@pytest.mark.parametrize("enabled", [Pi.enabled, ("ekbox.service",)])
def test_a_failed_install_is_logged_and_the_old_version_plays_on(pi, enabled):
    pi.enabled = enabled
    pi.start(installer=lambda: (1, "No space left on device"))
    assert pi.commands == ["stop", "install", "start"]
    assert "was not installed" in pi.log and "No space left" in pi.log
    assert pi.is_disarmed


@pytest.mark.parametrize("pattern", ["source.zip", "3.13/pillow*", "ekbox.yaml", "SHA256SUMS"])
@pytest.mark.parametrize("is_missing", [False, True])
def test_a_damaged_bundle_is_never_run(pi, pattern, is_missing):
    file = next(pi.card.bundle.glob(pattern))
    lines = file.read_bytes().splitlines(keepends=True)
    file.unlink()
    if not is_missing:
        file.write_bytes(b"".join(lines[:-1]))
    pi.start()
    assert pi.commands == ["stop", "start"]
    assert f"{file.name} is missing or damaged" in pi.log
    assert pi.is_disarmed


def test_the_hidden_files_of_macos_are_no_damage(pi):
    (pi.card.bundle / "3.11/._pillow.whl").write_text("attributes")
    pi.start()
    assert "reboot" in pi.commands


@pytest.mark.parametrize(("cuts", "outcome"), [(4, "is installed"), (5, "cut short 5 times")])
def test_it_tries_again_after_a_cut_but_not_for_ever(pi, cuts, outcome):
    for _ in range(cuts):
        with pytest.raises(PowerCut):
            pi.start(installer=cut)
        assert not pi.is_disarmed
    pi.start()
    assert outcome in pi.log and pi.is_disarmed


def test_it_does_not_restart_while_its_options_remain(pi):
    pi.card.cmdline.unlink()
    with pytest.raises(OSError):
        pi.start()
    assert "reboot" not in pi.commands


def test_an_unreadable_card_is_logged(pi):
    (pi.card.boot / "ekbox/attempts").mkdir()
    pi.start()
    assert "could not be read or written" in pi.log and pi.is_disarmed


def test_the_copy_on_the_card_needs_only_the_standard_library(pi):
    text = (pi.card.boot / "ekbox/start.py").read_bytes()
    assert text.startswith(b"#!/usr/bin/python3") and b"\r" not in text
    nodes = list(ast.walk(ast.parse(text)))
    modules = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    modules += [node.names[0].name for node in nodes if isinstance(node, ast.Import)]
    assert {module.partition(".")[0] for module in modules} <= sys.stdlib_module_names


def test_the_log_does_not_repeat_itself_or_grow_without_end(tmp_path):
    for message in ("one", "one", "two", "one"):
        start.log(tmp_path, message)
    file = tmp_path / "ekbox/log.txt"
    assert file.read_text() == "* one\n\n* two\n\n* one\n\n"
    start.log(tmp_path, "आ" * 30_000)
    assert 60_000 < file.stat().st_size <= 64 * 1024
    assert file.read_text(encoding="utf-8").endswith("आ\n\n")


def test_a_command_s_status_and_all_that_it_says_come_back():
    code = "import os; os.write(1, b'out '); os.write(2, b'err\\xff\\n'); exit(3)"
    assert start.run(sys.executable, "-c", code) == (3, "out err\ufffd")


@pytest.mark.parametrize("old", [b"", b"a", b"m and more", b"z"])
def test_a_file_that_differs_in_any_way_is_written(tmp_path, old):
    (tmp_path / "file").write_bytes(old)
    start.put(tmp_path / "file", b"m")
    assert (tmp_path / "file").read_bytes() == b"m"


def test_an_install_removes_the_report_on_the_box_as_it_was(pi):
    start.put_report(pi.card.boot, "something is wrong.")
    pi.start()
    assert pi.log == "* ekbox is installed.\n\n"

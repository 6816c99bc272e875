"""How the installer runs a command. These commands only print and exit."""

import os
import struct

import pytest

from ekbox.sdcard import InstallError
from firmware.installer.machine import Machine
from firmware.installer.tree import Tree


@pytest.fixture
def machine(tmp_path):
    return Machine(Tree(tmp_path))


@pytest.mark.parametrize("user", [0, 1, 1000])
def test_it_knows_whether_it_is_root_and_whether_it_has_64_bits(tmp_path, monkeypatch, user):
    monkeypatch.setattr(os, "geteuid", lambda: user)
    machine = Machine(Tree(tmp_path))
    assert (machine.is_root, machine.is_64_bit) == (user == 0, struct.calcsize("P") == 8)


def test_a_command_runs_in_sight_and_asks_no_questions(machine, capfd):
    machine.run("sh", "-c", "echo $DEBIAN_FRONTEND")
    assert capfd.readouterr().out == "noninteractive\n"


@pytest.mark.parametrize("ending", ["exit 1", "kill $$"])
def test_a_command_that_fails_is_named_and_gives_no_answer(machine, ending):
    with pytest.raises(InstallError, match="This failed: sh -c 'echo no;"):
        machine.run("sh", "-c", f"echo no; {ending}")
    assert machine.ask("sh", "-c", f"echo no; {ending}") is None


def test_an_answer_is_text_and_a_missing_program_gives_none(machine, tmp_path):
    assert machine.ask("printf", r"yes\377") == "yes\ufffd"
    assert machine.ask(tmp_path / "missing") is None


def test_a_command_alongside_has_begun_before_the_block_and_ends_with_it(machine, tmp_path):
    with machine.alongside("sh", "-c", 'echo $$ > "$0"; echo up; exec sleep 600', tmp_path / "pid"):
        os.kill(pid := int((tmp_path / "pid").read_text()), 0)
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)

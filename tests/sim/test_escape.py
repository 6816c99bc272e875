"""Esc goes back from every list, whatever the list calls that."""

import pytest

from ekbox.sim.fingers import Move, button_for
from ekbox.terms import Button

NAMES = ("Asha", "Bo", "Chand", "Dev")


@pytest.fixture
def table(make_host):
    host = make_host(f"names: {list(NAMES)}")
    host.choose("Team Play", "Choose names", *NAMES, "Done", 2, 2)
    return host


def escape(host):
    return button_for(Move.BACK, host.daemon.controller.state, host.daemon.controller.last_press)


@pytest.mark.parametrize(
    "path", [("Teams",), ("Teams", "Asha"), ("Players", "Who is playing")], ids=" > ".join
)
def test_it_leaves_a_list_that_has_another_word_for_back(table, path):
    table.more(*path)
    assert escape(table) is Button.MISREAD


def test_it_does_not_take_a_done_that_belongs_to_next(table):
    table.tap("next")
    table.hold("next")
    table.more("Fix counts")
    assert (table["screen"], escape(table)) == ("fix_counts", None)

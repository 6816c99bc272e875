"""One switch's edges, in milliseconds, and the presses and releases that they amount to."""

import pytest

from ekbox.ui.buttons import Contact


def changes(*edges):
    """The wire goes down at the first edge, and turns at each. Gives (what, dated, believed)."""
    contact = Contact(0)
    seen = []
    for index, at in enumerate((*edges, 10_000)):
        while (due := contact.due) <= at / 1000:
            if change := contact.step():
                what = "press" if change.down else "release"
                seen.append((what, round(change.at * 1000, 3), round(due * 1000, 3)))
        contact.edge(index % 2 == 0, at / 1000)
    return seen


def test_a_press_is_believed_after_1_ms_and_a_release_after_3():
    assert changes(100, 200) == [("press", 100, 101), ("release", 200, 203)]


def test_a_spike_is_no_press():
    assert changes(100, 100.9) == []


@pytest.mark.parametrize("gap", [0.5, 1.5, 1.9])
def test_a_held_switch_may_open_for_a_moment(gap):
    assert changes(100, 200, 200 + gap, 400) == [("press", 100, 101), ("release", 400, 403)]


def test_a_switch_that_rattles_as_it_closes_is_not_let_go():
    assert changes(100, 105, 115, 300) == [("press", 100, 101), ("release", 300, 303)]


def test_the_rattle_after_a_release_is_no_press():
    assert changes(100, 200, 208, 212) == [("press", 100, 101), ("release", 200, 203)]


def test_a_hold_outlasts_a_moment_of_bad_contact(host):
    host.individual()
    host.press("next", 0.4, then=0.0019)
    host.press("next", 0.6, then=1)
    assert host["screen"] == "more"

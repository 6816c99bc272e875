"""How many presses it takes to seat a group, on the whole box. A hold counts as one.

The host here knows only what the buttons' hints and the selected row say.
"""

import pytest

from ekbox.terms import Button

NINE = ["Asha", "Bo", "Chen", "Dev", "Esha", "Faiz", "Gita", "Hari", "Isha"]


class CountedHost:
    def __init__(self, host):
        self.host = host
        self.presses = 0

    def tap(self, button):
        self.presses += 1
        self.host.tap(button)

    def hold(self, button):
        self.presses += 1
        self.host.hold(button)

    def choose(self, label):
        while self.host["selected"] != label:
            assert self.presses < 200, f"{label} is not offered"
            self.tap("correct")
        self.tap("next")

    def tap_where_it_says(self, words):
        hints = dict(zip(Button, self.host.daemon.controller.view().hints, strict=True))
        self.tap(next(button for button, hint in hints.items() if words in hint.tap))

    def spell(self, name):
        for count, letter in enumerate(name.upper(), start=1):
            while len(self.host.daemon.controller.view().body.text) < count:
                self._tap_letters_with(letter)
        self.hold("next")

    def _tap_letters_with(self, letter):
        hints = zip(Button, self.host.daemon.controller.view().hints, strict=True)
        [button] = [each for each, hint in hints if hint.tap.isupper() and letter in hint.tap]
        self.tap(button)


def teams_of(host):
    table = host.daemon.controller.state.game.table
    return [" ".join(map(table.name, table.members(team))) for team in table.teams]


@pytest.mark.parametrize(
    ("count", "moves", "after"),
    [
        (2, ["Bo", "Dev", "Isha"], ["Asha Chen Esha Isha", "Bo Dev Faiz Gita Hari"]),
        # The most that it can take: each goes two teams on, and one is in the last row.
        (
            3,
            ["Asha", "Asha", "Dev", "Dev", "Isha", "Isha"],
            ["Bo Chen Dev", "Esha Faiz Isha", "Asha Gita Hari"],
        ),
    ],
)
def test_moving_three_of_nine_people_takes_at_most_18(make_host, count, moves, after):
    host = make_host(f"names: [{', '.join(NINE)}]")
    host.choose("Team Play", "Choose names", *NINE, "Done", count, 3)
    counted = CountedHost(host)
    counted.tap_where_it_says("More")
    for label in ("Teams", *moves):
        counted.choose(label)
    counted.tap_where_it_says("Done")
    assert (host["screen"], teams_of(host)) == ("ready", after)
    assert counted.presses <= 18


def test_spelling_six_names_takes_at_most_115(host):
    names = ["Asha", "Imran", "Meenakshi", "Kabir", "Zoya", "Rohan"]
    counted = CountedHost(host)
    counted.choose("Individual")
    counted.choose("Choose names")
    for name in names:
        counted.choose("Add a name")
        counted.spell(name)
    counted.choose("Done")
    assert (host["screen"], list(host["totals"])) == ("ready", names)
    assert counted.presses <= 115


def test_seating_last_week_s_group_takes_2(make_host):
    host = make_host(f"names: [{', '.join(NINE)}]")
    host.choose("Individual", "Choose names", "Bo", "Dev", "Done")
    host.turns(2, 1)
    host.choose("Finish game", "New game")
    host.unplug()
    counted = CountedHost(host)
    counted.choose("Individual")
    counted.choose("Same people")
    assert (host["screen"], list(host["totals"]), counted.presses) == ("ready", ["Bo", "Dev"], 2)

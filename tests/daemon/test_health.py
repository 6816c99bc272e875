"""What is wrong with the box: what is kept, logged and shown, and for how long."""

import logging
from math import inf
from types import SimpleNamespace

import pytest

from ekbox.config.settings import Settings
from ekbox.daemon.checkup import CheckupTask
from ekbox.daemon.health import Health, NewsTask
from ekbox.hardware.errors import PartError
from ekbox.terms import Part
from ekbox.ui.checkup import Finding
from tests.ui.driver import Driver

LOOSE = PartError("Loose", "Push it in.")
DEAD = PartError("Dead", "Replace it.")


@pytest.fixture
def changes():
    return []


@pytest.fixture
def health(changes):
    return Health(lambda: changes.append(True))


def test_a_fault_is_kept_until_its_part_works_and_only_a_change_wakes_the_loop(health, changes):
    for warning in ("", "", "Look"):
        health.report(Part.SCREEN, LOOSE, DEAD, warning=warning)
    health.report(Part.BUZZER, DEAD, is_optional=True)
    assert [finding.problem for finding in health.findings] == ["Loose", "Dead", "Dead"]
    assert (health.warnings, bool(health.findings), len(changes)) == (["Look"], True, 3)
    for _ in range(2):
        health.clear(Part.SCREEN)
    assert health.findings == (Finding(Part.BUZZER, "Dead", "Replace it.", is_optional=True),)
    assert (health.warnings, len(changes)) == ([], 4)
    assert [finding.part for finding in health.findings] == [Part.BUZZER]


def test_each_problem_and_each_recovery_is_logged_once(health, caplog):
    caplog.set_level(logging.INFO)
    for advice in ("Push it in.", "Push harder."):
        health.report(Part.SCREEN, PartError("Loose", advice))
        health.clear(Part.SCREEN)
    health.report(Part.SUPPLY, DEAD, is_optional=True)
    health.announce(Part.CONFIG, LOOSE, "News")
    assert [(record.levelname, record.message) for record in caplog.records] == [
        ("WARNING", "Loose. Push it in."),
        ("INFO", "The screen works again."),
        ("INFO", "Dead. Replace it."),
        ("WARNING", "Loose. Push it in."),
    ]


def test_news_goes_half_a_minute_after_the_first_press_that_follows_it(health):
    controller = SimpleNamespace(last_press=0.0)
    task = NewsTask(controller, health)

    def press(at):
        controller.last_press = at
        return task.step(at)

    health.report(Part.STORE, DEAD, warning="Stays")
    assert press(5) == inf
    health.announce(Part.CONFIG, LOOSE, "News")
    assert (task.step(900), press(1000), press(1010), task.step(1029.9)) == (inf, 1030, 1030, 1030)
    assert health.warnings == ["Stays", "News"]
    assert (task.step(1030), health.warnings, len(health.findings)) == (inf, ["Stays"], 2)
    assert press(1040) == inf
    health.announce(Part.OLD_STORE, DEAD, "Later")
    assert (press(1050), task.step(1090), health.warnings) == (1080, inf, ["Stays"])


def test_the_supply_is_watched_twice_a_second_while_somebody_is_at_the_self_test(health):
    box = Driver()
    power = SimpleNamespace(is_under_voltage=lambda: True)
    sound = SimpleNamespace(has_speaker=True, has_buzzer=False)
    task = CheckupTask(box.controller, Settings(), health, power, sound)
    assert (task.step(7), health.findings) == (inf, ())
    box.choose("Self-test")
    assert task.step(7) == 7.5
    assert [(each.problem, each.is_optional) for each in box.state.checkup.findings] == [
        ("Under-voltage", False)
    ]
    box.wait(200)
    assert task.step(7) == inf

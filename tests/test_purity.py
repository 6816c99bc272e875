"""The game, the screens and the scoreboard are immutable values, so threads can share them."""

import importlib
import pkgutil
from enum import Enum

import pytest
from msgspec import Struct

STAY_IN_THE_LOOP = {"Controller", "Gestures", "Contact"}


def classes_in(package):
    folders = getattr(importlib.import_module(package), "__path__", [])
    for name in (package, *(each.name for each in pkgutil.iter_modules(folders, f"{package}."))):
        for each in vars(importlib.import_module(name)).values():
            if isinstance(each, type) and each.__module__ == name:
                yield each


def is_frozen(kind):
    return issubclass(kind, Struct) and kind.__struct_config__.frozen


@pytest.mark.parametrize(
    "package",
    [
        "ekbox.game",
        "ekbox.ui",
        "ekbox.ui.screens",
        "ekbox.scoreboard.value",
        "ekbox.scoreboard.derive",
    ],
)
def test_every_value_is_frozen(package):
    values = [
        each
        for each in classes_in(package)
        if not issubclass(each, Enum | tuple | Exception) and not getattr(each, "_is_protocol", 0)
    ]
    assert values and {each.__name__ for each in values if not is_frozen(each)} <= STAY_IN_THE_LOOP


def test_what_the_store_hands_to_other_threads_is_frozen():
    values = [each for each in classes_in("ekbox.store") if issubclass(each, Struct)]
    assert values and [each for each in values if not is_frozen(each)] == []

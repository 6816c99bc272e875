"""Values are immutable, so threads can share them and Undo can keep them."""

import dataclasses
import importlib
import pkgutil
from enum import Enum

import pytest
from msgspec import Struct

NOT_IMPORTED = ("__main__", "hardware.header")  # one runs the program, and the other starts lgpio
MEANT_TO_CHANGE = {"_Thread", "Tone", "Overlay", "Ledger", "Machine"}


def classes_in(package):
    folders = getattr(importlib.import_module(package), "__path__", [])
    for name in (package, *(each.name for each in pkgutil.walk_packages(folders, f"{package}."))):
        if not name.endswith(NOT_IMPORTED):
            members = vars(importlib.import_module(name)).values()
            yield from (
                each for each in members if isinstance(each, type) and each.__module__ == name
            )


def is_record(kind):
    return issubclass(kind, Struct) or dataclasses.is_dataclass(kind)


def is_frozen(kind):
    if issubclass(kind, Struct):
        return kind.__struct_config__.frozen
    return kind.__dataclass_params__.frozen


def test_every_struct_and_dataclass_is_frozen_unless_it_is_meant_to_change():
    records = filter(is_record, (*classes_in("ekbox"), *classes_in("firmware.installer")))
    assert {each.__name__ for each in records if not is_frozen(each)} == MEANT_TO_CHANGE


@pytest.mark.parametrize(
    ("package", "others"),
    [
        ("ekbox.game", set()),
        ("ekbox.ui", {"Controller", "Gestures", "Contact", "NameTaker"}),
        ("ekbox.scoreboard.value", set()),
        ("ekbox.scoreboard.derive", set()),
    ],
)
def test_the_pure_layers_have_only_values(package, others):
    values = Struct | Enum | tuple | Exception
    assert {each.__name__ for each in classes_in(package) if not issubclass(each, values)} == others

"""A machine for each test, on a copy of one of the cards that cards.py has made."""

import os
from collections.abc import Iterator
from pathlib import Path

import pytest
from box import Box
from virtual_pi import VirtualPi

CARDS = Path(os.environ["EKBOX_VM_CARD"])


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    # Each worker is first handed two tests in a row. The longest should start at once, apart.
    longest = [item for item in items if item.get_closest_marker("longest")]
    items[:] = [item for item in items if item not in longest]
    for worker, item in enumerate(longest):
        items.insert(2 * worker, item)


def machine(card: Path, folder: Path) -> Iterator[VirtualPi]:
    with VirtualPi(CARDS, card, folder) as pi:
        yield pi
        # pytest shows these only when the test has failed.
        print(pi.console()[-3000:])
        if pi.is_on:
            print(pi.attempt("journalctl --boot --unit='ekbox*' --lines=60")[1])
    for image in folder.glob("*.img"):
        image.unlink()


@pytest.fixture
def fresh(tmp_path: Path) -> Iterator[VirtualPi]:
    yield from machine(CARDS / "fresh", tmp_path)


@pytest.fixture
def installed(tmp_path: Path) -> Iterator[VirtualPi]:
    yield from machine(CARDS / "installed", tmp_path)


@pytest.fixture
def box(installed: VirtualPi) -> Box:
    """Not yet plugged in."""
    return Box(installed)


@pytest.fixture
def files_before() -> set[str]:
    """The system's files before the installer ran."""
    return set((CARDS / "installed/files-before").read_text().splitlines())

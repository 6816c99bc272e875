"""A machine for each test, on a copy of one of the cards that cards.py makes."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest
from box import Box
from cards import Cards
from virtual_pi import VirtualPi


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    # These tests take longest, and can begin while another worker makes the installed card.
    items.sort(key=lambda item: not item.get_closest_marker("own_card"))


@pytest.fixture(scope="session")
def cards(tmp_path_factory: pytest.TempPathFactory) -> Cards:
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    return Cards(Path(os.environ["EKBOX_VM_SYSTEM"]), shared)


@pytest.fixture
def box_from(cards: Cards, tmp_path: Path) -> Iterator[Callable[[Path], Box]]:
    """Makes the test's box from a card. It is not yet plugged in."""
    machines = []

    def make(card: Path) -> Box:
        machines.append(VirtualPi(cards.kernel, card, tmp_path))
        return Box(machines[-1])

    yield make
    for pi in machines:
        with pi:
            # pytest shows these only when the test has failed.
            print(pi.console()[-3000:], Box(pi).log(), sep="\n")
            if pi.is_on:
                print(pi.attempt("journalctl --boot --unit='ekbox*' --lines=60")[1])
    for image in tmp_path.glob("*.img"):
        image.unlink()


@pytest.fixture
def box(cards: Cards, box_from: Callable[[Path], Box]) -> Box:
    """The listed build, installed from its card."""
    return box_from(cards.installed())

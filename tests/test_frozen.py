from functools import cached_property
from typing import ClassVar

import pytest

from ekbox.frozen import dataclass, replace


@dataclass(frozen=True)
class Pair:
    kind: ClassVar[str] = "pair"
    left: int
    right: int = 2

    @cached_property
    def total(self):
        return self.left + self.right


@dataclass(frozen=True)
class Triple(Pair):
    right: int = 5
    third: int = 0


def test_it_behaves_as_the_standard_one():
    assert Pair(1) == Pair(right=2, left=1) != Pair(1, 3)
    assert hash(Pair(1)) == hash(Pair(1, 2))
    assert Triple(1, 2) != Pair(1, 2)
    assert repr(Triple(1)) == "Triple(left=1, right=5, third=0)"
    with pytest.raises(AttributeError):
        Pair(1).left = 2


def test_a_copy_does_not_inherit_cached_results():
    pair = Pair(1)
    assert (pair.total, replace(pair, left=10).total) == (3, 12)


@pytest.mark.parametrize(
    "make", [Pair, lambda: Pair(1, 2, 3), lambda: Pair(1, left=1), lambda: replace(Pair(1), x=1)]
)
def test_wrong_fields_are_refused(make):
    with pytest.raises(TypeError):
        make()

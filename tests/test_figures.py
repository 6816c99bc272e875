"""The benchmark's arithmetic, which decides whether a target is met."""

import pytest

from ekbox.bench.figures import Figure, Target, spread


def test_percentiles_are_values_that_were_measured():
    assert spread(range(200, 0, -1), "s") == (100, 198, 200, 200)
    assert spread([0.003, 0.001, 0.002], "ms") == (2, 3, 3, 3)


@pytest.mark.parametrize(
    ("target", "most", "words"),
    [
        (Target("p50", 60), 60, "p50 ≤ 60"),
        (Target("p99", 5, times=1), 15, "p99 ≤ baseline + 5"),
        (Target("worst", times=1.5), 15, "worst ≤ 1.5 × baseline"),
    ],
)
def test_a_target_is_met_up_to_its_limit(target, most, words):
    rows = [Figure("It", "s", [value], [10], target).as_row() for value in (most, most + 1)]
    assert rows[0].endswith(f"| {words} | met |") and rows[1].endswith("| MISSED |")

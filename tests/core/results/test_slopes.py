import pytest
from helpers import row, rows_of

from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.numbers import estimate, exact
from tuiexplore.core.results.rows import Row
from tuiexplore.core.results.slopes import slope_rows


def slope(*numbers):
    sizes = [1, 2, 3, 10, 100, 1000]
    rows = [
        Row(Where("l", "t", 2, m), "gap", number)
        for m, number in zip(sizes, [exact(1)] * 3 + list(numbers), strict=True)
    ]
    (found,) = slope_rows(rows)
    return found.number


@pytest.mark.parametrize(
    ("last", "says"),
    [
        (estimate(0.001, -0.001, 0.003, 9), "cannot be told from 0 at m = 1000"),
        (exact(0), "is 0 at m = 1000"),
        (exact(-0.001), "changes sign"),
    ],
)
def test_no_point_is_dropped_to_get_a_slope(last, says):
    assert slope(exact(0.1), exact(0.01), exact(0.001)).value == pytest.approx(-1)
    assert says in slope(exact(0.1), exact(0.01), last).note


@pytest.mark.slow
def test_the_slopes_that_are_given_cover_the_true_one_where_the_gap_fades_into_the_noise():
    settings = {"learner": "hermite", "n": 2, "noise": 0.2, "m": "1,2,3,100,300,1000"}
    true = row(rows_of(**settings, trials=0), "slope", at="gap:m")["value"]
    found = [
        row(rows_of(**settings, exact_limit=0, seed=seed), "slope", at="gap:m")
        for seed in range(40)
    ]
    given = [each for each in found if each["value"] is not None]
    assert 10 <= len(given) < 40
    assert sum(not each["low"] <= true <= each["high"] for each in given) <= 2

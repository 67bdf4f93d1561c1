import math

import pytest
from helpers import row, rows_of, value

from tuiexplore.core.analyses.inequalities import INEQUALITIES, compare


@pytest.mark.parametrize(
    ("small", "large", "found"),
    [
        ((0.1, 0.1), (0.2, 0.2), "holds"),
        ((0.1 + 0.2, 0.1 + 0.2), (0.3, 0.3), "holds"),
        ((0.25, 0.35), (0.2, 0.2), "fails"),
        ((2e-200, 2e-200), (1e-200, 1e-200), "fails"),
        ((0.1, 0.3), (0.25, 0.25), "undecided"),
    ],
)
def test_an_inequality_can_hold_fail_or_be_undecided(small, large, found):
    assert compare(small, large) == found


def test_the_inequalities_of_the_stability_view_are_rows():
    """With one example of a dictator on one bit, memorize has two equally likely outputs."""
    rows = rows_of(learner="memorize", target="dictator", n=1, m=1, trials=0)
    exactly_known = [each for each in INEQUALITIES if each.larger != "replace_one"]
    checked = [each for each in rows if each["id"] == "inequality"]
    assert [each["reason"] for each in checked] == ["holds"] * len(exactly_known)
    assert value(rows, "inequality", at="global_stability^2<=collision") == pytest.approx(1 / 4)
    margin = row(rows, "inequality", at="tv_stability<=tv_stability.mi")["value"]
    assert margin == pytest.approx(math.sqrt(math.log(2) / 2) - 1 / 2)

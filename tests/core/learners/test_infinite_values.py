"""What learners assert to be infinite, or exactly 0."""

import pytest
from helpers import row, rows_of


@pytest.mark.parametrize(
    ("settings", "mi", "ismi"),
    [
        # The output is the midpoint of two examples, and its ISMI is ½ ln 2 + ¼.
        ({"distribution": "box", "target": "threshold", "n": 1, "m": 2}, True, False),
        ({"distribution": "box", "n": 2, "m": 9}, True, False),
        # One label alone gives a constant on the box.
        ({"distribution": "box", "n": 2, "m": 1}, False, False),
        ({"distribution": "box", "target": "threshold:at=0", "n": 2, "m": 9}, False, False),
        ({"distribution": "box", "target": "halfspace:bias=-0.5", "n": 1, "m": 9}, False, False),
        # An example that is the only support vector can be read off the output.
        ({"distribution": "gaussian", "n": 2, "m": 9}, True, True),
    ],
)
def test_the_svms_information_is_called_infinite_only_where_it_is(settings, mi, ismi):
    rows = rows_of(learner="svm", trials=0, **settings)
    for id, infinite in {"mi": mi, "ismi": ismi, "gap.ismi": ismi}.items():
        assert row(rows, id)["method"] == ("infinite" if infinite else "unavailable")


def test_a_bound_that_needs_a_huge_sample_is_not_said_to_need_an_infinite_one(cli):
    rows = cli("samples --learner lmn -n 3 --epsilon 1e-9 --trials 0 --format json").rows
    assert row(rows, "gap.vc")["method"] == "unavailable"
    rows = cli("samples --learner lmn --target majority -n 3 --trials 0 --format json").rows
    assert row(rows, "risk.lmn")["method"] == "infinite"  # It never falls below ¼.

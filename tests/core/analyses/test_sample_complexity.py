import math

import numpy as np
import pytest
import scipy
from helpers import point, row, rows_of, value

from tuiexplore.core.analyses import sample_complexity
from tuiexplore.core.results.numbers import estimate


@pytest.mark.parametrize(
    "chosen",
    [
        {"learner": "rectangle", "n": 2},
        {"learner": "lmn", "target": "dictator", "n": 4, "noise": 0.1},
        {"learner": "hermite", "n": 3},
    ],
    ids=str,
)
def test_each_bound_meets_its_goal_at_its_m_and_not_just_before(chosen):
    p = point(**chosen, m=1, epsilon=0.2)
    needs = {
        id: int(n.value) for id, n in sample_complexity.sizes_from_bounds(p).items() if n.value
    }
    assert len(needs) > 6
    for id, m in needs.items():
        rows = rows_of(**chosen, m=[m - 1, m], epsilon=0.2, trials=0, exact_limit=1)
        goal = 0.2 + p.noise * id.startswith("risk")
        assert value(rows, id, m=m) <= goal * (1 + 1e-12) < value(rows, id, m=m - 1), id


def test_a_bound_that_never_gets_there_says_so():
    needs = sample_complexity.sizes_from_bounds(point(learner="lmn", target="majority", n=5, m=1))
    assert needs["risk.lmn"].method == "infinite" and "simulation" in needs["risk.mi.massey"].note


def test_the_measured_m_brackets_the_closed_form(cli):
    rows = cli("samples --learner threshold --epsilon 0.2,0.01 --workers 1 --format json").rows
    for epsilon in (0.2, 0.01):
        found, truth = (
            row(rows, "measured", epsilon=epsilon, method="estimate"),
            math.log(0.05) / math.log1p(-epsilon),
        )
        assert value(rows, "measured", epsilon=epsilon) == math.ceil(truth)
        assert found["m"] is None and found["high"] < 1.3 * found["low"]
        assert 0.97 * found["low"] <= math.ceil(truth) <= 1.03 * found["high"]


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ("--learner constant -n 3 -m 64", "still 1 at m = 64"),
        ("--learner threshold --trials 20 --exact-limit 0", "72 trials"),
        ("--learner threshold --trials 0 --exact-limit 0", "needs trials"),
        ("--learner erm -n 3 --target parity", "the best member's risk is 0.5"),
    ],
)
def test_a_search_without_an_answer_says_why(options, says, cli):
    assert says in row(cli(f"samples {options} --workers 1 --format json").rows, "measured")["note"]


def test_the_worst_case_needs_its_three_conditions():
    def lower(**chosen):
        return sample_complexity.sizes_from_bounds(
            point(**{"learner": "svm", "delta": 0.01, "m": 1} | chosen)
        )

    assert lower()["worst_case_lower"].value == pytest.approx(10 / 3.2)
    for chosen in ({"delta": 0.02}, {"epsilon": 0.13}, {"learner": "threshold"}):
        assert lower(**chosen)["worst_case_lower"].value is None


def test_the_size_that_seems_enough_is_where_an_isotonic_fit_crosses_delta():
    rng = np.random.default_rng(0)
    for _ in range(200):
        chances = rng.random(8) * np.linspace(0.3, 0.03, 8)
        failures = {m: estimate(p, 0, 1, 100) for m, p in enumerate(chances, start=1)}
        fitted = scipy.optimize.isotonic_regression(chances, increasing=False).x
        assert sample_complexity.boundaries(failures, 0.08)[1][0] == (fitted > 0.08).sum()

import itertools
from pathlib import Path

import numpy as np
import pytest
from helpers import row

from tuiexplore.core.numerics.occupancy import items_hit


def test_the_number_of_items_hit_has_the_law_found_by_enumeration():
    items, draws, trials = [1, 3, 2, 4, 5], [4, 0, 5, 3, 5], 150_000
    hit = items_hit(np.array(items), np.tile(draws, (trials, 1)), np.random.default_rng(0))
    for c, k, drawn in zip(items, draws, hit.T, strict=True):
        every = [len(set(each)) for each in itertools.product(range(c), repeat=k)]
        law = np.bincount(every, minlength=6) / len(every)
        assert np.bincount(drawn, minlength=6) / trials == pytest.approx(law, abs=0.005)


def test_a_trillion_draws_hit_every_one_of_a_few_items():
    assert items_hit(np.array([7]), np.array([10**12]), np.random.default_rng(0)) == [7]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("learner", "trials", "errs"),
    [
        ("constant", 20_000, lambda example, sample: example[1] < 0),
        ("memorize", 20_000, lambda example, sample: example[1] > 0 and example not in sample),
        (
            "sklearn:estimator=DummyClassifier:strategy=most_frequent",
            3000,
            lambda example, sample: example[1] * (sum(y for _, y in sample) or -1) < 0,
        ),
    ],
)
def test_unseen_risk_on_repeated_rows_is_the_mean_over_all_samples(learner, trials, errs, cli):
    table = [(0, 1), (0, 1), (0, 1), (1, -1)]
    risks = [
        np.mean([errs(table[i], [table[j] for j in drawn]) for i in left])
        for drawn in itertools.product(range(4), repeat=4)
        if (left := {0, 1, 2, 3} - {*drawn})
    ]
    Path("t.csv").write_text("a,y\n" + "".join(f"{a},{y}\n" for a, y in table))
    line = f"run --learner {learner} --distribution data:path=t.csv:label=y -m 4 --trials {trials}"
    found = row(cli(f"{line} --only unseen_risk --format json").rows, "unseen_risk")
    assert abs(found["value"] - np.mean(risks)) < found["high"] - found["low"] < 0.04

import itertools
import math

import numpy as np
import pytest
from helpers import row, value
from pytest import approx

import tuiexplore


def fcmi_rows(**settings):
    return tuiexplore.run(tuiexplore.Experiment(**settings), only=["gap.fcmi"]).rows


def by_brute_force(m):
    """For a learner that memorises one fair bit's label, and else says +1. The label is the bit."""
    total = 0
    for bits in itertools.product([-1, 1], repeat=2 * m):
        pairs, selectors = np.reshape(bits, (m, 2)), [*itertools.product([0, 1], repeat=m)]
        saw_minus = np.array([-1 in pairs[range(m), picks] for picks in selectors])
        for i in range(m):
            shown = saw_minus & (-1 in pairs[i])
            picked = np.array([picks[i] for picks in selectors])
            joint = np.array(
                [[np.mean((shown == a) & (picked == b)) for b in (0, 1)] for a in (0, 1)]
            )
            terms = [p * math.log(2 * p / sum(line)) for line in joint for p in line if p]
            total += math.sqrt(2 * max(sum(terms), 0))
    return total / m / 4**m


@pytest.mark.slow
def test_with_every_selector_it_is_the_mean_root_of_the_exact_information():
    rows = fcmi_rows(learner="memorize", target="dictator", n=1, m=3, supersamples=2000)
    found = row(rows, "gap.fcmi")
    assert found["value"] == approx(by_brute_force(3), abs=found["high"] - found["low"])
    assert "all 8 selectors" in found["note"]


def test_with_drawn_selectors_it_has_the_published_estimators_value():
    settings = {"learner": "lmn", "target": "majority", "n": 5, "m": 30}
    for more in ({}, {"selectors": 32, "supersamples": 400}):
        found = row(fcmi_rows(**settings, **more), "gap.fcmi")
        assert found["value"] == approx(0.1954, abs=found["high"] - found["low"])
        assert "with 32 selectors" in found["note"]


@pytest.mark.parametrize("selectors", [4, 30])
def test_a_memoriser_of_many_classes_reveals_every_selector(selectors):
    @tuiexplore.learner
    def recall(x, y, rng):
        seen = dict(zip(x[:, 0], y, strict=True))
        return lambda points: np.array([seen.get(each, 0) for each in points[:, 0]])

    labels = np.append(0, 1 + np.arange(99_999) % 6)
    table = np.arange(100_000), labels
    rows = fcmi_rows(
        learner=recall, distribution=table, m=8, selectors=selectors, supersamples=3, trials=0
    )
    assert value(rows, "gap.fcmi", "estimate") == approx(math.sqrt(2 * math.log(2)))


def test_an_odd_number_of_selectors_is_refused():
    with pytest.raises(ValueError, match="must be even"):
        tuiexplore.Experiment(selectors=5)


def test_a_black_box_has_it_drawn_unasked(cli):
    done = cli("run --learner sklearn:estimator=GaussianNB -n 3 -m 4 --trials 48")
    assert "f-CMI bound" in done.out


@pytest.mark.parametrize("term", ["f-CMI", "e-CMI", "'uniform stability'"])
def test_explain_knows_the_terms(term, cli):
    assert "20" in cli(f"explain {term}").out.partition("Means")[2]

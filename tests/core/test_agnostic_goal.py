"""The goal R* + ε, where R* is the least risk in the learner's class."""

import itertools

import numpy as np
import pytest
from helpers import row, rows_of, value

import tuiexplore

WEIGHTED = "ltf:weights=3,2,2,1,1:bias=0"


@pytest.mark.slow
def test_the_excess_rows_agree_with_brute_force():
    """ERM over the three x_i, on x₁ ∧ x₂ with a third bit that is idle."""
    points = np.array([*itertools.product((1, -1), repeat=3)])
    labels = np.where((points[:, :2] > 0).all(axis=1), 1, -1)
    settings = {"learner": "erm", "target": "ltf:weights=1,1,0:bias=-1", "n": 3, "m": 3}
    wrong = np.array([points[:, i] != labels for i in range(3)])
    least = wrong.mean(axis=1).min()
    samples = itertools.product(range(8), repeat=3)
    risks = np.array([wrong[wrong[:, s].sum(axis=1).argmin()].mean() for s in samples])
    rows = rows_of(**settings, trials=2000)
    truths = {"excess_risk": risks.mean() - least, "excess_failure": (risks > least + 0.1).mean()}
    for id, truth in (truths | {"risk_median": np.median(risks)}).items():
        assert value(rows, id) == pytest.approx(truth)
        drawn = row(rows, id, method="estimate")
        assert drawn["low"] <= truth <= drawn["high"]
    assert value(rows, "least_risk") == least == 0.25 and value(rows, "failure") == pytest.approx(1)


@pytest.mark.parametrize(
    ("settings", "least"),
    [
        ({"learner": "chow", "noise": 0.1}, 0.1),
        ({"learner": "lmn:degree=2", "target": "tree:depth=2"}, 0),
        ({"learner": "gibbs", "target": "majority", "n": 3, "noise": 0.1}, 0.3),
        ({"learner": "constant", "target": "and", "n": 2}, 0.75),
        ({"learner": "hermite"}, 0),
        ({"learner": "lmn", "target": "tribes"}, None),
        ({"learner": "lmn:degree=0", "target": "majority"}, None),
        ({"learner": "mean"}, None),
    ],
)
def test_the_least_risk_is_given_only_where_it_is_known(settings, least):
    rows = rows_of(**settings, m=5, trials=30, exact_limit=0)
    if least is None:
        assert "least risk is known" in row(rows, "excess_risk")["note"]
    else:
        assert row(rows, "excess_risk")["value"] == pytest.approx(
            row(rows, "risk")["value"] - least
        )


def test_samples_and_the_pac_view_use_the_goal_that_can_be_reached_and_say_which(cli):
    settings = f"--learner erm --target {WEIGHTED} -n 5 --epsilon 0.07"
    rows = cli(f"samples {settings} --format json").rows
    needed = row(rows, "measured_excess")
    assert 70 <= needed["low"] <= needed["high"] <= 157
    assert row(rows, "measured")["reason"] == "not_reached"
    asked = value(rows, "risk_quantile.agnostic")
    there = rows_of(learner="erm", target=WEIGHTED, n=5, m=[asked - 1, asked], trials=0)
    before, after = (value(there, "risk_quantile.agnostic", m=m) for m in (asked - 1, asked))
    assert after <= value(rows, "least_risk") + 0.07 < before
    for line in (f"samples {settings}", f"run {settings} --view pac --trials 300"):
        said = " ".join(cli(line).out.split())
        assert "a goal of the class's best risk (0.188) + ε" in said and "it takes m" in said


def test_with_the_target_in_the_class_the_two_goals_are_one(cli):
    rows = cli("samples --learner threshold --trials 0 --format json").rows
    assert value(rows, "measured_excess") == value(rows, "measured") == 29


def test_the_median_needs_no_moment():
    @tuiexplore.distribution(loss=lambda guess, y: np.abs(guess - y))
    def spiky(m, n, rng):
        return np.zeros((m, n)), np.zeros(m)

    @tuiexplore.learner
    def wild(x, y, rng):
        guess = rng.standard_cauchy()
        return lambda points: np.full(len(points), guess)

    rows = rows_of(learner=wild, distribution=spiky, n=1, m=2, trials=300)
    median = row(rows, "risk_median")
    assert row(rows, "risk")["value"] is None and 0.7 < median["low"] < 1 < median["high"] < 1.4

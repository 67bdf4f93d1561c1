"""Nothing assumes the 0-1 loss without asking for it."""

import math
from pathlib import Path

import numpy as np
import pytest
import scipy
from helpers import row, rows_of, value

import tuiexplore
from tuiexplore import Experiment
from tuiexplore.core.problems import DISTRIBUTIONS, Distribution
from tuiexplore.core.problems.losses import Loss
from tuiexplore.core.results import intervals


def register(ends):
    @DISTRIBUTIONS.add
    class Expensive(Distribution):
        """A mistake costs 4, and a right guess 1."""

        name = "expensive"
        loss = Loss(lambda guess, y: np.where(guess == y, 1.0, 4.0), ends)

        def draw(self, count, n, rng):
            return rng.standard_normal((count, n))


def test_intervals_theorems_and_vacuity_take_their_range_from_the_loss(cli):
    register((1.0, 4.0))

    @tuiexplore.learner(class_size=8, vc=3)
    def positive(x, y, rng):
        return lambda points: np.ones(len(points))

    rows = rows_of(learner=positive, distribution="expensive", n=1, m=4, trials=200, exact_limit=0)
    assert row(rows, "train")["low"] < 2.5 < row(rows, "train")["high"]
    assert row(rows, "risk_quantile")["low"] < 2.5 < row(rows, "risk_quantile")["high"]
    assert value(rows, "gap.mi.class") == pytest.approx(3 * math.sqrt(math.log(8) / 8))
    assert 2.5 < value(rows, "risk.mi.class", "estimate") < 4
    assert "0-1 loss" in row(rows, "gap.vc")["note"]
    out = cli("run --learner positive --distribution expensive -n 1 -m 4 --trials 0").out
    assert "1.530" in out and "vacuous" not in out


def test_occam_is_rescaled_where_every_training_loss_is_the_least():
    register((1.0, 4.0))

    @tuiexplore.learner(class_size=8, consistent=True)
    def sign(x, y, rng):
        return lambda points: np.sign(points[:, 0] * x[0, 0]) * y[0]

    rows = rows_of(learner=sign, distribution="expensive", n=1, m=50, trials=3)
    assert value(rows, "risk_quantile.occam") == pytest.approx(1 + 3 * math.log(8 / 0.05) / 50)
    assert value(rows, "train") == 1


def test_an_unbounded_loss_turns_off_what_needs_a_range():
    rows = rows_of(learner="mean", n=1, m=4, trials=20, exact_limit=0)
    assert all("bounded loss" in row(rows, id)["note"] for id in ("gap.mi", "loss_cmi", "risk.mi"))
    assert row(rows, "risk")["reason"] == "few_trials"


@pytest.mark.parametrize(
    ("draw", "mean", "given"),
    [
        (lambda rng, size: rng.chisquare(1, size), 1, True),
        (lambda rng, size: 1e9 + 1e6 * rng.standard_normal(size), 1e9, True),
        (lambda rng, size: rng.lognormal(0, 2, size), math.e**2, False),
        (lambda rng, size: rng.pareto(1.3, size), 1 / 0.3, False),
        (lambda rng, size: rng.standard_cauchy(size), 0, False),
    ],
)
def test_a_mean_without_a_range_is_covered_or_withheld(draw, mean, given):
    rng = np.random.default_rng(0)
    found = [intervals.unbounded_mean(draw(rng, 1000), 0.95) for _ in range(1000)]
    misses = sum(not each.low <= mean <= each.high for each in found if each)
    assert scipy.stats.binomtest(misses, 1000, 0.05, alternative="greater").pvalue > 1e-3
    assert (sum(map(bool, found)) > 900) == given


@pytest.mark.slow
def test_a_label_may_have_many_classes(cli):
    Path("d.csv").write_text("x,y\n0,a\n1,b\n2,c\n2,c\n2,a\n")

    @tuiexplore.learner(class_size=3, vc=1)
    def first(x, y, rng):
        return lambda points: np.full(len(points), y[0])

    given = {"distribution": "data:path=d.csv:label=y", "m": 1}
    assert value(rows_of(learner="bayes", **given, trials=0), "risk") == pytest.approx(0.2)
    rows = rows_of(learner=first, **given, trials=500)
    assert row(rows, "risk")["low"] < 1 - (0.16 + 0.04 + 0.16) < row(rows, "risk")["high"]
    assert (
        row(rows, "prediction_cmi")["low"]
        < 0.64 * math.log(2)
        < row(rows, "prediction_cmi")["high"]
    )
    assert row(rows, "certificate", at="occam")["value"] and "±1" in row(rows, "gap.vc")["note"]
    assert "3 classes" in cli("run --learner svm --distribution data:path=d.csv:label=y").err


def test_a_learner_with_a_fast_path_for_mistakes_refuses_another_loss():
    register((1.0, 4.0))
    with pytest.raises(ValueError, match="lacks the 0-1 loss"):
        Experiment(learner="svm", distribution="expensive")

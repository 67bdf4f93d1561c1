"""Nothing assumes the 0-1 loss without asking for it."""

import math

import numpy as np
import pytest
from helpers import row, rows_of, value

import tuiexplore
from tuiexplore import Experiment
from tuiexplore.core.problems import DISTRIBUTIONS, Distribution
from tuiexplore.core.problems.losses import Loss


def register(ends):
    @DISTRIBUTIONS.add
    class Dear(Distribution):
        """A mistake costs 4, and a right guess 1."""

        name = "dear"
        loss = Loss(lambda guess, y: np.where(guess == y, 1.0, 4.0), ends)

        def draw(self, count, n, rng):
            return rng.standard_normal((count, n))


def test_intervals_theorems_and_vacuity_take_their_range_from_the_loss(cli):
    register((1.0, 4.0))

    @tuiexplore.learner(class_size=8, vc=3, consistent=True)
    def positive(x, y, rng):
        return lambda points: np.ones(len(points))

    rows = rows_of(learner=positive, distribution="dear", n=1, m=4, trials=200, exact_limit=0)
    assert row(rows, "train")["low"] < 2.5 < row(rows, "train")["high"]
    assert row(rows, "risk_quantile")["low"] < 2.5 < row(rows, "risk_quantile")["high"]
    assert value(rows, "gap.mi.class") == pytest.approx(3 * math.sqrt(math.log(8) / 8))
    assert 2.5 < value(rows, "risk.mi.class", "estimate") < 4
    for id in ("gap.vc", "risk_quantile.occam"):
        assert "0-1 loss" in row(rows, id)["note"]
    out = cli("run --learner positive --distribution dear -n 1 -m 4 --trials 0").out
    assert "1.530" in out and "vacuous" not in out


def test_an_unbounded_loss_turns_off_what_needs_a_range():
    register(None)
    rows = rows_of(learner="constant", distribution="dear", n=1, m=4, trials=3)
    assert all("bounded loss" in row(rows, id)["note"] for id in ("gap.mi", "risk", "risk.mi"))


def test_a_learner_with_a_fast_path_for_mistakes_refuses_another_loss():
    register((1.0, 4.0))
    with pytest.raises(ValueError, match="lacks the 0-1 loss"):
        Experiment(learner="svm", distribution="dear")

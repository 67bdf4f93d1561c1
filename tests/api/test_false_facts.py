"""What a plugin states is tested where the trials can test it, and rare events are allowed for."""

import math

import numpy as np
import pytest
from helpers import row, rows_of

import tuiexplore


def test_a_bracket_whose_ends_cross_is_withheld_with_a_warning():
    @tuiexplore.learner(privacy=0.1)
    def leaky(x, y, rng):
        w = y @ x
        return lambda points: np.where(points @ w >= 0, 1, -1)

    experiment = tuiexplore.Experiment(learner=leaky, target="majority", n=7, m=20, trials=200)
    with pytest.warns(UserWarning, match="m = 20, tv_stability is shown to be at least"):
        rows = tuiexplore.run(experiment).rows
    for id in ("mi", "ismi", "pair_cmi", "gap.mi"):
        assert row(rows, id, reason="contradicted")["value"] is None


def test_a_learners_loss_range_is_tested_on_fresh_points_too():
    @tuiexplore.distribution(loss=lambda guess, y: (guess - y) ** 2)
    def line(m, n, rng):
        x = rng.standard_normal((m, n))
        return x, 2 * x[:, 0] + rng.standard_normal(m)

    @tuiexplore.learner(loss_range=(0, 1))
    def through(x, y, rng):
        w = np.linalg.lstsq(x, y)[0]  # It has no training loss.
        return lambda points: points @ w

    with pytest.raises(ValueError, match="outside its loss_range"):
        rows_of(learner=through, distribution=line, n=20, m=10, trials=2)


@pytest.mark.filterwarnings("ignore:Your bound")
@pytest.mark.parametrize(("margin", "reason"), [(0.2, None), (-0.05, "fails")])
def test_a_bound_on_a_negative_risk_is_held_against_its_signed_value(margin, reason):
    @tuiexplore.distribution(loss=lambda guess, y: -1.0 * (guess == y), loss_range=(-1, 0))
    def reward(m, n, rng):
        return np.zeros((m, n)), np.where(rng.random(m) < 0.9, 1, -1)

    @tuiexplore.learner
    def yes(x, y, rng):
        return lambda points: np.ones(len(points))

    @tuiexplore.bound("risk")
    def near(train):
        return train + margin

    rows = rows_of(learner=yes, distribution=reward, n=1, m=50, trials=60)
    assert row(rows, "risk.near")["reason"] == reason


@pytest.mark.parametrize("seed", range(5))
def test_the_pair_cmi_covers_a_learner_that_memorises_on_a_few_runs(seed):
    @tuiexplore.distribution
    def noise(m, n, rng):
        return rng.random((m, n)), rng.choice([-1, 1], m)

    @tuiexplore.learner
    def rarely(x, y, rng):
        seen = x[:, 0] if rng.random() < 0.01 else []
        return lambda points: np.where(np.isin(points[:, 0], seen), 1, -1)

    rows = rows_of(learner=rarely, distribution=noise, n=1, m=1000, trials=48, seed=seed)
    found = row(rows, "pair_cmi")
    # An erasure channel: one run in 100 tells the selector, and the others tell nothing.
    assert found["low"] <= 0.01 * math.log(2) <= found["high"]
    assert "assumes" in found["note"] and "assumes" in row(rows, "gap.pair_cmi")["note"]

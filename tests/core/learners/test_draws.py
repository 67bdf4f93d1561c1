"""The cheap ways to draw and to solve, against the laws and answers that they stand for."""

import numpy as np
import pytest
from helpers import point, row, rows_of
from scipy import stats

from tuiexplore.core.learners.chow import fast_solver, reconstruction
from tuiexplore.core.learners.counts_learner import CountsLearner
from tuiexplore.core.learners.hermite.fast_trials import normal_pairs
from tuiexplore.core.problems.tally import Tally


def test_pairs_are_a_half_normal_and_an_independent_normal():
    half, normal = (each.ravel() for each in normal_pairs((4, 250_000), np.random.default_rng(0)))
    places = 2 * stats.norm.cdf(half) - 1, stats.norm.cdf(normal)
    cells = np.histogram2d(*places, bins=30, range=[(0, 1), (0, 1)])[0]
    assert stats.chisquare(cells.ravel()).pvalue > 1e-4
    for seen, chance in ((half > 4, 2 * stats.norm.sf(4)), (half < 1e-4, 8e-5)):
        assert stats.binomtest(int(seen.sum()), len(half), chance).pvalue > 1e-4


@pytest.mark.slow
@pytest.mark.parametrize(
    "settings", [{"n": 100, "m": 1000}, {"n": 2, "m": 30, "noise": 0.2}], ids=str
)
def test_many_hermite_trials_agree_with_quadrature(settings):
    rows = rows_of(learner="hermite", trials=50_000, **settings)
    for id in ("risk", "train", "gap"):
        found, truth = (row(rows, id, method=method) for method in ("estimate", "exact"))
        assert abs(found["value"] - truth["value"]) < found["high"] - found["low"]


@pytest.mark.parametrize(
    ("n", "m", "noise"), [(1, 1, 0), (2, 3, 0.3), (3, 33, 0), (3, 500, 0.1), (4, 7, 0.3)]
)
def test_the_counts_of_a_tally_are_multinomial(n, m, noise):
    problem, size = point(n=n, m=m, noise=noise).problem, 40_000
    tally, points = Tally.draw(problem, m, size, np.random.default_rng(0)), 2**n
    flipped = (tally.seen - tally.signed * problem.labels) // 2
    assert (tally.seen.sum(axis=1) == m).all() and (tally.seen >= flipped).all()
    cases = [(tally.seen[:, i], 1 / points) for i in range(points)]
    cases += [(tally.seen[:, [0, -1]].sum(axis=1), 2 / points), (flipped[:, 0], noise / points)]
    for counts, chance in cases:
        law = stats.binom.cdf(np.arange(m + 1), m, chance)
        seen = np.bincount(counts, minlength=m + 1).cumsum() / size
        assert np.abs(seen - law).max() < 2.5 / size**0.5  # Kolmogorov's test, at about 1e-5.


@pytest.mark.parametrize("target", ["majority", "random_ltf", "dictator", "or", "parity"])
@pytest.mark.parametrize(
    ("n", "m", "noise"),
    [
        (7, 30, 0),
        (8, 200, 0.2),
        (8, 30, 0.4999),
        (11, 1000, 0),
        (10, 20_000, 0),
        (13, 31, 0.49999999),
    ],
)
def test_rough_weights_keep_their_promise_and_change_no_hypothesis(target, n, m, noise):
    p = point(target=target, n=n, m=m, noise=noise)
    tally, coins = Tally.draw(p.problem, m, 60, np.random.default_rng(0)), np.zeros(60)
    assert np.array_equal(
        p.learner.decide(tally, coins), CountsLearner.decide(p.learner, tally, coins)
    )
    means, ridge = (
        p.learner.statistic(tally).astype(float) / (m * p.problem.rho),
        (n + 1) / (m * p.problem.rho**2),
    )
    weights, error = fast_solver.rough_weights(means, ridge)
    full = reconstruction.reconstruct(p.learner.basis(p.problem), means, ridge)
    assert (np.abs(weights - full).sum(axis=1) <= error).all()
    exact = reconstruction.moments_by_integral(weights.astype(float))[1]
    assert (
        np.abs(fast_solver.Integral(weights.T).gradient.T - exact).max()
        < fast_solver.GRADIENT_ERROR / 2
    )


def test_rough_weights_are_close_enough_to_settle_most_samples():
    p = point(target="majority", n=11, m=1000)
    tally = Tally.draw(p.problem, 1000, 60, np.random.default_rng(0))
    _, error = fast_solver.rough_weights(p.learner.statistic(tally) / 1000, 12 / 1000)
    assert np.median(error) < 0.002

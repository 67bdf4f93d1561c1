"""Counts drawn through a Poisson table, against the multinomial law."""

import numpy as np
import pytest
from scipy import stats

from tuiexplore.core.numerics import uniform_counts as module
from tuiexplore.core.numerics.uniform_counts import MAX_MEAN_COUNT, uniform_counts


@pytest.mark.parametrize("mean", [0, 1e-6, 0.44, 4.76, MAX_MEAN_COUNT])
def test_the_slots_and_the_remainders_add_up_to_the_poisson_chances(mean):
    slots, remainders = module._poisson_table(mean)
    *decided, undecided = np.bincount(slots, minlength=256)
    shares = remainders / remainders.sum() if undecided else 0
    chances = (decided + undecided * shares) / len(slots)
    assert chances == pytest.approx(stats.poisson.pmf(np.arange(255), mean), rel=1e-9, abs=1e-15)


@pytest.mark.parametrize("deviations_short", [2.5, 0], ids=["as shipped", "half are redrawn"])
@pytest.mark.parametrize(("total", "points"), [(9, 3), (40, 2), (12, 5)])
def test_every_vector_of_counts_has_its_multinomial_chance(
    total, points, deviations_short, monkeypatch
):
    monkeypatch.setattr(module, "_DEVIATIONS_SHORT", deviations_short)
    size = 200_000
    counts = uniform_counts(np.full(size, total), points, np.random.default_rng(0))
    vectors, seen = np.unique(counts, axis=0, return_counts=True)
    assert (vectors.sum(axis=1) == total).all()
    expected = size * stats.multinomial.pmf(vectors, total, np.full(points, 1 / points))
    common = expected >= 20
    seen, expected = (np.append(a[common], size - a[common].sum()) for a in (seen, expected))
    assert stats.chisquare(seen, expected).pvalue > 1e-4


def test_rows_of_unlike_totals_each_get_their_own():
    totals = np.tile([3000, 3400, 9000], 200)
    counts = uniform_counts(totals, 1000, np.random.default_rng(0))
    assert np.array_equal(counts.sum(axis=1), totals)
    for total in set(totals):
        # Pearson's statistic has mean points − 1, and twice that variance.
        pearson = stats.chisquare(counts[totals == total], axis=1).statistic
        assert abs(pearson.mean() - 999) < 4 * (2 * 999 / 200) ** 0.5

import math

import mpmath
import numpy as np
import pytest
from scipy.stats import binom, poisson

from tuiexplore.core.numerics import special_functions


@pytest.mark.parametrize("m", [1, 7, 300, 3999, 4001, 20_000])
def test_binomial_entropy_matches_a_direct_sum(m):
    chances = np.array([0, 1e-6, 0.01, 0.06, 0.3, 0.5, 0.9, 1])
    expected = [binom.entropy(m, q) for q in chances]
    assert special_functions.binomial_entropy(m, chances) == pytest.approx(expected, abs=1e-9)


def test_binomial_entropy_of_rare_events_in_a_billion_is_poissons():
    found = special_functions.binomial_entropy(10**9, np.array([3e-9]))
    assert found == pytest.approx([poisson.entropy(3)], abs=1e-8)


@pytest.mark.parametrize(("m", "p"), [(1, 0.5), (9, 0), (40, 0.3), (700, 0.45), (9000, 0.46)])
def test_mean_entropy_of_a_fair_binomial_matches_a_double_sum(m, p):
    counts = [k for k in range(m + 1) if binom.pmf(k, m, p) > 1e-15]
    expected = sum(binom.pmf(k, m, p) * binom.entropy(k, 0.5) for k in counts)
    assert special_functions.fair_binomial_entropy_mean(m, np.array([p])) == pytest.approx(
        [expected], abs=1e-9
    )


@pytest.mark.parametrize(("d", "m"), [(0, 5), (3, 2), (3, 3), (4, 9), (11, 10**9), (700, 1000)])
def test_log_growth_matches_whole_number_arithmetic(d, m):
    expected = math.log(sum(math.comb(m, i) for i in range(d + 1)))
    assert special_functions.log_growth(d, m) == pytest.approx(expected, rel=1e-12)


@pytest.mark.parametrize("q", [1e-9, 0.1, 0.5, 0.9])
@pytest.mark.parametrize("budget", [1e-9, 0.01, 0.5])
def test_kl_inverse_spends_the_budget(q, budget):
    with mpmath.workdps(40):
        p, r = mpmath.mpf(special_functions.kl_inverse(q, budget)), mpmath.mpf(q)
        spent = r * mpmath.log(r / p) + (1 - r) * mpmath.log((1 - r) / (1 - p))
    assert p > q and float(spent) == pytest.approx(budget, rel=1e-6)


def test_kl_inverse_at_the_edges():
    assert special_functions.kl_inverse(0, 2) == pytest.approx(1 - math.exp(-2))
    assert (special_functions.kl_inverse(1, 1), special_functions.kl_inverse(0.3, 0)) == (1, 0.3)
    assert special_functions.kl_inverse(0.3, 1e6) == 1

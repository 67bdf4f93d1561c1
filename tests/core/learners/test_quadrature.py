import math

import mpmath
import numpy as np
import pytest
from helpers import point, row, rows_of, value
from scipy import integrate, signal, special, stats

from tuiexplore.core.learners.hermite import quadrature
from tuiexplore.core.numerics.half_normals import HalfNormalSum, entropy_step
from tuiexplore.core.numerics.seeds import Streams


def lattice_entropy(m, noise, step=1e-3):
    """h(T_m), by convolving the masses of narrow cells."""
    half = 2 * np.diff(special.ndtr(np.arange(0, 9, step)))
    one = total = np.concatenate([noise * half[::-1], (1 - noise) * half])
    for _ in range(m - 1):
        total = signal.fftconvolve(total, one)
    return special.entr(np.maximum(total, 0)).sum() + math.log(step)


@pytest.mark.parametrize("noise", [0, 0.1, 0.45])
@pytest.mark.parametrize("m", [2, 3, 4, 5, 12])
def test_the_entropy_step_agrees_with_convolution(m, noise):
    expected = lattice_entropy(m, noise) - lattice_entropy(m - 1, noise)
    assert entropy_step(m, noise) == pytest.approx(expected, abs=2e-6)


@pytest.mark.parametrize("noise", [0, 0.2])
def test_the_divergence_tends_to_skewness_squared_over_12m(noise):
    law = HalfNormalSum(5000, noise)
    assert 12 * 5000 * law.divergence() == pytest.approx(law.skewness**2, rel=1e-3)
    assert HalfNormalSum(1).skewness ** 2 == pytest.approx(0.990566, abs=1e-6)


def test_one_example_in_the_plane_errs_a_quarter_of_the_time():
    assert quadrature.means(2, 1, 0) == pytest.approx((0.25, 0, 0.25), abs=1e-10)
    assert quadrature.failure(2, 1, 0, 0.1) == pytest.approx(0.8, abs=1e-9)
    assert quadrature.risk_quantile(2, 1, 0, 0.05) == pytest.approx(0.475, abs=1e-9)


@pytest.mark.parametrize("n", [2, 3, 50])
def test_two_examples_agree_with_adaptive_integration(n):
    a, weights = np.polynomial.legendre.leggauss(200)
    a, weights = 9 * ((a + 1) / 2) ** 2, weights * 9 * (a + 1) / 2

    def given_length(r):
        x, y = a[:, None], a
        inner = np.exp(-(x * x + y * y) / 2) * special.ndtr(-(x * (x + y) + r * r) / r)
        return 2 / math.pi * weights @ inner @ weights * stats.chi.pdf(r, n - 1)

    expected = integrate.quad(given_length, 0, 15, epsabs=1e-12, points=[0.1, 1, 5])[0]
    assert quadrature.means(n, 2, 0)[1] == pytest.approx(expected, rel=1e-6, abs=1e-10)


@pytest.mark.parametrize(
    ("n", "m", "noise"),
    [(2, 3, 0), (10, 30, 0), (500, 200, 0), (3, 2, 0.2), (10, 50, 0.3), (1, 4, 0.3), (2, 9, 0.49)],
)
def test_quadrature_agrees_with_simulation(n, m, noise):
    p = point(learner="hermite", n=n, m=m, noise=noise)
    trials = p.learner.simulate(p.problem, m, 40_000, Streams.of(0, "quadrature"))
    risk, train = trials["risk"], trials["train"]
    epsilon = 0.9 * (risk.mean() - noise)
    failure = quadrature.failure(n, m, noise, epsilon)
    quantile = quadrature.risk_quantile(n, m, noise, 0.1)
    expected = [*quadrature.means(n, m, noise), failure, 0.1]
    measured = [risk, train, risk - train, risk > noise + epsilon, risk > quantile]
    for truth, values in list(zip(expected, measured, strict=True))[: 4 if n == 1 else 5]:
        # A rare event may not be seen at all, so a proportion takes its true deviation.
        deviation = math.sqrt(truth * (1 - truth)) if values.dtype == bool else values.std()
        assert abs(values.mean() - truth) <= 4 * deviation / 200


@pytest.mark.parametrize("n", [2, 10, 1000])
def test_the_gap_tends_to_n_minus_one_over_2m(n):
    risk, _, gap = quadrature.means(n, 10**9, 0)
    length = float(mpmath.sqrt(2) * mpmath.gamma(n / 2) / mpmath.gamma((n - 1) / 2))
    assert gap == pytest.approx((n - 1) / 2e9, rel=2e-3)
    assert risk == pytest.approx(length / math.sqrt(2 * math.pi * 1e9), rel=1e-5)


def test_an_exact_limit_of_zero_turns_off_exact_outcomes_but_not_caps():
    rows = rows_of(learner="hermite", m=10, trials=0, exact_limit=0)
    assert row(rows, "gap")["method"] == "unavailable"
    assert value(rows, "ismi.statistic") < value(rows, "ismi.hermite")


def test_one_dimension_has_one_output_or_under_noise_two():
    rows = rows_of(learner="hermite", n=1, m=1, noise="0,0.2", trials=0)
    assert value(rows, "mi", noise=0) == 0
    assert value(rows, "mi", noise=0.2) == pytest.approx(stats.entropy([0.2, 0.8]))

import itertools

import numpy as np
import pytest
from scipy.optimize import minimize

from tuiexplore.core.fourier.cube_points import cube_points, draw_packed, unpacked
from tuiexplore.core.fourier.parities import Parities
from tuiexplore.core.fourier.walsh import walsh
from tuiexplore.core.learners.chow import reconstruction


def by_definition(n, degree):
    cube = np.array(list(itertools.product([-1.0, 1.0], repeat=n)))
    subsets = [s for k in range(degree + 1) for s in itertools.combinations(range(n), k)]
    return cube, subsets, np.column_stack([cube[:, list(s)].prod(axis=1) for s in subsets])


@pytest.mark.parametrize(("n", "degree"), [(1, 0), (1, 1), (2, 5), (5, 0), (5, 1), (6, 3), (7, 7)])
def test_transforms_and_polynomials_match_the_definition(n, degree):
    cube, subsets, chi = by_definition(n, degree)
    basis, rng = Parities(n, degree), np.random.default_rng(0)
    tables, weights = rng.normal(size=(3, 2**n)), rng.normal(size=(3, len(subsets)))
    assert np.array_equal(cube_points(n), cube)
    assert [str(basis.subset(i)) for i in range(basis.size)] == [
        ",".join(str(i + 1) for i in s) for s in subsets
    ]
    assert np.allclose(walsh(basis).analyse(tables), tables @ chi)
    assert np.allclose(walsh(basis).synthesise(weights), weights @ chi.T)
    assert np.allclose(basis.sums(cube, tables[0]), tables[0] @ chi)
    assert np.allclose(basis.evaluate(weights[0], cube), chi @ weights[0])


def test_packed_points_are_uniform_and_independent():
    x = unpacked(draw_packed(40_000, 13, np.random.default_rng(0)), 13)
    assert np.abs(x.mean(axis=0)).max() < 0.025
    assert np.abs(x.T @ x / len(x) - np.eye(13)).max() < 0.025


@pytest.mark.parametrize("scale", [1e-3, 0.3, 3, 100])
def test_the_integral_equals_the_sum_over_the_cube(scale):
    weights = scale * np.random.default_rng(1).normal(size=(4, 12))
    weights[0] = scale
    by_sum = reconstruction.moments_by_table(Parities(11, 1), weights)
    for one, other in zip(reconstruction.moments_by_integral(weights), by_sum, strict=True):
        assert np.allclose(one, other, rtol=1e-10, atol=1e-10)


@pytest.mark.parametrize(("n", "degree", "m"), [(3, 1, 5), (5, 1, 10**5), (12, 1, 300), (5, 2, 80)])
def test_reconstruction_finds_the_minimum_that_a_general_optimiser_finds(n, degree, m):
    cube, _, chi = by_definition(n, degree)
    drawn = np.random.default_rng(2).integers(2**n, size=m)
    means = np.where(cube[drawn] @ np.arange(1, n + 1) >= 0, 1, -1) @ chi[drawn] / m
    ridge = len(means) / m

    def objective(w):
        scores = chi @ w
        value = np.logaddexp(scores, -scores).mean() - w @ means + ridge / 2 * w @ w
        return value, np.tanh(scores) @ chi / len(chi) - means + ridge * w

    expected = minimize(objective, means, jac=True, method="BFGS", options={"gtol": 1e-11}).x
    (found,) = reconstruction.reconstruct(Parities(n, degree), means[None], ridge)
    assert np.abs(objective(found)[1]).max() < 1e-10
    assert np.allclose(found, expected, atol=1e-3)


@pytest.mark.parametrize("n", [4, 40])
def test_equal_coefficients_give_weights_equal_within_the_tie_tolerance(n):
    means = np.array([[0.0, *[0.7 / n**0.5] * n]])
    (weights,) = reconstruction.reconstruct(Parities(n, 1), means, 1e-3)
    assert abs(weights[0]) + np.ptp(weights[1:]) < 1e-11 * weights.sum()

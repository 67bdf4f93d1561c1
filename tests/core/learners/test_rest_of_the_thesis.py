import itertools
import math

import numpy as np
import pytest
import scipy
from helpers import point, row, rows_of, value
from pytest import approx

import tuiexplore
from tuiexplore.core.fourier.cube_points import cube_points


def with_ones(x):
    return np.column_stack([np.ones(len(x)), x])


def drawn(p, seed):
    return p.problem.draw(p.m, np.random.default_rng(seed))


@pytest.mark.parametrize("learner", ["chow", "lmn"])
def test_the_squared_chow_error_has_its_closed_form(learner):
    """Each of the N estimates has variance (1 − ρ²f̂²)/m, and majority has Σ f̂² = 5·(3/8)²."""
    settings = {"learner": learner, "target": "majority", "n": 5, "m": 100, "noise": 0.2}
    result = tuiexplore.run(tuiexplore.Experiment(**settings, trials=4000), only=["chow_error"])
    errors = result.trials()["chow_error"]
    assert (errors**2).mean() == approx((6 / 0.6**2 - 5 * (3 / 8) ** 2) / 100, rel=0.04)
    assert value(result.rows, "chow_error", "estimate") == approx(errors.mean())


def test_beyond_a_listed_cube_the_chow_error_has_no_value():
    experiment = tuiexplore.Experiment(learner="lmn", n=21, m=5, trials=2)
    assert row(tuiexplore.run(experiment, only="risk").rows, "chow_error")["reason"] == "too_large"


@pytest.mark.parametrize(("m", "noise"), [(5, 0), (60, 0.2), (5000, 0)])
def test_chow_keeps_its_guarantee(m, noise):
    p, features = (
        point(learner="chow", n=6, m=m, noise=noise),
        with_ones(cube_points(6, slice(None))),
    )
    true, ridge = p.problem.labels @ features / 64, 7 / (p.problem.rho**2 * m)
    for seed in range(40):
        sample = drawn(p, seed)
        error = np.linalg.norm(sample.y @ with_ones(sample.x) / m / p.problem.rho - true)
        rebuilt = np.tanh(features @ p.learner.fit(sample, None).weights) @ features / 64
        assert (
            np.linalg.norm(rebuilt - true)
            <= error + (error + math.sqrt(error**2 + 1.114 * ridge)) / 2
        )


@pytest.mark.parametrize(("m", "slack"), [(7, 1), (200, 1), (200, 0.3), (31, 0)])
def test_chow_reconstruct_follows_its_pseudocode(m, slack):
    p = point(learner=f"chow_reconstruct:slack={slack}", n=4, m=m, noise=0.1)
    features, sample = with_ones(cube_points(4, slice(None))), drawn(p, m)
    weights, means = np.zeros(5), sample.y @ with_ones(sample.x) / m / 0.8
    for _ in range(1500):
        off = means - np.clip(features @ weights, -1, 1) @ features / 16
        if np.linalg.norm(off) <= slack * math.sqrt(5 / m) / 0.8:
            break
        weights += off / 2
    assert p.learner.fit(sample, np.random.default_rng(0)).weights == approx(weights)


def test_chow_reconstruct_has_theorem_14s_cap():
    rows = rows_of(learner="chow_reconstruct", n=5, m=100, trials=0)
    assert value(rows, "mi.massey") == approx(3 * math.log(2 * math.pi * math.e * (25 + 1 / 12)))


@pytest.mark.slow
@pytest.mark.parametrize(("n", "count"), [(2, 14), (3, 104), (4, 1882)])
def test_just_the_threshold_functions_have_chow_parameters_of_their_own(n, count, cli):
    rows = cli(f"class ltfs -n {n} --epsilon 0.5 --format json").rows
    assert value(rows, "chow_unique") == value(rows, "size") == count
    assert value(rows, "dual_vc.exponential") == 2 ** (n + 2)


def test_hermite_at_degree_two_is_the_sign_of_its_expansion():
    def basis(x):
        products = [x[:, i] * x[:, j] for i, j in itertools.combinations(range(3), 2)]
        return np.column_stack([with_ones(x), *products, (x**2 - 1) / math.sqrt(2)])

    p = point(learner="hermite:degree=2", target="two_halfspaces", n=3, m=40)
    sample, fresh = drawn(p, 0), np.random.default_rng(1).standard_normal((2000, 3))
    expected = np.sign(basis(fresh) @ (sample.y @ basis(sample.x)))
    assert p.learner.fit(sample, None).predict(fresh).tolist() == expected.tolist()


def test_a_ball_has_its_volume_and_hermite_keeps_its_bare_name():
    p = point(learner="hermite:degree=1", target="ball:volume=0.3", n=4, m=20_000)
    sample = drawn(p, 0)
    inside = (sample.x**2).sum(axis=1) <= scipy.stats.chi2.ppf(0.3, 4)
    assert ((sample.y > 0) == inside).all() and p.where.learner.text == "hermite"


@pytest.mark.slow
def test_all_or_nothing_is_independent_of_an_example_and_always_overfits():
    p, coins = point(learner="all_or_nothing", n=2, m=2), np.random.default_rng(0)
    counts = np.zeros((4, 16))
    for seed in range(3000):
        sample = drawn(p, seed)
        output = p.learner.fit(sample, coins)
        assert abs(p.problem.exact_risk(output) - sample.losses(output).mean()) == 0.5
        first = p.problem.distribution.support_index(sample.x)[0]
        counts[first, (p.problem.table(output) > 0) @ [1, 2, 4, 8]] += 1
    assert scipy.stats.chi2_contingency(counts[:, counts.any(axis=0)]).pvalue > 1e-3


def test_the_fourier_view_scatters_risk_against_the_error_on_the_cube(cli):
    assert "risk in each run" in cli("run -n 5 -m 50 --view fourier").out


@pytest.mark.parametrize(
    ("name", "says", "count"),
    [
        ("exercise 2", "notes, chapter", 3),
        ("notes ch 3 ex 2", "Prove equation (3.1)", 1),
        ("exercise 4.7", "Error in the source", 1),
        ("eq. (3.1)", "Sharpened here", 1),
        ("§4.6", "From Chow estimates", 1),
        ("definition 15", "Dwork", 1),
        ("thm 19", "O'Donnell and Servedio", 1),
        ("global stability", "Bun, Livni and Moran", 1),
        ("realisable", "Definition: realizable", 1),
    ],
)
def test_explain_finds_every_match_in_the_sources(name, says, count, cli):
    out = cli(f"explain '{name}'").out
    assert says in " ".join(out.split()) and out.count("  source\n") == count

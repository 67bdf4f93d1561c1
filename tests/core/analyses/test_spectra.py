"""Targets, their spectra, and the learners that read them."""

import itertools
import math
from pathlib import Path

import numpy as np
import pytest
import scipy
from helpers import point, row, rows_of, value

from tuiexplore.core.analyses.spectra import on_gaussian, target_spectrum
from tuiexplore.core.classes import CLASSES
from tuiexplore.core.fourier.cube_points import cube_points
from tuiexplore.core.fourier.full_spectrum import FullSpectrum
from tuiexplore.core.fourier.parities import Parities
from tuiexplore.core.learners.chow import reconstruction

TARGETS = ["majority", "or", "parity", "tribes", "random_ptf", "tree", "two_halfspaces", "random"]


def described(gamma=0.1, **settings):
    found = target_spectrum(point(**{"learner": "constant", "m": 100} | settings), [gamma])
    return [each.flat() for each in found.rows]


@pytest.mark.parametrize("target", [*TARGETS, "dnf", "random_ltf"])
@pytest.mark.parametrize("n", [1, 4, 7])
def test_parseval_and_the_identities_of_influence_and_noise(target, n):
    rows, x = described(target=target, n=n, gamma=0.15), cube_points(n)
    f = point(target=target, n=n, m=1).problem.truth.predict
    found = {
        r["at"]: r["value"] for r in rows if (r["id"], r["method"]) == ("coefficient", "exact")
    }
    subsets = {at: [int(i) - 1 for i in at.split(",") if i] for at in found}
    assert found == {at: np.mean(f(x) * x[:, s].prod(axis=1)) for at, s in subsets.items()}
    assert sum(c * c for c in found.values()) == 1
    for i in range(n):
        assert value(rows, "influence", at=str(i + 1)) == sum(
            found[at] ** 2 for at in found if i in subsets[at]
        )
    weights = [value(rows, "weight", at=str(k)) for k in range(n + 1)]
    assert value(rows, "total_influence") == sum(k * w for k, w in enumerate(weights))
    flips = (x[:, None] != x).sum(axis=2)
    changed = 0.15**flips * 0.85 ** (n - flips) * (f(x)[:, None] != f(x))
    assert value(rows, "noise_sensitivity") == pytest.approx(changed.sum() / 2**n)


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize("epsilon", [0.01, 0.3, 0.9])
def test_no_lemma_asks_for_less_than_the_true_degree(target, epsilon):
    rows = described(target=target, n=9, epsilon=epsilon)
    least, weights = value(rows, "concentration_degree"), [r for r in rows if r["id"] == "weight"]
    above = [sum(r["value"] for r in weights if int(r["at"]) > k) for k in (least, least - 1)]
    assert above[0] <= epsilon < above[1]
    asked = [r["value"] for r in rows if r["id"].startswith("concentration_degree.")]
    assert all(degree is None or degree >= least for degree in asked) and any(asked)


def test_the_lemmas_on_three_bit_majority():
    rows = described(target="majority", n=3)
    for name, expected in (("influence", 15), ("monotone", 15), ("peres", 900)):
        assert value(rows, f"concentration_degree.{name}") == pytest.approx(expected)
    gamma = 1 / value(rows, "concentration_degree.noise")
    assert 3 * (1.5 * gamma - 1.5 * gamma**2 + gamma**3) == pytest.approx(0.1)
    assert value(rows, "noise_sensitivity.peres") == pytest.approx(10**-0.5)
    rows = described(target="parity", n=3)
    assert row(rows, "concentration_degree.monotone")["value"] is None
    assert row(rows, "noise_sensitivity.peres")["value"] is None


def test_threshold_functions_on_four_bits_have_chow_parameters_of_their_own():
    tables = np.array(list(itertools.product([-1, 1], repeat=16)))
    chow = tables @ np.column_stack([np.ones(16), cube_points(4)]).astype(int)
    _, first, repeats = np.unique(chow, axis=0, return_index=True, return_counts=True)
    alone = {table.tobytes() for table in tables[first[repeats == 1]] > 0}
    ltfs = CLASSES.one("ltfs").matrix(point(n=4, m=1).problem.domain)
    assert len(ltfs) == 1882 and {table.tobytes() for table in ltfs} <= alone


@pytest.mark.parametrize(
    "text",
    [
        "0\n0\n0\n0\n0\n0\n1\n0\n",
        "f\r\n-1\r\n-1\r\n-1\r\n-1\r\n-1\r\n-1\r\n+1\r\n-1\r\n",
        "0;0;0;0;0;0;1;0",
        "00000010\n",
        "point,f\n+++,F\n++-,T\n+-+,F\n+--,F\n-++,F\n-+-,F\n--+,F\n---,F\n",
        "TTT,TTF,TFT,TFF,FTT,FTF,FFT,FFF\n0,1,0,0,0,0,0,0\n",
        "a,b,c,f\n1,1,0,1\n1,1,1,0\n0,0,0,0\n1,0,0,0\n0,1,0,0\n0,0,1,0\n1,0,1,0\n0,1,1,0\n",
        "x,f\n110,1\n111,-1\n000,-1\n100,-1\n010,-1\n001,-1\n101,-1\n011,-1\n",
    ],
)
def test_a_truth_table_has_its_first_coordinate_highest(text, cli):
    """x₁ and x₂ and not x₃."""
    Path("f.csv").write_text(text, newline="")
    rows = cli("fourier --target table:path=f.csv --format json").rows
    found = [value(rows, "coefficient", at=at) for at in ("", "1", "2", "3")]
    assert found == [-0.75, 0.25, 0.25, -0.25]


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("0\n1\n1\n", "3 values"),
        ("name,f\na,0\nb,1\nc,1\nd,1\n", "line 2: 'a' is no point"),
        ("x2,x1,f\n0,0,1\n0,1,1\n1,0,0\n1,1,0\n", "rising order"),
        ("0\n1\n2\n1\n", "line 3"),
        ("0,0,1\n0,1,1\n1,0,0\n0,1,0\n", "line 4: this point is also on line 2"),
        ("0,0,1\n0,1,1\n1,0,0\n", "2^2"),
    ],
)
def test_a_faulty_truth_table_is_refused(text, says, cli):
    Path("f.csv").write_text(text)
    done = cli("fourier --target table:path=f.csv")
    assert done.status == 2 and says in done.err


def test_a_tree_has_its_depth_for_degree_and_tribes_are_nearly_balanced():
    for depth in (1, 2, 4):
        assert value(described(target=f"tree:depth={depth}", n=8), "degree") <= depth
    labels = point(target="tribes", n=15, m=1).problem.labels
    assert np.mean(labels < 0) == (7 / 8) ** 5


def test_auto_and_top_choose_their_subsets_from_the_spectrum():
    """Majority on 3 bits has weight ¼ on each of four subsets, one of degree 3."""
    chosen = {"target": "majority", "n": 3, "m": 10, "trials": 0, "exact_limit": 0}
    rows = rows_of(learner="lmn:degree=auto", epsilon=[0.49, 0.5], **chosen)
    assert value(rows, "risk.lmn", epsilon=0.49) == pytest.approx(8 / 10)
    assert value(rows, "risk.lmn", epsilon=0.5) == pytest.approx(0.25 + 4 / 10)
    rows = rows_of(learner="lmn:top=4", **chosen)
    assert [r["at"] for r in rows if r["id"] == "coefficient"] == ["1", "2", "3", "1,2,3"]
    assert value(rows, "risk.lmn", learner="lmn:top=4") == pytest.approx(4 / 10)


def test_the_rounding_bound_holds_and_knows_its_conditions():
    chosen = {"learner": "rounded_lmn:degree=1", "n": 1, "epsilon": 1e-6, "trials": 0}
    rows = rows_of(**chosen, m=30, noise=0.1)
    assert 0 < value(rows, "failure") < value(rows, "failure.rounding") < 1
    for change in ({"target": "majority", "n": 3}, {"distribution": "cube:p=0.6"}):
        assert row(rows_of(**chosen | change, m=2), "failure.rounding")["value"] is None


def test_a_tilted_cube_has_its_own_means_and_chow_still_finds_the_target():
    rows = rows_of(distribution="cube:p=0.8", target="majority", n=3, m=10**5, trials=20)
    assert value(rows, "coefficient", at="") == pytest.approx(2 * (0.8**3 + 3 * 0.64 * 0.2) - 1)
    assert value(rows, "risk", "estimate") == 0


@pytest.mark.slow
def test_chow_of_degree_two_learns_a_polynomial_threshold_on_any_cube():
    chosen = {"learner": "chow:degree=2", "target": "random_ptf", "trials": 2}
    assert value(rows_of(**chosen, n=5, m=10**6), "risk", "estimate") == 0
    assert value(rows_of(**chosen, n=21, m=3000), "risk", "estimate") < 0.12
    basis, weights = Parities(5, 2), np.random.default_rng(0).normal(size=(2, 16))
    by_points = reconstruction.moments_by_points(basis.values(cube_points(5)), weights)
    for one, other in zip(by_points, reconstruction.moments_by_table(basis, weights), strict=True):
        assert np.allclose(one, other)


@pytest.mark.parametrize("bias", [0, 0.7])
def test_hermite_weights_match_integration_and_noise_sensitivity(bias):
    rows = described(distribution="gaussian", target=f"halfspace:bias={bias}", n=4, gamma=0.3)

    def coefficient(k):
        def term(z):
            return scipy.special.eval_hermitenorm(k, z) * scipy.stats.norm.pdf(z)

        halves = (scipy.integrate.quad(term, *ends)[0] for ends in ((-bias, 12), (-bias, -12)))
        return sum(halves) / math.sqrt(math.factorial(k))

    weights = np.array([value(rows, "weight", at=str(k)) for k in range(21)])
    assert weights[:8] == pytest.approx([coefficient(k) ** 2 for k in range(8)], abs=1e-9)
    assert value(rows, "coefficient", at="2") == pytest.approx(coefficient(1) / 2)
    assert value(rows, "noise_sensitivity") == pytest.approx(
        (1 - weights @ 0.4 ** np.arange(21)) / 2
    )


@pytest.mark.parametrize("noise", [0, 0.2])
def test_every_trial_lies_under_theorem_29s_envelope_and_some_touch_it(noise):
    errors, mistakes = target_spectrum(
        point(learner="hermite", n=3, m=200, noise=noise), [0.1]
    ).errors
    ratios = mistakes / [on_gaussian.envelope(error, 1 - 2 * noise) for error in errors]
    assert 0.99 < ratios.max() <= 1 + 1e-12


def test_the_divergence_starts_at_its_closed_form_and_tends_to_its_limit():
    first, late = (described(distribution="gaussian", m=m) for m in (1, 2000))
    assert value(first, "divergence") == pytest.approx(math.log(4 * (1 - 2 / math.pi)) / 2)
    assert value(late, "divergence") == pytest.approx(0.990566 / 24_000, rel=2e-3)


@pytest.mark.slow
def test_estimated_coefficients_cover_the_truth():
    covered = [
        r["low"] <= value(rows, "coefficient", at=r["at"]) <= r["high"]
        for law in ("cube", "gaussian")
        for seed in range(20)
        for rows in [described(distribution=law, n=5, noise=0.1, seed=seed)]
        for r in rows
        if r["method"] == "estimate"
    ]
    assert len(covered) > 700 and 0.93 < np.mean(covered) < 0.995


def test_the_transform_is_exact_at_twenty_bits():
    spectrum = FullSpectrum(np.where(np.bitwise_count(np.arange(2**20)) >= 10, 1, -1))
    assert spectrum.weights.sum() == 1 and spectrum.is_monotone
    assert spectrum.coefficients[1] == math.comb(19, 9) / 2**19

"""Verdicts that rounding, a lucky target or too short a range could get wrong."""

import math

import pytest
from helpers import row, rows_of

import tuiexplore
from tuiexplore.core.analyses.claims.claim import Claim
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.rows import Report


def verdict(claim, **settings):
    return tuiexplore.check(claim, tuiexplore.Experiment(**settings)).verdict


@pytest.mark.parametrize(
    ("formula", "truth"),
    [
        ("log(m/(m-1))", -math.log1p(-1e-9)),
        ("(1-epsilon)^m", math.exp(1e9 * math.log1p(-1e-9))),
        ("1-exp(-1/m)", -math.expm1(-1e-9)),
        ("sqrt(m+1)-sqrt(m)", 1 / (math.sqrt(1e9 + 1) + math.sqrt(1e9))),
        ("log(2)-h(1/2+1/m)", 2e-18),
        ("kl(1/2, 1/2+1/m)", 2e-18),
    ],
)
def test_a_formula_that_cancels_keeps_its_digits(formula, truth):
    (side,) = Claim.read(formula).formulas
    found = side.span(Report({}, []), Where(m=10**9, epsilon=1e-9))
    assert found.value == pytest.approx(truth, rel=1e-13, abs=0)


@pytest.mark.parametrize(
    ("claim", "learner", "expected"),
    [
        ("ismi <= (n/2) log(m/(m-1))", "mean", "holds"),
        ("ismi >= (n/2) log(m/(m-1))", "mean", "holds"),
        ("ismi <= 0.9999 (n/2) log(m/(m-1))", "mean", "violated"),
        ("failure <= (1-epsilon)^m", "threshold", "holds"),
    ],
)
def test_an_identity_holds_out_to_the_limits(claim, learner, expected):
    assert verdict(claim, learner=learner, trials=0) == expected


@pytest.mark.parametrize("m", [10**8, 3 * 10**8, 10**9])
@pytest.mark.parametrize("claim", ["risk - train <= gap", "risk - train >= gap"])
def test_the_last_digits_of_exact_rows_refute_nothing(claim, m):
    assert verdict(claim, learner="mean", n=3, m=m, trials=0) != "violated"


@pytest.mark.parametrize("settings", [{}, {"n": 3, "m": 2}])
def test_other_members_of_the_class_are_tried_as_targets(settings):
    assert verdict("gap <= 0", learner="erm", trials=40, **settings) == "violated"


def test_a_target_that_was_given_is_the_only_one():
    assert verdict("gap <= 0", learner="erm", target="dictator", n=3, m=2, trials=0) == "holds"


def test_the_last_dictator_loses_every_tie():
    rows = rows_of(learner="erm", target="member:class=dictators", n=2, m=3, trials=0)
    assert row(rows, "risk")["value"] == pytest.approx(0.5**3 / 2)


def test_a_member_needs_a_distribution_that_suits_its_class():
    with pytest.raises(ValueError, match="The class intervals needs"):
        tuiexplore.Experiment(learner="erm", target="member:class=intervals")


def test_growth_in_m_says_nothing_until_m_has_passed_the_number_of_coefficients():
    settings = {"target": "majority", "n": 11, "m": [1, 10, 100, 1200], "trials": 40}
    assert verdict("gap <= C/m", learner="lmn:degree=11", **settings) == "inconclusive"


@pytest.mark.parametrize(
    ("typed", "number"),
    [("0{,}05", 0.05), ("0{,}125", 0.125), ("1{,}5", 1.5), ("12{,}3456", 12.3456),
     ("10{,}000", 10000), ("1{,}000{,}000", 1000000), ("2{,}000.5", 2000.5)],
)  # fmt: skip
def test_a_comma_in_latex_parts_thousands_or_starts_decimals(typed, number):
    assert Claim.read(rf"\mathrm{{gap}} \le {typed}").reading == f"gap <= {number}"


@pytest.mark.parametrize("typed", ["gap <= max(1/m, 0,05)", r"gap \le 1{,}5{,}000"])
def test_a_comma_that_could_hide_a_decimal_is_refused(typed):
    with pytest.raises(ValueError, match=r"point|two ways"):
        Claim.read(typed)

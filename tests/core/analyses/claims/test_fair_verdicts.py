"""Verdicts that rounding, a lucky target or too short a range could get wrong."""

import math

import pytest
from helpers import row, rows_of

import tuiexplore
from tuiexplore.core.analyses.claims.judging.axes import SearchAxis
from tuiexplore.core.analyses.claims.judging.constant import NestedRanges
from tuiexplore.core.analyses.claims.judging.growth import growth_of
from tuiexplore.core.analyses.claims.reading.claim import Claim
from tuiexplore.core.analyses.claims.reading.spans import Span
from tuiexplore.core.results.coordinates import Coordinate, Where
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


@pytest.mark.slow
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


@pytest.mark.parametrize(
    "claim",
    ["2^(-n) <= 1-(1-2^(-n))^m", "exp(-m)/2 <= log(1+exp(-m))", "2^(-n) <= exp(2^(-n)) - 1",
     "sqrt(m)^2 - m >= 0", "sqrt(m)^2 - m <= 0", "log(m^2) - 2 log(m) >= 0",
     "kl(0, 1/m) + log(1-1/m) <= 0", "kl(0, 1/m) + log(1-1/m) >= 0"],
)  # fmt: skip
@pytest.mark.parametrize("m", [200, 333, 5000])
def test_a_formula_that_cancels_every_digit_refutes_nothing(claim, m):
    assert verdict(claim, learner="hermite", n=200, m=m, trials=0) != "violated"


@pytest.mark.parametrize(
    ("formula", "truth"),
    [("kl(0, 2^(-n))", 2**-200), ("h(2^(-n))", 2**-200 * (1 + 200 * math.log(2))),
     ("binom(n, 6 (1/3))", 19900), ("(-1)^(9 (1/3))", -1), ("1 - 2 (1/2)", 0), ("log(n/n)", 0)],
)  # fmt: skip
def test_rounding_leaves_an_exact_formula_exact(formula, truth):
    (side,) = Claim.read(formula).formulas
    value, low, high = side.span(Report({}, []), Where(n=200))
    assert low == value == high == pytest.approx(truth, rel=1e-13, abs=0)


@pytest.mark.parametrize("m", [10**8, 3 * 10**8, 10**9])
@pytest.mark.parametrize("claim", ["risk - train <= gap", "risk - train >= gap"])
def test_the_last_digits_of_exact_rows_refute_nothing(claim, m):
    assert verdict(claim, learner="mean", n=3, m=m, trials=0) != "violated"


@pytest.mark.slow
@pytest.mark.parametrize("settings", [{}, {"n": 3, "m": 2}])
def test_other_members_of_the_class_are_tried_as_targets(settings):
    assert verdict("gap <= 0", learner="erm", trials=40, **settings) == "violated"


@pytest.mark.parametrize("claim", ["0.1 + 0.2 - 0.3 <= 0 risk", "epsilon - 0.1 <= 0 risk"])
def test_a_typed_decimal_is_that_decimal(claim):
    assert verdict(claim, learner="mean", n=1, m=2, epsilon=0.1, trials=0) != "violated"


def test_two_claims_on_two_lines_are_not_read_as_one_chain():
    with pytest.raises(ValueError, match="two claims"):
        Claim.read("gap <= 2\nrisk <= 1")
    assert Claim.read("gap <= 2\n <= 3 n").reading == "gap <= 2 <= 3*n"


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


def test_the_widest_range_reaches_the_point_that_speaks_for_it():
    axis = SearchAxis(Coordinate("m"), (1, 2, 4, 10, 10000))
    needs = {Where(n=30, m=m): Span.of(math.sqrt(m)) for m in axis.values}
    growth = growth_of(needs, [axis], NestedRanges({axis: (2, 4, 10)}), True, Report({}, []))
    assert [each.edges["m"] for each in growth.ranges] == [2, 4, 10000]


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

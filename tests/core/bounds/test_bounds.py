import math

import pytest
from helpers import row, rows_of, value

from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.learners import LEARNERS
from tuiexplore.core.results.quantities import QUANTITIES


def test_every_id_has_a_parent_and_every_parameter_a_meaning():
    for id, bound in BOUNDS.items():
        assert id.rpartition(".")[0] in {*BOUNDS, *QUANTITIES, "certificate"}
        meant = {*bound.facts, *bound.reads, *bound.settings, *bound.columns}
        assert set(bound.parameters) == meant


def test_learners_name_bounds_that_exist():
    assert all(id in BOUNDS for learner in LEARNERS for id in learner.hints.bounds)


def test_a_composed_bound_is_the_theorem_at_the_cap():
    rows = rows_of(learner="lmn", n=4, m=50, trials=0)
    cap = 5 * 0.5 * math.log(2 * math.pi * math.e * (50 / 4 + 1 / 12))
    assert value(rows, "abs_gap.mi.massey") == pytest.approx(math.sqrt((cap + math.log(2)) / 100))
    expected = math.sqrt(((cap + math.log(2)) / 0.05 + math.log(2)) / 100)
    assert value(rows, "gap_quantile.mi.massey") == pytest.approx(expected)


def test_a_bound_that_reads_an_estimate_is_an_estimate():
    rows = rows_of(n=6, m=200, trials=100, exact_limit=0)
    bound, train = row(rows, "risk.mi.massey"), row(rows, "train")
    budget = value(rows, "mi.massey") / 200
    assert (bound["method"], bound["trials"]) == ("estimate", 100)
    for end in ("low", "value", "high"):
        q, p = train[end], bound[end]
        assert q * math.log(q / p) + (1 - q) * math.log((1 - q) / (1 - p)) == pytest.approx(budget)


def test_infinite_information_gives_an_infinite_bound():
    rows = rows_of(learner="hermite", m=[1, 5], trials=0)
    assert row(rows, "gap.mi", m=5)["method"] == row(rows, "gap.ismi", m=1)["method"] == "infinite"
    assert "m ≥ 2" in row(rows, "gap.ismi.hermite", m=1)["note"]
    assert value(rows, "gap.cmi", m=5) == pytest.approx(math.sqrt(2 * math.log(2)))


@pytest.mark.slow
def test_rows_are_unique_and_those_without_a_value_say_why():
    rows = rows_of(
        learner=["chow", "lmn"], n="3,4", m="5,20,50", epsilon="0.1,0.2", trials=20, exact_limit=100
    )
    keys = ("learner", "target", "n", "m", "epsilon", "delta", "noise", "id", "at", "method")
    assert len({tuple(r[key] for key in keys) for r in rows}) == len(rows)
    assert all(r["note"] for r in rows if r["value"] is None)


@pytest.mark.slow
def test_hermites_gap_falls_as_one_over_m_and_its_bound_as_the_root():
    rows = rows_of(learner="hermite", n="5,10,20", m="100..2000", exact_limit=0)
    assert value(rows, "slope", "estimate", at="gap:m", n=10) == pytest.approx(-1, abs=0.1)
    assert value(rows, "slope", at="gap.ismi.hermite:m", n=10) == pytest.approx(-0.5, abs=0.01)
    assert value(rows, "slope", "estimate", at="gap:n", m=2000) == pytest.approx(1, abs=0.2)


@pytest.mark.slow
def test_a_cube_learnt_exactly_is_not_given_a_slope():
    slope = row(rows_of(learner="lmn", target="dictator", n=3, trials=100), "slope", at="gap:m")
    assert slope["method"] == "unavailable" and "no error" in slope["note"]


def test_a_slope_in_n_warns_of_a_random_target_where_it_matters():
    rows = rows_of(learner="lmn", target=["random_ltf", "majority"], n="3,5,7", m=30, trials=100)

    def warns(at, target):
        return "random target" in row(rows, "slope", at=at, target=target)["note"]

    assert warns("gap:n", "random_ltf") and warns("gap.mi.binomial:n", "random_ltf")
    assert not warns("gap:n", "majority") and not warns("gap.mi.massey:n", "random_ltf")

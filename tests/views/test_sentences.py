"""What a view says in words is true at the chosen point."""

import pytest

from tuiexplore import Experiment
from tuiexplore.core.results.numbers import estimate, exact, unavailable
from tuiexplore.core.results.rows import Report, Row
from tuiexplore.views.parts.charts.grid import Grid
from tuiexplore.views.view import VIEWS

NEVER_SEEN = estimate(0, 0, 0.03, 100)


def obstacle(view, id, numbers, m):
    """What stands in place of the view's chart at this m, given one row at m = 1, 2, …"""
    points = Experiment(learner="memorize", m=[1, 2, 3, 4, 5]).points
    rows = [Row(point.where, id, number) for point, number in zip(points, numbers, strict=True)]
    report = Report({}, rows)
    return VIEWS[view].emptiness(Grid(report, cursor=points[m - 1].where))


def said(cli, options):
    done = cli(f"run {options}")
    assert done.status == 0, done.err
    return " ".join(done.out.split())


def test_runs_are_said_to_differ_only_where_they_do():
    numbers = [*[NEVER_SEEN] * 4, estimate(0.956, 0.94, 0.97, 1000)]
    assert obstacle("stability", "replicability", numbers, m=5) is None
    assert obstacle("stability", "replicability", numbers, m=2) == (
        "No two runs gave the same hypothesis at m = 2. Some do at m = 5."
    )


@pytest.mark.parametrize(
    ("last", "says"),
    [
        (exact(0), "is 0 at every point here"),
        (NEVER_SEEN, "was measured as 0 at every point here"),
        (unavailable("too_large", "too large"), "is 0 at every point where it has a value"),
    ],
)
def test_the_risk_is_said_to_be_zero_only_where_that_is_known(last, says):
    assert says in obstacle("risk", "risk", [*[exact(0)] * 4, last], m=1)


def test_a_bound_is_called_constant_only_if_it_is_so_at_small_m_too(cli):
    private = "--learner gibbs -n 2 -m 1,2,3,4 --trials 0 --show gap.privacy"
    assert "It does not change with m." in said(cli, private)
    # tanh(p/4) + √(ln(2/δ)/2m) falls by more than half from m = 1, and then levels off.
    levelling = "--learner gibbs:privacy=4 -n 2 -m 1,2,1e6,1e7 --trials 0 --at m=1"
    out = said(cli, f"{levelling} --show gap_quantile.privacy")
    assert "It is nearly flat at large m." in out


@pytest.mark.parametrize(("degree", "depends"), [("1", False), ("auto", True)])
def test_the_risk_is_said_to_ignore_epsilon_only_if_the_learner_does(cli, degree, depends):
    options = "--target majority -n 3 -m 4 --epsilon 0.1,0.6 --trials 0 --view risk"
    out = said(cli, f"--learner lmn:degree={degree} {options}")
    assert ("does not depend on ε" not in out) == depends


def test_a_certificate_is_called_the_best_only_if_no_hidden_one_is_better(cli):
    options = "--learner erm -n 2 -m 2000 --trials 20 --exact-limit 0 --view pac --show"
    assert "Best certificate drawn (VC" in said(cli, f"{options} certificate.vc")
    assert "Best certificate (Occam" in said(cli, f"{options} certificate.occam")

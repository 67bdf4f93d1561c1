import re
from pathlib import Path

import pytest
from helpers import point, rows_of, value

from tuiexplore.core.results.numbers import estimate, exact, infinite, unavailable
from tuiexplore.views.parts.tables.ladder import folded
from tuiexplore.views.parts.words.wording import factor, shown


@pytest.mark.parametrize(
    ("number", "text"),
    [
        (exact(0.16781912), "0.1678"),
        (exact(0.99996), "1.000"),
        (exact(2079.44), "2079"),
        (exact(3.21e-7), "3.210e-7"),
        (estimate(0.036951, 0.035751, 0.038151, 9), "0.0370 ± 0.0012"),
        (estimate(3.21e-6, 3.01e-6, 3.41e-6, 9), "(3.21 ± 0.20)e-6"),
        (estimate(-1e-6, -0.002, 0.002, 9), "0.0000 ± 0.0020"),
        (estimate(0, 0, 0.0015, 9), "0, at most 0.0015"),
        (estimate(0, 0, 0.01828, 9), "0, at most 0.019"),
        (estimate(1.526e-5, 1.52e-5, 0.00151, 9), "1.5e-5 (1.5e-5 to 0.0016)"),
        (infinite("continuous"), "∞"),
    ],
)
def test_numbers_show_the_digits_that_their_interval_supports(number, text):
    assert shown(number) == text


def test_a_factor_says_whether_it_is_exact_estimated_or_a_limit():
    assert factor(exact(0.9), exact(0.2)) == "4.5"
    assert factor(exact(0.9), estimate(0.2, 0.19, 0.21, 9)) == "≈4.5"
    assert factor(exact(0.9), estimate(0, -0.01, 0.01, 9)) == ">90"
    assert factor(exact(0.6788), estimate(0, -0.01, 0.01, 9)) == ">67"


def test_run_charts_every_curve_of_a_large_comparison(cli):
    done = cli("run --learner lmn:degree=0,1,2 --noise 0,0.1,0.2 -n 5 -m 30,90 --trials 20")
    assert "8 of 9 curves" in done.out and "1 of 9 curves" in done.out


def test_the_exact_row_of_the_pac_view_has_the_exact_m(cli):
    """0.8^13 > 0.05 > 0.8^14."""
    settings = "--learner threshold -m 5,10,20,50 --epsilon 0.2 --trials 200 --exact-limit 1"
    out = cli(f"run {settings} --view pac").out
    assert re.search(r"risk quantile, exact .* 14\n", out) and "it takes m = 14" in out


def test_enumerated_chances_of_failure_give_limits_on_m_and_no_estimate(cli):
    """On 2 bits ERM fails just if the other dictator, which comes second, is never refuted."""
    options = "--target ltf:weights=0,1 -m 1,2,8 --trials 0 --view pac"
    assert re.search(r"exact .* 3 to 8\n", cli(f"run --learner erm {options}").out)


def test_the_goal_is_not_called_epsilon_where_it_includes_the_noise(cli):
    out = cli("run --learner lmn -n 3 -m 30,90 --noise 0.1 --trials 80 --view pac").out
    assert re.search(r"g the goal, noise \+ ε +0.2000", out) and " ε │" not in out


def test_the_sentence_of_the_risk_view_speaks_of_the_bound_that_is_drawn(cli):
    out = cli("run --learner perceptron -n 3 -m 50,100 --trials 5 --view risk").out
    assert "A training error + gap bound" in out and "The bound allows" in out


@pytest.mark.parametrize(("learner", "says"), [("gibbs", True), ("erm", False)])
def test_the_prediction_cmi_of_a_learner_with_coins_is_said_to_be_given_them(learner, says, cli):
    line = f"run --learner {learner} -n 2 -m 2 --trials 0 --details"
    for view in ("entropy", "gap"):
        assert ("given the coins" in cli(f"{line} --view {view}").out) == says


def test_a_check_does_not_depend_on_the_order_of_its_distributions(cli):
    given = 'check "gap.vc <= 1" --learner svm -m 100 --trials 0 --exact-limit 0'
    for first, second in (("cube", "gaussian"), ("gaussian", "cube")):
        assert "violated" in cli(f"{given} --distribution {first} --distribution {second}").out


def test_each_table_states_its_own_labels(cli, tmp_path):
    (tmp_path / "a.csv").write_text("x,y\n1,0\n2,1\n")
    (tmp_path / "b.csv").write_text("x,y\n1,cat\n2,dog\n")
    tables = " ".join(
        f"--distribution data:path={tmp_path / name}:label=y" for name in ("a.csv", "b.csv")
    )
    out = " ".join(cli(f"run --learner constant {tables} -m 3 --trials 5").out.split())
    assert "'1' is +1" in out and "'dog' is +1" in out


def test_theorem_14_is_named_only_at_degree_one(cli):
    line = "run -n 4 -m 100 --trials 0 --learner chow"
    assert "Theorem 14" in cli(line).out
    higher = cli(f"{line}:degree=2").out
    assert "eq. 4.93" in higher and "Theorem 14" not in higher


@pytest.mark.parametrize("learner", ["hermite", "hermite:degree=2", "svm"])
def test_theorem_29s_scatter_is_printed_only_for_its_learner(learner, cli):
    out = cli(f"run --learner {learner} -n 3 -m 100 --trials 5 --view fourier").out
    assert ("under Theorem 29" in out) == (learner == "hermite")


def test_rows_that_are_too_large_are_not_counted_as_not_applying():
    too_large = unavailable("too_large", "too many cases")
    line = folded(dict.fromkeys(("mi", "gap.mi", "abs_gap.mi"), too_large))
    assert line.label == "Too large to compute the information exactly."


def test_a_tables_points_are_pictured_whatever_their_scale(cli):
    lines = [f"{100 + i % 7},{5000 + 10 * i},{i % 2}" for i in range(40)]
    Path("far.csv").write_text("\n".join(["a,b,y", *lines]), encoding="utf-8")
    problem = point(learner="memorize", distribution="data:path=far.csv:label=y", m=5).problem
    places = problem.distribution.layout(problem.distribution.arrays[0])
    assert 0 <= places.min() < 0.1 and 0.9 < places.max() <= 1


def test_a_polynomials_sign_is_in_the_class_of_its_own_degree():
    rows = rows_of(learner="chow:degree=2", target="random_ptf", n=5, m=9, trials=0)
    assert value(rows, "least_risk") == 0

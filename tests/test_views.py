import re
import subprocess
import sys

import pytest

from tuiexplore.core.rows import estimate, exact, infinite
from tuiexplore.tui.actions import ACTIONS
from tuiexplore.views.glyphs import in_ascii
from tuiexplore.views.page import Chart, Series
from tuiexplore.views.plot import plot
from tuiexplore.views.reference import entries
from tuiexplore.views.stability import verdict
from tuiexplore.views.text import factor, shown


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
        (infinite("why"), "∞"),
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


def test_an_inequality_can_hold_fail_or_be_undecided():
    assert verdict(exact(0.1), exact(0.2)) == "holds"
    assert verdict(exact(0.2), exact(0.1)) == "FAILS"
    assert verdict(estimate(0.3, 0.25, 0.35, 9), exact(0.2)) == "FAILS at 95%"
    assert verdict(estimate(0.2, 0.1, 0.3, 9), exact(0.25)) == "within error"


def test_points_land_on_their_ticks_and_one_that_may_be_zero_is_an_upper_limit():
    points = ((10, exact(0.1)), (100, exact(0.01)), (1000, estimate(1e-5, -0.001, 0.001, 9)))
    chart = Chart("m", "gap", (10, 100, 1000), (Series("gap", "", "●", 0, "dots", points),))
    drawn = plot(chart, 60, 14)
    lines = {line.plain.partition("┤")[0].strip(): line.plain for line in drawn.lines}
    for tick, mark, x in (("0.1", "●", 10), ("0.01", "●", 100), ("0.001", "▽", 1000)):
        assert lines[tick].index(mark) == drawn.columns[x]
        assert drawn.lines[-2].plain[drawn.columns[x]] == "┬"


def row_of(mark, drawn):
    return next(row for row, line in enumerate(drawn.lines[1:]) if mark in line.plain)


def dots(key, *numbers):
    return Series(key, "", key, 0, "dots", tuple(zip((10, 100), numbers, strict=True)))


def test_a_measured_zero_is_drawn_under_every_positive_value():
    zero = estimate(0, 0, 0.03, 100)
    chart = Chart("m", "risk", (10, 100), (dots("●", *[exact(1e-4)] * 2), dots("○", zero, zero)))
    drawn = plot(chart, 60, 12)
    assert row_of("○", drawn) == row_of("0┤", drawn) > row_of("●", drawn)
    assert "▽" not in "".join(line.plain for line in drawn.lines)


@pytest.mark.parametrize("height", [9, 10, 12, 13, 16, 30])
@pytest.mark.parametrize(("low", "high"), [(4e-4, 2.2), (1e-4, 0.8), (0.0065, 0.99), (0.03, 0.3)])
def test_a_label_names_the_middle_of_its_row(height, low, high):
    def drawn(value):
        series = dots("●", exact(low), exact(high)), dots("◆", exact(value), exact(value))
        return plot(Chart("m", "gap", (10, 100), series[::-1]), 60, height)

    lines = [line.plain for line in drawn(low).lines[1:]]
    labels = {float(line.partition("┤")[0]): row for row, line in enumerate(lines) if "┤" in line}
    (top, first), *_, (bottom, last) = labels.items()
    ratio = (top / bottom) ** (1 / (last - first))
    for label, row in labels.items():
        for value in (label * ratio**-0.35, label * ratio**0.35):
            assert not low < value < high or row_of("◆", drawn(value)) == row


def test_at_80_by_24_a_gap_of_0_042_is_not_beside_the_label_0_1():
    series = dots("◆", *[exact(0.0419)] * 2), dots("●", exact(4e-4), exact(2.2))
    drawn = plot(Chart("m", "gap", (10, 100), series), 80, 13)
    assert row_of("◆", drawn) > row_of("0.1┤", drawn)


def test_the_exact_row_of_the_pac_view_has_the_exact_m(cli):
    """0.8^13 > 0.05 > 0.8^14."""
    out = cli("run --learner threshold -m 5,10,20,50 --epsilon 0.2 --trials 200 --view pac").out
    assert re.search(r"risk quantile, exact .* 14\n", out) and "m = 14 is enough" in out


def test_enumerated_chances_of_failure_give_limits_on_m_and_no_estimate(cli):
    """On 2 bits ERM fails just if the other dictator, which comes second, is never refuted."""
    options = "--target ltf:weights=0,1 -m 1,2,8 --trials 0 --view pac"
    assert re.search(r"exact .* 3 to 8\n", cli(f"run --learner erm {options}").out)


def test_the_goal_is_not_called_epsilon_where_it_includes_the_noise(cli):
    out = cli("run --learner lmn -n 3 -m 30,90 --noise 0.1 --trials 80 --view pac").out
    assert re.search(r"g the goal, noise \+ ε +0.2000", out) and " ε │" not in out


def test_the_sentence_of_the_risk_view_speaks_of_the_bound_that_is_drawn(cli):
    out = cli("run --learner perceptron -n 3 -m 50,100 --trials 5 --view risk").out
    assert "training error + gap bound is" in out and "No bound" not in out


@pytest.mark.parametrize(("learner", "says"), [("gibbs", True), ("erm", False)])
def test_the_prediction_cmi_of_a_learner_with_coins_is_said_to_be_given_them(learner, says, cli):
    line = f"run --learner {learner} -n 2 -m 2 --trials 0"
    for view in ("entropy", "gap"):
        assert ("prediction CMI given the coins" in cli(f"{line} --view {view}").out) == says


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("G = R − R̂", "G = R - R_hat"),
        ("2·4^k, kl⁻¹, 10⁶, ρ²", "2*4^k, kl^-1, 10^6, rho^2"),
        ("←→ point; 1 → 2", "Left/Right point; 1 -> 2"),
    ],
)
def test_ascii_keeps_the_meaning(text, plain):
    assert in_ascii(text) == plain


def test_every_explanation_and_key_can_be_spelt_in_ascii():
    texts = [text for entry in entries() for pair in entry.sections for text in pair]
    texts += [entry.summary for entry in entries()]
    assert {c for text in texts for c in text if c != "?" and "?" in in_ascii(c)} == set()
    assert all(action.cap.isascii() for action in ACTIONS)


HOSTILE = """
import random
from tuiexplore.core.rows import Number
from tuiexplore.views.page import Chart, Series
from tuiexplore.views.plot import plot

random.seed(0)
values = [0.0, 1.0, 1.0, -0.5, 1e-320, 1e308, 1e-9, 0.3, 7.0, float("nan"), float("inf"), None]
for _ in range(300):
    xs = tuple(sorted(random.sample([0, 1e-300, 0.1, 1, 2, 3, 50, 1e9], random.randint(1, 5))))
    def number():
        value, half = random.choice(values), random.choice([0, 1e-3, 5])
        return Number("estimate", value, *((value - half, value + half) if value else ()))
    series = tuple(
        Series("id", "", "A", i, random.choice(["dots", "line"]), tuple((x, number()) for x in xs))
        for i in range(random.randint(0, 7))
    )
    width, height = random.randint(1, 150), random.randint(1, 40)
    chart = Chart("m", "y", xs, series, random.choice(xs), random.random() < 0.5, "", _ % 3 == 0)
    lines = plot(chart, width, height).lines
    assert len(lines) <= height and all(line.cell_len <= width for line in lines), chart
"""


def test_hostile_values_never_reach_the_plotting_kernel():
    # In a process of its own, since plotext would abort it.
    done = subprocess.run([sys.executable, "-c", HOSTILE], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr

import subprocess
import sys

import pytest

from tuiexplore.core.rows import estimate, exact, infinite
from tuiexplore.views.page import Chart, Series
from tuiexplore.views.plot import plot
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


def test_points_land_on_their_ticks_and_zero_is_an_upper_limit():
    points = ((10, exact(0.1)), (100, exact(0.01)), (1000, estimate(0, -0.001, 0.001, 9)))
    chart = Chart("m", "gap", (10, 100, 1000), (Series("gap", "", "●", 0, "dots", points),))
    drawn = plot(chart, 60, 14)
    lines = {line.plain.partition("┤")[0].strip(): line.plain for line in drawn.lines}
    for tick, mark, x in (("0.1", "●", 10), ("0.01", "●", 100), ("0.001", "▽", 1000)):
        assert lines[tick].index(mark) == drawn.columns[x]
        assert drawn.lines[-2].plain[drawn.columns[x]] == "┬"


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

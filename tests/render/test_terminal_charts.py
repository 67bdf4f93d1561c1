"""Charts and text, as a terminal shows them."""

import subprocess
import sys

import numpy as np
import pytest

from tuiexplore.core.results.numbers import estimate, exact
from tuiexplore.render.terminal.glyphs import in_ascii
from tuiexplore.render.terminal.plot import plot
from tuiexplore.tui.actions import ACTIONS
from tuiexplore.views.manual.reference import entries
from tuiexplore.views.page import Chart, Series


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
from tuiexplore.core.results.rows import Number
from tuiexplore.views.page import Chart, Series
from tuiexplore.render.terminal.plot import plot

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


@pytest.mark.slow
def test_hostile_values_never_reach_the_plotting_kernel():
    # In a process of its own, since plotext would abort it.
    done = subprocess.run([sys.executable, "-c", HOSTILE], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_a_line_that_falls_below_the_scale_leaves_it_and_does_not_level_off():
    falling = Series("a", "", "A", 1, "line", tuple((x, exact(0.1**x)) for x in (1, 10, 100)))
    zeros = Series("b", "", "○", 2, "dots", ((1, exact(0)),))
    drawn = plot(Chart("m", "y", (1, 10, 100), (falling, zeros)), 60, 14)
    right = [line.plain[drawn.columns[100] - 15 : drawn.columns[100]] for line in drawn.lines[1:-2]]
    assert not "".join(right).strip()


@pytest.mark.parametrize("seed", range(30))
def test_each_axis_has_ticks_over_its_whole_length(seed):
    rng = np.random.default_rng(seed)
    xs = tuple(np.unique(np.round(10 ** rng.uniform(0, rng.uniform(0.7, 5), 6))).tolist())
    heights = 10 ** rng.uniform(-2, rng.uniform(-1.8, 2), len(xs))
    line = Series("a", "a", "A", 1, "line", tuple(zip(xs, map(exact, heights), strict=True)))
    chart = Chart("m", "y", xs, (line,), names_curves=False)
    _, *rows, edge, _ = (each.plain for each in plot(chart, 80, int(rng.integers(10, 30))).lines)
    down = "".join("x" if "┤" in row else " " for row in rows)
    across = "".join("x" if mark == "┬" else " " for mark in edge[edge.index("└") :])
    for ticks in (down, across):
        assert max(map(len, ticks.split("x"))) <= 0.55 * len(ticks)
        assert max(len(ticks.split("x")[end]) for end in (0, -1)) <= 0.25 * len(ticks)

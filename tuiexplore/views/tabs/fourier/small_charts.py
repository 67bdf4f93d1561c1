"""The small charts of the Fourier view."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from tuiexplore.core.analyses.spectra import by_degree, on_gaussian
from tuiexplore.core.numerics.arrays import Array
from tuiexplore.core.numerics.half_normals import HALF_NORMAL_MEAN
from tuiexplore.core.results.numbers import Number, exact
from tuiexplore.core.results.rows import Row
from tuiexplore.views.page import Chart, Series, Style
from tuiexplore.views.parts.words.wording import tick_label

_DRAWN = 12


def _series(
    label: str, key: str, colour: int, style: Style, points: Mapping[float, float]
) -> Series:
    return Series(label, label, key, colour, style, tuple((x, exact(y)) for x, y in points.items()))


def _linear(x: str, y: str, xs: tuple[float, ...], title: str, *series: Series) -> Chart:
    return Chart(x, y, xs, series, linear=True, even=True, title=title)


def coefficients(true: dict[Any, Number], estimates: dict[Any, Number], m: int | None) -> Chart:
    """Chart the largest coefficients as bars, with their estimates from m examples as dots."""
    ranks = dict(enumerate(list(true)[:_DRAWN], 1))
    heights = {i: true[at].value or 0 for i, at in ranks.items()}
    low: dict[float, float] = {
        i: height for i, height in heights.items() if len(ranks[i].members) <= 1
    }
    higher: dict[float, float] = {i: height for i, height in heights.items() if i not in low}
    points = tuple((i, estimates[at]) for i, at in ranks.items() if at in estimates)
    series = (
        _series("degree 0 or 1: Chow parameters", "█", 2, "bars", low),
        _series("higher degree", "▒", 1, "bars", higher),
        Series("coefficient", "estimated", "●", 0, "scatter", points),
    )
    across = "largest first" + (f"; ● from m = {tick_label(m)}" if m else "")
    return _linear(across, "coefficient", tuple(ranks), "coefficients; █ degree ≤ 1", *series)


def weights(by_degree: dict[Any, Number], least: Number) -> Chart:
    """Chart the Fourier weight at each degree, shading the degrees above `least`."""
    values = {k: number.value or 0 for k, number in by_degree.items()}
    edge = np.inf if least.value is None else least.value
    head = _series("weight", "█", 3, "bars", {k: v for k, v in values.items() if k <= edge})
    tail = _series("the ε tail", "░", 5, "bars", {k: v for k, v in values.items() if k > edge})
    title = "weight"
    if tail.points:
        title += "; ░ the last ε"
    elif edge > max(values):
        title += "; more beyond"
    return _linear("degree", "weight", tuple(values), title, head, tail)


def influences(by_coordinate: dict[Any, Number]) -> Chart:
    """Chart the influence of each coordinate."""
    values = {i: number.value or 0 for i, number in by_coordinate.items()}
    bars = _series("influence", "█", 4, "bars", values)
    return _linear("coordinate", "influence", tuple(values), "how often each bit decides", bars)


def sensitivity(curve: dict[float, float], peres: Row | None) -> Chart:
    """Chart the noise sensitivity against γ, with Peres's bound where it applies."""
    series, title = [_series("noise sensitivity", "=", 0, "line", curve)], "labels changed by noise"
    if peres and peres.number.value and isinstance(peres.at, float):
        count = round(peres.number.value / by_degree.peres(1, peres.at))
        series.append(
            _series("Peres's bound", "P", 1, "line", {g: by_degree.peres(count, g) for g in curve})
        )
        title += "; P bound"
    return Chart(
        "γ, the noise in each coordinate",
        "noise sensitivity",
        tuple(curve),
        tuple(series),
        title=title,
    )


def scatter(errors: Array, mistakes: Array) -> Chart:
    """Chart each run's P(h ≠ f) against the error of its estimated coefficients."""
    runs = zip(errors.tolist(), map(exact, mistakes.tolist()), strict=True)
    dots = Series("trials", "trials", "·", 0, "scatter", tuple(runs))
    across = (0.0, 1.02 * float(errors.max()) or 1.0)
    return _linear("error of a run's estimates", "P(h ≠ f)", across, "risk in each run", dots)


def envelope(errors: Array, mistakes: Array, rho: float) -> Chart:
    """Chart the scatter of runs under the sharp form of Theorem 29."""
    chart = scatter(errors, mistakes)
    reach = np.linspace(0, min(chart.xs[-1], rho * HALF_NORMAL_MEAN), 40).tolist()
    line = _series(
        "sharp envelope", "A", 1, "line", {e: on_gaussian.envelope(e, rho) for e in reach}
    )
    return replace(chart, series=(line, *chart.series), title="risk, under Theorem 29 (A)")


def central_limit(divergences: dict[int, float]) -> Chart:
    """Chart the KL divergence from a normal distribution against m, with its asymptote."""
    limit = {float(m): on_gaussian.SQUARED_SKEWNESS / (12 * m) for m in divergences}
    series = (
        _series(
            "KL divergence from a normal law",
            "●",
            0,
            "dots",
            {float(m): v for m, v in divergences.items()},
        ),
        _series("0.990566/12m", "B", 2, "line", limit),
    )
    return Chart("m", "nats", tuple(limit), series, title="distance from normal; B its limit")

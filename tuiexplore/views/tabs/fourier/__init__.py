"""The Fourier view: a target's spectrum, and the degree that each lemma asks for."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from tuiexplore.core.analyses.spectra import is_on_cube, spectrum_with_trials
from tuiexplore.core.analyses.spectra.by_degree import TargetSpectrum
from tuiexplore.core.measure.point import Point
from tuiexplore.core.measure.studies import Study
from tuiexplore.core.results.indices import index_text
from tuiexplore.core.results.numbers import Number, exact
from tuiexplore.core.results.rows import Row
from tuiexplore.core.specs.errors import InputError
from tuiexplore.core.specs.input_files import FromFile
from tuiexplore.core.specs.spec import Spec
from tuiexplore.views.display import Display
from tuiexplore.views.page import Page
from tuiexplore.views.parts.charts.grid import Grid
from tuiexplore.views.parts.tables.ladder import folded
from tuiexplore.views.parts.words.wording import (
    Numeral,
    four_places,
    provenance,
    whole,
    words,
)
from tuiexplore.views.table import Column, Line, Table, Written, in_order
from tuiexplore.views.tabs.fourier import small_charts as charts
from tuiexplore.views.view import USUAL_EXAMPLE, View, add_view

GAMMA = 0.1
_LISTED = 16
_SOURCES = {"influence": "Lemma 10", "monotone": "Lemma 11", "noise": "Lemma 12", "peres": "Thm 23"}


def fourier_study(point: Point, display: Display) -> Study:
    """The study that computes the target's spectrum, and trials that estimate it."""
    subject = f"fourier|{point.identity}|{point.epsilon}"
    return Study(point, 1, subject, partial(spectrum_with_trials, point, [GAMMA]))


def fourier_page(grid: Grid, display: Display) -> Page:
    """Build the Fourier view's page, with a scatter of the runs where there is one."""
    if grid.findings.divergences is not None and not _is_hermite(grid.where.learner):
        return page_of_spectrum(grid.findings._replace(errors=None))
    page = page_of_spectrum(grid.findings)
    if grid.findings.errors is None or grid.findings.divergences is not None:
        return page
    scatter, (weights, influences, _) = charts.scatter(*grid.findings.errors), page.insets
    # A learner that rebuilds the target rests on this picture, and the others on the weights.
    rebuilds = grid.where.learner and grid.where.learner.name.startswith("chow")
    insets = (scatter, weights) if rebuilds else (weights, scatter)
    remark = "Each dot is a run. On the cube no sharp envelope is known, as there is for hermite."
    return replace(page, insets=(*insets, influences), remarks=(*page.remarks, remark))


def _is_hermite(learner: Spec | None) -> bool:
    """Whether this is the learner that Theorem 29 is about: hermite, at degree 1."""
    return learner is not None and learner.text == "hermite"


def spectrum_title(point: Point) -> str:
    """A heading for a spectrum: the target, the distribution and the numerical settings."""
    target, law = point.problem.target, point.where.distribution
    sizes = f"n {point.n}, m {point.m}, ε {point.epsilon:g}, noise {point.noise:g}"
    title = f"{target.spec} on {law}, {sizes}"
    return f"{title}; read as {target.contents.note}" if isinstance(target, FromFile) else title


def page_of_spectrum(found: TargetSpectrum) -> Page:
    """Build the charts and tables of a target's spectrum, on the cube or on Gaussian points."""
    rows = found.rows
    single = {row.id: row for row in rows if row.at is None}
    degree = single["concentration_degree"]
    drawn = [row for row in rows if row.id == "coefficient" and row.number.method == "estimate"]
    m, noise = (drawn[0].where.m, drawn[0].where.noise or 0) if drawn else (None, 0.0)
    true, costs = _along(rows, "coefficient"), _along(rows, "coefficient_count")
    estimates = {row.at: row.number for row in drawn}

    first = charts.coefficients(true, estimates, m)
    weights = charts.weights(_along(rows, "weight"), degree.number)
    remarks = ["The chart numbers the coefficients as the table does; all are from one sample."]
    if noise:
        remarks.append("Estimates are divided by ρ = 1 − 2·noise.")
    if found.divergences is None:
        halfspaces = next((row for row in rows if row.id == "noise_sensitivity.peres"), None)
        insets = (
            weights,
            charts.influences(_along(rows, "influence")),
            charts.sensitivity(found.sensitivity, halfspaces),
        )
    elif found.errors is None:
        remarks.append(
            "Theorem 29's scatter needs hermite at degree 1, an unbiased halfspace and m up to 1e7."
        )
        halfspaces = next(row for row in rows if row.id == "noise_sensitivity.peres")
        sensitivity = charts.sensitivity(found.sensitivity, halfspaces)
        insets = charts.central_limit(found.divergences), weights, sensitivity
    else:
        remarks.append(
            "Each dot is a run of the learner hermite; A is arcsin(error/ρc)/π, up to ρc."
        )
        remarks.append("The distance from Gaussian is a KL divergence; B is its limit, 0.99/12m.")
        insets = charts.central_limit(found.divergences), first, weights
        first = charts.envelope(*found.errors, 1 - 2 * noise)
    tables = (
        _degrees(single, costs),
        _measures(rows),
        _coefficients(true, estimates, m),
        _by_index(rows),
    )
    return Page(first, _sentence(single, costs), tables, tuple(remarks), insets)


def _along(rows: list[Row], id: str) -> dict[Any, Number]:
    return {r.at: r.number for r in rows if r.id == id and r.number.method != "estimate"}


def _sentence(single: dict[str, Row], costs: dict[str, Number]) -> str:
    true = single["concentration_degree"]
    caps = [r.number.value for id, r in single.items() if id.startswith(f"{true.id}.")]
    least = min(cap for cap in caps if cap is not None)
    asks = f"the best lemma asks for degree {whole(exact(math.floor(least * (1 + 1e-12))))}"
    if true.number.value is None:
        return f"The true degree has no value: {true.number.note}; {asks}."
    return (
        f"Up to degree {whole(true.number)}, {whole(costs[true.id])} coefficients hold all but "
        f"ε = {true.where.epsilon:g} of the target's weight; {asks}."
    )


def _degrees(single: dict[str, Row], costs: dict[str, Number]) -> Table:
    lines, missing = [], {}
    for id, cost in costs.items():
        number, source = single[id].number, _SOURCES.get(id.partition(".")[2], "")
        if number.value is None:
            missing[id] = number
        else:
            cells = in_order(Written(whole, number), Written(whole, cost), source)
            lines.append(Line(words(id), cells, id, details=(provenance(number),)))
    share = 1 - (single["concentration_degree"].where.epsilon or 0)
    title = f"degree that holds {100 * share:.12g}% of the weight"
    columns = Column(title), Column("degree", "right"), Column("coefficients", "right")
    return Table((*columns, Column("thesis")), (*lines, *([folded(missing)] if missing else [])))


def _measures(rows: list[Row]) -> Table:
    def lines() -> Iterator[Line]:
        for row in rows:
            if row.id.startswith(("degree", "total_", "noise_", "divergence")):
                place = f", γ = {index_text(row.at)}" if row.at else ""
                if row.where.m:
                    place = f", nats, m = {row.where.m}"
                value = Written(whole, row.number) if row.id == "degree" else row.number
                yield Line(
                    words(row.id) + place,
                    in_order(value),
                    row.id,
                    details=(provenance(row.number),),
                )

    return Table((Column("the target"), Column("exact")), tuple(lines()))


def _coefficients(true: dict[Any, Number], estimates: dict[Any, Number], m: int | None) -> Table:
    lines = [
        Line(
            f"{rank:2}. S = {{{at}}}",
            in_order(Written(four_places, number), estimates[at] if m else ""),
            "coefficient",
            details=tuple(provenance(n) for n in (number, estimates.get(at)) if n),
        )
        for rank, (at, number) in enumerate(list(true.items())[:_LISTED], 1)
    ]
    columns = Column("coefficient"), Column("exact", "right"), Column(f"m = {m}, ± 95%", "right")
    return Table(columns, tuple(lines))


def _by_index(rows: list[Row]) -> Table:
    influences = _along(rows, "influence")
    lines = (
        Line(Numeral(k), in_order(weight, influences.get(k, "")), "weight")
        for k, weight in _along(rows, "weight").items()
    )
    return Table((Column("k"), Column("weight at degree k"), Column("influence of x_k")), (*lines,))


def _check(point: Point) -> None:
    """Raise InputError where the view would say nothing of this learner's problem."""
    if not is_on_cube(point) and not _is_hermite(point.learner.spec):
        raise InputError(
            "On Gaussian points this view shows Theorem 29, which is about the learner hermite, "
            f"and not about {point.learner.spec}."
        )


_ZOOM = ("z", "zoom the four charts")
add_view(
    View(
        "fourier",
        "6",
        "Fourier",
        fourier_page,
        study=fourier_study,
        hint=_ZOOM,
        about="The target as a polynomial: its coefficients, and how its weight spreads.",
        check=_check,
        reads=("epsilon",),
        examples=(
            {"learner": "hermite"},
            {"distribution": "cube", "target": None, "n": None},
            USUAL_EXAMPLE,
        ),
    )
)

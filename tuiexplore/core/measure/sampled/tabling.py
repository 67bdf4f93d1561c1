"""Makes the table of a point's trials from what its tasks drew."""

import itertools
import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

import numpy as np

from tuiexplore.core.bounds.evaluation import arguments
from tuiexplore.core.bounds.registry import BOUNDS, Bound
from tuiexplore.core.learners.learner import OWN_VALUE
from tuiexplore.core.learners.posterior_averages import POSTERIOR
from tuiexplore.core.measure.point import Point
from tuiexplore.core.measure.sampled.measured_errors import risk_limits, risk_range, student_limits
from tuiexplore.core.numerics.arrays import Array, Columns, difference
from tuiexplore.core.results.numbers import NotApplicable
from tuiexplore.core.results.trial_table import UNBOUNDED, Limits, TrialColumn, TrialTable

TrialColumns = dict[str, TrialColumn]
_AS_DRAWN = {"uniform_gap": (0.0, 1.0), "smoothed_errors": (0.0, 1.0)}


def trial_table(point: Point, drawn: Columns) -> TrialTable:
    """Build the table of these trials, or of this exact law if `drawn` has `chances`.

    A learner's own value takes the place of any built-in column of its name.
    """
    others = {
        name: TrialColumn.of(drawn[name], _AS_DRAWN[name]) for name in _AS_DRAWN if name in drawn
    }
    extras = (name for name in point.learner.extras if name in drawn)
    others |= {name: TrialColumn.of(drawn[name], (0, math.inf)) for name in extras}
    own = {
        name: TrialColumn.of(column)
        for name, column in _columns_with_prefix(OWN_VALUE, drawn).items()
    }
    plain, averaged = errors(point, drawn) | others | own, None
    if posterior := posterior_draws(drawn):
        most = float(posterior["largest kl"].max()) if "largest kl" in posterior else math.inf
        kl = TrialColumn.of(posterior["kl"], (0, max(most, float(posterior["kl"].max()))))
        averaged = errors(point, posterior) | others | {"posterior_kl": kl} | own
    table = with_certificates(point, plain, averaged, len(drawn["risk"]), drawn.get("chances"))
    if table.over_posterior and (slip := _wrong_limits_chance(posterior)):
        return replace(table, over_posterior=replace(table.over_posterior, slip=slip))
    return table


def with_certificates(
    point: Point,
    plain: TrialColumns,
    averaged: TrialColumns | None,
    size: int,
    chances: Array | None = None,
) -> TrialTable:
    """Build a table from these columns, adding a column for each certificate that applies.

    `plain` is about the drawn hypothesis. `averaged`, if given, is averaged over the posterior.
    """
    certified = {
        id: column
        for id, bound in BOUNDS.certificates.items()
        if isinstance(column := certificate_column(bound, point, plain, averaged), TrialColumn)
    }
    over_posterior = TrialTable(averaged | certified, size) if averaged else None
    return TrialTable(plain | certified, size, chances, over_posterior)


def posterior_draws(drawn: Columns) -> Columns:
    """Return the columns averaged over a posterior, or none unless every trial gave one."""
    found = _columns_with_prefix(POSTERIOR, drawn)
    return {} if not found or any(np.isnan(each).any() for each in found.values()) else found


def _columns_with_prefix(prefix: str, drawn: Columns) -> Columns:
    """Return the columns whose names start with `prefix`, with the prefix removed."""
    return {k.removeprefix(prefix): drawn[k] for k in sorted(drawn) if k.startswith(prefix)}


def errors(point: Point, drawn: Columns) -> TrialColumns:
    """Return the columns risk, train and gap, and excess_risk if the least risk is known."""
    risk = TrialColumn.of(drawn["risk"], risk_range(point))
    train = TrialColumn.of(drawn["train"], point.loss.range or UNBOUNDED)
    if "draws" in drawn:
        risk, train = _from_draws(risk, "risk", drawn), _from_draws(train, "train", drawn)
    elif "risk_error" in drawn and drawn["risk_error"].any():
        risk = replace(risk, find_limits=partial(risk_limits, drawn, point))
    columns = with_differences(point, risk, train)
    if "draws" in drawn:  # The same weights give both errors, so much of their noise cancels.
        columns["gap"] = _from_draws(columns["gap"], "gap", drawn)
    return columns


def with_differences(point: Point, risk: TrialColumn, train: TrialColumn) -> TrialColumns:
    """Return the columns risk and train, with the gap and any excess risk derived from them."""
    width = train.range[1] - train.range[0]
    gap = replace(_difference(risk, train), range=(-width, width))
    columns = {"risk": risk, "train": train, "gap": gap}
    if (least := point.least_risk) is not None:
        columns["excess_risk"] = _difference(risk, TrialColumn.of(np.array(least), (least, least)))
    return columns


def _from_draws(column: TrialColumn, name: str, drawn: Columns) -> TrialColumn:
    """Add Student's limits to a column that was estimated by drawing weights from a posterior."""
    known = column.values, drawn[f"{name}_error"], float(drawn["draws"].min()), column.range
    return replace(
        column, find_limits=lambda level: student_limits(*known, _wrong_limits_chance(drawn) / 3)
    )


def _wrong_limits_chance(drawn: Columns) -> float:
    """Return the chance that a trial's limits from drawn weights are wrong, in any of 3 columns.

    The trials are independent, so a chance over them is then off by at most this much.
    """
    return 0.5 / len(drawn["risk"]) if "draws" in drawn else 0.0


def _difference(first: TrialColumn, second: TrialColumn) -> TrialColumn:
    def limits(level: float) -> Limits:
        (low, high), (least, most) = first.limits(level), second.limits(level)
        return difference(low, most), difference(high, least)

    return TrialColumn(
        lambda: difference(first.values, second.values),
        (first.range[0] - second.range[1], first.range[1] - second.range[0]),
        limits if first.is_measured or second.is_measured else None,
    )


def certificate_column(
    bound: Bound,
    point: Point,
    plain: Mapping[str, TrialColumn],
    averaged: Mapping[str, TrialColumn] | None,
) -> TrialColumn | NotApplicable:
    """Return a certificate's value in each trial, or why it does not apply."""
    facts = replace(point.facts, posterior=True) if averaged else point.facts
    columns = averaged if averaged and "posterior_kl" in bound.columns else plain
    if bound.absent:
        return NotApplicable(f"needs --plugin {bound.file}", "not_asked")
    if isinstance(given := arguments(bound, point.settings, facts, columns), NotApplicable):
        return given
    names = {name: name for name in bound.columns} | given.values
    for name in sorted({*names.values()} - {*columns}):
        return NotApplicable(f"needs trials that give {name}", "foreign")
    read = {parameter: columns[name] for parameter, name in names.items()}
    shape = len(columns["risk"].values)

    def at(values: Mapping[str, Array]) -> Array:
        return np.broadcast_to(np.asarray(bound.formula(**given.fixed, **values), float), shape)

    return TrialColumn(
        lambda: at({name: column.values for name, column in read.items()}),
        find_limits=partial(_at_corners, at, read)
        if any(c.is_measured for c in read.values())
        else None,
    )


def _at_corners(
    function: Callable[[Mapping[str, Array]], Array], read: TrialColumns, level: float
) -> Limits:
    """Return limits on a function that is monotone in each measured column."""
    ends = (c.limits(level) if c.is_measured else (c.values,) for c in read.values())
    found = [function(dict(zip(read, corner, strict=True))) for corner in itertools.product(*ends)]
    return np.min(found, axis=0), np.max(found, axis=0)

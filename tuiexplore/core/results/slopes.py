"""Slopes: how fast each curve falls or rises in m and in n, on log-log axes."""

from collections.abc import Iterator

import numpy as np

from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.indices import SlopeOf
from tuiexplore.core.results.numbers import Number, best, estimate, exact, unavailable
from tuiexplore.core.results.properties import PROPERTIES
from tuiexplore.core.results.rows import Row

Curve = dict[int, dict[str, list[Number]]]

# These measure the learner's mistakes, which stop altogether once the target is found.
_VANISHING = ("risk", "train", "gap", "abs_gap", "risk_quantile", "gap_quantile", "failure")


def slope_rows(rows: list[Row]) -> Iterator[Row]:
    """Yield the log-log slope of each curve in these rows, along m and along n."""
    for axis in ("m", "n"):
        places = {where: where._replace(**{axis: None}) for where in {row.where for row in rows}}
        if len(set(places.values())) == len(places):
            continue
        curves: dict[Where, Curve] = {}
        for row in rows:
            if row.at is None and row.id not in PROPERTIES:
                curve = curves.setdefault(places[row.where], {})
                at_x = curve.setdefault(getattr(row.where, axis), {})
                at_x.setdefault(row.id, []).append(row.number)
        for where, curve in curves.items():
            if len(curve) > 1:
                for id, number in _slopes(curve, axis, where.noise or 0.0):
                    yield Row(where, "slope", number, SlopeOf(id, axis))


def _slopes(curve: Curve, axis: str, noise: float) -> Iterator[tuple[str, Number]]:
    """Yield each id's slopes over the upper half of a sweep: estimated, exact or both."""
    upper = sorted(curve)[min(len(curve) // 2, len(curve) - 2) :]
    flawless = [] if noise else [x for x in upper if is_flawless(curve[x].get("risk", []))]
    for id in curve[upper[-1]]:
        numbers = {x: [n for n in curve[x].get(id, []) if n.value is not None] for x in upper}
        numbers = {x: found for x, found in numbers.items() if found}
        if not numbers or any(n.is_bracket for found in numbers.values() for n in found):
            continue  # A bracket's midpoint is not an estimate.
        fits = []
        estimates = {x: min(found, key=lambda n: n.method) for x, found in numbers.items()}
        if any(number.method == "estimate" for number in estimates.values()):
            fits.append(_fit(estimates, axis))
        if all(best(found).method == "exact" for found in numbers.values()):
            fits.append(_fit({x: best(found) for x, found in numbers.items()}, axis))
        if flawless and (id in _VANISHING or "loss_cmi" in id.split(".")):
            seen = f"the learner was seen to make no error at {axis} = {flawless[0]}"
            fits = [unavailable("no_error", f"{seen}, so no power law fits")]
        yield from ((id, fit) for fit in [f for f in fits if f.value is not None] or fits[:1])


def is_flawless(risks: list[Number]) -> bool:
    """Return whether any of these risks is 0, up to rounding."""
    return any(risk.value is not None and risk.value <= 1e-15 for risk in risks)


def _fit(numbers: dict[int, Number], axis: str) -> Number:
    """Fit a least-squares slope of log |value| against log x, or say why there is none.

    The points are independent, so their errors add in quadrature. Either all points are fitted or
    none, because keeping only those that happen to be clear of zero would keep the ones that came
    out too large.
    """
    if len(numbers) < 2:
        return unavailable(
            "no_power_law", "fewer than two points in the sweep's upper half have a value"
        )
    for x, number in numbers.items():
        if number.method == "exact" and not number.value:
            return unavailable("no_power_law", f"it is 0 at {axis} = {x}, so no power law fits")
        if not (number.value and number.differs_from_zero):
            return unavailable(
                "few_trials", f"it cannot be told from 0 at {axis} = {x}; more trials may help"
            )
    if len({number.span[0] > 0 for number in numbers.values()}) > 1:
        return unavailable("no_power_law", "it changes sign, so no power law fits")
    logs = np.log(np.abs([[number.value or 0.0, *number.span] for number in numbers.values()]))
    centred = np.log(list(numbers)) - np.log(list(numbers)).mean()
    weights = centred / (centred @ centred)
    slope = round(float(weights @ (logs[:, 0] - logs[0, 0])), 12)
    note = f"fitted on {len(numbers)} points, {axis} = {min(numbers)} to {max(numbers)}"
    trials = [number.trials for number in numbers.values() if number.trials]
    if not trials:
        return exact(slope, note)
    # How far each end of each point's interval would move the slope.
    moves = weights[:, None] * (logs[:, 1:] - logs[:, :1])
    down, up = (
        float(np.linalg.norm(half_width)) for half_width in (moves.min(axis=1), moves.max(axis=1))
    )
    return estimate(slope, slope - down, slope + up, min(trials), note)

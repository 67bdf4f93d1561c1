"""Slopes: how fast each curve falls or rises in m and in n, on log-log axes."""

import math
from collections.abc import Iterator

import numpy as np

from tuiexplore.core.rows import Number, Row, Where, best, estimate, exact, unavailable

Curve = dict[int, dict[str, list[Number]]]

# These measure the learner's mistakes, which stop altogether once the target is found.
_VANISHING = ("risk", "train", "gap", "abs_gap", "risk_quantile", "gap_quantile", "failure")


def slope_rows(rows: list[Row]) -> Iterator[Row]:
    for axis in ("m", "n"):
        places = {where: where._replace(**{axis: None}) for where in {row.where for row in rows}}
        if len(set(places.values())) == len(places):
            continue
        curves: dict[Where, Curve] = {}
        for row in rows:
            if row.at is None:
                curve = curves.setdefault(places[row.where], {})
                at_x = curve.setdefault(getattr(row.where, axis), {})
                at_x.setdefault(row.id, []).append(row.number)
        for where, curve in curves.items():
            if len(curve) > 1:
                for id, number in _slopes(curve, axis, where.noise or 0.0):
                    yield Row(where, "slope", number, f"{id}:{axis}")


def _slopes(curve: Curve, axis: str, noise: float) -> Iterator[tuple[str, Number]]:
    upper = sorted(curve)[min(len(curve) // 2, len(curve) - 2) :]
    learnt = [x for x in upper if _learnt(curve[x].get("risk", []), noise)]
    for id in curve[upper[-1]]:
        numbers = {x: [n for n in curve[x].get(id, []) if n.value is not None] for x in upper}
        numbers = {x: found for x, found in numbers.items() if found}
        if not numbers:
            continue
        if learnt and not noise and (id in _VANISHING or "loss_cmi" in id):
            reason = f"the target is learnt exactly at {axis} = {learnt[0]}, so no power law fits"
            yield id, unavailable(reason)
            continue
        fits = []
        estimates = {x: min(found, key=lambda n: n.method) for x, found in numbers.items()}
        if any(number.method == "estimate" for number in estimates.values()):
            fits.append(_fit(estimates, axis))
        if all(best(found).method == "exact" for found in numbers.values()):
            fits.append(_fit({x: best(found) for x, found in numbers.items()}, axis))
        yield from ((id, fit) for fit in [f for f in fits if f.value is not None] or fits[:1])


def _learnt(risks: list[Number], noise: float) -> bool:
    return any(risk.value is not None and risk.value <= noise + 1e-15 for risk in risks)


def _fit(numbers: dict[int, Number], axis: str) -> Number:
    """The points are independent, so their errors add in squares."""
    clear = {x: n for x, n in numbers.items() if n.value and n.differs_from_zero}
    if len(clear) < 2:
        return unavailable("fewer than two points in the sweep's upper half can be told from zero")
    values = np.abs([number.value or 0.0 for number in clear.values()])
    errors = np.array([(n.span[1] - n.span[0]) / 2 for n in clear.values()]) / values
    centred = np.log(list(clear)) - np.log(list(clear)).mean()
    weights = centred / (centred @ centred)
    slope = round(float(weights @ (np.log(values) - math.log(values[0]))), 12)
    note = f"fitted on {len(clear)} points, {axis} = {min(clear)} to {max(clear)}"
    trials = [number.trials for number in clear.values() if number.trials]
    if not trials:
        return exact(slope, note)
    half = float(np.linalg.norm(weights * errors))
    return estimate(slope, slope - half, slope + half, min(trials), note)

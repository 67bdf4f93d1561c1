"""The rows of one point: a pure function of its plan, its draws and the confidence level."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from tuiexplore.core.arrays import Columns
from tuiexplore.core.bounds.counts import count_entropy, count_massey
from tuiexplore.core.bounds.ladder import climb
from tuiexplore.core.facts import Facts, NotApplicable, Spectrum
from tuiexplore.core.plan import Plan
from tuiexplore.core.point import Point
from tuiexplore.core.problems.data import Data
from tuiexplore.core.rows import Number, Row, Where, best, exact, unavailable

LISTED_COEFFICIENTS = 512
GIVEN_COINS = "given the coins, so the prediction CMI can exceed the CMI"


def point_rows(plan: Plan, draws: list[Columns | str | None], level: float) -> list[Row]:
    """`draws` holds what each of the plan's tasks has given so far, or why it was refused."""
    point = plan.point
    found: dict[str, list[Number]] = {id: [] for id in plan.reasons}
    sources = [point.learner.closed_forms(point.problem, point.m)]
    withheld: dict[str, Number] = {}
    for task, drawn in zip(plan.tasks, draws, strict=True):
        if isinstance(drawn, str):
            sources.append(dict.fromkeys(task.gives, unavailable(drawn)))
        elif drawn:
            sources.append(task.numbers(drawn, level))
            withheld |= task.withholds(drawn)
    for source in sources:
        for id, number in source.items():
            found.setdefault(id, []).append(number)
    found = {id: _kept(numbers) or [unavailable(plan.reasons[id])] for id, numbers in found.items()}
    found |= {id: [number] for id, number in withheld.items()}
    if point.learner.randomised:
        found["prediction_cmi"] = list(map(_given_coins, found["prediction_cmi"]))

    facts = point.learner.facts(point.problem, point.m)
    bounds = climb(point, facts, {id: best(numbers) for id, numbers in found.items()})
    if point.learner.randomised:
        bounds["gap.prediction_cmi"] = _given_coins(bounds["gap.prediction_cmi"])
    rows = [Row(point.where, id, number) for id, numbers in found.items() for number in numbers]
    rows += [Row(point.where, id, number) for id, number in bounds.items()]
    rows += _stated_rows(point, facts)
    if isinstance(facts.spectrum, Spectrum):
        rows += _coefficient_rows(facts.spectrum, point.where, point.m)
    return rows


def _given_coins(number: Number) -> Number:
    if number.value is None:
        return number
    return number._replace(note="; ".join(filter(None, [GIVEN_COINS, number.note])))


def _stated_rows(point: Point, facts: Facts) -> Iterator[Row]:
    """What a saved result must hold, to be read without the learner or the table."""
    for id, fact in (("coefficient_count", facts.counts), ("vc", facts.vc)):
        if not isinstance(fact, NotApplicable):
            yield Row(point.where, id, exact(fact, "as the bounds take it"))
    if isinstance(law := point.problem.distribution, Data):
        share = point.problem.chances @ (law.own_labels() > 0)
        yield Row(point.where, "positive_share", exact(float(share), law.contents.note))


def _kept(numbers: list[Number]) -> list[Number]:
    """The first of each method, and an excuse only where there is nothing better."""
    by_method = {number.method: number for number in reversed(numbers)}
    answers = [number for method, number in by_method.items() if method != "unavailable"]
    return sorted(answers, key=lambda number: number.method) or numbers[:1]


@lru_cache(maxsize=64)
def _coefficient_rows(spectrum: Spectrum, where: Where, m: int) -> list[Row]:
    heaviest = np.argsort(-np.abs(spectrum.coefficients), kind="stable")[:LISTED_COEFFICIENTS]
    listed, size = np.sort(heaviest), spectrum.basis.size
    note = f"the {len(listed)} largest of {size:,} are listed" if len(listed) < size else None
    columns = {
        "coefficient": spectrum.coefficients[listed],
        "coefficient_entropy": count_entropy(m, spectrum.means[listed]),
        "coefficient_entropy.massey": count_massey(m, spectrum.means[listed]),
    }

    def rows() -> Iterator[Row]:
        for place, index in enumerate(listed):
            at = spectrum.basis.label(index)
            yield from (Row(where, id, exact(v[place], note), at) for id, v in columns.items())

    return list(rows())

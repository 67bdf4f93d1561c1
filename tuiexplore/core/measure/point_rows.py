"""The rows of one point: a pure function of its plan, its draws and the confidence level."""

import itertools
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.bounds.evaluation import all_bounds
from tuiexplore.core.bounds.facts import Facts, Spectrum
from tuiexplore.core.bounds.theorems.from_counts import count_entropy, count_massey
from tuiexplore.core.measure.brackets import pairs
from tuiexplore.core.measure.brackets.closing import brackets
from tuiexplore.core.measure.plan import Plan
from tuiexplore.core.measure.point import Point
from tuiexplore.core.numerics.arrays import Columns
from tuiexplore.core.problems.distributions.data import Data
from tuiexplore.core.problems.losses import ZERO_ONE
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.derived import replicability_floor
from tuiexplore.core.results.indices import id_and_index
from tuiexplore.core.results.numbers import (
    NotApplicable,
    Number,
    best,
    exact,
    infinite,
    unavailable,
)
from tuiexplore.core.results.quantities import root
from tuiexplore.core.results.reasons import Reason
from tuiexplore.core.results.rows import Row

LISTED_COEFFICIENTS = 512
_GIVEN_COINS = "given the coins, so the prediction CMI can exceed the CMI"


def point_rows(plan: Plan, draws: list[Columns | str | None], level: float) -> list[Row]:
    """`draws` holds what each of the plan's tasks has given so far, or why it was refused."""
    point = plan.point
    found: dict[str, list[Number]] = {id: [] for id in plan.excuses}
    sources = [point.learner.closed_forms(point.problem, point.m)]
    withheld: dict[str, Number] = {}
    for task, drawn in zip(plan.tasks, draws, strict=True):
        if isinstance(drawn, str):
            sources.append(dict.fromkeys(task.gives, unavailable("refused", drawn)))
        elif drawn:
            sources.append(task.numbers(drawn, level))
            withheld |= task.withholds(drawn)
    for source in sources:
        for id, number in source.items():
            found.setdefault(id, []).append(number)
    found = {id: _kept(numbers) or [plan.excuses[id]] for id, numbers in found.items()}
    arrived = [
        (t, d) for t, d in zip(plan.tasks, draws, strict=True) if d and not isinstance(d, str)
    ]
    known = {id: best(numbers) for id, numbers in found.items()}
    found |= {id: [number] for id, number in brackets(point, arrived, known, level).items()}
    found |= {id: [number] for id, number in withheld.items()}
    if point.learner.randomised:
        found["prediction_cmi"] = list(map(_given_coins, found["prediction_cmi"]))

    found["replicability_floor"] = [replicability_floor(best(found["min_entropy"]))]

    # A user's bound may have taken the id of one that is measured.
    found = {id: numbers for id, numbers in found.items() if not BOUNDS.is_own(id)}
    facts = point.facts
    known = {id: best(numbers) for id, numbers in found.items()}
    bounds = all_bounds(point.settings, facts, known, plan.only, point.scouting)
    if point.learner.randomised and "gap.prediction_cmi" in bounds:
        bounds["gap.prediction_cmi"] = _given_coins(bounds["gap.prediction_cmi"])
    if "gap.pair_cmi" in bounds and bounds["gap.pair_cmi"].is_bracket:
        bounds["gap.pair_cmi"] = bounds["gap.pair_cmi"].noted(pairs.ASSUMPTION)
    rows = [
        Row(point.where, id, number, at)
        for name, numbers in found.items()
        for (id, at), number in itertools.product([id_and_index(name)], numbers)
    ]
    rows += [Row(point.where, id, number) for id, number in bounds.items()]
    rows += _stated_rows(point, facts)
    listed = plan.only is None or any(root(id).startswith("coefficient") for id in plan.only)
    if listed and isinstance(facts.spectrum, Spectrum):
        rows += _coefficient_rows(facts.spectrum, point.where, point.m)
    return rows


def _given_coins(number: Number) -> Number:
    return number if number.value is None else number.noted(_GIVEN_COINS, "given_coins")


def _stated_rows(point: Point, facts: Facts) -> Iterator[Row]:
    """What a saved result must hold, to be read without the learner or the table."""
    for id, fact in (("coefficient_count", facts.counts), ("vc", facts.vc)):
        if not isinstance(fact, NotApplicable):
            yield Row(point.where, id, exact(fact, "as the bounds take it"))
    if not (loss := point.loss).labels:
        width = (
            exact(loss.range[1] - loss.range[0])
            if loss.range
            else infinite("other", "the loss is unbounded")
        )
        yield Row(point.where, "loss_width", width)
        yield Row(point.where, "largest_loss", exact(loss.range[1]) if loss.range else width)
    if isinstance(law := point.problem.distribution, Data):
        labels, chances = law.own_labels(), point.problem.chances
        share = chances @ (labels > 0) if loss == ZERO_ONE else np.bincount(labels, chances).max()
        yield Row(point.where, "positive_share", exact(float(share), law.contents.note))
        yield Row(point.where, "table_rows", exact(law.row_counts().sum()))


def _kept(numbers: list[Number]) -> list[Number]:
    """The first of each method, and an excuse only where there is nothing better."""
    by_method = {number.method: number for number in reversed(numbers)}
    answers = [number for method, number in by_method.items() if method != "unavailable"]
    return sorted(answers, key=lambda number: number.method) or numbers[:1]


@lru_cache(maxsize=64)
def _coefficient_rows(spectrum: Spectrum, where: Where, m: int) -> list[Row]:
    basis = spectrum.basis
    assert basis is not None
    heaviest = np.argsort(-np.abs(spectrum.coefficients), kind="stable")[:LISTED_COEFFICIENTS]
    listed, size = np.sort(heaviest), basis.size
    note = f"the {len(listed)} largest of {size:,} are listed" if len(listed) < size else None
    reason: Reason | None = "listed_in_part" if note else None
    columns = {
        "coefficient": spectrum.coefficients[listed],
        "coefficient_entropy": count_entropy(m, spectrum.means[listed]),
        "coefficient_entropy.massey": count_massey(m, spectrum.means[listed]),
    }

    def rows() -> Iterator[Row]:
        for place, index in enumerate(listed):
            at = basis.subset(index)
            yield from (
                Row(where, id, exact(v[place], note, reason), at) for id, v in columns.items()
            )

    return list(rows())

"""What there is to compute at a point, and the reason for what there is not."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from tuiexplore.core import limits
from tuiexplore.core.exact.enumeration import Enumeration
from tuiexplore.core.exact.solution import Solving
from tuiexplore.core.exact.supersamples import AllSupersamples, DrawnSupersamples, by_counts
from tuiexplore.core.experiment import Experiment
from tuiexplore.core.learners.base import Solution
from tuiexplore.core.learners.order_blind import OrderBlind
from tuiexplore.core.point import Point
from tuiexplore.core.quantities import OUTCOMES, QUANTITIES
from tuiexplore.core.rehearsal import Rehearsal
from tuiexplore.core.stability import Replicas
from tuiexplore.core.tasks import Task
from tuiexplore.core.trials import Trials

PENDING = "not computed yet"
TOO_LARGE = "needs a smaller problem"
_NOT_READ = "the claim does not read it"
_NO_TRIALS = "needs trials, and none were asked for"

# A case that costs more than this counts against the exact limit as several.
_CASE_NANOSECONDS = 50_000
_LEAST_SUPERSAMPLES = 16
_DEAR_PAIRS = 200
_REHEARSALS, _REHEARSED_SIZE = 3, 1000
_CHEAP_PAIR_NANOSECONDS = 20_000


class Plan(NamedTuple):
    point: Point
    tasks: list[Task]
    reasons: dict[str, str]
    """For each id that a task could give, why it is missing if it is."""


def plan(point: Point, experiment: Experiment, wanted: set[str] | None = None) -> Plan:
    limit, trials = experiment.exact_limit, experiment.trials
    known = point.learner.closed_forms(point.problem, point.m)
    tasks = [task for task in _tasks(point, limit, trials) if set(task.gives) - set(known)]

    ids = [id for id, quantity in QUANTITIES.items() if quantity.kind != "other"]
    if isinstance(point.learner, OrderBlind) and point.learner.has_statistic:
        ids += ["mi.statistic", "ismi.statistic"]
    reasons = dict.fromkeys(ids, enumeration_obstacle(point, limit) or PENDING)
    reasons |= dict.fromkeys((*OUTCOMES, "loss_cmi", *point.learner.extras), _NO_TRIALS)
    if not point.learner.listed_class(point.problem):
        reasons["uniform_gap"] = "needs a finite class on points that can be listed"
    reasons |= dict.fromkeys(
        ("cmi", "prediction_cmi"), supersample_obstacle(point, limit) or _NO_TRIALS
    )
    if trials and point.problem.support_size:
        reasons["replicability"] = PENDING
    reasons |= {id: PENDING for task in tasks for id in task.gives}
    if wanted is not None:
        reasons |= {
            id: _NOT_READ for id, why in reasons.items() if why == PENDING and id not in wanted
        }
        tasks = [task for task in tasks if wanted & {*task.gives}]
    return Plan(point, [*_rehearsals(point, experiment), *tasks], reasons)


def _rehearsals(point: Point, experiment: Experiment) -> list[Task]:
    """At a small and a middling m, for the whole sweep. Without trials, only to test a fact."""
    learner, problem = point.learner, point.problem
    if not learner.rehearsed:
        return []
    least = min(experiment.m)
    sizes = {least, max((m for m in experiment.m if m <= _REHEARSED_SIZE), default=least)}
    if not experiment.trials:
        if learner.facts(problem, point.m).consistent is not True:
            return []
        sizes = {min(m, _REHEARSED_SIZE) for m in sizes}
    return [
        Rehearsal(replace(point, m=m), _REHEARSALS)
        for m in sorted(sizes)
        if learner.cost(problem, m).bytes <= limits.TRIAL_BYTES
    ]


def _tasks(point: Point, limit: int, trials: int) -> Iterator[Task]:
    """Where two give an id by the same method, the earlier one's row is kept."""
    replicas = Replicas(point, trials)
    # Without coins, the trials themselves pair up. Pairs of its own are then a luxury.
    worthwhile = point.learner.randomised or replicas.nanoseconds < _CHEAP_PAIR_NANOSECONDS
    if trials and point.problem.support_size and worthwhile:
        yield replicas if by_counts(point) else Replicas(point, min(trials, _DEAR_PAIRS))
    if trials:
        yield Trials(point, trials)
    if limit:
        yield from (Solving(point, 1, each) for each in point.learner.solutions(point))
        if point.learner.facts(point.problem, point.m).consistent is True:
            yield Solving(point, 1, Solution(("train",), lambda: [0.0]))
    if not enumeration_obstacle(point, limit):
        yield Enumeration(point, 1)
    if point.m > limits.SELECTOR_BITS:
        return
    every = AllSupersamples(point, 1)
    if by_counts(point) and _cases(every.selectors, every) <= limit and _selectors_fit(point):
        yield every
    elif trials and not supersample_obstacle(point, limit):
        affordable = limit * _CASE_NANOSECONDS / 10 / DrawnSupersamples(point, 1).nanoseconds
        yield DrawnSupersamples(point, min(trials, max(_LEAST_SUPERSAMPLES, int(affordable))))


def enumeration_obstacle(point: Point, limit: int) -> str | None:
    if not point.problem.support_size:
        if point.problem.distribution.continuous:
            return "the points are continuous, so samples cannot be enumerated"
        return f"{TOO_LARGE}: the points are too many to list"
    if point.problem.distribution.repeats_points:
        return "enumeration needs a table in which equal rows have equal labels"
    if not by_counts(point):
        return "enumeration needs a learner that ignores the order of the examples"
    task = Enumeration(point, 1)
    if point.m > limits.ENUMERATED_SAMPLE_SIZE:
        return f"{TOO_LARGE}: enumeration stops at m = {limits.ENUMERATED_SAMPLE_SIZE:,}"
    return _over(_cases(task.vectors, task), limit)


def supersample_obstacle(point: Point, limit: int) -> str | None:
    if point.m > limits.SELECTOR_BITS or not _selectors_fit(point):
        return f"{TOO_LARGE}: a supersample has 2^{point.m} selectors"
    task = DrawnSupersamples(point, 1)
    return _over(_cases(2.0**point.m, task, repeats=_LEAST_SUPERSAMPLES), limit)


def _selectors_fit(point: Point) -> bool:
    learner = by_counts(point)
    branches = learner.branches(point.problem) if learner else 1
    per_selector = 100 * branches + (point.problem.support_size or 0) / 4
    return bool(2**point.m * per_selector <= 2 * limits.ENUMERATION_BYTES)


def _cases(count: float, task: Task, repeats: int = 1) -> float:
    return max(count, repeats * task.nanoseconds / _CASE_NANOSECONDS)


def _over(cases: float, limit: int) -> str | None:
    if cases <= limit:
        return None
    count = f"{cases:,.0f}" if cases < 1e9 else f"{cases:.0e}" if cases < 1e18 else "over 1e+18"
    return f"{TOO_LARGE}: {count} cases pass the exact limit of {limit:,}"

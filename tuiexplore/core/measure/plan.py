"""What there is to compute at a point, and the reason for what there is not."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from tuiexplore.core.bounds.certificates import CERTIFICATES, unmet
from tuiexplore.core.learners.learner import Solution
from tuiexplore.core.learners.order_blind import OrderBlind
from tuiexplore.core.measure.brackets import budget
from tuiexplore.core.measure.certifying import certifying_tasks, ids_of, margins_obstacle
from tuiexplore.core.measure.enumeration import Enumeration
from tuiexplore.core.measure.experiment import Experiment
from tuiexplore.core.measure.point import Point
from tuiexplore.core.measure.rademacher import MOST_DRAWS, Rademacher, outputs_a_member
from tuiexplore.core.measure.rehearsal import rehearsals
from tuiexplore.core.measure.replicas import Replicas
from tuiexplore.core.measure.solving import Solving
from tuiexplore.core.measure.supersamples import AllSupersamples, DrawnSupersamples, by_counts
from tuiexplore.core.measure.tasks import Task
from tuiexplore.core.measure.trials import Trials
from tuiexplore.core.problems.losses import ZERO_ONE
from tuiexplore.core.problems.traits import Trait
from tuiexplore.core.results.numbers import Number, unavailable
from tuiexplore.core.results.quantities import OUTCOMES, QUANTITIES
from tuiexplore.core.specs import limits

_PENDING = unavailable("pending", "not computed yet")
_NOT_ASKED = unavailable("not_asked", "it was not asked for")
NO_TRIALS = unavailable("no_trials", "needs trials, and none were asked for")

# A case that costs more than this counts against the exact limit as several.
_CASE_NANOSECONDS = 50_000
_LEAST_SUPERSAMPLES = 16
_DEAR_PAIRS = 200
_CHEAP_PAIR_NANOSECONDS = 20_000


class Plan(NamedTuple):
    point: Point
    tasks: list[Task]
    excuses: dict[str, Number]
    """For each id that a task could give, why it is missing if it is."""
    only: Collection[str] | None = None
    """The only bounds and coefficients to give rows. None means all."""

    @property
    def nanoseconds(self) -> float:
        return sum(task.wanted * task.nanoseconds for task in self.tasks)


class Effort(NamedTuple):
    trials: int
    exact_limit: int
    rehearsed_at: tuple[int, ...]
    """The values of m from which to choose those for rehearsing a user's learner."""

    @classmethod
    def of(cls, experiment: Experiment) -> "Effort":
        return cls(experiment.trials, experiment.exact_limit, experiment.m)


def plan(point: Point, effort: Effort, wanted: set[str] | None = None) -> Plan:
    limit, trials = effort.exact_limit, effort.trials
    known = point.learner.closed_forms(point.problem, point.m)
    tasks = [task for task in _tasks(point, limit, trials) if task.concerns - set(known)]

    ids = [id for id, quantity in QUANTITIES.items() if quantity.kind != "other"]
    if isinstance(point.learner, OrderBlind) and point.learner.has_statistic:
        ids += ["mi.statistic", "ismi.statistic"]
    excuses = dict.fromkeys(ids, enumeration_obstacle(point, limit) or _PENDING)
    excuses |= dict.fromkeys((*OUTCOMES, "loss_cmi", *point.learner.extras), NO_TRIALS)
    if not point.learner.listed_class(point.problem):
        needs = "needs a finite class on points that can be listed"
        excuses["uniform_gap"] = unavailable("foreign", needs)
    excuses["cmi"] = excuses["prediction_cmi"] = supersample_obstacle(point, limit) or NO_TRIALS
    if point.learner.randomised and excuses["mi"].reason == "not_enumerable":
        excuses["cmi"] = excuses["mi"]
    excuses["pair_cmi"] = budget.pair_obstacle(point, trials) or _PENDING
    if outputs_a_member(point):
        excuses["gap.rademacher"] = NO_TRIALS
    if trials and point.problem.support_size:
        excuses["replicability"] = _PENDING
    excuses |= _certificate_excuses(point, trials)
    excuses |= {id: _PENDING for task in tasks for id in task.gives}
    if wanted is not None:
        unread = [id for id, why in excuses.items() if why == _PENDING and id not in wanted]
        excuses |= dict.fromkeys(unread, _NOT_ASKED)
        tasks = [task for task in tasks if wanted & task.concerns]
    return Plan(point, [*rehearsals(point, effort.rehearsed_at, trials), *tasks], excuses)


def _certificate_excuses(point: Point, trials: int) -> dict[str, Number]:
    excuses, facts = {}, point.facts
    for bound in CERTIFICATES.values():
        if lacking := unmet(bound, facts):
            excuses[bound.id] = lacking.number
        else:
            obstacle = "smoothed_errors" in bound.parameters and margins_obstacle(point, trials)
            excuses |= dict.fromkeys(ids_of([bound]), (trials and obstacle) or NO_TRIALS)
    return excuses


def _tasks(point: Point, limit: int, trials: int) -> Iterator[Task]:
    """Where two give an id by the same method, the earlier one's row is kept."""
    replicas = Replicas(point, trials)
    # A deterministic learner's trials can be paired, so extra runs are made only when cheap.
    worthwhile = point.learner.randomised or replicas.nanoseconds < _CHEAP_PAIR_NANOSECONDS
    if trials and point.problem.support_size and worthwhile:
        yield replicas if by_counts(point) else Replicas(point, min(trials, _DEAR_PAIRS))
    if trials:
        yield Trials(point, trials)
    if limit:
        yield from (Solving(point, 1, each) for each in point.solutions)
        if point.facts.consistent is True and (ends := point.loss.range):
            yield Solving(point, 1, Solution(("train",), lambda: [ends[0]]))
    yield from certifying_tasks(point, trials)
    if not enumeration_obstacle(point, limit):
        yield Enumeration(point, 1)
    else:
        yield from budget.output_tasks(point, trials)
    if not budget.pair_obstacle(point, trials):
        yield budget.pair_task(point, trials)
    if trials and outputs_a_member(point):
        yield Rademacher(point, min(trials, MOST_DRAWS))
    if point.m > limits.SELECTOR_BITS:
        return
    every = AllSupersamples(point, 1)
    if by_counts(point) and _cases(every.selectors, every) <= limit and _selectors_fit(point):
        yield every
    elif trials and not supersample_obstacle(point, limit):
        affordable = limit * _CASE_NANOSECONDS / 10 / DrawnSupersamples(point, 1).nanoseconds
        yield DrawnSupersamples(point, min(trials, max(_LEAST_SUPERSAMPLES, int(affordable))))


def enumeration_obstacle(point: Point, limit: int) -> Number | None:
    if point.problem.loss != ZERO_ONE and not point.problem.distribution.continuous:
        return unavailable("not_enumerable", "enumeration needs the 0-1 loss on labels ±1")
    if point.problem.distribution.continuous:
        why = "the points are continuous, so samples cannot be enumerated"
        return unavailable("not_enumerable", why)
    if point.problem.has(Trait.OWN_EXAMPLES):
        why = "the distribution only draws its points, so samples cannot be enumerated"
        return unavailable("not_enumerable", why)
    if point.problem.distribution.repeats_points:
        return unavailable(
            "not_enumerable", "enumeration needs a table in which equal rows have equal labels"
        )
    if not isinstance(point.learner, OrderBlind):
        return _in_order(point)
    if not point.problem.support_size:
        return _too_large("the points are too many to list")
    task = Enumeration(point, 1)
    if point.m > limits.ENUMERATED_SAMPLE_SIZE:
        return _too_large(f"enumeration stops at m = {limits.ENUMERATED_SAMPLE_SIZE:,}")
    return _over(_cases(task.cases, task), limit)


def _in_order(point: Point) -> Number:
    why = "enumeration needs a learner that ignores the order of the examples"
    advice = point.learner.order_advice
    return unavailable("not_enumerable", f"{why}; {advice}" if advice else why)


def supersample_obstacle(point: Point, limit: int) -> Number | None:
    if point.m > limits.SELECTOR_BITS or not _selectors_fit(point):
        return _too_large(f"a supersample has 2^{point.m} selectors")
    task = DrawnSupersamples(point, 1)
    return _over(_cases(2.0**point.m, task, repeats=_LEAST_SUPERSAMPLES), limit)


def _selectors_fit(point: Point) -> bool:
    learner = by_counts(point)
    branches = learner.branches(point.problem) if learner else 1
    per_selector = 100 * branches + (point.problem.support_size or 0) / 4
    return bool(2**point.m * per_selector <= 2 * limits.ENUMERATION_BYTES)


def _cases(count: float, task: Task, repeats: int = 1) -> float:
    return max(count, repeats * task.nanoseconds / _CASE_NANOSECONDS)


def _too_large(why: str) -> Number:
    return unavailable("too_large", f"needs a smaller problem: {why}")


def _over(cases: float, limit: int) -> Number | None:
    if cases <= limit:
        return None
    count = f"{cases:,.0f}" if cases < 1e9 else f"{cases:.0e}" if cases < 1e18 else "over 1e+18"
    return _too_large(f"{count} cases pass the exact limit of {limit:,}")

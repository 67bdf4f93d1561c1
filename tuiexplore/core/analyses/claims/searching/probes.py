"""What a search computes at one point, and whether that is small enough."""

from dataclasses import replace

from tuiexplore.core.analyses.claims.reading.formula import parameter
from tuiexplore.core.analyses.claims.reading.names import is_per_trial
from tuiexplore.core.analyses.claims.searching.scope import Scope
from tuiexplore.core.measure.budget import Effort
from tuiexplore.core.measure.exact.enumeration import Enumeration
from tuiexplore.core.measure.exact.known_law import KnownLaw
from tuiexplore.core.measure.plan import Plan, plan
from tuiexplore.core.measure.point import Point
from tuiexplore.core.measure.sampled.certificates import Margins
from tuiexplore.core.measure.sampled.self_test import SelfTest
from tuiexplore.core.measure.tasks import Task
from tuiexplore.core.results.quantities import EACH_TRIAL
from tuiexplore.core.specs import limits
from tuiexplore.core.specs.errors import InputError

# Sizes, in cells.
_ROWS = 3 * 10**5
_USUAL_LOOK, _LARGEST_LOOK, _LARGEST_TEST = 6 * 10**5, 2 * 10**7, 8 * 10**7
FEWEST_TRIALS = 24
_EXACT_CASES = 5000
_IN_A_LAW = ("risk", "train", "gap", "gen", "excess_risk")


def size_of_plan(planned: Plan) -> float:
    return planned.size + _setting_up(planned.point)


def _setting_up(point: Point) -> float:
    """The size of making the target's table and the learner's facts, and then the rows."""
    problem = point.problem
    listing = (problem.support_size or 0) * (point.n + problem.target.cells(point.n))
    return _ROWS + listing + point.learner.cells(problem, 1)


def look_at(point: Point, scope: Scope) -> Plan | None:
    """A rough look, on draws of its own. None if it is refused, too large, or shows nothing."""
    problem, grid = point.problem, scope.grid
    if problem.distribution.lacks(problem.target.needs):
        return None
    if not {problem.distribution.dimension, problem.target.dimension} <= {None, point.n}:
        return None
    # Nothing is known of what a user's learner costs, so it gets no more than the grid gives it.
    if point.learner.file and (point.m > max(grid.m) or point.n > 10 * max(grid.n)):
        return None
    try:
        point.check()
        if _setting_up(point) > _LARGEST_LOOK or not scope.covers(point):
            return None
        trials = min(max(grid.trials // 4, FEWEST_TRIALS), _affordable(point, _USUAL_LOOK))
        planned = _planned(replace(point, coarse=True), scope, max(trials, FEWEST_TRIALS))
    except InputError:
        return None
    return planned if planned and size_of_plan(planned) <= _LARGEST_LOOK else None


def test_of(point: Point, scope: Scope, share: float = 1.0) -> Plan | None:
    """Of a point that has been looked at, on the usual draws, which the search has never seen."""
    trials = max(_affordable(point, share * _LARGEST_TEST), 4 * FEWEST_TRIALS)
    return _planned(replace(point, coarse=False), scope, trials)


def trials_of(planned: Plan) -> int:
    return max((task.wanted for task in planned.tasks if task.gives and task.wanted > 1), default=0)


def _affordable(point: Point, cells: float) -> int:
    return int(cells / point.trial_cells)


def _is_left_out(task: Task, point: Point) -> bool:
    """Whether it is for a bracket, or is a test of a user's learner that a look can do without."""
    is_bracket = task.low_priority and not isinstance(task, Margins)
    return is_bracket or (point.coarse and isinstance(task, SelfTest))


def _has_law(tasks: list[Task], scope: Scope) -> bool:
    """Whether they give an exact law of all that the claim reads of each trial."""
    if any(is_per_trial(name) and name not in _IN_A_LAW for name in scope.claim.names):
        return False
    is_listed = any(isinstance(task, KnownLaw) and callable(task.point.law) for task in tasks)
    return is_listed or any(isinstance(task, Enumeration) for task in tasks)


def _planned(point: Point, scope: Scope, trials: int) -> Plan | None:
    """Without trials if exact values will do. Brackets cost too much, and are left to the grid."""
    known = point.closed_forms
    has_room = point.learner.memory(point.problem, point.m) <= limits.TRIAL_BYTES
    limit = min(scope.grid.exact_limit, _EXACT_CASES)
    reads_values = any(not parameter(name, point.where) for name in scope.own_names)
    most = min(trials, scope.grid.trials) if has_room else 0
    for count in dict.fromkeys((most,) if reads_values else (0, most)):
        effort = Effort.of(scope.grid)._replace(trials=count, exact_limit=limit)
        whole = plan(point, effort, scope.reads)
        tasks = [t for t in whole.tasks if not _is_left_out(t, point)]
        given = {*known, *(id for task in tasks for id in task.gives)}
        given |= {"excess_risk"} if "risk" in given and point.least_risk is not None else set()
        is_served = count or EACH_TRIAL not in scope.reads or _has_law(tasks, scope)
        if is_served and scope.reads & whole.reasons.keys() <= given:
            return whole._replace(tasks=tasks, only=scope.reads)
    return None

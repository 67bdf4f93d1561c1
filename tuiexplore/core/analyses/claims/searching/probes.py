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
_ROWS_CELLS = 3 * 10**5
_USUAL_COARSE_CELLS, _MOST_COARSE_CELLS, _MOST_TEST_CELLS = 6 * 10**5, 2 * 10**7, 8 * 10**7
FEWEST_TRIALS = 24
_EXACT_CASES = 5000
_IN_A_LAW = ("risk", "train", "gap", "gen", "excess_risk")


def size_of_plan(planned: Plan) -> float:
    """Return a plan's size in cells, including the work of setting up its point."""
    return planned.size + _setup_cells(planned.point)


def _setup_cells(point: Point) -> float:
    """Return the cells needed to make the target's table, the learner's facts and the rows."""
    problem = point.problem
    listing = (problem.support_size or 0) * (point.n + problem.target.cells(point.n))
    return _ROWS_CELLS + listing + point.learner.cells(problem, 1)


def coarse_plan(point: Point, scope: Scope) -> Plan | None:
    """Return the plan for a coarse estimate at a point, on draws of its own.

    Returns None if the point is invalid, out of scope or too large, or cannot give the rows that
    the claim reads.
    """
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
        if _setup_cells(point) > _MOST_COARSE_CELLS or not scope.covers(point):
            return None
        trials = min(
            max(grid.trials // 4, FEWEST_TRIALS), _affordable_trials(point, _USUAL_COARSE_CELLS)
        )
        planned = _planned(replace(point, coarse=True), scope, max(trials, FEWEST_TRIALS))
    except InputError:
        return None
    return planned if planned and size_of_plan(planned) <= _MOST_COARSE_CELLS else None


def confirming_plan(point: Point, scope: Scope, share: float = 1.0) -> Plan | None:
    """Return the plan that tests a point of the search on the usual draws, or None.

    The search has never seen those draws. `share` scales the budget, and None means that the point
    cannot give the rows that the claim reads.
    """
    trials = max(_affordable_trials(point, share * _MOST_TEST_CELLS), 4 * FEWEST_TRIALS)
    return _planned(replace(point, coarse=False), scope, trials)


def trials_of(planned: Plan) -> int:
    """Return the most draws in any of a plan's sampled tasks, or 0 if the plan is exact."""
    return max((task.wanted for task in planned.tasks if task.gives and task.wanted > 1), default=0)


def _affordable_trials(point: Point, cells: float) -> int:
    return int(cells / point.trial_cells)


def _is_left_out(task: Task, point: Point) -> bool:
    """Return whether a search skips a task: one for a bracket, or a self-test when coarse."""
    is_bracket = task.low_priority and not isinstance(task, Margins)
    return is_bracket or (point.coarse and isinstance(task, SelfTest))


def _has_law(tasks: list[Task], scope: Scope) -> bool:
    """Return whether the tasks give an exact law of all that the claim reads of each trial."""
    if any(is_per_trial(name) and name not in _IN_A_LAW for name in scope.claim.names):
        return False
    is_listed = any(isinstance(task, KnownLaw) and callable(task.point.law) for task in tasks)
    return is_listed or any(isinstance(task, Enumeration) for task in tasks)


def _planned(point: Point, scope: Scope, trials: int) -> Plan | None:
    """Plan the rows that the claim reads, or return None if some cannot be given.

    There are no trials if exact values will do. Brackets cost too much, and are left to the grid.
    """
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

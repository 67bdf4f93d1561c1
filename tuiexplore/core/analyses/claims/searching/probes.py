"""What a search computes at one point, and whether that is small enough."""

from dataclasses import replace

from tuiexplore.core.analyses.claims.reading.formula import parameter
from tuiexplore.core.analyses.claims.searching.scope import Scope
from tuiexplore.core.measure.budget import Effort
from tuiexplore.core.measure.plan import Plan, plan
from tuiexplore.core.measure.point import Point
from tuiexplore.core.measure.sampled.certificates import Margins
from tuiexplore.core.measure.tasks import Task
from tuiexplore.core.specs import limits
from tuiexplore.core.specs.errors import InputError

# Sizes, in cells.
_ROWS = 3 * 10**5
_USUAL_LOOK, _LARGEST_LOOK, _LARGEST_TEST = 6 * 10**5, 2 * 10**7, 8 * 10**7
_FEWEST_TRIALS = 24
_EXACT_CASES = 5000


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
        trials = min(max(grid.trials // 4, _FEWEST_TRIALS), _affordable(point, _USUAL_LOOK))
        planned = _planned(replace(point, scouting=True), scope, max(trials, _FEWEST_TRIALS))
    except InputError:
        return None
    return planned if planned and size_of_plan(planned) <= _LARGEST_LOOK else None


def test_of(point: Point, scope: Scope, share: float = 1.0) -> Plan | None:
    """Of a point that has been looked at, on the usual draws, which the search has never seen."""
    trials = max(_affordable(point, share * _LARGEST_TEST), 4 * _FEWEST_TRIALS)
    return _planned(replace(point, scouting=False), scope, trials)


def trials_of(planned: Plan) -> int:
    return max((task.wanted for task in planned.tasks if task.gives and task.wanted > 1), default=0)


def _affordable(point: Point, cells: float) -> int:
    return int(cells / point.trial_cells)


def _is_bracket(task: Task) -> bool:
    return task.patient and not isinstance(task, Margins)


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
        tasks = [t for t in whole.tasks if not _is_bracket(t) and (t.gives or not point.scouting)]
        given = {*known, *(id for task in tasks for id in task.gives)}
        if scope.reads & whole.excuses.keys() <= given:
            return whole._replace(tasks=tasks, only=scope.reads)
    return None

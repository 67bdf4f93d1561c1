"""What a search computes at one point, and whether it can afford to. Costs are by formula."""

from dataclasses import replace

from tuiexplore.core.analyses.claims.scope import Scope
from tuiexplore.core.measure.certifying import Margins
from tuiexplore.core.measure.plan import Effort, Plan, plan
from tuiexplore.core.measure.point import Point
from tuiexplore.core.measure.tasks import Task
from tuiexplore.core.problems.problem import fresh_points
from tuiexplore.core.specs import limits
from tuiexplore.core.specs.errors import InputError

_ROW_NANOSECONDS = 5e6
_CHEAP_LOOK, _DEAREST_LOOK, _DEAREST_TEST = 2e7, 5e8, 2e9
_FEWEST_TRIALS = 24
_EXACT_CASES = 5000


def cost_of(planned: Plan) -> float:
    return (
        planned.nanoseconds
        + trials_of(planned) * _labelling(planned.point)
        + _setting_up(planned.point)
    )


def _labelling(point: Point) -> float:
    """Of one trial's points, where the target has no table and the learner no shortcut."""
    problem = point.problem
    if problem.support_size or point.learner.has_shape(problem):
        return 0
    return (point.m + fresh_points(point.m)) * problem.target.nanoseconds(point.n)


def _setting_up(point: Point) -> float:
    """Making the target's table and the learner's facts, and then the rows."""
    listing = (point.problem.support_size or 0) * (
        20 * point.n + point.problem.target.nanoseconds(point.n)
    )
    return _ROW_NANOSECONDS + listing + point.learner.cost(point.problem, 1).nanoseconds


def look_at(point: Point, scope: Scope) -> Plan | None:
    """A rough look, on draws of its own. None if it is refused, too dear, or would show nothing."""
    problem, grid = point.problem, scope.grid
    if problem.distribution.lacks(problem.target.needs):
        return None
    if not {problem.distribution.dimension, problem.target.dimension} <= {None, point.n}:
        return None
    # Nothing is known of what a user's learner costs, so it gets no more than the grid gives it.
    if point.learner.rehearsed and (point.m > max(grid.m) or point.n > 10 * max(grid.n)):
        return None
    try:
        point.check()
        if _setting_up(point) > _DEAREST_LOOK or not scope.covers(point):
            return None
        trials = min(max(grid.trials // 4, _FEWEST_TRIALS), _affordable(point, _CHEAP_LOOK))
        planned = _planned(replace(point, scouting=True), scope, max(trials, _FEWEST_TRIALS))
    except InputError:
        return None
    return planned if planned and cost_of(planned) <= _DEAREST_LOOK else None


def test_of(point: Point, scope: Scope, share: float = 1.0) -> Plan | None:
    """Of a point that has been looked at, on the usual draws, which the search has never seen."""
    trials = max(_affordable(point, share * _DEAREST_TEST), 4 * _FEWEST_TRIALS)
    return _planned(replace(point, scouting=False), scope, trials)


def trials_of(planned: Plan) -> int:
    return max((task.wanted for task in planned.tasks if task.gives and task.wanted > 1), default=0)


def _affordable(point: Point, nanoseconds: float) -> int:
    return int(
        nanoseconds / (point.learner.cost(point.problem, point.m).nanoseconds + _labelling(point))
    )


def _is_bracket(task: Task) -> bool:
    return task.patient and not isinstance(task, Margins)


def _planned(point: Point, scope: Scope, trials: int) -> Plan | None:
    """Without trials if exact values will do. Brackets cost too much, and are left to the grid."""
    known = point.learner.closed_forms(point.problem, point.m)
    fits = point.learner.cost(point.problem, point.m).bytes <= limits.TRIAL_BYTES
    limit = min(scope.grid.exact_limit, _EXACT_CASES)
    for count in dict.fromkeys((0, min(trials, scope.grid.trials) if fits else 0)):
        whole = plan(point, Effort(count, limit, scope.grid.m), scope.reads)
        tasks = [t for t in whole.tasks if not _is_bracket(t) and (t.gives or not point.scouting)]
        given = {*known, *(id for task in tasks for id in task.gives)}
        if scope.reads & whole.excuses.keys() <= given:
            return whole._replace(tasks=tasks, only=scope.reads)
    return None

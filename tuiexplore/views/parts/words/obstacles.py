"""Why the views of errors and information would teach nothing, and where they would."""

from tuiexplore.core.learners.closed_forms import WithClosedForms
from tuiexplore.core.measure.point import Point
from tuiexplore.views.needs import ids_under
from tuiexplore.views.parts.charts.grid import Grid
from tuiexplore.views.parts.overlays.holes import hole_sentence
from tuiexplore.views.view import USUAL_EXAMPLE, is_empty

EXAMPLES = ({"noise": 0.1}, USUAL_EXAMPLE)


def learns_something(point: Point) -> bool:
    """Whether the learner's output may depend on an example, as far as is known without trials."""
    learner = point.learner
    if isinstance(learner, WithClosedForms):
        ismi = learner.closed_forms(point.problem, point.m).get("ismi")
        if ismi is not None and ismi.value == 0:
            return False
    return point.facts.log_class_size != 0


def nothing_is_learnt(grid: Grid) -> str | None:
    """Say that the output reveals nothing, if the MI is exactly 0 everywhere; else None."""
    if all(grid.report.number(at, "mi")[:2] == ("exact", 0) for at in grid.report.points):
        return (
            "This learner's output tells nothing of its sample, so its gap and information are 0."
        )
    return None


def no_gap(grid: Grid) -> str | None:
    """Why a chart of the gap would be empty, or None if it would not."""
    return nothing_is_learnt(grid) or _no_errors(grid, "gap")


def no_risk(grid: Grid) -> str | None:
    """Why a chart of the risk would be empty, or None if it would not."""
    return _no_errors(grid, "risk")


def _no_errors(grid: Grid, outcome: str) -> str | None:
    if not is_empty(grid, [outcome]) or hole_sentence(grid, outcome):
        return None
    if (number := grid.number(outcome)).value is not None:
        every = [grid.report.number(where, outcome) for where in grid.report.points]
        valued = [each for each in every if each.value is not None]
        verb = "is" if all(each.method == "exact" for each in valued) else "was measured as"
        points = "every point here" if valued == every else "every point where it has a value"
        return f"The {outcome} {verb} 0 at {points}, so there is nothing to compare with."
    if is_empty(grid, ids_under([outcome])):
        return f"The {outcome} has no value here: {number.note}."
    return None

"""The page that a display asks for, and the study that it needs."""

from collections.abc import Callable
from typing import Any

from tuiexplore.core.measure.experiment import Experiment
from tuiexplore.core.measure.point import Point
from tuiexplore.core.measure.studies import Study
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.numbers import NotApplicable
from tuiexplore.views.display import Display
from tuiexplore.views.page import Page
from tuiexplore.views.parts.claim_overlay import with_claims
from tuiexplore.views.parts.grid import Grid
from tuiexplore.views.parts.styling import styled
from tuiexplore.views.view import VIEWS


def study(point: Point, display: Display) -> Study | None:
    ask = VIEWS[display.view].study
    return ask(point, display) if ask else None


def page(grid: Grid, display: Display) -> Page:
    view = VIEWS[display.view]
    if isinstance(grid.findings, NotApplicable):
        if not view.sweeps:
            return Page(None, grid.findings.note, ())
        grid.findings = None
    if grid.findings is None and not view.sweeps:
        return Page(None, "Computing…", ())
    shown = view.page(grid, display)
    return styled(with_claims(shown, grid, display) if view.sweeps else shown, display)


def finder(experiment: Experiment, display: Display) -> Callable[[Where], Any]:
    """Does the view's study at a point, in this process."""
    points = {point.where: point for point in experiment.points}
    return lambda where: wanted.findings() if (wanted := study(points[where], display)) else None

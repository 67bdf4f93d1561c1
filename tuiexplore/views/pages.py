"""The views, by name."""

from collections.abc import Callable
from typing import Any, NamedTuple

from tuiexplore.core.display import Display
from tuiexplore.core.experiment import Experiment
from tuiexplore.core.facts import NotApplicable
from tuiexplore.core.point import Point
from tuiexplore.core.rows import Where
from tuiexplore.core.studies import Study
from tuiexplore.views.claims import with_claim
from tuiexplore.views.classes import class_page, class_study
from tuiexplore.views.entropy import entropy_page
from tuiexplore.views.fourier import fourier_page, fourier_study
from tuiexplore.views.grid import Grid
from tuiexplore.views.outcomes import outcome_page
from tuiexplore.views.pac import pac_page, pac_study
from tuiexplore.views.page import Page
from tuiexplore.views.sample import sample_page, sample_study
from tuiexplore.views.stability import stability_page


class View(NamedTuple):
    key: str
    title: str
    page: Callable[[Grid, Display], Page]
    study: Callable[[Point, Display], Study] | None = None
    """What it needs beyond the rows. The page finds the answer in `grid.findings`."""
    sweeps: bool = True
    """Whether it draws the rows along the x axis. If not, it shows its study alone."""


VIEWS = {
    "risk": View("1", "Risk", outcome_page),
    "gap": View("2", "Gap", outcome_page),
    "entropy": View("3", "Entropy", entropy_page),
    "pac": View("4", "PAC", pac_page, pac_study),
    "stability": View("5", "Stability", stability_page),
    "fourier": View("6", "Fourier", fourier_page, fourier_study, sweeps=False),
    "class": View("7", "Class", class_page, class_study, sweeps=False),
    "sample": View("8", "Sample", sample_page, sample_study, sweeps=False),
}


def study(point: Point, display: Display) -> Study | None:
    ask = VIEWS[display.view].study
    return ask(point, display) if ask else None


def page(grid: Grid, display: Display) -> Page:
    view = VIEWS[display.view]
    if isinstance(grid.findings, NotApplicable):
        if not view.sweeps:
            return Page(None, grid.findings.reason, ())
        grid.findings = None
    if grid.findings is None and not view.sweeps:
        return Page(None, "Computing…", ())
    shown = view.page(grid, display)
    return with_claim(shown, grid, display) if view.sweeps else shown


def finder(experiment: Experiment, display: Display) -> Callable[[Where], Any]:
    """Does the view's study at a point, in this process."""
    points = {point.where: point for point in experiment.points}
    return lambda where: wanted.findings() if (wanted := study(points[where], display)) else None

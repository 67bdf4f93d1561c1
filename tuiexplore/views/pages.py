"""The page that a display asks for, and the study that it needs."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any

from tuiexplore.core.analyses.claims.judging.tails import spread_of
from tuiexplore.core.bounds.registry import with_sources
from tuiexplore.core.measure.experiment import Experiment
from tuiexplore.core.measure.point import Point
from tuiexplore.core.measure.studies import Study
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.numbers import ABSENT, NotApplicable
from tuiexplore.core.results.rows import Report, Row
from tuiexplore.core.specs.spec import Spec
from tuiexplore.views.display import Display
from tuiexplore.views.needs import Needs
from tuiexplore.views.page import Page
from tuiexplore.views.parts.charts.grid import Grid
from tuiexplore.views.parts.overlays.claims import with_claims
from tuiexplore.views.parts.overlays.styling import styled
from tuiexplore.views.view import VIEWS


def study(point: Point, display: Display) -> Study | None:
    """The extra computation that the display's view needs at this point, or None."""
    ask = VIEWS[display.view].study
    return ask(point, display) if ask else None


def page(grid: Grid, display: Display) -> Page:
    """Build the page of the display's view, with the user's claims, labels and scale applied."""
    view = VIEWS[display.view]
    if isinstance(grid.findings, NotApplicable):
        if not view.sweeps:
            return Page(None, grid.findings.note, ())
        grid.findings = None
    if grid.findings is None and not view.sweeps:
        return Page(None, "Computing…", ())
    if (
        display.show is None
        and view.name in ("risk", "gap")
        and any(map(spread_of, display.claims))
    ):
        display = replace(display, show=())  # The usual bounds are on means, and would mislead.
    shown = view.page(grid, display)
    return styled(with_claims(shown, grid, display) if view.sweeps else shown, display)


def finder(experiment: Experiment, display: Display) -> Callable[[Where], Any]:
    """Return a function that runs the view's study at a given point, in this process."""
    points = {point.where: point for point in experiment.points}
    return lambda where: wanted.findings() if (wanted := study(points[where], display)) else None


def wanted_rows(
    experiment: Experiment,
    display: Display,
    tabled: Collection[Where],
    listed: Collection[str] = (),
) -> dict[Where, frozenset[str]]:
    """For each point, the ids of the rows that the display needs there.

    `tabled` are the points whose tables are shown, and `listed` are further rows for those tables.
    """
    view, by_learner = VIEWS[display.view], dict[Spec, list[Point]]()
    for point in experiment.points:
        by_learner.setdefault(point.learner.spec, []).append(point)
    wanted: dict[Where, frozenset[str]] = {}
    for points in by_learner.values():
        needs = view.needs(experiment, points, display) if view.needs else Needs(view.drawable)
        along = frozenset(with_sources([*needs.along, *(display.show or ()), *display.reads]))
        at_cursor = along | with_sources([*needs.at_cursor, *listed])
        wanted |= {p.where: at_cursor if p.where in tabled else along for p in points}
    return wanted


def tabled_points(experiment: Experiment, display: Display, cursor: Where) -> list[Where]:
    """The point of each curve at which a printout gives its tables."""
    places = Report({}, [Row(where, "", ABSENT) for where in experiment.places])
    return Grid(places, display.against, cursor).on_each_curve()

"""The Gap view: the expected gap under its bounds."""

from dataclasses import replace

from tuiexplore.views.display import Display
from tuiexplore.views.needs import outcome_needs
from tuiexplore.views.page import Page
from tuiexplore.views.parts.charts.grid import Grid
from tuiexplore.views.parts.pages.outcome import outcome_page
from tuiexplore.views.parts.words import obstacles
from tuiexplore.views.view import View, add_view


def gap_page(grid: Grid, display: Display) -> Page:
    """Build the Gap view's page: the expected gap under its bounds."""
    page = outcome_page(grid, display, "gap", listed=("gap_quantile", "uniform_gap", "unseen_risk"))
    assert page.chart
    title = "gap: true error minus training error"
    return replace(page, chart=replace(page.chart, title=title))


add_view(
    View(
        "gap",
        "2",
        "Gap",
        gap_page,
        ("gap", "abs_gap", "gap_quantile", "uniform_gap", "gap_median"),
        about="How much worse the learner does on new examples than on its training examples.",
        needs=lambda *given: outcome_needs(*given, "gap"),
        emptiness=obstacles.no_gap,
        examples=obstacles.EXAMPLES,
        suits=obstacles.learns_something,
    )
)

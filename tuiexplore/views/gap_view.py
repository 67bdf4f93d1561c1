"""The Gap view: the expected gap under its bounds."""

from tuiexplore.views.display import Display
from tuiexplore.views.page import Page
from tuiexplore.views.parts.grid import Grid
from tuiexplore.views.parts.outcome_page import outcome_page
from tuiexplore.views.view import View, add_view


def gap_page(grid: Grid, display: Display) -> Page:
    return outcome_page(grid, display, "gap", listed=("gap_quantile", "uniform_gap", "unseen_risk"))


add_view(View("gap", "2", "Gap", gap_page, ("gap", "abs_gap", "gap_quantile", "uniform_gap")))

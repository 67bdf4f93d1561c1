"""The views, by name."""

from collections.abc import Callable
from typing import NamedTuple

from tuiexplore.core.display import Display
from tuiexplore.views.entropy import entropy_page
from tuiexplore.views.grid import Grid
from tuiexplore.views.outcomes import outcome_page
from tuiexplore.views.page import Page
from tuiexplore.views.stability import stability_page


class View(NamedTuple):
    key: str
    title: str
    help: str
    page: Callable[[Grid, Display], Page]


VIEWS = {
    "risk": View("1", "Risk", "The risk under its bounds", outcome_page),
    "gap": View("2", "Gap", "The generalisation gap under its bounds", outcome_page),
    "entropy": View("3", "Entropy", "Information quantities under their caps", entropy_page),
    "stability": View("5", "Stability", "How often the output repeats", stability_page),
}


def page(grid: Grid, display: Display) -> Page:
    return VIEWS[display.view].page(grid, display)

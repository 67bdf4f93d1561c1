"""The Risk view: the risk and the training error, under bounds on the risk."""

from dataclasses import replace

from tuiexplore.views.display import Display
from tuiexplore.views.needs import outcome_needs
from tuiexplore.views.page import Page
from tuiexplore.views.parts.charts.default_bounds import built_in, says_nothing, unasked
from tuiexplore.views.parts.charts.grid import Grid
from tuiexplore.views.parts.pages.outcome import outcome_page
from tuiexplore.views.parts.tables.trade_off import trade_sentence
from tuiexplore.views.parts.words import obstacles
from tuiexplore.views.parts.words.labels import TRAIN_PLUS
from tuiexplore.views.view import View, add_view

_LISTED = ("risk_quantile", "failure", "compression_size", "scheme_size", "mistakes")


def risk_page(grid: Grid, display: Display) -> Page:
    summed = [TRAIN_PLUS + id for id in unasked(grid, grid.curve, "gap")]
    telling = [id for id in summed if not says_nothing(grid, grid.curve, id, "risk")]
    summed = telling[:1] if telling or built_in(grid, grid.curve, "risk") else summed[:1]
    beside = ["train", "unseen_risk"] if grid.number("table_rows").value else ["train"]
    page = outcome_page(grid, display, "risk", _LISTED, beside, summed)
    if trade := trade_sentence(grid, display.unit):
        return replace(page, sentence=trade, remarks=(page.sentence, *page.remarks))
    return page


add_view(
    View(
        "risk",
        "1",
        "Risk",
        risk_page,
        ("risk", "train", "unseen_risk"),
        about="How often the learner errs on new examples, and on its training examples.",
        needs=lambda *given: outcome_needs(*given, "risk", "gap"),
        emptiness=obstacles.no_risk,
        examples=obstacles.EXAMPLES,
    )
)

"""The Risk view, which the explorer opens on: the error, its bound, and what ε and δ ask of it."""

from collections.abc import Sequence
from dataclasses import replace

from tuiexplore.core.analyses.proof_steps import steps_of
from tuiexplore.core.analyses.sample_complexity import MEASURED
from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.measure.experiment import Experiment
from tuiexplore.core.measure.point import Point
from tuiexplore.views.display import Display
from tuiexplore.views.needs import Needs, ids_under, outcome_needs
from tuiexplore.views.page import GOAL, Page
from tuiexplore.views.parts.charts.default_bounds import (
    built_in,
    default_bounds,
    is_bracketed,
    says_nothing,
)
from tuiexplore.views.parts.charts.grid import Grid
from tuiexplore.views.parts.overlays.goal import with_band, with_goal
from tuiexplore.views.parts.pages.outcome import outcome_page
from tuiexplore.views.parts.pages.panes import coefficient_pane, information_pane, proof_pane
from tuiexplore.views.parts.tables.trade_off import trade_sentence
from tuiexplore.views.parts.words import obstacles, story
from tuiexplore.views.parts.words.labels import TRAIN_PLUS
from tuiexplore.views.parts.words.sentences import of_curve, repeated_rows
from tuiexplore.views.view import View, add_view

_LISTED = (
    "train",
    "risk_quantile",
    "failure",
    "compression_size",
    "scheme_size",
    "mistakes",
    "chow_error",
)


def tells_the_story(display: Display) -> bool:
    """Whether the Risk view shows the goal, the panes and the plain sentences.

    It does unless the user has chosen curves and left the goal out.
    """
    return display.show is None or GOAL in display.show


def _needs(experiment: Experiment, points: Sequence[Point], display: Display) -> Needs:
    along, at_cursor = outcome_needs(experiment, points, display, "risk", "gap")
    if not tells_the_story(display):
        return Needs(along, at_cursor)
    of_panes = ["mi", "ismi", "pair_cmi", "coefficient", *ids_under(["coefficient_entropy"])]
    return Needs([*along, "risk_quantile", *MEASURED], [*at_cursor, *of_panes])


def risk_page(grid: Grid, display: Display) -> Page:
    """Build the Risk view's page: the mean risk under its clearest bound."""
    summed = [TRAIN_PLUS + id for id in default_bounds(grid, grid.curve, "gap")]
    direct = built_in(grid, grid.curve, "risk")[:1]

    def drawbacks(id: str) -> tuple[bool, bool]:
        return says_nothing(grid, grid.curve, id, "risk"), is_bracketed(grid, grid.curve, id)

    # The training error plus a bound on the gap stands in where no bound on the risk is as clear.
    summed.sort(key=drawbacks)
    stand_in = [id for id in sorted([*direct, *summed], key=drawbacks)[:1] if id in summed]
    is_needless = tells_the_story(display) and direct and not stand_in
    # An unbounded loss's training error can be so small that it would flatten the risk's curve.
    beside = [] if is_needless or grid.number("loss_width").method == "infinite" else ["train"]
    beside += ["unseen_risk"] if grid.number("table_rows").value else []
    page = outcome_page(grid, display, "risk", [*_LISTED, *summed[:1]], beside, stand_in, most=1)
    if tells_the_story(display):
        page = _with_story(page, grid, display)
    if trade := trade_sentence(grid, display.unit):
        return replace(page, sentence=trade, remarks=(page.sentence, *page.remarks))
    return page


def _with_story(page: Page, grid: Grid, display: Display) -> Page:
    assert page.chart
    ids = (series.id for series in page.chart.series if series.chosen)
    drawn = next((id for id in ids if id in BOUNDS or id.startswith(TRAIN_PLUS)), None)
    bound = drawn and drawn.removeprefix(TRAIN_PLUS)
    steps = steps_of(grid.report, grid.where, bound) if bound else []
    panes = (
        information_pane(grid, display, bound, steps),
        *proof_pane(grid, steps),
        *coefficient_pane(grid, display.unit),
    )
    # A user's own bound may be false, and the usual sentence says whether it is.
    first = page.sentence if bound and BOUNDS.is_own(bound) else story.how_it_does(grid, drawn)
    second = repeated_rows(grid) or story.when_it_succeeds(grid)
    if compared := story.comparison(grid, "risk"):
        first, second = compared, of_curve(grid, second)
    title = "error" if story.counts_mistakes(grid) else "loss"
    chart = replace(page.chart, title=f"{title} on new points (the risk)")
    sentence = "\n".join(dict.fromkeys(filter(None, [first, second])))
    remarks = page.remarks[1:] if repeated_rows(grid) else page.remarks
    page = Page(chart, sentence, page.tables, remarks, panes=panes, proof=bound)
    return with_band(with_goal(page, grid), grid)


add_view(
    View(
        "risk",
        "1",
        "Risk",
        risk_page,
        ("risk", "train", "unseen_risk", "risk_median"),
        about="How often the learner errs on new examples, and what a theorem allows.",
        needs=_needs,
        emptiness=obstacles.no_risk,
        examples=obstacles.EXAMPLES,
    )
)

"""A notice for a change of ε or δ that moves nothing on the present chart."""

from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.results.quantities import root
from tuiexplore.tui.changes import differences
from tuiexplore.tui.state import State
from tuiexplore.views.page import GOAL, Page
from tuiexplore.views.parts.words.wording import symbol
from tuiexplore.views.view import VIEWS

_DEFINED_BY = {
    "epsilon": (GOAL, "failure", "excess_failure"),
    "delta": ("risk_quantile", "gap_quantile", "certificate"),
}
"""For each setting, the rows whose very meaning depends on it."""


def no_effect(before: State, after: State, page: Page) -> str:
    """Say where to look, if only ε or δ changed and this page ignores it; else return ""."""
    changed = differences(before, after)
    if len(changed) != 1 or (name := next(iter(changed))) not in _DEFINED_BY:
        return ""
    if len(getattr(after.experiment, name)) > 1 or _is_read(name, after, page):
        return ""
    if before.point.identity != after.point.identity:  # The learner itself reads it.
        return ""
    views = "4 (PAC)" if after.display.view == "risk" else "1 (Risk) or 4 (PAC)"
    return f"{symbol(name)} = {changed[name]} changes nothing here. To see it, press {views}."


def _is_read(name: str, state: State, page: Page) -> bool:
    """Whether the view, a curve or a claim depends on this setting."""
    ids = [series.id for series in page.chart.series] if page.chart else []
    return (
        name in VIEWS[state.display.view].reads
        or bool(state.display.claims)
        or any(root(id) in _DEFINED_BY[name] for id in ids)
        or any(name in BOUNDS[id].settings for id in ids if id in BOUNDS)
    )

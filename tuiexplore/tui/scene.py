"""What the explorer shows of a session: the view's page, with a pin, a slide or a card over it."""

from dataclasses import replace
from typing import NamedTuple

from tuiexplore.core.analyses.small_problem import is_enumerable_if_small
from tuiexplore.core.results.coordinates import PARTS
from tuiexplore.tui.changes import differences
from tuiexplore.tui.lecture import Lecture
from tuiexplore.tui.session import Session
from tuiexplore.tui.state import State
from tuiexplore.views.commands.table_entropy import columns_page
from tuiexplore.views.page import Page
from tuiexplore.views.pages import page
from tuiexplore.views.parts.charts.grid import Grid
from tuiexplore.views.parts.overlays.pins import with_pin
from tuiexplore.views.parts.overlays.slides import unanswered
from tuiexplore.views.parts.pages.folding import drawn_rows_only
from tuiexplore.views.parts.words.wording import symbol
from tuiexplore.views.view import VIEWS

BLANK = Page(None, "", ())


class Scene(NamedTuple):
    """All that the main screen shows: the view's page, the part of it in sight, and any card."""

    grid: Grid | None = None
    whole: Page = BLANK
    shown: Page = BLANK
    """The part of the whole page that is in sight, after folding or a lecture's step."""
    obstacles: dict[str, str] = {}  # noqa: RUF012
    """For each view that would show nothing useful here, the reason."""
    card: str = ""
    """The present view's obstacle, if that is shown in place of its chart."""
    reveals: tuple[Page, ...] = ()
    """The slides that share this one's axes, and so its layout."""
    hidden: int = 0
    """How many rows are folded away."""


def scene_of(session: Session, lecture: Lecture | None, all_rows: bool) -> Scene:
    """Build the scene for a session. `lecture` is the one that is being presented, if any."""
    state, grid = session.state, session.grid()
    if state.table:
        table, entropies = state.table
        asking = bool(lecture and lecture.is_asking)
        whole = columns_page(table.names, table.columns, entropies, state.display.unit, asking)
        return Scene(grid, whole, whole)
    if grid is None or state.words is not None:
        return Scene(grid)
    if lecture and lecture.is_asking and lecture.step.hide_chart:
        waiting = Page(None, "The chart comes with the answer.", ())
        return Scene(grid, waiting, waiting)
    point, display = None if state.obstacle else state.point, state.display
    if not lecture:
        can_shrink = bool(point and not state.larger and is_enumerable_if_small(point))
        display = replace(display, medium="explorer", can_shrink=can_shrink)
    obstacles = {name: why for name, view in VIEWS.items() if (why := view.obstacle(grid, point))}
    whole = _with_pin(page(grid, display), state)
    is_asked_for = display.claims or display.show or state.pin or (lecture and lecture.on_script)
    if display.view in obstacles and not (is_asked_for and VIEWS[display.view].sweeps):
        whole = Page(None, "", () if whole.leads else whole.tables)
        return Scene(grid, whole, whole, obstacles, obstacles[display.view])
    told = unanswered(whole) if lecture and lecture.is_asking else whole
    if all_rows:
        return Scene(grid, told, told, obstacles)
    if not lecture:
        shown, hidden = drawn_rows_only(whole) if VIEWS[display.view].sweeps else (whole, 0)
        return Scene(grid, whole, shown, obstacles, hidden=hidden)
    shown = lecture.slide(whole, lecture.step)
    reveals = tuple(lecture.slide(page(grid, each), step) for step, each in lecture.reveals())
    if shown.chart and reveals and not shown.chart.held:
        heights = (h for each in reveals if each.chart for h in each.chart.heights)
        shown = replace(shown, chart=replace(shown.chart, held=tuple(heights)))
    return Scene(grid, told, shown, obstacles, "", reveals)


def _with_pin(shown: Page, state: State) -> Page:
    if not (pin := state.pin) or not VIEWS[view := state.display.view].sweeps:
        return shown
    then = pin.state
    show = then.display.show if then.display.view == view else then.shown.get(view)
    display = replace(state.display, show=show, claims=(), against=then.display.against, label=())
    pinned = page(Grid(pin.report, display.against, state.cursor), display)
    changed = differences(state, then).items()
    name = ", ".join(text if key in PARTS else f"{symbol(key)} {text}" for key, text in changed)
    return with_pin(shown, pinned.chart, name or "these settings")

"""What the status line says: a notice, the progress, and a key that is of use now."""

from rich.text import Text

from tuiexplore.core.analyses.small_problem import is_enumerable_if_small
from tuiexplore.engine.forecast import Forecast
from tuiexplore.engine.stream import Progress
from tuiexplore.tui.scene import Scene
from tuiexplore.tui.session import Session
from tuiexplore.tui.widgets.bar_contents import KEY, STALLED
from tuiexplore.views.display import OPENING_VIEW
from tuiexplore.views.parts.words.long_runs import shortcut
from tuiexplore.views.parts.words.sentences import warnings_of
from tuiexplore.views.parts.words.wording import capital, printable
from tuiexplore.views.view import VIEWS

_BAR_CELLS, _SHORT_BAR_CELLS = 14, 6


def status(session: Session, scene: Scene, notice: Text) -> Text:
    """Build the status line: a notice, a fault or a warning, or else progress and a useful key.

    A notice takes the whole line, except for a short progress bar while there is work left.
    """
    progress, grid = session.progress, scene.grid
    if notice:
        if progress and not (progress.finished or session.stopped):
            return Text.assemble(_bar(progress, _SHORT_BAR_CELLS), notice)
        return notice
    if session.fault:
        return Text(printable(session.fault), "bold red")
    if saved := session.state.saved:
        text = Text("a saved, partial result" if saved.partial else "a saved result", "dim")
        return text.append("   s", KEY).append(" run it again, for views of single trials")
    if progress is None:
        return Text("starting", "dim")
    if session.stalled and not session.stopped:
        return Text.assemble(str(progress), (f"  {STALLED}", KEY))
    if grid and progress.finished and (warnings := warnings_of(grid.report)):
        return Text(printable(warnings[0]), "bold red")
    if (search := session.search) and progress.finished and not session.stopped:
        said, hint = (search.verdict, " read why") if search.report else (search.doing, " give up")
        return Text.assemble(capital(said), ("   C", KEY), hint)
    key, use = _useful_key(session, scene, progress)
    return Text.assemble(_progress(progress, session.stopped), (f"   {key}", KEY), f" {use}")


def _bar(progress: Progress, cells: int) -> Text:
    return Text(("█" * int(cells * progress.share)).ljust(cells, "░") + " ", "rgb(79,216,255)")


def _progress(progress: Progress, is_stopped: bool) -> Text:
    if progress.finished:
        done = f"{progress.wanted:,} runs at each point" if progress.wanted else "no trials"
        return Text.assemble((done, "dim"), ("   Enter", KEY), " explain the row")
    if is_stopped:
        counts = str(progress._replace(forecast=Forecast()))
        return Text.assemble(_bar(progress, _BAR_CELLS), counts, ("  stopped; s resumes", "dim"))
    return Text.assemble(_bar(progress, _BAR_CELLS), str(progress))


def _useful_key(session: Session, scene: Scene, progress: Progress) -> tuple[str, str]:
    """One key to offer, and what it does."""
    state, forecast = session.state, progress.forecast
    if forecast.is_long and forecast.is_steady and not (progress.finished or session.stopped):
        return "f", shortcut(forecast)
    if any(claim.relations for claim in state.display.claims):
        return "C", "try to refute it"
    if offer := VIEWS[state.display.view].hint:
        return offer
    if not progress.finished:
        return "", ""
    if state.larger:
        return "i", "back to the larger problem"
    lacks_mi = scene.grid and scene.grid.number("mi").reason in ("too_large", "bracket")
    if lacks_mi and state.display.view != OPENING_VIEW and is_enumerable_if_small(state.point):
        return "i", "small version, all exact"
    return "p", "guided lectures"

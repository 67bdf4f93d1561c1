"""A preset's steps, and the place among them."""

from dataclasses import replace

from tuiexplore.core.specs.errors import InputError
from tuiexplore.engine.background import Request
from tuiexplore.files.presets import Preset, Step
from tuiexplore.tui import changes
from tuiexplore.tui.session import Session
from tuiexplore.views.page import Line, Page


class Lecture:
    def __init__(self, preset: Preset, session: Session, index: int = 0) -> None:
        self.name, self.title, self.steps = (
            preset.name,
            preset.title,
            preset.steps or (preset.base,),
        )
        self._session, self.index = session, index
        self._script: object = None
        self.ahead: Request | None = None
        """What the next step will ask the engine for."""

    @property
    def step(self) -> Step:
        return self.steps[self.index]

    @property
    def on_script(self) -> bool:
        return self._script == self._state()

    def go(self, by: int) -> str | None:
        """Whatever was changed since, the step is shown as it is written."""
        wanted, strayed = self.index + by, not self.on_script
        self.index = min(max(wanted, 0), len(self.steps) - 1)
        self._session.apply(changes.open_step(self._session.state, self.step))
        self._session.stopped = False
        self._script, self.ahead = self._state(), self._next_request()
        if wanted >= len(self.steps) and not strayed:
            return "That was the last step. P leaves for the explorer, and q quits."
        return None

    def slide(self, page: Page) -> Page:
        """The page with only the legend and the rows that the step names. A proof is whole."""

        def kept(line: Line) -> bool:
            folded_infinity = line.pinned and len(line.cells) == 1 and bool(self.step.rows)
            return bool(line.key) or page.leads or line.id in self.step.rows or folded_infinity

        tables = (replace(t, lines=tuple(filter(kept, t.lines))) for t in page.tables)
        page = replace(page, tables=tuple(table for table in tables if table.lines))
        return replace(page, sentence="", insets=()) if self.step.plain else page

    def _state(self) -> object:
        state = self._session.state
        return state.experiment, state.display, state.table

    def _next_request(self) -> Request | None:
        for step in self.steps[self.index + 1 : self.index + 2]:
            try:
                later = changes.open_step(self._session.state, step)
            except InputError:  # A file has gone. The step itself will say so.
                break
            return Request(later.state.experiment, False, later.state.study)
        return None

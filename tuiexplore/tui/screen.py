"""The main screen: turns keys and messages into changes of the session."""

import asyncio
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

from rich.text import Text
from textual import work
from textual.binding import Binding, BindingType
from textual.events import DescendantBlur, DescendantFocus
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget

from tuiexplore.core.analyses.claims.described import DESCRIBED
from tuiexplore.core.specs.errors import InputError
from tuiexplore.core.specs.settings import SETTINGS
from tuiexplore.engine.background import (
    Background,
    EngineEvent,
    Findings,
    Request,
    Searching,
    Stall,
    Update,
)
from tuiexplore.files.last_experiment import keep_last
from tuiexplore.files.plugin_files import PluginFile
from tuiexplore.files.presets import Preset
from tuiexplore.tui import changes, reloading
from tuiexplore.tui.actions import KEY_BINDINGS
from tuiexplore.tui.changes import Change
from tuiexplore.tui.claim_search import ClaimSearch
from tuiexplore.tui.dialogs import choosing, exporting
from tuiexplore.tui.dialogs.help_pages import explanation, help_page
from tuiexplore.tui.dialogs.reader import Reader
from tuiexplore.tui.lecture import Lecture
from tuiexplore.tui.session import Session
from tuiexplore.tui.widgets.board import ZOOMS, Board
from tuiexplore.tui.widgets.chart import ChartView
from tuiexplore.tui.widgets.form import Form
from tuiexplore.views.parts.wording import printable
from tuiexplore.views.view import VIEWS

# The bounds of a new experiment nearly always arrive within this, which saves a blank frame.
_PATIENCE_SECONDS = 0.15
_NOTICE_SECONDS = 8


@dataclass
class Delivered(Message):
    event: EngineEvent


class MainScreen(Screen[None]):
    class ModeChanged(Message):
        """Between the explorer and the presenter, which has a look of its own."""

    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [*KEY_BINDINGS, Binding("tab", "tab", show=False)]

    def __init__(self, session: Session, engine: Background, lecture: Lecture | None) -> None:
        super().__init__()
        self.session, self._engine = session, engine
        self.board = Board(session, Form(self._typed))
        self.lecture = lecture
        self._requested: object = None
        self._saved: object = None

    def compose(self) -> Iterator[Widget]:
        yield self.board

    def on_mount(self) -> None:
        """The frame is drawn before the engine starts to compete for the processor."""
        self.board.paint()
        self.call_after_refresh(self._follow)
        self.call_after_refresh(self.board.form.fill)

    def present(self, on: bool) -> None:
        self.board.lecture = self.lecture if on else None
        if self.board.lecture:
            self.board.lecture.go(0)

    def on_delivered(self, message: Delivered) -> None:
        event = message.event
        if isinstance(event, Update):
            if self.session.receive(event):
                self.board.paint()
        elif isinstance(event, Findings):
            self.session.findings = event
            self.board.paint()
        elif isinstance(event, Searching):
            self._searched(event)
        elif isinstance(event, Stall):
            self.session.stalled = event.stalled
            self.board.paint()
        elif self.session.is_current(event.experiment):
            self.session.fail(event.error)
            self.board.notice, self._requested = Text(), None
            self.board.paint()

    @work
    async def follow_plugins(self, plugins: list[PluginFile]) -> None:
        while True:
            await asyncio.sleep(reloading.POLL_SECONDS)
            try:
                if names := await asyncio.to_thread(reloading.reload_changed, plugins):
                    change = reloading.with_new_code(self.session.state, names)
                    self._requested = None
                    self._follow(self.session.reloaded(change))
            except InputError as error:
                self.session.fault = f"{error} Shown: the last good result."
                self._follow()

    def _searched(self, event: Searching) -> None:
        if not (search := self.session.search) or search.scope is not event.scope:
            return
        if isinstance(event.ended, InputError):
            self.session.search = None
            self._follow(f"The search stopped: {event.ended}", "bold red")
        elif notice := search.receive(event):
            self._follow(notice)
        else:
            self.board.fit()

    def _follow(self, notice: str | None = None, style: str = "bold") -> None:
        """After any change: tell the engine and the user."""
        session, board = self.session, self.board
        study, self._engine.cursor = session.state.study, session.state.point.where
        ahead = board.lecture.ahead if board.lecture else None
        scope = session.search.scope if session.search and not session.search.report else None
        experiment, described = session.state.experiment, session.state.display.reads & DESCRIBED
        wanted = experiment, session.stopped, study and study.key, described, id(scope), id(ahead)
        if wanted != self._requested:
            self._requested = wanted
            self._engine.request(
                Request(experiment, session.stopped, study, described, scope), ahead
            )
        # At each change, since a dropped connection may give no time to.
        if (
            state := (session.state.settings, session.state.display, session.state.cursor)
        ) != self._saved:
            self._saved = state
            keep_last(dict(state[0]), *state[1:])
        board.notice = said = Text(printable(notice or ""), style)

        def expire() -> None:
            if board.notice is said:
                board.notice = Text()
                board.fit()

        if notice:
            self.set_timer(_NOTICE_SECONDS, expire)
        if session.report is None:
            board.form.show({name: session.state.text(name) for name in SETTINGS})
            self.set_timer(_PATIENCE_SECONDS, lambda: None if session.report else board.paint())
        else:
            board.paint()

    def _attempt(self, change: Callable[[], str | None]) -> None:
        try:
            notice = change()
        except InputError as error:
            self._follow(str(error), "bold red")
        else:
            self._follow(notice)

    def _change(self, change: Callable[..., Change], *given: Any, **named: Any) -> None:
        self._attempt(lambda: self.session.apply(change(self.session.state, *given, **named)))

    def _typed(self, name: str, text: str) -> None:
        self._follow(self.session.apply(choosing.typed_setting(self.session.state, name, text)))

    def _ask(self, question: choosing.Question) -> None:
        def answered(answer: Any) -> None:
            if answer is not None:
                self._attempt(lambda: taken(question.change(answer)))

        def taken(result: Change | choosing.Question) -> str | None:
            if isinstance(result, choosing.Question):
                self._ask(result)
                return None
            return self.session.apply(result)

        self.app.push_screen(question.screen, answered)

    def action_view(self, name: str) -> None:
        self._change(changes.switch_view, name)

    def action_move(self, along: int, across: int = 0) -> None:
        if grid := self.session.grid():
            self._change(changes.move_cursor, grid.moved(along, across))

    def action_next_curve(self) -> None:
        self.action_move(0, across=1)

    def on_chart_view_point_clicked(self, message: ChartView.PointClicked) -> None:
        if (grid := self.session.grid()) and VIEWS[self.session.state.display.view].sweeps:
            self._change(changes.move_cursor, grid.curve.points.get(message.x, grid.where))

    def action_select(self, step: int) -> None:
        self.board.ladder.select(step)

    def action_explain(self) -> None:
        board = self.board
        if (line := board.ladder.chosen) and board.page and board.grid:
            self.app.push_screen(
                Reader("Explanation", explanation(line, board.page, board.grid.place))
            )

    def action_help(self) -> None:
        self.app.push_screen(Reader("Help", help_page()))

    async def action_form(self, field: str | None = None) -> None:
        await self.board.form.fill()
        self.board.editing = True
        self.board.fit()
        self.board.form.enter(field)

    async def action_tab(self) -> None:
        if self.focused:
            self.focus_next()
        else:
            await self.action_form()

    def on_form_left(self) -> None:
        self.set_focus(None)

    def on_descendant_focus(self, event: DescendantFocus | DescendantBlur) -> None:
        self.board.editing = self.focused is not None
        self.board.fit()

    on_descendant_blur = on_descendant_focus

    def action_pick(self, kind: str) -> None:
        self._ask(choosing.component(self.session.state, kind))

    def action_presets(self) -> None:
        def opened(preset: Preset) -> Change:
            self.session.apply(changes.open_step(self.session.state, preset.base))
            self.session.stopped = False
            self.lecture = Lecture(preset, self.session)
            self.present(bool(self.board.lecture))
            invitation = f" P presents its {len(preset.steps)} steps." if preset.steps else ""
            return Change(
                self.session.state, "" if self.board.lecture else preset.summary + invitation
            )

        self._ask(choosing.preset(self.lecture.name if self.lecture else "", opened))

    def action_present(self) -> None:
        def toggle() -> None:
            if not self.lecture:
                raise InputError("There is nothing to present yet. Press p and choose a preset.")
            self.present(not self.board.lecture)
            self.post_message(self.ModeChanged())

        self._attempt(toggle)

    def action_step(self, by: int) -> None:
        if lecture := self.board.lecture:
            self.board.zoom = ZOOMS[0]
            self.board.form.action_leave()
            self._attempt(lambda: lecture.go(by))

    def action_axis(self) -> None:
        if grid := self.session.grid():
            self._ask(choosing.axis(self.session.state, grid))

    def action_bounds(self) -> None:
        if self.board.grid and self.board.page and VIEWS[self.session.state.display.view].sweeps:
            self._ask(choosing.bounds(self.session.state, self.board.grid, self.board.page))

    def action_nudge(self, name: str, direction: int) -> None:
        self._change(changes.nudge, name, direction)

    def action_smaller(self) -> None:
        self._change(changes.toggle_smaller)

    def action_more_trials(self) -> None:
        self._change(changes.set_settings, trials=2 * self.session.state.experiment.trials or None)

    def action_stop(self) -> None:
        self._attempt(self.session.toggle_stopped)

    def action_claim(self) -> None:
        self._ask(choosing.claim(self.session.state))

    def action_search(self) -> None:
        """Starts it, gives it up, or shows what it found."""
        session = self.session

        def toggle() -> str | None:
            session.search = None if session.search else ClaimSearch.of(session.state)
            session.stopped = session.stopped and not session.search
            return None if session.search else "The search is given up."

        if session.search and session.search.report:
            self._ask(choosing.counterexample(session.state, session.search.report))
        else:
            self._attempt(toggle)

    @work
    async def action_export(self) -> None:
        try:
            self._follow(await exporting.ask_and_export(self.app, self.session))
        except InputError as error:
            self._follow(str(error), "bold red")

    def action_redraw(self) -> None:
        self._change(changes.set_display, draw=self.session.state.display.draw + 1)
        self.action_view("sample")

    def action_zoom(self) -> None:
        self.board.zoom = ZOOMS[(ZOOMS.index(self.board.zoom) + 1) % len(ZOOMS)]
        self.board.paint()

    def action_unit(self) -> None:
        unit = "nats" if self.session.state.display.unit == "bits" else "bits"
        self.session.apply(changes.set_display(self.session.state, unit=unit))
        self._follow(f"Information is shown in {unit}.")

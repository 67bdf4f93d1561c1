"""The main screen: turns keys and messages into changes of the session."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from rich.text import Text
from textual import work
from textual.binding import Binding, BindingType
from textual.events import DescendantBlur, DescendantFocus
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget

from tuiexplore.core.display import drawable
from tuiexplore.core.errors import InputError
from tuiexplore.core.settings import SETTINGS
from tuiexplore.engine.background import Background, Findings, News, Stall, Update, Wish
from tuiexplore.files.last import keep_last
from tuiexplore.files.presets import Preset
from tuiexplore.tui import choosing, exporting
from tuiexplore.tui.actions import KEY_BINDINGS
from tuiexplore.tui.board import ZOOMS, Board
from tuiexplore.tui.chart import ChartView
from tuiexplore.tui.form import Form
from tuiexplore.tui.lecture import Lecture
from tuiexplore.tui.reader import Reader
from tuiexplore.tui.session import Session
from tuiexplore.tui.texts import explanation, help_page
from tuiexplore.views.pages import VIEWS
from tuiexplore.views.text import printable

# The bounds of a new experiment nearly always arrive within this, which saves a blank frame.
_PATIENCE_SECONDS = 0.15
_NOTICE_SECONDS = 8


@dataclass
class Delivered(Message):
    news: News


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
        news = message.news
        if isinstance(news, Update):
            if self.session.receive(news):
                self.board.paint()
        elif isinstance(news, Findings):
            self.session.findings = news
            self.board.paint()
        elif isinstance(news, Stall):
            self.session.stalled = news.stalled
            self.board.paint()
        elif news.experiment == self.session.experiment:
            self.session.stopped, self._requested = True, None
            self.board.notice = Text(printable(f"Stopped: {news.error}"), "bold red")
            self.board.paint()

    def _follow(self, notice: str | None = None, style: str = "bold") -> None:
        """After any change: tell the engine and the user."""
        session, board = self.session, self.board
        study = session.study
        ahead = board.lecture.ahead if board.lecture else None
        wanted = session.experiment, session.stopped, study.key if study else "", id(ahead)
        if wanted != self._requested:
            self._requested = wanted
            self._engine.request(Wish(session.experiment, session.stopped, study), ahead)
        # At each change, since a dropped connection may give no time to.
        if (state := (session.settings, session.display, session.cursor)) != self._saved:
            self._saved = state
            keep_last(*state)
        board.notice = said = Text(printable(notice or ""), style)

        def expire() -> None:
            if board.notice is said:
                board.notice = Text()
                board.fit()

        if notice:
            self.set_timer(_NOTICE_SECONDS, expire)
        if session.report is None:
            board.form.show({name: session.text(name) for name in SETTINGS})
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

    def _typed(self, name: str, text: str) -> None:
        self._follow(choosing.typed_setting(self.session, name, text))

    def _ask(self, question: choosing.Question) -> None:
        def answered(answer: Any) -> None:
            if answer is not None:
                self._attempt(lambda: question.apply(answer))

        self.app.push_screen(question.screen, answered)

    def action_view(self, name: str) -> None:
        self.session.switch_view(name)
        self._follow()

    def action_move(self, along: int, across: int = 0) -> None:
        if grid := self.session.grid():
            self.session.cursor = grid.moved(along, across)
            self._follow()

    def action_next_curve(self) -> None:
        self.action_move(0, across=1)

    def on_chart_view_picked(self, message: ChartView.Picked) -> None:
        if (grid := self.session.grid()) and VIEWS[self.session.display.view].sweeps:
            self.session.cursor = grid.curve.points.get(message.x, grid.where)
            self._follow()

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
        self._ask(choosing.component(self.session, kind))

    def action_presets(self) -> None:
        def opened(preset: Preset) -> str | None:
            self.session.open(preset.base)
            self.lecture = Lecture(preset, self.session)
            self.present(bool(self.board.lecture))
            invitation = f" P presents its {len(preset.steps)} steps." * bool(preset.steps)
            return None if self.board.lecture else preset.summary + invitation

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
            self._ask(choosing.axis(self.session, grid))

    def action_bounds(self) -> None:
        if self.board.grid and self.board.page and drawable(self.session.display.view):
            self._ask(choosing.bounds(self.session, self.board.grid, self.board.page))

    def action_nudge(self, name: str, direction: int) -> None:
        self._attempt(lambda: self.session.nudge(name, direction))

    def action_smaller(self) -> None:
        self._attempt(self.session.toggle_smaller)

    def action_more_trials(self) -> None:
        self._attempt(
            lambda: self.session.change(trials=2 * self.session.experiment.trials or None)
        )

    def action_stop(self) -> None:
        self._attempt(self.session.toggle_stopped)

    def action_claim(self) -> None:
        self._ask(choosing.claim(self.session))

    @work
    async def action_export(self) -> None:
        try:
            self._follow(await exporting.export(self.app, self.session))
        except InputError as error:
            self._follow(str(error), "bold red")

    def action_redraw(self) -> None:
        self.session.display = replace(self.session.display, draw=self.session.display.draw + 1)
        self.action_view("sample")

    def action_zoom(self) -> None:
        self.board.zoom = ZOOMS[(ZOOMS.index(self.board.zoom) + 1) % len(ZOOMS)]
        self.board.paint()

    def action_unit(self) -> None:
        unit = "nats" if self.session.display.unit == "bits" else "bits"
        self.session.display = replace(self.session.display, unit=unit)
        self._follow(f"Information is shown in {unit}.")

"""The main screen: turns keys and messages into changes of the session."""

import asyncio
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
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
from tuiexplore.engine.background import (
    Advance,
    Background,
    EngineEvent,
    Findings,
    Request,
    Searching,
    Stall,
    Update,
)
from tuiexplore.files.last_experiment import keep_last, keep_last_lecture
from tuiexplore.files.plugin_files import PluginFile
from tuiexplore.files.presets import Preset
from tuiexplore.tui import changes, form_rows, landing, reloading
from tuiexplore.tui.actions import KEY_BINDINGS
from tuiexplore.tui.authoring import Author
from tuiexplore.tui.changes import Change
from tuiexplore.tui.claim_search import ClaimSearch
from tuiexplore.tui.dialogs import choosing, exporting
from tuiexplore.tui.dialogs.help_pages import explanation, help_page
from tuiexplore.tui.dialogs.reader import Reader
from tuiexplore.tui.dialogs.terms import terms
from tuiexplore.tui.handouts import write_handouts
from tuiexplore.tui.idle_settings import no_effect
from tuiexplore.tui.session import Session
from tuiexplore.tui.widgets.board import Board
from tuiexplore.tui.widgets.chart import ChartView
from tuiexplore.tui.widgets.form import Form
from tuiexplore.views.manual.reference import row_entry
from tuiexplore.views.parts.words.wording import printable
from tuiexplore.views.view import VIEWS

# The bounds of a new experiment nearly always arrive within this, which saves a blank frame.
_REPAINT_DELAY_SECONDS = 0.15
_NOTICE_SECONDS = 8


@dataclass
class Delivered(Message):
    """A message that carries an event from the engine's thread to the main screen."""

    event: EngineEvent


class MainScreen(Screen[None]):
    """The explorer's one screen, whose actions change the session and then repaint it."""

    class ModeChanged(Message):
        """Presenting has started or stopped. Each mode has a look of its own."""

    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [*KEY_BINDINGS, Binding("tab", "tab", show=False)]

    def __init__(self, session: Session, engine: Background, author: Author) -> None:
        super().__init__()
        self.session, self._engine, self.author = session, engine, author
        self.board = Board(session, Form(self._typed), author)
        author.start_handouts = self._write_handouts
        self._was_presenting = author.presenting
        self._requested: object = None
        self._saved: object = None

    def compose(self) -> Iterator[Widget]:
        yield self.board

    def on_mount(self) -> None:
        """Draw the first frame before the engine starts to compete for the processor."""
        self.board.paint()
        self.call_after_refresh(self._follow)
        self.call_after_refresh(self.board.form.fill)

    def on_delivered(self, message: Delivered) -> None:
        """Record an event from the engine in the session, and update the screen."""
        event = message.event
        if isinstance(event, Update):
            warned = self.session.many_fits
            if self.session.receive(event):
                self._updated(warned)
        elif isinstance(event, Advance):
            if self.session.receive(event):
                self.board.fit()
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

    def _updated(self, warned: str) -> None:
        session = self.session
        if session.exports and session.has_every_row:
            self._finish_exports()
        if session.many_fits not in ("", warned) and not session.has_wanted_rows:
            self._follow(f"{session.many_fits} The setting fits limits that, and s stops.")
        else:
            self.board.paint()

    @work
    async def _finish_exports(self) -> None:
        try:
            self._follow(await exporting.finish(self.session))
        except InputError as error:
            self._follow(str(error), "bold red")

    @work
    async def follow_files(self, plugins: list[PluginFile]) -> None:
        """Poll the plugins and the lecture's file, and reload any that is edited."""
        while True:
            await asyncio.sleep(reloading.POLL_SECONDS)
            try:
                await self._follow_plugins(plugins)
                await self._follow_lecture()
            except InputError as error:
                self.session.fault = f"{error} Shown: the last good result."
                self._follow()

    async def _follow_plugins(self, plugins: list[PluginFile]) -> None:
        if plugins and (names := await asyncio.to_thread(reloading.reload_changed, plugins)):
            await asyncio.to_thread(reloading.check_new_code, self.session.state)
            change = reloading.with_new_code(self.session.state, names)
            self._requested = None
            self._follow(self.session.reloaded(change))

    async def _follow_lecture(self) -> None:
        if (lecture := self.author.lecture) and (
            preset := await asyncio.to_thread(lecture.edited_elsewhere)
        ):
            was_on_script, self.session.fault = lecture.on_script, ""
            lecture.take(preset)
            if self.author.presenting and was_on_script and lecture is self.author.lecture:
                lecture.go(0)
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

    def _tell_the_engine(self) -> None:
        session, state, lecture = self.session, self.session.state, self.board.lecture
        if session.exports:
            session.wanted = None
        elif lecture:
            beside = [display for _, display in lecture.reveals()] if lecture.on_script else []
            session.wanted = state.wanted_rows(lecture.step.rows, beside)
        else:
            session.wanted = state.wanted_rows()
        study, self._engine.cursor = state.study, state.point.where
        scope = session.search.scope if session.search and not session.search.report else None
        described, ahead = state.display.reads & DESCRIBED, lecture.ahead if lecture else None
        request = Request(
            state.experiment, session.stopped, study, described, scope, session.wanted
        )
        # Compare a study by its key, and a scope and the next step's request by identity.
        summary = (
            request._replace(study=None, scope=None),
            study and study.key,
            id(scope),
            id(ahead),
        )
        if summary != self._requested:
            self._requested = summary
            self._engine.request(request, ahead)

    def _follow(self, notice: str | None = None, style: str = "bold") -> None:
        """Follow up any change: tell the engine, save the state, show the notice and repaint."""
        session, board = self.session, self.board
        self._tell_the_engine()
        # Save at each change, since a dropped connection may leave no time to save on exit.
        state, author = session.state, self.author
        place = author.lecture.place(author.presenting) if author.lecture else None
        if (last := (state.settings, state.display, state.cursor, place)) != self._saved:
            self._saved = last
            keep_last(dict(state.settings), state.display, state.cursor)
            keep_last_lecture(place)
        if author.presenting != self._was_presenting:
            self._was_presenting = author.presenting
            self.post_message(self.ModeChanged())
        board.notice = said = Text(printable(notice or ""), style)

        def expire() -> None:
            if board.notice is said:
                board.notice = Text()
                board.fit()

        if notice:
            self.set_timer(_NOTICE_SECONDS, expire)
        if session.report is None:
            board.show_form()
            self.set_timer(
                _REPAINT_DELAY_SECONDS, lambda: None if session.report else board.paint()
            )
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
        self._attempt(lambda: self._apply(change(self.session.state, *given, **named)))

    def _apply(self, change: Change) -> str:
        """Make the change, and return what to tell the user."""
        before = self.session.state
        return self.session.apply(change) or no_effect(before, change.state, self.board.page)

    def _typed(self, field: form_rows.Field, text: str) -> None:
        self._follow(self._apply(form_rows.typed(self.session.state, field, text)))

    def _ask(self, question: choosing.Question) -> None:
        def answered(answer: Any) -> None:
            if answer is not None:
                self._take(lambda: question.change(answer))

        self.app.push_screen(question.screen, answered)

    def _take(self, make: Callable[[], Change | choosing.Question]) -> None:
        def taken() -> str | None:
            if isinstance(result := make(), choosing.Question):
                self._ask(result)
                return None
            return self.session.apply(result)

        self._attempt(taken)

    def action_undo(self) -> None:
        self._attempt(self.session.undo)

    def action_redo(self) -> None:
        self._attempt(self.session.redo)

    def action_pin(self) -> None:
        self._change(changes.pin, self.session.report)

    def action_drop_pin(self) -> None:
        self._change(changes.drop_pin)

    def action_scale(self) -> None:
        self._change(changes.toggle_scale, self.board.page.chart)

    def action_example(self) -> None:
        if self.session.state.display.view in self.board.scene.obstacles:
            self._change(landing.nearest_example)
        else:
            self._follow("This view applies here. In one whose tab is dim, j loads an example.")

    def action_terms(self) -> None:
        caption = self.board.lecture.step.caption if self.board.lecture else ""
        self._ask(terms(self.session.state, self.board.scene, caption))

    def action_view(self, name: str) -> None:
        if name == "proof" and not self.board.lecture:
            self._change(changes.show_proof, self.board.page.proof)
        else:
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
        if (line := board.ladder.chosen) and board.grid:
            self.app.push_screen(
                Reader("Explanation", explanation(line, board.page, board.grid.place))
            )

    def action_help(self) -> None:
        self.app.push_screen(Reader("Help", help_page(self.app.size.width)))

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

    def on_form_list_wanted(self, message: Form.ListWanted) -> None:
        self._ask(choosing.for_row(self.session.state, message.row))

    def on_form_left(self) -> None:
        self.set_focus(None)

    def on_descendant_focus(self, event: DescendantFocus | DescendantBlur) -> None:
        self.board.editing = self.focused is not None
        self.board.fit()

    on_descendant_blur = on_descendant_focus

    def action_pick(self, kind: str) -> None:
        self._ask(choosing.component(self.session.state, kind))

    def action_presets(self) -> None:
        """Ask for a lecture or preset, and open it."""

        def opened(preset: Preset) -> Change:
            self.session.apply(changes.open_step(self.session.state, preset.base))
            self.session.stopped = False
            lecture = self.author.open(preset)
            if self.author.presenting:
                lecture.go(0)
                return Change(self.session.state)
            invitation = f" P presents its {len(preset.steps)} steps." if preset.steps else ""
            return Change(self.session.state, preset.summary + invitation)

        lecture = self.author.lecture
        self._ask(choosing.preset(lecture.preset.name if lecture else "", opened))

    def action_present(self) -> None:
        def toggle() -> None:
            if not (lecture := self.author.lecture):
                raise InputError("There is nothing to present yet. Press p for the lectures.")
            if not self.author.presenting:
                lecture.go(0)
            self.author.presenting = not self.author.presenting

        self._attempt(toggle)

    def action_add_step(self, elsewhere: bool = False) -> None:
        self.author.picked_row = self._picked_row()
        self._take(lambda: self.author.add_screen(elsewhere))

    def _picked_row(self) -> str:
        """The id of the row that the user has selected, which a new step will highlight."""
        line = self.board.ladder.picked
        return line.id if line and row_entry(line.id) else ""

    def action_outline(self) -> None:
        self.author.picked_row = self._picked_row()
        self._take(self.author.outline)

    @work(exclusive=True, group="handouts")
    async def _write_handouts(self, preset: Preset, path: Path) -> None:
        try:
            self._follow(await write_handouts(preset, path, self.session.state.experiment.plugins))
        except InputError as error:
            self._follow(str(error), "bold red")

    def action_step(self, by: int) -> None:
        if lecture := self.board.lecture:
            self.board.zoom = "both"
            self.board.form.action_leave()
            self._attempt(lambda: lecture.turn(by))

    def action_axis(self) -> None:
        if grid := self.session.grid():
            self._ask(choosing.axis(self.session.state, grid))

    def action_bounds(self) -> None:
        if self.board.grid and VIEWS[self.session.state.display.view].sweeps:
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
        """Start a search for a counterexample, give it up, or show what it found."""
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
        """Switch to the Sample view, and show the next sample."""
        state = changes.switch_view(self.session.state, "sample").state
        self._follow(self.session.apply(changes.set_display(state, draw=state.display.draw + 1)))

    def action_zoom(self) -> None:
        self.board.next_zoom()

    def action_unit(self) -> None:
        unit = "nats" if self.session.state.display.unit == "bits" else "bits"
        self.session.apply(changes.set_display(self.session.state, unit=unit))
        self._follow(f"Information is shown in {unit}.")

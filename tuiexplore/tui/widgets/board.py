"""The explorer's widgets, laid out for the terminal's size and painted from a session."""

from collections.abc import Iterator

from rich.text import Text
from textual.containers import Horizontal, Vertical
from textual.widget import Widget
from textual.widgets import Static

from tuiexplore.core.specs.settings import SETTINGS
from tuiexplore.render.terminal.glyphs import ascii_text
from tuiexplore.tui.lecture import Lecture
from tuiexplore.tui.session import Session
from tuiexplore.tui.widgets import bar_contents
from tuiexplore.tui.widgets.bar import Bar, Item
from tuiexplore.tui.widgets.chart import ChartView
from tuiexplore.tui.widgets.form import Form
from tuiexplore.tui.widgets.table_list import TableList
from tuiexplore.views.page import Page
from tuiexplore.views.pages import page
from tuiexplore.views.parts.grid import Grid
from tuiexplore.views.parts.sentences import data_remarks
from tuiexplore.views.parts.wording import printable
from tuiexplore.views.reference import component_entry
from tuiexplore.views.table_entropy_page import columns_page

_WIDE = 120
_LEAST_TABLE, _LEAST_CHART = 6, 10
_AROUND_LEADING_TABLE = 9
ZOOMS = ("both", "chart", "table")


class Board(Vertical):
    DEFAULT_CSS = """
    Board { layers: base over; }
    Board #middle, Board ChartView { height: 1fr; }
    Board #side { display: none; width: 38; margin-right: 1; background: $background; }
    Board #about { padding: 1 1 0 1; color: $text-muted; }
    Board #sentence { max-height: 2; }
    Board #status { max-height: 4; }
    Board #middle { layers: base over; }
    Board #main { layer: base; }
    Board.wide #side { display: block; layer: base; }
    Board.wide #summary, Board.editing #about { display: none; }
    Board.editing #side { display: block; layer: over; width: 52; height: auto; max-height: 100%; }
    Board.chart TableList, Board.table ChartView { display: none; }
    Board.leads ChartView { dock: bottom; }
    Board.leads #sentence { max-height: 3; margin: 1 0; }
    Board.leads.cramped ChartView { display: none; }
    Board #heading, Board #caption, Board.presenting #tabs { display: none; }
    Board.presenting #heading, Board.presenting #caption { display: block; }
    Board #caption { max-height: 5; text-style: bold; }
    Board.presenting.quiet #status, Board.presenting.table #summary { display: none; }
    """

    def __init__(self, session: Session, form: Form) -> None:
        super().__init__()
        self.session, self.form = session, form
        self.chart, self.ladder = ChartView(), TableList()
        self.grid: Grid | None = None
        self.page: Page | None = None
        self.zoom, self.editing = ZOOMS[0], False
        self.notice, self.glyphs = Text(), "braille"
        self.lecture: Lecture | None = None
        """Set while it is being presented."""
        self._bars = {name: Bar(name) for name in ("heading", "summary", "tabs", "keys")}
        self._texts = {name: Static(id=name) for name in ("about", "caption", "sentence", "status")}

    def compose(self) -> Iterator[Widget]:
        self.fit()  # Now, while there is nothing to restyle.
        yield from (self._bars["heading"], self._texts["caption"], self._bars["summary"])
        yield Horizontal(
            Vertical(self.form, self._texts["about"], id="side"),
            Vertical(
                self._bars["tabs"], self.chart, self._texts["sentence"], self.ladder, id="main"
            ),
            id="middle",
        )
        yield self._texts["status"]
        yield self._bars["keys"]

    def on_resize(self) -> None:
        self.paint()

    def paint(self) -> None:
        session = self.session
        self.grid = session.grid()
        self.page = shown = page(self.grid, session.state.display) if self.grid else None
        if session.state.table:
            table, entropies = session.state.table
            self.page = shown = columns_page(
                table.names, table.columns, entropies, session.state.display.unit
            )
        elif shown and self.lecture and self.lecture.on_script and self.zoom != "table":
            shown = self.lecture.slide(shown)
        if lecture := self.lecture:
            self._line("heading", bar_contents.step_heading(lecture, session))
            self._say(
                "caption",
                Text(printable(lecture.step.caption), "" if lecture.on_script else "dim not bold"),
            )
        self.form.show({name: session.state.text(name) for name in SETTINGS})
        self._line("summary", bar_contents.summary(session))
        self._line("tabs", bar_contents.tabs(session, self.grid))
        self.chart.show(shown, self.glyphs)
        self.ladder.show(shown.tables if shown else (), plain=bool(self.lecture))
        about = []
        if not session.state.saved:
            about.append(component_entry("learner", type(session.state.point.learner)).summary)
        if self.grid and shown:
            about += [*data_remarks(self.grid.report), *shown.remarks]
        self._say("about", Text(printable("\n\n".join(about))))
        self._say("sentence", Text(printable(shown.sentence) if shown else ""))
        self.fit()

    def fit(self) -> None:
        """All that does not depend on the result."""
        self._say("status", self.notice or bar_contents.status(self.session, self.grid))
        self._line("keys", bar_contents.keys(self.editing, bool(self.lecture)))
        width, height = self.app.size
        zoom = "table" if self.session.state.table else self.zoom
        tables = self.ladder.tables
        needed = sum(len(table.lines) + 1 for table in tables)
        leads = bool(self.page and self.page.leads) and zoom == "both"
        spare = height - needed - _AROUND_LEADING_TABLE - (4 if self.lecture else 0)
        classes = {
            "leads": leads,
            "cramped": spare < _LEAST_CHART or not (self.page and self.page.chart),
            zoom: True,
            "wide": (wide := width >= _WIDE and zoom == "both" and not self.lecture),
            "editing": self.editing and not wide,
            "presenting": bool(self.lecture),
            "quiet": not (self.notice or self.session.stopped or self.session.fault),
        }
        self.set_classes([name for name, on in classes.items() if on])
        self.chart.styles.height = spare if leads and spare > 0 else "1fr"
        share = (height - 12) // 2 if len(tables) > 1 else (height - 6) // 3
        rows = max(_LEAST_TABLE, min(needed, share))
        if self.lecture:
            rows = min(needed, max(share, _LEAST_TABLE + 1))
        self.ladder.styles.height = (
            "1fr" if zoom == "table" or leads else min(rows, max(height // 2, 2))
        )

    def _line(self, name: str, items: list[Item]) -> None:
        """Words that replace signs take more room, so they go in before the line is fitted."""
        if self.glyphs == "ascii":
            items = [item._replace(text=ascii_text(item.text)) for item in items]
        self._bars[name].show(items)

    def _say(self, name: str, text: Text) -> None:
        """Textual would send the same text again."""
        text = ascii_text(text) if self.glyphs == "ascii" else text
        if self._texts[name].content != text:
            self._texts[name].update(text)

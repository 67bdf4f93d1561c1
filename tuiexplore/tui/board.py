"""The explorer's widgets, laid out for the terminal's size and painted from a session."""

from collections.abc import Iterator

from rich.text import Text
from textual.containers import Horizontal, Vertical
from textual.widget import Widget
from textual.widgets import Static

from tuiexplore.core.settings import SETTINGS
from tuiexplore.tui import bars
from tuiexplore.tui.bar import Bar
from tuiexplore.tui.chart import ChartView
from tuiexplore.tui.form import Form
from tuiexplore.tui.ladder import Ladder
from tuiexplore.tui.session import Session
from tuiexplore.views.grid import Grid
from tuiexplore.views.page import Page
from tuiexplore.views.pages import page
from tuiexplore.views.reference import component_entry
from tuiexplore.views.sentences import data_remarks
from tuiexplore.views.text import printable

_WIDE = 120
_LEAST_TABLE = 6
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
    Board.chart Ladder, Board.table ChartView { display: none; }
    """

    def __init__(self, session: Session, form: Form) -> None:
        super().__init__()
        self.session, self.form = session, form
        self.chart, self.ladder = ChartView(), Ladder()
        self.grid: Grid | None = None
        self.page: Page | None = None
        self.zoom, self.editing = ZOOMS[0], False
        self.notice = Text()
        self._bars = {name: Bar(name) for name in ("summary", "tabs", "keys")}
        self._texts = {name: Static(id=name) for name in ("about", "sentence", "status")}

    def compose(self) -> Iterator[Widget]:
        yield self._bars["summary"]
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
        self.page = shown = page(self.grid, session.display) if self.grid else None
        self.form.show({name: session.text(name) for name in SETTINGS})
        self._bars["summary"].show(bars.summary(session))
        self._bars["tabs"].show(bars.tabs(session, self.grid))
        self.chart.show(shown)
        self.ladder.show(shown.tables if shown else ())
        about = [component_entry("learner", type(session.point.learner)).summary] * (
            not session.saved
        )
        about += [*data_remarks(self.grid.report), *shown.remarks] if self.grid and shown else []
        self._say("about", Text(printable("\n\n".join(about))))
        self._say("sentence", Text(printable(shown.sentence) if shown else ""))
        self.fit()

    def fit(self) -> None:
        """All that does not depend on the result."""
        self._say("status", self.notice or bars.status(self.session, self.grid))
        self._bars["keys"].show(bars.keys(self.editing))
        width, height = self.size
        wide = width >= _WIDE and self.zoom == "both"
        self.set_classes([self.zoom, *(["wide"] if wide else ["editing"] if self.editing else [])])
        tables = self.ladder.tables
        share = (height - 12) // 2 if len(tables) > 1 else (height - 6) // 3
        needed = sum(len(table.lines) + 1 for table in tables)
        rows = min(max(_LEAST_TABLE, min(needed, share)), max(height // 2, 2))
        self.ladder.styles.height = "1fr" if self.zoom == "table" else rows

    def _say(self, name: str, text: Text) -> None:
        """Textual would send the same text again."""
        if self._texts[name].content != text:
            self._texts[name].update(text)

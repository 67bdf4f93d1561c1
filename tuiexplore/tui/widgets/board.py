"""The explorer's widgets, laid out for the terminal's size and painted from a session."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import replace

from rich.text import Text
from textual.containers import Horizontal, Vertical
from textual.widget import Widget
from textual.widgets import Static

from tuiexplore.render.terminal.glyphs import ascii_text
from tuiexplore.tui.authoring import Author
from tuiexplore.tui.form_rows import form_rows
from tuiexplore.tui.layout import Layout
from tuiexplore.tui.lecture import Lecture
from tuiexplore.tui.scene import Scene, scene_of
from tuiexplore.tui.session import Session
from tuiexplore.tui.widgets import bar_contents, status_line
from tuiexplore.tui.widgets.bar import Bar, Item
from tuiexplore.tui.widgets.chart import ChartView
from tuiexplore.tui.widgets.form import Form
from tuiexplore.tui.widgets.side_text import side_text
from tuiexplore.tui.widgets.table_list import TableList
from tuiexplore.views.page import Page
from tuiexplore.views.parts.charts.grid import Grid
from tuiexplore.views.parts.words.captions import pieces, plain_caption
from tuiexplore.views.parts.words.experiments import counted
from tuiexplore.views.parts.words.wording import printable


class Board(Vertical):
    """The container of all the main screen's widgets."""

    DEFAULT_CSS = """
    Board { layers: base over; }
    Board #middle, Board ChartView { height: 1fr; }
    Board #side { display: none; width: 38; margin-right: 1; background: $background; }
    Board #about { height: 1fr; padding: 0 1; color: $text-muted; }
    Board #status { max-height: 4; }
    Board #middle { layers: base over; }
    Board #main { layer: base; }
    Board.wide #side { display: block; layer: base; }
    Board.editing #about { display: none; }
    Board.editing #side { display: block; layer: over; width: 44; height: auto; max-height: 100%; }
    Board.chart TableList, Board.table ChartView, Board.carded ChartView { display: none; }
    Board #card { display: none; height: 1fr; content-align: center middle; padding: 0 6; }
    Board.carded #card { display: block; }
    Board.leads ChartView { dock: bottom; }
    Board.leads #sentence { margin: 1 0; }
    Board.leads.cramped ChartView { display: none; }
    Board #heading, Board #caption, Board.presenting #tabs { display: none; }
    Board.presenting #heading, Board.presenting #caption { display: block; }
    Board #caption, Board #answer { max-height: 5; }
    Board #answer { display: none; }
    Board.question #answer { display: block; }
    Board #sentence, Board #status, Board #summary, Board #keys { padding-left: 1; }
    Board.presenting.quiet #status, Board.presenting.table #summary { display: none; }
    Board.worded #summary { display: none; }
    """

    def __init__(self, session: Session, form: Form, author: Author) -> None:
        super().__init__()
        self.session, self.form, self._author = session, form, author
        self.chart, self.ladder = ChartView(), TableList()
        self.scene = Scene()
        self.zoom, self.editing = "both", False
        self._zooms: list[str] = []
        """The zoom modes that are still to come in this cycle."""
        self._sentence_room: tuple[object, int] = None, 0
        self.notice, self.glyphs = Text(), "braille"
        self._bars = {name: Bar(name) for name in ("heading", "summary", "tabs", "keys")}
        names = ("about", "answer", "caption", "card", "sentence", "status")
        self._texts = {name: Static(id=name) for name in names}

    @property
    def lecture(self) -> Lecture | None:
        """The lecture that is being presented, or None."""
        return self._author.lecture if self._author.presenting else None

    @property
    def grid(self) -> Grid | None:
        """The current scene's grid, or None before any result has arrived."""
        return self.scene.grid

    @property
    def page(self) -> Page:
        """The current scene's page, before any rows are folded away."""
        return self.scene.whole

    def compose(self) -> Iterator[Widget]:
        self.fit()  # Now, while there is nothing to restyle.
        texts = self._texts
        yield from (self._bars["heading"], texts["caption"], texts["answer"], self._bars["summary"])
        main = self._bars["tabs"], texts["card"], self.chart, texts["sentence"], self.ladder
        yield Horizontal(
            Vertical(self.form, texts["about"], id="side"), Vertical(*main, id="main"), id="middle"
        )
        yield from (texts["status"], self._bars["keys"])

    def on_resize(self) -> None:
        self.paint()

    def paint(self) -> None:
        """Rebuild the scene from the session, and update every widget."""
        session, lecture = self.session, self.lecture
        self.scene = scene = scene_of(session, lecture, self.zoom == "table")
        if lecture:
            self._line("heading", bar_contents.step_heading(lecture, session))
            self._say(
                "caption", _marked_up(lecture.step.caption, "" if lecture.on_script else "dim")
            )
            self._say("answer", _answer(lecture))
        self.show_form()
        self._line("summary", bar_contents.summary(session.state))
        self._line("tabs", bar_contents.tabs(session.state, scene))
        footer = f"{counted(scene.hidden, 'more row')} (z)" if scene.hidden else ""
        self.ladder.show(scene.shown.tables, bool(lecture), footer)
        if session.state.words is not None:
            self._say("card", _marked_up(session.state.words.strip()))
        else:
            self._say("card", bar_contents.card(scene.card))
        self.on_table_list_selected()
        self.fit()

    def next_zoom(self) -> None:
        """Cycle between the whole table, the chart alone, and both.

        The chart comes before the table only if it has insets, no rows are folded away, and no
        lecture is being presented.
        """
        if self.zoom == "both":
            is_folded = self.scene.hidden or self.lecture or not self.scene.shown.insets
            self._zooms = ["table", "chart"] if is_folded else ["chart", "table"]
        self.zoom = self._zooms.pop(0) if self._zooms else "both"
        self.paint()

    def show_form(self) -> None:
        """Update the form from the current state."""
        self.form.show(list(form_rows(self.session.state)))

    def on_table_list_selected(self) -> None:
        """Highlight the selected row's curve, and describe the row beside the chart."""
        shown, line = self.scene.shown, self.ladder.chosen
        if shown.chart and line and line.key and self.ladder.picked:
            shown = replace(shown, chart=replace(shown.chart, lit=(line.key, line.colour)))
        self.chart.show(shown, self.glyphs)
        self._say("about", side_text(self.session.state, self.scene, line))

    def fit(self) -> None:
        """Update the status line, the key hints and the layout, without rebuilding the scene."""
        session, scene, lecture = self.session, self.scene, self.lecture
        self._say("status", status_line.status(session, scene, self.notice))
        self._line("keys", bar_contents.keys(session.state, self.editing, lecture))
        width, height = self.app.size
        layout = Layout(scene, self._zoom_in_effect(), bool(lecture), width, height)
        self.set_classes(self._classes_for(layout))
        self.form.set_class(self.editing, "editing")
        self.form.fit(layout.form_height)
        self.chart.styles.height = layout.chart_height or "1fr"
        lines = layout.table_height
        self.ladder.styles.height = "1fr" if lines is None else lines
        self._fit_words(layout.text_width, layout.sentence_lines)

    def _zoom_in_effect(self) -> str:
        """The zoom to use: a step's own table fills the screen, and a card or text never zooms."""
        state = self.session.state
        if state.table:
            return "table"
        return "both" if self.scene.card or state.words is not None else self.zoom

    def _classes_for(self, layout: Layout) -> list[str]:
        """The names by which the style sheet shows and hides the widgets."""
        session, is_worded = self.session, self.session.state.words is not None
        classes = {
            "leads": layout.table_leads,
            "cramped": layout.is_cramped,
            layout.zoom: True,
            "wide": layout.is_wide,
            "editing": self.editing and not layout.is_wide,
            "presenting": layout.presenting,
            "question": bool(self.lecture and self.lecture.step.answer),
            "carded": bool(self.scene.card) or is_worded,
            "worded": is_worded,
            "quiet": not (self.notice or session.stopped or session.fault),
        }
        return [name for name, on in classes.items() if on]

    def _fit_words(self, width: int, most: int) -> None:
        """Show the sentence, and size it and the caption.

        Their height never shrinks within a view or a run of slides, so that the chart holds still.
        """
        sentences = [
            _whole_sentences(each.sentence, width, most)
            for each in (self.scene.shown, *self.scene.reveals)
        ]
        self._say("sentence", Text(printable(sentences[0])))
        setting = self.session.state.display.view, width, most, self.lecture and self.lecture.index
        before = self._sentence_room[1] if self._sentence_room[0] == setting else 0
        lines = min(max(before, *(_height(each, width) for each in sentences)), most)
        self._sentence_room, self._texts["sentence"].styles.height = (setting, lines), lines
        if lecture := self.lecture:
            steps = [lecture.step, *(step for step, _ in lecture.reveals())]
            captions = (plain_caption(step.caption) for step in steps)
            self._texts["caption"].styles.min_height = min(
                max(_height(each, width) for each in captions), 5
            )

    def _line(self, name: str, items: list[Item]) -> None:
        """Show items in a bar. Any ASCII conversion comes first, since it makes them wider."""
        if self.glyphs == "ascii":
            items = [item._replace(text=ascii_text(item.text)) for item in items]
        self._bars[name].show(items)

    def _say(self, name: str, text: Text) -> None:
        """Update a text widget only if its text has changed: Textual would send it again."""
        text = ascii_text(text) if self.glyphs == "ascii" else text
        now = self._texts[name].content
        if now != text or getattr(now, "style", "") != text.style:
            self._texts[name].update(text)


def _marked_up(caption: str, style: str = "") -> Text:
    parts = ((piece.text, f"{style} bold" if piece.bold else style) for piece in pieces(caption))
    return Text.assemble(*parts)


def _answer(lecture: Lecture) -> Text:
    if lecture.is_asking:
        return Text("Space shows the answer.", "dim")
    return Text.assemble(("Answer. ", bar_contents.KEY), _marked_up(lecture.step.answer))


def _height(text: str, width: int) -> int:
    return sum(len(textwrap.wrap(line, width, break_on_hyphens=False)) for line in text.split("\n"))


def _whole_sentences(text: str, width: int, most: int) -> str:
    """Keep as many whole sentences as fit, and at least one. Enter shows them all."""
    sentences = re.split(r"(?<=\.)(?=[ \n][A-Z])", text)
    while sentences[1:] and _height("".join(sentences), width) > most:
        sentences.pop()
    return "".join(sentences)

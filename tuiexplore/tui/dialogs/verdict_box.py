"""What a search found, and the way to its counterexample."""

from collections.abc import Iterator
from typing import ClassVar

from rich.console import Group
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widget import Widget
from textual.widgets import Static

from tuiexplore.core.results.rows import Report
from tuiexplore.render.terminal.command_printouts import verdict_summary
from tuiexplore.tui.dialogs.dialog import Dialog


class VerdictBox(Dialog[bool]):
    """A dialog with a search's findings, which returns True if the user goes to its point."""

    AUTO_FOCUS = "VerticalScroll"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "go", show=False)]

    def __init__(self, report: Report) -> None:
        super().__init__()
        self._report = report

    def compose(self) -> Iterator[Widget]:
        lines = list(verdict_summary(self._report, min(self.app.size.width, 100) - 5))
        for line in (line for line in lines if line.overflow == "ignore"):
            line.no_wrap, line.overflow = False, "fold"
        box = VerticalScroll(Static(Group(*lines)), classes="box")
        box.border_title, box.border_subtitle = "The search", "Enter goes to that point, Esc closes"
        yield box

    def action_go(self) -> None:
        self.close(True)

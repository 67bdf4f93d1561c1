"""A scrolling page of text: an explanation, or the help."""

from collections.abc import Iterator
from typing import ClassVar

from rich.console import RenderableType
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widget import Widget
from textual.widgets import Static

from tuiexplore.tui.dialogs.dialog import Dialog


class Reader(Dialog[None]):
    """A dialog that shows scrolling content, and returns nothing."""

    AUTO_FOCUS = "VerticalScroll"
    DEFAULT_CSS = "Reader > .box { width: 118; }"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,question_mark", "close", show=False)]

    def __init__(self, title: str, content: RenderableType) -> None:
        super().__init__()
        self._heading, self._content = title, content

    def compose(self) -> Iterator[Widget]:
        box = VerticalScroll(Static(self._content), classes="box")
        box.border_title, box.border_subtitle = self._heading, "↑↓ scroll, Esc closes"
        yield box

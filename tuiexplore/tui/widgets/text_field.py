"""A field for one line of text, which keeps every line of what is pasted into it."""

from textual.events import Paste
from textual.widgets import Input

from tuiexplore.views.parts.wording import printable


class TextField(Input):
    """`line_break` is what stands between the lines of a paste."""

    def __init__(self, text: str = "", line_break: str = " ") -> None:
        super().__init__(text, compact=True)
        self._line_break = line_break

    def on_paste(self, event: Paste) -> None:
        """Join the lines. Input's own handler runs next, and would keep only the first."""
        lines = event.text.strip("\r\n").splitlines()
        event.text = self._line_break.join(map(printable, lines))

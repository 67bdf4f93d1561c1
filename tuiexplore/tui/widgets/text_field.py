"""A field for one line of text, which keeps every line of what is pasted into it."""

from collections.abc import Callable

from textual.events import Paste
from textual.widgets import Input

from tuiexplore.views.parts.words.wording import printable

Join = Callable[[list[str]], str]


class TextField(Input):
    """A one-line input. `join` makes one line from the lines of a paste."""

    def __init__(self, text: str = "", join: Join = " ".join) -> None:
        super().__init__(text, compact=True)
        self._join = join

    def on_paste(self, event: Paste) -> None:
        """Join the lines. Input's own handler runs next, and would keep only the first."""
        lines = event.text.strip("\r\n").splitlines()
        event.text = self._join([printable(line) for line in lines])

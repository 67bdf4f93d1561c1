"""Ask for a line of text, or for a paragraph, until it is accepted."""

from collections.abc import Callable, Iterator
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widget import Widget
from textual.widgets import Input, Static, TextArea

from tuiexplore.core.specs.errors import InputError
from tuiexplore.tui.dialogs.dialog import Dialog
from tuiexplore.tui.widgets.text_field import Join, TextField
from tuiexplore.views.parts.words.wording import printable


class Prompt(Dialog[str]):
    """A dialog that asks for one line of text.

    `check` raises InputError to refuse the text. Pasted lines are joined by `join`.
    """

    AUTO_FOCUS = "Input, TextArea"
    KEYS = "Enter accepts, Esc cancels"
    DEFAULT_CSS = """
    Prompt #advice { padding-top: 1; color: $text-muted; }
    Prompt #advice.bad { color: $text-error; text-style: bold; }
    """

    def __init__(
        self,
        title: str,
        text: str,
        advice: str,
        check: Callable[[str], object],
        join: Join = " ".join,
    ) -> None:
        super().__init__()
        self._heading, self._check = title, check
        self._text, self._join = printable(text), join
        self._advice = Static(advice, id="advice", markup=False)

    def field(self) -> Input | TextArea:
        """Create the widget that the user types in."""
        return TextField(self._text, self._join)

    def compose(self) -> Iterator[Widget]:
        field = self.field()
        field.cursor_blink = False
        box = Vertical(field, self._advice, classes="box")
        box.border_title, box.border_subtitle = self._heading, self.KEYS
        yield box

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.accept(event.value.strip())

    def accept(self, text: str) -> None:
        """Close with this text if it passes the check, and otherwise show why it does not."""
        if not self.is_active:  # Enter was pressed twice.
            return
        try:
            self._check(text)
        except InputError as error:
            self._advice.update(printable(str(error)))
            self._advice.add_class("bad")
        else:
            self.close(text)


class TextPrompt(Prompt):
    """A prompt for text that wraps and may have line breaks. The cursor starts at its end."""

    KEYS = "Enter accepts, Ctrl+J breaks the line, Esc cancels"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "accept", show=False, priority=True),
        Binding("ctrl+j,shift+enter,alt+enter", "break_line", show=False, priority=True),
    ]
    DEFAULT_CSS = "TextPrompt TextArea { height: auto; min-height: 3; max-height: 50vh; }"

    def field(self) -> TextArea:
        area = TextArea(self._text, compact=True, highlight_cursor_line=False)
        area.move_cursor(area.document.end)
        return area

    def action_accept(self) -> None:
        self.accept(printable(self.query_one(TextArea).text).strip())

    def action_break_line(self) -> None:
        self.query_one(TextArea).insert("\n")

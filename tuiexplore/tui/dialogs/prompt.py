"""Ask for one line of text, until it is accepted."""

from collections.abc import Callable, Iterator

from textual.containers import Vertical
from textual.widget import Widget
from textual.widgets import Input, Static

from tuiexplore.core.specs.errors import InputError
from tuiexplore.tui.dialogs.dialog import Dialog
from tuiexplore.tui.widgets.text_field import Join, TextField
from tuiexplore.views.parts.words.wording import printable


class Prompt(Dialog[str]):
    """`check` raises InputError to refuse the text. Pasted lines are joined by `join`."""

    AUTO_FOCUS = "Input"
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
        self._field = TextField(printable(text), join)
        self._advice = Static(advice, id="advice", markup=False)

    def compose(self) -> Iterator[Widget]:
        self._field.cursor_blink = False
        box = Vertical(self._field, self._advice, classes="box")
        box.border_title, box.border_subtitle = self._heading, "Enter accepts, Esc cancels"
        yield box

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if not self.is_active:  # Enter was pressed twice.
            return
        try:
            self._check(text := event.value.strip())
        except InputError as error:
            self._advice.update(printable(str(error)))
            self._advice.add_class("bad")
        else:
            self.close(text)

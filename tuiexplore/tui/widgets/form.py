"""The form: a field for each setting and each parameter."""

import textwrap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.events import DescendantFocus, MouseDown, MouseEvent, MouseMove, MouseUp
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input, Label, Static

from tuiexplore.core.results.coordinates import PARTS
from tuiexplore.core.specs.errors import InputError
from tuiexplore.core.specs.settings import SETTINGS
from tuiexplore.tui.form_rows import NOTCHES, Field, FormRow, notch_of, slid, stepped
from tuiexplore.tui.widgets.text_field import TextField
from tuiexplore.views.parts.words.wording import printable

_ADVICE_COLUMNS, _ADVICE_LINES = 34, 5


class Gauge(Label):
    """A row's slider, or the ▾ that opens its list."""

    ALLOW_SELECT = False

    @dataclass
    class Pressed(Message):
        """The button is held on this cell, or was just let go there."""

        gauge: "Gauge"
        cell: int
        is_last: bool

    def on_mouse_down(self, event: MouseDown) -> None:
        self.capture_mouse()
        self._tell(event, is_last=False)

    def on_mouse_move(self, event: MouseMove) -> None:
        self._tell(event, is_last=False)

    def on_mouse_up(self, event: MouseUp) -> None:
        self._tell(event, is_last=True)
        self.release_mouse()

    def _tell(self, event: MouseEvent, is_last: bool) -> None:
        if self.app.mouse_captured is self:
            self.post_message(self.Pressed(self, event.screen_x - self.region.x, is_last))


class FormLine(Horizontal):
    """A row's label, its text and its gauge. It may be given another row."""

    def __init__(self, row: FormRow) -> None:
        self.label, self.gauge = Label(classes="name"), Gauge(classes="gauge")
        self.input = TextField()
        super().__init__(self.label, self.input, self.gauge)
        self.input.cursor_blink = False
        self.row, self.error = row, ("", "")
        """The text that was refused, and why."""
        self.restore()

    def show(self, row: FormRow) -> None:
        """Show a row. Text that is being typed stays, unless the row itself has changed."""
        if row != self.row:
            self.row = row
            self.restore()

    @property
    def is_edited(self) -> bool:
        """Whether the field's text differs from the row's value."""
        return self.input.value.strip() != printable(self.row.text).strip()

    def restore(self) -> None:
        """Put the row's own text back in the field, and clear any error."""
        if self.input.value != printable(self.row.text):
            self.input.value = printable(self.row.text)
            if self.input.has_focus:
                self.input.select_all()
        self.gauge.update(_gauge(self.row))
        self.mark(("", ""))

    def mark(self, error: tuple[str, str]) -> None:
        """Mark the line with an error, given as (refused text, reason). Empty texts clear it."""
        self.error = error
        self.label.update(Text(printable(self.row.label) + ("✗" if error[1] else "")))
        self.set_class(bool(error[1]), "bad")


def _gauge(row: FormRow) -> Text:
    if not row.ends:
        return Text("▾" if row.picked_from else "", "dim")
    first, last = (notch_of(row, end) for end in row.ends)
    span = "●" if first == last else f"●{'━' * (last - first - 1)}●"
    rest = len(NOTCHES[row.field.setting]) - last - 1
    return Text.assemble(("─" * first, "dim"), span, ("─" * rest, "dim"))


class Form(Vertical):
    """The list of editable settings, with help or an error below it.

    `apply` takes a field and its text, and raises InputError to refuse them.
    """

    BORDER_TITLE = "Experiment"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "leave", show=False),
        Binding("down", "app.focus_next", show=False, priority=True),
        Binding("up", "app.focus_previous", show=False, priority=True),
        Binding("left", "step(-1)", show=False, priority=True),
        Binding("right", "step(1)", show=False, priority=True),
    ]
    DEFAULT_CSS = """
    Form { border: round $primary; height: auto; max-height: 100%; }
    Form VerticalScroll { height: auto; scrollbar-size-vertical: 1; }
    Form FormLine { height: 1; }
    Form .name { width: 14; padding-left: 1; }
    Form .gauge { width: auto; padding-right: 1; color: $text-accent; }
    Form Input { width: 1fr; }
    Form .bad .name, Form .bad Input, Form #advice.bad { color: $text-error; text-style: bold; }
    Form #advice { display: none; padding: 0 1; color: $text-muted; }
    Form.editing #advice { display: block; }
    """

    class Left(Message):
        """The user is done with the form."""

    @dataclass
    class ListWanted(Message):
        """The user wants to pick this row's value from a list."""

        row: FormRow

    def __init__(self, apply: Callable[[Field, str], None]) -> None:
        super().__init__()
        self._apply = apply
        self._rows: Sequence[FormRow] = ()
        self._lines: dict[str, list[FormLine]] = {}
        """For each setting: its own line, and then those of its parameters, some perhaps spare."""
        self.list = VerticalScroll(can_focus=False)
        self._advice = Static(id="advice", markup=False)
        self._last: FormLine | None = None
        self._room = 0

    def compose(self) -> Iterator[Widget]:
        yield from (self.list, self._advice)

    async def fill(self) -> None:
        """Mount the fields, once.

        That takes a tenth of the start-up, so it follows the first frame.
        """
        if not self._lines:
            self._lines = {name: [*map(FormLine, self._rows_of(name))] for name in SETTINGS}
            await self.list.mount_all(self._all_lines())

    def show(self, rows: Sequence[FormRow]) -> None:
        """Update the fields from these rows, adding or hiding lines for parameters."""
        self._rows = rows
        for name, lines in self._lines.items():
            wanted = self._rows_of(name)
            for row in wanted[len(lines) :] if name in PARTS else ():
                self.list.mount(added := FormLine(row), after=lines[-1])
                lines.append(added)
            for place, line in enumerate(lines):
                line.display = place < len(wanted)
                if line.display:
                    line.show(wanted[place])
        self._advise()

    def fit(self, room: int) -> None:
        """Share `room` lines between the advice and the fields. An error is always shown whole."""
        said = str(self._advice.content) if self._advice.has_class("bad") else ""
        needed = len(textwrap.wrap(said, _ADVICE_COLUMNS))
        self._room, self._advice.styles.height = room, (lines := max(needed, _ADVICE_LINES))
        self.list.styles.max_height = max(room - lines, 3)
        if focused := self._focused():
            self.call_after_refresh(focused.scroll_visible, animate=False)

    def _rows_of(self, setting: str) -> list[FormRow]:
        return [row for row in self._rows if row.field.setting == setting]

    def _all_lines(self) -> list[FormLine]:
        return [line for lines in self._lines.values() for line in lines]

    def enter(self, setting: str | None = None) -> None:
        """Focus this setting's field, or else the field that last had the focus."""
        last = self._last if self._last and self._last.display else self._all_lines()[0]
        (self._lines[setting][0] if setting else last).input.focus()

    def action_leave(self) -> None:
        for line in self._all_lines():
            line.restore()
        self.post_message(self.Left())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Let the arrows step a value only if it is unedited; otherwise they move the cursor."""
        line = self._focused()
        return action != "step" or bool(line and not line.is_edited and stepped(line.row, 1))

    def action_step(self, direction: int) -> None:
        if (line := self._focused()) and (text := stepped(line.row, direction)):
            self._try(line, text)
            line.input.select_all()

    def on_gauge_pressed(self, event: Gauge.Pressed) -> None:
        """Update the text during a drag and apply it on release, or open the row's list."""
        line = event.gauge.query_ancestor(FormLine)
        if line.row.ends:
            line.input.value = text = slid(line.row, event.cell)
            if event.is_last:
                self._last = line
                self._try(line, text)
                if line.error[1]:  # The reason is shown only while the form has the focus.
                    line.input.focus()
        elif line.row.picked_from and event.is_last:
            self.post_message(self.ListWanted(line.row))

    def _try(self, line: FormLine, text: str) -> None:
        """Apply a value that was not typed. If it is refused, the old one stays in the field."""
        line.input.value = text
        self._submit(line)
        if line.error[1]:
            line.input.value = printable(line.row.text)

    def _focused(self) -> FormLine | None:
        return next((line for line in self._all_lines() if line.input is self.screen.focused), None)

    def on_descendant_focus(self, event: DescendantFocus) -> None:
        self._last = self._focused() or self._last
        self._advise()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        line = event.input.query_ancestor(FormLine)
        if line.row.picked_from and not line.is_edited:
            self.post_message(self.ListWanted(line.row))
        else:
            self._submit(line)

    def on_input_blurred(self, event: Input.Blurred) -> None:
        self._submit(event.input.query_ancestor(FormLine))

    def _submit(self, line: FormLine) -> None:
        typed = line.input.value.strip()
        if line.error[1] and typed == line.error[0]:
            return
        try:
            if line.is_edited:
                self._apply(line.row.field, typed)
        except InputError as error:
            line.mark((typed, str(error)))
        else:
            line.restore()
        self._advise()

    def _advise(self) -> None:
        """Show the current field's error, or else any field's error, or else the field's help."""
        if self._last:
            errors = (line.error[1] for line in (self._last, *self._all_lines()))
            error = next(filter(None, errors), "")
            self._advice.set_class(bool(error), "bad")
            if self._advice.content != (said := printable(error or self._last.row.help)):
                self._advice.update(said)
                self.fit(self._room)

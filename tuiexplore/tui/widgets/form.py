"""The form: a field for each setting."""

from collections.abc import Callable, Iterator
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.events import DescendantFocus
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input, Label, Static

from tuiexplore.core.specs.errors import InputError
from tuiexplore.core.specs.settings import SETTINGS
from tuiexplore.views.parts.wording import printable


class Form(VerticalScroll, can_focus=False, inherit_bindings=False):
    """`apply` takes a setting's name and text, and raises InputError to refuse them."""

    BORDER_TITLE = "Experiment"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "leave", show=False),
        Binding("down", "app.focus_next", show=False),
        Binding("up", "app.focus_previous", show=False),
    ]
    DEFAULT_CSS = """
    Form { border: round $primary; height: auto; max-height: 100%; scrollbar-size-vertical: 1; }
    Form Horizontal { height: 1; }
    Form Label { width: 14; padding-left: 1; }
    Form Input { width: 1fr; }
    Form .bad Label, Form .bad Input, Form #advice.bad { color: $text-error; text-style: bold; }
    Form #advice { padding: 0 1; color: $text-muted; }
    """

    class Left(Message):
        """The user is done with the form."""

    def __init__(self, apply: Callable[[str, str], None]) -> None:
        super().__init__()
        self._apply = apply
        self._good: dict[str, str] = {}
        self._errors: dict[str, tuple[str, str]] = {}
        self._fields = {name: Input(id=name, compact=True) for name in SETTINGS}
        self._labels = {name: Label(Text(setting.label)) for name, setting in SETTINGS.items()}
        self._advice = Static(id="advice", markup=False)
        self._last, self._filled = next(iter(SETTINGS)), False

    def compose(self) -> Iterator[Widget]:
        yield self._advice

    async def fill(self) -> None:
        """Mounting the fields takes a tenth of the start, so it waits for the first frame."""
        if not self._filled:
            self._filled = True
            for field in self._fields.values():
                field.cursor_blink = False
            rows = (Horizontal(self._labels[name], field) for name, field in self._fields.items())
            await self.mount_all(rows, before=self._advice)

    def show(self, texts: dict[str, str]) -> None:
        """Follow the settings, without undoing what is being typed in a field that they spare."""
        for name, text in texts.items():
            if printable(text) != self._good.get(name):
                self._good[name] = printable(text)
                self._restore(name)

    def enter(self, name: str | None = None) -> None:
        self._fields[name or self._last].focus()

    def action_leave(self) -> None:
        for name in self._fields:
            self._restore(name)
        self.post_message(self.Left())

    def on_descendant_focus(self, event: DescendantFocus) -> None:
        self._last = event.widget.id or self._last
        self._advise()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self._submit(event.input)

    def on_input_blurred(self, event: Input.Blurred) -> None:
        self._submit(event.input)

    def _submit(self, field: Input) -> None:
        name, typed = field.id or "", field.value.strip()
        if typed == self._errors.get(name, (None,))[0]:
            return
        try:
            if typed != self._good[name]:
                self._apply(name, typed)
        except InputError as error:
            self._errors[name] = typed, str(error)
            self._mark(name)
        else:
            self._restore(name)

    def _restore(self, name: str) -> None:
        if self._fields[name].value != self._good[name]:
            self._fields[name].value = self._good[name]
        if self._errors.pop(name, None):
            self._mark(name)

    def _mark(self, name: str) -> None:
        bad, label = name in self._errors, self._labels[name]
        label.update(Text(f"{SETTINGS[name].label}✗" if bad else SETTINGS[name].label))
        label.query_ancestor(Horizontal).set_class(bad, "bad")
        self._advise()

    def _advise(self) -> None:
        """The error of the field in hand, else of any field, else the field's help."""
        error = self._errors.get(self._last) or next(iter(self._errors.values()), None)
        self._advice.set_class(bool(error), "bad")
        self._advice.update(printable(error[1]) if error else _help(self._last))


def _help(name: str) -> str:
    setting = SETTINGS[name]
    if setting.allowed is None:
        return f"{setting.help} name:key=value" + ("; commas compare." if setting.several else ".")
    if setting.several:
        return f"{setting.help} A number, a list a,b,c or a range a..b."
    return setting.help

"""Choose one thing from a list."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widget import Widget
from textual.widgets import OptionList, Static

from tuiexplore.tui.dialogs.dialog import Dialog
from tuiexplore.views.parts.wording import printable


class Choice(NamedTuple):
    name: str
    summary: str
    details: str = ""


class Picked(NamedTuple):
    place: int
    beside: bool
    """Whether it joins what is there, to compare, and does not replace it."""


class Picker(Dialog[Picked]):
    AUTO_FOCUS = "OptionList"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("plus", "add", show=False)]
    DEFAULT_CSS = "Picker #details { height: 6; padding-top: 1; color: $text-muted; }"

    def __init__(
        self, title: str, choices: Sequence[Choice], now: str = "", adds: bool = False
    ) -> None:
        super().__init__()
        self._heading, self._choices, self._now, self._adds = title, choices, now, adds

    def compose(self) -> Iterator[Widget]:
        names = [printable(choice.name) for choice in self._choices]
        width = max(map(len, names)) + 2
        options = OptionList(
            *(
                Text.assemble((name.ljust(width), "bold"), printable(choice.summary))
                for name, choice in zip(names, self._choices, strict=True)
            )
        )
        options.highlighted = names.index(self._now) if self._now in names else 0
        box = Vertical(options, Static(id="details", markup=False), classes="box")
        box.border_title = self._heading
        adding = "+ adds to compare, " if self._adds else ""
        box.border_subtitle = f"Enter chooses, {adding}Esc closes"
        yield box

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self.query_one("#details", Static).update(
            printable(self._choices[event.option_index].details)
        )

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.close(Picked(event.option_index, beside=False))

    def action_add(self) -> None:
        if self._adds:
            self.close(Picked(self.query_one(OptionList).highlighted or 0, beside=True))

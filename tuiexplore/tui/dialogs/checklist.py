"""Tick the bounds to draw."""

from collections.abc import Collection, Iterator, Mapping
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widget import Widget
from textual.widgets import OptionList

from tuiexplore.tui.dialogs.dialog import Dialog
from tuiexplore.views.parts.words.wording import printable


class Checklist(Dialog[tuple[str, ...]]):
    """A list of bounds to tick, which returns the ticked ids.

    Textual's own list is not used, since it shows a tick only by its colour.
    """

    AUTO_FOCUS = "OptionList"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,b", "done", show=False, priority=True),
        Binding("space", "tick", show=False),
    ]

    def __init__(self, labels: Mapping[str, str], ticked: Collection[str]) -> None:
        super().__init__()
        self._labels, self._ticked = labels, [id for id in labels if id in ticked]
        self._options = OptionList(*map(self._prompt, labels))

    def compose(self) -> Iterator[Widget]:
        box = Vertical(self._options, classes="box")
        box.border_title = "Bounds drawn"
        box.border_subtitle = "Space ticks, Enter draws, Esc cancels"
        yield box

    def _prompt(self, id: str) -> Text:
        is_on = id in self._ticked
        return Text(
            f"[{'x' if is_on else ' '}] {printable(self._labels[id])}", "bold" if is_on else ""
        )

    def action_tick(self) -> None:
        if (place := self._options.highlighted) is not None:
            id = list(self._labels)[place]
            others = [each for each in self._ticked if each != id]
            self._ticked = others if id in self._ticked else [*others, id]
            self._options.replace_option_prompt_at_index(place, self._prompt(id))

    def on_option_list_option_selected(self) -> None:
        self.action_tick()

    def action_done(self) -> None:
        self.close(tuple(self._ticked))

"""Tick the bounds to draw."""

from collections.abc import Collection, Iterator, Mapping
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widget import Widget
from textual.widgets import SelectionList

from tuiexplore.tui.dialogs.dialog import Dialog


class Checklist(Dialog[tuple[str, ...]]):
    AUTO_FOCUS = "SelectionList"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,b", "done", show=False, priority=True)]

    def __init__(self, labels: Mapping[str, str], ticked: Collection[str]) -> None:
        super().__init__()
        self._labels, self._ticked = labels, ticked

    def compose(self) -> Iterator[Widget]:
        ticks = SelectionList[str](
            *((self._prompt(id, id in self._ticked), id, id in self._ticked) for id in self._labels)
        )
        box = Vertical(ticks, classes="box")
        box.border_title = "Bounds drawn"
        box.border_subtitle = "Space ticks, Enter draws, Esc cancels"
        yield box

    def _prompt(self, id: str, ticked: bool) -> Text:
        """Says it in a word too, since the box shows a tick only by its colour."""
        return Text(f"{'drawn' if ticked else '':5}  {self._labels[id]}")

    def on_selection_list_selection_toggled(
        self, event: SelectionList.SelectionToggled[str]
    ) -> None:
        ticks, id = event.selection_list, event.selection.value
        ticks.replace_option_prompt_at_index(
            event.selection_index, self._prompt(id, id in ticks.selected)
        )

    def action_done(self) -> None:
        self.close(tuple(self.query_one(SelectionList).selected))

"""One line of items that can be clicked: the tabs, the settings summary and the keys."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text
from textual.events import Click

from tuiexplore.tui.widgets.lines import Lines


class Item(NamedTuple):
    """A piece of a bar, and the action that a click on it runs."""

    text: Text
    action: str
    essential: bool = True


class Bar(Lines):
    """A one-line widget of clickable items, which are dropped or shortened to fit."""

    DEFAULT_CSS = "Bar { height: 1; }"

    _items: Sequence[Item] = ()
    _fitted: Sequence[Item] = ()
    _gap = 2

    def show(self, items: Sequence[Item]) -> None:
        """Replace the bar's items."""
        self._items = items
        self.redraw()

    def lay_out(self, width: int, height: int) -> Sequence[Text]:
        """Fit the items to the width: drop inessential ones from the end, then cut the longest."""
        items = [item._replace(text=item.text.copy()) for item in self._items]

        self._gap = 1 if self.id == "summary" else 2

        def excess() -> int:
            return sum(item.text.cell_len + self._gap for item in items) - self._gap - width

        for index in reversed(range(len(items))):
            if excess() > 0 and not items[index].essential:
                del items[index]
        if excess() > 0 and self.id == "tabs":  # Their keys tell them apart.
            self._gap = 1
        while (
            excess() > 0
            and (longest := max(items, key=lambda i: i.text.cell_len).text).cell_len > 8
        ):
            longest.truncate(longest.cell_len - 1, overflow="ellipsis")
        self._fitted = items
        return [Text(" " * self._gap).join(item.text for item in items)]

    async def on_click(self, event: Click) -> None:
        end = 0
        for item in self._fitted:
            end += item.text.cell_len + self._gap
            if event.x < end:
                if item.action:
                    await self.screen.run_action(item.action)
                return

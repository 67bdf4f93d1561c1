"""A widget made of lines of text, which sends the terminal only those that changed."""

from collections.abc import Sequence

from rich.text import Text
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget


class Lines(Widget):
    ALLOW_SELECT = False

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._strips: list[Strip] = []

    def lay_out(self, width: int, height: int) -> Sequence[Text]:
        raise NotImplementedError

    def redraw(self) -> None:
        width, height = self.size
        if not (width and height):
            return
        console = self.app.console
        old, self._strips = (
            self._strips,
            [Strip(line.render(console)) for line in self.lay_out(width, height)[:height]],
        )
        for y in range(height):
            if old[y : y + 1] != self._strips[y : y + 1]:
                self.refresh(Region(0, y, width, 1))

    def on_resize(self) -> None:
        self.redraw()

    def render_line(self, y: int) -> Strip:
        strip = self._strips[y] if y < len(self._strips) else Strip([])
        return strip.apply_style(self.rich_style).adjust_cell_length(
            self.size.width, self.rich_style
        )

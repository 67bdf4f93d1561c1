"""A widget made of lines of text, which sends the terminal only those that changed."""

from collections.abc import Sequence

from rich.text import Text
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget


class Lines(Widget):
    """The base of widgets that draw themselves as lines of text, by overriding `lay_out`."""

    ALLOW_SELECT = False

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._strips: list[Strip] = []
        self._rendered = Size(0, 0)

    def lay_out(self, width: int, height: int) -> Sequence[Text]:
        """Return the widget's lines for this size."""
        raise NotImplementedError

    def redraw(self) -> None:
        """Lay the widget out again, and refresh only the lines that changed."""
        old = self._strips
        self._render_strips()
        for y in range(self.size.height):
            if old[y : y + 1] != self._strips[y : y + 1]:
                self.refresh(Region(0, y, self.size.width, 1))

    def _render_strips(self) -> None:
        width, height = self._rendered = self.size
        if width and height:
            lines = self.lay_out(width, height)[:height]
            self._strips = [Strip(line.render(self.app.console)) for line in lines]

    def render_line(self, y: int) -> Strip:
        if self._rendered != self.size:
            self._render_strips()
        strip = self._strips[y] if y < len(self._strips) else Strip([])
        return strip.apply_style(self.rich_style).adjust_cell_length(
            self.size.width, self.rich_style
        )

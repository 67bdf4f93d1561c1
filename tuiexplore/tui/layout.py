"""How the terminal's lines are shared between the chart, the sentence and the tables."""

from dataclasses import dataclass

from tuiexplore.tui.scene import Scene

_WIDE, _SIDE = 120, 39
_LEAST_TABLE, _LEAST_CHART = 7, 10
_AROUND_LEADING_TABLE = 9


@dataclass(frozen=True)
class Layout:
    """The sizes of the screen's parts, for one scene on a terminal of this size.

    A height of None means all the room that is left.
    """

    scene: Scene
    zoom: str
    presenting: bool
    width: int
    height: int

    @property
    def is_wide(self) -> bool:
        """Whether the form stays in view, beside the chart."""
        return self.width >= _WIDE and self.zoom == "both" and not self.presenting

    @property
    def table_leads(self) -> bool:
        """Whether the tables come first, and the chart gets what they leave."""
        return self.scene.shown.leads and self.zoom == "both"

    @property
    def is_cramped(self) -> bool:
        """Whether tables that lead would leave no room for a chart."""
        return self._beside_tables < _LEAST_CHART or not self.scene.shown.chart

    @property
    def form_height(self) -> int:
        """The lines available to the form."""
        return self.height - (9 if self.presenting else 5)

    @property
    def chart_height(self) -> int | None:
        """The chart's height if the tables come first and leave room, and otherwise None."""
        return self._beside_tables if self.table_leads and self._beside_tables > 0 else None

    @property
    def table_height(self) -> int | None:
        """The tables' height: a share of the screen, which grows to hold the chart's legend."""
        if self.zoom == "table" or self.table_leads:
            return None
        tables, height = self.scene.shown.tables, self.height
        share = (height - 12) // 2 if len(tables) > 1 else (height - 6) // 3
        legend = 2 + sum(bool(line.key) for table in tables for line in table.lines)
        room = max(_LEAST_TABLE + self.presenting, share, min(legend, height // 3))
        return min(self._table_lines, room, max(height // 2, 2))

    @property
    def text_width(self) -> int:
        """The columns available to the sentence and the caption."""
        return max(self.width - _SIDE * self.is_wide - 1, 1)

    @property
    def sentence_lines(self) -> int:
        """The most lines that the sentence may take."""
        return 4 if self.table_leads or self.height >= (30 if self.presenting else 24) else 3

    @property
    def _table_lines(self) -> int:
        """The most that the tables need, on this slide or on any that shares its layout."""
        slides = (self.scene.shown, *self.scene.reveals)
        most = max(sum(len(table.lines) + 1 for table in each.tables) for each in slides)
        return most and most + 1  # The box's lower edge.

    @property
    def _beside_tables(self) -> int:
        around = _AROUND_LEADING_TABLE + (2 if self.presenting else 0)
        return self.height - self._table_lines - around

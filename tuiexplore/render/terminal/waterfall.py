"""The bars of a waterfall, on one logarithmic scale."""

import math
from collections.abc import Sequence

from tuiexplore.views.table import Stretch, scale_of

LEGEND = "▒ 95% interval"


def bars(stretches: Sequence[Stretch], width: int) -> dict[Stretch, str]:
    least, most = scale_of(stretches)

    def cell(value: float) -> int:
        return round(width * math.log(max(value, least) / least) / math.log(most / least))

    def bar(stretch: Stretch) -> str:
        start, solid_from, solid_to, end = map(cell, stretch.edges)
        marks = "▒" * (solid_from - start) + "█" * (solid_to - solid_from) + "▒" * (end - solid_to)
        return (" " * min(start, width - 1) + (marks or "▏")).ljust(width)

    return {stretch: bar(stretch) for stretch in stretches}

"""The bars of a waterfall, on one logarithmic scale."""

import math
from collections.abc import Sequence

from tuiexplore.views.parts.words.wording import tick_label
from tuiexplore.views.table import Stretch, scale_of

_FACTORS = (1, 10, 100, 1000, 1e4, 1e6, 1e9, 2, 5, 3, 20, 50, 30, 300)
"""The factors that the scale may label, in order of priority."""


def ruler(stretches: Sequence[Stretch], width: int) -> str:
    """The scale above the bars. Each label ends where a bar that loses that factor would."""
    least, most = scale_of(stretches)
    line = [" "] * width
    for factor in (factor for factor in _FACTORS if factor <= most / least * 1.001):
        label, end = f"×{tick_label(factor)}", _cell(least * factor, least, most, width)
        start = max(end - len(label), 0)
        if {*line[max(start - 1, 0) : start + len(label) + 1]} == {" "}:
            line[start : start + len(label)] = label
    return "".join(line)


def _cell(value: float, least: float, most: float, width: int) -> int:
    return round(width * math.log(max(value, least) / least) / math.log(most / least))


def bars(stretches: Sequence[Stretch], width: int) -> dict[Stretch, str]:
    """The text of each bar: solid where it certainly is, and shaded where it may be."""
    least, most = scale_of(stretches)

    def bar(stretch: Stretch) -> str:
        start, solid_from, solid_to, end = (
            _cell(edge, least, most, width) for edge in stretch.edges
        )
        marks = "▒" * (solid_from - start) + "█" * (solid_to - solid_from) + "▒" * (end - solid_to)
        return (" " * min(start, width - 1) + (marks or "▏")).ljust(width)

    return {stretch: bar(stretch) for stretch in stretches}

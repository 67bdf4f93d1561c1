"""Draws places in the unit square as a framed grid of characters."""

import numpy as np
from rich.text import Text

from tuiexplore.render.terminal.palette import style_of
from tuiexplore.views.page import Layer, Picture
from tuiexplore.views.parts.words.wording import printable

_KEY_WIDTH = 24
# A cell is twice as tall as it is wide. Up to this, the square may stretch to use the room.
_STRETCH = 5


def picture_lines(picture: Picture, width: int, height: int) -> list[Text]:
    """Draw a picture in a frame, with its key on the right and its axes' names below."""
    rows = height - 3
    columns = min(width - 2 - _KEY_WIDTH, _STRETCH * rows, max(2 * rows, 56))
    if rows < 2 or columns < 8:
        return [Text("No room for the picture."[:width])]
    top, most = np.full((rows, columns), -1), np.zeros((rows, columns), dtype=int)
    for index, layer in enumerate(picture.layers):
        inside = layer.places[((layer.places >= 0) & (layer.places <= 1)).all(axis=1)]
        x, y = np.minimum(inside * [columns, rows], [columns - 1, rows - 1]).astype(int).T
        hits = np.zeros_like(most)
        np.add.at(hits, (rows - 1 - y, x), 1)
        top[hits > most * layer.area] = index
        most = np.maximum(most, hits)
    marks = [*(Text(layer.mark, _style(layer)) for layer in picture.layers), Text(" ")]
    keys = [
        Text.assemble(" ", mark, f" {layer.meaning}")
        for mark, layer in zip(marks, picture.layers, strict=False)
        if layer.meaning and layer.mark != " "
    ]
    title = f" {printable(picture.title)} "[: columns - 1]
    lines = [Text(f"┌─{title.ljust(columns - 1, '─')}┐")]
    for number, row in enumerate(top):
        lines.append(Text.assemble("│", *(marks[i] for i in row), "│", *keys[number : number + 1]))
    axes = "; ".join(
        f"{way}: {label}"
        for way, label in (("across", picture.x_label), ("up", picture.y_label))
        if label
    )
    return [*lines, Text(f"└{'─' * columns}┘"), Text(f" {axes}"[:width], "dim")]


def _style(layer: Layer) -> str:
    return layer.colour if isinstance(layer.colour, str) else f"bold {style_of(layer.colour)}"

"""A figure for a paper. This is the only module that touches matplotlib."""

import io
import math
import re
import textwrap
import warnings
from typing import Any

import matplotlib
import numpy as np
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.mathtext import MathTextParser
from matplotlib.ticker import MaxNLocator

from tuiexplore.render.documents import Document
from tuiexplore.render.traces import COLOURS, Dot, Panel, Trace, panels, round_ticks
from tuiexplore.version import __version__
from tuiexplore.views.parts.words.wording import printable, tick_label
from tuiexplore.views.table import scale_of

_STYLE: Any = {
    "font.family": ["STIXGeneral", "DejaVu Serif"],
    "mathtext.fontset": "stix",
    "font.size": 10,
    "pdf.fonttype": 42,  # Many publishers refuse Type 3 fonts.
    "svg.hashsalt": "tuiexplore",
    "text.usetex": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
}
_DASHES = ("-", "--", "-.", ":", (0, (5, 1, 1, 1, 1, 1)), (0, (8, 2)))
_MARKS = "osDP*X"
_NOWHERE = Dot(*[math.nan] * 4)


def as_figure(
    document: Document, format: str, marked: float | None = None, shape: float = 0.45
) -> bytes:
    """Return the document's charts as the bytes of a file in this format.

    The first chart gets a vertical line at x = `marked`. `shape` is a lone chart's height divided
    by its width.
    """
    made, command = io.BytesIO(), printable(document.report.about["command_line"])
    about = {"Title": command, "Subject" if format == "pdf" else "Description": command}
    about |= {"Software" if format == "png" else "Creator": f"tuiexplore {__version__}"}
    undated = {"pdf": {"CreationDate": None}, "svg": {"Date": None}}.get(format, {})
    drawn = panels(document)
    drawn[0] = drawn[0]._replace(marked=marked)
    width = document.width or (6.5 if drawn[1:] else 5.5)
    style = _STYLE | {"font.size": 10 if width > 4.5 else 8.5}
    # A glyph that the font lacks is drawn as a box, which says as much as the warning.
    with matplotlib.rc_context(style), warnings.catch_warnings(action="ignore"):
        _laid_out(drawn, width, shape).savefig(
            made, format=format, dpi=300, metadata=about | undated
        )
    return made.getvalue()


def on_axes(document: Document, axes: Any = None) -> Any:
    """Draw the document's first chart on matplotlib axes, in the user's style, and return them."""
    panel = panels(document)[0]
    if axes is None:
        from matplotlib import pyplot

        axes = pyplot.subplots(layout="constrained")[1]
    if panel.steps:
        _waterfall(axes, panel)
    else:
        for handle, label in _draw(axes, panel):
            handle.set_label(label)
        axes.legend(frameon=False, fontsize="small")
    return axes


def _laid_out(drawn: list[Panel], width: float, shape: float) -> Figure:
    """Arrange panels in a figure of exactly this width, as tall as they and their legends need."""
    columns = 1 if drawn[0].steps or width < 5 else min(len(drawn), 2)
    rows, each = math.ceil(len(drawn) / columns), width / columns
    figure = Figure((width, rows * each), dpi=100, layout="constrained")
    legends = [0.0]
    for panel, part in zip(drawn, figure.subfigures(rows, columns, False).flat, strict=False):
        if panel.steps:
            _waterfall(part.add_subplot(), panel)
        else:
            legends.append(_legend(part, _draw(part.add_subplot(), panel), each))
    figure.set_size_inches(width, rows * (min(shape * columns, 0.45) * each + 0.6 + max(legends)))
    return figure


def _legend(part: Any, handles: list[tuple[Any, str]], width: float) -> float:
    """Add a legend below the chart, in as many columns as fit, and return its height in inches."""
    room = int(18 * width) - 8
    labels = [text if "$" in text else textwrap.fill(text, room) for _, text in handles]
    for count in (3, 2, 1):
        legend = part.legend(
            [handle for handle, _ in handles],
            labels,
            loc="outside lower center",
            ncols=count,
            frameon=False,
            fontsize="small",
            columnspacing=1.2,
        )
        box = legend.get_window_extent()
        if count == 1 or box.width / 100 < width - 0.1:
            break
        legend.remove()
    return float(box.height / 100)


def _literal(text: str) -> str:
    """Escape dollar signs, so that a user's text is not read as mathematics.

    `parse_math=False` would stay on the axes, and spoil the labels that their owner sets later.
    """
    return text.replace("$", r"\$")


def _legend_text(trace: Trace) -> str:
    """A trace's label with typeset mathematics, or in Unicode if matplotlib cannot typeset it."""
    text = "".join(f"${part}$" if is_maths else _literal(part) for part, is_maths in trace.maths)
    text = re.sub(r"\\([lg])e(?![A-Za-z])", r"\\\1eq", text)
    text = text.replace(r"\tfrac", r"\frac")
    try:
        MathTextParser("path").parse(text or " ")
    except ValueError:
        text = ""
    return text or _literal(trace.label)


def _waterfall(axes: Any, panel: Panel) -> None:
    least, most = scale_of(stretch for stretch, _ in panel.steps)
    colour = f"#{COLOURS[2]}"
    for row, (stretch, factor) in enumerate(panel.steps):
        start, solid_from, solid_to, end = (max(edge, least) for edge in stretch.edges)
        axes.barh(row, end - start, 0.6, start, color=colour, alpha=0.3, edgecolor=colour, lw=0.5)
        axes.barh(row, solid_to - solid_from, 0.6, solid_from, color=colour, lw=0)
        axes.annotate(factor, (end, row), (4, 0), textcoords="offset points", va="center", size=8.5)
    labels = [_literal(stretch.label).replace("; ", ";\n") for stretch, _ in panel.steps]
    axes.set_yticks(range(len(labels)), labels, size=8.5)
    axes.set(
        xscale="log", xlim=(least, most * (most / least) ** 0.25), ylim=(len(labels) - 0.5, -0.5)
    )
    ticks = round_ticks(least, most * (most / least) ** 0.2)
    axes.set_xticks(ticks, list(map(tick_label, ticks)))
    axes.set_xticks([], minor=True)
    axes.set_xlabel(_literal(panel.x_label), size=8.5, wrap=True)
    axes.set_title(_literal(panel.note), fontsize=8, loc="right")


def _draw(axes: Any, panel: Panel) -> list[tuple[Any, str]]:
    """Draw a panel on the axes, and return the legend's handles and labels."""
    handles: list[tuple[Any, str]] = []
    for trace in panel.traces:
        x, y, low, high = np.array([(dot or _NOWHERE)[:4] for dot in trace.dots]).T
        colour = f"#{COLOURS[trace.colour]}"
        if trace.style == "band":
            handle = axes.fill_between(x, low, high, color=colour, alpha=0.25, lw=0)
        elif trace.style == "line":
            mark = "_" if len(x) == 1 or np.isnan(y).any() else ""
            (handle,) = axes.plot(
                x, y, color=colour, linestyle=(dash := _DASHES[trace.look]), marker=mark, lw=1.3
            )
            if floors := [(dot or _NOWHERE).y for dot in trace.floors]:
                axes.plot(x, floors, color=colour, linestyle=dash, marker=mark, lw=1.3)
                axes.fill_between(x, floors, y, color=colour, alpha=0.15, lw=0)
            axes.fill_between(x, low, high, color=colour, alpha=0.15, lw=0)
        elif trace.style == "bars":
            handle = axes.bar(
                x, y, 0.8 * min(np.diff(x), default=x[0] / 20 if x[0] % 1 else 1), color=colour
            )
        elif trace.is_region:
            tint = 1 - (1 - np.array(to_rgb(colour))) * (0.5 if trace.colour else 0.1)
            (handle,) = axes.plot(x, y, "s", color=tint, ms=7 if len(x) < 100 else 4, mew=0)
            middle = np.argmin(np.hypot(x - x.mean(), y - y.mean()))
            for place in range(len(x)) if len(x) < 20 else [middle]:
                axes.text(x[place], y[place], trace.letter, ha="center", va="center", zorder=5)
        else:
            half_widths = np.maximum([y - low, high - y], 0) if trace.style == "dots" else None
            size = 3.5 if len(x) < 100 else 1.2
            look: dict[str, Any] = {"ms": size, "lw": 0.8, "zorder": 3}
            if trace.is_truth:
                look = {"ms": size + 1, "ls": "-", "lw": 1.8, "elinewidth": 0.8, "zorder": 4}
            handle = axes.errorbar(x, y, half_widths, fmt=_MARKS[trace.look], color=colour, **look)
        handles.append((handle, _legend_text(trace)))
        if trace.limits:
            axes.plot(*np.transpose(trace.limits), "v", color=colour, mfc="none", ms=4)
    if any(trace.limits for trace in panel.traces):
        handles.append((axes.plot([], [], "v", color="grey", mfc="none", ms=4)[0], "upper limit"))
    for is_infinite, words, xs in panel.holes_by_kind:
        top = {"transform": axes.get_xaxis_transform(), "clip_on": False, "color": "grey"}
        axes.vlines(xs, 0, 1, lw=0.4, zorder=0, **top)
        marks = axes.plot(xs, [1] * len(xs), "^" if is_infinite else "x", ms=5, **top)
        handles.append((marks[0], words))
    if panel.vacuous:
        handles.append(
            (axes.axhline(panel.vacuous, color="grey", lw=0.6, linestyle=":"), panel.vacuous_words)
        )
    if panel.marked is not None:
        axes.axvline(panel.marked, color="grey", lw=0.6, zorder=0)
    axes.set_xscale("log" if panel.log_x else "linear")
    axes.set_yscale("log" if panel.log_y else "linear")
    for name, axis in (("x", axes.xaxis), ("y", axes.yaxis)):
        if ticks := panel.plain_ticks(name):
            axis.set_ticks(ticks, list(map(tick_label, ticks)))
            axis.set_ticks([], minor=True)
    if not panel.log_x and all(not dot.x % 1 for t in panel.traces for dot in t.dots if dot):
        axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True))
    if not panel.has_ticks:
        axes.set(xticks=[], yticks=[])
    axes.set_xlabel(
        _literal(panel.x_label), style="italic" if len(panel.x_label) == 1 else "normal"
    )
    axes.set_ylabel(_literal(panel.y_label))
    axes.set_title(_literal(panel.note), fontsize="x-small", loc="right", wrap=True)
    return handles

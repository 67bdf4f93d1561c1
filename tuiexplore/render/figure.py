"""A figure for a paper. This is the only module that touches matplotlib."""

import io
import itertools
import math
import warnings
from typing import Any

import matplotlib
import numpy as np
from matplotlib.figure import Figure

from tuiexplore.render.documents import Document
from tuiexplore.render.traces import COLOURS, Dot, Panel, panels, round_ticks
from tuiexplore.version import __version__
from tuiexplore.views.page import scale_of
from tuiexplore.views.parts.wording import printable, tick_label

_STYLE: Any = {
    "font.family": "STIXGeneral",
    "mathtext.fontset": "stix",
    "font.size": 10,
    "pdf.fonttype": 42,  # Many publishers refuse Type 3 fonts.
    "svg.hashsalt": "tuiexplore",
    "text.usetex": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
}
_DASHES = ("-", "--", "-.", ":", (0, (5, 1, 1, 1, 1, 1)), (0, (8, 2)))
_NOWHERE = Dot(*[math.nan] * 4)


def as_figure(document: Document, format: str) -> bytes:
    drawn, made = panels(document), io.BytesIO()
    command = printable(document.report.about["command_line"])
    about = {"Title": command, "Subject" if format == "pdf" else "Description": command}
    about |= {"Software" if format == "png" else "Creator": f"tuiexplore {__version__}"}
    undated = {"pdf": {"CreationDate": None}, "svg": {"Date": None}}.get(format, {})
    # A glyph that the font lacks is drawn as a box, which says as much as the warning.
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings(action="ignore"):
        rows, columns = math.ceil(len(drawn) / 2), min(len(drawn), 2)
        if drawn[0].steps:
            rows, columns = len(drawn), 1
        figure = Figure((4.5 + columns, 3.1 * rows + 0.5), layout="constrained")
        for place, panel in enumerate(drawn, 1):
            axes = figure.add_subplot(rows, columns, place)
            if panel.steps:
                _waterfall(axes, panel)
            else:
                _draw(axes, panel, alone=len(drawn) == 1)
        figure.savefig(made, format=format, dpi=300, metadata=about | undated, bbox_inches="tight")
    return made.getvalue()


def _waterfall(axes: Any, panel: Panel) -> None:
    least, most = scale_of(stretch for stretch, _ in panel.steps)
    colour = f"#{COLOURS[2]}"
    for row, (stretch, factor) in enumerate(panel.steps):
        start, solid_from, solid_to, end = (max(edge, least) for edge in stretch.edges)
        axes.barh(row, end - start, 0.6, start, color=colour, alpha=0.3, edgecolor=colour, lw=0.5)
        axes.barh(row, solid_to - solid_from, 0.6, solid_from, color=colour, lw=0)
        axes.annotate(factor, (end, row), (4, 0), textcoords="offset points", va="center", size=8.5)
    labels = [stretch.label.replace("; ", ";\n") for stretch, _ in panel.steps]
    axes.set_yticks(range(len(labels)), labels, size=8.5)
    axes.set(
        xscale="log", xlim=(least, most * (most / least) ** 0.25), ylim=(len(labels) - 0.5, -0.5)
    )
    ticks = round_ticks(least, most * (most / least) ** 0.2)
    axes.set_xticks(ticks, list(map(tick_label, ticks)))
    axes.set_xticks([], minor=True)
    axes.set_xlabel(panel.x_label, parse_math=False, size=8.5)
    axes.set_title(panel.note, parse_math=False, fontsize=8, loc="right")


def _draw(axes: Any, panel: Panel, alone: bool) -> None:
    dashes, marks = itertools.cycle(_DASHES), itertools.cycle("osD^P*X")
    handles: list[tuple[Any, str]] = []
    for trace in panel.traces:
        x, y, low, high = np.array([(dot or _NOWHERE)[:4] for dot in trace.dots]).T
        colour = f"#{COLOURS[trace.colour]}"
        if trace.style == "line":
            mark = "_" if len(x) == 1 or np.isnan(y).any() else ""
            (handle,) = axes.plot(
                x, y, color=colour, linestyle=(dash := next(dashes)), marker=mark, lw=1.3
            )
            if floors := [(dot or _NOWHERE).y for dot in trace.floors]:
                axes.plot(x, floors, color=colour, linestyle=dash, marker=mark, lw=1.3)
                axes.vlines(x, floors, y, color=colour, lw=0.5)
            axes.fill_between(x, low, high, color=colour, alpha=0.15, lw=0)
        elif trace.style == "bars":
            handle = axes.bar(
                x, y, 0.8 * min(np.diff(x), default=x[0] / 20 if x[0] % 1 else 1), color=colour
            )
        else:
            arms = np.maximum([y - low, high - y], 0) if trace.style == "dots" else None
            size = 3.5 if len(x) < 100 else 1.2
            handle = axes.errorbar(
                x, y, arms, fmt=next(marks), color=colour, ms=size, lw=0.8, zorder=3
            )
        handles.append((handle, trace.label))
        if trace.limits:
            axes.plot(*np.transpose(trace.limits), "v", color=colour, mfc="none", ms=4)
    if any(trace.limits for trace in panel.traces):
        handles.append((axes.plot([], [], "v", color="grey", mfc="none", ms=4)[0], "upper limit"))
    if panel.vacuous:
        handles.append(
            (axes.axhline(panel.vacuous, color="grey", lw=0.6, linestyle=":"), "vacuous above")
        )
    axes.set_xscale("log" if panel.log_x else "linear")
    axes.set_yscale("log" if panel.log_y else "linear")
    for name, axis in (("x", axes.xaxis), ("y", axes.yaxis)):
        if ticks := panel.plain_ticks(name):
            axis.set_ticks(ticks, list(map(tick_label, ticks)))
            axis.set_ticks([], minor=True)
    axes.set_xlabel(
        panel.x_label, parse_math=False, style="italic" if len(panel.x_label) == 1 else "normal"
    )
    axes.set_ylabel(panel.y_label, parse_math=False)
    axes.set_title(panel.note, parse_math=False, fontsize=8, loc="right")
    longest = max((len(label) for _, label in handles), default=0)
    legend = axes.legend(
        [handle for handle, _ in handles],
        [label for _, label in handles],
        loc="upper center",
        bbox_to_anchor=(0.5, -0.2),
        ncols=max(1, min(3, (90 if alone else 45) // (longest + 8))),
        frameon=False,
        fontsize=8.5,
    )
    for text in legend.get_texts():
        text.set_parse_math(False)

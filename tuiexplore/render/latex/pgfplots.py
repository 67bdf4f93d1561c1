"""Charts for LaTeX, with pgfplots."""

import itertools
from collections.abc import Iterator

from tuiexplore.render.documents import Document
from tuiexplore.render.latex.booktabs import with_preamble
from tuiexplore.render.latex.escaping import escaped, with_maths
from tuiexplore.render.traces import COLOURS, Panel, Trace, panels, round_ticks
from tuiexplore.views.parts.words.wording import tick_label
from tuiexplore.views.table import scale_of

_DASHES = ("solid", "dashed", "dashdotted", "dotted", "dashdotdotted", "loosely dashed")
_MARKS = ("*", "square*", "diamond*", "pentagon*", "asterisk", "+")
_LIMIT = "only marks, mark=triangle, mark options={rotate=180, solid}"


def as_pgfplots(document: Document) -> str:
    """Return the document's charts as LaTeX, with a tikzpicture for each."""
    drawn = [panel for panel in panels(document) if panel.traces or panel.steps]
    pictures = (
        "\n".join((_waterfall if panel.steps else _picture)(panel, document.width))
        for panel in drawn
    )
    return with_preamble(document.report, "pgfplots", "\n\n".join(pictures))


def _waterfall(panel: Panel, inches: float | None) -> Iterator[str]:
    least, most = scale_of(stretch for stretch, _ in panel.steps)
    names = [stretch.label.split("; ") for stretch, _ in panel.steps]
    labels = ",".join("{" + r"\\".join(map(escaped, parts)) + "}" for parts in names)
    ticks, height = (
        round_ticks(least, most * (most / least) ** 0.3),
        len(names) * max(0.7, 0.35 * max(map(len, names))),
    )
    options = [
        f"scale only axis, width={_share(0.52, inches)}, height={height:.2g}cm, y dir=reverse",
        f"xmode=log, xmin={least:.8g}, xmax={most * (most / least) ** 0.6:.8g}",
        _ticks("x", ticks),
        f"ymin=-0.6, ymax={len(names) - 0.4}, ytick={{{','.join(map(str, range(len(names))))}}}",
        f"yticklabels={{{labels}}}",
        r"yticklabel style={align=right, font=\footnotesize}",
        rf"xlabel={{{escaped(panel.x_label)}}}, title={{{escaped(panel.note)}}}",
        r"xlabel style={font=\footnotesize, at={(xticklabel cs:1)}, anchor=north east}",
        r"title style={font=\footnotesize}",
    ]
    yield r"\begin{tikzpicture}"
    yield rf"\definecolor{{tx2}}{{HTML}}{{{COLOURS[2]}}}"
    yield r"\begin{axis}[" + "\n  " + ",\n  ".join(options) + "]"
    for row, (stretch, factor) in enumerate(panel.steps):
        start, solid_from, solid_to, end = (max(edge, least) for edge in stretch.edges)
        for look, left, right in (
            ("filldraw[tx2!30]", start, end),
            ("fill[tx2]", solid_from, solid_to),
        ):
            corners = f"{left:.8g},{row - 0.3:g}", f"{right:.8g},{row + 0.3:g}"
            yield rf"\{look} (axis cs:{corners[0]}) rectangle (axis cs:{corners[1]});"
        place = f"(axis cs:{end:.8g},{row})"
        yield rf"\node[right, font=\footnotesize] at {place} {{{escaped(factor)}}};"
    yield from (r"\end{axis}", r"\end{tikzpicture}")


def _picture(panel: Panel, inches: float | None) -> Iterator[str]:
    yield r"\begin{tikzpicture}"
    yield from (rf"\definecolor{{tx{i}}}{{HTML}}{{{colour}}}" for i, colour in enumerate(COLOURS))
    longest = max(len(trace.label) for trace in panel.traces)
    options = [
        f"width={_share(1 if inches else 0.9, inches)}",
        f"height={_share(0.7 if inches else 0.6, inches)}, unbounded coords=jump",
        *(f"{axis}mode=log" for axis, log in (("x", panel.log_x), ("y", panel.log_y)) if log),
        *(_ticks(axis, ticks) for axis in "xy" if (ticks := panel.plain_ticks(axis))),
        *([] if panel.has_ticks else ["ticks=none"]),
        f"xlabel={{{_label(panel.x_label)}}}, ylabel={{{_label(panel.y_label)}}}",
        f"title={{{escaped(panel.note)}}}, xlabel near ticks, ylabel near ticks",
        f"legend columns={1 if longest > 5 * (inches or 5.2) else 2}, legend cell align=left",
        r"legend style={at={(xticklabel cs:0.5)}, yshift=-1.4em, anchor=north,"
        r" draw=none, font=\small}",
    ]
    yield r"\begin{axis}[" + "\n  " + ",\n  ".join(options) + "]"
    for trace in panel.traces:
        if trace.style == "band" or trace.floors:
            yield from _shading(trace)
        if any(trace.dots) and trace.style != "band":
            look = (_DASHES if trace.style == "line" else _MARKS)[trace.look]
            if trace.floors:
                yield from _plot(trace._replace(dots=trace.floors), f"{look}, forget plot")
            yield from _plot(trace, look)
            yield rf"\addlegendentry{{{_legend(trace)}}}"
        if trace.limits:
            places = " ".join(f"({x:.8g},{y:.8g})" for x, y in trace.limits)
            yield rf"\addplot[tx{trace.colour}, {_LIMIT}] coordinates {{{places}}};"
            yield rf"\addlegendentry{{{_legend(trace)}, upper limit}}"
    for is_infinite, words, holes in panel.holes_by_kind:
        top = max((dot.high for trace in panel.traces for dot in trace.dots if dot), default=1)
        places = " ".join(f"({x:.8g},{top * (1.5 if panel.log_y else 1.1):.8g})" for x in holes)
        mark = "triangle*" if is_infinite else "x"
        yield rf"\addplot[gray, only marks, mark={mark}] coordinates {{{places}}};"
        yield rf"\addlegendentry{{{words}}}"
    if panel.vacuous:
        xs = [dot.x for trace in panel.traces for dot in trace.dots if dot]
        ends = " ".join(f"({x:.8g},{panel.vacuous:.8g})" for x in (min(xs), max(xs)))
        yield rf"\addplot[gray, dotted] coordinates {{{ends}}};"
        yield rf"\addlegendentry{{{panel.vacuous_words}}}"
    yield from (r"\end{axis}", r"\end{tikzpicture}")


def _shading(trace: Trace) -> Iterator[str]:
    """Yield the shaded area of a band or of brackets, in one piece for each unbroken run."""
    is_listed = trace.style == "band"
    for is_drawn, run in itertools.groupby(trace.dots, bool):
        if is_drawn:
            dots = [dot for dot in run if dot]
            corners = [(d.x, d.high) for d in dots] + [(d.x, d.low) for d in reversed(dots)]
            places = " ".join(f"({x:.8g},{y:.8g})" for x, y in corners)
            look = f"draw=none, fill=tx{trace.colour}, fill opacity=0.2"
            look += ", area legend" if is_listed else ", forget plot"
            yield rf"\addplot[{look}] coordinates {{{places}}} -- cycle;"
            if is_listed:
                yield rf"\addlegendentry{{{_legend(trace)}}}"
            is_listed = False


def _share(share: float, inches: float | None) -> str:
    """A LaTeX length: this share of the width that was asked for, or else of the line's width."""
    return f"{share * inches * 72.27:.1f}pt" if inches else rf"{share}\linewidth"


def _legend(trace: Trace) -> str:
    return with_maths(trace.maths) if trace.maths else escaped(trace.label)


def _ticks(axis: str, ticks: list[float]) -> str:
    places, labels = ",".join(f"{tick:g}" for tick in ticks), ",".join(map(tick_label, ticks))
    return f"{axis}tick={{{places}}}, {axis}ticklabels={{{labels}}}"


def _label(text: str) -> str:
    return f"${text}$" if text in ("m", "n") else escaped(text)


def _plot(trace: Trace, look: str) -> Iterator[str]:
    size = "1.5pt" if len(trace.dots) < 100 else "0.5pt"
    style = {
        "line": f"thick, {look}, " + ("no marks" if all(trace.dots[1:] or [None]) else "mark=-"),
        "bars": "ycomb, line width=3pt, no marks",
    }.get(trace.style, f"only marks, mark={look}, mark size={size}")
    if trace.is_region:
        style = f"only marks, mark=square*, mark size=1pt, opacity={0.3 if trace.colour else 0.05}"
    elif trace.is_truth and trace.style == "dots":
        style = style.replace("only marks", "very thick")
    bars = trace.style != "scatter" and any(dot and dot.low < dot.high for dot in trace.dots)
    if bars:
        style += ", error bars/.cd, y dir=both, y explicit"
    yield rf"\addplot[tx{trace.colour}, {style}] coordinates {{"
    last = next(dot for dot in trace.dots if dot)
    for dot in trace.dots:
        if dot is None:
            yield f"  ({last.x:.8g},nan)"
        else:
            half_widths = f" += (0,{dot.high - dot.y:.8g}) -= (0,{dot.y - dot.low:.8g})"
            yield f"  ({dot.x:.8g},{dot.y:.8g}){half_widths if bars else ''}"
    yield "};"

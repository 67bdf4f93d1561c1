"""The Sample view: one draw, its compression set, and its supersample."""

from functools import partial

import numpy as np

from tuiexplore.core.analyses.one_draw import OneDraw, drawable, one_draw
from tuiexplore.core.measure.point import Point
from tuiexplore.core.measure.studies import Study
from tuiexplore.core.results.numbers import exact
from tuiexplore.views.display import Display
from tuiexplore.views.page import Layer, Page, Picture
from tuiexplore.views.parts.charts.grid import Grid
from tuiexplore.views.parts.words.experiments import counted
from tuiexplore.views.parts.words.wording import percent
from tuiexplore.views.table import Column, Line, Table, in_order
from tuiexplore.views.view import USUAL_EXAMPLE, View, add_view

_PAIRS = 16


def sample_study(point: Point, display: Display) -> Study:
    """The study that draws the displayed sample and fits the learner to it."""
    subject = f"sample|{point.identity}|{display.draw}"
    return Study(point, 1, subject, partial(one_draw, point, display.draw))


def sample_page(grid: Grid, display: Display) -> Page:
    """Build the Sample view's page: a picture of one sample, and a table of its supersample."""
    draw: OneDraw = grid.findings
    m = len(draw.selector)
    picked = np.arange(m), draw.selector
    errors, ghosts = int(draw.wrong[picked].sum()), int(draw.wrong.sum() - draw.wrong[picked].sum())
    sizes = f"n = {draw.n}, m = {m}"
    is_smaller = (draw.n, m) != (grid.where.n, grid.where.m)
    examples = counted(m, "example")
    sentence = f"In sample {display.draw + 1}, the output errs on {errors} of its {examples}"
    sentence += "." if draw.risk is None else f", and on {percent(exact(draw.risk))} of all points."
    sentence += "" if draw.kept is None else f" It keeps {len(draw.kept)} of the examples."
    if is_smaller:
        sentence = f"This is a smaller problem, with errors of its own. {sentence}"
    tables = [_supersample(draw)]
    if draw.workings:
        lines = tuple(
            Line(name, in_order(said), "compression_size", details=(f"{name}: {said}",))
            for name, said in draw.workings
        )
        tables.insert(0, Table((Column("the learner's steps"), Column("")), lines))
    remarks = (
        f"The hypothesis errs on {errors} of the {m} selected examples and on {ghosts} of the "
        f"{m} others. CMI is how much it tells of the selector.",
    )
    title = f"a smaller problem: {sizes}" if is_smaller else sizes
    title += f"; all {len(draw.backdrop):,} points" if draw.listed and not is_smaller else ""
    return Page(None, sentence, tuple(tables), remarks, picture=_picture(draw, title))


def _picture(draw: OneDraw, title: str) -> Picture:
    m = len(draw.selector)
    places, labels = (each[np.arange(m), draw.selector] for each in (draw.places, draw.labels))
    kept = np.isin(np.arange(m), [] if draw.kept is None else draw.kept)
    truth, predicted = draw.truth, draw.predicted
    area = not draw.listed
    regions = [
        Layer(
            draw.backdrop[~truth & ~predicted],
            "·" if draw.listed else " ",
            "dim",
            "rightly negative",
            area,
        ),
        Layer(draw.backdrop[truth & predicted], "░", "dim", "rightly positive", area),
        Layer(draw.backdrop[truth & ~predicted], "t", 5, "missed positive", area),
        Layer(draw.backdrop[~truth & predicted], "h", 4, "false positive", area),
    ]
    layers = [
        *(layer._replace(is_backdrop=True) for layer in regions),
        Layer(places[(labels < 0) & ~kept], "−", 2, "negative example"),
        Layer(places[(labels > 0) & ~kept], "+", 3, "positive example"),
        Layer(places[(labels < 0) & kept], "⊖", 1, "−, in compression set"),
        Layer(places[(labels > 0) & kept], "⊕", 1, "+, in compression set"),
    ]
    return Picture(title, tuple(layer for layer in layers if len(layer.places)), *draw.axes)


def _supersample(draw: OneDraw) -> Table:
    pairs = range(min(len(draw.selector), _PAIRS))

    def example(pair: int, member: int) -> str:
        label = "✗" if draw.wrong[pair, member] else "+" if draw.labels[pair, member] > 0 else "−"
        return f"[{label}]" if draw.selector[pair] == member else f" {label} "

    meaning = (
        "Each column is a pair of examples, shown by their labels, or ✗ where the hypothesis "
        "errs. The selector picks the one in brackets for training.",
    )
    rows = {f"example {member}": [example(pair, member) for pair in pairs] for member in (0, 1)}
    rows["which is picked"] = [f" {draw.selector[pair]} " for pair in pairs]
    lines = tuple(
        Line(name, in_order("".join(cells)), "cmi", details=meaning) for name, cells in rows.items()
    )
    header = "".join(f"{pair + 1:>2} " for pair in pairs)
    return Table((Column("pairs, [trained on]"), Column(header)), lines)


add_view(
    View(
        "sample",
        "8",
        "Sample",
        sample_page,
        study=sample_study,
        hint=("r", "draw again"),
        about="One sample, and the hypothesis that was learnt from it.",
        check=drawable,
        examples=({**USUAL_EXAMPLE, "learner": "svm", "n": 2, "m": "5..200"},),
    )
)

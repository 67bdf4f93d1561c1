"""The steps of a proof or of a user's chain: a table of bars, and each step's factor along x."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace

from tuiexplore.core.analyses.proof_steps import ProofStep, positive_span
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.indices import Ratio
from tuiexplore.core.results.numbers import ABSENT
from tuiexplore.views.page import Chart, Series
from tuiexplore.views.parts.charts.grid import Grid
from tuiexplore.views.parts.words.steps import lost, step_name
from tuiexplore.views.parts.words.wording import full_words, in_unit, provenance
from tuiexplore.views.table import Cells, Column, Line, Stretch, Table, Written

_KEYS = "ABCDEFGH"
StepsAt = Callable[[Where], list[ProofStep]]


def factors_chart(grid: Grid, steps_at: StepsAt, drawn: Mapping[Ratio, str]) -> Chart:
    """Chart the factor that each `drawn` step loses, at each x where the proof has that step."""
    along = {
        x: {step.ratio: step.factor for step in steps_at(where)}
        for x, where in grid.curve.points.items()
    }
    series = (
        Series(
            str(ratio),
            name,
            _KEYS[place],
            place % 6 + 1,
            "line",
            tuple((x, found.get(ratio, ABSENT)) for x, found in along.items()),
        )
        for place, (ratio, name) in enumerate(drawn.items())
    )
    return Chart(grid.axis, "factor that each step loses", grid.xs, tuple(series), grid.x)


def waterfall(title: str, lines: Iterable[Line], unit: str = "") -> Table:
    """Build the table of a proof's steps, with what each loses and the value that it reaches."""
    reaches = Column(f"reaches, {unit}" if unit else "reaches", optional=True, id="reaches")
    columns = Column(title), Column("loses", id="loses"), reaches, Column("", id="verdict")
    return Table(columns, tuple(lines))


def first_line(label: str, id: str, step: ProofStep, unit: str = "") -> Line:
    """The waterfall's first line: the value from which the first step starts."""
    number = in_unit(step.lower, unit)
    return Line(label, {"reaches": number}, id, details=(provenance(number, unit),))


def step_line(
    step: ProofStep, label: str, bar: str, chart: Chart | None, unit: str = "", verdict: str = ""
) -> Line:
    """The waterfall's line for one step, with its mark on the chart. `bar` names it in a figure."""
    lower, upper = in_unit(step.lower, unit), in_unit(step.upper, unit)
    cells: Cells = {"loses": Written(lost, step), "reaches": upper, "verdict": verdict}
    details = f"From: {provenance(lower, unit)}", f"To: {provenance(upper, unit)}"
    line = Line(label, cells, details=details)
    if step.has_factor and upper.span[1] > 0:
        # A step that fails runs backwards, and its bar covers what it takes back.
        ends = (upper, lower) if step.span[1] < 1 and not step.proved else (lower, upper)
        line = replace(line, stretch=Stretch(bar, *map(positive_span, ends)))
    for series in chart.series if chart else ():
        if series.id == str(step.ratio):
            return replace(line, key=series.key, colour=series.colour)
    return line


def numbered_lines(
    grid: Grid, steps: list[ProofStep], chart: Chart | None = None, unit: str = ""
) -> Iterator[Line]:
    """A line for each link of a proof. Of links that count as one step, the first has the bar."""
    numbers = itertools.count(1)
    for step in steps:
        first = step_line(step, "", step_name(step), chart, unit)
        measured = [
            f"The step loses {lost(step)}, from {full_words(step.ratio.lower)} to "
            f"{full_words(step.ratio.upper)}.",
            *first.details,
        ]
        for link in step.links[:-1]:
            number = grid.number(link.id)
            why = number.note if number.value is None else "it may be 0"
            measured.append(f"It has no stop at {full_words(link.id)}: {why}.")
        for link in step.links:
            line = first if link is step.links[0] else Line("", {"loses": "(above)"})
            said = (f"What it throws away: {link.discards}",) if link.discards else ()
            label = f"{next(numbers)} {link.words}"
            yield replace(line, label=label, id=link.id, details=(*said, *measured))

"""What `samples`, `entropy` and `check` print."""

from collections.abc import Iterator

from rich.text import Text

from tuiexplore.core.analyses.claims.verdict import CONFIDENCE
from tuiexplore.core.results.numbers import best
from tuiexplore.core.results.rows import Report
from tuiexplore.render.terminal.canvas import draw
from tuiexplore.render.terminal.printout import heading
from tuiexplore.render.terminal.tabulate import tabulate
from tuiexplore.views.display import Display
from tuiexplore.views.page import Column, Line, Table
from tuiexplore.views.parts.wording import learning, printable
from tuiexplore.views.sample_size_tables import needs_sentence, needs_table
from tuiexplore.views.table_entropy_page import columns_tables
from tuiexplore.views.verdict_page import (
    verdict_details,
    verdict_headline,
    verdict_page,
    verdict_slopes,
)

_VERDICT_CHART_HEIGHT = 18
_STYLES = {"holds": "bold green", "violated": "bold red", "inconclusive": "bold yellow"}


def samples_printout(report: Report, width: int) -> Iterator[Text]:
    for where, found in report.index.items():
        needs = {id: best(numbers) for (id, _), numbers in found.items()}
        yield Text(printable(learning(where)), "bold")
        yield Text(printable(f"n {where.n}, noise {where.noise:g}. {needs_sentence(needs, where)}"))
        yield Text()
        yield from tabulate(needs_table(needs), width)
        yield Text()
    yield Text(
        "The goal is η + ε for a risk, ε for a gap and δ for a chance of failure. Brackets hold "
        "a 95% interval; all else is exact. JSON and CSV say why a bound has no value.",
        "dim",
    )


def columns_printout(report: Report, unit: str, width: int) -> Iterator[Text]:
    about = report.experiment
    held = (
        "probabilities"
        if about["observations"] is None
        else f"{about['observations']:,} observations"
    )
    weight = f", weighted by {about['weight']}" if about["weight"] else ""
    read = f"{about['file']}: {about['rows']:,} rows of {', '.join(about['columns'])}{weight}"
    yield Text(printable(f"{read}; {held}"), "bold")
    for table in columns_tables(report, unit):
        yield Text()
        yield from tabulate(table, width)
    yield Text()
    yield Text(printable(f"Each value is {report.rows[0].number.note or 'exact'}."), "dim")


def verdict_printout(report: Report, display: Display, width: int) -> Iterator[Text]:
    found, page = report.about["check"], verdict_page(report, display)
    worst = found.points[found.worst]
    yield from heading(report)
    if page.chart and len(page.chart.xs) > 1 and worst.left:
        yield from draw(page, width, _VERDICT_CHART_HEIGHT).lines
        legend = (Line((s.label, ""), key=s.key, colour=s.colour) for s in page.chart.series)
        yield from tabulate(Table((Column(""), Column("")), tuple(legend)), width)[1:]
    yield Text(printable(f"\n{page.remarks[0]}"))
    yield from tabulate(page.tables[0], width)
    yield Text()
    yield from verdict_summary(report, width)


def verdict_summary(report: Report, width: int) -> Iterator[Text]:
    found = report.about["check"]
    worst = found.points[found.worst]
    yield from tabulate(verdict_slopes(report, worst.point), width)
    yield Text(
        f"\nIntervals on the two sides hold together at {CONFIDENCE:.1%}, and those on slopes "
        "at 95% each. A number without one is exact. gap means |E G|, and information is in "
        "nats.\n",
        "dim",
    )
    yield Text(printable(verdict_headline(found)), _STYLES[found.verdict])
    yield from (Text(printable(sentence)) for sentence in verdict_details(report))
    if found.verdict == "violated":
        yield Text(printable(f"Reproduce it:\n{found.reproduce}"), no_wrap=True, overflow="ignore")

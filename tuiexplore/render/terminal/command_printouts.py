"""What `samples`, `entropy` and `check` print."""

from collections.abc import Iterator

from rich.console import Console
from rich.text import Text

from tuiexplore.core.analyses.claims.judging.verdict import CONFIDENCE, as_judged
from tuiexplore.core.analyses.table_entropy import FREQUENCIES
from tuiexplore.core.results.numbers import best
from tuiexplore.core.results.rows import Report
from tuiexplore.render.terminal.canvas import draw
from tuiexplore.render.terminal.printout import heading
from tuiexplore.render.terminal.tabulate import tabulate
from tuiexplore.views.commands.sample_sizes import needs_sentence, needs_table
from tuiexplore.views.commands.table_entropy import MOST_IN_FULL, columns_tables, summary_tables
from tuiexplore.views.commands.verdict_page import (
    constant_table,
    links_table,
    verdict_page,
    verdict_slopes,
)
from tuiexplore.views.commands.verdict_words import (
    further_findings,
    how_it_is_read,
    main_finding,
    scope_in_brief,
    verdict_headline,
    what_was_covered,
    why_undecided,
)
from tuiexplore.views.display import Display
from tuiexplore.views.parts.words.experiments import learning
from tuiexplore.views.parts.words.wording import printable
from tuiexplore.views.table import Column, Line, Table, in_order

_VERDICT_CHART_HEIGHT = 18
_MOST_LINES = 15
_STYLES = {"holds": "bold green", "violated": "bold red", "inconclusive": "bold yellow"}


def samples_printout(report: Report, width: int) -> Iterator[Text]:
    """Yield the lines that `samples` prints: a sentence and a table for each point."""
    for where, found in report.index.items():
        needs = {id: best(numbers) for (id, _), numbers in found.items()}
        yield Text(printable(learning(where)), "bold")
        yield Text(printable(f"n {where.n}, noise {where.noise:g}. {needs_sentence(needs, where)}"))
        yield Text()
        yield from tabulate(needs_table(needs, where), width)
        yield Text()
    yield Text(
        "The goal is noise + ε for a risk, ε for a gap and δ for a chance of failure. For "
        "measured_excess and risk_quantile.agnostic it is the class's best risk + ε. Brackets hold "
        "a 95% interval; all else is exact. JSON and CSV say why a bound has no value.",
        "dim",
    )


def columns_printout(report: Report, unit: str, width: int) -> Iterator[Text]:
    """Yield the lines that `entropy` prints: how the file was read, and its entropy tables."""
    about = report.experiment
    held = (
        "probabilities"
        if about["observations"] is None
        else f"{about['observations']:,} observations"
    )
    weight = f", weighted by {about['weight']}" if about["weight"] else ""
    names = about["columns"]
    listed = ", ".join(names) if len(names) <= MOST_IN_FULL else f"{len(names)} columns"
    read = f"{about['file']}: {about['rows']:,} rows of {listed}{weight}"
    yield Text(printable(f"{read}; {held}"), "bold")
    if about.get("read"):
        yield Text(printable(f"Read with {about['read']}."))
    tables = summary_tables if len(about["columns"]) > MOST_IN_FULL else columns_tables
    for table in tables(report, unit):
        yield Text()
        yield from tabulate(table, width)
    yield Text()
    yield Text(f"Each value is {'exact' if about['observations'] is None else FREQUENCIES}.", "dim")


def verdict_printout(report: Report, display: Display, width: int) -> Iterator[Text]:
    """Yield the lines that `check` prints. Only `display.details` adds the chart and tables."""
    if not display.details:
        yield from short_verdict(report, width)
        return
    found, page = report.about["check"], verdict_page(report, display)
    yield from verdict_summary(report, width)
    yield Text()
    yield from heading(report)
    if page.chart and len(page.chart.xs) > 1 and found.focus.left:
        yield from draw(page, width, _VERDICT_CHART_HEIGHT).lines
        legend = (
            Line(s.label, in_order(""), key=s.key, colour=s.colour) for s in page.chart.series
        )
        yield from tabulate(Table((Column(""), Column("")), tuple(legend)), width)[1:]
    yield from (Text(printable(remark)) for remark in (*page.remarks[1:], f"\n{page.remarks[0]}"))
    slopes = () if found.links else (verdict_slopes(report, display),)
    for table in (*page.tables, *slopes):
        yield from (*tabulate(table, width), Text())
    yield Text(
        f"Intervals on the two sides hold together at {CONFIDENCE:.1%}, and those on slopes "
        "at 95% each. A number without one is exact. Information is in nats, and gap means "
        f"{'risk − train in each trial' if as_judged(found).term_count else '|E G|'}.",
        "dim",
    )


def short_verdict(report: Report, width: int) -> Iterator[Text]:
    """Yield a brief verdict: the claim, any counterexample with its command, and the scope."""
    lines = [*_finding(report), *(Text(printable(each)) for each in why_undecided(report))]
    last = Text(
        f"Intervals hold together at {CONFIDENCE:.1%}. --details adds the chart and all else.",
        "dim",
    )
    measure = Console(width=width)

    def height(texts: list[Text]) -> int:
        return sum(1 if text.no_wrap else len(text.wrap(measure, width)) for text in texts)

    for sentence in (Text(printable(each)) for each in scope_in_brief(report)):
        lines += [sentence] if height([*lines, sentence, last]) <= _MOST_LINES else []
    yield from (*lines, last)


def _finding(report: Report) -> Iterator[Text]:
    found = report.about["check"]
    yield Text(printable(verdict_headline(found)), _STYLES[found.verdict])
    if report.partial:
        yield Text("It was stopped before it had finished.")
    yield from (Text(printable(each)) for each in (*how_it_is_read(report), *main_finding(report)))
    if found.verdict == "violated" or (found.coverage and found.coverage.worst):
        yield Text("Reproduce it:" if found.verdict == "violated" else "Try the worst point alone:")
        yield Text(printable(found.reproduce), no_wrap=True, overflow="ignore")


def verdict_summary(report: Report, width: int) -> Iterator[Text]:
    """Yield all that a check found, without the chart."""
    found = report.about["check"]
    yield from _finding(report)
    tables = [links_table(found)] if found.links else []
    growths = (each.constant for each in found.links or [found])
    tables += [constant_table(growth) for growth in growths if growth and growth.trend != "fixed"]
    for table in tables:
        yield from (Text(), *tabulate(table, width))
    yield Text()
    for sentence in (*further_findings(report), *what_was_covered(report)):
        yield Text(printable(sentence))

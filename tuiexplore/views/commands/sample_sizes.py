"""The m that each bound asks for beside the m that is really needed, in words and tables."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from tuiexplore.core.analyses.sample_complexity import AGNOSTIC_BOUND, MEASURED, failure_id_for
from tuiexplore.core.bounds.registry import BOUNDS
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.numbers import ABSENT, Number, best
from tuiexplore.core.results.quantities import OUTCOMES, root
from tuiexplore.core.results.rows import Report
from tuiexplore.views.parts.tables.ladder import folded
from tuiexplore.views.parts.words.experiments import learning
from tuiexplore.views.parts.words.labels import plain_name
from tuiexplore.views.parts.words.wording import (
    equation,
    factor,
    full_words,
    significant,
    whole,
)
from tuiexplore.views.table import Column, Line, Table, Written, in_order


def shown_size(number: Number) -> str:
    """Format a sample size, or its range if only limits on it are known.

    Exact chances at a few values of m give limits on the least m, and no estimate of it.
    """
    if number.method == "estimate" and number.trials is None:
        return f"{number.span[0]:,.0f} to {number.span[1]:,.0f}"
    return whole(number)


def shown_goal(needs: Mapping[str, Number], where: Where) -> str:
    """The id of the failure probability to show. `needs` may hold the row `least_risk`."""
    return failure_id_for(needs.get("least_risk", ABSENT).value, where.noise)


def goal_words(needs: Mapping[str, Number], where: Where) -> str:
    """The risk that a run must reach, in words, such as "noise + ε"."""
    if shown_goal(needs, where) == "failure":
        return "noise + ε" if where.noise else "ε"
    return f"the class's best risk ({significant(needs['least_risk'].value or 0, 3)}) + ε"


def needs_sentence(needs: Mapping[str, Number], where: Where) -> str:
    """Say how many examples are really needed, and how many the best theorem asks for."""
    failure = shown_goal(needs, where)
    real = needs[MEASURED[failure]]
    asked = {id: n for id, n in needs.items() if _promises(id, failure) and n.value}
    first = f"For ε {where.epsilon:g}, δ {where.delta:g}"
    first += ":" if failure == "failure" else f", and a goal of {goal_words(needs, where)}:"
    if real.value is None:
        first += f" {real.note}."
    else:
        first += f" it takes m {'≈' if real.trials else '='} {shown_size(real)}."
    if not asked:
        has_bounds = any(id in BOUNDS for id in needs)
        return (
            f"{first} No theorem here says how many examples are enough." if has_bounds else first
        )
    name, least = min(asked.items(), key=lambda pair: pair[1].value or 0)
    times = f", {factor(least, real)}× that" if real.trials or real.method == "exact" else ""
    return f"{first} The best theorem, the {plain_name(name)}, asks for {whole(least)}{times}."


def samples_tables(report: Report) -> Iterator[Table]:
    """Yield a table of sample sizes for each point of a `samples` report."""
    for where, found in report.index.items():
        table = needs_table({id: best(numbers) for (id, _), numbers in found.items()}, where)
        values = (
            equation(name, getattr(where, name)) for name in ("n", "epsilon", "delta", "noise")
        )
        about = Line(f"{learning(where)}; {', '.join(values)}")
        yield replace(table, lines=(about, *table.lines))


def needs_table(needs: Mapping[str, Number], where: Where) -> Table:
    """Tabulate the measured sample size and the size that each bound asks for, at one point."""
    failure = shown_goal(needs, where)
    real = needs[MEASURED[failure]]
    unlisted = ("least_risk", "measured_excess" if failure == "failure" else "")
    needs = {id: number for id, number in needs.items() if id not in unlisted}
    order = ["measured_excess", "measured", "risk_quantile", "failure", "worst_case_lower"]
    order += ["risk", *OUTCOMES]
    known = [id for id, number in needs.items() if number.value is not None]
    lines = [
        Line(
            full_words(id),
            in_order(
                Written(whole, needs[id]),
                Written(factor, needs[id], real) if _promises(id, failure) else "",
                id,
            ),
        )
        for id in sorted(known, key=lambda id: (order.index(root(id)), needs[id].value))
    ]
    missing = {id: number for id, number in needs.items() if number.value is None}
    columns = (
        Column("to reach its goal"),
        Column("needs m", "right"),
        Column("times too many", "right"),
    )
    return Table((*columns, Column("id", optional=True)), (*lines, folded(missing)))


def _promises(id: str, failure: str) -> bool:
    """Whether a bound promises the very thing that is measured for this goal."""
    if id == AGNOSTIC_BOUND or root(id) == "excess_failure":
        return True
    return failure == "failure" and root(id) in ("risk_quantile", "failure")

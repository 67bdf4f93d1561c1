"""Tests of inequalities between intervals, and the known ones between notions of stability."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.derived import numbers_at, total
from tuiexplore.core.results.numbers import Number, best, exact
from tuiexplore.core.results.quantities import root
from tuiexplore.core.results.reasons import Reason
from tuiexplore.core.results.rows import Report, Row

Comparison = Literal["holds", "fails", "undecided"]

# Quadrature and long sums are good to about this, so a smaller excess refutes nothing.
_RELATIVE = 1e-9


def compare(
    small: tuple[float, float], large: tuple[float, float], rounding: float = 0
) -> Comparison:
    """Decide `small ≤ large` from the interval of each, overlooking an excess of `rounding`."""

    def within(lower: float, upper: float) -> bool:
        return lower <= upper or lower <= upper + _RELATIVE * abs(upper) + rounding

    if within(small[1], large[0]):
        return "holds"
    return "undecided" if within(small[0], large[1]) else "fails"


def as_bounded(id: str, number: Number) -> Number:
    """Return a row's number as bounds apply to it: absolute for a gap, and otherwise signed."""
    return number.size() if root(id) == "gap" else number


def is_below_truth(report: Report, where: Where, id: str) -> bool:
    """Return whether a bound is clearly below the quantity that it bounds."""
    truth, bound = report.number(where, root(id)), report.number(where, id)
    if truth.method == "infinite":
        return bound.value is not None
    if truth.value is None or bound.value is None:
        return False
    return compare(as_bounded(id, truth).span, bound.span, 1e-12) == "fails"


class Inequality(NamedTuple):
    """The inequality |smaller|^power ≤ larger, between the rows with those ids."""

    words: str
    smaller: str
    larger: str
    source: str = ""
    """Where it is in chapter 4 of Yehudayoff's notes."""
    power: int = 1

    @property
    def name(self) -> str:
        """The inequality in ASCII, as in `mi<=output_entropy`. It is the index of its row."""
        raised = f"^{self.power}" if self.power > 1 else ""
        return f"{self.smaller}{raised}<={self.larger}"


INEQUALITIES = (
    Inequality("H∞ ≤ H₂", "min_entropy", "collision_entropy"),
    Inequality("H₂ ≤ H", "collision_entropy", "output_entropy"),
    Inequality("MI ≤ H", "mi", "output_entropy"),
    Inequality("global² ≤ collision", "global_stability", "collision", power=2),
    Inequality("collision ≤ replicability", "collision", "replicability"),
    Inequality("global⁴ ≤ replicability", "global_stability", "replicability", "Ex. 11", power=4),
    Inequality("Σ ISMI ≤ MI", "summed_ismi", "mi", "Lemma 11"),
    Inequality("TV ≤ √(ISMI/2)", "tv_stability", "tv_stability.ismi", "Lemma 12"),
    Inequality("TV ≤ √(MI/2m)", "tv_stability", "tv_stability.mi", "Thm 10"),
    Inequality("|E gap| ≤ TV", "gap", "tv_stability", "Ex. 9"),
    Inequality("|E gap| ≤ replace-one", "gap", "replace_one"),
    Inequality("E|gap| ≤ √((MI+ln 2)/2m)", "abs_gap", "abs_gap.mi", "Thm 9"),
)


class CheckedInequality(NamedTuple):
    """An inequality, the values of its sides at one point, and whether it holds there."""

    inequality: Inequality
    left: Number
    right: Number
    comparison: Comparison


def checked_inequalities(report: Report, where: Where) -> Iterator[CheckedInequality]:
    """Check each of `INEQUALITIES` whose sides both have values at this point."""
    for each in INEQUALITIES:
        if BOUNDS.is_own(each.larger):
            continue
        left, right = (best(numbers_at(report, where, id)) for id in (each.smaller, each.larger))
        if each.larger == "tv_stability" and (widths := report.numbers(where, "loss_width")):
            right = widths[0] if widths[0].value is None else right.scaled(widths[0].value)
            each = each._replace(words=f"{each.words}·(b−a)")
        if left.value is not None and right.value is not None:
            value, low, high = (None if v is None else v**each.power for v in left.size()[1:4])
            left = left._replace(value=value, low=low, high=high)
            yield CheckedInequality(each, left, right, compare(left.span, right.span, 1e-9))


def inequality_rows(report: Report, where: Where) -> Iterator[Row]:
    """Yield a row for each checked inequality, whose value is its right side less its left."""
    for each, left, right, comparison in checked_inequalities(report, where):
        margin = total(right, left.scaled(-1))
        if margin.method == "exact" and comparison == "holds":
            margin = exact(max(margin.value or 0, 0))
        yield Row(where, "inequality", margin.noted(each.words, comparison), each.name)


def flagged(row: Row, report: Report) -> Row:
    """Return the row, with a note added if it is a user's bound and is below the truth."""
    if BOUNDS.is_own(row.id) and is_below_truth(report, row.where, row.id):
        reason: Reason | None = None if row.number.is_bracket else "fails"
        return row._replace(number=row.number.noted("it is below the truth", reason))
    return row

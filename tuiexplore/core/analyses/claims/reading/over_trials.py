"""A formula in per-trial names, and the chance, mean or quantile that it has over the trials."""

import ast
import itertools
import math
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np

from tuiexplore.core.analyses.claims.reading import names
from tuiexplore.core.analyses.claims.reading.spans import Span, UndefinedError
from tuiexplore.core.analyses.claims.reading.trees import names_in, parts
from tuiexplore.core.analyses.claims.reading.trial_spans import evaluated
from tuiexplore.core.numerics.arrays import Array
from tuiexplore.core.results import intervals
from tuiexplore.core.results.numbers import Number, bracket, exact
from tuiexplore.core.results.trial_table import (
    Limits,
    TrialColumn,
    TrialTable,
    measurement_error_budget,
)

T = TypeVar("T")
_TRIALS_AT_ONCE = 2**18
_TIE, _CONTINUOUS_TIE = 1e-10, 1e-15
"""Two sides that differ by less than this share of their size are equal."""
_SPLITS, _MOST_SPLIT = 10, 64
_SETTLED = 1e-11


class NoTrialsError(UndefinedError):
    """Raised when no table of trials has a column that a formula reads."""

    def __init__(self, name: str) -> None:
        super().__init__(f"no trials give {name} here")
        self.name = name


@dataclass(frozen=True)
class OverTrials:
    """A formula to evaluate in each trial at one point.

    Each part that is the same in every trial has been replaced by a name in `fixed`.
    """

    tree: ast.expr
    fixed: Mapping[str, Span]
    tables: Sequence[TrialTable]
    """The point's tables of trials, with any exact law first."""
    level: float
    averaged: bool
    """Whether it reads the errors averaged over the posterior."""

    def chance(self) -> Number:
        """Return the probability that the formula, which must be an event, is true."""
        table = self.table(continuous=True)
        if table.split and (found := self.remembered(table, "P", self._by_splitting)) is not None:
            return found
        return self.remembered(self.table(), "P", lambda t: t.chance(*self._event(t), self.level))

    def mean(self) -> Number:
        """Return the formula's mean over the trials."""
        return self.remembered(self.table(), "E", self._mean)

    def quantile(self, delta: float) -> Number:
        """Return the value that the formula exceeds in a share δ of the trials."""

        def of(table: TrialTable, values: Array, level: float) -> Number:
            if table.chances is not None:
                return exact(intervals.exact_quantile(values, table.chances, delta))
            found = intervals.quantile_or_reason(values, delta, level, (-math.inf, math.inf))
            if found.value is None:
                raise UndefinedError(found.note)
            return found

        return self.remembered(self.table(), delta, lambda table: self._between(table, of))

    def table(self, continuous: bool = False) -> TrialTable:
        """Return the first table with every column that is read, or raise NoTrialsError.

        A continuous law is considered only if `continuous` is set, since only a chance can use one.
        """
        lacking = self._read[0] if self._read else "risk"
        for whole in (each for each in self.tables if continuous or not each.split):
            table = whole.over_posterior if self.averaged and whole.over_posterior else whole
            missing = [name for name in self._read if _column(table, name) is None]
            if self.averaged and "posterior_kl" not in table.columns:
                missing.append("posterior_kl")
            if not missing:
                return table
            lacking = next(iter(missing), lacking)
        raise NoTrialsError(lacking)

    def remembered(
        self, table: TrialTable, what: Hashable, compute: Callable[[TrialTable], T]
    ) -> T:
        """Return `compute(table)`, cached in the table under `what` and this formula."""
        key = what, self._text, *self.fixed.values(), self.level
        if key not in table.remembered:
            table.remembered[key] = compute(table)
        found: T = table.remembered[key]
        return found

    def values(self, table: TrialTable) -> Iterator[tuple[dict[str, Limits], int]]:
        """Yield the limits of each name for a chunk of trials, and the chunk's length."""
        whole = {name: self._column(table, name).limits(self.level) for name in self._read}
        for start in range(0, table.size, _TRIALS_AT_ONCE):
            rows = slice(start, start + _TRIALS_AT_ONCE)
            run = {name: _rows_of(limits, rows) for name, limits in whole.items()}
            yield self._constants | run, min(table.size - start, _TRIALS_AT_ONCE)

    def limits(self, table: TrialTable) -> Limits:
        """Return the least and the most that the formula can be in each trial."""
        return joined([defined(self.tree, *run) for run in self.values(table)])

    @cached_property
    def _text(self) -> str:
        return ast.unparse(self.tree)

    @cached_property
    def _read(self) -> list[str]:
        unbound = (*self.fixed, names.FREE_CONSTANT)
        return [name for name in dict.fromkeys(names_in(self.tree)) if name not in unbound]

    @cached_property
    def _constants(self) -> dict[str, Limits]:
        return {name: as_limits(span.low, span.high) for name, span in self.fixed.items()}

    def _column(self, table: TrialTable, name: str) -> TrialColumn:
        column = _column(table, name)
        assert column is not None
        return column

    def _event(self, table: TrialTable) -> Limits:
        tie = _CONTINUOUS_TIE if table.split else _TIE
        return joined([_holds(self.tree, *run, tie) for run in self.values(table)])

    def _by_splitting(self, table: TrialTable) -> Number | None:
        """Return the chance under a continuous law, by subdividing the undecided intervals.

        Returns None if too many stay undecided.
        """
        total = 0.0
        for _ in range(_SPLITS):
            surely, maybe = self._event(table)
            assert table.chances is not None and table.split
            total += float(table.chances @ surely)
            undecided = maybe & ~surely
            if table.chances @ undecided <= _SETTLED * total + 1e-300:
                return exact(min(total, 1.0))
            if np.count_nonzero(undecided) > _MOST_SPLIT:
                break
            table = table.split(undecided)
        return None

    def _mean(self, table: TrialTable) -> Number:
        ranges = {name: as_limits(*self._column(table, name).range) for name in self._read}
        least, most = map(float, evaluated(self.tree, self._constants | ranges))

        def of(table: TrialTable, values: Array, level: float) -> Number:
            if not (np.abs(values) < 1e100).all():
                raise UndefinedError("it is infinite, or above 1e100, in some trials")
            if table.chances is not None:
                mean, size = (float(table.chances @ each) for each in (values, np.abs(values)))
                return exact(mean if abs(mean) > 1e-11 * size else 0.0)
            if most - least < 1e100:
                ends = min(least, float(values.min())), max(most, float(values.max()))
                return intervals.long_tailed_mean(values, level, *ends)
            if found := intervals.unbounded_mean(values, level):
                return found
            raise UndefinedError(f"{table.size:,} trials are too few for a tail this heavy")

        return self._between(table, of)

    def _between(
        self, table: TrialTable, statistic: Callable[[TrialTable, Array, float], Number]
    ) -> Number:
        """Compute a statistic of the formula, as a bracket if its values only have limits.

        The statistic must be nondecreasing in each value.
        """
        low, high = self.limits(table)
        if low is high:
            return statistic(table, low, self.level)
        level = self.level + measurement_error_budget(self.level)
        below, above = (statistic(table, end, level) for end in (low, high))
        return bracket(below.span[0], above.span[1], below.trials)


def _column(table: TrialTable, name: str) -> TrialColumn | None:
    return table.columns.get(name) or table.columns.get("gap" if name == "gen" else name)


def as_limits(low: float, high: float) -> Limits:
    """Return limits that are the same in every trial."""
    least = np.array(float(low))
    return least, least if low == high else np.array(float(high))


def _rows_of(limits: Limits, rows: slice) -> Limits:
    low = limits[0][rows]
    return low, low if limits[0] is limits[1] else limits[1][rows]


def joined(runs: Sequence[Limits]) -> Limits:
    """Concatenate the limits of several chunks of trials."""
    if len(runs) == 1:
        return runs[0]
    low = np.concatenate([run[0] for run in runs])
    is_exact = all(run[0] is run[1] for run in runs)
    return low, low if is_exact else np.concatenate([run[1] for run in runs])


def defined(node: ast.expr, values: Mapping[str, Limits], size: int) -> Limits:
    """Evaluate a formula in each of `size` trials. Raise UndefinedError if any has no value."""
    low, high = evaluated(node, values)
    if np.isnan(low).any() or np.isnan(high).any():
        raise UndefinedError(
            "it has no value in some trials: a root may be of a negative number, or your own code "
            "may have given none"
        )
    least = np.broadcast_to(low, size)
    return least, least if low is high else np.broadcast_to(high, size)


def _holds(event: ast.expr, values: Mapping[str, Limits], size: int, tie: float) -> Limits:
    """Return masks of the trials in which an event surely holds, and in which it may."""
    if isinstance(event, ast.UnaryOp):
        return _not(_holds(event.operand, values, size, tie))
    assert isinstance(event, ast.Compare)
    sides, found = [defined(part, values, size) for part in parts(event)], []
    for (left, right), sign in zip(itertools.pairwise(sides), event.ops, strict=True):
        if isinstance(sign, ast.LtE | ast.Gt | ast.Eq):
            below = at_most(left, right, tie)
            found.append(_not(below) if isinstance(sign, ast.Gt) else below)
        if isinstance(sign, ast.GtE | ast.Lt | ast.Eq):
            above = at_most(right, left, tie)
            found.append(_not(above) if isinstance(sign, ast.Lt) else above)
    if len(found) == 1:
        return found[0]
    surely, maybe = (np.all(each, axis=0) for each in zip(*found, strict=True))
    return surely, surely if all(a is b for a, b in found) else maybe


def at_most(small: Limits, large: Limits, tie: float = _TIE) -> Limits:
    """Return masks of the trials in which small ≤ large surely holds, and in which it may."""

    def within(a: Array, b: Array) -> Array:
        return np.asarray(a <= b * np.where(b < 0, 1 - tie, 1 + tie))

    surely = within(small[1], large[0])
    is_exact = small[0] is small[1] and large[0] is large[1]
    return surely, surely if is_exact else within(small[0], large[1])


def _not(event: Limits) -> Limits:
    surely = ~event[1]
    return surely, surely if event[0] is event[1] else ~event[0]

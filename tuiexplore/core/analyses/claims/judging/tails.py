"""Tail claims, which limit how often an inequality fails, and what is read from their trials."""

import ast
import math
from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from tuiexplore.core.analyses.claims.reading.claim import Claim
from tuiexplore.core.analyses.claims.reading.formula import Adjustment, Side
from tuiexplore.core.analyses.claims.reading.names import FREE_CONSTANT, is_per_trial
from tuiexplore.core.analyses.claims.reading.over_trials import OverTrials, as_limits, at_most
from tuiexplore.core.analyses.claims.reading.spans import UndefinedError
from tuiexplore.core.analyses.claims.reading.trees import (
    CHANCE,
    MEAN,
    QUANTILE,
    call,
    called,
    names_in,
    parts,
    written_out,
)
from tuiexplore.core.analyses.claims.reading.trial_spans import evaluated
from tuiexplore.core.numerics.arrays import Array
from tuiexplore.core.results import intervals
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.numbers import Number, estimate, exact
from tuiexplore.core.results.rows import Report
from tuiexplore.core.results.trial_table import Limits, TrialTable

_LARGEST_LOG, _BISECTIONS = 100.0, 32
_ONE = ast.Constant(1)


class Tail(NamedTuple):
    """The claim that `small <= large` fails on at most a share `allowed` of samples."""

    small: ast.expr
    large: ast.expr
    allowed: Side

    @classmethod
    def of(cls, link: Claim) -> "Tail | None":
        """Recognise P(a > b) <= δ or P(a <= b) >= 1 − δ, in any orientation, or return None."""
        for place, side in enumerate(link.formulas if len(link.formulas) == 2 else ()):
            event = parts(side.tree)[0] if called(side.tree) == CHANCE else None
            if not isinstance(event, ast.Compare) or event.ops[1:]:
                continue
            if isinstance(event.ops[0], ast.Eq):
                continue
            is_failure, other = link.at_most == (place == 0), link.formulas[1 - place]
            allowed = other if is_failure else other.of(ast.BinOp(_ONE, ast.Sub(), other.tree))
            left, right = parts(event)
            left_is_small = isinstance(event.ops[0], ast.Gt | ast.GtE) == is_failure
            return cls(left, right, allowed) if left_is_small else cls(right, left, allowed)
        return None

    @property
    def has_own_constant(self) -> bool:
        """Whether C is in the inequality and nowhere else, so that each trial has a least C."""
        return FREE_CONSTANT not in self.allowed.names and FREE_CONSTANT in names_in(self._event)

    @property
    def _event(self) -> ast.expr:
        return ast.Compare(self.small, [ast.LtE()], [self.large])

    def nearness(self, report: Report, where: Where) -> float:
        """Return how near the worst trial comes to failing: −1 if far, 0 or more if it fails."""
        excess = ast.BinOp(self.small, ast.Sub(), self.large)
        formula = self.allowed.evaluation(report, where).over_trials(excess)
        values = formula.limits(formula.table())[0]
        if not np.isfinite(values).all():
            return -1.0
        worst = float(values.max())
        return worst / (abs(worst) + worst - float(values.mean()) or 1)

    def need(
        self, report: Report, where: Where, least: bool, adjust: Adjustment | None
    ) -> tuple[str, Number]:
        """Return a label for the least C (or 1/C) at which the claim holds, and that value.

        The value is a quantile of the trials' own least values.
        """
        evaluation = self.allowed.evaluation(report, where, adjust)
        allowed = evaluation.rounded(self.allowed.tree).value
        text = f"least {'C' if least else '1/C'} for {written_out(self._event)}"
        text += f", but for {self.allowed.text}"

        def compute() -> Number:
            formula = evaluation.over_trials(self._event, free=[FREE_CONSTANT])
            table = formula.table()
            needs = formula.remembered(table, least, lambda t: _needs(formula, t, least))
            return _quantile(needs, table, allowed, report.level)

        return text, evaluation.from_trials(text, compute)

    def spread(self) -> "Spread":
        """Return the formulas that a chart of this claim draws."""
        is_small_drawn = _changes(self.small) or not _changes(self.large)
        drawn, limit = (self.small, self.large) if is_small_drawn else (self.large, self.small)
        share = self.allowed.tree
        share = share if is_small_drawn else ast.BinOp(_ONE, ast.Sub(), share)
        edge: ast.expr = call(QUANTILE, drawn, share)
        if _changes(limit):  # Each trial is moved by as much as its own limit is off the mean.
            beyond = call(QUANTILE, ast.BinOp(drawn, ast.Sub(), limit), share)
            edge = ast.BinOp(beyond, ast.Add(), call(MEAN, limit))
        of = self.allowed.of
        mean, mean_limit = of(call(MEAN, drawn)), of(call(MEAN, limit))
        return Spread(of(drawn), of(limit), mean, of(edge), mean_limit, _changes(limit))


class Spread(NamedTuple):
    """The formulas that chart a tail claim: one side, its limit, their means, and a quantile.

    The claim holds exactly when `edge` is on the correct side of `mean_limit`.
    """

    drawn: Side
    limit: Side
    mean: Side
    edge: Side
    """All but the allowed share of the trials lie on the mean's side of this."""
    mean_limit: Side
    is_moved: bool
    """Whether the limit changes from trial to trial."""


def _changes(node: ast.expr) -> bool:
    """Return whether a formula changes from trial to trial."""
    return any(map(is_per_trial, names_in(node, into_terms=False)))


def _quantile(needs: Limits, table: TrialTable, allowed: float, level: float) -> Number:
    if allowed >= 1:
        return exact(0)
    if table.chances is not None:
        low, high = (intervals.exact_quantile(end, table.chances, allowed) for end in needs)
        return exact(low) if low == high else estimate((low + high) / 2, low, high, None)
    if allowed <= 0 or table.size < intervals.trials_for_quantile(min(allowed, 0.5), level):
        raise UndefinedError(f"{table.size:,} trials are too few for a chance of {allowed:.3g}")
    (low, below, _), (_, above, high) = (intervals.order_limits(n, allowed, level) for n in needs)
    return estimate((below + above) / 2, low, high, table.size)


def _needs(formula: OverTrials, table: TrialTable, least: bool) -> Limits:
    """Return each trial's least C (or 1/C) at which it may hold, and that at which it must."""
    runs = [_needs_in(formula.tree, *run, least) for run in formula.values(table)]
    return np.concatenate([run[0] for run in runs]), np.concatenate([run[1] for run in runs])


def _needs_in(event: ast.expr, values: Mapping[str, Limits], size: int, least: bool) -> Limits:
    def sides(need: Array) -> list[Limits]:
        constant = need if least else 1 / need
        return [evaluated(s, {**values, FREE_CONSTANT: (constant, constant)}) for s in parts(event)]

    def solved(surely: bool) -> Array:
        def margin(need: Array) -> Array:
            small, large = sides(need)
            return np.asarray(large[not surely] - small[surely])

        def holds(need: Array) -> Array:
            small, large = sides(need)
            return at_most(small, large, 0.0)[not surely]

        return _least(margin, holds, size)

    with np.errstate(all="ignore"):
        small, large = sides(as_limits(1, 1)[0])
        if any(np.isnan(end).any() for end in (*small, *large)):
            raise UndefinedError("it has no value in some trials")
        most = solved(surely=True)
        return most if small[0] is small[1] and large[0] is large[1] else solved(False), most


def _least(margin: Callable[[Array], Array], holds: Callable[[Array], Array], size: int) -> Array:
    """Return each trial's least positive number at which `holds`, or 0 if any will do."""
    ones, tiny = np.ones(size), math.exp(-_LARGEST_LOG)
    # Where C is a factor, as it nearly always is, the margin is a line in it.
    at_one = margin(ones)
    guess = 1 - at_one / (margin(2 * ones) - at_one)
    always, never = holds(tiny * ones), ~holds(ones / tiny)
    if (always | never | (holds(guess * (1 + 1e-9)) & ~holds(guess * (1 - 1e-9)))).all():
        return np.where(always, 0.0, np.where(never, math.inf, guess))
    low, high = -_LARGEST_LOG * ones, _LARGEST_LOG * ones
    for _ in range(_BISECTIONS):
        is_enough = holds(np.exp(middle := (low + high) / 2))
        low, high = np.where(is_enough, low, middle), np.where(is_enough, middle, high)
    return np.where(always, 0.0, np.where(never, math.inf, np.exp(high)))


def spread_of(claim: Claim) -> Spread | None:
    """Return the formulas that chart a single inequality about each sample, or else None."""
    tail = Tail.of(claim.links[0]) if claim.allowed and not claim.is_chain else None
    return tail.spread() if tail else None

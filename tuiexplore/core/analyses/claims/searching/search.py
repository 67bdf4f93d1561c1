"""A coarse search for the points that are most against a claim.

It only nominates points. It has its own draws, so selecting on them does not bias a verdict on
fresh ones. Each step yields the plans that it needs, and goes on once they are computed.
"""

import math
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from tuiexplore.core.analyses.claims.judging import constant
from tuiexplore.core.analyses.claims.judging.axes import size_of
from tuiexplore.core.analyses.claims.judging.comparison import pair_at, widen_for_rounding
from tuiexplore.core.analyses.claims.judging.constant import NestedRanges
from tuiexplore.core.analyses.claims.judging.tails import Tail
from tuiexplore.core.analyses.claims.reading.claim import Claim
from tuiexplore.core.analyses.claims.reading.spans import Span, UndefinedError
from tuiexplore.core.analyses.claims.searching.moves import Moves
from tuiexplore.core.analyses.claims.searching.probes import coarse_plan, size_of_plan
from tuiexplore.core.analyses.claims.searching.scope import Scope
from tuiexplore.core.measure.plan import Plan
from tuiexplore.core.measure.point import Point
from tuiexplore.core.numerics.seeds import generator
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.numbers import Number
from tuiexplore.core.results.rows import Report

Steps = Generator[list[Plan], None, None]
Filter = Callable[[Where], bool]

_STRIDES = (2, 1, 0.3, 0.01)
"""The lengths of a climb's steps, in powers of ten. The last moves to the next value."""
_NOMINEES = 3


class Budget(NamedTuple):
    """The most points that a search may try, and the most cells that it may handle."""

    points: float
    cells: float


def _cautious(id: str, number: Number) -> Number:
    """Widen a number so that the search does not chase noise.

    An estimate of a zero gap still has a positive absolute value. Among hundreds of points, some of
    those would pass for real.
    """
    if id == "gap" and number.method == "estimate":
        low, high = number.size().span
        if low < abs(number.value or 0) / 2:
            return number._replace(low=-high, high=high)
    if id == "failure" and number.trials and number.span[0] * number.trials < 0.5:
        return number._replace(low=0.0)  # One or two failures may not come again in a fresh test.
    return widen_for_rounding(id, number)


class Objective:
    """Scores of how strongly each point is against one inequality, by its cautious ends."""

    def __init__(self, link: Claim, least: bool) -> None:
        """Start with no scores. `least` is True if a larger free C weakens the inequality."""
        self.link, self._least = link, least
        self.seeks_constant = link.has_constant and link.formulas[0].constant is None
        self.compared: list[Where] = []
        self.scores: dict[Where, tuple[float, float]] = {}
        """The excess relative to the two sides, and then the absolute one. Above 0 refutes."""
        self.needs: dict[Where, Span] = {}

    def add(self, report: Report, where: Where) -> None:
        """Score a point from its report, unless the sides have no value there."""
        try:
            if self.seeks_constant:
                need = constant.need_at(self.link, report, where, self._least, _cautious)
                self.needs[where], small, large = need, need.low, 0.0
            else:
                pair = pair_at(self.link, report, where, _cautious)
                small, large = pair.small.low, pair.large.high
                if (tail := Tail.of(self.link)) and (small <= 0 or large >= 1):
                    # No trial may have failed, but the way uphill is where one comes near it.
                    self.compared.append(where)
                    self.scores[where] = tail.nearness(report, where) / 2 - 1.5, 0.0
                    return
        except UndefinedError:
            return
        self.compared.append(where)
        # A side that cannot be told from 0 shows no way uphill.
        if small and small > -math.inf and large < math.inf:
            share = 1 if math.isinf(small - large) else (small - large) / (abs(small) + abs(large))
            self.scores[where] = share, small - large

    def ranked(self, allowed: Filter | None = None) -> list[Where]:
        """Return the scored points that `allowed` accepts, worst first, then smallest first."""
        found = sorted(filter(allowed, self.scores), key=size_of)
        return sorted(found, key=self.scores.__getitem__, reverse=True)

    @property
    def counterexamples(self) -> list[Where]:
        """The points that seem to refute the inequality, smallest first.

        Against a free constant, a point does so only if no C will do.
        """
        found = (
            where
            for where, (share, excess) in self.scores.items()
            if (excess == math.inf if self.seeks_constant else share > 1e-9)
        )
        return sorted(found, key=size_of)


class Search:
    """A search within a scope and a budget, for the points that score worst on the objectives."""

    def __init__(
        self,
        scope: Scope,
        objectives: Sequence[Objective],
        budget: Budget,
        report_of: Callable[[Plan], Report],
        allowed: Callable[[Point], bool] = lambda _: True,
    ) -> None:
        self.objectives, self.budget = objectives, budget
        self.points: dict[Where, Point] = {}
        """The points that have been tried."""
        self.widening: NestedRanges | None = None
        self.out_of_budget = False
        self._scope, self._report_of, self._allowed = scope, report_of, allowed
        self._moves = Moves(scope, generator(scope.grid.seed, "search"))
        self._seen: set[Where] = set()
        self._spent, self._share = 0.0, 0.0

    @property
    def cells_left(self) -> float:
        """An estimate of the cells still to be handled, if later points are like those so far."""
        used = max(len(self.points) / self.budget.points, self._spent / self.budget.cells)
        return max(self._spent / used - self._spent, 0) if used else self.budget.cells

    def look_at_corners(self) -> Steps:
        """Try the corners of n and m, and shrink any counterexample. `run` starts with this."""
        self._share = 0.25
        yield from self._look(self._moves.corners())
        self._share = 0.4
        for objective in self.objectives:
            yield from self._shrink(objective)

    def run(self, around: Sequence[Point] = ()) -> Steps:
        """Try the corners and random points, then climb, and shrink or widen for each objective.

        Each stage may go on until a given share of the whole budget is spent, so what one leaves
        the next can use. Some random points are drawn near those in `around`.
        """
        yield from self.look_at_corners()
        self._share = 0.5 if self._scope.family or around else 0.4
        count = self._share * self.budget.points - len(self.points)
        yield from self._look(self._moves.scattered(around) for _ in range(int(count)))
        start = self._share
        for place, objective in enumerate(self.objectives, 1):
            room = (1 - start) / len(self.objectives)
            self._share = start + room * (place - 0.5)
            yield from self._climb_from_the_worst(objective, 1)
            self._share = start + room * place
            if objective.counterexamples:
                yield from self._shrink(objective)
            elif objective.seeks_constant:
                yield from self._widen(objective)
            else:
                self._share -= room / 5
                yield from self._climb_from_the_worst(objective, 12 if self._scope.family else 3)
                self._share += room / 5
                yield from self._shrink(objective)

    def nominees(self) -> Iterator[Point]:
        """Yield the points to test on fresh trials: the worst, and the smallest that refute.

        For a free constant, they include the points that show how it grows.
        """
        for objective in self.objectives:
            chosen = objective.ranked()[:_NOMINEES] + objective.counterexamples[:_NOMINEES]
            if objective.seeks_constant and (widening := self.widening):
                for level in (0, 1):
                    chosen += objective.ranked(partial(widening.contains, level=level))[:1]
                chosen += self._steps_back(objective, widening)
            yield from (self.points[where] for where in chosen)

    def _look(self, points: Iterable[Point]) -> Steps:
        """Compute and score the new points, cheapest first, while the budget lasts."""
        fresh = {p.where: p for p in points if p.where not in self._seen and self._allowed(p)}
        plans = {where: coarse_plan(point, self._scope) for where, point in fresh.items()}
        self._seen |= {where for where, planned in plans.items() if not planned}
        batch = []
        for planned in sorted(filter(None, plans.values()), key=size_of_plan):
            spent, where = self._spent + size_of_plan(planned), planned.point.where
            if (
                len(self.points) >= self._share * self.budget.points
                or spent > self._share * self.budget.cells
            ):
                self.out_of_budget = self.out_of_budget or self._share > 0.89
                break
            self._spent, self.points[where] = spent, fresh[where]
            self._seen.add(where)
            batch.append(planned)
        if batch:
            yield batch
        for planned in batch:
            report = self._report_of(planned)
            for objective in self.objectives:
                objective.add(report, planned.point.where)

    def _climb_from_the_worst(self, objective: Objective, climbs: int) -> Steps:
        """Climb several times, each from the worst point that is far from the earlier climbs."""
        reached: list[Where] = []
        for _ in range(climbs):
            far = (w for w in objective.ranked() if all(w.distance(r) >= 1 for r in reached))
            if not (start := next(far, None)):
                return
            reached += [start, (yield from self._climb(objective, start))]

    def _climb(
        self, objective: Objective, where: Where, allowed: Filter = lambda _: True
    ) -> Generator[list[Plan], None, Where]:
        """Run a pattern search: move to the best neighbour, or shorten the stride if none is."""
        for stride in _STRIDES:
            while True:
                point = self.points[where]
                near = [*self._moves.steps(point, stride)]
                if stride == 1:
                    near += self._moves.others(point)
                if stride < 1:
                    near += self._moves.near_targets(point)
                yield from self._look(each for each in near if allowed(each.where))
                scored = [p.where for p in near if p.where in objective.scores and allowed(p.where)]
                best = max([where, *scored], key=objective.scores.__getitem__)
                if best == where:
                    break
                where = best
        return where

    def _shrink(self, objective: Objective) -> Steps:
        """Look for ever smaller counterexamples, starting from the smallest so far."""
        smallest = None
        while (found := objective.counterexamples) and found[0] != smallest:
            point = self.points[smallest := found[0]]
            yield from self._look(self._moves.smaller(point))
            if objective.counterexamples[0] == smallest:
                # Another number may have to move for n or m to fall.
                lower = [
                    p
                    for p in self._moves.steps(point, 0.01)
                    if size_of(p.where) < size_of(smallest)
                ]
                near = (
                    p for q in lower for stride in (3, 0.3) for p in self._moves.steps(q, stride)
                )
                near = (p for p in near if size_of(p.where) < size_of(point.where))
                yield from self._look(near)

    def _widen(self, objective: Objective) -> Steps:
        """Find how far out the rows have values, then the largest need in two narrower ranges."""
        worst = None
        while (ranked := objective.ranked()) and ranked[0] != worst:
            point = self.points[worst := ranked[0]]
            yield from self._look(p for a in self._scope.axes for p in self._moves.line(point, a))
        if worst is None:
            return
        self.widening = widening = constant.widening_of(self._scope.axes, objective.needs)
        for level in (1, 0):
            drawn_in = point = self.points[objective.ranked()[0]]
            near = []
            for axis in widening.passed(point.where, level):
                edge = widening.edge(axis, level, point.where)
                near.append(self._moves.put(point, axis, edge))
                drawn_in = self._moves.put(drawn_in, axis, edge)
            yield from self._look([*near, drawn_in])
            inside = partial(widening.contains, level=level)
            for start in objective.ranked(inside)[:1]:
                yield from self._climb(objective, start, inside)

    def _steps_back(self, objective: Objective, widening: NestedRanges) -> Iterator[Where]:
        """Yield, for each axis, the point that takes the worst one back to the middle range."""
        worst = objective.ranked()[0]
        for axis in widening.passed(worst, 1):
            if back := widening.step_back(axis, worst, objective.scores):
                yield back

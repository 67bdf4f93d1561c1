"""A check from start to finish: the grid, the search, and a fresh test of what it finds."""

from collections.abc import Generator, Iterable, Iterator
from dataclasses import replace
from functools import partial

from tuiexplore.core.analyses.claims.described import described_rows
from tuiexplore.core.analyses.claims.judging.constant import wants_large
from tuiexplore.core.analyses.claims.judging.record import Beyond, Coverage, Judgement
from tuiexplore.core.analyses.claims.judging.verdict import (
    Origin,
    as_judged,
    joint_level,
    judge,
    with_verdict,
)
from tuiexplore.core.analyses.claims.searching.probes import look_at, test_of, trials_of
from tuiexplore.core.analyses.claims.searching.scope import LABEL_NOISE, OTHER_TARGETS, Scope
from tuiexplore.core.analyses.claims.searching.search import Budget, Objective, Search
from tuiexplore.core.measure.plan import Plan
from tuiexplore.core.measure.point import Point
from tuiexplore.core.measure.point_rows import point_rows
from tuiexplore.core.measure.tasks import Task
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.rows import Report, Row
from tuiexplore.core.specs import limits
from tuiexplore.engine.cache import Cache
from tuiexplore.engine.computing import computing
from tuiexplore.engine.forecast import Forecast
from tuiexplore.engine.pools import Pool
from tuiexplore.engine.scheduler import Scheduler
from tuiexplore.engine.stream import Progress, Run

_USUAL_TRIALS = 2000
_BEYOND_SHARE = 0.2


class Check:
    def __init__(self, scope: Scope, scheduler: Scheduler) -> None:
        self.scope, self._store, self._forecast = scope, scheduler.store, scheduler.forecast
        self._grid = Run(scope.grid, scheduler, scope.reads, scope.reads)
        self._search: Search | None = None
        self._tested: dict[Where, Plan] = {}
        self._beyond: Beyond | None = None
        self._stage: str | Search | None = "grid"
        self._decided = False
        self._most_judged = len(scope.grid.points)
        """Fixed before the fresh trials are seen, since the level of the intervals rests on it."""

    def batches(self) -> Iterator[list[Task]]:
        """Each must be computed before the next is asked for."""
        yield self._grid.tasks
        for plans in self._after_the_grid():
            # Naming finished tasks keeps their draws in the store.
            tasks = (task for each in (*plans, *self._tested.values()) for task in each.tasks)
            yield [*self._grid.tasks, *tasks]
        self._stage = None

    @property
    def plans(self) -> dict[Where, Plan]:
        """Those of the grid."""
        return self._grid.plans

    def check_refusals(self) -> None:
        self._grid.check_refusals()

    def progress(self) -> Progress:
        progress, stage = self._grid.progress(), self._stage
        forecast, searching = self._forecast(), 0.0
        if isinstance(stage, Search):
            searching = stage.cells_left
            doing = "searching" if stage is self._search else "looking beyond the scope"
            stage = f"{doing}: {len(stage.points)} of at most {stage.budget.points:.0f} points"
        elif stage == "grid":
            untimed = progress._replace(forecast=Forecast())
            stage = f"the grid: {untimed}" if progress.wanted else "the grid"
            searching = self._budget().cells if self.scope.is_searched else 0.0
        forecast = forecast._replace(seconds=forecast.seconds + searching * forecast.pace)
        return progress._replace(stage=stage or "", forecast=forecast)

    def report(self) -> Report:
        found = self._judged()
        found.coverage = self._coverage(found.focus.point)
        if found.verdict == "holds" and found.coverage.misses_noise:
            found.verdict = "inconclusive"
        if planned := self._tested.get(found.focus.point):
            found.focus.trials = trials_of(planned)
        return with_verdict(self.scope.claim, self._report(self._grid, 0.95), found)

    def _after_the_grid(self) -> Iterator[list[Plan]]:
        scope, around = self.scope, []
        if scope.is_searched:
            grid = self._grid.report()
            objectives = [
                Objective(link, link.has_constant and wants_large(link, grid, grid.points))
                for link in scope.claim.links
            ]
            self._stage = self._search = Search(scope, objectives, self._budget(), self._rows)
            yield from self._search.run()
            self._stage, around = (
                "testing the worst points on fresh trials",
                [*self._search.nominees()],
            )
            self._most_judged += len(around) + len(scope.grid.m)
            yield from self._test(around, 1.0)
            yield from self._test(self._curve(), 0.25)
        self._decided = True
        if scope.left_out and (found := self._judged()).verdict == "holds":
            yield from self._look_beyond(found, around)

    def _budget(self, share: float = 1.0) -> Budget:
        """More trials buy more work, and a chain or a family of targets gets more points."""
        scope = self.scope
        points = limits.SEARCH_POINTS * (1 + len(scope.claim.links)) / 2
        points *= 3 if scope.family else 1.5 if scope.agnostic else 1
        work = limits.SEARCH_CELLS * max(scope.grid.trials / _USUAL_TRIALS, 0.25)
        return Budget(share * points, share * work)

    def _test(self, points: Iterable[Point], share: float) -> Iterator[list[Plan]]:
        done = {point.where for point in self.scope.grid.points} | self._tested.keys()
        plans = [test_of(point, self.scope, share) for point in points if point.where not in done]
        self._tested |= {each.point.where: each for each in plans if each}
        yield []

    def _curve(self) -> Iterator[Point]:
        """Along m through the smallest counterexample, for the chart."""
        found = self._judged()
        if found.smallest is not None and (tested := self._tested.get(found.focus.point)):
            line = (replace(tested.point, m=m) for m in self.scope.grid.m)
            yield from (point for point in line if look_at(point, self.scope))

    def _look_beyond(self, found: Judgement, around: list[Point]) -> Iterator[list[Plan]]:
        scope = self.scope
        noises = scope.grid.noise if not scope.varies("noise") else None

        def outside(point: Point) -> bool:
            noisy = noises is not None and point.noise not in noises
            return noisy or not (scope.family or point.problem.target in scope.targets)

        objectives = [Objective(link, True) for link in as_judged(scope.claim, found).links]
        wider, budget = replace(scope, agnostic=True), self._budget(_BEYOND_SHARE)
        self._stage = search = Search(wider, objectives, budget, self._rows, outside)
        yield from search.run(around or scope.grid.points)
        seen = {where for each in objectives for where in each.compared}
        usual = {target.spec for target in scope.targets}
        reached = {
            LABEL_NOISE: any(where.noise not in (noises or ()) for where in seen),
            OTHER_TARGETS: any(where.target not in usual for where in seen),
        }
        self._beyond = Beyond(
            what=" or ".join(each for each in scope.left_out if reached[each]),
            unseen=" or ".join(each for each in scope.left_out if not reached[each]),
            points=len(seen),
            fails_at=next((w for each in objectives for w in each.counterexamples), None),
        )

    def _rows(self, planned: Plan, level: float = 0.95) -> list[Row]:
        rows = point_rows(planned, self._store.draws(planned), level)
        return [*rows, *described_rows(planned.point, self.scope.reads)]

    def _report(self, grid: Run, level: float) -> Report:
        report = grid.report()
        rows = [row for planned in self._tested.values() for row in self._rows(planned, level)]
        return replace(report, rows=[*report.rows, *rows], partial=not self._decided)

    def _judged(self) -> Judgement:
        scope, search = self.scope, self._search
        level = joint_level(scope.claim, self._most_judged)
        origin = Origin(
            scope.is_pinned, self._tested, scope.axes, search.widening if search else None
        )
        return judge(scope.claim, self._report(self._grid.at_level(level), level), origin)

    def _coverage(self, closest: Where) -> Coverage:
        scope, search = self.scope, self._search
        seen = [w for each in search.objectives for w in each.compared] if search else []
        values = {
            axis.name: [x for where in seen if (x := axis.of(where)) is not None]
            for axis in scope.axes
            if axis.free
        }
        return Coverage(
            given=scope.typed,
            pinned=scope.is_pinned,
            agnostic=scope.agnostic,
            worst=scope.worst,
            scouted=len(set(seen)),
            ranges={name: (min(found), max(found)) for name, found in values.items() if found},
            edges=[
                a.name for a in scope.axes if a.is_cut_short_at(closest, values.get(a.name, []))
            ],
            targets=len({where.target for where in seen}),
            out_of_budget=bool(search and search.out_of_budget),
            beyond=self._beyond,
        )


def checking(scope: Scope, pool: Pool, cache: Cache | None = None) -> Generator[Check, None, None]:
    """Yields the same check at the start, about five times a second, and when it is complete."""
    return computing(partial(Check, scope), pool, cache)

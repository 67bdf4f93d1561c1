"""Checks a claim: tries a grid, searches beyond it, and retests the worst on fresh trials."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from tuiexplore.core.analyses.claims.described import described_rows
from tuiexplore.core.analyses.claims.judging.constant import larger_c_weakens
from tuiexplore.core.analyses.claims.judging.record import Beyond, Coverage, Judgement
from tuiexplore.core.analyses.claims.judging.verdict import (
    Origin,
    as_judged,
    joint_level,
    judge,
    with_verdict,
)
from tuiexplore.core.analyses.claims.searching.probes import (
    FEWEST_TRIALS,
    coarse_plan,
    confirming_plan,
    trials_of,
)
from tuiexplore.core.analyses.claims.searching.scope import LABEL_NOISE, OTHER_TARGETS, Scope
from tuiexplore.core.analyses.claims.searching.search import Budget, Objective, Search
from tuiexplore.core.analyses.reports import make_report
from tuiexplore.core.measure.plan import Plan
from tuiexplore.core.measure.point import Point
from tuiexplore.core.measure.point_rows import point_rows, point_tables
from tuiexplore.core.measure.tasks import Task
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.quantities import EACH_TRIAL
from tuiexplore.core.results.rows import Report
from tuiexplore.core.results.trial_table import TrialTable
from tuiexplore.core.specs import limits
from tuiexplore.engine.cache import Cache
from tuiexplore.engine.computing import computing
from tuiexplore.engine.forecast import Forecast
from tuiexplore.engine.pools import Pool
from tuiexplore.engine.scheduler import Scheduler
from tuiexplore.engine.stream import Progress, Run

_USUAL_TRIALS, _ROUGH_TRIALS = 2000, 511
_REFINEMENTS = 3
_MOST_TESTED = 16
"""The most points that a search nominates for a fresh test, for each inequality of the claim."""
_TESTING = "testing the worst points on fresh trials"
_BEYOND_SHARE = 0.2


class Check:
    """The check of one claim, as a `Work`: a grid, a search, and a fresh test of what it finds."""

    def __init__(self, scope: Scope, scheduler: Scheduler) -> None:
        self.scope, self._store, self._forecast = scope, scheduler.store, scheduler.forecast
        self._grid = Run(scope.grid, scheduler, scope.reads, scope.reads)
        self.plans = dict(self._grid.plans)
        """The plans of the grid, with the full number of trials."""
        self._search: Search | None = None
        self._tested: dict[Where, Plan] = {}
        self._beyond: Beyond | None = None
        self._stage: str | Search | None = "grid"
        self._decided = False
        self._point_reports: dict[tuple[Where, float], tuple[list[int], Report]] = {}
        self._rough = dict.fromkeys(self.plans if _starts_rough(scope) else (), _ROUGH_TRIALS)
        """The reduced number of trials at each point of the grid that is not yet refined."""
        self._grid.want(_first_curve(scope) if _may_stop_early(scope) else scope.reads, self._rough)
        # The confidence level is fixed in advance, so it counts every point that may be judged.
        tested = _MOST_TESTED * len(scope.claim.links) + len(scope.grid.m)
        judged = len(self.plans) + len(self._rough) + (tested if scope.is_searched else 0)
        self._level = joint_level(scope.claim, judged)

    def batches(self) -> Iterator[list[Task]]:
        """Yield the tasks of each stage. Each batch must be computed before the next is taken."""
        yield self._grid.tasks
        for plans in self._after_the_grid():
            # Naming finished tasks keeps their draws in the store.
            tasks = (task for each in (*plans, *self._tested.values()) for task in each.tasks)
            yield [*self._grid.tasks, *tasks]
        self._stage = None

    @property
    def searched_fits(self) -> float:
        """The most trials that the search may make, beyond those of the grid."""
        scope, trials = self.scope, self.scope.grid.trials
        if not (scope.is_searched or scope.left_out):
            return 0
        looked = self._budget().points * (scope.is_searched + _BEYOND_SHARE)
        tested = _MOST_TESTED * len(scope.claim.links) + len(scope.grid.m)
        return looked * min(trials, max(trials // 4, FEWEST_TRIALS)) + tested * trials

    def check_refusals(self) -> None:
        """Raise InputError if the learner cannot be fitted at any point of the grid."""
        self._grid.check_refusals()

    def progress(self) -> Progress:
        """Return the current stage, with a forecast that includes the search still to come."""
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

    def report(self, whole: bool = True) -> Report:
        """Return the verdict so far, with the rows of the grid and of the retested points.

        Unless `whole`, the grid has only the rows that the verdict's page shows.
        """
        found = self._judged()
        found.coverage = self._coverage(focus := found.focus.point)
        if found.verdict == "holds" and found.coverage.misses_noise:
            found.verdict = "inconclusive"
        tested = self._tested.get(focus)
        found.focus.trials = trials_of(tested) if tested else self._rough.get(focus)
        if whole:
            grid = self._grid.report()
        else:
            shown = {_parts(at) for at in (focus, found.points[found.worst].point)}
            plans = [each for at, each in self._grid.plans.items() if _parts(at) in shown]
            slim = self._joined(plans or self._grid.plans.values(), 0.95)
            grid = make_report(self.scope.grid, [slim.rows], False, slim.trials or {})
        more = self._joined(self._tested.values(), 0.95)
        trials = {**(grid.trials or {}), **(more.trials or {})}
        report = replace(grid, rows=grid.rows + more.rows, trials=trials, partial=not self._decided)
        return with_verdict(report, found)

    def _after_the_grid(self) -> Iterator[list[Plan]]:
        """Yield the plans of the later stages. An empty list runs just the grid and retests."""
        scope, around = self.scope, []
        if scope.is_searched:
            around = yield from self._search_and_test()
            yield from self._refine()
            yield from self._test(self._curve(), 0.25)
        self._decided = True
        if scope.left_out and (found := self._judged()).verdict == "holds":
            yield from self._look_beyond(found, around)

    def _search_and_test(self) -> Generator[list[Plan], None, list[Point]]:
        """Search until a fresh test refutes the claim, or to the end.

        Return the worst points, or none if the search stopped early.
        """
        scope, claim = self.scope, self.scope.claim
        grid = self._joined(self._grid.plans.values() if claim.has_constant else (), 0.95)
        objectives = [
            Objective(link, link.has_constant and larger_c_weakens(link, grid, grid.points))
            for link in claim.links
        ]
        self._search = search = Search(scope, objectives, self._budget(), self._at_point)
        if _may_stop_early(scope):
            self._stage = search
            yield from search.look_at_corners()
            if objectives[0].counterexamples:
                self._stage = _TESTING
                yield from self._test(search.nominees(), 1.0)
                if any(p.searched and p.status == "refuted" for p in self._judged().points):
                    return []
            self._stage = "grid"
            self._tested = {at: each for at, each in self._tested.items() if at not in self.plans}
            self._grid.want(scope.reads, self._rough)
            yield []
        self._stage = search
        yield from search.run()
        self._stage, worst = _TESTING, [*search.nominees()]
        yield from self._test(worst, 1.0)
        return worst

    def _refine(self) -> Iterator[list[Plan]]:
        """Run the full number of trials at the points that the verdict or its chart depends on."""
        for _ in range(_REFINEMENTS if self._rough else 0):
            if not (refined := self._deciding(self._judged()) & self._rough.keys()):
                return
            self._rough = {at: trials for at, trials in self._rough.items() if at not in refined}
            self._stage = "more trials where the grid is close"
            self._grid.want(dict.fromkeys(self._grid.plans, self.scope.reads), self._rough)
            yield []

    def _deciding(self, found: Judgement) -> set[Where]:
        """Return the grid's points on the worst curve, and those that leave the verdict open."""
        doubtful = {
            each.point
            for link in found.links or [found]
            for each in link.points
            if each.status in ("open", "unavailable", "refuted") and link.verdict != "violated"
        }
        curve = found.focus.point._replace(m=None)
        return {at for at in self._grid.plans if at in doubtful or at._replace(m=None) == curve}

    def _budget(self, share: float = 1.0) -> Budget:
        """Return this share of the search's budget.

        More trials allow more work, and a chain or a family of targets gets more points.
        """
        scope = self.scope
        points = limits.SEARCH_POINTS * (1 + len(scope.claim.links)) / 2
        points *= 3 if scope.family else 1.5 if scope.agnostic else 1
        work = limits.SEARCH_CELLS * max(scope.grid.trials / _USUAL_TRIALS, 0.25)
        return Budget(share * points, share * work)

    def _test(self, points: Iterable[Point], share: float) -> Iterator[list[Plan]]:
        """Test on fresh trials those of these points that are new and not on the grid."""
        done = self._grid.plans.keys() | self._tested.keys()
        plans = [
            confirming_plan(point, self.scope, share) for point in points if point.where not in done
        ]
        self._tested |= {each.point.where: each for each in plans if each}
        yield []

    def _curve(self) -> Iterator[Point]:
        """Yield the points along m through the smallest counterexample, for the chart."""
        found = self._judged()
        if found.smallest is not None and (tested := self._tested.get(found.focus.point)):
            line = (replace(tested.point, m=m) for m in self.scope.grid.m)
            yield from (point for point in line if coarse_plan(point, self.scope))

    def _look_beyond(self, found: Judgement, around: list[Point]) -> Iterator[list[Plan]]:
        """Search briefly where `agnostic` would, to say whether the claim fails out there."""
        scope = self.scope
        noises = scope.grid.noise if not scope.varies("noise") else None

        def outside(point: Point) -> bool:
            noisy = noises is not None and point.noise not in noises
            return noisy or not (scope.family or point.problem.target in scope.targets)

        objectives = [Objective(link, True) for link in as_judged(found).links]
        wider, budget = replace(scope, agnostic=True), self._budget(_BEYOND_SHARE)
        self._stage = search = Search(wider, objectives, budget, self._at_point, outside)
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

    def _at_point(self, planned: Plan, level: float = 0.95) -> Report:
        """Return a report of the rows that the claim reads at one point, and of its trials."""
        planned, draws = planned._replace(only=self.scope.reads), self._store.draws(planned)
        rows = [
            *point_rows(planned, draws, level),
            *described_rows(planned.point, self.scope.reads),
        ]
        tables = point_tables(planned, draws) if EACH_TRIAL in self.scope.reads else []
        return Report({}, rows, trials={planned.point.where: tables}, level=level)

    def _joined(self, plans: Iterable[Plan], level: float) -> Report:
        """Return `_at_point` for several points. Each is remade only if its draws have changed."""
        rows, trials = [], dict[Where, Sequence[TrialTable]]()
        for planned in plans:
            key, counts = (planned.point.where, level), [*map(self._store.count, planned.tasks)]
            if key not in self._point_reports or self._point_reports[key][0] != counts:
                self._point_reports[key] = counts, self._at_point(planned, level)
            rows += self._point_reports[key][1].rows
            trials |= self._point_reports[key][1].trials or {}
        return Report(
            self.scope.grid.resolved(), rows, not self._decided, trials=trials, level=level
        )

    def _judged(self) -> Judgement:
        scope, search = self.scope, self._search
        origin = Origin(
            scope.is_pinned, self._tested, scope.axes, search.widening if search else None
        )
        plans = *self._grid.plans.values(), *self._tested.values()
        return judge(scope.claim, self._joined(plans, self._level), origin)

    def _coverage(self, closest: Where) -> Coverage:
        """Return a record of what the search covered. `closest` is the point in focus."""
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


def _parts(where: Where) -> tuple[object, ...]:
    return where.learner, where.distribution, where.target


def _may_stop_early(scope: Scope) -> bool:
    """Return whether one counterexample would settle the check, so that the grid can wait."""
    claim = scope.claim
    return not (scope.is_pinned or scope.family or claim.is_chain or claim.has_constant)


def _first_curve(scope: Scope) -> dict[Where, set[str]]:
    """Return the rows to compute at each point of the grid's first curve along m."""
    curve = scope.grid.places[0]._replace(m=None)
    return {at: scope.reads for at in scope.grid.places if at._replace(m=None) == curve}


def _starts_rough(scope: Scope) -> bool:
    """Return whether the grid is first tried with fewer trials.

    It is not if the user chose the trials, or both n and m, or if the claim has a constant C.
    """
    is_chosen = scope.is_pinned or "trials" in scope.given or scope.grid.trials <= _ROUGH_TRIALS
    return not (is_chosen or scope.claim.has_constant)


def checking(scope: Scope, pool: Pool, cache: Cache | None = None) -> Generator[Check, None, None]:
    """Run a check, and yield it at the start, about five times a second, and when complete."""
    return computing(partial(Check, scope), pool, cache)

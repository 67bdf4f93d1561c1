"""Finds the least m at which a learner fails no more often than δ."""

from collections import defaultdict
from collections.abc import Generator, Iterator
from dataclasses import replace
from functools import partial

from tuiexplore.core.analyses import sample_complexity
from tuiexplore.core.analyses.sample_complexity import failure_id_for
from tuiexplore.core.measure.experiment import Experiment
from tuiexplore.core.measure.point import Point
from tuiexplore.core.measure.sampled.self_test import self_tests
from tuiexplore.core.measure.sampled.trials import NO_LEAST_RISK, Trials
from tuiexplore.core.measure.tasks import NO_TRIALS, Task
from tuiexplore.core.results import intervals
from tuiexplore.core.results.numbers import NotApplicable, Number, exact, unavailable
from tuiexplore.core.results.rows import Report, Row
from tuiexplore.core.specs import limits
from tuiexplore.core.specs.errors import InputError
from tuiexplore.engine.cache import Cache
from tuiexplore.engine.computing import computing
from tuiexplore.engine.pools import Pool
from tuiexplore.engine.scheduler import Scheduler
from tuiexplore.engine.stream import Progress

_RESOLUTION, _BISECTIONS = 1.02, 6
_TESTED_SIZES = (8, 64)
# Unless told how far to go, the search stops where the trials at one m would pass this size.
_MOST_CELLS = 2 * 10**9
Goal = tuple[Point, str]
"""A point, and the id of the chance of failure that must come down to δ there."""


class SampleSearch:
    """The search for each point's sample complexity, as a `Work`: it doubles m, then bisects.

    `ceiling` is the largest m to try. If it is None, the cost of the trials sets the limit.
    """

    def __init__(self, experiment: Experiment, ceiling: int | None, scheduler: Scheduler) -> None:
        self._experiment, self._ceiling, self._scheduler = experiment, ceiling, scheduler
        self._store, self._top = scheduler.store, ceiling or limits.SAMPLE_SIZE
        self._points = [*dict.fromkeys(replace(point, m=1) for point in experiment.points)]
        self._tried: dict[Goal, dict[int, Number]] = defaultdict(dict)
        self._found: dict[Goal, Number] = {}
        self._unsound: dict[Point, dict[str, Number]] = {}
        self._stage, self._cells_to_follow = "starting", 0.0

    def batches(self) -> Iterator[list[Task]]:
        """Yield each round's tasks. Each batch must be computed before the next is taken."""
        for point in self._points:
            yield (tasks := self_tests(point, _TESTED_SIZES, self._experiment.trials))
            drawn = ((task, self._store.columns(task)) for task in tasks)
            self._unsound[point] = {
                id: n
                for task, columns in drawn
                if columns
                for id, n in task.withholds(columns).items()
            }
            for id in dict.fromkeys((failure_id_for(point.least_risk, point.noise), "failure")):
                found = self._obstacle(point, id) or (yield from self._simulate(point, id))
                self._found[point, id] = found
        self._stage = ""

    def check_refusals(self) -> None:
        """Do nothing, since here a refused fit only means that this m is not enough."""

    def progress(self) -> Progress:
        """Return the current stage, with a forecast that assumes m has nearly stopped doubling."""
        forecast = self._scheduler.forecast()
        seconds = forecast.seconds + self._cells_to_follow * forecast.pace
        trials = self._experiment.trials if any(self._tried.values()) else 0
        return Progress(trials, trials, 0, self._stage, forecast=forecast._replace(seconds=seconds))

    def report(self) -> Report:
        """Return the m that was measured at each point so far, and the m that each bound needs."""
        rows = [row for point in self._points for row in self._rows(point)]
        settings = self._experiment.resolved() | {"m": self._ceiling and [self._ceiling]}
        return Report(
            settings, rows, bool(self._stage), command="samples", about=self._experiment.origins
        )

    def _rows(self, point: Point) -> list[Row]:
        found = [self._measured(point, "failure")]
        if self._experiment.exact_limit and (solved := sample_complexity.solved(point, self._top)):
            solved = _with_advice(solved, self._top)
            found = [number for number in (*found, solved) if number.value] or [solved]
        numbers = [("measured", number) for number in found]
        if (least := point.least_risk) is None:
            numbers.append(("measured_excess", NO_LEAST_RISK))
        else:
            if failure_id_for(least, point.noise) != "failure":
                found = [self._measured(point, "excess_failure")]
            numbers += [*(("measured_excess", n) for n in found), ("least_risk", exact(least))]
        numbers += [
            *sample_complexity.sizes_from_bounds(point).items(),
            *self._unsound.get(point, {}).items(),
        ]
        return [Row(point.where._replace(m=None), id, number) for id, number in numbers]

    def _measured(self, point: Point, id: str) -> Number:
        """Return the m that is enough, or what is known of it if the search was stopped."""
        if found := self._found.get((point, id)):
            return found
        if not (tried := self._tried[point, id]):
            return unavailable("pending", "the search was stopped before it began")
        return sample_complexity.measured(tried, point.delta).noted("the search was stopped early")

    def _obstacle(self, point: Point, id: str) -> Number | None:
        """Return the reason not to search at this point, as a Number with no value, or None."""
        least = point.learner.facts(point.problem, 1).least_risk
        if (
            id == "failure"
            and not isinstance(least, NotApplicable)
            and least > (point.noise + point.epsilon) * 1.000001
        ):
            return unavailable(
                "not_reached", f"no m is enough, since the best member's risk is {least:.3g}"
            )
        return None if self._experiment.trials else NO_TRIALS

    def _simulate(self, point: Point, id: str) -> Generator[list[Task], None, Number]:
        """Yield the trials of each round, and return the least m that was found to be enough."""
        failures, trials, bisected = self._tried[point, id], self._experiment.trials, 0
        refusals: dict[int, str] = {}
        some_refused = False
        for sizes in sample_complexity.sizes_to_try(failures, point.delta, self._top, _RESOLUTION):
            tasks = [Trials(replace(point, m=m), trials) for m in sizes if self._affords(point, m)]
            bisected += sizes[0] < max(failures, default=0)
            each_round = sum(trials * task.size for task in tasks)
            self._cells_to_follow = max(_BISECTIONS - bisected, 0) * each_round
            self._stage = f"{point.learner.spec}: trying m = {', '.join(map(str, sizes))}"
            yield [*tasks]
            for task in tasks:
                if columns := self._store.columns(task):
                    found = task.narrowed([id]).numbers(columns, 0.95)[id]
                    failures[task.point.m] = _with_refused(found, trials)
                    some_refused |= found.trials != trials
                else:  # An m at which most fits are refused is not enough.
                    refusals[task.point.m] = self._store.refusal(task) or ""
                    failures[task.point.m] = exact(1)
        if (last := max(failures)) in refusals:
            raise InputError(f"{refusals[last]}.")
        found = sample_complexity.measured(failures, point.delta)
        found = found.noted("a fit that was refused counts as a failure") if some_refused else found
        return _with_advice(found, last) if failures[last].value else found

    def _affords(self, point: Point, m: int) -> bool:
        """Return whether the trials at this m are within the limits on time and memory."""
        is_quick = self._experiment.trials * replace(point, m=m).trial_cells <= _MOST_CELLS
        has_room = point.learner.memory(point.problem, m) <= limits.TRIAL_BYTES
        return bool(m == 1 or self._ceiling or is_quick) and has_room


def searching_samples(
    experiment: Experiment, ceiling: int | None, pool: Pool, cache: Cache | None = None
) -> Generator[SampleSearch, None, None]:
    """Run a search, and yield it at the start, about five times a second, and when complete."""
    return computing(partial(SampleSearch, experiment, ceiling), pool, cache)


def _with_refused(failure: Number, trials: int) -> Number:
    """Return the probability that a run fails or is refused, from `failure` among the others."""
    ran = failure.trials or trials
    if ran == trials or failure.value is None:
        return failure
    found = intervals.proportion(round(failure.value * ran) + trials - ran, trials, 0.95)
    # Where risks are measured on fresh points, the interval of those that ran is the wider.
    low, high = (1 - (1 - end) * ran / trials for end in failure.span)
    return found._replace(low=min(found.span[0], low), high=max(found.span[1], high))


def _with_advice(found: Number, last: int) -> Number:
    """Add a note about -m if no m was found, and a longer search is possible."""
    if found.value is None and last < limits.SAMPLE_SIZE:
        return found.noted("-m sets how far to search")
    return found

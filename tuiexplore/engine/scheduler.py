"""Decides which blocks to run next. Its choices change when rows arrive, never what they are."""

import time
from collections.abc import Collection, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, CancelledError, Future, wait

from tuiexplore.core.learners.learner import BLOCK_CELLS
from tuiexplore.core.measure.tasks import Task
from tuiexplore.core.specs.errors import WorkersFailedError
from tuiexplore.engine.cache import Cache
from tuiexplore.engine.forecast import Forecast, RecentForecasts, forecast
from tuiexplore.engine.jobs import Job, JobResult
from tuiexplore.engine.pools import Pool
from tuiexplore.engine.store import Store
from tuiexplore.version import __version__

_JOB_SECONDS = 0.1
_STEP_SECONDS = 0.02
_ROUGH_DRAWS = 127
_GRACE_SECONDS = 0.5
_MOST_POOL_FAILURES = 4


class Scheduler:
    """Splits the wanted tasks into jobs, runs them on a pool, and keeps their draws in `store`."""

    def __init__(self, pool: Pool, cache: Cache | None = None) -> None:
        self.store = Store(cache)
        self._pool, self._cache = pool, cache
        self._tasks: dict[str, Task] = {}
        """The wanted tasks that are unfinished, by key."""
        self._wanted: list[Task] = []
        """All the wanted tasks, including the finished ones."""
        self._forecasts = RecentForecasts()
        self._running: dict[Future[JobResult], Job] = {}
        self._unwanted_since: dict[Future[JobResult], float] = {}
        self._pool_failures = 0
        self._batch: list[Task] | None = None
        self.watched: Collection[str] = ()
        """The keys of the tasks that a user is looking at. They go before all but trials."""

    def want(self, tasks: list[Task]) -> None:
        """Work on these tasks from now on.

        A job for any other task gets a moment to end, and is then killed. So does a long job that
        would keep new trials waiting. It is run again after them.
        """
        longest = {task.key: task for task in sorted(tasks, key=lambda task: task.wanted)}
        self._tasks = {task.key: longest[task.key] for task in tasks}
        self._batch, self._wanted = tasks, list(self._tasks.values())
        self._pool_failures = 0
        trials_wait = any(task.urgent and self.store.count(task) < task.wanted for task in tasks)
        self._unwanted_since = {
            future: self._unwanted_since.get(future, time.monotonic())
            for future, job in self._running.items()
            if job.task.key not in self._tasks or (trials_wait and not job.task.urgent)
        }
        self.store.trim(keep={*self._tasks, *(job.task.key for job in self._running.values())})

    @property
    def busy(self) -> bool:
        """Whether a job is running or a wanted task is unfinished."""
        return bool(self._running or self._tasks)

    @property
    def stalled(self) -> bool:
        """Whether there is work, and no worker to do it."""
        return self.busy and not self._pool.workers

    @property
    def has_rough_curves(self) -> bool:
        """Whether every point has enough trials for a first look."""
        urgent = (task for task in self._tasks.values() if task.urgent)
        return all(self.store.count(task) >= min(task.wanted, _ROUGH_DRAWS) for task in urgent)

    def forecast(self) -> Forecast:
        """Return an estimate of the time that the wanted tasks still need."""
        latest = forecast(self._wanted, self.store, self._pool.workers)
        return self._forecasts.judged(latest, time.monotonic())

    def step(self, timeout: float) -> None:
        """Fill the pool, then wait for one job to end or for the timeout."""
        try:
            while len(self._running) < self._pool.capacity and (job := self._next_job()):
                self._running[self._pool.submit(job)] = job
            for future in wait(self._running, timeout, FIRST_COMPLETED).done:
                self._collect(future)
        except ImportError as error:
            raise WorkersFailedError(
                f"A worker lacks a package: {error}. Each needs tuiexplore {__version__}, and all "
                "that a plugin imports."
            ) from error
        except (BrokenExecutor, CancelledError) as error:  # A cluster cancels what it has lost.
            self.kill()
            self._pool_failures += 1
            if self._pool_failures >= _MOST_POOL_FAILURES:
                raise WorkersFailedError(
                    "Worker processes keep dying. They may be out of memory, or a plugin may end "
                    'them. A script must ask for local ones under `if __name__ == "__main__":`.'
                ) from error
        self._tasks = {k: t for k, t in self._tasks.items() if self.store.count(t) < t.wanted}
        if not any(task.urgent for task in self._tasks.values()):
            self._unwanted_since = {
                future: since
                for future, since in self._unwanted_since.items()
                if self._running[future].task.key not in self._tasks
            }
        if any(time.monotonic() - t > _GRACE_SECONDS for t in self._unwanted_since.values()):
            self.kill()
        if self._cache and self.busy:
            self._cache.save_if_due()
        elif self._cache:
            self._cache.save()

    def work_through(self, batches: Iterable[list[Task]]) -> Iterator[None]:
        """Compute each batch before taking the next, and yield between short steps.

        The caller may leave the iterator for other work, and resume it later.
        """
        for tasks in batches:
            while self._batch is not tasks or self.busy:
                if self._batch is not tasks:
                    self.want(tasks)
                self.step(timeout=_STEP_SECONDS)
                yield

    def kill(self) -> None:
        """End the running jobs. Blocks that are still wanted will be run again."""
        self._pool.kill()
        self._running.clear()
        self._unwanted_since.clear()

    def close(self) -> None:
        """End the running jobs, close the pool, and save the cache."""
        self.kill()
        self._pool.close()
        if self._cache:
            self._cache.save()

    def _collect(self, future: Future[JobResult]) -> None:
        """Store a finished job's result, or raise its error unless the job is unwanted."""
        job = self._running.pop(future)
        unwanted = self._unwanted_since.pop(future, None)
        if type(error := future.exception()).__name__ == "KilledWorker":  # Dask's word for it.
            raise BrokenExecutor from error
        if unwanted is None or error is None:
            self.store.add(job, future.result())
            self._pool_failures = 0

    def _next_job(self) -> Job | None:
        """Return the next job to run, or None.

        The task with the fewest draws goes first, so that all have a rough estimate before any is
        refined.
        """
        claimed: dict[str, dict[int, int]] = {}
        for job in self._running.values():
            claimed.setdefault(job.task.key, {})[job.start] = job.stop
        jobs = [self._first_gap(task, claimed.get(key, {})) for key, task in self._tasks.items()]
        jobs = [job for job in jobs if job.start < job.stop]
        urgent = [job for job in jobs if job.task.urgent]
        early = any(job.task.draws_before(job.start) < _ROUGH_DRAWS for job in urgent)
        others = [job for job in jobs if not (job.task.urgent or (early and job.task.low_priority))]
        # Other work may take half of the workers once every curve has its rough estimate.
        spare = self._pool.workers // 2 - sum(not j.task.urgent for j in self._running.values())
        rough = all(self.store.count(task) for task in self._tasks.values() if task.urgent)
        queue = others if others and (not urgent or (rough and spare > 0)) else urgent
        if not queue:
            return None
        return self._sized(min(queue, key=self._priority))

    def _first_gap(self, task: Task, claimed: dict[int, int]) -> Job:
        """Return the task's first run of wanted blocks that is neither stored nor running."""
        entry = self.store.entry(task)
        if entry.refusal:
            return Job(task, 0, 0)
        taken = claimed | {start: stop for start, (stop, _) in entry.waiting.items()}
        start = entry.blocks
        while start in taken:
            start = taken[start]
        stops = [task.blocks_for(task.wanted), *(later for later in taken if later > start)]
        return Job(task, start, min(stops), entry.pause)

    def _sized(self, gap: Job) -> Job:
        """Shorten a run of blocks to a job of about `_JOB_SECONDS`."""
        task, before = gap.task, gap.task.draws_before(gap.start)
        # A first job has no timing to go by, so it handles at most BLOCK_CELLS numbers.
        draws = 1 if task.point.is_external else int(BLOCK_CELLS // task.size)
        if (timings := self.store.entry(task).timings) and timings[-1][0]:
            draws = int(_JOB_SECONDS * timings[-1][1] / timings[-1][0])
        draws = max(1, min(draws, max(_ROUGH_DRAWS, 4 * before)))
        return gap._replace(stop=min(gap.stop, task.blocks_for(before + draws)))

    def _priority(self, job: Job) -> tuple[bool, int, float]:
        later = job.task.urgent or job.task.key not in self.watched
        return later, job.task.draws_before(job.start), job.task.size

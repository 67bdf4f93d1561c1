"""Runs a command's work, and keeps the partial result if a signal or an error ends it."""

import signal
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from types import FrameType
from typing import TypeVar

import typer

from tuiexplore.cli.options import Options
from tuiexplore.cli.output import Output
from tuiexplore.cli.streams import is_watched, remark, status
from tuiexplore.core.analyses.claims.reading.claim import Claim
from tuiexplore.core.analyses.claims.reading.notices import notices
from tuiexplore.core.specs.errors import InputError, WorkersFailedError
from tuiexplore.engine.claim_check import Check
from tuiexplore.engine.fit_counts import many_fits
from tuiexplore.engine.sample_search import SampleSearch
from tuiexplore.engine.stream import Progress, Run
from tuiexplore.operating_system import ENDING_SIGNALS
from tuiexplore.views.parts.words.long_runs import long_run_warning

Work = TypeVar("Work", Run, Check, SampleSearch)


class Reporter:
    """Shows progress on standard error, and warns once if the run will be long.

    `takes_only` says whether the warnings may suggest `--only`.
    """

    def __init__(self, options: Options, takes_only: bool = False) -> None:
        self._takes_only = takes_only
        self._has_cache, self._warned = bool(options.cache_folder), False

    def count_fits(self, work: Run | Check) -> None:
        """Warn, before the work starts, if a user's learner will be fitted very many times."""
        if warning := many_fits(work.plans.values(), work.searched_fits):
            only = ", or name the rows that you need with --only risk,gap" * self._takes_only
            remark(f"{warning} To cut that, limit the fits at each point with --fits NUMBER{only}.")

    def show(self, progress: Progress) -> None:
        """Update the progress line, and warn the first time that a long run is forecast."""
        if progress.forecast.is_long and progress.forecast.is_steady and not self._warned:
            self._warned = True
            remark(long_run_warning(progress.forecast, self._has_cache, self._takes_only))
        status(str(progress))


@contextmanager
def computed(
    runs: Generator[Work, None, None], output: Output, reporter: Reporter
) -> Iterator[Work]:
    """Compute the work, and then yield it for the `with` block to write out.

    A signal stops the computing, but never the block, which gets the partial result. So does an
    error, if there is an output file and some trials are done. The signal's exit status, or the
    error, is raised after the block. If there is no output file, any signal but Ctrl-C exits at
    once.
    """
    caught: list[int] = []
    computing, state = True, None
    fault: Exception | None = None

    def stop(number: int, frame: FrameType | None) -> None:
        nonlocal computing
        caught.append(number)
        if computing:
            computing = False
            raise KeyboardInterrupt

    handled = [number for number in ENDING_SIGNALS if signal.getsignal(number) != signal.SIG_IGN]
    before = {number: signal.signal(number, stop) for number in handled}
    try:
        with suppress(KeyboardInterrupt), closing(runs):
            try:
                for turn, state in enumerate(runs):
                    if not turn and isinstance(state, Run | Check):
                        reporter.count_fits(state)
                    reporter.show(state.progress())
            except (InputError, WorkersFailedError) as error:
                if not (output.path and state and state.progress().trials):
                    raise
                fault = error
            computing = False
        status("")
        if state is None or (caught and not output.path and caught[0] != signal.SIGINT):
            raise typer.Exit(128 + caught[0])
        if not state.progress().finished:
            output.spare_existing_file()
        if caught and is_watched():
            remark("Summing up what was gathered.")
        yield state
        if caught or fault:
            remark(f"Stopped. {output.path or 'The output'} has what was gathered.")
            raise fault or typer.Exit(128 + caught[0])
    finally:
        status("")
        for number, handler in before.items():
            signal.signal(number, handler)


def tell_notices(claims: Iterable[Claim]) -> None:
    """Print a notice wherever a claim may not mean what its author thinks."""
    for notice in dict.fromkeys(each for claim in claims for each in notices(claim)):
        remark(notice)

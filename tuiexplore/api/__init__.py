"""The public Python interface. The command line runs the same analyses via `api.analyses`."""

import os
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from tuiexplore.api.analyses import Claim, Scope, checking, only_these, with_commands, with_only
from tuiexplore.api.decorators import bound, certificate, distribution, learner
from tuiexplore.api.progress_bar import finished, tell
from tuiexplore.api.result import Result
from tuiexplore.core.analyses.claims.reading.notices import notices
from tuiexplore.core.analyses.claims.reading.symbols import read_lets
from tuiexplore.core.analyses.one_bound import evaluated
from tuiexplore.core.analyses.own_code import misnamed_parameters
from tuiexplore.core.learners.gaussian_posterior import GaussianPosterior
from tuiexplore.core.learners.posterior import Posterior
from tuiexplore.core.measure.experiment import Experiment
from tuiexplore.core.results.rows import Report
from tuiexplore.core.specs.errors import InputError, quoted
from tuiexplore.engine.cache import Cache
from tuiexplore.engine.pools import Pool, choose_pool
from tuiexplore.engine.stream import Run, stream
from tuiexplore.files.result_files import read_result
from tuiexplore.views.parts.words.sentences import warnings_of

__all__ = [
    "Experiment",
    "GaussianPosterior",
    "Posterior",
    "Result",
    "Run",
    "bound",
    "certificate",
    "check",
    "distribution",
    "evaluate",
    "learner",
    "load",
    "run",
]


def run(
    experiment: Experiment,
    *,
    workers: int = 1,
    scheduler: str | None = None,
    only: str | Sequence[str] | None = None,
    cache: str | os.PathLike[str] | None = None,
) -> Result:
    """Run an experiment, and return its measured quantities and its bounds.

    Parameters
    ----------
    experiment : Experiment
        The learners, problems and sample sizes to run.
    workers : int, default 1
        The number of processes to compute on, where 1 means this process. The result is the same
        for any number. With more than 1, a script must make the call under
        `if __name__ == "__main__":`, as for any use of `multiprocessing`.
    scheduler : str, optional
        The address of a Dask cluster to compute on instead, such as "tcp://host:8786".
    only : str or sequence of str, optional
        The ids of the rows that you need, such as ["risk", "gap"]. Work that they do not need is
        skipped. By default every row is computed.
    cache : str or path, optional
        A folder in which to keep finished work, so that later calls can use it again.

    Returns
    -------
    Result
        Read it with `rows`, `frame` or `trials`, draw it with `plot`, and keep it with `save`.

    Raises
    ------
    ValueError
        If an argument is invalid.

    Examples
    --------
    >>> result = run(Experiment(learner="hermite", n=10, m=[100, 1000]), only="gap")
    >>> result.frame()["m"].tolist()
    [100, 1000]
    """
    wanted = only_these(only, _checked_experiment(experiment))
    runs = stream(experiment, _pool(workers, scheduler), wanted, cache=_cache(cache))
    return _result(with_only(finished(runs).report(), only), experiment)


def check(
    claim: str,
    experiment: Experiment,
    *,
    workers: int = 1,
    scheduler: str | None = None,
    agnostic: bool = False,
    worst: str | None = None,
    let: Mapping[str, str | float] | None = None,
    cache: str | os.PathLike[str] | None = None,
) -> Result:
    """Search for a counterexample to a claim.

    Parameters
    ----------
    claim : str
        An inequality or a chain of them, in plain text or LaTeX, such as "gap <= n/m".
    experiment : Experiment
        Where to search. The settings that were given to it stay fixed, and the others are
        searched.
    workers, scheduler, cache : optional
        As for `run`.
    agnostic : bool, default False
        Whether to search over label noise and every target too.
    worst : {"ltf", "any"}, optional
        Search for the worst target among the linear threshold functions, or among all functions
        on the cube.
    let : mapping, optional
        Definitions of your own symbols, such as {"n": "m", "sigma": "1/2"}.

    Returns
    -------
    Result
        Its `verdict` is "holds", "violated" or "inconclusive". "holds" is evidence from the
        points that were tried, and not a proof. If the claim is violated, `counterexample` says
        where.

    Raises
    ------
    ValueError
        If the claim cannot be read, or another argument is invalid.
    """
    read = Claim.read(claim, read_lets(let or {}))
    scope = Scope.of(read, _checked_experiment(experiment), agnostic, worst)
    for notice in notices(read):
        warnings.warn(notice.replace("--let n=m", 'let={"n": "m"}'), stacklevel=2)
    checks = checking(scope, _pool(workers, scheduler), _cache(cache))
    return _result(with_commands(finished(checks).report()))


def evaluate(id: str, /, **numbers: Any) -> float:
    """Return the value of one bound or certificate at the given numbers.

    Nothing is simulated. The loss is the 0-1 loss, and there is no label noise unless you give
    `noise`. Assumptions that are not numbers, such as a training error of zero, are taken to hold.

    Parameters
    ----------
    id : str
        The id of the bound, such as "gap.mi". `tuiexplore list bounds` lists them.
    **numbers
        What the bound reads: settings such as `m` and `delta`, facts such as `vc`, and
        quantities such as `mi`. Information is in nats.

    Returns
    -------
    float
        The value, which may be `math.inf`.

    Raises
    ------
    ValueError
        If a number is missing or out of range, or the bound has no value there. The message
        names any missing number.

    Examples
    --------
    >>> evaluate("gap.mi", mi=2, m=100)
    0.1
    """
    return evaluated(id, numbers)


def load(path: str | os.PathLike[str]) -> Result:
    """Open a result that was saved as JSON. Nothing is simulated, and no code is run.

    Parameters
    ----------
    path : str or path
        A JSON file written by `Result.save`, the command line or the explorer.

    Returns
    -------
    Result
        The saved result. It has the rows, but not the single trials.

    Raises
    ------
    ValueError
        If the file cannot be read, or is not a complete result.
    """
    return Result(read_result(file := Path(path).expanduser()), file)


def _checked_experiment(given: object) -> Experiment:
    """Return `given` if it is an Experiment. Warn of names that a user's bound cannot be given."""
    if not isinstance(given, Experiment):
        raise InputError(f"An Experiment is needed, not {quoted(given)}.")
    for warning in misnamed_parameters(given):
        warnings.warn(warning, stacklevel=3)
    return given


def _pool(workers: int, scheduler: str | None) -> Pool:
    return choose_pool(workers, scheduler, tell=tell)


def _cache(folder: str | os.PathLike[str] | None) -> Cache | None:
    if folder is not None and not (isinstance(folder, str | os.PathLike) and os.fspath(folder)):
        raise InputError(f"cache must be the name of a folder, not {quoted(folder)}.")
    return Cache(Path(folder).expanduser(), tell) if folder else None


def _result(report: Report, experiment: Experiment | None = None) -> Result:
    """Issue the report's warnings, and wrap it in a Result."""
    for warning in warnings_of(report):
        warnings.warn(warning, stacklevel=3)
    return Result(report, experiment=experiment)

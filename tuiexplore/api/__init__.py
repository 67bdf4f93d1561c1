"""The public names. The command line reaches the same analyses through `api.analyses`."""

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
    """Compute every row. They are the same for any number of workers.

    One worker means this process. With more, a script must make the call under
    `if __name__ == "__main__":`, as for any use of `multiprocessing`. `scheduler` is the
    address of a Dask cluster to compute on instead. `only` names the rows that you need, as in
    ["risk", "gap"], and saves the work that they do not. `cache` is a folder in which to keep
    finished work, and from which to use it again.
    """
    wanted = only_these(only, _an_experiment(experiment))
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
    """Search for a counterexample to a claim such as "gap <= n/m". The result has a `verdict`.

    What the experiment was given stays as given, and the rest is searched. `agnostic` adds label
    noise and every target. `worst` is "ltf" or "any", the targets to search for the worst. `let`
    defines your own symbols, as in {"n": "m", "sigma": "1/2"}. The other arguments are as for
    `run`.
    """
    read = Claim.read(claim, read_lets(let or {}))
    scope = Scope.of(read, _an_experiment(experiment), agnostic, worst)
    for notice in notices(read):
        warnings.warn(notice.replace("--let n=m", 'let={"n": "m"}'), stacklevel=2)
    checks = checking(scope, _pool(workers, scheduler), _cache(cache))
    return _result(with_commands(finished(checks).report()))


def evaluate(id: str, /, **numbers: Any) -> float:
    """One bound at these numbers, with information in nats: `evaluate("gap.mi", mi=2, m=100)`."""
    return evaluated(id, numbers)


def load(path: str | os.PathLike[str]) -> Result:
    """Open a result that was saved as JSON. Nothing is simulated, and no code is run."""
    return Result(read_result(file := Path(path).expanduser()), file)


def _an_experiment(given: object) -> Experiment:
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
    for warning in warnings_of(report):
        warnings.warn(warning, stacklevel=3)
    return Result(report, experiment=experiment)

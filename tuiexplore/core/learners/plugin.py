"""A user's own learner: a function from examples to a predict function."""

import math
import numbers
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, ClassVar, NamedTuple

import numpy as np

from tuiexplore.core.bounds.facts import Facts
from tuiexplore.core.learners.foreign import ForeignLearner
from tuiexplore.core.learners.learner import LEARNERS
from tuiexplore.core.numerics.arrays import Array, Rng
from tuiexplore.core.problems import Problem, Sample
from tuiexplore.core.problems.hypotheses import Hypothesis, Rule
from tuiexplore.core.specs.errors import InputError, quoted
from tuiexplore.core.specs.spec import canonical

_LEAST = {"vc": 0, "class_size": 1, "compression": 0, "privacy": 0}


def user_error(file: str, module: str, line: int | None, error: BaseException) -> InputError:
    """Names the last line of the module that the error passed through.

    Code that has travelled to a worker no longer knows its file, so frames are told by module.
    """
    frames = traceback.walk_tb(error.__traceback__)
    lines = [at for frame, at in frames if frame.f_globals.get("__name__") == module]
    place = f"{file}, line {at}" if (at := lines[-1] if lines else line) else file
    return InputError(f"{place}: {type(error).__name__}: {str(error)[:500]}")


class Definition(NamedTuple):
    function: Callable[..., Any]
    file: str
    facts: dict[str, Any]
    """Each is a value, or a function of n."""

    def fault(self, cause: str, function: object = None) -> InputError:
        own = getattr(function, "__module__", None) == self.function.__module__
        code = getattr(function if own else None, "__code__", self.function.__code__)
        return InputError(f"{self.file}, line {code.co_firstlineno}: {cause}")

    @contextmanager
    def running(self, place: str = "") -> Iterator[None]:
        try:
            yield
        except (Exception, SystemExit) as error:
            module, line = self.function.__module__, self.function.__code__.co_firstlineno
            raise InputError(f"{user_error(self.file, module, line, error)}{place}") from error


class Plugin(ForeignLearner):
    overhead = 100_000
    rehearsed = True
    definition: ClassVar[Definition]

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuilt, (self.definition,)

    @property
    def file(self) -> str:
        return self.definition.file

    def fit(self, sample: Sample, coins: Rng) -> Hypothesis:
        """The user's code gets copies, so that changing them does no harm."""
        own = self.definition
        with own.running(place := f" (at n = {sample.problem.n}, m = {len(sample.y)})"):
            predict = own.function(sample.x.copy(), _labels_of(sample), coins)
        if not callable(predict):
            raise own.fault(f"{self.name} must return a predict function, not {quoted(predict)}.")

        def checked(x: Array) -> Array:
            with own.running(place):
                labels = np.asarray(predict(x.copy()))
            if cause := _fault_in(labels, len(x), sample):
                raise own.fault(cause, predict)
            return labels.astype(float).reshape(len(x), *sample.y.shape[1:])

        return Rule(checked)

    def trial(self, sample: Sample, coins: Rng) -> tuple[Hypothesis, dict[str, float]]:
        hypothesis, m = self.fit(sample, coins), len(sample.y)
        problem = sample.problem
        least = (problem.loss.range or (math.inf,))[0]
        if self.facts(problem, m).consistent is True and (sample.losses(hypothesis) > least).any():
            raise self.definition.fault(
                f"{self.name} says consistent=True, but erred on its own sample of the target "
                f"{sample.problem.target.spec} at m = {m}. Remove that, or change the target."
            )
        return hypothesis, {}

    def check(self, problem: Problem) -> None:
        self.facts(problem, 1)

    def facts(self, problem: Problem, m: int) -> Facts:
        stated = {name: self._stated(name, problem.n) for name in self.definition.facts}
        if "class_size" in stated:
            stated["log_class_size"] = math.log(stated.pop("class_size"))
        if not stated.get("consistent"):
            stated.pop("consistent", None)
        if noisy := problem.label_noise:
            stated |= {name: noisy for name in ("consistent", "compression") if name in stated}
        return Facts(**stated)

    def _stated(self, name: str, n: int) -> Any:
        own = self.definition
        with own.running():
            value = given(n) if callable(given := own.facts[name]) else given
        if name == "consistent":
            if not isinstance(value, bool | np.bool_):
                raise own.fault(f"consistent must be True or False, not {quoted(value)}.")
            return bool(value)
        most, whole = (math.inf if name == "class_size" else 10**7), name != "privacy"
        number: Any = value if isinstance(value, numbers.Real) else math.nan
        if not _LEAST[name] <= number < most or (whole and number % 1):
            kind = f"{'whole number' if whole else 'number'} from {_LEAST[name]}"
            if most < math.inf:
                kind += " to 1e7"
            raise own.fault(f"{name} must be a {kind}, or a function of n, not {quoted(value)}.")
        return int(number) if whole else float(number)


def _labels_of(sample: Sample) -> Array:
    return sample.y.astype(int if sample.problem.loss.labels else float)


def _fault_in(guesses: Array, count: int, sample: Sample) -> str | None:
    problem, shape = sample.problem, (count, *sample.y.shape[1:])
    if guesses.shape[:1] != (count,) or guesses.size != math.prod(shape):
        each = f"{shape[1]} numbers" if shape[1:] > (1,) else "a label"
        return (
            f"predict got {count} points, and gave an array of shape {guesses.shape}. "
            f"It must give {each} for each row."
        )
    if guesses.dtype.kind not in "iuf":
        wrong = guesses
    elif problem.loss.labels == "signs":
        wrong = guesses[np.abs(guesses) != 1]
    elif problem.loss.labels:
        wrong = guesses[~np.isin(guesses, range(problem.distribution.class_count))]
    else:
        wrong = guesses[~np.isfinite(guesses)]
    wanted = {
        "signs": "labels must be ±1. Try np.where(score >= 0, 1, -1)",
        "classes": f"labels must be from 0 to {problem.distribution.class_count - 1}",
        None: "each must be a finite number",
    }[problem.loss.labels]
    return f"predict gave the label {quoted(wrong.flat[0])}, and {wanted}." if wrong.size else None


def _kind(definition: Definition) -> type[Plugin]:
    function = definition.function
    described = function.__doc__ or "Your own learner."
    namespace = {"name": canonical(function.__name__), "definition": definition}
    return type(
        function.__name__, (Plugin,), namespace | {"__doc__": described, "__module__": __name__}
    )


def _rebuilt(definition: Definition) -> Plugin:
    return _kind(definition).model_construct()


def register(function: Callable[..., Any], facts: dict[str, Any]) -> None:
    """A later definition of the same name replaces an earlier one, but never a built-in."""
    if not hasattr(function, "__code__") or not function.__name__.isidentifier():
        raise InputError(f"learner decorates a named function, not {quoted(function)}.")
    definition = Definition(function, function.__code__.co_filename, facts)
    kind = _kind(definition)
    if not issubclass(LEARNERS.by_name.get(kind.name, Plugin), Plugin):
        raise definition.fault(f"{kind.name} is the name of a built-in learner. Rename it.")
    LEARNERS.add(kind)

"""scikit-learn's own classifiers and regressors."""

import copy
import itertools
import math
import warnings
from abc import abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, Self

import numpy as np
from pydantic import Field

from tuiexplore.core.learners.external import ExternalLearner
from tuiexplore.core.learners.hints import Hints
from tuiexplore.core.learners.learner import CALL_CELLS, LEARNERS, Defaults
from tuiexplore.core.learners.scikit.typed_values import as_value, listed_values
from tuiexplore.core.numerics.arrays import Array, Rng
from tuiexplore.core.problems import Sample
from tuiexplore.core.problems.distribution import wrong_labels
from tuiexplore.core.problems.distributions.given_arrays import GivenArrays
from tuiexplore.core.problems.hypotheses import Constant, Hypothesis, Rule
from tuiexplore.core.problems.problem import Problem
from tuiexplore.core.problems.traits import Trait, traits
from tuiexplore.core.specs import limits
from tuiexplore.core.specs.errors import InputError, RefusedFitError, no_such, unknown
from tuiexplore.core.specs.spec import Spec, canonical

_LARGEST_GUESS = 1e50


class ScikitModel(ExternalLearner):
    """Base class for learners that wrap a scikit-learn classifier or regressor.

    Data that a user gave as a pandas frame reaches the estimator as a frame.
    """

    needs = traits(Trait.FEATURES)

    @abstractmethod
    def unfitted(self) -> Any:
        """Return a new, unfitted estimator."""

    @property
    def is_regressor(self) -> bool:
        """Whether scikit-learn regards the estimator as a regressor."""
        from sklearn.base import is_regressor

        with _running(str(self.spec)):
            return bool(is_regressor(self.unfitted()))

    @property
    def defaults(self) -> Defaults:  # type: ignore[override]
        """The distribution `linear` for a regressor, and `cube` for a classifier."""
        return Defaults("linear" if self.is_regressor else "cube")

    def check(self, problem: Problem) -> None:
        needed = Trait.REAL_LABELS if self.is_regressor else Trait.CLASSES
        if not problem.has(needed):
            who = f"The {'regressor' if self.is_regressor else 'classifier'} {self.spec}"
            raise InputError(wrong_labels(who, needed, problem.distribution))

    def cells(self, problem: Problem, m: int) -> int:
        """Add the cost of scikit-learn's input checks, which are slow even for the smallest fit."""
        return 15 * CALL_CELLS + super().cells(problem, m)

    def fit(self, sample: Sample, coins: Rng) -> Hypothesis:
        problem, y = sample.problem, sample.y
        if problem.loss.labels and (y == y[0]).all():
            return Constant(float(y[0]))
        law = problem.distribution
        try:
            return self._fitted(sample, coins, law.as_given)
        except RefusedFitError:
            # Some pipelines index their input as an array, and some column names are refused.
            if isinstance(law, GivenArrays) and law.has_frame_of_numbers:
                with suppress(RefusedFitError):
                    return self._fitted(sample, coins, np.copy)
            raise

    def _fitted(self, sample: Sample, coins: Rng, as_given: Callable[[Array], Any]) -> Hypothesis:
        """Fit a copy of the estimator, passing it the points as converted by `as_given`."""
        problem, y = sample.problem, sample.y
        place = f"{self.spec} at m = {len(y)}"
        with _running(place):
            template = _template(self)
            model = copy.deepcopy(template.model)
            seeds = {key: int(coins.integers(2**32)) for key in template.unseeded}
            if seeds.keys() <= vars(model).keys():  # `set_params` is slow.
                vars(model).update(seeds)
            else:
                model.set_params(**seeds)
            with template.checks():
                model.fit(as_given(sample.x), y.astype(int if problem.loss.labels else float))

        def predict(x: Array) -> Any:
            with _running(place):
                guesses = np.asarray(model.predict(as_given(x)), dtype=float)
                if not (np.abs(guesses) < _LARGEST_GUESS).all():
                    raise ValueError(f"a prediction is NaN, or above {_LARGEST_GUESS:g}")
                return guesses.reshape(len(x), *y.shape[1:])

        return Rule(predict)


@LEARNERS.add
class Scikit(ScikitModel):
    """One of scikit-learn's classifiers or regressors, with its own keys as parameters.

    The coins give its random_state, unless you do. A sample of one class gives that constant.
    Its warnings, such as those on convergence, are not shown.
    """

    name = "sklearn"
    hints = Hints(showcase="m=10..1000 trials=100")
    example = "sklearn:estimator=LogisticRegression:C=10"
    source = "Pedregosa et al. (2011)"

    estimator: str = Field(description="the classifier's or regressor's name")
    options: tuple[tuple[str, str], ...] = Field((), exclude=True)

    @classmethod
    def expand(cls, keys: dict[str, Any]) -> list[Self]:
        if "estimator" not in keys:
            raise InputError(f"{cls.name} needs estimator=, as in {cls.example}.")
        kind = _estimator(keys["estimator"])
        with _running(kind.__name__):
            defaults = kind().get_params(deep=False)
        by_canonical_name = {canonical(key): key for key in defaults}
        if unknown_keys := keys.keys() - {"estimator", *by_canonical_name}:
            raise unknown(f"parameter of {kind.__name__} called", min(unknown_keys), defaults)
        choices = [
            [(key, value) for value in listed_values(key, keys[canonical(key)])]
            for key in defaults
            if canonical(key) in keys.keys() - {"estimator"}
        ]
        if math.prod(map(len, choices)) > limits.POINTS:
            raise InputError(f"{cls.name} lists more than {limits.POINTS} combinations.")
        return [cls(estimator=kind.__name__, options=each) for each in itertools.product(*choices)]

    @property
    def spec(self) -> Spec:
        values = {key: as_value(text) for key, text in self.options}
        numbers = {k: v for k, v in values.items() if type(v) in (int, float) and abs(v) < 1e300}
        return Spec.of(self.name, {"estimator": self.estimator, **dict(self.options)}, numbers)

    @property
    def identity(self) -> str:
        return self.spec.text

    def sweep(self, key: str) -> str:
        return "1..100" if isinstance(self.spec.numbers[key], int) else "0.001..1"

    def unfitted(self) -> Any:
        options = {key: as_value(text) for key, text in self.options}
        return _estimator(self.estimator)().set_params(**options)


@dataclass
class _Template:
    """An unfitted estimator to copy for each fit, which is quicker than making it anew."""

    model: Any
    unseeded: list[str]
    """The names of the estimator's `random_state` parameters that the user has not set."""
    is_checked: bool = False

    @contextmanager
    def checks(self) -> Iterator[None]:
        """Wrap a fit, skipping scikit-learn's parameter validation once one fit has succeeded."""
        from sklearn import config_context

        with config_context(skip_parameter_validation=self.is_checked):
            yield
        self.is_checked = True


@lru_cache(maxsize=8)
def _template(learner: ScikitModel) -> _Template:
    model = learner.unfitted()
    unset = (key for key, value in model.get_params().items() if value is None)
    return _Template(model, [key for key in unset if key.rpartition("__")[2] == "random_state"])


@contextmanager
def _running(place: str) -> Iterator[None]:
    """Silence scikit-learn's warnings, and turn any exception into a RefusedFitError."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Exception as error:
        cause = " ".join(str(error).split())[:400].rstrip(".")
        raise RefusedFitError(f"scikit-learn refuses {place}: {cause}") from error


@cache
def _estimator(name: str) -> Any:
    """Return the scikit-learn classifier or regressor class with this name, ignoring case."""
    try:
        from sklearn.utils import all_estimators
    except ImportError:
        raise InputError(
            "The learner sklearn needs scikit-learn. Install it: pip install scikit-learn"
        ) from None
    known = dict(all_estimators(type_filter=["classifier", "regressor"]))
    for each, kind in known.items():
        if each.lower() == name.lower():
            return kind
    message = no_such("classifier or regressor in scikit-learn called", name, known)
    raise InputError(f"{message} Its own are: {', '.join(known)}.")

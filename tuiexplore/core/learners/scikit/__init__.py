"""scikit-learn's own classifiers."""

import itertools
import math
import warnings
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, Self

from pydantic import Field

from tuiexplore.core.learners.foreign import ForeignLearner
from tuiexplore.core.learners.hints import Hints
from tuiexplore.core.learners.learner import CALL_CELLS, LEARNERS
from tuiexplore.core.learners.scikit.typed_values import as_value, listed_values
from tuiexplore.core.numerics.arrays import Array, Rng
from tuiexplore.core.problems import Sample
from tuiexplore.core.problems.hypotheses import Constant, Hypothesis, Rule
from tuiexplore.core.problems.problem import Problem
from tuiexplore.core.problems.traits import Trait, traits
from tuiexplore.core.specs import limits
from tuiexplore.core.specs.errors import InputError, RefusedFitError, no_such, unknown
from tuiexplore.core.specs.spec import Spec, canonical
from tuiexplore.core.specs.spec import join as join


class Classifier(ForeignLearner):
    needs = traits(Trait.CLASSES)

    @abstractmethod
    def unfitted(self) -> Any:
        """A new estimator."""

    def cells(self, problem: Problem, m: int) -> int:
        """scikit-learn checks its input at length, even for the smallest fit."""
        return 15 * CALL_CELLS + super().cells(problem, m)

    def fit(self, sample: Sample, coins: Rng) -> Hypothesis:
        if (sample.y == sample.y[0]).all():
            return Constant(float(sample.y[0]))
        place = f"{self.spec} at m = {len(sample.y)}"
        with _running(place):
            model = self.unfitted()
            for key, value in model.get_params().items():
                if key.rpartition("__")[2] == "random_state" and value is None:
                    model.set_params(**{key: int(coins.integers(2**32))})
            model.fit(sample.x.copy(), sample.y.astype(int))

        def predict(x: Array) -> Any:
            with _running(place):
                return model.predict(x.copy()).astype(float)

        return Rule(predict)


@LEARNERS.add
class Scikit(Classifier):
    """One of scikit-learn's classifiers, with its own keys as parameters.

    The coins give its random_state, unless you do. A sample with one label gives that constant.
    Its warnings, such as those on convergence, are not shown.
    """

    name = "sklearn"
    hints = Hints(showcase="m=10..1000 trials=100")
    example = "sklearn:estimator=LogisticRegression:C=10"
    source = "Pedregosa et al. (2011)"

    estimator: str = Field(description="the classifier's name")
    options: tuple[tuple[str, str], ...] = Field((), exclude=True)

    @classmethod
    def expand(cls, keys: dict[str, Any]) -> list[Self]:
        if "estimator" not in keys:
            raise InputError(f"{cls.name} needs estimator=, as in {cls.example}.")
        kind = _classifier(keys["estimator"])
        with _running(kind.__name__):
            defaults = kind().get_params(deep=False)
        spelt = {canonical(key): key for key in defaults}
        if strays := keys.keys() - {"estimator", *spelt}:
            raise unknown(f"parameter of {kind.__name__} called", min(strays), defaults)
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
        return _classifier(self.estimator)().set_params(**options)


@contextmanager
def _running(place: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Exception as error:
        cause = " ".join(str(error).split())[:400].rstrip(".")
        raise RefusedFitError(f"scikit-learn refuses {place}: {cause}") from error


@cache
def _classifier(name: str) -> Any:
    try:
        from sklearn.utils import all_estimators
    except ImportError:
        raise InputError(
            "The learner sklearn needs scikit-learn. Install it: pip install scikit-learn"
        ) from None
    known = dict(all_estimators(type_filter="classifier"))
    for each, kind in known.items():
        if each.lower() == name.lower():
            return kind
    message = no_such("classifier in scikit-learn called", name, known)
    raise InputError(f"{message} Its own are: {', '.join(known)}.")

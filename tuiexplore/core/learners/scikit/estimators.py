"""Learners made from scikit-learn estimators or pipelines that are passed as Python objects."""

import inspect
import itertools
import re
from typing import Any, Self

from pydantic import Field

from tuiexplore.core.learners.learner import LEARNERS
from tuiexplore.core.learners.scikit import ScikitModel
from tuiexplore.core.specs.errors import InputError, quoted
from tuiexplore.core.specs.spec import Spec, canonical, join


class Estimator(ScikitModel):
    """A scikit-learn estimator that was given in Python."""

    name = "estimator"

    text: str = Field(exclude=True)
    estimator: Any = Field(exclude=True)

    def __hash__(self) -> int:
        return hash(self.text)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Estimator) and other.estimator is self.estimator

    @classmethod
    def expand(cls, keys: dict[str, Any]) -> list[Self]:
        raise InputError("An estimator's parameters are set on the object, and not by a SPEC.")

    @property
    def spec(self) -> Spec:
        return Spec.read(self.text)

    @property
    def identity(self) -> str:
        return self.text

    @property
    def code_in_memory(self) -> object:
        return self.estimator

    def unfitted(self) -> Any:
        from sklearn.base import clone

        return clone(self.estimator)


def is_estimator(given: object) -> bool:
    """Return whether an object has the `get_params` and `fit` methods of an estimator."""
    return hasattr(given, "get_params") and hasattr(given, "fit")


def as_learners(models: list[Any]) -> list[Estimator]:
    """Wrap scikit-learn estimators as learners, each with a distinct name.

    A name lists the estimator's steps, and each parameter that is not at its default in any of the
    models with the same steps.
    """
    from sklearn.base import clone, is_classifier, is_regressor

    for model in models:
        if isinstance(model, type):
            raise InputError(f"Give an estimator, not its class: {model.__name__}().")
        if not (is_classifier(model) or is_regressor(model)):
            raise InputError(
                f"The learner must be a classifier or a regressor, and {quoted(model)} is not."
            )
    names, specs = [*map(_name, models)], list[str]()
    for name, model in zip(names, models, strict=True):
        peers = [other for each, other in zip(names, models, strict=True) if each == name]
        values = _parameters(model)
        keys = {k: values[k][0] for k in values if any(k in _changed(peer) for peer in peers)}
        copies = (keys | {"copy": str(count)} for count in itertools.count(2))
        texts = (join(name, each) for each in itertools.chain([keys], copies))
        specs.append(next(text for text in texts if text not in specs))
    return [Estimator(text=t, estimator=clone(m)) for t, m in zip(specs, models, strict=True)]


def _steps(model: Any) -> list[Any]:
    steps = [step for _, step in getattr(model, "steps", [("", model)])]
    return [step for step in steps if is_estimator(step)]


def _name(model: Any) -> str:
    name = canonical("+".join(type(step).__name__ for step in _steps(model)))
    return f"sklearn_{name}" if name in LEARNERS.by_name else name


def _parameters(model: Any) -> dict[str, tuple[str, bool]]:
    """Return each parameter's value as text, and whether it is at its default.

    A name that a later step also uses is prefixed with its own step's class name.
    """
    found: dict[str, tuple[str, bool]] = {}
    for step in reversed(_steps(model)):
        defaults = inspect.signature(type(step)).parameters
        for key, value in step.get_params(deep=False).items():
            is_usual = key in defaults and repr(defaults[key].default) == repr(value)
            name = f"{type(step).__name__}_{key}" if canonical(key) in found else key
            text = getattr(value, "__name__", None) or re.sub(r" at 0x\w+|[\s:]", "", str(value))
            found[canonical(name)] = text[:60], is_usual
    return found


def _changed(model: Any) -> list[str]:
    """Return the names of the parameters that are not at their defaults."""
    return [key for key, (_, is_usual) in _parameters(model).items() if not is_usual]

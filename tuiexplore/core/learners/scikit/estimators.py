"""A scikit-learn estimator or pipeline that Python hands over as an object."""

import inspect
import itertools
import re
from functools import partial
from typing import Any, ClassVar, Self

from pydantic import Field

from tuiexplore.core.learners.learner import LEARNERS
from tuiexplore.core.learners.scikit import Classifier
from tuiexplore.core.specs.errors import InputError, quoted
from tuiexplore.core.specs.spec import Spec, canonical, join


class Estimator(Classifier):
    """A scikit-learn estimator that was given in Python."""

    name = "estimator"
    given: ClassVar[dict[str, Any]] = {}
    """By the SPEC that each was given. An experiment is made again from its SPECs."""

    text: str = Field(exclude=True)
    estimator: Any = Field(exclude=True)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Estimator, text=self.text, estimator=self.estimator), ()

    def __hash__(self) -> int:
        return hash(self.text)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Estimator) and other.estimator is self.estimator

    @classmethod
    def expand(cls, keys: dict[str, Any]) -> list[Self]:
        if (text := join(cls.name, keys)) not in cls.given:
            raise InputError(f"{quoted(text)} is no estimator that was given in Python.")
        return [cls(text=text, estimator=cls.given[text])]

    @property
    def spec(self) -> Spec:
        return Spec.read(self.text)

    @property
    def identity(self) -> str:
        return self.text

    def unfitted(self) -> Any:
        from sklearn.base import clone

        return clone(self.estimator)


def is_estimator(given: object) -> bool:
    return hasattr(given, "get_params") and hasattr(given, "fit")


def add_estimators(models: list[Any]) -> list[str]:
    """Each one's SPEC: its steps, and the parameters that any of the same steps has changed."""
    from sklearn.base import clone, is_classifier

    for model in models:
        if isinstance(model, type):
            raise InputError(f"Give an estimator, not its class: {model.__name__}().")
        if not is_classifier(model):
            raise InputError(f"The learner must be a classifier, and {quoted(model)} is not.")
    names, specs = [*map(_name, models)], list[str]()
    for name, model in zip(names, models, strict=True):
        peers = [other for each, other in zip(names, models, strict=True) if each == name]
        values = _parameters(model)
        keys = {k: values[k][0] for k in values if any(k in _changed(peer) for peer in peers)}
        copies = (keys | {"copy": str(count)} for count in itertools.count(2))
        texts = (join(name, each) for each in itertools.chain([keys], copies))
        specs.append(next(text for text in texts if text not in specs))
        Estimator.given[specs[-1]] = clone(model)
        LEARNERS.add(
            type(
                name,
                (Estimator,),
                {"name": name, "__doc__": Estimator.__doc__, "__module__": __name__},
            )
        )
    return specs


def _steps(model: Any) -> list[Any]:
    steps = [step for _, step in getattr(model, "steps", [("", model)])]
    return [step for step in steps if is_estimator(step)]


def _name(model: Any) -> str:
    name = canonical("+".join(type(step).__name__ for step in _steps(model)))
    return (
        name if issubclass(LEARNERS.by_name.get(name, Estimator), Estimator) else f"sklearn_{name}"
    )


def _parameters(model: Any) -> dict[str, tuple[str, bool]]:
    """Each one's text, and whether it is at its default. A repeated name gets its step's."""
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
    return [key for key, (_, is_usual) in _parameters(model).items() if not is_usual]

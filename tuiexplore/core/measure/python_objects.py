"""What Python may give in place of a SPEC: a decorated function, an estimator, or arrays (X, y)."""

from collections.abc import Iterable, Sequence
from typing import Any

from tuiexplore.core.learners.learner import Learner
from tuiexplore.core.learners.scikit import ScikitModel
from tuiexplore.core.learners.scikit.estimators import Estimator, as_learners, is_estimator
from tuiexplore.core.problems import DISTRIBUTIONS
from tuiexplore.core.problems.distribution import Distribution
from tuiexplore.core.problems.distributions.data import Data
from tuiexplore.core.problems.distributions.given_arrays import (
    GivenArrays,
    as_distribution,
    is_pair_of_arrays,
)
from tuiexplore.core.problems.losses import ON_NUMBERS
from tuiexplore.core.problems.traits import Trait
from tuiexplore.core.specs.components import Component
from tuiexplore.core.specs.errors import InputError, blaming, quoted
from tuiexplore.core.specs.spec import join, split
from tuiexplore.core.specs.user_components import KINDS


def as_parts(part: str, given: Any) -> Any:
    """Convert the learners, distributions or targets that were given to SPECs or components."""
    if isinstance(given, str):
        return given
    listed = _listed(given)
    with blaming(part):
        if part == "learner" and (models := [each for each in listed if is_estimator(each)]):
            made = iter(as_learners(models))
            listed = [next(made) if is_estimator(each) else each for each in listed]
        return [_defined_by(part, each) if callable(each) else each for each in listed]


def as_distributions(given: Any, loss: object, learner: Learner) -> Any:
    """Convert the given distributions to SPECs or components, applying `loss` to each table.

    Without `loss`, a regressor gets the squared loss, unless it and the table are both named by
    text.
    """
    if loss is not None and loss not in tuple(ON_NUMBERS):
        raise InputError(f'loss is "squared" or "absolute", not {quoted(loss)}.')
    listed = [given] if isinstance(given, str) or is_pair_of_arrays(given) else _listed(given)
    usual = "squared" if _is_regressor(learner) else None
    named = None if loss is None else str(loss)

    def with_loss(each: Any) -> Any:
        if is_pair_of_arrays(each):
            return as_distribution(
                each[0], each[1], named or usual, isinstance(learner, ScikitModel)
            )
        name, keys = split(each) if isinstance(each, str) else ("", {})
        if name == Data.name and DISTRIBUTIONS.by_name[name] is Data:
            chosen = named or keys.get("loss") or (isinstance(learner, Estimator) and usual)
            if keys.get("loss", chosen) != chosen:
                raise InputError(f"loss is {quoted(loss)}, and the table names another. Keep one.")
            return join(name, keys | {"loss": chosen}) if chosen else each
        if named:
            raise InputError("loss= is for a table or arrays (X, y). A distribution has its own.")
        return each

    with blaming("distribution"):
        listed = [*map(with_loss, listed)]
    return as_parts("distribution", listed[0] if isinstance(given, str) else listed)


def check_frames(learners: Sequence[Learner], laws: Sequence[Distribution]) -> None:
    """Raise InputError if a frame has words or missing cells, and a learner needs numbers."""
    faults = [law.not_numbers for law in laws if isinstance(law, GivenArrays) and law.not_numbers]
    if faults and not all(isinstance(learner, ScikitModel) for learner in learners):
        only = "Only scikit-learn's estimators get the frame as it is."
        raise InputError(f"{faults[0]} {only}", "distribution")


def _listed(given: Any) -> list[Any]:
    is_one = is_estimator(given) or isinstance(given, Component) or not isinstance(given, Iterable)
    return [given] if is_one else list(given)


def _is_regressor(learner: Learner) -> bool:
    if isinstance(learner, ScikitModel):
        return learner.is_regressor
    return Trait.REAL_LABELS in learner.needs


def _defined_by(part: str, function: Any) -> Component:
    """Return the component that a decorated function defines, with its default parameters."""
    if (part, function) not in KINDS:
        name = getattr(function, "__name__", function)
        raise InputError(f"{quoted(name)} is no {part} yet. Put @tuiexplore.{part} above it.")
    return KINDS[part, function].expand({})[0]

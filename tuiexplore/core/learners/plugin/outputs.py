"""Validation of what a user's learner returns: a hypothesis or posterior, and any values."""

import copy
import math
import numbers
import re
from collections.abc import Mapping
from typing import Any

import numpy as np

from tuiexplore.core.bounds.facts import ASSUMPTIONS
from tuiexplore.core.bounds.registry import READ_SETTINGS
from tuiexplore.core.learners.gaussian_posterior import GaussianPosterior
from tuiexplore.core.learners.posterior import Posterior
from tuiexplore.core.numerics.arrays import Array
from tuiexplore.core.problems import Sample
from tuiexplore.core.problems.hypotheses import Rule
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.properties import PROPERTIES
from tuiexplore.core.results.quantities import QUANTITIES
from tuiexplore.core.results.rows import CLAIM_LEFT, CLAIM_RIGHT
from tuiexplore.core.specs import limits
from tuiexplore.core.specs.errors import quoted
from tuiexplore.core.specs.spec import canonical
from tuiexplore.core.specs.user_code import Definition

TAKEN = {*QUANTITIES, *PROPERTIES, *ASSUMPTIONS, *READ_SETTINGS, *Where._fields}
TAKEN |= {CLAIM_LEFT, CLAIM_RIGHT, "d", "e", "pi", "eps", "eta"}
TAKEN -= {"mistakes", "compression_size", "risk_median", "excess_risk", "excess_failure"}
TAKEN -= {"measured_excess", "catoni_lambda", "stability", "replace_one", "gap_median"}
TAKEN -= {"chow_error", "chow_unique"}
"""The names that a user's value cannot have. It takes priority over any other built-in name."""


def read_output(
    returned: Any, own: Definition, sample: Sample
) -> tuple[Rule | Posterior | GaussianPosterior, dict[str, float]]:
    """Validate what a user's learner returned, and split it into an output and a dict of values.

    The output is a hypothesis or a posterior. Each predict function in it is wrapped, so that its
    predictions are checked on every call.
    """
    values: dict[str, float] = {}
    if isinstance(returned, tuple) and len(returned) == 2 and isinstance(returned[1], Mapping):
        returned, values = returned[0], _values(returned[1], own)
    if isinstance(returned, Posterior):
        checked = copy.copy(returned)
        checked.members = [_rule(member, own, sample) for member in returned.members]
        return checked, values
    if isinstance(returned, GaussianPosterior):
        gaussian = copy.copy(returned)
        gaussian.as_hypothesis = lambda predict: _rule(predict, own, sample)
        return gaussian, values
    if not callable(returned):
        raise own.fault(
            f"{own.function.__name__} must return a predict function or a Posterior, alone or "
            f"with a dict of values, not {quoted(returned)}."
        )
    return _rule(returned, own, sample), values


def place_of(sample: Sample) -> str:
    """Return " (at n = …, m = …)" for this sample, to append to an error message."""
    return f" (at n = {sample.problem.n}, m = {len(sample.y)})"


def _values(given: Mapping[Any, Any], own: Definition) -> dict[str, float]:
    """Validate the names and numbers that a user's learner reports, and return them as floats."""
    if len(given) > limits.OWN_VALUES:
        raise own.fault(f"it gave {len(given)} values, and the limit is {limits.OWN_VALUES}.")
    values = {}
    for key, value in given.items():
        if not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", name := canonical(str(key))):
            raise own.fault(f"{quoted(key)} is no name for a value. Use letters, digits and _.")
        if name in TAKEN or name in values:
            raise own.fault(f"the name {name} is taken. Call the value my_{name}, say.")
        number = value.item() if getattr(value, "shape", None) in ((), (1,)) else value
        if not isinstance(number, numbers.Real):
            raise own.fault(f"the value {name} must be one number, not {quoted(value)}.")
        values[name] = float(number)
    return values


def _rule(predict: Any, own: Definition, sample: Sample) -> Rule:
    """Wrap a user's predict function as a hypothesis that validates its predictions."""

    def checked(x: Array) -> Array:
        with own.running(place_of(sample)):
            guesses = np.asarray(predict(x.copy()))
        shape = (len(x), *sample.y.shape[1:])
        if cause := _prediction_error(guesses, shape, sample):
            raise own.fault(cause, predict)
        guesses = guesses.reshape(shape) if guesses.size == math.prod(shape) else guesses
        return guesses if sample.problem.distribution.file else guesses.astype(float)

    return Rule(checked)


def _prediction_error(guesses: Array, shape: tuple[int, ...], sample: Sample) -> str | None:
    """Return a message that says what is wrong with these predictions, or None if nothing is."""
    problem, labels = sample.problem, sample.problem.loss.labels
    # A user's own loss may take guesses of any shape, such as a chance for each class.
    any_shape = bool(problem.distribution.file) and not labels
    if guesses.shape[:1] != shape[:1] or not (any_shape or guesses.size == math.prod(shape)):
        each = f"{shape[1]} numbers" if shape[1:] > (1,) else "a label" if labels else "a guess"
        return (
            f"predict got {shape[0]} points, and gave an array of shape {guesses.shape}. "
            f"It must give {each} for each row."
        )
    if guesses.dtype.kind not in ("iufb" if any_shape else "iuf"):
        wrong = guesses
    elif labels == "signs":
        wrong = guesses[np.abs(guesses) != 1]
    elif labels:
        wrong = guesses[~np.isin(guesses, range(problem.distribution.class_count))]
    else:
        wrong = guesses[~np.isfinite(guesses)]
    if not wrong.size:
        return None
    wanted = {
        "signs": "labels must be ±1. Try np.where(score >= 0, 1, -1)",
        "classes": f"labels must be from 0 to {problem.distribution.class_count - 1}",
        None: "each must be a finite number",
    }[labels]
    return f"predict gave the label {quoted(wrong.flat[0])}, and {wanted}."

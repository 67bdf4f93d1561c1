"""A user's own distribution: a function that draws examples, and perhaps a loss."""

import math
from functools import cached_property

import numpy as np

from tuiexplore.core.numerics.arrays import Array, Rng
from tuiexplore.core.problems.distribution import DISTRIBUTIONS, Distribution
from tuiexplore.core.problems.losses import Loss
from tuiexplore.core.problems.traits import Trait, Traits, traits
from tuiexplore.core.specs.errors import quoted
from tuiexplore.core.specs.user_code import Definition
from tuiexplore.core.specs.user_components import UserComponent, register


class UserDistribution(UserComponent, Distribution):
    """Your own distribution."""

    has = traits(Trait.OWN_EXAMPLES)
    default_target = "own"
    arguments = ("m", "n", "rng")

    @classmethod
    def class_lacks(cls, needs: Traits) -> list[Trait]:
        return cls.model_construct().lacks(needs)

    @cached_property
    def own_loss(self) -> Loss:
        if "loss" not in self.definition.stated:
            return self.loss
        return Loss(self._losses, read_range(self.definition))

    def draw(self, count: int, n: int, rng: Rng) -> Array:
        return self.examples(count, n, rng)[0]

    def examples(self, count: int, n: int, rng: Rng) -> tuple[Array, Array]:
        own, place = self.definition, f" (at n = {n}, m = {count})"
        with own.running(place):
            drawn = own.function(count, n, rng, **self.keywords())
            if not isinstance(drawn, tuple | list) or len(drawn) != 2:
                drawn = None
            x, y = map(np.asarray, drawn or ((), ()))
        if drawn is None:
            raise own.fault(f"{self.name} must return x, y.")
        x = x[:, None] if x.ndim == 1 else x
        if cause := self._error_in(x, y, count, n):
            raise own.fault(f"{cause}{place}.")
        return x.astype(float), y.astype(float).reshape(count) if self.own_loss.labels else y

    def _error_in(self, x: Array, y: Array, count: int, n: int) -> str | None:
        """Return what is wrong with the examples that the user's function drew, or None."""
        if x.shape != (count, n):
            is_fixed = x.ndim == 2 and len(x) == count
            remedy = f". If its dimension is fixed, set n to {x.shape[-1]}" if is_fixed else ""
            return f"x must have the shape (m, n), and has {x.shape}{remedy}"
        if y.shape[:1] != (count,) or (self.own_loss.labels and y.size != count):
            return f"y must have a label for each of the m examples, and has the shape {y.shape}"
        for name, array in (("x", x), ("y", y)):
            wrong = array[~np.isfinite(array)] if array.dtype.kind in "iufb" else array
            if wrong.size:
                return f"{name} must hold finite numbers, not {quoted(wrong.flat[0])}"
        if self.own_loss.labels and (wrong := y[np.abs(y * 1.0) != 1]).size:
            return (
                f"y holds the label {quoted(wrong[0])}. Labels are ±1, unless you give "
                "@tuiexplore.distribution(loss=…)"
            )
        return None

    def _losses(self, guesses: Array, labels: Array) -> Array:
        """Call the user's loss, and check the shape and range of its result."""
        own = self.definition
        with own.running():
            losses = np.asarray(own.stated["loss"](guesses.copy(), labels.copy()), dtype=float)
        if losses.shape not in ((len(labels),), (len(labels), 1)):
            raise own.fault(
                f"the loss got {len(labels)} guesses, and gave an array of shape {losses.shape}. "
                "It must give a number for each."
            )
        check_range(own, losses, self.own_loss.range)
        return np.asarray(losses.ravel().clip(*self.own_loss.range or (-np.inf, np.inf)))


def read_range(own: Definition) -> tuple[float, float] | None:
    """Return the declared `loss_range`, or None. Raise InputError if it is not a finite range."""
    if (given := own.stated.get("loss_range")) is None:
        return None
    try:
        least, most = map(float, given)
    except (TypeError, ValueError):
        least = most = math.nan
    if not -1e100 < least < most < 1e100:
        raise own.fault(
            f"loss_range must be two finite numbers, such as (0, 1), not {quoted(given)}. Leave "
            "it out if the loss is unbounded."
        )
    return least, most


def check_range(own: Definition, losses: Array, ends: tuple[float, float] | None) -> None:
    """Raise InputError if a loss is outside `ends`, or outside ±1e100 if `ends` is None."""
    least, most = ends or (-1e100, 1e100)
    rounding = 1e-12 * (most - least)
    if not (inside := (losses >= least - rounding) & (losses <= most + rounding)).all():
        wrong = f"the loss was {losses.flat[inside.argmin()]:.9g}"
        if ends is None:
            raise own.fault(f"{wrong}, and must be a finite number below 1e100.")
        raise own.fault(f"{wrong}, outside its loss_range of {least:g} to {most:g}.")


def add_distribution(definition: Definition) -> None:
    """Check the arguments of @tuiexplore.distribution, and register the user's distribution."""
    loss = definition.stated.get("loss")
    if loss is None and read_range(definition):
        raise definition.fault("loss_range needs loss=, a function of the guesses and the labels.")
    if loss is not None and not callable(loss):
        raise definition.fault(f"loss must be a function of (guess, y), not {quoted(loss)}.")
    read_range(definition)
    register(DISTRIBUTIONS, UserDistribution, definition)

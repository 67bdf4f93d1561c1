"""A normal posterior over weights, for PAC-Bayes bounds on a learner with real parameters."""

import math
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from tuiexplore.core.numerics.arrays import Array, Rng
from tuiexplore.core.problems.hypotheses import Hypothesis, Rule
from tuiexplore.core.problems.losses import Loss
from tuiexplore.core.problems.problem import Problem, Sample, fresh_points
from tuiexplore.core.specs import limits
from tuiexplore.core.specs.components import Component
from tuiexplore.core.specs.errors import InputError, quoted
from tuiexplore.core.specs.ranges import Range

_FEWEST_FRESH_POINTS = 100


class GaussianPosterior:
    """The law of a learner's weights: Q = N(mean, sd²), with a prior P = N(prior_mean, prior_sd²).

    Each of those four is a number or an array, and the prior must be the same on every call.
    `predict(w, points)` gives the guesses of the weights `w`. The errors of Q are averaged over
    `draws` weights.
    """

    def __init__(
        self,
        mean: ArrayLike,
        sd: ArrayLike,
        predict: Callable[[Any, Any], Any],
        prior_mean: ArrayLike = 0,
        prior_sd: ArrayLike = 1,
        draws: int = 100,
    ) -> None:
        given = {"mean": mean, "sd": sd, "prior_mean": prior_mean, "prior_sd": prior_sd}
        arrays = {name: _finite(name, value) for name, value in given.items()}
        try:
            self.mean, self.sd, self.prior_mean, self.prior_sd = np.broadcast_arrays(
                *arrays.values()
            )
        except ValueError:
            shapes = ", ".join(f"{name} {array.shape}" for name, array in arrays.items())
            raise InputError(f"These shapes do not go together: {shapes}.") from None
        if arrays["mean"].ndim and self.mean.shape != arrays["mean"].shape:
            raise InputError(
                f"mean has the shape {arrays['mean'].shape}, and the others would make the "
                f"weights' shape {self.mean.shape}. Give each the shape of mean, or one number."
            )
        for name in ("sd", "prior_sd"):
            if not (arrays[name] > 0).all():
                raise InputError(f"{name} must be above 0, or KL is infinite.")
        if not callable(predict):
            raise InputError(f"predict must be a function of w and points, not {quoted(predict)}.")
        self.predict = predict
        self.draws = int(Range("draws", 10, limits.POSTERIOR_MEMBERS, whole=True).one(draws))
        self.as_hypothesis: Callable[[Callable[[Any], Any]], Hypothesis] = Rule
        """Wraps a predict function as a hypothesis."""

    @property
    def kl(self) -> float:
        """KL(Q‖P), in nats."""
        ratio, shift = self.sd / self.prior_sd, (self.mean - self.prior_mean) / self.prior_sd
        return max(float(np.sum((ratio**2 - 1 + shift**2) / 2 - np.log(ratio))), 0.0)

    def drawn(self, coins: Rng) -> Hypothesis:
        """Draw weights from Q, and return the hypothesis that they define."""
        weights = self.mean + self.sd * coins.standard_normal(self.mean.shape)
        return self.as_hypothesis(partial(self.predict, weights))


def _finite(name: str, given: ArrayLike) -> Array:
    try:
        array = np.array(given, dtype=float)
    except (TypeError, ValueError):
        raise InputError(f"{name} must be a number or an array, not {quoted(given)}.") from None
    if not (array.size and np.isfinite(array).all()):
        raise InputError(f"{name} must hold finite numbers.")
    return array


def averages_over_draws(
    posterior: GaussianPosterior, sample: Sample, learner: Component, loss: Loss, fresh: Rng
) -> dict[str, float]:
    """Return one trial's KL divergence, and its errors averaged over draws from the posterior.

    The averages come with standard errors. Each draw gets its own fresh points where it needs any,
    so that the draws are independent.
    """
    problem, m, draws = sample.problem, len(sample.y), posterior.draws
    _check_prior(posterior, learner, problem, m)
    count = max(fresh_points(m) // draws, _FEWEST_FRESH_POINTS)
    risks, trains = np.empty((2, draws))
    for draw in range(draws):
        hypothesis = posterior.drawn(fresh)
        trains[draw] = loss.of(hypothesis.predict(sample.x), sample.y).mean()
        if (risk := problem.exact_risk(hypothesis)) is None:
            points = problem.draw(count, fresh)
            risk = loss.of(hypothesis.predict(points.x), points.y).mean()
        risks[draw] = risk
    averages = {"kl": posterior.kl, "draws": float(draws)}
    averages |= {"risk": float(risks.mean()), "train": float(trains.mean())}
    width = loss.range[1] - loss.range[0] if loss.range else 0.0
    for name, values in (("risk", risks), ("train", trains), ("gap", risks - trains)):
        error = float(values.std(ddof=1)) / math.sqrt(draws)
        # If most draws agree, bad weights too rare to be drawn may still dominate the mean.
        mostly_agree = 2 * np.count_nonzero(values == np.median(values)) > draws
        averages[f"{name}_error"] = error + mostly_agree * 2 * width / draws
    return averages


def _check_prior(
    posterior: GaussianPosterior, learner: Component, problem: Problem, m: int
) -> None:
    """Raise InputError if the prior differs from that of the first fit on this problem and m."""
    prior, seen = (
        np.array([posterior.prior_mean, posterior.prior_sd]),
        _first_priors(learner, problem, m),
    )
    if not seen:
        seen.append(prior)
    elif prior.shape != seen[0].shape or not np.allclose(prior, seen[0], 1e-9, 0):
        raise learner.fault(
            f"two fits gave a GaussianPosterior different priors (at n = {problem.n}, m = {m}). "
            "Only its mean and sd may depend on the sample or on rng."
        )


@lru_cache(maxsize=4)
def _first_priors(learner: Component, problem: Problem, m: int) -> list[Array]:
    """Return a cached list, initially empty, in which the caller stores the first fit's prior."""
    return []

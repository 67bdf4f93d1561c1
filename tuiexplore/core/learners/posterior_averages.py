"""A posterior's divergence and mean errors in one trial, which PAC-Bayes certificates read."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import scipy

from tuiexplore.core.learners.gaussian_posterior import GaussianPosterior, averages_over_draws
from tuiexplore.core.learners.posterior import Posterior
from tuiexplore.core.numerics.arrays import Array, Rng
from tuiexplore.core.numerics.seeds import generator
from tuiexplore.core.problems.losses import Loss
from tuiexplore.core.problems.problem import Problem, Sample
from tuiexplore.core.specs.components import Component

_PROBES = 64
POSTERIOR = "posterior "
"""The prefix of a column that is averaged over the posterior, as in "posterior risk"."""


def averages_over(
    posterior: Posterior | GaussianPosterior,
    sample: Sample,
    learner: Component,
    loss: Loss,
    fresh: Rng,
) -> dict[str, float]:
    """Return a posterior's KL divergence and mean errors in one trial, by column name."""
    if isinstance(posterior, GaussianPosterior):
        averages = averages_over_draws(posterior, sample, learner, loss, fresh)
    else:
        averages = _averages_over_members(posterior, sample, learner, loss)
    return {POSTERIOR + name: value for name, value in averages.items()}


def _averages_over_members(
    posterior: Posterior, sample: Sample, learner: Component, loss: Loss
) -> dict[str, float]:
    problem, m, chances = sample.problem, len(sample.y), posterior.chances
    seen = _first_posteriors(learner, problem, m)
    if not seen:
        seen.append(_Members.of(posterior, sample, loss))
    elif changed := seen[0].changed_in(posterior):
        raise learner.fault(
            f"two fits gave a Posterior different {changed} (at n = {problem.n}, m = {m}). Only "
            "its chances may depend on the sample or on rng."
        )
    prior, members = posterior.prior, posterior.hypotheses
    trains = [loss.of(member.predict(sample.x), sample.y).mean() for member in members]
    return {
        "kl": max(float(scipy.special.rel_entr(chances, prior).sum()), 0.0),
        "largest kl": -float(np.log(prior[prior > 0].min())),
        "train": float(chances @ trains),
        "risk": float(chances @ seen[0].risks),
        "risk_error": float(chances @ seen[0].errors),
    }


@lru_cache(maxsize=4)
def _first_posteriors(learner: Component, problem: Problem, m: int) -> list["_Members"]:
    """Return a cached list, initially empty, in which the caller stores the first fit's members.

    This lets the members be scored only once.
    """
    return []


class _Members(NamedTuple):
    """The risks of a posterior's members, and their predictions at a few probe points.

    The random points depend only on the problem, and not on the fit.
    """

    probes: Array
    guesses: Array
    """[member, probe]."""
    prior: Array
    risks: Array
    errors: Array

    @classmethod
    def of(cls, posterior: Posterior, sample: Sample, loss: Loss) -> "_Members":
        """Score each member of a posterior, and record its predictions at the probe points."""
        problem, m, members = sample.problem, len(sample.y), posterior.hypotheses
        fresh = generator(problem.seed, f"members|{problem.identity}")
        probes = problem.draw(_PROBES, fresh).x
        risks, errors, _ = zip(*(problem.score(h, m, fresh, loss) for h in members), strict=True)
        guesses = np.array([member.predict(probes) for member in members], dtype=float)
        return cls(probes, guesses, posterior.prior, np.array(risks), np.array(errors))

    def changed_in(self, posterior: Posterior) -> str | None:
        """Return which of "members" and "prior" has changed since the first fit, or None."""
        guesses = np.array([h.predict(self.probes) for h in posterior.hypotheses], dtype=float)
        if guesses.shape != self.guesses.shape or not np.allclose(guesses, self.guesses, 1e-9, 0):
            return "members"
        return None if np.allclose(posterior.prior, self.prior, 1e-9, 0) else "prior"

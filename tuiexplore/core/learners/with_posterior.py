"""Learners that draw their output from a posterior, which enables the PAC-Bayes certificates."""

from abc import abstractmethod

from tuiexplore.core.learners.gaussian_posterior import GaussianPosterior
from tuiexplore.core.learners.learner import Fit, Learner
from tuiexplore.core.learners.posterior import Posterior
from tuiexplore.core.numerics.arrays import Rng
from tuiexplore.core.problems.hypotheses import Hypothesis
from tuiexplore.core.problems.problem import Sample


class WithPosterior(Learner):
    """Base class for learners that implement `posterior` in place of `fit`."""

    randomised = True

    @abstractmethod
    def posterior(self, sample: Sample) -> Posterior | GaussianPosterior:
        """Return the distribution of the output, given the sample.

        Its prior, and any members, must not depend on the sample.
        """

    def trial(self, sample: Sample, coins: Rng) -> Fit:
        posterior = self.posterior(sample)
        return Fit(posterior.drawn(coins), posterior=posterior)

    def fit(self, sample: Sample, coins: Rng) -> Hypothesis:
        return self.trial(sample, coins).hypothesis

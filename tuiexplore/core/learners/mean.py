"""The sample mean, scaled and jittered: the standard example for ISMI."""

import math
from typing import Annotated

import numpy as np
import scipy
from pydantic import Field

from tuiexplore.core.bounds.facts import Facts
from tuiexplore.core.learners.closed_forms import (
    CERTAIN,
    CONTINUOUS,
    INFINITE_INFORMATION,
    Solution,
    WithClosedForms,
)
from tuiexplore.core.learners.hints import Hints
from tuiexplore.core.learners.learner import LEARNERS, Defaults
from tuiexplore.core.numerics.arrays import Array, Columns, Rng
from tuiexplore.core.numerics.seeds import Streams
from tuiexplore.core.numerics.special_functions import (
    binomial_entropy,
    binomial_mean,
    fair_binomial_entropy_mean,
)
from tuiexplore.core.problems import Problem, Sample
from tuiexplore.core.problems.distributions.means import Coin, WithMean
from tuiexplore.core.problems.hypotheses import Estimate, Hypothesis
from tuiexplore.core.problems.losses import Loss
from tuiexplore.core.problems.traits import Trait, traits
from tuiexplore.core.results.numbers import Number, exact, infinite
from tuiexplore.core.results.quantities import ENTROPIES
from tuiexplore.core.specs.ranges import Range

# Above this variance, the normal approximation gives each of the sums below to eight digits.
_NORMAL_VARIANCE = 1e8
_NEVER_REPEATS = dict.fromkeys(ENTROPIES, CONTINUOUS)


@LEARNERS.add
class Mean(WithClosedForms):
    """Outputs the sample mean, scaled and with Gaussian jitter added.

    The output is W = scale·(sample mean) + jitter·N(0, I), and the loss is ‖w − z‖².
    """

    name = "mean"
    source = "Bu, Zou and Veeravalli (2020)"
    needs = traits(Trait.MEAN_TO_ESTIMATE)
    defaults = Defaults("location")
    hints = Hints(
        showcase="distribution=location:sd=0.2 n=2 m=2..1000",
        bounds=("gap.cumulant", "gap.cumulant.variance", "gap.ismi", "gap.mi", "risk.ismi"),
    )

    scale: Annotated[float, Range("scale", 0, 100)] = Field(
        1.0, description="multiplies the mean", examples=["0,0.2,0.4,0.6,0.8,1"]
    )
    jitter: Annotated[float, Range("jitter", 0, 1000)] = Field(
        0.0, description="the standard deviation of the noise added", examples=["0.001..10"]
    )

    @property
    def randomised(self) -> bool:  # type: ignore[override]
        """Whether the output is random given the sample, which it is if there is any jitter."""
        return self.jitter > 0

    def fit(self, sample: Sample, coins: Rng) -> Hypothesis:
        return Estimate(self._outputs(sample.y.mean(axis=0), coins))

    def simulate(self, problem: Problem, m: int, size: int, streams: Streams) -> Columns:
        means, scatter = _law(problem).summaries(m, problem.n, size, streams.data)
        outputs = self._outputs(means, streams.coins)
        train = scatter + ((outputs - means) ** 2).sum(axis=1)
        return {"risk": _law(problem).risks(outputs), "train": train}

    def memory(self, problem: Problem, m: int) -> float:
        return 40 * problem.n

    def cells(self, problem: Problem, m: int) -> int:
        return 8 + problem.n

    def scoring_cells(self, problem: Problem, m: int) -> int:
        return 0

    def loss(self, problem: Problem) -> Loss:
        bounded = isinstance(problem.distribution, Coin) and not self.jitter
        return problem.loss._replace(range=(0.0, max(1.0, self.scale**2)) if bounded else None)

    def facts(self, problem: Problem, m: int) -> Facts:
        if isinstance(law := _law(problem), Coin):
            # One toss moves w by at most scale/m, and |w + w′ − 2z| is at most 2·max(1, scale).
            change = 2 * self.scale * max(1.0, self.scale) / m
            return Facts() if self.jitter else Facts(stability=change)
        variance = law.variance + self._variance(law, m)
        return Facts(error_variance=variance, squared_bias=(1 - self.scale) ** 2)

    def solutions(self, problem: Problem, m: int, epsilon: float, delta: float) -> list[Solution]:
        law, n = _law(problem), problem.n
        bias = (1 - self.scale) * law.first_mean
        risk = n * (law.variance + self._variance(law, m)) + bias**2
        gap = 2 * self.scale * n * law.variance / m
        # Equal to risk − gap, but computed without cancellation.
        train = n * (law.variance * (m - 1 + (1 - self.scale) ** 2) / m + self.jitter**2) + bias**2
        return [Solution(("risk", "train", "gap"), lambda: [risk, train, gap])]

    def closed_forms(self, problem: Problem, m: int) -> dict[str, Number]:
        law = _law(problem)
        spread = _NEVER_REPEATS if self.jitter else {}
        if not self.scale:
            return CERTAIN | spread
        if isinstance(law, Coin):
            return self._on_coin(law.p, m) | spread
        found = INFINITE_INFORMATION | _NEVER_REPEATS | {"replicability": exact(0, CONTINUOUS.note)}
        whole = exact(m * math.log(2), "the output reveals the whole selector")
        signal = self.scale**2 * law.variance / m
        # The variance that is left, given one example, is that of the others and the jitter.
        rest = signal * (m - 1) / m + self.jitter**2
        if rest:
            found["ismi"] = _gaussian_channel(problem.n, signal / m, rest)
        if not self.jitter:
            return found | {"cmi": whole, "prediction_cmi": whole}
        del found["sibson"]
        return found | {
            "mi": _gaussian_channel(problem.n, signal, self.jitter**2),
            "prediction_cmi": whole,
        }

    def _on_coin(self, p: float, m: int) -> dict[str, Number]:
        """Return the information quantities for coin tosses, from the number of heads.

        Without jitter the output determines that number. With jitter, the number only gives upper
        bounds on MI and ISMI.
        """

        entropy = exact(binomial_entropy(m, np.array([p]))[0])
        single, collision = exact(_one_toss_information(m, p)), _collision(m, p)
        selector = exact(fair_binomial_entropy_mean(m, np.array([2 * p * (1 - p)]))[0])
        found = {"prediction_cmi": selector, "replicability": exact(collision)}
        if self.jitter:
            return found | {"mi.statistic": entropy, "ismi.statistic": single}
        return found | {
            "mi": entropy,
            "ismi": single,
            "cmi": selector,
            "leakage": exact(math.log(m + 1)),
            # The TV distance of a unimodal law from its shift by one is its mode's probability.
            "tv_stability": exact(2 * p * (1 - p) * _mode_probability(m - 1, p)),
            "output_entropy": entropy,
            "collision_entropy": exact(-math.log(collision)),
            "min_entropy": exact(-math.log(_mode_probability(m, p))),
        }

    def _outputs(self, means: Array, coins: Rng) -> Array:
        noise = self.jitter * coins.standard_normal(means.shape) if self.jitter else 0
        return np.asarray(self.scale * means + noise)

    def _variance(self, law: WithMean, m: int) -> float:
        """Return the variance of each coordinate of the output."""
        return self.scale**2 * law.variance / m + self.jitter**2


def _law(problem: Problem) -> WithMean:
    assert isinstance(problem.distribution, WithMean)
    return problem.distribution


def _gaussian_channel(n: int, signal: float, noise: float) -> Number:
    """Return the information (n/2) ln(1 + signal/noise), given the two variances."""
    if not noise or math.isinf(signal / noise):
        return infinite("overflow")
    return exact(n / 2 * math.log1p(signal / noise))


def _one_toss_information(m: int, p: float) -> float:
    """Return the mutual information between one toss and the number of heads K.

    It is computed as E kl(K/m, p), which avoids the cancellation in a difference of entropies.
    """
    if m * p * (1 - p) > _NORMAL_VARIANCE:
        return 1 / (2 * m)

    def divergence(heads: Array, _: Array) -> Array:
        share = heads / m
        excess = np.maximum([(share - p) / p, (p - share) / (1 - p)], -1)
        return np.asarray(scipy.special.xlog1py([share, 1 - share], excess).sum(axis=0))

    return float(binomial_mean(m, np.array([p]), divergence)[0])


def _collision(m: int, p: float) -> float:
    """Return the probability that two independent draws from Bin(m, p) are equal."""
    if (variance := m * p * (1 - p)) > _NORMAL_VARIANCE:
        return 1 / math.sqrt(4 * math.pi * variance)
    return float(binomial_mean(m, np.array([p]), lambda _, logs: np.exp(logs))[0])


def _mode_probability(m: int, p: float) -> float:
    """Return the probability of the mode of Bin(m, p)."""
    if (variance := m * p * (1 - p)) > _NORMAL_VARIANCE:
        return 1 / math.sqrt(2 * math.pi * variance)
    return float(binomial_mean(m, np.array([p]), lambda k, logs: k == k[0, logs.argmax()])[0])

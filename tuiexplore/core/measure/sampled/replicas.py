"""Estimates of how often a learner repeats its output, for problems beyond enumeration."""

import math
import operator
from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np

from tuiexplore.core.measure.budget import Effort
from tuiexplore.core.measure.point import Point
from tuiexplore.core.measure.tasks import Offers, Task
from tuiexplore.core.numerics.arrays import Array, Columns
from tuiexplore.core.numerics.seeds import Streams, generator
from tuiexplore.core.results import intervals
from tuiexplore.core.results.numbers import Number, estimate, unavailable
from tuiexplore.core.results.quantities import ENTROPIES

_LEAST_COVERAGE = 0.95
_PAIRS_ONE_BY_ONE = 200


@dataclass(frozen=True)
class Replicas(Task):
    """A task whose draw is whether two independent samples, with shared coins, give one output."""

    kind = "replicas"

    @classmethod
    def offers(cls, point: Point, effort: Effort) -> Offers:
        """Offer a task for a randomised learner only. For others the trials are paired."""
        if effort.trials and point.problem.support_size and point.learner.randomised:
            is_quick = point.batched and not point.is_external
            yield cls(point, effort.trials if is_quick else min(effort.trials, _PAIRS_ONE_BY_ONE))

    @property
    def gives(self) -> tuple[str, ...]:
        return ("replicability",)

    @property
    def fits_per_draw(self) -> float:
        return 2

    def draw(self, size: int, streams: Streams) -> Columns:
        problem, m, learner = self.point.problem, self.point.m, self.point.learner

        def outputs(seed: int) -> list[Hashable]:
            """Fit `size` new samples with the coins of this seed, and identify each output."""
            if batched := self.point.batched:
                shared = streams._replace(coins=generator(seed, ""))
                return [*map(bytes, batched.fit_drawn(problem, m, size, shared)[1].tables)]
            samples = (problem.draw(m, streams.data) for _ in range(size))
            fits = (learner.fit(each, generator(seed, str(i))) for i, each in enumerate(samples))
            return [*map(problem.identify, fits)]

        seed = int(streams.coins.integers(2**62))
        return {"same": np.array([*map(operator.eq, outputs(seed), outputs(seed))])}

    def numbers(self, columns: Columns, level: float) -> dict[str, Number]:
        return {"replicability": _share(columns["same"], level)}


def from_fingerprints(outputs: Array, level: float, randomised: bool) -> dict[str, Number]:
    """Estimate the output's entropies from the hash of each trial's output, by row id.

    For a learner without coins, the chance of a collision is also the replicability.
    """
    if (half := len(outputs) // 2) < 1:
        return dict.fromkeys(ENTROPIES, unavailable("few_trials", "needs at least 2 trials"))
    counts = np.unique(outputs, return_counts=True)[1]
    collision = _share(outputs[: 2 * half : 2] == outputs[1 : 2 * half : 2], level)
    numbers = {
        "output_entropy": _plug_in(counts, level),
        "collision_entropy": _surprise(collision, "no pair of trials gave the same output"),
        "min_entropy": _surprise(_likeliest(outputs, counts, level), "outputs repeat too rarely"),
    }
    return numbers if randomised else numbers | {"replicability": collision}


def _share(happened: Array, level: float) -> Number:
    return intervals.proportion(int(happened.sum()), len(happened), level)


def _likeliest(outputs: Array, counts: Array, level: float) -> Number:
    """Estimate the probability of the likeliest output.

    The high end holds because no output, the likeliest included, was seen more often than the
    commonest one. For the low end, half the trials choose their commonest output, and the other
    half measure its probability.
    """
    first, second = np.array_split(outputs, 2)
    values, seen = np.unique(first, return_counts=True)
    low = _share(second == values[seen.argmax()], level).span[0]
    most = intervals.proportion(int(counts.max()), len(outputs), level)
    return most._replace(low=min(low, most.span[0]))


def _surprise(chance: Number, reason: str) -> Number:
    """Return −ln of a probability. If that may be 0, the result is unavailable for `reason`."""
    low, high = chance.span
    if not (low and chance.value and chance.trials):
        return unavailable("few_trials", f"{reason}; it is above {-math.log(high):.2f} nats")
    ends = (abs(math.log(value)) for value in (chance.value, high, low))
    return estimate(next(ends), next(ends), next(ends), chance.trials)


def _plug_in(counts: Array, level: float) -> Number:
    """Estimate the entropy from counts of outputs, unless too many were seen only once."""
    trials = int(counts.sum())
    unseen = int(np.count_nonzero(counts == 1)) / trials
    coverage = f"Good–Turing coverage {math.floor(1000 * (1 - unseen)) / 10:g}%"
    if 1 - unseen < _LEAST_COVERAGE:
        return unavailable(
            "few_trials", f"a plug-in estimate would be far too low: {coverage}, under 95%"
        )
    surprises = np.log(trials / counts)
    number = intervals.mean(surprises.repeat(counts), level, 0, math.log(trials) + 1)
    # Twice Miller and Madow's bias, and the unseen outputs at the surprise of the rarest seen.
    bias = (len(counts) - 1) / trials + unseen * math.log(trials)
    note = f"a plug-in estimate, which is biased low; {coverage}"
    return number._replace(high=number.span[1] + bias).noted(note, "plug_in")

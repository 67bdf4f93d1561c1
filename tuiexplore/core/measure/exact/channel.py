"""The law of a learner's output together with its sample, gathered a batch at a time."""

import math
from typing import NamedTuple

import numpy as np
import scipy

from tuiexplore import information
from tuiexplore.core.numerics import grouping
from tuiexplore.core.numerics.arrays import ROUNDING, Array, beyond_rounding
from tuiexplore.core.numerics.grouping import Totals, grouped


class Entries(NamedTuple):
    """A sparse table of ln P(output | sample), with an entry for each possible pair in a batch."""

    samples: Array
    outputs: Array
    logs: Array

    @classmethod
    def of(cls, outputs: Array, log_chances: Array, distinct: bool) -> "Entries":
        """Build the entries from `outputs`, indexed [sample, choice].

        Unless a sample's choices are known to be `distinct`, equal ones are merged.
        """
        samples = np.arange(len(outputs)).repeat(outputs.shape[1])
        logs = np.broadcast_to(log_chances, outputs.shape).ravel()
        if distinct:
            return cls(samples, outputs.ravel(), logs)
        span = outputs.max() + 1
        keys, chances = grouped(samples * span + outputs.ravel(), np.exp(logs))
        keys, chances = keys[chances > 0], chances[chances > 0]
        return cls(keys // span, keys % span, np.log(chances))


class WithOneExample:
    """The joint law of an output and one example of the sample."""

    def __init__(self, kinds: int) -> None:
        self._kinds, self.cells = kinds, Totals()

    def add(self, entries: Entries, weights: Array, counts: Array) -> None:
        """Add a batch of samples, given their count vectors and the weights of the entries.

        P(w, z) is proportional to Σ P(counts)·P(w | counts)·counts_z.
        """
        outputs, rows = grouping.distinct(entries.outputs)
        shape = len(outputs), len(counts)
        table = scipy.sparse.coo_array((weights, (rows, entries.samples)), shape) @ counts
        w, z = np.nonzero(table)
        self.cells.add(outputs[w] * self._kinds + z, table[w, z])

    def measures(self) -> tuple[Array, float, float]:
        """Return the output's law, and the joint law's KL and TV distances from independence."""
        keys, joint = self.cells.merged()
        w, z = np.divmod(keys, self._kinds)
        joint = joint / joint.sum()
        law, prior = np.bincount(w, joint), np.bincount(z, joint)
        given = joint / law[w]
        # The chance of the examples that never go with an output.
        unseen = np.maximum(1 - np.bincount(w, prior[z]), 0) * (np.bincount(w) < len(prior))
        excess = given / prior[z] - 1
        terms = prior[z] * (scipy.special.xlog1py(1 + excess, excess) - excess)
        divergence = law @ (np.bincount(w, terms * (np.abs(excess) > ROUNDING)) + unseen)
        distance = law[w] @ ((given - prior[z]) * (excess > ROUNDING))
        return law, max(float(divergence), 0.0), float(distance)


class Channel:
    """Running sums for the information that the output has about the whole sample."""

    def __init__(self, alpha: float) -> None:
        self._alpha, self._total, self._equivocation = alpha, 0.0, 0.0
        # For each output, ln E P(w|S)^α and ln max P(w|s). Logarithms keep the rarest outputs.
        self._moments, self._peaks = np.empty(0), np.empty(0)

    def add(self, entries: Entries, log_weights: Array, weights: Array) -> None:
        """Add a batch. `log_weights` are those of the samples, and `weights` of the entries."""
        more = (0, max(0, entries.outputs.max() + 1 - len(self._peaks)))
        self._moments = np.pad(self._moments, more, constant_values=-np.inf)
        self._peaks = np.pad(self._peaks, more, constant_values=-np.inf)
        tilted = log_weights[entries.samples] + self._alpha * entries.logs
        np.logaddexp.at(self._moments, entries.outputs, tilted)
        np.maximum.at(self._peaks, entries.outputs, entries.logs)
        self._total += weights.sum()
        self._equivocation -= weights @ entries.logs

    def saved(self) -> list[Array]:
        """Return the sums as arrays, in the order that `restore` takes them."""
        return [np.array([self._total, self._equivocation]), self._moments, self._peaks]

    def restore(self, sums: Array, moments: Array, peaks: Array) -> None:
        """Resume from the arrays that `saved` returned."""
        self._total, self._equivocation = sums
        self._moments, self._peaks = moments, peaks

    def measures(self, law: Array, least: float) -> dict[str, float]:
        """Return the MI, Sibson's information and the maximal leakage, in nats.

        `law` is the output's law, and `least` is a lower bound on the MI that rounding has not
        affected.
        """
        alpha, mi = self._alpha, information.entropy(law)
        if self._equivocation:
            mi = max(beyond_rounding(mi - self._equivocation / self._total), least)
        leakage = max(beyond_rounding(np.logaddexp.reduce(self._peaks)), mi)
        norm = np.logaddexp.reduce((self._moments - math.log(self._total)) / alpha)
        # So near order 1 the quotient is mostly rounding, and its limit is the better value.
        sibson = alpha / (alpha - 1) * beyond_rounding(norm) if alpha > 1 + 1e-7 else mi
        return {"mi": mi, "sibson": min(max(sibson, mi), leakage), "leakage": leakage}

"""Limits on MI from the law of the output. They are tight where outputs repeat."""

import math
from abc import ABC, abstractmethod
from collections import Counter

import numpy as np
import scipy

from tuiexplore.core.numerics.arrays import Array


class OutputLaw(ABC):
    """It is given outputs to learn from, and then others, in batches, to score."""

    most_surprise: float

    @abstractmethod
    def learn(self, outputs: Array) -> None: ...

    @abstractmethod
    def surprises(self, outputs: Array) -> Array:
        """Values whose mean is at least the MI. The outputs join the present batch."""

    @abstractmethod
    def close_batch(self) -> float:
        """The information within the batch, whose mean is at most the MI."""


class Fingerprints(OutputLaw):
    """An output is its fingerprint. Of a randomised learner this gives only the upper limit."""

    def __init__(self, log_outputs: float, randomised: bool) -> None:
        self._log_outputs, self._randomised = log_outputs, randomised
        self._learnt: list[int] = []
        self._batch: list[int] = []

    def learn(self, outputs: Array) -> None:
        self._learnt += outputs.tolist()

    def surprises(self, outputs: Array) -> Array:
        self._batch += outputs.tolist()
        seen, counts = np.unique(np.array(self._learnt, dtype=outputs.dtype), return_counts=True)
        # What is spared for outputs that were not seen is Good and Turing's guess at their chance.
        spared = (np.count_nonzero(counts == 1) + 1) / (counts.sum() + 2)
        self.most_surprise = unseen = self._log_outputs - math.log(spared)
        known = np.minimum(-np.log((1 - spared) * counts / counts.sum()), unseen)
        places = np.minimum(np.searchsorted(seen, outputs), len(seen) - 1)
        return np.where(seen[places] == outputs, known[places], unseen)

    def close_batch(self) -> float:
        counts, self._batch = np.array([*Counter(self._batch).values()]), []
        return 0.0 if self._randomised else float(scipy.special.entr(counts / counts.sum()).sum())


class Posteriors(OutputLaw):
    """An output is given by the logarithm of its law over a class. Only sums are kept."""

    def __init__(self, members: int) -> None:
        self._learnt, self._batch = np.full(members, 1 / members), np.zeros(members)
        self._entropies: list[float] = []

    def learn(self, outputs: Array) -> None:
        self._learnt += np.exp(outputs).sum(axis=0)

    def surprises(self, outputs: Array) -> Array:
        posteriors, lengths = np.exp(outputs), np.log(self._learnt.sum() / self._learnt)
        entropies = -np.einsum("ij,ij->i", posteriors, outputs)
        self._batch += posteriors.sum(axis=0)
        self._entropies += entropies.tolist()
        self.most_surprise = float(lengths.max())
        return np.asarray(posteriors @ lengths - entropies)

    def close_batch(self) -> float:
        within = scipy.special.entr(self._batch / self._batch.sum()).sum() - np.mean(
            self._entropies
        )
        self._batch[:], self._entropies = 0, []
        return float(within)

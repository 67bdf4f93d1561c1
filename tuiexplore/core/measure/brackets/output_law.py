"""Limits on MI from the law of the output. They are tight where outputs repeat."""

import math
from abc import ABC, abstractmethod
from collections import Counter

import numpy as np
import scipy

from tuiexplore.core.numerics.arrays import Array


class OutputLaw(ABC):
    """An estimate of the law of the output, learnt on some trials and scored on others."""

    most_surprise: float
    """The largest value that `surprises` can return. It is set by calling that method."""

    @abstractmethod
    def learn(self, outputs: Array) -> None:
        """Add these outputs to those from which the law is estimated."""

    @abstractmethod
    def surprises(self, outputs: Array) -> Array:
        """Score held-out outputs, and add them to the current batch.

        The expected score is at least the MI.
        """

    @abstractmethod
    def close_batch(self) -> float:
        """End the batch, and return its plug-in information, whose mean is at most the MI."""


class Fingerprints(OutputLaw):
    """The law of outputs that are identified by hashes of their truth tables.

    For a randomised learner this gives only the upper limit.
    """

    def __init__(self, log_outputs: float, randomised: bool) -> None:
        self._log_outputs, self._randomised = log_outputs, randomised
        self._learnt: list[int] = []
        self._batch: list[int] = []

    def learn(self, outputs: Array) -> None:
        self._learnt += outputs.tolist()

    def surprises(self, outputs: Array) -> Array:
        self._batch += outputs.tolist()
        seen, counts = np.unique(np.array(self._learnt, dtype=outputs.dtype), return_counts=True)
        # Unseen outputs are given the Good–Turing estimate of their total probability.
        reserved = (np.count_nonzero(counts == 1) + 1) / (counts.sum() + 2)
        self.most_surprise = unseen = self._log_outputs - math.log(reserved)
        known = np.minimum(-np.log((1 - reserved) * counts / counts.sum()), unseen)
        places = np.minimum(np.searchsorted(seen, outputs), len(seen) - 1)
        return np.where(seen[places] == outputs, known[places], unseen)

    def close_batch(self) -> float:
        counts, self._batch = np.array([*Counter(self._batch).values()]), []
        return 0.0 if self._randomised else float(scipy.special.entr(counts / counts.sum()).sum())


class Posteriors(OutputLaw):
    """The law of outputs that are given as log-probabilities over the members of a class.

    Only sums of the posteriors are kept.
    """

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

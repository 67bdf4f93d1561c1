"""Every multiset of m independent draws, in batches, with its log-probability."""

import math
from collections.abc import Iterator

import numpy as np
import scipy

from tuiexplore.core.numerics.arrays import Array, histograms

Batches = Iterator[tuple[Array, Array]]


def how_many(m: int, kinds: int) -> float:
    """Count the multisets of m draws: C(m + kinds − 1, m), or infinity if that exceeds 10¹⁸."""
    fewer = min(m, kinds - 1)
    count = math.comb(m + kinds - 1, fewer) if fewer < 64 else math.inf
    return count if count <= 1e18 else math.inf


def as_counts(m: int, chances: Array, batch: int, skip: int = 0) -> Batches:
    """Yield batches of multisets as count vectors, with their log-probabilities.

    A row says how often each outcome was drawn. The first `skip` rows are left out.
    """
    kinds = len(chances)
    if m < kinds:
        for rows, logs in as_draws(m, chances, batch, skip):
            yield histograms(rows, kinds), logs
        return
    log_factorials = scipy.special.gammaln(np.arange(1, m + 2))
    for bars in combinations(m + kinds - 1, kinds - 1, batch, skip):
        counts = np.diff(bars, axis=1, prepend=-1, append=m + kinds - 1) - 1
        ways = log_factorials[m] - log_factorials[counts] @ np.ones(kinds)
        yield counts, ways + counts @ np.log(chances)


def as_draws(m: int, chances: Array, batch: int, skip: int = 0) -> Batches:
    """Yield batches of multisets as sorted rows of m outcomes, with their log-probabilities.

    The first `skip` rows are left out.
    """
    log_chances = np.log(np.maximum(chances, 1e-320))  # A product of rare chances can underflow.
    for stars in combinations(m + len(chances) - 1, m, batch, skip):
        draws = stars - np.arange(m)
        logs = math.lgamma(m + 1) + log_chances[draws].sum(axis=1)
        run = np.ones(len(draws))
        for i in range(1, m):
            run = np.where(draws[:, i] == draws[:, i - 1], run + 1, 1)
            logs -= np.log(run)
        yield draws, logs


def combinations(places: int, chosen: int, batch: int, skip: int = 0) -> Iterator[Array]:
    """Yield the subsets of range(places) of size `chosen`, in batches, from rank `skip` on.

    Each row is decoded from its rank: c₁ < … < c_k has the rank Σ C(c_j, j).
    """
    # Row j holds C(j + i, j + 1) for each i that c_{j+1} − j can be, so none exceeds the total.
    binomials = [np.arange(places - chosen + 1)]
    while len(binomials) < chosen:
        binomials.append(binomials[-1].cumsum())
    total = math.comb(places, chosen)
    for start in range(skip, total, batch):
        ranks = np.arange(start, min(start + batch, total))
        members = np.empty((len(ranks), chosen), dtype=np.int64)
        for j in reversed(range(chosen)):
            found = np.searchsorted(binomials[j], ranks, side="right") - 1
            ranks -= binomials[j][found]
            members[:, j] = found + j
        yield members

"""Limits on MI from the law of the output. They are tight where outputs repeat."""

import math

import numpy as np
import scipy

from tuiexplore.core.measure.ends import moments
from tuiexplore.core.numerics.arrays import Array, Columns

SCORED_BATCHES = 8


def summaries(fitting: Columns, scored: Columns, log_outputs: float, randomised: bool) -> Columns:
    """The mean "surprise" is at least the MI. The mean of "mi", over batches, is at most it."""
    if "posterior" in scored:
        return _of_posteriors(fitting["posterior"], scored["posterior"])
    outputs, counts = np.unique(fitting["output"], return_counts=True)
    # What is spared for outputs that were not seen is Good and Turing's estimate of their chance.
    spared = (np.count_nonzero(counts == 1) + 1) / (counts.sum() + 2)
    unseen = log_outputs - math.log(spared)
    places = np.minimum(np.searchsorted(outputs, scored["output"]), len(outputs) - 1)
    known = np.minimum(-np.log((1 - spared) * counts / counts.sum()), unseen)
    surprises = np.where(outputs[places] == scored["output"], known[places], unseen)
    found = {"surprise": moments(surprises), "most surprise": np.array([unseen])}
    if not randomised:
        batches = np.split(scored["output"], SCORED_BATCHES)
        laws = (np.unique(batch, return_counts=True)[1] / len(batch) for batch in batches)
        found["mi"] = moments(np.array([scipy.special.entr(law).sum() for law in laws]))
    return found


def _of_posteriors(fitting: Array, scored: Array) -> Columns:
    count, members = fitting.shape
    law = (fitting.sum(axis=0) + 1 / members) / (count + 1)
    batches = np.split(scored, SCORED_BATCHES)
    within = [_divergences(batch, batch.mean(axis=0) + 1e-300).mean() for batch in batches]
    return {
        "surprise": moments(_divergences(scored, law)),
        "most surprise": -np.log(law.min(keepdims=True)),
        "mi": moments(np.array(within)),
    }


def _divergences(posteriors: Array, law: Array) -> Array:
    return np.asarray(scipy.special.rel_entr(posteriors, law).sum(axis=1))

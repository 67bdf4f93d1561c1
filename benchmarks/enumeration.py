"""Exact information by count vectors, against a loop over ordered samples.

Both are for lmn on 3-bit majority. Run: python benchmarks/enumeration.py
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import itertools
import math
import resource
import time
from collections import Counter

import numpy as np

import tuiexplore


def loop(m: int) -> float:
    """The MI alone, one ordered sample at a time."""
    cube = np.array(list(itertools.product([-1, 1], repeat=3)))
    parities = np.column_stack([np.ones(8, dtype=int), cube])
    votes = (parities @ parities.T) * np.sign(cube.sum(axis=1))[:, None]
    outputs = Counter(
        (votes[list(sample)].sum(axis=0) >= 0).tobytes()
        for sample in itertools.product(range(8), repeat=m)
    )
    return -sum(count / 8**m * math.log(count / 8**m) for count in outputs.values())


def ours(m: int) -> float:
    """Every exact row; the MI is returned."""
    experiment = tuiexplore.Experiment(
        learner="lmn", target="majority", n=3, m=m, trials=0, exact_limit=1e6
    )
    return next(row["value"] for row in tuiexplore.run(experiment).rows if row["id"] == "mi")


def timed(function, m: int) -> tuple[float, float]:
    began = time.perf_counter()
    return function(m), time.perf_counter() - began


if __name__ == "__main__":
    (expected, slow), small = timed(loop, 6), ours(6)
    assert math.isclose(small, expected), (small, expected)
    _, fast = timed(ours, 20)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"loop, m = 6, 262,144 ordered samples: {slow:.2f} s")
    print(f"ours, m = 20, 888,030 count vectors: {fast:.2f} s, {slow / fast:.1f}× as fast")
    print(f"peak memory: {peak:.0f} MB, {peak / 1000:.2f} of 1 GB")

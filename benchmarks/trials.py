"""Trials a second against the NumPy loop that a researcher would write: one core for each."""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import itertools
import sys
import time

import numpy as np

import tuiexplore

ROUNDS = 5


def hermite_loop(trials, rng, n=100, m=1000):
    target = np.full(n, n**-0.5)
    for _ in range(trials):
        x = rng.standard_normal((m, n))
        y = np.where(x @ target >= 0, 1.0, -1.0)
        w = y @ x
        yield np.arccos(w @ target / np.linalg.norm(w)) / np.pi, np.mean(y * (x @ w) < 0)


def majority_loop(trials, rng, degree, m, weigh, n=11):
    """With the parities of the whole cube at hand, so that risk is exact."""
    cube = np.array(list(itertools.product((-1.0, 1.0), repeat=n)))
    subsets = (s for size in range(degree + 1) for s in itertools.combinations(range(n), size))
    parities = np.column_stack([cube[:, list(subset)].prod(axis=1) for subset in subsets])
    labels = np.sign(cube.sum(axis=1))
    for _ in range(trials):
        rows = rng.integers(len(cube), size=m)
        weights = weigh(parities, labels[rows] @ parities[rows], m)
        mistakes = (parities @ weights >= 0) != (labels > 0)
        yield mistakes.mean(), mistakes[rows].mean()


def newton(parities, sums, m):
    points, size = parities.shape
    means, ridge = sums / m, size / m
    w = means / (1 + ridge)
    while True:
        soft = np.tanh(parities @ w)
        gradient = soft @ parities / points + ridge * w - means
        if np.linalg.norm(gradient) < 1e-6:
            return w
        hessian = (parities.T * (1 - soft**2)) @ parities / points
        w = w - np.linalg.solve(hessian + ridge * np.eye(size), gradient)


CUBE = {"target": "majority", "n": 11}
WORKLOADS = {
    "hermite": ({"learner": "hermite", "n": 100, "m": 1000}, hermite_loop),
    "lmn": (
        {"learner": "lmn:degree=2", **CUBE, "m": 10_000},
        lambda trials, rng: majority_loop(trials, rng, 2, 10_000, lambda _, sums, m: sums),
    ),
    "chow": (
        {"learner": "chow", **CUBE, "m": 1000},
        lambda trials, rng: majority_loop(trials, rng, 1, 1000, newton),
    ),
}


def fastest(*works):
    """Each one's least time and its result. They take turns, so a slow spell meets them all."""
    times, results = np.empty((ROUNDS, len(works))), {}
    for turn, place in np.ndindex(times.shape):
        began = time.perf_counter()
        results[place] = works[place]()
        times[turn, place] = time.perf_counter() - began
    return zip(times.min(axis=0), results.values(), strict=True)


def compare(name, settings, loop, looped=2000):
    experiment = tuiexplore.Experiment(**settings, trials=100_000, exact_limit=0)
    (theirs, errors), (ours, result), (whole, _) = fastest(
        lambda: list(loop(looped, np.random.default_rng(0))),
        lambda: tuiexplore.run(experiment, only=["risk", "gap"]),
        lambda: tuiexplore.run(experiment),
    )
    theirs, ours = 1e6 * theirs / looped, 1e6 * ours / experiment.trials
    risk = next(row["value"] for row in result.rows if row["id"] == "risk")
    print(
        f"{name}: {theirs / ours:.1f}× ({ours:.1f} µs a trial, against {theirs:.0f}); "
        f"with every row {theirs / (1e6 * whole / experiment.trials):.1f}×; "
        f"risk {risk:.4f}, against {np.mean(errors, axis=0)[0]:.4f}"
    )


if __name__ == "__main__":
    for name in sys.argv[1:] or WORKLOADS:
        compare(name, *WORKLOADS[name])

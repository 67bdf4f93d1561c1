"""`ridge` and `gap.fcmi`, each against a plain loop that makes as many fits."""

import os

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import numpy as np
from scipy.special import rel_entr
from sklearn.datasets import load_digits
from sklearn.linear_model import LogisticRegression
from trials import fastest

import tuiexplore

N, SIZES, TRIALS = 20, range(3, 61, 3), 2000
M, SELECTORS, SUPERSAMPLES = 80, 32, 16


def plain_ridge(penalty):
    rng, found = np.random.default_rng(0), []
    for m in SIZES:
        for _ in range(TRIALS):
            x = rng.standard_normal((m, N))
            y = x[:, 0] + 0.5 * rng.standard_normal(m)
            if m < N:
                w = x.T @ np.linalg.solve(x @ x.T + m * penalty * np.eye(m), y)
            else:
                w = np.linalg.solve(x.T @ x + m * penalty * np.eye(N), x.T @ y)
            found.append((1.25 + w @ w - 2 * w[0], np.mean((x @ w - y) ** 2)))
    return found


def plain_fcmi(x, y):
    rng, roots = np.random.default_rng(0), []
    for _ in range(SUPERSAMPLES):
        pairs = rng.integers(len(y), size=(M, 2))
        picks = rng.permuted(np.tile(np.arange(SELECTORS)[:, None] % 2, M), axis=0)
        counts = np.zeros((M, 4, 2))
        for selector in picks:
            rows = pairs[range(M), selector]
            guesses = LogisticRegression().fit(x[rows], y[rows]).predict(x[pairs.ravel()])
            counts[range(M), guesses.reshape(M, 2) @ [2, 1], selector] += 1 / SELECTORS
        information = rel_entr(counts, counts.mean(axis=2, keepdims=True)).sum(axis=(1, 2))
        roots.append(np.sqrt(2 * np.maximum(information, 0)).mean())
    return np.mean(roots)


def compare_ridge(penalty):
    experiment = tuiexplore.Experiment(
        learner=f"ridge:penalty={penalty}", n=N, m=SIZES, trials=TRIALS
    )
    (plain, _), (ours, _) = fastest(
        lambda: plain_ridge(penalty), lambda: tuiexplore.run(experiment)
    )
    print(f"ridge with penalty {penalty}, every row: {plain / ours:.1f}× as fast as the loop")


def compare_fcmi():
    pixels, digits = load_digits(return_X_y=True)
    chosen = (digits == 4) | (digits == 9)
    x, y = pixels[chosen] / 16, 1 * (digits[chosen] == 9)
    experiment = tuiexplore.Experiment(
        learner=LogisticRegression(),
        distribution=(x, y),
        m=M,
        selectors=SELECTORS,
        supersamples=SUPERSAMPLES,
    )
    (plain, theirs), (ours, result) = fastest(
        lambda: plain_fcmi(x, y), lambda: tuiexplore.run(experiment, only=["gap.fcmi"])
    )
    found = result.frame()["gap.fcmi"].item()
    print(f"gap.fcmi: {found:.3f} against {theirs:.3f}, in {ours / plain:.2f}× the loop's time")


if __name__ == "__main__":
    compare_ridge(0)
    compare_ridge(0.1)
    compare_fcmi()

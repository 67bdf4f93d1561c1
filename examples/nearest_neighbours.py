"""How k nearest neighbours overfits a mixture of two Gaussians, and what a bound makes of it.

Run it for a figure, or explore it with `tuiexplore --plugin nearest_neighbours.py -n 2`.
"""

import numpy as np
from scipy.spatial import KDTree

import tuiexplore


@tuiexplore.distribution
def mixture(m, n, rng, shift: float = 1.0):
    """Two standard normal clouds, whose centres are `shift` either side of the origin."""
    y, x = rng.choice([-1, 1], m), rng.standard_normal((m, n))
    x[:, 0] += shift * y
    return x, y


@tuiexplore.learner(order_blind=True)
def knn(x, y, rng, k: int = 3):
    """The vote of the k nearest examples."""
    tree, ranks = KDTree(x), range(1, min(k, len(y)) + 1)

    def predict(points):
        nearest = tree.query(points, list(ranks))[1]
        return np.where(y[nearest].sum(axis=1) >= 0, 1, -1)

    return predict


def main(trials=100):
    experiment = tuiexplore.Experiment(
        learner="knn:k=1,3,5,9,15,25", distribution="mixture", n=2, m=50, trials=trials
    )
    result = tuiexplore.run(experiment)
    print(result.frame()[["k", "risk", "train", "gap", "gap.loss_cmi"]])
    result.save("nearest_neighbours.pdf", view="gap", show="gap.loss_cmi", width="8.5cm")
    return result


if __name__ == "__main__":
    main()

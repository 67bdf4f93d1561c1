"""Noisy gradient descent on a bounded loss, under a bound that reads its gradients.

Run it for a figure, or try to refute the bound:
`tuiexplore check "gap <= gap.gradients" --plugin noisy_descent.py -n 5 --trials 200`.
"""

import numpy as np
from scipy.special import expit

import tuiexplore


@tuiexplore.distribution(loss=lambda score, y: expit(-y * score), loss_range=(0, 1))
def clouds(m, n, rng):
    """Two normal clouds, under the sigmoid loss."""
    y, x = rng.choice([-1, 1], m), rng.standard_normal((m, n))
    x[:, 0] += y
    return x, y


@tuiexplore.learner
def descent(x, y, rng, steps: int = 20, rate: float = 1.0, sigma: float = 0.1):
    """Full-batch gradient descent from 0, with normal noise of deviation sigma at each step."""
    w, squares = np.zeros(x.shape[1]), 0.0
    for _ in range(steps):
        loss = expit(-y * (x @ w))
        gradient = -(loss * (1 - loss) * y) @ x / len(y)
        squares += gradient @ gradient
        w = w - rate * gradient + sigma * rng.standard_normal(len(w))
    return lambda points: points @ w, {"squared_gradients": squares}


@tuiexplore.bound("gap")
def gradients(squared_gradients, rate, sigma, m, loss_width):
    """Each step is a Gaussian channel, so MI ≤ Σ rate²·E‖gradient‖² / 2σ². Then Xu and Raginsky.

    This is the argument of Pensia, Jog and Loh (2018), with the gradients' measured size.
    """
    information = rate**2 * squared_gradients / (2 * sigma**2)
    return loss_width * np.sqrt(information / (2 * m))


def main(trials=300):
    experiment = tuiexplore.Experiment(
        learner=descent, distribution=clouds, n=5, m="10..500", trials=trials
    )
    result = tuiexplore.run(experiment)
    label = {"gap.gradients": "from the gradients"}
    result.save("noisy_descent.pdf", label=label, width="8.5cm")
    return result


if __name__ == "__main__":
    main()

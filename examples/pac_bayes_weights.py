"""PAC-Bayes over the weights of a linear classifier, with a certificate of your own.

Run it for a figure and a table, or try to refute yours:
`tuiexplore check "with probability 1 - delta, risk <= certificate.quadratic"
--plugin pac_bayes_weights.py --distribution gaussian -n 5 -m 300 --delta 0.1 --trials 150`.
"""

import numpy as np

import tuiexplore


@tuiexplore.learner
def blurred(x, y, rng, sd: float = 0.2):
    """The mean of y·x, blurred by normal noise. The prior is N(0, ½²) in each weight."""

    def predict(w, points):
        return np.where(points @ w >= 0, 1, -1)

    return tuiexplore.GaussianPosterior(y @ x / len(y), sd, predict, prior_sd=0.5)


@tuiexplore.certificate
def quadratic(train, posterior_kl, m, delta):
    """The kl certificate, loosened by kl(q, p) ≥ (p − q)²/2p and solved for the risk p."""
    half = (posterior_kl + np.log(2 * np.sqrt(m) / delta)) / (2 * m)
    return (np.sqrt(train + half) + np.sqrt(half)) ** 2


def main(trials=200):
    experiment = tuiexplore.Experiment(
        learner=blurred, distribution="gaussian", n=5, m=[10, 100, 1000], trials=trials
    )
    result = tuiexplore.run(experiment)
    result.save("pac_bayes_weights.pdf", view="pac")
    each = result.trials()
    names = ["posterior_risk", "certificate.quadratic", "certificate.pac_bayes_kl"]
    print(each.groupby("m")[names].mean())
    return result


if __name__ == "__main__":
    main()

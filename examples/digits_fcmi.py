"""The f-CMI bound of a scikit-learn model, on its digits 4 and 9.

python examples/digits_fcmi.py
"""

from sklearn.datasets import load_digits
from sklearn.linear_model import LogisticRegression

import tuiexplore


def main(trials=200):
    pixels, digits = load_digits(return_X_y=True)
    chosen = (digits == 4) | (digits == 9)
    experiment = tuiexplore.Experiment(
        learner=LogisticRegression(max_iter=1000),
        distribution=(pixels[chosen], digits[chosen]),
        m=[10, 20, 40, 80],
        trials=trials,
        supersamples=16,
    )
    result = tuiexplore.run(experiment, only=["gap", "gap.fcmi"])
    print(result.frame()[["m", "gap", "gap.fcmi"]].to_string(index=False))
    result.save("digits_fcmi.pdf")
    return result


if __name__ == "__main__":
    main()

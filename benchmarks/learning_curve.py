"""A scikit-learn curve of risk and gap, against `learning_curve` with as many fits."""

import os

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import ShuffleSplit, learning_curve
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier
from trials import fastest

import tuiexplore

SIZES, TRIALS = [20, 50, 100, 200, 500], 127
X, Y = make_classification(2000, 10, random_state=0)


def compare(kind):
    # Both score every fit on its own sample, and on the rest of the table or on all of it.
    splits = ShuffleSplit(TRIALS, train_size=max(SIZES), random_state=0)
    experiment = tuiexplore.Experiment(
        learner=f"sklearn:estimator={kind.__name__}", distribution=(X, Y), m=SIZES, trials=TRIALS
    )
    (theirs, _), (ours, _) = fastest(
        lambda: learning_curve(kind(), X, Y, train_sizes=SIZES, cv=splits),
        lambda: tuiexplore.run(experiment, only=["risk", "gap"]),
    )
    print(f"{kind.__name__}: {ours:.1f} s, {ours / theirs:.2f}× the time of learning_curve")


if __name__ == "__main__":
    for kind in (LogisticRegression, DecisionTreeClassifier, KNeighborsClassifier):
        compare(kind)
